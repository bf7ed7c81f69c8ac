//! What is wrong with the line, as a fact about the student's board.

use super::Case;
use crate::csp::{Value, Var};
use crate::marking::causes::{first_omission, opponents, unsupported_in_log};
use crate::marking::verdict::Mistake;
use crate::problem::{Cell, Unit};
use crate::rules::{Candidates, broken_formulas};
use crate::trace::VarOrder;
use crate::words::{alternatives, count, list};

impl Case<'_> {
    /// Returns the variable that the mistake is about, and a sentence that states the mistake.
    pub(super) fn what_is_wrong(&self, mistake: &Mistake) -> (Option<Var>, String) {
        let judge = self.judge;
        let latest = self.latest();
        let problem = &judge.problem;
        let noun = problem.noun();
        let name = mistake.var().map(|var| self.introduced(var)).unwrap_or_default();
        let spelling = mistake.var().map(|var| self.spelling(var)).unwrap_or_default();
        let (var, text) = match *mistake {
            Mistake::UnjustifiedPrune { var, values } => {
                let they_are = if values.has_several() { "they are" } else { "it is" };
                (var, format!("you remove {} from {name}, but {they_are} still legal there", problem.list(values)))
            }
            Mistake::FalseReason { var, values, .. } => {
                (var, format!("{name} does lose {}, but not for the reason that is stated", problem.list(values)))
            }
            Mistake::FalseWipeout { var, legal } => {
                (var, format!("you report {name} empty, but it can still be {}", problem.alternatives(legal)))
            }
            Mistake::MissedWipeout => return (judge.legal().dead, self.missed_dead_end()),
            Mistake::MissedPrune { var, values } => {
                let value = values.min().unwrap_or_default();
                (
                    var,
                    format!(
                        "you go on, but {name} still holds {}, {}",
                        problem.value(value),
                        self.why_illegal(var, value)
                    ),
                )
            }
            Mistake::SkippedValue { var, untried } => {
                (var, format!("you leave {name} without trying {}, which is legal there", problem.list(untried)))
            }
            Mistake::MissedBacktrack { var } if judge.board.path.is_empty() => {
                (var, format!("{name} has no value left to try, so the search should end"))
            }
            Mistake::MissedBacktrack { var } => {
                (var, format!("{name} has no value left to try, so {latest} should be undone before any other choice"))
            }
            Mistake::BadValue { var, value, tried } => (var, self.bad_value(var, value, tried)),
            Mistake::WrongVar { var, ref choices } => (var, self.wrong_var(var, choices)),
            Mistake::BadBacktrack { var } if judge.board.depth_of(var).is_none() => {
                (var, format!("you undo {name}, which is a given"))
            }
            Mistake::BadBacktrack { var } => (var, format!("you undo {name}, but the latest assignment is {latest}")),
            Mistake::EarlyBacktrack { var } if judge.legal().open_vars().next().is_none() => {
                (var, format!("you undo {latest}{spelling}, but the board is solved"))
            }
            Mistake::EarlyBacktrack { var } if self.judge.prunes_nothing() => {
                (var, format!("you undo {latest}{spelling}, which breaks no constraint"))
            }
            Mistake::EarlyBacktrack { var } => {
                (var, format!("you undo {latest}{spelling}, but every unassigned {noun} still has a legal value"))
            }
            Mistake::FalseSolution { var } => match judge.board.value(var) {
                Some(value) => (
                    var,
                    format!(
                        "you report a solution, but {}{spelling} breaks a constraint",
                        problem.assignment(var, value)
                    ),
                ),
                None => (var, format!("you report a solution, but {name} is not assigned")),
            },
            Mistake::FalseConflict { var, other } => {
                (var, format!("you report that {name} clashes with {}, but they break no constraint", self.name(other)))
            }
            Mistake::OtherMethod => {
                let kind = if judge.expectation.is_local() {
                    "a step of a depth-first search"
                } else {
                    "a move of a local search"
                };
                return (None, format!("this is {kind}, but {} was asked for", judge.expectation.inference_in_words()));
            }
            Mistake::BarredMove { var, .. } if judge.network.csp.given(var).is_some() => {
                (var, format!("you move {name}, which is a given"))
            }
            Mistake::BarredMove { var, value } => {
                (var, format!("you move {name} to {}, which is not among its values", problem.value(value)))
            }
            Mistake::EarlyMove { var, unplaced } => {
                (var, format!("you move {name} before {} has been placed", self.name(unplaced)))
            }
            Mistake::WrongRestart { var, due: Some(due) } => {
                (var, format!("you move {name}, where a restart must move {}", self.name(due)))
            }
            Mistake::WrongRestart { var, due: None } => {
                (var, format!("you restart at {name}, where no restart is due"))
            }
            Mistake::IdleMove { var } => (var, format!("you move {name}, which is in no conflict")),
            Mistake::CostlyMove { var, value, conflicts, best, fewest } => {
                let chosen = problem.assignment(var, value);
                let conflicts = count(conflicts, "conflict");
                (
                    var,
                    format!(
                        "{chosen}{spelling} has {conflicts}, and {} would have {fewest}",
                        problem.alternatives(best)
                    ),
                )
            }
            Mistake::FalseOutcome { stated } => {
                let shown = if judge.solutions > 0 { "reach a solution" } else { "do not show that" };
                return (None, format!("the outcome is given as {}, but the events {shown}", stated.name()));
            }
        };
        (Some(var), text)
    }

    pub(super) fn shared_unit(&self, var: Var, other: Var) -> Option<Unit> {
        self.judge.problem.board()?.shared_unit(Cell(var), Cell(other))
    }

    /// A clause on what rules out `var = value`.
    pub(super) fn why_illegal(&self, var: Var, value: Value) -> String {
        let judge = self.judge;
        let problem = &judge.problem;
        let network = &judge.network;
        if !network.csp.declared[var].contains(value) {
            return format!("though its values are {}", problem.list(network.csp.declared[var]));
        }
        if let Some(id) = broken_formulas(network, (var, value), |_| None).next() {
            return format!("though that breaks {}", problem.constraint(id));
        }
        let Some(&(other, theirs)) = opponents(judge, var, value).first() else {
            return match unsupported_in_log(judge, var, value) {
                Some(other) => format!("which no value left in {} supports", self.name(other)),
                None => "which propagation rules out".to_owned(),
            };
        };
        let given = if judge.board.depth_of(other).is_none() { "the given " } else { "" };
        let opponent = format!("{given}{}", problem.assignment(other, theirs));
        let relation = network.relation(var, other);
        if theirs == value
            && let Some(unit) = self.shared_unit(var, other)
        {
            format!("though {opponent} is in the same {unit}")
        } else if relation.is_less() && value >= theirs {
            format!("though it must be less than {opponent}")
        } else if relation.is_greater() {
            format!("though it must be greater than {opponent}")
        } else {
            let value_of = |third| if third == var { Some(value) } else { judge.board.value(third) };
            let broken = network.breach(var, other, value_of);
            let breach = list(broken.map(|id| problem.breach(network, id, (var, value), (other, theirs))));
            format!("which clashes with {opponent}: {breach}")
        }
    }

    /// A value that the log should have removed on the way to the dead end, if it has not got there.
    pub(super) fn left_in_dead_var(&self) -> Option<(Var, Value)> {
        let var = self.judge.legal().dead?;
        let left = (var, self.judge.held(var).min()?);
        if self.cascades() { first_omission(self.judge, var).or(Some(left)) } else { Some(left) }
    }

    fn missed_dead_end(&self) -> String {
        let latest = self.latest();
        let dead = list(self.judge.legal().dead.map(|var| self.introduced(var)));
        match self.left_in_dead_var() {
            Some((var, value)) if self.judge.prunes_nothing() => {
                format!("you go deeper after {latest}{}, {}", self.spelling(var), self.why_illegal(var, value))
            }
            _ => format!(
                "you go deeper, but after {latest} the {} {dead} has no legal value, so this is a dead end",
                self.judge.problem.noun()
            ),
        }
    }

    fn bad_value(&self, var: Var, value: Result<Value, i64>, tried: bool) -> String {
        let judge = self.judge;
        let problem = &judge.problem;
        let shown = value.map_or_else(|number| number.to_string(), |value| problem.value(value));
        let attempt = format!("{} = {shown}{}", self.name(var), self.spelling(var));
        match (value, judge.network.csp.given(var), judge.board.value(var)) {
            (Err(_), ..) => format!("you try {attempt}, but the values are {}", problem.range_of_values()),
            (Ok(value), Some(given), _) if value != given => {
                format!("you try {attempt}, but it is given as {}", problem.value(given))
            }
            (_, _, Some(held)) => {
                format!("you assign {}, which already is {}", self.introduced(var), problem.value(held))
            }
            _ if tried => format!("you try {attempt} a second time here"),
            (Ok(value), ..) => format!("you try {attempt}, {}", self.why_illegal(var, value)),
        }
    }

    fn wrong_var(&self, var: Var, choices: &[Var]) -> String {
        let chooser = self.judge.chooser();
        let right = alternatives(self.judge.problem.names(choices.iter().copied()));
        let name = self.introduced(var);
        let noun = self.judge.problem.noun();
        let [size, least] = [var, choices[0]].map(|var| count(chooser.size(var), "legal value"));
        if self.judge.next_listed().is_some() {
            format!("you choose {name}, but {right} is next in the order that the trace lists")
        } else if self.judge.order().is_some_and(VarOrder::is_static) {
            format!("you choose {name}, but the first unassigned {noun} is {right}")
        } else if self.judge.expectation.is_cutset() {
            format!("you choose {name}, but cutset conditioning takes {right} next")
        } else if size == least {
            let [degree, most] = [var, choices[0]].map(|var| chooser.degree(var));
            format!("you choose {name} with degree {degree}, but of the tied {noun}s {right} has degree {most}")
        } else {
            let other = self.judge.expectation.order().filter(|order| !order.takes_fewest_values());
            let ordering = other.unwrap_or(VarOrder::Mrv).name_in_a_sentence();
            format!("you choose {name} with {size}, but {ordering} takes {right} with {least}")
        }
    }
}
