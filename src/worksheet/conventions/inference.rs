//! The rules for pruning, before the search and after each assignment.

use super::{only_if, order};
use crate::problem::Problem;
use crate::trace::{Backtracking, Inference, Trace, Visits};
use crate::words::{count, list};

pub fn start(trace: &Trace, strategy: Backtracking) -> Option<String> {
    let csp = trace.csp();
    let has_unary = csp.constraints().any(|id| csp.scope(id).len() == 1);
    let unary = if has_unary { "Remove the values that break a constraint on one variable alone. " } else { "" };
    let rest = match strategy.inference() {
        Inference::Fc if strategy.sweeps() > 0 => format!(
            "Go through all cells in reading order, {} over. From each one's open neighbours, remove the values \
             that none of its own allows.{}",
            count(strategy.sweeps(), "time"),
            only_if(strategy.visits().singles, " Then prune by the cells that have one value, as below.")
        ),
        Inference::Fc if csp.givens().next().is_some() => {
            "Prune for each given as you would for an assignment.".to_owned()
        }
        Inference::Bt | Inference::Fc => String::new(),
        Inference::Mac | Inference::Gac => "Propagate as below.".to_owned(),
    };
    Some(format!("{unary}{rest}").trim().to_owned()).filter(|text| !text.is_empty())
}

pub fn inference(trace: &Trace, strategy: Backtracking) -> String {
    let problem = &*trace.problem;
    let noun = problem.noun();
    let order = order(problem);
    let dead_end = "An empty domain is a dead end: stop there.";

    let n_ary_note = if trace.network.has_n_ary() {
        " A constraint on three or more prunes only its last unassigned variable."
    } else {
        ""
    };
    match (strategy.inference(), problem.board()) {
        (Inference::Bt, _) => format!(
            "Every value is assigned in its turn, and then tested against the {noun}s that have values. A clash is a \
             dead end."
        ),
        (Inference::Fc, _) => format!(
            "Go through the {noun}'s unassigned neighbours in {order}, and remove the values that clash with it.{n_ary_note} {}",
            end_of_a_visit(problem, strategy.visits())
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

/// What forward checking does about an empty domain, and about a domain of one value.
fn end_of_a_visit(problem: &Problem, visits: Visits) -> String {
    let noun = problem.noun();
    let empty = if visits.finish {
        "Go through them all, also past an empty domain. If any is then empty, that is a dead end."
    } else {
        "Stop at the first empty domain: a dead end."
    };
    if !visits.singles {
        return format!("{empty} A {noun} left with one value prunes nothing until it is assigned.");
    }
    format!(
        "{empty} If none is empty, take the first unassigned {noun} in {} that has one value and would remove something. \
         Do the same for it, as if it were assigned for that turn only, and repeat.",
        order(problem)
    )
}
