//! Work that is made of many runs. Whatever may take long advances by a budget and needs no thread.

pub mod batch;
pub mod diagnosis;
pub mod drive;
pub mod fork;
pub mod generator;
pub mod guesses;
pub mod hindsight;
pub mod library;
pub mod pair;
pub mod quiz;
pub mod statistics;
