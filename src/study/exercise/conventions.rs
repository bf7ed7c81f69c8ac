//! The rules on a worksheet: everything that textbooks differ on, and that changes the answer.

use crate::problem::Problem;
use crate::trace::{ArcRule, Event, Inference, Position, Strategy, Trace, VarOrder};
use crate::words::{count, join, list};

type Rules = Vec<(String, String)>;

fn rule(heading: impl ToString, text: impl ToString) -> (String, String) {
    (heading.to_string(), text.to_string())
}

/// The picture may cut a constraint short, so a typed problem's all stand here in full.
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
        Problem::Typed(_) => {
            return problem
                .statement(usize::MAX)
                .into_iter()
                .map(|(heading, text)| rule(heading, text + "."))
                .collect();
        }
    };
    vec![rule(format!("The {}", problem.whole()), text)]
}

pub fn of_crossout(trace: &Trace, has_set_up: bool, has_assignments: bool) -> Rules {
    let (strategy, mut rules) = (trace.apparent_strategy(), the_problem(&trace.problem));
    let method = if strategy.inference.cascades() { "arc consistency" } else { "forward checking" };
    let order =
        if has_assignments { " The assignments are made one after another, so what is gone stays gone." } else { "" };
    rules.push(rule(
        "Your task",
        format!("In each column, cross out every value that {method} has removed by then.{order}"),
    ));
    rules.extend(start(trace, strategy).filter(|_| has_set_up).map(|text| rule("Before any assignment", text)));
    rules.push(rule(if has_assignments { "After an assignment" } else { "Propagation" }, inference(trace, strategy)));
    rules
}

pub fn of_arcs(trace: &Trace, start: &Position, queue: String, first: Option<u64>) -> Rules {
    let (problem, mut rules) = (&trace.problem, the_problem(&trace.problem));
    let made = list(start.path.iter().map(|choice| problem.assignment(choice.var, choice.value)));
    let made = if start.path.is_empty() { String::new() } else { format!(" The search has assigned {made}.") };
    let ending = first.map_or("until the queue or a domain is empty".to_owned(), |first| {
        format!("for the first {}", count(first, "arc"))
    });
    rules.push(rule("Your task", format!("Run AC-3 from the domains in the picture, {ending}.{made} Write a row for each arc, also if it removes nothing.")));
    let wide =
        if trace.network.has_wide() { " X → Y, Z looks for support in the values of Y and Z together." } else { "" };
    rules.push(rule("An arc", format!("Revising X → Y removes the values of X that no value of Y supports.{wide}")));
    let place = match trace.arc_rule() {
        Some(ArcRule::Listed) if start.path.is_empty() => "Always take the waiting arc that stands earliest in the first queue.".to_owned(),
        Some(ArcRule::Listed) => "Always take the waiting arc whose constraint is listed first, and of its two the one from the variable written first.".to_owned(),
        _ => format!("Add them at the back, by the {} that they start from, in {}. Always take the arc at the front.", problem.noun(), order(problem)),
    };
    let is_berkeley = trace.arc_rule() == Some(ArcRule::Berkeley);
    let left_out = [
        (!is_berkeley).then(|| "Y → X by the same constraint".to_owned()),
        Some("any arc that is waiting already".to_owned()),
        (start.open_vars().count() < start.vars().count())
            .then(|| format!("any that starts from an assigned or given {}", problem.noun())),
    ];
    let (too, left_out) = (if is_berkeley { ", Y → X too" } else { "" }, list(left_out.into_iter().flatten()));
    rules.push(rule("If X loses a value", format!("Add the arcs into X{too}. Leave out {left_out}. {place}")));
    rules.push(rule("The first queue", queue + "."));
    rules
}

/// If the search `is_set_up`, the sheet shows the domains that it starts from.
pub fn of_search(trace: &Trace, task: String, is_set_up: bool, is_whole: bool) -> Rules {
    let (strategy, problem) = (trace.apparent_strategy(), &*trace.problem);
    let noun = problem.noun();
    let by_hand = trace.events.after(0).filter_map(|event| match event {
        Event::Assign { var, value, steered: true, .. } => Some(problem.assignment(var, value)),
        _ => None,
    });
    let by_hand = match join(by_hand, ", then ") {
        none if none.is_empty() => none,
        some => {
            format!(
                "First assign {some}; if such a value fails, its {noun}'s others follow in order. For every later choice, also once these are undone: "
            )
        }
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
    let counting = if is_whole { format!(" Each undo is one backtrack. {ending}") } else { String::new() };
    let start = if is_set_up {
        Some(
            "Begin from the printed domains. All pruning before the first assignment has been done for you.".to_owned(),
        )
    } else {
        start(trace, strategy)
    };

    let mut rules = the_problem(problem);
    rules.push(rule("Your task", format!("Search by {}. {task}", method(strategy))));
    rules.extend(start.map(|text| rule("Start", text)));
    let single = if trace.never_prunes() {
        String::new()
    } else {
        format!(" A {noun} with one value left is assigned like any other.")
    };
    rules.push(rule(format!("Next {noun}"), format!("{by_hand}{}{single}", next_var(problem, strategy))));
    rules.push(rule("Value order", value_order(problem, strategy)));
    rules.push(rule("After an assignment", inference(trace, strategy)));
    rules.push(rule("At a dead end", format!("Undo the assignment and what it removed, and try the next value. If the {noun} has none left, {back}.{counting}")));
    rules
}

fn method(strategy: Strategy) -> &'static str {
    match strategy.inference {
        Inference::Bt => "plain backtracking",
        Inference::Fc => "backtracking with forward checking",
        Inference::Mac | Inference::Gac => "backtracking that maintains arc consistency",
    }
}

fn order(problem: &Problem) -> &'static str {
    if problem.board().is_some() { "reading order (row by row)" } else { "the order of the variables" }
}

fn start(trace: &Trace, strategy: Strategy) -> Option<String> {
    let csp = trace.csp();
    let has_unary = csp.constraints().any(|id| csp.scope(id).len() == 1);
    let unary = if has_unary { "Remove the values that break a constraint on one variable alone. " } else { "" };
    let rest = match strategy.inference {
        Inference::Fc if strategy.sweeps > 0 => format!(
            "Go through all cells in reading order, {} times over. From each one's open neighbours, remove the values \
             that none of its own allows.",
            strategy.sweeps
        ),
        Inference::Fc if csp.givens().next().is_some() => {
            "Prune for each given as you would for an assignment.".to_owned()
        }
        Inference::Bt | Inference::Fc => String::new(),
        Inference::Mac | Inference::Gac => "Propagate as below.".to_owned(),
    };
    Some(format!("{unary}{rest}").trim().to_owned()).filter(|text| !text.is_empty())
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
    let (noun, order, dead_end) = (problem.noun(), order(problem), "An empty domain is a dead end: stop there.");

    let wide = if trace.network.has_wide() {
        " A constraint on three or more prunes only its last unassigned variable."
    } else {
        ""
    };
    match (strategy.inference, problem.board()) {
        (Inference::Bt, _) => {
            format!(
                "Every value is assigned in its turn, and then tested against the {noun}s that have values, in {order}. The first clash is a dead end."
            )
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
