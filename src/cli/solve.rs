//! `futoshiki solve`

use super::cores::Cores;
use super::inputs::{Puzzles, ReadFlags, expand};
use super::json::{self, ByVar, ProblemRecord};
use super::order_flag::OrderFlag;
use super::output::{CommandResult, Status, json_line, note, results, stdout};
use super::progress::{self, NodeCounter};
use super::run_flags::note_if_stuck;
use super::values;
use crate::compare::batch::TimedReport;
use crate::compare::measurement::{Measurement, SLICE};
use crate::csp::{Solution, Var};
use crate::input::printable;
use crate::problem::Problem;
use crate::problem::typed::Literal;
use crate::replay::cutset_in_words;
use crate::solver::Solving;
use crate::trace::{Counts, Outcome, Strategy};
use crate::words::{count, number};
use serde::Serialize;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::time::Instant;

/// Solves problems without recording
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  futoshiki solve classic-9x9\n  futoshiki solve -s fc+mrv --unique --json < puzzle.txt"
)]
pub struct SolveArguments {
    /// Problem files or folders [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The strategy; the default is the fastest
    #[arg(short, long, default_value_t = Strategy::FASTEST)]
    strategy: Strategy,
    #[command(flatten)]
    order: OrderFlag,
    /// Go on to look for a second solution
    #[arg(long)]
    unique: bool,
    /// Give up on a problem after this many nodes
    #[arg(long, value_name = "N", value_parser = values::count)]
    max_nodes: Option<u64>,
    /// First list the variables and the constraints as they were read
    #[arg(long, conflicts_with = "json")]
    explain: bool,
    /// Print one JSON object for each problem
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cores: Cores,
    #[command(flatten)]
    read: ReadFlags,
}

/// The JSON of one run. Its keys are promised.
#[derive(Serialize)]
pub struct SolveRecord<'a> {
    name: &'a str,
    #[serde(flatten)]
    subject: ProblemRecord<'a>,
    strategy: Strategy,
    outcome: &'static str,
    solution: Option<ByVar<Literal>>,
    unique: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<u64>,
    #[serde(flatten)]
    cutset: Option<CutsetRecord>,
    #[serde(flatten)]
    counts: Counts,
    seconds: f64,
}

#[derive(Serialize)]
struct CutsetRecord {
    cutset: Vec<serde_json::Value>,
    cutset_is_greedy: bool,
}

impl CutsetRecord {
    fn of(problem: &Problem) -> Self {
        let network = problem.network();
        let cutset = network.cutset();
        Self {
            cutset: cutset.vars.iter().map(|&var| json::variable(problem, var)).collect(),
            cutset_is_greedy: cutset.is_greedy,
        }
    }
}

impl<'a> SolveRecord<'a> {
    pub fn new(
        name: &'a str,
        puzzle: &'a Problem,
        strategy: Strategy,
        TimedReport { report, seconds, .. }: &TimedReport,
    ) -> Self {
        Self {
            name,
            subject: ProblemRecord::of(puzzle),
            strategy,
            outcome: report.outcome.name(),
            solution: report
                .solution
                .as_ref()
                .map(|solution| ByVar::of(puzzle, solution, |&value| json::value(puzzle, value))),
            unique: report.unique,
            solutions: strategy.seeks_all().then_some(report.counts.solutions),
            cutset: strategy.is_cutset().then(|| CutsetRecord::of(puzzle)),
            counts: report.counts,
            seconds: *seconds,
        }
    }
}

impl SolveArguments {
    fn start(&self, problem: &Problem, listed: &[Var]) -> Solving {
        Solving::new(problem, self.strategy, self.unique, self.max_nodes.unwrap_or(u64::MAX)).taking_first(listed)
    }

    /// Whether each solution is printed as it is found.
    fn streams(&self) -> bool {
        self.strategy.seeks_all() && !self.json
    }
}

fn print(out: &mut impl Write, problem: &Problem, solution: &Solution) -> std::io::Result<()> {
    let Some(puzzle) = problem.board() else {
        let line = |(var, &value)| writeln!(out, "{}", printable(&problem.assignment(var, value)));
        return solution.iter().try_for_each(line);
    };
    // With thousands of small boards, a write to `out` for each cell would be a noticeable part of the time.
    let mut text = Vec::with_capacity(3 * solution.vars().count());
    for (var, &value) in solution.iter() {
        let separator = if var.column() + 1 < puzzle.size() { ' ' } else { '\n' };
        write!(text, "{}{separator}", value.number())?;
    }
    out.write_all(&text)
}

/// Writes the results, and keeps their tally.
struct ResultPrinter<'a> {
    arguments: &'a SolveArguments,
    out: Box<dyn Write>,
    is_on_a_terminal: bool,
    status: Status,
    solved: u64,
    unique: u64,
}

impl ResultPrinter<'_> {
    /// Writes the blank line between the results of two puzzles.
    fn separate(&mut self) -> std::io::Result<()> {
        if self.solved > 0 && !self.arguments.json { writeln!(self.out) } else { Ok(()) }
    }

    /// Searches for all solutions, and prints each as it is found.
    fn stream(&mut self, problem: &Problem, listed: &[Var], counter: &mut NodeCounter) -> std::io::Result<TimedReport> {
        let mut found = Vec::new();
        let mut is_first = true;
        let start = Instant::now();
        let mut solving = self.arguments.start(problem, listed);
        loop {
            let before = solving.nodes();
            let report = solving.advance_showing(SLICE, Some(&mut found));
            for solution in &found {
                if !is_first {
                    writeln!(self.out)?;
                }
                is_first = false;
                print(&mut self.out, problem, solution)?;
            }
            if !found.is_empty() {
                progress::with_bars_hidden(|| self.out.flush())?;
                found.clear();
            }
            counter.count(solving.nodes() - before);
            if let Some(report) = report {
                return Ok(TimedReport { report, seconds: start.elapsed().as_secs_f64(), tree: None });
            }
        }
    }

    fn result(
        &mut self,
        puzzles: &Puzzles,
        index: usize,
        run: &TimedReport,
        counter: &mut NodeCounter,
    ) -> CommandResult<()> {
        let Self { arguments, out, .. } = self;
        let puzzle = &puzzles.reading.puzzles[index];
        let report = &run.report;
        if self.is_on_a_terminal {
            // Dropping the old counter takes it off the terminal, where the result is about to appear.
            *counter = NodeCounter::new();
        }
        if arguments.json {
            json_line(out, &SolveRecord::new(&puzzles.name(index), puzzle, arguments.strategy, run))?;
        } else if let Some(solution) = &report.solution {
            // A stream has printed its solutions already.
            if !arguments.streams() {
                print(out, puzzle, solution)?;
            }
        } else if report.outcome == Outcome::Unsolvable {
            writeln!(out, "No solution exists.")?;
        } else {
            writeln!(out, "Stopped at the limit.")?;
        }
        if self.is_on_a_terminal || run.seconds > 0.01 {
            progress::with_bars_hidden(|| out.flush())?;
        }
        if arguments.strategy.is_cutset() && !arguments.json {
            note(format!("{}: {}", puzzles.name(index), cutset_in_words(puzzle, puzzle.network().cutset())));
        }
        let cut_short = report.outcome == Outcome::Limit
            || arguments.unique && report.solution.is_some() && report.unique.is_none();
        if cut_short {
            let nodes = number(report.counts.nodes);
            note(format!("{}: stopped at {nodes} nodes; --max-nodes allows more", puzzles.name(index)));
            note_if_stuck(arguments.strategy, report.plateau);
        } else if report.outcome == Outcome::Unsolvable {
            puzzles.explain_unsolvable(index);
        } else if arguments.streams() {
            note(format!("{}: {}", puzzles.name(index), count(report.counts.solutions, "solution")));
        } else if report.unique == Some(false) && !arguments.json {
            note(format!("{}: there is more than one solution", puzzles.name(index)));
        }
        self.status = self.status.max(if cut_short { Status::Limit } else { report.outcome.into() });
        self.solved += 1;
        self.unique += u64::from(report.unique == Some(true));
        Ok(())
    }

    fn solve(&mut self, puzzles: &Puzzles, lists: &[Vec<Var>], counter: &mut NodeCounter) -> CommandResult<()> {
        let arguments = self.arguments;
        let problems = &puzzles.reading.puzzles;
        if arguments.explain {
            for problem in problems {
                for line in problem.as_read() {
                    writeln!(self.out, "{}", printable(&line))?;
                }
                writeln!(self.out)?;
            }
            self.out.flush()?;
        }
        if arguments.streams() {
            for (index, problem) in problems.iter().enumerate() {
                self.separate()?;
                let run = self.stream(problem, &lists[index], counter)?;
                self.result(puzzles, index, &run, counter)?;
            }
            return Ok(());
        }
        let start = |index: usize| Measurement::of(|| arguments.start(&problems[index], &lists[index]));
        arguments.cores.run(problems.len(), start, counter, |index, run, counter| {
            self.separate()?;
            self.result(puzzles, index, run, counter)
        })
    }
}

pub fn run(mut arguments: SolveArguments) -> CommandResult {
    if arguments.unique && arguments.strategy.is_local() {
        return Err("min-conflicts cannot show that a solution is unique".to_owned().into());
    }
    if arguments.files.is_empty() {
        arguments.files.push("-".into());
    }
    // A stream of solutions may have no end, so it stops when nobody is reading.
    let out: Box<dyn Write> = if arguments.streams() { Box::new(stdout()) } else { Box::new(results()) };
    let is_on_a_terminal = std::io::stdout().is_terminal();
    let mut printer =
        ResultPrinter { arguments: &arguments, out, is_on_a_terminal, status: Status::Done, solved: 0, unique: 0 };
    let mut counter = NodeCounter::new();
    for path in expand(&arguments.files) {
        let read = path.and_then(|path| {
            let puzzles = arguments.read.puzzles(&path)?.suited_to(&[arguments.strategy])?;
            let lists = arguments.order.look_up(&puzzles, &[arguments.strategy])?;
            Ok((puzzles, lists))
        });
        match read {
            Ok((puzzles, lists)) => printer.solve(&puzzles, &lists, &mut counter)?,
            Err(failure) => printer.status = printer.status.max(failure.report()),
        }
    }
    drop(counter);
    let ResultPrinter { mut out, status, solved, unique, .. } = printer;
    out.flush()?;
    if arguments.unique && !arguments.json {
        if solved > 1 {
            note(format!("{} of {} problems have exactly one solution.", number(unique), number(solved)));
        } else if unique == 1 {
            note("The solution is unique.");
        }
    }
    Ok(status)
}
