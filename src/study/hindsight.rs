//! What the search could not know: the first choice on the path that left no solution.

use crate::puzzle::{Cell, Clue, Domain, Grid, Puzzle, Solution, Value};
use crate::replay::subtree_end;
use crate::solver::{Engine, Solving};
use crate::trace::{CellOrder, Inference, Outcome, Position, Strategy, Trace};
use crate::words::count;

type Path = Vec<(Cell, Value)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// Some solution agrees with the whole path.
    Hopeful,
    Unsolvable,
    /// The choice at this index of the path is the first to leave no solution.
    HopelessFrom(usize),
}

/// Remembers a solution and a hopeless path, which answer most steps with no solving at all.
#[derive(Default)]
pub struct Hindsight {
    solution: Option<Solution>,
    hopeless: Option<Path>,
    solving: Option<(Path, Solving)>,
}

/// The puzzle with these choices as givens. Only a faulty log makes two for one cell.
fn with_choices(puzzle: &Puzzle, path: &[(Cell, Value)]) -> Option<Puzzle> {
    let extended = puzzle.with_clues(puzzle.clues().chain(path.iter().map(|&(c, v)| Clue::Given(c, v))));
    puzzle
        .givens()
        .chain(path.iter().copied())
        .all(|(cell, value)| extended.given(cell) == Some(value))
        .then_some(extended)
}

fn path_of(board: &Position) -> Path {
    board.path.iter().map(|choice| (choice.cell, choice.value)).collect()
}

impl Hindsight {
    /// Solves for about `nodes` if it must, and answers once it knows.
    pub fn advance(&mut self, puzzle: &Puzzle, board: &Position, nodes: u64) -> Option<Prospect> {
        let path = path_of(board);
        if let Some(hopeless) = self.hopeless.as_ref().filter(|hopeless| path.starts_with(hopeless)) {
            return Some(hopeless.len().checked_sub(1).map_or(Prospect::Unsolvable, Prospect::HopelessFrom));
        }
        let doubtful = match &self.solution {
            None => &path[..0],
            Some(solution) => match path.iter().position(|&(cell, value)| solution[cell] != value) {
                Some(first) => &path[..=first],
                None => return Some(Prospect::Hopeful),
            },
        };
        if self.solving.as_ref().is_none_or(|solving| solving.0 != doubtful) {
            let solving = with_choices(puzzle, doubtful).map(|p| Solving::new(&p, Strategy::FASTEST, false, u64::MAX));
            self.solving = solving.map(|solving| (doubtful.to_vec(), solving));
        }
        let found = match &mut self.solving {
            Some((_, solving)) => solving.advance(nodes)?.solution,
            None => None,
        };
        match found {
            Some(solution) => self.solution = Some(solution),
            None => self.hopeless = Some(doubtful.to_vec()),
        }
        None
    }
}

/// The domains that `inference` leaves after these choices, or nothing if it sees a dead end.
fn fixpoint(puzzle: &Puzzle, trace: &Trace, path: &[(Cell, Value)], inference: Inference) -> Option<Grid<Domain>> {
    let puzzle = with_choices(puzzle, path)?;
    let mut engine = Engine::new(&puzzle, trace.network.clone(), Strategy::new(inference, CellOrder::Naive));
    engine.set_up(&puzzle, &mut ()).then(|| Grid::from_fn(puzzle.size(), |cell| engine.domain(cell)))
}

/// What hindsight has to say about one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Insight {
    pub prospect: Prospect,
    /// The nodes under the hopeless choice, itself not counted.
    pub wasted: u64,
    /// The values on the board that arc consistency would have removed by now.
    pub doomed: Grid<Domain>,
    pub text: String,
}

impl Insight {
    pub fn new(trace: &Trace, board: &Position, prospect: Prospect) -> Self {
        let (puzzle, path) = (&trace.puzzle, path_of(board));
        // Once arc consistency has failed, the last board that it accepts shows what it knew.
        let known = if let Prospect::HopelessFrom(index) = prospect { index } else { path.len() };
        let consistent =
            [path.len(), known].into_iter().find_map(|end| fixpoint(puzzle, trace, &path[..end], Inference::Mac));
        let doomed = Grid::from_fn(board.size(), |cell| match &consistent {
            Some(domains) if board.is_open(cell) => board.domain(cell) - domains[cell],
            _ => Domain::EMPTY,
        });
        let (wasted, text) = match prospect {
            Prospect::Hopeful => (0, "The choices so far still lead to a solution.".to_owned()),
            Prospect::Unsolvable => (0, "This puzzle has no solution, whatever is chosen.".to_owned()),
            Prospect::HopelessFrom(index) => {
                let (choice, end) = (board.path[index], subtree_end(trace, board, index));
                let wasted =
                    end.as_ref().unwrap_or(trace.events.end()).counts.nodes - u64::from(choice.earlier_nodes) - 1;
                let bound = if end.is_none() && trace.outcome == Outcome::Limit { "at least " } else { "" };
                let sees = |inference| fixpoint(puzzle, trace, &path[..=index], inference).is_none();
                let stronger = match (sees(Inference::Mac), sees(Inference::Gac)) {
                    (true, _) => "MAC rejects it at once.",
                    (_, true) => "MAC does not see that, but GAC rejects it at once.",
                    _ => "Even GAC has to search to see that.",
                };
                let (cell, value, nodes) = (choice.cell, choice.value, count(wasted, "node"));
                (
                    wasted,
                    format!(
                        "{cell} = {value} was the first hopeless choice, with {bound}{nodes} wasted under it. {stronger}"
                    ),
                )
            }
        };
        Self { prospect, wasted, doomed, text }
    }
}
