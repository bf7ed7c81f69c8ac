//! The conventions of well-known courses, so that a lecturer need not know the strategy words.

use super::{ArcRule, Inference, Strategy, Visits};

/// The rules that a course's answer keys follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course {
    pub name: &'static str,
    /// Its forward checking, if it has a rule for that.
    visits: Option<Visits>,
    /// How it keeps AC-3's queue, if it has a rule for that.
    arcs: Option<ArcRule>,
    pub sentence: &'static str,
}

impl Course {
    pub const ALL: [Self; 4] = [
        Self {
            name: "AIMA",
            visits: Some(Visits::PLAIN),
            arcs: Some(ArcRule::Textbook),
            sentence: "Forward checking stops at the first wipe-out. AC-3 does not put the reverse arc back.",
        },
        Self {
            name: "Berkeley",
            visits: Some(Visits { singles: false, finish: true }),
            arcs: Some(ArcRule::Berkeley),
            sentence: "Forward checking goes on past a wipe-out. AC-3 puts the reverse arc back too.",
        },
        Self {
            name: "MIT",
            visits: Some(Visits { singles: true, finish: false }),
            arcs: None,
            sentence: "Forward checking goes on through each variable that is left with one value.",
        },
        Self {
            name: "Poole",
            visits: None,
            arcs: Some(ArcRule::Textbook),
            sentence: "AC-3 goes arc by arc, and puts back only the arcs of other constraints.",
        },
    ];

    /// The strategy under this course's rules. It keeps its orderings, and its inference if the course has a rule for it.
    pub fn applied_to(self, strategy: Strategy) -> Strategy {
        let search = strategy.backtracking().unwrap_or_default();
        let stays_with_arcs = search.inference().cascades() && self.arcs.is_some();
        match self.visits {
            Some(visits) if !stays_with_arcs => search.with_inference(Inference::Fc).with_visits(visits).into(),
            _ => search.with_inference(Inference::Mac).with_arcs(self.arcs).into(),
        }
    }

    pub fn is_followed_by(self, strategy: Strategy) -> bool {
        self.applied_to(strategy) == strategy
    }
}
