//! Carries out actions.

use super::action::{Action, Actions, Launch, Notice, Prompt, ViewName};
use super::dialogs::{Dialog, FileRequest};
use super::jobs::JobRequest;
use super::opening;
use super::platform::{self, Host};
use super::saving::Saving;
use super::shown::FAULTY_TEXT;
use super::state::{App, Lifecycle};
use super::worksheet_form::WorksheetForm;
use super::writing::Writing;
use crate::compare::pair::{Pair, PairPicture};
use crate::figure::Drawing;
use crate::generate::puzzles::PuzzleGenerator;
use crate::library;
use crate::playback::fork::Fork;
use crate::replay::Move;
use crate::trace::Strategy;
use crate::workspace::document::Document;
use crate::workspace::link::Link;
use crate::workspace::puzzle_file::PuzzleFile;
use egui::ViewportCommand;

pub(super) type Applied = Result<(), String>;

impl App {
    pub(super) fn apply_all(&mut self, host: Host, actions: &mut Actions) {
        while !actions.is_empty() {
            for action in std::mem::take(actions) {
                self.keep_unsaved_work();
                let applied = self.apply(host, action, actions);
                self.report(applied);
            }
        }
        self.keep_unsaved_work();
    }

    pub(super) fn report(&mut self, result: Applied) {
        if let Err(message) = result {
            self.notice = Some(Notice::error(message));
        }
    }

    fn apply(&mut self, host: Host, action: Action, then: &mut Actions) -> Applied {
        match action {
            Action::Quit if self.is_saving() => self.lifecycle = Lifecycle::Leaving,
            Action::Quit if self.autosave.has_unwritten_work() => {
                // The question must be seen, also when a minimised window is closed.
                host.context.send_viewport_cmd(ViewportCommand::Minimized(false));
                host.context.send_viewport_cmd(ViewportCommand::Focus);
                // Wayland ignores both of those. There a window can only ask the desktop to bring it forward.
                let attention = egui::UserAttentionType::Critical;
                host.context.send_viewport_cmd(ViewportCommand::RequestUserAttention(attention));
                self.finish_typed_note();
                self.dialog = Some(Dialog::QuitUnkept);
            }
            Action::Quit | Action::QuitAnyway => {
                self.lifecycle = Lifecycle::Closed;
                host.context.send_viewport_cmd(ViewportCommand::Close);
            }
            Action::Show(view) if self.views.name == ViewName::Lesson && view != ViewName::Lesson => {
                then.push(Action::Explore(Some(view)))
            }
            Action::Show(ViewName::Compare) if self.is_at_untouched_sample() => {
                self.document.open_puzzle_file(PuzzleFile::built_in(library::MERIT_CASE), Strategy::FC_NAIVE);
                self.run_replaced();
                self.show_whole_trees();
            }
            Action::Show(ViewName::Class) => {
                // Any notice is about the student's log that is being left.
                self.notice = None;
                self.show(ViewName::Class);
            }
            Action::Show(view) => {
                self.mention_draft_left_behind(view);
                self.show(view);
            }
            Action::Present(presenting) => {
                self.presenting = presenting;
                self.views.end_what_if_and_pen();
                self.notice = None;
                // Leaving present mode must not put them on the projector.
                self.views.lesson.shows_notes = false;
                platform::fill_screen(host.context, presenting);
            }
            Action::Zoom(zoom) => self.settings.zoom = zoom.clamp(0.7, 1.6),
            Action::SwitchDrawing => self.switch_drawing(),
            Action::Ask(Prompt::Export | Prompt::Link) | Action::Worksheet(_) if self.views.name == ViewName::Class => {
                return Err(super::class::NO_RUN.to_owned());
            }
            Action::Ask(prompt) => self.dialog = Some(self.dialog_for(host, prompt)?),
            Action::Tell(notice) => self.notice = Some(notice),
            Action::Confirm(text) => self.confirm(&text),
            Action::Browse(purpose) => {
                if let Some(chooser) = self.platform.browse(host, purpose) {
                    self.dialog = Some(Dialog::System(chooser, FileRequest::Open(purpose)));
                }
            }
            Action::OpenPath(purpose, path) => {
                self.load(purpose, platform::sources_at(&path)?, Launch::default());
            }
            Action::OpenText(text) if Link::is_likely(&text) => {
                if let Some(link) = Link::parse(&text)? {
                    self.open_link(host.context, link)?;
                }
            }
            Action::OpenText(text) => then.push(opening::text(text, &self.document.run.trace.problem)?),
            Action::OpenBundled(entry) => then.push(opening::bundled(entry, Launch::default())?),
            Action::OpenLogOf(student) => self.open_log_of(student)?,
            Action::Install(opened) => self.install(*opened)?,
            Action::AddStop => self.add_stop(host.context).map_err(|cause| format!("Not added: {cause}."))?,
            Action::AddText => self.add_text().map_err(|cause| format!("Not added: {cause}."))?,
            Action::Explore(view) => {
                self.explore();
                self.show(view.unwrap_or(self.views.name));
            }
            Action::ReplaceStop => {
                self.replace_stop(host.context).map_err(|cause| format!("Not replaced: {cause}."))?
            }
            Action::CloseLesson => self.show_lesson(None),
            Action::SetStrategy(strategy) if Some(strategy) == self.document.run.trace.strategy() => {
                self.document.pair = None;
            }
            Action::SetStrategy(strategy) => {
                strategy.suits(&self.document.run.trace.problem).map_err(|cause| format!("Not changed: {cause}."))?;
                let set_aside = self.document.set_strategy(strategy);
                self.run_switched(set_aside);
            }
            Action::Steer(steering) => {
                let set_aside = self.document.steer(&steering).map_err(|cause| format!("Not changed: {cause}."))?;
                self.run_switched(set_aside);
            }
            Action::BringBack(index) => {
                let set_aside = self.document.bring_back(index);
                self.run_switched(set_aside);
                if matches!(self.views.name, ViewName::Many | ViewName::Edit | ViewName::Lesson | ViewName::Class) {
                    self.show(ViewName::Replay);
                }
            }
            Action::ChoosePuzzle(index) => {
                self.document.puzzle_file.choose(index);
                self.document.reopen();
                self.puzzle_replaced();
            }
            Action::SwitchGuess(guess) => {
                self.document.puzzle_file.reread(guess)?;
                self.document.reopen();
                self.puzzle_replaced();
            }
            Action::Restore(key) => self.restore(&key)?,
            Action::Discard(key) => {
                self.discard(&key)?;
                then.push(Action::Ask(Prompt::Kept));
            }
            Action::KeepAgain(work) => self.autosave.add(*work),
            Action::Practise(mode) => self.practise(mode),
            Action::EditOpenPuzzle => self.document.edit_open_puzzle(),
            Action::NewDraft(Some(size)) => self.document.draft.start_blank(size),
            Action::NewDraft(None) => self.document.draft.start_text(),
            Action::ReplayDraft if self.document.draft.mistake().is_some() => return Err(FAULTY_TEXT.to_owned()),
            Action::ReplayDraft => {
                let puzzle_file = PuzzleFile::of(self.document.draft.title().to_owned(), self.document.draft.problem());
                self.document.open_puzzle_file(puzzle_file, self.document.strategy);
                self.run_replaced();
                self.show(ViewName::Replay);
            }
            Action::Generate { size, seed, criteria } => {
                self.jobs.push_back(JobRequest::Generate(Box::new(PuzzleGenerator::new(size, seed, criteria))).into());
            }
            Action::ComparePair(name, problem, strategies) => {
                if problem != self.document.run.trace.problem {
                    self.document.open_puzzle_file(PuzzleFile::of(name, &problem), strategies[0]);
                    self.run_replaced();
                }
                let runs = strategies.map(|strategy| self.document.puzzle_file.record(strategy));
                self.compare(Some(Pair::new(runs)));
            }
            Action::CompareAfresh => self.compare(None),
            Action::AskWhatIf => self.ask_what_if(host.context),
            Action::LeaveWhatIf => self.views.end_what_if_and_pen(),
            Action::Pen(command) => super::pen::obey(command, &mut self.views, &mut self.document),
            Action::BeginFork => self.begin_fork()?,
            Action::Fork(step, decision) => {
                let document = &self.document;
                let fork = Fork::new(document.run.trace.clone(), step, decision, document.expectation.strategy());
                self.jobs.push_back(JobRequest::Fork(Box::new(fork)).into());
            }
            Action::LeaveFork => {
                self.document.leave_fork();
                self.run_replaced();
            }
            Action::Save(None) if self.views.name == ViewName::Compare => {
                self.ask_which_side("Save which run?", Action::Save)
            }
            Action::Save(side) => {
                let saving = Saving::of(self.shown().side(side), self.views.edit.form)?;
                self.ask_where(host, saving);
            }
            Action::Worksheet(None) if self.views.name == ViewName::Compare => {
                self.ask_which_side("A worksheet for which run?", Action::Worksheet);
            }
            Action::Worksheet(side) => {
                let form =
                    WorksheetForm::new(&self.shown().side(side), self.document.strategy, self.worksheet.as_deref())?;
                self.dialog = Some(Dialog::Worksheet(Box::new(form)));
            }
            Action::SaveForStudents => {
                let saving = Saving::for_students(self.shown())?;
                self.ask_where(host, saving);
            }
        }
        Ok(())
    }

    fn switch_drawing(&mut self) {
        let problem = &self.document.run.trace.problem;
        match self.settings.drawing {
            _ if !Drawing::can_be_graph(problem) => self.confirm("This is too large to be read as a graph."),
            _ if !Drawing::has_choice(problem) => self.confirm("This is the graph. It has no other picture."),
            Drawing::Usual => self.settings.drawing = Drawing::Graph,
            Drawing::Graph => self.settings.drawing = Drawing::Usual,
        }
    }

    fn run_switched(&mut self, set_aside: bool) {
        self.run_replaced();
        if set_aside {
            self.run_set_aside();
        }
    }

    pub(super) fn compare(&mut self, pair: Option<Pair>) {
        self.document.pair = pair;
        self.views.pair = Default::default();
        self.show(ViewName::Compare);
    }

    pub(super) fn show_whole_trees(&mut self) {
        self.document.pair().picture = PairPicture::WholeTrees;
        self.show(ViewName::Compare);
    }

    /// MRV wins on the sample only by luck, so Compare starts with another puzzle unless someone has used the sample.
    fn is_at_untouched_sample(&self) -> bool {
        let Document { run, run_id, pair, .. } = &self.document;
        let is_sample = self.sample_run == Some(*run_id) && self.views.name == ViewName::Replay;
        is_sample && run.step() == 0 && !run.has_unsaved_work() && pair.is_none()
    }

    fn begin_fork(&mut self) -> Applied {
        let document = &mut self.document;
        if self.views.name == ViewName::Compare
            && let Some(pair) = &document.pair
        {
            let side = pair.runs.iter().find(|side| side.identity == document.run.identity);
            document.run.go(Move::To(side.map_or(document.run.step(), |side| side.step())));
        }
        self.show(ViewName::Replay);
        self.views.replay.begin_fork(&mut self.document.run)
    }

    pub(super) fn start_saving(&mut self, path: String, saving: Box<Saving>) -> Applied {
        let writing = Writing::start(path, saving, self.document.open_lesson.as_ref())?;
        self.jobs.push_back(JobRequest::Save(Box::new(writing)).into());
        Ok(())
    }
}
