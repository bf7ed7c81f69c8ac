//! A student's solver for a board, with at most one bug. It prints its state at the top of each call.

use super::Bug;
use super::propagation::{Assignment, Domains, Propagator};
use crate::csp::{Domain, Network, PerVar, Value, Var};
use crate::rules::Candidates;
use crate::trace::{Backtracking, Inference, VarOrder};

/// A bug that takes longer than this to show is of no use in a lab.
const MOST_STATES: usize = 500;

pub struct PrintedState {
    /// How many decisions lead to it.
    pub depth: usize,
    /// The last of those decisions. The root has none.
    pub decision: Option<(Var, Value)>,
    pub assignment: Assignment,
    pub domains: Domains,
}

pub struct Printout {
    pub states: Vec<PrintedState>,
    /// Whether the search ended by saying that there is no solution.
    pub has_failed: bool,
}

/// The unassigned variables, as an ordering sees them.
pub struct Unassigned<'a> {
    pub network: &'a Network,
    pub assignment: &'a Assignment,
    pub domains: &'a Domains,
}

impl Candidates for Unassigned<'_> {
    fn network(&self) -> &Network {
        self.network
    }

    fn open_vars(&self) -> impl Iterator<Item = Var> {
        self.network.csp.vars.iter().filter(|&var| self.assignment[var].is_none())
    }

    fn size(&self, var: Var) -> usize {
        self.domains[var].len()
    }

    fn degree(&self, var: Var) -> usize {
        self.network.degree(var, |other| self.assignment[other].is_none())
    }
}

struct Solver<'a> {
    propagator: Propagator<'a>,
    order: VarOrder,
    assignment: Assignment,
    domains: Domains,
    states: Vec<PrintedState>,
}

pub fn declared(network: &Network) -> Domains {
    PerVar::from_fn(network.csp.vars, |var| network.csp.first_domain(var))
}

/// The states that a solver with this bug prints. It tries values in rising order, and takes the first cell of a tie.
pub fn run(network: &Network, search: Backtracking, bug: Option<Bug>) -> Printout {
    let inference = if bug == Some(Bug::WeakerInference) {
        search.inference().weaker().unwrap_or(Inference::Bt)
    } else {
        search.inference()
    };
    let mut solver = Solver {
        propagator: Propagator { network, inference, bug },
        order: if bug == Some(Bug::WeakerOrdering) { VarOrder::Naive } else { search.order() },
        assignment: network.csp.givens.clone(),
        domains: declared(network),
        states: Vec::new(),
    };
    let sources = network.csp.vars.iter().filter(|&var| inference.cascades() || network.csp.given(var).is_some());
    let has_failed = !(solver.propagate(sources.collect()) && solver.search(0, None));
    Printout { states: solver.states, has_failed }
}

impl Solver<'_> {
    fn propagate(&mut self, sources: Vec<Var>) -> bool {
        let is_alive = self.propagator.propagate(&self.assignment, &mut self.domains, sources);
        is_alive || self.propagator.bug == Some(Bug::NoEmptyTest)
    }

    /// Returns whether the search is over, because the board is full or enough has been printed.
    fn search(&mut self, depth: usize, decision: Option<(Var, Value)>) -> bool {
        let Propagator { network, inference, bug } = self.propagator;
        let domains = if inference.prunes() { self.domains.clone() } else { declared(network) };
        self.states.push(PrintedState { depth, decision, assignment: self.assignment.clone(), domains });
        let unassigned = Unassigned { network, assignment: &self.assignment, domains: &self.domains };
        let Some(&var) = self.order.best(&unassigned).first() else { return true };
        if self.states.len() >= MOST_STATES {
            return true;
        }
        for value in self.domains[var] {
            let before = self.domains.clone();
            self.assignment[var] = Some(value);
            self.domains[var] = Domain::only(value);
            if self.propagate(vec![var]) && self.search(depth + 1, Some((var, value))) {
                return true;
            }
            self.assignment[var] = None;
            match bug {
                Some(Bug::NotRestored) => {}
                Some(Bug::ShallowCopy) => self.domains[var] = before[var],
                _ => self.domains = before,
            }
        }
        false
    }
}
