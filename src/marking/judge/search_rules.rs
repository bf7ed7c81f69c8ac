//! The rules of the search that a habit may replace.
//!
//! The judge asks these functions, and never asks for a habit of searching by name. Such a habit puts its own
//! functions in their place, so all that it changes stands in its own file.

use super::Judge;
use crate::csp::{Domain, Var};

#[derive(Clone, Copy)]
pub struct SearchRules {
    /// The values that the solver may assign to this variable now.
    pub assignable_values: fn(&Judge, Var) -> Domain,
    /// The values of an unassigned variable that a `conflict` line may be about.
    pub values_tested_unassigned: fn(&Judge, Var) -> Domain,
    /// A variable whose lack of values allows a backtrack, although the expected inference sees no dead end.
    pub unreported_dead_end: fn(&Judge) -> Option<Var>,
}

impl SearchRules {
    /// The rules of the textbook's search, which hold for a solver with no habit.
    pub const USUAL: Self = Self { assignable_values, values_tested_unassigned, unreported_dead_end: |_| None };
}

/// Plain backtracking assigns a value first, and then finds that it clashes.
fn assignable_values(judge: &Judge, var: Var) -> Domain {
    let may_clash = judge.expectation.is_any() || judge.prunes_nothing();
    if may_clash { judge.network.csp.first_domain(var) } else { judge.legal().values[var] }
}

fn values_tested_unassigned(judge: &Judge, var: Var) -> Domain {
    if judge.expectation.is_any() { judge.network.csp.first_domain(var) } else { Domain::EMPTY }
}
