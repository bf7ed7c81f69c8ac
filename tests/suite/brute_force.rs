//! The problem by its definition, to test the clever code against.

use futoshiki_tracer::internals::*;

/// Every solution, in the order that row-major cells and ascending values meet them.
pub fn solutions(puzzle: &Puzzle) -> Vec<Solution> {
    let mut found = Vec::new();
    fill(puzzle, &puzzle.cells().collect::<Vec<_>>(), &mut Grid::filled(puzzle.size(), None), &mut found);
    found
}

/// The cell's row, its column and any box, in that order.
pub fn groups_of(puzzle: &Puzzle, cell: Cell) -> Vec<Vec<Cell>> {
    let size = puzzle.size();
    let shapes = [(1, size), (size, 1)].into_iter().chain(puzzle.boxes().map(|boxes| (boxes.height, boxes.width)));
    let group = |(height, width)| {
        let place = |cell: Cell| (cell.row() / height, cell.column() / width);
        puzzle.cells().filter(|&other| place(other) == place(cell)).collect()
    };
    shapes.map(group).collect()
}

fn must_differ(puzzle: &Puzzle, a: Cell, b: Cell) -> bool {
    let same_box =
        |Boxes { height, width }| a.row() / height == b.row() / height && a.column() / width == b.column() / width;
    a.row() == b.row() || a.column() == b.column() || puzzle.boxes().is_some_and(same_box)
}

/// Whether the cells of the group can all differ on this board, with `cell = value`.
pub fn group_allows(board: &Position, group: &[Cell], cell: Cell, value: Value) -> bool {
    let domain = |&other: &Cell| if other == cell { Domain::only(value) } else { board.domain(other) };
    can_differ(&group.iter().map(domain).collect::<Vec<_>>())
}

fn fill(puzzle: &Puzzle, cells: &[Cell], board: &mut Grid<Option<Value>>, found: &mut Vec<Solution>) {
    let Some((&cell, rest)) = cells.split_first() else {
        return found.push(Grid::from_fn(puzzle.size(), |cell| board[cell].unwrap()));
    };
    for value in puzzle.first_domain(cell) {
        let repeats = board.iter().any(|(other, &theirs)| theirs == Some(value) && must_differ(puzzle, cell, other));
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

fn can_differ(domains: &[Domain]) -> bool {
    let Some((first, rest)) = domains.split_first() else { return true };
    first.into_iter().any(|value| can_differ(&rest.iter().map(|&d| d - Domain::only(value)).collect::<Vec<_>>()))
}

/// Whether these two values break no constraint between the two cells.
pub fn fit(puzzle: &Puzzle, (cell, value): (Cell, Value), (other, theirs): (Cell, Value)) -> bool {
    let has = |less, greater| puzzle.signs().contains(&Sign { less, greater });
    !(must_differ(puzzle, cell, other) && value == theirs
        || has(cell, other) && value >= theirs
        || has(other, cell) && value <= theirs)
}

/// Whether some value of `other` on the board goes with `cell = value`.
pub fn supports(puzzle: &Puzzle, board: &Position, other: Cell, choice: (Cell, Value)) -> bool {
    board.domain(other).into_iter().any(|theirs| fit(puzzle, choice, (other, theirs)))
}
