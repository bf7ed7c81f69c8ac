//! What one assignment may prune, with the neighbours and arcs taken in any order.

use super::{Pick, Picks, picks};
use crate::puzzle::matching::matching_with;
use crate::puzzle::{Cell, Domain, Grid, Group, Network, Value};
use crate::replay::{Moment, legal_values};
use crate::trace::{Inference, Trace};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Pruning {
    network: Arc<Network>,
    inference: Inference,
    /// The cell just assigned.
    assigned: Cell,
    /// The domains before any of its prunes.
    start: Grid<Domain>,
    open: Grid<bool>,
    /// Values on the board that were illegal already, as a log may leave out the givens' prunes.
    stale: Picks,
}

impl Pruning {
    /// `moment` is the assignment of `assigned`. A log is taken to be forward checking.
    pub fn new(trace: &Trace, moment: &Moment, assigned: Cell) -> Self {
        let board = &moment.after;
        let mut start = Grid::from_fn(board.size(), |cell| board.domain(cell));
        let mut stale = Picks::new();
        for cell in board.open_cells() {
            let illegal = start[cell] - legal_values(&trace.network, &moment.before, cell);
            start[cell] -= illegal;
            stale.extend(picks(cell, illegal));
        }
        let open = Grid::from_fn(board.size(), |cell| board.is_open(cell));
        let inference = trace.strategy.unwrap_or_default().inference;
        Self { network: trace.network.clone(), inference, assigned, start, open, stale }
    }

    /// Whether some cell had no legal value even before the assignment.
    pub fn comes_too_late(&self) -> bool {
        self.start.iter().any(|(_, domain)| domain.is_empty())
    }

    /// The values that clash with the assignment itself.
    pub fn direct(&self) -> Picks {
        let open = self.network.neighbours(self.assigned).iter().filter(|n| self.open[n.cell]);
        open.flat_map(|n| picks(n.cell, self.start[n.cell] & n.relation.forbids(self.start[self.assigned]))).collect()
    }

    /// The part of a trace's prunes that a student must find.
    pub fn required(&self, pruned: &Picks) -> Picks {
        &self.justified(pruned) - &self.stale
    }

    /// Those of `wanted` that can be pruned, one after another, with no help from any other prune.
    pub fn justified(&self, wanted: &Picks) -> Picks {
        let domains = self.after(wanted);
        let gone = domains.iter().flat_map(|(cell, &left)| picks(cell, self.start[cell] - left));
        gone.chain(wanted & &self.stale).collect()
    }

    /// The first cell that is left with no value by those of `wanted` that can be pruned.
    pub fn emptied_by(&self, wanted: &Picks) -> Option<Cell> {
        self.after(wanted).iter().find(|(_, left)| left.is_empty()).map(|(cell, _)| cell)
    }

    fn after(&self, wanted: &Picks) -> Grid<Domain> {
        let mut domains = self.start.clone();
        let mut changed = true;
        while changed {
            changed = false;
            for &pick in wanted {
                if let Pick::Value(cell, value) = pick
                    && self.open[cell]
                    && domains[cell].contains(value)
                    && self.goes(&domains, cell, value)
                {
                    domains[cell] -= Domain::only(value);
                    changed = true;
                }
            }
        }
        domains
    }

    fn goes(&self, domains: &Grid<Domain>, cell: Cell, value: Value) -> bool {
        let lacks_support = |other: Cell| {
            let opponents = self.network.relation(cell, other).forbids(Domain::only(value));
            if domains[other].is_empty() {
                // In some order, any one of its values was the last to go.
                self.start[other].meets(opponents)
            } else {
                domains[other].is_within(opponents)
            }
        };
        let lacks_matching = |group: Group| {
            let groups = &self.network.groups;
            let members: Vec<Domain> = groups.cells(group).iter().map(|&other| domains[other]).collect();
            matching_with(&members, groups.place_of(group, cell), value).is_err()
        };
        let breaks_an_arc = || self.network.neighbours(cell).iter().any(|n| lacks_support(n.cell));
        match self.inference {
            Inference::Bt | Inference::Fc => lacks_support(self.assigned),
            Inference::Mac => breaks_an_arc(),
            Inference::Gac => breaks_an_arc() || self.network.groups.holding(cell).any(lacks_matching),
        }
    }
}
