//! What one assignment may prune, with the neighbours and arcs taken in any order.

use super::{Pick, Picks, picks};
use crate::csp::matching::matching_with;
use crate::csp::{ConstraintId, Domain, Network, PerVar, Value, Var};
use crate::replay::{Moment, legal_values};
use crate::trace::{Inference, Trace};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Pruning {
    network: Arc<Network>,
    inference: Inference,
    /// The variable just assigned.
    assigned: Var,
    /// The domains before any of its prunes.
    start: PerVar<Domain>,
    open: PerVar<bool>,
    /// Values on the board that were illegal already, as a log may leave out the givens' prunes.
    stale: Picks,
}

impl Pruning {
    /// `moment` is the assignment of `assigned`. A log is taken to be forward checking.
    pub fn new(trace: &Trace, moment: &Moment, assigned: Var) -> Self {
        let board = &moment.after;
        let mut start = PerVar::from_fn(board.vars(), |var| board.domain(var));
        let mut stale = Picks::new();
        for var in board.open_vars() {
            let illegal = start[var] - legal_values(&trace.network, &moment.before, var);
            start[var] -= illegal;
            stale.extend(picks(var, illegal));
        }
        let open = PerVar::from_fn(board.vars(), |var| board.is_open(var));
        let inference = trace.strategy.unwrap_or_default().inference;
        Self { network: trace.network.clone(), inference, assigned, start, open, stale }
    }

    /// Whether some variable had no legal value even before the assignment.
    pub fn comes_too_late(&self) -> bool {
        self.start.iter().any(|(_, domain)| domain.is_empty())
    }

    fn value(&self, var: Var) -> Option<Value> {
        self.start[var].single().filter(|_| !self.open[var])
    }

    /// The values that clash with the assignment itself.
    pub fn direct(&self) -> Picks {
        let open = self.network.neighbours(self.assigned).iter().filter(|n| self.open[n.var]);
        open.flat_map(|&n| {
            picks(n.var, self.network.clashing(self.assigned, n, self.start[n.var], |var| self.value(var)))
        })
        .collect()
    }

    /// The part of a trace's prunes that a student must find.
    pub fn required(&self, pruned: &Picks) -> Picks {
        &self.justified(pruned) - &self.stale
    }

    /// Those of `wanted` that can be pruned, one after another, with no help from any other prune.
    pub fn justified(&self, wanted: &Picks) -> Picks {
        let domains = self.after(wanted);
        let gone = domains.iter().flat_map(|(var, &left)| picks(var, self.start[var] - left));
        gone.chain(wanted & &self.stale).collect()
    }

    /// The first variable that is left with no value by those of `wanted` that can be pruned.
    pub fn emptied_by(&self, wanted: &Picks) -> Option<Var> {
        self.after(wanted).iter().find(|(_, left)| left.is_empty()).map(|(var, _)| var)
    }

    fn after(&self, wanted: &Picks) -> PerVar<Domain> {
        let mut domains = self.start.clone();
        let mut changed = true;
        while changed {
            changed = false;
            for &pick in wanted {
                if let Pick::Value(var, value) = pick
                    && self.open[var]
                    && domains[var].contains(value)
                    && self.goes(&domains, var, value)
                {
                    domains[var] -= Domain::only(value);
                    changed = true;
                }
            }
        }
        domains
    }

    fn goes(&self, domains: &PerVar<Domain>, var: Var, value: Value) -> bool {
        let (network, csp, only) = (&self.network, &self.network.csp, Domain::only(value));
        // In some order, any one of an emptied variable's values was the last to go.
        let lacks_support = |other: Var| match domains[other].is_empty() {
            true => self.start[other].meets(network.forbids_in(other, var, only)),
            false => network.forbids_in(var, other, domains[other]).contains(value),
        };
        let breaks_wide = |&id: &ConstraintId| {
            let domain_of = |other| if domains[other].is_empty() { self.start[other] } else { domains[other] };
            !csp.waits(id, domain_of) && csp.unsupported(id, var, only, domain_of) == only
        };
        let lacks_matching = |group: ConstraintId| {
            let members: Vec<Domain> = csp.scope(group).iter().map(|&other| domains[other]).collect();
            csp.is_overfull(group)
                || csp.place_in(group, var).is_some_and(|place| matching_with(&members, place, value).is_err())
        };
        let clashes = |n| network.clashing(self.assigned, n, only, |other| self.value(other)) == only;
        let breaks_an_arc = || {
            network.neighbours(var).iter().any(|n| lacks_support(n.var)) || network.wide_on(var).iter().any(breaks_wide)
        };
        match self.inference {
            Inference::Bt | Inference::Fc => network.neighbour(self.assigned, var).is_some_and(clashes),
            Inference::Mac => breaks_an_arc(),
            Inference::Gac => breaks_an_arc() || network.groups_on(var).any(lacks_matching),
        }
    }
}
