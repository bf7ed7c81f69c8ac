//! Forward checking: an assignment takes from each unassigned neighbour the values that clash with it.

use super::Sink;
use super::fast::{self, Domains};
use super::inference::Inferred;
use super::visits::{FinishingVisit, forward_check_by, propagate_singletons};
use crate::csp::{ConstraintId, Domain, Neighbour, Network, Value, Var};
use crate::trace::{Reason, Visits};

/// Forward checking after `var = value`. It fails as soon as a neighbour's domain is empty.
///
/// A constraint on three or more variables prunes the last of them that is unassigned.
#[inline(never)]
pub fn forward_check(
    network: &Network,
    domains: &mut Domains,
    var: Var,
    value: Value,
    sink: &mut impl Sink,
) -> Inferred {
    for &neighbour in network.neighbours(var) {
        if domains.value(neighbour.var).is_none() {
            domains.checks += domains.size(neighbour.var);
            let lost = domains.clashing(network, var, value, neighbour);
            let reason = reason_for(network, domains, var, value, neighbour, lost);
            domains.remove(neighbour.var, lost, || reason, sink)?;
        }
    }
    Ok(())
}

/// The usual set-up: each given prunes as an assignment would.
pub fn forward_check_givens(
    visits: Visits,
    network: &Network,
    domains: &mut Domains,
    sink: &mut impl Sink,
) -> Inferred {
    for (var, value) in network.csp.givens() {
        if visits == Visits::PLAIN {
            fast::forward_check_unassigned(network, domains, var, value, sink)?;
        } else {
            forward_check_by(visits, network, domains, var, value, sink)?;
        }
    }
    Ok(())
}

/// The set-up of the option `sweeps`: each cell in turn prunes its neighbours, whether it has a value or not.
pub fn sweep(visits: Visits, network: &Network, domains: &mut Domains, sweeps: u32, sink: &mut impl Sink) -> Inferred {
    for _ in 0..sweeps {
        let before = domains.mark();
        for var in domains.vars.iter() {
            let domain = domains.domain(var);
            let mut visit = FinishingVisit::default();
            for neighbour in network.neighbours_pruned_by(var, domain) {
                let forbidden = network.forbids(*neighbour, domain);
                if visits.finish {
                    let lost = domains.open(neighbour.var) & forbidden;
                    visit.prune(domains, neighbour.var, lost, Reason::arc(var, neighbour.relation), sink);
                } else {
                    domains.prune(var, neighbour, forbidden, sink)?;
                }
            }
            visit.end(domains, sink)?;
        }
        if domains.mark() == before {
            break;
        }
    }
    propagate_singletons(visits, network, domains, sink)
}

/// Names the one constraint by which `var = value` takes all of `lost` from the neighbour, or says that it took several.
pub(super) fn reason_for(
    network: &Network,
    domains: &Domains,
    var: Var,
    value: Value,
    neighbour: Neighbour,
    lost: Domain,
) -> Reason {
    if lost.is_within(network.forbids(neighbour, Domain::only(value))) {
        return Reason::arc(var, neighbour.relation);
    }
    let takes_all = |&id: &ConstraintId| {
        network.csp.others(id, neighbour.var).all(|other| other == var || domains.value(other).is_some())
            && network.csp.unsupported(id, neighbour.var, lost, |other| domains.domain(other)) == lost
    };
    network.n_ary_on(var).iter().copied().find(takes_all).map_or(Reason::Several(var), Reason::Constraint)
}
