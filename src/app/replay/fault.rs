//! How an opened log fares, and its first fault beside what should have happened.

use super::state::ReplayView;
use crate::app::action::{Action, Actions};
use crate::app::widgets::{self, segmented};
use crate::figure::{self, Area, Ink};
use crate::marking::{Assessment, Expectation, Fault, Habit, Verdict};
use crate::playback::marking_job::Marking;
use crate::problem::Problem;
use crate::replay::Move;
use crate::trace::{Inference, VarOrder};
use crate::words::{list, number};
use crate::workspace::document::Document;
use egui::{Frame, Margin, Panel, RichText, ScrollArea, Ui};

const HEADING_HEIGHT: f32 = 22.0;
const LARGEST_BOARD: f32 = 320.0;

impl ReplayView {
    /// Shown for a log, and for a trace only if something is wrong with it.
    pub fn marking_bar(&mut self, ui: &mut Ui, document: &mut Document, actions: &mut Actions) {
        let palette = widgets::palette(ui);
        let report = document.report();
        let (status, tone) = match (&document.marking, report.map(|report| &report.verdict)) {
            (_, Some(Verdict::Fault(fault))) => (format!("Fault: {}", fault.mistake.name()), palette.loss),
            _ if !document.run.trace.is_log() => return,
            (_, Some(Verdict::Correct)) => ("Correct".to_owned(), palette.gain),
            (_, Some(Verdict::Incomplete)) => ("Incomplete".to_owned(), palette.loss),
            (Some(Marking::UnderWay(marker)), _) => (format!("Marking, {}", number(marker.events)), palette.muted),
            (Some(_), _) => ("Not marked".to_owned(), palette.loss),
            (None, _) => return,
        };
        let remark = match &document.marking {
            Some(Marking::Failed(error)) => Some(format!("This log cannot be marked: {error}.")),
            _ => report.and_then(|report| remark(report, document.expectation)),
        };
        let mut expected = document.expectation;
        let fault_step = document.fault_step();
        let frame = Frame::new().fill(widgets::color(palette.wash(tone))).inner_margin(Margin::symmetric(12, 4));
        Panel::top("marking").frame(frame).show(ui, |ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = widgets::color(palette.card);
            ui.spacing_mut().button_padding.x = 6.0;
            ui.horizontal_wrapped(|ui| {
                ui.label(widgets::bold(status).color(widgets::color(tone)));
                ui.label("as");
                ask_expectation(ui, &mut expected);
                if let Some(step) = fault_step.filter(|&step| step != document.run.step())
                    && ui.button("Go there").clicked()
                {
                    self.jump(&mut document.run, Move::To(step));
                }
                if ui.button("Compare with a correct run").clicked() {
                    actions.push(Action::CompareAfresh);
                }
            });
            if let Some(remark) = remark {
                ui.label(RichText::new(remark).size(14.5));
            }
        });
        if expected != document.expectation {
            document.mark(expected, true);
            ui.ctx().request_repaint();
        }
    }
}

/// The habits, and what the command says of a log that has no fault to show.
fn remark(report: &Assessment, expected: Expectation) -> Option<String> {
    let mut parts = Vec::new();
    if report.verdict == Verdict::Incomplete {
        parts.push(report.message.clone());
    }
    let has_an_ordering = !expected.is_any() && !expected.is_local() && !expected.is_cutset();
    if report.verdict == Verdict::Correct && has_an_ordering && expected.order().is_none() {
        parts.push("The ordering is not checked. If one was asked for, such as MRV, choose it here.".to_owned());
    }
    if report.verdict.fault().is_some_and(|fault| fault.is_unrestored) {
        parts.push(
            "Each undo here gives pruned values back. Only the faulty step shows what this solver really has."
                .to_owned(),
        );
    }
    if report.habits.iter().next().is_some() {
        parts.push(format!("Read as a solver that {}.", list(report.habits.iter().map(Habit::in_words))));
    }
    (!parts.is_empty()).then(|| parts.join(" "))
}

pub fn ask_expectation(ui: &mut Ui, expected: &mut Expectation) {
    if expected.is_local() {
        ui.label("Min-conflicts");
        return;
    }
    if expected.is_cutset() {
        ui.label("Cutset conditioning");
        return;
    }
    let inference = expected.inference().map_or("Any inference", Inference::name);
    let order = expected.order().map_or("any ordering", VarOrder::phrase);
    let goal = if expected.seeks_all() { " and all solutions" } else { "" };
    let button = widgets::dropdown(ui, &format!("{inference} with {order}{goal}"), "Marked as", 320.0);
    widgets::sticky_menu(&button, |ui| expectation_menu(ui, expected));
}

fn expectation_menu(ui: &mut Ui, expected: &mut Expectation) {
    let inferences = Inference::ALL.map(|inference| (Some(inference), inference.name())).into_iter();
    let now = expected.inference();
    if let Some(inference) =
        segmented(ui, inferences.chain([(None, "Any inference")]), Some(now)).filter(|&new| new != now)
    {
        *expected = expected.only(inference).with_order(expected.order());
    }
    ui.add_enabled_ui(!expected.is_any(), |ui| {
        let markable = VarOrder::ALL.into_iter().filter(|order| order.can_be_followed_by_hand());
        let orders = [(None, "Any ordering")].into_iter().chain(markable.map(|order| (Some(order), order.name())));
        if let Some(order) = segmented(ui, orders, Some(expected.order())) {
            *expected = expected.with_order(order);
        }
    });
    let mut all = expected.seeks_all();
    widgets::toggle(ui, "All solutions", "The search must go on after a solution", &mut all);
    *expected = expected.with_all(all);
}

pub fn card(ui: &Ui, area: Area, problem: &Problem, fault: &Fault, message: &str) {
    let mut inner = widgets::card(ui, area, "What is wrong");
    let palette = widgets::palette(ui);
    let room = Area { height: inner.height * 0.34, ..inner };
    let used = widgets::paragraph(ui, room, "fault", message, Ink::regular(17.0, palette.loss));
    inner.cut_top(used, 8.0);
    correct_board(ui, inner, problem, fault);
}

/// A phone has no room for the message beside two boards, so all three are in one card that scrolls.
pub fn scrolling_card(ui: &mut Ui, area: Area, problem: &Problem, fault: &Fault, message: &str) {
    let inner = widgets::card(ui, area, "What is wrong");
    widgets::within(ui, inner, |ui| {
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        // Each fault has its own place in the scrolling, so that a new one opens at its message.
        ScrollArea::vertical().id_salt(message).min_scrolled_height(0.0).show(ui, |ui| {
            let loss = widgets::color(widgets::palette(ui).loss);
            ui.add(egui::Label::new(RichText::new(message).size(15.0).color(loss)).selectable(false));
            let side = ui.available_width();
            let size = egui::vec2(side, side.min(LARGEST_BOARD) + HEADING_HEIGHT);
            let mut own = widgets::area(ui.allocate_exact_size(size, egui::Sense::hover()).0);
            board_heading(ui, &mut own, "What this solver has there");
            widgets::still_board(ui, own, "This solver's board", problem, &figure::fault::theirs(fault));
            let correct = widgets::area(ui.allocate_exact_size(size, egui::Sense::hover()).0);
            correct_board(ui, correct, problem, fault);
        });
    });
}

fn board_heading(ui: &Ui, area: &mut Area, heading: &str) {
    let ink = Ink::bold(15.0, widgets::palette(ui).ink);
    widgets::paragraph(ui, area.cut_top(HEADING_HEIGHT, 0.0), heading, heading, ink);
}

fn correct_board(ui: &Ui, mut area: Area, problem: &Problem, fault: &Fault) {
    board_heading(ui, &mut area, "What a correct solver has there");
    let look = figure::fault::correct(fault);
    let name = match fault.var {
        Some(var) => format!("Correct board, where {}", look.vars[var].describe(problem, var)),
        None => "Correct board".to_owned(),
    };
    widgets::still_board(ui, area, &name, problem, &look);
}
