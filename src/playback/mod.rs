//! Holds a run while someone steps through it.

pub mod cards;
pub mod fork;
pub mod hindsight;
pub mod marking_job;
pub mod run;
pub mod what_if;
