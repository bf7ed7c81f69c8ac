//! A sheet for each student, made a little at a time. No two have the same answers.

use super::written::WrittenRows;
use super::{Exercise, Form, ProblemSource, Task, Warning};
use crate::generate::puzzles::GenerationProgress;
use crate::solver::RunSpec;
use crate::trace::Strategy;
use crate::words::count;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

pub const MOST_SHEETS: usize = 1_000;
/// The number of seeds is too large for a student to try each, and small enough for a field of the window to hold exactly.
const SEEDS: u64 = 1_000_000_000_000;
/// After so many problems in a row whose answers are taken, hardly any other answers are left to find.
const MOST_REPEATS: usize = 2_000;
/// If so many of the first problems fit no sheet, the fault is with what was asked for.
const MOST_MISFITS: usize = 200;

/// A seed that nobody can foresee.
#[cfg(not(target_arch = "wasm32"))]
pub fn draw_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % SEEDS
}

/// A seed that nobody can foresee. In a browser, the standard library has no source of randomness.
#[cfg(target_arch = "wasm32")]
pub fn draw_seed() -> u64 {
    (js_sys::Math::random() * SEEDS as f64) as u64
}

enum Runs {
    /// Those still to be set, each with its own title, if it has one.
    Given(VecDeque<(RunSpec, Option<String>)>),
    Generated {
        source: ProblemSource,
        seed: u64,
        strategy: Strategy,
    },
}

/// The sheets so far.
#[derive(Default)]
struct Sheets {
    exercises: Vec<Exercise>,
    answers: HashSet<WrittenRows>,
    /// On how many sheets each warning applies.
    warnings: BTreeMap<Warning, usize>,
    /// How many have been turned down since the last was taken.
    repeats: usize,
}

impl Sheets {
    /// Returns false if an earlier sheet has the same answers.
    fn take(&mut self, exercise: Exercise) -> bool {
        if !self.answers.insert(exercise.answers()) {
            self.repeats += 1;
            return false;
        }
        for &warning in &exercise.warnings {
            *self.warnings.entry(warning).or_default() += 1;
        }
        self.exercises.push(exercise);
        self.repeats = 0;
        true
    }
}

pub struct Homework {
    runs: Runs,
    task: Task,
    /// How many sheets are wanted.
    pub count: usize,
    /// The heading of every sheet, in place of its own.
    pub title: Option<String>,
    sheets: Sheets,
    /// How many generated problems have fitted no sheet, and why the last did not.
    misfits: Option<(usize, String)>,
}

impl Homework {
    /// A sheet for each run, under its title. One with the answers of an earlier one is left out.
    pub fn of_runs(runs: Vec<(RunSpec, Option<String>)>, task: Task) -> Self {
        let count = runs.len();
        Self::new(Runs::Given(runs.into()), count, task)
    }

    /// `count` sheets on the problems of `source`, which was made with `seed`.
    pub fn generated(source: ProblemSource, seed: u64, strategy: Strategy, count: usize, task: Task) -> Self {
        Self::new(Runs::Generated { source, seed, strategy }, count, task)
    }

    fn new(runs: Runs, count: usize, task: Task) -> Self {
        Self { runs, task, count, title: None, sheets: Sheets::default(), misfits: None }
    }

    pub fn made(&self) -> usize {
        self.sheets.answers.len()
    }

    pub fn seed(&self) -> Option<u64> {
        match self.runs {
            Runs::Given(_) => None,
            Runs::Generated { seed, .. } => Some(seed),
        }
    }

    /// Does a little work, and returns the exercises once they are all made.
    pub fn advance(&mut self) -> Result<GenerationProgress<Vec<Exercise>>, String> {
        let made = self.made();
        let task = self.task;
        match &mut self.runs {
            Runs::Given(runs) => {
                let Some((run, title)) = runs.pop_front() else { return Ok(self.finish()) };
                let number = self.count - runs.len();
                let locate = |cause| if self.count > 1 { format!("puzzle {number}: {cause}") } else { cause };
                let title = title.unwrap_or_else(|| usual_title(&run, task));
                self.sheets.take(Exercise::new(&run, task, title).map_err(locate)?);
                Ok(GenerationProgress::Working)
            }
            Runs::Generated { .. } if made == self.count => Ok(self.finish()),
            Runs::Generated { source, strategy, .. } => {
                let progress = source.advance_where(|problem| {
                    let run = RunSpec::new(problem.clone(), *strategy);
                    match Exercise::new(&run, task, usual_title(&run, task)) {
                        Ok(exercise) => self.sheets.take(exercise),
                        Err(cause) => {
                            let earlier = self.misfits.as_ref().map_or(0, |&(earlier, _)| earlier);
                            self.misfits = Some((earlier + 1, cause));
                            false
                        }
                    }
                });
                let has_given_up =
                    matches!(progress, GenerationProgress::GaveUp) || self.sheets.repeats >= MOST_REPEATS;
                match &self.misfits {
                    Some((misfits, cause)) if self.made() == 0 && (has_given_up || *misfits >= MOST_MISFITS) => {
                        Err(cause.clone())
                    }
                    _ if has_given_up => Ok(GenerationProgress::GaveUp),
                    _ => Ok(GenerationProgress::Working),
                }
            }
        }
    }

    fn finish(&mut self) -> GenerationProgress<Vec<Exercise>> {
        let mut exercises = std::mem::take(&mut self.sheets.exercises);
        for (number, exercise) in (1..).zip(&mut exercises) {
            let title = self.title.as_ref().unwrap_or(&exercise.title);
            exercise.title = if self.count > 1 { format!("Sheet {number}. {title}") } else { title.clone() };
            exercise.seed = self.seed();
        }
        GenerationProgress::Found(exercises)
    }

    /// How many sheets there are, where that is too few.
    pub fn shortfall(&self) -> String {
        match self.made() {
            0 => "no such problem turned up".to_owned(),
            made => format!("only {} turned up, of the {} wanted", count(made, "different key"), self.count),
        }
    }

    /// What whoever sets the finished sheets should know.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.made() < self.count {
            warnings.push(format!("{}: each puzzle that repeats a key is left out", self.shortfall()));
        }
        for (warning, &sheets) in &self.sheets.warnings {
            let which = if self.count > 1 { format!("for {}: ", count(sheets, "sheet")) } else { String::new() };
            warnings.push(format!("{which}{warning}"));
        }
        warnings
    }
}

/// The groups of sheets, by their indices, within which a student could copy from another.
pub fn with_the_same_answers(exercises: &[Exercise]) -> Vec<Vec<usize>> {
    let mut by_answers: HashMap<WrittenRows, Vec<usize>> = HashMap::new();
    for (index, exercise) in exercises.iter().enumerate() {
        by_answers.entry(exercise.answers()).or_default().push(index);
    }
    let mut groups: Vec<_> = by_answers.into_values().filter(|group| group.len() > 1).collect();
    groups.sort();
    groups
}

fn usual_title(run: &RunSpec, task: Task) -> String {
    let method = if task.form == Form::Arcs { "AC-3" } else { run.strategy.inference().unwrap_or_default().name() };
    run.problem.board().map_or(method.to_owned(), |puzzle| format!("{}: {method}", puzzle.kind()))
}
