//! What one board bears out. A log may say anything, so a prune counts only if its reason held when it was made.

use crate::puzzle::{Cell, Domain, Grid, Neighbour, Network, clashing_givens};
use crate::trace::{Position, Reason, Trace};
use std::collections::BTreeSet;

/// The depths of the assignments that, with the clues, force something.
pub type Blame = BTreeSet<usize>;

/// Whether both cells have values, and those break a constraint.
pub fn clash(network: &Network, board: &Position, cell: Cell, other: Cell) -> bool {
    let Some((value, theirs)) = board.value(cell).zip(board.value(other)) else { return false };
    network.relation(cell, other).forbids(Domain::only(value)).contains(theirs)
}

/// The first neighbour whose value clashes with the cell's.
pub fn clashing_neighbour(network: &Network, board: &Position, cell: Cell) -> Option<Cell> {
    network.neighbours(cell).iter().map(|n| n.cell).find(|&other| clash(network, board, cell, other))
}

/// Whether every cell has a value or only one left, and those break no constraint.
pub fn is_solved(trace: &Trace, board: &Position) -> bool {
    trace.puzzle.cells().all(|cell| {
        let domain = board.domain(cell);
        let fits = |n: &Neighbour| !n.relation.forbids(domain).meets(board.domain(n.cell));
        domain.single().is_some()
            && domain.is_within(trace.puzzle.first_domain(cell))
            && trace.network.neighbours(cell).iter().all(fits)
    })
}

/// Whether the latest assignment clashes, or some cell really has no value left.
pub fn is_dead_end(trace: &Trace, board: &Position) -> bool {
    dead_end(trace, board).is_some()
}

/// What is to blame, if the board is a dead end.
pub fn dead_end(trace: &Trace, board: &Position) -> Option<Blame> {
    let latest = board.path.last().map(|choice| choice.cell);
    let clashing = match latest {
        Some(cell) => clashing_neighbour(&trace.network, board, cell).map(|other| (cell, other)),
        None => clashing_givens(&trace.puzzle, &trace.network),
    };
    if let Some((cell, other)) = clashing {
        return Some(depths(board, [cell, other]));
    }
    // A log need not write every prune, so a neighbour may be empty without showing it.
    let is_neighbour = |cell| latest.is_none_or(|latest| trace.network.relation(latest, cell).constraints() > 0);
    let mut suspects = board.open_cells().filter(|&cell| board.domain(cell).is_empty() || is_neighbour(cell));
    suspects.find_map(|cell| ruled_out(trace, board, cell, Domain::full(board.size())))
}

/// Givens have no depth, and take no blame.
pub fn depths(board: &Position, cells: impl IntoIterator<Item = Cell>) -> Blame {
    cells.into_iter().filter_map(|cell| board.depth_of(cell)).collect()
}

/// What is to blame, if the open `cell` can take none of `values`, whether or not they were pruned.
pub fn ruled_out(trace: &Trace, board: &Position, cell: Cell, values: Domain) -> Option<Blame> {
    let mut blame = Blame::new();
    for value in values & board.domain(cell) {
        let opposes = |n: &&Neighbour| {
            let opponents = n.relation.forbids(Domain::only(value));
            board.value(n.cell).is_some_and(|theirs| opponents.contains(theirs))
        };
        let opponents = trace.network.neighbours(cell).iter().filter(opposes).map(|n| n.cell);
        let earliest = opponents.min_by_key(|&other| board.depth_of(other))?;
        blame.extend(board.depth_of(earliest));
    }
    blame.extend(pruned(trace, board, cell, values)?);
    Some(blame)
}

/// What is to blame for the prunes of these values, if they and all the prunes behind them hold.
pub fn pruned(trace: &Trace, board: &Position, cell: Cell, values: Domain) -> Option<Blame> {
    let mut in_question = Grid::filled(board.size(), Domain::EMPTY);
    in_question[cell] = values;
    follow_back(trace, board, in_question)
}

/// Whether every prune in force holds.
pub fn prunes_hold(trace: &Trace, board: &Position) -> bool {
    follow_back(trace, board, Grid::filled(board.size(), Domain::full(board.size()))).is_some()
}

/// Goes back along the trail once, replacing each loss in question by the losses that it rests on.
fn follow_back(trace: &Trace, board: &Position, mut in_question: Grid<Domain>) -> Option<Blame> {
    let mut domains = Grid::from_fn(board.size(), |cell| trace.puzzle.first_domain(cell));
    for loss in &board.trail {
        domains[loss.cell] -= loss.values;
    }
    let mut blame = Blame::new();
    for loss in board.trail.iter().rev() {
        domains[loss.cell] |= loss.values;
        let assigned = |cell| board.choice_of(cell).filter(|choice| choice.step < loss.step);
        let domain_then = |cell| assigned(cell).map_or(domains[cell], |choice| Domain::only(choice.value));
        for value in loss.values & in_question[loss.cell] {
            let reason = loss.reason.borne_out(loss.cell, value, &trace.network, board.size(), domain_then)?;
            for witness in reason.witnesses(loss.cell, &trace.network.groups) {
                if assigned(witness).is_some() {
                    blame.extend(board.depth_of(witness));
                } else {
                    in_question[witness] |= saviours(trace, reason, witness, loss.cell, Domain::only(value));
                }
            }
        }
    }
    Some(blame)
}

/// The values that would have saved `lost` in `cell`, had the witness still held one of them.
fn saviours(trace: &Trace, reason: Reason, witness: Cell, cell: Cell, lost: Domain) -> Domain {
    let full = Domain::full(trace.puzzle.size());
    match reason {
        Reason::HiddenSingle { value, .. } => Domain::only(value),
        Reason::Hall { values, .. } => full - values,
        _ => full - trace.network.relation(cell, witness).forbids(lost),
    }
}
