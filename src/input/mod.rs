//! Handles text that comes from outside the program.

mod decode;
mod error;
mod unicode;

pub use decode::decode;
pub use error::{InputError, printable};
#[cfg(feature = "internals")]
pub use unicode::as_utf8_without_tables;
pub use unicode::{as_utf8, compose};
