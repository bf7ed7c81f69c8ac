//! Which variable is assigned next.
//!
//! A new ordering needs a function and an arm here, and no other file of the solver changes.
//! `trace/strategy/var_order.rs` says what else it needs. These are the questions that it can ask:
//!
//! - `domains.unassigned()` lists the candidates, in the order that breaks ties.
//! - `domains.open(var)` is the set of a candidate's remaining values, and `domains.size(var)` is their number.
//! - `domains.value(var)` is the value of a variable that is given or assigned.
//! - `network.neighbours(var)` lists the variables that share a constraint with it.

use super::cutset::next_in_cutset_order;
use super::engine::Engine;
use super::fast::Domains;
use super::weights::Weights;
use crate::csp::{Network, Var};
use crate::trace::VarOrder;
use std::cmp::Reverse;

/// The variable that an ordering has picked.
#[derive(Clone, Copy)]
pub struct SelectedVariable {
    pub var: Var,
    /// The variable's weight if weights decided the choice, and otherwise 0. The replay shows it.
    pub weight: u32,
}

impl SelectedVariable {
    pub fn of(var: Var) -> Self {
        Self { var, weight: 0 }
    }
}

/// SELECT-UNASSIGNED-VARIABLE. It selects none when every variable has a value.
pub fn select_unassigned_variable(engine: &Engine) -> Option<SelectedVariable> {
    let Engine { network, domains, weights, .. } = engine;
    let var = match engine.strategy.order() {
        VarOrder::Naive => first_unassigned(domains)?,
        VarOrder::Mrv => minimum_remaining_values(domains)?,
        VarOrder::MrvDegree => highest_degree(network, domains, minimum_remaining_values(domains)?),
        VarOrder::Cutset => next_in_cutset_order(network, domains)?,
        VarOrder::Wdeg => return domain_over_weighted_degree(domains, weights),
    };
    Some(SelectedVariable::of(var))
}

/// Whether the ordering needs the search to keep `Weights` up to date.
pub fn uses_weights(order: VarOrder) -> bool {
    order == VarOrder::Wdeg
}

/// The naive ordering takes the variables as they are declared.
fn first_unassigned(domains: &Domains) -> Option<Var> {
    domains.unassigned().next()
}

/// Minimum remaining values (MRV): the variable with the fewest legal values, as it is the likeliest to fail soon.
///
/// A search under plain MRV runs its quicker twin, `Domains::smallest` in `fast/domains.rs`.
fn minimum_remaining_values(domains: &Domains) -> Option<Var> {
    domains.unassigned().min_by_key(|&var| domains.size(var))
}

/// The degree heuristic breaks MRV's ties: of the variables with as few values as `smallest`, it picks the one in the
/// most constraints with other unassigned variables.
pub fn highest_degree(network: &Network, domains: &Domains, smallest: Var) -> Var {
    let degree = |var| network.degree(var, |other| domains.value(other).is_none());
    let tied = domains.unassigned().filter(|&var| domains.size(var) == domains.size(smallest));
    // `max_by_key` would return the last of equals, and a tie goes to the first.
    tied.min_by_key(|&var| Reverse(degree(var))).unwrap_or(smallest)
}

/// dom/wdeg: the variable with the least ratio of remaining values to weight. One that leaves no choice comes first.
fn domain_over_weighted_degree(domains: &Domains, weights: &Weights) -> Option<SelectedVariable> {
    let smallest = minimum_remaining_values(domains)?;
    if domains.size(smallest) <= 1 {
        return Some(SelectedVariable::of(smallest));
    }
    // Two ratios are compared by multiplying out, which is exact.
    let product = |var, other| domains.size(var) * u64::from(weights.of(other));
    let var = domains.unassigned().min_by(|&a, &b| product(a, b).cmp(&product(b, a)))?;
    Some(SelectedVariable { var, weight: weights.of(var) })
}
