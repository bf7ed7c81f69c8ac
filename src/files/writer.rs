//! Writes a trace as RON or as a step log, a slice at a time.

use super::board_events::BoardEvent;
use super::named_events::NamedEvent;
use super::puzzle_form::Ending;
use super::schema::{inline, opening, problem_text};
use crate::csp::{DirectedArc, Value, Var};
use crate::problem::formats::boxes_line;
use crate::problem::{Cell, Clue, Problem};
use crate::trace::{Event, MoveKind, Step, Strategy, Trace};
use crate::words::join;
use flate2::{Compression, write::GzEncoder};
use std::collections::HashMap;
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraceFormat {
    pub log: bool,
    pub gzip: bool,
}

impl TraceFormat {
    pub const RON: Self = Self { log: false, gzip: false };

    /// The format that a file's name asks for.
    pub fn of_name(name: &str) -> Result<Self, String> {
        let Ending { kind, gzip } = Ending::of(name);
        if kind == "ron" || kind == "log" {
            Ok(Self { log: kind == "log", gzip })
        } else {
            Err("a trace's name ends in .ron, .ron.gz or .log".to_owned())
        }
    }
}

pub struct Writer {
    trace: Trace,
    log: bool,
    gzip: Option<GzEncoder<Vec<u8>>>,
    written: Step,
    /// A run repeats few different events, so their lines are made once.
    lines: HashMap<Event, String>,
}

impl Writer {
    pub fn new(trace: Trace, format: TraceFormat) -> Self {
        let gzip = format.gzip.then(|| GzEncoder::new(Vec::new(), Compression::new(4)));
        Self { trace, log: format.log, gzip, written: 0, lines: HashMap::new() }
    }

    /// How much is written, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.written as f32 / self.trace.steps().max(1) as f32
    }

    /// Writes the next slice, and says whether that was the last.
    pub fn advance(&mut self, out: &mut dyn Write) -> io::Result<bool> {
        const SLICE: usize = 1 << 14;
        let mut text = match (self.written, self.log) {
            (0, true) => log_header(&self.trace),
            (0, false) => ron_header(&self.trace),
            _ => String::new(),
        };
        if self.lines.len() > 1 << 16 {
            self.lines.clear();
        }
        for event in self.trace.events.after(self.written).take(SLICE) {
            let line = || if self.log { log_line(event, &self.trace) } else { ron_line(event, &self.trace.problem) };
            text += self.lines.entry(event).or_insert_with(line);
            self.written += 1;
        }
        let done = self.written == self.trace.steps();
        if done && !self.log {
            text += &ron_footer(&self.trace);
        }
        let Some(gzip) = &mut self.gzip else {
            out.write_all(text.as_bytes())?;
            return Ok(done);
        };
        gzip.write_all(text.as_bytes())?;
        if done {
            gzip.try_finish()?;
        }
        out.write_all(&std::mem::take(gzip.get_mut()))?;
        Ok(done)
    }
}

/// The first version of the format that has every word and field of the run.
fn version_of_run(trace: &Trace) -> u64 {
    let counts = trace.counts();
    let is_unusual_move = |event| matches!(event, Event::Move { kind: MoveKind::Steered | MoveKind::Restart, .. });
    let has_unusual_moves = trace.is_local() && trace.events.after(0).any(is_unusual_move);
    let of_contents = if has_unusual_moves || !trace.listed.is_empty() {
        3
    } else if counts.moves > 0 || counts.idle_arcs > 0 {
        2
    } else {
        1
    };
    trace.strategy().map_or(1, Strategy::file_version).max(of_contents)
}

fn ron_header(trace: &Trace) -> String {
    let mut text = opening(std::slice::from_ref(&trace.problem), trace.title.as_deref(), version_of_run(trace));
    text += &format!("    problem: {},\n", problem_text(&trace.problem, "    "));
    if let Some(strategy) = trace.strategy() {
        text += &format!("    strategy: {},\n", inline(&strategy));
    }
    if !trace.listed.is_empty() {
        text += &format!("    order: {},\n", inline(&trace.listed_names()));
    }
    if !trace.bookmarks.is_empty() {
        let lines = trace.bookmarks.iter().map(|bookmark| format!("        {},\n", inline(bookmark)));
        text += &format!("    bookmarks: [\n{}    ],\n", lines.collect::<String>());
    }
    text + "    events: [\n"
}

fn ron_footer(trace: &Trace) -> String {
    let checks = trace.checks.map_or(String::new(), |checks| format!("    checks: {checks},\n"));
    format!("    ],\n    outcome: {},\n{checks}    steps: {},\n)\n", inline(&trace.outcome), trace.steps())
}

fn ron_line(event: Event, problem: &Problem) -> String {
    let written = match problem {
        Problem::Board(puzzle) => inline(&BoardEvent::of(event, puzzle)),
        Problem::Queens(typed) | Problem::Typed(typed) => inline(&NamedEvent::of(event, typed)),
    };
    format!("        {written},\n")
}

fn place(cell: Cell) -> String {
    format!("{} {}", cell.row(), cell.column())
}

fn log_header(trace: &Trace) -> String {
    let clue = |clue| match clue {
        Clue::Given(cell, value) => format!("given {} {}\n", place(cell), value.number()),
        Clue::Sign(sign) => format!("less {} {}\n", place(sign.less), place(sign.greater)),
    };
    match &*trace.problem {
        Problem::Board(puzzle) => {
            format!("size {}\n{}{}", puzzle.size(), boxes_line(puzzle), join(puzzle.clues().map(clue), ""))
        }
        Problem::Queens(_) => format!("queens {}\n", trace.problem.size()),
        Problem::Typed(typed) => {
            join(typed.statements_for_a_log().iter().map(|statement| format!("problem {statement}\n")), "")
        }
    }
}

fn log_line(event: Event, Trace { problem, network, .. }: &Trace) -> String {
    let name = |var: Var| if problem.board().is_some() { place(Cell(var)) } else { problem.name(var) };
    let spelled = |value: Value| problem.typed().map_or_else(|| problem.value(value), |typed| typed.spelled(value));
    let word = |set: bool, word: &'static str| if set { word } else { "" };
    match event {
        Event::Assign { var, value, steered, .. } => {
            format!("assign {} {}{}\n", name(var), spelled(value), word(steered, " steered"))
        }
        Event::Prune { var, values, .. } => {
            format!("prune {} {}\n", name(var), join(values.into_iter().map(spelled), " "))
        }
        Event::Wipeout { var } => format!("wipeout {}\n", name(var)),
        Event::Conflict { var, other } => format!("conflict {} {}\n", name(var), name(other)),
        Event::Backtrack { var, jumped } => format!("backtrack {}{}\n", name(var), word(jumped, " jumped")),
        Event::Solution => "solution\n".to_owned(),
        Event::Revise { var, link } => {
            format!("revise {} {}\n", name(var), join(network.partners(DirectedArc { var, link }).map(name), " "))
        }
        Event::Move { var, value, kind, .. } => {
            let flag = match kind {
                MoveKind::Best => "",
                MoveKind::Steered => " steered",
                MoveKind::Restart => " restart",
            };
            format!("move {} {}{flag}\n", name(var), spelled(value))
        }
    }
}
