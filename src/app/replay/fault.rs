//! Marking an opened log, and showing its first fault beside what should have happened.

use super::ReplayView;
use crate::app::action::{Action, Actions};
use crate::app::platform::Deadline;
use crate::app::run::{Move, Run};
use crate::app::widgets::{self, segmented};
use crate::figure::board::BoardLayout;
use crate::figure::{Area, BoardLook, Content, Ink, Role};
use crate::marking::{Expectation, Fault, Judge, Verdict};
use crate::replay::Moment;
use crate::trace::files::Loaded;
use crate::trace::{CellOrder, DEFAULT_EVENTS, Inference, Trace};
use egui::{Frame, Margin, Panel, Ui};

pub struct Marking {
    loaded: Loaded,
    pub expectation: Expectation,
    verdict: Result<Verdict, Box<Judge>>,
    seek: bool,
}

impl Marking {
    /// A very long trace is left to `futoshiki check`, so that opening one does not keep the processor busy.
    pub fn start(loaded: Loaded, expectation: Expectation, seek: bool) -> Option<Self> {
        let verdict =
            (loaded.trace.steps() <= DEFAULT_EVENTS).then(|| Err(Box::new(Judge::new(loaded.clone(), expectation))))?;
        Some(Self { loaded, expectation, verdict, seek })
    }

    /// Returns whether there is more to do.
    pub fn work(&mut self, deadline: Deadline, run: &mut Run) -> bool {
        if let Err(judge) = &mut self.verdict
            && let Some(verdict) = deadline.until(|| judge.advance(1024))
        {
            verdict.fault().filter(|_| self.seek).iter().for_each(|fault| run.go(Move::To(fault.step)));
            self.verdict = Ok(verdict);
        }
        self.verdict.is_err()
    }
}

impl ReplayView {
    pub(super) fn fault(&self) -> Option<&Fault> {
        self.marking.as_ref()?.verdict.as_ref().ok()?.fault()
    }

    /// Shown for a log, and for a trace only if something is wrong with it.
    pub(super) fn marking_bar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let fault = self.fault().map(|fault| (fault.step, fault.mistake.name()));
        let Some(marking) =
            self.marking.as_ref().filter(|marking| marking.loaded.trace.strategy.is_none() || fault.is_some())
        else {
            return;
        };
        let (palette, mut expected, mut wanted) = (widgets::palette(ui), marking.expectation, None);
        let (status, tone) = match (&marking.verdict, fault) {
            (_, Some((_, name))) => (format!("Fault: {name}"), palette.loss),
            (Ok(Verdict::Correct), _) => ("Correct".to_owned(), palette.gain),
            (Ok(_), _) => ("Right so far, but incomplete".to_owned(), palette.loss),
            (Err(judge), _) => (format!("Marking, {:.0}%", 100.0 * judge.progress()), palette.muted),
        };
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
                wanted = fault.filter(|_| ui.button("Go to the fault").clicked());
                actions.extend(ui.button("Compare with a correct run").clicked().then_some(Action::CompareAfresh));
            });
        });
        if expected != marking.expectation {
            self.mark(marking.loaded.clone(), Expectation { strategy: expected.strategy.mended(), ..expected }, true);
        }
        wanted.into_iter().for_each(|(step, _)| self.jump(Move::To(step)));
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
    fault.cell.into_iter().for_each(|cell| look.cells[cell].role = Role::Suffering);
    widgets::draw(ui, inner.grown(4.0), |scene| {
        BoardLayout::new(inner, trace.puzzle.size()).draw(scene, &trace.puzzle, &look)
    });
}
