//! Choosing a worksheet: its form, its run or a class set, and its paper.

use super::saving::Saving;
use super::shown::{FAULTY_TEXT, Shown};
use super::widgets::{DialogOutcome, buttons, choice, course_choice, form_row, number_field, strategy_menu};
use crate::export::{Medium, Paper, QuizFormat};
use crate::generate::problems::{ProblemShape, TeachingPoint, VALUES, VARIABLES};
use crate::generate::puzzles::Criteria;
use crate::solver::{NotRepeatable, RunSpec};
use crate::trace::Strategy;
use crate::words::join;
use crate::worksheet::{Exercise, Form, Homework, MOST_ROWS, MOST_SHEETS, ProblemSource, Task, draw_seed};
use egui::{Grid, RichText, Ui};
use std::sync::Arc;

/// A field holds its number as an `f64`, which is exact up to here.
const LARGEST_SEED: u64 = 1 << f64::MANTISSA_DIGITS;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Problems {
    OnScreen,
    Futoshikis,
    Typed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    Printed(Medium),
    Quiz(QuizFormat),
}

/// A number that counts only while its box is ticked.
#[derive(Clone, Copy)]
struct Optional {
    is_on: bool,
    number: u64,
}

impl Optional {
    fn get(self) -> Option<u64> {
        self.is_on.then_some(self.number)
    }
}

/// What is carried over from one use of the form to the next.
#[derive(Clone, Copy)]
pub struct Choices {
    problems: Problems,
    form: Form,
    strategy: Strategy,
    first: Optional,
    count: usize,
    size: usize,
    shape: ProblemShape,
    seed: Optional,
    paper: Paper,
    output: Output,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            problems: Problems::OnScreen,
            form: Form::Table,
            strategy: Strategy::default(),
            first: Optional { is_on: false, number: 5 },
            count: 30,
            size: 4,
            shape: ProblemShape { variables: 4, values: 4 },
            seed: Optional { is_on: false, number: 1 },
            paper: Paper::A4,
            output: Output::Printed(Medium::Pdf),
        }
    }
}

#[derive(Clone)]
pub struct WorksheetForm {
    /// The run on screen, or else a new one on the problem there.
    run: RunSpec,
    /// Why `run` is not the run on screen.
    departure: Option<NotRepeatable>,
    title: Option<String>,
    stem: String,
    pub choices: Choices,
}

impl WorksheetForm {
    /// It opens with the choices of the `last` form, but another run on screen brings its own strategy.
    pub fn new(shown: &Shown, otherwise: Strategy, last: Option<&Self>) -> Result<Self, String> {
        let (run, departure, title) = match shown {
            Shown::Run(run) => {
                let trace = &run.trace;
                let fresh = RunSpec::new(trace.problem.clone(), trace.strategy().unwrap_or(otherwise));
                match RunSpec::of(trace) {
                    Ok(spec) => (spec, None, trace.title.clone()),
                    Err(cause) => (fresh, Some(cause), trace.title.clone()),
                }
            }
            Shown::Puzzle { problem, heading, .. } => {
                let title = heading.clone().or(problem.typed().and_then(|typed| typed.title.clone()));
                (RunSpec::new(problem.clone(), otherwise), None, title)
            }
            Shown::FaultyText(_) => return Err(FAULTY_TEXT.to_owned()),
            _ => return Err("A worksheet takes one problem. Open it in Replay first.".to_owned()),
        };
        let mut choices = last.map(|last| last.choices).unwrap_or_default();
        if last.is_none_or(|last| last.run != run) {
            choices.strategy = run.strategy;
            if run.strategy.arcs().is_some() {
                choices.form = Form::Arcs;
            } else if choices.form.adapted(run.strategy) != run.strategy {
                choices.form = Form::Table;
            }
        }
        Ok(Self { run, departure, title, stem: shown.stem(), choices })
    }

    pub fn show(&mut self, ui: &mut Ui) -> DialogOutcome {
        ui.heading("Worksheet and key");
        Grid::new("worksheet").spacing([16.0, 10.0]).show(ui, |ui| self.choices.ask(ui));
        let objection = self.objection().map(|cause| format!("Not possible: {cause}."));
        ui.label(RichText::new(objection.as_deref().unwrap_or(self.remark())).weak());
        buttons(ui, "Make them…", objection.is_none(), &[])
    }

    fn objection(&self) -> Option<String> {
        if let (Output::Quiz(_), Err(cause)) = (self.choices.output, self.choices.form.check_for_quiz()) {
            return Some(cause);
        }
        match self.departure {
            Some(cause @ NotRepeatable::Departs) if self.choices.problems == Problems::OnScreen => {
                Some(format!("there is no worksheet of this run: {cause}"))
            }
            _ => {
                let is_steered = self.choices.problems == Problems::OnScreen && !self.run.steering.is_empty();
                self.choices.task().check(self.choices.strategy(), is_steered).err()
            }
        }
    }

    fn remark(&self) -> &'static str {
        match self.choices.problems {
            Problems::OnScreen if self.departure.is_some() => "A log is no answer key, so the sheet is of a new run.",
            Problems::OnScreen if !self.run.steering.is_empty() => "The sheet keeps the choices made by hand.",
            Problems::OnScreen => "",
            _ if self.choices.seed.is_on => "Anyone who guesses the seed can make the key.",
            _ if matches!(self.choices.output, Output::Quiz(_)) => {
                "A seed is drawn at random, and is shown at the end."
            }
            _ => "A seed is drawn at random, and is given in the key.",
        }
    }

    pub fn homework(&self) -> Homework {
        let choices = &self.choices;
        let strategy = choices.strategy();
        let criteria = Criteria { strategy, ..Criteria::default() };
        let seed = choices.seed.get().unwrap_or_else(draw_seed);
        let source = match choices.problems {
            Problems::OnScreen => {
                let run = RunSpec { strategy, ..self.run.clone() };
                return Homework::of_runs(vec![(run, self.title.clone())], choices.task());
            }
            Problems::Futoshikis => ProblemSource::boards(choices.size, seed, criteria),
            Problems::Typed => {
                ProblemSource::typed(choices.shape, seed, criteria, TeachingPoint::default(), choices.form)
            }
        };
        Homework::generated(source, seed, strategy, choices.count, choices.task())
    }

    /// The files that the finished sheets are saved as.
    pub fn saving(&self, exercises: Arc<[Exercise]>) -> Result<Box<Saving>, String> {
        match self.choices.output {
            Output::Printed(medium) => Ok(Saving::worksheet(&self.stem(), exercises, medium, self.choices.paper)),
            Output::Quiz(format) => Saving::quiz(&self.stem(), exercises, format)
                .map_err(|cause| format!("There is no quiz for this: {cause}.")),
        }
    }

    fn stem(&self) -> String {
        match self.choices.problems {
            Problems::OnScreen => self.stem.clone(),
            _ => format!("class-{}", self.choices.form.word()),
        }
    }
}

impl Choices {
    fn task(&self) -> Task {
        Task { form: self.form, first: self.first.get() }
    }

    fn strategy(&self) -> Strategy {
        self.form.adapted(self.strategy)
    }

    fn ask(&mut self, ui: &mut Ui) {
        let sources = [
            (Problems::OnScreen, "This problem"),
            (Problems::Futoshikis, "A Futoshiki each"),
            (Problems::Typed, "A typed problem each"),
        ];
        form_row(ui, "On", |ui| choice(ui, sources, &mut self.problems));
        if self.problems != Problems::OnScreen {
            form_row(ui, "Class", |ui| self.ask_class(ui));
            form_row(ui, "", |ui| {
                ui.checkbox(&mut self.seed.is_on, "repeat the set of");
                self.seed.is_on |= number_field(ui, "seed", &mut self.seed.number, 0..=LARGEST_SEED);
            });
        }
        for (label, forms) in [("Form", &Form::ALL[..3]), ("", &Form::ALL[3..])] {
            form_row(ui, label, |ui| choice(ui, forms.iter().map(|&form| (form, form.name())), &mut self.form));
        }
        let mut strategy = self.strategy();
        form_row(ui, "Under", |ui| {
            if strategy_menu(ui, "Strategy", &mut strategy) {
                self.strategy = strategy;
            }
            ui.checkbox(&mut self.first.is_on, "only");
            self.first.is_on |= number_field(ui, "the first", &mut self.first.number, 0..=MOST_ROWS);
        });
        form_row(ui, "Course", |ui| {
            let before = strategy;
            course_choice(ui, &mut strategy);
            if strategy != before {
                self.strategy = strategy;
                // A course may have no rule for the form that was picked.
                if self.form.adapted(strategy) != strategy {
                    self.form = Form::Table;
                }
            }
        });
        let outputs = [
            (Output::Printed(Medium::Pdf), "PDF"),
            (Output::Printed(Medium::Latex), "LaTeX"),
            (Output::Printed(Medium::Fragment), "LaTeX fragment"),
            (Output::Quiz(QuizFormat::Moodle), "Moodle"),
            (Output::Quiz(QuizFormat::Canvas), "Canvas"),
        ];
        form_row(ui, "As", |ui| choice(ui, outputs, &mut self.output));
        if let Output::Printed(_) = self.output {
            form_row(ui, "Paper", |ui| choice(ui, [(Paper::A4, "A4"), (Paper::Letter, "Letter")], &mut self.paper));
        }
    }

    fn ask_class(&mut self, ui: &mut Ui) {
        number_field(ui, "sheets", &mut self.count, 1..=MOST_SHEETS);
        if self.problems == Problems::Typed {
            number_field(ui, "variables", &mut self.shape.variables, VARIABLES);
            number_field(ui, "values", &mut self.shape.values, VALUES);
        } else {
            number_field(ui, "size", &mut self.size, 3..=7);
        }
    }
}

/// The seed of finished sheets and the warnings about them, if there is either.
pub fn remarks_on(homework: &Homework) -> Option<String> {
    let seed = homework.seed().map(|seed| format!("Seed {seed} makes this set again. Keep it from students."));
    let warnings = homework.warnings().into_iter().map(|warning| format!("Note: {warning}."));
    Some(join(seed.into_iter().chain(warnings), " ")).filter(|text| !text.is_empty())
}
