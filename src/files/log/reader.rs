//! Reads a log line by line, within bounds.

use super::heading::Heading;
use super::line::{Line, Word};
use super::loading::assigns_a_given;
use super::notation::{Notation, Said};
use super::reading::{LogReading, check_assigns, first_event, settle};
use crate::csp::Csp;
use crate::files::Hints;
use crate::files::start::Text;
use crate::input::InputError;
use crate::problem::Problem;
use crate::problem::formats::{Base, comment_outside_quotes};
use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::Arc;

const LONGEST_LINE: u64 = 1 << 20;
/// This many lines at the start settle the notation.
const HEAD_LINES: usize = 10_000;
/// Debug output may be plentiful, but a log that has stopped assigning is endless.
const MOST_IDLE_LINES: usize = 1_000_000;
const MOST_IDLE_BYTES: u64 = 256 << 20;
const MOST_LINES: usize = 400_000_000;
const MOST_BYTES: u64 = 8 << 30;
const LONGEST_TRANSCRIPT: usize = 128 << 20;

/// A log's text and what was known beside it, to read it again.
#[derive(Clone)]
pub struct Transcript {
    pub(in crate::files) text: Arc<[u8]>,
    pub hints: Hints,
    /// Whether the text is the whole log, and not only its start.
    pub is_whole: bool,
    /// Whether it is a state log, and not a step log.
    pub has_states: bool,
}

impl Transcript {
    pub fn text(&self) -> Text {
        Text::with_capacity(1 << 16, Box::new(io::Cursor::new(self.text.clone())))
    }
}

/// A line that starts with the word of an event, but cannot be read as one.
pub struct UnreadLine {
    pub number: usize,
    pub text: String,
}

/// A problem whose variables have names.
#[derive(Clone)]
struct NamedProblem {
    problem: Problem,
    /// Whether the log states no problem, and this is the one that was at hand.
    is_borrowed: bool,
}

/// Yields the lines that start with a `Word`, and counts the others.
struct Lines {
    text: Text,
    raw: Vec<u8>,
    number: usize,
    bytes: u64,
    /// The line and the byte at which the latest assign ended.
    last_assign_line: usize,
    last_assign_byte: u64,
    others: usize,
    first_other: usize,
    /// The first line that has no word, or has a prompt or a comment beside it.
    other_output: Option<String>,
    is_cut_short: bool,
    copy: Option<Vec<u8>>,
    /// The heading is gathered until a line starts with a `Word`.
    heading: Option<Heading>,
    named: Option<NamedProblem>,
}

impl Lines {
    /// Returns false at the end.
    fn next(&mut self, line: &mut Line, may_have_prompt: bool, hints: &Hints) -> Result<bool, InputError> {
        while self.read_raw()? {
            if self.raw.contains(&b'#') && comment_outside_quotes(&String::from_utf8_lossy(&self.raw)).is_some() {
                self.note_other_output();
            }
            if self.heading.as_mut().is_some_and(|heading| heading.take(&self.raw, self.number)) {
                continue;
            }
            if self.heading.is_some() && line.read(&self.raw, may_have_prompt, None) {
                self.settle_names(hints, line.is_about_the_puzzle())?;
            }
            if line.read(&self.raw, may_have_prompt, self.named.as_ref().and_then(|named| named.problem.typed())) {
                if line.has_prompt {
                    self.note_other_output();
                }
                line.number = self.number;
                line.is_cut = !self.raw.ends_with(b"\n") && line.word != Word::Solution;
                if line.gives_a_value() && line.may_be_event() {
                    self.last_assign_line = self.number;
                    self.last_assign_byte = self.bytes;
                }
                return Ok(true);
            }
            if self.raw.trim_ascii().first().is_some_and(|&byte| byte != b'#') {
                self.note_other_output();
                self.others += 1;
                if self.others == 1 {
                    self.first_other = self.number;
                }
            }
        }
        self.settle_names(hints, true)?;
        Ok(false)
    }

    fn note_other_output(&mut self) {
        self.other_output.get_or_insert_with(|| String::from_utf8_lossy(self.raw.trim_ascii()).into_owned());
    }

    fn settle_names(&mut self, hints: &Hints, may_be_a_board: bool) -> Result<(), InputError> {
        let Some(heading) = self.heading.take() else { return Ok(()) };
        self.other_output = self.other_output.take().or_else(|| heading.debug_output());
        let if_named = |problem: &Problem, is_borrowed| {
            problem.typed().is_some().then(|| NamedProblem { problem: problem.clone(), is_borrowed })
        };
        self.named = match (heading.problem()?, &hints.problem) {
            // A log may state its model of a board and then the board itself, which is what a supplied board is held to.
            (Some(_), Some(Problem::Board(_))) if may_be_a_board => None,
            (Some(stated), Some(supplied)) if !stated.is_same_as(supplied) => {
                let cause = "the log's own problem is not the one that it was given";
                return Err(InputError::new(format!("{cause}: its names, values, constraints or their order differ")));
            }
            (_, Some(supplied)) => if_named(supplied, false),
            (Some(problem), None) => Some(NamedProblem { problem, is_borrowed: false }),
            (None, None) if may_be_a_board => None,
            (None, None) => hints.at_hand.as_ref().and_then(|problem| if_named(problem, true)),
        };
        Ok(())
    }

    fn read_raw(&mut self) -> Result<bool, InputError> {
        self.raw.clear();
        let fail = |cause: &str| Err(InputError::at(self.number + 1, cause));
        match self.text.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.raw) {
            // A gzip file ends too soon if gzip was killed together with the solver.
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => self.is_cut_short = true,
            Err(error) => return fail(&InputError::from(error).cause),
            Ok(length) if length as u64 == LONGEST_LINE => return fail("this line is longer than 1 MB"),
            Ok(_) => {}
        }
        if self.raw.is_empty() {
            return Ok(false);
        }
        if self.number - self.last_assign_line >= MOST_IDLE_LINES
            || self.bytes - self.last_assign_byte > MOST_IDLE_BYTES
        {
            return fail("a million lines or 256 MB in a row hold no assign: does the solver loop?");
        }
        if self.number == MOST_LINES || self.bytes > MOST_BYTES {
            return fail("a log holds at most 400 million lines and 8 GB");
        }
        self.number += 1;
        self.bytes += self.raw.len() as u64;
        if let Some(copy) = self.copy.as_mut().filter(|copy| copy.len() < LONGEST_TRANSCRIPT) {
            copy.extend_from_slice(&self.raw);
        }
        Ok(true)
    }
}

pub struct LogReader {
    lines: Lines,
    hints: Hints,
    /// There is one reading, or two if rows may count from 0 or from 1.
    pub readings: Vec<LogReading>,
    /// Whether the log states no puzzle, and is read on the one that was at hand.
    pub borrows_puzzle: bool,
    /// Whether it moves and never assigns. In any other log, `move` is debug output.
    pub is_local: bool,
    /// The lines read ahead, each with the number of lines before it that start with no `Word`.
    ahead: VecDeque<(Line, usize)>,
    /// How the file ended, if reading ahead reached its end.
    ending: Option<Result<(), InputError>>,
    pub line: Line,
    /// How many lines so far start with no `Word`.
    others: usize,
    /// How many lines so far start with a `Word`, but are no event.
    unread: usize,
    pub first_unread: Option<UnreadLine>,
}

impl LogReader {
    pub fn new(text: Text, hints: Hints, keeps_text: bool) -> Result<Self, InputError> {
        let copy = keeps_text.then(Vec::new);
        let raw = Vec::new();
        let mut lines = Lines {
            text,
            raw,
            number: 0,
            bytes: 0,
            last_assign_line: 0,
            last_assign_byte: 0,
            others: 0,
            first_other: 0,
            other_output: None,
            is_cut_short: false,
            copy,
            heading: Some(Heading::default()),
            named: None,
        };
        let mut head = Vec::new();
        let mut others = Vec::new();
        let mut ending = None;
        let mut line = Line::default();
        let mut has_event = false;
        let mut assigns = 0;
        // The head reaches further if debug output has filled it, but memory stays bounded.
        while ending.is_none() && (lines.number < HEAD_LINES || assigns == 0) {
            match lines.next(&mut line, !has_event, &hints) {
                Ok(true) => {
                    has_event |= line.may_be_event();
                    assigns += usize::from(line.word == Word::Assign);
                    head.push(line.clone());
                    others.push(lines.others);
                }
                Ok(false) => ending = Some(Ok(())),
                Err(error) => ending = Some(Err(error)),
            }
            if has_event && head.len() >= HEAD_LINES {
                break;
            }
        }
        let settled = match lines.named.clone() {
            Some(NamedProblem { problem, is_borrowed }) => {
                let notation = Notation::named(&head, &problem);
                check_assigns(&head, notation).map(|()| (vec![LogReading::new(notation, problem)], is_borrowed))
            }
            None => settle(&head, &hints),
        };
        let (readings, borrows_puzzle) = match (settled, &ending) {
            (Err(_), Some(Err(error))) if !has_event => return Err(error.clone()),
            (settled, _) => settled?,
        };
        let first_event = first_event(&head, readings[0].notation);
        let size_line = head.iter().find(|line| line.size().is_some()).map(|line| line.number);
        let notation = readings[0].notation;
        let is_used = |line: &Line| {
            line.number < first_event
                && (Some(line.number) == size_line || line.boxes().is_some() || notation.clue(line).is_some())
        };
        let is_local = assigns == 0 && head.iter().any(|line| line.word == Word::Move && notation.said(line).is_some());
        let ahead = head.into_iter().zip(others).filter(|(line, _)| !is_used(line)).collect();
        Ok(Self {
            lines,
            hints,
            readings,
            borrows_puzzle,
            is_local,
            ahead,
            ending,
            line,
            others: 0,
            unread: 0,
            first_unread: None,
        })
    }

    /// Moves on to the next line that is an event under some reading, and gives what it says under each.
    pub fn next_event(&mut self) -> Result<Option<[Option<Said>; 2]>, InputError> {
        while self.next_line()? {
            let is_debug_output = self.line.word == Word::Move && !self.is_local;
            let said = if is_debug_output {
                [None, None]
            } else {
                [0, 1].map(|index| self.readings.get(index)?.said(&self.line))
            };
            if said.iter().any(Option::is_some) {
                return Ok(Some(said));
            }
            self.unread += 1;
            if self.first_unread.is_none() && !self.line.is_cut {
                let text = String::from_utf8_lossy(&self.line.text).into_owned();
                self.first_unread = Some(UnreadLine { number: self.line.number, text });
            }
        }
        Ok(None)
    }

    fn next_line(&mut self) -> Result<bool, InputError> {
        if let Some((line, others)) = self.ahead.pop_front() {
            self.line = line;
            self.others = others;
            return Ok(true);
        }
        let found = match self.ending.clone() {
            Some(ending) => ending.map(|()| false),
            None => self.lines.next(&mut self.line, false, &self.hints),
        };
        self.others = self.lines.others;
        found
    }

    /// Whether the first lines assign a given, as a solver does that treats givens as variables.
    pub fn assigns_a_given(&self, notation: Notation, csp: &Csp) -> bool {
        let said = self.ahead.iter().filter_map(|(line, _)| notation.said(line));
        assigns_a_given(said.filter_map(|said| if let Said::Event(event) = said { Some(event) } else { None }), csp)
    }

    /// How many lines so far were debug output.
    pub fn skipped(&self) -> usize {
        self.others + self.unread
    }

    /// A line read so far that holds more than the puzzle or an event.
    pub fn other_output(&self) -> Option<&str> {
        self.lines.other_output.as_deref().or(self.first_unread.as_ref().map(|unread| unread.text.as_str()))
    }

    /// What was assumed, and what was skipped.
    pub fn notes(&self, notation: Notation, skipped: usize) -> Vec<String> {
        let mut notes = Vec::new();
        if notation.base == Base::One {
            notes.push("rows and columns are read as counting from 1".to_owned());
        }
        if let Some(counted) = notation.counted_from_zero() {
            notes.push(format!("{counted} are read as counting from 0"));
        }
        let first = [self.lines.first_other, self.first_unread.as_ref().map_or(0, |unread| unread.number)]
            .into_iter()
            .filter(|&line| line > 0)
            .min();
        if skipped > 0
            && let Some(first) = first
        {
            notes.push(format!(
                "skipped {} with no event, starting at line {first}",
                crate::words::count(skipped, "line")
            ));
        }
        if self.lines.is_cut_short {
            notes.push("the file is cut short".to_owned());
        }
        notes
    }

    pub fn transcript(&mut self, has_ended: bool) -> Option<Transcript> {
        let text = self.lines.copy.take()?;
        let is_whole = has_ended && text.len() as u64 == self.lines.bytes;
        Some(Transcript { text: text.into(), hints: self.hints.clone(), is_whole, has_states: false })
    }
}
