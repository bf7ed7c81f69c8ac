//! `futoshiki convert`

use super::inputs::ReadFlags;
use super::output::{Done, Failure, Status, note, save, save_trace, trace_format};
use super::values::one_of;
use crate::trace::files::{Document, PuzzleForm};
use std::path::PathBuf;

/// Rewrites a trace or a puzzle in another format
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  futoshiki convert run.ron -o run.log\n  futoshiki convert @lecture-4x4 --to drawn -o -"
)]
pub struct Arguments {
    /// A trace, log or puzzle file
    file: PathBuf,
    /// Where to write, or - for standard output. For a trace, the ending picks the format
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write the puzzle in this form [default: ron for a name in .ron, else pairs]
    #[arg(long, value_name = "FORMAT", value_parser = puzzle_form())]
    to: Option<PuzzleForm>,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn puzzle_form() -> impl clap::builder::TypedValueParser<Value = PuzzleForm> {
    one_of(PuzzleForm::ALL.map(|form| (form.name(), form)))
}

pub fn run(Arguments { file, output, to, read }: Arguments) -> Done {
    match read.document(&file)? {
        Document::Trace(loaded) if to.is_none() => {
            let (trace, format) = (loaded.trace, trace_format(&output)?);
            save_trace(&output, &trace, format)?;
            if format.log && !trace.bookmarks.is_empty() {
                note(format!("{}: a log has no place for bookmarks, so they are left out", output.display()));
            }
        }
        document => {
            let (reading, name) = (read.select(&file, document)?.reading, output.to_string_lossy().to_lowercase());
            if to.is_none() && (name.ends_with(".log") || name.ends_with(".gz")) {
                return Err(Failure::about(&file, "this is a puzzle: record a run of it with futoshiki trace"));
            }
            let text = to.unwrap_or(PuzzleForm::of_name(&name)).write(&reading.puzzles, reading.title.as_deref());
            save(&output, text.map_err(|cause| Failure::about(&file, cause))?.as_bytes())?;
        }
    }
    Ok(Status::Done)
}
