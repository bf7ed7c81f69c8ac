//! The solver's domains, with a trail to undo them.

use super::Sink;
use super::unassigned::Unassigned;
use crate::puzzle::{Cell, Domain, MAX_SIZE, Puzzle, Value};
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

/// A place on the trail, to come back to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(u16);

#[derive(Clone)]
pub struct Board {
    pub size: usize,
    slots: [Slot; Cell::SLOTS],
    keys: [Key; Cell::SLOTS],
    ranked: Vec<Cell>,
    values: [Option<Value>; Cell::SLOTS],
    unassigned: Unassigned,
    /// Has room for each cell to lose its values one by one, and one to spare, so the search never stops to grow it.
    trail: Box<[Slot]>,
    top: usize,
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
            slots: [Slot::default(); Cell::SLOTS],
            keys: [ASSIGNED; Cell::SLOTS],
            values: [None; Cell::SLOTS],
            trail: vec![Slot::default(); ranked.len() * (size + 1) + 1].into(),
            top: 0,
            unassigned: Unassigned::default(),
            ranked,
            counts: Counts::default(),
            checks: 0,
        };
        for (cell, value) in puzzle.givens() {
            board.values[cell.slot()] = Some(value);
        }
        for rank in 0..board.ranked.len() {
            let cell = board.ranked[rank];
            board.unassigned.toggle(cell);
            board.put(cell, Slot::new(cell, rank, Domain::full(size)));
        }
        board
    }

    #[inline(always)]
    fn put(&mut self, cell: Cell, slot: Slot) {
        self.slots[cell.slot()] = slot;
        self.keys[cell.slot()] = slot.key();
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
        self.ranked.iter().copied().filter(|cell| self.keys[cell.slot()] != ASSIGNED)
    }

    /// See [`Unassigned::in_line_with`].
    #[inline(always)]
    pub fn unassigned_in_line_with(&self, cell: Cell) -> u64 {
        self.unassigned.in_line_with(cell, self.size)
    }

    /// The first unassigned cell, given that none comes before `start`.
    pub fn first_unassigned(&self, start: Option<Cell>) -> Option<Cell> {
        let start = start.map_or(0, |cell| self.slot(cell).rank());
        self.ranked[start..].iter().copied().find(|cell| self.keys[cell.slot()] != ASSIGNED)
    }

    /// The first of the unassigned cells with the fewest values. Inlined, it does not always vectorise.
    #[inline(never)]
    pub fn smallest(&self) -> Option<Cell> {
        const LANES: usize = 16;
        let mut least = [ASSIGNED; LANES];
        for start in [0, LANES] {
            if start < self.size {
                for row in &self.keys.as_chunks::<MAX_SIZE>().0[..self.size] {
                    least = std::array::from_fn(|lane| least[lane].min(row[start + lane]));
                }
            }
        }
        let key = least.into_iter().fold(ASSIGNED, Key::min);
        (key != ASSIGNED).then(|| self.ranked[key as usize % Cell::SLOTS])
    }

    #[inline(always)]
    pub fn emit(&mut self, event: Event, sink: &mut impl Sink) {
        self.counts.add(&event);
        sink.emit(event);
    }

    /// The only way that a value leaves a domain in sight of the sink. `values` must all be in it, and may be none.
    /// A search that only counts needs the reason only at a dead end, so it is worked out on demand.
    #[inline(always)]
    pub fn remove(
        &mut self,
        cell: Cell,
        values: Domain,
        reason: impl Fn() -> Reason,
        sink: &mut impl Sink,
    ) -> Result<(), DeadEnd> {
        let before = self.open(cell);
        // As `emit` would, but without counting the values twice.
        self.counts.pruned += self.narrow(cell, values);
        if !values.is_empty() {
            sink.emit(Event::Prune { cell, values, reason: reason() });
        }
        if before == values && !before.is_empty() {
            self.emit(Event::Wipeout { cell }, sink);
            return Err(DeadEnd { cell, reason: reason() });
        }
        Ok(())
    }

    /// Plain backtracking prunes nothing, but its orderings still need to know which values are legal.
    /// Returns how many went.
    #[inline(always)]
    pub fn narrow(&mut self, cell: Cell, values: Domain) -> u64 {
        let (slot, count) = (self.slot(cell), values.count_few());
        self.save(slot, !values.is_empty());
        self.put(cell, slot.without(values, count));
        count
    }

    #[inline(always)]
    fn save(&mut self, slot: Slot, changes: bool) {
        self.trail[self.top] = slot;
        self.top += usize::from(changes);
    }

    pub fn mark(&self) -> Mark {
        Mark(self.top as u16)
    }

    /// The places on the trail where `cell` changed.
    pub fn changes_of(&self, cell: Cell) -> impl Iterator<Item = Mark> {
        self.trail[..self.top]
            .iter()
            .enumerate()
            .filter(move |(_, entry)| entry.cell() == cell)
            .map(|(at, _)| Mark(at as u16))
    }

    #[inline(always)]
    pub fn assign(&mut self, cell: Cell, value: Value) {
        let slot = self.slot(cell);
        self.save(slot, true);
        self.slots[cell.slot()] = slot.without(slot.open(), slot.size());
        self.keys[cell.slot()] = ASSIGNED;
        self.values[cell.slot()] = Some(value);
        self.unassigned.toggle(cell);
    }

    /// The domains come back with `restore`, which need be called only once for a run of backtracks.
    #[inline(always)]
    pub fn backtrack(&mut self, cell: Cell, jumped: bool, sink: &mut impl Sink) {
        self.values[cell.slot()] = None;
        self.unassigned.toggle(cell);
        self.emit(Event::Backtrack { cell, jumped }, sink);
    }

    #[inline(always)]
    pub fn restore(&mut self, Mark(mark): Mark) {
        let mark = usize::from(mark);
        // `put`, written out so that the trail can stay borrowed and needs no bounds checks.
        let Self { slots, keys, trail, .. } = self;
        for &slot in trail[mark..self.top].iter().rev() {
            slots[slot.cell().slot()] = slot;
            keys[slot.cell().slot()] = slot.key();
        }
        self.top = mark;
    }
}
