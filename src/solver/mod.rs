//! The search. It emits events and knows nothing of who listens.
//!
//! There is one search for counting and for recording: [`Sink`] is a type parameter, and `()` compiles to nothing.

mod ac3;
mod all_different;
mod backjump;
mod board;
mod engine;
mod method;
mod min_conflicts;
mod ordering;
mod recorder;
mod search;
mod solving;
mod steering;
mod unassigned;

pub use board::Mark;
pub use engine::Engine;
pub use method::Method;
pub use min_conflicts::MOST_MOVES;
pub use recorder::{Recorder, record};
pub use search::{Decision, Search};
pub use solving::{Report, Solving, solve};
pub use steering::Steering;

use crate::trace::Event;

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
