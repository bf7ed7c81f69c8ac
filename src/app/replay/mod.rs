//! The Replay view: one run, and the questions that can be asked of it.

mod bottom;
mod fault;
mod inspector;
mod stage;

pub use bottom::{present_button, recording};

use super::action::{Action, Actions};
use super::dialogs::Dialog;
use super::jobs::Job;
use super::notice::Notice;
use super::platform::Deadline;
use super::player::{Player, Transport};
use super::run::{Move, Run};
use super::settings::Settings;
use super::widgets::{BoardInput, BoardWidget, TimelineWidget, TreeWidget};
use crate::marking::Expectation;
use crate::puzzle::{Cell, Domain, Value};
use crate::replay::{Landmark, Moment, explain};
use crate::solver::Decision;
use crate::study::fork::{Fork, choice_point};
use crate::study::hindsight::{Hindsight, Insight};
use crate::trace::files::Loaded;
use crate::trace::{Bookmark, MAX_BOOKMARKS, Step};
use egui::Key;

pub struct ReplayView {
    pub run: Run,
    /// Whether the bookmarks differ from any that are saved.
    pub unsaved: bool,
    player: Player,
    board: BoardWidget,
    tree: TreeWidget,
    timeline: TimelineWidget,
    inspector: inspector::Inspector,
    /// The cell being asked about.
    chosen: Option<Cell>,
    /// The steps that jumps were made from.
    history: Vec<Step>,
    /// A pointer left lying on the board must not hide the event: it counts only at the step where it last moved.
    pointed_at: Option<Step>,
    shows_hindsight: bool,
    shows_heat: bool,
    hindsight: Hindsight,
    insight: Option<(Step, Insight)>,
    /// While a fork's choice is being made: the step to go back to on cancelling.
    forking: Option<Step>,
    marking: Option<fault::Marking>,
}

impl ReplayView {
    pub fn new(run: Run, settings: &Settings) -> Self {
        Self {
            run,
            unsaved: false,
            player: Player::at_speed(settings.speed),
            board: BoardWidget::default(),
            tree: TreeWidget::default(),
            timeline: TimelineWidget::default(),
            inspector: inspector::Inspector::default(),
            chosen: None,
            history: Vec::new(),
            pointed_at: None,
            shows_hindsight: false,
            shows_heat: false,
            hindsight: Hindsight::default(),
            insight: None,
            forking: None,
            marking: None,
        }
    }

    pub fn with_switches_of(self, other: &Self) -> Self {
        Self { shows_hindsight: other.shows_hindsight, shows_heat: other.shows_heat, ..self }
    }

    /// Judges a trace from a file in the background, and goes to its fault if `seek`.
    pub fn mark(&mut self, loaded: Loaded, expectation: Expectation, seek: bool) {
        self.marking = fault::Marking::start(loaded, expectation, seek);
    }

    /// What a log is being marked against.
    pub fn expectation(&self) -> Expectation {
        self.marking.as_ref().map_or(Expectation::default(), |marking| marking.expectation)
    }

    /// Returns whether there is more to do.
    pub fn work(&mut self, deadline: Deadline) -> bool {
        let marking = self.marking.as_mut().is_some_and(|marking| marking.work(deadline, &mut self.run));
        self.run.work(deadline) | marking
    }

    /// Hindsight for this step, once it is worked out.
    fn update_insight(&mut self, moment: &Moment) {
        let (trace, step) = (&self.run.trace, moment.step());
        self.insight.take_if(|insight| insight.0 != step || !self.shows_hindsight || self.run.is_recording());
        if self.shows_hindsight && self.insight.is_none() {
            let prospect = Deadline::brief().until(|| self.hindsight.advance(&trace.puzzle, &moment.after, 64));
            self.insight = prospect.map(|prospect| (step, Insight::new(trace, &moment.after, prospect)));
        }
    }

    pub fn transport(&mut self, transport: Transport) {
        self.cancel_fork();
        if let Some(movement) = self.player.apply(transport, self.run.is_at_end()) {
            self.run.go(movement);
        }
    }

    /// A move that Back undoes.
    pub fn jump(&mut self, movement: Move) {
        let from = self.run.step();
        self.transport(Transport::Go(movement));
        self.history.extend((self.run.step() != from).then_some(from));
    }

    fn back(&mut self) {
        if let Some(step) = self.history.pop() {
            self.transport(Transport::Go(Move::To(step)));
        }
    }

    /// Returns whether the key means anything here.
    pub fn press(&mut self, key: Key, shift: bool, actions: &mut Actions) -> bool {
        match (key, self.chosen.map(Landmark::ChangeOf)) {
            (Key::G, _) => actions.push(Action::Ask(Dialog::GoTo(String::new()))),
            (Key::B, _) => actions.push(self.note_action()),
            (Key::H, _) => self.shows_hindsight ^= true,
            (Key::M, _) => self.shows_heat ^= true,
            (Key::Backspace, _) => self.back(),
            (Key::X, Some(change)) => {
                self.transport(Transport::Go(if shift { Move::Previous(change) } else { Move::Next(change) }))
            }
            (Key::Escape, _) if self.forking.is_some() => self.cancel_fork(),
            (Key::Escape, Some(_)) => self.chosen = None,
            _ => return false,
        }
        true
    }

    fn note_action(&mut self) -> Action {
        let (trace, step) = (&self.run.trace, self.run.step());
        self.player.playing = false;
        match trace.bookmark_at(step) {
            None if trace.bookmarks.len() >= MAX_BOOKMARKS => {
                Action::Tell(Notice::error("A trace holds at most 10,000 bookmarks."))
            }
            old => Action::Ask(Dialog::Note(step, old.map(|bookmark| bookmark.note.clone()).unwrap_or_default())),
        }
    }

    /// No note at all removes the bookmark.
    pub fn set_bookmark(&mut self, step: Step, note: Option<String>) {
        let bookmarks = &mut self.run.trace.bookmarks;
        let at = bookmarks.partition_point(|bookmark| bookmark.step < step);
        let old = bookmarks.get(at).is_some_and(|bookmark| bookmark.step == step).then(|| bookmarks.remove(at).note);
        self.unsaved |= old != note;
        bookmarks.splice(at..at, note.map(|note| Bookmark { step, note }));
    }

    pub fn is_forking(&self) -> bool {
        self.forking.is_some()
    }

    pub fn begin_fork(&mut self) -> Result<(), String> {
        self.cancel_fork();
        let step = self.run.step();
        let point =
            choice_point(&self.run.trace, step).ok_or("This run makes no choice, so there is nothing to fork.")?;
        self.transport(Transport::Go(Move::To(point)));
        (self.forking, self.chosen) = (Some(step), None);
        Ok(())
    }

    fn cancel_fork(&mut self) {
        if let Some(step) = self.forking.take() {
            self.run.go(Move::To(step));
        }
    }

    /// With no value, or one that is gone, the cell's first.
    fn fork(&mut self, moment: &Moment, cell: Cell, value: Option<Value>) -> Option<Action> {
        let board = &moment.after;
        let domain = if self.run.trace.never_prunes() { Domain::full(board.size()) } else { board.domain(cell) };
        let value = value.filter(|&value| domain.contains(value)).or(domain.min()).filter(|_| board.is_open(cell))?;
        self.cancel_fork();
        let fork = Fork::new(
            self.run.trace.clone(),
            board.step,
            Decision { cell, value, steered: true },
            self.expectation().strategy,
        );
        Some(Action::Start(Job::fork(fork, self.run.clone())))
    }

    fn board_input(&mut self, moment: &Moment, input: BoardInput, actions: &mut Actions) {
        let (cell, value) = match input {
            BoardInput::Cell(cell) => (cell, None),
            BoardInput::Value(cell, value) => (cell, Some(value)),
            _ => return,
        };
        if self.is_forking() {
            return actions.extend(self.fork(moment, cell, value));
        }
        let gone = value.filter(|_| moment.after.is_open(cell)).map_or(Domain::EMPTY, Domain::only);
        match explain(&self.run.trace, &moment.after, cell, gone).causes.first() {
            Some(cause) => self.jump(Move::To(cause.step)),
            None => self.chosen = Some(cell).filter(|&cell| self.chosen != Some(cell)),
        }
    }
}
