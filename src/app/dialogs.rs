//! Questions that need an answer before anything else happens.

use super::action::{Action, Notice, Purpose};
use super::export_form::ExportForm;
use super::generate_form::GenerateForm;
use super::kept_list::KeptList;
use super::link_form::LinkForm;
use super::order_form::OrderForm;
use super::platform::{self, FileChoice, FileChooser, InputFile};
use super::replacing;
use super::saving::Saving;
use super::shortcuts;
use super::start_form::StartForm;
use super::widgets::{self, DialogOutcome, buttons, primary, text_field};
use super::worksheet_form::WorksheetForm;
use crate::trace::{MAX_NOTE, Step};
use crate::words::number;
use crate::workspace::document::Document;
use crate::workspace::overwriting::OverwriteLoss;
use crate::workspace::puzzle_file::PuzzleFile;
use egui::{Context, Id, Key, Modal, RichText, ScrollArea, TextEdit, Ui};

/// What the system's file dialog is open for.
pub enum FileRequest {
    Open(Purpose),
    Save(Box<Saving>),
}

pub enum Dialog {
    Keys,
    Glossary,
    GoTo(String),
    Start(StartForm),
    Order(OrderForm),
    Note(Step, String),
    /// The system's file dialog is open, beside a window that goes on drawing.
    System(FileChooser, FileRequest),
    OpenPath(Purpose, String),
    SavePath(String, Box<Saving>),
    /// The save would lose these from the file at this path.
    Replace(String, Box<Saving>, Vec<OverwriteLoss>),
    /// Quitting would lose work that the storage has refused.
    QuitUnkept,
    Kept(KeptList),
    /// The action takes one run, and a comparison shows two.
    Side {
        heading: &'static str,
        names: [String; 2],
        action: fn(Option<usize>) -> Action,
    },
    Picker,
    Link(LinkForm),
    Export(Box<ExportForm>),
    Generate(GenerateForm),
    Worksheet(Box<WorksheetForm>),
}

/// How a frame leaves a dialog.
pub enum Conclusion {
    Open(Dialog),
    Replaced(Dialog),
    Closed,
    Do(Action),
    GoTo(Step),
    /// No note at all removes the bookmark.
    Note(Step, Option<String>),
    Load(Purpose, Vec<InputFile>),
    Save(Box<Saving>),
    SaveTo(String, Box<Saving>),
    Worksheet(Box<WorksheetForm>),
    Generate(GenerateForm),
}

pub struct Surroundings<'a> {
    pub document: &'a Document,
    /// Where the web version is hosted.
    pub site: &'a mut String,
}

impl Dialog {
    pub fn show(mut self, context: &Context, mut around: Surroundings) -> Conclusion {
        if let Self::System(chooser, request) = self {
            match chooser.choice() {
                Some(choice) => return request.chosen(choice),
                None => self = Self::System(chooser, request),
            }
        }
        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(&self))));
        let modal = modal.frame(widgets::dialog_frame(context)).show(context, |ui| {
            ui.set_width(widgets::dialog_width(context));
            let room = (context.content_rect().height() - 60.0).max(60.0);
            let scroll =
                ScrollArea::new([widgets::is_narrow(context), true]).max_height(room).min_scrolled_height(room);
            scroll.show(ui, |ui| self.ask(ui, &mut around)).inner
        });
        // A stray click outside must not throw away a half-written note, or the wait for a file.
        let dismissed = match self {
            Self::Note(..) | Self::System(..) => context.input(|input| input.key_pressed(Key::Escape)),
            _ => modal.should_close(),
        };
        match modal.inner {
            DialogOutcome::None if !dismissed => Conclusion::Open(self),
            DialogOutcome::None | DialogOutcome::Cancel => Conclusion::Closed,
            answer => self.conclude(context, answer, around.site),
        }
    }

    fn ask(&mut self, ui: &mut Ui, around: &mut Surroundings) -> DialogOutcome {
        let trace = &around.document.run.trace;
        match self {
            Self::Keys => {
                ui.heading("Keys");
                shortcuts::list(ui);
                if primary(ui, "Close") { DialogOutcome::Cancel } else { DialogOutcome::None }
            }
            Self::Glossary => {
                ui.heading("Glossary");
                super::definitions::list(ui);
                ui.add_space(8.0);
                if primary(ui, "Close") { DialogOutcome::Cancel } else { DialogOutcome::None }
            }
            Self::GoTo(text) => {
                ui.heading("Go to a step");
                text_field(ui, &format!("From 0 to {}", number(trace.steps())), TextEdit::singleline(text));
                buttons(ui, "Go", parse_step(text).is_some_and(|step| step <= trace.steps()), &[])
            }
            Self::Order(form) => form.show(ui),
            Self::Start(form) => form.show(ui, &trace.problem),
            Self::Note(step, note) => {
                ui.heading(format!("Bookmark at step {}", number(*step)));
                text_field(ui, "Note", TextEdit::singleline(note).char_limit(MAX_NOTE));
                buttons(ui, "Keep", true, trace.bookmark_at(*step).map(|_| "Remove").as_slice())
            }
            Self::System(..) => {
                ui.heading("Choose in the file dialog");
                buttons(ui, "Type a path instead", true, &[])
            }
            Self::OpenPath(purpose, path) => {
                ui.heading("Open");
                text_field(ui, "Path", TextEdit::singleline(path));
                let other_ways = if *purpose == Purpose::Pictures {
                    "A PNG, a JPEG, or a PDF from which to take pages."
                } else if super::platform::takes_dropped_files() {
                    "You can also drop a file on the window, or paste a problem."
                } else {
                    "You can also paste a problem on the window."
                };
                ui.label(RichText::new(other_ways).weak());
                buttons(ui, "Open", !path.trim().is_empty(), &[])
            }
            Self::SavePath(path, saving) => ask_path(ui, path, saving),
            Self::Replace(path, _, losses) => replacing::ask(ui, path, losses),
            Self::QuitUnkept => {
                ui.heading("Some unsaved work could not be kept");
                ui.label(
                    "It is lost if you quit now. Save what is on screen, and look under Kept work in the problem menu.",
                );
                buttons(ui, "Stay", true, &["Quit anyway"])
            }
            Self::Kept(list) => list.show(ui),
            Self::Side { heading, names: [left, right], .. } => {
                ui.heading(*heading);
                buttons(ui, &format!("Left: {left}"), true, &[&format!("Right: {right}")])
            }
            Self::Picker => pick(ui, &around.document.puzzle_file),
            Self::Link(link) => link.show(ui, around.site),
            Self::Export(form) => form.show(ui),
            Self::Generate(form) => form.show(ui),
            Self::Worksheet(form) => form.show(ui),
        }
    }

    fn conclude(self, context: &Context, answer: DialogOutcome, site: &str) -> Conclusion {
        let yes = answer == DialogOutcome::Yes;
        match (self, answer) {
            (Self::GoTo(text), _) => Conclusion::GoTo(parse_step(&text).unwrap_or(0)),
            (Self::Order(form), _) => Conclusion::Do(Action::Steer(form.steering())),
            (Self::Start(form), _) => {
                form.steering().map_or(Conclusion::Closed, |start| Conclusion::Do(Action::Steer(start)))
            }
            (Self::Note(step, note), _) => Conclusion::Note(step, yes.then_some(note)),
            (Self::System(_, request), _) => request.chosen(FileChoice::Unavailable),
            (Self::OpenPath(purpose, path), _) => {
                Conclusion::Do(Action::OpenPath(purpose, platform::typed_path(&path)))
            }
            (Self::SavePath(path, saving), _) => {
                Conclusion::SaveTo(saving.completed(&platform::typed_path(&path)), saving)
            }
            (Self::Replace(_, saving, _), DialogOutcome::Yes) => Conclusion::Save(saving),
            (Self::Replace(path, mut saving, _), _) => {
                saving.may_replace = Some(path.clone());
                Conclusion::SaveTo(path, saving)
            }
            (Self::QuitUnkept, DialogOutcome::Item(_)) => Conclusion::Do(Action::QuitAnyway),
            (Self::Kept(list), _) => list.chosen.map_or(Conclusion::Closed, Conclusion::Do),
            (Self::Side { action, .. }, _) => Conclusion::Do(action(Some(usize::from(!yes)))),
            (Self::Picker, DialogOutcome::Item(index)) => Conclusion::Do(Action::ChoosePuzzle(index)),
            (Self::Link(form), _) => Conclusion::Do(form.conclude(context, answer, site)),
            (Self::Export(form), _) => match form.saving() {
                Ok(saving) => Conclusion::Save(saving),
                Err(cause) => Conclusion::Do(Action::Tell(Notice::error(format!("Nothing was exported: {cause}.")))),
            },
            (Self::Generate(form), _) => Conclusion::Generate(form),
            (Self::Worksheet(form), _) => Conclusion::Worksheet(form),
            (Self::Keys | Self::Glossary | Self::Picker | Self::QuitUnkept, _) => Conclusion::Closed,
        }
    }
}

impl FileRequest {
    fn chosen(self, choice: FileChoice) -> Conclusion {
        match (self, choice) {
            (_, FileChoice::Cancelled) => Conclusion::Closed,
            (Self::Open(purpose), FileChoice::Paths(paths)) => Conclusion::Load(purpose, platform::sources_of(paths)),
            (Self::Open(purpose), FileChoice::Unavailable) => {
                Conclusion::Replaced(Dialog::OpenPath(purpose, String::new()))
            }
            (Self::Save(saving), FileChoice::Paths(paths)) => {
                let chosen = paths.first().map(|path| path.display().to_string()).unwrap_or_default();
                let path = saving.completed(&chosen);
                // The system has not warned about replacing a name that it never saw.
                if (path == chosen || !platform::exists(&path)) && saving.check(&path).is_ok() {
                    Conclusion::SaveTo(path, saving)
                } else {
                    Conclusion::Replaced(Dialog::SavePath(path, saving))
                }
            }
            (Self::Save(saving), FileChoice::Unavailable) => {
                let path = platform::full_path(&saving.name).unwrap_or(saving.name.clone());
                Conclusion::Replaced(Dialog::SavePath(path, saving))
            }
        }
    }
}

fn ask_path(ui: &mut Ui, typed: &mut String, saving: &Saving) -> DialogOutcome {
    ui.heading(format!("Save {}", saving.noun));
    text_field(ui, "Path", TextEdit::singleline(typed));
    let path = saving.completed(&platform::typed_path(typed));
    let checked = saving.check(&path);
    let exists = platform::exists(&path);
    match &checked {
        Err(cause) => {
            let color = widgets::color(widgets::palette(ui).loss);
            ui.label(RichText::new(format!("Not under that name: {cause}.")).color(color))
        }
        Ok(()) => ui.label(RichText::new(if exists { "A file of that name exists." } else { "" }).weak()),
    };
    buttons(ui, if exists { "Replace" } else { "Save" }, checked.is_ok() && !typed.trim().is_empty(), &[])
}

fn pick(ui: &mut Ui, puzzle_file: &PuzzleFile) -> DialogOutcome {
    ui.heading("Choose a problem");
    let mut answer = DialogOutcome::None;
    ScrollArea::vertical().max_height(400.0).auto_shrink([false, true]).show_rows(
        ui,
        27.0,
        puzzle_file.puzzles(),
        |ui, rows| {
            for index in rows {
                if ui.selectable_label(index == puzzle_file.index, puzzle_file.describe(index)).clicked() {
                    answer = DialogOutcome::Item(index);
                }
            }
        },
    );
    if ui.button("Cancel").clicked() { DialogOutcome::Cancel } else { answer }
}

fn parse_step(text: &str) -> Option<Step> {
    text.replace([',', '_', ' '], "").parse().ok()
}
