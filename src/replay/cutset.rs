//! The words for the steps of cutset conditioning.

use super::sentence::{Sentence, Tone, stress};
use crate::csp::{Cutset, Domain, Var};
use crate::problem::Problem;
use crate::trace::{Event, Position, Trace};
use crate::words::{count, list};

/// A longer cutset is counted, and not listed.
const MOST_NAMED: usize = 6;

/// What the cutset is, and how it was found.
pub fn cutset_in_words(problem: &Problem, cutset: &Cutset) -> String {
    if cutset.vars.is_empty() {
        return "The constraint graph has no cycle, so it needs no cutset.".to_owned();
    }
    let names = if cutset.vars.len() <= MOST_NAMED {
        list(problem.names(cutset.vars.iter().copied()))
    } else {
        count(cutset.vars.len(), problem.noun())
    };
    let size = if cutset.is_greedy {
        "It was chosen greedily, so a smaller one may exist."
    } else {
        "No smaller set would do."
    };
    format!("Without the cutset, {names}, no cycle is left. {size}")
}

/// The parent and the child, if the event revises the one against the other.
pub fn revised_pair(trace: &Trace, before: &Position, event: Event) -> Option<(Var, Var)> {
    let (parent, child) = match event {
        Event::Revise { var, link } => (var, link.other?),
        Event::Prune { var, reason, .. } => (var, reason.source()?),
        _ => return None,
    };
    let is_an_arc = trace.cutset()?.parent(child) == Some(parent) && before.is_open(child);
    is_an_arc.then_some((parent, child))
}

/// Says what part a variable has in cutset conditioning, which explains why it is assigned at this point.
pub(super) fn role(problem: &Problem, cutset: &Cutset, var: Var) -> String {
    let name = problem.name(var);
    if cutset.vars == [var] {
        format!("{name} is the cutset, so it comes first")
    } else if cutset.contains(var) {
        format!("The cutset comes first, and {name} is number {} of its {}", cutset.place(var) + 1, cutset.vars.len())
    } else if let Some(parent) = cutset.parent(var) {
        format!("Down the tree: {name} follows its parent, {}", problem.name(parent))
    } else if cutset.arcs().any(|(parent, _)| parent == var) {
        format!("Down the tree: {name} is its root")
    } else {
        format!("{name} is a tree by itself")
    }
}

pub(super) fn revising(problem: &Problem, parent: Var, child: Var) -> String {
    format!("Up the tree: {} is revised against its child, {}.", problem.name(parent), problem.name(child))
}

/// The sentence for a revision of a parent that removes nothing.
pub(super) fn idle_revision(trace: &Trace, before: &Position, parent: Var, child: Var) -> Sentence {
    let problem = &trace.problem;
    let name = problem.name(parent);
    let child_name = problem.name(child);
    let unsupported: Domain =
        before.domain(parent) & trace.network.forbids_together(parent, child, before.domain(child));
    if !unsupported.is_empty() {
        let parts = stress!("Revise {name} → {child_name}: ", "nothing is removed", ".");
        return Sentence::new(
            Tone::Loss,
            parts,
            format!("Yet nothing supports {}.", problem.alternatives(unsupported)),
        );
    }
    let parts = stress!("Each value of {name} has support in {child_name}, so ", "nothing goes", ".");
    Sentence::new(Tone::Choice, parts, revising(problem, parent, child))
}
