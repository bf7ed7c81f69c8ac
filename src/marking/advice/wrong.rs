//! What is wrong with the line, as a fact about the student's board.

use super::Case;
use crate::marking::causes::{first_omission, opponents, unsupported_in_log};
use crate::marking::verdict::Mistake;
use crate::puzzle::{Cell, Unit, Value};
use crate::trace::CellOrder;
use crate::words::{alternatives, count, list};

impl Case<'_> {
    /// The cell that it is about, and the sentence.
    pub(super) fn what_is_wrong(&self, mistake: &Mistake) -> (Option<Cell>, String) {
        let (judge, latest) = (self.judge, self.latest());
        let (cell, text) = match *mistake {
            Mistake::UnjustifiedPrune { cell, values } => {
                let they_are = if values.has_several() { "they are" } else { "it is" };
                (cell, format!("you remove {} from {cell}, but {they_are} still legal there", list(values)))
            }
            Mistake::FalseReason { cell, values, .. } => {
                (cell, format!("{cell} does lose {}, but not for the reason that is stated", list(values)))
            }
            Mistake::FalseWipeout { cell, legal } => {
                (cell, format!("you report {cell} empty, but it can still be {}", alternatives(legal)))
            }
            Mistake::MissedWipeout => return (judge.legal().dead, self.missed_dead_end()),
            Mistake::MissedPrune { cell, values } => {
                let value = values.min().unwrap_or_default();
                (cell, format!("you go on, but {cell} still holds {value}, {}", self.why_illegal(cell, value)))
            }
            Mistake::SkippedValue { cell, untried } => {
                (cell, format!("you leave {cell} without trying {}, which is legal there", list(untried)))
            }
            Mistake::MissedBacktrack { cell } if judge.board.path.is_empty() => {
                (cell, format!("{cell} has no value left to try, so the search should end"))
            }
            Mistake::MissedBacktrack { cell } => {
                (cell, format!("{cell} has no value left to try, so {latest} should be undone before any other choice"))
            }
            Mistake::BadValue { cell, value, tried } => (cell, self.bad_value(cell, value, tried)),
            Mistake::WrongCell { cell, ref choices } => (cell, self.wrong_cell(cell, choices)),
            Mistake::BadBacktrack { cell } if judge.board.depth_of(cell).is_none() => {
                (cell, format!("you undo {cell}, which is a given"))
            }
            Mistake::BadBacktrack { cell } => (cell, format!("you undo {cell}, but the latest assignment is {latest}")),
            Mistake::EarlyBacktrack { cell } if judge.legal().open_cells().next().is_none() => {
                (cell, format!("you undo {latest}, but the board is solved"))
            }
            Mistake::EarlyBacktrack { cell } if self.is_backtracking() => {
                (cell, format!("you undo {latest}, which breaks no constraint"))
            }
            Mistake::EarlyBacktrack { cell } => {
                (cell, format!("you undo {latest}, but every unassigned cell still has a legal value"))
            }
            Mistake::FalseSolution { cell } => match judge.board.value(cell) {
                Some(value) => (cell, format!("you report a solution, but {cell} = {value} breaks a constraint")),
                None => (cell, format!("you report a solution, but {cell} is not assigned")),
            },
            Mistake::FalseConflict { cell, other } => {
                (cell, format!("you report that {cell} clashes with {other}, but they break no constraint"))
            }
            Mistake::FalseOutcome { stated } => {
                let shown = if judge.solutions > 0 { "reach a solution" } else { "do not show that" };
                return (None, format!("the outcome is given as {}, but the events {shown}", stated.name()));
            }
        };
        (Some(cell), text)
    }

    pub(super) fn shared_unit(&self, cell: Cell, other: Cell) -> Option<Unit> {
        let groups = &self.judge.network.groups;
        groups.shared(cell, other).map(|group| groups.unit(group))
    }

    /// A clause on what rules out `cell = value`.
    pub(super) fn why_illegal(&self, cell: Cell, value: Value) -> String {
        let judge = self.judge;
        let Some(&(other, theirs)) = opponents(judge, cell, value).first() else {
            return match unsupported_in_log(judge, cell, value) {
                Some(other) => format!("which no value left in {other} supports"),
                None => "which propagation rules out".to_owned(),
            };
        };
        let given = if judge.board.depth_of(other).is_none() { "the given " } else { "" };
        match self.shared_unit(cell, other) {
            Some(unit) if theirs == value => {
                format!("though {given}{other} = {value} is in the same {unit}")
            }
            _ if judge.network.relation(cell, other).is_less() && value >= theirs => {
                format!("though it must be less than {given}{other} = {theirs}")
            }
            _ => format!("though it must be greater than {given}{other} = {theirs}"),
        }
    }

    /// A value that the log should have removed on the way to the dead end, if it has not got there.
    pub(super) fn left_in_dead_cell(&self) -> Option<(Cell, Value)> {
        let cell = self.judge.legal().dead?;
        let left = (cell, self.judge.held(cell).min()?);
        Some(first_omission(self.judge, cell).filter(|_| self.cascades()).unwrap_or(left))
    }

    fn missed_dead_end(&self) -> String {
        let (latest, dead) = (self.latest(), list(self.judge.legal().dead));
        match self.left_in_dead_cell() {
            Some((cell, value)) if self.is_backtracking() => {
                format!("you go deeper after {latest}, {}", self.why_illegal(cell, value))
            }
            _ => format!("you go deeper, but after {latest} the cell {dead} has no legal value, so this is a dead end"),
        }
    }

    fn bad_value(&self, cell: Cell, value: Result<Value, i64>, tried: bool) -> String {
        let judge = self.judge;
        match (value, judge.puzzle.given(cell), judge.board.value(cell)) {
            (Err(number), ..) => format!("you try {cell} = {number}, but the values are 1 to {}", judge.board.size()),
            (Ok(value), Some(given), _) if value != given => {
                format!("you try {cell} = {value}, but it is given as {given}")
            }
            (_, _, Some(held)) => format!("you assign {cell}, which already is {held}"),
            (Ok(value), ..) if tried => format!("you try {cell} = {value} a second time here"),
            (Ok(value), ..) => format!("you try {cell} = {value}, {}", self.why_illegal(cell, value)),
        }
    }

    fn wrong_cell(&self, cell: Cell, choices: &[Cell]) -> String {
        let (chooser, right) = (self.judge.chooser(), alternatives(choices));
        let [size, least] = [cell, choices[0]].map(|cell| count(chooser.size(cell), "legal value"));
        if self.judge.expectation.order() == Some(CellOrder::Naive) {
            format!("you choose {cell}, but the first unassigned cell is {right}")
        } else if size == least {
            let [degree, most] = [cell, choices[0]].map(|cell| chooser.degree(cell));
            format!("you choose {cell} with degree {degree}, but of the tied cells {right} has degree {most}")
        } else {
            format!("you choose {cell} with {size}, but MRV takes {right} with {least}")
        }
    }
}
