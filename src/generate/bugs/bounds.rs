//! Holds printed states to the bounds that every correct solver keeps.
//!
//! A state keeps at least its floor, which is what `gac` keeps, and at most its ceiling, which is what the expected
//! inference leaves of its parent's domains.

use super::propagation::{Domains, Propagator};
use super::solver::{PrintedState, Printout, Unassigned, declared};
use crate::csp::{Domain, Network, Value, Var};
use crate::rules::Legality;
use crate::trace::{Backtracking, Inference, VarOrder};

pub struct OutOfBounds;

fn require(holds: bool) -> Result<(), OutOfBounds> {
    if holds { Ok(()) } else { Err(OutOfBounds) }
}

/// A state that the search has not yet left.
struct Open<'a> {
    state: &'a PrintedState,
    floor: Legality,
    /// Whether the expected inference finds no dead end in it, and it keeps nothing above its ceiling.
    may_have_children: bool,
    /// The decisions of its children so far.
    tried: Vec<(Var, Value)>,
}

pub fn check(network: &Network, search: Backtracking, printout: &Printout) -> Result<(), OutOfBounds> {
    let mut path: Vec<Open> = Vec::new();
    for state in &printout.states {
        for left in path.drain(state.depth..) {
            left.close(network)?;
        }
        let open = match path.last_mut().zip(state.decision) {
            Some((parent, decision)) => parent.child(network, search, state, decision)?,
            None => {
                let floor = Legality::at_start(network, Backtracking::new(Inference::Gac, VarOrder::Naive), false);
                Open { state, floor, may_have_children: true, tried: Vec::new() }
            }
        };
        let keeps_floor = |var| open.floor.values[var].is_within(state.domains[var]);
        require(open.floor.collapsed || open.floor.open_vars().all(keeps_floor))?;
        path.push(open);
    }
    if printout.has_failed {
        path.iter().try_for_each(|left| left.close(network))?;
    }
    Ok(())
}

fn assigned_vars(state: &PrintedState) -> Vec<Var> {
    state.assignment.iter().filter(|(_, value)| value.is_some()).map(|(var, _)| var).collect()
}

/// The domains, with each assigned variable holding just its value.
fn with_assigned(state: &PrintedState, domains: &Domains) -> Domains {
    Domains::from_fn(domains.vars(), |var| state.assignment[var].map_or(domains[var], Domain::only))
}

impl Open<'_> {
    fn child<'a>(
        &mut self,
        network: &Network,
        search: Backtracking,
        state: &'a PrintedState,
        (var, value): (Var, Value),
    ) -> Result<Open<'a>, OutOfBounds> {
        require(self.may_have_children && self.may_choose(network, search, var))?;
        self.tried.push((var, value));
        let floor = self.floor.assuming(network, var, value, Inference::Gac);

        let inference = search.inference();
        let mut ceiling = with_assigned(state, &self.state.domains);
        let sources = if inference.cascades() { vec![var] } else { assigned_vars(state) };
        let propagator = Propagator { network, inference, bug: None };
        let is_alive = !inference.prunes() || propagator.propagate(&state.assignment, &mut ceiling, sources);
        let clashes = network.conflict(var, |other| state.assignment[other]).is_some();
        let is_full = floor.open_vars().next().is_none();
        require(!(clashes && is_full))?;

        // Propagation stops at a dead end, so what it has left by then is no ceiling.
        let is_above = is_alive && floor.open_vars().any(|open| !state.domains[open].is_within(ceiling[open]));
        require(!is_above || floor.open_vars().any(|open| state.domains[open].is_empty()))?;
        Ok(Open { state, floor, may_have_children: is_alive && !clashes && !is_above, tried: Vec::new() })
    }

    /// Whether the ordering may choose `var`, by the printed domains or by the legal values.
    fn may_choose(&self, network: &Network, search: Backtracking, var: Var) -> bool {
        let assignment = &self.state.assignment;
        // Solvers count degrees in several ways, so any cell of a tie will do.
        let order = if search.order().takes_fewest_values() { VarOrder::Mrv } else { search.order() };
        let allows = |domains: &Domains| order.allows(&Unassigned { network, assignment, domains }, var);
        // Plain backtracking keeps no domains to print.
        if search.inference().prunes() && allows(&self.state.domains) {
            return true;
        }
        let mut legal = with_assigned(self.state, &declared(network));
        let tester = Propagator { network, inference: Inference::Bt, bug: None };
        tester.propagate(assignment, &mut legal, assigned_vars(self.state));
        allows(&legal)
    }

    /// Checks that the search leaves no value untried which `gac` would not refute at once.
    fn close(&self, network: &Network) -> Result<(), OutOfBounds> {
        if self.floor.collapsed {
            return Ok(());
        }
        let has_skipped = |var: Var| {
            let mut untried = self.floor.values[var].into_iter().filter(|&value| !self.tried.contains(&(var, value)));
            untried.any(|value| !self.floor.assuming(network, var, value, Inference::Gac).collapsed)
        };
        match self.tried.first() {
            Some(&(var, _)) => require(!has_skipped(var)),
            None => require(!self.floor.open_vars().all(has_skipped)),
        }
    }
}
