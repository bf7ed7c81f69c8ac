//! Marks a step log or a trace as it is read, going no further than it must.

use super::advice::{self, Case};
use super::expectation::Expectation;
use super::hypotheses::{Finding, Hypotheses, Need};
use super::hypothesis::State;
use super::judge::Judge;
use super::line_buffer::EventLine;
use super::verdict::{Assessment, Mistake, Verdict};
use crate::files::{Loaded, LogReader, Notation, Said, UnreadLine};
use crate::input::{InputError, printable};
use crate::problem::Problem;
use crate::trace::{Outcome, Step};
use std::sync::Arc;

enum Source {
    /// `is_whole` is false if only the start of a longer log was kept.
    Log { reader: Box<LogReader>, is_whole: bool },
    /// `taken` is the number of its events that have been handed on.
    Trace { loaded: Box<Loaded>, taken: Step },
}

pub struct StepMarker {
    source: Source,
    /// There is a set of hypotheses for each way to read the file.
    by_reading: Vec<Hypotheses>,
    expectation: Expectation,
    /// How many events have been read.
    pub events: u64,
}

impl StepMarker {
    pub fn of_log(reader: LogReader, expectation: Expectation) -> Self {
        Self::of_text(reader, true, expectation)
    }

    fn of_text(reader: LogReader, is_whole: bool, expectation: Expectation) -> Self {
        let by_reading =
            reader.readings.iter().map(|reading| Hypotheses::new(reading.problem.clone(), expectation, true));
        Self {
            by_reading: by_reading.collect(),
            source: Source::Log { reader: Box::new(reader), is_whole },
            expectation,
            events: 0,
        }
    }

    /// A log is read again from its text, so that the window says just what the command says.
    pub fn of(loaded: &Loaded, expectation: Expectation) -> Result<Self, InputError> {
        if let Some((transcript, _)) = &loaded.transcript {
            let reader = LogReader::new(transcript.text(), transcript.hints.clone(), false)?;
            return Ok(Self::of_text(reader, transcript.is_whole, expectation));
        }
        let mut hypotheses = Hypotheses::new(loaded.trace.problem.clone(), expectation, loaded.trace.is_log());
        hypotheses.listed = loaded.trace.listed.clone();
        Ok(Self {
            source: Source::Trace { loaded: Box::new(loaded.clone()), taken: 0 },
            by_reading: vec![hypotheses],
            expectation,
            events: 0,
        })
    }

    /// The problem, read with the same numbering of rows as `report` was.
    pub fn problem(&self, report: &Assessment) -> Arc<Problem> {
        match &self.source {
            Source::Log { reader, .. } => {
                let reading = reader.readings.iter().find(|reading| Some(reading.notation.base) == report.base);
                reading.unwrap_or(&reader.readings[0]).problem.clone()
            }
            Source::Trace { loaded, .. } => loaded.trace.problem.clone(),
        }
    }

    /// Reads or judges about `budget` more lines, and reports once it can.
    pub fn advance(&mut self, budget: usize) -> Result<Option<Assessment>, InputError> {
        if self.events == 0 && self.expectation.is_cutset() {
            let problem = match &self.source {
                Source::Log { reader, .. } => &reader.readings[0].problem,
                Source::Trace { loaded, .. } => &loaded.trace.problem,
            };
            self.expectation.strategy().suits(problem).map_err(InputError::new)?;
        }
        let mut needs = Vec::new();
        for hypotheses in &mut self.by_reading {
            needs.push(hypotheses.advance(budget));
        }
        if needs.contains(&Need::Time) {
            return Ok(None);
        }
        if !needs.contains(&Need::Lines) {
            return Ok(self.report());
        }
        match self.read(budget, &needs) {
            Ok(()) => Ok(None),
            Err(error) => self.give_up(error),
        }
    }

    /// A fault stands whatever follows it, so the lines before a limit are still judged.
    fn give_up(&mut self, error: InputError) -> Result<Option<Assessment>, InputError> {
        for hypotheses in &mut self.by_reading {
            while hypotheses.advance(usize::MAX) == Need::Time {}
        }
        self.report().ok_or(error).map(Some)
    }

    fn read(&mut self, lines: usize, needs: &[Need]) -> Result<(), InputError> {
        let has_ended = match &mut self.source {
            Source::Log { reader, is_whole } => {
                let mut left = lines;
                while left > 0
                    && let Some(said) = reader.next_event()?
                {
                    let line = &reader.line;
                    for ((hypotheses, need), said) in self.by_reading.iter_mut().zip(needs).zip(said) {
                        if let (Need::Lines, Some(said)) = (need, said) {
                            let number = line.number as u32;
                            let skipped = reader.skipped() as u32;
                            hypotheses.push(EventLine { said, number, skipped, is_cut: line.is_cut }, &line.text);
                        }
                    }
                    self.events += 1;
                    left -= 1;
                }
                if left > 0 && !*is_whole {
                    return Err(too_long());
                }
                left > 0
            }
            Source::Trace { loaded, taken } => {
                for event in loaded.trace.events.after(*taken).take(lines) {
                    *taken += 1;
                    let number = loaded.line_of(*taken).unwrap_or(0) as u32;
                    self.by_reading[0]
                        .push(EventLine { said: Said::Event(event), number, skipped: 0, is_cut: false }, &[]);
                }
                self.events = (*taken).into();
                *taken == loaded.trace.steps()
            }
        };
        if has_ended {
            self.end();
        }
        Ok(())
    }

    fn end(&mut self) {
        for hypotheses in &mut self.by_reading {
            hypotheses.end();
        }
    }

    /// The report of the reading under which the log fares best.
    fn report(&self) -> Option<Assessment> {
        let mut best = None;
        for (index, hypotheses) in self.by_reading.iter().enumerate() {
            let merit = match hypotheses.finding() {
                Some(Finding::Correct(_)) => return self.report_of(index),
                None => u32::MAX,
                Some(Finding::Incomplete(_)) => u32::MAX - 1,
                Some(Finding::Fault(refusal)) => refusal.line.number,
            };
            if best.is_none_or(|(_, most)| merit > most) {
                best = Some((index, merit));
            }
        }
        let (index, _) = best?;
        self.report_of(index)
    }

    fn report_of(&self, index: usize) -> Option<Assessment> {
        let hypotheses = &self.by_reading[index];
        let (notation, all_skipped) = match &self.source {
            Source::Log { reader, .. } => (Some(reader.readings[index].notation), reader.skipped()),
            Source::Trace { .. } => (None, 0),
        };
        let finding = hypotheses.finding()?;
        let (judge, habits, skipped) = match finding {
            Finding::Fault(refusal) => (&refusal.judge, refusal.habits, refusal.line.skipped as usize),
            Finding::Correct(hypothesis) | Finding::Incomplete(hypothesis) => {
                let skipped = match hypothesis.state {
                    State::Correct { skipped: Some(skipped) } => skipped as usize,
                    _ => all_skipped,
                };
                (&hypothesis.judge, hypothesis.habits(), skipped)
            }
        };
        let (verdict, mut message) = match finding {
            Finding::Fault(refusal) => {
                let assigns_zero = matches!(refusal.line.said, Said::OffValue(_, 0));
                let case = Case { judge, notation, has_prunes: hypotheses.has_prunes, assigns_zero };
                let text = if notation.is_some() { Some(refusal.text.clone()) } else { None };
                case.verdict(&refusal.mistake, refusal.step, refusal.line.number as usize, text)
            }
            Finding::Correct(_) => self.ending(judge, true),
            Finding::Incomplete(_) => self.ending(judge, false),
        };
        let is_about_the_file =
            verdict.fault().is_some_and(|fault| matches!(fault.mistake, Mistake::FalseOutcome { .. }));
        let passes_as = if is_about_the_file { None } else { hypotheses.passes_as() };
        let mut suggestion = None;
        if verdict != Verdict::Correct {
            let plainest = passes_as.map(|passed| passed.plainest_on(&judge.network.csp));
            suggestion = plainest.or(advice::seems_to_be(&verdict, self.expectation, hypotheses.has_prunes));
            if let Some(weaker) = hypotheses.barred_by() {
                message += &advice::same_as_weaker(weaker, self.expectation);
            } else if let Some(passed) = plainest {
                message += &advice::passes_otherwise(passed, self.expectation);
            } else if let Source::Log { reader, .. } = &self.source
                && let Some(UnreadLine { number: line, text }) = &reader.first_unread
                && verdict.fault().is_none_or(|fault| Some(*line) < fault.line)
            {
                message += &format!(" Line {line}, \"{}\", could not be read, and was skipped.", printable(text));
            }
        }
        let nodes = judge.board.counts.nodes;
        let base = notation.map(|notation| notation.base);
        let notes = self.notes(notation, skipped);
        Some(Assessment { verdict, message, habits, passes_as, suggestion, nodes, skipped, base, notes })
    }

    fn notes(&self, notation: Option<Notation>, skipped: usize) -> Vec<String> {
        match (&self.source, notation) {
            (Source::Log { reader, .. }, Some(notation)) => reader.notes(notation, skipped),
            _ => Vec::new(),
        }
    }

    /// The verdict on a run with no faulty line. A trace also states an outcome, which its events must agree with.
    fn ending(&self, judge: &Judge, is_complete: bool) -> (Verdict, String) {
        if let Source::Trace { loaded, .. } = &self.source {
            let stated = loaded.trace.outcome;
            let is_true = match stated {
                Outcome::Solved => judge.solutions > 0,
                Outcome::Unsolvable => judge.solutions == 0 && is_complete,
                Outcome::Limit => !judge.is_finished(),
            };
            if !is_true {
                let case = Case { judge, notation: None, has_prunes: true, assigns_zero: false };
                return case.verdict(
                    &Mistake::FalseOutcome { stated },
                    loaded.trace.steps(),
                    loaded.outcome_line,
                    None,
                );
            }
        }
        if is_complete {
            (Verdict::Correct, advice::correct(judge))
        } else {
            (Verdict::Incomplete, advice::incomplete(judge))
        }
    }
}

fn too_long() -> InputError {
    InputError::new("it has no fault in the part that was read, and is too long to mark here")
}
