//! A search steered wholly by hand, with forward checking done for the student or by them.

use super::quiz::{Pick, Picks};
use crate::puzzle::{Cell, Domain, Puzzle, Value};
use crate::replay::{Comparison, Moment, Sentence, Tone, narrate};
use crate::solver::{Decision, Engine, Mark};
use crate::trace::{CellOrder, Choice, Event, Outcome, Position, Step, Strategy, Trace};
use crate::words::{alternatives, count, list};
use std::sync::Arc;

/// The assignments that are shown to have no solution, under those in force. One that is merely undone is not.
type Failures = Vec<(Cell, Value)>;

pub struct Drive {
    engine: Engine,
    /// For each assignment in force: where the trail stood before it, and what had failed by then.
    earlier: Vec<(Mark, Failures)>,
    failures: Failures,
    pub trace: Trace,
    /// While the student prunes by hand: the step of their assignment, and the values found so far.
    pub pruning: Option<(Step, Picks)>,
    pub feedback: Sentence,
}

impl Drive {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        let trace = Trace::new(puzzle, Some(Strategy::FC_NAIVE));
        let engine = Engine::new(&trace.puzzle, trace.network.clone(), Strategy::FC_NAIVE);
        let feedback = Sentence::new(
            Tone::Choice,
            "You are the solver: *click a value* to assign it.",
            "The givens have done their pruning.",
        );
        let mut drive = Self { engine, earlier: Vec::new(), failures: Failures::new(), trace, pruning: None, feedback };
        let mut events = Vec::new();
        if !drive.engine.set_up(&drive.trace.puzzle, &mut events) {
            drive.trace.outcome = Outcome::Unsolvable;
        }
        drive.record(events);
        if drive.trace.outcome != Outcome::Limit {
            drive.report();
        }
        drive
    }

    fn board(&self) -> &Position {
        self.trace.events.end()
    }

    /// The step to show, which hides prunes that the student has yet to find.
    pub fn step(&self) -> Step {
        self.pruning.as_ref().map_or(self.trace.steps(), |pruning| pruning.0)
    }

    fn empty_cell(&self) -> Option<Cell> {
        self.board().open_cells().find(|&cell| self.board().domain(cell).is_empty())
    }

    /// The cell's values that have not failed here.
    fn hopeful(&self, cell: Cell) -> Domain {
        let failed = self.failures.iter().filter(|failure| failure.0 == cell).map(|failure| failure.1);
        self.board().domain(cell) - failed.collect()
    }

    /// A cell whose every value has failed here.
    fn exhausted_cell(&self) -> Option<Cell> {
        self.failures.iter().map(|failure| failure.0).find(|&cell| self.hopeful(cell).is_empty())
    }

    fn record(&mut self, events: Vec<Event>) {
        for event in events {
            self.trace.events.push(event);
        }
        if self.trace.outcome == Outcome::Limit && self.board().open_cells().next().is_none() {
            self.trace.events.push(Event::Solution);
            self.trace.outcome = Outcome::Solved;
        }
    }

    fn report(&mut self) {
        let moment = Moment::at(&self.trace, self.trace.steps());
        self.feedback = match (moment.event, self.board().path.last()) {
            (Some(Event::Assign { .. } | Event::Prune { .. }), Some(choice)) => {
                let pruned = count(self.lost_since(choice.step).len(), "value");
                Sentence::new(
                    Tone::Choice,
                    format!("*{} = {}* prunes {pruned}.", choice.cell, choice.value),
                    "Choose the next value.",
                )
            }
            _ => moment.sentence(&self.trace),
        };
    }

    fn lost_since(&self, step: Step) -> Picks {
        let losses = self.board().trail.iter().filter(|loss| loss.step > step);
        losses.flat_map(|loss| loss.values.into_iter().map(|value| Pick::Value(loss.cell, value))).collect()
    }

    /// A click on a value: prunes it while pruning by hand, and otherwise assigns it.
    pub fn choose(&mut self, cell: Cell, value: Value, by_hand: bool) {
        if self.pruning.is_some() {
            return self.prune(cell, value);
        }
        if self.trace.outcome != Outcome::Limit || !self.board().is_open(cell) {
            return;
        }
        if let Some(empty) = self.empty_cell() {
            self.feedback =
                Sentence::new(Tone::Loss, format!("{empty} is empty: *undo first*."), "Nothing can follow a dead end.");
        } else if !self.board().domain(cell).contains(value) {
            let causes = crate::replay::explain(&self.trace, self.board(), cell, Domain::only(value)).causes;
            let cause = causes.first().map(|cause| format!("{}.", cause.text)).unwrap_or_default();
            self.feedback = Sentence::new(Tone::Loss, format!("{cell} *cannot be {value}*."), cause);
        } else {
            let (step, mut events) = (self.trace.steps() + 1, Vec::new());
            let mark = self.engine.try_value(Decision { cell, value, steered: true }, &mut events);
            // What has failed stays failed under one more assignment.
            self.earlier.push((mark, self.failures.clone()));
            self.record(events);
            self.report();
            if by_hand && !self.lost_since(step).is_empty() {
                self.pruning = Some((step, Picks::new()));
                let prompt = format!("{cell} = {value}: now *click each value that goes*.");
                self.feedback = Sentence::new(
                    Tone::Choice,
                    prompt,
                    format!("Look along {}.", self.trace.puzzle.ties_in_words("its")),
                );
            }
        }
    }

    fn prune(&mut self, cell: Cell, value: Value) {
        let Some((step, mut found)) = self.pruning.take() else { return };
        let then = self.trace.events.seek(step);
        let Some(choice) = then.path.last() else { return };
        let relation = self.trace.network.relation(choice.cell, cell);
        let goes =
            then.is_open(cell) && (then.domain(cell) & relation.forbids(Domain::only(choice.value))).contains(value);
        if goes {
            found.insert(Pick::Value(cell, value));
            let reason = crate::trace::Reason::arc(choice.cell, relation, cell);
            self.feedback =
                narrate(&self.trace, &then, Some(Event::Prune { cell, values: Domain::only(value), reason }));
        } else {
            let why = match then.value(cell) {
                Some(held) => format!("{cell} already is {held}, and only open cells are pruned."),
                None if then.domain(cell).contains(value) => {
                    format!("It does not clash with {} = {}.", choice.cell, choice.value)
                }
                None => format!("It went before {} = {}.", choice.cell, choice.value),
            };
            self.feedback = Sentence::new(Tone::Loss, format!("*No:* not {value} in {cell}."), why);
        }
        // The neighbours may be taken in any order, so pruning is over once any of them is empty.
        let is_emptied = goes && then.domain(cell).into_iter().all(|value| found.contains(&Pick::Value(cell, value)));
        match self.lost_since(step).difference(&found).count() {
            0 => return self.report(),
            _ if is_emptied => return self.report_emptied(cell),
            _ if goes && self.empty_cell().is_some() => {
                self.feedback.detail = "Right. There is more to find.".to_owned()
            }
            left if goes => self.feedback.detail = format!("Right. {left} more to find."),
            _ => {}
        }
        self.pruning = Some((step, found));
    }

    /// The student has emptied `cell`, while the board shows the solver's own order of neighbours.
    fn report_emptied(&mut self, cell: Cell) {
        self.report();
        if let Some(first) = self.empty_cell().filter(|&first| first != cell) {
            let text = format!("Right: that empties {cell}, a *dead end*.");
            self.feedback = Sentence::new(Tone::Loss, text, format!("In reading order, {first} is emptied first."));
        }
    }

    pub fn can_undo(&self) -> bool {
        self.trace.outcome == Outcome::Limit && !self.earlier.is_empty()
    }

    pub fn undo(&mut self) {
        let Some(&choice) = self.board().path.last().filter(|_| self.can_undo()) else { return };
        let Some((mark, failures)) = self.earlier.pop() else { return };
        let Choice { cell, value, .. } = choice;
        let has_failed = self.empty_cell().is_some() || self.exhausted_cell().is_some();
        self.failures = failures;
        if has_failed {
            self.failures.push((cell, value));
        }
        let mut events = Vec::new();
        self.engine.undo(cell, mark, &mut events);
        self.pruning = None;
        self.record(events);
        self.report();
        self.feedback.detail = match self.hopeful(cell) {
            left if left.contains(value) => format!("Taking it back rules nothing out: {value} stays open to {cell}."),
            left if left.is_empty() => format!("Every value of {cell} has now failed here."),
            left => format!("That failed. {cell} has yet to try {}.", list(left)),
        };
    }

    pub fn hint(&mut self) {
        if self.trace.outcome == Outcome::Limit
            && let Some((text, detail)) = self.advice()
        {
            self.feedback = Sentence::new(Tone::Choice, format!("Hint: {text}"), detail);
        }
    }

    /// What to do, and why.
    fn advice(&self) -> Option<(String, String)> {
        let board = self.board();
        if let Some((step, found)) = &self.pruning
            && let Some(Pick::Value(cell, _)) = self.lost_since(*step).difference(found).next()
        {
            return Some((format!("Look at *{cell}*."), "It holds a value that must go.".to_owned()));
        }
        if let Some(cell) = self.empty_cell() {
            return Some(("*Undo* the last assignment.".to_owned(), format!("{cell} has no value left.")));
        }
        if let Some(cell) = self.exhausted_cell() {
            let text = if board.path.is_empty() { "There is *no solution*." } else { "*Undo* the last assignment." };
            return Some((text.to_owned(), format!("Every value of {cell} has failed here.")));
        }
        if let Some(&(cell, _)) = self.failures.iter().rfind(|failure| board.is_open(failure.0)) {
            let untried = alternatives(self.hopeful(cell));
            return Some((
                format!("Stay with *{cell}*."),
                format!("It can still be {untried}; its other values have failed here."),
            ));
        }
        let sizes = board.open_cells().map(|cell| (cell, board.domain(cell).len())).collect();
        let comparison = Comparison::of_sizes(Some(CellOrder::Mrv), sizes, |_| 0);
        let cell = *comparison.best.first()?;
        Some((format!("Try *{cell}*."), format!("{}.", comparison.reason(cell, 0))))
    }
}
