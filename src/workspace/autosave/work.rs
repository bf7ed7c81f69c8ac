//! The pieces of work that are kept, and the words that tell them apart.

use super::{StoredRun, problem_of};
use crate::editing::draft::Draft;
use crate::input::printable;
use crate::lesson::OpenLesson;
use crate::practice::drive_move::DriveMove;
use crate::practice::quiz::{Score, SittingProgress};
use crate::problem::Problem;
use crate::problem::formats::native_text;
use crate::trace::{Bookmark, Strategy};
use crate::words::count;
use serde::{Deserialize, Serialize};

/// A window has at most one piece of each kind on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WorkKind {
    Draft,
    Run,
    Lesson,
    Quiz,
    Drive,
    Ink,
}

impl WorkKind {
    pub fn is_practice(self) -> bool {
        matches!(self, Self::Quiz | Self::Drive)
    }
}

/// Later releases must read this, so it may only gain variants, and fields with defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Work {
    /// The editor's board, in the native form, after any title as a comment.
    #[serde(alias = "Draft")]
    Board(String),
    /// The editor's typed text, with any mistakes.
    Text(String),
    Lesson {
        title: String,
        /// As its file would be.
        text: String,
    },
    /// A fork, or a run with bookmarks.
    #[serde(alias = "Notes")]
    Run {
        title: String,
        run: StoredRun,
        notes: Vec<Bookmark>,
        #[serde(default)]
        fork: Option<StoredFork>,
    },
    Quiz {
        title: String,
        run: StoredRun,
        progress: SittingProgress,
    },
    Drive {
        title: String,
        /// In the native form, with no comments.
        problem: String,
        strategy: Strategy,
        /// The names of the variables that must be taken first.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        order: Vec<String>,
        moves: Vec<DriveMove>,
    },
    /// The ink on runs and comparisons, as a lesson with a stop for each frame.
    Ink {
        frames: usize,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredFork {
    pub parent: StoredRun,
    /// The last choice made by hand, as `--steer` writes it.
    pub choice: String,
}

impl Work {
    /// Nothing, unless the draft holds something that is in no file.
    pub fn of_draft(draft: &Draft) -> Option<Self> {
        if !draft.is_unsaved() || !draft.has_work() {
            return None;
        }
        if let Some(text) = draft.text() {
            return Some(Self::Text(text.to_owned()));
        }
        let heading = draft.heading().map_or(String::new(), |heading| format!("# {}\n", printable(heading)));
        Some(Self::Board(heading + &native_text(draft.problem())))
    }

    /// Nothing, unless the lesson differs from its file.
    pub fn of_lesson(open_lesson: &OpenLesson) -> Option<Self> {
        if !open_lesson.is_unsaved() {
            return None;
        }
        Some(Self::Lesson { title: open_lesson.lesson().title.clone(), text: open_lesson.text().to_owned() })
    }

    pub fn kind(&self) -> WorkKind {
        match self {
            Self::Board(_) | Self::Text(_) => WorkKind::Draft,
            Self::Lesson { .. } => WorkKind::Lesson,
            Self::Run { .. } => WorkKind::Run,
            Self::Quiz { .. } => WorkKind::Quiz,
            Self::Drive { .. } => WorkKind::Drive,
            Self::Ink { .. } => WorkKind::Ink,
        }
    }

    pub fn name(&self) -> String {
        let name = match self {
            Self::Board(text) => name_of_board(text),
            Self::Text(text) => {
                let first_line = text.trim().lines().next().unwrap_or_default();
                format!("Your typed problem “{}”", start_of(first_line.strip_prefix("title ").unwrap_or(first_line)))
            }
            Self::Ink { frames, .. } => format!("Your ink on {}", count(*frames, "frame")),
            Self::Lesson { title, .. } => format!("Your lesson “{}”", start_of(title)),
            Self::Run { title, fork: Some(fork), notes, .. } if !notes.is_empty() => {
                format!("The fork {} of {}, with {}", fork.choice, start_of(title), count(notes.len(), "bookmark"))
            }
            Self::Run { title, fork: Some(fork), .. } => format!("The fork {} of {}", fork.choice, start_of(title)),
            Self::Run { title, notes, .. } => format!("{} on {}", count(notes.len(), "bookmark"), start_of(title)),
            Self::Quiz { title, progress, .. } => {
                let Score { right, attempted } = progress.score();
                format!("A score of {right} of {attempted} on {}", start_of(title))
            }
            Self::Drive { title, moves, .. } => {
                format!("A Drive of {} on {}", count(moves.len(), "move"), start_of(title))
            }
        };
        printable(&name)
    }

    /// What tells it from other work of the same name.
    pub fn particulars(&self) -> Vec<String> {
        let strategy_of = |run: &StoredRun| run.strategy().map(Strategy::in_words);
        match self {
            Self::Board(_) | Self::Ink { .. } => Vec::new(),
            Self::Text(text) => {
                let last_line = text.trim().lines().last().unwrap_or_default();
                vec![count(text.trim().lines().count(), "line"), format!("ends in “{}”", start_of(last_line))]
            }
            Self::Lesson { text, .. } => vec![count(text.chars().count(), "character")],
            Self::Run { run, notes, .. } => {
                let first_note = notes.iter().find(|bookmark| !bookmark.note.is_empty());
                let quote = first_note.map(|bookmark| format!("“{}”", start_of(&bookmark.note)));
                strategy_of(run).into_iter().chain(quote).collect()
            }
            Self::Quiz { run, .. } => strategy_of(run).into_iter().collect(),
            Self::Drive { strategy, .. } if strategy.arcs().is_some() => vec!["AC-3, arc by arc".to_owned()],
            Self::Drive { strategy, .. } => {
                let options = strategy.backtracking().unwrap_or_default().options();
                [vec!["Forward checking".to_owned()], options].concat()
            }
        }
    }

    /// The draft that a `Board` was taken from.
    pub fn board_draft(text: &str) -> Result<Draft, String> {
        Ok(Draft::unsaved_board(problem_of(text)?, heading_of(text)))
    }
}

fn start_of(text: &str) -> String {
    printable(text).chars().take(40).collect()
}

fn heading_of(board: &str) -> &str {
    board.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default()
}

fn name_of_board(text: &str) -> String {
    let Ok(Problem::Board(puzzle)) = problem_of(text) else { return "A damaged draft".to_owned() };
    let name = format!("Your {0}×{0} draft with {1}", puzzle.size(), count(puzzle.clues().count(), "clue"));
    match heading_of(text) {
        "" => name,
        heading => format!("{name}, “{}”", start_of(heading)),
    }
}
