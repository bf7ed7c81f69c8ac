//! Predict: the replay stops and asks. A clicker reveals the answer, and then goes on.

use crate::app::widgets::{self, BoardInput, BoardWidget, primary};
use crate::csp::Domain;
use crate::figure::{Area, BoardLook, Role, cards, panels};
use crate::replay::{ArcRun, Moment, Move, Pseudocode};
use crate::study::quiz::{Pick, Picks, Quiz, Score, Topic};
use crate::study::run::Run;
use crate::trace::Event;
use egui::{Button, Key, RichText, ScrollArea, Ui};

#[derive(Default)]
pub struct Predicting {
    quiz: Quiz,
}

impl Predicting {
    pub fn on_same_topics(&self) -> Self {
        Self { quiz: Quiz::on(self.quiz.topics()) }
    }

    pub fn forget_question(&mut self) {
        self.quiz.pause();
    }

    /// Keeps the replay's cursor at the step that the quiz shows.
    fn follow(&mut self, run: &mut Run) {
        self.quiz.resume(&run.trace, run.step());
        if let Some(step) = self.quiz.step() {
            run.go(Move::To(step));
        }
    }

    pub fn press(&mut self, key: Key, run: &mut Run) -> bool {
        match key {
            Key::ArrowRight | Key::PageDown | Key::Enter | Key::Space => self.quiz.forward(&run.trace),
            Key::ArrowLeft | Key::PageUp => self.quiz.back(),
            Key::Y | Key::N => self.quiz.pick(Pick::DeadEnd(key == Key::Y)),
            Key::Num0 => self.quiz.pick(Pick::Nothing),
            _ => return false,
        }
        self.follow(run);
        true
    }

    fn look(&self, run: &Run, moment: &Moment) -> BoardLook {
        let Some(question) = self.quiz.question() else { return BoardLook::of_moment(&run.trace, moment) };
        let (picks, marks) = (self.quiz.picks(), self.quiz.marks());
        let is_on_assignment = matches!(question.topic, Topic::WhatGoes | Topic::DeadEnd);
        let is_clash = matches!(moment.event, Some(Event::Conflict { .. }));
        if marks.is_some() && is_clash {
            return BoardLook::of_moment(&run.trace, moment);
        }
        let shows_event = question.topic == Topic::ArcsBack
            || marks.is_some() && !is_on_assignment && question.answered_at > question.asked_at;
        let mut look =
            if shows_event { BoardLook::of_moment(&run.trace, moment) } else { BoardLook::of_position(&moment.after) };
        if let Some(choice) = moment
            .after
            .path
            .last()
            .filter(|_| is_on_assignment || !shows_event && question.topic == Topic::WhatReturns)
        {
            look.vars[choice.var].role = Role::Acting;
        }
        match (question.topic, run.trace.events.at(question.asked_at + 1)) {
            _ if shows_event => {}
            (Topic::ArcRemoves, Some(coming)) if let Some(arc) = coming.arc() => {
                look.show_arc(&run.trace.network, &moment.after, arc)
            }
            (Topic::BestValue, Some(Event::Move { var, .. })) => look.vars[var].role = Role::Acting,
            (Topic::NextVar, _) if marks.is_some() && run.trace.is_local() => {
                look.show_broken(&run.trace.network, &moment.after)
            }
            _ => {}
        }
        if is_on_assignment {
            for loss in moment.after.trail.iter().filter(|loss| loss.step > question.asked_at) {
                look.vars[loss.var].struck |= loss.values;
            }
        }
        let mut show = |picks: &Picks, field: fn(&mut crate::figure::VarLook) -> &mut Domain, role: Role| {
            for &pick in picks {
                match pick {
                    Pick::Value(var, value) => *field(&mut look.vars[var]) |= Domain::only(value),
                    Pick::Var(var) if role != Role::Plain => look.vars[var].role = role,
                    _ => {}
                }
            }
        };
        show(picks, |var| &mut var.picked, Role::Acting);
        if let Some(marks) = marks.filter(|_| !picks.is_empty()) {
            show(&marks.wrong, |var| &mut var.wrong, Role::Suffering);
            show(&marks.missed, |var| &mut var.missed, Role::Plain);
        }
        look
    }

    pub fn show(&mut self, ui: &mut Ui, run: &mut Run, widget: &mut BoardWidget, board: Area, mut side: Area) {
        self.follow(run);
        let (layout, inputs) = widget.interact(ui, board, &run.trace.problem);
        for input in inputs {
            match input {
                BoardInput::Value(var, value) => self.quiz.pick(Pick::Value(var, value)),
                BoardInput::Var(var) => self.quiz.pick(Pick::Var(var)),
                _ => {}
            }
        }
        let (prompt, buttons) = (side.cut_top(124.0, 8.0), side.cut_top(30.0, 12.0));
        widgets::row(ui, buttons, |ui| self.answer_buttons(ui, run));
        widgets::row_from_right(ui, buttons, |ui| self.score(ui, run));
        widgets::row(ui, side.cut_bottom(28.0, 10.0), |ui| self.topics(ui, run));
        self.follow(run);
        let moment = run.moment();
        widget.paint(ui, &layout, &run.trace.problem, self.look(run, &moment));
        widgets::sentence(ui, prompt, "prompt", &self.quiz.sentence(&run.trace), 31.0);
        if let Some(mut arcs) = ArcRun::at(&run.trace, moment.step()) {
            self.show_queue(ui, side.cut_top(96.0, 10.0), run, &mut arcs);
        }
        if self.quiz.marks().is_none() && self.quiz.question().is_some_and(|question| !question.options.is_empty()) {
            return widgets::within(ui, side, |ui| ScrollArea::vertical().show(ui, |ui| self.options(ui, run)).inner);
        }
        let inner = widgets::card(ui, side.cut_bottom(side.height * 0.58, 10.0), "Algorithm");
        widgets::draw(ui, inner.grown(5.0), |scene| {
            panels::pseudocode(scene, inner, &Pseudocode::at(&run.trace, &moment))
        });
        let inner = widgets::card(ui, side, "Why");
        widgets::within(ui, inner, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.reasons(ui)));
    }

    /// Without the arcs that are being asked for.
    fn show_queue(&self, ui: &Ui, area: Area, run: &Run, arcs: &mut ArcRun) {
        if self.quiz.marks().is_none()
            || self.quiz.question().is_some_and(|question| question.topic == Topic::ArcRemoves)
        {
            let is_asked = self
                .quiz
                .question()
                .is_some_and(|question| question.topic == Topic::ArcsBack || self.quiz.marks().is_some());
            for arc in std::mem::take(&mut arcs.added).into_iter().filter(|_| is_asked) {
                arcs.queue.remove(arc);
            }
        }
        let spoken = widgets::draw(ui, area.grown(1.0), |scene| cards::queue(scene, area, &run.trace, None, arcs));
        widgets::describe(ui, area, "queue", &spoken);
    }

    fn options(&mut self, ui: &mut Ui, run: &Run) {
        let options = self.quiz.question().map(|question| question.options.clone()).unwrap_or_default();
        ui.horizontal_wrapped(|ui| {
            for pick in options {
                let label = match pick {
                    Pick::Nothing => "Nothing".to_owned(),
                    Pick::Value(var, value) => run.trace.problem.assignment(var, value),
                    _ => pick.in_words(&run.trace),
                };
                if ui
                    .add(Button::new(RichText::new(label).size(19.0)).selected(self.quiz.picks().contains(&pick)))
                    .clicked()
                {
                    self.quiz.pick(pick);
                    ui.ctx().request_repaint();
                }
            }
        });
    }

    fn answer_buttons(&mut self, ui: &mut Ui, run: &Run) {
        let Some(topic) = self.quiz.question().map(|question| question.topic) else { return };
        let is_revealed = self.quiz.marks().is_some();
        let label = if is_revealed {
            "Next question"
        } else if self.quiz.picks().is_empty() {
            "Reveal"
        } else {
            "Check"
        };
        if primary(ui, label) {
            self.quiz.forward(&run.trace);
        }
        if topic == Topic::DeadEnd && !is_revealed {
            for (name, dead) in [("Yes", true), ("No", false)] {
                if primary(ui, name) {
                    self.quiz.pick(Pick::DeadEnd(dead));
                }
            }
        }
    }

    /// At the far side from the buttons that go on, so that one click too many cannot land on it.
    fn score(&mut self, ui: &mut Ui, run: &Run) {
        if let Some(Score { right, attempted }) = self.quiz.score_put_aside() {
            if ui.button(format!("Back to {right} of {attempted}")).clicked() {
                self.quiz.bring_back();
            }
            return;
        }
        if ui.button("Start again").clicked() {
            self.quiz.start_again(&run.trace);
        }
        let Score { right, attempted } = self.quiz.score();
        ui.label(widgets::bold(format!("Score: {right} of {attempted}")).size(16.0));
    }

    fn topics(&mut self, ui: &mut Ui, run: &Run) {
        for topic in Topic::ALL.into_iter().filter(|topic| topic.suits(&run.trace)) {
            let mut asked = self.quiz.topics().contains(&topic);
            if ui.checkbox(&mut asked, RichText::new(topic.name(&run.trace.problem)).size(13.5)).changed() {
                self.quiz.set_topic(topic, asked);
            }
        }
    }

    fn reasons(&self, ui: &mut Ui) {
        if let Some(question) = self.quiz.question().filter(|_| self.quiz.marks().is_some()) {
            for reason in &question.reasons {
                ui.label(RichText::new(reason).size(16.5));
            }
        } else {
            ui.label(
                RichText::new("The reasons appear with the answer. A clicker reveals it, and then goes on.").weak(),
            );
        }
    }
}
