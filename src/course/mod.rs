//! Takes a class's work from a course system, and gives its grades back.
//!
//! A `Download` sorts its files into a `Submission` for each student, by the names that Canvas or Moodle gave them.
//! A `SubmissionMarker` finds the logs in one, and marks them. A `Roster` says who is who, and a `Gradebook` is a
//! roster with a column to fill in.

mod download;
mod gradebook;
mod log_detection;
mod marks;
mod names;
mod owner;
mod roster;
mod score;
mod spreadsheet;

pub use download::{Download, MOST_ZIP_BYTES, Submission, is_download, is_zip, zipped};
pub use gradebook::Gradebook;
pub use marks::{Mark, SubmissionMarker};
pub use names::words_of;
pub use owner::Owner;
pub use roster::{Roster, Student};
pub use score::Scores;
