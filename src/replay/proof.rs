//! Whether a stretch of search proves what it concludes: that a jump is safe, or that there is no solution.

use crate::csp::{Domain, Value, Var};
use crate::rules::{Blame, blame_for_clash, dead_end, ruled_out};
use crate::trace::{Event, Position, Step, Trace};

/// A sentence must be ready within one frame of the window, so a check reads at most this many events.
const LONGEST_RUN: Step = 200_000;
const LONGEST_JUMP: Step = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Proved,
    Unproved,
    TooLongToCheck,
}

/// Checks the claim that the whole trace leaves no solution.
pub fn no_solution(trace: &Trace) -> Claim {
    if trace.steps() > LONGEST_RUN {
        return Claim::TooLongToCheck;
    }
    match failure(trace, trace.events.seek(0), trace.steps()) {
        Some(blame) if blame.is_empty() => Claim::Proved,
        _ => Claim::Unproved,
    }
}

/// Checks the claim that the search under the latest assignment has failed, and would have without that assignment.
pub fn blameless(trace: &Trace, board: &Position) -> Claim {
    let Some(choice) = board.path.last() else { return Claim::Unproved };
    if board.step - choice.step > LONGEST_JUMP {
        return Claim::TooLongToCheck;
    }
    match failure(trace, trace.events.seek(choice.step), board.step) {
        Some(blame) if !blame.contains(&board.path.len()) => Claim::Proved,
        _ => Claim::Unproved,
    }
}

/// What has been shown under one assignment.
#[derive(Default)]
struct ProofLevel {
    /// The blame for a dead end, or for a deeper failure that did not depend on the next assignment.
    failure: Option<Blame>,
    /// The next assignments that really failed, and the earlier ones to blame for each.
    failed: Vec<(Var, Value, Blame)>,
}

impl ProofLevel {
    /// Returns the assignments to blame if no solution agrees with `board`.
    fn conclude(self, trace: &Trace, board: &Position) -> Option<Blame> {
        let exhausted = self.exhausted(trace, board);
        self.failure.or(exhausted).or_else(|| dead_end(trace, board))
    }

    /// Returns the assignments to blame if each value of the variable last tried has failed or is ruled out.
    fn exhausted(&self, trace: &Trace, board: &Position) -> Option<Blame> {
        let &(var, ..) = self.failed.last()?;
        let mut untried = board.all_values();
        let mut blame = Blame::new();
        for (_, value, culprits) in self.failed.iter().filter(|(failed_var, ..)| *failed_var == var) {
            untried -= Domain::only(*value);
            blame.extend(culprits);
        }
        blame.extend(ruled_out(trace, board, var, untried)?);
        Some(blame)
    }
}

/// Returns the assignments to blame if the events up to step `end` show that no solution agrees with `board`.
fn failure(trace: &Trace, mut board: Position, end: Step) -> Option<Blame> {
    let mut level = ProofLevel::default();
    let mut above = Vec::new();
    for event in trace.events.after(board.step).take((end - board.step) as usize) {
        match event {
            Event::Assign { var, .. } if !board.is_open(var) => return None,
            Event::Assign { .. } => above.push(std::mem::take(&mut level)),
            Event::Conflict { var, other } if let Some(blame) = blame_for_clash(&trace.network, &board, var, other) => {
                level.failure = Some(blame);
            }
            Event::Wipeout { var } if board.is_open(var) && level.failure.is_none() => {
                level.failure = ruled_out(trace, &board, var, board.all_values());
            }
            Event::Backtrack { var, .. } => {
                let choice = board.path.last().filter(|choice| choice.var == var)?;
                let undone = std::mem::replace(&mut level, above.pop()?);
                if let Some(mut blame) = undone.conclude(trace, &board) {
                    if blame.remove(&board.path.len()) {
                        level.failed.push((var, choice.value, blame));
                    } else {
                        level.failure = level.failure.or(Some(blame));
                    }
                }
            }
            _ => {}
        }
        board.apply(&event);
    }
    if above.is_empty() { level.conclude(trace, &board) } else { None }
}
