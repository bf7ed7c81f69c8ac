//! The window. Each view owns its state and paints figures; whatever reaches beyond a view is an [`Action`].

mod action;
mod compare;
mod dialogs;
mod editor;
mod export_form;
mod generate_form;
mod jobs;
mod keys;
mod link;
mod notice;
mod opening;
pub mod platform;
mod player;
mod practice;
mod replay;
mod run;
mod saving;
mod settings;
mod theme;
mod top_bar;
mod widgets;

pub use opening::Launch;

use crate::trace::Strategy;
use action::{Action, Actions, View};
use compare::{ManyView, PairView};
use dialogs::Dialog;
use egui::{Context, Ui, ViewportCommand};
use notice::Notice;
use platform::{Deadline, Platform};
use replay::ReplayView;
use settings::Settings;

pub struct App {
    settings: Settings,
    platform: Platform,
    view: View,
    presenting: bool,
    /// The strategy of the top bar, which a new puzzle is recorded with.
    strategy: Strategy,
    shelf: opening::Shelf,
    replay: ReplayView,
    /// These two start from the replay, and start again when it is replaced.
    pair: Option<PairView>,
    practice: Option<practice::PracticeView>,
    many: ManyView,
    editor: editor::Editor,
    notice: Option<Notice>,
    dialog: Option<Dialog>,
    job: Option<jobs::Job>,
    /// Carried out in the next frame.
    waiting: Actions,
    closing: bool,
}

impl App {
    pub fn new(context: &eframe::CreationContext, platform: Platform, launch: Launch) -> Self {
        theme::install(&context.egui_ctx);
        let settings = Settings::load(context.storage);
        let (shelf, strategy) = (opening::Shelf::lecture(), launch.strategy.unwrap_or(Strategy::FC_NAIVE));
        let mut app = Self {
            replay: ReplayView::new(shelf.record(strategy), &settings),
            editor: editor::Editor::new(settings.draft.as_deref()),
            many: ManyView::default(),
            view: View::Replay,
            presenting: false,
            pair: None,
            practice: None,
            notice: None,
            dialog: None,
            job: None,
            waiting: Actions::new(),
            closing: false,
            settings,
            platform,
            strategy,
            shelf,
        };
        app.launch(launch);
        app
    }

    /// Gives each piece of unfinished work a share of this frame. Returns whether any is left.
    fn work(&mut self, deadline: Deadline, actions: &mut Actions) -> bool {
        if self.job.is_some() {
            self.advance_job(deadline, actions);
            return true;
        }
        match (self.view, &mut self.pair) {
            (View::Compare, Some(pair)) => pair.work(deadline),
            (View::Many, _) => self.many.work(deadline),
            (View::Edit, _) => self.editor.work(deadline),
            _ => self.replay.work(deadline),
        }
    }

    fn show_view(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let (settings, presenting) = (&mut self.settings, self.presenting);
        match self.view {
            View::Replay => self.replay.show(ui, settings, presenting, actions),
            View::Compare => {
                self.pair.get_or_insert_with(|| PairView::around(&self.replay)).show(ui, presenting, actions)
            }
            View::Many => self.many.show(ui, &self.replay.run.trace.puzzle, actions),
            View::Practice => {
                self.practice.get_or_insert_with(Default::default).show(ui, &mut self.replay.run, actions)
            }
            View::Edit => self.editor.show(ui, &self.replay.run.trace.puzzle, actions),
        }
    }

    fn watch_window(&mut self, context: &Context, actions: &mut Actions) {
        if context.input(|input| input.viewport().close_requested())
            && !self.closing
            && (self.replay.unsaved || self.is_saving())
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            actions.push(Action::Quit);
        }
        self.platform.report_unsaved(self.replay.unsaved);
        let files = if self.view == View::Many { platform::Purpose::Set } else { platform::Purpose::Open };
        self.platform.receive_dropped(context, files);
        actions.extend(self.platform.arrivals().map(|(purpose, sources)| Action::Load(purpose, sources)));
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        theme::follow(&context, &self.settings);
        let mut actions = std::mem::take(&mut self.waiting);
        self.watch_window(&context, &mut actions);
        self.read_keys(&context, &mut actions);
        let busy = self.work(Deadline::sharing(context.input(|input| input.unstable_dt)), &mut actions);
        // Keys and finished work take effect before anything is drawn, so input never waits a frame.
        self.apply_all(&context, &mut actions);
        if !self.presenting {
            self.top_bar(ui, &mut actions);
        }
        notice::show(ui, &mut self.notice, &mut actions);
        self.show_view(ui, &mut actions);
        self.show_dialog(&context, &mut actions);
        self.show_job(&context);
        if busy || !actions.is_empty() || self.job.is_some() {
            context.request_repaint();
        }
        self.apply_all(&context, &mut actions);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.draft = self.editor.draft();
        self.settings.store(storage);
    }

    fn auto_save_interval(&self) -> std::time::Duration {
        std::time::Duration::from_secs(3)
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
