//! The textbook's forward-checking table: a row for each assignment, with the domains after it.

use super::{after_node, is_dead_end};
use crate::puzzle::{Cell, Domain, Puzzle};
use crate::trace::{Choice, Position, Step, Trace};
use crate::words::join;
use std::ops::RangeInclusive;

pub struct DomainTable {
    /// The cells that are not given.
    pub columns: Vec<Cell>,
    pub rows: Vec<TableRow>,
}

pub struct TableRow {
    /// `start`, or the assignment.
    pub label: String,
    pub entries: Vec<Entry>,
    pub dead_end: bool,
}

pub struct Entry {
    pub domain: Domain,
    pub assigned: bool,
    /// Whether it differs from what it was before this row's assignment.
    pub changed: bool,
}

impl Entry {
    /// `1 3 4` for a domain, `=3` for an assigned cell, `empty` for a wipe-out.
    pub fn text(&self, separator: &str, empty: &str) -> String {
        match join(self.domain, separator) {
            values if self.assigned => format!("={values}"),
            values if values.is_empty() => empty.to_owned(),
            values => values,
        }
    }
}

fn label(choice: Option<&Choice>) -> String {
    choice.map_or("start".to_owned(), |choice| format!("{} = {}", choice.cell, choice.value))
}

impl DomainTable {
    /// The numbers of the nodes made within `steps`. Node 0 is the set-up.
    pub fn nodes(trace: &Trace, steps: &RangeInclusive<Step>) -> RangeInclusive<u64> {
        let made_by = |step| trace.events.seek(step).counts.nodes;
        let first = made_by(steps.start().saturating_sub(1)) + u64::from(made_by(*steps.start()) > 0);
        first..=made_by(*steps.end())
    }

    /// Whether a table of the whole puzzle fits on a card.
    pub fn suits(puzzle: &Puzzle) -> bool {
        let open = puzzle.cells().count() - puzzle.givens().count();
        (1..=16).contains(&open) && puzzle.size() <= 6
    }

    /// A row for the set-up and for each assignment in force, the last as far as it has come.
    pub fn of_path(trace: &Trace, board: &Position) -> Self {
        let is_variable = |&cell: &Cell| trace.givens_are_variables || trace.puzzle.given(cell).is_none();
        let columns: Vec<Cell> = trace.puzzle.cells().filter(is_variable).collect();
        let row = |depth: usize| {
            let choice = depth.checked_sub(1).map(|index| board.path[index]);
            let steps =
                choice.map_or(0, |choice| choice.step)..board.path.get(depth).map_or(Step::MAX, |next| next.step);
            let entry = |&cell: &Cell| match board.choice_of(cell).filter(|own| own.step < steps.end) {
                Some(own) => {
                    Entry { domain: Domain::only(own.value), assigned: true, changed: own.step == steps.start }
                }
                None => {
                    let losses = || board.trail.iter().filter(|loss| loss.cell == cell && loss.step < steps.end);
                    let domain = losses().fold(trace.puzzle.first_domain(cell), |domain, loss| domain - loss.values);
                    Entry { domain, assigned: false, changed: losses().any(|loss| steps.contains(&loss.step)) }
                }
            };
            let entries: Vec<Entry> = columns.iter().map(entry).collect();
            TableRow {
                label: label(choice.as_ref()),
                dead_end: entries.iter().any(|entry| entry.domain.is_empty()),
                entries,
            }
        };
        Self { rows: (0..=board.path.len()).map(row).collect(), columns }
    }

    pub fn new(trace: &Trace, nodes: RangeInclusive<u64>) -> Self {
        let columns: Vec<Cell> = trace.events.seek(0).open_cells().collect();
        let row = |node| {
            let step = after_node(trace, node);
            let board = trace.events.seek(step);
            let choice = board.path.last().filter(|_| node > 0);
            let before = trace.events.seek(choice.map_or(0, |choice| choice.step - 1));
            let entry = |&cell: &Cell| Entry {
                domain: board.domain(cell),
                assigned: !board.is_open(cell),
                changed: board.changes(cell) != before.changes(cell),
            };
            TableRow {
                label: label(choice),
                entries: columns.iter().map(entry).collect(),
                dead_end: board.counts.dead_ends() > before.counts.dead_ends() && is_dead_end(trace, &board),
            }
        };
        Self { rows: nodes.map(row).collect(), columns }
    }
}
