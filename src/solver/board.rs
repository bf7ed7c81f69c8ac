//! The solver's domains, with a trail to undo them.

use super::Sink;
use super::slot::{Key, Slot};
use super::unassigned::{OpenNeighbours, Unassigned};
use crate::csp::{Csp, Domain, MAX_VARS, Neighbour, Network, Value, Var, Vars};
use crate::random::Random;
use crate::trace::{Counts, Event, Reason};

/// A domain has been emptied, or a constraint broken.
#[derive(Clone, Copy)]
pub struct DeadEnd {
    pub var: Var,
    pub reason: Reason,
}

pub type Inferred = Result<(), DeadEnd>;

/// A place on the trail, to come back to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(u16);

#[derive(Clone)]
pub struct Board {
    pub vars: Vars,
    rows: usize,
    slots: [Slot; MAX_VARS],
    keys: [Key; MAX_VARS],
    ranked: Vec<Var>,
    values: [Option<Value>; MAX_VARS],
    unassigned: Unassigned,
    /// Has room for each variable to lose its values one by one, and one to spare, so the search never stops to grow it.
    trail: Box<[Slot]>,
    top: usize,
    pub counts: Counts,
    pub checks: u64,
}

impl Board {
    pub fn new(csp: &Csp, ties: Option<u64>) -> Self {
        let mut ranked: Vec<Var> = csp.vars.iter().filter(|&var| csp.given(var).is_none()).collect();
        if let Some(seed) = ties {
            Random::new(seed).shuffle(&mut ranked);
        }
        let mut board = Self {
            vars: csp.vars,
            rows: csp.vars.rows(),
            slots: [Slot::GIVEN; MAX_VARS],
            keys: [Key::ASSIGNED; MAX_VARS],
            values: [None; MAX_VARS],
            trail: vec![Slot::GIVEN; ranked.len() * (csp.values.len() + 1) + 1].into(),
            top: 0,
            unassigned: Unassigned::new(csp),
            ranked,
            counts: Counts::default(),
            checks: 0,
        };
        for (var, value) in csp.givens() {
            board.values[var.slot()] = Some(value);
        }
        for rank in 0..board.ranked.len() {
            let var = board.ranked[rank];
            board.unassigned.toggle(var);
            board.put(var, Slot::new(var, rank, csp.declared[var]));
        }
        board
    }

    #[inline(always)]
    fn put(&mut self, var: Var, slot: Slot) {
        self.slots[var.slot()] = slot;
        self.keys[var.slot()] = slot.key();
    }

    #[inline(always)]
    pub fn slot(&self, var: Var) -> Slot {
        self.slots[var.slot()]
    }

    /// The domain of an unassigned variable, and nothing for any other.
    #[inline(always)]
    pub fn open(&self, var: Var) -> Domain {
        self.slot(var).open()
    }

    #[inline(always)]
    pub fn value(&self, var: Var) -> Option<Value> {
        self.values[var.slot()]
    }

    pub fn domain(&self, var: Var) -> Domain {
        self.value(var).map_or(self.open(var), Domain::only)
    }

    /// The variables that are not given, in the order that breaks ties.
    pub fn ranked(&self) -> impl Iterator<Item = Var> {
        self.ranked.iter().copied()
    }

    /// The unassigned variables, in the order that breaks ties.
    pub fn unassigned(&self) -> impl Iterator<Item = Var> {
        self.ranked().filter(|var| self.keys[var.slot()].is_unassigned())
    }

    /// The variable's unassigned neighbours, in order. Assigned ones may be among them, as those lose nothing.
    #[inline(always)]
    pub fn open_neighbours<'a>(&self, network: &'a Network, var: Var) -> OpenNeighbours<'a> {
        self.unassigned.among(network.neighbours(var), var)
    }

    /// The neighbour's open values that would break a constraint with `var = value` and the other assigned variables.
    #[inline(always)]
    pub fn clashing(&self, network: &Network, var: Var, value: Value, neighbour: Neighbour) -> Domain {
        let value_of = |other| if other == var { Some(value) } else { self.value(other) };
        network.clashing(var, neighbour, self.open(neighbour.var), value_of)
    }

    /// The first unassigned variable, given that none comes before `start`.
    pub fn first_unassigned(&self, start: Option<Var>) -> Option<Var> {
        let start = start.map_or(0, |var| self.slot(var).key().rank());
        self.ranked[start..].iter().copied().find(|var| self.keys[var.slot()].is_unassigned())
    }

    /// The first of the unassigned variables with the fewest values. Inlined, it does not always vectorise.
    #[inline(never)]
    pub fn smallest(&self) -> Option<Var> {
        const LANES: usize = 16;
        let mut least = [Key::ASSIGNED; LANES];
        for start in [0, LANES] {
            if start < self.vars.width() {
                for row in &self.keys.as_chunks::<{ Var::ROW }>().0[..self.rows] {
                    least = std::array::from_fn(|lane| least[lane].min(row[start + lane]));
                }
            }
        }
        let key = least.into_iter().fold(Key::ASSIGNED, Key::min);
        key.is_unassigned().then(|| self.ranked[key.rank()])
    }

    #[inline(always)]
    pub fn emit(&mut self, event: Event, sink: &mut impl Sink) {
        self.counts.add(&event);
        sink.emit(event);
    }

    /// Checks each value of the neighbour, and removes those that `var` forbids.
    #[inline(always)]
    pub fn prune(&mut self, var: Var, neighbour: &Neighbour, forbidden: Domain, sink: &mut impl Sink) -> Inferred {
        let Neighbour { var: target, relation, .. } = *neighbour;
        let slot = self.slot(target);
        self.checks += slot.size();
        // About half the neighbours lose a value, so removing nothing is cheaper than a branch.
        self.remove(target, slot.open() & forbidden, || Reason::arc(var, relation), sink)
    }

    /// The only way that a value leaves a domain in sight of the sink. `values` must all be in it, and may be none.
    /// A search that only counts needs the reason only at a dead end, so it is worked out on demand.
    #[inline(always)]
    pub fn remove(&mut self, var: Var, values: Domain, reason: impl Fn() -> Reason, sink: &mut impl Sink) -> Inferred {
        let before = self.open(var);
        // As `emit` would, but without counting the values twice.
        self.counts.pruned += self.narrow(var, values);
        if !values.is_empty() {
            sink.emit(Event::Prune { var, values, reason: reason() });
        }
        if before == values && !before.is_empty() {
            self.emit(Event::Wipeout { var }, sink);
            return Err(DeadEnd { var, reason: reason() });
        }
        Ok(())
    }

    /// Plain backtracking prunes nothing, but its orderings still need to know which values are legal.
    /// Returns how many went.
    #[inline(always)]
    pub fn narrow(&mut self, var: Var, values: Domain) -> u64 {
        let (slot, count) = (self.slot(var), values.quick_len());
        self.save(slot, !values.is_empty());
        self.put(var, slot.without(values, count));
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

    /// The places on the trail where `var` changed.
    pub fn changes_of(&self, var: Var) -> impl Iterator<Item = Mark> {
        self.trail[..self.top]
            .iter()
            .enumerate()
            .filter(move |(_, entry)| entry.var() == var)
            .map(|(at, _)| Mark(at as u16))
    }

    #[inline(always)]
    pub fn assign(&mut self, var: Var, value: Value) {
        let slot = self.slot(var);
        self.save(slot, true);
        self.put(var, slot.assigned());
        self.values[var.slot()] = Some(value);
        self.unassigned.toggle(var);
    }

    /// The domains come back with `restore`, which need be called only once for a run of backtracks.
    #[inline(always)]
    pub fn backtrack(&mut self, var: Var, jumped: bool, sink: &mut impl Sink) {
        self.values[var.slot()] = None;
        self.unassigned.toggle(var);
        self.emit(Event::Backtrack { var, jumped }, sink);
    }

    #[inline(always)]
    pub fn restore(&mut self, Mark(mark): Mark) {
        let mark = usize::from(mark);
        // `put`, written out so that the trail can stay borrowed and needs no bounds checks.
        let Self { slots, keys, trail, .. } = self;
        for &slot in trail[mark..self.top].iter().rev() {
            slots[slot.var().slot()] = slot;
            keys[slot.var().slot()] = slot.key();
        }
        self.top = mark;
    }
}
