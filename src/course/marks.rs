//! Marks what one student handed in, a slice at a time.

use super::Scores;
use super::download::{Download, HandedIn, Submission};
use super::log_detection::{is_log, is_named_as_a_log, may_be_log};
use crate::files::{Hints, Loader};
use crate::input::InputError;
use crate::marking::{Assessment, Expectation, Marker, Verdict};
use crate::words::short_list;

pub struct MarkedFile {
    pub file: HandedIn,
    pub result: Result<(Assessment, Marker), InputError>,
    /// There is none if the trouble may be with the download or with how the marking was set up.
    score: Option<f64>,
}

/// Which of a student's files counts. The fields are compared in their order.
#[derive(Default, PartialEq, PartialOrd)]
struct FileMerit {
    is_correct: bool,
    /// A report may quote a few lines of a log, and must not hide the log itself.
    is_a_named_log: bool,
    score: f64,
    rank: u8,
}

impl MarkedFile {
    fn merit(&self) -> FileMerit {
        let score = self.score.unwrap_or(0.0);
        let Ok((report, _)) = &self.result else { return FileMerit { score, rank: 1, ..FileMerit::default() } };
        let rank = match report.verdict {
            // A copy of the puzzle reads as a log that has not begun, and must not hide the student's own.
            Verdict::Incomplete if report.nodes == 0 => return FileMerit::default(),
            Verdict::Fault(_) => 2,
            Verdict::Incomplete => 3,
            Verdict::Correct => 4,
        };
        let is_correct = report.verdict == Verdict::Correct;
        FileMerit { is_correct, is_a_named_log: is_named_as_a_log(&self.file.own_name), score, rank }
    }
}

#[derive(Default)]
pub struct Mark {
    /// The log that counts: the best one, and of equals the latest.
    pub best: Option<MarkedFile>,
    pub logs: usize,
}

impl Mark {
    pub fn score(&self) -> Option<f64> {
        self.best.as_ref().map_or(Some(0.0), |best| best.score)
    }

    /// The kind of fault if there is one, and otherwise the verdict.
    pub fn result(&self) -> &'static str {
        match self.best.as_ref().map(|best| &best.result) {
            None => "no-log",
            Some(Err(_)) => "unreadable",
            Some(Ok((report, _))) => report.verdict.fault().map_or(report.verdict.name(), |fault| fault.mistake.name()),
        }
    }

    fn add(&mut self, marked: MarkedFile) {
        self.logs += 1;
        if self.best.as_ref().is_none_or(|best| marked.merit() >= best.merit()) {
            self.best = Some(marked);
        }
    }
}

impl Submission {
    /// What a student with no log is told.
    pub fn lack_of_a_log(&self) -> String {
        let files = short_list(self.files.iter().map(|file| &file.own_name));
        format!("There is no log in what was handed in: {files}. A log is the solver's output, saved as plain text.")
    }
}

pub struct SubmissionMarker {
    waiting: std::vec::IntoIter<HandedIn>,
    under_way: Option<(HandedIn, Marker)>,
    hints: Hints,
    expect: Option<Expectation>,
    scores: Scores,
    mark: Mark,
}

impl SubmissionMarker {
    pub fn new(submission: &Submission, hints: Hints, expect: Option<Expectation>, scores: Scores) -> Self {
        let hints = Hints { expect_log: true, ..hints };
        let waiting = submission.files.clone().into_iter();
        Self { waiting, under_way: None, hints, expect, scores, mark: Mark::default() }
    }

    /// Opens one file or marks some lines, and gives the mark after the last.
    pub fn advance(&mut self, download: &mut Download) -> Option<Mark> {
        const LINES: usize = 512;
        if let Some((file, mut marker)) = self.under_way.take() {
            match marker.advance(LINES) {
                Ok(None) => self.under_way = Some((file, marker)),
                Ok(Some(report)) => self.conclude(file, Ok((report, marker))),
                Err(error) => self.conclude(file, Err(error)),
            }
            return None;
        }
        match self.waiting.find(|file| may_be_log(&file.own_name)) {
            Some(file) => self.open(file, download),
            None => return Some(std::mem::take(&mut self.mark)),
        }
        None
    }

    fn open(&mut self, file: HandedIn, download: &mut Download) {
        let contents = match download.read(file.entry) {
            Ok(contents) => contents,
            Err(error) => return self.mark.add(MarkedFile { file, result: Err(error), score: None }),
        };
        if !is_log(&file.own_name, contents.clone()) {
            return;
        }
        let loader = Loader::new(Box::new(contents), self.hints.clone());
        match loader.map(|loader| Marker::of_loader(loader, self.expect)) {
            Ok(Ok(marker)) => self.under_way = Some((file, marker)),
            Ok(Err(_)) => self.conclude(file, Err(InputError::new("this is not a state log or a step log"))),
            Err(error) => self.conclude(file, Err(error)),
        }
    }

    fn conclude(&mut self, file: HandedIn, result: Result<(Assessment, Marker), InputError>) {
        let score = match &result {
            Ok((report, _)) => Some(self.scores.of(Some(&report.verdict))),
            Err(error) if error.lacks_puzzle => None,
            Err(_) => Some(self.scores.of(None)),
        };
        self.mark.add(MarkedFile { file, result, score });
    }
}
