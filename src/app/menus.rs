//! The problem menu and the main menu.

use super::action::{Action, Actions, Prompt, Purpose, ViewName};
use super::platform::HAS_PATHS;
use super::settings::Look;
use super::shortcuts;
use super::state::App;
use super::widgets::{self, choice};
use crate::figure::{self, Drawing, Ink};
use crate::input::printable;
use crate::library::{self, Bundled};
use crate::playback::cards::DeskCards;
use crate::replay::DomainTable;
use crate::trace::Trace;
use egui::{Button, RichText, ScrollArea, Ui, vec2};

/// The two columns of the problem menu.
const GROUPS: [&[(&str, &[Bundled])]; 2] = [
    &[("LESSON", library::LESSONS), ("FUTOSHIKI", library::FUTOSHIKIS), ("SUDOKU", library::SUDOKUS)],
    &[
        ("FROM THE TEXTBOOK", library::CLASSICS),
        ("AS IN AN EXAM", library::EXERCISES),
        ("SAVED RUNS, WITH NOTES", library::TRACES),
    ],
];

impl App {
    pub(super) fn problem_menu(&self, ui: &mut Ui, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 24.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ScrollArea::vertical().min_scrolled_height(ui.ctx().content_rect().height() - 70.0).show(ui, |ui| {
            if self.document.puzzle_file.puzzles() > 1 && ui.button("Choose another problem of this file…").clicked()
            {
                actions.push(Action::Ask(Prompt::Picker));
            }
            self.kept_section(ui, actions);
            let screen = ui.ctx().content_rect().width();
            let column = |ui: &mut Ui, groups: &[(&str, &'static [Bundled])], width, actions: &mut Actions| {
                for &(heading, entries) in groups {
                    bundled_section(ui, width, heading, entries, actions);
                }
            };
            if widgets::is_narrow(ui.ctx()) {
                column(ui, &GROUPS.concat(), (screen - 34.0).clamp(100.0, 470.0), actions);
                self.files_section(ui, actions);
            } else {
                ui.horizontal_top(|ui| {
                    let [left, right] = GROUPS;
                    let width = ((screen - 60.0) / 2.0).min(470.0);
                    ui.vertical(|ui| column(ui, left, width, actions));
                    ui.vertical(|ui| {
                        column(ui, right, width, actions);
                        self.files_section(ui, actions);
                    });
                });
            }
        });
    }

    fn files_section(&self, ui: &mut Ui, actions: &mut Actions) {
        ui.add_space(8.0);
        for path in &self.settings.recent {
            let name = printable(path.rsplit(['/', '\\']).next().unwrap_or(path));
            if ui.button(name).on_hover_text(path).clicked() {
                actions.push(Action::OpenPath(Purpose::Open, path.clone()));
            }
        }
        item(ui, "Open a file…", "Ctrl+O", Action::Browse(Purpose::Open), actions);
    }

    fn kept_section(&self, ui: &mut Ui, actions: &mut Actions) {
        let has_kept_work = !self.autosave.is_empty();
        if has_kept_work {
            item(ui, "Kept work…", "", Action::Ask(Prompt::Kept), actions);
        }
        for (index, run) in self.document.set_aside.iter().enumerate() {
            item(ui, &printable(&run.label()), "", Action::BringBack(index), actions);
        }
        if has_kept_work || !self.document.set_aside.is_empty() {
            ui.separator();
        }
    }

    pub(super) fn main_menu(&mut self, ui: &mut Ui, actions: &mut Actions) {
        ui.set_width(270.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        item(ui, "Open…", "Ctrl+O", Action::Browse(Purpose::Open), actions);
        if HAS_PATHS {
            item(ui, "Open a typed path…", "", Action::Ask(Prompt::TypedPath), actions);
        }
        let save = self.views.current().save_label(&self.document);
        if self.views.current().can_save() {
            item(ui, save, "Ctrl+S", Action::Save(None), actions);
        }
        if self.views.name == ViewName::Lesson {
            item(ui, "Save a copy for students…", "", Action::SaveForStudents, actions);
        }
        item(ui, "Export figures…", "Ctrl+E", Action::Ask(Prompt::Export), actions);
        ui.add_enabled_ui(self.views.name != ViewName::Many, |ui| {
            item(ui, "Worksheet and key…", "", Action::Worksheet(None), actions);
            item(ui, "Copy a link…", "", Action::Ask(Prompt::Link), actions);
        });
        if self.views.name != ViewName::Lesson {
            let [add_this, add_text] = match self.document.open_lesson {
                Some(_) => ["Add this to the lesson", "Add text to the lesson"],
                None => ["Start a lesson with this", "Start a lesson with text"],
            };
            item(ui, add_this, "Shift+L", Action::AddStop, actions);
            item(ui, add_text, "", Action::AddText, actions);
        }
        ui.separator();
        let settings = &mut self.settings;
        let trace = &self.document.run.trace;
        if !widgets::is_narrow(ui.ctx()) {
            card_switches(ui, &mut settings.cards.desk, trace);
        }
        ui.checkbox(&mut settings.bits, "Bits under each domain");
        let has_choice = Drawing::has_choice(&trace.problem);
        let can_be_graph = Drawing::can_be_graph(&trace.problem);
        let mut is_graph = can_be_graph && (!has_choice || settings.drawing == Drawing::Graph);
        let switch = ui.add_enabled(has_choice, egui::Checkbox::new(&mut is_graph, "As a constraint graph (V)"));
        if switch.on_disabled_hover_text("For a map, a board up to 6×6, or up to 12 queens").changed() {
            actions.push(Action::SwitchDrawing);
        }
        ui.separator();
        ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 10.0;
            choice(ui, [(Look::System, "System"), (Look::Light, "Light"), (Look::Dark, "Dark")], &mut settings.look);
        });
        item(ui, "Larger text", "Ctrl +", Action::Zoom(settings.zoom + 0.1), actions);
        item(ui, "Smaller text", "Ctrl −", Action::Zoom(settings.zoom - 0.1), actions);
        item(ui, "Present", "F5", Action::Present(true), actions);
        item(ui, "Keys", "?", Action::Ask(Prompt::Keys), actions);
        item(ui, "Glossary", "", Action::Ask(Prompt::Glossary), actions);
    }
}

fn card_switches(ui: &mut Ui, cards: &mut DeskCards, trace: &Trace) {
    ui.checkbox(&mut cards.tree, "Search tree");
    ui.checkbox(&mut cards.algorithm, "Algorithm");
    ui.checkbox(&mut cards.bitset, "Bitset");
    let table = egui::Checkbox::new(cards.table_for(&trace.problem), "Table of domains");
    let switch = ui.add_enabled(DomainTable::suits(trace.csp()), table);
    switch.on_disabled_hover_text("For at most 16 unassigned variables, with 96 values in all");
    ui.checkbox(&mut cards.why, "Why, steps and bookmarks");
}

/// Each title, with what it shows under it.
fn bundled_section(ui: &mut Ui, width: f32, heading: &str, entries: &'static [Bundled], actions: &mut Actions) {
    ui.add_space(3.0);
    ui.label(RichText::new(heading).small().weak());
    for entry in entries {
        let (rect, response) = ui.allocate_exact_size(vec2(width, 37.0), egui::Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, entry.title()));
        let row = widgets::area(rect);
        widgets::draw(ui, row, |scene| {
            let palette = scene.palette;
            let mut text = row.inset(5.0, 1.0);
            if response.hovered() || response.has_focus() {
                scene.fill(row, 4.0, palette.wash(palette.choice));
            }
            scene.label(entry.title(), text.cut_top(19.0, 0.0), figure::Align::Left, Ink::bold(14.5, palette.ink));
            scene.label(entry.shows(), text, figure::Align::Left, Ink::regular(12.5, palette.muted));
        });
        if response.clicked() {
            actions.push(Action::OpenBundled(entry));
        }
    }
}

fn item(ui: &mut Ui, label: &str, keys: &str, action: Action, actions: &mut Actions) {
    if ui.add(Button::new(label).shortcut_text(shortcuts::named(ui.ctx(), keys))).clicked() {
        actions.push(action);
    }
}
