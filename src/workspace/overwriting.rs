//! What would be lost if one file replaced another. The commands and the window both ask here.

use crate::files::{Authored, LessonFile};
use crate::input::printable;
use crate::lesson::Lesson;
use crate::words::count;
use std::collections::HashSet;
use std::fmt;

/// Something that a person wrote, which the new file does not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OverwriteLoss {
    Lesson {
        title: Option<String>,
    },
    /// The lesson stays, but only as the copy for students.
    SpeakersNotes,
    Bookmarks {
        lost: usize,
        first_note: Option<String>,
    },
    Comments {
        first: String,
    },
    OtherOutput {
        first: String,
    },
    Unreadable,
}

/// Nothing, if `new` holds all that a person wrote in `old`.
pub fn losses(old: &Authored, new: &Authored) -> Vec<OverwriteLoss> {
    let mut losses = Vec::new();
    if let Some(lesson) = &old.lesson {
        losses.extend(loss_of_lesson(lesson, new.lesson.as_ref()));
    }
    let kept: HashSet<_> = new.bookmarks.iter().map(|bookmark| (bookmark.step, &bookmark.note)).collect();
    let lost: Vec<_> = old.bookmarks.iter().filter(|old| !kept.contains(&(old.step, &old.note))).collect();
    if !lost.is_empty() {
        let first_note = lost.iter().map(|bookmark| &bookmark.note).find(|note| !note.is_empty()).cloned();
        losses.push(OverwriteLoss::Bookmarks { lost: lost.len(), first_note });
    }
    let kept: HashSet<_> = new.comments.iter().collect();
    if let Some(first) = old.comments.iter().find(|comment| !kept.contains(comment)) {
        losses.push(OverwriteLoss::Comments { first: first.clone() });
    }
    if let Some(first) = &old.other_output {
        losses.push(OverwriteLoss::OtherOutput { first: first.clone() });
    }
    if old.is_unreadable {
        losses.push(OverwriteLoss::Unreadable);
    }
    losses
}

fn loss_of_lesson(old: &LessonFile, new: Option<&LessonFile>) -> Option<OverwriteLoss> {
    let whole = OverwriteLoss::Lesson { title: old.title.clone() };
    let Some(Ok(new)) = new.map(Lesson::read_to_edit) else { return Some(whole) };
    let Ok(old) = Lesson::read_to_edit(old) else { return Some(whole) };
    if holds(&new, &old) || holds(&new.for_students(), &old) {
        None
    } else if holds(&new, &old.for_students()) {
        Some(OverwriteLoss::SpeakersNotes)
    } else {
        Some(whole)
    }
}

fn holds(lesson: &Lesson, part: &Lesson) -> bool {
    lesson.title == part.title && part.stops.iter().all(|stop| lesson.stops.contains(stop))
}

/// Enough of a text to know it by.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    let start: String = text.chars().take(LONGEST).collect();
    let dots = if start.len() < text.len() { "…" } else { "" };
    format!("“{}{dots}”", printable(&start))
}

/// Words that follow "this would lose".
impl fmt::Display for OverwriteLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lesson { title: Some(title) } => write!(f, "the lesson {}", quoted(title)),
            Self::Lesson { title: None } => write!(f, "a lesson"),
            Self::SpeakersNotes => write!(f, "the lesson's notes for the speaker and its problems' comments"),
            Self::Bookmarks { lost, first_note: Some(note) } => {
                write!(f, "{} (noted {})", count(*lost, "bookmark"), quoted(note))
            }
            Self::Bookmarks { lost, first_note: None } => write!(f, "{}", count(*lost, "bookmark")),
            Self::Comments { first } => write!(f, "comments (such as {})", quoted(first)),
            Self::OtherOutput { first } => write!(f, "the log's other output (such as {})", quoted(first)),
            Self::Unreadable => write!(f, "text that cannot be read, which may hold someone's work"),
        }
    }
}
