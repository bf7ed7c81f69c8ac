//! Why a pick is wrong.

use super::{Pick, Question, Topic};
use crate::csp::{DirectedArc, Domain, Value, Var};
use crate::replay::{ArcRun, Comparison, Repair};
use crate::trace::{Position, Trace, VarOrder};
use crate::words::count;

impl Question {
    /// A yes or no has none, as the reasons for the answer are those against the other.
    pub fn objection(&self, trace: &Trace, pick: Pick) -> Option<String> {
        let board = trace.events.seek(self.asked_at);
        let why = match pick {
            Pick::Var(var) => not_next(trace, &board, var),
            Pick::Value(var, value) => self.against_value(trace, &board, var, value)?,
            Pick::Arc(arc) => stays_off(trace, &board, arc)?,
            Pick::DeadEnd(_) | Pick::Nothing => return None,
        };
        Some(format!("Not {}: {why}.", pick.in_words(trace)))
    }

    fn against_value(&self, trace: &Trace, board: &Position, var: Var, value: Value) -> Option<String> {
        let (problem, name) = (&trace.problem, trace.problem.name(var));
        let coming = trace.events.at(self.asked_at + 1)?;
        let latest = board.path.last().map(|choice| problem.assignment(choice.var, choice.value));
        Some(match self.topic {
            Topic::BestValue | Topic::ArcRemoves if coming.var() != Some(var) => {
                format!("only {} can change at this step", problem.name(coming.var()?))
            }
            Topic::BestValue => {
                let repair = Repair::of(&trace.network, board, var);
                let fewest = repair.cost(repair.best.min()?)?;
                format!("that has {}, and the fewest is {fewest}", count(repair.cost(value)?, "conflict"))
            }
            _ if !board.is_open(var) => {
                format!("{name} has its value, and only open {}s are asked about", problem.noun())
            }
            Topic::WhatReturns if board.domain(var).contains(value) => "it never went".to_owned(),
            Topic::WhatReturns => format!("it went before {} was tried, so it stays away", latest?),
            _ if !board.domain(var).contains(value) => "it was gone already".to_owned(),
            Topic::ArcRemoves => {
                let arc = coming.arc()?;
                let Some(other) = arc.link.other else {
                    return Some("some combination of the others supports it".to_owned());
                };
                let fits =
                    |&theirs: &Value| trace.network.breaking(arc, Domain::only(value), |_| Some(theirs)).is_empty();
                format!("{} supports it", problem.assignment(other, board.domain(other).into_iter().find(fits)?))
            }
            _ if trace.network.neighbour(board.path.last()?.var, var).is_none() => {
                format!("{name} shares no constraint with {}", problem.name(board.path.last()?.var))
            }
            _ => format!("it does not clash with {}", latest?),
        })
    }
}

fn not_next(trace: &Trace, board: &Position, var: Var) -> String {
    if trace.is_local() {
        return if board.is_moved(var) { "it is in no conflict" } else { "a given never moves" }.to_owned();
    }
    let comparison = Comparison::new(trace, board);
    let Some(&best) = comparison.best.first().filter(|_| board.is_open(var)) else {
        return "it has its value".to_owned();
    };
    let (name, [size, least]) = (trace.problem.name(best), [var, best].map(|var| comparison.size_of(var)));
    let degree = |var| comparison.degrees.iter().find(|entry| entry.0 == var).map_or(0, |entry| entry.1);
    match comparison.order {
        Some(VarOrder::Naive) => format!("{name} comes before it, and is still open"),
        _ if size > least => format!("it has {}, and {name} has {least}", count(size, "value")),
        _ => format!("it has degree {}, and {name} has {}", degree(var), degree(best)),
    }
}

fn stays_off(trace: &Trace, board: &Position, arc: DirectedArc) -> Option<String> {
    let revised = trace.events.at(board.step)?.arc()?;
    let name = trace.problem.name(revised.var);
    Some(if ArcRun::at(trace, board.step)?.queue.holds(arc) {
        "it is waiting already".to_owned()
    } else if arc.var == revised.var {
        format!("that revises {name} itself, which has lost no support")
    } else {
        format!("what {name} lost had no partner there, so it supported nothing")
    })
}
