//! The rules on a worksheet: everything that textbooks differ on, and that changes the answer.

use super::{Exercise, HandChoice, Prose};
use crate::problem::Problem;
use crate::trace::{ArcRule, Backtracking, Inference, Position, SheetTerms, Trace, Visits};
use crate::words::{alternatives, count, join, list};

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

/// Which columns a cross-out has.
pub struct Columns {
    pub has_set_up: bool,
    pub has_assignments: bool,
    /// Whether the student must work out some of the assignments.
    pub has_choices: bool,
}

pub fn of_crossout(trace: &Trace, Columns { has_set_up, has_assignments, has_choices }: Columns) -> Rules {
    let strategy = trace.backtracking().unwrap_or_default();
    let method = match strategy.inference() {
        _ if strategy.is_cutset() => "cutset conditioning",
        Inference::Mac | Inference::Gac => "arc consistency",
        Inference::Bt | Inference::Fc => "forward checking",
    };
    let in_turn = only_if(has_assignments, " The assignments are made one after another, so what is gone stays gone.");
    let choosing = only_if(
        has_choices,
        format!(
            " Where a heading names no assignment, choose it as below, and cross out that {}'s other values.",
            trace.problem.noun()
        ),
    );
    let task = format!("In each column, cross out every value that {method} has removed by then.{in_turn}{choosing}");

    let mut rules = the_problem(&trace.problem);
    rules.push(rule(TASK, task));
    rules.extend(cutset_and_trees(trace));
    if has_set_up {
        rules.extend(start(trace, strategy).map(|text| rule("Before any assignment", text)));
    }
    if has_choices {
        rules.extend(orderings(trace, strategy));
    }
    rules.push(rule(if has_assignments { "After an assignment" } else { "Propagation" }, inference(trace, strategy)));
    rules.extend(revising_trees(trace));
    rules
}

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

fn method(strategy: Backtracking) -> &'static str {
    if strategy.is_cutset() { "cutset conditioning" } else { strategy.inference().method() }
}

pub fn search_task(strategy: Backtracking, task: &str) -> String {
    format!("Search by {}. {task}", method(strategy))
}

/// The sheet names the cutset, as there may be several, and leaves the trees to the student.
fn cutset_and_trees(trace: &Trace) -> Rules {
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

fn revising_trees(trace: &Trace) -> Option<(String, Prose)> {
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

/// `order` lists the arcs that can join the queue, where that order decides and the first queue does not show it.
pub fn of_arcs(exercise: &Exercise, start: &Position, queue: Prose, order: Option<Prose>, first: Option<u64>) -> Rules {
    let trace = &exercise.trace;
    let problem = &trace.problem;
    let made = list(start.path.iter().map(|choice| problem.assignment(choice.var, choice.value)));
    let made = only_if(!start.path.is_empty(), format!(" The search has assigned {made}."));
    let limit = first.map(|first| format!(" Stop after {}.", count(first, "arc"))).unwrap_or_default();
    let task = format!(
        "Run AC-3 from the domains in the picture, until the queue or a domain is empty.{limit}{made} Write a row for \
         each arc, also if it removes nothing. An empty domain adds no arc: write wipe-out."
    );

    let mut rules = the_problem(problem);
    rules.extend(starting_domains(exercise, start));
    rules.push(rule(TASK, task));
    rules.push(rule("An arc", revising(trace)));
    rules.push(rule(
        "If X loses a value",
        format!("{} {}", requeueing(trace, start), queue_order(trace, order.is_some())),
    ));
    rules.extend(order.map(|order| rule("The order of arcs", order.with_full_stop())));
    rules.push(rule("The first queue", queue.with_full_stop()));
    rules
}

/// Whether some variable has two arcs into the same other one.
fn has_parallel_arcs(trace: &Trace) -> bool {
    let arcs = trace.network.arcs();
    trace.csp().vars.iter().any(|var| arcs.towards(var).windows(2).any(|pair| pair[0].var == pair[1].var))
}

fn revising(trace: &Trace) -> String {
    let parallel = only_if(has_parallel_arcs(trace), " Each arc is of one constraint, and looks at no other.");
    let n_ary_note = only_if(
        trace.network.has_n_ary(),
        " X → Y, Z looks for support in the values of Y and Z together, and is an arc into both. A constraint's label \
         may stand for them.",
    );
    format!("Revising X → Y removes the values of X that no value of Y supports.{parallel}{n_ary_note}")
}

fn requeueing(trace: &Trace, start: &Position) -> String {
    let is_berkeley = trace.arc_rule() == Some(ArcRule::Berkeley);
    let mut left_out = Vec::new();
    if !is_berkeley {
        left_out.push("Y → X by the same constraint".to_owned());
        if trace.network.has_n_ary() {
            left_out.push("all arcs of the constraint on three or more that was just revised".to_owned());
        }
    }
    left_out.push("any arc that is waiting already".to_owned());
    if start.open_vars().count() < start.vars().count() {
        left_out.push(format!("any that starts from an assigned or given {}", trace.problem.noun()));
    }
    format!("Add the arcs into X{}. Leave out {}.", only_if(is_berkeley, ", Y → X too"), list(left_out))
}

fn queue_order(trace: &Trace, lists_order_of_arcs: bool) -> String {
    let problem = &trace.problem;
    if trace.arc_rule() == Some(ArcRule::Listed) {
        let list = if lists_order_of_arcs { "the order of arcs" } else { "the first queue" };
        return format!("Always take the waiting arc that stands earliest in {list}.");
    }
    let ties = if problem.board().is_some() { "as in the first queue" } else { "as their constraints are listed" };
    format!(
        "Add them at the back, by the {} that they start from, in {}{}. Always take the arc at the front.",
        problem.noun(),
        order(problem),
        only_if(has_parallel_arcs(trace), format!(", and then {ties}"))
    )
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

fn order(problem: &Problem) -> &'static str {
    if problem.board().is_some() { "reading order (row by row)" } else { "the order of the variables" }
}

fn start(trace: &Trace, strategy: Backtracking) -> Option<String> {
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

/// How to choose the next variable, and its value.
fn orderings(trace: &Trace, strategy: Backtracking) -> Rules {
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

fn inference(trace: &Trace, strategy: Backtracking) -> String {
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
