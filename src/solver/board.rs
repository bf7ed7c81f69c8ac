//! The solver's domains, with a trail to undo them.

use super::Sink;
use crate::puzzle::{Cell, Domain, Grid, Puzzle, Value};
use crate::random::Random;
use crate::trace::{Counts, Event, Reason};

/// A domain has been emptied, or a constraint broken.
#[derive(Clone, Copy)]
pub struct DeadEnd {
    pub cell: Cell,
    pub reason: Reason,
}

/// One cell as the inner loop reads it. An assigned cell has no open values, so it loses none and costs no checks.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub open: Domain,
    pub size: u16,
    /// The cell's place in the order that breaks ties.
    rank: u16,
}

/// Size, then rank, in one signed word: the smallest key is MRV's choice, and a minimum over `i16` vectorises
/// on every x86-64 and ARM processor.
type Key = i16;

const RANK_BITS: u32 = 10;
const ASSIGNED: Key = Key::MAX;

#[derive(Clone)]
pub struct Board {
    pub size: usize,
    slots: Box<[Slot; Cell::SLOTS]>,
    keys: Box<[Key; Cell::SLOTS]>,
    ranked: Vec<Cell>,
    values: Grid<Option<Value>>,
    trail: Vec<(Cell, Slot)>,
    pub counts: Counts,
    pub checks: u64,
}

/// Counting bits takes a dozen instructions where the build cannot assume `popcnt`.
#[inline(always)]
fn size_of(domain: Domain) -> u16 {
    if domain.has_several() { domain.len() as u16 } else { u16::from(!domain.is_empty()) }
}

impl Board {
    pub fn new(puzzle: &Puzzle, ties: Option<u64>) -> Self {
        let size = puzzle.size();
        let mut ranked: Vec<Cell> = puzzle.cells().filter(|&cell| puzzle.given(cell).is_none()).collect();
        if let Some(seed) = ties {
            Random::new(seed).shuffle(&mut ranked);
        }
        let mut board = Self {
            size,
            slots: Box::new([Slot::default(); Cell::SLOTS]),
            keys: Box::new([ASSIGNED; Cell::SLOTS]),
            values: Grid::from_fn(size, |cell| puzzle.given(cell)),
            trail: Vec::with_capacity(size * size * size),
            ranked,
            counts: Counts::default(),
            checks: 0,
        };
        for rank in 0..board.ranked.len() {
            board.put(board.ranked[rank], Slot { open: Domain::full(size), size: size as u16, rank: rank as u16 });
        }
        board
    }

    #[inline(always)]
    fn put(&mut self, cell: Cell, slot: Slot) {
        self.slots[cell.slot()] = slot;
        self.keys[usize::from(slot.rank) % Cell::SLOTS] = (slot.size << RANK_BITS | slot.rank) as Key ^ Key::MIN;
    }

    #[inline(always)]
    pub fn slot(&self, cell: Cell) -> Slot {
        self.slots[cell.slot()]
    }

    /// The domain of an unassigned cell, and nothing for any other.
    #[inline(always)]
    pub fn open(&self, cell: Cell) -> Domain {
        self.slot(cell).open
    }

    #[inline(always)]
    pub fn value(&self, cell: Cell) -> Option<Value> {
        self.values[cell]
    }

    pub fn domain(&self, cell: Cell) -> Domain {
        self.value(cell).map_or(self.open(cell), Domain::only)
    }

    /// The unassigned cells, in the order that breaks ties.
    pub fn unassigned(&self) -> impl Iterator<Item = Cell> {
        self.ranked.iter().zip(self.keys.iter()).filter(|&(_, &key)| key != ASSIGNED).map(|(&cell, _)| cell)
    }

    /// The first unassigned cell, given that none comes before `start`.
    pub fn first_unassigned(&self, start: Option<Cell>) -> Option<Cell> {
        let start = start.map_or(0, |cell| usize::from(self.slot(cell).rank));
        let found = self.keys[start..self.ranked.len()].iter().position(|&key| key != ASSIGNED);
        found.map(|offset| self.ranked[start + offset])
    }

    /// The first of the unassigned cells with the fewest values.
    #[inline(always)]
    pub fn smallest(&self) -> Option<Cell> {
        const LANES: usize = 16;
        let mut least = [ASSIGNED; LANES];
        for keys in &self.keys.as_chunks::<LANES>().0[..self.ranked.len().div_ceil(LANES)] {
            least = std::array::from_fn(|lane| least[lane].min(keys[lane]));
        }
        let key = least.into_iter().fold(ASSIGNED, Key::min);
        (key != ASSIGNED).then(|| self.ranked[key as usize % Cell::SLOTS])
    }

    #[inline(always)]
    pub fn emit(&mut self, event: Event, sink: &mut impl Sink) {
        self.counts.add(&event);
        sink.emit(event);
    }

    /// The only way that a value leaves a domain in sight of the sink. `values` must all be in it.
    #[inline(always)]
    pub fn remove(&mut self, cell: Cell, values: Domain, reason: Reason, sink: &mut impl Sink) -> Result<(), DeadEnd> {
        self.narrow(cell, values);
        self.emit(Event::Prune { cell, values, reason }, sink);
        if self.open(cell).is_empty() {
            self.emit(Event::Wipeout { cell }, sink);
            return Err(DeadEnd { cell, reason });
        }
        Ok(())
    }

    /// Plain backtracking prunes nothing, but its orderings still need to know which values are legal.
    #[inline(always)]
    pub fn narrow(&mut self, cell: Cell, values: Domain) {
        let slot = self.slot(cell);
        self.trail.push((cell, slot));
        self.put(cell, Slot { open: slot.open - values, size: slot.size - size_of(values), ..slot });
    }

    /// Where the trail stands, to come back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The places on the trail where `cell` changed.
    pub fn changes_of(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.trail.iter().enumerate().filter(move |(_, entry)| entry.0 == cell).map(|(mark, _)| mark)
    }

    #[inline(always)]
    pub fn assign(&mut self, cell: Cell, value: Value) {
        let slot = self.slot(cell);
        self.trail.push((cell, slot));
        self.slots[cell.slot()] = Slot { open: Domain::EMPTY, size: 0, ..slot };
        self.keys[usize::from(slot.rank) % Cell::SLOTS] = ASSIGNED;
        self.values[cell] = Some(value);
    }

    /// Undoes the assignment of `cell`, made at `mark`, and all since.
    #[inline(always)]
    pub fn unassign(&mut self, cell: Cell, mark: usize) {
        while self.trail.len() > mark
            && let Some((changed, slot)) = self.trail.pop()
        {
            self.put(changed, slot);
        }
        self.values[cell] = None;
    }
}
