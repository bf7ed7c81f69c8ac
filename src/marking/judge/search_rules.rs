//! The rules of the search that a habit may replace.
//!
//! The judge asks these functions, and never asks for a habit of searching by name. Such a habit puts its own
//! functions in their place, so all that it changes stands in its own file.

use super::{Judge, legality_at_start};
use crate::csp::{Domain, Network, Value, Var};
use crate::marking::expectation::Expectation;
use crate::marking::habits::{Habit, Kind};
use crate::rules::Legality;
use crate::trace::Inference;

/// An `assign` line that is no node of the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NonNode {
    /// Propagation has left the variable this one value. It holds it until the latest choice is undone.
    LastValue,
    /// The variable already holds the value.
    Repeat,
}

/// An inference that goes beyond the expected one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FurtherInference {
    Singletons,
    Arcs,
    AllDifferent,
}

#[derive(Clone, Copy)]
pub struct SearchRules {
    /// The values that the solver may assign to this variable now.
    pub assignable_values: fn(&Judge, Var) -> Domain,
    /// The values of an unassigned variable that a `conflict` line may be about.
    pub values_tested_unassigned: fn(&Judge, Var) -> Domain,
    /// A variable whose lack of values allows a backtrack, although the expected inference sees no dead end.
    pub unreported_dead_end: fn(&Judge) -> Option<Var>,
    /// The legal values before the first choice, given whether the givens are variables.
    pub legal_at_start: fn(&Network, Expectation, bool) -> Legality,
    /// The legal values once this variable has this value.
    pub legal_after: fn(&Judge, Var, Value) -> Legality,
    /// Removes what else must go, once the log has rightly pruned more from this variable than it had to.
    pub propagate_loss: fn(&Judge, &mut Legality, Var),
    /// What this assign is, if it is no node.
    pub non_node: fn(&Judge, Var, Value) -> Option<NonNode>,
    /// What justifies the prune of a value that the expected inference leaves.
    pub further_inference: fn(&Judge, Var, Value) -> Option<FurtherInference>,
    /// Whether all that full arc consistency removes may go, although it is legal.
    pub may_make_arcs_consistent: bool,
    /// Whether a domain that the log empties is a dead end under plain backtracking too.
    pub sees_emptied_domains: bool,
    pub must_print_prunes: bool,
    /// Whether the choices must follow the naive ordering or MRV, if the expectation names no ordering.
    pub must_keep_to_an_order: bool,
    /// Whether a variable with one value left counts as holding it, for the ordering and at a solution.
    pub last_value_is_held: bool,
}

impl SearchRules {
    /// The rules of the textbook's search, which hold for a solver with no habit.
    pub const USUAL: Self = Self {
        assignable_values,
        values_tested_unassigned,
        unreported_dead_end: |_| None,
        legal_at_start: legality_at_start,
        legal_after,
        propagate_loss,
        non_node: |_, _, _| None,
        further_inference: |_, _, _| None,
        may_make_arcs_consistent: false,
        sees_emptied_domains: false,
        must_print_prunes: true,
        must_keep_to_an_order: false,
        last_value_is_held: false,
    };

    /// The rules for a solver that also has this habit.
    pub fn with(mut self, habit: Habit) -> Self {
        if let Kind::Searching { change_rules, .. } | Kind::Inferring { change_rules, .. } = habit.kind() {
            change_rules(&mut self);
        }
        self
    }
}

fn legal_after(judge: &Judge, var: Var, value: Value) -> Legality {
    match judge.expectation {
        Expectation::Backtracking { search, .. } => judge.legal().after_under(&judge.network, var, value, search),
        _ => judge.legal().assuming(&judge.network, var, value, Inference::Fc),
    }
}

fn propagate_loss(judge: &Judge, legal: &mut Legality, var: Var) {
    if let Some(inference) = judge.expectation.inference()
        && inference.cascades()
    {
        legal.propagate(&judge.network, vec![var], inference);
    }
}

/// Plain backtracking assigns a value first, and then finds that it clashes.
fn assignable_values(judge: &Judge, var: Var) -> Domain {
    let may_clash = judge.expectation.is_any() || judge.prunes_nothing();
    if may_clash { judge.network.csp.first_domain(var) } else { judge.legal().values[var] }
}

fn values_tested_unassigned(judge: &Judge, var: Var) -> Domain {
    if judge.expectation.is_any() { judge.network.csp.first_domain(var) } else { Domain::EMPTY }
}
