//! Questions that need an answer before anything else happens.

use super::App;
use super::action::{Action, Actions};
use super::export_form::ExportForm;
use super::generate_form::GenerateForm;
use super::link::Link;
use super::notice::Notice;
use super::platform::{self, Purpose};
use super::run::{Move, Run};
use super::saving::Saving;
use super::widgets::{primary, text_field};
use crate::trace::{MAX_NOTE, Step};
use crate::words::number;
use egui::{Context, Frame, Grid, Id, Modal, RichText, ScrollArea, TextEdit, Ui};

pub enum Dialog {
    Keys,
    GoTo(String),
    Note(Step, String),
    OpenPath(Purpose, String),
    SavePath(String, Box<Saving>),
    /// The action would drop bookmarks that are not saved.
    Unsaved(Box<Action>),
    Picker,
    Link,
    Export(ExportForm),
    Generate(GenerateForm),
}

/// How a frame of a dialog ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    None,
    Yes,
    /// The dialog's second choice, such as Discard.
    Other,
    Cancel,
}

pub fn frame(context: &Context) -> Frame {
    Frame::popup(&context.global_style()).inner_margin(18)
}

/// The row of buttons at the foot. Enter is the first of them, unless another has the focus.
pub fn buttons(ui: &mut Ui, yes: &str, allowed: bool, other: Option<&str>) -> Answer {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        let confirmed = ui.add_enabled_ui(allowed, |ui| primary(ui, yes)).inner;
        let declined = other.is_some_and(|other| ui.button(other).clicked());
        let cancelled = ui.button("Cancel").clicked();
        let free = ui.memory(|memory| memory.focused().is_none());
        match () {
            _ if declined => Answer::Other,
            _ if cancelled => Answer::Cancel,
            _ if confirmed || allowed && free && ui.input(|input| input.key_pressed(egui::Key::Enter)) => Answer::Yes,
            _ => Answer::None,
        }
    });
    row.inner
}

impl Dialog {
    pub fn export(run: &Run) -> Self {
        Self::Export(ExportForm::new(run))
    }
}

impl App {
    pub(super) fn show_dialog(&mut self, context: &Context, actions: &mut Actions) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(&dialog)))).frame(frame(context)).show(
            context,
            |ui| {
                ui.set_width((context.content_rect().width() - 60.0).clamp(100.0, 560.0));
                let room = (context.content_rect().height() - 60.0).max(60.0);
                ScrollArea::vertical()
                    .max_height(room)
                    .min_scrolled_height(room)
                    .show(ui, |ui| self.ask(ui, &mut dialog, actions))
                    .inner
            },
        );
        // A stray click outside must not throw away a half-written note.
        let dismissed = if matches!(dialog, Dialog::Note(..)) {
            context.input(|i| i.key_pressed(egui::Key::Escape))
        } else {
            modal.should_close()
        };
        match modal.inner {
            Answer::None if !dismissed => self.dialog = Some(dialog),
            Answer::None | Answer::Cancel => context.request_repaint(),
            answer => {
                self.conclude(context, dialog, answer == Answer::Yes, actions);
                context.request_repaint();
            }
        }
    }

    fn link(&self) -> Option<String> {
        let run = &self.replay.run;
        let strategy = run.trace.strategy.filter(|_| run.parent.is_none())?;
        let link = Link { puzzle: (*run.trace.puzzle).clone(), strategy, step: run.step() };
        Some(link.address(&platform::site().unwrap_or_else(|| self.settings.site.clone())))
    }

    fn ask(&mut self, ui: &mut Ui, dialog: &mut Dialog, actions: &mut Actions) -> Answer {
        let trace = &self.replay.run.trace;
        match dialog {
            Dialog::Keys => {
                ui.heading("Keys");
                ui.spacing_mut().interact_size.y = 0.0;
                Grid::new("keys").spacing([24.0, 5.0]).show(ui, |ui| {
                    for (keys, meaning) in super::keys::HELP {
                        ui.label(super::widgets::bold(keys));
                        ui.label(meaning);
                        ui.end_row();
                    }
                });
                if primary(ui, "Close") { Answer::Cancel } else { Answer::None }
            }
            Dialog::GoTo(text) => {
                ui.heading("Go to a step");
                text_field(ui, &format!("From 0 to {}", number(trace.steps())), TextEdit::singleline(text));
                buttons(ui, "Go", parse_step(text).is_some_and(|step| step <= trace.steps()), None)
            }
            Dialog::Note(step, note) => {
                ui.heading(format!("Bookmark at step {}", number(*step)));
                text_field(ui, "Note", TextEdit::singleline(note).char_limit(MAX_NOTE));
                buttons(ui, "Keep", true, trace.bookmark_at(*step).map(|_| "Remove"))
            }
            Dialog::OpenPath(_, path) => {
                ui.heading("Open");
                text_field(ui, "Path", TextEdit::singleline(path));
                ui.label(RichText::new("You can also drop a file on the window, or paste a puzzle.").weak());
                buttons(ui, "Open", !path.trim().is_empty(), None)
            }
            Dialog::SavePath(path, saving) => {
                ui.heading("Save");
                text_field(ui, "Path", TextEdit::singleline(path));
                let exists = platform::exists(&saving.completed(&platform::typed_path(path)));
                ui.label(RichText::new(if exists { "A file of that name exists." } else { "" }).weak());
                buttons(ui, if exists { "Replace" } else { "Save" }, !path.trim().is_empty(), None)
            }
            Dialog::Unsaved(_) => {
                ui.heading("Your bookmarks are not saved");
                ui.label("They belong to the run on screen, and go when it does.");
                buttons(ui, "Save first…", true, Some("Discard them"))
            }
            Dialog::Picker => self.picker(ui, actions),
            Dialog::Link => {
                ui.heading("Copy a link");
                let Some(link) = self.link() else {
                    ui.label("A link holds a puzzle, a strategy and a step, so it cannot hold a fork or a log. Save the trace instead.");
                    return buttons(ui, "Copy", false, None);
                };
                if platform::site().is_none() {
                    text_field(
                        ui,
                        "Where your course hosts the web version",
                        TextEdit::singleline(&mut self.settings.site),
                    );
                }
                ui.label(RichText::new(link.chars().take(400).collect::<String>()).monospace().weak());
                buttons(ui, "Copy", true, None)
            }
            Dialog::Export(form) => form.show(ui, trace),
            Dialog::Generate(form) => form.show(ui),
        }
    }

    fn picker(&self, ui: &mut Ui, actions: &mut Actions) -> Answer {
        ui.heading("Choose a puzzle");
        let mut chosen = None;
        ScrollArea::vertical().max_height(400.0).auto_shrink([false, true]).show_rows(
            ui,
            27.0,
            self.shelf.puzzles(),
            |ui, rows| {
                chosen = rows
                    .filter(|&index| {
                        ui.selectable_label(index == self.shelf.index, self.shelf.describe(index)).clicked()
                    })
                    .last();
            },
        );
        actions.extend(chosen.map(Action::ChoosePuzzle));
        if ui.button("Cancel").clicked() || chosen.is_some() { Answer::Cancel } else { Answer::None }
    }

    fn conclude(&mut self, context: &Context, dialog: Dialog, yes: bool, actions: &mut Actions) {
        match dialog {
            Dialog::GoTo(text) => self.replay.jump(Move::To(parse_step(&text).unwrap_or(0))),
            Dialog::Note(step, note) => self.replay.set_bookmark(step, yes.then_some(note)),
            Dialog::OpenPath(purpose, path) => actions.push(Action::OpenPath(purpose, platform::typed_path(&path))),
            Dialog::SavePath(path, saving) => {
                actions.push(Action::SaveTo(saving.completed(&platform::typed_path(&path)), saving))
            }
            Dialog::Unsaved(action) if yes => actions.push(Action::SaveTrace(Some(action))),
            Dialog::Unsaved(action) => actions.push(Action::DiscardNotes(action)),
            Dialog::Link => {
                context.copy_text(self.link().unwrap_or_default());
                actions.push(Action::Tell(Notice::info("The link is on the clipboard.")));
            }
            Dialog::Export(form) => actions.push(form.action(&self.replay.run.trace)),
            Dialog::Generate(form) => actions.push(self.editor.generate(form)),
            Dialog::Keys | Dialog::Picker => {}
        }
    }
}

fn parse_step(text: &str) -> Option<Step> {
    text.replace([',', '_', ' '], "").parse().ok()
}
