//! Between the window and the autosave: what is handed to it in each frame, and what is restored from it.

use super::action::{Action, Notice, ViewName};
use super::dialogs::Dialog;
use super::state::App;
use crate::editing::draft::Draft;
use crate::lesson::{Lesson, OpenLesson};
use crate::replay::Move;
use crate::workspace::autosave::{Kept, StoredRun, Usage, Work, WorkKind, problem_of};
use crate::workspace::puzzle_file::PuzzleFile;

impl App {
    /// Hands the autosave all the work on screen. This comes before anything that could replace some of it.
    pub(super) fn keep_unsaved_work(&mut self) {
        let document = &mut self.document;
        let autosave = &mut self.autosave;
        let typed_notes = match &self.dialog {
            Some(Dialog::Note(step, note)) if !note.is_empty() => {
                Some(document.run.notes_with(*step, Some(note.clone())))
            }
            _ => None,
        };
        autosave.keep(WorkKind::Run, document.run_id, document.unsaved_run(typed_notes));
        autosave.keep(WorkKind::Draft, document.draft.id(), Work::of_draft(&document.draft));
        match &document.open_lesson {
            Some(open_lesson) => autosave.keep(WorkKind::Lesson, open_lesson.id, Work::of_lesson(open_lesson)),
            None => autosave.let_go(WorkKind::Lesson),
        }
        autosave.keep(WorkKind::Ink, document.ink.id, document.ink.work());
        self.views.practice.keep(autosave);
        if self.views.name == ViewName::Practice {
            self.views.practice.recall(document, autosave);
        }
    }

    /// Says where work has gone when it leaves the screen, and says when it cannot be kept.
    pub(super) fn tell_about_kept_work(&mut self) {
        let left = self.autosave.take_left().into_iter().rfind(|(kind, _)| !kind.is_practice());
        let kept = left.and_then(|(_, key)| self.autosave.find(&key));
        if let Some(cause) = self.autosave.take_refusal() {
            let text = format!("Unsaved work cannot be kept for the next start, so save it: {cause}");
            self.notice = Some(Notice::error(text));
        } else if let Some(kept) = kept
            && !self.presenting
        {
            let mut notice = self.notice.take().unwrap_or(Notice::info(""));
            let sentence = format!("Kept in the problem menu: {}.", kept.entry.work.name());
            notice.text = format!("{sentence} {}", notice.text).trim().to_owned();
            self.notice = Some(notice.offering("Back to it", Action::Restore(kept.key)));
        }
    }

    /// Puts the draft that was last being edited in the editor. Release 1.0 kept that among the settings.
    pub(super) fn resume_draft(&mut self) -> Result<(), String> {
        if let Some(board) = self.settings.draft.clone() {
            self.autosave.add_as_interrupted(Work::Board(board));
            if !self.autosave.has_unwritten_work() {
                self.settings.draft = None;
            }
        }
        match self.autosave.newest(|entry| entry.work.kind() == WorkKind::Draft && entry.window.is_some()) {
            Some(kept) => self.take_up(&kept),
            None => Ok(()),
        }
    }

    /// Offers the run or the lesson that an earlier window had on screen, unsaved, when it ended.
    pub(super) fn offer_interrupted_work(&mut self) {
        let is_offered = |kind| matches!(kind, WorkKind::Run | WorkKind::Lesson | WorkKind::Ink);
        let Some(kept) = self.autosave.newest(|entry| is_offered(entry.work.kind()) && entry.window.is_some()) else {
            return;
        };
        if self.is_on_screen_without_its_notes(&kept) {
            let step = self.document.run.step();
            let restored = self.take_up(&kept);
            self.document.run.go(Move::To(step));
            return self.report(restored);
        }
        let mut notice = self.notice.take().unwrap_or(Notice::info(""));
        notice.text = format!("Not saved, but kept: {}. {}", kept.entry.work.name(), notice.text).trim().to_owned();
        // A notice pushes the view down, so a button that discards would sit where a click is aimed at something else.
        self.notice = Some(notice.offering("Restore", Action::Restore(kept.key)));
    }

    /// After a reload, the address has brought the run back, but an address holds neither notes nor a fork's parent.
    fn is_on_screen_without_its_notes(&self, kept: &Kept) -> bool {
        let Work::Run { run, .. } = &kept.entry.work else { return false };
        self.autosave.was_left_by_this_tab(kept)
            && self.views.name == ViewName::Replay
            && *run == StoredRun::of(&self.document.run)
    }

    pub(super) fn discard(&mut self, key: &str) -> Result<(), String> {
        let work =
            self.autosave.discard(key).ok_or("Nothing is discarded, as another window has taken that work up.")?;
        let notice = Notice::info(format!("Discarded: {}.", work.name()));
        self.notice = Some(notice.offering("Undo", Action::KeepAgain(Box::new(work))));
        Ok(())
    }

    pub(super) fn restore(&mut self, key: &str) -> Result<(), String> {
        let kept =
            self.autosave.find(key).ok_or("That work is no longer kept: it has been restored, saved or discarded.")?;
        // Work that is open already keeps its place and its history. Practice may belong to a run that has left.
        if kept.usage != Usage::Here || kept.entry.work.kind().is_practice() || kept.entry.work.kind() == WorkKind::Ink
        {
            self.take_up(&kept)?;
        }
        self.show(match kept.entry.work.kind() {
            WorkKind::Draft => ViewName::Edit,
            WorkKind::Lesson | WorkKind::Ink => ViewName::Lesson,
            WorkKind::Run => ViewName::Replay,
            WorkKind::Quiz | WorkKind::Drive => ViewName::Practice,
        });
        Ok(())
    }

    fn take_up(&mut self, kept: &Kept) -> Result<(), String> {
        self.put_on_screen(kept).map_err(|cause| format!("Kept work cannot be restored: {cause}"))
    }

    fn put_on_screen(&mut self, kept: &Kept) -> Result<(), String> {
        let document = &mut self.document;
        let id = match &kept.entry.work {
            Work::Board(text) => document.resume_draft(Work::board_draft(text)?),
            Work::Text(text) => document.resume_draft(Draft::unsaved_text(text.clone())),
            Work::Lesson { text, .. } => {
                let lesson = Lesson::file_in(text).and_then(|file| Lesson::read_to_edit(&file));
                document.open_lesson.insert(OpenLesson::new(lesson.map_err(|error| error.to_string())?, None)).id
            }
            Work::Ink { text, .. } => {
                // The lesson is a copy, so the ink stays kept until it is discarded.
                let lesson = Lesson::file_in(text).and_then(|file| Lesson::read_to_edit(&file));
                document.open_lesson = Some(OpenLesson::new(lesson.map_err(|error| error.to_string())?, None));
                return Ok(());
            }
            Work::Run { title, run, notes, fork } => {
                document.restore_run(title, run, notes, fork.as_ref())?;
                self.run_replaced();
                self.document.run_id
            }
            Work::Quiz { title, run, progress } => {
                document.restore_run(title, run, &[], None)?;
                self.run_replaced();
                self.views.practice.restore_quiz(&self.document, progress.clone())
            }
            Work::Drive { title, problem, strategy, order, moves } => {
                document.open_puzzle_file(PuzzleFile::of(title.clone(), &problem_of(problem)?), document.strategy);
                self.run_replaced();
                self.views.practice.restore_drive(&self.document, strategy.arcs(), strategy.visits(), order, moves)
            }
        };
        self.autosave.resume(kept, id);
        Ok(())
    }
}
