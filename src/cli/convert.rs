//! `futoshiki convert`

use super::inputs::{ReadFlags, name_of};
use super::output::{CommandResult, Failure, Status, check_output, is_input, note, save, save_trace, trace_format};
use super::overwrite::Overwrite;
use super::values::one_of;
use crate::files::{Authored, FileContents, LessonFile, PuzzleForm, TraceFormat};
use crate::lesson::Lesson;
use std::path::{Path, PathBuf};

/// Rewrites a trace or a problem in another format, or copies a lesson for students
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  futoshiki convert run.ron -o run.log\n  futoshiki convert lecture-4x4 --to drawn -o -\n  \
    futoshiki convert week3.ron -o hosted.ron"
)]
pub struct ConvertArguments {
    /// A trace, log, problem or lesson
    file: PathBuf,
    /// Where to write, or - for standard output. For a trace, the ending picks the format
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write the problem in this form [default: as the name ends, else pairs for a board and csp for any other]
    #[arg(long, value_name = "FORMAT", value_parser = puzzle_form())]
    to: Option<PuzzleForm>,
    /// Of a lesson: keep the speaker's notes, and the comments of typed problems
    #[arg(long)]
    notes: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn puzzle_form() -> impl clap::builder::TypedValueParser<Value = PuzzleForm> {
    one_of(PuzzleForm::ALL.map(|form| (form.name(), form)))
}

pub fn run(ConvertArguments { file, output, to, notes, overwrite, read }: ConvertArguments) -> CommandResult {
    check_output(&output)?;
    read.protect_puzzle(&output)?;
    match read.document_or_lesson(&file)? {
        FileContents::Lesson(_) if to.is_some() => {
            return Err(Failure::about(&file, "this is a lesson, and --to is for a problem"));
        }
        FileContents::Lesson(lesson) => copy_lesson(&lesson, &file, &output, notes, overwrite)?,
        _ if notes => return Err(Failure::about(&file, "--notes is for a lesson")),
        FileContents::Trace(loaded) if to.is_none() => {
            let trace = loaded.trace;
            let format = trace_format(&output)?;
            overwrite.check_replacement(&output, &Authored::of_trace(&trace, format), Some(&trace.problem))?;
            save_trace(&output, &trace, format)?;
            if format.log && !trace.bookmarks.is_empty() {
                note(format!("{}: a log has no place for bookmarks, so they are left out", output.display()));
            }
        }
        document => {
            let name = output.to_string_lossy();
            if to.is_none() && TraceFormat::of_name(&name).is_ok_and(|format| format.log) {
                return Err(Failure::about(&file, "this is a problem: record a run of it with futoshiki trace"));
            }
            let form = to
                .or(PuzzleForm::of_name(&name))
                .or(document.first_problem().map(PuzzleForm::native))
                .unwrap_or(PuzzleForm::Ron);
            form.check_name(&name).map_err(|cause| Failure::about(&output, cause))?;
            // A file may be rewritten in place, but not cut down to a part of itself.
            if let Some(lost) = left_out(&document, &read)
                && is_input(&output, &file)
                && !overwrite.force
            {
                let cause = format!("replacing it would lose its {lost}: give the output another name, or add --force");
                return Err(Failure::about(&output, cause));
            }
            let reading = read.select(&file, document)?.reading;
            let bytes = form.file(&name, &reading).map_err(|cause| Failure::about(&file, cause))?;
            overwrite.check_replacement(&output, &Authored::of_bytes(&name, &bytes), None)?;
            save(&output, &bytes)?;
            if name != "-" && reading.title_of(0).is_some() && !form.keeps_titles() {
                note(format!("{name}: the {} form has no place for a title, so it is left out", form.name()));
            }
        }
    }
    Ok(Status::Done)
}

fn copy_lesson(
    read: &LessonFile,
    file: &Path,
    output: &Path,
    keeps_notes: bool,
    overwrite: Overwrite,
) -> CommandResult<()> {
    let name = output.to_string_lossy();
    if name != "-" && !name.to_lowercase().ends_with(".ron") {
        return Err(Failure::about(output, "a lesson's name must end in .ron; futoshiki export makes slides of it"));
    }
    let lesson = Lesson::read(read).map_err(|error| error.report(&name_of(file)))?;
    let copy = if keeps_notes { lesson.clone() } else { lesson.for_students() };
    let text = copy.text();
    overwrite.check_replacement(output, &Authored::of_bytes(&name, text.as_bytes()), None)?;
    save(output, text.as_bytes())?;
    if copy != lesson {
        note("This copy is for students: it has no speaker's notes and no comments. --notes keeps them.");
    }
    Ok(())
}

/// What the document holds beside the puzzles that are to be written.
fn left_out(document: &FileContents, read: &ReadFlags) -> Option<&'static str> {
    match document {
        FileContents::Trace(_) => Some("run"),
        FileContents::Puzzles { reading, .. } if read.index.is_some() && reading.puzzles.len() > 1 => {
            Some("other problems")
        }
        FileContents::Puzzles { .. } | FileContents::Lesson(_) => None,
    }
}
