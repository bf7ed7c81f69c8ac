//! Backtracking search as the textbook writes it, by recursion.
//!
//! The program runs `fast::Search`, which keeps its own stack so that it can pause, be steered, backjump or go on
//! after a solution. Where it does none of those, a test holds it to the same events as this file.

use super::Sink;
use super::engine::{Decision, Engine};
use super::inference::infer;
use super::value_order::order_domain_values;
use super::variable_order::{SelectedVariable, select_unassigned_variable};
use crate::csp::Solution;
use crate::trace::Event;
use std::ops::ControlFlow::{self, Break, Continue};

/// BACKTRACKING-SEARCH: the first solution, if there is one.
pub fn backtracking_search(engine: &mut Engine, sink: &mut impl Sink) -> Option<Solution> {
    if !engine.set_up(sink) {
        return None;
    }
    backtrack(engine, sink).break_value()
}

/// BACKTRACK: breaks off with a solution, or lets the caller continue with its next value.
fn backtrack(engine: &mut Engine, sink: &mut impl Sink) -> ControlFlow<Solution> {
    let Some(SelectedVariable { var, weight }) = select_unassigned_variable(engine) else {
        engine.domains.emit(Event::Solution, sink);
        return Break(engine.solution());
    };
    for value in order_domain_values(engine, var) {
        let mark = engine.domains.mark();
        let assignment = engine.assign(Decision { var, value, steered: false }, weight, sink);
        match infer(engine, assignment, sink) {
            Ok(()) => backtrack(engine, sink)?,
            Err(dead_end) => engine.weights.blame(dead_end, &engine.network),
        }
        engine.undo(var, mark, sink);
    }
    Continue(())
}
