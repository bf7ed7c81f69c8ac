//! The problem: a board, its givens and its signs.

mod cell;
mod domain;
mod flaw;
pub mod formats;
mod grid;
pub mod matching;
mod network;

pub use cell::{Axis, Cell, Line, MAX_SIZE, MIN_SIZE, Places};
pub use domain::{Domain, Value};
pub use flaw::{clashing_givens, flaw};
pub use grid::Grid;
pub use network::{Neighbour, Network, Relation};

use std::collections::HashSet;

/// The constraint `less < greater`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sign {
    pub less: Cell,
    pub greater: Cell,
}

impl Sign {
    pub fn reversed(self) -> Self {
        Self { less: self.greater, greater: self.less }
    }
}

/// One thing that the puzzle's author has told the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Given(Cell, Value),
    Sign(Sign),
}

impl Clue {
    pub fn holds_in(self, solution: &Solution) -> bool {
        match self {
            Self::Given(cell, value) => solution[cell] == value,
            Self::Sign(sign) => solution[sign.less] < solution[sign.greater],
        }
    }
}

impl std::fmt::Display for Clue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Given(cell, value) => write!(f, "{cell} = {value}"),
            Self::Sign(sign) => write!(f, "{} < {}", sign.less, sign.greater),
        }
    }
}

pub type Solution = Grid<Value>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid<Option<Value>>,
    signs: Vec<Sign>,
}

impl Puzzle {
    /// A sign that is stated twice counts once.
    pub fn new(givens: Grid<Option<Value>>, mut signs: Vec<Sign>) -> Self {
        let mut seen = HashSet::with_capacity(signs.len().min(Cell::SLOTS));
        signs.retain(|&sign| seen.insert(sign));
        Self { givens, signs }
    }

    /// No two of the clues may be the same sign.
    pub fn from_clues(size: usize, clues: impl IntoIterator<Item = Clue>) -> Self {
        let mut puzzle = Self { givens: Grid::filled(size, None), signs: Vec::new() };
        for clue in clues {
            match clue {
                Clue::Given(cell, value) => puzzle.givens[cell] = Some(value),
                Clue::Sign(sign) => puzzle.signs.push(sign),
            }
        }
        puzzle
    }

    pub fn size(&self) -> usize {
        self.givens.size()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Cell::all(self.size())
    }

    pub fn given(&self, cell: Cell) -> Option<Value> {
        self.givens[cell]
    }

    pub fn givens(&self) -> impl Iterator<Item = (Cell, Value)> {
        self.givens.iter().filter_map(|(cell, &given)| Some((cell, given?)))
    }

    /// The givens as rows of numbers, with 0 for an empty cell.
    pub fn given_rows(&self) -> Vec<Vec<usize>> {
        self.givens.rows(|given| given.map_or(0, Value::number))
    }

    pub fn signs(&self) -> &[Sign] {
        &self.signs
    }

    pub fn clues(&self) -> impl Iterator<Item = Clue> {
        let givens = self.givens().map(|(cell, value)| Clue::Given(cell, value));
        givens.chain(self.signs.iter().copied().map(Clue::Sign))
    }

    /// A cell's domain before any pruning.
    pub fn first_domain(&self, cell: Cell) -> Domain {
        self.givens[cell].map_or(Domain::full(self.size()), Domain::only)
    }

    /// Whether the two differ at most in the order of their signs.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let signs = |puzzle: &Self| puzzle.signs.iter().copied().collect::<HashSet<_>>();
        self.givens == other.givens && signs(self) == signs(other)
    }

    /// The puzzle itself, then its seven rotations and reflections.
    pub fn symmetries(&self) -> impl Iterator<Item = Self> {
        let last = self.size() - 1;
        (0..8).map(move |symmetry| {
            let moved = |cell: Cell| {
                let turned = (0..symmetry % 4).fold(cell, |c, _| Cell::new(c.column(), last - c.row()));
                if symmetry < 4 { turned } else { Cell::new(turned.row(), last - turned.column()) }
            };
            let clues = self.clues().map(|clue| match clue {
                Clue::Given(cell, value) => Clue::Given(moved(cell), value),
                Clue::Sign(sign) => Clue::Sign(Sign { less: moved(sign.less), greater: moved(sign.greater) }),
            });
            Self::from_clues(self.size(), clues)
        })
    }
}

/// The side of a board, or why there is no such board.
pub fn checked_size(size: i64) -> Result<usize, String> {
    let fits = usize::try_from(size).ok().filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size));
    fits.ok_or_else(|| format!("a board is from {MIN_SIZE}×{MIN_SIZE} to {MAX_SIZE}×{MAX_SIZE}, not {size}×{size}"))
}
