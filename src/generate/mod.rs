//! Makes problems that teach something.

pub mod bugs;
pub mod problems;
pub mod puzzles;
pub mod set;
