//! How an opened log fares, and its first fault beside what should have happened.

use super::state::ReplayView;
use crate::app::action::{Action, Actions};
use crate::app::widgets::{self, segmented};
use crate::figure::board::BoardLayout;
use crate::figure::{Area, BoardLook, Content, Ink, Role};
use crate::marking::{Expectation, Fault, Verdict};
use crate::replay::{Moment, Move};
use crate::study::document::Document;
use crate::study::marked::Marking;
use crate::trace::{CellOrder, Inference, Trace};
use egui::{Frame, Margin, Panel, Ui};

impl ReplayView {
    /// Shown for a log, and for a trace only if something is wrong with it.
    pub(super) fn marking_bar(&mut self, ui: &mut Ui, document: &mut Document, actions: &mut Actions) {
        let (palette, fault) = (widgets::palette(ui), document.fault().map(|fault| fault.step));
        let (status, tone) = match &document.marking {
            Some(Marking::Done(Verdict::Fault(fault))) => (format!("Fault: {}", fault.mistake.name()), palette.loss),
            _ if document.run.trace.strategy.is_some() => return,
            None => return,
            Some(Marking::Done(Verdict::Correct)) => ("Correct".to_owned(), palette.gain),
            Some(Marking::Done(_)) => ("Right so far, but incomplete".to_owned(), palette.loss),
            Some(Marking::UnderWay(judge)) => (format!("Marking, {:.0}%", 100.0 * judge.progress()), palette.muted),
        };
        let mut expected = document.expectation;
        let frame = Frame::new().fill(widgets::color(palette.wash(tone))).inner_margin(Margin::symmetric(12, 4));
        Panel::top("marking").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(widgets::bold(status).color(widgets::color(tone)));
                ui.label("as");
                widgets::choice(
                    ui,
                    Inference::ALL.map(|inference| (inference, inference.word())),
                    &mut expected.strategy.inference,
                );
                let orders = [(None, "any order"), (Some(CellOrder::Naive), "naive"), (Some(CellOrder::Mrv), "mrv")];
                if let Some(order) = segmented(ui, orders, Some(expected.ordered.then_some(expected.strategy.order))) {
                    (expected.ordered, expected.strategy.order) = (order.is_some(), order.unwrap_or_default());
                }
                if let Some(step) = fault
                    && ui.button("Go to the fault").clicked()
                {
                    self.jump(&mut document.run, Move::To(step));
                }
                if ui.button("Compare with a correct run").clicked() {
                    actions.push(Action::CompareAfresh);
                }
            });
        });
        if expected != document.expectation {
            document.mark(Expectation { strategy: expected.strategy.mended(), ..expected }, true);
            ui.ctx().request_repaint();
        }
    }
}

pub fn card(ui: &Ui, area: Area, trace: &Trace, moment: &Moment, fault: &Fault) {
    let (mut inner, palette) = (widgets::card(ui, area, "What is wrong"), widgets::palette(ui));
    let used = widgets::paragraph(
        ui,
        Area { height: inner.height * 0.3, ..inner },
        "fault",
        &fault.message,
        Ink::regular(17.0, palette.loss),
    );
    inner.cut_top(used, 8.0);
    widgets::paragraph(
        ui,
        inner.cut_top(22.0, 0.0),
        "correct",
        "What a correct solver has just before this line",
        Ink::bold(15.0, palette.ink),
    );
    let mut look = BoardLook::of_position(&moment.before);
    for cell in moment.before.open_cells() {
        let (held, legal, shown) = (moment.before.domain(cell), fault.legal[cell], &mut look.cells[cell]);
        (shown.content, shown.struck, shown.returned) = (Content::Open(legal), held - legal, legal - held);
    }
    if let Some(cell) = fault.cell {
        look.cells[cell].role = Role::Suffering;
    }
    widgets::draw(ui, inner.grown(4.0), |scene| {
        BoardLayout::new(inner, trace.puzzle.size()).draw(scene, &trace.puzzle, &look)
    });
}
