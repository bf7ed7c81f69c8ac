//! The Replay view: one run, and the questions that can be asked of it.

mod board;
mod bottom;
mod cards;
mod fault;
mod inspector;
mod layout;
mod state;
mod view;

pub use bottom::{present_button, recording};
pub use fault::ask_expectation;
pub use state::ReplayView;
