//! The events of a run that the solver cannot make again, such as a Drive or a student's log.

use crate::files::{FileContents, Hints, Loaded, Loader, TraceFormat, Writer};
use crate::library;
use crate::marking::{Assessment, Expectation, Fault, Marker};
use crate::playback::marking_job::understood;
use crate::playback::run::Run;
use crate::problem::Problem;
use crate::trace::{Step, Trace};
use crate::words::{join, number};
use std::collections::BTreeSet;
use std::io::{BufRead, Cursor};
use std::sync::Arc;

const MOST_STEPS: Step = 20_000;
/// So many steps of a log are kept after the one on screen, so that the stop can be made longer.
const STEPS_AHEAD: Step = 5_000;
const MOST_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub struct StoredTrace {
    /// A trace in RON, or a step log.
    pub lines: Arc<Vec<String>>,
    /// What it is marked against, as `check --expect` takes it.
    pub expect: Option<String>,
    run: Arc<Run>,
    marking: Option<(Expectation, Arc<Assessment>)>,
}

impl PartialEq for StoredTrace {
    fn eq(&self, other: &Self) -> bool {
        self.lines == other.lines && self.expect == other.expect && self.trace().problem == other.trace().problem
    }
}

impl std::fmt::Debug for StoredTrace {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "StoredTrace({:?}, {:?})", self.lines, self.expect)
    }
}

impl StoredTrace {
    /// A log that states no problem is on the one that is `at_hand`.
    pub(super) fn read(lines: Vec<String>, expect: Option<String>, at_hand: Option<&Problem>) -> Result<Self, String> {
        let text = lines.join("\n") + "\n";
        if text.len() > MOST_BYTES {
            return Err("a stop's trace is at most 4 MB".to_owned());
        }
        let in_the_trace = |error| format!("in its trace, {error}");
        let hints = Hints { at_hand: at_hand.cloned(), ..Hints::default() };
        let contents =
            Loader::new(Box::new(Cursor::new(text)), hints).and_then(Loader::finish).map_err(in_the_trace)?;
        let FileContents::Trace(loaded) = contents else { return Err("its trace has no events".to_owned()) };
        let expectation = match &expect {
            Some(words) => Some(words.parse()?),
            None => loaded.trace.is_log().then(|| Expectation::usual_for(&loaded.trace)),
        };
        let mut run = Run::opened("The lesson's trace".to_owned(), Loaded::clone(&loaded));
        let mut marking = None;
        if let Some(expectation) = expectation {
            let mut marker = Marker::of(&loaded, expectation).map_err(in_the_trace)?;
            let report = loop {
                if let Some(report) = marker.advance(4096).map_err(in_the_trace)? {
                    break report;
                }
            };
            run.relay(understood(&loaded, &report));
            marking = Some((expectation, Arc::new(report)));
        }
        Ok(Self { lines: lines.into(), expect, run: run.into(), marking })
    }

    /// Stores `run` in a form that reads back with the same events, and with the same fault if it is marked.
    pub(super) fn of(run: &Run, marking: Option<(Expectation, &Assessment)>) -> Result<Self, String> {
        let too_long = || format!("a stop holds at most {} steps of a log or a Drive", number(MOST_STEPS));
        if run.step() > MOST_STEPS {
            return Err(too_long());
        }
        let mut trace = Trace { title: None, bookmarks: Vec::new(), ..run.trace.clone() };
        if library::entry_holding(&trace.problem).is_none() {
            trace.problem = trace.problem.without_comments().into();
        }
        let last = trace.steps().min(run.step() + STEPS_AHEAD);
        let fault = marking.and_then(|(_, report)| report.verdict.fault()).filter(|fault| fault.step <= last);
        let expect = marking.map(|(expectation, _)| in_words(expectation));
        let as_log = run.file.as_ref().and_then(|(_, loaded)| event_lines(loaded, last, fault));
        let as_ron = (trace.steps() <= MOST_STEPS).then(|| ron_lines(&trace));
        let is_faithful = |stored: &Self| {
            let own_fault = stored.fault().map(|(own, _)| own).filter(|own| own.step <= last);
            stored.trace().events.after(0).take(last as usize).eq(trace.events.after(0).take(last as usize))
                && own_fault.map(|own| (own.step, &own.mistake)) == fault.map(|fault| (fault.step, &fault.mistake))
        };
        let read = |lines| Self::read(lines, expect.clone(), Some(&trace.problem)).ok();
        [as_log, as_ron].into_iter().flatten().filter_map(read).find(is_faithful).ok_or_else(|| {
            if trace.steps() > MOST_STEPS { too_long() } else { "its steps alone do not read back the same".to_owned() }
        })
    }

    pub fn run(&self) -> Run {
        Run::clone(&self.run)
    }

    pub fn trace(&self) -> &Trace {
        &self.run.trace
    }

    pub fn expectation(&self) -> Option<Expectation> {
        self.marking.as_ref().map(|(expectation, _)| *expectation)
    }

    /// The first fault, and its message.
    fn fault(&self) -> Option<(&Fault, &str)> {
        let (_, report) = self.marking.as_ref()?;
        Some((report.verdict.fault()?, &report.message))
    }

    pub fn fault_step(&self) -> Option<Step> {
        self.fault().map(|(fault, _)| fault.step.min(self.trace().steps()))
    }

    pub fn fault_at(&self, step: Step) -> Option<(&Fault, &str)> {
        if self.fault_step() == Some(step) { self.fault() } else { None }
    }
}

fn in_words(expectation: Expectation) -> String {
    let jumps = expectation.strategy().backjumps().then_some("cbj");
    let all = expectation.seeks_all().then_some("all");
    join([Some(expectation.to_string().as_str()), jumps, all].into_iter().flatten(), "+")
}

/// A log's lines as far as step `last`. A line that is no event may name the student, so it is left empty. It stays,
/// so that the other lines keep their numbers.
fn event_lines(loaded: &Loaded, last: Step, fault: Option<&Fault>) -> Option<Vec<String>> {
    let (transcript, _) = loaded.transcript.as_ref()?;
    let mut kept: BTreeSet<usize> =
        (1..=last.min(loaded.trace.steps())).filter_map(|step| loaded.line_of(step)).collect();
    kept.extend(fault.and_then(|fault| fault.line));
    let lines = transcript.text().split(b'\n').map_while(Result::ok).take(*kept.last()?);
    let kept_of = |(index, line): (usize, Vec<u8>)| {
        if kept.contains(&(index + 1)) { String::from_utf8_lossy(&line).trim_end().to_owned() } else { String::new() }
    };
    Some(lines.enumerate().map(kept_of).collect())
}

fn ron_lines(trace: &Trace) -> Vec<String> {
    let mut writer = Writer::new(trace.clone(), TraceFormat::RON);
    let mut bytes = Vec::new();
    while !writer.advance(&mut bytes).expect("writing to memory cannot fail") {}
    String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect()
}
