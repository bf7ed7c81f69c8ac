//! The usual bugs, each as a test of whether it would explain a faulty line.

use super::habits::Habit;
use super::judge::{Judge, legality_at_start};
use super::ordering::Chooser;
use super::verdict::Mistake;
use crate::csp::{Domain, Neighbour, Value, Var};
use crate::rules::{Legality, broken_formulas, compatible, fit};
use crate::trace::{Backtracking, Inference, Step, VarOrder};

/// The assigned neighbours that `var = value` breaks a constraint with: the latest first, and givens last.
pub fn opponents(judge: &Judge, var: Var, value: Value) -> Vec<(Var, Value)> {
    let opposes = |n: &Neighbour| {
        judge.board.value(n.var).filter(|&theirs| !compatible(n.relation, value, theirs)).map(|theirs| (n.var, theirs))
    };
    let mut opponents: Vec<_> = judge.network.neighbours(var).iter().filter_map(opposes).collect();
    for id in broken_formulas(&judge.network, (var, value), |other| judge.board.value(other)) {
        opponents
            .extend(judge.network.csp.others(id, var).filter_map(|other| Some((other, judge.board.value(other)?))));
    }
    opponents.sort_by_key(|&(other, _)| std::cmp::Reverse(judge.board.depth_of(other)));
    opponents
}

/// A neighbour with no support for `var = value` among the values that the log itself has left it.
pub fn unsupported_in_log(judge: &Judge, var: Var, value: Value) -> Option<Var> {
    let blocks = |n: &&Neighbour| {
        let theirs = judge.board.domain(n.var);
        !theirs.is_empty() && !theirs.into_iter().any(|theirs| fit(&judge.network, (var, value), (n.var, theirs)))
    };
    judge.network.neighbours(var).iter().find(blocks).map(|n| n.var)
}

/// A prune that the student's own domains call for, in `suspect` if it has one. The advice names such a prune,
/// because other missed prunes may be only its consequences.
pub fn first_omission(judge: &Judge, suspect: Var) -> Option<(Var, Value)> {
    let in_var = |var: Var| {
        let mut held = judge.held(var).into_iter();
        Some((var, held.find(|&value| unsupported_in_log(judge, var, value).is_some())?))
    };
    in_var(suspect).or_else(|| judge.board.open_vars().find_map(in_var))
}

/// Whether the latest assignment has taken something from `var`.
pub fn is_partly_pruned(judge: &Judge, var: Var) -> bool {
    let since = judge.board.path.last().map_or(Step::MAX, |latest| latest.step);
    judge.board.trail.iter().any(|loss| loss.var == var && loss.step > since)
}

/// A neighbour none of whose values on `board` goes with `var = value`.
fn unsupported(judge: &Judge, board: &Legality, var: Var, value: Value) -> Option<Var> {
    let mut neighbours = judge.network.neighbours(var).iter();
    let blocks = |n: &&Neighbour| {
        !board.values[n.var].into_iter().any(|theirs| fit(&judge.network, (var, value), (n.var, theirs)))
    };
    neighbours.find(blocks).map(|n| n.var)
}

fn along_the_path(judge: &Judge, start: Legality, inference: Inference) -> Legality {
    let follow = |legal: Legality, choice: &crate::trace::Choice| {
        legal.assuming(&judge.network, choice.var, choice.value, inference)
    };
    judge.board.path.iter().fold(start, follow)
}

/// Whether a stronger `inference` would have removed the value.
pub fn is_removed_by(judge: &Judge, inference: Inference, var: Var, value: Value) -> bool {
    let as_variables = judge.habits.has(Habit::GivensAsVariables);
    let start = Legality::at_start(&judge.network, Backtracking::new(inference, VarOrder::Naive), as_variables);
    let end = along_the_path(judge, start, inference);
    // After a collapse nothing survives, which says nothing about this one value.
    if end.collapsed {
        unsupported(judge, judge.legal(), var, value).is_some()
    } else {
        !end.values[var].contains(value)
    }
}

/// Whether the line is what a solver would write that never prunes or tests by the givens.
pub fn ignores_givens(judge: &Judge, mistake: &Mistake) -> bool {
    let only_givens_oppose = |var, value| {
        opponents(judge, var, value).first().is_some_and(|&(latest, _)| judge.board.depth_of(latest).is_none())
    };
    let without_givens = || {
        let mut legal = Legality::bare(&judge.network.csp, judge.habits.has(Habit::GivensAsVariables));
        for choice in &judge.board.path {
            legal = legal.after(&judge.network, choice.var, choice.value, Inference::Fc);
        }
        legal
    };
    let has_givens = judge.network.csp.givens().next().is_some() && !judge.habits.has(Habit::GivensAsVariables);
    if !has_givens || judge.prunes_in_set_up {
        return false;
    }
    match *mistake {
        Mistake::BadValue { var, value: Ok(value), tried: false } => {
            judge.board.is_open(var) && only_givens_oppose(var, value)
        }
        Mistake::MissedWipeout if judge.expectation.inference() == Some(Inference::Bt) => {
            judge.board.path.last().is_some_and(|latest| only_givens_oppose(latest.var, latest.value))
        }
        Mistake::MissedWipeout => {
            judge.expectation.inference() == Some(Inference::Fc) && without_givens().dead.is_none()
        }
        Mistake::WrongVar { var, .. } => {
            let order = judge.expectation.order().unwrap_or_default();
            order.allows(&Chooser { legal: &without_givens(), ..judge.chooser() }, var)
        }
        _ => false,
    }
}

/// Whether the log prunes nothing before its first assign, though propagation would.
pub fn skips_first_propagation(judge: &Judge) -> bool {
    let as_variables = judge.habits.has(Habit::GivensAsVariables);
    let start = legality_at_start(&judge.network, judge.expectation, as_variables);
    let may_skip_it = judge.habits.has(Habit::NoSetUp);
    !may_skip_it && !judge.prunes_in_set_up && start.values != Legality::bare(&judge.network.csp, as_variables).values
}

/// A value that never came back, if the line is right on the board of a solver that does not restore.
pub fn not_restored(judge: &Judge, mistake: &Mistake) -> Option<(Var, Value)> {
    let legal = judge.legal();
    let missing = |var: Var| judge.unrestored.of(var) & legal.values[var];
    let lacking = |var: Var| Some((var, missing(var).min()?));
    let first = legal.open_vars().find_map(lacking)?;
    let theirs = legal.without(missing);
    let emptied = theirs.open_vars().find(|&var| theirs.values[var].is_empty()).and_then(lacking);
    let settled = if judge.expectation.never_propagates() {
        theirs.clone()
    } else {
        theirs.settled(&judge.network, judge.expectation.inference().unwrap_or(Inference::Gac))
    };
    let rules_out = |var: Var, values: Domain| settled.collapsed || !values.meets(settled.values[var]);
    match *mistake {
        Mistake::FalseWipeout { var, legal: values } | Mistake::SkippedValue { var, untried: values } => {
            let own = (missing(var) & values).min().map(|value| (var, value));
            if rules_out(var, values) { own.or(emptied).or(Some(first)) } else { None }
        }
        Mistake::UnjustifiedPrune { var, values } if !missing(var).meets(values) => {
            let supporter = unsupported(judge, &theirs, var, values.min()?).and_then(lacking);
            if rules_out(var, values) { supporter.or(Some(first)) } else { None }
        }
        Mistake::EarlyBacktrack { .. } if settled.dead.is_some() => emptied.or(Some(first)),
        Mistake::WrongVar { var, .. } => {
            let order = judge.expectation.order().unwrap_or_default();
            let their_view = Chooser { legal: &theirs, ..judge.chooser() };
            if order.allows(&their_view, var) { lacking(var) } else { None }
        }
        _ => None,
    }
}
