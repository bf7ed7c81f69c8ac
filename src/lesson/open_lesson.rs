//! A lesson that is open: where the speaker is in it, and every change that can be undone.

use super::{Lesson, PreparedStop, Stop, StopPlan};
use crate::deadline::Deadline;
use crate::editing::history::History;
use crate::editing::work_id::WorkId;
use crate::files::{MOST_LESSON_BYTES, MOST_STOPS};

pub struct OpenLesson {
    pub id: WorkId,
    lesson: Lesson,
    /// As its file would be.
    text: String,
    /// Its file's name, and the text when it was last there.
    saved: Option<(String, String)>,
    /// The name by which a link leads to it, if it is bundled or hosted.
    pub linked_name: Option<String>,
    /// The name under which a copy for students was last saved.
    pub copy_for_students: Option<String>,
    history: History<Lesson>,
    /// The field that is being typed in, and its stop. One undo takes back all of that typing.
    typing: Option<(&'static str, usize)>,
    stop: usize,
    click: usize,
    prepared: Option<(StopPlan, Result<PreparedStop, String>)>,
    /// The plans of its stops that have been tried, each with whether it can be shown.
    tried: Vec<(StopPlan, bool)>,
}

impl OpenLesson {
    pub fn new(lesson: Lesson, file: Option<String>) -> Self {
        let text = lesson.text();
        let saved = file.map(|name| (name, text.clone()));
        Self {
            id: WorkId::fresh(),
            lesson,
            text,
            saved,
            linked_name: None,
            copy_for_students: None,
            history: History::default(),
            typing: None,
            stop: 0,
            click: 0,
            prepared: None,
            tried: Vec::new(),
        }
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn file(&self) -> Option<&str> {
        self.saved.as_ref().map(|saved| saved.0.as_str())
    }

    /// The lesson as it was when it was last in its file.
    pub fn saved_text(&self) -> Option<&str> {
        self.saved.as_ref().map(|saved| saved.1.as_str())
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.as_ref().is_none_or(|saved| saved.1 != self.text)
    }

    pub fn saved_as(&mut self, name: String, text: String) {
        self.saved = Some((name, text));
    }

    /// Counting from 0.
    pub fn stop_index(&self) -> usize {
        self.stop
    }

    /// The click within the stop, counting from 0.
    pub fn click_index(&self) -> usize {
        self.click
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.lesson.stops.get(self.stop)
    }

    /// The stop with its runs at this click, or why it cannot be shown; and that click.
    pub fn prepared(&mut self) -> Option<(&Stop, &mut Result<PreparedStop, String>, usize)> {
        let stop = self.lesson.stops.get(self.stop)?;
        if self.prepared.as_ref().is_some_and(|known| known.0 != stop.plan) {
            self.prepared = None;
        }
        let (_, prepared) = self.prepared.get_or_insert_with(|| (stop.plan.clone(), PreparedStop::new(&stop.plan)));
        self.click = self.click.min(prepared.as_ref().map_or(0, |prepared| prepared.clicks() - 1));
        if let Ok(prepared) = prepared {
            prepared.go_to(self.click);
        }
        Some((stop, prepared, self.click))
    }

    pub fn clicks(&mut self) -> usize {
        self.prepared().and_then(|(_, prepared, _)| prepared.as_ref().ok()).map_or(1, PreparedStop::clicks)
    }

    /// Whether the stop is known not to work, as when its run ends before its last step.
    pub fn needs_mending(&self, stop: &Stop) -> bool {
        self.tried.iter().any(|(plan, works)| !works && *plan == stop.plan)
    }

    /// Tries the stops that are new or changed. Returns whether any is left.
    pub fn try_stops(&mut self, deadline: Deadline) -> bool {
        let stops = &self.lesson.stops;
        self.tried.retain(|(plan, _)| stops.iter().any(|stop| stop.plan == *plan));
        for stop in stops {
            if self.tried.iter().all(|(plan, _)| *plan != stop.plan) {
                self.tried.push((stop.plan.clone(), PreparedStop::new(&stop.plan).is_ok()));
                if deadline.is_past() {
                    return true;
                }
            }
        }
        false
    }

    /// Returns whether there is more to do.
    pub fn work(&mut self, deadline: Deadline) -> bool {
        match self.prepared() {
            Some((_, Ok(PreparedStop::Many(set_comparison)), _)) => {
                while !set_comparison.is_done() && !deadline.is_past() {
                    set_comparison.advance();
                }
                !set_comparison.is_done()
            }
            Some((_, Ok(PreparedStop::Pair(pair, _)), _)) => pair.analyse(deadline),
            _ => false,
        }
    }

    pub fn go_to(&mut self, stop: usize) {
        self.put_question_again();
        self.stop = stop.min(self.lesson.stops.len().saturating_sub(1));
        self.click = 0;
    }

    pub fn go_to_click(&mut self, stop: usize, click: usize) {
        self.go_to(stop);
        self.click = click.min(self.clicks() - 1);
    }

    pub fn forward(&mut self) {
        if !self.put_question_again() && self.clicks() > self.click + 1 {
            self.click += 1;
        } else if self.stop + 1 < self.lesson.stops.len() {
            self.go_to(self.stop + 1);
        }
    }

    pub fn back(&mut self) {
        if self.put_question_again() {
            return;
        }
        if self.click > 0 {
            self.click -= 1;
        } else if self.stop > 0 {
            self.stop -= 1;
            self.click = self.clicks() - 1;
        }
    }

    /// Takes back a question that is being put, with its answer unseen. Returns whether there was one.
    pub fn leave_question(&mut self) -> bool {
        match self.prepared() {
            Some((_, Ok(PreparedStop::Questions { is_withdrawn, .. }), click)) if click % 2 == 0 => {
                !std::mem::replace(is_withdrawn, true)
            }
            _ => false,
        }
    }

    /// Returns whether a question had been taken back.
    fn put_question_again(&mut self) -> bool {
        let Some((_, Ok(PreparedStop::Questions { is_withdrawn, .. }))) = &mut self.prepared else { return false };
        std::mem::take(is_withdrawn)
    }

    /// `field` names what is being typed in, if anything is.
    pub fn change(&mut self, field: Option<&'static str>, change: impl FnOnce(&mut Lesson)) {
        let before = self.lesson.clone();
        change(&mut self.lesson);
        if before == self.lesson {
            return;
        }
        let typing = field.map(|field| (field, self.stop));
        let goes_on_typing = typing.is_some() && typing == self.typing;
        self.history.record((!goes_on_typing).then_some(before));
        self.changed(typing);
    }

    fn changed(&mut self, typing: Option<(&'static str, usize)>) {
        self.typing = typing;
        self.text = self.lesson.text();
        self.stop = self.stop.min(self.lesson.stops.len().saturating_sub(1));
    }

    pub fn replace_stop(&mut self, field: Option<&'static str>, stop: Stop) {
        let index = self.stop;
        self.change(field, |lesson| lesson.stops[index] = stop);
    }

    /// After the stop that the speaker is at.
    pub fn add(&mut self, stop: Stop) -> Result<(), String> {
        self.add_all(vec![stop])
    }

    /// Adds all of them or none, as one change.
    pub fn add_all(&mut self, stops: Vec<Stop>) -> Result<(), String> {
        if self.lesson.stops.len() + stops.len() > MOST_STOPS {
            return Err(format!("a lesson has at most {MOST_STOPS} stops"));
        }
        let added = Lesson { title: String::new(), stops };
        if self.text.len() + added.text().len() > MOST_LESSON_BYTES {
            return Err("a lesson's file is at most 64 MB".to_owned());
        }
        let index = (self.stop + 1).min(self.lesson.stops.len());
        self.change(None, |lesson| drop(lesson.stops.splice(index..index, added.stops)));
        self.go_to(index);
        Ok(())
    }

    pub fn delete(&mut self) {
        let index = self.stop;
        if self.stop().is_some() {
            self.change(None, |lesson| drop(lesson.stops.remove(index)));
            self.go_to(index);
        }
    }

    /// Changes places with the stop so many further on.
    pub fn shift(&mut self, by: isize) {
        let from = self.stop;
        if let Some(to) = from.checked_add_signed(by).filter(|&to| to < self.lesson.stops.len()) {
            self.change(None, |lesson| lesson.stops.swap(from, to));
            self.stop = to;
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.turn(History::undo);
    }

    pub fn redo(&mut self) {
        self.turn(History::redo);
    }

    /// Goes to the first stop that then differs, so that the change is seen.
    fn turn(&mut self, way: for<'a> fn(&'a mut History<Lesson>, &mut Lesson) -> Option<&'a Lesson>) {
        let Some(old) = way(&mut self.history, &mut self.lesson) else { return };
        if old.stops != self.lesson.stops {
            let alike = old.stops.iter().zip(&self.lesson.stops).take_while(|(a, b)| a == b).count();
            let both = old.stops.get(alike).zip(self.lesson.stops.get(alike));
            let inked = both.and_then(|(old, new)| super::Stroke::click_that_differs(&old.ink, &new.ink));
            self.go_to(alike);
            self.click = inked.unwrap_or(0);
        }
        self.changed(None);
    }
}
