//! `futoshiki replay`

use super::inputs::ReadFlags;
use super::json::{self, ByVar};
use super::output::{CommandResult, Failure, Status, json_line, stdout};
use super::run_flags::RunFlags;
use super::values;
use crate::csp::{DirectedArc, PerVar, Var};
use crate::input::printable;
use crate::problem::Cell;
use crate::problem::formats::picture;
use crate::problem::typed::Literal;
use crate::replay::{Answer, ArcRun, Commentary, Moment, TiesAndArcs, broken_counts, explain};
use crate::trace::{Counts, Event, Position, Step, Trace};
use crate::words::join;
use serde::Serialize;
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;

/// Narrates a trace, or draws the board at one step
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  futoshiki replay run.ron\n  futoshiki replay lecture-4x4 -s fc+naive --step 47 --why r4c1"
)]
pub struct ReplayArguments {
    /// A trace or log; or a problem, which is recorded first
    file: PathBuf,
    /// Draw the board and its domains after this many steps
    #[arg(long, value_name = "K", value_parser = values::step)]
    step: Option<Step>,
    /// Say why each missing value of this variable is gone, as in r4c1 or WA
    #[arg(long, value_name = "VARIABLE", requires = "step")]
    why: Option<String>,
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
    domains: Option<ByVar<Vec<Literal>>>,
    #[serde(flatten)]
    counts: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<serde_json::Value>,
    #[serde(flatten)]
    arc: Option<ArcRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    queue: Option<Vec<Vec<String>>>,
    #[serde(flatten)]
    position: PositionRecord,
}

/// What is asked of one position. A key is left out where the run has no answer to it.
#[derive(Default, Serialize)]
struct PositionRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    tied: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inconsistent: Option<Vec<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    broken: Option<ByVar<usize>>,
}

impl PositionRecord {
    fn of(trace: &Trace, board: &Position) -> Self {
        let problem = &trace.problem;
        let Some(facts) = TiesAndArcs::at(trace, board) else {
            let broken = ByVar::of(problem, &broken_counts(&trace.network, board), |&count| count);
            return Self { broken: Some(broken), ..Self::default() };
        };
        let mut arcs: Vec<Vec<String>> = facts.inconsistent.iter().map(|&(arc, _)| names(trace, arc)).collect();
        // Two constraints on one pair have arcs of the same name.
        arcs.dedup();
        Self {
            tied: facts.tied().map(|tied| problem.names(tied.iter().copied())),
            inconsistent: Some(arcs),
            broken: None,
        }
    }
}

#[derive(Serialize)]
struct ArcRecord {
    arc: Vec<String>,
    removed: Vec<Literal>,
    added: Vec<Vec<String>>,
}

/// The arc's variable, and then the rest of its scope.
fn names(trace: &Trace, arc: DirectedArc) -> Vec<String> {
    trace.problem.names([arc.var].into_iter().chain(trace.network.partners(arc)))
}

fn arc_record(trace: &Trace, event: Option<Event>, run: Option<&ArcRun>) -> Option<ArcRecord> {
    // Only an event that revises an arc has such a record.
    event?.arc()?;
    let row = run?.rows.last()?;
    let added = row.added.iter().map(|&arc| names(trace, arc)).collect();
    Some(ArcRecord { arc: names(trace, row.arc), removed: json::values(&trace.problem, row.removed), added })
}

pub fn run(arguments: ReplayArguments) -> CommandResult {
    let document = arguments.read.document(&arguments.file)?;
    let trace = arguments.run.trace_of(&arguments.read, &arguments.file, document)?;
    let why = arguments.why.as_deref().map(|name| trace.problem.var_named(name)).transpose();
    let why = why.map_err(|cause| Failure::about(&arguments.file, format!("--why: {cause}")))?;
    let mut out = stdout();
    match arguments.step {
        Some(step) if step > trace.steps() => {
            return Err(Failure::about(
                &arguments.file,
                format!("there is no step {step}: the run ends at step {}", trace.steps()),
            ));
        }
        Some(step) if arguments.json => json_line(&mut out, &record(&trace, &Moment::at(&trace, step), why))?,
        Some(step) => describe(&mut out, &trace, &Moment::at(&trace, step), why)?,
        None => narrate(&mut out, &trace, arguments.json)?,
    }
    out.flush()?;
    Ok(Status::Done)
}

/// Writes a line for each event of the run.
fn narrate(out: &mut impl Write, trace: &Trace, json: bool) -> io::Result<()> {
    let steps = trace.steps();
    let width = steps.to_string().len();
    let mut board = trace.events.seek(0);
    let mut commentary = Commentary::at(trace, 0);
    for event in trace.events.after(0) {
        commentary.apply(trace, &board, event);
        let sentence = commentary.sentence(trace, &board, Some(event)).to_string();
        board.apply(&event);
        if json {
            json_line(
                out,
                &StepRecord {
                    step: board.step,
                    steps,
                    sentence,
                    domains: None,
                    counts: board.counts,
                    why: None,
                    arc: arc_record(trace, Some(event), commentary.arcs.as_ref()),
                    queue: None,
                    position: PositionRecord::default(),
                },
            )?;
        } else {
            writeln!(out, "{:>width$}  {}", board.step, printable(&sentence))?;
        }
    }
    Ok(())
}

/// The JSON that says why `var` has lost each of its missing values.
fn why_record(trace: &Trace, moment: &Moment, var: Var) -> serde_json::Value {
    let board = &moment.after;
    let problem = &trace.problem;
    let explanation = explain(trace, board, var, board.all_values());
    let key = json::variable_key(problem);
    let mut causes = Vec::new();
    for cause in &explanation.causes {
        causes.push(json!({"value": json::value(problem, cause.value), "step": cause.step, "cause": cause.text}));
    }
    let mut blame = Vec::new();
    for culprit in &explanation.culprits {
        let value = json::value(problem, culprit.value);
        blame.push(json!({key: json::variable(problem, culprit.var), "value": value, "step": culprit.step}));
    }
    let mut why = json!({key: json::variable(problem, var), "causes": causes, "blame": blame});
    if trace.is_local() {
        why["breaks"] =
            trace.network.broken_from(var, |other| board.value(other)).map(|arc| names(trace, arc)).collect();
    }
    why
}

fn record(trace: &Trace, moment: &Moment, why: Option<Var>) -> StepRecord {
    let board = &moment.after;
    let why = why.map(|var| why_record(trace, moment, var));
    let domains = PerVar::from_fn(board.vars(), |var| board.domain(var));
    let domains = Some(ByVar::of(&trace.problem, &domains, |&domain| json::values(&trace.problem, domain)));
    let run = ArcRun::at(trace, board.step);
    StepRecord {
        arc: arc_record(trace, moment.event, run.as_ref()),
        queue: run.map(|run| run.queue.iter().map(|arc| names(trace, arc)).collect()),
        position: PositionRecord::of(trace, board),
        step: board.step,
        steps: trace.steps(),
        sentence: moment.sentence(trace).to_string(),
        domains,
        counts: board.counts,
        why,
    }
}

fn describe(out: &mut impl Write, trace: &Trace, moment: &Moment, why: Option<Var>) -> io::Result<()> {
    let board = &moment.after;
    writeln!(out, "Step {} of {}: {}", board.step, trace.steps(), printable(&moment.sentence(trace).to_string()))?;
    if let Some(bookmark) = trace.bookmark_at(board.step) {
        writeln!(out, "Bookmark: {}", printable(&bookmark.note))?;
    }
    let problem = &trace.problem;
    let separator = match problem.board() {
        Some(puzzle) if puzzle.size() > 9 => ",",
        Some(_) => "",
        None => ", ",
    };
    let text = |var| {
        printable(&match (board.value(var), board.depth_of(var)) {
            (Some(value), Some(_)) => format!("={}", problem.value(value)),
            (Some(value), None) if board.is_moved(var) => format!("={}", problem.value(value)),
            (Some(value), None) => format!("[{}]", problem.value(value)),
            (None, _) => format!("{{{}}}", join(problem.values(board.domain(var)), separator)),
        })
    };
    if let Some(puzzle) = problem.board() {
        writeln!(out, "\n{}", picture(puzzle, |Cell(var)| text(var)))?;
        for sign in puzzle.signs().iter().filter(|sign| !sign.less.is_adjacent_to(sign.greater)) {
            writeln!(out, "{} < {}", sign.less, sign.greater)?;
        }
    } else {
        let width = board.vars().iter().map(|var| problem.name(var).chars().count()).max().unwrap_or(0).min(40);
        writeln!(
            out,
            "\n{}\n",
            join(board.vars().iter().map(|var| format!("{:width$}  {}", problem.name(var), text(var))), "\n")
        )?;
    }
    writeln!(out, "[given], =assigned, {{domain}}. So far: {}.", board.counts)?;
    if let Some(run) = ArcRun::at(trace, board.step).filter(|run| run.queue.next().is_some()) {
        writeln!(
            out,
            "Queue: {}",
            printable(&join(run.queue.iter().map(|arc| problem.arc(&trace.network, arc)), "; "))
        )?;
    }
    if let Some(var) = why {
        say_why(out, trace, moment, var)?;
    }
    Ok(())
}

fn say_why(out: &mut impl Write, trace: &Trace, moment: &Moment, var: Var) -> io::Result<()> {
    let problem = &trace.problem;
    let board = &moment.after;
    if trace.is_local() {
        let answer = Answer::what_it_breaks(trace, board, var);
        let lines = join(answer.lines.iter().map(|line| &line.text), " ");
        return writeln!(out, "\n{}", printable(&format!("{} {lines}", answer.title)));
    }
    let name = problem.name(var);
    let explanation = explain(trace, board, var, board.all_values());
    if explanation.causes.is_empty() {
        return writeln!(out, "\n{name} has lost no value.");
    }
    writeln!(out, "\nWhy {name} has lost values:")?;
    for cause in &explanation.causes {
        writeln!(
            out,
            "  {}",
            printable(&format!("{}: {} (step {})", problem.value(cause.value), cause.text, cause.step))
        )?;
    }
    writeln!(out, "{}", printable(&explanation.blame(problem)))
}
