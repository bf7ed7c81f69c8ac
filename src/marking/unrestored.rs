//! The classic bug: what a solver would still lack if its backtrack did not restore domains.

use crate::csp::{Domain, MAX_VALUES, PerVar, Value, Var, Vars};
use crate::trace::{Choice, Loss};

/// The try that took a value, and the line that undid the try.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    pub tried: Var,
    pub with: Value,
    pub undone_on: u32,
}

#[derive(Clone)]
pub struct Unrestored {
    values: PerVar<Domain>,
    origins: PerVar<Vec<Origin>>,
    /// The log has used a value that came back, so it does restore.
    is_cleared: bool,
    /// The log prunes what is gone, so a prune is no sign that a value came back.
    prunes_blindly: bool,
}

impl Unrestored {
    pub fn new(vars: Vars) -> Self {
        let (values, origins) = (PerVar::filled(vars, Domain::EMPTY), PerVar::filled(vars, Vec::new()));
        Self { values, origins, is_cleared: false, prunes_blindly: false }
    }

    pub fn of(&self, var: Var) -> Domain {
        if self.is_cleared { Domain::EMPTY } else { self.values[var] }
    }

    pub fn origin(&self, var: Var, value: Value) -> Option<Origin> {
        self.of(var).contains(value).then(|| self.origins[var][value.index()])
    }

    pub fn assigned(&mut self, var: Var, value: Value) {
        self.is_cleared |= self.values[var].contains(value);
    }

    /// `held` is the variable's domain just before.
    pub fn pruned(&mut self, var: Var, values: Domain, held: Domain) {
        self.prunes_blindly |= !values.is_within(held);
        self.is_cleared |= !self.prunes_blindly && values.meets(self.values[var]);
    }

    /// `trail` holds the losses in force before the undo.
    pub fn undone(&mut self, choice: &Choice, trail: &[Loss], line: u32) {
        if self.is_cleared {
            return;
        }
        for loss in trail.iter().rev().take_while(|loss| loss.step > choice.step) {
            self.origins[loss.var].resize(MAX_VALUES, Origin::default());
            for value in loss.values - self.values[loss.var] {
                self.origins[loss.var][value.index()] =
                    Origin { tried: choice.var, with: choice.value, undone_on: line };
            }
            self.values[loss.var] |= loss.values;
        }
    }
}
