//! Which variables are unassigned, as bits. Deep in a search that is a third of them, and inference skips the rest.

use crate::csp::{Csp, MAX_VARS, Neighbour, Var};

#[derive(Clone)]
pub struct Unassigned {
    /// A bit for each place along the line.
    rows: [u32; Var::ROW],
    columns: [u32; Var::ROW],
    width: usize,
    /// A variable with this many neighbours has all of its row and column of ids, and no others.
    in_line: usize,
}

impl Unassigned {
    /// None is unassigned at first.
    pub fn new(csp: &Csp) -> Self {
        let (width, rows) = (csp.vars.width().min(csp.vars.count()), csp.vars.rows());
        let in_line = if csp.is_latin_square || rows == 1 { width + rows - 2 } else { MAX_VARS };
        Self { rows: [0; Var::ROW], columns: [0; Var::ROW], width, in_line }
    }

    #[inline(always)]
    pub fn toggle(&mut self, var: Var) {
        self.rows[var.row()] ^= 1 << var.column();
        self.columns[var.column()] ^= 1 << var.row();
    }

    /// Those of the variable's `neighbours` that are unassigned, if they are in line with it; otherwise all.
    #[inline(always)]
    pub fn among<'a>(&self, neighbours: &'a [Neighbour], var: Var) -> OpenNeighbours<'a> {
        let bits = if neighbours.len() == self.in_line { self.in_line_with(var) } else { all_of(neighbours) };
        OpenNeighbours { neighbours, bits }
    }

    /// A bit for each other variable of the row and column, in row-major order: those above, beside, and below.
    #[inline(always)]
    fn in_line_with(&self, var: Var) -> u64 {
        let (row, column) = (u64::from(self.rows[var.row()]), u64::from(self.columns[var.column()]));
        let (above, left) = ((1 << var.row()) - 1, (1 << var.column()) - 1);
        let beside = row & left | row >> 1 & !left;
        column & above | beside << var.row() | (column >> 1 & !above) << (self.width - 1)
    }
}

/// A bit for each of the first 64.
fn all_of(neighbours: &[Neighbour]) -> u64 {
    !u64::MAX.unbounded_shl(neighbours.len() as u32)
}

pub struct OpenNeighbours<'a> {
    neighbours: &'a [Neighbour],
    /// Which of the first 64 are still to come.
    bits: u64,
}

impl<'a> Iterator for OpenNeighbours<'a> {
    type Item = &'a Neighbour;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a Neighbour> {
        if self.bits == 0 {
            self.neighbours = self.neighbours.get(64..)?;
            self.bits = all_of(self.neighbours);
        }
        let next = self.neighbours.get(self.bits.trailing_zeros() as usize)?;
        self.bits &= self.bits - 1;
        Some(next)
    }
}
