//! What the Replay view remembers, and how keys change that.

use crate::app::action::{Action, Actions, Prompt};
use crate::app::player::{Player, Transport};
use crate::app::widgets::{BoardWidget, TimelineWidget, TreeWidget};
use crate::csp::{Value, Var};
use crate::deadline::Deadline;
use crate::export::{ShownFault, ViewSettings};
use crate::playback::fork::choice_point;
use crate::playback::hindsight::{Hindsight, Insight};
use crate::playback::run::Run;
use crate::replay::{Landmark, Moment, Move};
use crate::trace::Step;
use crate::workspace::document::Document;
use egui::Key;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Why,
    Steps,
    Bookmarks,
}

#[derive(Default)]
pub struct ReplayView {
    pub(super) player: Player,
    pub(super) board: BoardWidget,
    pub(super) tree: TreeWidget,
    pub(super) timeline: TimelineWidget,
    pub(super) tab: Tab,
    /// The variable being asked about.
    pub chosen: Option<Var>,
    /// The steps that jumps were made from.
    pub(super) history: Vec<Step>,
    /// A pointer left lying on the board must not hide the event: it counts only at the step where it last moved.
    pub(super) pointed_at: Option<Step>,
    /// The lost value whose row in the inspector is under the pointer, for the board to light.
    pub(super) pointed_cause: Option<(Var, Value)>,
    pub shows_hindsight: bool,
    pub(super) shows_heat: bool,
    /// Whether the board and the sentence tell of the position, in place of the event.
    pub shows_ties_and_arcs: bool,
    hindsight: Hindsight,
    pub(super) insight: Option<(Step, Insight)>,
    /// While a fork's choice is being made: the step to go back to on cancelling.
    forking: Option<Step>,
}

impl ReplayView {
    pub fn at_speed(speed: usize) -> Self {
        Self { player: Player::at_speed(speed), ..Self::default() }
    }

    /// Returns the state for a new run, with the same options switched on.
    pub fn for_another_run(&self) -> Self {
        Self {
            shows_hindsight: self.shows_hindsight,
            shows_heat: self.shows_heat,
            shows_ties_and_arcs: self.shows_ties_and_arcs,
            ..Self::at_speed(self.player.speed)
        }
    }

    /// What an export needs to show the step as this view does.
    pub fn screen(&self, document: &Document) -> ViewSettings {
        let step = document.run.step();
        let fault = document.fault_in_view();
        ViewSettings {
            shows_hindsight: self.shows_hindsight,
            shows_heat: self.shows_heat,
            shows_ties_and_arcs: self.shows_ties_and_arcs,
            followed: self.chosen,
            fault: fault.map(|(fault, message)| ShownFault { step, fault: fault.clone(), message: message.to_owned() }),
            ..ViewSettings::default()
        }
    }

    /// Hindsight for this step, once it is worked out.
    pub(super) fn update_insight(&mut self, run: &Run, moment: &Moment) {
        let trace = &run.trace;
        let step = moment.step();
        if !self.shows_hindsight || run.is_recording() || self.insight.as_ref().is_some_and(|old| old.0 != step) {
            self.insight = None;
        }
        if self.shows_hindsight && self.insight.is_none() {
            let prospect = Deadline::brief().until(|| self.hindsight.advance(&trace.network, &moment.after, 16));
            self.insight = prospect.map(|prospect| (step, Insight::new(trace, &moment.after, prospect)));
        }
    }

    /// The step's bookmark and hindsight.
    pub(super) fn remarks(&self, run: &Run) -> String {
        let note = run.trace.bookmark_at(run.step()).map_or("", |bookmark| &bookmark.note);
        let hindsight = match &self.insight {
            _ if !self.shows_hindsight => "",
            Some((_, insight)) => &insight.text,
            None => "Solving, to see what the search could not…",
        };
        format!("{note} {hindsight}").trim().to_owned()
    }

    pub fn transport(&mut self, run: &mut Run, transport: Transport) {
        self.cancel_fork(run);
        if let Some(movement) = self.player.apply(transport, run.is_at_end()) {
            run.go(movement);
        }
    }

    /// Moves the cursor, and remembers the old step so that Back can return to it.
    pub fn jump(&mut self, run: &mut Run, movement: Move) {
        let from = run.step();
        self.transport(run, Transport::Go(movement));
        if run.step() != from {
            self.history.push(from);
        }
    }

    pub fn back(&mut self, run: &mut Run) {
        if let Some(step) = self.history.pop() {
            self.transport(run, Transport::Go(Move::To(step)));
        }
    }

    /// Returns whether the key means anything here.
    pub(super) fn press_tool(&mut self, run: &mut Run, key: Key, shift: bool, actions: &mut Actions) -> bool {
        match (key, self.chosen.map(Landmark::ChangeOf)) {
            (Key::G, _) => actions.push(Action::Ask(Prompt::GoTo)),
            (Key::B, _) if shift => self.ask_for_note(actions),
            (Key::H, _) => self.shows_hindsight = !self.shows_hindsight,
            (Key::I, _) => self.shows_ties_and_arcs = !self.shows_ties_and_arcs,
            (Key::M, _) => self.shows_heat = !self.shows_heat,
            (Key::Backspace, _) => self.back(run),
            (Key::X, Some(change)) if shift => self.transport(run, Transport::Go(Move::Previous(change))),
            (Key::X, Some(change)) => self.transport(run, Transport::Go(Move::Next(change))),
            (Key::Escape, Some(_)) => self.chosen = None,
            _ => return false,
        }
        true
    }

    pub fn ask_for_note(&mut self, actions: &mut Actions) {
        self.player.playing = false;
        actions.push(Action::Ask(Prompt::Note));
    }

    pub fn can_go_back(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn is_forking(&self) -> bool {
        self.forking.is_some()
    }

    pub fn begin_fork(&mut self, run: &mut Run) -> Result<(), String> {
        self.cancel_fork(run);
        let step = run.step();
        let point =
            choice_point(&run.trace, step).ok_or("This run has no tree of choices, so there is nothing to fork.")?;
        self.transport(run, Transport::Go(Move::To(point)));
        self.forking = Some(step);
        self.chosen = None;
        Ok(())
    }

    pub(super) fn cancel_fork(&mut self, run: &mut Run) {
        if let Some(step) = self.forking.take() {
            run.go(Move::To(step));
        }
    }
}
