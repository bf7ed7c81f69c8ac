//! `futoshiki replay`

use super::inputs::{ReadFlags, RunFlags};
use super::output::{Done, Failure, Status, json_line, stdout};
use super::values;
use crate::input::printable;
use crate::puzzle::{Cell, Domain, Grid};
use crate::replay::{Moment, explain, narrate};
use crate::trace::{Counts, Step, Trace};
use crate::words::join;
use serde::Serialize;
use std::io::{self, Write};
use std::path::PathBuf;

/// Narrates a trace, or draws the board at one step
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  futoshiki replay run.ron\n  futoshiki replay @lecture-4x4 -s fc+naive --step 47 --why r4c1"
)]
pub struct Arguments {
    /// A trace or log; or a puzzle, which is recorded first
    file: PathBuf,
    /// Draw the board and its domains after this many events
    #[arg(long, value_name = "K", value_parser = values::step)]
    step: Option<Step>,
    /// Say why each missing value of this cell is gone, as in r4c1
    #[arg(long, value_name = "CELL", requires = "step")]
    why: Option<Cell>,
    /// Print JSON: one object for the step, or one for each event
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Serialize)]
struct StepRecord {
    step: Step,
    steps: Step,
    sentence: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    domains: Option<Vec<Vec<Domain>>>,
    #[serde(flatten)]
    counts: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<serde_json::Value>,
}

pub fn run(arguments: Arguments) -> Done {
    let trace = arguments.read.trace(&arguments.file, &arguments.run)?;
    let mut out = stdout();
    match arguments.step {
        Some(step) if step > trace.steps() => {
            return Err(Failure::about(
                &arguments.file,
                format!("there is no step {step}: the run ends at step {}", trace.steps()),
            ));
        }
        Some(_) if arguments.why.is_some_and(|cell| !cell.is_on(trace.puzzle.size())) => {
            return Err(Failure::about(&arguments.file, "the cell of --why is off the board"));
        }
        Some(step) if arguments.json => json_line(&mut out, &record(&trace, &Moment::at(&trace, step), arguments.why))?,
        Some(step) => describe(&mut out, &trace, &Moment::at(&trace, step), arguments.why)?,
        None => tell(&mut out, &trace, arguments.json)?,
    }
    out.flush()?;
    Ok(Status::Done)
}

fn tell(out: &mut impl Write, trace: &Trace, json: bool) -> io::Result<()> {
    let (mut board, steps) = (trace.events.seek(0), trace.steps());
    let width = steps.to_string().len();
    for event in trace.events.after(0) {
        let sentence = narrate(trace, &board, Some(event)).to_string();
        board.apply(&event);
        if json {
            json_line(
                out,
                &StepRecord { step: board.step, steps, sentence, domains: None, counts: board.counts, why: None },
            )?;
        } else {
            writeln!(out, "{:>width$}  {sentence}", board.step)?;
        }
    }
    Ok(())
}

fn record(trace: &Trace, moment: &Moment, why: Option<Cell>) -> StepRecord {
    let board = &moment.after;
    let why = why.map(|cell| {
        let explanation = explain(trace, board, cell, Domain::full(board.size()));
        let causes =
            explanation.causes.iter().map(|c| serde_json::json!({"value": c.value, "step": c.step, "cause": c.text}));
        let blame =
            explanation.culprits.iter().map(|c| serde_json::json!({"cell": c.cell, "value": c.value, "step": c.step}));
        serde_json::json!({"cell": cell, "causes": causes.collect::<Vec<_>>(), "blame": blame.collect::<Vec<_>>()})
    });
    let domains = Some(Grid::from_fn(board.size(), |cell| board.domain(cell)).rows(|&domain| domain));
    StepRecord {
        step: board.step,
        steps: trace.steps(),
        sentence: moment.sentence(trace).to_string(),
        domains,
        counts: board.counts,
        why,
    }
}

fn describe(out: &mut impl Write, trace: &Trace, moment: &Moment, why: Option<Cell>) -> io::Result<()> {
    let board = &moment.after;
    writeln!(out, "Step {} of {}: {}", board.step, trace.steps(), moment.sentence(trace))?;
    if let Some(bookmark) = trace.bookmark_at(board.step) {
        writeln!(out, "Bookmark: {}", printable(&bookmark.note))?;
    }
    let separator = if board.size() > 9 { "," } else { "" };
    let text = |cell| match (board.value(cell), board.depth_of(cell)) {
        (Some(value), Some(_)) => format!("={value}"),
        (Some(value), None) => format!("[{value}]"),
        (None, _) => format!("{{{}}}", join(board.domain(cell), separator)),
    };
    writeln!(out, "\n{}", crate::puzzle::formats::picture(&trace.puzzle, text))?;
    for sign in trace.puzzle.signs().iter().filter(|sign| !sign.less.is_adjacent_to(sign.greater)) {
        writeln!(out, "{} < {}", sign.less, sign.greater)?;
    }
    writeln!(out, "[given], =assigned, {{domain}}. So far: {}.", board.counts)?;
    let Some(cell) = why else { return Ok(()) };
    let explanation = explain(trace, board, cell, Domain::full(board.size()));
    if explanation.causes.is_empty() {
        return writeln!(out, "\n{cell} has lost no value.");
    }
    writeln!(out, "\nWhy {cell} has lost values:")?;
    for cause in &explanation.causes {
        writeln!(out, "  {}: {} (step {})", cause.value, cause.text, cause.step)?;
    }
    writeln!(out, "{}", explanation.blame())
}
