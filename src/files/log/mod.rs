//! Reads step logs as people print them.

mod heading;
mod line;
mod loading;
mod notation;
mod queens;
mod reader;
mod reading;
mod recognition;
mod undos;

pub use loading::{LogLoader, assigns_a_given};
pub use notation::{Notation, Said};
pub use reader::{LogReader, Transcript, UnreadLine};
pub use recognition::is_log;
pub use undos::{omitted_undos, undos_of};
