//! Tells whether a log has a prune that counts, also beyond the line at which every judge has stopped.

use crate::csp::{Csp, PerVar, Var};
use crate::files::Said;
use crate::trace::Event;

pub struct PruneWatch {
    /// The givens, and the variables that the log has assigned and not said that it undoes.
    has_value: PerVar<bool>,
    just_undone: Option<Var>,
    /// Whether there was a prune of a variable that has no value, and was not just undone.
    pub has_seen_one: bool,
}

impl PruneWatch {
    pub fn new(csp: &Csp) -> Self {
        let has_value = PerVar::from_fn(csp.vars, |var| csp.given(var).is_some());
        Self { has_value, just_undone: None, has_seen_one: false }
    }

    pub fn take(&mut self, said: Said) {
        match said {
            Said::Event(Event::Assign { var, .. }) => {
                self.has_value[var] = true;
                self.just_undone = None;
            }
            Said::Event(Event::Backtrack { var, .. }) => {
                self.has_value[var] = false;
                self.just_undone = Some(var);
            }
            Said::Event(Event::Prune { var, .. }) => {
                self.has_seen_one |= !self.has_value[var] && self.just_undone != Some(var);
            }
            _ => {}
        }
    }
}
