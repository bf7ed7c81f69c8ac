//! The problem in the editor, and every change to it that can be undone.

use super::history::History;
use super::work_id::WorkId;
use crate::csp::Value;
use crate::input::InputError;
use crate::problem::{Boxes, Cell, Clue, Problem, Puzzle, Sign, Typed};

pub const FIRST_TEXT: &str = "title My problem\nA, B, C in 1..3\nA < B\nB != C\n";

/// A change that drops fewer characters or clues than these never starts a new piece of work.
const FEW_CHARACTERS: usize = 20;
const FEW_CLUES: usize = 4;

#[derive(Clone)]
struct Version {
    id: WorkId,
    /// While the text has a mistake, this is the last that had none.
    problem: Problem,
    faulty: Option<(String, InputError)>,
    /// The text has had a mistake from the start, so `problem` is a sample that has nothing to do with it.
    is_stand_in: bool,
    /// What it is called where it is safe: in the program or in a file. A changed problem is nowhere else.
    name: Option<String>,
    /// The title that a board's author has typed, if any.
    heading: String,
    cause: EditCause,
}

/// What made a version, which decides whether the next change joins it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EditCause {
    /// More typing on the same line joins it, so that one undo takes back a line.
    Typing,
    /// The next generated puzzle takes its place, as nobody has worked on it.
    Generator,
    Other,
}

impl Version {
    fn new(problem: Problem, name: Option<String>) -> Self {
        let id = WorkId::fresh();
        Self { id, problem, faulty: None, is_stand_in: false, name, heading: String::new(), cause: EditCause::Other }
    }

    fn of_text(text: String) -> Self {
        match Typed::parse(&text) {
            Ok(typed) => Self::new(typed.into(), None),
            Err(error) => {
                let sample = Typed::parse(FIRST_TEXT).expect("the first text is valid");
                Self { faulty: Some((text, error)), is_stand_in: true, ..Self::new(sample.into(), None) }
            }
        }
    }

    fn text(&self) -> Option<&str> {
        let faulty = self.faulty.as_ref().map(|(text, _)| text.as_str());
        faulty.or(self.problem.typed().map(|typed| typed.text.as_str()))
    }

    /// Whether `next` lacks over half of what this version holds.
    fn is_mostly_dropped_by(&self, next: &Self) -> bool {
        if let Some(old) = self.text()
            && let Some(new) = next.text()
        {
            let same_start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
            let same_end = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
            let dropped = old.len() - (same_start + same_end).min(old.len()).min(new.len());
            return dropped >= FEW_CHARACTERS && 2 * dropped > old.len();
        }
        let clues = |version: &Self| version.problem.board().map_or(0, |puzzle| puzzle.clues().count());
        let dropped = clues(self).saturating_sub(clues(next));
        dropped >= FEW_CLUES && 2 * dropped > clues(self)
    }
}

pub struct Draft {
    now: Version,
    history: History<Version>,
}

impl Draft {
    pub fn new(problem: Problem, name: String) -> Self {
        Self::of(Version::new(problem, Some(name)))
    }

    pub fn unsaved_board(board: Problem, heading: &str) -> Self {
        Self::of(Version { heading: heading.to_owned(), ..Version::new(board, None) })
    }

    pub fn unsaved_text(text: String) -> Self {
        Self::of(Version::of_text(text))
    }

    fn of(now: Version) -> Self {
        Self { now, history: History::default() }
    }

    pub fn id(&self) -> WorkId {
        self.now.id
    }

    /// Whether `problem` is what the text says, or said before its mistake.
    pub fn has_been_read(&self) -> bool {
        !self.now.is_stand_in
    }

    pub fn problem(&self) -> &Problem {
        &self.now.problem
    }

    pub fn holds(&self, problem: &Problem) -> bool {
        self.now.faulty.is_none() && self.now.problem == *problem
    }

    /// Nothing, while a board is being edited.
    pub fn text(&self) -> Option<&str> {
        self.now.text()
    }

    pub fn mistake(&self) -> Option<&InputError> {
        self.now.faulty.as_ref().map(|faulty| &faulty.1)
    }

    /// A change to the text that is undone by itself.
    pub fn set_text(&mut self, text: String) {
        self.edit(Version::of_text(text));
    }

    pub fn type_text(&mut self, text: String) {
        self.edit(Version { cause: EditCause::Typing, ..Version::of_text(text) });
    }

    pub fn start_text(&mut self) {
        self.push(Version::of_text(FIRST_TEXT.to_owned()));
    }

    /// `next` continues this piece of work, unless it drops most of it. Then the autosave keeps both.
    fn edit(&mut self, mut next: Version) {
        if self.now.is_mostly_dropped_by(&next) {
            return self.push(next);
        }
        next.id = self.now.id;
        if next.is_stand_in {
            next.problem = self.now.problem.clone();
            next.is_stand_in = self.now.is_stand_in;
        }
        let lines = |version: &Version| version.text().map(|text| text.matches('\n').count());
        if self.now.cause == EditCause::Typing && next.cause == EditCause::Typing && lines(&self.now) == lines(&next) {
            self.now = next;
            self.history.record(None);
        } else {
            self.push(next);
        }
    }

    fn push(&mut self, version: Version) {
        self.history.record(Some(std::mem::replace(&mut self.now, version)));
    }

    pub fn title(&self) -> &str {
        let typed = if self.has_been_read() { self.problem().typed() } else { None };
        let own = typed.and_then(|typed| typed.title.as_deref());
        let unnamed = if self.text().is_some() { "Your problem" } else { "Your puzzle" };
        self.heading().or(own).or(self.now.name.as_deref()).unwrap_or(unnamed)
    }

    pub fn heading(&self) -> Option<&str> {
        Some(self.now.heading.as_str()).filter(|heading| !heading.is_empty())
    }

    pub fn set_heading(&mut self, heading: String) {
        self.edit(Version { heading, name: None, cause: EditCause::Typing, ..self.now.clone() });
    }

    pub fn is_unsaved(&self) -> bool {
        self.now.name.is_none()
    }

    pub fn saved_as(&mut self, name: String) {
        self.now.name = Some(name);
        self.now.cause = EditCause::Other;
    }

    /// Starts another piece of work. With no `name`, it counts as unsaved.
    pub fn replace(&mut self, problem: Problem, name: Option<String>) {
        if !self.holds(&problem) {
            self.push(Version::new(problem, name));
        } else if name.is_some() {
            self.now.name = name;
        }
    }

    pub fn take_generated(&mut self, problem: Problem) {
        let mut next = Version { cause: EditCause::Generator, ..Version::new(problem, None) };
        if self.now.cause == EditCause::Generator {
            next.id = self.now.id;
        }
        self.push(next);
    }

    /// Whether it holds more than a fresh start does.
    pub fn has_work(&self) -> bool {
        match (self.text(), self.problem().board()) {
            (Some(text), _) => text != FIRST_TEXT && !text.trim().is_empty(),
            (None, board) => self.heading().is_some() || board.is_some_and(|puzzle| puzzle.clues().next().is_some()),
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    /// The history dies with the window, so a version that mostly vanishes into it must stay in the autosave.
    fn travel(&mut self, way: for<'a> fn(&'a mut History<Version>, &mut Version) -> Option<&'a Version>) {
        let Some(left) = way(&mut self.history, &mut self.now) else { return };
        if left.id == self.now.id && left.is_mostly_dropped_by(&self.now) {
            self.now.id = WorkId::fresh();
        }
        self.now.cause = EditCause::Other;
    }

    /// Does nothing while text is being edited.
    fn change(&mut self, change: impl FnOnce(&Puzzle) -> Puzzle) {
        let Some(changed) = self.problem().board().map(change).map(Problem::from) else { return };
        if !self.holds(&changed) {
            self.edit(Version { heading: self.now.heading.clone(), ..Version::new(changed, None) });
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
        let blank = match self.problem().board() {
            Some(old) => edited(old, size, |_| false, None),
            None => Puzzle::from_clues(size, []),
        };
        self.replace(blank.into(), None);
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
