//! The lines of a puzzle file without their comments, and a reader's place among them.

use super::game_id;
use crate::input::InputError;

pub type Parsed<T> = Result<T, Failure>;

/// A reader's complaint, with how far it had come.
pub struct Failure {
    pub error: InputError,
    pub progress: (usize, usize),
}

impl Failure {
    /// The format is beyond doubt, so this complaint outranks every other reader's.
    pub fn certain(self) -> Self {
        Self { progress: (usize::MAX, 0), ..self }
    }

    pub fn is_certain(&self) -> bool {
        self.progress.0 == usize::MAX
    }

    /// The text does not look like this format at all.
    pub fn doubtful(self) -> Self {
        Self { progress: (0, 0), ..self }
    }
}

#[derive(Clone, Copy, Default)]
pub struct SourceLine<'a> {
    pub number: usize,
    pub text: &'a str,
    /// With its trailing tabs, which are a spreadsheet's empty cells.
    pub untrimmed: &'a str,
    /// With what looks like a comment, which in a title or a JSON string is none.
    pub whole: &'a str,
}

impl SourceLine<'_> {
    /// A spreadsheet saves a blank line as its separators alone.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(|c| c.is_whitespace() || ",;\"".contains(c))
    }

    pub fn fail(&self, column: usize, cause: impl Into<String>) -> Failure {
        let error = InputError::at(self.number, cause).marking(self.text, column);
        Failure { error, progress: (self.number, column) }
    }
}

/// What a spreadsheet puts after a `#` in a cell that failed. Taken for a comment, it would drop a row unseen.
const SHEET_ERRORS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];

pub fn lines(text: &str) -> Vec<SourceLine<'_>> {
    let mut lines: Vec<SourceLine> = Vec::new();
    let mut blanks = 0;
    for (index, text) in text.trim_end_matches('\u{1a}').lines().enumerate() {
        let text = text.trim_start_matches('\u{feff}');
        let untrimmed = match text.split_once('#') {
            // A puzzle copied from a course page often brings its code fence along.
            _ if text.starts_with("```") => continue,
            Some((_, after)) if SHEET_ERRORS.iter().any(|error| after.starts_with(error)) => text,
            Some((before, _)) if before.trim().trim_matches('"').is_empty() => continue,
            Some((before, _)) if !game_id::is_id(text) => before,
            _ => text,
        };
        let (whole, text) = (text, untrimmed.trim_end());
        blanks = if text.is_empty() { blanks + 1 } else { 0 };
        // No picture is this tall, so more blank lines would only cost memory.
        if blanks <= 4 * crate::problem::MAX_SIZE {
            lines.push(SourceLine { number: index + 1, text, untrimmed, whole });
        }
    }
    lines
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub rest: &'a [SourceLine<'a>],
    last: SourceLine<'a>,
}

impl<'a> Source<'a> {
    pub fn new(lines: &'a [SourceLine<'a>]) -> Self {
        Self { rest: lines, last: lines.first().copied().unwrap_or(SourceLine { number: 1, ..Default::default() }) }
    }

    /// The next line that is not blank.
    pub fn take(&mut self) -> Option<SourceLine<'a>> {
        let at = self.rest.iter().position(|line| !line.is_blank())?;
        self.last = self.rest[at];
        self.rest = &self.rest[at + 1..];
        Some(self.last)
    }

    pub fn peek(&self) -> Option<SourceLine<'a>> {
        { *self }.take()
    }

    pub fn expect(&mut self, what: &str) -> Parsed<SourceLine<'a>> {
        self.take()
            .ok_or_else(|| self.last.fail(self.last.text.chars().count(), format!("the file ends before {what}")))
    }

    pub fn finish(mut self) -> Parsed<()> {
        match self.take() {
            Some(line) => Err(line.fail(0, "this line is left over after the puzzle")),
            None => Ok(()),
        }
    }
}
