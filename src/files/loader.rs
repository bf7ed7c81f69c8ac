//! Opens a file of any kind, which it tells by the content.

use super::log::{self, LogReader};
use super::start::{HEAD, Text, rejoined};
use super::state_log::{StateLoader, StateReader, is_state_log};
use super::{FileContents, ron_reader};
use crate::input::{InputError, decode};
use crate::problem::Problem;
use crate::problem::formats::{self, MAX_BYTES, Options};
use crate::trace::Step;
use std::io::{Cursor, Read};

/// What is known of a file before it is read.
#[derive(Clone, Default)]
pub struct Hints {
    pub options: Options,
    /// The puzzle of a log that does not state its own.
    pub problem: Option<Problem>,
    /// The puzzle that is open. It serves a log that states none, but a log may also state a different one.
    pub at_hand: Option<Problem>,
    /// The file is to be marked, so anything but RON or a puzzle is read as a log.
    pub expect_log: bool,
    pub allows_lesson: bool,
}

pub struct Loader {
    reader: Reader,
}

enum Reader {
    Puzzles(Text, Options),
    Ron(Box<ron_reader::RonReader>),
    /// A log that is to be judged as it is read.
    Lines(Box<LogReader>),
    Log(Box<log::LogLoader>),
    /// A state log that is to be judged as it is read.
    States(Box<StateReader>),
    StateLog(Box<StateLoader>),
}

impl Loader {
    pub fn new(source: Box<dyn Read>, hints: Hints) -> Result<Self, InputError> {
        let mut rest = decode(source)?;
        let mut head = Vec::new();
        let read = rest.by_ref().take(HEAD).read_to_end(&mut head);
        let is_ron = hints.options.format.is_none() && ron_reader::is_ron(&head);
        let may_be_log = hints.options.format.is_none() && !is_ron;
        let has_states = may_be_log && is_state_log(&head, || is_puzzle(&head));
        let is_log = has_states || may_be_log && (log::is_log(&head) || hints.expect_log && !is_puzzle(&head));
        // A log is marked as far as it can be read, so its read error is left for its own reader to meet again.
        if !is_log || head.is_empty() {
            read?;
        }
        if head.iter().all(u8::is_ascii_whitespace) && (head.len() as u64) < HEAD {
            return Err(InputError::new("the file is empty"));
        }
        if !is_log && head.iter().take(4096).any(|&byte| byte == 0) {
            return Err(InputError::new("this is not a text file, or it is UTF-16 with no byte-order mark"));
        }
        let text = rejoined(head, rest);
        let reader = if is_ron {
            Reader::Ron(Box::new(ron_reader::RonReader::new(text, hints.allows_lesson)?))
        } else if has_states && hints.expect_log {
            Reader::States(Box::new(StateReader::new(text, hints, false)?))
        } else if has_states {
            Reader::StateLog(Box::new(StateLoader::new(StateReader::new(text, hints, true)?)))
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
        };
        Ok(Self { reader })
    }

    /// The lines of a log that was expected, or else the loader as it was.
    pub fn into_log(self) -> Result<Box<LogReader>, Self> {
        if let Reader::Lines(reader) = self.reader { Ok(reader) } else { Err(self) }
    }

    /// The states of a state log that was expected, or else the loader as it was.
    pub fn into_states(self) -> Result<Box<StateReader>, Self> {
        if let Reader::States(reader) = self.reader { Ok(reader) } else { Err(self) }
    }

    /// Reads about `events` more, and gives the document once it is whole.
    pub fn advance(&mut self, events: usize) -> Result<Option<FileContents>, InputError> {
        match &mut self.reader {
            Reader::Ron(reader) => reader.advance(events),
            Reader::StateLog(loader) => Ok(loader.advance(events).map(|loaded| FileContents::Trace(Box::new(loaded)))),
            Reader::Lines(_) | Reader::States(_) => Err(InputError::new("this log was opened only to be marked")),
            Reader::Log(loader) => Ok(loader.advance(events).map(|loaded| FileContents::Trace(Box::new(loaded)))),
            Reader::Puzzles(source, options) => {
                let mut bytes = Vec::new();
                source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
                if bytes.len() > MAX_BYTES {
                    return Err(InputError::new("a puzzle file is at most 64 MB"));
                }
                let text = String::from_utf8_lossy(&bytes).into_owned();
                Ok(Some(FileContents::Puzzles { reading: super::read_puzzle_file(&text, *options)?, text }))
            }
        }
    }

    /// How many events have been read.
    pub fn events(&self) -> Step {
        let loaded = match &self.reader {
            Reader::Ron(reader) => reader.loaded(),
            Reader::Log(loader) => Some(&loader.loaded),
            Reader::StateLog(loader) => Some(&loader.loaded),
            Reader::Lines(_) | Reader::States(_) | Reader::Puzzles(..) => None,
        };
        loaded.map_or(0, |loaded| loaded.trace.steps())
    }

    pub fn finish(mut self) -> Result<FileContents, InputError> {
        loop {
            if let Some(contents) = self.advance(usize::MAX)? {
                return Ok(contents);
            }
        }
    }
}

/// Whether a file that starts so is a state log or a step log.
pub fn is_any_log(head: &[u8]) -> bool {
    !ron_reader::is_ron(head) && (is_state_log(head, || is_puzzle(head)) || log::is_log(head))
}

pub(super) fn is_puzzle(head: &[u8]) -> bool {
    formats::read(&String::from_utf8_lossy(head), Options::default()).is_ok()
}

/// Reads a whole document that is already in memory.
pub fn read_bytes(bytes: impl AsRef<[u8]> + 'static) -> Result<FileContents, InputError> {
    Loader::new(Box::new(Cursor::new(bytes)), Hints::default())?.finish()
}
