//! The cards beside the board.

use super::state::ReplayView;
use crate::app::action::{Action, Actions};
use crate::app::view::Scope;
use crate::app::widgets::{self, still_card};
use crate::figure::cards::{CardLayout, Fit};
use crate::figure::{Area, Ink, StepView};
use crate::library;
use crate::playback::cards::Card;
use crate::playback::hindsight::Prospect;
use crate::playback::run::Run;
use crate::replay::{BitOperation, Moment, Move};
use crate::trace::Trace;
use egui::Ui;

impl ReplayView {
    /// The desk's cards. The tree and the inspector are controls there, and the rest are pictures.
    pub(super) fn cards(
        &mut self,
        ui: &mut Ui,
        mut area: Area,
        cards: &[Card],
        step_view: &StepView,
        scope: &mut Scope,
    ) {
        let run = &mut scope.document.run;
        let remarks = self.remarks(run);
        if !remarks.is_empty() {
            let inner = widgets::card(ui, area.cut_top(if area.width < 470.0 { 74.0 } else { 58.0 }, 9.0), "");
            widgets::paragraph(ui, inner, "remarks", &remarks, Ink::regular(17.0, widgets::palette(ui).hindsight));
        }
        let moment = &step_view.moment;
        // Between arcs there are no supports to show, so the tree takes their place.
        let is_between_arcs = moment.event.and_then(|event| event.arc()).is_none() && moment.after.counts.nodes > 0;
        if moment.step() == 0 {
            how_to_begin(ui, &mut area, scope.actions);
        }
        for (card, place) in
            CardLayout::new(area, &self.with_contents(cards, &run.trace, step_view), Fit::LeaveOut).places
        {
            match card {
                Card::Tree => self.tree_card(ui, place, run, moment),
                Card::Supports if is_between_arcs && scope.settings.cards.desk.tree => {
                    self.tree_card(ui, place, run, moment);
                }
                Card::Why => self.inspector_card(ui, place, run, step_view, scope.actions),
                _ => still_card(ui, place, card, &run.trace, step_view),
            }
        }
    }

    /// Those of the cards that have something to say. Until there is a tree, the problem has its place.
    fn with_contents(&self, cards: &[Card], trace: &Trace, step_view: &StepView) -> Vec<Card> {
        let moment = &step_view.moment;
        let has_begun = moment.step() > 0;
        let has_nodes = moment.after.counts.nodes > 0;
        let has_contents = |card: &Card| match card {
            Card::Numbers | Card::ConflictSets => has_nodes,
            Card::Supports | Card::Arcs => has_begun,
            Card::Bitset => BitOperation::at(trace, moment).is_some(),
            Card::Why => {
                has_begun || !step_view.answer.lines.is_empty() || !trace.bookmarks.is_empty() || self.can_go_back()
            }
            _ => true,
        };
        let shown = |card| if card == Card::Tree && !has_nodes { Card::Problem } else { card };
        let mut cards: Vec<Card> = cards.iter().copied().filter(has_contents).map(shown).collect();
        if !has_begun && !cards.contains(&Card::Problem) {
            cards.insert(0, Card::Problem);
        }
        cards
    }

    pub(super) fn tree_card(&mut self, ui: &mut Ui, area: Area, run: &mut Run, moment: &Moment) {
        let inner = widgets::card(ui, area, "Search tree");
        let layout = self.tree.layout(&run.trace, moment);
        let hopeless = self.insight.as_ref().and_then(|(_, insight)| match insight.prospect {
            Prospect::HopelessFrom(index) => Some(moment.after.path[index].step),
            _ => None,
        });
        if moment.after.counts.nodes == 0 {
            let hint = "It grows here from the first assignment.";
            widgets::paragraph(ui, inner, "hint", hint, Ink::regular(16.0, widgets::palette(ui).muted));
        } else if let Some(step) =
            self.tree.show(ui, inner, &run.trace.problem, &layout, layout.fitting_scale(inner), hopeless)
        {
            self.jump(run, Move::To(step));
        }
    }
}

/// Takes the foot of `area`, to tell a newcomer what to do.
fn how_to_begin(ui: &mut Ui, area: &mut Area, actions: &mut Actions) {
    let lecture = &library::LESSONS[0];
    let mut foot = area.cut_bottom(46.0, 8.0).inset(4.0, 0.0);
    let used = widgets::row_from_right(ui, foot, |ui| {
        if ui.button("Open a whole lecture").on_hover_text(lecture.shows()).clicked() {
            actions.push(Action::OpenBundled(lecture));
        }
        ui.min_rect().width()
    });
    foot.cut_right(used, 8.0);
    let hint = "Press → or a clicker to step. Point at a word to see what it means.";
    widgets::paragraph(ui, foot, "hint", hint, Ink::regular(16.0, widgets::palette(ui).ink));
}
