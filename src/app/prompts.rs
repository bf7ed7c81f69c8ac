//! Makes the dialog for each question that the window asks.

use super::action::{Action, Actions, Prompt, Purpose, ViewName};
use super::dialogs::{Dialog, FileRequest};
use super::export_form::ExportForm;
use super::kept_list::KeptList;
use super::link_form::LinkForm;
use super::order_form::OrderForm;
use super::platform::Host;
use super::saving::Saving;
use super::shown::FAULTY_TEXT;
use super::start_form::StartForm;
use super::state::App;
use crate::trace::MAX_BOOKMARKS;
use crate::workspace::link::{Link, Target};

impl App {
    pub(super) fn dialog_for(&mut self, host: Host, prompt: Prompt) -> Result<Dialog, String> {
        let run = &self.document.run;
        Ok(match prompt {
            Prompt::Keys => Dialog::Keys,
            Prompt::Glossary => Dialog::Glossary,
            Prompt::Start => Dialog::Start(StartForm::new(run)),
            Prompt::Order => Dialog::Order(OrderForm::new(&self.document)),
            Prompt::GoTo => Dialog::GoTo(String::new()),
            Prompt::Note => match run.trace.bookmark_at(run.step()) {
                Some(bookmark) => Dialog::Note(bookmark.step, bookmark.note.clone()),
                None if run.trace.bookmarks.len() < MAX_BOOKMARKS => Dialog::Note(run.step(), String::new()),
                None => return Err("A trace holds at most 10,000 bookmarks.".to_owned()),
            },
            Prompt::TypedPath => Dialog::OpenPath(Purpose::Open, String::new()),
            Prompt::Picker => Dialog::Picker,
            Prompt::Link => Dialog::Link(self.link_form()),
            Prompt::Kept => Dialog::Kept(KeptList::new(self.autosave.list())),
            Prompt::Export if self.views.name == ViewName::Edit && self.document.draft.mistake().is_some() => {
                return Err(FAULTY_TEXT.to_owned());
            }
            Prompt::Export => {
                let mut none = Actions::new();
                let (views, scope) = self.views_and_scope(host.context, &mut none);
                let mut additions = views.current().additions(&scope);
                if let Some(frame) = super::pen::run_frame(views, scope.document) {
                    additions.ink = scope.document.ink.on_runs_of(&frame);
                }
                Dialog::Export(Box::new(ExportForm::new(self.shown(), additions, &self.settings)))
            }
            Prompt::Generate => Dialog::Generate(self.views.edit.criteria),
        })
    }

    fn link_form(&mut self) -> LinkForm {
        let link = self.shown().link(self.document.strategy);
        if self.views.name == ViewName::Replay {
            return LinkForm::new(link.map(|link| self.views.replay.with_own_view(link)), false);
        }
        if self.views.name != ViewName::Lesson {
            return LinkForm::new(link, false);
        }
        let Some(open_lesson) = &self.document.open_lesson else { return LinkForm::new(link, false) };
        if let Some(hosted) = self.link_to_lesson()
            && !open_lesson.is_unsaved()
        {
            return LinkForm::new(Ok(hosted), false);
        }
        let saved_copy = open_lesson.copy_for_students.clone().map(|name| Link::to(Target::File(name)));
        let link = saved_copy.map_or(link, Ok).map(|link| Link { stop: open_lesson.stop_index(), ..link });
        LinkForm::new(link, true)
    }

    pub(super) fn ask_which_side(&mut self, heading: &'static str, action: fn(Option<usize>) -> Action) {
        self.dialog = Some(Dialog::Side { heading, names: self.document.pair().names(), action });
    }

    pub(super) fn ask_where(&mut self, host: Host, saving: Box<Saving>) {
        self.dialog = Some(Dialog::System(self.platform.choose_target(host, &saving.name), FileRequest::Save(saving)));
    }
}
