//! What the judge of states finds wrong, as facts.

use super::bounds::{Ceiling, DeadEnd, Domains};
use crate::csp::{Domain, Value, Var};

/// Each is about the deepest state that is open when it is found.
pub enum Finding {
    /// The new state lacks values of its floor.
    UnjustifiedPrune {
        var: Var,
        values: Domain,
        decision: Option<(Var, Value)>,
    },
    MissedPrune(Ceiling),
    MissedWipeout(Ceiling, DeadEnd),
    /// `sizes` holds the domains by which `choices` are better.
    WrongVar {
        var: Var,
        choices: Vec<Var>,
        sizes: Domains,
    },
    SkippedValue {
        var: Var,
        untried: Domain,
    },
    FalseSolution {
        var: Var,
        other: Var,
    },
}
