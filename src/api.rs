//! The library's promised interface. It wraps the inner types, which are then free to change.

use crate::files::read_bytes;
use crate::input::InputError;
use crate::{problem, solver, trace};
use std::{fmt, str::FromStr};

/// Why a text is not a puzzle or a strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A Futoshiki or a Sudoku. Parse it from any format that the program reads; it prints in the native one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle(problem::Puzzle);

/// How to search. Parse it from words such as `fc+mrv`; the default is the fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy(trace::Strategy);

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It found a solution.
    Solved,
    /// It showed that there is none.
    Unsolvable,
    /// It reached its node limit first.
    Limit,
}

/// What a search found, and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How it ended.
    pub outcome: Outcome,
    /// The first solution, as rows of values from 1 to N.
    pub solution: Option<Vec<Vec<usize>>>,
    /// Assignments made.
    pub nodes: u64,
    /// Assignments undone.
    pub backtracks: u64,
    /// Values removed from domains, set-up included.
    pub pruned: u64,
}

impl Puzzle {
    /// The side of the board.
    pub fn size(&self) -> usize {
        self.0.size()
    }

    /// Searches for the first solution, for at most `max_nodes` assignments if that is given.
    pub fn solve(&self, strategy: &Strategy, max_nodes: Option<u64>) -> Report {
        let solver::Report { outcome, solution, counts, .. } =
            solver::solve(&self.0, strategy.0, false, max_nodes.unwrap_or(u64::MAX));
        let outcome = match outcome {
            trace::Outcome::Solved => Outcome::Solved,
            trace::Outcome::Unsolvable => Outcome::Unsolvable,
            trace::Outcome::Limit => Outcome::Limit,
        };
        let solution = solution.map(|solution| solution.rows(|value| value.number()));
        Report { outcome, solution, nodes: counts.nodes, backtracks: counts.backtracks, pruned: counts.pruned }
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = |error: InputError| match error.help {
            Some(help) => Error(format!("{error}\n{help}")),
            None => Error(error.to_string()),
        };
        let puzzles = read_bytes(String::from(text)).map_err(refusal)?.into_reading().puzzles;
        let [only] = puzzles.try_into().map_err(|_| Error("the text holds several puzzles".to_owned()))?;
        only.board().cloned().map(Self).ok_or_else(|| Error(format!("the text holds a {}, not a board", only.kind())))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&problem::formats::pairs_text(&self.0))
    }
}

impl Default for Strategy {
    fn default() -> Self {
        Self(trace::Strategy::FASTEST)
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(Error)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
