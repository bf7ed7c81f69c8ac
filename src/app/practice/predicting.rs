//! Predict: the replay stops and asks. A clicker reveals the answer, and then goes on.

use crate::app::run::{Move, Run};
use crate::app::widgets::{self, BoardInput, BoardWidget, primary};
use crate::figure::{Area, BoardLook, Role, panels};
use crate::puzzle::Domain;
use crate::replay::{Moment, Pseudocode, Sentence, Tone};
use crate::study::quiz::{Marks, Pick, Picks, Question, Topic};
use crate::trace::Step;
use crate::words::list;
use egui::{Button, Key, RichText, ScrollArea, Ui};

pub struct Predicting {
    topics: Vec<Topic>,
    question: Option<Question>,
    picks: Picks,
    /// Once the answer is revealed.
    marks: Option<Marks>,
    /// The questions before this one, to go back through.
    earlier: Vec<Question>,
    /// Each question is scored once, and only if it was attempted.
    scores: std::collections::BTreeMap<(Step, Topic), Option<bool>>,
    finished: bool,
}

impl Default for Predicting {
    fn default() -> Self {
        let (picks, earlier, scores) = Default::default();
        Self { topics: Topic::ALL.into(), question: None, picks, marks: None, earlier, scores, finished: false }
    }
}

impl Predicting {
    pub fn restarted(self) -> Self {
        Self { topics: self.topics, ..Self::default() }
    }

    pub fn forget_question(&mut self) {
        (self.question, self.finished) = (None, false);
    }

    fn pose(&mut self, question: Option<Question>, run: &mut Run) {
        run.go(Move::To(question.as_ref().map_or(run.step(), |question| question.asked_at)));
        (self.finished, self.question, self.picks, self.marks) = (question.is_none(), question, Picks::new(), None);
    }

    fn forward(&mut self, run: &mut Run) {
        let Some(question) = self.question.clone() else { return };
        let key = (question.asked_at, question.topic);
        if self.marks.is_none() {
            let marks = question.mark(&self.picks);
            self.scores.entry(key).or_insert((!self.picks.is_empty()).then_some(marks.is_perfect()));
            self.marks = Some(marks);
            return run.go(Move::To(question.answered_at));
        }
        let next = Question::next(&run.trace, question.asked_at, Some(key), &self.topics);
        if next.is_none() {
            run.go(Move::To(run.trace.steps()));
        }
        self.pose(next, run);
        self.earlier.push(question);
    }

    fn answer(&mut self, pick: Pick, run: &mut Run) {
        let topic = self.question.as_ref().map(|question| question.topic).filter(|_| self.marks.is_none());
        match (topic, pick) {
            (Some(Topic::WhatGoes | Topic::WhatReturns), Pick::Value(..)) => self.picks = &self.picks ^ &[pick].into(),
            (Some(Topic::NextCell), Pick::Cell(cell) | Pick::Value(cell, _)) => self.picks = [Pick::Cell(cell)].into(),
            (Some(Topic::DeadEnd), Pick::DeadEnd(_)) => {
                self.picks = [pick].into();
                self.forward(run);
            }
            _ => {}
        }
    }

    pub fn press(&mut self, key: Key, run: &mut Run) -> bool {
        match key {
            Key::ArrowRight | Key::PageDown | Key::Enter | Key::Space => self.forward(run),
            Key::ArrowLeft | Key::PageUp => {
                let again = if self.marks.is_some() { None } else { self.earlier.pop() };
                self.pose(again.or(self.question.clone()), run);
            }
            Key::Y | Key::N => self.answer(Pick::DeadEnd(key == Key::Y), run),
            _ => return false,
        }
        true
    }

    fn look(&self, run: &Run, moment: &Moment) -> BoardLook {
        let Some(question) = &self.question else { return BoardLook::of_moment(&run.trace, moment) };
        let mut look = match (&self.marks, question.topic) {
            (Some(_), Topic::WhatGoes) | (None, _) => BoardLook::of_position(&moment.after),
            _ => BoardLook::of_moment(&run.trace, moment),
        };
        let about_latest =
            question.topic == Topic::WhatGoes || self.marks.is_none() && question.topic != Topic::NextCell;
        if let Some(choice) = moment.after.path.last().filter(|_| about_latest) {
            look.cells[choice.cell].role = Role::Acting;
        }
        let mut show = |picks: &Picks, field: fn(&mut crate::figure::CellLook) -> &mut Domain, role: Role| {
            for &pick in picks {
                match pick {
                    Pick::Value(cell, value) => *field(&mut look.cells[cell]) |= Domain::only(value),
                    Pick::Cell(cell) if role != Role::Plain => look.cells[cell].role = role,
                    _ => {}
                }
            }
        };
        show(&self.picks, |cell| &mut cell.picked, Role::Acting);
        if let Some(marks) = &self.marks {
            show(&marks.wrong, |cell| &mut cell.wrong, Role::Suffering);
            if !self.picks.is_empty() {
                show(&marks.missed, |cell| &mut cell.missed, Role::Plain);
            }
            if question.topic == Topic::WhatGoes {
                show(&question.answer, |cell| &mut cell.struck, Role::Plain);
            }
        }
        look
    }

    fn sentence(&self) -> Sentence {
        let Some(question) = &self.question else {
            return Sentence::new(
                Tone::Gain,
                "*No more questions* in this run.",
                "Start again, tick more topics, or choose another puzzle.",
            );
        };
        let Some(marks) = &self.marks else { return question.prompt.clone() };
        let answer = format!("The answer: *{}*.", list(&question.answer));
        let parts = [("Right", &marks.right), ("Missed", &marks.missed), ("Wrong", &marks.wrong)];
        let parts =
            parts.iter().filter(|part| !part.1.is_empty()).map(|(name, picks)| format!("{name}: {}.", list(*picks)));
        match self.picks.len() {
            0 => Sentence::new(Tone::Choice, answer, question.prompt.text()),
            _ if marks.is_perfect() => {
                Sentence::new(Tone::Gain, format!("*Right:* {}.", list(&marks.right)), question.prompt.text())
            }
            _ => Sentence::new(Tone::Loss, "*Not quite.*", crate::words::join(parts, " ")),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, run: &mut Run, widget: &mut BoardWidget, board: Area, mut side: Area) {
        if self.question.is_none() && !self.finished {
            let ask = |step| Question::next(&run.trace, step, None, &self.topics);
            self.pose(ask(run.step()).or_else(|| ask(0)), run);
        }
        let (layout, inputs) = widget.interact(ui, board, run.trace.puzzle.size());
        for input in inputs {
            match input {
                BoardInput::Value(cell, value) => self.answer(Pick::Value(cell, value), run),
                BoardInput::Cell(cell) => self.answer(Pick::Cell(cell), run),
                _ => {}
            }
        }
        let (prompt, topics) = (side.cut_top(124.0, 8.0), side.cut_bottom(28.0, 10.0));
        widgets::row(ui, side.cut_top(30.0, 12.0), |ui| self.buttons(ui, run));
        widgets::row(ui, topics, |ui| {
            for topic in Topic::ALL {
                let mut asked = self.topics.contains(&topic);
                if ui.checkbox(&mut asked, RichText::new(topic.name()).size(13.5)).changed() {
                    self.topics.retain(|&other| other != topic);
                    self.topics.extend(asked.then_some(topic));
                    self.forget_question();
                }
            }
        });
        let moment = run.moment();
        widget.paint(ui, &layout, &run.trace.puzzle, self.look(run, &moment));
        widgets::sentence(ui, prompt, "prompt", &self.sentence(), 31.0);
        let inner = widgets::card(ui, side.cut_bottom(side.height * 0.58, 10.0), "Algorithm");
        // The lit line must not give away the answer to come.
        widgets::draw(ui, inner.grown(5.0), |scene| {
            panels::pseudocode(scene, inner, &Pseudocode::at(&run.trace, &moment))
        });
        let inner = widgets::card(ui, side, "Why");
        widgets::within(ui, inner, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                match self.question.as_ref().filter(|_| self.marks.is_some()) {
                    Some(question) => {
                        question.reasons.iter().for_each(|reason| drop(ui.label(RichText::new(reason).size(16.5))))
                    }
                    None => drop(
                        ui.label(
                            RichText::new(
                                "The reasons appear with the answer. A clicker reveals it, and then goes on.",
                            )
                            .weak(),
                        ),
                    ),
                }
            })
        });
    }

    fn buttons(&mut self, ui: &mut Ui, run: &mut Run) {
        let topic = self.question.as_ref().map(|question| question.topic);
        if topic == Some(Topic::DeadEnd) && self.marks.is_none() {
            for (name, dead) in [("Yes", true), ("No", false)] {
                if primary(ui, name) {
                    self.answer(Pick::DeadEnd(dead), run);
                }
            }
        }
        let label = if self.marks.is_some() {
            "Next question"
        } else if self.picks.is_empty() {
            "Reveal"
        } else {
            "Check"
        };
        if topic.is_some() && primary(ui, label) {
            self.forward(run);
        }
        if ui.add(Button::new("Start again")).clicked() {
            *self = std::mem::take(self).restarted();
            run.go(Move::To(0));
        }
        let attempts = self.scores.values().flatten();
        ui.label(
            widgets::bold(format!(
                "  Score: {} of {}",
                attempts.clone().filter(|&&right| right).count(),
                attempts.count()
            ))
            .size(17.0),
        );
    }
}
