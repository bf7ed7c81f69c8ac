//! A search steered wholly by hand, with forward checking done for the student or by them.

use super::quiz::{Pick, Picks};
use crate::puzzle::{Cell, Domain, Puzzle, Value};
use crate::replay::{Comparison, Moment, Sentence, Tone, narrate};
use crate::solver::{Decision, Engine, Mark};
use crate::trace::{CellOrder, Event, Outcome, Position, Step, Strategy, Trace};
use crate::words::{alternatives, count};
use std::sync::Arc;

pub struct Drive {
    engine: Engine,
    /// Where the trail stood before each assignment in force.
    marks: Vec<Mark>,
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
        let mut drive = Self { engine, marks: Vec::new(), trace, pruning: None, feedback };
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

    fn record(&mut self, events: Vec<Event>) {
        events.into_iter().for_each(|event| self.trace.events.push(event));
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
            self.marks.push(self.engine.try_value(Decision { cell, value, steered: true }, &mut events));
            self.record(events);
            self.report();
            if by_hand && !self.lost_since(step).is_empty() {
                self.pruning = Some((step, Picks::new()));
                let prompt = format!("{cell} = {value}: now *click each value that goes*.");
                self.feedback = Sentence::new(Tone::Choice, prompt, "Look along its row, its column and its signs.");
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
            let why = if then.domain(cell).contains(value) { "It does not clash with" } else { "It went before" };
            self.feedback = Sentence::new(
                Tone::Loss,
                format!("*No:* not {value} in {cell}."),
                format!("{why} {} = {}.", choice.cell, choice.value),
            );
        }
        match self.lost_since(step).difference(&found).count() {
            0 => return self.report(),
            left if goes => self.feedback.detail = format!("Right. {left} more to find."),
            _ => {}
        }
        self.pruning = Some((step, found));
    }

    pub fn can_undo(&self) -> bool {
        self.trace.outcome == Outcome::Limit && !self.marks.is_empty()
    }

    pub fn undo(&mut self) {
        if self.can_undo()
            && let Some((choice, mark)) = self.board().path.last().copied().zip(self.marks.pop())
        {
            let mut events = Vec::new();
            self.engine.undo(choice.cell, mark, &mut events);
            self.pruning = None;
            self.record(events);
            self.report();
        }
    }

    pub fn hint(&mut self) {
        if self.trace.outcome != Outcome::Limit {
            return;
        }
        let board = self.board();
        let failed = board.failed_under(board.path.len());
        let untried = |cell| board.domain(cell) - failed.iter().filter(|f| f.cell == cell).map(|f| f.value).collect();
        let unfound =
            self.pruning.as_ref().and_then(|(step, found)| self.lost_since(*step).difference(found).next().copied());
        let (text, detail) = match (unfound, self.empty_cell(), failed.last().map(|failed| failed.cell)) {
            (Some(Pick::Value(cell, _)), ..) => {
                (format!("Look at *{cell}*."), "It holds a value that must go.".to_owned())
            }
            (_, Some(empty), _) => ("*Undo* the last assignment.".to_owned(), format!("{empty} has no value left.")),
            (.., Some(cell)) if untried(cell).is_empty() => {
                let advice = if board.path.is_empty() {
                    "If each one really failed, there is *no solution*."
                } else {
                    "*Undo* once more."
                };
                (advice.to_owned(), format!("You have tried every value of {cell} here."))
            }
            (.., Some(cell)) => {
                (format!("Stay with *{cell}*."), format!("It has yet to try {}.", alternatives(untried(cell))))
            }
            _ => {
                let sizes = board.open_cells().map(|cell| (cell, board.domain(cell).len())).collect();
                let comparison = Comparison::of_sizes(Some(CellOrder::Mrv), sizes, |_| 0);
                let Some(&cell) = comparison.best.first() else { return };
                (format!("Try *{cell}*."), format!("{}.", comparison.reason(cell, 0)))
            }
        };
        self.feedback = Sentence::new(Tone::Choice, format!("Hint: {text}"), detail);
    }
}
