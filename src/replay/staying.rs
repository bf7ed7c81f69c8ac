//! Why a value is not pruned, in words. Each is a clause, with no capital and no full stop.

use crate::csp::Var;
use crate::problem::Problem;
use crate::rules::{Stays, Unavailable};
use crate::trace::{Choice, Inference, Trace};

pub fn unavailable_in_words(problem: &Problem, var: Var, unavailable: Unavailable) -> String {
    let name = problem.name(var);
    match unavailable {
        Unavailable::HasItsValue => format!("{name} already has its value"),
        Unavailable::NeverInDomain => format!("that was never one of {name}'s values"),
        Unavailable::AlreadyGone => "it was gone already".to_owned(),
    }
}

/// What keeps a value of `var` in its domain after the assignment `choice`.
pub fn stays_in_words(trace: &Trace, choice: Choice, var: Var, stays: &Stays) -> String {
    let problem = &trace.problem;
    let chosen = problem.assignment(choice.var, choice.value);
    match stays {
        Stays::NotANeighbour => format!("{} shares no constraint with {}", problem.name(var), problem.name(choice.var)),
        Stays::NotLastOpen { constraint, also_open } => format!(
            "{} prunes only its last unassigned {}, and {} is unassigned too",
            problem.constraint(*constraint),
            problem.noun(),
            problem.name(*also_open)
        ),
        Stays::NoClash => format!("it does not clash with {chosen}"),
        Stays::NoSingletonClashes => {
            format!("neither {chosen} nor any one {} that is down to one value rules it out", problem.noun())
        }
        Stays::Waits(constraint) => format!("no arc rules it out, and {}", problem.waits(*constraint)),
        Stays::Supported { example } => {
            let filters_groups = trace.inference().is_some_and(Inference::filters_all_different);
            let has_groups = trace.network.groups_on(var).next().is_some();
            let groups = if filters_groups && has_groups { "fits each all-different, and " } else { "" };
            let example = example.as_ref().map(|support| {
                let arc = problem.arc(&trace.network, support.arc);
                format!(", such as {} on {arc}", problem.assignments(&support.values))
            });
            format!("it {groups}keeps a support on every arc{}", example.unwrap_or_default())
        }
    }
}
