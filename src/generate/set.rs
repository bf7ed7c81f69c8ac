//! A set of problems to compare strategies on, made a little at a time.

use super::puzzles::{Criteria, GenerationProgress, PuzzleGenerator};
use crate::problem::{Boxes, Problem};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub const MOST_PUZZLES: usize = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Family {
    Futoshiki,
    Sudoku,
    Queens,
}

impl Family {
    pub const ALL: [Self; 3] = [Self::Futoshiki, Self::Sudoku, Self::Queens];

    pub fn name(self) -> &'static str {
        match self {
            Self::Futoshiki => "Futoshiki",
            Self::Sudoku => "Sudoku",
            Self::Queens => "Queens",
        }
    }

    pub fn of(problem: &Problem) -> Self {
        match problem.board() {
            Some(puzzle) if puzzle.boxes().is_some() => Self::Sudoku,
            None if problem.queen_count().is_some() => Self::Queens,
            _ => Self::Futoshiki,
        }
    }

    pub fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Self::Futoshiki => 2..=16,
            Self::Sudoku => 4..=9,
            Self::Queens => 2..=32,
        }
    }
}

/// Asks for `count` problems of each size. There is only one queens problem of a size, and no Sudoku of a prime size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Recipe", deny_unknown_fields)]
pub struct SetSpec {
    pub family: Family,
    pub sizes: [usize; 2],
    pub count: usize,
    pub seed: u64,
}

impl SetSpec {
    pub fn usual(family: Family) -> Self {
        let sizes = match family {
            Family::Futoshiki => [4, 7],
            Family::Sudoku => [9, 9],
            Family::Queens => [4, 24],
        };
        Self { family, sizes, count: 50, seed: 1 }
    }
}

/// The problems of one size that are still to be made.
struct Pending {
    size: usize,
    /// A queens problem needs no generator.
    generator: Option<PuzzleGenerator>,
    remaining: usize,
}

#[derive(Default)]
pub struct SetMaker {
    /// The largest size comes first, and the last is the one being made.
    sizes: Vec<Pending>,
    made_of_this_size: usize,
}

impl SetMaker {
    pub fn new(SetSpec { family, sizes: [a, b], count, seed }: SetSpec, most: usize) -> Self {
        let count = count.min(most / (a.abs_diff(b) + 1));
        let entry = |size| {
            let boxes = match family {
                Family::Futoshiki => None,
                Family::Sudoku => Some(Boxes::for_size(size)?),
                Family::Queens => return Some(Pending { size, generator: None, remaining: 1 }),
            };
            let generator = PuzzleGenerator::with_boxes(size, boxes, seed, Criteria::default());
            Some(Pending { size, generator: Some(generator), remaining: count })
        };
        Self { sizes: (a.min(b)..=a.max(b)).rev().filter_map(entry).collect(), made_of_this_size: 0 }
    }

    pub fn owed(&self) -> usize {
        self.sizes.iter().map(|pending| pending.remaining).sum()
    }

    /// Does a little work, which may end in a problem and its name.
    pub fn advance(&mut self) -> Option<(String, Problem)> {
        let Pending { size, generator, remaining } = self.sizes.last_mut()?;
        let made = match generator.as_mut().map(PuzzleGenerator::advance) {
            Some(GenerationProgress::Working) => return None,
            Some(GenerationProgress::Found(puzzle)) => {
                Some((format!("{size}×{size} #{}", self.made_of_this_size + 1), puzzle.into()))
            }
            Some(GenerationProgress::GaveUp) => None,
            None => Problem::queens(*size as i64).ok().map(|queens| (queens.title(), queens)),
        };
        *remaining -= 1;
        self.made_of_this_size += 1;
        if *remaining == 0 || made.is_none() {
            self.sizes.pop();
            self.made_of_this_size = 0;
        }
        made
    }
}
