//! The top bar: what is open, how it is searched, and which view shows it.

use super::action::{Action, Actions, Prompt, ViewName};
use super::order_form::OrderForm;
use super::player::Transport;
use super::state::App;
use super::view::StrategyButtons;
use super::widgets::{self, Icon, segmented, strategy_extras};
use crate::replay::{Landmark, Move};
use crate::trace::{ArcRule, Inference, Strategy, VarOrder};
use egui::{Align, Button, Frame, Layout, Margin, Panel, Popup, Ui, vec2};

pub const VIEWS: [(ViewName, &str); 4] = [
    (ViewName::Replay, "Replay"),
    (ViewName::Compare, "Compare"),
    (ViewName::Practice, "Practice"),
    (ViewName::Edit, "Edit"),
];

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(10, 8));
        Panel::top("top bar").frame(frame).show(ui, |ui| {
            let width = ui.available_width();
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = if width > 1080.0 { 18.0 } else { 9.0 };
                let least = (width - 680.0).clamp(100.0, 112.0);
                let widest =
                    if self.views.name == ViewName::Lesson { 300.0 } else { (width - 860.0).clamp(least, 220.0) };
                let title = widgets::dropdown(ui, &self.title(), "Puzzles", widest);
                Popup::menu(&title).show(|ui| self.puzzle_menu(ui, actions));
                self.strategy_buttons(ui, width < 965.0, actions);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let (area, _) = ui.allocate_exact_size(vec2(30.0, 27.0), egui::Sense::hover());
                    let menu = widgets::icon_response(ui, widgets::area(area), Icon::Menu, "Menu");
                    Popup::menu(&menu).show(|ui| widgets::on_screen(ui, |ui| self.main_menu(ui, actions)));
                    self.view_buttons(ui, actions);
                });
            });
        });
    }

    /// A button for each view, or one menu where the strategy has left too little room for those.
    fn view_buttons(&self, ui: &mut Ui, actions: &mut Actions) {
        const WIDTH_OF_A_VIEW: f32 = 61.5;
        let current = if self.views.name == ViewName::Many { ViewName::Compare } else { self.views.name };
        let lesson = (self.views.name == ViewName::Lesson).then_some((ViewName::Lesson, "Lesson"));
        let views: Vec<_> = lesson.into_iter().chain(VIEWS).collect();
        if ui.available_width() < WIDTH_OF_A_VIEW * views.len() as f32 {
            self.view_menu(ui, actions);
        } else if let Some(view) = segmented(ui, views, Some(current)) {
            actions.push(Action::Show(view));
        }
    }

    /// What is switched on beyond the buttons above, and the options that go with it.
    pub(super) fn options_bar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let Some(before) = self.document.run.trace.strategy() else { return };
        let is_listed = !self.document.run.trace.listed.is_empty();
        let has_options = is_listed || before.inference() == Some(Inference::Mac) || !has_only_buttons(before);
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
                ui.label(if is_listed { self.document.run.trace.strategy_in_words() } else { before.in_words() });
                if let Strategy::MinConflicts { seed, restarts } = &mut strategy {
                    if ui.button("Another seed").clicked() {
                        *seed = seed.wrapping_add(1);
                    }
                    if ui.button("Choose the start…").clicked() {
                        actions.push(Action::Ask(Prompt::Start));
                    }
                    widgets::restarts_switch(ui, restarts);
                }
                if before.seeks_all()
                    && self.views.name == ViewName::Replay
                    && ui.button("Next solution").on_hover_text("A").clicked()
                {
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

    /// What is lit is true of the runs on screen, and a click on it changes nothing.
    fn strategy_buttons(&mut self, ui: &mut Ui, narrow: bool, actions: &mut Actions) {
        let before = self.document.strategy;
        let shown = self.document.run.trace.strategy();
        let buttons = self.views.current().strategy_buttons(&mut self.document);
        let lit = match buttons {
            StrategyButtons::None => return,
            StrategyButtons::InferenceOnly(shared) => shared,
            StrategyButtons::All => shown.and_then(Strategy::inference),
        };
        let name =
            |inference: Inference| if narrow { inference.word().to_uppercase() } else { inference.name().into() };
        let names = Inference::ALL.map(|inference| (inference, name(inference)));
        if let Some(inference) = segmented(ui, names, lit).filter(|&inference| Some(inference) != lit) {
            let problem = &self.document.run.trace.problem;
            let arcs = (buttons == StrategyButtons::All && problem.is_small_and_typed()).then(ArcRule::default);
            let strategy = before.with_inference(inference).adjusted(|search| search.with_arcs(arcs));
            actions.push(Action::SetStrategy(strategy.suited_to(problem)));
        }
        // Each side of a comparison has a menu of its own for the rest.
        if buttons != StrategyButtons::All {
            return;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let lit = shown.and_then(Strategy::order);
            let orders = [VarOrder::Naive, VarOrder::Mrv].map(|order| (order, order.name()));
            if let Some(order) = segmented(ui, orders, lit).filter(|&order| Some(order) != lit) {
                actions.push(Action::SetStrategy(before.with_order(order)));
            }
            let more =
                ui.add(Button::new("More").selected(!has_only_buttons(before))).on_hover_text(before.to_string());
            let mut strategy = before;
            widgets::sticky_menu(&more, |ui| {
                strategy_extras(ui, &mut strategy);
                OrderForm::menu_entry(ui, before, actions);
            });
            if strategy != before {
                actions.push(Action::SetStrategy(strategy));
            }
        });
    }
}

/// Whether the top bar's buttons say all that there is to say of the strategy.
fn has_only_buttons(strategy: Strategy) -> bool {
    strategy
        .backtracking()
        .is_some_and(|search| search.is_plain() && matches!(search.order(), VarOrder::Naive | VarOrder::Mrv))
}
