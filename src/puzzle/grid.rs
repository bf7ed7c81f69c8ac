//! One item for each cell.

use super::Cell;
use std::ops::{Index, IndexMut};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: usize,
    items: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(size: usize, item: impl FnMut(Cell) -> T) -> Self {
        let mut items = Vec::with_capacity(size * size);
        items.extend(Cell::all(size).map(item));
        Self { size, items }
    }

    pub fn filled(size: usize, item: T) -> Self
    where
        T: Clone,
    {
        Self { size, items: vec![item; size * size] }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        Cell::all(self.size).zip(&self.items)
    }

    /// The grid as nested lists, as files and JSON hold it.
    pub fn rows<U>(&self, item: impl Fn(&T) -> U) -> Vec<Vec<U>> {
        self.items.chunks(self.size).map(|row| row.iter().map(&item).collect()).collect()
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.items[cell.row() * self.size + cell.column()]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.items[cell.row() * self.size + cell.column()]
    }
}
