//! Variables and values in JSON: a board's by row and column, and any other problem's by name.

use crate::csp::{Domain, PerVar, Value, Var};
use crate::problem::typed::Literal;
use crate::problem::{Cell, Problem};
use serde::{Serialize, Serializer};

pub fn value(problem: &Problem, value: Value) -> Literal {
    problem.typed().map_or(Literal::Number(value.number() as i64), |typed| typed.values[value.index()].clone())
}

pub fn values(problem: &Problem, values: Domain) -> Vec<Literal> {
    values.into_iter().map(|each| value(problem, each)).collect()
}

/// The key, and what stands under it.
pub fn variable(problem: &Problem, var: Var) -> (&'static str, serde_json::Value) {
    if problem.board().is_some() {
        ("cell", serde_json::json!(Cell(var)))
    } else {
        ("variable", problem.name(var).into())
    }
}

/// Something for each variable.
pub enum ByVar<T> {
    Rows(Vec<Vec<T>>),
    /// In reading order.
    Named(Vec<(String, T)>),
}

impl<T> ByVar<T> {
    pub fn of<U>(problem: &Problem, items: &PerVar<U>, item: impl Fn(&U) -> T) -> Self {
        match problem.board() {
            Some(_) => Self::Rows(items.rows(item)),
            None => Self::Named(items.iter().map(|(var, own)| (problem.name(var), item(own))).collect()),
        }
    }
}

impl<T: Serialize> Serialize for ByVar<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Rows(rows) => rows.serialize(serializer),
            Self::Named(items) => serializer.collect_map(items.iter().map(|(name, item)| (name, item))),
        }
    }
}

/// What was solved, under the key `puzzle` or `problem`.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject<'a> {
    Puzzle {
        size: usize,
        givens: Vec<Vec<usize>>,
        less: Vec<[usize; 4]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        boxes: Option<[usize; 2]>,
    },
    Problem {
        kind: &'static str,
        variables: &'a [String],
    },
}

impl<'a> Subject<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        match problem {
            Problem::Board(puzzle) => Self::Puzzle {
                size: puzzle.size(),
                givens: puzzle.given_rows(),
                less: puzzle
                    .signs()
                    .iter()
                    .map(|s| [s.less.row(), s.less.column(), s.greater.row(), s.greater.column()])
                    .collect(),
                boxes: puzzle.boxes().map(|boxes| [boxes.height, boxes.width]),
            },
            Problem::Queens(typed) => Self::Problem { kind: "queens", variables: &typed.names },
            Problem::Typed(typed) => Self::Problem { kind: "typed", variables: &typed.names },
        }
    }
}
