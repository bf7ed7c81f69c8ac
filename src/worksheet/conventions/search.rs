//! The rules of a sheet on a backtracking search.

use super::cutset::{cutset_and_trees, revising_trees};
use super::inference::{inference, start};
use super::orderings::orderings;
use super::{Rules, TASK, only_if, order, rule, starting_domains, the_problem};
use crate::problem::Problem;
use crate::trace::{Backtracking, Trace};
use crate::words::list;
use crate::worksheet::{Exercise, HandChoice};

fn method(strategy: Backtracking) -> &'static str {
    if strategy.is_cutset() { "cutset conditioning" } else { strategy.inference().method() }
}

pub fn search_task(strategy: Backtracking, task: &str) -> String {
    format!("Search by {}. {task}", method(strategy))
}

/// If the search `is_set_up`, the sheet shows the domains that it starts from.
pub fn of_search(exercise: &Exercise, task: String, by_hand: &[HandChoice], is_set_up: bool, is_whole: bool) -> Rules {
    let trace = &exercise.trace;
    let strategy = trace.backtracking().unwrap_or_default();
    let problem = &*trace.problem;
    let noun = problem.noun();
    let back = if strategy.backjumps() { "jump back" } else { "undo the assignment before it" };
    let counting = only_if(is_whole, " Each undo is one backtrack.");
    let ending = if strategy.all {
        "After a solution, undo the last assignment and go on."
    } else {
        "Stop at the first solution."
    };
    let start = if is_set_up {
        Some(
            "Begin from the printed domains. All pruning before the first assignment has been done for you.".to_owned(),
        )
    } else {
        start(trace, strategy)
    };

    let mut rules = the_problem(problem);
    rules.extend(exercise.start.as_ref().and_then(|start| starting_domains(exercise, start)));
    rules.push(rule(TASK, search_task(strategy, &task)));
    rules.extend(cutset_and_trees(trace));
    rules.extend(start.map(|text| rule("Start", text)));
    if !by_hand.is_empty() {
        rules.push(rule("Chosen for you", chosen(problem, by_hand)));
    }
    rules.extend(orderings(trace, strategy));
    rules.push(rule("After an assignment", inference(trace, strategy)));
    rules.extend(revising_trees(trace));
    let undoing = "Undo the assignment and what it removed, and try the next value.";
    rules.push(rule("At a dead end", format!("{undoing} If the {noun} has none left, {back}.{counting} {ending}")));
    if strategy.backjumps() {
        rules.push(rule("Jumping back", backjumping(trace, strategy)));
    }
    rules
}

fn chosen(problem: &Problem, by_hand: &[HandChoice]) -> String {
    let choice =
        |choice: &HandChoice| format!("assignment {} is {}", choice.node, problem.assignment(choice.var, choice.value));
    format!(
        "Counting also those that fail, {}. If such a value is undone, its {}'s others follow in the value order. \
         Every other choice follows the rules below.",
        list(by_hand.iter().map(choice)),
        problem.noun()
    )
}

fn backjumping(trace: &Trace, strategy: Backtracking) -> String {
    let noun = trace.problem.noun();
    let has_n_ary = trace.network.has_n_ary();
    let blame = if !strategy.inference().prunes() {
        let n_ary_note = " by a constraint on just those two, and all of any broken constraint on three or more";
        format!(
            "When its value clashes, add the first {noun} in {} that it clashes with{}.",
            order(&trace.problem),
            only_if(has_n_ary, n_ary_note)
        )
    } else {
        let n_ary_note = " With each of those, add all of any constraint on three or more in which its assignment left only \
                    that domain's variable unassigned.";
        format!(
            "When its value empties a domain, add the {noun}s whose assignments have pruned that domain. When it has \
             no value left, do so for its own domain.{}",
            only_if(has_n_ary, n_ary_note)
        )
    };
    let solved = only_if(strategy.all, format!(" At a solution, each {noun} adds the one assigned just before it."));
    format!(
        "Each {noun} starts with an empty conflict set whenever it is chosen. {blame} The set holds only earlier \
         assignments, and no given.{solved} To jump, undo back to the latest in the set, and that one too, which adds \
         the rest of the set to its own. If the set is empty, undo everything and stop."
    )
}
