//! Quizzes a student on what a trace does next.

mod arcs;
mod asking;
mod local;
mod objections;
mod pick;
mod pruning;
mod sitting;

#[cfg(feature = "internals")]
pub use objections::Objection;
use pick::picks;
pub use pick::{Pick, Picks};
pub use sitting::{Quiz, Score, SittingProgress};

use crate::problem::Problem;
use crate::replay::Sentence;
use crate::trace::{ArcRule, Step, Trace};
use pruning::Pruning;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Topic {
    NextVar,
    WhatGoes,
    DeadEnd,
    WhatReturns,
    ArcRemoves,
    ArcsBack,
    BestValue,
}

impl Topic {
    pub const ALL: [Self; 7] = [
        Self::NextVar,
        Self::WhatGoes,
        Self::DeadEnd,
        Self::WhatReturns,
        Self::ArcRemoves,
        Self::ArcsBack,
        Self::BestValue,
    ];

    pub fn suits(self, trace: &Trace) -> bool {
        match self {
            Self::NextVar => true,
            Self::WhatGoes | Self::DeadEnd => !trace.is_local() && trace.arc_rule().is_none(),
            Self::WhatReturns => !trace.is_local(),
            Self::ArcRemoves | Self::ArcsBack => trace.arc_rule().is_some(),
            Self::BestValue => trace.is_local(),
        }
    }

    /// What someone who gets these wrong should read again: the rule that this run follows.
    pub fn rule(self, trace: &Trace) -> &'static str {
        let strategy = trace.backtracking().unwrap_or_default();
        match self {
            Self::NextVar if trace.is_local() => "Min-conflicts may move any that is in conflict and is not a given.",
            Self::NextVar => strategy.order().rule_to_recall(trace.never_prunes()),
            Self::WhatGoes => strategy.visits().rule_to_recall().unwrap_or(strategy.inference().rule_to_recall()),
            Self::DeadEnd if trace.never_prunes() => "Backtracking meets a dead end only when a constraint is broken.",
            Self::DeadEnd => "A dead end is a broken constraint, or a domain with nothing left.",
            Self::WhatReturns => "Undoing an assignment gives back exactly what was pruned since it was made.",
            Self::ArcRemoves => "X → Y removes only from X: the values with no support in Y.",
            Self::ArcsBack if strategy.arcs() == Some(ArcRule::Berkeley) => {
                "When X → Y shrinks X, the arcs into X come back, Y → X too, unless they are waiting already."
            }
            Self::ArcsBack => {
                "When X → Y shrinks X, the arcs into X come back, except Y → X of the same constraint and any that \
                 are waiting already."
            }
            Self::BestValue => "Count the constraints that each value would break, and take the fewest.",
        }
    }

    pub fn name(self, problem: &Problem) -> String {
        match self {
            Self::NextVar => format!("Next {}", problem.noun()),
            Self::WhatGoes => "What goes".to_owned(),
            Self::DeadEnd => "Dead end".to_owned(),
            Self::WhatReturns => "What comes back".to_owned(),
            Self::ArcRemoves => "Removed".to_owned(),
            Self::ArcsBack => "Arcs added".to_owned(),
            Self::BestValue => "Which value".to_owned(),
        }
    }
}

/// The smaller sentence of a question.
#[derive(Default)]
struct Guidance<'a> {
    /// What anyone needs to know to answer.
    note: &'a str,
    /// How to give the answer with a mouse or a keyboard.
    directions: &'a str,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub topic: Topic,
    /// The step that is shown while asking, and the one that shows the answer.
    pub asked_at: Step,
    pub answered_at: Step,
    /// The question itself. Its detail includes directions on what to click.
    pub prompt: Sentence,
    /// The prompt's detail without the directions, for a class that only watches.
    note: String,
    /// The picks that match what the trace does.
    pub answer: Picks,
    accepted: Accepted,
    /// The picks that are offered as buttons.
    pub options: Vec<Pick>,
    /// The reasons, a line each.
    pub reasons: Vec<String>,
}

/// What a correct solver could have done, which may be more than what the trace does.
#[derive(Clone, Debug)]
enum Accepted {
    TheAnswer,
    AnyOf(Picks),
    Pruning(Pruning),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub right: Picks,
    pub missed: Picks,
    pub wrong: Picks,
}

impl Marks {
    pub fn is_perfect(&self) -> bool {
        self.missed.is_empty() && self.wrong.is_empty()
    }
}

impl Question {
    /// The prompt without the directions, as a class has nothing to click.
    pub fn prompt_for_a_class(&self) -> Sentence {
        Sentence { detail: self.note.clone(), ..self.prompt.clone() }
    }

    pub fn mark(&self, given: &Picks) -> Marks {
        let (allowed, missed) = match &self.accepted {
            Accepted::TheAnswer => (self.answer.clone(), &self.answer - given),
            Accepted::AnyOf(ties) if ties.is_disjoint(given) => (ties.clone(), self.answer.clone()),
            Accepted::AnyOf(ties) => (ties.clone(), Picks::new()),
            Accepted::Pruning(pruning) => {
                // The student's order may end at another empty domain than the trace's, so it is also tried alone.
                let mut allowed = &pruning.justified(&(given | &self.answer)) | &self.answer;
                allowed.extend(pruning.justified(given));
                // Pruning may end at the first empty domain, and which one that is depends on the order.
                let is_finished = pruning.emptied_by(given).is_some();
                let required =
                    if is_finished { pruning.required_at_a_wipeout() } else { pruning.required(&self.answer) };
                let missed = &required - given;
                (allowed, missed)
            }
        };
        Marks { right: given & &allowed, wrong: given - &allowed, missed }
    }
}
