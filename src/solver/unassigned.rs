//! Which cells of each line are unassigned. Deep in a search that is a third of them, and a visit skips the rest.

use crate::puzzle::{Cell, MAX_SIZE};

#[derive(Clone, Default)]
pub struct Unassigned {
    /// A bit for each place along the line.
    rows: [u32; MAX_SIZE],
    columns: [u32; MAX_SIZE],
}

impl Unassigned {
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell) {
        self.rows[cell.row()] ^= 1 << cell.column();
        self.columns[cell.column()] ^= 1 << cell.row();
    }

    /// A bit for each other cell of the row and column, in row-major order: those above, beside, and below.
    #[inline(always)]
    pub fn in_line_with(&self, cell: Cell, size: usize) -> u64 {
        let (row, column) = (u64::from(self.rows[cell.row()]), u64::from(self.columns[cell.column()]));
        let (above, left) = ((1 << cell.row()) - 1, (1 << cell.column()) - 1);
        let beside = row & left | row >> 1 & !left;
        column & above | beside << cell.row() | (column >> 1 & !above) << (size - 1)
    }
}
