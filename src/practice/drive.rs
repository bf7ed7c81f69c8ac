//! A search steered wholly by hand, with forward checking done for the student or by them.

use super::quiz::{Pick, Picks};
use crate::csp::{DirectedArc, Domain, Value, Var};
use crate::problem::Problem;
use crate::replay::{
    Moment, Sentence, Tone, choice_in_words, explain, narrate, stays_in_words, stress, unavailable_in_words,
};
use crate::rules::{Comparison, OnBoard, Propagation, PrunableDomains, Ruling, Stays, Unavailable};
use crate::solver::{Decision, Engine, Mark};
use crate::trace::{
    ArcQueue, ArcRule, Backtracking, Choice, Event, Inference, Origin, Outcome, Position, Reason, Step, Strategy,
    Trace, VarOrder, Visits,
};
use crate::words::count;
use std::sync::Arc;

/// The assignments that are shown to have no solution, under those in force. One that is merely undone is not.
type Failures = Vec<(Var, Value)>;

/// The forward checking that a student is doing by hand after one assignment.
pub struct HandPruning {
    /// The step of the assignment.
    pub step: Step,
    /// The values that the student has crossed out so far.
    pub found: Picks,
}

pub struct Drive {
    engine: Engine,
    /// For each assignment in force: where the trail stood before it, and what had failed by then.
    earlier: Vec<(Mark, Failures)>,
    failures: Failures,
    pub trace: Trace,
    /// This is set while the student prunes by hand.
    pub pruning: Option<HandPruning>,
    pub feedback: Sentence,
}

impl Drive {
    /// With `arcs`, the student revises the arcs of AC-3. Otherwise they forward check, with these `visits`.
    pub fn new(problem: Arc<Problem>, arcs: Option<ArcRule>, visits: Visits) -> Self {
        let forward_checking = Backtracking::FC_NAIVE.with_visits(visits);
        let search = arcs.and_then(|rule| Strategy::ac3(rule).backtracking()).unwrap_or(forward_checking);
        let trace = Trace::new(problem, Origin::Solver(search.into()));
        let mut engine = Engine::new(trace.network.clone(), search);
        engine.manual_arcs = true;
        let detail = match (arcs, trace.csp().givens().next()) {
            (Some(_), _) => "No arc is waiting.",
            (None, _) if let Some(rule) = visits.rule_to_recall() => rule,
            (None, Some(_)) => "The givens have done their pruning.",
            (None, None) => "Forward checking follows each choice.",
        };
        let parts = stress!("You are the solver: ", "click a value", " to assign it.");
        let feedback = Sentence::new(Tone::Choice, parts, detail);
        let mut drive = Self { engine, earlier: Vec::new(), failures: Failures::new(), trace, pruning: None, feedback };
        let mut events = Vec::new();
        if !drive.engine.set_up(&mut events) {
            drive.trace.outcome = Outcome::Unsolvable;
        }
        drive.record(events);
        if drive.trace.outcome != Outcome::Limit {
            drive.report();
        } else if drive.queue().next().is_some() {
            let parts = stress!("You are AC-3: ", "pick an arc", " from the queue.");
            drive.feedback =
                Sentence::new(Tone::Choice, parts, "Any order ends in the same domains, or in a wipe-out.");
        }
        drive
    }

    /// Holds the student to taking these variables first. Names that the problem cannot take leave the order free.
    pub fn taking_first(mut self, names: &[String]) -> Self {
        self.trace.listed = self.trace.vars_to_list(names).unwrap_or_default();
        if self.trace.outcome == Outcome::Limit
            && self.queue().next().is_none()
            && let Some(first) = self.trace.next_listed(self.board())
        {
            self.feedback.detail +=
                &format!(" The order that was asked for starts with {}.", self.trace.problem.name(first));
        }
        self
    }

    fn board(&self) -> &Position {
        self.trace.events.end()
    }

    /// The step to show, which hides prunes that the student has yet to find.
    pub fn step(&self) -> Step {
        self.pruning.as_ref().map_or(self.trace.steps(), |pruning| pruning.step)
    }

    fn empty_var(&self) -> Option<Var> {
        self.board().open_vars().find(|&var| self.board().domain(var).is_empty())
    }

    /// The variable's values that have not failed here.
    fn unfailed_values(&self, var: Var) -> Domain {
        let failed = self.failures.iter().filter(|&&(other, _)| other == var).map(|&(_, value)| value);
        self.board().domain(var) - failed.collect()
    }

    /// A variable whose every value has failed here.
    fn exhausted_var(&self) -> Option<Var> {
        self.failures.iter().map(|&(var, _)| var).find(|&var| self.unfailed_values(var).is_empty())
    }

    fn record(&mut self, events: Vec<Event>) {
        for event in events {
            self.trace.events.push(event);
        }
        if self.trace.outcome == Outcome::Limit && self.board().open_vars().next().is_none() {
            self.trace.events.push(Event::Solution);
            self.trace.outcome = Outcome::Solved;
        }
    }

    fn report(&mut self) {
        let moment = Moment::at(&self.trace, self.trace.steps());
        self.feedback = match (moment.event, self.board().path.last()) {
            (Some(Event::Assign { .. } | Event::Prune { .. }), Some(choice)) if self.trace.arc_rule().is_none() => {
                let pruned = count(self.lost_since(choice.step).len(), "value");
                let chosen = self.trace.problem.assignment(choice.var, choice.value);
                Sentence::new(Tone::Choice, stress!("", "{chosen}", " prunes {pruned}."), "Choose the next value.")
            }
            _ => moment.sentence(&self.trace),
        };
    }

    fn lost_since(&self, step: Step) -> Picks {
        let losses = self.board().trail.iter().filter(|loss| loss.step > step);
        losses.flat_map(|loss| loss.values.into_iter().map(|value| Pick::Value(loss.var, value))).collect()
    }

    /// A click on a value: prunes it while pruning by hand, and otherwise assigns it.
    pub fn choose(&mut self, var: Var, value: Value, by_hand: bool) {
        if self.pruning.is_some() {
            return self.prune(var, value);
        }
        if self.trace.outcome != Outcome::Limit || !self.board().is_open(var) {
            return;
        }
        let problem = self.trace.problem.clone();
        let name = problem.name(var);
        let shown = problem.value(value);
        if let Some(empty) = self.empty_var().map(|empty| problem.name(empty)) {
            self.feedback = Sentence::new(
                Tone::Loss,
                stress!("{empty} is empty: ", "undo first", "."),
                "Nothing can follow a dead end.",
            );
        } else if self.queue().next().is_some() {
            self.feedback = Sentence::new(
                Tone::Loss,
                stress!("Not yet: ", "empty the queue", " first."),
                "AC-3 ends only when no arc is waiting.",
            );
        } else if let Some(next) = self.trace.next_listed(self.board()).filter(|&next| next != var) {
            let next = problem.name(next);
            self.feedback = Sentence::new(
                Tone::Loss,
                stress!("Not yet: ", "assign {next}", " first."),
                "It is next in the order that was asked for.",
            );
        } else if !self.board().domain(var).contains(value) {
            let causes = explain(&self.trace, self.board(), var, Domain::only(value)).causes;
            let cause = match causes.first() {
                Some(cause) => format!("{}.", cause.text),
                None => format!("That was never one of {name}'s values."),
            };
            self.feedback = Sentence::new(Tone::Loss, stress!("{name} ", "cannot be {shown}", "."), cause);
        } else {
            let step = self.trace.steps() + 1;
            let mut events = Vec::new();
            let mark = self.engine.try_value(Decision { var, value, steered: true }, &mut events);
            // What has failed stays failed under one more assignment.
            self.earlier.push((mark, self.failures.clone()));
            self.record(events);
            self.report();
            if by_hand && !self.lost_since(step).is_empty() {
                self.pruning = Some(HandPruning { step, found: Picks::new() });
                let prompt = stress!("{name} = {shown}: now ", "click each value that goes", ".");
                let rule = self.trace.visits().rule_to_recall().map(str::to_owned);
                let detail = rule.unwrap_or_else(|| format!("Look along {}.", problem.ties()));
                self.feedback = Sentence::new(Tone::Choice, prompt, detail);
            }
        }
    }

    pub fn queue(&self) -> &ArcQueue {
        &self.engine.queue
    }

    pub fn revise(&mut self, arc: DirectedArc) {
        if self.queue().holds(arc) {
            let mut events = Vec::new();
            self.engine.take(arc, &mut events);
            if self.board().path.is_empty() && events.iter().any(Event::is_dead_end) {
                self.trace.outcome = Outcome::Unsolvable;
            }
            self.record(events);
            self.report();
        }
    }

    fn prune(&mut self, var: Var, value: Value) {
        let Some(HandPruning { step, mut found }) = self.pruning.take() else { return };
        let visits = self.trace.visits();
        let mut then = self.trace.events.seek(step);
        let Some(&choice) = then.path.last() else { return };
        let start = PrunableDomains::of(&then);
        if visits.singles {
            // What the student has found may leave another variable with one value, which then prunes too.
            for &pick in &found {
                if let Pick::Value(other, lost) = pick
                    && other != var
                {
                    then.apply(&Event::Prune { var: other, values: Domain::only(lost), reason: Reason::Unstated });
                }
            }
        }
        let network = self.trace.network.clone();
        let forward_checking =
            Propagation { network: &network, inference: Inference::Fc, visits, assigned: choice.var };
        let ruling = forward_checking.ruling(&PrunableDomains::of(&then), var, value);
        let goes = matches!(ruling, Ruling::Goes(_));
        self.feedback = self.ruling_in_words(&then, choice, (var, value), ruling);
        if goes {
            found.insert(Pick::Value(var, value));
        }
        let missing = &self.lost_since(step) - &found;
        let left = missing.len();
        if left == 0 {
            return self.report();
        }
        // The neighbours may be taken in any order, so pruning is over once any is empty, unless the visit must finish.
        let is_emptied =
            |&var: &Var| start.values[var].into_iter().all(|value| found.contains(&Pick::Value(var, value)));
        let direct = Propagation { visits: Visits::PLAIN, ..forward_checking };
        let clashes =
            |pick: &Pick| matches!(*pick, Pick::Value(var, value) if direct.reason(&start, var, value).is_some());
        let must_go_on = visits.finish && missing.iter().any(clashes);
        if !must_go_on && let Some(emptied) = then.open_vars().find(is_emptied) {
            return self.report_emptied(emptied);
        }
        if goes && self.empty_var().is_some() {
            self.feedback.detail = "Right. There is more to find.".to_owned();
        } else if goes {
            self.feedback.detail = format!("Right. {left} more to find.");
        }
        self.pruning = Some(HandPruning { step, found });
    }

    /// The answer to a click on a value, while the student prunes for `choice` on the board `then`.
    fn ruling_in_words(&self, then: &Position, choice: Choice, (var, value): (Var, Value), ruling: Ruling) -> Sentence {
        let problem = &self.trace.problem;
        let chosen = problem.assignment(choice.var, choice.value);
        let why = match ruling {
            Ruling::Goes(reason) => {
                return narrate(&self.trace, then, Some(Event::Prune { var, values: Domain::only(value), reason }));
            }
            Ruling::Stays(Stays::NoClash) => format!("It does not clash with {chosen}."),
            Ruling::Stays(stays @ Stays::NoSingletonClashes) => {
                format!("So far, {}.", stays_in_words(&self.trace, choice, var, &stays))
            }
            Ruling::Stays(stays) => {
                format!("It does not clash with {chosen}: {}.", stays_in_words(&self.trace, choice, var, &stays))
            }
            Ruling::Unavailable(Unavailable::AlreadyGone) => format!("It went before {chosen}."),
            Ruling::Unavailable(unavailable) => {
                format!("There is nothing to prune: {}.", unavailable_in_words(problem, var, unavailable))
            }
        };
        let name = problem.name(var);
        let shown = problem.value(value);
        Sentence::new(Tone::Loss, stress!("", "No:", " not {shown} in {name}."), why)
    }

    /// The student has emptied `var`, while the board shows the solver's own order of neighbours.
    fn report_emptied(&mut self, var: Var) {
        self.report();
        if let Some(first) = self.empty_var().filter(|&first| first != var) {
            let [name, first] = [var, first].map(|var| self.trace.problem.name(var));
            let text = stress!("Right: that empties {name}, a ", "dead end", ".");
            self.feedback = Sentence::new(Tone::Loss, text, format!("In reading order, {first} is emptied first."));
        }
    }

    pub fn can_undo(&self) -> bool {
        self.trace.outcome == Outcome::Limit && !self.earlier.is_empty()
    }

    pub fn undo(&mut self) {
        if !self.can_undo() {
            return;
        }
        let Some(&choice) = self.board().path.last() else { return };
        let Some((mark, failures)) = self.earlier.pop() else { return };
        let Choice { var, value, .. } = choice;
        let has_failed = self.empty_var().is_some() || self.exhausted_var().is_some();
        self.failures = failures;
        if has_failed {
            self.failures.push((var, value));
        }
        let mut events = Vec::new();
        self.engine.undo(var, mark, &mut events);
        self.pruning = None;
        self.record(events);
        self.report();
        let problem = &self.trace.problem;
        let name = problem.name(var);
        let shown = problem.value(value);
        let left = self.unfailed_values(var);
        self.feedback.detail = if left.contains(value) {
            format!("Taking it back rules nothing out: {name} can still be {shown}.")
        } else if left.is_empty() {
            format!("Every value of {name} has now failed here.")
        } else {
            format!("That failed. {name} has yet to try {}.", problem.list(left))
        };
    }

    pub fn hint(&mut self) {
        if self.trace.outcome == Outcome::Limit
            && let Some((parts, detail)) = self.advice()
        {
            self.feedback = Sentence::new(Tone::Choice, parts, detail);
        }
    }

    /// The variable of the earliest prune since `step` that is still to be found. A later one may rest on it.
    fn next_to_prune(&self, step: Step, found: &Picks) -> Option<Var> {
        let mut losses = self.board().trail.iter().filter(|loss| loss.step > step);
        let loss =
            losses.find(|loss| loss.values.into_iter().any(|value| !found.contains(&Pick::Value(loss.var, value))))?;
        Some(loss.var)
    }

    /// Returns a hint on what to do next, and the reason for it.
    fn advice(&self) -> Option<([String; 3], String)> {
        let board = self.board();
        let problem = &self.trace.problem;
        let undo = stress!("Hint: ", "Undo", " the last assignment.");
        if let Some(HandPruning { step, found }) = &self.pruning
            && let Some(var) = self.next_to_prune(*step, found)
        {
            let name = problem.name(var);
            return Some((stress!("Hint: Look at ", "{name}", "."), "It holds a value that must go.".to_owned()));
        }
        if let Some(arc) = self.queue().next().map(|arc| problem.arc(&self.trace.network, arc)) {
            return Some((
                stress!("Hint: Revise ", "{arc}", "."),
                "It is next in the queue, though any arc there will do.".to_owned(),
            ));
        }
        if let Some(var) = self.empty_var() {
            return Some((undo, format!("{} has no value left.", problem.name(var))));
        }
        if let Some(var) = self.exhausted_var() {
            let parts = if board.path.is_empty() { stress!("Hint: There is ", "no solution", ".") } else { undo };
            return Some((parts, format!("Every value of {} has failed here.", problem.name(var))));
        }
        if let Some(&(var, _)) = self.failures.iter().rfind(|&&(var, _)| board.is_open(var)) {
            let name = problem.name(var);
            let untried = problem.alternatives(self.unfailed_values(var));
            let why = format!("It can still be {untried}; its other values have failed here.");
            return Some((stress!("Hint: Stay with ", "{name}", "."), why));
        }
        if let Some(var) = self.trace.next_listed(board) {
            let name = problem.name(var);
            return Some((
                stress!("Hint: Try ", "{name}", "."),
                "It is next in the order that was asked for.".to_owned(),
            ));
        }
        let comparison = Comparison::under(Some(VarOrder::Mrv), &OnBoard { trace: &self.trace, board });
        let var = *comparison.best.first()?;
        let name = problem.name(var);
        Some((stress!("Hint: Try ", "{name}", "."), format!("{}.", choice_in_words(&self.trace, &comparison, var, 0))))
    }
}
