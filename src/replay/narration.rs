//! One plain sentence a step: what happened, and why.

use super::choice::{choice_in_words, counted_unit};
use super::cutset::{cutset_in_words, idle_revision, revised_pair, revising};
use super::local::move_sentence;
use super::moves::after_node;
use super::proof::{self, Claim};
use super::sentence::{Sentence, Tone, stress};
use super::why::premise;
use crate::csp::{DirectedArc, Domain, Value, Var};
use crate::problem::{KnownValues, Problem};
use crate::rules::{Comparison, is_solved, opposition, pruned, ruled_out, value_costs, waiting_constraint};
use crate::trace::{Event, Outcome, Position, Reason, Trace, VarOrder};
use crate::words::{count, list, number, ordinal, short_list};

pub fn narrate(trace: &Trace, before: &Position, event: Option<Event>) -> Sentence {
    let Some(event) = event else { return opening(trace) };
    let narrator = Narrator { trace, problem: &trace.problem, before };
    let mut sentence = match event {
        Event::Assign { var, value, steered, weight } => narrator.assignment(var, value, steered, weight),
        Event::Prune { var, values, reason } => narrator.pruning(var, values, reason),
        Event::Wipeout { var } => narrator.wipeout(var),
        Event::Conflict { var, other } => narrator.conflict(var, other),
        Event::Backtrack { var, jumped } => narrator.backtrack(var, jumped),
        Event::Solution => narrator.solution(),
        Event::Revise { .. } if let Some((parent, child)) = revised_pair(trace, before, event) => {
            idle_revision(trace, before, parent, child)
        }
        Event::Revise { var, link } => narrator.revision(DirectedArc { var, link }, Domain::EMPTY),
        Event::Move { var, value, broken, kind } => move_sentence(trace, before, (var, value), kind, broken),
    };
    if before.step + 1 == trace.steps() && trace.outcome == Outcome::Unsolvable {
        sentence.detail = narrator.giving_up();
    }
    if before.step + 1 == trace.steps()
        && trace.outcome == Outcome::Solved
        && trace.backtracking().is_some_and(|search| search.all)
    {
        sentence.detail = format!("The search is over, and has found {}.", count(trace.counts().solutions, "solution"));
    }
    sentence
}

fn opening(trace: &Trace) -> Sentence {
    let first_choice = trace.events.at(after_node(trace, 0) + 1);
    let is_steered = matches!(first_choice, Some(Event::Assign { steered: true, .. }));
    let by_hand = if is_steered { " The first choice is made by hand." } else { "" };
    let legend = if trace.has_chosen_start() {
        "The start is chosen by hand, and then min-conflicts moves those in conflict.".to_owned()
    } else if trace.is_local() {
        format!("Min-conflicts gives every {} a value, and then moves those in conflict.", trace.problem.noun())
    } else if let Some(cutset) = trace.cutset() {
        cutset_in_words(&trace.problem, cutset)
    } else {
        trace.problem.legend(!trace.never_prunes())
    };
    Sentence::new(Tone::Choice, trace.problem.task(), legend + by_hand)
}

struct Narrator<'a> {
    trace: &'a Trace,
    problem: &'a Problem,
    before: &'a Position,
}

impl Narrator<'_> {
    fn cascades(&self) -> bool {
        self.trace.cascades()
    }

    /// The closing sentence of a run that ends with no solution.
    fn giving_up(&self) -> String {
        if let Some(flaw) = self.problem.flaw() {
            return format!("There is no solution: {flaw}.");
        }
        let whole = self.problem.whole();
        match proof::no_solution(self.trace) {
            Claim::Proved if self.trace.counts().nodes == 0 && self.trace.arc_rule().is_some() => {
                "There is no solution: arc consistency has refuted it, with no search.".into()
            }
            Claim::Proved if self.trace.counts().nodes == 0 => {
                "There is no solution: this is forced before any choice is made.".into()
            }
            Claim::Proved => "There is no solution: every choice has failed.".into(),
            Claim::Unproved => {
                format!("The search gives up here, but its steps do not show that the {whole} is unsolvable.")
            }
            Claim::TooLongToCheck => format!("The search ends here, and reports that the {whole} has no solution."),
        }
    }

    /// The values of `var` already tried under the first `depth` choices.
    fn tried(&self, depth: usize, var: Var) -> Domain {
        self.before.failed_under(depth).iter().filter(|failed| failed.var == var).map(|failed| failed.value).collect()
    }

    fn assignment(&self, var: Var, value: Value, steered: bool, weight: u32) -> Sentence {
        let Self { trace, problem, before } = *self;
        let tried = self.tried(before.path.len(), var);
        let all = before.domain(var);
        let noun = problem.noun();
        let is_in_drawn_order = all.into_iter().nth(tried.len()) == Some(value);
        let place = ordinal(tried.len() + 1);
        let total = all.len();
        let which = if !all.contains(value) || !before.is_open(var) {
            ", which is not in its domain".to_owned()
        } else if tried.contains(value) {
            " again".to_owned()
        } else if total == 1 {
            ", its only value".to_owned()
        } else if is_in_drawn_order {
            format!(", the {place} of {total} values")
        } else {
            format!(", the {place} tried of {total} values")
        };
        let have_failed = before
            .failed_under(before.path.len())
            .iter()
            .all(|tried| tried.var != var || tried.met_dead_end && !tried.met_solution);
        let why = if !before.is_open(var) {
            format!("That {noun} already has a value")
        } else if steered {
            "Chosen by hand".to_owned()
        } else if tried.is_empty() {
            self.first_try(var, weight)
        } else if have_failed {
            format!("The same {noun} again, as {} failed", problem.list(tried))
        } else {
            format!("The same {noun} again, after {}", problem.list(tried))
        };
        let lcv = if trace.uses_lcv() && !steered { self.least_constraining(var, value) } else { String::new() };
        let assignment = problem.assignment(var, value);
        Sentence::new(
            Tone::Choice,
            stress!("Try ", "{assignment}", "{which}."),
            format!("{why}.{lcv}{}", self.waiting(var)),
        )
    }

    /// Says how many of its neighbours' values each value rules out, if those counts agree with the choice.
    ///
    /// That is not how many are removed: backtracking removes none, and arc consistency may remove more.
    fn least_constraining(&self, var: Var, chosen: Value) -> String {
        let mut costs = value_costs(self.trace, self.before, var);
        costs.sort_by_key(|&(value, cost)| (cost, value != chosen));
        let untried = self.before.domain(var) - self.tried(self.before.path.len(), var);
        if !untried.has_several() || !untried.contains(chosen) {
            return String::new();
        }
        let name = self.problem.value(chosen);
        if costs.iter().all(|&(value, _)| value != chosen) {
            return format!(" LCV ranks only legal values, and {name} is not one.");
        }
        let [(first, least), (_, next), ..] = costs[..] else {
            return format!(" LCV: {name} is the only legal value left.");
        };
        let best = format!("{} rules out {}", self.problem.value(first), count(least, counted_unit(self.trace)));
        let others = costs[1..].iter().map(|&(value, cost)| format!("{} rules out {cost}", self.problem.value(value)));
        let each = [best].into_iter().chain(others);
        let winner = if self.trace.backtracking().is_some_and(|search| search.desc) { "last" } else { "first" };
        let tie = if least == next { format!("; a tie goes to the {winner}") } else { String::new() };
        if first == chosen { format!(" LCV: {}{tie}.", list(each)) } else { String::new() }
    }

    /// Names an n-ary constraint that arc consistency leaves alone, even with `var` down to one value.
    fn waiting(&self, var: Var) -> String {
        let domain_of = |other| if other == var { Domain::full(1) } else { self.before.domain(other) };
        match waiting_constraint(&self.trace.network, var, domain_of) {
            Some(id) if self.cascades() => format!(" {}.", self.problem.waits(id)),
            _ => String::new(),
        }
    }

    fn first_try(&self, var: Var, weight: u32) -> String {
        let comparison = Comparison::new(self.trace, self.before);
        let reason = choice_in_words(self.trace, &comparison, var, weight);
        let is_counted = !comparison.is_listed && !comparison.order.is_some_and(VarOrder::is_static);
        let degrees =
            list(comparison.degrees.iter().map(|&(var, degree)| format!("{} has {degree}", self.problem.name(var))));
        let is_tie = comparison.order.is_some_and(VarOrder::can_be_followed_by_hand)
            && comparison.standing(var).is_some_and(|standing| standing.tied > 1);
        let reason = if !comparison.degrees.is_empty() {
            format!("{reason}: {degrees}")
        } else if is_tie {
            format!("{reason} ({})", short_list(self.problem.names(comparison.best.iter().copied())))
        } else {
            reason
        };
        if self.trace.never_prunes() && is_counted && comparison.size_of(var) < self.before.domain(var).len() {
            return format!("{reason}. Backtracking still tests each value in turn");
        }
        reason
    }

    fn pruning(&self, var: Var, values: Domain, reason: Reason) -> Sentence {
        let Self { trace, problem, before } = *self;
        let name = problem.name(var);
        let lost = problem.list(values);
        let left = before.domain(var) - values;
        let bare = |detail| Sentence::new(Tone::Loss, stress!("{name} ", "loses {lost}", "."), detail);
        if !before.is_open(var) {
            return Sentence::new(
                Tone::Loss,
                stress!("{name} is ", "pruned", " of {lost}."),
                "Nothing changes: it has its value already.",
            );
        }
        if !before.domain(var).meets(values) {
            return Sentence::new(
                Tone::Loss,
                stress!("{name} ", "loses {lost}", " again."),
                "Nothing changes: that was gone already.",
            );
        }
        if values.is_within(self.tried(before.path.len(), var)) {
            return bare("That has just been tried here, and undone.");
        }
        if !reason.holds(var, values, &trace.network, before) {
            return bare("No one constraint on this board accounts for that.");
        }
        if let Reason::Revised(link) = reason {
            return self.revision(DirectedArc { var, link }, values);
        }
        let rest = match left.len() {
            0 if before.domain(var) == trace.csp().declared[var] => "Nothing is left.".to_owned(),
            0 => "Its other values went earlier, so nothing is left.".to_owned(),
            1 => format!("Only {} is left.", problem.list(left)),
            _ => format!("It can still be {}.", problem.alternatives(left)),
        };
        let singleton = reason.singleton(var, &trace.network, before);
        let is_past_empty = before.open_vars().any(|other| before.domain(other).is_empty());
        let going_on = if trace.visits().finish && is_past_empty { "The visit goes on past a wipe-out. " } else { "" };
        let method = match (reason, reason.source()) {
            (Reason::Hall { .. }, _) => format!("A Hall set: those {}s need all of those values. ", problem.noun()),
            (Reason::HiddenSingle { .. }, _) => "A hidden single. ".to_owned(),
            _ if let Some((parent, child)) = revised_pair(trace, before, Event::Prune { var, values, reason }) => {
                revising(problem, parent, child) + " "
            }
            (_, Some(source)) if self.cascades() => format!("Revising the arc {name} → {}. ", problem.name(source)),
            _ if trace.visits().singles
                && let Some(single) = singleton =>
            {
                format!("{} has one value, so it prunes as if assigned. ", problem.name(single))
            }
            _ => String::new(),
        };
        let phase = if before.counts.nodes == 0 { "Set-up. " } else { "" };
        let premise = premise(trace, var, values, reason, |source| KnownValues {
            var: source,
            domain: before.domain(source),
            is_open: before.is_open(source),
        });
        Sentence::new(
            Tone::Loss,
            stress!("{premise}, so {name} ", "loses {lost}", "."),
            format!("{phase}{going_on}{method}{rest}"),
        )
    }

    fn revision(&self, arc: DirectedArc, lost: Domain) -> Sentence {
        let Self { trace, problem, before } = *self;
        let name = problem.name(arc.var);
        let written = problem.arc(&trace.network, arc);
        let unsupported = Reason::Revised(arc.link).rules_out(arc.var, &trace.network, before) & before.domain(arc.var);
        let rule = format!("The constraint is {}.", problem.constraint(arc.link.constraint));
        if lost.is_empty() && !unsupported.is_empty() {
            let objection = format!("Yet nothing supports {}.", problem.alternatives(unsupported));
            return Sentence::new(Tone::Loss, stress!("Revise {written}: ", "nothing is removed", "."), objection);
        }
        if lost.is_empty() {
            return Sentence::new(
                Tone::Choice,
                stress!("Revise {written}: each value of {name} has support, so ", "nothing goes", "."),
                rule,
            );
        }
        let others = list(problem.names(trace.network.partners(arc)));
        let supporter = if arc.link.other.is_some() {
            format!("no value of {others}")
        } else {
            format!("no combination of {others}")
        };
        let values = problem.alternatives(lost);
        let them = if lost.has_several() { "them" } else { "it" };
        Sentence::new(
            Tone::Loss,
            stress!("Revise {written}: {supporter} supports {values}, so {name} ", "loses {them}", "."),
            rule,
        )
    }

    fn wipeout(&self, var: Var) -> Sentence {
        let Self { trace, problem, before } = *self;
        let name = problem.name(var);
        let left = before.domain(var);
        if !before.is_open(var) || ruled_out(trace, before, var, before.all_values()).is_none() {
            let objection = if left.is_empty() {
                "Yet no constraint accounts for some of what it lost.".to_owned()
            } else {
                format!("Yet it still holds {}.", problem.list(left))
            };
            return Sentence::new(Tone::Loss, stress!("{name} is ", "reported empty", "."), objection);
        }
        // A log may leave out the givens' prunes, and then the board shows values that are not legal.
        let what = if left.is_empty() { "value" } else { "legal value" };
        let latest = before.path.last().map(|choice| problem.assignment(choice.var, choice.value));
        let detail = latest.map(|latest| format!("A wipe-out: {latest} must be undone.")).unwrap_or_default();
        Sentence::new(Tone::Loss, stress!("{name} has no {what} left: a ", "dead end", "."), detail)
    }

    fn conflict(&self, var: Var, other: Var) -> Sentence {
        let Self { trace, problem, before } = *self;
        let network = &trace.network;
        let name = problem.name(var);
        let other_name = problem.name(other);
        // A solver that tests first names a variable that it has not assigned.
        if before.is_open(var)
            && let Some(theirs) = before.value(other)
        {
            let by_other =
                opposition(network, before, var).filter(|(reason, _)| reason.witnesses(var, network).contains(&other));
            let refused = by_other.fold(Domain::EMPTY, |all, (_, forbidden)| all | forbidden) & before.domain(var);
            if !refused.is_empty() {
                let theirs = problem.assignment(other, theirs);
                let detail = format!("That rules out {}, before any is assigned.", problem.list(refused));
                return Sentence::new(Tone::Loss, stress!("A value for {name} ", "clashes", " with {theirs}."), detail);
            }
        }
        let values = before.value(var).zip(before.value(other));
        let Some(((value, theirs), id)) = values.zip(network.breach(var, other, |var| before.value(var))) else {
            return Sentence::new(
                Tone::Loss,
                stress!("{name} is ", "reported to clash", " with {other_name}."),
                "Yet they break no constraint.",
            );
        };
        let partners = if network.csp.is_group(id) { vec![other] } else { network.csp.others(id, var).collect() };
        let assignments = partners.iter().filter_map(|&other| Some(problem.assignment(other, before.value(other)?)));
        let partners = if var == other { "its own constraint".to_owned() } else { list(assignments) };
        let own = problem.assignment(var, value);
        let rule = problem.breach(network, id, (var, value), (other, theirs));
        Sentence::new(Tone::Loss, stress!("{own} ", "clashes", " with {partners}."), format!("A dead end: {rule}."))
    }

    fn backtrack(&self, var: Var, jumped: bool) -> Sentence {
        let Self { trace, problem, before } = *self;
        let name = problem.name(var);
        let Some((choice, depth)) = before.choice_of(var).zip(before.depth_of(var)) else {
            return Sentence::new(
                Tone::Gain,
                stress!("", "Undo {name}", ", which is not assigned."),
                "Nothing changes.",
            );
        };
        let returning: usize =
            before.trail.iter().filter(|loss| loss.step > choice.step).map(|loss| loss.values.len()).sum();
        let effect = match returning {
            0 => String::new(),
            1 => ": 1 pruned value comes back".to_owned(),
            _ => format!(": {returning} pruned values come back"),
        };
        let untried = choice.before - self.tried(depth - 1, var) - Domain::only(choice.value);
        let detail = if depth < before.path.len() {
            format!("That also undoes {}.", count(before.path.len() - depth, "later assignment"))
        } else if jumped && untried.is_empty() {
            self.backjump(&name)
        } else if jumped {
            format!("{} That saves trying {}.", self.backjump(&name), problem.list(untried))
        } else if !untried.is_empty() {
            format!("{name} has yet to try {}.", problem.list(untried))
        } else if pruned(trace, before, var, before.all_values()).is_none() {
            format!("{name} shows no other value, yet no constraint accounts for some of what it lost.")
        } else if depth == 1 {
            format!("{name} has no other value to try.")
        } else {
            format!("{name} has no other value to try, so the search must go further back.")
        };
        let verb = if jumped { "Jump over" } else { "Undo" };
        let assignment = problem.assignment(var, choice.value);
        Sentence::new(Tone::Gain, stress!("", "{verb} {assignment}", "{effect}."), detail)
    }

    fn backjump(&self, name: &str) -> String {
        match proof::blameless(self.trace, self.before) {
            Claim::Proved => {
                format!("A backjump: {name} had no part in the dead end, so no other value for it could help.")
            }
            Claim::Unproved => format!("A backjump, yet the steps do not show that {name} is blameless."),
            Claim::TooLongToCheck => {
                format!("A backjump: the search does not blame {name}, and tries no other value for it.")
            }
        }
    }

    fn solution(&self) -> Sentence {
        let before = self.before;
        let noun = self.problem.noun();
        if !is_solved(self.trace, before) {
            return Sentence::new(
                Tone::Loss,
                stress!("A solution is ", "reported", "."),
                "Yet the board is not full and valid.",
            );
        }
        let nodes = count(before.counts.nodes, "node");
        let backtracks = count(before.counts.backtracks, "backtrack");
        let has = if before.open_vars().next().is_some() { "is down to one value" } else { "has a value" };
        let heading = if self.trace.seeks_all() {
            format!("Solution {}:", number(before.counts.solutions + 1))
        } else {
            "Solved:".to_owned()
        };
        let parts = stress!("", "{heading}", " every {noun} {has}, and every constraint holds.");
        if self.trace.is_local() {
            let repairs = count(before.counts.nodes.saturating_sub(self.trace.csp().unknowns() as u64), "move");
            return Sentence::new(Tone::Gain, parts, format!("It took {repairs} after the first placing."));
        }
        Sentence::new(Tone::Gain, parts, format!("It took {nodes} and {backtracks}."))
    }
}
