//! `futoshiki check`

mod class;

use super::assigned::Assigned;
use super::feedback::Feedback;
use super::inputs::{ReadFlags, expand, finish_loading, name_of, start_loading, with_flags};
use super::output::{CommandResult, Failure, Status, check_output, json_line, note, protect_input, results, save};
use super::overwrite::Overwrite;
use super::progress;
use crate::course::Scores;
use crate::export::{GradescopeResults, feedback_page, spreadsheet_text};
use crate::files::{FileContents, Hints};
use crate::input::{InputError, printable};
use crate::marking::{Assessment, Expectation, Habit, Marker, Verdict};
use crate::solver::solve;
use crate::trace::Step;
use crate::trace::VarOrder;
use serde::Serialize;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Marks state logs, step logs and traces, and names the first wrong line
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  futoshiki check solver.log --expect fc+mrv\n  futoshiki check submissions/ --puzzle lab.txt --csv > marks.csv\n  \
    futoshiki check submissions/ --puzzle puzzles/ --feedback pages/\n  \
    futoshiki check submissions.zip --puzzle lab.txt --grades gradebook.csv -o filled.csv --feedback back.zip"
)]
pub struct CheckArguments {
    /// Logs, traces, or folders of them; or the zip or folder that Canvas or Moodle hands over
    #[arg(value_name = "LOG", required = true)]
    files: Vec<PathBuf>,
    /// The strategy to mark against, or "any" for any sound and complete search; add +all for every solution. With no
    /// ordering, any will do [default: a trace's own, else fc]
    #[arg(long, value_name = "STRATEGY")]
    expect: Option<Expectation>,
    /// Write a page to hand back for each log, and a summary of the class, into this folder. For a download, a
    /// name that ends in .zip gives a file to upload
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// What the other verdicts earn beside the 1 of a correct log, as in incomplete=0.5,fault=0.25,unreadable=0 [default: 0 each]
    #[arg(long, value_name = "LIST")]
    scores: Option<Scores>,
    /// Write the marks as Gradescope's results.json, with a test for each log
    #[arg(long, value_name = "OUT")]
    gradescope: Option<PathBuf>,
    /// Print a row for each file, or for each student of a download
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON object for each file, or for each student of a download
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    class: class::ClassFlags,
}

/// A row of the CSV, or a JSON object. Its keys and their order are promised.
#[derive(Serialize)]
struct CheckRecord<Habits> {
    file: String,
    verdict: &'static str,
    line: Option<usize>,
    step: Option<Step>,
    fault: Option<&'static str>,
    message: String,
    habits: Habits,
    passes_as: Option<String>,
    skipped: Option<usize>,
    nodes: Option<u64>,
    text: Option<String>,
}

/// A record with its habits as a list. A CSV has no lists, so there they are one text.
type ListedRecord = CheckRecord<Vec<&'static str>>;

impl ListedRecord {
    fn of(file: String, report: &Assessment) -> Self {
        let fault = report.verdict.fault();
        let flag = |other: Expectation| {
            format!(" To mark it as that, use --expect {other}{}.", if other.seeks_all() { "+all" } else { "" })
        };
        Self {
            file,
            verdict: report.verdict.name(),
            line: fault.and_then(|fault| fault.line),
            step: fault.map(|fault| fault.step),
            fault: fault.map(|fault| fault.mistake.name()),
            message: report.message.clone() + &report.suggestion.map(flag).unwrap_or_default(),
            habits: report.habits.iter().map(Habit::name).collect(),
            passes_as: report.passes_as.map(|expectation| expectation.to_string()),
            skipped: Some(report.skipped),
            nodes: Some(report.nodes),
            text: fault.and_then(|fault| fault.text.clone()),
        }
    }

    fn unreadable(file: String, error: &InputError) -> Self {
        Self {
            file,
            verdict: "unreadable",
            line: error.line,
            step: None,
            fault: None,
            message: error.to_string(),
            habits: Vec::new(),
            passes_as: None,
            skipped: None,
            nodes: None,
            text: None,
        }
    }

    /// The kind of fault if there is one, and otherwise the verdict.
    fn result(&self) -> &'static str {
        self.fault.unwrap_or(self.verdict)
    }

    fn for_a_spreadsheet(self) -> CheckRecord<String> {
        let Self { verdict, line, step, fault, passes_as, skipped, nodes, .. } = self;
        let file = spreadsheet_text(&self.file);
        let message = spreadsheet_text(&self.message);
        let habits = self.habits.join(" ");
        let text = self.text.as_deref().map(spreadsheet_text);
        CheckRecord { file, verdict, line, step, fault, message, habits, passes_as, skipped, nodes, text }
    }

    fn print(&self, out: &mut impl Write) -> std::io::Result<()> {
        let habits = if self.habits.is_empty() { String::new() } else { format!(" ({})", self.habits.join(", ")) };
        let verdict = self.result();
        writeln!(out, "{}: {verdict}{habits}. {}", printable(&self.file), self.message)?;
        match self.line.zip(self.text.as_ref()) {
            Some((line, text)) => writeln!(out, "  {line} | {}", printable(text)),
            None => Ok(()),
        }
    }
}

/// Prepares to mark the file at `path`. A log is judged as it is read, so that it is never in memory whole.
fn marker(path: &Path, hints: &Hints, expect: Option<Expectation>) -> Result<Marker, InputError> {
    let loader = match Marker::of_loader(start_loading(path, hints.clone())?, expect) {
        Ok(marker) => return Ok(marker),
        Err(loader) => loader,
    };
    let FileContents::Trace(loaded) = finish_loading(loader)? else {
        return Err(InputError::new("this is a problem, not a trace or a step log"));
    };
    if hints.problem.as_ref().is_some_and(|puzzle| !puzzle.is_same_as(&loaded.trace.problem)) {
        return Err(InputError::new("this is a trace of another problem"));
    }
    Marker::of(&loaded, expect.unwrap_or(Expectation::usual_for(&loaded.trace)))
}

fn check(path: &Path, hints: &Hints, expect: Option<Expectation>) -> Result<(Assessment, Marker), InputError> {
    const SLICE: usize = 1 << 10;
    let mut marker = marker(path, hints, expect).map_err(with_flags)?;
    let mut bar = None;
    loop {
        if let Some(report) = marker.advance(SLICE)? {
            return Ok((report, marker));
        }
        if marker.events > 8 * SLICE as u64 {
            bar.get_or_insert_with(|| progress::counter("Steps marked:")).set_position(marker.events);
        }
    }
}

/// Warns if the puzzle needs no backtrack, because a log can show only the bugs that its puzzle brings out.
fn warn_of_an_easy_puzzle(hints: &Hints, expected: Expectation, which: &str) {
    let Some(puzzle) = &hints.problem else { return };
    if expected.is_any() || expected.seeks_all() || expected.is_local() {
        return;
    }
    if solve(puzzle, expected.strategy(), false, 10_000).counts.backtracks == 0 {
        note(format!(
            "{} needs no backtrack on {which}, so a solver whose undo is wrong may pass",
            expected.strategy()
        ));
    }
}

fn hints_for_logs(read: &ReadFlags, expect: Option<Expectation>, which: &str) -> CommandResult<Hints> {
    let mut hints = Hints { expect_log: true, ..read.hints()? };
    // `--format` names the format of a puzzle, and the files to mark are not puzzles.
    hints.options.format = None;
    warn_of_an_easy_puzzle(&hints, expect.unwrap_or_default(), which);
    Ok(hints)
}

/// The puzzles that the class was given: the same one for all, or one for each student.
enum SetPuzzles {
    Same(Box<Hints>),
    Own(Assigned),
}

impl SetPuzzles {
    fn of(CheckArguments { read, expect, .. }: &CheckArguments) -> CommandResult<Self> {
        Ok(match read.puzzle.as_ref().filter(|path| path.is_dir()) {
            Some(folder) => Self::Own(Assigned::new(folder).map_err(|error| error.report(&name_of(folder)))?),
            None => Self::Same(Box::new(hints_for_logs(read, *expect, "this puzzle")?)),
        })
    }

    fn check(&self, log: &Path, arguments: &CheckArguments) -> Result<(Assessment, Marker), InputError> {
        match self {
            Self::Same(hints) => check(log, hints, arguments.expect),
            Self::Own(assigned) => {
                let puzzle = assigned.puzzle_of(log).map_err(InputError::new)?;
                check(log, &own_hints(puzzle, arguments)?, arguments.expect)
            }
        }
    }
}

/// What the logs of a student with this puzzle are read with.
fn own_hints(puzzle: &Path, arguments: &CheckArguments) -> Result<Hints, InputError> {
    let mut read = arguments.read.clone();
    read.puzzle = Some(puzzle.to_owned());
    hints_for_logs(&read, arguments.expect, &name_of(puzzle)).map_err(|failure| match failure {
        Failure::Refused(cause) => {
            InputError::new(format!("its puzzle cannot be read: {}", cause.lines().next().unwrap_or_default()))
        }
        Failure::ClosedPipe => InputError::new("its puzzle cannot be read"),
    })
}

fn page(name: &str, marked: &Result<(Assessment, Marker), InputError>) -> String {
    match marked {
        Ok((report, marker)) => {
            let order = marker
                .expectation
                .order()
                .filter(|&order| order != VarOrder::Cutset)
                .map(|order| format!(" with the ordering {}", order.name()))
                .unwrap_or_default();
            let asked = format!("{}{order}", marker.expectation.inference_in_words());
            feedback_page(name, Ok((report, &marker.problem(report), &asked)))
        }
        Err(error) => feedback_page(name, Err(&error.headline(name))),
    }
}

fn add_test(
    tests: &mut GradescopeResults,
    name: &str,
    marked: &Result<(Assessment, Marker), InputError>,
    scores: Scores,
) {
    match marked {
        Ok((report, marker)) => {
            tests.add(name, Ok((report, &marker.problem(report))), scores.of(Some(&report.verdict)))
        }
        Err(error) => tests.add(name, Err(&error.to_string()), scores.of(None)),
    }
}

pub fn run(arguments: CheckArguments) -> CommandResult {
    if let Some(download) = class::download_in(&arguments)? {
        if arguments.gradescope.is_some() {
            return Err("--gradescope writes one student's results, and this is a class's download".to_owned().into());
        }
        return class::run(&arguments, download);
    }
    let set = SetPuzzles::of(&arguments)?;
    let mut files = expand(&arguments.files);
    let mut status = Status::Done;
    let mut tests = GradescopeResults::default();
    if let Some(output) = &arguments.gradescope {
        check_output(output)?;
        arguments.read.protect_puzzle(output)?;
        files.iter().flatten().try_for_each(|log| protect_input(output, log))?;
    }
    let mut feedback = match &arguments.feedback {
        Some(folder) => Some(Feedback::start(folder.clone(), &mut files, arguments.overwrite)?),
        None => None,
    };
    let absent = match &set {
        SetPuzzles::Own(assigned) => assigned.unclaimed(files.iter().flatten()),
        SetPuzzles::Same(_) => Vec::new(),
    };
    let bar = if files.len() > 1 { Some(progress::bar("Marking files", files.len() as u64)) } else { None };
    let mut out = results();
    let mut csv = csv::Writer::from_writer(results());
    for path in files {
        let path = match path {
            Ok(path) => path,
            Err(failure) => {
                status = status.max(failure.report());
                continue;
            }
        };
        let file = name_of(&path);
        let marked = set.check(&path, &arguments);
        let record = match &marked {
            Ok((report, _)) => {
                for text in &report.notes {
                    note(format!("{file}: {text}"));
                }
                ListedRecord::of(file, report)
            }
            Err(error) => {
                status = status.max(Failure::from(error.report(&file)).report());
                ListedRecord::unreadable(file, error)
            }
        };
        let is_correct = marked.as_ref().is_ok_and(|(report, _)| matches!(report.verdict, Verdict::Correct));
        if !is_correct {
            status = status.max(Status::Negative);
        }
        if let Some(feedback) = &mut feedback
            && let Err(failure) =
                feedback.add(&path, record.result(), record.habits.clone(), |name| page(name, &marked))
        {
            status = status.max(failure.report());
        }
        if arguments.gradescope.is_some() {
            add_test(&mut tests, &record.file, &marked, arguments.scores.unwrap_or_default());
        }
        if arguments.csv {
            csv.serialize(record.for_a_spreadsheet())?;
        } else if arguments.json {
            json_line(&mut out, &record)?;
        } else if marked.is_ok() {
            record.print(&mut out)?;
        }
        // Each row is written before the next file is opened, so that a slow or endless file holds back no mark.
        progress::with_bars_hidden(|| csv.flush().and_then(|()| out.flush()))?;
        if let Some(bar) = &bar {
            bar.inc(1);
        }
    }
    drop(bar);
    if let Some(output) = &arguments.gradescope {
        save(output, &serde_json::to_vec_pretty(&tests).map_err(std::io::Error::from)?)?;
    }
    if let Some(feedback) = feedback {
        feedback.finish(&absent)?;
    }
    Ok(status)
}
