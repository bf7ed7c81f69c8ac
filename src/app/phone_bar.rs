//! The top bar of a narrow screen, where each group of buttons is a menu.

use super::action::{Action, Actions, ViewName};
use super::order_form::OrderForm;
use super::state::App;
use super::top_bar::VIEWS;
use super::view::StrategyButtons;
use super::widgets::{self, Icon};
use egui::{Align, Frame, Layout, Margin, Panel, Popup, Sense, Ui, vec2};

impl App {
    pub(super) fn phone_bar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(6, 3));
        Panel::top("top bar").frame(frame).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 36.0;
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| {
                let has_strategy = self.views.current().strategy_buttons(&mut self.document) != StrategyButtons::None;
                let room = ui.available_width() - if has_strategy { 248.0 } else { 144.0 };
                let title = widgets::dropdown(ui, &self.title(), "Problems", room.max(40.0));
                Popup::menu(&title).show(|ui| self.problem_menu(ui, actions));
                if has_strategy {
                    self.phone_strategy_menu(ui, actions);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let place = widgets::area(ui.allocate_exact_size(vec2(34.0, 36.0), Sense::hover()).0);
                    let menu = widgets::icon_response(ui, place, Icon::Menu, "Menu");
                    Popup::menu(&menu).show(|ui| widgets::on_screen(ui, |ui| self.main_menu(ui, actions)));
                    self.view_menu(ui, actions);
                });
            });
        });
    }

    fn phone_strategy_menu(&self, ui: &mut Ui, actions: &mut Actions) {
        let before = self.document.strategy;
        let mut strategy = before;
        // The slide under the bar has the strategy's words.
        let button = widgets::shortened_dropdown(ui, "Strategy", &before.in_words(), "Strategy", 102.0);
        widgets::sticky_menu(&button, |ui| {
            widgets::strategy_editor(ui, &mut strategy);
            OrderForm::menu_entry(ui, before, actions);
        });
        if strategy != before {
            actions.push(Action::SetStrategy(strategy));
        }
    }

    fn view_menu(&self, ui: &mut Ui, actions: &mut Actions) {
        let lesson = self.document.open_lesson.is_some().then_some((ViewName::Lesson, "Lesson"));
        let views: Vec<_> = lesson.into_iter().chain(VIEWS).collect();
        let unlisted = if self.views.name == ViewName::Class { "Class" } else { "Compare" };
        let name = views.iter().find(|(view, _)| *view == self.views.name).map_or(unlisted, |(_, name)| name);
        Popup::menu(&widgets::dropdown(ui, name, "View", 106.0)).show(|ui| {
            ui.spacing_mut().interact_size = vec2(120.0, 40.0);
            for &(view, name) in &views {
                if ui.selectable_label(view == self.views.name, name).clicked() {
                    actions.push(Action::Show(view));
                }
            }
        });
    }
}
