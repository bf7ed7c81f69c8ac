//! Decides whether a grid with no sign is a Sudoku, when its file does not say so in a line of boxes.
//!
//! Only files that users bring are read this way. A link or kept work always states its boxes, and has none otherwise.

use crate::input::InputError;
use crate::problem::formats::{self, FilePuzzles, Guess, Options};
use crate::problem::{Problem, Puzzle};
use crate::solver::solve;
use crate::trace::Strategy;

/// The hardest Sudokus take a few thousand nodes. A grid that takes more stays a Futoshiki.
const MOST_NODES: u64 = 20_000;

/// A comment that turns the guess off for a whole file.
pub(super) const NO_BOXES: &str = "# no boxes";

/// Reads the text of a puzzle file.
pub fn read_puzzle_file(text: &str, options: Options) -> Result<FilePuzzles, InputError> {
    let mut reading = formats::read(text, options)?;
    if options.format.is_some() || text.lines().any(|line| line.trim() == NO_BOXES) {
        return Ok(reading);
    }
    let mut has_sudoku = false;
    let mut has_bare_futoshiki = false;
    for index in 0..reading.puzzles.len() {
        let Some(bare) = reading.puzzles[index].board().filter(|puzzle| puzzle.boxes().is_none()) else { continue };
        let Some(sudoku) = formats::as_sudoku(bare) else { continue };
        if reading.title_of(index).is_some_and(names_a_sudoku) || needs_its_boxes(bare, &sudoku) {
            reading.puzzles[index] = Problem::Board(sudoku);
            has_sudoku = true;
        } else {
            has_bare_futoshiki = true;
        }
    }
    if has_sudoku {
        reading.guesses.retain(|&guess| guess != Guess::Boxes(false));
        reading.guesses.push(Guess::Boxes(true));
        if has_bare_futoshiki {
            reading.guesses.push(Guess::Boxes(false));
        }
    }
    Ok(reading)
}

fn names_a_sudoku(title: &str) -> bool {
    let title = title.to_lowercase();
    title.contains("sudoku") && !title.contains("futoshiki")
}

/// Whether the grid has one solution as a Sudoku, and several without its boxes.
fn needs_its_boxes(bare: &Puzzle, sudoku: &Puzzle) -> bool {
    let is_unique = |puzzle| solve(puzzle, Strategy::FASTEST, true, MOST_NODES).unique;
    is_unique(sudoku) == Some(true) && is_unique(bare) == Some(false)
}
