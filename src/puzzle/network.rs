//! The constraint graph: each cell's neighbours, and how it is tied to them.

use super::{Cell, Domain, Groups, Puzzle, Unit};

/// The constraints between a cell and one neighbour, seen from the cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Relation(u8);

impl Relation {
    const GROUP: u8 = 1;
    const LESS: u8 = 2;
    const GREATER: u8 = 4;
    pub const COUNT: usize = 8;

    pub fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub fn shares_group(self) -> bool {
        self.0 & Self::GROUP != 0
    }

    pub fn is_less(self) -> bool {
        self.0 & Self::LESS != 0
    }

    pub fn is_greater(self) -> bool {
        self.0 & Self::GREATER != 0
    }

    pub fn has_sign(self) -> bool {
        self.0 > Self::GROUP
    }

    /// Any shared groups are one constraint, and each sign is one more.
    pub fn constraints(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The neighbour's values that no value of the cell's `domain` allows.
    #[inline(always)]
    pub fn forbids(self, domain: Domain) -> Domain {
        let when = |holds: bool, values: Domain| if holds { values } else { Domain::EMPTY };
        when(self.shares_group() && !domain.has_several(), domain)
            | when(self.is_less(), domain.up_to_min())
            | when(self.is_greater(), domain.down_to_max())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbour {
    pub cell: Cell,
    pub relation: Relation,
}

#[derive(Clone, Debug)]
pub struct Network {
    pub groups: Groups,
    neighbours: Vec<Neighbour>,
    /// For each `Cell::slot`: where its neighbours start, where those with signs are repeated, and where they end.
    bounds: Vec<[u32; 3]>,
}

impl Network {
    pub fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let both_ways = puzzle
            .signs()
            .iter()
            .flat_map(|sign| [(sign.less, sign.greater, Relation::LESS), (sign.greater, sign.less, Relation::GREATER)]);
        let (groups, mut arcs) = (puzzle.groups(), both_ways.collect::<Vec<_>>());
        // Rows and columns are laid down in order below, and everything else is merged in.
        for group in groups.all().filter(|&group| groups.unit(group) == Unit::Box) {
            for &cell in groups.cells(group) {
                let others = groups.cells(group).iter().filter(|&&other| groups.shared(cell, other) == Some(group));
                arcs.extend(others.map(|&other| (cell, other, Relation::GROUP)));
            }
        }
        arcs.sort_unstable();
        let mut arcs = arcs.into_iter().peekable();
        let mut neighbours = Vec::with_capacity(2 * size * size * size + 2 * arcs.len());
        let mut bounds = vec![[0; 3]; Cell::new(size - 1, size - 1).slot() + 1];
        for cell in puzzle.cells() {
            let start = neighbours.len();
            let (row, column) = (cell.row(), cell.column());
            let in_line = |row, column| Neighbour { cell: Cell::new(row, column), relation: Relation(Relation::GROUP) };
            neighbours.extend((0..row).map(|r| in_line(r, column)));
            neighbours.extend((0..column).map(|c| in_line(row, c)));
            neighbours.extend((column + 1..size).map(|c| in_line(row, c)));
            neighbours.extend((row + 1..size).map(|r| in_line(r, column)));
            while let Some((_, other, tie)) = arcs.next_if(|arc| arc.0 == cell) {
                match neighbours[start..].binary_search_by_key(&other, |n| n.cell) {
                    Ok(at) => neighbours[start + at].relation.0 |= tie,
                    Err(at) => neighbours.insert(start + at, Neighbour { cell: other, relation: Relation(tie) }),
                }
            }
            let end = neighbours.len();
            for index in start..end {
                if neighbours[index].relation.has_sign() {
                    neighbours.push(neighbours[index]);
                }
            }
            bounds[cell.slot()] = [start, end, neighbours.len()].map(|index| index as u32);
        }
        Self { groups, neighbours, bounds }
    }

    /// The cells that share a group or a sign with `cell`, in row-major order.
    pub fn neighbours(&self, cell: Cell) -> &[Neighbour] {
        let [start, end, _] = self.bounds[cell.slot()];
        &self.neighbours[start as usize..end as usize]
    }

    /// The neighbours that share a sign with `cell`.
    pub fn sign_neighbours(&self, cell: Cell) -> &[Neighbour] {
        let [_, start, end] = self.bounds[cell.slot()];
        &self.neighbours[start as usize..end as usize]
    }

    pub fn relation(&self, cell: Cell, other: Cell) -> Relation {
        let neighbours = self.neighbours(cell);
        let found = neighbours.binary_search_by_key(&other, |n| n.cell);
        found.map_or(Relation::default(), |at| neighbours[at].relation)
    }

    /// How many constraints tie `cell` to cells that are still `open`.
    pub fn degree(&self, cell: Cell, open: impl Fn(Cell) -> bool) -> usize {
        self.neighbours(cell).iter().filter(|n| open(n.cell)).map(|n| n.relation.constraints()).sum()
    }
}
