//! What a save would lose of the file that it replaces, and the question that is asked first.

use super::platform;
use super::saving::{Payload, Saving};
use super::widgets::{DialogOutcome, buttons};
use crate::files::{Authored, Inspection, TraceFormat};
use crate::input::printable;
use crate::lesson::{Lesson, OpenLesson};
use crate::problem::formats::FilePuzzles;
use crate::trace::{Bookmark, Trace};
use crate::workspace::overwriting::{OverwriteLoss, losses};
use egui::Ui;

/// A look at the file that a save is about to replace.
pub struct Replacing {
    inspection: Inspection,
    new: Authored,
    /// The run's bookmarks before they were edited. A file that holds just these is the run's own.
    own_bookmarks: Vec<Bookmark>,
    /// The text of the open lesson when it was last in a file of this name.
    own_lesson: Option<String>,
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Replacing {
    /// Returns `None` if there is no file at `path`.
    pub fn start(path: &str, saving: &Saving, open_lesson: Option<&OpenLesson>) -> Result<Option<Self>, String> {
        let Some(source) = platform::replaced_by(path) else { return Ok(None) };
        let mut own_bookmarks = Vec::new();
        let mut own_lesson = None;
        let mut at_hand = None;
        let new = match &saving.payload {
            Payload::Run(run) => {
                let format = TraceFormat::of_name(path)?;
                let unedited = Trace { bookmarks: run.saved_notes().to_vec(), ..run.trace.clone() };
                own_bookmarks = Authored::of_trace(&unedited, format).bookmarks;
                at_hand = Some(&*run.trace.problem);
                Authored::of_trace(&run.trace, format)
            }
            Payload::Puzzle(problem, title, form) => {
                Authored::of_bytes(path, &form.file(path, &FilePuzzles::of(vec![problem.clone()], title.clone()))?)
            }
            Payload::Text(text) | Payload::LessonForStudents(text) => Authored::of_bytes(path, text.as_bytes()),
            Payload::Lesson(text) => {
                let open = open_lesson.filter(|open_lesson| open_lesson.file() == Some(file_name(path)));
                own_lesson = open.and_then(OpenLesson::saved_text).map(str::to_owned);
                Authored::of_bytes(path, text.as_bytes())
            }
            _ => Authored::default(),
        };
        Ok(Some(Self { inspection: Inspection::new(path, source, at_hand), new, own_bookmarks, own_lesson }))
    }

    /// Nothing, while there is more of the file to look at.
    pub fn advance(&mut self) -> Option<Vec<OverwriteLoss>> {
        let mut old = self.inspection.advance()?;
        if old.bookmarks == self.own_bookmarks {
            old.bookmarks.clear();
        }
        if let Some(own) = &self.own_lesson
            && let Some(file) = &old.lesson
            && Lesson::read_to_edit(file).is_ok_and(|lesson| lesson.text() == *own)
        {
            old.lesson = None;
        }
        Some(losses(&old, &self.new))
    }
}

/// Enter chooses the answer that loses nothing, and `Item(0)` replaces the file.
pub fn ask(ui: &mut Ui, path: &str, losses: &[OverwriteLoss]) -> DialogOutcome {
    ui.heading(format!("Replace {}?", printable(file_name(path))));
    ui.label("Replacing it would lose:");
    for loss in losses {
        ui.label(format!("• {loss}"));
    }
    buttons(ui, "Choose another name…", true, &["Replace it"])
}
