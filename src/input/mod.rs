//! Text from outside: unpacking it, and saying what is wrong with it.

mod decode;
mod error;

pub use decode::decode;
pub use error::{InputError, printable};
