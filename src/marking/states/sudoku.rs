//! Tells whether a finding may be due only to a log that leaves out its Sudoku's boxes.

use super::bounds::Floor;
use super::finding::Finding;
use crate::csp::{Domain, Network};
use crate::files::State;
use crate::problem::{Boxes, Clue, Problem};

/// The height and width of boxes that would account for the finding. `latest` is the deepest open state, and `new` is
/// the state that was being judged.
pub fn missing_boxes(problem: &Problem, finding: &Finding, latest: &State, new: Option<&State>) -> Option<(i64, i64)> {
    let puzzle = problem.board()?;
    if puzzle.boxes().is_some() || puzzle.clues().any(|clue| matches!(clue, Clue::Sign(_))) {
        return None;
    }
    let size = puzzle.size() as i64;
    (2..size).filter(|height| size % height == 0).map(|height| (height, size / height)).find(|&(height, width)| {
        Boxes::new(height, width, puzzle.size()).is_ok_and(|boxes| {
            let sudoku = Problem::from(puzzle.clone().with_boxes(Some(boxes)));
            accounts_for(&sudoku.network(), finding, latest, new)
        })
    })
}

fn accounts_for(sudoku: &Network, finding: &Finding, latest: &State, new: Option<&State>) -> bool {
    let mut floor = Floor::at_start(sudoku);
    if floor.0.is_none() || latest.clash(sudoku).is_some() {
        return false;
    }
    let (state, var, values) = match *finding {
        Finding::UnjustifiedPrune { var, values, .. } => (new.unwrap_or(latest), var, values),
        Finding::SkippedValue { var, untried } => (latest, var, untried),
        Finding::WrongVar { .. } => return true,
        // More constraints never excuse a solver that does too little.
        Finding::MissedPrune(_) | Finding::MissedWipeout(..) | Finding::FalseSolution { .. } => return false,
    };
    for (other, value) in state.assigned().filter(|&(other, _)| other != var) {
        floor = floor.keeping(sudoku, other, Domain::only(value));
    }
    values.into_iter().all(|value| floor.refutes(sudoku, var, value))
}
