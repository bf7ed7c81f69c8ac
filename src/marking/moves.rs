//! The rules of min-conflicts.

use super::verdict::Mistake;
use crate::csp::{Domain, Network, Value, Var};
use crate::trace::Position;

/// Courses start from a greedy board or from a random one, so a log may place as it likes, unless it `is_greedy`.
pub fn check_move(network: &Network, board: &Position, var: Var, value: Value, is_greedy: bool) -> Result<(), Mistake> {
    let (options, value_of) = (network.node_consistent(var), |other| board.value(other));
    // Solvers that treat a given as a variable with one value place it like any other.
    if network.csp.given(var) == Some(value) {
        return Ok(());
    }
    if !options.contains(value) {
        return Err(Mistake::BarredMove { var, value });
    }
    if let Some(first) = board.open_vars().next() {
        if !board.is_open(var) || is_greedy && var != first {
            return Err(Mistake::EarlyMove { var, unplaced: first });
        }
        if !is_greedy {
            return Ok(());
        }
    } else if network.broken_from(var, value_of).next().is_none() {
        return Err(Mistake::IdleMove { var });
    }
    let costs = network.conflicts(var, options, value_of);
    let fewest = costs.iter().map(|cost| cost.1).min().unwrap_or(0);
    let best: Domain = costs.iter().filter(|cost| cost.1 == fewest).map(|cost| cost.0).collect();
    match costs.iter().find(|cost| cost.0 == value && cost.1 > fewest) {
        Some(&(_, conflicts)) => Err(Mistake::CostlyMove { var, value, conflicts, best, fewest }),
        None => Ok(()),
    }
}
