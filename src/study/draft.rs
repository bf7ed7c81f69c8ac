//! The puzzle in the editor, and every change to it that can be undone.

use crate::puzzle::{Boxes, Cell, Clue, Puzzle, Sign, Value};

#[derive(Clone)]
struct Version {
    puzzle: Puzzle,
    /// What it is called where it is safe: in the program or in a file. A changed puzzle is nowhere else.
    name: Option<String>,
    /// The title that its author has typed, if any.
    heading: String,
}

pub struct Draft {
    now: Version,
    undo: Vec<Version>,
    redo: Vec<Version>,
}

impl Draft {
    pub fn new(puzzle: Puzzle, name: String) -> Self {
        Self { now: Version { puzzle, name: Some(name), heading: String::new() }, undo: Vec::new(), redo: Vec::new() }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.now.puzzle
    }

    pub fn title(&self) -> &str {
        self.heading().or(self.now.name.as_deref()).unwrap_or("Your puzzle")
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
        self.now.name = Some(name);
    }

    /// With no `name`, the puzzle counts as unsaved.
    pub fn replace(&mut self, puzzle: Puzzle, name: Option<String>) {
        if puzzle != self.now.puzzle {
            self.undo.push(std::mem::replace(&mut self.now, Version { puzzle, name, heading: String::new() }));
            self.redo.clear();
        } else if name.is_some() {
            self.now.name = name;
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.undo.pop() {
            self.redo.push(std::mem::replace(&mut self.now, earlier));
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redo.pop() {
            self.undo.push(std::mem::replace(&mut self.now, later));
        }
    }

    fn edit(&mut self, size: usize, kept: impl Fn(&Clue) -> bool, added: Option<Clue>) {
        let old = self.puzzle();
        let boxes = if size == old.size() { old.boxes() } else { old.boxes().and(Boxes::for_size(size)) };
        self.change(Puzzle::from_clues(size, old.clues().filter(kept).chain(added)).with_boxes(boxes));
    }

    fn change(&mut self, puzzle: Puzzle) {
        let heading = self.now.heading.clone();
        self.replace(puzzle, None);
        self.now.heading = heading;
    }

    pub fn set_boxes(&mut self, boxes: Option<Boxes>) {
        self.change(self.puzzle().clone().with_boxes(boxes));
    }

    /// In place of any sign between its cells.
    pub fn set_sign(&mut self, sign: Sign) {
        if !self.puzzle().signs().contains(&sign) {
            self.edit(self.puzzle().size(), |&clue| clue != Clue::Sign(sign.reversed()), Some(Clue::Sign(sign)));
        }
    }

    pub fn set_given(&mut self, cell: Cell, value: Option<Value>) {
        let elsewhere = |clue: &Clue| !matches!(*clue, Clue::Given(given, _) if given == cell);
        self.edit(self.puzzle().size(), elsewhere, value.map(|value| Clue::Given(cell, value)));
    }

    /// From no sign to <, to >, and to none again.
    pub fn cycle_sign(&mut self, a: Cell, b: Cell) {
        let less = Sign { less: a.min(b), greater: a.max(b) };
        let greater = less.reversed();
        let next = match [less, greater].map(|sign| self.puzzle().signs().contains(&sign)) {
            [_, true] => None,
            [true, _] => Some(greater),
            _ => Some(less),
        };
        let elsewhere = |&clue: &Clue| clue != Clue::Sign(less) && clue != Clue::Sign(greater);
        self.edit(self.puzzle().size(), elsewhere, next.map(Clue::Sign));
    }

    pub fn start_blank(&mut self, size: usize) {
        self.edit(size, |_| false, None);
    }

    /// Keeps the clues that still fit.
    pub fn resize(&mut self, size: usize) {
        let fits = |clue: &Clue| match *clue {
            Clue::Given(cell, value) => cell.is_on(size) && value.number() <= size,
            Clue::Sign(sign) => sign.less.is_on(size) && sign.greater.is_on(size),
        };
        self.edit(size, fits, None);
    }
}
