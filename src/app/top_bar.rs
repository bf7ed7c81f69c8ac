//! The top bar: what is open, how it is searched, and which view shows it.

use super::action::{Action, Actions, Prompt, ViewName};
use super::order_form::OrderForm;
use super::player::Transport;
use super::state::App;
use super::view::StrategyButtons;
use super::widgets::{self, Icon, segmented};
use crate::replay::{Landmark, Move};
use crate::trace::{ArcRule, Inference, Strategy};
use egui::{Align, Frame, Layout, Margin, Panel, Popup, Response, Ui, vec2};

pub const VIEWS: [(ViewName, &str); 4] = [
    (ViewName::Replay, "Replay"),
    (ViewName::Compare, "Compare"),
    (ViewName::Practice, "Practice"),
    (ViewName::Edit, "Edit"),
];

/// The room for the buttons of the views and of the main menu.
const RIGHT_END: f32 = 350.0;

impl App {
    /// Returns whether it had no room for all the words of the strategy.
    pub(super) fn top_bar(&mut self, ui: &mut Ui, actions: &mut Actions) -> bool {
        let mut is_strategy_cut = false;
        let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(10, 8));
        Panel::top("top bar").frame(frame).show(ui, |ui| {
            let width = ui.available_width();
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = if width > 1080.0 { 18.0 } else { 9.0 };
                let is_a_lesson = self.views.name == ViewName::Lesson;
                let widest = if is_a_lesson { 300.0 } else { (width - 680.0).clamp(100.0, 220.0) };
                let title = widgets::dropdown(ui, &self.title(), "Problems", widest);
                Popup::menu(&title).show(|ui| self.problem_menu(ui, actions));
                if let Some(words) = self.strategy_in_words() {
                    let room = ui.available_width() - RIGHT_END;
                    is_strategy_cut = widgets::dropdown_width(&words) > room;
                    self.strategy_menu(&widgets::dropdown(ui, &words, "Strategy", room), actions);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let (area, _) = ui.allocate_exact_size(vec2(30.0, 27.0), egui::Sense::hover());
                    let menu = widgets::icon_response(ui, widgets::area(area), Icon::Menu, "Menu");
                    Popup::menu(&menu).show(|ui| widgets::on_screen(ui, |ui| self.main_menu(ui, actions)));
                    self.view_buttons(ui, actions);
                });
            });
        });
        is_strategy_cut
    }

    fn view_buttons(&self, ui: &mut Ui, actions: &mut Actions) {
        let current = if self.views.name == ViewName::Many { ViewName::Compare } else { self.views.name };
        let lesson = (self.views.name == ViewName::Lesson).then_some((ViewName::Lesson, "Lesson"));
        if let Some(view) = segmented(ui, lesson.into_iter().chain(VIEWS), Some(current)) {
            actions.push(Action::Show(view));
        }
    }

    /// The controls that only this strategy has, and its words if the top bar has cut them short.
    pub(super) fn options_bar(&mut self, ui: &mut Ui, is_strategy_cut: bool, actions: &mut Actions) {
        let Some(before) = self.document.run.trace.strategy() else { return };
        let has_next_solution = before.seeks_all() && self.views.name == ViewName::Replay;
        let has_options =
            is_strategy_cut || has_next_solution || before.is_local() || before.inference() == Some(Inference::Mac);
        if !has_options || self.views.current().strategy_buttons(&mut self.document) != StrategyButtons::All {
            return;
        }
        let mut strategy = before;
        let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(12, 2));
        Panel::top("options").frame(frame).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 22.0;
            ui.spacing_mut().button_padding.y = 1.0;
            ui.horizontal_wrapped(|ui| {
                if before.inference() == Some(Inference::Mac) {
                    widgets::arc_options(ui, &mut strategy);
                    ui.add_space(10.0);
                }
                if is_strategy_cut {
                    ui.label(self.document.run.trace.strategy_in_words());
                }
                if let Strategy::MinConflicts { seed, restarts } = &mut strategy {
                    if ui.button("Another seed").clicked() {
                        *seed = seed.wrapping_add(1);
                    }
                    if ui.button("Choose the start…").clicked() {
                        actions.push(Action::Ask(Prompt::Start));
                    }
                    widgets::restarts_switch(ui, restarts);
                }
                if has_next_solution && ui.button("Next solution").on_hover_text("A").clicked() {
                    self.views.replay.transport(&mut self.document.run, Transport::Go(Move::Next(Landmark::Solution)));
                }
            });
        });
        if strategy != before {
            actions.push(Action::SetStrategy(strategy));
        }
    }

    pub(super) fn title(&self) -> String {
        self.views.current().title(&self.document)
    }

    /// What the runs on screen have in common, if the view lets the top bar change it.
    fn strategy_in_words(&mut self) -> Option<String> {
        match self.views.current().strategy_buttons(&mut self.document) {
            StrategyButtons::None => None,
            StrategyButtons::InferenceOnly(shared) => {
                Some(shared.map_or("Inference for both", Inference::name).to_owned())
            }
            StrategyButtons::All => Some(self.document.run.trace.strategy_in_words()),
        }
    }

    /// What is lit is true of the runs on screen, and a click on it changes nothing.
    ///
    /// A choice of inference or ordering closes the menu, so that the next key steps through the new run.
    fn strategy_menu(&mut self, button: &Response, actions: &mut Actions) {
        let before = self.document.strategy;
        let buttons = self.views.current().strategy_buttons(&mut self.document);
        let trace = &self.document.run.trace;
        let lit = match buttons {
            StrategyButtons::InferenceOnly(shared) => shared,
            StrategyButtons::None | StrategyButtons::All => trace.strategy().and_then(Strategy::inference),
        };
        widgets::sticky_menu(button, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if let Some(inference) = widgets::inference_choice(ui, lit) {
                ui.close();
                if Some(inference) != lit {
                    let shows_arcs = buttons == StrategyButtons::All && trace.problem.is_small_and_typed();
                    let arcs = shows_arcs.then(ArcRule::default);
                    let strategy = before.with_inference(inference).adjusted(|search| search.with_arcs(arcs));
                    actions.push(Action::SetStrategy(strategy.suited_to(&trace.problem)));
                }
            }
            // Each side of a comparison has a menu of its own for the rest.
            if buttons != StrategyButtons::All {
                return;
            }
            let lit = trace.strategy().and_then(Strategy::order);
            if let Some(order) = widgets::ordering_choice(ui, lit) {
                ui.close();
                if Some(order) != lit {
                    actions.push(Action::SetStrategy(before.with_order(order)));
                }
            }
            let mut strategy = before;
            widgets::strategy_extras(ui, &mut strategy);
            OrderForm::menu_entry(ui, before, actions);
            if strategy != before {
                actions.push(Action::SetStrategy(strategy));
            }
        });
    }
}
