//! `futoshiki check`

use super::inputs::{ReadFlags, expand, load, name_of};
use super::output::{Done, Failure, Status, json_line, note, results};
use super::progress;
use crate::figure::export::spreadsheet_text;
use crate::input::{InputError, printable};
use crate::marking::{Expectation, Judge, Verdict, mark};
use crate::trace::Step;
use crate::trace::files::{Document, Hints, Loaded};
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

fn mark_with_progress(loaded: &Loaded, expectation: Expectation) -> Verdict {
    const SLICE: usize = 1 << 10;
    if loaded.trace.steps() as usize <= SLICE {
        return mark(loaded, expectation);
    }
    let (mut judge, bar) = (Judge::new(loaded.clone(), expectation), progress::bar("Marking events", 1000));
    loop {
        if let Some(verdict) = judge.advance(SLICE) {
            return verdict;
        }
        bar.set_position((judge.progress() * 1000.0) as u64);
    }
}

fn check(path: &Path, hints: &Hints, expect: Option<Expectation>) -> Result<Record, InputError> {
    let Document::Trace(loaded) = load(path, hints.clone())? else {
        return Err(InputError::new("this is a puzzle, not a trace or a step log"));
    };
    if hints.puzzle.as_ref().is_some_and(|puzzle| !puzzle.is_same_as(&loaded.trace.puzzle)) {
        return Err(InputError::new("this is a trace of another puzzle"));
    }
    let file = name_of(path);
    for text in &loaded.notes {
        note(format!("{file}: {text}"));
    }
    let verdict = mark_with_progress(&loaded, expect.unwrap_or(Expectation::of(loaded.trace.strategy)));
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
    let bar = (files.len() > 1).then(|| progress::bar("Marking files", files.len() as u64));
    let mut records = Vec::new();
    for (index, path) in files.into_iter().enumerate() {
        if let Some(bar) = &bar {
            bar.set_position(index as u64);
        }
        let path = match path {
            Ok(path) => path,
            Err(failure) => {
                status = status.max(failure.report());
                continue;
            }
        };
        let record = match check(&path, &hints, arguments.expect) {
            Ok(record) => record,
            Err(error) => {
                let (file, message) = (name_of(&path), error.to_string());
                status = status.max(Failure::from(error.report(&file)).report());
                Record { file, verdict: "unreadable", line: error.line, step: None, fault: None, message }
            }
        };
        status = status.max(if record.verdict == "correct" { Status::Done } else { Status::Negative });
        records.push(record);
    }
    drop(bar);
    let mut out = results();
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
        for record in &records {
            json_line(&mut out, record)?;
        }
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
