//! Arc consistency on any domains at all, such as those that someone else's solver has printed.

use crate::csp::matching::matching_with;
use crate::csp::{ConstraintId, Domain, MAX_VALUES, Neighbour, Network, PerVar, Value, Var};

#[derive(Clone, Copy)]
pub struct Narrowing {
    /// Whether one value must satisfy all the constraints on a pair to be a support.
    pub joins_pairs: bool,
    pub filters_all_different: bool,
}

impl Narrowing {
    pub const STRONGEST: Self = Self { joins_pairs: true, filters_all_different: true };

    /// Propagates from the `changed` variables, never revising a fixed one. An error names the domain that emptied.
    pub fn propagate(
        self,
        network: &Network,
        domains: &mut PerVar<Domain>,
        mut changed: Vec<Var>,
        is_fixed: impl Fn(Var) -> bool,
    ) -> Result<(), Var> {
        let csp = &network.csp;
        let mut waiting: Vec<ConstraintId> = Vec::new();
        let mut losses = Vec::new();
        loop {
            if let Some(var) = changed.pop() {
                let domain = domains[var];
                if domain.is_empty() {
                    return Err(var);
                }
                let neighbours = network.neighbours_pruned_by(var, domain).iter();
                losses.extend(neighbours.map(|&neighbour| (neighbour.var, self.forbidden(network, neighbour, domain))));
                let is_due = |id| csp.is_n_ary(id) || self.filters_all_different && csp.is_group(id);
                for &id in network.on(var) {
                    if is_due(id) && !waiting.contains(&id) {
                        waiting.push(id);
                    }
                }
            } else if let Some(id) = waiting.pop() {
                if csp.is_group(id) {
                    unmatched(csp.scope(id), domains, &mut losses);
                } else if !csp.waits(id, |var| domains[var]) {
                    let lost = |&var: &Var| (var, csp.unsupported(id, var, domains[var], |other| domains[other]));
                    losses.extend(csp.scope(id).iter().map(lost));
                }
            } else {
                return Ok(());
            }
            for (var, lost) in losses.drain(..) {
                if domains[var].meets(lost) && !is_fixed(var) {
                    domains[var] -= lost;
                    if domains[var].is_empty() {
                        return Err(var);
                    }
                    if !changed.contains(&var) {
                        changed.push(var);
                    }
                }
            }
        }
    }

    fn forbidden(self, network: &Network, neighbour: Neighbour, domain: Domain) -> Domain {
        if !self.joins_pairs {
            return network.forbids(neighbour, domain);
        }
        let by_each = domain.into_iter().map(|value| network.forbids(neighbour, Domain::only(value)));
        by_each.fold(network.csp.values, |by_all, by_one| by_all & by_one)
    }
}

/// Adds the values that are in no way to fill the group. Its single values have already been taken from the others.
fn unmatched(group: &[Var], all: &PerVar<Domain>, losses: &mut Vec<(Var, Domain)>) {
    let vars: Vec<Var> = group.iter().copied().filter(|&var| all[var].has_several()).collect();
    let domains: Vec<Domain> = vars.iter().map(|&var| all[var]).collect();
    let mut used = vec![Domain::EMPTY; vars.len()];
    for (place, &var) in vars.iter().enumerate() {
        for value in domains[place] {
            if vars.len() <= MAX_VALUES
                && !used[place].contains(value)
                && let Ok(holders) = matching_with(&domains, place, value)
            {
                for (index, holder) in holders.into_iter().enumerate() {
                    if let Some(holder) = holder {
                        used[usize::from(holder)] |= Domain::only(Value::from_index(index));
                    }
                }
            }
        }
        losses.push((var, domains[place] - used[place]));
    }
}
