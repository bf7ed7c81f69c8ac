//! The measures of a search's work.

use super::Event;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub nodes: u64,
    pub backtracks: u64,
    /// Values removed, set-up included.
    pub pruned: u64,
    pub wipeouts: u64,
    pub conflicts: u64,
    /// Known only to the solver, and not defined for `gac`.
    pub checks: Option<u64>,
}

impl Counts {
    #[inline(always)]
    pub fn add(&mut self, event: &Event) {
        match event {
            Event::Assign { .. } => self.nodes += 1,
            Event::Prune { values, .. } => self.pruned += values.count_few(),
            Event::Wipeout { .. } => self.wipeouts += 1,
            Event::Conflict { .. } => self.conflicts += 1,
            Event::Backtrack { .. } => self.backtracks += 1,
            Event::Solution => {}
        }
    }

    pub fn dead_ends(&self) -> u64 {
        self.wipeouts + self.conflicts
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        use crate::words::count;
        write!(f, "{}, {}, ", count(self.nodes, "node"), count(self.backtracks, "backtrack"))?;
        write!(f, "{} pruned, {}", count(self.pruned, "value"), count(self.dead_ends(), "dead end"))
    }
}
