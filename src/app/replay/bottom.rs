//! The Replay view's bottom bar: transport, tools and timeline.

use super::ReplayView;
use crate::app::action::{Action, Actions};
use crate::app::player::{Transport, place};
use crate::app::run::{Move, Run};
use crate::app::widgets::{self, primary, toggle};
use crate::replay::Landmark;
use crate::trace::{Outcome, Step};
use egui::{Button, RichText, Ui};

impl ReplayView {
    pub(super) fn bottom_bar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        widgets::bottom_bar(ui, |ui, mut area| {
            let (step, steps) = (self.run.step(), self.run.trace.steps());
            let mut asked = self.player.controls(ui, area.cut_left(290.0, 14.0), &place(step, steps));
            let tools = area.cut_top(25.0, 3.0);
            asked = asked.or(widgets::row(ui, tools, |ui| self.tools(ui, actions)));
            if self.run.trace.outcome == Outcome::Limit {
                widgets::row_from_right(ui, area.cut_right(132.0, 10.0), |ui| recording(ui, &mut self.run));
            }
            let lanes = [(&self.run.trace, step, widgets::palette(ui).choice)];
            let scrubbed =
                self.timeline.show(ui, area.inset(4.0, 0.0), &lanes).map(|(_, step)| Transport::Go(Move::To(step)));
            if let Some(transport) = asked.or(scrubbed) {
                self.transport(transport);
                ui.ctx().request_repaint();
            }
        });
    }

    fn tools(&mut self, ui: &mut Ui, actions: &mut Actions) -> Option<Transport> {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.y) =
            (24.0, 4.0, 2.0);
        let moves = [("Next dead end", "W", Move::Next(Landmark::DeadEnd)), ("Skip subtree", "S", Move::SkipSubtree)];
        let asked = moves.into_iter().filter(|&(label, key, _)| ui.button(label).on_hover_text(key).clicked()).last();
        ui.add_space(8.0);
        toggle(
            ui,
            "Hindsight",
            "H: the first hopeless choice, and the values that arc consistency would have removed",
            &mut self.shows_hindsight,
        );
        toggle(ui, "Heat map", "M: where the search has spent its nodes", &mut self.shows_heat);
        ui.add_space(8.0);
        actions.extend(ui.button("Bookmark").on_hover_text("B").clicked().then(|| self.note_action()));
        match ui
            .add(Button::new("Fork").selected(self.is_forking()))
            .on_hover_text("F: make another choice here")
            .clicked()
        {
            true if self.is_forking() => self.cancel_fork(),
            clicked => actions.extend(clicked.then_some(Action::BeginFork)),
        }
        if let Some(parent) = &self.run.parent {
            actions.extend(primary(ui, "Leave the fork").then(|| Action::ReplayRun(parent.clone())));
        } else {
            present_button(ui, actions);
        }
        asked.map(|entry| Transport::Go(entry.2))
    }
}

pub fn present_button(ui: &mut Ui, actions: &mut Actions) {
    actions.extend(ui.button("Present").on_hover_text("F5").clicked().then_some(Action::Present(true)));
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
