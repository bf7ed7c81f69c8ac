//! The rules of a sheet on min-conflicts.

use super::{Rules, TASK, only_if, rule, the_problem};
use crate::problem::Problem;
use crate::trace::Trace;
use crate::words::alternatives;

pub fn of_repair(trace: &Trace) -> Rules {
    let problem = &*trace.problem;
    let signs = if trace.csp().is_latin_square {
        " A pair with a sign counts only for its sign, which is broken if it does not hold."
    } else {
        " A sign that does not hold is one more."
    };
    let noun = problem.noun();
    let task = format!(
        "Min-conflicts starts from the values in the table. For each {noun}, write how many broken constraints it is \
         in. If there are any, write its best values, and how many it would be in with one of those."
    );
    let best = format!(
        "Those with which the {noun} is in the fewest broken constraints, while all others keep their start. Try its \
         whole domain, its present value too, and write every value that ties. Each row is a first move."
    );
    let counting = match problem {
        Problem::Board(puzzle) => format!(
            "Two equal cells in the same {} are one broken constraint, also if one is a given.{}",
            alternatives(puzzle.units()),
            only_if(puzzle.mentions_signs(), signs)
        ),
        Problem::Queens(_) => {
            "Two queens in one row or diagonal are one broken constraint, whatever is between them.".to_owned()
        }
        Problem::Typed(_) => "Each constraint counts once, also one on a single variable. A pair that is in any \
                              all-different is one constraint for that."
            .to_owned(),
    };
    let mut rules = the_problem(problem);
    rules.extend([rule(TASK, task), rule("Counting", counting), rule("Best values", best)]);
    rules
}
