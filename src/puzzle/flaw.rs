//! Reasons for having no solution that can be seen without searching.

use super::{Cell, Domain, Grid, Network, Puzzle};
use crate::words;

/// The first given in row-major order that breaks a constraint, and its first partner.
pub fn clashing_givens(puzzle: &Puzzle, network: &Network) -> Option<(Cell, Cell)> {
    puzzle.givens().find_map(|(cell, value)| {
        let partner = network.neighbours(cell).iter().find(|n| {
            puzzle.given(n.cell).is_some_and(|other| n.relation.forbids(Domain::only(value)).contains(other))
        });
        partner.map(|partner| (cell, partner.cell))
    })
}

/// Why the puzzle has no solution, where a clash, a cycle or a long chain of signs shows it.
pub fn flaw(puzzle: &Puzzle) -> Option<String> {
    let network = Network::new(puzzle);
    if let Some((cell, other)) = clashing_givens(puzzle, &network) {
        let (value, other_value) = (puzzle.given(cell)?, puzzle.given(other)?);
        return Some(match network.groups.shared(cell, other) {
            Some(group) if value == other_value => {
                format!("the givens {cell} and {other} are both {value} in {}", network.groups.name(group))
            }
            _ => format!("the givens {cell} = {value} and {other} = {other_value} break the sign between them"),
        });
    }
    let mut walk = Walk { network: &network, height: Grid::filled(puzzle.size(), 0), chain: Vec::new() };
    puzzle.cells().try_for_each(|cell| walk.climb(cell).map(drop)).err()
}

/// A depth-first walk up the signs.
struct Walk<'a> {
    network: &'a Network,
    /// The length of the longest chain that starts at each cell; 0 until known.
    height: Grid<usize>,
    chain: Vec<Cell>,
}

impl Walk<'_> {
    fn climb(&mut self, cell: Cell) -> Result<usize, String> {
        if let Some(start) = self.chain.iter().position(|&earlier| earlier == cell) {
            return Err(format!("the signs form a cycle: {} < {cell}", words::join(&self.chain[start..], " < ")));
        }
        if self.height[cell] == 0 {
            self.chain.push(cell);
            let mut height = 1;
            for above in self.network.sign_neighbours(cell).iter().filter(|n| n.relation.is_less()) {
                height = height.max(1 + self.climb(above.cell)?);
            }
            self.chain.pop();
            self.height[cell] = height;
        }
        let size = self.height.size();
        match self.height[cell] {
            height if height > size => Err(format!("a chain of signs from {cell} needs more than {size} values")),
            height => Ok(height),
        }
    }
}
