//! Whether a backjump is sound, whichever culprits the solver chose to blame.

use super::legality::{Legality, compatible};
use crate::puzzle::{Cell, Domain, Network, Value};
use std::collections::BTreeMap;

/// A failure, as the values whose being illegal caused it. It stands for as long as they all stay illegal.
#[derive(Clone, Default)]
pub struct Grounds {
    illegal: BTreeMap<Cell, Domain>,
    /// A solution depends on every choice, so none above it may be jumped over.
    has_solution: bool,
}

impl Grounds {
    pub fn of_empty(cell: Cell, size: usize) -> Self {
        Self { illegal: [(cell, Domain::full(size))].into(), has_solution: false }
    }

    pub fn of_a_solution() -> Self {
        Self { has_solution: true, ..Self::default() }
    }

    pub fn add(&mut self, cell: Cell, values: Domain) {
        *self.illegal.entry(cell).or_default() |= values;
    }

    /// Whether the failure was already certain on `board`.
    pub fn hold_on(&self, board: &Legality) -> bool {
        !self.has_solution && self.illegal.iter().all(|(&cell, &values)| !board.values[cell].meets(values))
    }

    /// Takes in the part of `failure` that `cell = value` does not account for.
    pub fn absorb(&mut self, failure: &Self, network: &Network, cell: Cell, value: Value) {
        self.has_solution |= failure.has_solution;
        for (&other, &values) in &failure.illegal {
            let relation = network.relation(cell, other);
            self.add(other, values.into_iter().filter(|&theirs| compatible(relation, value, theirs)).collect());
        }
    }
}
