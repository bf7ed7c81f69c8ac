//! Opening any file by its content, and writing traces. Both advance by a budget.

mod board_events;
mod log;
mod named_events;
mod puzzle_form;
mod ron_reader;
mod scanner;
mod schema;
mod writer;

pub use log::{LogReader, Notation, Said};
pub use puzzle_form::PuzzleForm;
pub use scanner::Cutting;
pub use schema::{VERSION, WrittenProblem, inline, problem_text};
pub use writer::{TraceFormat, Writer};

use crate::csp::Csp;
use crate::input::{InputError, decode};
use crate::problem::Problem;
use crate::problem::formats::{self, Base, MAX_BYTES, Options, Reading};
use crate::trace::{Event, MAX_EVENTS, Step, Trace};
use std::io::{BufReader, Cursor, Read};

type Text = BufReader<Box<dyn Read>>;

/// How much of a file is looked at to tell its kind.
const HEAD: u64 = 1 << 20;

pub const NO_PUZZLE: &str = "no \"size N\", \"queens N\" or \"problem\" line comes before the first event, so the log does not say what puzzle it is on";

pub enum Document {
    /// The text is kept so that a guess can be switched.
    Puzzles {
        reading: Reading,
        text: String,
    },
    Trace(Box<Loaded>),
    /// Only where the hints allow one.
    Lesson(LessonFile),
}

pub const MOST_STOPS: usize = 200;

#[derive(Clone)]
pub struct LessonFile {
    pub title: Option<String>,
    pub stops: Vec<Cutting>,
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
    fn new(trace: Trace) -> Self {
        let (breaks, notes) = Default::default();
        Self { trace, breaks, notes, outcome_line: 0, transcript: None, borrows_puzzle: false, stopped: None }
    }

    /// The log under this reading, if it was read under another.
    pub fn read_again(&self, base: Base, givens_are_variables: bool) -> Option<Self> {
        let (transcript, first_base) = self.transcript.as_ref()?;
        if (base, givens_are_variables) == (*first_base, self.trace.givens_are_variables) {
            return None;
        }
        let hints =
            Hints { options: Options { base: Some(base), ..transcript.hints.options }, ..transcript.hints.clone() };
        let reader = LogReader::new(transcript.text(), hints, false).ok()?;
        log::LogLoader::new(reader, Some(givens_are_variables)).advance(usize::MAX)
    }

    /// The line of the event that leads to `step`.
    pub fn line_of(&self, step: Step) -> Option<usize> {
        let (start, line) = self.breaks[self.breaks.partition_point(|entry| entry.0 <= step).checked_sub(1)?];
        Some(line + (step - start) as usize)
    }

    fn push(&mut self, event: Event, line: usize) -> Result<(), InputError> {
        let step = self.trace.steps() + 1;
        if step > MAX_EVENTS {
            return Err(InputError::at(line, "a trace holds at most 200 million events"));
        }
        if self.breaks.last().is_none_or(|&(start, first)| first + (step - start) as usize != line) {
            self.breaks.push((step, line));
        }
        let (network, board) = (&self.trace.network, self.trace.events.end());
        if event.arc().is_some_and(|arc| network.arcs().rank(arc).is_none()) {
            return Err(InputError::at(line, "the problem has no such arc"));
        }
        self.trace.events.push(if let Event::Move { var, value, .. } = event {
            board.move_to(network, var, value)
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

/// What is known of a file before it is read.
#[derive(Clone, Default)]
pub struct Hints {
    pub options: Options,
    /// The puzzle of a log that does not state its own.
    pub problem: Option<Problem>,
    /// The same, but a log that does state a puzzle need not state this one.
    pub at_hand: Option<Problem>,
    /// The file is to be marked, so anything but RON or a puzzle is read as a log.
    pub expect_log: bool,
    pub allows_lesson: bool,
}

pub struct Loader(Reader);

enum Reader {
    Puzzles(Text, Options),
    Ron(Box<ron_reader::RonReader>),
    /// A log that is to be judged as it is read.
    Lines(Box<LogReader>),
    Log(Box<log::LogLoader>),
}

impl Loader {
    pub fn new(source: Box<dyn Read>, hints: Hints) -> Result<Self, InputError> {
        let mut rest = decode(source)?;
        let mut head = Vec::new();
        let read = rest.by_ref().take(HEAD).read_to_end(&mut head);
        let is_ron = hints.options.format.is_none() && ron_reader::is_ron(&head);
        let is_log =
            hints.options.format.is_none() && !is_ron && (log::is_log(&head) || hints.expect_log && !is_puzzle(&head));
        // A log is worth marking as far as it goes, and its reader meets the error again.
        if !is_log || head.is_empty() {
            read?;
        }
        if head.iter().all(u8::is_ascii_whitespace) && (head.len() as u64) < HEAD {
            return Err(InputError::new("the file is empty"));
        }
        if !is_log && head.iter().take(4096).any(|&byte| byte == 0) {
            return Err(InputError::new("this is not a text file, or it is UTF-16 with no byte-order mark"));
        }
        let text: Text = BufReader::with_capacity(1 << 16, Box::new(Cursor::new(head).chain(rest)));
        Ok(Self(if is_ron {
            Reader::Ron(Box::new(ron_reader::RonReader::new(text, hints.allows_lesson)?))
        } else if is_log {
            let is_streamed = hints.expect_log;
            let reader = LogReader::new(text, hints, !is_streamed)?;
            if is_streamed {
                Reader::Lines(Box::new(reader))
            } else {
                Reader::Log(Box::new(log::LogLoader::new(reader, None)))
            }
        } else {
            Reader::Puzzles(text, hints.options)
        }))
    }

    /// The lines of a log that was expected, or else the loader as it was.
    pub fn into_log(self) -> Result<Box<LogReader>, Self> {
        if let Reader::Lines(reader) = self.0 { Ok(reader) } else { Err(self) }
    }

    /// Reads about `events` more, and gives the document once it is whole.
    pub fn advance(&mut self, events: usize) -> Result<Option<Document>, InputError> {
        match &mut self.0 {
            Reader::Ron(reader) => reader.advance(events),
            Reader::Lines(_) => Err(InputError::new("this log was opened only to be marked")),
            Reader::Log(loader) => Ok(loader.advance(events).map(|loaded| Document::Trace(Box::new(loaded)))),
            Reader::Puzzles(source, options) => {
                let mut bytes = Vec::new();
                source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
                if bytes.len() > MAX_BYTES {
                    return Err(InputError::new("a puzzle file is at most 64 MB"));
                }
                let text = String::from_utf8_lossy(&bytes).into_owned();
                Ok(Some(Document::Puzzles { reading: formats::read(&text, *options)?, text }))
            }
        }
    }

    /// How many events have been read.
    pub fn events(&self) -> Step {
        let loaded = match &self.0 {
            Reader::Ron(reader) => reader.loaded(),
            Reader::Log(loader) => Some(&loader.loaded),
            Reader::Lines(_) | Reader::Puzzles(..) => None,
        };
        loaded.map_or(0, |loaded| loaded.trace.steps())
    }

    pub fn finish(mut self) -> Result<Document, InputError> {
        loop {
            if let Some(document) = self.advance(usize::MAX)? {
                return Ok(document);
            }
        }
    }
}

/// Whether a run assigns a given, as a solver does that treats givens as variables.
fn assigns_a_given(events: impl Iterator<Item = Event>, csp: &Csp) -> bool {
    let mut run = events.take_while(|&event| event != Event::Solution);
    run.any(|event| matches!(event, Event::Assign { var, .. } if csp.given(var).is_some()))
}

fn is_puzzle(head: &[u8]) -> bool {
    formats::read(&String::from_utf8_lossy(head), Options::default()).is_ok()
}

/// Reads a whole document that is already in memory.
pub fn read_bytes(bytes: impl AsRef<[u8]> + 'static) -> Result<Document, InputError> {
    Loader::new(Box::new(Cursor::new(bytes)), Hints::default())?.finish()
}

impl Document {
    pub fn first_problem(&self) -> Option<&Problem> {
        match self {
            Self::Trace(loaded) => Some(&loaded.trace.problem),
            Self::Puzzles { reading, .. } => reading.puzzles.first(),
            Self::Lesson(_) => None,
        }
    }

    /// The puzzles, which for a trace is its one puzzle.
    pub fn into_reading(self) -> Reading {
        match self {
            Self::Puzzles { reading, .. } => reading,
            Self::Lesson(_) => Reading::default(),
            Self::Trace(loaded) => Reading::of(vec![Problem::clone(&loaded.trace.problem)], loaded.trace.title),
        }
    }
}

pub const IS_A_LESSON: &str = "this is a lesson: open it in the window, or export it as slides";
