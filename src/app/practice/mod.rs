//! The Practice view: predict the replay's next step, or drive a search of your own.

mod driving;
mod predicting;
mod sessions;
mod sizes;
mod view;

use super::action::{Action, Actions, Mode};
use super::widgets::{self, BoardWidget, segmented};
use crate::editing::work_id::WorkId;
use crate::figure::Area;
use crate::playback::cards::Card;
use crate::playback::run::Run;
use crate::practice::drive_move::DriveMove;
use crate::practice::quiz::{Question, Quiz, SittingProgress};
use crate::replay::Move;
use crate::trace::{ArcRule, Strategy, Visits};
use crate::workspace::autosave::{Autosave, Entry, Work, WorkKind};
use crate::workspace::document::Document;
use driving::Driving;
use egui::{Key, Modifiers, Ui};
use predicting::Predicting;
use sessions::{DriveSession, QuizSession};
use sizes::Sizes;

/// It holds one quiz and one Drive. The autosave has the others, and `recall` exchanges them as the run changes.
#[derive(Default)]
pub struct PracticeView {
    pub mode: Mode,
    board: BoardWidget,
    quiz: Option<QuizSession>,
    drive: Option<DriveSession>,
    /// The student has asked for the other kind of Drive: by arcs under this rule, or by forward checking.
    wanted_arcs: Option<Option<ArcRule>>,
    /// The visits of the document's run when the Drive was taken up. Other visits there call for another Drive.
    visits_of_run: Visits,
    /// The variables that this run took first. Another list also calls for another Drive.
    order_of_run: Vec<String>,
}

impl PracticeView {
    fn is_driving(&self) -> bool {
        self.mode == Mode::Drive
    }

    fn predicting(&mut self) -> Option<&mut Predicting> {
        if self.is_driving() { None } else { self.quiz.as_mut().map(|session| &mut session.predicting) }
    }

    fn driving(&mut self) -> Option<&mut Driving> {
        if self.is_driving() { self.drive.as_mut().map(|session| &mut session.driving) } else { None }
    }

    /// The run on screen: the student's own, while they drive.
    fn shown_run(&mut self, document: &Document) -> Run {
        let Some(Driving { drive, .. }) = self.driving() else { return document.run.clone() };
        let mut run = Run::of(drive.trace.clone());
        run.trace.title = Some(format!("{}, by hand", document.puzzle_file.title()));
        run.go(Move::To(drive.step()));
        run
    }

    pub fn keep(&self, autosave: &mut Autosave) {
        if let Some(session) = &self.quiz {
            autosave.keep(WorkKind::Quiz, session.id, session.work());
        }
        if let Some(session) = &self.drive {
            autosave.keep(WorkKind::Drive, session.id, session.work());
        }
    }

    /// Makes sure that the quiz or Drive on screen is that of the document's run. Call `keep` first.
    pub fn recall(&mut self, document: &Document, autosave: &mut Autosave) {
        match self.mode {
            Mode::Predict => self.recall_quiz(document, autosave),
            Mode::Drive => self.recall_drive(document, autosave),
        }
    }

    fn recall_quiz(&mut self, document: &Document, autosave: &mut Autosave) {
        if self.quiz.as_ref().is_some_and(|session| session.identity == document.run.identity) {
            return;
        }
        autosave.let_go(WorkKind::Quiz);
        let predicting = self.quiz.as_ref().map(|last| last.predicting.on_same_topics()).unwrap_or_default();
        let session = self.quiz.insert(QuizSession::new(document, predicting));
        let is_on_this_run = |entry: &Entry| matches!(&entry.work, Work::Quiz { run, .. } if *run == session.run);
        if let Some(kept) = autosave.newest(is_on_this_run)
            && let Work::Quiz { progress, .. } = &kept.entry.work
        {
            session.predicting.quiz = Quiz::resumed(&document.run.trace, progress.clone());
            autosave.resume(&kept, session.id);
        }
    }

    fn recall_drive(&mut self, document: &Document, autosave: &mut Autosave) {
        let problem = &document.run.trace.problem;
        let has_this_problem =
            self.drive.as_ref().is_some_and(|session| session.driving.drive.trace.problem == *problem);
        let wanted = self.wanted_arcs.take();
        let visits = document.run.trace.visits();
        let listed = document.run.trace.listed_names();
        if has_this_problem && wanted.is_none() && visits == self.visits_of_run && listed == self.order_of_run {
            return;
        }
        autosave.let_go(WorkKind::Drive);
        let key = DriveSession::key_of(document);
        let is_wanted = |entry: &Entry| match &entry.work {
            Work::Drive { problem, strategy, order, .. } => {
                let has_these_visits = strategy.arcs().is_some() || strategy.visits() == visits;
                *problem == key
                    && has_these_visits
                    && *order == listed
                    && wanted.is_none_or(|arcs| arcs.is_some() == strategy.arcs().is_some())
            }
            _ => false,
        };
        if let Some(kept) = autosave.newest(is_wanted)
            && let Work::Drive { strategy, moves, .. } = &kept.entry.work
        {
            let id = self.restore_drive(document, strategy.arcs(), strategy.visits(), &listed, moves);
            return autosave.resume(&kept, id);
        }
        let arcs = wanted.unwrap_or(document.run.trace.arc_rule());
        let arcs = arcs.and_then(|rule| Strategy::ac3(rule).suited_to(problem).arcs());
        self.restore_drive(document, arcs, visits, &listed, &[]);
    }

    /// The next `recall` brings the Drive of that kind.
    pub fn ask_for_drive(&mut self, run: &Run, by_arcs: bool) {
        self.wanted_arcs = Some(by_arcs.then_some(run.trace.arc_rule().unwrap_or_default()));
    }

    pub fn restore_quiz(&mut self, document: &Document, progress: SittingProgress) -> WorkId {
        self.mode = Mode::Predict;
        let predicting = Predicting { quiz: Quiz::resumed(&document.run.trace, progress) };
        self.quiz.insert(QuizSession::new(document, predicting)).id
    }

    pub fn restore_drive(
        &mut self,
        document: &Document,
        arcs: Option<ArcRule>,
        visits: Visits,
        order: &[String],
        moves: &[DriveMove],
    ) -> WorkId {
        self.mode = Mode::Drive;
        self.visits_of_run = document.run.trace.visits();
        self.order_of_run = document.run.trace.listed_names();
        let session = self.drive.insert(DriveSession::new(document, arcs, visits, order));
        for &made in moves {
            session.driving.make(made);
        }
        session.id
    }

    fn question(&self) -> Option<&Question> {
        if self.is_driving() { None } else { self.quiz.as_ref()?.predicting.quiz.question() }
    }

    /// Goes on where it was, unless the replay has been moved to another step.
    pub fn resume(&mut self, run: &Run) {
        let Some(Predicting { quiz }) = self.predicting() else { return };
        if quiz.step() != Some(run.step()) && (run.step() > 0 || quiz.progress().is_empty()) {
            quiz.pause();
        }
    }

    fn press_in_mode(&mut self, key: Key, modifiers: Modifiers, run: &mut Run) -> bool {
        if let Some(predicting) = self.predicting() {
            return predicting.press(key, run);
        }
        let Some(driving) = self.driving() else { return false };
        match key {
            Key::Z if modifiers.command => driving.make(DriveMove::Undo),
            Key::Backspace | Key::PageUp => driving.make(DriveMove::Undo),
            Key::PageDown => driving.make(DriveMove::Revise(0)),
            Key::H => driving.drive.hint(),
            _ => return false,
        }
        true
    }

    fn draw_slide(&mut self, ui: &mut Ui, area: Area, run: &mut Run, cards: Vec<Card>) {
        let mut board = std::mem::take(&mut self.board);
        if let Some(driving) = self.driving() {
            let mut side = area;
            let place = side.cut_left(area.height.min(area.width * 0.56), 16.0);
            driving.show(ui, &mut board, place, side, Sizes::DESK);
        } else if let Some(predicting) = self.predicting() {
            predicting.show_as_slide(ui, run, &mut board, area, cards);
        }
        self.board = board;
    }

    fn draw_page(&mut self, ui: &mut Ui, run: &mut Run, actions: &mut Actions) {
        let sizes = Sizes::of(ui.ctx());
        widgets::page(ui, |ui, mut area| {
            let (place, top);
            if sizes.is_narrow && area.height > area.width {
                top = area.cut_top(30.0, 4.0);
                let below = if run.trace.arc_rule().is_some() { 310.0 } else { 250.0 };
                place = area.cut_top(area.width.min(area.height - below).max(area.height * 0.35), 4.0);
            } else {
                let (share, least_row, gap) = if sizes.is_narrow { (0.48, 330.0, 4.0) } else { (0.56, 420.0, 12.0) };
                // The row of modes spans the page where it would not fit beside the board.
                let beside = area.width - area.height.min(area.width * share);
                let spanning = (beside < least_row).then(|| area.cut_top(30.0, 4.0));
                place = area.cut_left(area.height.min(area.width * share), 14.0);
                top = spanning.unwrap_or_else(|| area.cut_top(30.0, gap));
            }
            self.mode_row(ui, top, run, sizes, actions);
            let mut board = std::mem::take(&mut self.board);
            if let Some(driving) = self.driving() {
                driving.show(ui, &mut board, place, area, sizes);
            } else if let Some(predicting) = self.predicting() {
                predicting.show(ui, run, &mut board, place, area, sizes);
            }
            self.board = board;
        });
    }

    fn mode_row(&mut self, ui: &mut Ui, place: Area, run: &Run, sizes: Sizes, actions: &mut Actions) {
        // Forking is no mode of this view: it leads to the replay.
        let buttons = [(Some(Mode::Predict), "Predict"), (Some(Mode::Drive), "Drive"), (None, "Fork")];
        let buttons = buttons.into_iter().take(if sizes.is_narrow { 2 } else { 3 });
        match widgets::row(ui, place, |ui| segmented(ui, buttons, Some(Some(self.mode)))) {
            Some(Some(mode)) => actions.push(Action::Practise(mode)),
            Some(None) => actions.push(Action::BeginFork),
            None => {}
        }
        if let Some(driving) = self.driving() {
            let mut by_arcs = driving.drive.trace.arc_rule().is_some();
            if widgets::row_from_right(ui, place, |ui| ui.checkbox(&mut by_arcs, "AC-3, arc by arc")).changed() {
                self.ask_for_drive(run, by_arcs);
                ui.ctx().request_repaint();
            }
        } else if let Some(predicting) = self.predicting() {
            widgets::row_from_right(ui, place, |ui| predicting.progress(ui, run, sizes.is_narrow));
        }
    }
}
