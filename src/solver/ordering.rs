//! Which cell comes next, and which of its values.

use super::board::DeadEnd;
use super::engine::Engine;
use crate::puzzle::{Axis, Cell, Domain, Grid, Line, Value};
use crate::trace::{CellOrder, Inference, Reason};
use std::cmp::Reverse;

/// The weights of `wdeg`: each row, column and sign starts at 1, and gains 1 for each dead end that it causes.
#[derive(Clone)]
pub struct Weights {
    lines: [u32; Line::SLOTS],
    /// For each cell, the total over its signs.
    signs: Grid<u32>,
}

impl Weights {
    pub fn new(engine: &Engine) -> Self {
        let signs = Grid::from_fn(engine.board.size, |cell| engine.network.sign_neighbours(cell).len() as u32);
        Self { lines: [1; Line::SLOTS], signs }
    }

    pub fn blame(&mut self, DeadEnd { cell, reason }: DeadEnd) {
        let grow = |weight: &mut u32| *weight = (*weight + 1).min(u32::MAX / 4);
        let axis = match reason {
            Reason::Sign(other) => return [cell, other].into_iter().for_each(|end| grow(&mut self.signs[end])),
            Reason::HiddenSingle { line, .. } | Reason::Hall { line, .. } => line,
            Reason::Column(_) => Axis::Column,
            Reason::Row(_) | Reason::Unstated => Axis::Row,
        };
        grow(&mut self.lines[cell.line(axis).slot()]);
    }

    fn of(&self, cell: Cell) -> u32 {
        self.lines[cell.line(Axis::Row).slot()] + self.lines[cell.line(Axis::Column).slot()] + self.signs[cell]
    }
}

/// The next cell, with its weight where that decided. Under `naive`, every cell before `previous` is assigned.
#[inline(always)]
pub fn choose_cell(engine: &Engine, weights: &Weights, previous: impl Fn() -> Option<Cell>) -> Option<(Cell, u32)> {
    let board = &engine.board;
    match engine.strategy.order {
        CellOrder::Naive => Some((board.first_unassigned(previous())?, 0)),
        CellOrder::Mrv => Some((board.smallest()?, 0)),
        CellOrder::MrvDegree => Some((highest_degree(engine, board.smallest()?), 0)),
        CellOrder::Wdeg => match board.smallest()? {
            forced if !board.open(forced).has_several() => Some((forced, 0)),
            _ => smallest_per_weight(engine, weights),
        },
    }
}

fn highest_degree(engine: &Engine, smallest: Cell) -> Cell {
    let board = &engine.board;
    let tied = board.unassigned().filter(|&cell| board.slot(cell).size() == board.slot(smallest).size());
    let degree = |cell| engine.network.degree(cell, |other| board.value(other).is_none());
    tied.min_by_key(|&cell| Reverse(degree(cell))).unwrap_or(smallest)
}

fn smallest_per_weight(engine: &Engine, weights: &Weights) -> Option<(Cell, u32)> {
    let scored = engine.board.unassigned().map(|cell| (cell, engine.board.slot(cell).size(), weights.of(cell)));
    let best = scored.min_by(|a, b| (a.1 * u64::from(b.2)).cmp(&(b.1 * u64::from(a.2))));
    best.map(|(cell, _, weight)| (cell, weight))
}

/// The values that the search will try for a cell.
#[inline(always)]
pub fn values_to_try(engine: &Engine, cell: Cell) -> Domain {
    if engine.strategy.inference == Inference::Bt { Domain::full(engine.board.size) } else { engine.board.open(cell) }
}

#[inline(always)]
pub fn choose_value(engine: &Engine, cell: Cell, untried: Domain) -> Option<Value> {
    if engine.strategy.lcv && untried.has_several() { least_constraining(engine, cell, untried) } else { untried.min() }
}

fn least_constraining(engine: &Engine, cell: Cell, untried: Domain) -> Option<Value> {
    untried.into_iter().min_by_key(|&value| {
        let neighbours = engine.network.neighbours(cell).iter();
        neighbours.map(|n| (engine.board.open(n.cell) & n.relation.forbids(Domain::only(value))).len()).sum::<usize>()
    })
}
