//! Takes a class's work from a course system, and gives its grades back.

mod score;

pub use score::Scores;
