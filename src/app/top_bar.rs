//! The top bar: what is open, how it is searched, and which view shows it.

use super::App;
use super::action::{Action, Actions, View};
use super::dialogs::Dialog;
use super::platform::{HAS_PATHS, Purpose};
use super::settings::Look;
use super::widgets::{self, Icon, choice, segmented, strategy_extras};
use crate::study::library::{self, Bundled};
use crate::trace::{CellOrder, Inference, Strategy};
use egui::{Align, Button, Frame, Layout, Margin, Panel, Popup, RichText, ScrollArea, Ui, vec2};

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(10, 8));
        Panel::top("top bar").frame(frame).show(ui, |ui| {
            let width = ui.available_width();
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = if width > 1080.0 { 18.0 } else { 9.0 };
                let title = widgets::dropdown(ui, &self.shelf.title(), "Puzzles", (width - 860.0).clamp(112.0, 220.0));
                Popup::menu(&title).show(|ui| self.puzzle_menu(ui, actions));
                if !matches!(self.view, View::Many | View::Edit) {
                    self.strategy_buttons(ui, width < 985.0, actions);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let (area, _) = ui.allocate_exact_size(vec2(30.0, 27.0), egui::Sense::hover());
                    let menu = widgets::icon_response(ui, widgets::area(area), Icon::Menu, "Menu");
                    Popup::menu(&menu).show(|ui| self.main_menu(ui, actions));
                    let views = [
                        (View::Replay, "Replay"),
                        (View::Compare, "Compare"),
                        (View::Practice, "Practice"),
                        (View::Edit, "Edit"),
                    ];
                    let current = if self.view == View::Many { View::Compare } else { self.view };
                    actions.extend(segmented(ui, views, Some(current)).map(Action::Show));
                });
            });
        });
    }

    fn strategy_buttons(&self, ui: &mut Ui, narrow: bool, actions: &mut Actions) {
        // A log has no strategy to show as chosen.
        let (shown, mut strategy) = (self.replay.run.trace.strategy, self.strategy);
        let names = Inference::ALL.map(|inference| {
            (inference, if narrow { inference.word().to_uppercase() } else { inference.name().to_owned() })
        });
        let inference = segmented(ui, names, shown.map(|strategy| strategy.inference));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let orders = [CellOrder::Naive, CellOrder::Mrv].map(|order| (order, order.name()));
            let order = segmented(ui, orders, shown.map(|strategy| strategy.order));
            let plain = matches!(strategy.order, CellOrder::Naive | CellOrder::Mrv)
                && strategy == Strategy::new(strategy.inference, strategy.order);
            let more = ui.add(Button::new("More").selected(!plain)).on_hover_text(strategy.to_string());
            widgets::sticky_menu(&more, |ui| strategy_extras(ui, &mut strategy));
            if inference.is_some() || order.is_some() || strategy != self.strategy {
                let (inference, order) = (inference.unwrap_or(strategy.inference), order.unwrap_or(strategy.order));
                actions.push(Action::SetStrategy(Strategy { inference, order, ..strategy }.mended()));
            }
        });
    }

    fn puzzle_menu(&self, ui: &mut Ui, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 24.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ScrollArea::vertical().min_scrolled_height(ui.ctx().content_rect().height() - 70.0).show(ui, |ui| {
            if self.shelf.puzzles() > 1 && ui.button("Choose another puzzle of this file…").clicked() {
                actions.push(Action::Ask(Dialog::Picker));
            }
            let mut section = |heading: &str, entries: &'static [Bundled]| {
                ui.label(RichText::new(heading).small().weak());
                for entry in entries {
                    let button = Button::new(entry.title())
                        .right_text(RichText::new(format!("   {}", entry.shows())).size(13.0).weak());
                    actions.extend(ui.add(button).clicked().then_some(Action::OpenBundled(entry)));
                }
                ui.separator();
            };
            section("PUZZLES", library::PUZZLES);
            section("SAVED RUNS, WITH NOTES", library::TRACES);
            for path in &self.settings.recent {
                let name = crate::input::printable(path.rsplit(['/', '\\']).next().unwrap_or(path));
                let clicked = ui.button(name).on_hover_text(path).clicked();
                actions.extend(clicked.then(|| Action::OpenPath(Purpose::Open, path.clone())));
            }
            actions.extend(item(ui, "Open a file…", "Ctrl+O").then_some(Action::Browse(Purpose::Open)));
        });
    }

    fn main_menu(&mut self, ui: &mut Ui, actions: &mut Actions) {
        ui.set_width(270.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let run = &self.replay.run;
        actions.extend(item(ui, "Open…", "Ctrl+O").then_some(Action::Browse(Purpose::Open)));
        if HAS_PATHS && item(ui, "Open a typed path…", "") {
            actions.push(Action::Ask(Dialog::OpenPath(Purpose::Open, String::new())));
        }
        actions.extend(item(ui, "Save the trace…", "Ctrl+S").then_some(Action::SaveTrace(None)));
        actions.extend(item(ui, "Export figures…", "Ctrl+E").then(|| Action::Ask(Dialog::export(run))));
        actions.extend(item(ui, "Worksheet and key…", "").then(|| super::export_form::worksheet(run, self.strategy)));
        actions.extend(item(ui, "Copy a link…", "").then_some(Action::Ask(Dialog::Link)));
        ui.separator();
        let settings = &mut self.settings;
        ui.checkbox(&mut settings.tree, "Search tree");
        ui.checkbox(&mut settings.algorithm, "Algorithm");
        ui.checkbox(&mut settings.bitset, "Bitset");
        ui.checkbox(&mut settings.why, "Why, events and notes");
        ui.separator();
        ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 10.0;
            choice(ui, [(Look::System, "System"), (Look::Light, "Light"), (Look::Dark, "Dark")], &mut settings.look);
        });
        actions.extend(item(ui, "Larger text", "Ctrl +").then_some(Action::Zoom(settings.zoom + 0.1)));
        actions.extend(item(ui, "Smaller text", "Ctrl −").then_some(Action::Zoom(settings.zoom - 0.1)));
        actions.extend(item(ui, "Present", "F5").then_some(Action::Present(true)));
        actions.extend(item(ui, "Keys", "?").then_some(Action::Ask(Dialog::Keys)));
    }
}

fn item(ui: &mut Ui, label: &str, shortcut: &str) -> bool {
    ui.add(Button::new(label).shortcut_text(shortcut)).clicked()
}
