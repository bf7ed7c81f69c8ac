//! What a file can hold.

use super::{Excerpt, log};
use crate::input::InputError;
use crate::problem::Problem;
use crate::problem::formats::{Base, FilePuzzles};
use crate::trace::{Event, MAX_EVENTS, Step, Trace};

pub const IS_A_LESSON: &str = "this is a lesson: open it in the window, or export it as slides";

pub const MOST_STOPS: usize = 200;
/// No stop is added that would make a lesson's file larger than this.
pub const MOST_LESSON_BYTES: usize = 64 << 20;

pub enum FileContents {
    /// The text is kept so that it can be read again if its format was guessed wrongly.
    Puzzles {
        reading: FilePuzzles,
        text: String,
    },
    Trace(Box<Loaded>),
    /// A loader gives a lesson only if `Hints::allows_lesson` is set.
    Lesson(LessonFile),
}

impl FileContents {
    pub fn first_problem(&self) -> Option<&Problem> {
        match self {
            Self::Trace(loaded) => Some(&loaded.trace.problem),
            Self::Puzzles { reading, .. } => reading.puzzles.first(),
            Self::Lesson(_) => None,
        }
    }

    /// The puzzles, which for a trace is its one puzzle.
    pub fn into_reading(self) -> FilePuzzles {
        match self {
            Self::Puzzles { reading, .. } => reading,
            Self::Lesson(_) => FilePuzzles::default(),
            Self::Trace(loaded) => FilePuzzles::of(vec![Problem::clone(&loaded.trace.problem)], loaded.trace.title),
        }
    }
}

#[derive(Clone)]
pub struct LessonFile {
    pub version: u64,
    pub title: Option<String>,
    pub stops: Vec<Excerpt>,
}

/// A trace, with what is known about the file it came from.
#[derive(Clone)]
pub struct Loaded {
    pub trace: Trace,
    /// Steps and their lines, wherever an event is not on the line after the one before.
    breaks: Vec<(Step, usize)>,
    /// What the reader skipped or assumed.
    pub notes: Vec<String>,
    /// The line where a trace states its outcome.
    pub outcome_line: usize,
    /// A log's text, and where its rows were taken to count from.
    pub transcript: Option<(log::Transcript, Base)>,
    /// Whether a log is on the puzzle that was at hand, as it states none.
    pub borrows_puzzle: bool,
    /// Why the trace ends before its log does. What came before can still be replayed and marked.
    pub stopped: Option<InputError>,
}

impl Loaded {
    pub(super) fn new(trace: Trace) -> Self {
        Self {
            trace,
            breaks: Vec::new(),
            notes: Vec::new(),
            outcome_line: 0,
            transcript: None,
            borrows_puzzle: false,
            stopped: None,
        }
    }

    /// The line of the event that leads to `step`.
    pub fn line_of(&self, step: Step) -> Option<usize> {
        let (start, line) = self.breaks[self.breaks.partition_point(|&(start, _)| start <= step).checked_sub(1)?];
        Some(line + (step - start) as usize)
    }

    pub(super) fn push(&mut self, event: Event, line: usize) -> Result<(), InputError> {
        let step = self.trace.steps() + 1;
        if step > MAX_EVENTS {
            return Err(InputError::at(line, "a trace holds at most 200 million steps"));
        }
        if self.breaks.last().is_none_or(|&(start, first)| first + (step - start) as usize != line) {
            self.breaks.push((step, line));
        }
        let network = &self.trace.network;
        let board = self.trace.events.end();
        if event.arc().is_some_and(|arc| network.arcs().rank(arc).is_none()) {
            return Err(InputError::at(line, "the problem has no such arc"));
        }
        self.trace.events.push(if let Event::Move { var, value, kind, .. } = event {
            board.move_to(network, var, value, kind)
        } else {
            event
        });
        // No real search comes near this; an endless run of assigns would otherwise fill the memory.
        if self.trace.events.end().weight() > 1 << 17 {
            return Err(InputError::at(line, "far more assignments are made here than the board has room for"));
        }
        Ok(())
    }
}
