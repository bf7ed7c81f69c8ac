//! `futoshiki worksheet`

mod named;

use super::generate::{CriteriaFlags, NO_PROBLEM, none_was_named};
use super::inputs::{ReadFlags, name_of};
use super::output::{CommandResult, Failure, Status, note, protect_input, save, warn_of_boxes};
use super::overwrite::Overwrite;
use super::progress;
use super::run_flags::steering_of;
use super::values::{self, one_of};
use crate::disk;
use crate::export::{Medium, Paper, QuizFormat, QuizWriter, WorksheetPrinter, csv_key_of_paper};
use crate::files::FileContents;
use crate::generate::puzzles::GenerationProgress;
use crate::solver::{NotRepeatable, RunSpec, Steering};
use crate::trace::{Inference, Strategy, Trace};
use crate::worksheet::{Exercise, Form, Homework, MOST_SHEETS, ProblemSource, Task, draw_seed};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Makes a printable handout, or a quiz for Moodle or Canvas, and its answer key
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  futoshiki worksheet lab-4x4 -s fc+mrv -o sheet.pdf --key key.pdf\n  \
                        futoshiki worksheet --size 4 --count 30 --seed 7 -o class.pdf --key key.pdf\n  \
    futoshiki worksheet --variables 4 --count 200 --form arcs -o class.pdf --key key.pdf\n  \
    futoshiki worksheet --variables 4 --count 200 --form arcs -o quiz.xml --key key.csv\n  \
    futoshiki worksheet australia --form crossout --steer \"WA=red, Q=green\" --fragment -o q.tex --key a.tex")]
pub struct WorksheetArguments {
    /// The problems to set, or a trace to follow [default: generated ones of about equal work]
    #[arg(conflicts_with_all = ["size", "count", "seed", "grade", "nodes", "backtracks", "beaten_by", "attempts", "variables"])]
    file: Option<PathBuf>,
    /// The handout, as .pdf or .tex; a quiz, as .xml for Moodle or .zip for Canvas; or with --roster, a folder
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The answer key, as .pdf, .tex or .csv. A quiz needs none
    #[arg(long, value_name = "KEY")]
    key: Option<PathBuf>,
    /// Make a PDF for each student of this gradebook or list, with their name on it
    #[arg(long, value_name = "CSV", conflicts_with_all = ["file", "count", "fragment"])]
    roster: Option<PathBuf>,
    /// What to fill in: the domains after each assignment, values to cross out, AC-3's arcs, the tree, or its list of assignments
    #[arg(long, default_value = "table", value_parser = one_of(Form::ALL.map(|form| (form.word(), form))))]
    form: Form,
    /// Only the first K assignments, or arcs [default: all; for crossout, the steered ones or else 2]
    #[arg(long, value_name = "K")]
    first: Option<u64>,
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = one_of([("a4", Paper::A4), ("letter", Paper::Letter)]))]
    paper: Paper,
    /// Write LaTeX with no preamble or heading, to put in an exam of your own
    #[arg(long)]
    fragment: bool,
    /// The heading of each sheet
    #[arg(long)]
    title: Option<String>,
    /// Make these the first assignments, as in "r2c3=4, r1c1=2"
    #[arg(long, value_name = "CHOICES")]
    steer: Option<Steering>,
    /// Take these variables first in every branch, as in "T, SA, V"
    #[arg(long, value_name = "VARIABLES", value_delimiter = ',')]
    order: Option<Vec<String>>,
    /// The side of generated boards
    #[arg(long, value_name = "N", value_parser = values::size, default_value_t = 4, conflicts_with = "variables")]
    size: usize,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    criteria: CriteriaFlags,
    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Clone, Copy)]
enum HandoutKind {
    Printed(Medium),
    Quiz(QuizFormat),
}

#[derive(Clone, Copy)]
enum KeyKind {
    Printed(Medium),
    Csv,
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

impl WorksheetArguments {
    /// The medium that `path` names. `endings` lists all that the name could have ended in.
    fn medium(&self, path: &Path, endings: &str) -> CommandResult<Medium> {
        if has_ending(path, "tex") {
            Ok(if self.fragment { Medium::Fragment } else { Medium::Latex })
        } else if self.fragment {
            Err(Failure::about(path, "a fragment is LaTeX: the name must end in .tex"))
        } else if has_ending(path, "pdf") {
            Ok(Medium::Pdf)
        } else {
            Err(Failure::about(path, format!("the name must end in {endings}")))
        }
    }

    /// An output that cannot be saved is refused before any work is done.
    fn check_output(&self, path: &Path) -> CommandResult<()> {
        if let Some(file) = &self.file {
            protect_input(path, file)?;
        }
        self.overwrite.check(path)
    }

    fn handout_kind(&self) -> CommandResult<HandoutKind> {
        let path = &self.output;
        let kind = match QuizFormat::ALL.into_iter().find(|format| has_ending(path, format.extension())) {
            Some(format) if !self.fragment => HandoutKind::Quiz(format),
            _ => HandoutKind::Printed(self.medium(path, ".pdf or .tex, or in .xml for Moodle or .zip for Canvas")?),
        };
        match kind {
            HandoutKind::Quiz(_) => self.form.check_for_quiz()?,
            HandoutKind::Printed(_) if self.key.is_none() => {
                return Err(Failure::about(path, "a handout on paper needs a key: add --key key.pdf"));
            }
            HandoutKind::Printed(_) => {}
        }
        self.check_output(path)?;
        Ok(kind)
    }

    /// Where the key goes, and as what.
    fn key(&self) -> CommandResult<Option<(&Path, KeyKind)>> {
        let Some(path) = &self.key else { return Ok(None) };
        let kind = if has_ending(path, "csv") {
            KeyKind::Csv
        } else {
            KeyKind::Printed(self.medium(path, ".pdf, .tex or .csv")?)
        };
        self.check_output(path)?;
        keep_apart(&self.output, path)?;
        Ok(Some((path, kind)))
    }

    /// The handout, and its key as CSV. A quiz has gaps that a sheet on paper lacks, so their keys differ.
    fn handout(&self, exercises: &Arc<[Exercise]>, kind: HandoutKind) -> Result<(Vec<u8>, Vec<u8>), String> {
        let format = match kind {
            HandoutKind::Quiz(format) => format,
            HandoutKind::Printed(medium) => {
                return Ok((printed(&self.output, exercises, medium, self.paper, false), csv_key_of_paper(exercises)?));
            }
        };
        let stem = self.output.file_stem().unwrap_or_default().to_string_lossy();
        let mut writer = QuizWriter::new(exercises.clone(), format, self.title.as_deref().unwrap_or(&stem))?;
        let bar = progress::bar("Writing questions", exercises.len() as u64);
        loop {
            match writer.advance()? {
                Some(bytes) => {
                    warn_of_boxes(&self.output, &writer.missing);
                    return Ok((bytes, writer.csv_key()?));
                }
                None => bar.inc(1),
            }
        }
    }

    fn task(&self) -> Task {
        Task { form: self.form, first: self.first }
    }

    /// The strategy that `-s` names, or else the one that a trace was recorded under.
    fn strategy(&self, recorded: Option<Strategy>, is_steered: bool) -> CommandResult<Strategy> {
        let strategy = match self.criteria.strategy.or(recorded) {
            Some(strategy) if strategy.inference() != Some(Inference::Mac) => strategy,
            strategy => self.form.adapted(strategy.unwrap_or_default()),
        };
        self.task().check(strategy, is_steered)?;
        Ok(strategy)
    }

    /// A sheet for each puzzle of the file, or for the run in it.
    fn homework_on(&self, file: &Path) -> CommandResult<Homework> {
        let document = self.read.document(file)?;
        let mut recorded = None;
        let mut steering = self.steer.clone();
        if let FileContents::Trace(loaded) = &document {
            recorded = loaded.trace.strategy();
            steering = Some(match steering {
                Some(own) if own.order().is_empty() => own.with_order(Steering::of(&loaded.trace).order()),
                Some(own) => own,
                None => choices_of(&loaded.trace, file)?,
            });
        }
        let steering = steering_of(steering, self.order.as_deref()).unwrap_or_default();
        let strategy = self.strategy(recorded, !steering.is_empty())?;
        let reading = self.read.select(file, document)?.reading;
        check_count(reading.puzzles.len())?;
        let runs = reading.puzzles.iter().enumerate().map(|(index, problem)| {
            let run = RunSpec { problem: problem.clone().into(), strategy, steering: steering.clone() };
            (run, reading.title_of(index).map(str::to_owned))
        });
        Ok(Homework::of_runs(runs.collect(), self.task()))
    }

    fn class_set(&self) -> CommandResult<Homework> {
        let seed = self.criteria.seed.unwrap_or_else(draw_seed);
        let homework = self.generated(seed, self.criteria.count as usize)?;
        if self.criteria.seed.is_none() {
            note(format!("--seed {seed} makes this set again. Keep it from students."));
        }
        Ok(homework)
    }

    fn generated(&self, seed: u64, count: usize) -> CommandResult<Homework> {
        if self.steer.is_some() || self.order.is_some() || self.read.is_given() {
            return Err(NO_PROBLEM.to_owned().into());
        }
        let flags = &self.criteria;
        check_count(count)?;
        if self.size > 9 {
            return Err("a sheet has room for a board up to 9×9".to_owned().into());
        }
        let strategy = self.strategy(None, false)?;
        let criteria = flags.criteria(strategy);
        criteria.check()?;
        let mut source = match flags.typed.asked() {
            Some((shape, point)) => ProblemSource::typed(shape, seed, criteria, point, self.form),
            None => ProblemSource::boards(self.size, seed, criteria),
        };
        if let Some(attempts) = flags.attempts {
            source.give_up_after(attempts);
        }
        Ok(Homework::generated(source, seed, strategy, count, self.task()))
    }
}

fn check_count(count: usize) -> CommandResult<()> {
    if count > MOST_SHEETS {
        return Err(format!("one file holds at most {MOST_SHEETS} worksheets").into());
    }
    Ok(())
}

/// The choices of a trace that were made by hand.
fn choices_of(trace: &Trace, file: &Path) -> CommandResult<Steering> {
    match RunSpec::of(trace) {
        Ok(run) => Ok(run.steering),
        Err(NotRepeatable::Log) => {
            note(format!("{}: a log is no answer key, so the sheet is of a new run on its problem", name_of(file)));
            Ok(Steering::default())
        }
        Err(cause) => Err(Failure::about(file, format!("there is no worksheet of this run: {cause}"))),
    }
}

/// Makes the exercises, or gives `None` if too few problems turn up.
fn make(homework: &mut Homework) -> Result<Option<Vec<Exercise>>, String> {
    let bar = progress::bar("Making sheets", homework.count as u64);
    loop {
        match homework.advance()? {
            GenerationProgress::Working => bar.set_position(homework.made() as u64),
            GenerationProgress::Found(exercises) => return Ok(Some(exercises)),
            GenerationProgress::GaveUp => return Ok(None),
        }
    }
}

/// The contents of the file at `path`.
fn printed(path: &Path, exercises: &Arc<[Exercise]>, medium: Medium, paper: Paper, is_key: bool) -> Vec<u8> {
    let mut printer = WorksheetPrinter::new(exercises.clone(), medium, paper, is_key);
    let bar = progress::bar("Drawing sheets", exercises.len() as u64);
    loop {
        match printer.advance() {
            Some(bytes) => {
                warn_of_boxes(path, &printer.missing);
                return bytes;
            }
            None => bar.inc(1),
        }
    }
}

pub fn run(arguments: WorksheetArguments) -> CommandResult {
    if let Some(roster) = &arguments.roster {
        return named::run(&arguments, roster);
    }
    let WorksheetArguments { output, paper, .. } = &arguments;
    let handout_kind = arguments.handout_kind()?;
    let key = arguments.key()?;
    let mut homework = match &arguments.file {
        Some(file) => arguments.homework_on(file)?,
        None => arguments.class_set()?,
    };
    homework.title = arguments.title.clone();
    let made = make(&mut homework).map_err(|cause| Failure::about(arguments.file.as_ref().unwrap_or(output), cause))?;
    let Some(exercises) = made.map(Arc::<[Exercise]>::from) else {
        note(format!("Nothing was written: {}. Ask for fewer, or for larger problems.", homework.shortfall()));
        return Ok(Status::Limit);
    };
    if arguments.file.is_none() {
        let problems: Vec<_> = exercises.iter().map(|exercise| (*exercise.trace.problem).clone()).collect();
        note(none_was_named(&problems));
    }
    for warning in homework.warnings() {
        note(warning);
    }
    let (handout, csv) = arguments.handout(&exercises, handout_kind).map_err(|cause| Failure::about(output, cause))?;
    let key = key.map(|(path, kind)| match kind {
        KeyKind::Printed(medium) => (path, printed(path, &exercises, medium, *paper, true)),
        KeyKind::Csv => (path, csv),
    });
    save(output, &handout)?;
    if let Some((path, answers)) = key {
        // On a file system that ignores case, two new names can be seen to be one file only once that file exists.
        keep_apart(output, path)?;
        save(path, &answers)?;
    }
    Ok(if exercises.len() < homework.count { Status::Limit } else { Status::Done })
}

fn keep_apart(handout: &Path, key: &Path) -> CommandResult<()> {
    if disk::overwrites(key, handout) {
        return Err(Failure::about(key, "the key would overwrite the handout: give it another name"));
    }
    Ok(())
}
