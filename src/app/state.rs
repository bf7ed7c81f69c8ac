//! All that the window holds: the document, the views' own state, and whatever is under way.

use super::action::{Actions, Launch, Mode, Notice, Purpose, ViewName};
use super::address::Address;
use super::class_loading::ClassLoading;
use super::dialogs::Dialog;
use super::jobs::{Job, JobRequest};
use super::notice::Confirmation;
use super::platform::{InputFile, Platform};
use super::settings::Settings;
use super::shown::Shown;
use super::view::{Scope, Views};
use super::widgets;
use super::worksheet_form::WorksheetForm;
use crate::editing::work_id::WorkId;
use crate::playback::cards::Surface;
use crate::workspace::autosave::Autosave;
use crate::workspace::document::Document;
use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lifecycle {
    Starting,
    Running,
    /// It closes once the saves under way are done.
    Leaving,
    Closed,
}

pub struct App {
    pub(super) document: Document,
    pub(super) settings: Settings,
    pub(super) platform: Platform,
    pub(super) autosave: Autosave,
    pub(super) lifecycle: Lifecycle,
    pub(super) views: Views,
    /// The run that the window starts with when it is given nothing to open.
    pub(super) sample_run: Option<WorkId>,
    pub(super) presenting: bool,
    pub(super) is_blank: bool,
    pub(super) address: Address,
    /// The worksheet form as it was last sent.
    pub(super) worksheet: Option<Box<WorksheetForm>>,
    pub(super) notice: Option<Notice>,
    pub(super) confirmation: Option<Confirmation>,
    pub(super) dialog: Option<Dialog>,
    /// They run one at a time: a file dropped during a save waits for it.
    pub(super) jobs: VecDeque<Job>,
    /// These are carried out in the next frame.
    pub(super) waiting: Actions,
}

impl App {
    pub(super) fn shown(&mut self) -> Shown {
        self.views.current_mut().shown(&mut self.document)
    }

    /// The views, and what one of them may change.
    pub(super) fn views_and_scope<'a>(
        &'a mut self,
        context: &egui::Context,
        actions: &'a mut Actions,
    ) -> (&'a mut Views, Scope<'a>) {
        let surface = if widgets::is_narrow(context) {
            Surface::Phone
        } else if self.presenting {
            Surface::Projector
        } else {
            Surface::Desk
        };
        (&mut self.views, Scope { document: &mut self.document, settings: &mut self.settings, actions, surface })
    }

    pub(super) fn show(&mut self, view: ViewName) {
        self.views.end_what_if_and_pen();
        if view == ViewName::Edit {
            self.document.offer_to_editor();
        }
        let enters_practice = view == ViewName::Practice && self.views.name != view;
        self.views.name =
            if view == ViewName::Lesson && self.document.open_lesson.is_none() { ViewName::Replay } else { view };
        if enters_practice {
            self.keep_unsaved_work();
            self.views.practice.resume(&self.document.run);
        }
    }

    pub(super) fn practise(&mut self, mode: Mode) {
        self.views.practice.mode = mode;
        self.show(ViewName::Practice);
    }

    /// Follows each change of the document's run.
    pub(super) fn run_replaced(&mut self) {
        self.views.end_what_if_and_pen();
        self.views.replay = self.views.replay.for_another_run();
        self.views.pair = Default::default();
        self.notice = None;
        // The autosave has what was typed, with the run that it belongs to.
        if matches!(self.dialog, Some(Dialog::Note(..))) {
            self.dialog = None;
        }
    }

    pub(super) fn confirm(&mut self, text: &str) {
        self.confirmation = Some(Confirmation::new(text));
    }

    pub(super) fn load(&mut self, purpose: Purpose, sources: Vec<InputFile>, launch: Launch) {
        let are_slides = self.views.name == ViewName::Lesson && sources.iter().all(super::lesson::is_for_a_slide);
        if purpose == Purpose::Pictures || purpose == Purpose::Open && are_slides {
            let added = self.add_pictures(sources);
            return self.report(added);
        }
        if matches!(purpose, Purpose::Open | Purpose::Set | Purpose::Folder) && ClassLoading::suits(&sources) {
            return self.jobs.push_back(JobRequest::Class(Box::new(ClassLoading::new(sources, launch))).into());
        }
        self.jobs.push_back(Job::load(purpose, sources, launch, &self.document.run.trace.problem));
    }

    /// Whether something is on its way to the screen.
    pub(super) fn is_opening(&self) -> bool {
        self.address.awaited.is_some() || !self.jobs.is_empty() || !self.waiting.is_empty()
    }

    pub(super) fn is_saving(&self) -> bool {
        self.jobs.iter().any(Job::is_saving)
    }

    /// Ends the typing of a note, and keeps it.
    pub(super) fn finish_typed_note(&mut self) {
        if let Some(Dialog::Note(step, note)) = &self.dialog {
            if !note.is_empty() {
                self.document.set_note(*step, Some(note.clone()));
            }
            self.dialog = None;
        }
    }
}
