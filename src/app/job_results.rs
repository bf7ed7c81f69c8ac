//! Advances the first job, and takes in its result when it ends.

use super::action::{Action, Actions, Notice, Prompt, Purpose, ViewName};
use super::class::ClassView;
use super::dialogs::Dialog;
use super::dispatch::Applied;
use super::jobs::{JobRequest, Product};
use super::platform::{self, Host};
use super::saving::{Payload, Saving};
use super::state::{App, Lifecycle};
use super::writing::{Writing, Written};
use crate::deadline::Deadline;
use crate::words::list;

impl App {
    pub(super) fn advance_job(&mut self, host: Host, deadline: Deadline, then: &mut Actions) {
        let Some(mut job) = self.jobs.pop_front() else { return };
        let Some(ended) = deadline.until(|| job.advance().transpose()) else { return self.jobs.push_front(job) };
        let taken = ended.and_then(|product| self.take_in(host, job.task, product, then));
        if self.lifecycle == Lifecycle::Leaving && !self.is_saving() {
            // After a save that failed, or with another to come, the window stays.
            self.lifecycle = Lifecycle::Running;
            if taken.is_ok() && self.dialog.is_none() {
                then.push(Action::Quit);
            }
        }
        self.report(taken);
    }

    fn take_in(&mut self, host: Host, task: JobRequest, product: Product, then: &mut Actions) -> Applied {
        match product {
            Product::File(purpose, opened, path) => {
                if let Some(path) = path {
                    self.settings.remember(path);
                }
                match purpose {
                    Purpose::Side(side) => self.open_side(side, *opened)?,
                    _ => then.push(Action::Install(opened)),
                }
            }
            Product::Class(download, launch) => {
                self.views.class = Some(ClassView::new(download, *launch, &self.document));
                self.notice = None;
                self.show(ViewName::Class);
            }
            Product::Set(puzzles, remarks) => {
                if !puzzles.is_empty() {
                    self.views.many.use_puzzles(puzzles);
                    self.show(ViewName::Many);
                }
                self.notice = (!remarks.is_empty()).then(|| Notice::info(format!("{}.", list(&remarks))));
            }
            Product::Saved(Written::WouldLose(losses)) => {
                if let JobRequest::Save(writing) = task {
                    self.dialog = Some(Dialog::Replace(writing.path, writing.saving, losses));
                }
            }
            Product::Saved(Written::Whole) => {
                if let JobRequest::Save(writing) = task {
                    self.saved(host, *writing, then);
                }
            }
            Product::Fork(run) => {
                self.document.enter_fork(*run);
                self.run_replaced();
            }
            Product::Sheets(saving, remarks) => {
                self.notice = remarks.map(Notice::info);
                self.ask_where(host, saving);
            }
            Product::Puzzle(problem) => self.document.draft.take_generated(problem),
        }
        Ok(())
    }

    fn saved(&mut self, host: Host, Writing { path, saving, is_log, .. }: Writing, then: &mut Actions) {
        let document = &mut self.document;
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or(&path).to_owned();
        // An error about an earlier try is out of date.
        if self.notice.as_ref().is_some_and(|notice| notice.is_error) {
            self.notice = None;
        }
        match &saving.payload {
            Payload::Run(run) if is_log && !run.trace.bookmarks.is_empty() => {
                self.notice = Some(Notice::info("A log has no place for bookmarks. Save a .ron file to keep them."));
            }
            Payload::Run(run)
                if run.identity == document.run.identity && run.trace.bookmarks == document.run.trace.bookmarks =>
            {
                document.run.mark_as_saved();
            }
            Payload::Puzzle(_, Some(_), form) if !form.keeps_titles() => {
                let text = "This form of file has no place for a title, so your draft with its title stays kept too.";
                self.notice = Some(Notice::info(text));
            }
            Payload::Puzzle(problem, ..) if document.draft.holds(problem) => document.draft.saved_as(file_name),
            Payload::Lesson(text) if let Some(open_lesson) = &mut document.open_lesson => {
                open_lesson.saved_as(file_name, text.clone())
            }
            Payload::LessonForStudents(_) if let Some(open_lesson) = &mut document.open_lesson => {
                open_lesson.copy_for_students = Some(file_name);
                then.push(Action::Ask(Prompt::Link));
            }
            Payload::Export(export) if let Some(warning) = export.missing.warning(&file_name) => {
                self.notice = Some(Notice::info(warning))
            }
            Payload::Sheets(printer) if let Some(warning) = printer.missing.warning(&file_name) => {
                self.notice = Some(Notice::info(warning))
            }
            Payload::Quiz(writer) if let Some(warning) = writer.missing.warning(&file_name) => {
                self.notice = Some(Notice::info(warning))
            }
            Payload::Text(text) if document.draft.text() == Some(text) => document.draft.saved_as(file_name),
            _ => {}
        }
        if matches!(saving.payload, Payload::Run(_) | Payload::Puzzle(..) | Payload::Lesson(_))
            && let Some(path) = platform::full_path(&path)
        {
            self.settings.remember(path);
        }
        self.confirm(&format!("Saved {path}"));
        if let Some(next) = saving.next {
            self.ask_where(host, Box::new(Saving { sibling: Some(path), ..*next }));
        }
    }
}
