//! `futoshiki solve`

use super::inputs::{ReadFlags, expand};
use super::json::{self, ByVar, Subject};
use super::output::{Done, Status, json_line, note, results, stdout};
use super::progress;
use super::values;
use crate::csp::Solution;
use crate::input::printable;
use crate::problem::Problem;
use crate::problem::typed::Literal;
use crate::solver::Solving;
use crate::study::batch::Run;
use crate::trace::{Counts, Outcome, Strategy};
use crate::words::{count, number};
use indicatif::ProgressBar;
use serde::Serialize;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How many nodes pass between two reports of progress. On a large board, a node can take a millisecond.
pub const SLICE: u64 = 1 << 10;

/// Solves puzzles without recording
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  futoshiki solve @classic-9x9\n  futoshiki solve -s fc+mrv --unique --json < puzzle.txt"
)]
pub struct Arguments {
    /// Puzzle files or folders [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The strategy; the default is the fastest
    #[arg(short, long, default_value_t = Strategy::FASTEST)]
    strategy: Strategy,
    /// Go on to look for a second solution
    #[arg(long)]
    unique: bool,
    /// Give up on a puzzle after this many nodes
    #[arg(long, value_name = "N", value_parser = values::count)]
    max_nodes: Option<u64>,
    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

/// The JSON of one run. Its keys are promised.
#[derive(Serialize)]
pub struct Record<'a> {
    name: &'a str,
    #[serde(flatten)]
    subject: Subject<'a>,
    strategy: Strategy,
    outcome: &'static str,
    solution: Option<ByVar<Literal>>,
    unique: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<u64>,
    #[serde(flatten)]
    counts: Counts,
    seconds: f64,
}

impl<'a> Record<'a> {
    pub fn new(name: &'a str, puzzle: &'a Problem, strategy: Strategy, Run { report, seconds }: &Run) -> Self {
        Self {
            name,
            subject: Subject::of(puzzle),
            strategy,
            outcome: report.outcome.name(),
            solution: report
                .solution
                .as_ref()
                .map(|solution| ByVar::of(puzzle, solution, |&value| json::value(puzzle, value))),
            unique: report.unique,
            solutions: strategy.all.then_some(report.counts.solutions),
            counts: report.counts,
            seconds: *seconds,
        }
    }
}

/// A count of nodes that appears only once there has been a wait, as most puzzles take no time.
struct Waiting {
    since: Instant,
    nodes: u64,
    counter: Option<ProgressBar>,
}

impl Waiting {
    fn new() -> Self {
        Self { since: Instant::now(), nodes: 0, counter: None }
    }

    fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
        if self.since.elapsed() > Duration::from_millis(300) {
            self.counter.get_or_insert_with(|| progress::counter("Nodes:")).set_position(self.nodes);
        }
    }
}

/// Under `all`, prints each solution as it is found.
fn solve(out: &mut impl Write, puzzle: &Problem, arguments: &Arguments, waiting: &mut Waiting) -> std::io::Result<Run> {
    let (mut found, mut is_first) = (Vec::new(), true);
    let start = Instant::now();
    let mut solving =
        Solving::new(puzzle, arguments.strategy, arguments.unique, arguments.max_nodes.unwrap_or(u64::MAX));
    loop {
        let before = solving.nodes();
        let report = solving.advance_showing(SLICE, (!arguments.json).then_some(&mut found));
        for solution in &found {
            if !std::mem::take(&mut is_first) {
                writeln!(out)?;
            }
            print(out, puzzle, solution)?;
        }
        if !found.is_empty() {
            progress::aside(|| out.flush())?;
            found.clear();
        }
        waiting.count(solving.nodes() - before);
        if let Some(report) = report {
            return Ok(Run { report, seconds: start.elapsed().as_secs_f64() });
        }
    }
}

fn print(out: &mut impl Write, problem: &Problem, solution: &Solution) -> std::io::Result<()> {
    for (var, &value) in solution.iter() {
        match problem.board() {
            Some(puzzle) => {
                write!(out, "{}{}", value.number(), if var.column() + 1 < puzzle.size() { " " } else { "\n" })?
            }
            None => writeln!(out, "{}", printable(&problem.assignment(var, value)))?,
        }
    }
    Ok(())
}

pub fn run(mut arguments: Arguments) -> Done {
    if arguments.unique && arguments.strategy.local.is_some() {
        return Err("min-conflicts cannot show that a solution is unique".to_owned().into());
    }
    if arguments.files.is_empty() {
        arguments.files.push("-".into());
    }
    // A stream of solutions may have no end, so it stops when nobody is reading.
    let out: Box<dyn Write> =
        if arguments.strategy.all && !arguments.json { Box::new(stdout()) } else { Box::new(results()) };
    let (mut out, mut status, mut solved, mut unique) = (out, Status::Done, 0u64, 0u64);
    let (watched, mut waiting) = (std::io::stdout().is_terminal(), Waiting::new());
    for path in expand(&arguments.files) {
        let puzzles = match path.and_then(|path| arguments.read.puzzles(&path)?.suited_to(&[arguments.strategy])) {
            Ok(puzzles) => puzzles,
            Err(failure) => {
                status = status.max(failure.report());
                continue;
            }
        };
        for (index, puzzle) in puzzles.reading.puzzles.iter().enumerate() {
            if solved > 0 && !arguments.json {
                writeln!(out)?;
            }
            let run = solve(&mut out, puzzle, &arguments, &mut waiting)?;
            if watched {
                // The counter makes way for the result.
                waiting = Waiting::new();
            }
            let report = &run.report;
            match &report.solution {
                _ if arguments.json => {
                    json_line(&mut out, &Record::new(&puzzles.name(index), puzzle, arguments.strategy, &run))?
                }
                Some(_) if arguments.strategy.all => {}
                Some(solution) => print(&mut out, puzzle, solution)?,
                None if report.outcome == Outcome::Unsolvable => writeln!(out, "No solution exists.")?,
                None => writeln!(out, "Stopped at the limit.")?,
            }
            if watched || run.seconds > 0.01 {
                progress::aside(|| out.flush())?;
            }
            let cut_short = report.outcome == Outcome::Limit
                || arguments.unique && report.solution.is_some() && report.unique.is_none();
            if cut_short {
                note(format!(
                    "{}: stopped at {} nodes; --max-nodes allows more",
                    puzzles.name(index),
                    number(report.counts.nodes)
                ));
            } else if report.outcome == Outcome::Unsolvable {
                puzzles.explain_unsolvable(index);
            } else if arguments.strategy.all && !arguments.json {
                note(format!("{}: {}", puzzles.name(index), count(report.counts.solutions, "solution")));
            } else if report.unique == Some(false) && !arguments.json {
                note(format!("{}: there is more than one solution", puzzles.name(index)));
            }
            status = status.max(if cut_short { Status::Limit } else { report.outcome.into() });
            (solved, unique) = (solved + 1, unique + u64::from(report.unique == Some(true)));
        }
    }
    drop(waiting);
    out.flush()?;
    match (solved, unique) {
        _ if arguments.json || !arguments.unique => {}
        (1, 1) => note("The solution is unique."),
        (2.., _) => note(format!("{} of {} puzzles have exactly one solution.", number(unique), number(solved))),
        _ => {}
    }
    Ok(status)
}
