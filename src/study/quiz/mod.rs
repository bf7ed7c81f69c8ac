//! Questions on what a trace does next, and the marking of their answers.

mod arcs;
mod asking;
mod local;
mod objections;
mod pick;
mod pruning;
mod sitting;

use pick::picks;
pub use pick::{Pick, Picks};
pub use sitting::{Progress, Quiz, Score};

use crate::problem::Problem;
use crate::replay::Sentence;
use crate::trace::{Step, Trace};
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

    /// What someone who gets these wrong should read again.
    pub fn rule(self) -> &'static str {
        match self {
            Self::NextVar => {
                "Naive takes the first that is open, MRV the one with the fewest values, and min-conflicts any in conflict."
            }
            Self::WhatGoes => {
                "An assignment removes the values that clash with it. Only arc consistency goes on from there."
            }
            Self::DeadEnd => "A dead end is a broken constraint, or a domain with nothing left.",
            Self::WhatReturns => "Undoing an assignment gives back exactly what was pruned since it was made.",
            Self::ArcRemoves => "X → Y removes only from X: the values with no support in Y.",
            Self::ArcsBack => "When X shrinks, the arcs into X come back, unless they are waiting already.",
            Self::BestValue => "Count the constraints that each value would break, and take the fewest.",
        }
    }

    pub fn name(self, problem: &Problem) -> String {
        [
            &format!("Next {}", problem.noun()),
            "What goes",
            "Dead end",
            "What comes back",
            "Removed",
            "Arcs added",
            "Which value",
        ][self as usize]
            .to_owned()
    }
}

#[derive(Clone, Debug)]
pub struct Question {
    pub topic: Topic,
    /// The step that is shown while asking, and the one that shows the answer.
    pub asked_at: Step,
    pub answered_at: Step,
    pub prompt: Sentence,
    /// What the trace does.
    pub answer: Picks,
    key: Key,
    /// What there are buttons for.
    pub options: Vec<Pick>,
    /// The reasons, a line each.
    pub reasons: Vec<String>,
}

/// What a correct solver could have done, which may be more than what the trace does.
#[derive(Clone, Debug)]
enum Key {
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
    pub fn mark(&self, given: &Picks) -> Marks {
        let (allowed, missed) = match &self.key {
            Key::TheAnswer => (self.answer.clone(), &self.answer - given),
            Key::AnyOf(ties) if ties.is_disjoint(given) => (ties.clone(), self.answer.clone()),
            Key::AnyOf(ties) => (ties.clone(), Picks::new()),
            Key::Pruning(pruning) => {
                let allowed = &pruning.justified(&(given | &self.answer)) | &self.answer;
                // Pruning ends at the first empty domain, and which one that is depends on the order.
                let is_finished = pruning.emptied_by(given).is_some();
                let missed = if is_finished { Picks::new() } else { &pruning.required(&self.answer) - given };
                (allowed, missed)
            }
        };
        Marks { right: given & &allowed, wrong: given - &allowed, missed }
    }
}
