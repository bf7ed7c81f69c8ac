//! What is open: the puzzle, its runs, their notes, and the editor's draft. Every view looks at this one.

use super::deadline::Deadline;
use super::draft::Draft;
use super::lesson::Course;
use super::marked::{Marking, understood};
use super::run::{Identity, Run};
use super::shelf::Shelf;
use super::tied::Pair;
use crate::marking::{Assessment, Expectation, Fault, Verdict};
use crate::problem::Problem;
use crate::replay::Move;
use crate::solver::Steering;
use crate::trace::{Step, Strategy, Trace};
use std::sync::Arc;

/// Each may hold millions of events.
const MOST_SET_ASIDE: usize = 6;

pub struct Document {
    pub shelf: Shelf,
    /// What a new puzzle is recorded with.
    pub strategy: Strategy,
    pub run: Run,
    /// Runs on this puzzle that the solver alone would not bring back: files, forks and runs with notes.
    pub set_aside: Vec<Run>,
    /// What the run is marked against, and for a run from a file, how it fares.
    pub expectation: Expectation,
    pub marking: Option<Marking>,
    /// What the last log was marked against.
    for_logs: Expectation,
    /// Whether to go to the trouble once it is found.
    seeks_trouble: bool,
    /// Starts from the run, and starts again when that is replaced.
    pub pair: Option<Pair>,
    pub draft: Draft,
    /// It stays open whatever else is.
    pub course: Option<Course>,
    /// The open puzzle when the editor was last entered.
    offered: Arc<Problem>,
}

impl Document {
    pub fn new(shelf: Shelf, strategy: Strategy) -> Self {
        let run = shelf.record(strategy);
        let problem = run.trace.problem.clone();
        Self {
            draft: Draft::new(Problem::clone(&problem), shelf.title()),
            offered: problem,
            set_aside: Vec::new(),
            expectation: Expectation::default(),
            marking: None,
            for_logs: Expectation::default(),
            seeks_trouble: false,
            pair: None,
            course: None,
            shelf,
            strategy,
            run,
        }
    }

    pub fn title(&self) -> String {
        self.run.title().map_or_else(|| self.shelf.title(), str::to_owned)
    }

    pub fn open_shelf(&mut self, shelf: Shelf, strategy: Strategy) {
        let run = shelf.record(strategy);
        self.open(shelf, run);
    }

    /// A run from elsewhere. On the puzzle that is open already, it keeps that puzzle's name.
    pub fn open_run(&mut self, run: Run) {
        if run.trace.problem == self.run.trace.problem {
            self.switch_to(run);
        } else {
            self.open(Shelf::under(&run), run);
        }
    }

    fn open(&mut self, shelf: Shelf, run: Run) {
        self.shelf = shelf;
        self.set_aside.clear();
        self.show(run);
    }

    /// Follows the shelf, once that holds another puzzle.
    pub fn reopen(&mut self) {
        self.set_aside.clear();
        self.show(self.shelf.record(self.strategy));
    }

    /// Puts another run on the same puzzle in the place of this one, which it gives back.
    fn show(&mut self, run: Run) -> Run {
        self.strategy = run.trace.strategy.unwrap_or(self.strategy);
        self.pair = None;
        let old = std::mem::replace(&mut self.run, run);
        self.mark(self.expectation_for(&self.run.trace), false);
        old
    }

    /// As `show`. Returns whether the old run was set aside.
    fn switch_to(&mut self, run: Run) -> bool {
        let old = self.show(run);
        let is_carried_on = !old.steering.is_empty() && old.steering == self.run.steering;
        let is_worth_keeping =
            matches!(old.identity, Identity::Other(_)) && !is_carried_on || !old.trace.bookmarks.is_empty();
        if is_worth_keeping {
            self.set_aside.insert(0, old);
            self.set_aside.truncate(MOST_SET_ASIDE);
        }
        is_worth_keeping
    }

    /// A run of that strategy comes back with its notes. Returns whether the old run was set aside.
    pub fn set_strategy(&mut self, strategy: Strategy) -> bool {
        let has_notes = |run: &Run| run.trace.strategy == Some(strategy) && !run.trace.bookmarks.is_empty();
        match self.set_aside.iter().position(|run| has_notes(run) && run.parent.is_none()) {
            Some(index) => self.bring_back(index),
            None if self.run.steering.is_empty() || strategy.local.is_some() => {
                self.switch_to(self.shelf.record(strategy))
            }
            None => self.switch_to(self.steered(strategy, &self.run.steering).0),
        }
    }

    /// Returns whether the old run was set aside in its turn.
    pub fn bring_back(&mut self, index: usize) -> bool {
        if index >= self.set_aside.len() {
            return false;
        }
        let run = self.set_aside.remove(index);
        self.switch_to(run)
    }

    /// Replaces the run by one that starts with these choices.
    pub fn steer(&mut self, steering: &Steering) -> Result<(), String> {
        let (run, followed) = self.steered(self.strategy, steering);
        followed?;
        self.switch_to(run);
        Ok(())
    }

    fn steered(&self, strategy: Strategy, steering: &Steering) -> (Run, Result<(), String>) {
        let (mut run, followed) = Run::steered(self.run.trace.problem.clone(), strategy, steering);
        run.trace.title = Some(self.shelf.title());
        (run, followed)
    }

    pub fn enter_fork(&mut self, mut fork: Run) {
        fork.parent = Some(Box::new(self.run.clone()));
        self.show(fork);
    }

    pub fn leave_fork(&mut self) {
        if let Some(parent) = self.run.parent.clone() {
            self.switch_to(*parent);
        }
    }

    /// A lecturer who opens one log after another marks them all alike.
    pub fn expectation_for(&self, trace: &Trace) -> Expectation {
        if trace.strategy.is_some() || trace.is_local() { Expectation::usual_for(trace) } else { self.for_logs }
    }

    pub fn mark(&mut self, expectation: Expectation, seeks_trouble: bool) {
        if self.run.trace.strategy.is_none() && !expectation.is_local() {
            self.for_logs = expectation;
        }
        self.expectation = expectation;
        self.seeks_trouble = seeks_trouble;
        self.marking = self.run.file.as_ref().and_then(|(_, loaded)| Marking::start(loaded, expectation));
    }

    pub fn report(&self) -> Option<&Assessment> {
        self.marking.as_ref()?.report()
    }

    /// The step of the fault, or the end of a log that is incomplete.
    pub fn trouble(&self) -> Option<Step> {
        let end = self.run.trace.steps();
        match &self.report()?.verdict {
            Verdict::Fault(fault) => Some(fault.step.min(end)),
            Verdict::Incomplete => self.run.trace.strategy.is_none().then_some(end),
            Verdict::Correct => None,
        }
    }

    /// The fault and its message, while the cursor is at it.
    pub fn fault_in_view(&self) -> Option<(&Fault, &str)> {
        let report = self.report().filter(|_| self.trouble() == Some(self.run.step()))?;
        Some((report.verdict.fault()?, &report.message))
    }

    /// Lays out a log as marking has understood it.
    fn take_in_report(&mut self) {
        if let (Some(report), Some((_, loaded))) = (self.report(), &self.run.file) {
            let trace = understood(loaded, report);
            self.run.relay(trace);
            self.pair = None;
        }
        if let Some(step) = self.trouble().filter(|_| self.seeks_trouble) {
            self.run.go(Move::To(step));
        }
    }

    /// Records and marks. Returns whether there is more to do.
    pub fn work(&mut self, deadline: Deadline) -> bool {
        if self.marking.as_mut().is_some_and(|marking| marking.work(deadline)) {
            self.take_in_report();
        }
        self.run.work(deadline) || matches!(self.marking, Some(Marking::UnderWay(_)))
    }

    pub fn pair(&mut self) -> &mut Pair {
        self.pair.get_or_insert_with(|| Pair::around(&self.run, self.expectation.strategy))
    }

    /// No note at all removes the bookmark.
    pub fn set_note(&mut self, step: Step, note: Option<String>) {
        let notes = self.run.notes_with(step, note);
        for side in self.pair.iter_mut().flat_map(|pair| &mut pair.runs) {
            if side.identity == self.run.identity {
                side.trace.bookmarks = notes.clone();
            }
        }
        self.run.set_notes(notes);
    }

    /// The editor follows the open puzzle when that changes, unless it holds unsaved work.
    pub fn offer_to_editor(&mut self) {
        if self.offered != self.run.trace.problem && !self.draft.is_unsaved() {
            self.edit_open_puzzle();
        }
        self.offered = self.run.trace.problem.clone();
    }

    pub fn edit_open_puzzle(&mut self) {
        self.offered = self.run.trace.problem.clone();
        // A replay of the draft is no copy of it on disk.
        if !self.draft.holds(&self.offered) || !self.draft.is_unsaved() {
            self.draft.replace(Problem::clone(&self.offered), Some(self.shelf.title()));
        }
    }
}
