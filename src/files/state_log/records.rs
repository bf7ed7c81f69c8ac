//! Finds the prints among a log's lines, within bounds. One print may run over several lines.

use super::language::unreadable;
use super::printed::{self, Garble, Printed, is_java_array};
use super::recognition::{split_at_the_word, values_of_state};
use crate::files::start::Text;
use crate::input::InputError;
use crate::problem::Problem;
use std::collections::BTreeSet;
use std::io::{self, BufRead, Read};

const LONGEST_PRINT: usize = 1 << 20;
const LONGEST_HEADING: usize = 16 << 20;
/// A state is quoted up to this many characters.
const LONGEST_QUOTE: usize = 120;
const MOST_IDLE_LINES: usize = 1_000_000;
const MOST_LINES: usize = 400_000_000;
const MOST_BYTES: u64 = 8 << 30;
const LONGEST_COPY: usize = 128 << 20;
/// How Python, Java and C++ begin to report an exception that nothing has caught.
const CRASH_REPORTS: [&str; 3] = ["Traceback (most recent call last)", "Exception in thread", "terminate called"];

pub struct Record {
    pub line: usize,
    pub text: String,
    /// The values of a state. A `failure` line has `None`.
    pub values: Option<Vec<Printed>>,
}

pub struct Records {
    text: Text,
    word: &'static str,
    /// A line that was read ahead.
    waiting: Option<String>,
    number: usize,
    pub bytes: u64,
    /// How many lines so far were debug output.
    pub skipped: usize,
    /// The first of those that may end with a state.
    pub doubtful_line: Option<usize>,
    /// The line at which a crash is reported, if no state has come after it.
    pub crash_line: Option<usize>,
    /// Whether the file ends in the middle of a state.
    pub is_cut_short: bool,
    pub copy: Option<Vec<u8>>,
}

impl Records {
    pub fn new(text: Text, word: &'static str, keeps_text: bool) -> Self {
        let copy = keeps_text.then(Vec::new);
        Self {
            text,
            word,
            waiting: None,
            number: 0,
            bytes: 0,
            skipped: 0,
            doubtful_line: None,
            crash_line: None,
            is_cut_short: false,
            copy,
        }
    }

    fn line(&mut self) -> Result<Option<String>, InputError> {
        if let Some(line) = self.waiting.take() {
            return Ok(Some(line));
        }
        let mut raw = Vec::new();
        let fail = |cause: &str| Err(InputError::at(self.number + 1, cause));
        match self.text.by_ref().take(LONGEST_PRINT as u64).read_until(b'\n', &mut raw) {
            // A gzip file ends too soon if gzip was killed together with the solver.
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => self.is_cut_short = true,
            Err(error) => return fail(&InputError::from(error).cause),
            Ok(LONGEST_PRINT) => return fail("this line is longer than 1 MB"),
            Ok(_) => {}
        }
        if raw.is_empty() {
            return Ok(None);
        }
        if self.number == MOST_LINES || self.bytes > MOST_BYTES {
            return fail("a log holds at most 400 million lines and 8 GB");
        }
        self.number += 1;
        self.bytes += raw.len() as u64;
        if let Some(copy) = self.copy.as_mut().filter(|copy| copy.len() < LONGEST_COPY) {
            copy.extend_from_slice(&raw);
        }
        if raw.contains(&0x1b) {
            raw = anstream::adapter::strip_bytes(&raw).into_vec();
        }
        Ok(Some(String::from_utf8_lossy(&raw).into_owned()))
    }

    /// The next line, if it is wanted and is no state of its own.
    fn line_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Result<Option<String>, InputError> {
        self.waiting = self.line()?;
        let Some(line) = &self.waiting else { return Ok(None) };
        if values_of_state(line, self.word).is_some() || !is_wanted(line) {
            return Ok(None);
        }
        Ok(self.waiting.take())
    }

    /// The lines before the first state.
    pub fn heading(&mut self) -> Result<String, InputError> {
        let mut heading = String::new();
        while let Some(line) = self.line_if(|_| true)? {
            heading += &line;
            if heading.len() > LONGEST_HEADING {
                return Err(InputError::at(self.number, "16 MB come before the first state"));
            }
        }
        Ok(heading)
    }

    pub fn next(&mut self, problem: &Problem) -> Result<Option<Record>, InputError> {
        for _ in 0..MOST_IDLE_LINES {
            let Some(line) = self.line()? else { return Ok(None) };
            if let Some(values) = values_of_state(&line, self.word) {
                self.crash_line = None;
                return self.state(&line, values, problem);
            }
            if CRASH_REPORTS.iter().any(|start| line.starts_with(start)) {
                self.crash_line.get_or_insert(self.number);
            }
            if line.trim().eq_ignore_ascii_case("failure") {
                return Ok(Some(Record { line: self.number, text: line.trim().to_owned(), values: None }));
            }
            if split_at_the_word(&line, self.word).is_some() {
                self.doubtful_line.get_or_insert(self.number);
            }
            self.skipped += usize::from(!line.trim().is_empty());
        }
        Err(InputError::at(self.number, "a million lines in a row hold no state: does the solver loop?"))
    }

    fn state(&mut self, first: &str, values: &str, problem: &Problem) -> Result<Option<Record>, InputError> {
        let line = self.number;
        let mut text: String = first.trim().chars().take(LONGEST_QUOTE).collect();
        if text.len() < first.trim().len() {
            text.push('…');
        }
        let mut print = values.to_owned();
        let starts_with_a_bracket = |line: &str| line.trim_start().starts_with(['[', '{', '(']);
        let mut goes_on = print.is_empty();
        if may_have_rows(problem, values)
            && let Some(board) = self.rows(values, problem.size())?
        {
            goes_on = board.ends_with("]]");
            print = board;
        }
        if goes_on && let Some(more) = self.line_if(starts_with_a_bracket)? {
            print += &more;
        }
        let mut open = open_brackets(&print);
        while open > 0
            && !print.split_whitespace().take(2).any(is_java_array)
            && let Some(more) = self.line_if(|_| true)?
        {
            open += open_brackets(&more);
            print.push(' ');
            print += &more;
            if print.len() > LONGEST_PRINT {
                return Err(unreadable(line, &text, "it is longer than 1 MB, or a bracket is never closed"));
            }
        }
        match printed::parse(&print) {
            Ok(values) => Ok(Some(Record { line, text, values: Some(values) })),
            // The solver was stopped while it printed.
            Err(Garble::Unclosed) if self.line_if(|_| false)?.is_none() && self.waiting.is_none() => {
                self.is_cut_short = true;
                Ok(None)
            }
            Err(garble) => Err(unreadable(line, &text, garble)),
        }
    }

    /// A board that is printed a row to a line, as a list of rows, with whatever follows on its last line.
    fn rows(&mut self, first: &str, side: usize) -> Result<Option<String>, InputError> {
        let mut rows = Vec::new();
        let mut after = String::new();
        match row(first, side) {
            Some((cells, "")) => rows.push(cells),
            _ if first.is_empty() => {}
            _ => return Ok(None),
        }
        let is_rule = |line: &str| line.chars().all(|symbol| symbol.is_whitespace() || "-+=|".contains(symbol));
        while rows.len() < side
            && let Some(line) = self.line_if(|line| row(line, side).is_some() || is_rule(line))?
        {
            if let Some((cells, rest)) = row(&line, side) {
                rows.push(cells);
                after = if rest.is_empty() { String::new() } else { format!(" {rest} ") };
            }
        }
        Ok((rows.len() == side).then(|| format!("[{}]{after}", rows.concat())))
    }
}

/// Whether a print that starts with `first` may be a board. For queens, one row of numbers is a whole assignment, and
/// a picture below it is debug output.
fn may_have_rows(problem: &Problem, first: &str) -> bool {
    match problem {
        Problem::Board(_) => true,
        Problem::Queens(_) => !first.starts_with('[') && first.split_whitespace().collect::<BTreeSet<_>>().len() <= 2,
        Problem::Typed(_) => false,
    }
}

/// The line's `side` cells as a list, and the rest of the line.
fn row(line: &str, side: usize) -> Option<(String, &str)> {
    let line = line.trim();
    let (cells, rest) = match line.strip_prefix('[') {
        Some(inside) => inside.split_once(']').filter(|(cells, _)| !cells.contains(['[', '{', '(']))?,
        None => line.split_at(line.find(['[', '{']).unwrap_or(line.len())),
    };
    let mut cells: Vec<&str> = cells.split([' ', '\t', ',', '|']).filter(|cell| !cell.is_empty()).collect();
    if let [packed] = cells[..]
        && packed.chars().all(|symbol| symbol.is_ascii_digit() || "._Q".contains(symbol))
    {
        cells = packed.split_inclusive(|_| true).collect();
    }
    let is_cell = |cell: &&str| cell.len() <= 4 && !cell.contains([':', '=', '(', ')']);
    (cells.len() == side && cells.iter().all(is_cell)).then(|| (format!("[{}]", cells.join(" ")), rest.trim()))
}

/// How many more brackets the line opens than it closes.
fn open_brackets(line: &str) -> isize {
    let change = |byte| match byte {
        b'[' | b'{' | b'(' => 1,
        b']' | b'}' | b')' => -1,
        _ => 0,
    };
    line.bytes().map(change).sum()
}
