//! Describes each kind of problem as people write it.

mod board;
mod explanation;
pub mod formats;
mod queens;
mod statement;
pub mod typed;
mod wording;

pub use board::{Boxes, Cell, Clue, Grid, MAX_SIZE, MIN_SIZE, Puzzle, Sign, Unit, checked_size};
#[cfg(feature = "window")]
pub use explanation::Understood;
pub use typed::Typed;
pub use wording::KnownValues;

use crate::csp::{Domain, Network, Value, Var, Vars};
use crate::words;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// A Futoshiki or a Sudoku.
    Board(Puzzle),
    Queens(Arc<Typed>),
    Typed(Arc<Typed>),
}

impl From<Puzzle> for Problem {
    fn from(puzzle: Puzzle) -> Self {
        Self::Board(puzzle)
    }
}

impl From<Puzzle> for Arc<Problem> {
    fn from(puzzle: Puzzle) -> Self {
        Self::new(Problem::Board(puzzle))
    }
}

impl From<&Puzzle> for Arc<Network> {
    fn from(puzzle: &Puzzle) -> Self {
        Network::new(puzzle.csp()).into()
    }
}

impl From<&Problem> for Arc<Network> {
    fn from(problem: &Problem) -> Self {
        problem.network()
    }
}

impl From<Typed> for Problem {
    fn from(typed: Typed) -> Self {
        Self::Typed(typed.into())
    }
}

impl Problem {
    pub fn queens(count: i64) -> Result<Self, String> {
        queens::queens(count).map(|typed| Self::Queens(typed.into()))
    }

    pub fn board(&self) -> Option<&Puzzle> {
        if let Self::Board(puzzle) = self { Some(puzzle) } else { None }
    }

    /// The statements of a problem whose variables have names of their own.
    pub fn typed(&self) -> Option<&Typed> {
        match self {
            Self::Board(_) => None,
            Self::Queens(typed) | Self::Typed(typed) => Some(typed),
        }
    }

    pub fn queen_count(&self) -> Option<usize> {
        if let Self::Queens(typed) = self { Some(typed.names.len()) } else { None }
    }

    pub fn network(&self) -> Arc<Network> {
        match self {
            Self::Board(puzzle) => puzzle.into(),
            Self::Queens(typed) | Self::Typed(typed) => typed.network.clone(),
        }
    }

    pub fn vars(&self) -> Vars {
        if self.board().is_some() { Vars::square(self.size()) } else { Vars::listed(self.size()) }
    }

    /// A board's side, and otherwise the number of variables.
    pub fn size(&self) -> usize {
        match self {
            Self::Board(puzzle) => puzzle.size(),
            Self::Queens(typed) | Self::Typed(typed) => typed.names.len(),
        }
    }

    /// Whether it is a board that fills a slide, and on which one step can still be made large enough to read.
    pub fn is_read_up_close(&self) -> bool {
        match self {
            Self::Board(puzzle) => (7..=9).contains(&puzzle.size()),
            Self::Queens(_) => self.size() >= 11,
            Self::Typed(_) => false,
        }
    }

    /// Whether it is as small as an exam question, so that every domain and arc can be shown.
    pub fn is_small_and_typed(&self) -> bool {
        let Some(typed) = self.typed() else { return false };
        let values: usize = typed.network.csp.declared.iter().map(|(_, domain)| domain.len()).sum();
        values <= 40
    }

    /// Whether the two differ at most in how they are written.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Board(own), Self::Board(other)) => own.is_same_as(other),
            _ => self.typed().zip(other.typed()).is_some_and(|(own, other)| own.is_same_as(other)),
        }
    }

    /// The same problem as a student may see it. A comment in a typed problem often holds the answer.
    pub fn without_comments(&self) -> Self {
        let Self::Typed(typed) = self else { return self.clone() };
        let text = typed.statements.join("\n") + "\n";
        // The statements were read once already, so only the limit on length could refuse them. No link or lesson is that long.
        Typed::parse(&text).map_or_else(|_| self.clone(), Self::from)
    }

    /// The problem itself, and then a board's seven rotations and reflections.
    pub fn symmetries(&self) -> Vec<Self> {
        self.board().map_or_else(|| vec![self.clone()], |puzzle| puzzle.symmetries().map(Self::Board).collect())
    }

    pub fn name(&self, var: Var) -> String {
        self.typed().map_or_else(|| Cell(var).to_string(), |typed| typed.names[var.slot()].clone())
    }

    pub fn value(&self, value: Value) -> String {
        self.typed().map_or_else(|| value.number().to_string(), |typed| typed.values[value.index()].to_string())
    }

    /// The number that a value is, unless it is a word.
    pub fn number(&self, value: Value) -> Option<i64> {
        match self.typed() {
            Some(typed) => typed.values[value.index()].number(),
            None => Some(value.number() as i64),
        }
    }

    pub fn are_numbers(&self, values: Domain) -> bool {
        values.into_iter().all(|value| self.number(value).is_some())
    }

    pub fn values(&self, values: Domain) -> impl Iterator<Item = String> {
        values.into_iter().map(|value| self.value(value))
    }

    /// As in "1, 2 and 3".
    pub fn list(&self, values: Domain) -> String {
        words::list(self.values(values))
    }

    /// As in "1, 2 or 3".
    pub fn alternatives(&self, values: Domain) -> String {
        words::alternatives(self.values(values))
    }

    pub fn names(&self, vars: impl IntoIterator<Item = Var>) -> Vec<String> {
        vars.into_iter().map(|var| self.name(var)).collect()
    }

    /// As in "WA = red".
    pub fn assignment(&self, var: Var, value: Value) -> String {
        format!("{} = {}", self.name(var), self.value(value))
    }

    /// As in "WA = red and NT = green".
    pub fn assignments(&self, values: &[(Var, Value)]) -> String {
        words::list(values.iter().map(|&(var, value)| self.assignment(var, value)))
    }

    /// The variable that someone has named.
    pub fn var_named(&self, name: &str) -> Result<Var, String> {
        match self {
            Self::Board(puzzle) => match name.parse::<Cell>()? {
                cell if cell.is_on(puzzle.size()) => Ok(cell.var()),
                cell => Err(format!("{cell} is off the board, which is {0}×{0}", puzzle.size())),
            },
            Self::Queens(typed) | Self::Typed(typed) => typed.var_named(name.trim()),
        }
    }

    pub fn value_named(&self, name: &str) -> Result<Value, String> {
        match self {
            Self::Board(puzzle) => {
                let number = name.trim().parse().map_err(|_| "a value is a whole number, as in r2c3=4")?;
                Value::new(number, puzzle.size()).ok_or_else(|| format!("the board is {0}×{0}", puzzle.size()))
            }
            Self::Queens(typed) | Self::Typed(typed) => typed.value_named(name.trim()),
        }
    }

    /// Why there is no solution, where that can be seen without searching.
    pub fn flaw(&self) -> Option<String> {
        let network = self.network();
        match network.clashing_givens() {
            Some((var, other)) => Some(self.clash_of_givens(&network, var, other)),
            None => board::flaw_of_signs(self.board()?, &network),
        }
    }
}
