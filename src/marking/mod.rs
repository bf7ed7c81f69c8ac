//! Judges a run by following its own choices.
//!
//! Marking shares no propagation code with the solver, so that each checks the other. A `Marker` reads a file's lines
//! and hands them to its `Hypotheses`. Each `Hypothesis` assumes some `Habits` of the student's solver, and has a
//! `Judge` apply the rules line by line. `advice` puts the first `Mistake` into words. A state log has a judge of
//! its own, in `states`.

mod advice;
mod any_kind;
mod causes;
mod expectation;
mod habits;
mod hypotheses;
mod hypothesis;
mod judge;
mod jumps;
mod line_buffer;
mod marker;
mod moves;
mod normaliser;
mod ordering;
mod prune_watch;
mod states;
mod unrestored;
mod verdict;

pub use any_kind::Marker;
pub use expectation::Expectation;
pub use habits::Habit;
pub use verdict::{Assessment, Fault, Mistake, Verdict};
#[cfg(feature = "internals")]
pub use {any_kind::mark, habits::Habits};
