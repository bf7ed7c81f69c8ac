//! A trace that is being looked at: perhaps still being recorded, with a cursor and notes.

use crate::deadline::Deadline;
use crate::files::Loaded;
use crate::problem::Problem;
use crate::replay::{Moment, Move};
use crate::solver::{NotRepeatable, Recorder, RunSpec, Steering};
use crate::trace::{Bookmark, DEFAULT_EVENTS, MAX_EVENTS, Outcome, Step, Strategy, Trace};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
/// Where a recording pauses, and where it must end. A browser has about 200 MB to give.
pub const FIRST_EVENTS: Step = if IN_BROWSER { 2_000_000 } else { DEFAULT_EVENTS };
pub const MOST_EVENTS: Step = if IN_BROWSER { 20_000_000 } else { MAX_EVENTS };

/// Runs with one identity have the same events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Identity {
    /// A run that the solver makes, the same each time.
    Solver(RunSpec),
    /// A trace from elsewhere, or a Drive.
    Other(u32),
}

impl Identity {
    fn fresh() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self::Other(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone)]
pub struct Run {
    pub trace: Trace,
    pub identity: Identity,
    recorder: Option<Recorder>,
    /// May lie beyond what is recorded yet, and then the cursor follows the recording.
    wanted: Step,
    /// The run that this one was forked from.
    pub parent: Option<Box<Run>>,
    /// The name of the file that it came from, and what that held.
    pub file: Option<(String, Arc<Loaded>)>,
    /// What it was asked to choose, which holds under another strategy too.
    pub steering: Steering,
    /// The notes as they were last saved, while they differ from that.
    saved_notes: Option<Vec<Bookmark>>,
    /// A fork is someone's work even with no note, until it is saved.
    is_unsaved_fork: bool,
    /// For a trace from elsewhere, this takes a whole search to find out.
    spec: OnceLock<Result<RunSpec, NotRepeatable>>,
}

impl Run {
    pub fn record(problem: Arc<Problem>, strategy: Strategy, title: Option<String>) -> Self {
        // The strategy may be left over from another kind of puzzle.
        let strategy = strategy.suited_to(&problem);
        let (recorder, trace) = Recorder::start(problem, strategy, FIRST_EVENTS);
        Self::resume(recorder, Trace { title, ..trace })
    }

    /// The solver's run with these choices made by hand. If one cannot be made, the run goes on from those before it.
    pub fn steered(spec: &RunSpec) -> (Self, Result<(), String>) {
        let RunSpec { problem, strategy, steering } = spec;
        let (mut recorder, mut trace) = Recorder::start(problem.clone(), strategy.suited_to(problem), FIRST_EVENTS);
        let followed = steering.apply(&mut recorder, &mut trace);
        (Self { steering: steering.clone(), ..Self::resume(recorder, trace) }, followed)
    }

    /// Goes on from a trace that has all of its choices by hand. A small run is whole at once.
    pub fn resume(mut recorder: Recorder, mut trace: Trace) -> Self {
        let spec = RunSpec {
            problem: trace.problem.clone(),
            strategy: trace.apparent_strategy(),
            steering: Steering::of(&trace),
        };
        let start = if trace.steps() < FIRST_EVENTS / 2 { 0 } else { trace.steps() };
        recorder.limit = start.saturating_add(FIRST_EVENTS).min(MOST_EVENTS);
        recorder.advance(&mut trace, 2_000);
        Self { identity: Identity::Solver(spec), recorder: Some(recorder), ..Self::of(trace) }
    }

    pub fn forked_from(self, parent: Self) -> Self {
        Self { parent: Some(Box::new(parent)), is_unsaved_fork: true, ..self }
    }

    pub fn of(trace: Trace) -> Self {
        let identity = Identity::fresh();
        Self {
            trace,
            identity,
            recorder: None,
            wanted: 0,
            parent: None,
            file: None,
            steering: Steering::default(),
            saved_notes: None,
            is_unsaved_fork: false,
            spec: OnceLock::new(),
        }
    }

    pub fn opened(name: String, loaded: Loaded) -> Self {
        let trace = loaded.trace.clone();
        Self { file: Some((name, loaded.into())), ..Self::of(trace) }
    }

    /// Takes another reading of its file, and keeps its notes.
    pub fn relay(&mut self, trace: Trace) {
        let shape = |trace: &Trace| (trace.steps(), trace.givens_are_variables, trace.events.at(1));
        if shape(&trace) != shape(&self.trace) {
            self.identity = Identity::fresh();
        }
        let mut bookmarks = std::mem::take(&mut self.trace.bookmarks);
        for bookmark in &mut bookmarks {
            bookmark.step = bookmark.step.min(trace.steps());
        }
        self.trace = Trace { bookmarks, ..trace };
    }

    /// The solver's run on the same puzzle, under the same title.
    pub fn rival(&self, strategy: Strategy) -> Self {
        Self::record(self.trace.problem.clone(), strategy, self.trace.title.clone())
    }

    pub fn is_a_state_log(&self) -> bool {
        let transcript = self.file.as_ref().and_then(|(_, loaded)| loaded.transcript.as_ref());
        self.trace.is_log() && transcript.is_some_and(|(transcript, _)| transcript.has_states)
    }

    /// What tells it from another run on its puzzle.
    pub fn name(&self) -> String {
        self.named(self.trace.strategy().map_or("The log".to_owned(), Strategy::in_words))
    }

    /// A name for it, given some words for its strategy.
    pub fn named(&self, strategy: String) -> String {
        if self.parent.is_some() { format!("{strategy} (fork)") } else { strategy }
    }

    pub fn title(&self) -> Option<&str> {
        self.trace.title.as_deref().or(self.file.as_ref().map(|file| file.0.as_str()))
    }

    /// What tells it from any other run.
    pub fn label(&self) -> String {
        let title: String = self.title().unwrap_or("Untitled").chars().take(60).collect();
        if !self.trace.is_log() { format!("“{title}”, {}", self.name()) } else { format!("“{title}”") }
    }

    /// The way to make these very events again.
    pub fn spec(&self) -> Result<RunSpec, NotRepeatable> {
        match &self.identity {
            Identity::Solver(spec) => Ok(spec.clone()),
            Identity::Other(_) => self.spec.get_or_init(|| RunSpec::of(&self.trace)).clone(),
        }
    }

    pub fn step(&self) -> Step {
        self.wanted.min(self.trace.steps())
    }

    pub fn moment(&self) -> Moment {
        Moment::at(&self.trace, self.step())
    }

    pub fn go(&mut self, movement: Move) {
        self.wanted = movement.from(&self.trace, self.step());
    }

    pub fn is_at_end(&self) -> bool {
        self.step() == self.trace.steps() && !self.is_recording()
    }

    pub fn is_recording(&self) -> bool {
        let has_room =
            self.recorder.as_ref().is_some_and(|recorder| self.trace.steps() < recorder.limit.min(recorder.most));
        has_room && self.trace.outcome == Outcome::Limit
    }

    pub fn can_go_on(&self) -> bool {
        let is_paused = self.recorder.is_some() && self.trace.outcome == Outcome::Limit && !self.is_recording();
        is_paused && self.recorder.as_ref().is_some_and(|recorder| self.trace.steps() < MOST_EVENTS.min(recorder.most))
    }

    pub fn record_up_to(&mut self, events: Step) {
        if let Some(recorder) = &mut self.recorder {
            recorder.limit = events.min(MOST_EVENTS);
        }
    }

    /// Records up to so many events in one go, and then pauses.
    pub fn record_now(&mut self, events: Step) {
        self.record_up_to(events.max(self.trace.steps()));
        if self.is_recording()
            && let Some(recorder) = &mut self.recorder
        {
            recorder.advance(&mut self.trace, u64::MAX);
        }
    }

    /// Records in one go until the run has so many nodes, or as many events as memory allows.
    pub fn record_nodes_now(&mut self, nodes: u64) {
        if let Some(recorder) = &mut self.recorder {
            recorder.limit = MOST_EVENTS;
            let missing = nodes.saturating_sub(self.trace.counts().nodes);
            recorder.advance(&mut self.trace, missing);
        }
    }

    /// Returns whether there is more to record.
    pub fn work(&mut self, deadline: Deadline) -> bool {
        if self.is_recording()
            && let Some(recorder) = &mut self.recorder
        {
            deadline.until(|| recorder.advance(&mut self.trace, 256).then_some(()));
        }
        self.is_recording()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.saved_notes.is_some() || self.is_unsaved_fork
    }

    /// Makes these the notes. They count as unsaved while they differ from those that were saved.
    pub fn set_notes(&mut self, notes: Vec<Bookmark>) {
        let old = std::mem::replace(&mut self.trace.bookmarks, notes);
        let saved = self.saved_notes.take().unwrap_or(old);
        self.saved_notes = Some(saved).filter(|saved| *saved != self.trace.bookmarks);
    }

    /// The notes with the one at `step` changed. No note at all removes the bookmark.
    pub fn notes_with(&self, step: Step, note: Option<String>) -> Vec<Bookmark> {
        let mut notes = self.trace.bookmarks.clone();
        notes.retain(|bookmark| bookmark.step != step);
        if let Some(note) = note {
            notes.insert(notes.partition_point(|bookmark| bookmark.step < step), Bookmark { step, note });
        }
        notes
    }

    /// The notes before they were edited.
    pub fn saved_notes(&self) -> &[Bookmark] {
        self.saved_notes.as_ref().unwrap_or(&self.trace.bookmarks)
    }

    pub fn mark_as_saved(&mut self) {
        self.saved_notes = None;
        self.is_unsaved_fork = false;
    }
}
