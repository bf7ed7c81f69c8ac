//! `futoshiki check`

use super::inputs::{ReadFlags, expand, load, name_of};
use super::output::{Done, Failure, Status, json_line, note, progress, stdout};
use crate::figure::export::spreadsheet_text;
use crate::input::{InputError, printable};
use crate::marking::{Expectation, mark};
use crate::trace::Step;
use crate::trace::files::{Document, Hints};
use serde::Serialize;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Marks step logs and traces, and names the first wrong line
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  futoshiki check solver.log --expect fc+mrv\n  futoshiki check submissions/ --puzzle lab.txt --csv > marks.csv"
)]
pub struct Arguments {
    /// Logs, traces, or folders of them
    #[arg(value_name = "LOG", required = true)]
    files: Vec<PathBuf>,
    /// The strategy to mark against; with no cell order, any will do [default: a trace's own, else fc]
    #[arg(long, value_name = "STRATEGY")]
    expect: Option<Expectation>,
    /// The puzzle that was set, for logs that do not state it
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,
    /// Print a row for each file
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON object for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

/// A row of the CSV, or a JSON object. Its keys are promised.
#[derive(Serialize)]
struct Record {
    file: String,
    verdict: &'static str,
    line: Option<usize>,
    step: Option<Step>,
    fault: Option<&'static str>,
    message: String,
}

fn check(path: &Path, hints: &Hints, expect: Option<Expectation>) -> Result<Record, InputError> {
    let Document::Trace(loaded) = load(path, hints.clone(), false)? else {
        return Err(InputError::new("this is a puzzle, not a trace or a step log"));
    };
    if hints.puzzle.as_ref().is_some_and(|puzzle| !puzzle.is_same_as(&loaded.trace.puzzle)) {
        return Err(InputError::new("this is a trace of another puzzle"));
    }
    let file = name_of(path);
    loaded.notes.iter().for_each(|text| note(format!("{file}: {text}")));
    let verdict = mark(&loaded, expect.unwrap_or(Expectation::of(loaded.trace.strategy)));
    let fault = verdict.fault();
    Ok(Record {
        file,
        verdict: verdict.name(),
        line: fault.and_then(|fault| fault.line),
        step: fault.map(|fault| fault.step),
        fault: fault.map(|fault| fault.mistake.name()),
        message: verdict.message().to_owned(),
    })
}

pub fn run(arguments: Arguments) -> Done {
    let mut hints = Hints { expect_log: true, ..Hints::default() };
    match &arguments.puzzle {
        // The reading flags are then about the puzzle's file.
        Some(path) => hints.puzzle = arguments.read.one_puzzle(path)?.reading.puzzles.pop(),
        None => hints.options.base = arguments.read.options().base,
    }
    let (files, mut status) = (expand(&arguments.files), Status::Done);
    let bar = progress("Marking", Some(files.len() as u64));
    let mut records = Vec::new();
    for path in bar.wrap_iter(files.into_iter()) {
        let Ok(path) = path.map_err(|failure| status = status.max(failure.report())) else { continue };
        let record = check(&path, &hints, arguments.expect).unwrap_or_else(|error| {
            let file = name_of(&path);
            status = status.max(bar.suspend(|| Failure::from(error.report(&file)).report()));
            Record {
                file,
                verdict: "unreadable",
                line: error.line,
                step: None,
                fault: None,
                message: error.to_string(),
            }
        });
        status = status.max(if record.verdict == "correct" { Status::Done } else { Status::Negative });
        records.push(record);
    }
    drop(bar);
    let mut out = stdout();
    if arguments.csv {
        let mut csv = csv::Writer::from_writer(&mut out);
        for record in records {
            csv.serialize(Record {
                file: spreadsheet_text(&record.file),
                message: spreadsheet_text(&record.message),
                ..record
            })?;
        }
        csv.flush()?;
    } else if arguments.json {
        records.iter().try_for_each(|record| json_line(&mut out, record))?;
    } else {
        for Record { file, verdict, fault, message, .. } in
            records.iter().filter(|record| record.verdict != "unreadable")
        {
            writeln!(out, "{}: {}. {message}", printable(file), fault.unwrap_or(verdict))?;
        }
    }
    out.flush()?;
    Ok(status)
}
