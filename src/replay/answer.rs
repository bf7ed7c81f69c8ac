//! The answer to "why?" at a step, line by line.

use super::why::Cause;
use super::{Moment, Repair, StepGroup, counted_unit, explain, explain_loss};
use crate::csp::{DirectedArc, Domain, Var};
use crate::rules::{Comparison, value_costs};
use crate::trace::{Event, MoveKind, Position, Step, Trace, VarOrder};
use crate::words::{count, join, list};
use std::collections::BTreeSet;

pub(super) const MOST_LINES: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weight {
    #[default]
    Plain,
    Strong,
    Faint,
}

#[derive(Clone, Debug, Default)]
pub struct AnswerLine {
    /// The values that the line is about, which have been pruned or have failed.
    pub struck: Domain,
    pub text: String,
    /// The step that the line is about.
    pub step: Option<Step>,
    pub weight: Weight,
}

impl AnswerLine {
    pub fn new(weight: Weight, text: impl Into<String>) -> Self {
        Self { text: text.into(), weight, ..Self::default() }
    }

    fn at(step: Step, struck: Domain, text: String) -> Self {
        Self { struck, text, step: Some(step), weight: Weight::Plain }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub title: String,
    /// The variable whose missing values the answer explains.
    pub loser: Option<Var>,
    pub lines: Vec<AnswerLine>,
}

impl Answer {
    pub fn new(title: impl Into<String>, lines: Vec<AnswerLine>) -> Self {
        Self { title: title.into(), loser: None, lines }
    }

    /// Explains the variable that is `followed`, or else what has just happened.
    pub fn at(trace: &Trace, moment: &Moment, followed: Option<Var>, step_group: Option<&StepGroup>) -> Self {
        let name = |var| trace.problem.name(var);
        match (followed, moment.event, step_group) {
            (Some(var), ..) | (_, Some(Event::Wipeout { var }), _) => about(trace, moment, var),
            (.., Some(step_group)) if !step_group.lost.is_empty() => what_went(trace, moment, step_group),
            (_, Some(Event::Prune { var, .. } | Event::Revise { var, .. }), _) => about(trace, moment, var),
            (_, Some(Event::Move { var, kind, .. }), _) => {
                Self::new(format!("Why {}?", name(var)), why_it_moves(trace, moment, var, kind))
            }
            (_, Some(Event::Assign { var, .. }), _) => {
                Self::new(format!("Why {}?", name(var)), why_chosen(trace, moment, var))
            }
            (_, Some(Event::Conflict { var, .. }), _) => {
                Self::new(format!("What has {} tried?", name(var)), tried(trace, moment))
            }
            (_, Some(Event::Backtrack { .. }), _) => Self::new("What comes back?", returned(trace, moment)),
            _ => Self::default(),
        }
    }

    /// Min-conflicts prunes nothing, so what there is to ask of a variable is which constraints it breaks.
    pub fn what_it_breaks(trace: &Trace, board: &Position, var: Var) -> Self {
        let problem = &trace.problem;
        let with = |arc: DirectedArc| {
            let constraint = problem.constraint(arc.link.constraint);
            let partners = problem.names(trace.network.partners(arc));
            if partners.is_empty() { constraint } else { format!("{constraint} with {}", list(partners)) }
        };
        let text = if board.is_open(var) {
            "It has yet to be placed.".to_owned()
        } else {
            format!("It breaks {}.", list(trace.network.broken_from(var, |other| board.value(other)).map(with)))
        };
        Self::new(format!("What does {} break?", problem.name(var)), vec![AnswerLine::new(Weight::Plain, text)])
    }
}

fn about(trace: &Trace, moment: &Moment, var: Var) -> Answer {
    let problem = &trace.problem;
    let board = &moment.after;
    let name = trace.problem.name(var);
    if trace.is_local() {
        return Answer::what_it_breaks(trace, board, var);
    }
    let explanation = explain(trace, board, var, board.all_values());
    let mut groups: Vec<(&Cause, Domain)> = Vec::new();
    for cause in &explanation.causes {
        match groups.iter_mut().find(|(first, _)| first.is_shared_with(cause)) {
            Some((_, values)) => *values |= Domain::only(cause.value),
            None => groups.push((cause, Domain::only(cause.value))),
        }
    }
    let mut lines: Vec<AnswerLine> =
        groups.into_iter().map(|(cause, values)| AnswerLine::at(cause.step, values, cause.text.clone())).collect();
    let last = if lines.is_empty() { "Nothing so far.".to_owned() } else { explanation.blame(problem) };
    lines.push(AnswerLine::new(Weight::Faint, last));
    let title =
        if board.domain(var).is_empty() { format!("Why is {name} empty?") } else { format!("What has {name} lost?") };
    Answer { title, loser: Some(var), lines }
}

fn what_went(trace: &Trace, moment: &Moment, step_group: &StepGroup) -> Answer {
    let since = step_group.choice.map_or(0, |choice| choice.step);
    let losses = moment.after.trail.iter().filter(|loss| loss.step > since).take(MOST_LINES);
    let mut lines = Vec::new();
    for loss in losses {
        for (values, cause) in explain_loss(trace, &moment.after, loss) {
            lines.push(AnswerLine::at(loss.step, values, format!("in {}: {cause}", trace.problem.name(loss.var))));
        }
    }
    Answer::new("What goes, and why?", lines)
}

/// The values that the latest variable has failed with, and the one that it has now.
fn tried(trace: &Trace, moment: &Moment) -> Vec<AnswerLine> {
    let board = &moment.after;
    let Some(choice) = board.path.last() else { return Vec::new() };
    let mut lines = failures(moment, board.path.len() - 1);
    lines.push(AnswerLine::at(choice.step, Domain::only(choice.value), "is the latest".to_owned()));
    let tried: Domain = lines.iter().flat_map(|line| line.struck).collect();
    lines.push(AnswerLine::new(Weight::Faint, format!("Still to try: {}.", trace.problem.list(choice.before - tried))));
    lines
}

fn failures(moment: &Moment, depth: usize) -> Vec<AnswerLine> {
    let tries = moment.before.failed_under(depth.min(moment.before.path.len()));
    let lines = tries[tries.len().saturating_sub(32)..].iter().map(|failed| {
        let nodes = count(failed.nodes, "node");
        let text = if failed.met_solution {
            format!("led to a solution; undone after {nodes}")
        } else if failed.met_dead_end {
            format!("failed after {nodes}")
        } else {
            format!("undone after {nodes}")
        };
        AnswerLine::at(failed.start, Domain::only(failed.value), text)
    });
    lines.collect()
}

/// What the orderings compared.
fn why_chosen(trace: &Trace, moment: &Moment, var: Var) -> Vec<AnswerLine> {
    let problem = &trace.problem;
    let board = &moment.before;
    let mut lines = Vec::new();
    let costs = if trace.uses_lcv() { value_costs(trace, board, var) } else { Vec::new() };
    if !costs.is_empty() {
        let costs = costs.into_iter().map(|(value, cost)| format!("{} → {cost}", problem.value(value)));
        let counted = if trace.never_prunes() { "Legal values" } else { "Values" };
        lines.push(AnswerLine::new(Weight::Plain, format!("{counted} that each rules out: {}", join(costs, ", "))));
    }
    if board.failed_under(board.path.len()).first().is_some_and(|first| first.var == var) {
        lines.push(AnswerLine::new(
            Weight::Faint,
            "It was chosen earlier, and the search stays with it until its values run out.",
        ));
        lines.extend(failures(moment, board.path.len()));
        return lines;
    }
    if let Some(cutset) = trace.cutset() {
        let order = join(problem.names(cutset.order()), ", ");
        lines.push(AnswerLine::new(Weight::Faint, "The cutset comes first, and then each tree, breadth first:"));
        lines.push(AnswerLine::new(Weight::Plain, order));
        return lines;
    }
    if matches!(moment.event, Some(Event::Assign { steered: true, .. })) {
        lines.push(AnswerLine::new(Weight::Faint, "It was chosen by hand, from these:"));
    } else if trace.next_listed(board) == Some(var) {
        lines.push(AnswerLine::new(
            Weight::Faint,
            "It is next in the order that was asked for, which ignores these sizes:",
        ));
    } else if trace.order().is_some_and(VarOrder::is_static) && board.open_vars().next() == Some(var) {
        let order = if problem.board().is_some() { "row by row" } else { "in the order of the variables" };
        lines.push(AnswerLine::new(
            Weight::Faint,
            format!("It comes first, {order}. Naive ordering ignores these sizes:"),
        ));
    }
    let comparison = Comparison::new(trace, board);
    let unit = counted_unit(trace);
    for size in comparison.sizes.iter().map(|&(_, size)| size).collect::<BTreeSet<usize>>() {
        let is_its_own = size == comparison.size_of(var);
        let vars = comparison.sizes.iter().filter(|&&(_, other)| other == size).map(|&(var, _)| var);
        let text = format!("{}: {}", count(size, unit), list(problem.names(vars)));
        lines.push(AnswerLine::new(if is_its_own { Weight::Strong } else { Weight::Plain }, text));
        if is_its_own && !comparison.degrees.is_empty() {
            let degrees = comparison.degrees.iter().map(|&(var, degree)| format!("{} {degree}", problem.name(var)));
            lines.push(AnswerLine::new(Weight::Faint, format!("Their degrees: {}.", join(degrees.take(40), ", "))));
        }
    }
    lines
}

fn why_it_moves(trace: &Trace, moment: &Moment, var: Var, kind: MoveKind) -> Vec<AnswerLine> {
    let text = if kind == MoveKind::Steered {
        "Its first value was chosen by hand.".to_owned()
    } else if kind == MoveKind::Restart {
        "A restart gives each a random value, in turn, to get off a plateau.".to_owned()
    } else if moment.before.is_open(var) {
        "Each is first placed in turn, where it has the fewest conflicts with those before it.".to_owned()
    } else {
        let in_conflict = trace.problem.names(Repair::in_conflict(&trace.network, &moment.before));
        format!("One in conflict is picked at random. Those were {}.", list(in_conflict))
    };
    vec![AnswerLine::new(Weight::Plain, text)]
}

/// The prunes that a backtrack undoes.
fn returned(trace: &Trace, moment: &Moment) -> Vec<AnswerLine> {
    let problem = &trace.problem;
    let undone = &moment.before.trail[moment.after.trail.len()..];
    if undone.is_empty() {
        let text = format!("Only the {}'s own values: that assignment pruned nothing.", problem.noun());
        return vec![AnswerLine::new(Weight::Faint, text)];
    }
    let lines = undone.iter().take(MOST_LINES).map(|loss| {
        AnswerLine::at(
            loss.step,
            Domain::EMPTY,
            format!("{} gets back {}", problem.name(loss.var), problem.list(loss.values)),
        )
    });
    lines.collect()
}
