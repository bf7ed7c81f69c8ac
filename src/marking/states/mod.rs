//! Marks a state log. Each state must lie between two `bounds`, with no guess at how the solver got there.

mod advice;
mod bounds;
mod evidence;
mod finding;
mod judge;
mod marker;
mod node;
mod ordering;
mod sudoku;

pub use marker::StateMarker;
