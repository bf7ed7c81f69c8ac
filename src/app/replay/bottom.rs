//! The Replay view's bottom bar: transport, tools and timeline.

use super::state::ReplayView;
use crate::app::action::{Action, Actions};
use crate::app::player::{Transport, place};
use crate::app::widgets::{self, primary, toggle};
use crate::playback::run::Run;
use crate::replay::Stride;
use crate::replay::{Landmark, Move};
use crate::trace::{Outcome, Step};
use egui::{Button, RichText, Ui};

impl ReplayView {
    pub(super) fn bottom_bar(&mut self, ui: &mut Ui, run: &mut Run, stride: &mut Stride, actions: &mut Actions) {
        // In a small window the tools do not fit beside the transport, and so get a row of their own.
        let is_stacked = ui.available_width() < 1000.0;
        widgets::taller_bottom_bar(ui, if is_stacked { 14.0 } else { 0.0 }, |ui, mut area| {
            let step = run.step();
            let steps = run.trace.steps();
            let own_row = is_stacked.then(|| area.cut_top(25.0, 3.0));
            let asked = self.player.controls(ui, area.cut_left(290.0, 14.0), &place(step, steps), *stride);
            let tools = own_row.unwrap_or_else(|| area.cut_top(25.0, 3.0));
            widgets::row(ui, tools, |ui| self.tools(ui, run, stride, actions));
            if run.trace.outcome == Outcome::Limit {
                widgets::row_from_right(ui, area.cut_right(132.0, 10.0), |ui| recording(ui, run));
            }
            let lanes = [widgets::TimelineLane {
                trace: &run.trace,
                cursor: step,
                color: widgets::palette(ui).choice,
                dead_ends: &[],
            }];
            let scrubbed =
                self.timeline.show(ui, area.inset(4.0, 0.0), &lanes).map(|(_, step)| Transport::Go(Move::To(step)));
            if let Some(transport) = asked.or(scrubbed) {
                self.transport(run, transport);
            }
            if asked.is_some() || run.step() != step {
                ui.ctx().request_repaint();
            }
        });
    }

    fn tools(&mut self, ui: &mut Ui, run: &mut Run, stride: &mut Stride, actions: &mut Actions) {
        let spacing = ui.spacing_mut();
        spacing.interact_size.y = 24.0;
        spacing.item_spacing.x = 4.0;
        spacing.button_padding.y = 2.0;
        let has_tree = !run.trace.is_local();
        widgets::stride_menu(ui, stride, |ui| {
            let jumps =
                [("Next dead end", "W", Move::Next(Landmark::DeadEnd)), ("Skip subtree", "S", Move::SkipSubtree)];
            for (label, key, movement) in jumps {
                if has_tree && ui.add(Button::new(label).shortcut_text(key)).clicked() {
                    self.transport(run, Transport::Go(movement));
                }
            }
        });
        ui.add_space(8.0);
        let hint = "H: the first hopeless choice, and the values that arc consistency would have removed";
        if has_tree {
            toggle(ui, "Hindsight", hint, &mut self.shows_hindsight);
            let hint = "I: the variables that could be chosen next, and the arcs that are inconsistent now";
            toggle(ui, "Ties, arcs", hint, &mut self.shows_ties_and_arcs);
        }
        toggle(ui, "Heat map", "M: where the search has spent its nodes", &mut self.shows_heat);
        ui.add_space(8.0);
        if ui.button("Bookmark").on_hover_text("Shift+B").clicked() {
            self.ask_for_note(actions);
        }
        let fork = Button::new("Fork").selected(self.is_forking());
        if has_tree && ui.add(fork).on_hover_text("F: make another choice here").clicked() {
            if self.is_forking() {
                self.cancel_fork(run);
            } else {
                actions.push(Action::BeginFork);
            }
        }
        if run.parent.is_none() {
            present_button(ui, actions);
        } else if primary(ui, "Leave the fork") {
            actions.push(Action::LeaveFork);
        }
    }
}

pub fn present_button(ui: &mut Ui, actions: &mut Actions) {
    if ui.button("Present").on_hover_text("F5").clicked() {
        actions.push(Action::Present(true));
    }
}

/// What can be done about a run that has not ended.
pub fn recording(ui: &mut Ui, run: &mut Run) {
    if run.is_recording() {
        if ui.button("Stop recording").clicked() {
            run.record_up_to(0);
        }
    } else if run.can_go_on() {
        if primary(ui, "Record more") {
            run.record_up_to(Step::MAX);
        }
    } else {
        ui.label(RichText::new("unfinished").weak());
    }
}
