//! Several events told as one: the set-up, or an assignment with all that it prunes.

use super::{Moment, Sentence, Stride, Tone, after_node, narrate, set_up_end, stress};
use crate::csp::{Domain, Var};
use crate::rules::{is_dead_end, prunes_hold, waiting_constraint};
use crate::trace::{Choice, Event, Outcome, Step, Trace};
use crate::words::{count, join, list};
use std::collections::BTreeMap;

pub struct StepGroup {
    /// The assignment that begins the group. The set-up has none.
    pub choice: Option<Choice>,
    pub lost: BTreeMap<Var, Domain>,
}

impl StepGroup {
    /// The events that one click of `stride` passes over to reach this step. A faulty run is told one event at a time.
    pub fn at(trace: &Trace, moment: &Moment, stride: Stride) -> Option<Self> {
        let board = &moment.after;
        let stride = stride.on(trace);
        if matches!(stride, Stride::Event | Stride::Bookmark) || moment.event? == Event::Solution {
            return None;
        }
        let is_set_up = stride != Stride::DeadEnd && board.step == set_up_end(trace) && board.step > 1;
        let is_node = stride != Stride::SetUpAtOnce && board.step == after_node(trace, board.counts.nodes);
        let choice = board.path.last().copied();
        let ends_here = if is_set_up { board.counts.dead_ends() == 0 } else { is_node && choice.is_some() };
        if !ends_here {
            return None;
        }
        if !prunes_hold(trace, board) || moment.event?.is_dead_end() && !is_dead_end(trace, board) {
            return None;
        }
        let mut lost = BTreeMap::new();
        for loss in board.trail.iter().filter(|loss| loss.step > choice.map_or(0, |choice| choice.step)) {
            *lost.entry(loss.var).or_insert(Domain::EMPTY) |= loss.values;
        }
        Some(Self { choice, lost })
    }

    pub fn sentence(&self, trace: &Trace, moment: &Moment) -> Sentence {
        let Some(choice) = self.choice else { return self.of_set_up(trace, moment) };
        let problem = &trace.problem;
        let undone = undone_before(trace, choice.step);
        let own = narrate(trace, &trace.events.seek(choice.step - 1), trace.events.at(choice.step));
        let chosen = problem.assignment(choice.var, choice.value);
        let has_revised = moment.after.trail.iter().any(|loss| {
            loss.step > choice.step && loss.reason.source().is_some_and(|source| moment.after.is_open(source))
        }) || matches!(moment.event, Some(Event::Revise { .. }));
        let trees =
            if trace.cutset().is_some() && has_revised { " Then parents are revised, from the leaves up." } else { "" };
        let detail = format!("{undone}{}{trees}", own.detail);
        match moment.event {
            Some(Event::Wipeout { var }) => {
                let name = problem.name(var);
                Sentence::new(
                    Tone::Loss,
                    stress!("Try {chosen}: {name} has no value left, a ", "dead end", "."),
                    detail,
                )
            }
            Some(Event::Conflict { .. }) => moment.sentence(trace),
            _ if self.lost.is_empty() => Sentence { detail, ..own },
            _ => {
                let effect = self.effect(trace);
                Sentence::new(Tone::Choice, stress!("Try ", "{chosen}", ": {effect}."), detail)
            }
        }
    }

    fn of_set_up(&self, trace: &Trace, moment: &Moment) -> Sentence {
        let noun = trace.problem.noun();
        if trace.is_local() {
            let conflicts = count(moment.after.broken, "conflict");
            let how = if trace.has_chosen_start() {
                "The start was chosen by hand."
            } else if trace.is_log() {
                ""
            } else {
                "Each went, in turn, where it had the fewest."
            };
            return Sentence::new(
                Tone::Choice,
                stress!("Every {noun} is placed, with ", "{conflicts}", " in all."),
                how,
            );
        }
        let board = &moment.after;
        let waiting =
            board.open_vars().find_map(|var| waiting_constraint(&trace.network, var, |var| board.domain(var)));
        let has_givens = trace.csp().givens().next().is_some();
        let how = match trace.backtracking() {
            Some(strategy) if strategy.inference().cascades() => match waiting {
                Some(id) => format!("{}.", trace.problem.waits(id)),
                // A run that was cut off, or is driven by hand, may have arcs left to revise.
                None if board.step == trace.steps() && trace.outcome == Outcome::Limit => String::new(),
                None => "Now every arc is consistent.".to_owned(),
            },
            Some(strategy) if strategy.sweeps() == 0 && has_givens && strategy.visits().singles => {
                format!("The givens have pruned their neighbours, and so has any {noun} with one value.")
            }
            _ if trace.cutset().is_some_and(|cutset| cutset.vars.is_empty() && cutset.arcs().next().is_some()) => {
                "There is no cycle, so parents are revised against their children, from the leaves up.".to_owned()
            }
            Some(strategy) if strategy.sweeps() == 0 && has_givens && !trace.never_prunes() => {
                "The givens have pruned their neighbours.".to_owned()
            }
            _ => "No choice has been made yet.".to_owned(),
        };
        let total = if self.lost.is_empty() { "nothing".to_owned() } else { self.total(trace) };
        Sentence::new(Tone::Loss, stress!("Set-up ", "removes {total}", "."), how)
    }

    fn total(&self, trace: &Trace) -> String {
        let values: usize = self.lost.values().map(|values| values.len()).sum();
        format!("{} from {}", count(values, "value"), count(self.lost.len(), trace.problem.noun()))
    }

    /// As in "NT and SA lose red".
    fn effect(&self, trace: &Trace) -> String {
        let mut groups: Vec<(Domain, Vec<Var>)> = Vec::new();
        for (&var, &values) in &self.lost {
            match groups.iter_mut().find(|(lost, _)| *lost == values) {
                Some((_, vars)) => vars.push(var),
                None => groups.push((values, vec![var])),
            }
        }
        if groups.len() > 2 || self.lost.len() > 5 {
            return format!("that prunes {}", self.total(trace));
        }
        let told = groups.into_iter().map(|(values, vars)| {
            let verb = if vars.len() == 1 { "loses" } else { "lose" };
            format!("{} {verb} {}", list(trace.problem.names(vars)), trace.problem.list(values))
        });
        join(told, "; ")
    }
}

/// The backtracks that come just before the assignment at `step`.
fn undone_before(trace: &Trace, step: Step) -> String {
    let now = trace.events.seek(step - 1);
    let then = trace.events.seek(after_node(trace, now.counts.nodes));
    match then.path.get(now.path.len()..).unwrap_or_default() {
        [] => String::new(),
        [only] => format!("First {} was undone. ", trace.problem.assignment(only.var, only.value)),
        many => format!("First {} were undone. ", count(many.len(), "assignment")),
    }
}
