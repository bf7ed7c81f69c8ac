//! The solver's domains, with a trail to undo them.

use super::Sink;
use crate::puzzle::{Cell, Domain, Puzzle, Value};
use crate::random::Random;
use crate::trace::{Counts, Event, Reason};

/// A domain has been emptied, or a constraint broken.
#[derive(Clone, Copy)]
pub struct DeadEnd {
    pub cell: Cell,
    pub reason: Reason,
}

/// One cell in one word, so that saving, restoring and pruning it are one operation each. From the top: the number
/// of its open values (6 bits), its rank in the order that breaks ties (10), the cell (16), and the values (32).
/// An assigned cell has no open values, so it loses none and costs no checks.
#[derive(Clone, Copy, Default)]
pub struct Slot(u64);

impl Slot {
    const SIZE: u32 = 58;
    const RANK: u32 = 48;
    const CELL: u32 = 32;

    fn new(cell: Cell, rank: usize, open: Domain) -> Self {
        let parts = [(open.len(), Self::SIZE), (rank, Self::RANK), (cell.slot(), Self::CELL)];
        Self(parts.into_iter().fold(open.bits().into(), |word, (part, shift)| word | (part as u64) << shift))
    }

    pub fn open(self) -> Domain {
        Domain::from_bits(self.0 as u32)
    }

    pub fn size(self) -> u64 {
        self.0 >> Self::SIZE
    }

    fn rank(self) -> usize {
        (self.0 >> Self::RANK) as usize % Cell::SLOTS
    }

    fn cell(self) -> Cell {
        Cell::from_slot((self.0 >> Self::CELL) as usize)
    }

    fn key(self) -> Key {
        (self.0 >> Self::RANK) as Key ^ Key::MIN
    }

    fn without(self, values: Domain, count: u64) -> Self {
        Self(self.0 - (u64::from(values.bits()) | count << Self::SIZE))
    }
}

/// Size, then rank, in one signed word: the smallest key is MRV's choice, and a minimum over `i16` vectorises
/// on every x86-64 and ARM processor.
type Key = i16;

const ASSIGNED: Key = Key::MAX;

#[derive(Clone)]
pub struct Board {
    pub size: usize,
    slots: Box<[Slot; Cell::SLOTS]>,
    keys: Box<[Key; Cell::SLOTS]>,
    ranked: Vec<Cell>,
    values: Box<[Option<Value>; Cell::SLOTS]>,
    trail: Vec<Slot>,
    pub counts: Counts,
    pub checks: u64,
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
            values: Box::new([None; Cell::SLOTS]),
            trail: Vec::with_capacity(size * size * size),
            ranked,
            counts: Counts::default(),
            checks: 0,
        };
        puzzle.givens().for_each(|(cell, value)| board.values[cell.slot()] = Some(value));
        for rank in 0..board.ranked.len() {
            board.put(Slot::new(board.ranked[rank], rank, Domain::full(size)));
        }
        board
    }

    #[inline(always)]
    fn put(&mut self, slot: Slot) {
        self.slots[slot.cell().slot()] = slot;
        self.keys[slot.rank()] = slot.key();
    }

    #[inline(always)]
    pub fn slot(&self, cell: Cell) -> Slot {
        self.slots[cell.slot()]
    }

    /// The domain of an unassigned cell, and nothing for any other.
    #[inline(always)]
    pub fn open(&self, cell: Cell) -> Domain {
        self.slot(cell).open()
    }

    #[inline(always)]
    pub fn value(&self, cell: Cell) -> Option<Value> {
        self.values[cell.slot()]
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
        let start = start.map_or(0, |cell| self.slot(cell).rank());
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
        let left = self.narrow(cell, values);
        self.emit(Event::Prune { cell, values, reason }, sink);
        if left.is_empty() {
            self.emit(Event::Wipeout { cell }, sink);
            return Err(DeadEnd { cell, reason });
        }
        Ok(())
    }

    /// Plain backtracking prunes nothing, but its orderings still need to know which values are legal.
    #[inline(always)]
    pub fn narrow(&mut self, cell: Cell, values: Domain) -> Domain {
        let slot = self.slot(cell);
        let narrowed = slot.without(values, values.count_few());
        self.trail.push(slot);
        (self.slots[cell.slot()], self.keys[slot.rank()]) = (narrowed, narrowed.key());
        narrowed.open()
    }

    /// Where the trail stands, to come back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The places on the trail where `cell` changed.
    pub fn changes_of(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.trail.iter().enumerate().filter(move |(_, entry)| entry.cell() == cell).map(|(mark, _)| mark)
    }

    #[inline(always)]
    pub fn assign(&mut self, cell: Cell, value: Value) {
        let slot = self.slot(cell);
        self.trail.push(slot);
        self.slots[cell.slot()] = slot.without(slot.open(), slot.size());
        self.keys[slot.rank()] = ASSIGNED;
        self.values[cell.slot()] = Some(value);
    }

    /// The domains come back with `restore`, which need be called only once for a run of backtracks.
    #[inline(always)]
    pub fn backtrack(&mut self, cell: Cell, jumped: bool, sink: &mut impl Sink) {
        self.values[cell.slot()] = None;
        self.emit(Event::Backtrack { cell, jumped }, sink);
    }

    #[inline(always)]
    pub fn restore(&mut self, mark: usize) {
        let Self { slots, keys, trail, .. } = self;
        for &slot in trail[mark..].iter().rev() {
            slots[slot.cell().slot()] = slot;
            keys[slot.rank()] = slot.key();
        }
        trail.truncate(mark);
    }
}
