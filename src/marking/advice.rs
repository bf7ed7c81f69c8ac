//! A mistake in words that a student can act on: what is wrong, what should have happened, and the usual cause.

use super::legality::{Legality, compatible};
use super::{Expectation, Mistake};
use crate::puzzle::{Cell, Value};
use crate::trace::files::Loaded;
use crate::trace::{CellOrder, Choice, Event, Inference, Position, Step, Strategy};
use crate::words::{alternatives, count, list};

struct Case<'a> {
    loaded: &'a Loaded,
    strategy: Strategy,
    /// The board just before the faulty line.
    board: &'a Position,
    legal: &'a Legality,
}

/// The cell to look at, and the message.
pub fn advise(
    loaded: &Loaded,
    expected: Expectation,
    board: &Position,
    legal: &Legality,
    mistake: &Mistake,
) -> (Option<Cell>, String) {
    let case = Case { loaded, strategy: expected.strategy, board, legal };
    let (cell, text) = case.describe(mistake);
    let place = case.place(board.step + 1);
    (cell, format!("{}{}: {text}", place[..1].to_uppercase(), &place[1..]))
}

impl Case<'_> {
    fn place(&self, step: Step) -> String {
        self.loaded.line_of(step).map_or(format!("step {step}"), |line| format!("line {line}"))
    }

    fn latest(&self) -> String {
        self.board.path.last().map_or("the set-up".to_owned(), |choice| format!("{} = {}", choice.cell, choice.value))
    }

    fn describe(&self, mistake: &Mistake) -> (Option<Cell>, String) {
        let (cell, text) = match *mistake {
            Mistake::UnjustifiedPrune { cell, value } => (
                cell,
                format!(
                    "you remove {value} from {cell}, but it is still legal there. {}",
                    self.why_pruned(cell, value)
                ),
            ),
            Mistake::FalseWipeout { cell, legal } => {
                let cause = legal.into_iter().find_map(|value| self.not_restored(cell, value));
                let cause = cause.unwrap_or("Does your test for an empty domain look at the right cell?".to_owned());
                (cell, format!("you report {cell} empty, but it can still be {}. {cause}", alternatives(legal)))
            }
            Mistake::MissedWipeout => return (self.legal.dead, self.missed_dead_end()),
            Mistake::MissedPrune { cell, value } => {
                (cell, format!("{cell} still holds {value}, {}", self.why_illegal(cell, value)))
            }
            Mistake::SkippedValue { cell, untried } => {
                let cause = untried.into_iter().find_map(|value| self.not_restored(cell, value));
                let cause = cause.unwrap_or("Does your loop go on to the next value after one fails?".to_owned());
                (cell, format!("you leave {cell} without trying {}, which is legal there. {cause}", list(untried)))
            }
            Mistake::MissedBacktrack { cell } => {
                let advice = "Does your search return failure when a cell runs out of values?";
                (
                    cell,
                    format!(
                        "{cell} has no value left to try, so {} should be undone before any other choice. {advice}",
                        self.latest()
                    ),
                )
            }
            Mistake::BadValue { cell, value, tried } => (cell, self.bad_value(cell, value, tried)),
            Mistake::WrongCell { cell, ref choices } => (cell, self.wrong_cell(cell, choices)),
            Mistake::BadBacktrack { cell } if self.board.path.is_empty() => {
                (cell, format!("you undo {cell}, but nothing is assigned. Do you log one backtrack twice?"))
            }
            Mistake::BadBacktrack { cell } => {
                let advice = "Each assignment needs its own backtrack line, newest first.";
                (cell, format!("you undo {cell}, but the latest assignment is {}. {advice}", self.latest()))
            }
            Mistake::EarlyBacktrack { cell } => (cell, self.early_backtrack()),
            Mistake::FalseSolution { cell } => {
                let flaw = self
                    .board
                    .value(cell)
                    .map_or("has no value".to_owned(), |value| format!("= {value} breaks a constraint"));
                (
                    cell,
                    format!(
                        "you report a solution, but {cell} {flaw}. Do you log every assignment, and test every constraint?"
                    ),
                )
            }
            Mistake::FalseConflict { cell, other } => {
                let advice = "Do you compare only assigned cells, with each sign the right way round?";
                (cell, format!("you report that {cell} clashes with {other}, but they break no constraint. {advice}"))
            }
        };
        (Some(cell), text)
    }

    fn why_pruned(&self, cell: Cell, value: Value) -> String {
        let trace = &self.loaded.trace;
        let survives = |inference| {
            let start =
                Legality::at_start(&trace.puzzle, &trace.network, Strategy { inference, ..Strategy::default() });
            let end = self.board.path.iter().fold(start, |legal, choice| {
                let mut next = legal.after(&trace.network, choice.cell, choice.value, inference);
                next.collapsed |= legal.collapsed || !legal.values[choice.cell].contains(choice.value);
                next
            });
            // After a collapse nothing survives, which says nothing about this one value.
            end.collapsed && self.unsupported(cell, value).is_none()
                || end.values[cell].contains(value) && !end.collapsed
        };
        let latest = self.board.path.last().map(|choice| trace.network.relation(choice.cell, cell));
        match self.strategy.inference {
            Inference::Bt | Inference::Fc if !survives(Inference::Mac) => {
                "The removal is sound, but it is arc consistency: forward checking prunes only against assigned cells."
                    .to_owned()
            }
            Inference::Mac if !survives(Inference::Gac) => {
                "The removal is sound, but it takes all-different on a whole line, which is more than arc consistency."
                    .to_owned()
            }
            _ if latest.is_some_and(|relation| relation.has_sign()) => {
                format!("The sign with {} allows it: is your comparison reversed, or off by one?", self.latest())
            }
            _ => format!(
                "It does not clash with {}: do you prune only cells that share a line or a sign?",
                self.latest()
            ),
        }
    }

    /// A neighbour none of whose legal values goes with `cell = value`.
    fn unsupported(&self, cell: Cell, value: Value) -> Option<Cell> {
        let neighbours = self.loaded.trace.network.neighbours(cell).iter();
        let mut blocking =
            neighbours.filter(|n| !self.legal.values[n.cell].into_iter().any(|v| compatible(n.relation, value, v)));
        blocking.clone().find(|n| self.legal.assigned[n.cell]).or_else(|| blocking.next()).map(|n| n.cell)
    }

    fn why_illegal(&self, cell: Cell, value: Value) -> String {
        let Some(other) = self.unsupported(cell, value) else {
            return "which propagation rules out. Do you go on until nothing changes?".to_owned();
        };
        match (self.board.value(other), cell.shared_line(other)) {
            (Some(theirs), Some(line))
                if theirs == value && !self.loaded.trace.network.relation(cell, other).has_sign() =>
            {
                format!("though {other} = {value} is in the same {0}. Do you prune the whole {0}?", line.axis.name())
            }
            (Some(theirs), _) => {
                format!("which its sign with {other} = {theirs} rules out. Do you prune signs, in both directions?")
            }
            _ => format!(
                "which no value left in {other} supports. When a domain shrinks, do you revise its neighbours again?"
            ),
        }
    }

    fn missed_dead_end(&self) -> String {
        let (latest, dead) = (self.latest(), list(self.legal.dead));
        if self.strategy.inference == Inference::Bt {
            return format!("you go deeper, but {latest} breaks a constraint. Do you test every row, column and sign?");
        }
        let unpruned = self.legal.dead.and_then(|cell| Some((cell, self.board.domain(cell).min()?)));
        let cause = match unpruned {
            Some((cell, value)) => format!("In your log it still holds {value}, {}", self.why_illegal(cell, value)),
            None => "Do you test for an empty domain after pruning?".to_owned(),
        };
        format!("you go deeper, but after {latest} the cell {dead} has no legal value, so this is a dead end. {cause}")
    }

    fn bad_value(&self, cell: Cell, value: Value, tried: bool) -> String {
        match self.board.value(cell) {
            Some(held) => {
                format!("you assign {cell}, which already is {held}. Do you skip givens, and log each backtrack?")
            }
            None if tried => {
                format!("you try {cell} = {value} a second time here. Does your loop move on after a value fails?")
            }
            None => {
                format!("you try {cell} = {value}, which is not legal. Do you take values from the current domain?")
            }
        }
    }

    fn wrong_cell(&self, cell: Cell, choices: &[Cell]) -> String {
        let (right, size) = (alternatives(choices), |cell: Cell| count(self.legal.values[cell].len(), "value"));
        let stale = choices
            .iter()
            .chain([&cell])
            .find_map(|&c| self.legal.values[c].into_iter().find_map(|v| self.not_restored(c, v)));
        match self.strategy.order {
            CellOrder::Naive => {
                format!("you choose {cell}, but the first unassigned cell is {right}. Do you go row by row?")
            }
            _ if size(cell) == size(choices[0]) => {
                format!(
                    "you choose {cell}, but of the tied cells {right} has the most constraints with unassigned cells."
                )
            }
            _ => {
                let cause = stale.map_or("Do you count the current domains afresh at each choice?".to_owned(), |c| {
                    format!("Look at {cell}. {c}")
                });
                format!(
                    "you choose {cell} with {}, but MRV takes {right} with {}. {cause}",
                    size(cell),
                    size(choices[0])
                )
            }
        }
    }

    fn early_backtrack(&self) -> String {
        if self.strategy.inference == Inference::Bt {
            return format!(
                "you undo {}, which breaks no constraint. Do you log every value you try below it?",
                self.latest()
            );
        }
        let stale = self.legal.open_cells().find_map(|cell| {
            let causes: Option<Vec<_>> =
                self.legal.values[cell].into_iter().map(|v| self.not_restored(cell, v)).collect();
            Some(format!("Look at {cell}. {}", causes?.first()?))
        });
        let cause = stale.unwrap_or(
            "Does your backtrack restore domains, and does your search go deeper when none is empty?".to_owned(),
        );
        format!("you undo {}, but every unassigned cell still has a legal value. {cause}", self.latest())
    }

    /// The classic bug: the value was last seen being pruned under an assignment since undone.
    fn not_restored(&self, cell: Cell, value: Value) -> Option<String> {
        /// Enough to find a recent cause, and a bound on the time that advice takes.
        const LOOK_BACK: Step = 20_000;
        let events = &self.loaded.trace.events;
        let start = self.board.step.saturating_sub(LOOK_BACK);
        let mut pruned_at = None;
        for (step, event) in (start + 1..=self.board.step).zip(events.after(start)) {
            match event {
                Event::Prune { cell: c, values, .. } if c == cell && values.contains(value) => pruned_at = Some(step),
                Event::Assign { cell: c, value: v, .. } if (c, v) == (cell, value) => pruned_at = None,
                _ => {}
            }
        }
        let then = events.seek(pruned_at?);
        let Choice { cell: tried, value: with, .. } = *then.path.last()?;
        let undone = crate::replay::subtree_end(&self.loaded.trace, &then, then.path.len() - 1)?.step;
        let place = self.place(undone);
        (undone <= self.board.step).then(|| {
            format!("It lost {value} when you tried {tried} = {with}, which you undid on {place}. Does your backtrack restore domains?")
        })
    }
}
