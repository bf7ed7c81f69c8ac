//! The problem by its definition, to test the clever code against.

use futoshiki_tracer::internals::*;

/// Every solution, in the order that row-major cells and ascending values meet them.
pub fn solutions(puzzle: &Puzzle) -> Vec<Solution> {
    let mut found = Vec::new();
    fill(puzzle, &puzzle.cells().collect::<Vec<_>>(), &mut Grid::filled(puzzle.size(), None), &mut found);
    found
}

fn fill(puzzle: &Puzzle, cells: &[Cell], board: &mut Grid<Option<Value>>, found: &mut Vec<Solution>) {
    let Some((&cell, rest)) = cells.split_first() else {
        return found.push(Grid::from_fn(puzzle.size(), |cell| board[cell].unwrap()));
    };
    for value in puzzle.first_domain(cell) {
        let repeats = board.iter().any(|(other, &theirs)| theirs == Some(value) && cell.shared_line(other).is_some());
        board[cell] = Some(value);
        let breaks = |sign: &Sign| board[sign.less].zip(board[sign.greater]).is_some_and(|(a, b)| a >= b);
        if !repeats && !puzzle.signs().iter().any(breaks) {
            fill(puzzle, rest, board, found);
        }
        board[cell] = None;
    }
}

pub fn agrees(solution: &Solution, path: &[Choice]) -> bool {
    path.iter().all(|choice| solution[choice.cell] == choice.value)
}

/// Whether the cells of a line can all take different values from these domains.
pub fn can_differ(domains: &[Domain]) -> bool {
    let Some((first, rest)) = domains.split_first() else { return true };
    first.into_iter().any(|value| can_differ(&rest.iter().map(|&d| d - Domain::only(value)).collect::<Vec<_>>()))
}

/// Whether these two values break no constraint between the two cells.
pub fn fit(puzzle: &Puzzle, (cell, value): (Cell, Value), (other, theirs): (Cell, Value)) -> bool {
    let has = |less, greater| puzzle.signs().contains(&Sign { less, greater });
    !(cell.shared_line(other).is_some() && value == theirs
        || has(cell, other) && value >= theirs
        || has(other, cell) && value <= theirs)
}

/// Whether some value of `other` on the board goes with `cell = value`.
pub fn supports(puzzle: &Puzzle, board: &Position, other: Cell, choice: (Cell, Value)) -> bool {
    board.domain(other).into_iter().any(|theirs| fit(puzzle, choice, (other, theirs)))
}
