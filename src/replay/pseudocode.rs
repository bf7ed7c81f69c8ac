//! The running strategy as pseudocode, in functions that have the textbook's names and return success or failure.

use super::{Moment, revised_pair};
use crate::csp::Cutset;
use crate::trace::{ArcRule, Backtracking, Event, Inference, MoveKind, Reason, Trace, VarOrder, Visits};
use std::ops::Range;

/// What a line of pseudocode does. This decides at which events the line is highlighted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Plain,
    /// The first line of a function.
    Heading,
    SetUp,
    ChooseListed,
    Choose,
    Assign,
    TakeArc,
    Prune,
    NextSingleton,
    PutBack,
    AllDifferent,
    DeadEnd,
    Undo,
    GiveUp,
    Jump,
    Solved,
    Place,
    Restart,
    Move,
    ReviseParent,
    DeadEndInTree,
    AssignInTree,
    PruneInTree,
}
use Part::*;

/// In the text of a line, `{var}` stands for what the problem calls a variable.
type Lines = Vec<(&'static str, Part)>;

pub struct CodeLine {
    pub text: String,
    /// Whether the current step carries out this line.
    pub is_lit: bool,
    pub starts_a_function: bool,
}

pub struct Pseudocode {
    pub lines: Vec<CodeLine>,
}

fn backtrack(strategy: Backtracking, order: Option<VarOrder>) -> Lines {
    let choose = order.map_or(" {var} = any unassigned", VarOrder::pseudocode);
    let values = if strategy.lcv {
        " for value in LCV order:"
    } else if strategy.desc {
        " for value, largest first:"
    } else {
        " for value in domain({var}):"
    };
    let infer = strategy.inference().pseudocode();
    let solved = if strategy.all { " if full: count, go back" } else { " if full: return success" };
    let mut lines = vec![
        ("BACKTRACK():", Heading),
        (solved, Solved),
        (choose, Choose),
        (values, Plain),
        ("  assign({var}, value)", Assign),
        (infer, Plain),
        ("     and BACKTRACK():", Plain),
        ("   return success", Plain),
        ("  undo({var})", Undo),
    ];
    if strategy.backjumps() {
        lines.push(("  if blameless: jump back", Jump));
    }
    lines.push((" return failure", GiveUp));
    lines
}

fn forward_checking_lines(visits: Visits) -> Lines {
    let mut lines = vec![("FORWARD-CHECK({var}):", Heading)];
    if visits.singles {
        lines.extend([
            (" repeat:", Plain),
            ("  for X next to {var}:", Plain),
            ("   remove what clashes", Prune),
            (if visits.finish { "  if any is empty: fail" } else { "   if empty: return failure" }, DeadEnd),
            ("  {var} = next singleton", NextSingleton),
            (" until none would prune", Plain),
        ]);
    } else {
        lines.extend([
            (" for X in neighbours({var}):", Plain),
            ("  remove what clashes", Prune),
            (if visits.finish { " if any is empty: fail" } else { "  if empty: return failure" }, DeadEnd),
        ]);
    }
    lines.push((" return success", Plain));
    lines
}

fn inference(strategy: Backtracking) -> Lines {
    let empty = ("  if empty: return failure", DeadEnd);
    let success = (" return success", Plain);
    let mut lines = match strategy.inference() {
        Inference::Bt => {
            return vec![
                ("CONSISTENT({var}):", Heading),
                (" for X in assigned:", Plain),
                ("  if clash: return failure", DeadEnd),
                success,
            ];
        }
        Inference::Fc => return forward_checking_lines(strategy.visits()),
        Inference::Mac | Inference::Gac => vec![("AC-3(queue):", Heading), (" while queue is not empty:", Plain)],
    };
    lines.extend([
        ("  (X, Y) = queue.pop()", TakeArc),
        ("  changed = REVISE(X, Y)", TakeArc),
        empty,
        ("  if changed:", Plain),
        ("   queue.add(arcs to X)", PutBack),
    ]);
    if matches!(strategy.arcs(), Some(ArcRule::Textbook | ArcRule::Listed)) {
        lines.push(("     except (Y, X)", PutBack));
    }
    if strategy.inference().filters_all_different() {
        lines.push(("  filter all-different", AllDifferent));
    }
    lines.extend([
        success,
        ("REVISE(X, Y):", Heading),
        (" for x in domain(X):", Plain),
        ("  if no y fits: remove x", Prune),
        (" return whether any went", Plain),
    ]);
    lines
}

fn cutset_conditioning(strategy: Backtracking) -> Lines {
    let values = if strategy.desc { " for value, largest first:" } else { " for value in domain({var}):" };
    let solved = if strategy.all { " count, go back" } else { " return success" };
    vec![
        ("CUTSET-CONDITIONING():", Heading),
        (" if cutset is assigned:", Plain),
        ("  return TREE-CSP-SOLVER()", Plain),
        (VarOrder::Cutset.pseudocode(), Choose),
        (values, Plain),
        ("  assign({var}, value)", Assign),
        ("  FORWARD-CHECK({var})", Prune),
        ("  if no domain is empty", DeadEnd),
        ("  and CUTSET-CONDITIONING():", Plain),
        ("   return success", Plain),
        ("  undo({var})", Undo),
        (" return failure", GiveUp),
        ("TREE-CSP-SOLVER():", Heading),
        (" for X from last to first:", Plain),
        ("  REVISE(parent(X), X)", ReviseParent),
        ("  if empty: return failure", DeadEndInTree),
        (" for X from first to last:", Plain),
        ("  assign(X, a value left)", AssignInTree),
        ("  FORWARD-CHECK(X)", PruneInTree),
        (solved, Solved),
    ]
}

/// The line of TREE-CSP-SOLVER that a step carries out, if it is one of that function's.
fn part_in_trees(trace: &Trace, cutset: &Cutset, moment: &Moment) -> Option<Part> {
    let before = &moment.before;
    let is_in_trees = before.path.last().is_some_and(|latest| !cutset.contains(latest.var));
    match moment.event? {
        event if revised_pair(trace, before, event).is_some() => Some(ReviseParent),
        Event::Wipeout { .. } if before.is_open(before.trail.last()?.reason.source()?) => Some(DeadEndInTree),
        Event::Assign { var, .. } if !cutset.contains(var) => Some(AssignInTree),
        Event::Prune { .. } if is_in_trees => Some(PruneInTree),
        // Only a search for all solutions goes back within the trees.
        Event::Backtrack { .. } if is_in_trees => Some(Solved),
        _ => None,
    }
}

fn min_conflicts(trace: &Trace) -> Lines {
    let place = if trace.has_chosen_start() { "  place({var}, its start)" } else { "  place({var}, BEST({var}))" };
    let mut lines = vec![
        ("MIN-CONFLICTS():", Heading),
        (" for each {var}:", Plain),
        (place, Place),
        (" while any is in conflict:", Plain),
        ("  {var} = one in conflict", Move),
        ("  move({var}, BEST({var}))", Move),
    ];
    if trace.apparent_strategy().restarts().is_some() {
        lines.push(("  if stuck: all at random", Restart));
    }
    lines.extend([
        (" return success", Solved),
        ("BEST({var}):", Heading),
        (" return a value with the", Plain),
        ("   fewest conflicts", Plain),
    ]);
    lines
}

fn set_up(trace: &Trace, strategy: Backtracking) -> Option<&'static str> {
    let csp = trace.csp();
    let has_unary = csp.constraints().any(|id| csp.scope(id).len() == 1);
    let has_givens = csp.givens().next().is_some();
    match strategy.inference() {
        _ if trace.has_chosen_start() => None,
        Inference::Bt if has_unary => Some("first: one-{var} constraints"),
        Inference::Bt => (trace.counts().nodes == 0).then_some("first: test the givens"),
        Inference::Fc if strategy.sweeps() > 0 => Some("first: visit every {var}"),
        Inference::Fc if has_unary => Some("first: one-{var} constraints"),
        Inference::Fc => has_givens.then_some("first: check each given"),
        Inference::Mac | Inference::Gac => Some("first: AC-3(all arcs)"),
    }
}

fn lit_parts(trace: &Trace, moment: &Moment) -> Vec<Part> {
    let Moment { before, after, event } = moment;
    let mut parts = match *event {
        None => Vec::new(),
        Some(Event::Assign { steered: false, .. }) if before.failed_under(before.path.len()).is_empty() => {
            vec![if trace.next_listed(before).is_some() { ChooseListed } else { Choose }, Assign]
        }
        Some(Event::Assign { .. }) => vec![Assign],
        Some(Event::Prune { reason: Reason::Hall { .. } | Reason::HiddenSingle { .. }, .. }) => vec![AllDifferent],
        Some(Event::Prune { reason: Reason::Constraint(_), .. }) if after.counts.nodes == 0 => Vec::new(),
        Some(Event::Prune { var, .. }) if after.domain(var).is_empty() => vec![TakeArc, Prune],
        Some(Event::Prune { .. }) => vec![TakeArc, Prune, PutBack],
        Some(Event::Revise { .. }) => vec![TakeArc],
        Some(Event::Wipeout { .. } | Event::Conflict { .. }) => vec![DeadEnd],
        Some(Event::Backtrack { jumped: true, .. }) => vec![Undo, Jump],
        Some(Event::Backtrack { var, .. }) if after.failed_under(after.path.len()).len() >= after.domain(var).len() => {
            vec![Undo, GiveUp]
        }
        Some(Event::Backtrack { .. }) => vec![Undo],
        Some(Event::Move { kind: MoveKind::Restart, .. }) => vec![Restart],
        Some(Event::Move { var, .. }) => vec![if before.is_open(var) { Place } else { Move }],
        Some(Event::Solution) => vec![Solved],
    };
    if let Some(Event::Prune { var, reason, .. }) = *event
        && reason.singleton(var, &trace.network, before).is_some()
    {
        parts.push(NextSingleton);
    }
    if after.counts.nodes == 0 && event.is_some_and(|event| event != Event::Solution) {
        parts.push(SetUp);
    }
    parts
}

impl Pseudocode {
    pub fn at(trace: &Trace, moment: &Moment) -> Self {
        let logged = if trace.counts().idle_arcs > 0 { Inference::Mac } else { Inference::Fc };
        let unstated = Backtracking::new(if trace.is_local() { Inference::Bt } else { logged }, VarOrder::Naive);
        let strategy = trace.backtracking().unwrap_or(unstated);
        let first = set_up(trace, strategy).map(|line| (line, SetUp));
        let mut rest = if trace.is_local() {
            min_conflicts(trace)
        } else if strategy.is_cutset() {
            cutset_conditioning(strategy)
        } else {
            [backtrack(strategy, trace.order()), inference(strategy)].concat()
        };
        if !trace.listed.is_empty()
            && let Some(place) = rest.iter().position(|&(_, part)| part == Choose)
        {
            rest.insert(place, (" {var} = next listed, else", ChooseListed));
        }
        let in_trees = trace.cutset().and_then(|cutset| part_in_trees(trace, cutset, moment));
        let lit = in_trees.map_or_else(|| lit_parts(trace, moment), |part| vec![part]);
        let noun = if trace.problem.board().is_some() { "cell" } else { "var" };
        Self {
            lines: first
                .into_iter()
                .chain(rest)
                .map(|(text, part)| CodeLine {
                    text: text.replace("{var}", noun),
                    is_lit: lit.contains(&part),
                    starts_a_function: part == Heading,
                })
                .collect(),
        }
    }

    /// Returns at most `count` lines. They include the last highlighted line, and as many before it as fit.
    pub fn around_lit(&self, count: usize) -> Range<usize> {
        let lit = self.lines.iter().rposition(|line| line.is_lit).unwrap_or(0);
        let start = (lit + count.min(6) / 3 + 1).saturating_sub(count).min(self.lines.len().saturating_sub(count));
        start..self.lines.len().min(start + count)
    }
}
