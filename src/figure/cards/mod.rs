//! The cards that belong to one method. Each draws its frame and its title, and gives its contents as text.

mod arcs;
mod conflicts;

pub use arcs::{queue, supports, table};
pub use conflicts::{conflict_sets, value_conflicts};
