//! Unsaved work as text, for the window to keep where no way of quitting can lose it.

use super::draft::Draft;
use super::run::{Identity, Run};
use crate::csp::Value;
use crate::files::{Document, TraceFormat, Writer, read_bytes};
use crate::input::printable;
use crate::problem::formats::{self, native_text};
use crate::problem::{Cell, Problem};
use crate::replay::Move;
use crate::solver::{Decision, Recorder};
use crate::trace::{Bookmark, Event, MAX_EVENTS, Step, Strategy, Trace};
use crate::words::count;
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

/// A longer run is kept as the way to make it again, where there is one.
const MOST_EVENTS_KEPT: Step = 100_000;

/// Later releases must read this, so it may only gain variants, and fields with defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kept {
    /// The editor's puzzle, in the native form, after any title as a comment.
    Draft(String),
    /// The editor's typed text, with any mistakes.
    Text(String),
    /// As its file would be.
    Lesson {
        title: String,
        text: String,
    },
    Notes {
        title: String,
        run: Recipe,
        notes: Vec<Bookmark>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Recipe {
    /// With each choice by hand: the nodes before it, its variable's id as a cell, and its value's number.
    Search { puzzle: String, strategy: Strategy, steered: Vec<(u64, Cell, usize)> },
    /// A `.ron.gz` file, in Base64.
    Events(String),
}

impl Kept {
    pub fn draft(draft: &Draft) -> Self {
        if let Some(text) = draft.text() {
            return Self::Text(text.to_owned());
        }
        let heading = draft.heading().map_or(String::new(), |heading| format!("# {}\n", printable(heading)));
        Self::Draft(heading + &native_text(draft.problem()))
    }

    pub fn is_draft(&self) -> bool {
        matches!(self, Self::Draft(_) | Self::Text(_))
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Draft(text) => match puzzle_of(text).as_ref().map(Problem::board) {
                Ok(Some(puzzle)) => {
                    format!("Your {0}×{0} draft with {1}", puzzle.size(), count(puzzle.clues().count(), "clue"))
                }
                _ => "A damaged draft".to_owned(),
            },
            Self::Text(text) => {
                let start: String = text.trim().lines().next().unwrap_or_default().chars().take(40).collect();
                format!("Your typed problem “{}”", start.strip_prefix("title ").unwrap_or(&start))
            }
            Self::Lesson { title, .. } => format!("Your lesson “{title}”"),
            Self::Notes { title, notes, .. } => format!("{} on {title}", count(notes.len(), "bookmark")),
        }
    }
}

pub fn heading_of(draft: &str) -> String {
    draft.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default().to_owned()
}

pub fn puzzle_of(text: &str) -> Result<Problem, String> {
    Ok(formats::read(text, Default::default()).map_err(|error| error.to_string())?.puzzles.swap_remove(0))
}

impl Recipe {
    pub fn of(run: &Run) -> Self {
        let trace = &run.trace;
        let search = |strategy, steered| Self::Search { puzzle: native_text(&trace.problem), strategy, steered };
        match (&run.identity, trace.strategy) {
            (&Identity::Solver(_, strategy), _) => search(strategy, Vec::new()),
            (_, Some(strategy)) if trace.steps() > MOST_EVENTS_KEPT || run.is_recording() => {
                search(strategy, steered_choices(trace))
            }
            _ => Self::Events(STANDARD.encode(packed(trace))),
        }
    }

    /// The run again, at the first of these notes, which are still unsaved.
    pub fn restore(&self, title: &str, notes: &[Bookmark]) -> Result<Run, String> {
        let last = notes.last().map_or(0, |note| note.step);
        let mut run = match self {
            Self::Search { puzzle, strategy, steered } => search_again(puzzle_of(puzzle)?, *strategy, steered, last),
            Self::Events(text) => {
                let bytes = STANDARD.decode(text).map_err(|error| error.to_string())?;
                match read_bytes(bytes).map_err(|error| error.to_string())? {
                    Document::Trace(loaded) => Run::of(loaded.trace),
                    Document::Puzzles { .. } | Document::Lesson(_) => return Err("it holds no run".to_owned()),
                }
            }
        };
        run.trace.title = Some(title.to_owned());
        run.set_notes(notes.to_vec());
        run.go(Move::To(notes.first().map_or(0, |note| note.step)));
        Ok(run)
    }
}

fn steered_choices(trace: &Trace) -> Vec<(u64, Cell, usize)> {
    let assigns = trace.events.after(0).filter(|event| matches!(event, Event::Assign { .. }));
    let by_hand = |(earlier, event)| match event {
        Event::Assign { var, value, steered: true, .. } => Some((earlier, Cell(var), value.number())),
        _ => None,
    };
    (0..).zip(assigns).filter_map(by_hand).collect()
}

fn packed(trace: &Trace) -> Vec<u8> {
    let bare = Trace { bookmarks: Vec::new(), ..trace.clone() };
    let (mut writer, mut bytes) = (Writer::new(bare, TraceFormat { log: false, gzip: true }), Vec::new());
    while !writer.advance(&mut bytes).expect("writing to memory cannot fail") {}
    bytes
}

fn search_again(problem: Problem, strategy: Strategy, steered: &[(u64, Cell, usize)], up_to: Step) -> Run {
    let (mut recorder, mut trace) = Recorder::start(problem.into(), strategy, MAX_EVENTS);
    for &(earlier, Cell(var), number) in steered {
        let value = Value::from_index(number.saturating_sub(1));
        let between = earlier.saturating_sub(trace.counts().nodes);
        recorder.advance(&mut trace, between);
        recorder.follow(&mut trace, Decision { var, value, steered: true });
    }
    while trace.steps() < up_to && !recorder.advance(&mut trace, 1024) {}
    let mut run = Run::resume(recorder, trace);
    if steered.is_empty() {
        run.identity = Identity::Solver(run.trace.problem.clone(), strategy);
    }
    run
}
