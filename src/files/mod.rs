//! Knows the formats of the files that hold our work.
//!
//! A `Loader` reads a file, and a `Writer` writes a trace. Both work a slice at a time, so that the window stays alive.

mod authored;
mod board_events;
mod contents;
mod inspection;
mod loader;
mod log;
mod named_events;
mod puzzle_form;
mod ron_reader;
mod scanner;
mod schema;
mod start;
mod state_log;
mod sudoku_guess;
mod writer;

pub use authored::Authored;
pub use contents::{FileContents, IS_A_LESSON, LessonFile, Loaded, MOST_LESSON_BYTES, MOST_STOPS};
pub use inspection::Inspection;
pub use loader::{Hints, Loader, is_any_log, read_bytes};
pub use log::{LogReader, Notation, Said, UnreadLine, omitted_undos, undos_of};
pub use puzzle_form::PuzzleForm;
pub use scanner::Excerpt;
pub use schema::{VERSION, WrittenProblem, inline, is_default, problem_text};
pub use state_log::{Entry, OwnNames, Place, State, StateReader, Steps};
pub use sudoku_guess::read_puzzle_file;
pub use writer::{TraceFormat, Writer};
