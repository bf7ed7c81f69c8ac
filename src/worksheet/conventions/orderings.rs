//! The rules for choosing the next variable and its value.

use super::{Rules, only_if, order, rule};
use crate::problem::Problem;
use crate::trace::{Backtracking, SheetTerms, Trace};
use crate::words::{alternatives, join};

/// How to choose the next variable, and its value.
pub fn orderings(trace: &Trace, strategy: Backtracking) -> Rules {
    let noun = trace.problem.noun();
    let mut rules = Rules::new();
    if !trace.listed.is_empty() {
        let names = join(trace.problem.names(trace.listed.iter().copied()), ", ");
        let text = format!(
            "{names}. In every branch, take the first of these that is unassigned. The next rule is for the rest."
        );
        rules.push(rule("Take first", text));
    }
    rules.push(rule(format!("Next {noun}"), next_var(trace, strategy)));
    rules.push(rule("Value order", value_order(trace, strategy)));
    if trace.never_prunes() && (strategy.lcv || !strategy.order().is_static()) {
        let text = format!(
            "A value is legal if it clashes with no {noun} that has a value. One that is not legal is still tried in \
             its turn."
        );
        rules.push(rule("Legal values", text));
    }
    rules
}

/// The values that the orderings count.
fn counted_values(trace: &Trace) -> &'static str {
    if trace.never_prunes() { "legal values" } else { "remaining values" }
}

fn next_var(trace: &Trace, strategy: Backtracking) -> String {
    let problem = &*trace.problem;
    let noun = problem.noun();
    let degree_note = match problem {
        Problem::Board(puzzle) => format!(
            "each cell in the same {} counts once{}",
            alternatives(puzzle.units()),
            only_if(puzzle.mentions_signs(), ", and a sign once more")
        ),
        Problem::Queens(_) => "one for each other queen".to_owned(),
        Problem::Typed(_) => "a pair that is in any all-different counts once for that".to_owned(),
    };
    let terms =
        SheetTerms { noun, declared_order: order(problem), values: counted_values(trace), degree_note: &degree_note };
    // `Task::check` has refused any ordering that has no rule.
    let choice = strategy.order().rule_on_a_sheet(&terms).unwrap_or_default();
    choice + &only_if(!trace.never_prunes(), format!(" A {noun} with one value left is assigned like any other."))
}

fn value_order(trace: &Trace, strategy: Backtracking) -> String {
    let problem = &trace.problem;
    let declared = trace.csp().values;
    let mut values: Vec<String> = problem.values(declared).collect();
    let is_ascending = declared.into_iter().is_sorted_by_key(|value| problem.number(value));
    if strategy.desc {
        values.reverse();
    }
    let plain = if !problem.are_numbers(declared) || !is_ascending {
        format!("in the order {}", join(values, ", "))
    } else if strategy.desc {
        "in descending order".to_owned()
    } else {
        "in ascending order".to_owned()
    };
    if !strategy.lcv {
        return format!("Try values {plain}.");
    }
    format!(
        "First the one that clashes with the fewest {} of unassigned neighbours; ties {plain}.{}{}",
        counted_values(trace),
        only_if(strategy.inference().cascades(), " Count only direct clashes, with no propagation."),
        only_if(
            trace.network.has_n_ary(),
            " A constraint on three or more counts only for its last unassigned variable."
        )
    )
}
