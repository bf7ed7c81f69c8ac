//! One frame: what goes on even in a minimised window, and what is drawn.

use super::action::{Action, Actions, Launch, Notice, Purpose, ViewName};
use super::dialogs::{Conclusion, Surroundings};
use super::jobs::JobRequest;
use super::platform::{self, Host, Platform};
use super::settings::Settings;
use super::state::{App, Lifecycle};
use super::view::Views;
use super::{definitions, notice, slides, theme, widgets};
use crate::deadline::Deadline;
use crate::input::printable;
use crate::replay::Move;
use crate::trace::Strategy;
use crate::workspace::autosave::Autosave;
use crate::workspace::document::Document;
use crate::workspace::puzzle_file::PuzzleFile;
use egui::{Context, Ui, ViewportCommand};

impl App {
    pub fn new(context: &eframe::CreationContext, platform: Platform, launch: Launch) -> Self {
        theme::install(&context.egui_ctx);
        let (settings, damage) = Settings::load(context.storage, &platform);
        let document =
            Document::new(PuzzleFile::built_in(crate::library::SAMPLE), launch.strategy.unwrap_or(Strategy::FC_NAIVE));
        let mut app = Self {
            sample_run: Some(document.run_id),
            document,
            autosave: Autosave::open(Box::new(platform.storage())),
            lifecycle: Lifecycle::Starting,
            views: Views::new(&settings),
            presenting: false,
            is_blank: false,
            address: Default::default(),
            worksheet: None,
            notice: damage.map(Notice::error),
            confirmation: None,
            dialog: None,
            jobs: Default::default(),
            waiting: Actions::new(),
            settings,
            platform,
        };
        for result in [app.resume_draft(), app.launch(&context.egui_ctx, launch)] {
            app.report(result);
        }
        app
    }

    fn watch_closing(&mut self, context: &Context, actions: &mut Actions) {
        let is_closing =
            context.input(|input| input.viewport().close_requested()) && self.lifecycle != Lifecycle::Closed;
        if is_closing && (self.autosave.has_unwritten_work() || self.is_saving()) {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            actions.push(Action::Quit);
        }
    }

    /// Starts on the files that have been dropped, picked or fetched, and on an address that Back has led to.
    fn take_arrivals(&mut self, context: &Context) {
        if let Some(address) = self.platform.visited_address() {
            let opened = self.open_address(context, &address);
            self.report(opened);
        }
        for (purpose, sources) in self.platform.arrivals() {
            if purpose != Purpose::Hosted {
                self.load(purpose, sources, Launch::default());
            } else if self.address.awaited_file() == sources.first().map(|source| source.name.as_str())
                && let Some(link) = self.address.awaited.take()
            {
                self.load(Purpose::Open, sources, Launch::of_link(link));
            }
        }
    }

    /// Carries out what was asked, and keeps whatever that left unsaved.
    fn settle(&mut self, host: Host, actions: &mut Actions) {
        self.apply_all(host, actions);
        self.tell_about_kept_work();
        let has_unkept_work = self.autosave.has_unwritten_work() || self.is_saving();
        platform::report_unsaved(self.autosave.has_unsaved_changes(), has_unkept_work);
        if !self.jobs.is_empty() {
            host.context.request_repaint();
        }
    }

    /// Gives the view's unfinished work a share of this frame, unless a job needs it. Returns whether any is left.
    fn work(&mut self, context: &Context, actions: &mut Actions) -> bool {
        if !self.jobs.is_empty() {
            return true;
        }
        let (views, mut scope) = self.views_and_scope(context, actions);
        views.current_mut().work(&mut scope, deadline(context))
    }

    fn show_view(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let is_presenting = self.presenting;
        let (views, mut scope) = self.views_and_scope(ui.ctx(), actions);
        if views.current().is_a_slide_on(scope.surface) {
            slides::show(ui, views, &mut scope, is_presenting);
        } else {
            views.current_mut().show(ui, &mut scope);
        }
    }

    fn show_dialog(&mut self, host: Host, actions: &mut Actions) {
        let Some(dialog) = self.dialog.take() else { return };
        let surroundings = Surroundings { document: &self.document, site: &mut self.settings.site };
        match dialog.show(host.context, surroundings) {
            Conclusion::Open(dialog) => return self.dialog = Some(dialog),
            Conclusion::Replaced(dialog) => self.dialog = Some(dialog),
            Conclusion::Closed => {}
            Conclusion::Do(action) => actions.push(action),
            Conclusion::GoTo(step) => self.views.replay.jump(&mut self.document.run, Move::To(step)),
            Conclusion::Note(step, note) => self.document.set_note(step, note),
            Conclusion::Load(purpose, sources) => self.load(purpose, sources, Launch::default()),
            Conclusion::Save(saving) => self.ask_where(host, saving),
            Conclusion::SaveTo(path, saving) => {
                let started = self.start_saving(path, saving);
                self.report(started);
            }
            Conclusion::Worksheet(form) => {
                self.worksheet = Some(form.clone());
                self.jobs.push_back(JobRequest::Worksheet(Box::new(form.homework()), form).into());
            }
            Conclusion::Generate(form) => actions.push(self.views.edit.generate(form)),
        }
        host.context.request_repaint();
    }
}

/// The default puzzle must not stand in for the file that a link names.
fn show_loading(ui: &mut Ui, name: &str) {
    egui::CentralPanel::default().show(ui, |ui| {
        ui.centered_and_justified(|ui| ui.heading(format!("Loading {}…", printable(name))));
    });
}

fn deadline(context: &Context) -> Deadline {
    Deadline::sharing(context.input(|input| input.unstable_dt))
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        let host = Host { context, frame };
        let mut actions = std::mem::take(&mut self.waiting);
        self.watch_closing(context, &mut actions);
        if self.platform.has_left_full_screen() && self.presenting {
            self.is_blank = false;
            actions.push(Action::Present(false));
        }
        self.take_arrivals(context);
        self.advance_job(host, deadline(context), &mut actions);
        self.settle(host, &mut actions);
        if self.lifecycle == Lifecycle::Starting && !self.is_opening() {
            self.lifecycle = Lifecycle::Running;
            self.offer_interrupted_work();
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        let mut actions = Actions::new();
        let host = Host { context, frame };
        if context.cumulative_pass_nr() == 0 {
            platform::fit_screen(context);
        }
        theme::follow(context, &self.settings);
        definitions::watch_pointer(context);
        self.platform
            .receive_dropped(context, if self.views.name == ViewName::Many { Purpose::Set } else { Purpose::Open });
        // Keys take effect before anything is drawn, so input never waits a frame.
        if let Some(open) = &mut self.document.open_lesson {
            self.views.lesson.show_speakers_window(context, open);
        }
        self.read_keys(context, &mut actions);
        self.apply_all(host, &mut actions);
        widgets::set_drawing(context, self.settings.drawing);
        widgets::set_bits(context, self.settings.bits);
        if self.is_blank && self.dialog.is_none() {
            if slides::blank_page(ui) {
                self.is_blank = false;
                context.request_repaint();
            }
            return self.settle(host, &mut actions);
        }
        if let Some(name) = self.address.awaited_file() {
            return show_loading(ui, name);
        }
        let busy = self.work(context, &mut actions);
        if !self.presenting && widgets::is_narrow(context) {
            self.phone_bar(ui, &mut actions);
        } else if !self.presenting {
            let is_strategy_cut = self.top_bar(ui, &mut actions);
            self.lesson_bar(ui, &mut actions);
            self.options_bar(ui, is_strategy_cut, &mut actions);
        }
        if !self.presenting {
            self.class_bar(ui, &mut actions);
        }
        notice::show(ui, &mut self.notice, &mut actions);
        self.show_view(ui, &mut actions);
        widgets::show_reader(context);
        self.show_dialog(host, &mut actions);
        if self.jobs.front_mut().is_some_and(|job| job.show(context)) {
            self.jobs.pop_front();
            self.lifecycle = Lifecycle::Running;
        }
        notice::confirm(context, &mut self.confirmation);
        definitions::show_at_pointer(ui);
        if busy || !actions.is_empty() {
            context.request_repaint();
        }
        self.settle(host, &mut actions);
        self.let_address_follow();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.store(storage);
        self.autosave.renew();
        self.keep_unsaved_work();
    }

    /// On macOS, Cmd+Q comes with no close request, and so does not wait for a save.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        for job in self.jobs.iter_mut().filter(|job| job.is_saving()) {
            while let Ok(None) = job.advance() {}
        }
    }

    fn auto_save_interval(&self) -> std::time::Duration {
        std::time::Duration::from_secs(3)
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
