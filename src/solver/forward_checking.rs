//! Forward checking: an assignment takes from each unassigned neighbour the values that clash with it.

use super::Sink;
use super::board::{Board, Inferred};
use super::engine::Engine;
use crate::csp::{ConstraintId, Domain, Neighbour, Network, Value, Var};
use crate::trace::Reason;

impl Engine {
    /// Fails as soon as a neighbour's domain is empty.
    #[inline(always)]
    pub(super) fn forward_check(&mut self, var: Var, value: Value, sink: &mut impl Sink) -> Inferred {
        let Self { network, board, .. } = self;
        let forbidden = network.forbidden_by(value);
        for neighbour in board.open_neighbours(network, var) {
            if neighbour.relation.shares_wide() {
                forward_check_widely(network, board, var, *neighbour, sink)?;
            } else {
                board.prune(var, neighbour, forbidden.of(neighbour), sink)?;
            }
        }
        Ok(())
    }

    /// The usual set-up: each given prunes as an assignment would.
    pub(super) fn forward_check_givens(&mut self, sink: &mut impl Sink) -> Inferred {
        for (var, value) in self.network.clone().csp.givens() {
            self.forward_check(var, value, sink)?;
        }
        Ok(())
    }

    /// The set-up of `sweeps`: each cell in turn prunes its neighbours, be it assigned or not.
    pub(super) fn sweep(&mut self, sweeps: u32, sink: &mut impl Sink) -> Inferred {
        let Self { network, board, .. } = self;
        for _ in 0..sweeps {
            let mark = board.mark();
            for var in board.vars.iter() {
                let domain = board.domain(var);
                for neighbour in network.neighbours_pruned_by(var, domain) {
                    board.prune(var, neighbour, network.forbids(*neighbour, domain), sink)?;
                }
            }
            if board.mark() == mark {
                break;
            }
        }
        Ok(())
    }
}

/// Forward checking of a neighbour that shares a wide constraint with the assigned `var`.
#[cold]
fn forward_check_widely(
    network: &Network,
    board: &mut Board,
    var: Var,
    neighbour: Neighbour,
    sink: &mut impl Sink,
) -> Inferred {
    let (value, target) = (board.value(var).unwrap_or_default(), neighbour.var);
    if board.value(target).is_some() {
        return Ok(());
    }
    let lost = board.clashing(network, var, value, neighbour);
    let takes_all = |&id: &ConstraintId| {
        network.csp.others(id, target).all(|other| board.value(other).is_some())
            && network.csp.unsupported(id, target, lost, |other| board.domain(other)) == lost
    };
    let reason = if lost.is_within(network.forbids(neighbour, Domain::only(value))) {
        Reason::arc(var, neighbour.relation)
    } else {
        network.wide_on(var).iter().copied().find(takes_all).map_or(Reason::Several(var), Reason::Constraint)
    };
    board.checks += board.slot(target).size();
    board.remove(target, lost, || reason, sink)
}
