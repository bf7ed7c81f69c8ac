//! Where the board, its sentence and the cards go.

use super::fault;
use super::state::ReplayView;
use crate::app::action::Actions;
use crate::app::player::place;
use crate::app::settings::Settings;
use crate::app::widgets;
use crate::figure::{self, Area, Ink, Stage, panels};
use crate::replay::{DomainTable, Moment, Sentence, Tone, stress};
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
        let wants_cards = settings.tree
            || settings.algorithm
            || settings.bitset
            || settings.why
            || settings.table_for(&document.run.trace.problem).to_owned()
                && DomainTable::suits(document.run.trace.csp());
        let has_cards = !presenting && wants_cards || document.fault_in_view().is_some();
        let fault = document.fault_in_view().filter(|_| !self.is_forking());
        let quotation = fault.and_then(|(fault, _)| fault::quotation(fault));
        let sentence = quotation.unwrap_or_else(|| self.sentence(&document.run, &moment));
        let fault = fault.map(|(fault, message)| (fault.clone(), message.to_owned()));
        widgets::page(ui, |ui, mut area| {
            let run = &document.run;
            // A small board can spare the height for its sentence; a large one cannot.
            let below = has_cards && !Stage::is_large(&run.trace.problem);
            let tallest = area.height - if below { 44.0 } else { 0.0 };
            let mut left = area.cut_left(tallest.min(area.width * if has_cards { 0.54 } else { 0.62 }), 14.0);
            if below {
                widgets::sentence(ui, left.cut_bottom(76.0, 4.0).inset(6.0, 0.0), "sentence", &sentence, 24.0);
            } else if has_cards {
                widgets::sentence(ui, area.cut_top(84.0, 4.0), "sentence", &sentence, 23.0);
            } else {
                self.large_caption(ui, area.inset(8.0, area.height * 0.06), run, &moment, presenting);
            }
            if let Some((fault, message)) = &fault {
                fault::card(ui, area, &run.trace.problem, fault, message);
                let (layout, _) = self.board.interact(ui, left, &run.trace.problem);
                return self.board.paint(ui, &layout, &run.trace.problem, figure::fault::theirs(fault));
            }
            if has_cards {
                self.cards(ui, area, &mut document.run, &moment, settings, actions);
            }
            self.show_board(ui, left, &mut document.run, &moment, actions);
        });
        if document.run.step() != moment.step() || self.shows_hindsight && self.insight.is_none() {
            ui.ctx().request_repaint();
        }
    }

    fn sentence(&self, run: &Run, moment: &Moment) -> Sentence {
        if self.is_forking() {
            let how = "The solver then finishes from there. Esc cancels.";
            Sentence::new(Tone::Choice, stress!("What if…? ", "Click a value", " to try it here instead."), how)
        } else {
            moment.sentence(&run.trace)
        }
    }

    fn large_caption(&self, ui: &Ui, mut area: Area, run: &Run, moment: &Moment, presenting: bool) {
        let palette = widgets::palette(ui);
        let foot = area.cut_bottom(54.0, 12.0);
        if presenting {
            let place = place(moment.step(), run.trace.steps());
            widgets::paragraph(ui, area.cut_top(30.0, 16.0), "place", &place, Ink::regular(20.0, palette.muted));
        }
        widgets::draw(ui, foot, |scene| panels::counts(scene, foot, &run.trace, &moment.after));
        let room = Area { height: area.height * 0.62, ..area };
        let used = widgets::sentence(ui, room, "sentence", &self.sentence(run, moment), 42.0);
        area.cut_top(used, 22.0);
        widgets::paragraph(ui, area, "remarks", &self.remarks(run), Ink::regular(26.0, palette.hindsight));
    }
}
