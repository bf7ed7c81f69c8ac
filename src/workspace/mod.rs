//! Looks after what the user has open.

pub mod autosave;
pub mod document;
pub mod guesses;
pub mod link;
pub mod overwriting;
pub mod puzzle_file;
pub mod run_ink;
