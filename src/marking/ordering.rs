//! Which cells an ordering could choose next.

use super::habits::Habits;
use super::legality::Legality;
use crate::puzzle::{Cell, Network};
use crate::trace::CellOrder;

#[derive(Clone, Copy)]
pub struct Chooser<'a> {
    pub legal: &'a Legality,
    pub network: &'a Network,
    pub habits: Habits,
}

impl Chooser<'_> {
    pub fn size(self, cell: Cell) -> usize {
        self.legal.values[cell].len()
    }

    pub fn degree(self, cell: Cell) -> usize {
        let neighbours = self.network.neighbours(cell).iter();
        neighbours.map(|n| self.habits.degree_from(n.relation, self.legal.assigned[n.cell])).sum()
    }

    /// Any tie will do.
    pub fn allows(self, order: CellOrder, cell: Cell) -> bool {
        let (mut open, size) = (self.legal.open_cells(), self.size(cell));
        match order {
            CellOrder::Naive => open.next() == Some(cell),
            CellOrder::Mrv => open.all(|other| self.size(other) >= size),
            CellOrder::MrvDegree => {
                let degree = self.degree(cell);
                open.all(|other| self.size(other) > size || self.size(other) == size && self.degree(other) <= degree)
            }
            CellOrder::Wdeg => true,
        }
    }

    pub fn choices(self, order: CellOrder) -> Vec<Cell> {
        self.legal.open_cells().filter(|&cell| self.allows(order, cell)).collect()
    }

    /// A cell with no legal value that the ordering could choose. With no ordering, that is any such cell.
    pub fn empty_choice(self, order: Option<CellOrder>) -> Option<Cell> {
        let reach = if order == Some(CellOrder::Naive) { 1 } else { usize::MAX };
        self.legal.open_cells().take(reach).find(|&cell| self.size(cell) == 0)
    }
}
