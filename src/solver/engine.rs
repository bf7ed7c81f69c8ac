//! Inference: what follows from the givens, and from each assignment.

use super::all_different::AllDifferent;
use super::board::{Board, DeadEnd, Mark};
use super::{Decision, Sink};
use crate::puzzle::{Cell, Domain, GroupSet, MAX_SIZE, Neighbour, Network, Puzzle, Relation, Value, clashing_givens};
use crate::trace::{CellOrder, Event, Inference, Reason, Strategy};
use std::sync::{Arc, LazyLock};
use std::{array::from_fn, collections::VecDeque};

type Inferred = Result<(), DeadEnd>;

/// The cells whose arcs AC-3 has yet to revise, first in first out.
#[derive(Clone)]
pub struct Agenda {
    queue: VecDeque<Cell>,
    queued: Box<[bool; Cell::SLOTS]>,
}

impl Agenda {
    #[inline(always)]
    pub fn push(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.queued[cell.slot()], true) {
            self.queue.push_back(cell);
        }
    }

    fn pop(&mut self) -> Option<Cell> {
        self.queue.pop_front().inspect(|cell| self.queued[cell.slot()] = false)
    }
}

#[derive(Clone)]
pub struct Engine {
    pub(super) strategy: Strategy,
    pub(super) network: Arc<Network>,
    pub(super) board: Board,
    forbidden: &'static Forbidden,
    agenda: Agenda,
    all_different: AllDifferent,
}

impl Engine {
    pub fn new(puzzle: &Puzzle, network: Arc<Network>, strategy: Strategy) -> Self {
        let queue = VecDeque::with_capacity(puzzle.size() * puzzle.size());
        Self {
            strategy,
            all_different: AllDifferent::new(&network.groups),
            network,
            board: Board::new(puzzle, strategy.ties),
            forbidden: &FORBIDDEN,
            agenda: Agenda { queue, queued: Box::new([false; Cell::SLOTS]) },
        }
    }

    pub fn domain(&self, cell: Cell) -> Domain {
        self.board.domain(cell)
    }

    /// Everything before the first choice. Returns false if the puzzle is found to have no solution.
    pub fn set_up(&mut self, puzzle: &Puzzle, sink: &mut impl Sink) -> bool {
        if let Some((cell, other)) = clashing_givens(puzzle, &self.network) {
            self.board.emit(Event::Conflict { cell, other }, sink);
            return false;
        }
        let mut givens = puzzle.givens();
        let inferred = match (self.strategy.inference, self.strategy.sweeps) {
            (Inference::Bt, _) => {
                for (cell, value) in givens {
                    self.track_legal_values(cell, value);
                }
                Ok(())
            }
            (Inference::Fc, 0) => {
                givens.try_for_each(|(cell, value)| self.visit::<false>(cell, Domain::only(value), sink))
            }
            (Inference::Fc, sweeps) => self.sweep(sweeps, sink),
            _ => {
                for cell in givens.map(|given| given.0).chain(puzzle.cells()) {
                    self.agenda.push(cell);
                }
                self.propagate(sink)
            }
        };
        inferred.is_ok()
    }

    fn sweep(&mut self, sweeps: u32, sink: &mut impl Sink) -> Inferred {
        for _ in 0..sweeps {
            let mark = self.board.mark();
            Cell::all(self.board.size).try_for_each(|cell| self.visit::<false>(cell, self.domain(cell), sink))?;
            if self.board.mark() == mark {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, decision: Decision, weight: u32, sink: &mut impl Sink) -> Inferred {
        let Decision { cell, value, steered } = decision;
        let before = self.board.open(cell);
        self.board.assign(cell, value);
        self.board.emit(Event::Assign { cell, value, steered, weight }, sink);
        match self.strategy.inference {
            Inference::Bt => self.test(cell, value, sink),
            Inference::Fc => self.visit::<false>(cell, Domain::only(value), sink),
            // A cell that had one value has already had its effect.
            _ if !before.has_several() => Ok(()),
            _ => {
                self.agenda.push(cell);
                self.propagate(sink)
            }
        }
    }

    /// One assignment outside any search. Returns the mark that `undo` needs.
    pub fn try_value(&mut self, decision: Decision, sink: &mut impl Sink) -> Mark {
        let mark = self.board.mark();
        // A dead end shows in the events.
        let _ = self.assign(decision, 0, sink);
        mark
    }

    pub fn undo(&mut self, cell: Cell, mark: Mark, sink: &mut impl Sink) {
        self.board.backtrack(cell, false, sink);
        self.board.restore(mark);
    }

    /// Plain backtracking: looks back at the assigned neighbours.
    fn test(&mut self, cell: Cell, value: Value, sink: &mut impl Sink) -> Inferred {
        let forbidden = &self.forbidden[value.index()];
        for &Neighbour { cell: other, relation } in self.network.neighbours(cell) {
            let theirs = self.board.value(other).map_or(Domain::EMPTY, Domain::only);
            self.board.checks += u64::from(!theirs.is_empty());
            if theirs.meets(forbidden[relation.index()]) {
                self.board.emit(Event::Conflict { cell, other }, sink);
                return Err(DeadEnd { cell, reason: Reason::arc(other, relation, cell) });
            }
        }
        self.track_legal_values(cell, value);
        Ok(())
    }

    fn track_legal_values(&mut self, cell: Cell, value: Value) {
        if self.strategy.order != CellOrder::Naive || self.strategy.lcv {
            for neighbour in self.network.neighbours(cell) {
                let lost = self.board.open(neighbour.cell) & self.forbidden[value.index()][neighbour.relation.index()];
                if !lost.is_empty() {
                    self.board.narrow(neighbour.cell, lost);
                }
            }
        }
    }

    /// Removes from each unassigned neighbour the values that nothing in the cell's `domain` allows.
    #[inline(always)]
    fn visit<const CASCADE: bool>(&mut self, cell: Cell, domain: Domain, sink: &mut impl Sink) -> Inferred {
        let Self { network, board, agenda, forbidden, .. } = self;
        // While a cell has several values, only its signs can rule anything out.
        let neighbours = if domain.has_several() { network.sign_neighbours(cell) } else { network.neighbours(cell) };
        match domain.single() {
            // With no neighbour off its row and column, the board knows which of the neighbours are unassigned.
            Some(value) if neighbours.len() == 2 * (board.size - 1) => {
                let mut unassigned = board.unassigned_in_line_with(cell);
                while unassigned != 0 {
                    let neighbour = neighbours[unassigned.trailing_zeros() as usize];
                    let forbidden = forbidden[value.index()][neighbour.relation.index()];
                    revise::<CASCADE>(board, agenda, cell, neighbour, forbidden, sink)?;
                    unassigned &= unassigned - 1;
                }
            }
            _ => {
                for &neighbour in neighbours {
                    if board.value(neighbour.cell).is_none() {
                        revise::<CASCADE>(board, agenda, cell, neighbour, neighbour.relation.forbids(domain), sink)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn propagate(&mut self, sink: &mut impl Sink) -> Inferred {
        self.fixpoint(sink).inspect_err(|_| {
            while self.agenda.pop().is_some() {}
            self.all_different.changed = GroupSet::default();
        })
    }

    /// AC-3. Under `gac`, each time that settles, all-different looks for one thing more.
    fn fixpoint(&mut self, sink: &mut impl Sink) -> Inferred {
        loop {
            while let Some(cell) = self.agenda.pop() {
                self.all_different.changed.add(self.network.groups.holding(cell));
                self.visit::<true>(cell, self.domain(cell), sink)?;
            }
            if self.strategy.inference == Inference::Gac {
                self.all_different.propagate(&self.network.groups, &mut self.board, &mut self.agenda, sink)?;
            }
            if self.agenda.queue.is_empty() {
                return Ok(());
            }
        }
    }
}

/// Takes from an unassigned neighbour the values that `cell` forbids.
#[inline(always)]
fn revise<const CASCADE: bool>(
    board: &mut Board,
    agenda: &mut Agenda,
    cell: Cell,
    Neighbour { cell: other, relation }: Neighbour,
    forbidden: Domain,
    sink: &mut impl Sink,
) -> Inferred {
    board.checks += board.slot(other).size();
    let lost = board.open(other) & forbidden;
    if CASCADE {
        if lost.is_empty() {
            return Ok(());
        }
        agenda.push(other);
    }
    // Forward checking takes a value from about half the neighbours, so removing nothing is cheaper than a branch.
    board.remove(other, lost, || Reason::arc(cell, relation, other), sink)
}

/// `Relation::forbids`, for each value and relation.
type Forbidden = [[Domain; Relation::COUNT]; MAX_SIZE];

static FORBIDDEN: LazyLock<Forbidden> = LazyLock::new(|| {
    from_fn(|value| from_fn(|relation| Relation::from_index(relation).forbids(Domain::only(Value::from_index(value)))))
});
