//! Saying what a generated puzzle should teach.

use super::action::Action;
use super::widgets::{DialogOutcome, buttons, choice, form_row, number_field, strategy_menu};
use crate::compare::batch::Measure;
use crate::generate::puzzles::{Criteria, GRADES, MOST_NODES, grade_name};
use crate::problem::{MAX_SIZE, MIN_SIZE};
use crate::trace::{Inference, Strategy};
use egui::{Grid, Ui};

#[derive(Clone, Copy)]
pub struct GenerateForm {
    pub size: usize,
    pub seed: u64,
    grade: Option<Option<Inference>>,
    strategy: Strategy,
    nodes: CriterionRange,
    backtracks: CriterionRange,
    rival: Rival,
    shows_bugs: bool,
}

#[derive(Clone, Copy)]
struct CriterionRange {
    is_wanted: bool,
    from: u64,
    to: u64,
}

/// The strategy that must do better on the puzzle.
#[derive(Clone, Copy)]
struct Rival {
    is_wanted: bool,
    strategy: Strategy,
    factor: f64,
    measure: Measure,
}

const MEASURES: [(Measure, &str); 3] =
    [(Measure::Nodes, "in the run"), (Measure::Whole, "in the whole tree"), (Measure::Average, "on average")];

impl Default for GenerateForm {
    fn default() -> Self {
        let nodes = CriterionRange { is_wanted: false, from: 20, to: 40 };
        let backtracks = CriterionRange { is_wanted: false, from: 1, to: 10 };
        let rival = Rival { is_wanted: false, strategy: Strategy::FC_MRV, factor: 2.0, measure: Measure::Whole };
        Self {
            size: 5,
            seed: 1,
            grade: None,
            strategy: Strategy::FC_NAIVE,
            nodes,
            backtracks,
            rival,
            shows_bugs: false,
        }
    }
}

impl GenerateForm {
    pub fn show(&mut self, ui: &mut Ui) -> DialogOutcome {
        ui.heading("Generate a puzzle with one solution");
        Grid::new("generate").spacing([16.0, 10.0]).show(ui, |ui| {
            form_row(ui, "Board", |ui| {
                number_field(ui, "size", &mut self.size, MIN_SIZE..=MAX_SIZE);
                number_field(ui, "seed", &mut self.seed, 0..=u32::MAX.into());
            });
            let grades = GRADES.map(|grade| (Some(grade), grade_name(grade)));
            form_row(ui, "Needs", |ui| choice(ui, [(None, "anything")].into_iter().chain(grades), &mut self.grade));
            form_row(ui, "Start from", |ui| {
                for (name, loser, winner, factor, measure) in [
                    ("MRV wins", Strategy::FC_NAIVE, Strategy::FC_MRV, 2.0, Measure::Whole),
                    ("Naive wins the run", Strategy::FC_MRV, Strategy::FC_NAIVE, 1.5, Measure::Nodes),
                ] {
                    if ui.button(name).clicked() {
                        self.strategy = loser;
                        self.rival = Rival { is_wanted: true, strategy: winner, factor, measure };
                    }
                }
            });
            form_row(ui, "Under", |ui| _ = strategy_menu(ui, "Strategy", &mut self.strategy));
            form_row(ui, "For a lab", |ui| _ = ui.checkbox(&mut self.shows_bugs, "Each of the usual bugs shows"));
            for (name, CriterionRange { is_wanted: wanted, from, to }) in
                [("Nodes", &mut self.nodes), ("Backtracks", &mut self.backtracks)]
            {
                ui.checkbox(wanted, name);
                ui.horizontal(|ui| {
                    *wanted |=
                        number_field(ui, "from", from, 0..=MOST_NODES) | number_field(ui, "to", to, 0..=MOST_NODES);
                });
                ui.end_row();
            }
            let Rival { is_wanted: wanted, strategy: rival, factor, measure } = &mut self.rival;
            ui.checkbox(wanted, "Beaten by");
            ui.horizontal(|ui| {
                *wanted |= strategy_menu(ui, "Rival", rival) | number_field(ui, "by a factor of", factor, 1.0..=1000.0)
            });
            ui.end_row();
            if *wanted {
                form_row(ui, "", |ui| choice(ui, MEASURES, measure));
            }
        });
        let checked = self.criteria().check();
        if let Err(cause) = &checked {
            ui.label(format!("No puzzle can meet this: {cause}."));
        }
        buttons(ui, "Generate", checked.is_ok(), &[])
    }

    fn criteria(&self) -> Criteria {
        let range = |CriterionRange { is_wanted, from, to }| is_wanted.then_some(from.min(to)..=from.max(to));
        let mut criteria = Criteria {
            grade: self.grade,
            strategy: self.strategy,
            nodes: range(self.nodes),
            backtracks: range(self.backtracks),
            shows_bugs: self.shows_bugs,
            ..Criteria::default()
        };
        if self.rival.is_wanted {
            criteria.beaten_by = Some((self.rival.strategy, self.rival.factor));
            criteria.beaten_on = self.rival.measure;
        }
        criteria
    }

    pub fn action(&self) -> Action {
        Action::Generate { size: self.size, seed: self.seed, criteria: self.criteria() }
    }
}
