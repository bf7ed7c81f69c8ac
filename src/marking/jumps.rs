//! Whether a backjump is sound, whichever culprits the solver chose to blame.

use super::legality::{Legality, compatible};
use crate::puzzle::{Cell, Domain, Network, Value};
use std::collections::BTreeMap;

/// A failure, as the values whose being illegal caused it. It stands for as long as they all stay illegal.
#[derive(Clone, Default)]
pub struct Grounds(BTreeMap<Cell, Domain>);

impl Grounds {
    pub fn add(&mut self, cell: Cell, values: Domain) {
        *self.0.entry(cell).or_default() |= values;
    }

    /// Whether the failure was already certain on `board`.
    pub fn hold_on(&self, board: &Legality) -> bool {
        self.0.iter().all(|(&cell, &values)| !board.values[cell].meets(values))
    }

    /// Takes in the part of `failure` that `cell = value` does not account for.
    pub fn absorb(&mut self, failure: &Self, network: &Network, cell: Cell, value: Value) {
        for (&other, &values) in &failure.0 {
            let relation = network.relation(cell, other);
            self.add(other, values.into_iter().filter(|&theirs| compatible(relation, value, theirs)).collect());
        }
    }
}
