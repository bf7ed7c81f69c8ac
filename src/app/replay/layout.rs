//! Where the board, its sentence and the cards go.

use super::fault;
use super::state::ReplayView;
use crate::app::action::Actions;
use crate::app::settings::Settings;
use crate::app::view::Scope;
use crate::app::widgets;
use crate::figure::slide::{self, SlideAreas, TitleAndCaption};
use crate::figure::{self, Area, Diagram, StepView};
use crate::playback::cards::{Card, Surface};
use crate::replay::{Sentence, Tone, stress};
use crate::words::number;
use crate::workspace::document::Document;
use egui::Ui;

impl ReplayView {
    /// Plays on, and works out what is to be shown.
    fn step_view(&mut self, ui: &Ui, document: &mut Document, settings: &mut Settings) -> StepView {
        if let Some(movement) = self.player.tick(ui.ctx(), document.run.is_at_end(), settings.stride) {
            document.run.go(movement);
        }
        settings.speed = self.player.speed;
        let mut step_view = StepView::at(&document.run.trace, document.run.step(), settings.stride, self.chosen);
        if self.shows_ties_and_arcs {
            step_view.show_ties_and_arcs(&document.run.trace, self.chosen);
        }
        self.update_insight(&document.run, &step_view.moment);
        if self.is_forking() {
            let how = "The solver then finishes from there. Esc cancels.";
            step_view.sentence =
                Sentence::new(Tone::Choice, stress!("What if…? ", "Click a value", " to try it here instead."), how);
        } else if let Some(quotation) = document.fault_in_view().and_then(|(fault, _)| figure::fault::quotation(fault))
        {
            step_view.sentence = quotation;
        }
        step_view
    }

    fn ask_for_a_frame(&self, ui: &Ui, document: &Document, step_view: &StepView) {
        if document.run.step() != step_view.moment.step() || self.shows_hindsight && self.insight.is_none() {
            ui.ctx().request_repaint();
        }
    }

    /// Returns whether there is a fault to show, which takes the place of the board and of the cards.
    fn show_fault(&mut self, ui: &Ui, document: &Document, stage: Area, side: Area) -> bool {
        if self.is_forking() {
            return false;
        }
        let Some((fault, message)) = document.fault_in_view() else { return false };
        let problem = &document.run.trace.problem;
        fault::card(ui, side, problem, fault, message);
        let (layout, _) = self.board.interact(ui, stage, problem);
        self.board.paint(ui, &layout, problem, figure::fault::theirs(fault));
        true
    }

    pub(super) fn show_at_a_desk(&mut self, ui: &mut Ui, scope: &mut Scope) {
        self.marking_bar(ui, scope.document, scope.actions);
        self.bottom_bar(ui, &mut scope.document.run, &mut scope.settings.stride, scope.actions);
        let step_view = self.step_view(ui, scope.document, scope.settings);
        let problem = scope.document.run.trace.problem.clone();
        let cards = scope.settings.cards.on(Surface::Desk, &scope.document.run.trace);

        widgets::page(ui, |ui, mut area| {
            if cards == [Card::Counts] && scope.document.fault_in_view().is_none() {
                return self.show_with(ui, area, scope.document, &step_view, &cards, scope.actions);
            }
            // A small board can spare the height for its sentence; a large one cannot.
            let below = !Diagram::is_large(&problem);
            let tallest = area.height - if below { 44.0 } else { 0.0 };
            let mut left = area.cut_left(tallest.min(area.width * 0.54), 14.0);
            if below {
                let height = if problem.typed().is_some() { 96.0 } else { 76.0 };
                widgets::sentence(
                    ui,
                    left.cut_bottom(height, 4.0).inset(6.0, 0.0),
                    "sentence",
                    &step_view.sentence,
                    24.0,
                );
            } else {
                widgets::sentence(ui, area.cut_top(84.0, 4.0), "sentence", &step_view.sentence, 23.0);
            }
            if !self.show_fault(ui, scope.document, left, area) {
                self.cards(ui, area, &cards, &step_view, scope);
                self.show_board(ui, left, &mut scope.document.run, &step_view, scope.actions);
            }
        });
        self.ask_for_a_frame(ui, scope.document, &step_view);
    }

    /// Shows the run as a slide, which is used in front of a class and on a phone.
    pub(super) fn show_slide(&mut self, ui: &mut Ui, area: Area, mut headings: TitleAndCaption, scope: &mut Scope) {
        let document = &mut *scope.document;
        let step_view = self.step_view(ui, document, scope.settings);
        let trace = &document.run.trace;
        let step = format!("step {} of {}", number(step_view.moment.step()), number(trace.steps()));
        headings.subtitle = vec![trace.strategy_in_words(), step];
        let remarks = self.remarks(&document.run);
        headings.caption = if remarks.is_empty() { trace.caption_at(step_view.moment.step()) } else { Some(remarks) };
        let area = widgets::slide(ui, area, "surround", |scene, alt_texts| headings.draw(scene, area, alt_texts));

        let has_fault = document.fault_in_view().is_some();
        let cards = if has_fault { vec![Card::Why] } else { scope.settings.cards.on(scope.surface, trace) };
        self.show_with(ui, area, document, &step_view, &cards, scope.actions);
        self.ask_for_a_frame(ui, document, &step_view);
    }

    fn show_with(
        &mut self,
        ui: &mut Ui,
        area: Area,
        document: &mut Document,
        step_view: &StepView,
        cards: &[Card],
        actions: &mut Actions,
    ) {
        if widgets::is_narrow(ui.ctx())
            && !self.is_forking()
            && let Some((fault, message)) = document.fault_in_view()
        {
            return fault::scrolling_card(ui, area, &document.run.trace.problem, fault, message);
        }
        let mut places = SlideAreas::new(area, &document.run.trace.problem, cards);
        let has_fault = self.show_fault(ui, document, places.stage, places.side);
        // A phone's one card can be tapped and scrolled.
        let is_live = widgets::is_narrow(ui.ctx()) && matches!(cards, [Card::Why | Card::Tree]);
        if has_fault || is_live {
            places.columns.clear();
        }
        let run = &mut document.run;
        widgets::slide(ui, area, "slide", |scene, alt_texts| {
            slide::beside_stage(scene, &places, &run.trace, step_view, alt_texts)
        });
        match cards {
            _ if has_fault => return,
            // A long notice can leave the card no room for its tabs.
            _ if places.side.height < 44.0 => {}
            [Card::Why] if is_live => self.inspector_card(ui, places.side, run, step_view, actions),
            [Card::Tree] if is_live => self.tree_card(ui, places.side, run, &step_view.moment),
            _ => {}
        }
        // Any cell can be picked for a fork, so none may be covered.
        let change = if self.is_forking() { None } else { step_view.look.change };
        self.board.closes_in_on = Some(crate::figure::BoardLook { change, ..step_view.look.clone() });
        self.show_board(ui, places.stage, run, step_view, actions);
    }
}
