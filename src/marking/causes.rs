//! The usual bugs, each as a test of whether it would explain a faulty line.

use super::habits::Habit;
use super::judge::Judge;
use super::legality::{Legality, compatible};
use super::ordering::Chooser;
use super::verdict::Mistake;
use crate::puzzle::{Cell, Domain, Neighbour, Value};
use crate::trace::{CellOrder, Inference, Step, Strategy};

/// The assigned neighbours that `cell = value` breaks a constraint with: the latest first, and givens last.
pub fn opponents(judge: &Judge, cell: Cell, value: Value) -> Vec<(Cell, Value)> {
    let opposes = |n: &Neighbour| {
        judge
            .board
            .value(n.cell)
            .filter(|&theirs| !compatible(n.relation, value, theirs))
            .map(|theirs| (n.cell, theirs))
    };
    let mut opponents: Vec<_> = judge.network.neighbours(cell).iter().filter_map(opposes).collect();
    opponents.sort_by_key(|&(other, _)| std::cmp::Reverse(judge.board.depth_of(other)));
    opponents
}

/// A neighbour with no support for `cell = value` among the values that the log itself has left it.
pub fn unsupported_in_log(judge: &Judge, cell: Cell, value: Value) -> Option<Cell> {
    let blocks = |n: &&Neighbour| {
        let theirs = judge.board.domain(n.cell);
        !theirs.is_empty() && !theirs.into_iter().any(|theirs| compatible(n.relation, value, theirs))
    };
    judge.network.neighbours(cell).iter().find(blocks).map(|n| n.cell)
}

/// A prune that the student's own domains call for, in `suspect` if it has one. Others may only follow from it.
pub fn first_omission(judge: &Judge, suspect: Cell) -> Option<(Cell, Value)> {
    let in_cell = |cell: Cell| {
        let mut held = judge.held(cell).into_iter();
        Some((cell, held.find(|&value| unsupported_in_log(judge, cell, value).is_some())?))
    };
    in_cell(suspect).or_else(|| judge.board.open_cells().find_map(in_cell))
}

/// Whether the latest assignment has taken something from `cell`.
pub fn is_partly_pruned(judge: &Judge, cell: Cell) -> bool {
    let since = judge.board.path.last().map_or(Step::MAX, |latest| latest.step);
    judge.board.trail.iter().any(|loss| loss.cell == cell && loss.step > since)
}

/// A neighbour none of whose values on `board` goes with `cell = value`.
fn unsupported(judge: &Judge, board: &Legality, cell: Cell, value: Value) -> Option<Cell> {
    let mut neighbours = judge.network.neighbours(cell).iter();
    let blocks = |n: &&Neighbour| !board.values[n.cell].into_iter().any(|theirs| compatible(n.relation, value, theirs));
    neighbours.find(blocks).map(|n| n.cell)
}

fn along_the_path(judge: &Judge, start: Legality, inference: Inference) -> Legality {
    let follow = |legal: Legality, choice: &crate::trace::Choice| {
        legal.assuming(&judge.network, choice.cell, choice.value, inference)
    };
    judge.board.path.iter().fold(start, follow)
}

/// Whether a stronger `inference` would have removed the value.
pub fn is_removed_by(judge: &Judge, inference: Inference, cell: Cell, value: Value) -> bool {
    let as_variables = judge.habits.has(Habit::GivensAsVariables);
    let start =
        Legality::at_start(&judge.puzzle, &judge.network, Strategy::new(inference, CellOrder::Naive), as_variables);
    let end = along_the_path(judge, start, inference);
    // After a collapse nothing survives, which says nothing about this one value.
    if end.collapsed {
        unsupported(judge, judge.legal(), cell, value).is_some()
    } else {
        !end.values[cell].contains(value)
    }
}

/// Whether the line is what a solver would write that never prunes or tests by the givens.
pub fn ignores_givens(judge: &Judge, mistake: &Mistake) -> bool {
    let only_givens_oppose = |cell, value| {
        opponents(judge, cell, value).first().is_some_and(|&(latest, _)| judge.board.depth_of(latest).is_none())
    };
    let blind = || {
        let mut legal = Legality::bare(&judge.puzzle, judge.habits.has(Habit::GivensAsVariables));
        for choice in &judge.board.path {
            legal = legal.after(&judge.network, choice.cell, choice.value, Inference::Fc);
        }
        legal
    };
    let has_givens = judge.puzzle.givens().next().is_some() && !judge.habits.has(Habit::GivensAsVariables);
    match *mistake {
        _ if !has_givens || judge.prunes_in_set_up => false,
        Mistake::BadValue { cell, value: Ok(value), tried: false } => {
            judge.board.is_open(cell) && only_givens_oppose(cell, value)
        }
        Mistake::MissedWipeout if judge.expectation.inference() == Some(Inference::Bt) => {
            judge.board.path.last().is_some_and(|latest| only_givens_oppose(latest.cell, latest.value))
        }
        Mistake::MissedWipeout => judge.expectation.inference() == Some(Inference::Fc) && blind().dead.is_none(),
        Mistake::WrongCell { cell, .. } => {
            let order = judge.expectation.order().unwrap_or_default();
            Chooser { legal: &blind(), ..judge.chooser() }.allows(order, cell)
        }
        _ => false,
    }
}

/// Whether the log prunes nothing before its first assign, though propagation would.
pub fn skips_first_propagation(judge: &Judge) -> bool {
    let as_variables = judge.habits.has(Habit::GivensAsVariables);
    let start = Legality::at_start(&judge.puzzle, &judge.network, judge.expectation.strategy, as_variables);
    !judge.prunes_in_set_up && start.values != Legality::bare(&judge.puzzle, as_variables).values
}

/// A value that never came back, if the line is right on the board of a solver that does not restore.
pub fn not_restored(judge: &Judge, mistake: &Mistake) -> Option<(Cell, Value)> {
    let legal = judge.legal();
    let missing = |cell: Cell| judge.unrestored.of(cell) & legal.values[cell];
    let lacking = |cell: Cell| Some((cell, missing(cell).min()?));
    let first = legal.open_cells().find_map(lacking)?;
    let theirs = legal.without(missing);
    let emptied = theirs.open_cells().find(|&cell| theirs.values[cell].is_empty()).and_then(lacking);
    let settled = match judge.expectation.inference() {
        Some(Inference::Bt | Inference::Fc) => theirs.clone(),
        inference => theirs.settled(&judge.network, inference.unwrap_or(Inference::Gac)),
    };
    let rules_out = |cell: Cell, values: Domain| settled.collapsed || !values.meets(settled.values[cell]);
    match *mistake {
        Mistake::FalseWipeout { cell, legal: values } | Mistake::SkippedValue { cell, untried: values } => {
            let own = (missing(cell) & values).min().map(|value| (cell, value));
            own.or(emptied).or(Some(first)).filter(|_| rules_out(cell, values))
        }
        Mistake::UnjustifiedPrune { cell, values } if !missing(cell).meets(values) => {
            let supporter = unsupported(judge, &theirs, cell, values.min()?).and_then(lacking);
            supporter.or(Some(first)).filter(|_| rules_out(cell, values))
        }
        Mistake::EarlyBacktrack { .. } => emptied.or(Some(first)).filter(|_| settled.dead.is_some()),
        Mistake::WrongCell { cell, .. } => {
            let order = judge.expectation.order().unwrap_or_default();
            lacking(cell).filter(|_| Chooser { legal: &theirs, ..judge.chooser() }.allows(order, cell))
        }
        _ => None,
    }
}
