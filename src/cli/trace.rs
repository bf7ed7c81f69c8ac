//! `futoshiki trace`

use super::inputs::ReadFlags;
use super::output::{CommandResult, note, protect_input, save_trace, trace_format};
use super::overwrite::Overwrite;
use super::run_flags::RunFlags;
use crate::trace::MAX_NOTE;
use crate::words::count;
use std::path::PathBuf;

/// Records a run to a trace file or a step log
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  futoshiki trace lecture-4x4 -s fc+naive -o run.ron\n  futoshiki trace classic-9x9 -o run.ron.gz"
)]
pub struct TraceArguments {
    /// A problem file
    file: PathBuf,
    /// Where to write: a name ending in .ron, .ron.gz or .log
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// A title to save in the trace
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(arguments: TraceArguments) -> CommandResult {
    let format = trace_format(&arguments.output)?;
    if arguments.title.as_ref().is_some_and(|title| title.chars().count() > MAX_NOTE) {
        return Err(format!("a title has at most {MAX_NOTE} characters").into());
    }
    protect_input(&arguments.output, &arguments.file)?;
    arguments.read.protect_puzzle(&arguments.output)?;
    arguments.overwrite.check(&arguments.output)?;
    let puzzle = arguments.read.one_puzzle(&arguments.file)?;
    let mut trace = arguments.run.record_puzzle(&puzzle, None)?;
    trace.title = arguments.title.or(trace.title);
    save_trace(&arguments.output, &trace, format)?;
    let outcome = trace.outcome.name();
    let steps = count(trace.steps(), "step");
    note(format!("{}: {outcome}, {steps}: {}", arguments.output.display(), trace.counts()));
    Ok(trace.outcome.into())
}
