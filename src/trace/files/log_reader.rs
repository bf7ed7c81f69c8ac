//! Reads a step log leniently, and works out the reasons that it does not state.

use super::{HEAD, Hints, Loaded, Text};
use crate::input::InputError;
use crate::puzzle::formats::{Base, SEPARATOR};
use crate::puzzle::{Cell, Domain, Grid, MAX_SIZE, Puzzle, Sign, Value, checked_size};
use crate::trace::{Event, Outcome, Reason, Trace};
use crate::words;
use std::io::{BufRead, Read};

const LONGEST_LINE: u64 = 1 << 20;
/// Debug output may be plentiful, but a log that has become nothing else is endless.
const MOST_SKIPPED_IN_A_ROW: usize = 1_000_000;
/// How many lines may wait for a 0 or an N to prove the base.
const MOST_WAITING: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Size,
    Given,
    Less,
    Assign,
    Prune,
    Wipeout,
    Conflict,
    Backtrack,
    Solution,
}

/// Each keyword, its spelling, how many coordinates it takes, and the rest of its form.
const FORMS: [(Keyword, &str, usize, &str); 9] = [
    (Keyword::Prune, "prune", 2, "row column value…"),
    (Keyword::Assign, "assign", 2, "row column value"),
    (Keyword::Backtrack, "backtrack", 2, "row column"),
    (Keyword::Wipeout, "wipeout", 2, "row column"),
    (Keyword::Conflict, "conflict", 4, "row column row column"),
    (Keyword::Solution, "solution", 0, ""),
    (Keyword::Given, "given", 2, "row column value"),
    (Keyword::Less, "less", 4, "row column row column"),
    (Keyword::Size, "size", 0, "N"),
];

struct Record {
    keyword: Keyword,
    coordinates: usize,
    numbers: Vec<i64>,
    /// Ends in `steered` or `jumped`.
    flagged: bool,
    line: usize,
}

/// A line that is not a keyword and numbers is debug output. One that is must be well formed.
fn parse(text: &[u8], line: usize) -> Result<Option<Record>, InputError> {
    let code = text.split(|&byte| byte == b'#').next().unwrap_or(text);
    let separator = |byte: &u8| byte.is_ascii_whitespace() || b",;:()[]{}'\"\xc2\xa0".contains(byte);
    let mut words = code.split(separator).filter(|word| !word.is_empty());
    let form = words.next().and_then(|word| FORMS.iter().find(|form| word.eq_ignore_ascii_case(form.1.as_bytes())));
    let Some(&(keyword, name, coordinates, shape)) = form else { return Ok(None) };
    let mut record = Record { keyword, coordinates, numbers: Vec::new(), flagged: false, line };
    let flag: &[u8] = if keyword == Keyword::Assign { b"steered" } else { b"jumped" };
    for word in words {
        match str::from_utf8(word).ok().and_then(|word| word.parse().ok()) {
            Some(number) => record.numbers.push(number),
            None if word.eq_ignore_ascii_case(flag) => record.flagged = true,
            None => return Ok(None),
        }
    }
    let values = record.numbers.len().checked_sub(coordinates);
    let well_formed = match keyword {
        Keyword::Size | Keyword::Given | Keyword::Assign => values == Some(1),
        Keyword::Prune => values >= Some(1),
        Keyword::Solution => true,
        _ => values == Some(0),
    };
    if !well_formed {
        let text = String::from_utf8_lossy(text);
        return Err(InputError::at(line, format!("expected \"{name} {shape}\"")).marking(text.trim_end(), 0));
    }
    Ok(Some(record))
}

/// A log has an event line, or else its puzzle's lines and little else.
pub fn is_log(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim()).filter(|line| !line.is_empty());
    let (mut known, mut others, mut has_clue, mut would_drop_data) = (0, 0, false, false);
    let mut may_be_title = true;
    for line in lines {
        if looks_like_event(line) && !may_be_title {
            return true;
        }
        if let Ok(Some(record)) = parse(line.as_bytes(), 0) {
            known += 1;
            has_clue |= !matches!(record.keyword, Keyword::Size | Keyword::Solution);
        } else {
            others += 1;
            would_drop_data |= numbers_in(line) > 1 || !line.contains(char::is_alphabetic);
        }
        may_be_title = line == SEPARATOR;
    }
    let events_may_follow = has_clue && head.len() as u64 == HEAD;
    events_may_follow || (has_clue || known > 1) && others <= known && !would_drop_data
}

/// An event's word, then a cell and values in any notation: `assign 0 3 3`, `assign r1c4 = 3`, `prune V03 3`.
fn looks_like_event(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).filter(|word| !word.is_empty());
    let is_one_of = |word: &str, names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    words.next().is_some_and(|word| is_one_of(word, &["assign", "prune", "wipeout", "conflict", "backtrack"]))
        && words.all(|word| numbers_in(word) > 0 || is_one_of(word, &["steered", "jumped"]))
        && numbers_in(line) > 1
}

fn numbers_in(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
}

pub struct LogReader {
    text: Text,
    line: usize,
    /// The puzzle, if the user supplied it.
    supplied: Option<Puzzle>,
    base: Option<Base>,
    size: Option<usize>,
    waiting: Vec<Record>,
    givens: Option<Grid<Option<Value>>>,
    signs: Vec<Sign>,
    pub loaded: Option<Loaded>,
    solved: bool,
    skipped: usize,
    first_skipped: usize,
    last_record: usize,
}

impl LogReader {
    pub fn new(text: Text, hints: Hints) -> Self {
        Self {
            text,
            line: 0,
            size: hints.puzzle.as_ref().map(Puzzle::size),
            supplied: hints.puzzle,
            base: hints.options.base,
            waiting: Vec::new(),
            givens: None,
            signs: Vec::new(),
            loaded: None,
            solved: false,
            skipped: 0,
            first_skipped: 0,
            last_record: 0,
        }
    }

    pub fn advance(&mut self, lines: usize) -> Result<Option<Loaded>, InputError> {
        let mut text = Vec::new();
        for _ in 0..lines {
            text.clear();
            let read = self.text.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut text);
            match read.map_err(|error| InputError::at(self.line + 1, InputError::from(error).cause))? as u64 {
                0 => return self.finish().map(Some),
                LONGEST_LINE => return Err(InputError::at(self.line + 1, "this line is longer than 1 MB")),
                _ => self.line += 1,
            }
            match parse(&text, self.line)? {
                Some(record) => self.receive(record)?,
                None => self.skip(&text)?,
            }
        }
        Ok(None)
    }

    fn skip(&mut self, text: &[u8]) -> Result<(), InputError> {
        if text.trim_ascii().first().is_some_and(|&byte| byte != b'#') {
            self.skipped += 1;
            if self.skipped == 1 {
                self.first_skipped = self.line;
            }
        }
        if self.line - self.last_record > MOST_SKIPPED_IN_A_ROW {
            return Err(InputError::at(self.line, "a million lines in a row hold no event"));
        }
        Ok(())
    }

    /// Holds records back until a coordinate proves the base.
    fn receive(&mut self, record: Record) -> Result<(), InputError> {
        self.last_record = record.line;
        if record.keyword == Keyword::Size && self.size.is_none() {
            self.size = Some(checked_size(record.numbers[0]).map_err(|cause| InputError::at(record.line, cause))?);
        }
        let no_puzzle =
            || InputError::at(record.line, "no \"size N\" line comes first: add the puzzle's lines, or give --puzzle");
        let size = self.size.ok_or_else(no_puzzle)?;
        if self.base.is_none() {
            let coordinates = &record.numbers[..record.coordinates];
            if coordinates.contains(&0) || self.waiting.len() == MOST_WAITING {
                self.base = Some(Base::Zero);
            } else if coordinates.contains(&(size as i64)) {
                self.base = Some(Base::One);
            }
        }
        if self.base.is_none() {
            self.waiting.push(record);
            return Ok(());
        }
        std::mem::take(&mut self.waiting).iter().chain([&record]).try_for_each(|record| self.accept(record, size))
    }

    fn accept(&mut self, record: &Record, size: usize) -> Result<(), InputError> {
        let fail = |cause: String| InputError::at(record.line, cause);
        let (numbers, first) = (&record.numbers, self.base.unwrap_or(Base::Zero) as i64);
        let cell = |at: usize| {
            let index = |number: i64| usize::try_from(number.checked_sub(first)?).ok().filter(|&index| index < size);
            let cell = index(numbers[at]).zip(index(numbers[at + 1])).map(|(row, column)| Cell::new(row, column));
            let (row, column) = (numbers[at], numbers[at + 1]);
            cell.ok_or_else(|| {
                fail(format!("the cell {row} {column} is off the {size}×{size} board, counting from {first}"))
            })
        };
        let value = |&number: &i64| {
            let value = usize::try_from(number).ok().and_then(|number| Value::new(number, size));
            value.ok_or_else(|| fail(format!("{number} is not a value of a {size}×{size} board")))
        };
        let event = match record.keyword {
            Keyword::Size | Keyword::Given | Keyword::Less if self.loaded.is_some() => {
                return Err(fail(
                    "the puzzle's lines must come before the first event, and a log holds one run".into(),
                ));
            }
            Keyword::Size if numbers[0] != size as i64 => return Err(fail(format!("the puzzle's size is {size}"))),
            Keyword::Size => return Ok(()),
            Keyword::Given => {
                let (cell, value) = (cell(0)?, value(&numbers[2])?);
                let earlier = self.givens.get_or_insert_with(|| Grid::filled(size, None))[cell].replace(value);
                return earlier
                    .filter(|&earlier| earlier != value)
                    .map_or(Ok(()), |_| Err(fail(format!("{cell} is given twice"))));
            }
            Keyword::Less if cell(0)? == cell(2)? => return Err(fail("a sign cannot join a cell to itself".into())),
            Keyword::Less if self.signs.len() > MAX_SIZE.pow(4) => return Err(fail("there are too many signs".into())),
            Keyword::Less => {
                self.signs.push(Sign { less: cell(0)?, greater: cell(2)? });
                return Ok(());
            }
            Keyword::Assign => {
                Event::Assign { cell: cell(0)?, value: value(&numbers[2])?, steered: record.flagged, weight: 0 }
            }
            Keyword::Wipeout => Event::Wipeout { cell: cell(0)? },
            Keyword::Conflict => Event::Conflict { cell: cell(0)?, other: cell(2)? },
            Keyword::Backtrack => Event::Backtrack { cell: cell(0)?, jumped: record.flagged },
            Keyword::Solution => Event::Solution,
            Keyword::Prune => {
                let (cell, values) = (cell(0)?, numbers[2..].iter().map(value).collect::<Result<Domain, _>>()?);
                let trace = &self.started(size)?.trace;
                Event::Prune { cell, values, reason: Reason::derive(cell, values, &trace.network, trace.events.end()) }
            }
        };
        self.solved |= event == Event::Solution;
        self.started(size)?.push(event, record.line)
    }

    /// The trace, whose puzzle is fixed by the first event.
    fn started(&mut self, size: usize) -> Result<&mut Loaded, InputError> {
        if let Some(ref mut loaded) = self.loaded {
            return Ok(loaded);
        }
        let states_clues = self.givens.is_some() || !self.signs.is_empty();
        let givens = self.givens.take().unwrap_or_else(|| Grid::filled(size, None));
        let stated = Puzzle::new(givens, std::mem::take(&mut self.signs));
        if self.supplied.as_ref().is_some_and(|supplied| states_clues && !supplied.is_same_as(&stated)) {
            return Err(InputError::new("the log's own givens and signs are not those of the puzzle it was given"));
        }
        let puzzle = self.supplied.take().unwrap_or(stated);
        Ok(self.loaded.insert(Loaded::new(Trace::new(puzzle.into(), None))))
    }

    fn finish(&mut self) -> Result<Loaded, InputError> {
        let size = self.size.filter(|_| self.last_record > 0);
        let size =
            size.ok_or_else(|| InputError::new("this is not a trace or a step log: it has no size and no event"))?;
        std::mem::take(&mut self.waiting).iter().try_for_each(|record| self.accept(record, size))?;
        let mut loaded = self.started(size)?.clone();
        loaded.trace.outcome = if self.solved { Outcome::Solved } else { unsolved_outcome(&loaded.trace) };
        if self.base == Some(Base::One) {
            loaded.notes.push("rows and columns are read as counting from 1".to_owned());
        }
        if self.skipped > 0 {
            let (lines, first) = (words::count(self.skipped, "line"), self.first_skipped);
            loaded.notes.push(format!("skipped {lines} with no event, starting at line {first}"));
        }
        Ok(loaded)
    }
}

/// What the log shows of itself: it gives up at a dead end in set-up, or with its first cell exhausted.
fn unsolved_outcome(trace: &Trace) -> Outcome {
    let end = trace.events.end();
    let gave_up = match end.failed_under(0) {
        [] => end.counts.dead_ends() > 0,
        tries @ [.., last] => last.jumped || end.domain(last.cell).is_within(tries.iter().map(|t| t.value).collect()),
    };
    if end.path.is_empty() && gave_up { Outcome::Unsolvable } else { Outcome::Limit }
}
