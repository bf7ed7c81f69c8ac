//! Whether a puzzle with no solution would have one if a guess about its file went the other way.

use crate::problem::Problem;
use crate::problem::formats::{FilePuzzles, Guess, Options};
use crate::solver::solve;
use crate::trace::{Outcome, Strategy};

/// A hint is not worth a long wait.
const NODES: u64 = 50_000;

pub type OtherReading = (Guess, Vec<Problem>);

/// The file read again with each guess reversed, where it can be.
pub fn other_readings(text: &str, options: Options, reading: &FilePuzzles) -> Vec<OtherReading> {
    let others = reading.guesses.iter().map(|guess| guess.opposite());
    others
        .filter_map(|other| Some((other, crate::files::read_puzzle_file(text, other.forced(options)).ok()?.puzzles)))
        .collect()
}

pub fn outcome(problem: &Problem) -> Outcome {
    solve(problem, Strategy::FASTEST, false, NODES).outcome
}

/// A reading under which puzzle number `index` has a solution.
pub fn solvable_otherwise(others: &[OtherReading], index: usize) -> Option<Guess> {
    others
        .iter()
        .find(|other| other.1.get(index).is_some_and(|problem| outcome(problem) == Outcome::Solved))
        .map(|other| other.0)
}
