//! The Practice view: predict the replay's next step, or drive a search of your own.

mod driving;
mod predicting;

use super::action::{Action, Actions};
use super::widgets::{self, BoardWidget, segmented};
use crate::replay::Move;
use crate::study::document::Document;
use crate::study::run::{Identity, Run};
use crate::trace::{ArcRule, Inference, Strategy};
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

/// Each run has its quiz and each puzzle its drive, so that going elsewhere and coming back loses neither.
#[derive(Default)]
pub struct PracticeView {
    mode: Mode,
    board: BoardWidget,
    /// The one last seen is last.
    quizzes: Vec<(Identity, Predicting)>,
    drives: Vec<Driving>,
    /// Whether a drive is by arcs, and under which rule.
    arcs: Option<ArcRule>,
}

impl PracticeView {
    pub fn is_driving(&self) -> bool {
        self.mode == Mode::Drive
    }

    fn quiz_on(&mut self, run: &Run) -> &mut Predicting {
        let entry = match self.quizzes.iter().position(|entry| entry.0 == run.identity) {
            Some(index) => self.quizzes.remove(index),
            None => (run.identity.clone(), self.quizzes.last().map(|last| last.1.on_same_topics()).unwrap_or_default()),
        };
        &mut self.quizzes.push_mut(entry).1
    }

    fn drive_on(&mut self, run: &Run) -> &mut Driving {
        let arcs = Strategy { inference: Inference::Mac, arcs: self.arcs, ..Strategy::FC_NAIVE }
            .suited_to(&run.trace.problem)
            .arcs;
        match self.drives.iter().position(|driving| {
            driving.drive.trace.problem == run.trace.problem && driving.drive.trace.arc_rule() == arcs
        }) {
            Some(index) => &mut self.drives[index],
            None => self.drives.push_mut(Driving::new(run, arcs)),
        }
    }

    /// The run on screen: the student's own, while they drive.
    pub fn shown(&mut self, document: &Document) -> Run {
        if !self.is_driving() {
            return document.run.clone();
        }
        let drive = &self.drive_on(&document.run).drive;
        let mut run = Run::of(drive.trace.clone());
        run.trace.title = Some(format!("{}, by hand", document.shelf.title()));
        run.go(Move::To(drive.step()));
        run
    }

    /// The replay may have moved since the last question.
    pub fn resume(&mut self, run: &Run) {
        self.quiz_on(run).forget_question();
    }

    pub fn press(&mut self, key: Key, modifiers: Modifiers, run: &mut Run) -> bool {
        match key {
            _ if !self.is_driving() => return self.quiz_on(run).press(key, run),
            Key::Z if modifiers.command => self.drive_on(run).drive.undo(),
            Key::Backspace | Key::PageUp => self.drive_on(run).drive.undo(),
            Key::PageDown => {
                let drive = &mut self.drive_on(run).drive;
                if let Some(arc) = drive.queue().next() {
                    drive.revise(arc);
                }
            }
            Key::H => self.drive_on(run).drive.hint(),
            _ => return false,
        }
        true
    }

    pub fn show(&mut self, ui: &mut Ui, run: &mut Run, actions: &mut Actions) {
        widgets::page(ui, |ui, mut area| {
            let place = area.cut_left(area.height.min(area.width * 0.56), 16.0);
            let modes = [(Mode::Predict, "Predict"), (Mode::Drive, "Drive"), (Mode::Fork, "Fork")];
            let top = area.cut_top(30.0, 12.0);
            match widgets::row(ui, top, |ui| segmented(ui, modes, Some(self.mode))) {
                Some(Mode::Fork) => actions.push(Action::BeginFork),
                Some(mode) if mode != self.mode => (self.mode, self.arcs) = (mode, run.trace.arc_rule()),
                _ => {}
            }
            if self.is_driving() {
                let mut by_arcs = self.arcs.is_some();
                widgets::row_from_right(ui, top, |ui| ui.checkbox(&mut by_arcs, "AC-3, arc by arc"));
                self.arcs = by_arcs.then_some(run.trace.arc_rule().unwrap_or_default());
            }
            let mut board = std::mem::take(&mut self.board);
            if self.is_driving() {
                self.drive_on(run).show(ui, &mut board, place, area);
            } else {
                self.quiz_on(run).show(ui, run, &mut board, place, area);
            }
            self.board = board;
        });
    }
}
