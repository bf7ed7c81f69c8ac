//! A lesson as RON.

use super::slide_text::SlideText;
use super::{Lesson, Stop, StopPlan, StopView, StoredTrace};
use crate::deadline::Deadline;
use crate::files::{FileContents, Hints, LessonFile, Loader, VERSION, WrittenProblem, inline, problem_text};
use crate::input::InputError;
use crate::library;
use crate::playback::cards::{Card, SlideCards};
use crate::problem::Problem;
use crate::replay::Stride;
use crate::solver::{RunSpec, Steering};
use crate::trace::{MAX_NOTE, Step, Strategy};
use crate::words::join;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Default, Deserialize)]
#[serde(rename = "Stop", default, deny_unknown_fields)]
struct WrittenStop {
    bundled: Option<String>,
    problem: Option<WrittenProblem>,
    title: Option<String>,
    strategy: Strategy,
    steer: Steering,
    view: StopView,
    from: Step,
    to: Option<Step>,
    stride: Stride,
    cards: Option<Vec<Card>>,
    graph: bool,
    ties: bool,
    follow: Option<String>,
    text: String,
    trace: Option<Vec<String>>,
    expect: Option<String>,
    caption: String,
    note: String,
    ink: Vec<super::Stroke>,
}

pub(super) fn bundled_problem(name: &str) -> Result<Problem, String> {
    let document = library::find(name.trim_start_matches('@'))?.read().map_err(|error| error.cause)?;
    document.first_problem().cloned().ok_or_else(|| format!("{name} is a lesson, not a problem"))
}

impl WrittenStop {
    /// `last_problem` is the last that a stop has stated, and this stop's own takes its place.
    fn read(self, last_problem: &mut Option<Arc<Problem>>, version: u64) -> Result<Stop, String> {
        let Self { strategy, steer, view, from, to, stride, graph, ties, follow, caption, note, .. } = self;
        match (self.bundled, self.problem) {
            (Some(_), Some(_)) => return Err("it has both bundled and problem: keep one".to_owned()),
            (Some(name), None) => *last_problem = Some(bundled_problem(&name)?.into()),
            (None, Some(problem)) => *last_problem = Some(problem.read(version)?.into()),
            (None, None) => {}
        }
        let is_too_long = |text: &String| text.chars().count() > MAX_NOTE;
        if self.title.iter().chain([&caption, &note]).any(is_too_long) {
            return Err("a title, caption or note has at most 10,000 characters".to_owned());
        }
        let text = SlideText::from_file(&self.text).ok_or("a text has at most 10,000 characters")?;
        if matches!(&view, StopView::Picture { description, .. } if is_too_long(description)) {
            return Err("a description has at most 10,000 characters".to_owned());
        }
        if self.trace.is_none() && self.expect.is_some() {
            return Err("expect says what a trace is marked against, and it has no trace".to_owned());
        }
        let plan = if let Some(lines) = self.trace {
            if !view.has_run() || !steer.is_empty() {
                return Err("a trace goes with the view Run or Question, and cannot be steered".to_owned());
            }
            let stored = StoredTrace::read(lines, self.expect, last_problem.as_deref())?;
            let run = RunSpec::new(stored.trace().problem.clone(), stored.trace().apparent_strategy());
            *last_problem = Some(run.problem.clone());
            StopPlan { run, view, from, to, stride, text, stored: Some(stored) }
        } else if view.has_run() {
            let problem = last_problem.clone().ok_or(NEEDS_A_PROBLEM)?;
            StopPlan { run: RunSpec { problem, strategy, steering: steer }, view, from, to, stride, text, stored: None }
        } else {
            StopPlan::without_run(view, text)
        };
        let title = self.title.unwrap_or_else(|| plan.usual_title());
        let cards = match self.cards {
            _ if !plan.view.has_run() => Vec::new(),
            Some(cards) => cards,
            // The text takes the place of the usual cards.
            None if !plan.text.is_empty() => Vec::new(),
            None => SlideCards::default().shown(&plan.run.problem, plan.run.strategy),
        };
        Ok(Stop {
            plan,
            title,
            cards,
            as_graph: graph,
            shows_ties_and_arcs: ties,
            follow,
            caption,
            note,
            ink: self.ink,
        })
    }
}

const NEEDS_A_PROBLEM: &str = "it needs a problem, such as bundled: \"australia\", or view: Text for text alone";

const EXAMPLE: &str = "A stop looks like this, with straight quotes and a comma after it:\n\
    (problem: Typed(lines: [\"A, B in 1..3\", \"A < B\"]), strategy: \"mac+arcs\", cards: [Queue, Why], caption: \"Hello\"),";

fn refusal(file: &LessonFile, index: usize, cause: String) -> InputError {
    InputError::at(file.stops[index].line, format!("stop {}: {cause}", index + 1))
}

impl Lesson {
    /// A stop that cannot be shown is read too, so that its author can mend it.
    pub fn read_to_edit(file: &LessonFile) -> Result<Self, InputError> {
        let mut stops = Vec::new();
        let mut last_problem = None;
        for (index, excerpt) in file.stops.iter().enumerate() {
            let written = excerpt.parse::<WrittenStop>().map_err(|error| error.with_help(EXAMPLE))?;
            stops.push(written.read(&mut last_problem, file.version).map_err(|cause| refusal(file, index, cause))?);
        }
        Ok(Self { title: file.title.clone().unwrap_or("Lesson".to_owned()), stops })
    }

    /// Refuses a stop that cannot be shown, with its line. Stops are run only for as long as nobody would notice.
    pub fn read(file: &LessonFile) -> Result<Self, InputError> {
        let lesson = Self::read_to_edit(file)?;
        let patience = Deadline::patient();
        for (index, stop) in lesson.stops.iter().enumerate() {
            let checked = if patience.is_past() { stop.plan.check() } else { stop.check() };
            checked.map_err(|cause| refusal(file, index, cause))?;
        }
        Ok(lesson)
    }

    pub fn file_in(text: &str) -> Result<LessonFile, InputError> {
        let hints = Hints { allows_lesson: true, ..Hints::default() };
        match Loader::new(Box::new(std::io::Cursor::new(text.to_owned())), hints)?.finish()? {
            FileContents::Lesson(file) => Ok(file),
            _ => Err(InputError::new("this is no lesson")),
        }
    }

    #[cfg(feature = "internals")]
    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::read(&Self::file_in(text)?)
    }

    pub fn text(&self) -> String {
        let mut text = format!("(\n    version: {VERSION},\n    title: {},\n    stops: [\n", inline(&self.title));
        let mut earlier = None;
        for stop in &self.stops {
            text += "        (\n";
            for (name, value) in fields(stop, earlier) {
                text += &format!("            {name}: {value},\n");
            }
            text += "        ),\n";
            if stop.plan.view.has_run() {
                earlier = Some(&*stop.plan.run.problem);
            }
        }
        text + "    ],\n)\n"
    }
}

/// Those that differ from what a reader assumes.
fn fields(stop: &Stop, earlier: Option<&Problem>) -> impl Iterator<Item = (&'static str, String)> {
    let StopPlan { run: RunSpec { problem, strategy, steering: steer }, view, from, to, stride, text, stored } =
        &stop.plan;
    let has_run = view.has_run();
    let problem_field = match library::entry_holding(problem) {
        _ if !has_run => None,
        Some(entry) => Some(("bundled", inline(&entry.name))),
        None => (earlier != Some(problem)).then(|| ("problem", problem_text(problem, "            "))),
    };
    let fields = [
        problem_field,
        (stop.title != stop.plan.usual_title()).then(|| ("title", inline(&stop.title))),
        (has_run && stored.is_none()).then(|| ("strategy", inline(strategy))),
        (!steer.is_empty()).then(|| ("steer", inline(steer))),
        (*view != StopView::Run).then(|| ("view", inline(view))),
        has_run.then(|| ("from", from.to_string())),
        to.map(|to| ("to", to.to_string())),
        has_run.then(|| ("stride", inline(stride))),
        has_run.then(|| ("cards", inline(&stop.cards))),
        stop.as_graph.then(|| ("graph", true.to_string())),
        stop.shows_ties_and_arcs.then(|| ("ties", true.to_string())),
        stop.follow.as_ref().map(|name| ("follow", inline(name))),
        (!text.source().is_empty()).then(|| ("text", over_several_lines(text.source()))),
        Some(("caption", inline(&stop.caption))),
        (!stop.note.is_empty()).then(|| ("note", inline(&stop.note))),
        (!stop.ink.is_empty()).then(|| ("ink", inline(&stop.ink))),
        stored.as_ref().and_then(|stored| stored.expect.as_ref()).map(|expect| ("expect", inline(expect))),
        stored.as_ref().map(|stored| ("trace", list_of_lines(&stored.lines))),
    ];
    fields.into_iter().flatten()
}

/// A raw string with a line for each line of `text`, so that it can be read, and a diff shows what changed.
fn over_several_lines(text: &str) -> String {
    if text.contains(|letter: char| letter.is_control() && letter != '\n') {
        return inline(&format!("\n{text}"));
    }
    let mut hashes = "#".to_owned();
    while text.contains(&format!("\"{hashes}")) {
        hashes.push('#');
    }
    let indented = |line: &str| if line.is_empty() { String::new() } else { format!("                {line}") };
    format!("r{hashes}\"\n{}\n            \"{hashes}", join(text.lines().map(indented), "\n"))
}

fn list_of_lines(lines: &[String]) -> String {
    format!("[\n{}            ]", join(lines.iter().map(|line| format!("                {},\n", inline(line))), ""))
}
