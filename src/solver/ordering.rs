//! Which cell comes next, and which of its values.

use super::board::DeadEnd;
use super::engine::Engine;
use crate::puzzle::{Cell, Domain, Grid, Groups, Value};
use crate::trace::{CellOrder, Inference, Reason};
use std::cmp::Reverse;

/// The weights of `wdeg`: each group and sign starts at 1, and gains 1 for each dead end that it causes.
/// Each cell holds the total over its constraints.
#[derive(Clone)]
pub struct Weights(Grid<u32>);

impl Weights {
    pub fn new(engine: &Engine) -> Self {
        let network = &engine.network;
        let constraints = |cell| network.groups.holding(cell).count() + network.sign_neighbours(cell).len();
        Self(Grid::from_fn(engine.board.size, |cell| constraints(cell) as u32))
    }

    pub fn blame(&mut self, DeadEnd { cell, reason }: DeadEnd, groups: &Groups) {
        let scope = if let Reason::Sign(other) = reason { &[cell, other] } else { reason.scope(cell, groups) };
        for &cell in scope {
            self.0[cell] = self.0[cell].saturating_add(1);
        }
    }

    fn of(&self, cell: Cell) -> u32 {
        self.0[cell]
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
