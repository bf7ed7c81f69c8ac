//! Which cells of each line of a board are unassigned. Deep in a search that is a third of them, and a visit skips the rest.

use crate::csp::Var;

#[derive(Clone, Default)]
pub struct Unassigned {
    /// A bit for each place along the line.
    rows: [u32; Var::ROW],
    columns: [u32; Var::ROW],
}

impl Unassigned {
    #[inline(always)]
    pub fn toggle(&mut self, var: Var) {
        self.rows[var.row()] ^= 1 << var.column();
        self.columns[var.column()] ^= 1 << var.row();
    }

    /// A bit for each other variable of the row and column, in row-major order: those above, beside, and below.
    #[inline(always)]
    pub fn in_line_with(&self, var: Var, size: usize) -> u64 {
        let (row, column) = (u64::from(self.rows[var.row()]), u64::from(self.columns[var.column()]));
        let (above, left) = ((1 << var.row()) - 1, (1 << var.column()) - 1);
        let beside = row & left | row >> 1 & !left;
        column & above | beside << var.row() | (column >> 1 & !above) << (size - 1)
    }
}
