//! Shortcuts to the variable that `select_unassigned_variable` would pick.

use crate::csp::Var;
use crate::solver::Engine;
use crate::solver::variable_order::{SelectedVariable, highest_degree, select_unassigned_variable};
use crate::trace::VarOrder;

/// An ordering needs no shortcut here: without one, its plain definition runs.
///
/// `assigned_up_to` may name a variable before which all are assigned, so that the naive ordering can start there.
#[inline(always)]
pub fn select_variable(
    order: VarOrder,
    engine: &Engine,
    assigned_up_to: impl Fn() -> Option<Var>,
) -> Option<SelectedVariable> {
    let Engine { network, domains, .. } = engine;
    if order == VarOrder::Naive {
        domains.first_unassigned(assigned_up_to()).map(SelectedVariable::of)
    } else if order == VarOrder::Mrv {
        domains.smallest().map(SelectedVariable::of)
    } else if order == VarOrder::MrvDegree {
        Some(SelectedVariable::of(highest_degree(network, domains, domains.smallest()?)))
    } else if order == VarOrder::Wdeg {
        let smallest = domains.smallest()?;
        if domains.open(smallest).has_several() {
            smallest_per_weight(engine)
        } else {
            Some(SelectedVariable::of(smallest))
        }
    } else {
        select_unassigned_variable(engine)
    }
}

fn smallest_per_weight(engine: &Engine) -> Option<SelectedVariable> {
    let Engine { domains, weights, .. } = engine;
    let mut best = None;
    let mut best_size = 1;
    let mut best_weight = 0;
    for var in domains.ranked() {
        let size = domains.size(var);
        // An assigned variable has no open values. Given no weight either, it never wins, so it needs no branch.
        let weight = u64::from(weights.of(var)) * u64::from(size > 0);
        if size * best_weight < best_size * weight {
            best = Some(var);
            best_size = size;
            best_weight = weight;
        }
    }
    let var = best.or_else(|| domains.unassigned().next())?;
    Some(SelectedVariable { var, weight: weights.of(var) })
}
