//! Whether a puzzle has no solution, one, or several; and which clues or cells are the cause.

use crate::problem::{Cell, Clue, Puzzle};
use crate::solver::Solving;
use crate::trace::{Outcome, Strategy};
use crate::words::list;

/// What a test of one clue may cost. A clue whose test runs out stays in the list.
const NODES_PER_CLUE: u64 = 50_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardFinding {
    /// These clues already have no solution.
    None(Vec<Clue>),
    One,
    /// Two solutions differ in these cells.
    Several(Vec<Cell>),
}

impl BoardFinding {
    pub fn headline(&self) -> &'static str {
        match self {
            Self::None(_) => "No solution",
            Self::One => "Exactly one solution",
            Self::Several(_) => "Several solutions",
        }
    }

    pub fn detail(&self) -> String {
        match self {
            Self::None(clues) => format!("These clues cannot all hold: {}.", list(clues)),
            Self::One => "The puzzle is ready to replay.".to_owned(),
            Self::Several(cells) => format!("Two of them differ in {}.", list(cells)),
        }
    }
}

pub struct Diagnosis {
    puzzle: Puzzle,
    solving: Solving,
    clues: Vec<Clue>,
    /// Once there is no solution: the clue that is being left out to see whether that changes.
    left_out: Option<usize>,
}

impl Diagnosis {
    pub fn new(puzzle: &Puzzle) -> Self {
        let solving = Solving::new(puzzle, Strategy::FASTEST, true, u64::MAX);
        Self { puzzle: puzzle.clone(), solving, clues: puzzle.clues().collect(), left_out: None }
    }

    pub fn advance(&mut self, nodes: u64) -> Option<BoardFinding> {
        let report = self.solving.advance(nodes)?;
        let next = match (self.left_out, report.solution, report.second_solution) {
            (None, Some(first), Some(second)) => {
                return Some(BoardFinding::Several(
                    self.puzzle.cells().filter(|&cell| first[cell.0] != second[cell.0]).collect(),
                ));
            }
            (None, Some(_), None) => return Some(BoardFinding::One),
            (None, ..) => 0,
            (Some(index), ..) if report.outcome == Outcome::Unsolvable => {
                self.clues.remove(index);
                index
            }
            (Some(index), ..) => index + 1,
        };
        if next == self.clues.len() {
            return Some(BoardFinding::None(self.clues.clone()));
        }
        let others = self.clues.iter().enumerate().filter(|entry| entry.0 != next).map(|entry| *entry.1);
        self.solving = Solving::new(&self.puzzle.with_clues(others), Strategy::FASTEST, false, NODES_PER_CLUE);
        self.left_out = Some(next);
        None
    }
}
