//! Step logs, as people print them.

mod heading;
mod line;
mod loading;
mod notation;
mod reader;
mod reading;
mod recognition;

pub use loading::LogLoader;
pub use notation::{Notation, Said};
pub use reader::{LogReader, Transcript};
pub use recognition::is_log;
