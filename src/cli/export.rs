//! `futoshiki export`

use super::inputs::{ReadFlags, RunFlags};
use super::output::{Done, Failure, Status, check_output, protect_input, save};
use super::progress;
use super::values::{self, Style};
use crate::figure::export::{Export, FileKind, Request, Selection, Subject};
use crate::trace::Step;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Draws a run as pictures, slides, an animation or a table
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  futoshiki export @lecture-4x4 -s fc+naive --step 47 -o dead-end.svg\n  \
                        futoshiki export run.ron --steps 20..50 -o slides.pdf\n  futoshiki export run.ron --tree --style print -o tree.png\n  \
                        futoshiki export run.ron -o table.tex")]
pub struct Arguments {
    /// A trace or log; or a puzzle, which is recorded first
    file: PathBuf,
    /// One step as .svg or .png; steps as .pdf or .gif; the table of domains as .md, .tex or .csv
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// One step [default for SVG and PNG: the last]
    #[arg(long, value_name = "K", value_parser = values::step, group = "which")]
    step: Option<Step>,
    /// A range of steps, both ends included [default otherwise: all]
    #[arg(long, value_name = "A..B", value_parser = values::range, group = "which")]
    steps: Option<RangeInclusive<u64>>,
    /// The bookmarked steps, with their notes
    #[arg(long, group = "which")]
    bookmarks: bool,
    /// Draw the search tree [default step: the last]
    #[arg(long, group = "subject")]
    tree: bool,
    /// Draw the board alone
    #[arg(long, group = "subject")]
    board: bool,
    /// The colours
    #[arg(long, value_enum, default_value_t)]
    style: Style,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(arguments: Arguments) -> Done {
    let kind = FileKind::of_name(&arguments.output.to_string_lossy())
        .map_err(|cause| Failure::about(&arguments.output, cause))?;
    if kind.is_table() && (arguments.tree || arguments.board) {
        return Err(Failure::about(
            &arguments.output,
            "--tree and --board draw pictures: write .svg, .png, .pdf or .gif",
        ));
    }
    protect_input(&arguments.output, &arguments.file)?;
    check_output(&arguments.output)?;
    let trace = arguments.read.trace(&arguments.file, &arguments.run)?;
    let last = trace.steps();
    let selection = match (arguments.step, arguments.steps) {
        _ if arguments.bookmarks => Selection::Bookmarks,
        (Some(step), _) => Selection::Steps(if kind.is_table() { 0 } else { step }..=step),
        (_, Some(range)) => {
            let [start, end] = [*range.start(), *range.end()].map(|step| Step::try_from(step).unwrap_or(Step::MAX));
            Selection::Steps(start..=if *range.end() == u64::MAX { last.max(start) } else { end })
        }
        _ if kind.is_one_picture() || arguments.tree && kind == FileKind::Pdf => Selection::Steps(last..=last),
        _ => Selection::Steps(0..=last),
    };
    let subject = if arguments.tree {
        Subject::Tree
    } else if arguments.board {
        Subject::Board
    } else {
        Subject::Slide
    };
    let request = Request { kind, selection, subject, palette: arguments.style.palette() };
    let mut export = Export::new(trace, request).map_err(|cause| Failure::about(&arguments.file, cause))?;
    let bar = progress::bar("Drawing", 1000);
    loop {
        match export.advance()? {
            Some(bytes) => return save(&arguments.output, &bytes).map(|()| Status::Done),
            None => bar.set_position((export.progress() * 1000.0) as u64),
        }
    }
}
