//! First choices that are made by hand, as a lecturer does to follow the textbook's example.

use super::{Decision, Recorder};
use crate::puzzle::{Cell, Value};
use crate::trace::Trace;
use std::str::FromStr;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Steering(Vec<(Cell, Value)>);

impl Steering {
    /// Records the choices as the next nodes, or says which one no search could make.
    pub fn apply(&self, recorder: &mut Recorder, trace: &mut Trace) -> Result<(), String> {
        for &(cell, value) in &self.0 {
            if trace.steps() >= recorder.limit {
                break;
            }
            let is_on_board = cell.is_on(trace.puzzle.size()) && value.number() <= trace.puzzle.size();
            if !is_on_board || !recorder.follow(trace, Decision { cell, value, steered: true }) {
                return Err(format!("the search cannot try {cell} = {value}: {}", obstacle(trace, cell, value)));
            }
        }
        Ok(())
    }
}

fn obstacle(trace: &Trace, cell: Cell, value: Value) -> String {
    let (board, size) = (trace.events.end(), trace.puzzle.size());
    if !cell.is_on(size) || value.number() > size {
        return format!("the board is {size}×{size}");
    }
    let failed = board.failed_under(board.path.len());
    match (board.value(cell), failed.last()) {
        (Some(held), _) => format!("that cell already is {held}"),
        (_, Some(last)) if last.cell != cell => {
            format!("{} = {} has failed, and that cell comes first", last.cell, last.value)
        }
        _ if failed.iter().any(|tried| tried.value == value) => "that has been tried".to_owned(),
        _ if !board.domain(cell).contains(value) => format!("{value} has been pruned there"),
        _ => "the search has ended".to_owned(),
    }
}

impl FromStr for Steering {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let choice = |text: &str| {
            let (cell, value) = text.split_once('=').ok_or("write choices as r2c3=4, with commas between them")?;
            let number: usize = value.trim().parse().map_err(|_| "a value is a whole number, as in r2c3=4")?;
            Ok((cell.parse()?, number.try_into()?))
        };
        text.split([',', ';'])
            .filter(|part| !part.trim().is_empty())
            .map(choice)
            .collect::<Result<_, String>>()
            .map(Self)
    }
}
