//! Work that is made of many runs. Whatever may take long advances by a budget and needs no thread.

pub mod batch;
pub mod cards;
pub mod census;
pub mod deadline;
pub mod diagnosis;
pub mod document;
pub mod draft;
pub mod drive;
pub mod fork;
pub mod generator;
pub mod guesses;
pub mod hindsight;
pub mod kept;
pub mod lesson;
pub mod library;
pub mod link;
pub mod marked;
pub mod pair;
pub mod practised;
pub mod quiz;
pub mod run;
pub mod set;
pub mod shelf;
pub mod statistics;
pub mod tied;
