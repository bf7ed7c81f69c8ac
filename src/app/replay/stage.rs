//! Where the board, its sentence and the cards go.

use super::fault;
use super::state::ReplayView;
use crate::app::action::Actions;
use crate::app::player::place;
use crate::app::settings::Settings;
use crate::app::widgets;
use crate::figure::{Area, Ink, panels};
use crate::replay::{Moment, Sentence, Tone};
use crate::study::document::Document;
use crate::study::run::Run;
use egui::Ui;

impl ReplayView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        settings: &mut Settings,
        presenting: bool,
        actions: &mut Actions,
    ) {
        if let Some(movement) = self.player.tick(ui.ctx(), document.run.is_at_end()) {
            document.run.go(movement);
        }
        settings.speed = self.player.speed;
        if !presenting {
            self.marking_bar(ui, document, actions);
            self.bottom_bar(ui, &mut document.run, actions);
        }
        let moment = document.run.moment();
        self.update_insight(&document.run, &moment);
        let wants_cards = settings.tree || settings.algorithm || settings.bitset || settings.why;
        let has_cards = !presenting && (wants_cards || document.fault().is_some());
        widgets::page(ui, |ui, mut area| {
            let run = &document.run;
            // A small board can spare the height for its sentence; a large one cannot.
            let below = has_cards && run.trace.puzzle.size() < 7;
            let tallest = area.height - if below { 44.0 } else { 0.0 };
            let mut left = area.cut_left(tallest.min(area.width * if has_cards { 0.54 } else { 0.62 }), 14.0);
            if below {
                self.caption(ui, left.cut_bottom(76.0, 4.0).inset(6.0, 0.0), run, &moment, 24.0);
            } else if has_cards {
                self.caption(ui, area.cut_top(84.0, 4.0), run, &moment, 23.0);
            } else {
                self.large_caption(ui, area.inset(8.0, area.height * 0.06), run, &moment, presenting);
            }
            match document.fault() {
                _ if !has_cards => {}
                Some(fault) if fault.step == moment.step() => fault::card(ui, area, &run.trace, &moment, fault),
                _ => self.cards(ui, area, &mut document.run, &moment, settings, actions),
            }
            self.show_board(ui, left, &mut document.run, &moment, actions);
        });
        if document.run.step() != moment.step() || self.shows_hindsight && self.insight.is_none() {
            ui.ctx().request_repaint();
        }
    }

    fn caption(&self, ui: &Ui, area: Area, run: &Run, moment: &Moment, size: f32) -> f32 {
        let sentence = if self.is_forking() {
            let how = "The solver then finishes from there. Esc cancels.";
            Sentence::new(Tone::Choice, "What if…? *Click a value* to try it here instead.", how)
        } else {
            moment.sentence(&run.trace)
        };
        widgets::sentence(ui, area, "sentence", &sentence, size)
    }

    fn large_caption(&self, ui: &Ui, mut area: Area, run: &Run, moment: &Moment, presenting: bool) {
        let palette = widgets::palette(ui);
        let foot = area.cut_bottom(54.0, 12.0);
        if presenting {
            let place = place(moment.step(), run.trace.steps());
            widgets::paragraph(ui, area.cut_top(30.0, 16.0), "place", &place, Ink::regular(20.0, palette.muted));
        }
        widgets::draw(ui, foot, |scene| panels::counts(scene, foot, &moment.after.counts));
        let used = self.caption(ui, Area { height: area.height * 0.62, ..area }, run, moment, 42.0);
        area.cut_top(used, 22.0);
        widgets::paragraph(ui, area, "remarks", &self.remarks(run), Ink::regular(26.0, palette.hindsight));
    }
}
