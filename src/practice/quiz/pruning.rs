//! What one assignment may prune, with the neighbours and arcs taken in any order.

use super::{Pick, Picks, picks};
use crate::csp::{Domain, Network, Value, Var};
use crate::replay::Moment;
use crate::rules::{Propagation, PrunableDomains, Ruling, legal_values};
use crate::trace::{Inference, Trace, Visits};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Pruning {
    network: Arc<Network>,
    inference: Inference,
    visits: Visits,
    /// The variable just assigned.
    assigned: Var,
    /// The domains before any of its prunes.
    start: PrunableDomains,
    /// Values on the board that were illegal already, as a log may leave out the givens' prunes.
    stale: Picks,
}

impl Pruning {
    /// `moment` is the assignment of `assigned`. A log is taken to be forward checking.
    pub fn new(trace: &Trace, moment: &Moment, assigned: Var) -> Self {
        let mut start = PrunableDomains::of(&moment.after);
        let mut stale = Picks::new();
        for var in moment.after.open_vars() {
            let illegal = start.values[var] - legal_values(&trace.network, &moment.before, var);
            start.values[var] -= illegal;
            stale.extend(picks(var, illegal));
        }
        let inference = trace.inference().unwrap_or_default();
        Self { network: trace.network.clone(), inference, visits: trace.visits(), assigned, start, stale }
    }

    fn propagation(&self) -> Propagation<'_> {
        Propagation { network: &self.network, inference: self.inference, visits: self.visits, assigned: self.assigned }
    }

    /// Whether some variable had no legal value even before the assignment.
    pub fn comes_too_late(&self) -> bool {
        self.start.first_empty().is_some()
    }

    /// The values that clash with the assignment itself.
    pub fn direct(&self) -> Picks {
        let forward_checking = Propagation { inference: Inference::Fc, visits: Visits::PLAIN, ..self.propagation() };
        let mut clashing = Picks::new();
        for var in self.network.neighbours(self.assigned).iter().map(|neighbour| neighbour.var) {
            if self.start.is_open[var] {
                let goes = |&value: &Value| forward_checking.reason(&self.start, var, value).is_some();
                clashing.extend(picks(var, self.start.values[var].into_iter().filter(goes).collect()));
            }
        }
        clashing
    }

    /// The part of a trace's prunes that a student must find.
    pub fn required(&self, pruned: &Picks) -> Picks {
        &self.justified(pruned) - &self.stale
    }

    /// What a student must find even after emptying a domain.
    pub fn required_at_a_wipeout(&self) -> Picks {
        if self.visits.finish { self.direct() } else { Picks::new() }
    }

    /// Those of `wanted` that can be pruned, one after another, with no help from any other prune.
    pub fn justified(&self, wanted: &Picks) -> Picks {
        let domains = self.after(wanted);
        let gone = domains.values.iter().flat_map(|(var, &left)| picks(var, self.start.values[var] - left));
        gone.chain(wanted & &self.stale).collect()
    }

    /// The first variable that is left with no value by those of `wanted` that can be pruned.
    pub fn emptied_by(&self, wanted: &Picks) -> Option<Var> {
        self.after(wanted).first_empty()
    }

    /// The ruling on a value once those of `wanted` that can be pruned have been.
    pub fn ruling(&self, wanted: &Picks, var: Var, value: Value) -> Ruling {
        let mut domains = self.after(wanted);
        // An empty domain supports nothing, so the ruling is on the moment before it lost its last value.
        for (other, &values) in self.start.values.iter() {
            if domains.values[other].is_empty() && other != var {
                domains.values[other] = values;
            }
        }
        self.propagation().ruling(&domains, var, value)
    }

    fn after(&self, wanted: &Picks) -> PrunableDomains {
        let mut domains = self.start.clone();
        let mut changed = true;
        while changed {
            changed = false;
            for &pick in wanted {
                if let Pick::Value(var, value) = pick
                    && domains.unavailable(&self.network.csp, var, value).is_none()
                    && self.goes(&domains, var, value)
                {
                    domains.values[var] -= Domain::only(value);
                    changed = true;
                }
            }
        }
        domains
    }

    fn goes(&self, domains: &PrunableDomains, var: Var, value: Value) -> bool {
        let neighbours = self.network.neighbours(var).iter().map(|neighbour| neighbour.var);
        let emptied: Vec<Var> = neighbours.filter(|&other| domains.values[other].is_empty()).collect();
        let rests_on_open_vars = self.inference.cascades() || self.visits.singles;
        if emptied.is_empty() || !rests_on_open_vars {
            return self.propagation().reason(domains, var, value).is_some();
        }
        // In some order, any one of an emptied variable's values was the last to go.
        let mut earlier = domains.clone();
        self.network.csp.values.into_iter().any(|last| {
            for &other in &emptied {
                let values = self.start.values[other];
                earlier.values[other] = if values.contains(last) { Domain::only(last) } else { values };
            }
            self.propagation().reason(&earlier, var, value).is_some()
        })
    }
}
