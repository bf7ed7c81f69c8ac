//! A place on the board.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// The side of the largest board: a domain is one 32-bit word.
pub const MAX_SIZE: usize = 32;
pub const MIN_SIZE: usize = 2;

/// A cell. Cells order row-major and print one-based, as `r2c3`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "(usize, usize)", into = "(usize, usize)")]
pub struct Cell(u16);

impl Cell {
    /// How many different values `slot` has.
    pub const SLOTS: usize = MAX_SIZE * MAX_SIZE;

    pub fn new(row: usize, column: usize) -> Self {
        debug_assert!(row < MAX_SIZE && column < MAX_SIZE);
        Self((row * MAX_SIZE + column) as u16)
    }

    /// Every cell of a board, in row-major order.
    pub fn all(size: usize) -> impl Iterator<Item = Self> + Clone {
        (0..size).flat_map(move |row| (0..size).map(move |column| Self::new(row, column)))
    }

    pub fn row(self) -> usize {
        self.slot() / MAX_SIZE
    }

    pub fn column(self) -> usize {
        self.slot() % MAX_SIZE
    }

    /// An index that does not depend on the board's size, and that the compiler knows is in range.
    pub fn slot(self) -> usize {
        usize::from(self.0) % Self::SLOTS
    }

    pub fn from_slot(slot: usize) -> Self {
        Self((slot % Self::SLOTS) as u16)
    }

    pub fn is_on(self, size: usize) -> bool {
        self.row() < size && self.column() < size
    }

    pub fn is_adjacent_to(self, other: Self) -> bool {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column()) == 1
    }

    /// The cell so many rows and columns away, if the board has one.
    pub fn offset(self, rows: isize, columns: isize, size: usize) -> Option<Self> {
        let row = self.row().checked_add_signed(rows)?;
        let column = self.column().checked_add_signed(columns)?;
        (row < size && column < size).then(|| Self::new(row, column))
    }
}

impl TryFrom<(usize, usize)> for Cell {
    type Error = String;

    fn try_from((row, column): (usize, usize)) -> Result<Self, String> {
        if row < MAX_SIZE && column < MAX_SIZE {
            Ok(Self::new(row, column))
        } else {
            Err(format!("the cell ({row}, {column}) is off the board"))
        }
    }
}

impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row(), cell.column())
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let index = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        let lower = text.trim().to_lowercase();
        let parts = lower.strip_prefix('r').and_then(|rest| rest.split_once('c'));
        let place = parts.and_then(|(row, column)| index(row).zip(index(column)));
        place.ok_or("write a cell as r4c1, counting from 1")?.try_into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
