//! Searches for solutions, reporting each step as an event.
//!
//! | In the textbook | File | Function |
//! |---|---|---|
//! | BACKTRACK | `backtrack.rs` | `backtrack` |
//! | SELECT-UNASSIGNED-VARIABLE | `variable_order.rs` | `select_unassigned_variable` |
//! | Minimum remaining values (MRV) | `variable_order.rs` | `minimum_remaining_values` |
//! | The degree heuristic | `variable_order.rs` | `highest_degree` |
//! | ORDER-DOMAIN-VALUES | `value_order.rs` | `order_domain_values` |
//! | Least constraining value (LCV) | `value_order.rs` | `least_constraining_value` |
//! | INFERENCE | `inference.rs` | `infer` |
//! | Forward checking | `forward_checking.rs` | `forward_check` |
//! | Propagation through singletons | `visits.rs` | `propagate_singletons` |
//! | AC-3 | `ac3.rs` | `ac3` |
//! | REVISE | `ac3.rs` | `revise` |
//! | Conflict-directed backjumping | `backjumping.rs` | `ConflictDepths::jump` |
//! | Cutset conditioning | `cutset.rs` | `cutset_conditioning` |
//! | TREE-CSP-SOLVER | `cutset.rs` | `make_trees_arc_consistent` |
//! | MIN-CONFLICTS | `min_conflicts.rs` | `min_conflicts` |
//!
//! Those files are written to be read. `fast/` has quicker twins of the functions in which a search spends its time,
//! and `tests/suite/twins.rs` holds each to the plain one. `run/` starts a search, to count it or to record it.

mod ac3;
mod backjumping;
// The program runs `fast::Search`, which can pause. Only the tests call the recursive twin.
#[cfg_attr(not(feature = "internals"), allow(dead_code))]
pub mod backtrack;
mod consistency;
mod cutset;
mod engine;
pub mod fast;
mod forward_checking;
mod inference;
mod min_conflicts;
mod run;
mod value_order;
mod variable_order;
mod visits;
mod weights;

pub use engine::{Decision, Engine};
pub use fast::{Mark, Search};
pub use min_conflicts::MOST_MOVES;
pub use run::*;
pub use variable_order::uses_weights;

use crate::trace::Event;

/// Receives the events of a search. Counting and recording are the same search, as the sink `()` compiles to nothing.
pub trait Sink {
    fn emit(&mut self, event: Event);

    /// Asks the search to pause before its next node.
    fn is_full(&self) -> bool {
        false
    }
}

impl Sink for () {
    #[inline(always)]
    fn emit(&mut self, _: Event) {}
}

impl Sink for Vec<Event> {
    fn emit(&mut self, event: Event) {
        self.push(event);
    }
}
