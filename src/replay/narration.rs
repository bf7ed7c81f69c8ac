//! One plain sentence a step: what happened, and why.

use super::choice::{Comparison, is_least_constraining};
use super::grounds::{clash, is_solved, pruned, ruled_out};
use super::proof::{self, Claim};
use super::why::premise;
use crate::puzzle::{Cell, Domain, Value, flaw};
use crate::trace::{CellOrder, Event, Outcome, Position, Reason, Trace};
use crate::words::{self, count, list};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Choice,
    Loss,
    Gain,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// The middle part is stressed.
    pub parts: [String; 3],
    pub tone: Tone,
    /// A second, smaller sentence.
    pub detail: String,
}

impl Sentence {
    /// Stresses what stands between the first two stars of `text`.
    pub fn new(tone: Tone, text: impl AsRef<str>, detail: impl Into<String>) -> Self {
        let mut parts = text.as_ref().splitn(3, '*').map(str::to_owned);
        Self { parts: std::array::from_fn(|_| parts.next().unwrap_or_default()), tone, detail: detail.into() }
    }

    pub fn text(&self) -> String {
        self.parts.concat()
    }
}

impl std::fmt::Display for Sentence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}{}", self.text(), if self.detail.is_empty() { "" } else { " " }, self.detail)
    }
}

pub fn narrate(trace: &Trace, before: &Position, event: Option<Event>) -> Sentence {
    let Some(event) = event else { return opening(trace) };
    let mut sentence = match event {
        Event::Assign { cell, value, steered, weight } => assignment(trace, before, cell, value, steered, weight),
        Event::Prune { cell, values, reason } => pruning(trace, before, cell, values, reason),
        Event::Wipeout { cell } => wipeout(trace, before, cell),
        Event::Conflict { cell, other } => conflict(trace, before, cell, other),
        Event::Backtrack { cell, jumped } => backtrack(trace, before, cell, jumped),
        Event::Solution => solution(trace, before),
    };
    if before.step + 1 == trace.steps() && trace.outcome == Outcome::Unsolvable {
        sentence.detail = giving_up(trace);
    }
    sentence
}

/// The last words of a run that ends with no solution.
fn giving_up(trace: &Trace) -> String {
    if let Some(flaw) = flaw(&trace.puzzle) {
        return format!("There is no solution: {flaw}.");
    }
    match proof::no_solution(trace) {
        Claim::Proved if trace.counts().nodes == 0 => "There is no solution: this is forced before any choice is made.",
        Claim::Proved => "There is no solution: every choice has failed.",
        Claim::Unproved => "The search gives up here, but its steps do not show that the puzzle is unsolvable.",
        Claim::TooLongToCheck => "The search ends here, and reports that the puzzle has no solution.",
    }
    .to_owned()
}

fn opening(trace: &Trace) -> Sentence {
    let (size, units) = (trace.puzzle.size(), list(trace.puzzle.units()));
    let signs = if trace.puzzle.mentions_signs() { ", and obey the signs" } else { "" };
    let detail = "Each open cell shows the values it can still take, as digits and as bits.";
    Sentence::new(Tone::Choice, format!("Put *1 to {size}* once in each {units}{signs}."), detail)
}

/// The values of `cell` already tried under the first `depth` choices, and all that there are to try.
fn tries(trace: &Trace, board: &Position, depth: usize, cell: Cell, domain: Domain) -> (Domain, Domain) {
    let tried = board.failed_under(depth).iter().filter(|failed| failed.cell == cell).map(|failed| failed.value);
    (tried.collect(), if trace.never_prunes() { Domain::full(board.size()) } else { domain })
}

fn assignment(trace: &Trace, before: &Position, cell: Cell, value: Value, steered: bool, weight: u32) -> Sentence {
    let (tried, all) = tries(trace, before, before.path.len(), cell, before.domain(cell));
    let which = match all.len() {
        _ if !all.contains(value) || !before.is_open(cell) => ", which is not open to it".to_owned(),
        _ if tried.contains(value) => " again".to_owned(),
        1 => ", its only value".to_owned(),
        total => format!(", the {} of {total} values", words::ordinal(tried.len() + 1)),
    };
    let why = match tried.len() {
        _ if !before.is_open(cell) => "That cell already has a value".to_owned(),
        _ if steered => "Chosen by hand".to_owned(),
        0 => first_try(trace, before, cell, weight),
        _ if tries_met_dead_ends(before, cell) => format!("The same cell again, as {} failed", list(tried)),
        _ => format!("The same cell again, after {}", list(tried)),
    };
    let untried = all - tried;
    let ordered = trace.strategy.is_some_and(|strategy| strategy.lcv) && !steered && untried.has_several();
    let is_least = ordered && is_least_constraining(trace, before, cell, value, untried);
    let lcv = if is_least { " LCV: this value removes the fewest." } else { "" };
    Sentence::new(Tone::Choice, format!("Try *{cell} = {value}*{which}."), format!("{why}.{lcv}"))
}

fn first_try(trace: &Trace, before: &Position, cell: Cell, weight: u32) -> String {
    let comparison = Comparison::new(trace, before);
    let reason = comparison.reason(cell, weight);
    let is_counted = comparison.order != Some(CellOrder::Naive);
    if trace.never_prunes() && is_counted && comparison.size_of(cell) < before.size() {
        return format!("{reason}. Backtracking still tests each value in turn");
    }
    reason
}

fn tries_met_dead_ends(board: &Position, cell: Cell) -> bool {
    board.failed_under(board.path.len()).iter().filter(|tried| tried.cell == cell).all(|tried| tried.met_dead_end)
}

fn pruning(trace: &Trace, before: &Position, cell: Cell, values: Domain, reason: Reason) -> Sentence {
    let loses = format!("{cell} *loses {}*", list(values));
    let left = before.domain(cell) - values;
    if !before.is_open(cell) {
        return Sentence::new(
            Tone::Loss,
            format!("{cell} is *pruned* of {}.", list(values)),
            "Nothing changes: it has its value already.",
        );
    }
    let (tried, _) = tries(trace, before, before.path.len(), cell, Domain::EMPTY);
    if values.is_within(tried) && before.domain(cell).meets(values) {
        return Sentence::new(Tone::Loss, format!("{loses}."), "That has just been tried here, and undone.");
    }
    if !before.domain(cell).meets(values) {
        return Sentence::new(Tone::Loss, format!("{loses} again."), "Nothing changes: that was gone already.");
    }
    if !values.is_within(reason.rules_out(cell, &trace.network, before)) {
        return Sentence::new(Tone::Loss, format!("{loses}."), "No one constraint on this board accounts for that.");
    }
    let rest = match left.len() {
        0 if before.domain(cell).len() == before.size() => "Nothing is left.".to_owned(),
        0 => "Its other values went earlier, so nothing is left.".to_owned(),
        1 => format!("Only {} is left.", list(left)),
        _ => format!("It can still be {}.", words::alternatives(left)),
    };
    let method = match (reason, reason.source()) {
        (Reason::Hall { .. }, _) => "A Hall set: those cells need all of those values. ".to_owned(),
        (Reason::HiddenSingle { .. }, _) => "A hidden single. ".to_owned(),
        (_, Some(source)) if trace.strategy.is_some_and(|strategy| strategy.inference.cascades()) => {
            format!("Revising the arc {cell} → {source}. ")
        }
        _ => String::new(),
    };
    let phase = if before.counts.nodes == 0 { "Set-up. " } else { "" };
    let premise = premise(&trace.network, cell, reason, |source| (before.domain(source), before.is_open(source)));
    Sentence::new(Tone::Loss, format!("{premise}, so {loses}."), format!("{phase}{method}{rest}"))
}

fn wipeout(trace: &Trace, before: &Position, cell: Cell) -> Sentence {
    let left = before.domain(cell);
    if !before.is_open(cell) || ruled_out(trace, before, cell, Domain::full(before.size())).is_none() {
        let objection = if left.is_empty() {
            "Yet no constraint accounts for some of what it lost.".to_owned()
        } else {
            format!("Yet it still holds {}.", list(left))
        };
        return Sentence::new(Tone::Loss, format!("{cell} is *reported empty*."), objection);
    }
    // A log may leave out the givens' prunes, and then the board shows values that are not legal.
    let what = if left.is_empty() { "value" } else { "legal value" };
    let detail =
        before.path.last().map(|choice| format!("A wipe-out: {} = {} must be undone.", choice.cell, choice.value));
    Sentence::new(Tone::Loss, format!("{cell} has no {what} left: a *dead end*."), detail.unwrap_or_default())
}

fn conflict(trace: &Trace, before: &Position, cell: Cell, other: Cell) -> Sentence {
    let relation = trace.network.relation(cell, other);
    // A solver that tests first names a cell that it has not assigned.
    if let Some(theirs) = before.value(other).filter(|_| before.is_open(cell)) {
        let refused = trace.network.relation(other, cell).forbids(Domain::only(theirs)) & before.domain(cell);
        if !refused.is_empty() {
            let text = format!("A value for {cell} *clashes* with {other} = {theirs}.");
            return Sentence::new(
                Tone::Loss,
                text,
                format!("That rules out {}, before any is assigned.", list(refused)),
            );
        }
    }
    let values = before.value(cell).zip(before.value(other));
    let Some((value, theirs)) = values.filter(|_| clash(&trace.network, before, cell, other)) else {
        return Sentence::new(
            Tone::Loss,
            format!("{cell} is *reported to clash* with {other}."),
            "Yet they break no constraint.",
        );
    };
    let rule = match trace.network.groups.shared(cell, other) {
        Some(group) if value == theirs => format!("{} would hold {value} twice", trace.network.groups.name(group)),
        _ if relation.is_less() && value >= theirs => format!("{cell} must be less than {other}"),
        _ => format!("{cell} must be greater than {other}"),
    };
    Sentence::new(
        Tone::Loss,
        format!("{cell} = {value} *clashes* with {other} = {theirs}."),
        format!("A dead end: {rule}."),
    )
}

fn backtrack(trace: &Trace, before: &Position, cell: Cell, jumped: bool) -> Sentence {
    let Some((choice, depth)) = before.choice_of(cell).zip(before.depth_of(cell)) else {
        return Sentence::new(Tone::Gain, format!("*Undo {cell}*, which is not assigned."), "Nothing changes.");
    };
    let returning: usize =
        before.trail.iter().filter(|loss| loss.step > choice.step).map(|loss| loss.values.len()).sum();
    let effect = match returning {
        0 => String::new(),
        1 => ": 1 pruned value comes back".to_owned(),
        _ => format!(": {returning} pruned values come back"),
    };
    let (tried, all) = tries(trace, before, depth - 1, cell, choice.before);
    let untried = all - tried - Domain::only(choice.value);
    let detail = match untried.len() {
        _ if depth < before.path.len() => {
            format!("That also undoes {}.", count(before.path.len() - depth, "later assignment"))
        }
        _ if jumped => backjump(trace, before, cell),
        0 if pruned(trace, before, cell, Domain::full(before.size())).is_none() => {
            format!("{cell} shows no other value, yet no constraint accounts for some of what it lost.")
        }
        0 if depth == 1 => format!("{cell} has no other value to try."),
        0 => format!("{cell} has no other value to try, so the search must go further back."),
        _ => format!("{cell} has yet to try {}.", list(untried)),
    };
    let verb = if jumped { "Jump over" } else { "Undo" };
    Sentence::new(Tone::Gain, format!("*{verb} {cell} = {}*{effect}.", choice.value), detail)
}

fn backjump(trace: &Trace, before: &Position, cell: Cell) -> String {
    match proof::blameless(trace, before) {
        Claim::Proved => {
            format!("A backjump: {cell} had no part in the dead end, so no other value for it could help.")
        }
        Claim::Unproved => format!("A backjump, yet the steps do not show that {cell} is blameless."),
        Claim::TooLongToCheck => {
            format!("A backjump: the search does not blame {cell}, and tries no other value for it.")
        }
    }
}

fn solution(trace: &Trace, before: &Position) -> Sentence {
    if !is_solved(trace, before) {
        return Sentence::new(Tone::Loss, "A solution is *reported*.", "Yet the board is not full and valid.");
    }
    let (nodes, backtracks) = (count(before.counts.nodes, "node"), count(before.counts.backtracks, "backtrack"));
    let has = if before.open_cells().next().is_some() { "is down to one value" } else { "has a value" };
    Sentence::new(
        Tone::Gain,
        format!("*Solved:* every cell {has}, and every constraint holds."),
        format!("It took {nodes} and {backtracks}."),
    )
}
