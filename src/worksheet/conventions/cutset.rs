//! The rules of cutset conditioning.

use super::{Rules, order, rule};
use crate::trace::Trace;
use crate::words::join;
use crate::worksheet::Prose;

/// The sheet names the cutset, as there may be several, and leaves the trees to the student.
pub fn cutset_and_trees(trace: &Trace) -> Rules {
    let Some(cutset) = trace.cutset() else { return Rules::new() };
    let problem = &trace.problem;
    let noun = problem.noun();
    let names = match &cutset.vars[..] {
        [] => "It is empty, as there is no cycle.".to_owned(),
        vars => format!("{}.", join(problem.names(vars.iter().copied()), ", ")),
    };
    let trees = format!(
        "Leave out the cutset and any given, and join two {noun}s if a constraint is on both. Root each tree at its \
         first {noun}. List the trees one after another, each breadth first. Roots, and the children of one parent, \
         go in {}.",
        order(problem)
    );
    vec![rule("The cutset", names), rule("The trees", trees)]
}

pub fn revising_trees(trace: &Trace) -> Option<(String, Prose)> {
    let when = match trace.cutset()?.vars.last() {
        Some(&last) => {
            format!("Whenever {} has been assigned, and its pruning has left no domain empty", trace.problem.name(last))
        }
        None => "As the last of the pruning before the first assignment".to_owned(),
    };
    let text = format!(
        "{when}, go once through the list of the trees, from its end back. For each child, remove from its parent the values \
         with which no value of the child satisfies all constraints on the two. An empty domain is a dead end: stop."
    );
    Some(rule("Revising the trees", text))
}
