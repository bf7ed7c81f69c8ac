//! The rules on a worksheet: everything that textbooks differ on, and that changes the answer.

use crate::problem::Problem;
use crate::trace::{Event, Inference, Strategy, Trace, VarOrder};
use crate::words::{join, list};

/// Each with its heading.
pub fn conventions(trace: &Trace) -> Vec<(String, String)> {
    let (strategy, problem) = (trace.strategy.unwrap_or_default(), &*trace.problem);
    let noun = problem.noun();
    let task = match problem.board() {
        Some(puzzle) => {
            let signs = if puzzle.mentions_signs() { " A sign points at the smaller cell." } else { "" };
            format!("Put 1 to {} once in each {}.{signs}", puzzle.size(), list(puzzle.units()))
        }
        None => problem.task().concat(),
    };
    let by_hand = trace.events.after(0).filter_map(|event| match event {
        Event::Assign { var, value, steered: true, .. } => Some(problem.assignment(var, value)),
        _ => None,
    });
    let by_hand = match join(by_hand, ", then ") {
        none if none.is_empty() => none,
        some => format!("First assign {some}. After that: "),
    };
    let back = if strategy.cbj {
        "jump back to the latest assignment that had a part in its failures"
    } else {
        "undo the assignment before it"
    };
    let ending = if strategy.all {
        "After a solution, undo the last assignment and go on."
    } else {
        "Stop at the first solution."
    };
    let rules = [
        (format!("The {}. ", problem.whole()), task),
        (
            "Your task. ".into(),
            "Solve it by the rules below, with one row of the table for each assignment and the domains after it."
                .into(),
        ),
        ("Start. ".into(), start(trace, strategy)),
        (
            format!("Next {noun}. "),
            format!(
                "{by_hand}{} A {noun} with one value left is chosen and assigned like any other.",
                next_var(problem, strategy)
            ),
        ),
        ("Value order. ".into(), value_order(problem, strategy)),
        ("After an assignment. ".into(), inference(trace, strategy)),
        (
            "At a dead end. ".into(),
            format!(
                "Undo the assignment and try the next value. If the {noun} has none left, {back}. Each undo is one backtrack. \
                 {ending}"
            ),
        ),
    ];
    rules.into()
}

fn order(problem: &Problem) -> &'static str {
    if problem.board().is_some() { "reading order" } else { "the table's order" }
}

fn start(trace: &Trace, strategy: Strategy) -> String {
    let csp = trace.csp();
    let has_unary = csp.constraints().any(|id| csp.scope(id).len() == 1);
    let unary = if has_unary { "Remove the values that break a constraint on one variable alone. " } else { "" };
    let rest = match strategy.inference {
        Inference::Bt if has_unary => {
            "Nothing else is ever pruned, so fill in only the first and last columns.".to_owned()
        }
        Inference::Bt => "Nothing is ever pruned, so fill in only the first and last columns.".to_owned(),
        Inference::Fc if strategy.sweeps > 0 => format!(
            "Go through all cells in reading order, {} times over. From each one's open neighbours, remove the values that none of \
             its own allows.",
            strategy.sweeps
        ),
        Inference::Fc if csp.givens().next().is_none() => "Write the domains in the row \"start\".".to_owned(),
        Inference::Fc => {
            "Prune for each given as you would for an assignment, and write the result in the row \"start\".".to_owned()
        }
        _ => "Propagate as below, and write the result in the row \"start\".".to_owned(),
    };
    format!("{unary}{rest}")
}

fn next_var(problem: &Problem, strategy: Strategy) -> String {
    let (noun, order) = (problem.noun(), order(problem));
    let counting = match problem {
        Problem::Board(_) => " (a shared line is one, a sign one more)",
        Problem::Queens(_) => "",
        Problem::Typed(_) => " (an all-different is one for each pair)",
    };
    match strategy.order {
        VarOrder::Naive => format!("The first unassigned {noun} in {order}."),
        VarOrder::MrvDegree => format!(
            "The fewest legal values; then the most constraints with unassigned {noun}s{counting}; then {order}."
        ),
        _ => format!("The unassigned {noun} with the fewest legal values, and on a tie the first in {order}."),
    }
}

fn value_order(problem: &Problem, strategy: Strategy) -> String {
    let words =
        problem.typed().filter(|typed| typed.values.iter().any(|value| value.to_string().parse::<i64>().is_err()));
    match (
        strategy.lcv,
        words
            .map(|typed| if strategy.desc { join(typed.values.iter().rev(), ", ") } else { join(&typed.values, ", ") }),
    ) {
        (false, None) => if strategy.desc { "Descending." } else { "Ascending." }.to_owned(),
        (false, Some(values)) => format!("In the order {values}."),
        (true, values) => {
            let ties = values.map_or(if strategy.desc { "descending" } else { "ascending" }.to_owned(), |values| {
                format!("in the order {values}")
            });
            format!("First the one that rules out the fewest values of unassigned neighbours; ties {ties}.")
        }
    }
}

fn inference(trace: &Trace, strategy: Strategy) -> String {
    let problem = &*trace.problem;
    let (noun, order, dead_end) = (problem.noun(), order(problem), "An empty domain is a dead end: write only that.");

    let wide = if trace.network.has_wide() {
        " A constraint on three or more prunes only its last unassigned variable."
    } else {
        ""
    };
    match (strategy.inference, problem.board()) {
        (Inference::Bt, _) => {
            format!("Try every value. One that breaks a constraint with an assigned {noun} is a dead end.")
        }
        (Inference::Fc, _) => format!(
            "Go through the {noun}'s unassigned neighbours in {order}, and remove the values that clash with it.{wide} Stop at the \
             first empty domain: a dead end. A {noun} left with one value prunes nothing until it is assigned."
        ),
        (Inference::Mac, Some(_)) => format!("Make every ≠ and < arc consistent. {dead_end}"),
        (Inference::Mac, None) => {
            format!("Make every constraint arc consistent; an all-different is a ≠ for each pair. {dead_end}")
        }
        (Inference::Gac, Some(puzzle)) => {
            format!("Make every sign, and all-different on every {}, consistent. {dead_end}", list(puzzle.units()))
        }
        (Inference::Gac, None) => {
            format!("Make every constraint consistent, and each all-different as a whole. {dead_end}")
        }
    }
}
