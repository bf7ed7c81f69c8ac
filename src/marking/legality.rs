//! Which values are legal, by definition and with no cleverness.

use crate::puzzle::matching::matching_with;
use crate::puzzle::{Cell, Domain, Grid, Group, MAX_SIZE, Network, Puzzle, Relation, Value, clashing_givens};
use crate::trace::{Inference, Strategy};

/// Whether a cell's `value` and its neighbour's `theirs` satisfy every constraint between them.
pub fn compatible(relation: Relation, value: Value, theirs: Value) -> bool {
    !(relation.shares_group() && value == theirs
        || relation.is_less() && value >= theirs
        || relation.is_greater() && value <= theirs)
}

/// The neighbour's values that some value of `domain` allows. Each sign is a constraint of its own, so where two
/// oppose each other, each may find its support in a different value.
fn supported(domain: Domain, relation: Relation) -> Domain {
    let below = |value: Value| Domain::from_bits((1 << value.index()) - 1);
    let (Some(least), Some(most)) = (domain.min(), domain.max()) else { return Domain::EMPTY };
    let mut allowed = Domain::full(MAX_SIZE);
    if relation.shares_group() && least == most {
        allowed -= domain;
    }
    if relation.is_less() {
        allowed -= below(least) | Domain::only(least);
    }
    if relation.is_greater() {
        allowed &= below(most);
    }
    allowed
}

#[derive(Clone)]
pub struct Legality {
    /// For an assigned cell, its value.
    pub values: Grid<Domain>,
    /// The unassigned cells, in reading order.
    open: Vec<Cell>,
    pub assigned: Grid<bool>,
    /// A cell that has no legal value, or under `bt` one that clashes.
    pub dead: Option<Cell>,
    /// Propagation has failed, so any prune is justified.
    pub collapsed: bool,
}

impl Legality {
    /// Before anything has been ruled out.
    pub fn bare(puzzle: &Puzzle, givens_are_variables: bool) -> Self {
        let values = Grid::from_fn(puzzle.size(), |cell| puzzle.first_domain(cell));
        let assigned = Grid::from_fn(puzzle.size(), |cell| puzzle.given(cell).is_some() && !givens_are_variables);
        let open = puzzle.cells().filter(|&cell| !assigned[cell]).collect();
        Self { values, open, assigned, dead: None, collapsed: false }
    }

    pub fn at_start(puzzle: &Puzzle, network: &Network, strategy: Strategy, givens_are_variables: bool) -> Self {
        let mut legality = Self::bare(puzzle, givens_are_variables);
        if strategy.inference.cascades() {
            legality.dead = clashing_givens(puzzle, network).map(|clash| clash.0);
            legality.settle(network, puzzle.cells().collect(), strategy.inference);
        } else if strategy.sweeps > 0 {
            for _ in 0..strategy.sweeps {
                let mut changed = Vec::new();
                for cell in puzzle.cells() {
                    legality.revise_round(network, cell, |other| changed.push(other));
                }
                if changed.is_empty() {
                    break;
                }
            }
            legality.collapsed = legality.dead.is_some();
        } else if !givens_are_variables {
            for (cell, _) in puzzle.givens() {
                legality.revise_round(network, cell, drop);
            }
        }
        legality
    }

    pub fn after(&self, network: &Network, cell: Cell, value: Value, inference: Inference) -> Self {
        let mut next = self.clone();
        next.assign(cell, value);
        if !inference.cascades() {
            next.revise_round(network, cell, drop);
        } else if self.values[cell].has_several() {
            next.settle(network, vec![cell], inference);
        }
        if inference == Inference::Bt {
            next.dead = (!self.values[cell].contains(value)).then_some(cell);
        }
        next
    }

    /// As `after`, for any choice at all: an illegal one, or one on a dead board, leaves the board dead.
    pub fn assuming(&self, network: &Network, cell: Cell, value: Value, inference: Inference) -> Self {
        if self.collapsed || !self.values[cell].contains(value) {
            let mut next = Self { collapsed: true, dead: self.dead.or(Some(cell)), ..self.clone() };
            next.assign(cell, value);
            return next;
        }
        let next = self.after(network, cell, value, inference);
        Self { collapsed: next.dead.is_some(), ..next }
    }

    /// The board if each unassigned cell lacked these values too.
    pub fn without(&self, lacking: impl Fn(Cell) -> Domain) -> Self {
        let mut less = self.clone();
        for cell in self.open_cells() {
            less.keep(cell, self.values[cell] - lacking(cell));
        }
        less
    }

    pub fn settled(&self, network: &Network, inference: Inference) -> Self {
        let mut settled = self.clone();
        settled.settle(network, Cell::all(self.values.size()).collect(), inference);
        settled
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.open.iter().copied()
    }

    fn assign(&mut self, cell: Cell, value: Value) {
        (self.values[cell], self.assigned[cell]) = (Domain::only(value), true);
        self.open.retain(|&other| other != cell);
    }

    /// Returns whether that changed anything.
    fn keep(&mut self, cell: Cell, kept: Domain) -> bool {
        if kept.is_empty() && self.dead.is_none() {
            self.dead = Some(cell);
        }
        std::mem::replace(&mut self.values[cell], kept) != kept
    }

    /// Keeps, in each unassigned neighbour, the values that some value of `cell` is compatible with.
    fn revise_round(&mut self, network: &Network, cell: Cell, mut changed: impl FnMut(Cell)) {
        let domain = self.values[cell];
        for n in network.neighbours(cell) {
            let may_bite = !domain.is_empty() && (n.relation.has_sign() || !domain.has_several());
            if may_bite
                && !self.assigned[n.cell]
                && self.keep(n.cell, self.values[n.cell] & supported(domain, n.relation))
            {
                changed(n.cell);
            }
        }
    }

    /// Keeps the values that are part of some way to fill a group.
    fn filter_group(&mut self, members: &[Cell], changed: &mut Vec<Cell>) {
        let cells: Vec<Cell> = members.iter().copied().filter(|&cell| self.values[cell].has_several()).collect();
        let domains: Vec<Domain> = cells.iter().map(|&cell| self.values[cell]).collect();
        let mut used = vec![Domain::EMPTY; cells.len()];
        for (place, &cell) in cells.iter().enumerate() {
            for value in domains[place] {
                if !used[place].contains(value)
                    && let Ok(holders) = matching_with(&domains, place, value)
                {
                    for (index, holder) in holders.into_iter().enumerate() {
                        if let Some(holder) = holder {
                            used[usize::from(holder)] |= Domain::only(Value::from_index(index));
                        }
                    }
                }
            }
            if self.keep(cell, used[place]) {
                changed.push(cell);
            }
        }
    }

    fn settle(&mut self, network: &Network, mut changed: Vec<Cell>, inference: Inference) {
        let mut groups: Vec<Group> = Vec::new();
        while self.dead.is_none() {
            if let Some(cell) = changed.pop() {
                self.revise_round(network, cell, |other| changed.push(other));
                for group in network.groups.holding(cell) {
                    if inference == Inference::Gac && !groups.contains(&group) {
                        groups.insert(0, group);
                    }
                }
            } else if let Some(group) = groups.pop() {
                self.filter_group(network.groups.cells(group), &mut changed);
            } else {
                break;
            }
        }
        self.collapsed = self.dead.is_some();
    }
}
