//! The rules on a worksheet: everything that textbooks differ on, and that changes the answer.

mod arcs;
mod crossout;
mod cutset;
mod inference;
mod orderings;
mod repair;
mod search;

pub use arcs::of_arcs;
pub use crossout::{Columns, of_crossout};
pub use repair::of_repair;
pub use search::{of_search, search_task};

use crate::problem::Problem;
use crate::trace::Position;
use crate::words::{join, list};
use crate::worksheet::{Exercise, Prose};

type Rules = Vec<(String, Prose)>;

/// The heading of the rule that says what to do.
pub const TASK: &str = "Your task";

fn rule(heading: impl ToString, text: impl Into<Prose>) -> (String, Prose) {
    (heading.to_string(), text.into())
}

/// `text`, where it applies.
fn only_if(applies: bool, text: impl ToString) -> String {
    if applies { text.to_string() } else { String::new() }
}

/// The picture may cut a constraint short, so a typed problem's constraints are written out in full.
fn the_problem(problem: &Problem) -> Rules {
    let text = match problem {
        Problem::Board(puzzle) => {
            let signs = if puzzle.mentions_signs() { " A sign points at the smaller cell." } else { "" };
            format!(
                "Put 1 to {} once in each {}.{signs} The cell r2c3 is in row 2 and column 3.",
                puzzle.size(),
                list(puzzle.units())
            )
        }
        Problem::Queens(_) => format!("{} Q2 = 3 is the queen of column 2 in row 3.", problem.task().concat()),
        Problem::Typed(typed) => {
            let [variables, domains, (heading, none)] = problem.statement(usize::MAX);
            let mut rules = [variables, domains].map(|(heading, text)| rule(heading, text + ".")).to_vec();
            let written = typed.constraints.iter().map(|constraint| constraint.in_full());
            let constraints = if typed.constraints.is_empty() { none.into() } else { Prose::list(written) };
            rules.push(rule(heading, constraints.with_full_stop()));
            // A given is no step of the search, while a variable that is declared with one value is.
            let givens = join(problem.network().csp.givens().map(|(var, value)| problem.assignment(var, value)), ", ");
            if !givens.is_empty() {
                rules.push(rule("Given", format!("{givens}. A given counts as assigned from the start.")));
            }
            return rules;
        }
    };
    vec![rule(format!("The {}", problem.whole()), text)]
}

/// The picture may cut a domain short, so a typed problem's pruned domains are written out.
fn starting_domains(exercise: &Exercise, start: &Position) -> Option<(String, Prose)> {
    let is_pruned = |&var: &_| start.domain(var) != exercise.trace.csp().declared[var];
    let pruned = exercise.domains(start.open_vars().filter(is_pruned).map(|var| (var, start.domain(var))));
    let is_typed = matches!(*exercise.trace.problem, Problem::Typed(_));
    (is_typed && !pruned.items.is_empty()).then(|| rule("Already pruned to", pruned.with_full_stop()))
}

fn order(problem: &Problem) -> &'static str {
    if problem.board().is_some() { "reading order (row by row)" } else { "the order of the variables" }
}
