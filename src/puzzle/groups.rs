//! The all-different constraints of a board: its rows, then its columns, then any boxes.

use super::{Cell, Domain, MAX_SIZE, Value};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Which of a cell's groups is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Unit {
    Row,
    Column,
    Box,
}

impl Unit {
    pub const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Box];
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["row", "column", "box"][*self as usize])
    }
}

/// The shape of a Sudoku's boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Boxes {
    pub height: usize,
    pub width: usize,
}

impl Boxes {
    /// Up to this side, a board's groups fit in a `GroupSet`.
    const LARGEST: usize = 16;
    pub const USUAL: Self = Self { height: 3, width: 3 };

    /// Boxes of this shape on a board of this size, or why there are none.
    pub fn new(height: i64, width: i64, size: usize) -> Result<Self, String> {
        if size > Self::LARGEST {
            return Err(format!("a board with boxes is at most {0}×{0}", Self::LARGEST));
        }
        if height < 2 || width < 2 || height.checked_mul(width) != Some(size as i64) {
            return Err(format!(
                "a box here holds {size} cells, in 2 or more rows and columns: not {height} by {width}"
            ));
        }
        Ok(Self { height: height as usize, width: width as usize })
    }

    /// The squarest boxes that a board of this size can have.
    pub fn for_size(size: usize) -> Option<Self> {
        (2..=size.isqrt()).rev().find_map(|height| Self::new(height as i64, (size / height) as i64, size).ok())
    }

    pub fn turned(self) -> Self {
        Self { height: self.width, width: self.height }
    }

    /// Boxes, and the places within each, count in reading order.
    fn cell(self, index: usize, place: usize) -> Cell {
        let across = self.height;
        Cell::new(index / across * self.height + place / self.width, index % across * self.width + place % self.width)
    }
}

/// One all-different constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group(u8);

impl Group {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Gives up its groups in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GroupSet(u64);

impl GroupSet {
    pub fn insert(&mut self, group: Group) {
        self.0 |= 1 << group.0;
    }

    pub fn add(&mut self, others: Self) {
        self.0 |= others.0;
    }
}

impl Iterator for GroupSet {
    type Item = Group;

    fn next(&mut self) -> Option<Group> {
        let first = (self.0 != 0).then(|| Group(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

#[derive(Clone, Debug)]
pub struct Groups {
    size: usize,
    /// The cells of each group in turn.
    members: Vec<Cell>,
    /// For each `Cell::slot`.
    holding: Vec<GroupSet>,
}

impl Groups {
    pub fn new(size: usize, boxes: Option<Boxes>) -> Self {
        let mut members = Vec::with_capacity(3 * size * size);
        members.extend(Cell::all(size));
        members.extend(Cell::all(size).map(|cell| Cell::new(cell.column(), cell.row())));
        if let Some(boxes) = boxes {
            members.extend(Cell::all(size).map(|cell| boxes.cell(cell.row(), cell.column())));
        }
        let mut holding = vec![GroupSet::default(); Cell::new(size - 1, size - 1).slot() + 1];
        for (index, cells) in members.chunks(size).enumerate() {
            for cell in cells {
                holding[cell.slot()].insert(Group(index as u8));
            }
        }
        Self { size, members, holding }
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = Group> + use<> {
        (0..(self.members.len() / self.size) as u8).map(Group)
    }

    /// In reading order.
    #[inline(always)]
    pub fn cells(&self, group: Group) -> &[Cell] {
        &self.members[group.index() * self.size..][..self.size]
    }

    #[inline(always)]
    pub fn holding(&self, cell: Cell) -> GroupSet {
        self.holding[cell.slot()]
    }

    /// The cell's row, its column, or its box if it has one.
    pub fn along(&self, cell: Cell, unit: Unit) -> Option<Group> {
        self.holding(cell).nth(unit as usize)
    }

    /// The first group that holds both cells.
    pub fn shared(&self, cell: Cell, other: Cell) -> Option<Group> {
        GroupSet(self.holding(cell).0 & self.holding(other).0).next()
    }

    pub fn place_of(&self, group: Group, cell: Cell) -> usize {
        self.cells(group).partition_point(|&earlier| earlier < cell)
    }

    pub fn unit(&self, group: Group) -> Unit {
        Unit::ALL[group.index() / self.size]
    }

    /// As in "row 3".
    pub fn name(&self, group: Group) -> String {
        format!("{} {}", self.unit(group), group.index() % self.size + 1)
    }
}

/// Some of the cells of a group, by their zero-based places in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<usize>", into = "Vec<usize>")]
pub struct Places(pub u32);

impl Places {
    pub fn with(self, place: usize) -> Self {
        Self(self.0 | 1 << place)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        Domain::from_bits(self.0).into_iter().map(Value::index)
    }
}

impl TryFrom<Vec<usize>> for Places {
    type Error = String;

    fn try_from(places: Vec<usize>) -> Result<Self, String> {
        places.into_iter().try_fold(Self(0), |set, place| {
            if place < MAX_SIZE { Ok(set.with(place)) } else { Err(format!("place {place} is off the board")) }
        })
    }
}

impl From<Places> for Vec<usize> {
    fn from(places: Places) -> Self {
        places.iter().collect()
    }
}
