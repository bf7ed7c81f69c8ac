//! Reads a RON trace, or a RON file of puzzles, field by field.

use super::board_events::BoardEvent;
use super::log::assigns_a_given;
use super::named_events::NamedEvent;
use super::scanner::Scanner;
use super::schema::{VERSION, WrittenProblem};
use super::start::Text;
use super::{Authored, Excerpt, IS_A_LESSON, LessonFile, MOST_LESSON_BYTES, MOST_STOPS};
use super::{FileContents, Loaded};
use crate::input::InputError;
use crate::problem::Problem;
use crate::problem::formats::{FilePuzzles, MAX_BYTES, comments};
use crate::trace::{Bookmark, Event, MAX_BOOKMARKS, MAX_NOTE, Origin, Outcome, Step, Strategy, Trace};
use serde::Deserialize;
use std::collections::HashMap;

const LONGEST_EVENT: usize = 1 << 16;
/// This leaves room for a note in which every character is escaped.
const LONGEST_NOTE: usize = 12 * MAX_NOTE;
/// A run repeats few different events, so remembering their text saves most of the parsing.
const REMEMBERED: usize = 1 << 16;
/// A stop may hold a picture of 8 MB, in Base64.
const LONGEST_STOP: usize = 12 << 20;
const MOST_PUZZLES: usize = MAX_BYTES / 64;

type Read<T> = Result<T, InputError>;

/// Whether the text opens as a RON struct, or as a trace that is cut short or nested absurdly.
pub fn is_ron(head: &[u8]) -> bool {
    let mut scanner = Scanner::new(head);
    let field = |scanner: &mut Scanner<_>| -> Read<bool> {
        scanner.open_document()?;
        let name = scanner.name()?;
        let endless = name.is_empty() && matches!(scanner.peek()?, None | Some(b'('));
        Ok(endless || name.starts_with(char::is_alphabetic) && matches!(scanner.peek()?, None | Some(b':')))
    };
    !starts_with_title(head) && field(&mut scanner).unwrap_or(head.starts_with(b"("))
}

/// `Futoshiki (level: easy)` opens like a struct, but closes on its first line without any givens.
fn starts_with_title(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let Some((line, _)) = text.trim().split_once('\n') else { return false };
    let brackets = line.matches('(').count();
    let is_preamble = line.starts_with(['/', '#']);
    brackets > 0 && brackets == line.matches(')').count() && !is_preamble && !line.contains("givens:")
}

#[derive(Deserialize)]
#[serde(rename = "Bookmark", deny_unknown_fields)]
struct WrittenBookmark {
    step: Step,
    note: Option<String>,
}

#[derive(Default)]
struct Fields {
    seen: Vec<String>,
    version: Option<u64>,
    /// The problems and their lines, until the version says how to read them.
    written: Vec<(WrittenProblem, usize)>,
    title: Option<String>,
    puzzles: Vec<Problem>,
    /// A title for each puzzle, if their titles differ.
    titles: Vec<Option<String>>,
    strategy: Option<Strategy>,
    /// The names of the variables that come first, and their line.
    order: (Vec<String>, usize),
    /// Each bookmark, and its line.
    bookmarks: Vec<(Bookmark, usize)>,
    /// The outcome, and its line.
    outcome: Option<(Outcome, usize)>,
    checks: Option<u64>,
    /// The promised number of events, and its line.
    steps: Option<(u64, usize)>,
    loaded: Option<Loaded>,
    stops: Option<Vec<Excerpt>>,
}

impl Fields {
    fn version(&self) -> u64 {
        self.version.unwrap_or(VERSION)
    }

    fn read_problems(&mut self) -> Read<()> {
        for (problem, line) in std::mem::take(&mut self.written) {
            self.puzzles.push(problem.read(self.version()).map_err(|cause| InputError::at(line, cause))?);
        }
        Ok(())
    }
}

pub struct RonReader {
    scanner: Scanner<Text>,
    fields: Fields,
    in_events: bool,
    allows_lesson: bool,
    remembered: HashMap<Vec<u8>, Event>,
}

impl RonReader {
    pub fn new(text: Text, allows_lesson: bool) -> Read<Self> {
        let mut scanner = Scanner::new(text);
        scanner.open_document()?;
        Ok(Self { scanner, fields: Fields::default(), in_events: false, allows_lesson, remembered: HashMap::new() })
    }

    pub fn loaded(&self) -> Option<&Loaded> {
        self.fields.loaded.as_ref()
    }

    pub fn advance(&mut self, events: usize) -> Read<Option<FileContents>> {
        for _ in 0..events {
            if self.in_events {
                self.event()?;
            } else if self.scanner.eat(b')')? {
                return self.finish().map(Some);
            } else {
                self.field()?;
            }
        }
        Ok(None)
    }

    /// Passes so many events or fields without parsing an event. Returns whether `authored` has all that it needs.
    pub fn skim(&mut self, items: usize) -> Read<bool> {
        for _ in 0..items {
            let scanner = &mut self.scanner;
            if !self.in_events {
                if scanner.eat(b')')? {
                    // A comment may follow the document.
                    scanner.peek()?;
                    return Ok(true);
                }
                self.field()?;
            } else if scanner.eat(b']')? {
                self.in_events = false;
                scanner.end_item(b')')?;
            } else {
                scanner.cut(LONGEST_EVENT)?;
                scanner.end_item(b']')?;
            }
        }
        Ok(false)
    }

    /// What a person wrote in the part that has been skimmed.
    pub fn authored(&mut self) -> Authored {
        let fields = std::mem::take(&mut self.fields);
        let version = fields.version();
        let mut authored = Authored {
            lesson: fields.stops.map(|stops| LessonFile { version, title: fields.title, stops }),
            bookmarks: fields.bookmarks.into_iter().map(|(bookmark, _)| bookmark).collect(),
            ..Authored::default()
        };
        authored.bookmarks.sort_by_key(|bookmark| bookmark.step);
        let first_comment = String::from_utf8_lossy(&self.scanner.first_comment);
        authored.comments.extend(first_comment.lines().next().map(str::to_owned));
        // A trace holds only a copy of its problem.
        if fields.loaded.is_none() {
            for typed in fields.puzzles.iter().filter_map(Problem::typed) {
                authored.comments.extend(comments(&typed.text, typed.title.as_deref()));
            }
        }
        authored
    }

    fn event(&mut self) -> Read<()> {
        let scanner = &mut self.scanner;
        let Some(loaded) = &mut self.fields.loaded else { return Ok(()) };
        if scanner.eat(b']')? {
            self.in_events = false;
            return scanner.end_item(b')');
        }
        scanner.cut(LONGEST_EVENT)?;
        let line = scanner.value_line;
        let event = match self.remembered.get(&scanner.value) {
            Some(&event) => event,
            None => {
                let event = match &*loaded.trace.problem {
                    Problem::Board(puzzle) => scanner.parse::<BoardEvent>()?.read(puzzle),
                    Problem::Queens(typed) | Problem::Typed(typed) => scanner.parse::<NamedEvent>()?.read(typed),
                };
                let event = event.map_err(|cause| InputError::at(line, cause))?;
                if self.remembered.len() < REMEMBERED && scanner.value.len() < 256 {
                    self.remembered.insert(scanner.value.clone(), event);
                }
                event
            }
        };
        loaded.push(event, line)?;
        scanner.end_item(b']')
    }

    fn field(&mut self) -> Read<()> {
        let scanner = &mut self.scanner;
        let fields = &mut self.fields;
        let name = scanner.name()?;
        if name.is_empty() && scanner.peek()?.is_some() {
            return Err(scanner.fail("expected the name of a field, such as version"));
        }
        scanner.expect(b':')?;
        if fields.seen.contains(&name) {
            return Err(scanner.fail(format!("the field {name} comes twice")));
        }
        fields.seen.push(name.clone());
        match name.as_str() {
            "version" => match scanner.read(64)? {
                version @ 1..=VERSION => fields.version = Some(version),
                0 => return Err(scanner.fail("there is no version 0")),
                newer => {
                    let cause = format!(
                        "this file has version {newer}, and this program reads up to version {VERSION}: update it"
                    );
                    return Err(scanner.fail(cause));
                }
            },
            "title" => fields.title = short(scanner.read(LONGEST_NOTE)?, scanner)?,
            "titles" => {
                fields.titles = list(scanner, MOST_PUZZLES, |scanner| short(scanner.read(LONGEST_NOTE)?, scanner))?
            }
            "problem" => fields.written.push(problem(scanner)?),
            "problems" => fields.written.extend(list(scanner, MOST_PUZZLES, problem)?),
            "strategy" => fields.strategy = scanner.read(256)?,
            "order" => fields.order = (scanner.read(MAX_BYTES)?, scanner.value_line),
            "bookmarks" => fields.bookmarks = bookmarks(scanner)?,
            "outcome" => fields.outcome = scanner.read::<Option<Outcome>>(64)?.zip(Some(scanner.value_line)),
            "checks" => fields.checks = scanner.read(64)?,
            "steps" => fields.steps = Some((scanner.read(64)?, scanner.value_line)),
            "stops" if !self.allows_lesson => return Err(InputError::new(IS_A_LESSON)),
            "stops" => fields.stops = Some(stops(scanner)?),
            "events" => {
                if fields.version.is_none()
                    && fields.written.iter().any(|(problem, _)| matches!(problem, WrittenProblem::Typed { .. }))
                {
                    return Err(scanner.fail("the events of a typed problem need the version before them"));
                }
                fields.read_problems()?;
                let [problem] = &fields.puzzles[..] else {
                    return Err(scanner.fail("the events need one problem before them"));
                };
                fields.loaded = Some(Loaded::new(Trace::new(problem.clone().into(), Origin::Log)));
                self.in_events = true;
                return scanner.expect(b'[');
            }
            _ => return Err(scanner.fail(format!("a trace has no field called {name}"))),
        }
        if fields.version.is_some() {
            fields.read_problems()?;
        }
        scanner.end_item(b')')
    }

    fn finish(&mut self) -> Read<FileContents> {
        let scanner = &mut self.scanner;
        let mut fields = std::mem::take(&mut self.fields);
        let line = scanner.line;
        let missing = |name: &str| InputError::at(line, format!("the field {name} is missing"));
        if scanner.peek()?.is_some() {
            return Err(scanner.fail("there is more text after the end of the document"));
        }
        let version = fields.version.ok_or_else(|| missing("version"))?;
        if let Some(stops) = fields.stops {
            if let Some(name) = fields.seen.iter().find(|name| !["version", "title", "stops"].contains(&name.as_str()))
            {
                return Err(InputError::at(
                    line,
                    format!("a lesson has no field called {name}: that belongs in a stop"),
                ));
            }
            return Ok(FileContents::Lesson(LessonFile { version, title: fields.title, stops }));
        }
        let Some(mut loaded) = fields.loaded else {
            if fields.puzzles.is_empty() {
                return Err(missing("problem"));
            }
            let of_puzzles = ["version", "title", "titles", "problem", "problems"];
            if fields.seen.iter().any(|name| !of_puzzles.contains(&name.as_str())) {
                return Err(missing("events"));
            }
            let reading = titled(fields).map_err(|cause| InputError::at(line, cause))?;
            return Ok(FileContents::Puzzles { reading, text: String::new() });
        };
        let trace = &mut loaded.trace;
        let (promised, steps_line) = fields.steps.ok_or_else(|| missing("steps"))?;
        if promised != u64::from(trace.steps()) || fields.puzzles.len() > 1 {
            let cause = format!("the trace should have {promised} events of one problem, but has {}", trace.steps());
            return Err(InputError::at(steps_line, cause));
        }
        if let Some((bookmark, line)) = fields.bookmarks.iter().find(|(bookmark, _)| bookmark.step > trace.steps()) {
            return Err(InputError::at(*line, format!("the bookmark at step {} is past the end", bookmark.step)));
        }
        fields.bookmarks.sort_by_key(|(bookmark, _)| bookmark.step);
        trace.bookmarks = fields.bookmarks.into_iter().map(|(bookmark, _)| bookmark).collect();
        let (outcome, outcome_line) = fields.outcome.ok_or_else(|| missing("outcome"))?;
        trace.outcome = outcome;
        loaded.outcome_line = outcome_line;
        trace.title = fields.title;
        trace.origin = fields.strategy.map_or(Origin::Log, Origin::Solver);
        let (names, order_line) = fields.order;
        trace.listed = trace.vars_to_list(&names).map_err(|cause| InputError::at(order_line, cause))?;
        trace.checks = fields.checks;
        // A trace that was saved from a log treats givens as variables if the log's solver did.
        if trace.is_log() && assigns_a_given(trace.events.after(0), trace.csp()) {
            loaded.trace = loaded.trace.with_givens_as_variables();
        }
        Ok(FileContents::Trace(Box::new(loaded)))
    }
}

fn problem(scanner: &mut Scanner<Text>) -> Read<(WrittenProblem, usize)> {
    Ok((scanner.read(MAX_BYTES)?, scanner.value_line))
}

fn stops(scanner: &mut Scanner<Text>) -> Read<Vec<Excerpt>> {
    let mut bytes = 0;
    list(scanner, MOST_STOPS, |scanner| {
        scanner.cut(LONGEST_STOP)?;
        bytes += scanner.value.len();
        // Typing can take a lesson past the limit, and it must still open.
        if bytes > 2 * MOST_LESSON_BYTES {
            return Err(scanner.fail("a lesson's file is at most 64 MB"));
        }
        Ok(Excerpt { text: scanner.value.clone(), line: scanner.value_line })
    })
}

fn titled(Fields { puzzles, title, titles, .. }: Fields) -> Result<FilePuzzles, String> {
    if titles.is_empty() {
        return Ok(FilePuzzles::of(puzzles, title));
    }
    if titles.len() != puzzles.len() {
        return Err(format!("there are {} titles for {} problems", titles.len(), puzzles.len()));
    }
    let mut reading = FilePuzzles::default();
    for (problem, own) in puzzles.into_iter().zip(titles) {
        reading.add(vec![problem], own.as_deref().or(title.as_deref()));
    }
    Ok(reading)
}

/// Each bookmark with its line. The list may stand bare, inside `Some(..)`, or be `None`.
fn bookmarks(scanner: &mut Scanner<Text>) -> Read<Vec<(Bookmark, usize)>> {
    match scanner.name()?.as_str() {
        "" => list(scanner, MAX_BOOKMARKS, bookmark),
        "None" => Ok(Vec::new()),
        "Some" => {
            scanner.expect(b'(')?;
            let bookmarks = list(scanner, MAX_BOOKMARKS, bookmark)?;
            scanner.end_item(b')')?;
            scanner.expect(b')')?;
            Ok(bookmarks)
        }
        other => Err(scanner.fail(format!("expected a list of bookmarks, found {other}"))),
    }
}

fn bookmark(scanner: &mut Scanner<Text>) -> Read<(Bookmark, usize)> {
    let WrittenBookmark { step, note } = scanner.read(LONGEST_NOTE)?;
    Ok((Bookmark { step, note: short(note, scanner)?.unwrap_or_default() }, scanner.value_line))
}

fn short(note: Option<String>, scanner: &Scanner<Text>) -> Read<Option<String>> {
    if note.as_ref().is_some_and(|note| note.chars().count() > MAX_NOTE) {
        return Err(scanner.fail(format!("a title or note has at most {MAX_NOTE} characters")));
    }
    Ok(note)
}

fn list<T>(
    scanner: &mut Scanner<Text>,
    most: usize,
    mut item: impl FnMut(&mut Scanner<Text>) -> Read<T>,
) -> Read<Vec<T>> {
    scanner.expect(b'[')?;
    let mut items = Vec::new();
    while !scanner.eat(b']')? {
        if items.len() == most {
            return Err(scanner.fail(format!("this list has more than {most} items")));
        }
        items.push(item(scanner)?);
        scanner.end_item(b']')?;
    }
    Ok(items)
}
