//! What a view, a key or a dialog can ask of the app as a whole.

use super::App;
use super::compare::PairView;
use super::dialogs::Dialog;
use super::jobs::Job;
use super::notice::Notice;
use super::platform::{Purpose, Source};
use super::replay::ReplayView;
use super::run::Run;
use super::saving::Saving;
use crate::puzzle::Puzzle;
use crate::puzzle::formats::Guess;
use crate::study::library::Bundled;
use crate::trace::Strategy;
use egui::{Context, ViewportCommand};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Replay,
    Compare,
    Many,
    Practice,
    Edit,
}

pub type Actions = Vec<Action>;

pub enum Action {
    Show(View),
    Present(bool),
    Zoom(f32),
    Ask(Dialog),
    Tell(Notice),
    Start(Job),
    /// Asks the user for files.
    Browse(Purpose),
    Load(Purpose, Vec<Source>),
    OpenPath(Purpose, String),
    OpenText(String),
    OpenBundled(&'static Bundled),
    /// A document that has been read, to be put on screen.
    Install(Box<super::opening::Opened>),
    SetStrategy(Strategy),
    ChoosePuzzle(usize),
    SwitchGuess(Guess),
    ReplayPuzzle(String, Arc<Puzzle>),
    /// Puts a finished fork, or the parent of one, on screen.
    ReplayRun(Box<Run>),
    ComparePair(String, Arc<Puzzle>, [Strategy; 2]),
    /// Compares the replay with its natural rival, whatever was compared before.
    CompareAfresh,
    BeginFork,
    /// Saves the trace, and then does what was waiting for that.
    SaveTrace(Option<Box<Action>>),
    Save(Box<Saving>),
    SaveTo(String, Box<Saving>),
    DiscardNotes(Box<Action>),
    Quit,
}

impl Action {
    fn replaces_the_run(&self) -> bool {
        use Action::*;
        matches!(
            self,
            Install(_) | SetStrategy(_) | ChoosePuzzle(_) | SwitchGuess(_) | ReplayPuzzle(..) | ReplayRun(_) | Quit
        )
    }
}

impl App {
    pub(super) fn apply_all(&mut self, context: &Context, actions: &mut Actions) {
        while !actions.is_empty() {
            for action in std::mem::take(actions) {
                if let Err(message) = self.apply(context, action, actions) {
                    self.notice = Some(Notice::error(message));
                }
            }
        }
    }

    fn apply(&mut self, context: &Context, action: Action, then: &mut Actions) -> Result<(), String> {
        match action {
            Action::SetStrategy(strategy) if Some(strategy) == self.replay.run.own_strategy() => {}
            // One long job at a time: a file dropped during a save waits for it.
            Action::Quit if self.is_saving() => self.waiting.push(action),
            Action::Load(..) | Action::Start(_) | Action::SaveTo(..) if self.job.is_some() => self.waiting.push(action),
            _ if action.replaces_the_run() && self.replay.unsaved => {
                self.dialog = Some(Dialog::Unsaved(Box::new(action)))
            }
            Action::DiscardNotes(action) => {
                self.replay.unsaved = false;
                then.push(*action);
            }
            Action::Quit => {
                self.closing = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Action::Show(view) => self.show(view),
            Action::Present(presenting) => {
                self.presenting = presenting;
                context.send_viewport_cmd(ViewportCommand::Fullscreen(presenting));
            }
            Action::Zoom(zoom) => self.settings.zoom = zoom.clamp(0.7, 1.6),
            Action::Ask(dialog) => self.dialog = Some(dialog),
            Action::Tell(notice) => self.notice = Some(notice),
            Action::Start(job) => self.job = Some(job),
            Action::Browse(purpose) if self.platform.browse(context, purpose) => {}
            Action::Browse(purpose) => self.dialog = Some(Dialog::OpenPath(purpose, String::new())),
            Action::Load(purpose, sources) => self.load(purpose, sources),
            Action::OpenPath(purpose, path) => self.load(purpose, super::platform::sources_at(&path)?),
            Action::OpenText(text) => self.open_text(text, then)?,
            Action::OpenBundled(bundled) => then.push(Action::Install(super::opening::Opened::bundled(bundled)?)),
            Action::Install(opened) => self.install(*opened),
            Action::SetStrategy(strategy) => self.rerun(strategy),
            Action::ChoosePuzzle(index) => {
                self.shelf.choose(index);
                self.rerun(self.strategy);
                self.notice = self.shelf.notice();
            }
            Action::SwitchGuess(guess) => {
                self.shelf.reread(guess)?;
                self.rerun(self.strategy);
                self.notice = self.shelf.notice();
            }
            Action::ReplayPuzzle(name, puzzle) => {
                self.shelf = super::opening::Shelf::of(name, &puzzle);
                self.rerun(self.strategy);
                self.show(View::Replay);
            }
            Action::ReplayRun(run) => {
                self.replace_run(*run);
                self.show(View::Replay);
            }
            Action::ComparePair(name, puzzle, strategies) => {
                // The other views follow, unless that would cost the user their notes.
                if !self.replay.unsaved {
                    self.shelf = super::opening::Shelf::of(name, &puzzle);
                    self.rerun(strategies[0]);
                }
                self.pair = Some(PairView::new(strategies.map(|strategy| Run::record(puzzle.clone(), strategy))));
                self.show(View::Compare);
            }
            Action::CompareAfresh => (self.pair, self.view) = (None, View::Compare),
            Action::BeginFork => {
                if let Some(pair) = self.pair.as_ref().filter(|_| self.view == View::Compare) {
                    pair.hand_step_to(&mut self.replay.run);
                }
                self.show(View::Replay);
                self.replay.begin_fork()?;
            }
            Action::SaveTrace(after) => then.push(Action::Save(Saving::trace(&self.replay.run.trace, after))),
            Action::Save(saving) => self.ask_where(saving, then),
            Action::SaveTo(path, saving) => self.job = Some(Job::save(path, *saving)?),
        }
        Ok(())
    }

    pub(super) fn show(&mut self, view: View) {
        match (view, &mut self.practice) {
            (View::Edit, _) => self.editor.offer(&self.replay.run.trace.puzzle),
            (View::Practice, Some(practice)) if self.view != view => practice.resume(),
            _ => {}
        }
        self.view = view;
    }

    pub(super) fn rerun(&mut self, strategy: Strategy) {
        self.strategy = strategy;
        self.replace_run(self.shelf.record(strategy));
    }

    pub(super) fn replace_run(&mut self, run: Run) {
        self.strategy = run.trace.strategy.unwrap_or(self.strategy);
        self.replay = ReplayView::new(run, &self.settings).with_switches_of(&self.replay);
        (self.pair, self.notice) = (None, None);
        self.practice = self.practice.take().map(super::practice::PracticeView::restarted);
    }
}
