//! The problem in the editor, and every change to it that can be undone.

use super::history::History;
use crate::csp::Value;
use crate::input::InputError;
use crate::problem::{Boxes, Cell, Clue, Problem, Puzzle, Sign, Typed};

pub const FIRST_TEXT: &str = "title My problem\nA, B, C in 1..3\nA < B\nB != C\n";

#[derive(Clone)]
struct Version {
    /// While the text has a mistake, this is the last that had none.
    problem: Problem,
    faulty: Option<(String, InputError)>,
    /// What it is called where it is safe: in the program or in a file. A changed problem is nowhere else.
    name: Option<String>,
    /// The title that a board's author has typed, if any.
    heading: String,
    /// Further typing changes this version, so that one undo takes back all of it.
    is_being_typed: bool,
}

impl Version {
    fn new(problem: Problem, name: Option<String>) -> Self {
        Self { problem, faulty: None, name, heading: String::new(), is_being_typed: false }
    }
}

pub struct Draft {
    now: Version,
    history: History<Version>,
}

impl Draft {
    pub fn new(problem: Problem, name: String) -> Self {
        Self { now: Version::new(problem, Some(name)), history: History::new() }
    }

    pub fn problem(&self) -> &Problem {
        &self.now.problem
    }

    pub fn holds(&self, problem: &Problem) -> bool {
        self.now.faulty.is_none() && self.now.problem == *problem
    }

    /// Nothing, while a board is being edited.
    pub fn text(&self) -> Option<&str> {
        let faulty = self.now.faulty.as_ref().map(|faulty| faulty.0.as_str());
        faulty.or(self.problem().typed().map(|typed| typed.text.as_str()))
    }

    pub fn mistake(&self) -> Option<&InputError> {
        self.now.faulty.as_ref().map(|faulty| &faulty.1)
    }

    /// A change that is undone by itself.
    pub fn set_text(&mut self, text: String) {
        self.now.is_being_typed = false;
        self.type_text(text);
        self.now.is_being_typed = false;
    }

    pub fn type_text(&mut self, text: String) {
        let (problem, faulty) = match Typed::parse(&text) {
            Ok(typed) => (typed.into(), None),
            Err(error) if self.text().is_some() => (self.problem().clone(), Some((text, error))),
            Err(error) => (Typed::parse(FIRST_TEXT).expect("the first text is valid").into(), Some((text, error))),
        };
        let version = Version { faulty, is_being_typed: true, ..Version::new(problem, None) };
        if self.now.is_being_typed {
            self.now = version;
            self.history.record(None);
        } else {
            self.push(version);
        }
    }

    fn push(&mut self, version: Version) {
        self.history.record(Some(std::mem::replace(&mut self.now, version)));
    }

    pub fn title(&self) -> &str {
        let own = self.problem().typed().and_then(|typed| typed.title.as_deref());
        let unnamed = if self.text().is_some() { "Your problem" } else { "Your puzzle" };
        self.heading().or(own).or(self.now.name.as_deref()).unwrap_or(unnamed)
    }

    pub fn heading(&self) -> Option<&str> {
        Some(self.now.heading.as_str()).filter(|heading| !heading.is_empty())
    }

    pub fn set_heading(&mut self, heading: String) {
        (self.now.heading, self.now.name) = (heading, None);
    }

    pub fn is_unsaved(&self) -> bool {
        self.now.name.is_none()
    }

    pub fn saved_as(&mut self, name: String) {
        (self.now.name, self.now.is_being_typed) = (Some(name), false);
    }

    /// With no `name`, the problem counts as unsaved.
    pub fn replace(&mut self, problem: Problem, name: Option<String>) {
        if !self.holds(&problem) {
            self.push(Version::new(problem, name));
        } else if name.is_some() {
            self.now.name = name;
        }
    }

    /// Whether it holds more than a fresh start does.
    pub fn has_work(&self) -> bool {
        self.text().map_or(self.problem().board().is_some_and(|puzzle| puzzle.clues().next().is_some()), |text| {
            text != FIRST_TEXT
        })
    }

    pub fn forget_history(&mut self) {
        self.history = History::new();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.now);
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.now);
    }

    /// Does nothing while text is being edited.
    fn change(&mut self, change: impl FnOnce(&Puzzle) -> Puzzle) {
        if let Some(changed) = self.problem().board().map(change) {
            let heading = self.now.heading.clone();
            self.replace(changed.into(), None);
            self.now.heading = heading;
        }
    }

    pub fn set_boxes(&mut self, boxes: Option<Boxes>) {
        self.change(|old| old.clone().with_boxes(boxes));
    }

    /// In place of any sign between its cells.
    pub fn set_sign(&mut self, sign: Sign) {
        if self.problem().board().is_some_and(|puzzle| !puzzle.signs().contains(&sign)) {
            self.change(|old| {
                edited(old, old.size(), |&clue| clue != Clue::Sign(sign.reversed()), Some(Clue::Sign(sign)))
            });
        }
    }

    pub fn set_given(&mut self, cell: Cell, value: Option<Value>) {
        let elsewhere = |clue: &Clue| !matches!(*clue, Clue::Given(given, _) if given == cell);
        self.change(|old| edited(old, old.size(), elsewhere, value.map(|value| Clue::Given(cell, value))));
    }

    /// From no sign to <, to >, and to none again.
    pub fn cycle_sign(&mut self, a: Cell, b: Cell) {
        let less = Sign { less: a.min(b), greater: a.max(b) };
        let greater = less.reversed();
        let elsewhere = |&clue: &Clue| clue != Clue::Sign(less) && clue != Clue::Sign(greater);
        self.change(|old| {
            let next = match [less, greater].map(|sign| old.signs().contains(&sign)) {
                [_, true] => None,
                [true, _] => Some(greater),
                _ => Some(less),
            };
            edited(old, old.size(), elsewhere, next.map(Clue::Sign))
        });
    }

    pub fn start_blank(&mut self, size: usize) {
        if self.text().is_some() {
            self.replace(Puzzle::from_clues(size, []).into(), None);
        }
        self.change(|old| edited(old, size, |_| false, None));
    }

    /// Keeps the clues that still fit.
    pub fn resize(&mut self, size: usize) {
        let fits = |clue: &Clue| match *clue {
            Clue::Given(cell, value) => cell.is_on(size) && value.number() <= size,
            Clue::Sign(sign) => sign.less.is_on(size) && sign.greater.is_on(size),
        };
        self.change(|old| edited(old, size, fits, None));
    }
}

fn edited(old: &Puzzle, size: usize, kept: impl Fn(&Clue) -> bool, added: Option<Clue>) -> Puzzle {
    let boxes = if size == old.size() { old.boxes() } else { old.boxes().and(Boxes::for_size(size)) };
    Puzzle::from_clues(size, old.clues().filter(kept).chain(added)).with_boxes(boxes)
}
