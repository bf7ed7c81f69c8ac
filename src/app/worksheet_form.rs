//! Choosing a worksheet: its form, its problem or a class set, and its paper.

use super::shown::{FAULTY_TEXT, Shown};
use super::widgets::{Answer, buttons, choice, form_row, number_field, strategy_menu};
use crate::figure::export::{Medium, Paper};
use crate::problem::formats::Reading;
use crate::solver::Steering;
use crate::study::exercise::{Brief, Form, Homework, MOST_ROWS, MOST_SHEETS, Source};
use crate::study::generator::Wish;
use crate::study::inventor::{Shape, VALUES, VARIABLES};
use crate::trace::Strategy;
use egui::{Grid, RichText, Ui};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Problems {
    OnScreen,
    Futoshikis,
    Typed,
}

pub struct WorksheetForm {
    on_screen: Reading,
    steer: Steering,
    stem: String,
    problems: Problems,
    form: Form,
    strategy: Strategy,
    /// With whether it is wanted.
    first: (bool, u64),
    count: usize,
    size: usize,
    shape: Shape,
    seed: u64,
    pub paper: Paper,
    pub medium: Medium,
}

impl WorksheetForm {
    /// The key comes from a fresh run, as a log is no answer key.
    pub fn new(shown: &Shown, otherwise: Strategy) -> Result<Self, String> {
        let (problem, strategy, title, steer) = match shown {
            Shown::Run(run) => (&*run.trace.problem, run.trace.strategy, run.trace.title.clone(), run.steering.clone()),
            Shown::Puzzle { problem, heading, .. } => (
                problem,
                None,
                heading.clone().or(problem.typed().and_then(|typed| typed.title.clone())),
                Steering::default(),
            ),
            Shown::FaultyText(_) => return Err(FAULTY_TEXT.to_owned()),
            _ => return Err("A worksheet takes one puzzle. Open it in Replay first.".to_owned()),
        };
        let strategy = strategy.unwrap_or(otherwise);
        Ok(Self {
            on_screen: Reading::of(vec![problem.clone()], title),
            steer,
            stem: shown.stem(),
            problems: Problems::OnScreen,
            form: if strategy.arcs.is_some() { Form::Arcs } else { Form::Table },
            strategy,
            first: (false, 5),
            count: 30,
            size: 4,
            shape: Shape { variables: 4, values: 4 },
            seed: 1,
            paper: Paper::A4,
            medium: Medium::Pdf,
        })
    }

    pub fn show(&mut self, ui: &mut Ui) -> Answer {
        ui.heading("Worksheet and key");
        Grid::new("worksheet").spacing([16.0, 10.0]).show(ui, |ui| {
            let sources = [
                (Problems::OnScreen, "This problem"),
                (Problems::Futoshikis, "A Futoshiki each"),
                (Problems::Typed, "A typed problem each"),
            ];
            form_row(ui, "On", |ui| choice(ui, sources, &mut self.problems));
            if self.problems != Problems::OnScreen {
                form_row(ui, "Class", |ui| self.ask_class(ui));
            }
            for (label, forms) in [("Form", &Form::ALL[..3]), ("", &Form::ALL[3..])] {
                form_row(ui, label, |ui| choice(ui, forms.iter().map(|&form| (form, form.name())), &mut self.form));
            }
            let mut strategy = self.form.adapted(self.strategy);
            form_row(ui, "Under", |ui| {
                if strategy_menu(ui, "Strategy", &mut strategy) {
                    self.strategy = strategy;
                }
                ui.checkbox(&mut self.first.0, "only");
                self.first.0 |= number_field(ui, "the first", &mut self.first.1, 0..=MOST_ROWS);
            });
            let media = [(Medium::Pdf, "PDF"), (Medium::Latex, "LaTeX"), (Medium::Fragment, "LaTeX fragment")];
            form_row(ui, "As", |ui| choice(ui, media, &mut self.medium));
            form_row(ui, "Paper", |ui| choice(ui, [(Paper::A4, "A4"), (Paper::Letter, "Letter")], &mut self.paper));
        });
        let objection = self.brief().check().err().map(|cause| format!("Not possible: {cause}."));
        ui.label(RichText::new(objection.as_deref().unwrap_or_default()).weak());
        buttons(ui, "Make them…", objection.is_none(), &[])
    }

    fn ask_class(&mut self, ui: &mut Ui) {
        number_field(ui, "sheets", &mut self.count, 1..=MOST_SHEETS);
        if self.problems == Problems::Typed {
            number_field(ui, "variables", &mut self.shape.variables, VARIABLES);
            number_field(ui, "values", &mut self.shape.values, VALUES);
        } else {
            number_field(ui, "size", &mut self.size, 3..=7);
        }
        number_field(ui, "seed", &mut self.seed, 0..=u32::MAX.into());
    }

    fn brief(&self) -> Brief {
        let steer = if self.problems == Problems::OnScreen { self.steer.clone() } else { Steering::default() };
        Brief {
            form: self.form,
            strategy: self.form.adapted(self.strategy),
            steer,
            first: self.first.0.then_some(self.first.1),
        }
    }

    pub fn homework(&self) -> Homework {
        let brief = self.brief();
        let wish = Wish { strategy: brief.strategy, ..Wish::default() };
        let (source, count) = match self.problems {
            Problems::OnScreen => (Source::Given(self.on_screen.clone()), 1),
            Problems::Futoshikis => (Source::boards(self.size, self.seed, wish), self.count),
            Problems::Typed => (Source::typed(self.shape, self.seed, wish, Default::default(), self.form), self.count),
        };
        Homework { source, count, brief, title: None, exercises: Vec::new() }
    }

    pub fn stem(&self) -> String {
        if self.problems == Problems::OnScreen { self.stem.clone() } else { format!("class-{}", self.form.word()) }
    }
}
