//! The board at one step, with all that is needed to apply any later event to it.

use super::{Counts, Event, Reason, Step};
use crate::puzzle::{Cell, Domain, Grid, Puzzle, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct CellState {
    domain: Domain,
    /// The depth of its assignment, or 0.
    depth: u32,
    given: bool,
    changes: u32,
    nodes: u32,
}

/// An assignment in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub cell: Cell,
    pub value: Value,
    pub steered: bool,
    pub step: Step,
    /// The cell's domain just before.
    pub before: Domain,
    /// How many nodes came before this one.
    pub earlier_nodes: u32,
    earlier_dead_ends: u32,
    /// Only a faulty log assigns a cell that is taken, and so has one.
    earlier_depth: u32,
    trail_length: u32,
    failed_length: u32,
}

/// Values that a prune removed and that have not come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    pub cell: Cell,
    pub values: Domain,
    pub reason: Reason,
    pub step: Step,
}

/// An assignment that was undone, with everything under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subtree {
    pub cell: Cell,
    pub value: Value,
    pub jumped: bool,
    /// Whether a dead end was reported in it. A person, or a faulty solver, may undo without one.
    pub met_dead_end: bool,
    /// The steps of its assign and of its backtrack.
    pub start: Step,
    pub end: Step,
    pub nodes: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub step: Step,
    pub counts: Counts,
    cells: Grid<CellState>,
    pub path: Vec<Choice>,
    pub trail: Vec<Loss>,
    /// The undone children of the root and of each choice on the path, oldest first.
    failed: Vec<Subtree>,
}

impl Position {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::start(puzzle, false)
    }

    /// Some solvers leave a given unassigned, with its one value, until its turn comes.
    pub fn start(puzzle: &Puzzle, givens_are_variables: bool) -> Self {
        let cells = Grid::from_fn(puzzle.size(), |cell| CellState {
            domain: puzzle.first_domain(cell),
            depth: 0,
            given: puzzle.given(cell).is_some() && !givens_are_variables,
            changes: 0,
            nodes: 0,
        });
        Self { step: 0, counts: Counts::default(), cells, path: Vec::new(), trail: Vec::new(), failed: Vec::new() }
    }

    pub fn size(&self) -> usize {
        self.cells.size()
    }

    pub fn domain(&self, cell: Cell) -> Domain {
        self.cells[cell].domain
    }

    /// Neither given nor assigned.
    pub fn is_open(&self, cell: Cell) -> bool {
        !self.cells[cell].given && self.cells[cell].depth == 0
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        Cell::all(self.size()).filter(|&cell| self.is_open(cell))
    }

    /// The depth of the cell's assignment, counting from 1.
    pub fn depth_of(&self, cell: Cell) -> Option<usize> {
        Some(self.cells[cell].depth as usize).filter(|&depth| depth > 0)
    }

    pub fn choice_of(&self, cell: Cell) -> Option<&Choice> {
        self.path.get(self.depth_of(cell)? - 1)
    }

    /// The value of a given or assigned cell.
    pub fn value(&self, cell: Cell) -> Option<Value> {
        let given = || self.domain(cell).single().filter(|_| self.cells[cell].given);
        self.choice_of(cell).map(|choice| choice.value).or_else(given)
    }

    /// How often the cell's domain has changed so far.
    pub fn changes(&self, cell: Cell) -> u32 {
        self.cells[cell].changes
    }

    /// How often the cell has been assigned so far.
    pub fn nodes_at(&self, cell: Cell) -> u32 {
        self.cells[cell].nodes
    }

    /// The tries already undone under the first `depth` choices of the path.
    pub fn failed_under(&self, depth: usize) -> &[Subtree] {
        let start = depth.checked_sub(1).map_or(0, |parent| self.path[parent].failed_length as usize);
        let end = self.path.get(depth).map_or(self.failed.len(), |child| child.failed_length as usize);
        &self.failed[start..end]
    }

    /// Roughly what a copy costs, in entries.
    pub fn weight(&self) -> usize {
        self.size() * self.size() + self.path.len() + self.trail.len() + self.failed.len()
    }

    /// Takes any event, also a wrong one.
    #[inline(always)]
    pub fn apply(&mut self, event: &Event) {
        self.step += 1;
        match *event {
            Event::Assign { cell, value, steered, .. } => {
                let state = &mut self.cells[cell];
                self.path.push(Choice {
                    cell,
                    value,
                    steered,
                    step: self.step,
                    before: state.domain,
                    earlier_nodes: self.counts.nodes as u32,
                    earlier_dead_ends: self.counts.dead_ends() as u32,
                    earlier_depth: state.depth,
                    trail_length: self.trail.len() as u32,
                    failed_length: self.failed.len() as u32,
                });
                state.domain = Domain::only(value);
                state.depth = self.path.len() as u32;
                state.changes += 1;
                state.nodes += 1;
            }
            Event::Prune { cell, values, reason } => {
                let state = &mut self.cells[cell];
                let values = values & state.domain;
                // Some solvers also prune cells that have a value, to no effect.
                if !values.is_empty() && state.depth == 0 && !state.given {
                    state.domain -= values;
                    state.changes += 1;
                    self.trail.push(Loss { cell, values, reason, step: self.step });
                }
            }
            Event::Backtrack { cell, jumped } => {
                let depth = self.cells[cell].depth as usize;
                while depth > 0 && self.path.len() >= depth {
                    self.undo(jumped);
                }
            }
            Event::Wipeout { .. } | Event::Conflict { .. } | Event::Solution => {}
        }
        self.counts.add(event);
    }

    #[inline(always)]
    fn undo(&mut self, jumped: bool) {
        let Some(choice) = self.path.pop() else { return };
        for loss in &self.trail[choice.trail_length as usize..] {
            let state = &mut self.cells[loss.cell];
            state.domain |= loss.values;
            state.changes += 1;
        }
        self.trail.truncate(choice.trail_length as usize);
        let state = &mut self.cells[choice.cell];
        (state.domain, state.depth) = (choice.before, choice.earlier_depth);
        state.changes += 1;
        self.failed.truncate(choice.failed_length as usize);
        let (cell, value, nodes) = (choice.cell, choice.value, self.counts.nodes as u32 - choice.earlier_nodes);
        let met_dead_end = self.counts.dead_ends() as u32 > choice.earlier_dead_ends;
        self.failed.push(Subtree { cell, value, jumped, met_dead_end, start: choice.step, end: self.step, nodes });
    }
}
