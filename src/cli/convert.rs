//! `futoshiki convert`

use super::inputs::ReadFlags;
use super::output::{Done, Failure, Status, check_output, is_input, note, save, save_trace, trace_format};
use super::values::one_of;
use crate::files::{Document, PuzzleForm, TraceFormat};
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
    /// Write the puzzle in this form [default: as the name ends, else pairs for a board and csp for any other]
    #[arg(long, value_name = "FORMAT", value_parser = puzzle_form())]
    to: Option<PuzzleForm>,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn puzzle_form() -> impl clap::builder::TypedValueParser<Value = PuzzleForm> {
    one_of(PuzzleForm::ALL.map(|form| (form.name(), form)))
}

pub fn run(Arguments { file, output, to, read }: Arguments) -> Done {
    check_output(&output)?;
    read.protect_puzzle(&output)?;
    match read.document(&file)? {
        Document::Trace(loaded) if to.is_none() => {
            let (trace, format) = (loaded.trace, trace_format(&output)?);
            save_trace(&output, &trace, format)?;
            if format.log && !trace.bookmarks.is_empty() {
                note(format!("{}: a log has no place for bookmarks, so they are left out", output.display()));
            }
        }
        document => {
            let name = output.to_string_lossy();
            if to.is_none() && TraceFormat::of_name(&name).is_ok_and(|format| format.log) {
                return Err(Failure::about(&file, "this is a puzzle: record a run of it with futoshiki trace"));
            }
            let form = to
                .or(PuzzleForm::of_name(&name))
                .or(document.first_problem().map(PuzzleForm::native))
                .unwrap_or(PuzzleForm::Ron);
            form.check_name(&name).map_err(|cause| Failure::about(&output, cause))?;
            // A file may be rewritten in place, but not cut down to a part of itself.
            if let Some(lost) = left_out(&document, &read)
                && is_input(&output, &file)
            {
                let cause = format!("this would overwrite the input and lose its {lost}: give the output another name");
                return Err(Failure::about(&output, cause));
            }
            let reading = read.select(&file, document)?.reading;
            save(&output, &form.file(&name, &reading).map_err(|cause| Failure::about(&file, cause))?)?;
            if name != "-" && reading.title_of(0).is_some() && !form.keeps_titles() {
                note(format!("{name}: the {} form has no place for a title, so it is left out", form.name()));
            }
        }
    }
    Ok(Status::Done)
}

/// What the document holds beside the puzzles that are to be written.
fn left_out(document: &Document, read: &ReadFlags) -> Option<&'static str> {
    match document {
        Document::Trace(_) => Some("run"),
        Document::Puzzles { reading, .. } if read.index.is_some() && reading.puzzles.len() > 1 => Some("other puzzles"),
        Document::Puzzles { .. } | Document::Lesson(_) => None,
    }
}
