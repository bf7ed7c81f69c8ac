//! What a reader may be told, what it has had to guess, and what it has read.

use crate::problem::Problem;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Unequal,
    Pairs,
    Batch,
    Lists,
    StartRel,
    SignBlocks,
    CommaBlocks,
    Dotted,
    Dashed,
    OneLine,
    GameXml,
    PythonList,
    Drawn,
    Sudoku,
    /// Any of the formats but `Sudoku`, with no guess at boxes.
    Futoshiki,
}

/// What a bare pair says of its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Less,
    Greater,
}

/// The number of the first row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Zero,
    One,
}

/// What the user knows that the file cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub format: Option<Format>,
    pub pairs: Option<Direction>,
    pub base: Option<Base>,
    /// How many colours a DIMACS graph gets.
    pub colours: Option<usize>,
}

impl Options {
    /// A flag that is given, and that only a grid can have.
    pub fn flag_for_grids(self) -> Option<&'static str> {
        let flags =
            [("--format", self.format.is_some()), ("--pairs", self.pairs.is_some()), ("--base", self.base.is_some())];
        flags.into_iter().find(|&(_, is_given)| is_given).map(|(flag, _)| flag)
    }
}

/// A choice that the reader had to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    Pairs(Direction),
    Base(Base),
    /// Whether a grid with no sign is a Sudoku.
    Boxes(bool),
}

impl Guess {
    pub fn opposite(self) -> Self {
        match self {
            Self::Pairs(Direction::Less) => Self::Pairs(Direction::Greater),
            Self::Pairs(Direction::Greater) => Self::Pairs(Direction::Less),
            Self::Base(Base::Zero) => Self::Base(Base::One),
            Self::Base(Base::One) => Self::Base(Base::Zero),
            Self::Boxes(has) => Self::Boxes(!has),
        }
    }

    /// `options`, made to insist on this reading.
    pub fn forced(self, options: Options) -> Options {
        match self {
            Self::Pairs(direction) => Options { pairs: Some(direction), ..options },
            Self::Base(base) => Options { base: Some(base), ..options },
            Self::Boxes(has) => {
                Options { format: Some(if has { Format::Sudoku } else { Format::Futoshiki }), ..options }
            }
        }
    }

    pub fn flag(self) -> &'static str {
        match self {
            Self::Pairs(Direction::Less) => "--pairs less",
            Self::Pairs(Direction::Greater) => "--pairs greater",
            Self::Base(Base::Zero) => "--base 0",
            Self::Base(Base::One) => "--base 1",
            Self::Boxes(true) => "--format sudoku",
            Self::Boxes(false) => "--format futoshiki",
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Pairs(Direction::Less) => "pairs as first < second",
            Self::Pairs(Direction::Greater) => "pairs as first > second",
            Self::Base(Base::Zero) => "rows and columns from 0",
            Self::Base(Base::One) => "rows and columns from 1",
            Self::Boxes(true) => "the grid as a Sudoku",
            Self::Boxes(false) => "the grid as a Futoshiki",
        }
    }
}

/// What a puzzle file holds: at least one puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FilePuzzles {
    pub puzzles: Vec<Problem>,
    /// The file's first title.
    pub title: Option<String>,
    /// Each title with the puzzles that stand under it, in order. If there are none, `title` covers them all.
    pub titles: Vec<(Range<usize>, String)>,
    pub guesses: Vec<Guess>,
    /// Warnings about things in the file that are allowed, but seldom meant.
    pub notes: Vec<String>,
}

impl FilePuzzles {
    /// Puzzles that share a title.
    pub fn of(puzzles: Vec<Problem>, title: Option<String>) -> Self {
        Self { puzzles, title, ..Self::default() }
    }

    /// The title of puzzle number `index`, counting from 0.
    pub fn title_of(&self, index: usize) -> Option<&str> {
        if self.titles.is_empty() {
            return self.title.as_deref();
        }
        let (puzzles, title) = self.titles.get(self.titles.partition_point(|(puzzles, _)| puzzles.end <= index))?;
        puzzles.contains(&index).then_some(title)
    }

    /// Adds puzzles under a title of their own, or under none.
    pub fn add(&mut self, puzzles: impl IntoIterator<Item = Problem>, title: Option<&str>) {
        let start = self.puzzles.len();
        self.puzzles.extend(puzzles);
        if let Some(title) = title {
            self.titles.push((start..self.puzzles.len(), title.to_owned()));
            self.title.get_or_insert_with(|| title.to_owned());
        }
    }
}
