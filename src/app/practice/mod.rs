//! The Practice view: predict the replay's next step, or drive a search of your own.

mod driving;
mod predicting;

use super::action::{Action, Actions};
use super::run::Run;
use super::widgets::{self, BoardWidget, segmented};
use driving::Driving;
use egui::{Key, Modifiers, Ui};
use predicting::Predicting;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Predict,
    Drive,
    Fork,
}

#[derive(Default)]
pub struct PracticeView {
    mode: Mode,
    board: BoardWidget,
    predicting: Predicting,
    driving: Option<Driving>,
}

impl PracticeView {
    /// For another run, in the same mode and on the same topics.
    pub fn restarted(self) -> Self {
        Self { mode: self.mode, predicting: self.predicting.restarted(), ..Self::default() }
    }

    /// The replay may have moved since the last question.
    pub fn resume(&mut self) {
        self.predicting.forget_question();
    }

    pub fn press(&mut self, key: Key, modifiers: Modifiers, run: &mut Run) -> bool {
        match (self.mode, &mut self.driving, key) {
            (Mode::Predict, ..) => return self.predicting.press(key, run),
            (_, Some(driving), Key::Z) if modifiers.command => driving.drive.undo(),
            (_, Some(driving), Key::Backspace | Key::PageUp) => driving.drive.undo(),
            (_, Some(driving), Key::H) => driving.drive.hint(),
            _ => return false,
        }
        true
    }

    pub fn show(&mut self, ui: &mut Ui, run: &mut Run, actions: &mut Actions) {
        widgets::page(ui, |ui, mut area| {
            let board = area.cut_left(area.height.min(area.width * 0.56), 16.0);
            let modes = [(Mode::Predict, "Predict"), (Mode::Drive, "Drive"), (Mode::Fork, "Fork")];
            match widgets::row(ui, area.cut_top(30.0, 12.0), |ui| segmented(ui, modes, Some(self.mode))) {
                Some(Mode::Fork) => actions.push(Action::BeginFork),
                chosen => self.mode = chosen.unwrap_or(self.mode),
            }
            match self.mode {
                Mode::Drive => {
                    self.driving.get_or_insert_with(|| Driving::new(run)).show(ui, &mut self.board, board, area)
                }
                _ => self.predicting.show(ui, run, &mut self.board, board, area),
            }
        });
    }
}
