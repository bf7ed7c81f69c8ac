//! Depth-first search on an explicit stack, so that it can pause before any node.

use super::Sink;
use super::backjump::ConflictSets;
use super::board::Mark;
use super::engine::Engine;
use super::ordering::{Weights, choose_cell, choose_value, values_to_try};
use crate::puzzle::{Cell, Domain, Grid, Network, Puzzle, Solution, Value};
use crate::trace::{CellOrder, Counts, Event, Inference, Outcome, Strategy};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub cell: Cell,
    pub value: Value,
    /// Made by hand.
    pub steered: bool,
}

/// One level of the search: a cell, and the values it has left to try.
#[derive(Clone, Copy)]
pub struct Frame {
    pub cell: Cell,
    untried: Domain,
    /// Where the trail stood when the cell was chosen.
    pub mark: Mark,
    weight: u32,
}

#[derive(Clone)]
pub struct Search {
    engine: Engine,
    weights: Weights,
    conflict_sets: ConflictSets,
    /// The assignments in force.
    path: Vec<Frame>,
    /// The cell to be assigned next. It has a value to try.
    next: Result<Frame, Outcome>,
    /// Whether `next` has yet to try any value.
    fresh: bool,
    steered_value: Option<Decision>,
    /// Whether every cell so far was the ordering's own choice.
    in_order: bool,
}

impl Search {
    /// Does the set-up, and stops before the first node.
    pub fn new(puzzle: &Puzzle, network: Arc<Network>, strategy: Strategy, sink: &mut impl Sink) -> Self {
        let mut engine = Engine::new(puzzle, network, strategy);
        let alive = engine.set_up(puzzle, sink);
        let mut search = Self {
            weights: Weights::new(&engine),
            engine,
            conflict_sets: ConflictSets::default(),
            path: Vec::with_capacity(puzzle.size() * puzzle.size()),
            next: Err(Outcome::Unsolvable),
            fresh: true,
            steered_value: None,
            in_order: true,
        };
        if alive {
            search.next = search.descend(sink);
        }
        search
    }

    pub fn counts(&self) -> Counts {
        let board = &self.engine.board;
        Counts { checks: (self.engine.strategy.inference != Inference::Gac).then_some(board.checks), ..board.counts }
    }

    /// How the search ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.next.err()
    }

    pub fn solution(&self) -> Option<Solution> {
        let board = &self.engine.board;
        let solved = self.outcome() == Some(Outcome::Solved);
        solved.then(|| Grid::from_fn(board.size, |cell| board.value(cell).unwrap_or_default()))
    }

    /// Searches for at most `nodes` more nodes.
    pub fn run(&mut self, nodes: u64, sink: &mut impl Sink) -> Option<Outcome> {
        let Ok(mut frame) = self.next else { return self.outcome() };
        for _ in 0..nodes {
            if sink.is_full() {
                break;
            }
            match self.node(frame, sink) {
                Ok(next) => frame = next,
                Err(outcome) => {
                    self.next = Err(outcome);
                    return Some(outcome);
                }
            }
        }
        self.next = Ok(frame);
        None
    }

    /// Makes `decision` the next node. Refuses one that no search could make here.
    pub fn steer(&mut self, decision: Decision) -> bool {
        let Ok(frame) = &mut self.next else { return false };
        let mut steered = *frame;
        if decision.cell != frame.cell {
            if !self.fresh || self.engine.board.value(decision.cell).is_some() {
                return false;
            }
            let untried = values_to_try(&self.engine, decision.cell);
            steered = Frame { cell: decision.cell, untried, weight: 0, ..*frame };
        }
        let possible = steered.untried.contains(decision.value);
        if possible {
            self.in_order &= steered.cell == frame.cell;
            (*frame, self.steered_value) = (steered, Some(decision));
        }
        possible
    }

    /// Treats the solution just found as a dead end, so that `run` looks for another.
    pub fn reject_solution(&mut self) {
        if self.engine.strategy.cbj {
            self.conflict_sets.blame_everything(self.path.len());
        }
        self.next = self.retreat(&mut ());
    }

    /// Assigns, infers, and then goes deeper or backtracks as far as the next value to try.
    #[inline(always)]
    fn node(&mut self, mut frame: Frame, sink: &mut impl Sink) -> Result<Frame, Outcome> {
        let decision = self.steered_value.take().unwrap_or_else(|| {
            let value = choose_value(&self.engine, frame.cell, frame.untried).unwrap_or_default();
            Decision { cell: frame.cell, value, steered: false }
        });
        frame.untried -= Domain::only(decision.value);
        self.path.push(frame);
        let Err(dead_end) = self.engine.assign(decision, frame.weight, sink) else {
            return self.descend(sink);
        };
        if self.engine.strategy.order == CellOrder::Wdeg {
            self.weights.blame(dead_end, &self.engine.network.groups);
        }
        if self.engine.strategy.cbj {
            self.conflict_sets.blame(dead_end, &self.path, &self.engine.board);
        }
        self.retreat(sink)
    }

    #[inline(always)]
    fn descend(&mut self, sink: &mut impl Sink) -> Result<Frame, Outcome> {
        let previous = || self.path.last().filter(|_| self.in_order).map(|frame| frame.cell);
        let Some((cell, weight)) = choose_cell(&self.engine, &self.weights, previous) else {
            sink.emit(Event::Solution);
            return Err(Outcome::Solved);
        };
        self.fresh = true;
        let (untried, mark) = (values_to_try(&self.engine, cell), self.engine.board.mark());
        Ok(Frame { cell, untried, mark, weight })
    }

    #[inline(always)]
    fn retreat(&mut self, sink: &mut impl Sink) -> Result<Frame, Outcome> {
        self.fresh = false;
        while let Some(frame) = self.path.pop() {
            self.engine.board.backtrack(frame.cell, false, sink);
            if !frame.untried.is_empty() {
                self.engine.board.restore(frame.mark);
                return Ok(frame);
            }
            if self.engine.strategy.cbj {
                self.engine.board.restore(frame.mark);
                self.backjump(frame.cell, sink);
            }
        }
        Err(Outcome::Unsolvable)
    }

    fn backjump(&mut self, exhausted: Cell, sink: &mut impl Sink) {
        let pruned = self.engine.strategy.inference != Inference::Bt;
        let kept = self.conflict_sets.jump(exhausted, pruned, &self.path, &self.engine.board);
        for frame in self.path.drain(kept..).rev() {
            self.engine.board.backtrack(frame.cell, true, sink);
        }
    }
}
