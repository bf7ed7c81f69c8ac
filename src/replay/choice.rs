//! Why this cell: what the ordering compared.

use crate::puzzle::{Cell, Domain, Network, Value};
use crate::trace::{CellOrder, Position, Trace};
use crate::words;

/// The values that break no constraint with a given or assigned cell.
pub fn legal_values(network: &Network, board: &Position, cell: Cell) -> Domain {
    network.neighbours(cell).iter().fold(Domain::full(board.size()), |legal, n| {
        let forbidden = board.value(n.cell).map(|value| network.relation(n.cell, cell).forbids(Domain::only(value)));
        legal - forbidden.unwrap_or_default()
    })
}

/// The values of a cell that an ordering counts.
fn counted_values(trace: &Trace, board: &Position, cell: Cell) -> Domain {
    if trace.never_prunes() { legal_values(&trace.network, board, cell) } else { board.domain(cell) }
}

/// Whether none of the `untried` values would rule out fewer of the neighbours' values than `value`.
pub fn is_least_constraining(trace: &Trace, board: &Position, cell: Cell, value: Value, untried: Domain) -> bool {
    let open = trace.network.neighbours(cell).iter().filter(|n| board.is_open(n.cell));
    let neighbours: Vec<_> = open.map(|n| (n.relation, counted_values(trace, board, n.cell))).collect();
    let cost = |value| -> usize {
        neighbours.iter().map(|&(relation, theirs)| (theirs & relation.forbids(Domain::only(value))).len()).sum()
    };
    untried.contains(value) && untried.into_iter().map(cost).min() == Some(cost(value))
}

/// The unassigned cells as an ordering sees them just before a choice.
pub struct Comparison {
    pub order: Option<CellOrder>,
    /// Each cell's number of values, in row-major order.
    pub sizes: Vec<(Cell, usize)>,
    /// The cells that the ordering may choose. Under `wdeg` and for a log, that is all of them.
    pub best: Vec<Cell>,
    /// Plain backtracking counts the legal values, though it tries them all.
    counts_legal: bool,
}

impl Comparison {
    pub fn new(trace: &Trace, board: &Position) -> Self {
        let sizes: Vec<_> = board.open_cells().map(|cell| (cell, counted_values(trace, board, cell).len())).collect();
        let order = trace.strategy.map(|strategy| strategy.order);
        let degree = |cell| trace.network.degree(cell, |other| board.is_open(other));
        Self { counts_legal: trace.never_prunes(), ..Self::of_sizes(order, sizes, degree) }
    }

    pub fn of_sizes(order: Option<CellOrder>, sizes: Vec<(Cell, usize)>, degree: impl Fn(Cell) -> usize) -> Self {
        let mut comparison = Self { order, best: Vec::new(), sizes, counts_legal: false };
        let all = comparison.sizes.iter().map(|entry| entry.0);
        comparison.best = match order {
            Some(CellOrder::Naive) => all.take(1).collect(),
            Some(CellOrder::Mrv) => comparison.smallest().collect(),
            Some(CellOrder::MrvDegree) => {
                let highest = comparison.smallest().map(&degree).max();
                comparison.smallest().filter(|&cell| Some(degree(cell)) == highest).collect()
            }
            Some(CellOrder::Wdeg) | None => all.collect(),
        };
        comparison
    }

    /// The cells with the fewest values.
    pub fn smallest(&self) -> impl Iterator<Item = Cell> {
        let fewest = self.sizes.iter().map(|entry| entry.1).min();
        self.sizes.iter().filter(move |entry| Some(entry.1) == fewest).map(|entry| entry.0)
    }

    pub fn size_of(&self, cell: Cell) -> usize {
        self.sizes.iter().find(|entry| entry.0 == cell).map_or(0, |entry| entry.1)
    }

    /// Why `cell` was chosen. Claims nothing that the board does not bear out.
    pub fn reason(&self, cell: Cell, weight: u32) -> String {
        let left = if self.counts_legal {
            words::count(self.size_of(cell), "legal value")
        } else {
            format!("{} left", words::count(self.size_of(cell), "value"))
        };
        let Some(order) = self.order.filter(|_| self.best.contains(&cell)) else { return format!("It has {left}") };
        let among_tied = match self.best.len() {
            tied if self.best[0] == cell => format!("first of {tied} tied"),
            tied => format!("one of {tied} tied"),
        };
        match (order, self.smallest().count(), self.best.len()) {
            (CellOrder::Naive, ..) => "Naive: the first unassigned cell".to_owned(),
            (CellOrder::Wdeg, ..) if weight == 0 => format!("dom/wdeg: {left}"),
            (CellOrder::Wdeg, ..) => format!("dom/wdeg: {left} for a weight of {weight}, the smallest ratio"),
            (_, 1, _) => format!("MRV: {left}, the fewest"),
            (CellOrder::Mrv, ..) => format!("MRV: {left}, {among_tied}"),
            (_, tied, 1) => format!("MRV: {left}, and the most constraints of {tied} tied"),
            _ => format!("MRV: {left} and the most constraints, {among_tied}"),
        }
    }
}
