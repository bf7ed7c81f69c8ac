//! The classic bug: what a solver would still lack if its backtrack did not restore domains.

use crate::puzzle::{Cell, Domain, Grid, Value};
use crate::trace::{Choice, Loss};

/// The try that took a value, and the line that undid the try.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    pub tried: Cell,
    pub with: Value,
    pub undone_on: u32,
}

#[derive(Clone)]
pub struct Unrestored {
    values: Grid<Domain>,
    origins: Grid<Vec<Origin>>,
    /// The log has used a value that came back, so it does restore.
    is_cleared: bool,
    /// The log prunes what is gone, so a prune is no sign that a value came back.
    prunes_blindly: bool,
}

impl Unrestored {
    pub fn new(size: usize) -> Self {
        let (values, origins) = (Grid::filled(size, Domain::EMPTY), Grid::filled(size, Vec::new()));
        Self { values, origins, is_cleared: false, prunes_blindly: false }
    }

    pub fn of(&self, cell: Cell) -> Domain {
        if self.is_cleared { Domain::EMPTY } else { self.values[cell] }
    }

    pub fn origin(&self, cell: Cell, value: Value) -> Option<Origin> {
        self.of(cell).contains(value).then(|| self.origins[cell][value.index()])
    }

    pub fn assigned(&mut self, cell: Cell, value: Value) {
        self.is_cleared |= self.values[cell].contains(value);
    }

    /// `held` is the cell's domain just before.
    pub fn pruned(&mut self, cell: Cell, values: Domain, held: Domain) {
        self.prunes_blindly |= !values.is_within(held);
        self.is_cleared |= !self.prunes_blindly && values.meets(self.values[cell]);
    }

    /// `trail` holds the losses in force before the undo.
    pub fn undone(&mut self, choice: &Choice, trail: &[Loss], line: u32) {
        if self.is_cleared {
            return;
        }
        let size = self.values.size();
        for loss in trail.iter().rev().take_while(|loss| loss.step > choice.step) {
            self.origins[loss.cell].resize(size, Origin::default());
            for value in loss.values - self.values[loss.cell] {
                self.origins[loss.cell][value.index()] =
                    Origin { tried: choice.cell, with: choice.value, undone_on: line };
            }
            self.values[loss.cell] |= loss.values;
        }
    }
}
