//! The Replay view's bottom bar: transport, tools and timeline.

use super::state::ReplayView;
use crate::app::action::{Action, Actions};
use crate::app::player::{Transport, place};
use crate::app::widgets::{self, primary, toggle};
use crate::playback::run::Run;
use crate::replay::Stride;
use crate::replay::{Landmark, Move};
use crate::trace::{Outcome, Step};
use egui::{Button, Popup, RichText, Ui};

/// Something that can be shown on top of the board.
struct Switch<'a> {
    label: &'static str,
    key: &'static str,
    hint: &'static str,
    is_on: &'a mut bool,
}

impl ReplayView {
    pub(super) fn bottom_bar(&mut self, ui: &mut Ui, run: &mut Run, stride: &mut Stride, actions: &mut Actions) {
        // In a small window, what is switched on does not fit beside the transport, and so gets a row of its own.
        let is_stacked = ui.available_width() < 1000.0 && self.switches(run).iter().any(|switch| *switch.is_on);
        widgets::taller_bottom_bar(ui, if is_stacked { 14.0 } else { 0.0 }, |ui, mut area| {
            let step = run.step();
            let steps = run.trace.steps();
            let own_row = is_stacked.then(|| area.cut_top(25.0, 3.0));
            let asked = self.player.controls(ui, area.cut_left(290.0, 14.0), &place(step, steps), step == 0, *stride);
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

    /// Those that mean something for this run.
    fn switches(&mut self, run: &Run) -> Vec<Switch<'_>> {
        let heat = Switch {
            label: "Heat map",
            key: "M",
            hint: "Where the search has spent its nodes",
            is_on: &mut self.shows_heat,
        };
        if run.trace.is_local() {
            return vec![heat];
        }
        let hindsight = Switch {
            label: "Hindsight",
            key: "H",
            hint: "The first hopeless choice, and the values that arc consistency would have pruned",
            is_on: &mut self.shows_hindsight,
        };
        let ties = Switch {
            label: "Ties, arcs",
            key: "I",
            hint: "The variables that could be chosen next, and the arcs that are inconsistent now",
            is_on: &mut self.shows_ties_and_arcs,
        };
        vec![hindsight, ties, heat]
    }

    /// A tool waits in the menu. While it is in use it has a button too, which shows that and ends it.
    fn tools(&mut self, ui: &mut Ui, run: &mut Run, stride: &mut Stride, actions: &mut Actions) {
        let spacing = ui.spacing_mut();
        spacing.interact_size.y = 24.0;
        spacing.item_spacing.x = 4.0;
        spacing.button_padding.y = 2.0;
        let menu = widgets::dropdown(ui, "Tools", "Tools", 100.0);
        Popup::menu(&menu).show(|ui| widgets::on_screen(ui, |ui| self.tool_menu(ui, run, stride, actions)));
        if self.is_forking() {
            if ui.button("Cancel the fork").on_hover_text("Esc").clicked() {
                self.cancel_fork(run);
            }
        } else if run.parent.is_none() {
            present_button(ui, actions);
        } else if primary(ui, "Leave the fork") {
            actions.push(Action::LeaveFork);
        }
        if *stride != Stride::default() {
            widgets::stride_menu(ui, stride);
        }
        for switch in self.switches(run).into_iter().filter(|switch| *switch.is_on) {
            toggle(ui, switch.label, switch.hint, switch.is_on);
        }
    }

    fn tool_menu(&mut self, ui: &mut Ui, run: &mut Run, stride: &mut Stride, actions: &mut Actions) {
        ui.set_width(220.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        widgets::stride_choice(ui, stride);
        ui.separator();
        for switch in self.switches(run) {
            let button = Button::new(switch.label).shortcut_text(switch.key).selected(*switch.is_on);
            *switch.is_on ^= ui.add(button).on_hover_text(switch.hint).clicked();
        }
        ui.separator();
        let mut item = |label: &str, key: &str| ui.add(Button::new(label).shortcut_text(key)).clicked();
        if item("Bookmark…", "Shift+B") {
            self.ask_for_note(actions);
        }
        if run.trace.is_local() {
            return;
        }
        if item("Fork", "F") {
            actions.push(Action::BeginFork);
        }
        if item("Next dead end", "W") {
            self.transport(run, Transport::Go(Move::Next(Landmark::DeadEnd)));
        }
        if item("Skip subtree", "S") {
            self.transport(run, Transport::Go(Move::SkipSubtree));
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
