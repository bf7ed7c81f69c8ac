//! Reads state logs, in which a solver prints its own assignment and domains at each node.
//!
//! `records` finds the prints among the lines, and `printed` parses their values. A `Dialect` says what the values
//! mean. The `StateReader` places each state in the search tree, and `steps` works out the events between states.

mod dialect;
mod language;
mod loading;
mod names;
mod printed;
mod reader;
mod recognition;
mod records;
mod settling;
mod state;
mod steps;

pub use loading::StateLoader;
pub use names::OwnNames;
pub use reader::StateReader;
pub use recognition::{first_state, is_state_log};
pub use state::{Entry, Place, State};
pub use steps::Steps;
