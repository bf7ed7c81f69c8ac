//! First choices that are made by hand, as a lecturer does to follow the textbook's example.

use super::{Decision, Recorder};
use crate::csp::{Value, Var};
use crate::input::printable;
use crate::trace::Trace;
use std::str::FromStr;

/// Variables and values, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Steering(Vec<(String, String)>);

impl Steering {
    /// Records the choices as the next nodes, or says which one no search could make.
    pub fn apply(&self, recorder: &mut Recorder, trace: &mut Trace) -> Result<(), String> {
        for (name, shown) in &self.0 {
            let refusal = |cause: String| printable(&format!("the search cannot try {name} = {shown}: {cause}"));
            if trace.is_local() {
                return Err(refusal("min-conflicts makes its own choices".to_owned()));
            }
            let var = trace.problem.var_named(name).map_err(refusal)?;
            let value = trace.problem.value_named(shown).map_err(refusal)?;
            if trace.steps() < recorder.limit && !recorder.follow(trace, Decision { var, value, steered: true }) {
                return Err(refusal(obstacle(trace, var, value)));
            }
        }
        Ok(())
    }
}

fn obstacle(trace: &Trace, var: Var, value: Value) -> String {
    let (board, problem) = (trace.events.end(), &trace.problem);
    let (failed, noun) = (board.failed_under(board.path.len()), problem.noun());
    match (board.value(var), failed.last()) {
        (Some(held), _) => format!("that {noun} already is {}", problem.value(held)),
        (_, Some(last)) if last.var != var => {
            format!("{} has failed, and that {noun} comes first", problem.assignment(last.var, last.value))
        }
        _ if failed.iter().any(|tried| tried.value == value) => "that has been tried".to_owned(),
        _ if !trace.csp().declared[var].contains(value) => {
            format!("its values are {}", problem.list(trace.csp().declared[var]))
        }
        _ if !board.domain(var).contains(value) => format!("{} has been pruned there", problem.value(value)),
        _ => "the search has ended".to_owned(),
    }
}

impl FromStr for Steering {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let choice = |text: &str| {
            let (name, value) =
                text.split_once('=').ok_or("write choices as r2c3=4 or WA=red, with commas between them")?;
            Ok((name.trim().to_owned(), value.trim().to_owned()))
        };
        let mut is_quoted = false;
        let parts = text.split(|symbol| {
            is_quoted ^= symbol == '"';
            matches!(symbol, ',' | ';') && !is_quoted
        });
        parts.filter(|part| !part.trim().is_empty()).map(choice).collect::<Result<_, String>>().map(Self)
    }
}
