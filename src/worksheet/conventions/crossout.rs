//! The rules of a sheet on which values are crossed out.

use super::cutset::{cutset_and_trees, revising_trees};
use super::inference::{inference, start};
use super::orderings::orderings;
use super::{Rules, TASK, only_if, rule, the_problem};
use crate::trace::{Inference, Trace};

/// Which columns a cross-out has.
pub struct Columns {
    pub has_set_up: bool,
    pub has_assignments: bool,
    /// Whether the student must work out some of the assignments.
    pub has_choices: bool,
}

pub fn of_crossout(trace: &Trace, Columns { has_set_up, has_assignments, has_choices }: Columns) -> Rules {
    let strategy = trace.backtracking().unwrap_or_default();
    let method = match strategy.inference() {
        _ if strategy.is_cutset() => "cutset conditioning",
        Inference::Mac | Inference::Gac => "arc consistency",
        Inference::Bt | Inference::Fc => "forward checking",
    };
    let in_turn = only_if(has_assignments, " The assignments are made one after another, so what is gone stays gone.");
    let choosing = only_if(
        has_choices,
        format!(
            " Where a heading names no assignment, choose it as below, and cross out that {}'s other values.",
            trace.problem.noun()
        ),
    );
    let task = format!("In each column, cross out every value that {method} has removed by then.{in_turn}{choosing}");

    let mut rules = the_problem(&trace.problem);
    rules.push(rule(TASK, task));
    rules.extend(cutset_and_trees(trace));
    if has_set_up {
        rules.extend(start(trace, strategy).map(|text| rule("Before any assignment", text)));
    }
    if has_choices {
        rules.extend(orderings(trace, strategy));
    }
    rules.push(rule(if has_assignments { "After an assignment" } else { "Propagation" }, inference(trace, strategy)));
    rules.extend(revising_trees(trace));
    rules
}
