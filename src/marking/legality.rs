//! Which values are legal, by definition and with no cleverness.

use crate::puzzle::matching::matching_with;
use crate::puzzle::{Axis, Cell, Domain, Grid, Line, Network, Puzzle, Relation, Value, clashing_givens};
use crate::trace::{Inference, Strategy};

/// Whether a cell's `value` and its neighbour's `theirs` satisfy every constraint between them.
pub fn compatible(relation: Relation, value: Value, theirs: Value) -> bool {
    !(relation.shares_line() && value == theirs
        || relation.is_less() && value >= theirs
        || relation.is_greater() && value <= theirs)
}

/// Whether some value of `domain` allows the neighbour's `theirs`. Each sign is a constraint of its own, so where two
/// oppose each other, each may find its support in a different value.
fn supports(domain: Domain, relation: Relation, theirs: Value) -> bool {
    let any = |allows: fn(Value, Value) -> bool| domain.into_iter().any(|value| allows(value, theirs));
    (!relation.shares_line() || any(|value, theirs| value != theirs))
        && (!relation.is_less() || any(|value, theirs| value < theirs))
        && (!relation.is_greater() || any(|value, theirs| value > theirs))
}

#[derive(Clone)]
pub struct Legality {
    /// For an assigned cell, its value.
    pub values: Grid<Domain>,
    pub assigned: Grid<bool>,
    /// A cell that has no legal value, or under `bt` one that clashes.
    pub dead: Option<Cell>,
    /// Propagation has failed, so any prune is justified.
    pub collapsed: bool,
}

impl Legality {
    pub fn at_start(puzzle: &Puzzle, network: &Network, strategy: Strategy) -> Self {
        let values = Grid::from_fn(puzzle.size(), |cell| puzzle.first_domain(cell));
        let assigned = Grid::from_fn(puzzle.size(), |cell| puzzle.given(cell).is_some());
        let mut legality = Self { values, assigned, dead: None, collapsed: false };
        if strategy.inference.cascades() {
            legality.dead = clashing_givens(puzzle, network).map(|clash| clash.0);
            legality.settle(network, puzzle.cells().collect(), strategy.inference);
        } else if strategy.sweeps > 0 {
            for _ in 0..strategy.sweeps {
                let mut changed = Vec::new();
                for cell in puzzle.cells() {
                    legality.revise_round(network, cell, &mut changed);
                }
                if changed.is_empty() {
                    break;
                }
            }
            legality.collapsed = legality.dead.is_some();
        } else {
            for (cell, _) in puzzle.givens() {
                legality.revise_round(network, cell, &mut Vec::new());
            }
        }
        legality
    }

    pub fn after(&self, network: &Network, cell: Cell, value: Value, inference: Inference) -> Self {
        let mut next = self.clone();
        (next.values[cell], next.assigned[cell]) = (Domain::only(value), true);
        if !inference.cascades() {
            next.revise_round(network, cell, &mut Vec::new());
        } else if self.values[cell].has_several() {
            next.settle(network, vec![cell], inference);
        }
        if inference == Inference::Bt {
            next.dead = (!self.values[cell].contains(value)).then_some(cell);
        }
        next
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.assigned.iter().filter(|entry| !entry.1).map(|entry| entry.0)
    }

    fn keep(&mut self, cell: Cell, kept: Domain, changed: &mut Vec<Cell>) {
        if kept != self.values[cell] {
            self.values[cell] = kept;
            self.dead = self.dead.or(kept.is_empty().then_some(cell));
            changed.push(cell);
        }
    }

    /// Keeps, in each unassigned neighbour, the values that some value of `cell` is compatible with.
    fn revise_round(&mut self, network: &Network, cell: Cell, changed: &mut Vec<Cell>) {
        let domain = self.values[cell];
        for n in network.neighbours(cell) {
            if !self.assigned[n.cell] && !domain.is_empty() && (n.relation.has_sign() || !domain.has_several()) {
                let supported = |&theirs: &Value| supports(domain, n.relation, theirs);
                self.keep(n.cell, self.values[n.cell].into_iter().filter(supported).collect(), changed);
            }
        }
    }

    /// Keeps the values that are part of some way to fill the line.
    fn filter_line(&mut self, line: Line, changed: &mut Vec<Cell>) {
        let cells: Vec<Cell> = line.cells(self.values.size()).filter(|&cell| self.values[cell].has_several()).collect();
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
            self.keep(cell, used[place], changed);
        }
    }

    fn settle(&mut self, network: &Network, mut changed: Vec<Cell>, inference: Inference) {
        let mut lines: Vec<Line> = Vec::new();
        while self.dead.is_none() {
            if let Some(cell) = changed.pop() {
                self.revise_round(network, cell, &mut changed);
                for line in Axis::BOTH.map(|axis| cell.line(axis)) {
                    if inference == Inference::Gac && !lines.contains(&line) {
                        lines.insert(0, line);
                    }
                }
            } else if let Some(line) = lines.pop() {
                self.filter_line(line, &mut changed);
            } else {
                break;
            }
        }
        self.collapsed = self.dead.is_some();
    }
}
