//! The Class view: how each student of a download fares, with each log one click away.

use super::action::{Action, Actions, Launch, Purpose, ViewName};
use super::jobs::Job;
use super::platform::InputFile;
use super::replay::ask_expectation;
use super::shown::Shown;
use super::state::App;
use super::view::{Scope, View};
use super::widgets;
use crate::course::{Download, Mark, Scores, Submission, SubmissionMarker};
use crate::deadline::Deadline;
use crate::figure::{Align, Ink};
use crate::files::Hints;
use crate::input::printable;
use crate::lesson::Stop;
use crate::marking::{Expectation, Verdict};
use crate::playback::cards::Surface;
use crate::problem::Problem;
use crate::words::{count, short_list};
use crate::workspace::document::Document;
use crate::workspace::link::Link;
use egui::{Button, CentralPanel, Context, Frame, Key, Label, Margin, Modifiers, Panel, RichText, ScrollArea, Ui};
use std::collections::BTreeMap;

const ROW_HEIGHT: f32 = 28.0;
pub const NO_RUN: &str = "A class is no run. Open one student's log first.";

/// What is kept of a student's mark.
struct Row {
    /// The kind of fault if there is one, and otherwise the verdict.
    result: &'static str,
    is_correct: bool,
    message: String,
    /// The log that counts, by its entry in the download, and what it was marked as.
    log: Option<(usize, Expectation)>,
}

impl Row {
    fn of(submission: &Submission, mark: Mark) -> Self {
        let row = Self { result: mark.result(), is_correct: false, message: submission.lack_of_a_log(), log: None };
        let Some(best) = mark.best else { return row };
        let (report, marker) = match best.result {
            Ok(marked) => marked,
            Err(error) => return Self { message: error.headline(&best.file.own_name), ..row },
        };
        let mut message = report.message;
        if mark.logs > 1 {
            message = format!("Best of {} logs. {message}", mark.logs);
        }
        let log = Some((best.file.entry, marker.expectation));
        Self { is_correct: report.verdict == Verdict::Correct, message, log, ..row }
    }
}

pub struct ClassView {
    download: Download,
    /// The puzzle that was set, or else the one that was open when the download came.
    puzzle: Problem,
    puzzle_title: String,
    /// Whether a log on any other puzzle is refused.
    is_held_to_puzzle: bool,
    expect: Option<Expectation>,
    /// A row for each submission that has been marked so far.
    rows: Vec<Row>,
    marker: Option<SubmissionMarker>,
    /// The one result to which the list is narrowed.
    filter: Option<&'static str>,
}

impl ClassView {
    pub fn new(download: Download, launch: Launch, document: &Document) -> Self {
        let is_held_to_puzzle = launch.problem.is_some();
        Self {
            download,
            puzzle_title: if is_held_to_puzzle { "the set puzzle".to_owned() } else { document.puzzle_file.title() },
            puzzle: launch.problem.unwrap_or_else(|| (*document.run.trace.problem).clone()),
            is_held_to_puzzle,
            expect: launch.expect.or(launch.strategy.map(|strategy| Expectation::asked_for(strategy, true))),
            rows: Vec::new(),
            marker: None,
            filter: None,
        }
    }

    fn hints(&self) -> Hints {
        let problem = self.is_held_to_puzzle.then(|| self.puzzle.clone());
        Hints { problem, at_hand: Some(self.puzzle.clone()), ..Hints::default() }
    }

    /// Does a little marking. Gives `Some` once the whole class is marked.
    fn advance(&mut self) -> Option<()> {
        let index = self.rows.len();
        let Some(submission) = self.download.submissions.get(index) else { return Some(()) };
        if self.marker.is_none() {
            self.marker = Some(SubmissionMarker::new(submission, self.hints(), self.expect, Scores::default()));
        }
        let mark = self.marker.as_mut()?.advance(&mut self.download)?;
        self.rows.push(Row::of(&self.download.submissions[index], mark));
        self.marker = None;
        None
    }

    fn mark_again(&mut self) {
        self.rows.clear();
        self.marker = None;
        self.filter = None;
    }

    fn heading(&self) -> String {
        let students = self.download.submissions.len();
        if self.rows.len() < students {
            return format!("Marking, {} of {}", self.rows.len(), count(students, "student"));
        }
        format!("{} of {} passed", self.rows.iter().filter(|row| row.is_correct).count(), count(students, "student"))
    }

    fn choices(&mut self, ui: &mut Ui) {
        let before = self.expect.unwrap_or_default();
        let mut expected = before;
        let was_held = self.is_held_to_puzzle;
        let title: String = printable(&self.puzzle_title).chars().take(30).collect();
        ui.horizontal_wrapped(|ui| {
            ui.label("Marked as");
            ask_expectation(ui, &mut expected);
            let hint = "Refuse a log that is on any other puzzle";
            widgets::toggle(ui, &format!("Only on {title}"), hint, &mut self.is_held_to_puzzle);
        });
        if !was_held {
            ui.label(format!("Each log is marked on the puzzle that it states, or else on {title}."));
        }
        if !self.download.strays.is_empty() {
            ui.label(format!("Left out, as they name no student: {}.", short_list(&self.download.strays)));
        }
        if expected != before {
            self.expect = Some(expected);
        }
        if expected != before || was_held != self.is_held_to_puzzle {
            self.mark_again();
            ui.ctx().request_repaint();
        }
    }

    /// The results, with the commonest first. A click on one narrows the list to it.
    fn tally(&mut self, ui: &mut Ui, size: f32) {
        let mut counts = BTreeMap::new();
        for row in &self.rows {
            *counts.entry(row.result).or_insert(0) += 1;
        }
        let mut counts: Vec<(&'static str, usize)> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, students)| std::cmp::Reverse(students));
        ui.horizontal_wrapped(|ui| {
            for (result, students) in counts {
                let is_chosen = self.filter == Some(result);
                let text = RichText::new(format!("{students} {result}")).size(size);
                if ui.add(Button::new(text).selected(is_chosen)).on_hover_text("List only these").clicked() {
                    self.filter = if is_chosen { None } else { Some(result) };
                }
            }
        });
    }

    fn list(&self, ui: &mut Ui, actions: &mut Actions) {
        let is_listed = |&index: &usize| self.filter.is_none_or(|result| self.rows[index].result == result);
        let listed: Vec<usize> = (0..self.rows.len()).filter(is_listed).collect();
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, listed.len(), |ui, range| {
            for &index in &listed[range] {
                ui.horizontal(|ui| self.student(ui, index, actions));
            }
        });
    }

    fn student(&self, ui: &mut Ui, index: usize, actions: &mut Actions) {
        let row = &self.rows[index];
        let owner = &self.download.submissions[index].owner;
        let palette = widgets::palette(ui);
        let name = owner.label() + if owner.is_late { ", late" } else { "" };
        let width = (ui.available_width() * 0.55).min(280.0);
        let has_log = row.log.is_some();
        let button = ui.add_enabled_ui(has_log, |ui| ui.add_sized([width, ROW_HEIGHT], Button::new(""))).inner;
        button.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, has_log, &name));
        // A button cannot draw a name that runs from right to left, and a scene can.
        let place = widgets::area(button.rect).inset(8.0, 0.0);
        let ink = Ink::regular(15.0, if has_log { palette.ink } else { palette.muted });
        widgets::draw(ui, place, |scene| scene.label(&name, place, Align::Left, ink));
        if button.clicked() {
            actions.push(Action::OpenLogOf(index));
        }
        let tone = if row.is_correct { palette.gain } else { palette.loss };
        ui.add(Label::new(widgets::bold(row.result).color(widgets::color(tone))).truncate());
        if !widgets::is_narrow(ui.ctx()) {
            ui.add(Label::new(printable(&row.message)).truncate());
        }
    }
}

impl View for ClassView {
    fn title(&self, _: &Document) -> String {
        "The class".to_owned()
    }

    fn shown(&mut self, _: &mut Document) -> Shown {
        Shown::Plot(Err(NO_RUN.to_owned()))
    }

    fn save_label(&self, _: &Document) -> &'static str {
        "Save…"
    }

    fn can_save(&self) -> bool {
        false
    }

    fn link(&self, _: &Document, _: Option<Link>) -> Option<Link> {
        None
    }

    fn as_stop(&mut self, _: &mut Scope) -> Result<Stop, String> {
        Err("a class is no run, so open one student's log first".to_owned())
    }

    fn work(&mut self, _: &mut Scope, deadline: Deadline) -> bool {
        deadline.until(|| self.advance()).is_none()
    }

    fn is_a_slide_on(&self, _: Surface) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        CentralPanel::default().show(ui, |ui| {
            // The hall sees how the class did, and nobody's name.
            if scope.surface == Surface::Projector {
                ui.label(widgets::bold(self.heading()).size(48.0));
                return self.tally(ui, 36.0);
            }
            ui.heading(self.heading());
            self.choices(ui);
            self.tally(ui, 16.0);
            ui.separator();
            self.list(ui, scope.actions);
        });
    }

    fn press(&mut self, _: &Context, _: Key, _: Modifiers, _: &mut Scope) -> bool {
        false
    }
}

impl App {
    /// Opens the log that counts for this student, at its fault.
    pub(super) fn open_log_of(&mut self, index: usize) -> Result<(), String> {
        let Some(class) = &mut self.views.class else { return Ok(()) };
        let Some((entry, expectation)) = class.rows.get(index).and_then(|row| row.log) else { return Ok(()) };
        let name = class.download.submissions[index].owner.label();
        let contents = class.download.read(entry).map_err(|error| error.report(&name))?;
        let launch = Launch { problem: class.hints().problem, expect: Some(expectation), ..Launch::default() };
        let sources = vec![InputFile::in_memory(name, contents)];
        self.jobs.push_back(Job::load(Purpose::Open, sources, launch, &class.puzzle));
        Ok(())
    }

    /// The way back to the class, from every other view.
    pub(super) fn class_bar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        if self.views.class.is_none() || self.views.name == ViewName::Class {
            return;
        }
        let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(12, 2));
        Panel::top("class").frame(frame).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                if ui.button("Back to the class").clicked() {
                    actions.push(Action::Show(ViewName::Class));
                }
                if ui.button("Close the class").clicked() {
                    self.views.class = None;
                }
                if let Some((name, _)) = &self.document.run.file
                    && self.views.name == ViewName::Replay
                {
                    ui.add(Label::new(printable(name)).truncate());
                }
            });
        });
    }
}
