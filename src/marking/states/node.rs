//! An open state, with what its children have tried.

use super::bounds::Floor;
use crate::csp::{Domain, Network, Value, Var};
use crate::files::State;
use crate::trace::Step;

/// Where a state is in the log's replay.
#[derive(Clone, Copy, Default)]
pub struct ReplayPoint {
    pub step: Step,
    /// The number of assignments in force.
    pub depth: usize,
}

pub struct Node {
    pub state: State,
    pub moment: ReplayPoint,
    pub floor: Floor,
    /// The assignments that may have been its decision.
    pub decisions: Vec<(Var, Value)>,
    /// The variables that all of its latest children may have decided.
    pub deciding: Vec<Var>,
    /// The values whose subtrees have been entered.
    pub tried: Vec<(Var, Domain)>,
    /// Whether its present domains have been held against its ceiling.
    pub is_checked: bool,
}

impl Node {
    pub fn new(state: State, moment: ReplayPoint, floor: Floor, decisions: Vec<(Var, Value)>) -> Self {
        Self { state, moment, floor, decisions, deciding: Vec::new(), tried: Vec::new(), is_checked: false }
    }

    pub fn tried_of(&self, var: Var) -> Domain {
        self.tried.iter().find(|&&(other, _)| other == var).map_or(Domain::EMPTY, |&(_, values)| values)
    }

    pub fn note_tried(&mut self, var: Var, value: Value) {
        match self.tried.iter_mut().find(|(other, _)| *other == var) {
            Some((_, values)) => *values |= Domain::only(value),
            None => self.tried.push((var, Domain::only(value))),
        }
    }

    /// The floor without the values that have been tried.
    pub fn floor_of_the_rest(&self, network: &Network) -> Floor {
        let without = |floor: Floor, &(var, tried): &(Var, Domain)| floor.keeping(network, var, floor.of(var) - tried);
        self.tried.iter().fold(self.floor.clone(), without)
    }

    /// The untried values that `gac` would not refute at once.
    fn live(&self, network: &Network, var: Var) -> impl Iterator<Item = Value> {
        let untried = self.floor.of(var) - self.tried_of(var);
        untried.into_iter().filter(move |&value| !self.floor.refutes(network, var, value))
    }

    /// A variable and its live values, if it is too soon to close the state.
    pub fn skipped(&self, network: &Network) -> Option<(Var, Domain)> {
        self.floor.certain(network)?;
        let vars: Vec<Var> =
            if self.deciding.is_empty() { self.state.open_vars().collect() } else { self.deciding.clone() };
        if vars.iter().any(|&var| self.live(network, var).next().is_none()) {
            return None;
        }
        // With no child to show it, the solver's variable is likeliest the one with the fewest values in its own domain.
        let own_size = |var| self.state.domains[var].unwrap_or(self.floor.of(var)).len();
        let var = vars.into_iter().min_by_key(|&var| (self.tried_of(var).is_empty(), own_size(var)))?;
        Some((var, self.live(network, var).collect()))
    }
}
