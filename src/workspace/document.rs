//! What is open: the puzzle, its runs, their notes, and the editor's draft. Every view looks at this one.

use super::autosave::{StoredFork, StoredRun, Work};
use super::puzzle_file::PuzzleFile;
use super::run_ink::RunInk;
use crate::compare::pair::Pair;
use crate::deadline::Deadline;
use crate::editing::draft::Draft;
use crate::editing::work_id::WorkId;
use crate::lesson::OpenLesson;
use crate::marking::{Assessment, Expectation, Fault, Verdict};
use crate::playback::marking_job::{Marking, understood};
use crate::playback::run::{Identity, Run};
use crate::problem::Problem;
use crate::replay::Move;
use crate::solver::{RunSpec, Steering};
use crate::trace::{Bookmark, Event, Step, Strategy, Trace};
use std::sync::Arc;

/// Each may hold millions of events, and each can be opened again from its file.
const MOST_SET_ASIDE: usize = 6;

pub struct Document {
    pub puzzle_file: PuzzleFile,
    /// What a new puzzle is recorded with.
    pub strategy: Strategy,
    pub run: Run,
    /// Changes whenever another run takes the place of `run`.
    pub run_id: WorkId,
    /// `run` as the autosave writes it, which can take long to work out.
    stored: Option<(StoredRun, Option<StoredFork>)>,
    /// The saved or steered runs on this puzzle that have left the screen. The autosave has the unsaved ones.
    pub set_aside: Vec<Run>,
    /// What the run is marked against, and for a run from a file, how it fares.
    pub expectation: Expectation,
    pub marking: Option<Marking>,
    /// What the last log was marked against.
    for_logs: Expectation,
    /// Whether the cursor goes to the fault once marking has found one.
    goes_to_fault: bool,
    /// Starts from the run, and starts again when that is replaced.
    pub pair: Option<Pair>,
    pub draft: Draft,
    /// It stays open whatever else is.
    pub open_lesson: Option<OpenLesson>,
    pub ink: RunInk,
    /// The open puzzle when the editor was last entered.
    offered: Arc<Problem>,
}

impl Document {
    pub fn new(puzzle_file: PuzzleFile, strategy: Strategy) -> Self {
        let run = puzzle_file.record(strategy);
        let problem = run.trace.problem.clone();
        Self {
            draft: Draft::new(Problem::clone(&problem), puzzle_file.title()),
            offered: problem,
            run_id: WorkId::fresh(),
            stored: None,
            set_aside: Vec::new(),
            expectation: Expectation::default(),
            marking: None,
            for_logs: Expectation::default(),
            goes_to_fault: false,
            pair: None,
            open_lesson: None,
            ink: RunInk::default(),
            puzzle_file,
            strategy,
            run,
        }
    }

    pub fn title(&self) -> String {
        self.run.title().map_or_else(|| self.puzzle_file.title(), str::to_owned)
    }

    pub fn open_puzzle_file(&mut self, puzzle_file: PuzzleFile, strategy: Strategy) {
        let run = puzzle_file.record(strategy);
        self.open(puzzle_file, run);
    }

    /// A run from elsewhere. On the puzzle that is open already, it keeps that puzzle's name.
    pub fn open_run(&mut self, run: Run) {
        if run.trace.problem == self.run.trace.problem {
            self.switch_to(run);
        } else {
            self.open(PuzzleFile::under(&run), run);
        }
    }

    fn open(&mut self, puzzle_file: PuzzleFile, run: Run) {
        self.puzzle_file = puzzle_file;
        self.set_aside.clear();
        self.show(run);
    }

    /// Follows the shelf, once that holds another puzzle.
    pub fn reopen(&mut self) {
        self.set_aside.clear();
        self.show(self.puzzle_file.record(self.strategy));
    }

    /// Puts another run on the same puzzle in the place of this one, which it gives back.
    fn show(&mut self, run: Run) -> Run {
        self.strategy = run.trace.strategy().unwrap_or(self.strategy);
        self.pair = None;
        self.run_id = WorkId::fresh();
        self.stored = None;
        let old = std::mem::replace(&mut self.run, run);
        self.mark(self.expectation_for(&self.run.trace), false);
        old
    }

    /// As `show`. Returns whether the old run was set aside.
    fn switch_to(&mut self, run: Run) -> bool {
        let old = self.show(run);
        let has_own_steering = !old.steering.is_empty() && old.steering != self.run.steering;
        let is_from_elsewhere = matches!(old.identity, Identity::Other(_)) || old.parent.is_some();
        let is_special = has_own_steering || is_from_elsewhere || !old.trace.bookmarks.is_empty();
        let is_worth_keeping = is_special && !old.has_unsaved_work();
        if is_worth_keeping {
            self.set_aside.insert(0, old);
            self.set_aside.truncate(MOST_SET_ASIDE);
        }
        is_worth_keeping
    }

    /// A run of that strategy comes back with its notes. Returns whether the old run was set aside.
    pub fn set_strategy(&mut self, strategy: Strategy) -> bool {
        let has_notes = |run: &Run| run.trace.strategy() == Some(strategy) && !run.trace.bookmarks.is_empty();
        match self.set_aside.iter().position(|run| has_notes(run) && run.parent.is_none()) {
            Some(index) => self.bring_back(index),
            // A start for min-conflicts and the first choices of a search do not stand in for each other.
            None if self.run.steering.is_empty() || strategy.is_local() != self.run.trace.is_local() => {
                self.switch_to(self.puzzle_file.record(strategy))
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

    /// Replaces the run by one that starts with these choices. Returns whether the old run was set aside.
    pub fn steer(&mut self, steering: &Steering) -> Result<bool, String> {
        let (run, followed) = self.steered(self.strategy, steering);
        followed?;
        Ok(self.switch_to(run))
    }

    fn steered(&self, strategy: Strategy, steering: &Steering) -> (Run, Result<(), String>) {
        let spec = RunSpec { problem: self.run.trace.problem.clone(), strategy, steering: steering.clone() };
        let (mut run, followed) = Run::steered(&spec);
        run.trace.title = Some(self.puzzle_file.title());
        (run, followed)
    }

    pub fn enter_fork(&mut self, fork: Run) {
        self.show(fork.forked_from(self.run.clone()));
    }

    pub fn leave_fork(&mut self) {
        if let Some(parent) = self.run.parent.clone() {
            self.switch_to(*parent);
        }
    }

    /// A lecturer who opens one log after another marks them all alike.
    pub fn expectation_for(&self, trace: &Trace) -> Expectation {
        if !trace.is_log() || trace.is_local() { Expectation::usual_for(trace) } else { self.for_logs }
    }

    pub fn mark(&mut self, expectation: Expectation, goes_to_fault: bool) {
        if self.run.trace.is_log() && !expectation.is_local() {
            self.for_logs = expectation;
        }
        self.expectation = expectation;
        self.goes_to_fault = goes_to_fault;
        self.marking = self.run.file.as_ref().and_then(|(_, loaded)| Marking::start(loaded, expectation));
    }

    pub fn report(&self) -> Option<&Assessment> {
        self.marking.as_ref()?.report()
    }

    /// The step of the fault, or the end of a log that is incomplete.
    pub fn fault_step(&self) -> Option<Step> {
        let end = self.run.trace.steps();
        match &self.report()?.verdict {
            Verdict::Fault(fault) => Some(fault.step.min(end)),
            Verdict::Incomplete => self.run.trace.is_log().then_some(end),
            Verdict::Correct => None,
        }
    }

    /// The fault and its message, while the cursor is at it.
    pub fn fault_in_view(&self) -> Option<(&Fault, &str)> {
        if self.fault_step() != Some(self.run.step()) {
            return None;
        }
        let report = self.report()?;
        Some((report.verdict.fault()?, &report.message))
    }

    /// Lays out a log as marking has understood it.
    fn take_in_report(&mut self) {
        if let Some(report) = self.report()
            && let Some((_, loaded)) = &self.run.file
        {
            let trace = understood(loaded, report);
            self.run.relay(trace);
            self.stored = None;
            self.pair = None;
        }
        if self.goes_to_fault
            && let Some(step) = self.fault_step()
        {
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
        self.pair.get_or_insert_with(|| Pair::around(&self.run, self.expectation.strategy()))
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

    /// The run, if it has anything that is in no file. `typed` is its notes with one that is still being typed.
    pub fn unsaved_run(&mut self, typed: Option<Vec<Bookmark>>) -> Option<Work> {
        if typed.is_none() && !self.run.has_unsaved_work() {
            return None;
        }
        let title = self.title();
        let run = &self.run;
        let (stored, fork) = self.stored.get_or_insert_with(|| (StoredRun::of(run), stored_fork(run))).clone();
        Some(Work::Run { title, run: stored, notes: typed.unwrap_or_else(|| run.trace.bookmarks.clone()), fork })
    }

    /// Puts a kept run on screen: at its first note, or else at the choice that made it a fork.
    pub fn restore_run(
        &mut self,
        title: &str,
        stored: &StoredRun,
        notes: &[Bookmark],
        fork: Option<&StoredFork>,
    ) -> Result<(), String> {
        let mut run = stored.restore(notes.last().map_or(0, |note| note.step))?;
        run.trace.title = Some(title.to_owned());
        run.set_notes(notes.to_vec());
        if let Some(fork) = fork {
            let choice = last_choice_by_hand(&run.trace);
            let mut parent = fork.parent.restore(choice)?;
            parent.trace.title = Some(title.to_owned());
            parent.go(Move::To(choice.saturating_sub(1)));
            run = run.forked_from(parent);
            run.go(Move::To(choice));
        }
        if let Some(first) = notes.first() {
            run.go(Move::To(first.step));
        }
        self.open_run(run);
        Ok(())
    }

    /// Gives the id of the draft, which now stays in the editor.
    pub fn resume_draft(&mut self, draft: Draft) -> WorkId {
        self.draft = draft;
        self.draft.id()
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
            self.draft.replace(Problem::clone(&self.offered), Some(self.puzzle_file.title()));
        }
    }
}

fn stored_fork(run: &Run) -> Option<StoredFork> {
    let parent = StoredRun::of(run.parent.as_ref()?);
    Some(StoredFork { parent, choice: run.spec().ok()?.steering.last().into() })
}

fn last_choice_by_hand(trace: &Trace) -> Step {
    let by_hand =
        (1..).zip(trace.events.after(0)).filter(|(_, event)| matches!(event, Event::Assign { steered: true, .. }));
    by_hand.last().map_or(0, |(step, _)| step)
}
