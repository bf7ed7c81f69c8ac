//! A question about a run that is answered by another run: with another value, sign or ordering.

use super::fork::{Fork, choice_point};
use super::run::Run;
use crate::csp::{ConstraintId, Domain, Value, Var};
use crate::problem::{Cell, Clue, Problem, Puzzle, Typed};
use crate::replay::{Move, explain, set_up_end};
use crate::solver::{Decision, RunSpec, Steering};
use crate::trace::{Event, Position, Step, Trace, VarOrder};
use crate::words::number;

/// Each comparison that typed text can hold, with the one that points the other way.
const OPPOSITES: [(&str, &str); 6] =
    [(" < ", " > "), (" > ", " < "), (" <= ", " >= "), (" >= ", " <= "), (" ≤ ", " ≥ "), (" ≥ ", " ≤ ")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhatIf {
    Value(Var, Value),
    TurnedSign(ConstraintId),
    Order(VarOrder),
}

/// The run that answers a question.
pub enum Alternative {
    /// Its cursor is at the first step to show.
    Ready(Box<Run>),
    /// It has yet to repeat the first run up to the point where they part.
    Forking(Box<Fork>),
}

impl WhatIf {
    /// The other orderings that could take over this run.
    pub fn orders(trace: &Trace) -> Vec<VarOrder> {
        let strategy = trace.apparent_strategy();
        if strategy.is_local() || strategy.is_cutset() {
            return Vec::new();
        }
        let own = trace.strategy().and_then(|strategy| strategy.order());
        VarOrder::ALL.into_iter().filter(|&order| Some(order) != own).collect()
    }

    /// The signs on a variable that can be turned round.
    pub fn signs_on(trace: &Trace, var: Var) -> Vec<ConstraintId> {
        let can_turn = |&id: &ConstraintId| match &*trace.problem {
            Problem::Board(puzzle) => id.index() < puzzle.signs().len(),
            Problem::Typed(typed) => turned_statement(typed, id).is_some(),
            Problem::Queens(_) => false,
        };
        trace.network.on(var).iter().copied().filter(can_turn).collect()
    }

    /// As in "What if r2c1 were 3?".
    pub fn question(self, problem: &Problem) -> String {
        match self {
            Self::Value(var, value) => format!("What if {} were {}?", problem.name(var), problem.value(value)),
            Self::TurnedSign(id) => format!("What if {} turned round?", sign_in_words(problem, id)),
            Self::Order(order) => format!("What would {} do from here?", order.name_in_a_sentence()),
        }
    }

    /// What the class must be told of the fork that answers this question at step `first`, where that fork now stands.
    pub fn remark(self, fork: &Run, first: Step) -> Option<String> {
        let board = fork.trace.events.seek(fork.step());
        match self {
            Self::Value(var, value) if board.path.iter().all(|choice| choice.step != first) => {
                let has_failed = !fork.trace.seeks_all();
                let outcome = if has_failed { "led to no solution, and has" } else { "has" };
                Some(format!("{} {outcome} been undone.", fork.trace.problem.assignment(var, value)))
            }
            Self::Order(_) if board.path.iter().any(|choice| choice.step < first) => {
                Some("The earlier choices are kept, as if made by hand.".to_owned())
            }
            _ => None,
        }
    }

    /// Starts on the answer for the run at its cursor, or says why there is none.
    pub fn answer(self, run: &Run) -> Result<Alternative, String> {
        let trace = &run.trace;
        let board = trace.events.seek(run.step());
        match self {
            Self::Value(var, value) => with_value(trace, &board, var, value),
            Self::TurnedSign(id) => from_the_start(trace, with_sign_turned(&trace.problem, id)?),
            Self::Order(order) => {
                let point = next_choice_point(trace, &board)?;
                Ok(Alternative::Forking(Box::new(Fork::under_order(trace.clone(), point, order))))
            }
        }
    }
}

/// As in "r2c1 < r2c2". A board's cells are named in reading order, so the sign is the one that the class sees.
pub fn sign_in_words(problem: &Problem, id: ConstraintId) -> String {
    match problem {
        Problem::Board(puzzle) => {
            let sign = puzzle.signs()[id.index()];
            let [less, greater] = [sign.less, sign.greater].map(|cell| problem.name(cell.var()));
            if sign.less.var() < sign.greater.var() {
                format!("{less} < {greater}")
            } else {
                format!("{greater} > {less}")
            }
        }
        Problem::Queens(typed) | Problem::Typed(typed) => typed.constraints[id.index()].shortened(40),
    }
}

fn with_value(trace: &Trace, board: &Position, var: Var, value: Value) -> Result<Alternative, String> {
    let problem = &trace.problem;
    let name = problem.name(var);
    if board.value(var) == Some(value) {
        return Err(format!("{name} already is {}.", problem.value(value)));
    }
    if trace.csp().given(var).is_some() {
        let puzzle = problem.board().ok_or_else(|| format!("{name} is a given."))?;
        let changed = |clue| match clue {
            Clue::Given(cell, _) if cell == Cell(var) => Clue::Given(cell, value),
            other => other,
        };
        let changed = Problem::from(puzzle.with_clues(puzzle.clues().map(changed)));
        return match changed.flaw() {
            Some(flaw) => Err(format!("The puzzle would have no solution: {}.", flaw.trim_end_matches('.'))),
            None => from_the_start(trace, changed),
        };
    }
    if trace.is_local() {
        return repair_from(trace, board, var, value);
    }
    let point = match board.depth_of(var) {
        Some(depth) => {
            let first_try = board.failed_under(depth - 1).first();
            first_try.map_or(board.path[depth - 1].step, |tried| tried.start) - 1
        }
        None => {
            check_is_left(trace, board, board.step, var, value)?;
            next_choice_point(trace, board)?
        }
    };
    check_is_left(trace, &trace.events.seek(point), board.step, var, value)?;
    let decision = Decision { var, value, steered: true };
    Ok(Alternative::Forking(Box::new(Fork::new(trace.clone(), point, decision, trace.apparent_strategy()))))
}

/// `now` is the step that the class sees.
fn check_is_left(trace: &Trace, board: &Position, now: Step, var: Var, value: Value) -> Result<(), String> {
    let Some(cause) = explain(trace, board, var, Domain::only(value)).causes.pop() else { return Ok(()) };
    let name = trace.problem.name(var);
    let value = trace.problem.value(value);
    let step = number(cause.step);
    let when = if cause.step > now {
        format!("will be pruned at step {step}, before the next choice")
    } else {
        format!("is pruned at step {step}")
    };
    Err(format!("{name} cannot be {value}, which {when}. {}.", cause.text))
}

/// The step before the first choice that is made on this board. On a board that fails, it is the step before the
/// choice that led there.
fn next_choice_point(trace: &Trace, board: &Position) -> Result<Step, String> {
    let depth = board.path.len();
    if board.open_vars().next().is_none() && board.failed_under(depth).is_empty() {
        return Err(format!("Every {} has its value, so nothing is left to choose.", trace.problem.noun()));
    }
    let mut later = (board.step..).zip(trace.events.after(board.step));
    let next = later.find(|(_, event)| matches!(event, Event::Assign { .. } | Event::Backtrack { .. }));
    match next {
        _ if let Some(first) = board.failed_under(depth).first() => Ok(first.start - 1),
        Some((point, Event::Assign { .. })) => Ok(point),
        _ => choice_point(trace, board.step).ok_or_else(|| "This run ends before it makes any choice.".to_owned()),
    }
}

/// Min-conflicts goes on from the board with one value changed.
fn repair_from(trace: &Trace, board: &Position, var: Var, value: Value) -> Result<Alternative, String> {
    let placed = trace.events.seek(board.step.max(set_up_end(trace)));
    let unknowns = placed.vars().iter().filter(|&other| trace.csp().given(other).is_none());
    let values = unknowns.filter_map(|other| Some((other, if other == var { value } else { placed.value(other)? })));
    let steering = Steering::of_values(&trace.problem, values);
    let spec = RunSpec { problem: trace.problem.clone(), strategy: trace.apparent_strategy(), steering };
    let (mut run, followed) = Run::steered(&spec);
    followed.map_err(|cause| format!("Not possible: {cause}."))?;
    run.trace.title = trace.title.clone();
    run.go(Move::To(set_up_end(&run.trace)));
    Ok(Alternative::Ready(Box::new(run)))
}

/// The earlier choices were made for another problem, so the search starts again.
fn from_the_start(trace: &Trace, problem: Problem) -> Result<Alternative, String> {
    Ok(Alternative::Ready(Box::new(Run::record(problem.into(), trace.apparent_strategy(), trace.title.clone()))))
}

fn with_sign_turned(problem: &Problem, id: ConstraintId) -> Result<Problem, String> {
    let refusal = || "That constraint has no sign to turn.".to_owned();
    match problem {
        Problem::Board(puzzle) => turned_puzzle(puzzle, id).map(Problem::from).ok_or_else(refusal),
        Problem::Queens(typed) | Problem::Typed(typed) => {
            let (index, statement) = turned_statement(typed, id).ok_or_else(refusal)?;
            let mut statements = typed.statements.clone();
            statements[index] = statement;
            let turned = Typed::parse(&(statements.join("\n") + "\n"));
            turned.map(Problem::from).map_err(|error| format!("Not possible: {}.", error.cause))
        }
    }
}

fn turned_puzzle(puzzle: &Puzzle, id: ConstraintId) -> Option<Puzzle> {
    let sign = *puzzle.signs().get(id.index())?;
    let others = puzzle.clues().filter(|&clue| clue != Clue::Sign(sign.reversed()));
    Some(
        puzzle.with_clues(others.map(|clue| if clue == Clue::Sign(sign) { Clue::Sign(sign.reversed()) } else { clue })),
    )
}

/// The number and the new text of the statement, if the constraint is a whole statement with one comparison.
fn turned_statement(typed: &Typed, id: ConstraintId) -> Option<(usize, String)> {
    let written = typed.constraints.get(id.index())?;
    let index = typed.statements.iter().position(|statement| *statement == written.in_full())?;
    let statement = &typed.statements[index];
    if statement.matches(['<', '>', '≤', '≥']).count() != 1 {
        return None;
    }
    let (sign, opposite) = OPPOSITES.into_iter().find(|(sign, _)| written.text.contains(sign))?;
    Some((index, statement.replace(sign, opposite)))
}
