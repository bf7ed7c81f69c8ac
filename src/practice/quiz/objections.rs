//! Why a pick is wrong: first as a fact about the run, and then in words.

use super::{Accepted, Pick, Picks, Question, Topic};
use crate::csp::{DirectedArc, Value, Var};
use crate::replay::{ArcRun, Repair, counted_unit, stays_in_words, unavailable_in_words};
use crate::rules::{OnBoard, Outranked, PrunableDomains, Ruling, Stays, Support, Unavailable};
use crate::trace::{Position, Trace};
use crate::words::count;

/// Why a pick is wrong. Each is about the board that the question was asked on, unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objection {
    Unavailable(Unavailable),
    /// The assignment does not prune it, up to the end of its pruning or to the wipe-out that cuts that short.
    Stays {
        why: Stays,
        until_wipeout: bool,
    },
    /// The value cannot come back, because it was never removed.
    NeverWent,
    /// It went before the assignment that is undone.
    WentEarlier,
    /// The step is about this other variable.
    OnlyChanges(Var),
    /// The arc that is revised has this support for it.
    Supported(Support),
    /// A constraint on its variable alone keeps min-conflicts from the value.
    BreaksItsOwnConstraint,
    MoreConflicts {
        conflicts: usize,
        fewest: usize,
    },
    InNoConflict,
    IsGiven,
    /// The ordering prefers another variable.
    Outranked(Outranked),
    /// This other variable is the first of the listed ones that is unassigned.
    NextListed(Var),
    /// The arc does not look to the variable that has changed for support.
    NotTowards(Var),
    AlreadyWaiting,
    /// The arc is of the very constraint by which this variable has just lost values.
    SameConstraint(Var),
}

impl Question {
    /// Why `pick` is wrong as a part of the answer `given`.
    ///
    /// A yes, a no and "nothing" have no objection, as the reasons for the answer are those against them.
    pub fn objection(&self, trace: &Trace, given: &Picks, pick: Pick) -> Option<Objection> {
        let board = trace.events.seek(self.asked_at);
        match pick {
            Pick::Var(var) => not_next(trace, &board, var),
            Pick::Value(var, value) => self.against_value(trace, &board, given, var, value),
            Pick::Arc(arc) => stays_off(trace, &board, arc),
            Pick::DeadEnd(_) | Pick::Nothing => None,
        }
    }

    fn against_value(
        &self,
        trace: &Trace,
        board: &Position,
        given: &Picks,
        var: Var,
        value: Value,
    ) -> Option<Objection> {
        let coming = trace.events.at(self.asked_at + 1)?;
        let unavailable = PrunableDomains::of(board).unavailable(trace.csp(), var, value);
        Some(match (self.topic, unavailable) {
            (Topic::BestValue | Topic::ArcRemoves, _) if coming.var() != Some(var) => {
                Objection::OnlyChanges(coming.var()?)
            }
            (Topic::BestValue, _) => not_best(trace, board, var, value)?,
            (Topic::WhatReturns, None) => Objection::NeverWent,
            (Topic::WhatReturns, Some(Unavailable::AlreadyGone)) => Objection::WentEarlier,
            (_, Some(unavailable)) => Objection::Unavailable(unavailable),
            (Topic::ArcRemoves, None) => {
                Objection::Supported(Support::find(&trace.network, coming.arc()?, value, |other| board.domain(other))?)
            }
            (_, None) => self.not_pruned(trace, given, var, value)?,
        })
    }

    fn not_pruned(&self, trace: &Trace, given: &Picks, var: Var, value: Value) -> Option<Objection> {
        let Accepted::Pruning(pruning) = &self.accepted else { return None };
        let wanted = given | &self.answer;
        let Ruling::Stays(why) = pruning.ruling(&wanted, var, value) else { return None };
        let settled = trace.events.seek(self.answered_at);
        let until_wipeout = settled.open_vars().any(|other| settled.domain(other).is_empty());
        let loses_another = self.answer.iter().any(|pick| matches!(*pick, Pick::Value(loser, _) if loser == var));
        let why = match why {
            // A log that prunes more than forward checking does may reach a variable that is no neighbour.
            Stays::NotANeighbour if loses_another => Stays::NoClash,
            // The board shows an emptied variable without the value that was the support.
            Stays::Supported { example: Some(support) } if !support.is_on(&settled) => {
                Stays::Supported { example: None }
            }
            why => why,
        };
        Some(Objection::Stays { why, until_wipeout })
    }

    /// As in "Not 2 in r1c3: it never went."
    pub(super) fn objection_in_words(&self, trace: &Trace, given: &Picks, pick: Pick) -> Option<String> {
        let problem = &trace.problem;
        let name = |var| problem.name(var);
        let var = pick.var()?;
        let latest = trace.events.seek(self.asked_at).path.last().copied();
        let why = match self.objection(trace, given, pick)? {
            Objection::Unavailable(unavailable) => unavailable_in_words(problem, var, unavailable),
            Objection::Stays { why, until_wipeout } => {
                let is_cut_short = until_wipeout && matches!(why, Stays::Supported { .. });
                let ending = if is_cut_short { ", until the wipe-out ends the pruning" } else { "" };
                stays_in_words(trace, latest?, var, &why) + ending
            }
            Objection::NeverWent => "it never went".to_owned(),
            Objection::WentEarlier => {
                format!("it went before {} was tried, so it stays away", problem.assignment(latest?.var, latest?.value))
            }
            Objection::OnlyChanges(other) => format!("only {} can change at this step", name(other)),
            Objection::Supported(support) => {
                let verb = if support.values.len() == 1 { "supports" } else { "support" };
                format!("{} {verb} it", problem.assignments(&support.values))
            }
            Objection::BreaksItsOwnConstraint => format!("it breaks a constraint on {} alone", name(var)),
            Objection::MoreConflicts { conflicts, fewest } => {
                format!("that has {}, and the fewest is {fewest}", count(conflicts, "conflict"))
            }
            Objection::InNoConflict => "it is in no conflict".to_owned(),
            Objection::IsGiven => "a given never moves".to_owned(),
            Objection::Outranked(Outranked { criterion, rival, own, theirs }) => {
                criterion.why_outranked(own, &name(rival), theirs, counted_unit(trace))
            }
            Objection::NextListed(next) => format!("{} is next in the order that was asked for", name(next)),
            Objection::NotTowards(changed) => format!("only arcs into {} can have lost a support", name(changed)),
            Objection::AlreadyWaiting => "it is waiting already".to_owned(),
            Objection::SameConstraint(changed) => {
                format!("it is of the constraint just revised, where what {} lost supported nothing", name(changed))
            }
        };
        Some(format!("Not {}: {why}.", pick.in_words(trace)))
    }
}

fn not_best(trace: &Trace, board: &Position, var: Var, value: Value) -> Option<Objection> {
    if !trace.csp().first_domain(var).contains(value) {
        return Some(Objection::Unavailable(Unavailable::NeverInDomain));
    }
    let repair = Repair::of(&trace.network, board, var);
    let fewest = repair.cost(repair.best.min()?)?;
    Some(match repair.cost(value) {
        Some(conflicts) => Objection::MoreConflicts { conflicts, fewest },
        None => Objection::BreaksItsOwnConstraint,
    })
}

fn not_next(trace: &Trace, board: &Position, var: Var) -> Option<Objection> {
    if trace.is_local() {
        return Some(if trace.csp().given(var).is_some() { Objection::IsGiven } else { Objection::InNoConflict });
    }
    if !board.is_open(var) {
        return Some(Objection::Unavailable(Unavailable::HasItsValue));
    }
    if let Some(next) = trace.next_listed(board) {
        return (next != var).then_some(Objection::NextListed(next));
    }
    let order = trace.order()?;
    let candidates = OnBoard { trace, board };
    let best = *order.best(&candidates).first()?;
    order.outranked(&candidates, var, best).map(Objection::Outranked)
}

fn stays_off(trace: &Trace, board: &Position, arc: DirectedArc) -> Option<Objection> {
    let changed = trace.events.at(board.step)?.var()?;
    Some(if !trace.network.partners(arc).any(|partner| partner == changed) {
        Objection::NotTowards(changed)
    } else if !board.is_open(arc.var) {
        Objection::Unavailable(Unavailable::HasItsValue)
    } else if ArcRun::at(trace, board.step)?.queue.holds(arc) {
        Objection::AlreadyWaiting
    } else {
        Objection::SameConstraint(changed)
    })
}
