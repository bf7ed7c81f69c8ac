//! The rules of a sheet on AC-3.

use super::{Rules, TASK, only_if, order, rule, starting_domains, the_problem};
use crate::trace::{ArcRule, Position, Trace};
use crate::words::{count, list};
use crate::worksheet::{Exercise, Prose};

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
