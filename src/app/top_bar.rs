//! The top bar: what is open, how it is searched, and which view shows it.

use super::action::{Action, Actions, Prompt, Purpose, View};
use super::platform::HAS_PATHS;
use super::player::Transport;
use super::settings::Look;
use super::shortcuts;
use super::state::App;
use super::widgets::{self, Icon, choice, segmented, strategy_extras};
use crate::figure::{self, Drawing, Ink};
use crate::input::printable;
use crate::replay::{DomainTable, Landmark, Move};
use crate::study::library::{self, Bundled};
use crate::trace::{ArcRule, Inference, Strategy, VarOrder};
use egui::{Align, Button, Frame, Layout, Margin, Panel, Popup, RichText, ScrollArea, Ui, vec2};

const VIEWS: [(View, &str); 4] =
    [(View::Replay, "Replay"), (View::Compare, "Compare"), (View::Practice, "Practice"), (View::Edit, "Edit")];

/// The two columns of the puzzle menu.
const GROUPS: [&[(&str, &[Bundled])]; 2] = [
    &[("FUTOSHIKI", library::FUTOSHIKIS), ("SUDOKU", library::SUDOKUS)],
    &[
        ("FROM THE TEXTBOOK", library::CLASSICS),
        ("AS IN AN EXAM", library::EXERCISES),
        ("SAVED RUNS, WITH NOTES", library::TRACES),
    ],
];

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(10, 8));
        Panel::top("top bar").frame(frame).show(ui, |ui| {
            let width = ui.available_width();
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = if width > 1080.0 { 18.0 } else { 9.0 };
                let title = widgets::dropdown(ui, &self.title(), "Puzzles", (width - 860.0).clamp(112.0, 220.0));
                Popup::menu(&title).show(|ui| self.puzzle_menu(ui, actions));
                self.strategy_buttons(ui, width < 965.0, actions);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let (area, _) = ui.allocate_exact_size(vec2(30.0, 27.0), egui::Sense::hover());
                    let menu = widgets::icon_response(ui, widgets::area(area), Icon::Menu, "Menu");
                    Popup::menu(&menu).show(|ui| self.main_menu(ui, actions));
                    let current = if self.view == View::Many { View::Compare } else { self.view };
                    if let Some(view) = segmented(ui, VIEWS, Some(current)) {
                        actions.push(Action::Show(view));
                    }
                });
            });
        });
    }

    /// What is switched on beyond the buttons above, and the options that go with it.
    pub(super) fn options_bar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let is_shown = self.view == View::Replay || self.view == View::Practice && !self.practice.is_driving();
        let has_options = |strategy: &Strategy| {
            strategy.inference == Inference::Mac
                || *strategy != Strategy::new(strategy.inference, strategy.order)
                || strategy.order as u8 > VarOrder::Mrv as u8
        };
        let Some(before) = self.document.run.trace.strategy.filter(|strategy| is_shown && has_options(strategy)) else {
            return;
        };
        let mut strategy = before;
        let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(12, 2));
        Panel::top("options").frame(frame).show(ui, |ui| {
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (22.0, 1.0);
            ui.horizontal_wrapped(|ui| {
                if before.inference == Inference::Mac {
                    widgets::arc_options(ui, &mut strategy);
                    ui.add_space(10.0);
                }
                ui.label(before.in_words());
                if before.local.is_some() && ui.button("Another seed").clicked() {
                    strategy.local = before.local.map(|seed| seed.wrapping_add(1));
                }
                if before.all && self.view == View::Replay && ui.button("Next solution").on_hover_text("A").clicked() {
                    self.replay.transport(&mut self.document.run, Transport::Go(Move::Next(Landmark::Solution)));
                }
            });
        });
        if strategy != before {
            actions.push(Action::SetStrategy(strategy));
        }
    }

    fn title(&self) -> String {
        match self.view {
            View::Edit => self.document.draft.title().to_owned(),
            View::Compare | View::Many => self.document.shelf.title(),
            View::Replay | View::Practice => self.document.title(),
        }
    }

    /// What is lit is true of the runs on screen, and a click on it changes nothing.
    fn strategy_buttons(&mut self, ui: &mut Ui, narrow: bool, actions: &mut Actions) {
        let (before, shown) = (self.document.strategy, self.document.run.trace.strategy);
        let lit = match self.view {
            View::Many | View::Edit => return,
            View::Practice if self.practice.is_driving() => return,
            View::Compare => {
                let [left, right] = self
                    .document
                    .pair()
                    .traces()
                    .map(|trace| trace.strategy.filter(|s| s.local.is_none()).map(|s| s.inference));
                left.filter(|_| left == right)
            }
            View::Replay | View::Practice => {
                shown.filter(|strategy| strategy.local.is_none()).map(|strategy| strategy.inference)
            }
        };
        let name =
            |inference: Inference| if narrow { inference.word().to_uppercase() } else { inference.name().into() };
        let names = Inference::ALL.map(|inference| (inference, name(inference)));
        if let Some(inference) = segmented(ui, names, lit).filter(|&inference| Some(inference) != lit) {
            let problem = &self.document.run.trace.problem;
            let arcs = (self.view != View::Compare && problem.is_small_and_typed()).then(ArcRule::default);
            actions.push(Action::SetStrategy(Strategy { arcs, ..before }.with_inference(inference).suited_to(problem)));
        }
        // Each side of a comparison has a menu of its own for the rest.
        if self.view == View::Compare {
            return;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let lit = shown.filter(|strategy| strategy.local.is_none()).map(|strategy| strategy.order);
            let orders = [VarOrder::Naive, VarOrder::Mrv].map(|order| (order, order.name()));
            if let Some(order) = segmented(ui, orders, lit).filter(|&order| Some(order) != lit) {
                actions.push(Action::SetStrategy(before.with_order(order)));
            }
            let is_plain = matches!(before.order, VarOrder::Naive | VarOrder::Mrv)
                && before == Strategy::new(before.inference, before.order);
            let more = ui.add(Button::new("More").selected(!is_plain)).on_hover_text(before.to_string());
            let mut strategy = before;
            widgets::sticky_menu(&more, |ui| strategy_extras(ui, &mut strategy));
            if strategy != before {
                actions.push(Action::SetStrategy(strategy));
            }
        });
    }

    fn puzzle_menu(&self, ui: &mut Ui, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 24.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ScrollArea::vertical().min_scrolled_height(ui.ctx().content_rect().height() - 70.0).show(ui, |ui| {
            if self.document.shelf.puzzles() > 1 && ui.button("Choose another puzzle of this file…").clicked() {
                actions.push(Action::Ask(Prompt::Picker));
            }
            self.kept_section(ui, actions);
            let width = ((ui.ctx().content_rect().width() - 60.0) / 2.0).clamp(160.0, 470.0);
            ui.horizontal_top(|ui| {
                for groups in GROUPS {
                    ui.vertical(|ui| {
                        for &(heading, entries) in groups {
                            bundled_section(ui, width, heading, entries, actions);
                        }
                    });
                }
            });
            ui.separator();
            for path in &self.settings.recent {
                let name = printable(path.rsplit(['/', '\\']).next().unwrap_or(path));
                if ui.button(name).on_hover_text(path).clicked() {
                    actions.push(Action::OpenPath(Purpose::Open, path.clone()));
                }
            }
            item(ui, "Open a file…", "Ctrl+O", Action::Browse(Purpose::Open), actions);
        });
    }

    fn kept_section(&self, ui: &mut Ui, actions: &mut Actions) {
        if self.document.set_aside.is_empty() && self.keeper.found.is_empty() {
            return;
        }
        ui.label(RichText::new("KEPT").small().weak());
        for (index, run) in self.document.set_aside.iter().enumerate() {
            item(ui, &printable(&run.label()), "", Action::BringBack(index), actions);
        }
        for (key, work) in &self.keeper.found {
            ui.horizontal(|ui| {
                item(ui, &printable(&work.describe()), "", Action::Restore(key.clone()), actions);
                if ui.button(RichText::new("Discard").size(13.0).weak()).clicked() {
                    actions.push(Action::Forget(key.clone()));
                }
            });
        }
        ui.separator();
    }

    fn main_menu(&mut self, ui: &mut Ui, actions: &mut Actions) {
        ui.set_width(270.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        item(ui, "Open…", "Ctrl+O", Action::Browse(Purpose::Open), actions);
        if HAS_PATHS {
            item(ui, "Open a typed path…", "", Action::Ask(Prompt::TypedPath), actions);
        }
        let save = match self.view {
            View::Edit if self.document.draft.text().is_some() => "Save the problem…",
            View::Edit => "Save the puzzle…",
            View::Many => "Save the plot…",
            View::Compare => "Save one of the traces…",
            View::Replay | View::Practice => "Save the trace…",
        };
        item(ui, save, "Ctrl+S", Action::Save(None), actions);
        item(ui, "Export figures…", "Ctrl+E", Action::Ask(Prompt::Export), actions);
        ui.add_enabled_ui(self.view != View::Many, |ui| {
            item(ui, "Worksheet and key…", "", Action::Worksheet(None), actions);
            item(ui, "Copy a link…", "", Action::Ask(Prompt::Link), actions);
        });
        ui.separator();
        let settings = &mut self.settings;
        ui.checkbox(&mut settings.tree, "Search tree");
        ui.checkbox(&mut settings.algorithm, "Algorithm");
        ui.checkbox(&mut settings.bitset, "Bitset");
        let trace = &self.document.run.trace;
        let fits = DomainTable::suits(trace.csp());
        ui.add_enabled(fits, egui::Checkbox::new(settings.table_for(&trace.problem), "Table of domains"))
            .on_disabled_hover_text("For at most 16 open variables, with 96 values in all");
        ui.checkbox(&mut settings.why, "Why, events and notes");
        let (has_choice, can_be_graph) = (Drawing::has_choice(&trace.problem), Drawing::can_be_graph(&trace.problem));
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
    }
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
            let (palette, mut text) = (scene.palette, row.inset(5.0, 1.0));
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
