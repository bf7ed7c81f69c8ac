//! The quiz and the Drive on screen, each with what the autosave needs to know of it.

use super::driving::Driving;
use super::predicting::Predicting;
use crate::editing::work_id::WorkId;
use crate::playback::run::Identity;
use crate::problem::formats::native_text;
use crate::trace::{ArcRule, Visits};
use crate::workspace::autosave::{StoredRun, Work};
use crate::workspace::document::Document;

/// A quiz belongs to one run.
pub struct QuizSession {
    pub id: WorkId,
    pub identity: Identity,
    pub run: StoredRun,
    title: String,
    pub predicting: Predicting,
}

impl QuizSession {
    pub fn new(document: &Document, predicting: Predicting) -> Self {
        Self {
            id: WorkId::fresh(),
            identity: document.run.identity.clone(),
            run: StoredRun::without_comments(&document.run),
            title: document.title(),
            predicting,
        }
    }

    /// Nothing, until a question has been answered.
    pub fn work(&self) -> Option<Work> {
        let progress = self.predicting.quiz.progress();
        if progress.is_empty() {
            return None;
        }
        Some(Work::Quiz { title: self.title.clone(), run: self.run.clone(), progress })
    }
}

/// A Drive belongs to a problem, whatever strategy the replay has.
pub struct DriveSession {
    pub id: WorkId,
    pub problem: String,
    title: String,
    pub driving: Driving,
}

impl DriveSession {
    pub fn new(document: &Document, arcs: Option<ArcRule>, visits: Visits, order: &[String]) -> Self {
        Self {
            id: WorkId::fresh(),
            problem: Self::key_of(document),
            title: document.puzzle_file.title(),
            driving: Driving::new(&document.run, arcs, visits, order),
        }
    }

    /// The open problem as a kept Drive names it.
    pub fn key_of(document: &Document) -> String {
        native_text(&document.run.trace.problem.without_comments())
    }

    /// Returns the work to keep, or `None` until a move has been made.
    pub fn work(&self) -> Option<Work> {
        let Driving { drive, moves, .. } = &self.driving;
        if moves.is_empty() {
            return None;
        }
        let strategy = drive.trace.apparent_strategy();
        Some(Work::Drive {
            title: self.title.clone(),
            problem: self.problem.clone(),
            strategy,
            order: drive.trace.listed_names(),
            moves: moves.clone(),
        })
    }
}
