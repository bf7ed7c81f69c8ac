//! Any view as a slide with its few controls: for present mode, and for a phone.

use super::action::{Action, ViewName};
use super::view::{Scope, Views};
use super::widgets::{self, Icon, large_button};
use crate::figure::slide::TitleAndCaption;
use crate::figure::{Area, Drawing};
use crate::playback::cards::{Card, Surface};
use crate::trace::Step;
use egui::{Response, RichText, Sense, Ui};

/// The room for the controls, in the heading's row.
const CORNER: f32 = 320.0;

pub fn show(ui: &mut Ui, views: &mut Views, scope: &mut Scope, is_presenting: bool) {
    if !is_presenting {
        views.current_mut().show_above_slide(ui, scope);
    }
    widgets::page(ui, |ui, mut area| {
        let mut headings = TitleAndCaption::default();
        // The top bar has the title, while there is a top bar.
        if is_presenting {
            headings.title = scope.document.title();
        }
        // The controls come first, so that a tap shows in its own frame.
        if scope.surface != Surface::Phone {
            headings.clearance = CORNER;
            let mut heading_row = Area { height: 34.0, ..area };
            corner(ui, heading_row.cut_right(CORNER - 10.0, 0.0), views, scope);
        } else if area.height > area.width {
            thumb_buttons(ui, area.cut_bottom(48.0, 6.0), views, scope, is_presenting);
        } else {
            thumb_buttons(ui, area.cut_right(52.0, 8.0), views, scope, is_presenting);
        }
        let swipe = widgets::under_fingers(ui, area, |ui| views.current_mut().show_as_slide(ui, area, headings, scope));
        if let Some(is_forward) = swipe {
            views.current_mut().click(is_forward, scope);
        }
    });
}

fn corner(ui: &mut Ui, mut area: Area, views: &mut Views, scope: &mut Scope) {
    if widgets::icon_button(ui, area.cut_right(36.0, 2.0), Icon::Close, "Leave present mode") {
        scope.actions.push(Action::Present(false));
    }
    for (icon, name) in [(Icon::Forward, "Step forward"), (Icon::Back, "Step back")] {
        if widgets::icon_button(ui, area.cut_right(36.0, 0.0), icon, name) {
            views.current_mut().click(icon == Icon::Forward, scope);
        }
    }
    let text = views.current().options_button(scope).on_a_projector;
    let button = widgets::row_from_right(ui, area, |ui| widgets::dropdown(ui, &text, "Options", area.width));
    options_menu(&button, views, scope);
}

struct ThumbButton {
    icon: Icon,
    name: &'static str,
    /// This item's share of the row's length.
    share: f32,
}

fn thumb_buttons(ui: &mut Ui, area: Area, views: &mut Views, scope: &mut Scope, is_presenting: bool) {
    let mut buttons = vec![ThumbButton { icon: Icon::Back, name: "Step back", share: 2.0 }];
    if is_presenting {
        buttons.push(ThumbButton { icon: Icon::Close, name: "Leave present mode", share: 1.0 });
    }
    if views.name == ViewName::Replay && views.replay.can_go_back() {
        buttons.push(ThumbButton { icon: Icon::Start, name: "Back to where you were", share: 1.0 });
    }
    buttons.push(ThumbButton { icon: Icon::Menu, name: "Options", share: 1.4 });
    buttons.push(ThumbButton { icon: Icon::Forward, name: "Step forward", share: 3.0 });

    let unit = (area.width.max(area.height) + 6.0) / buttons.iter().map(|button| button.share).sum::<f32>();
    let mut rest = area;
    for ThumbButton { icon, name, share } in buttons {
        let length = unit * share - 6.0;
        let place = if area.width > area.height { rest.cut_left(length, 6.0) } else { rest.cut_top(length, 6.0) };
        if icon == Icon::Menu {
            let words = views.current().options_button(scope).on_a_phone;
            options_menu(&large_button(ui, place, icon, Some(&words), name), views, scope);
        } else if large_button(ui, place, icon, None, name).clicked() {
            match icon {
                Icon::Start => views.replay.back(&mut scope.document.run),
                Icon::Close => scope.actions.push(Action::Present(false)),
                _ => views.current_mut().click(icon == Icon::Forward, scope),
            }
        }
    }
}

fn options_menu(button: &Response, views: &mut Views, scope: &mut Scope) {
    let is_on_a_phone = scope.surface == Surface::Phone;
    let content = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if views.name != ViewName::Lesson && scope.document.open_lesson.is_some() {
            scope.offer(ui, "Back to the lesson (L)", Action::Show(ViewName::Lesson));
        }
        views.current_mut().show_options(ui, scope);
        ui.checkbox(&mut scope.settings.bits, "Bits");
    };
    if is_on_a_phone {
        widgets::thumb_menu(button, content);
    } else {
        widgets::sticky_menu(button, content);
    }
}

pub fn one_card_choice(ui: &mut Ui, chosen: &mut Option<Card>, cards: impl Iterator<Item = Option<Card>>) {
    ui.label(RichText::new("CARD").small().weak());
    let cards = cards.map(|card| (card, card.map_or("None", Card::name)));
    if let Some(card) = widgets::segmented(ui, cards, Some(*chosen)) {
        *chosen = card;
        ui.close();
    }
}

/// The choice of cards beside a run. A phone has no timeline, so it gets a slider, whose new step is returned.
pub fn card_options(ui: &mut Ui, scope: &mut Scope) -> Option<Step> {
    let run = &scope.document.run;
    let problem = &run.trace.problem;
    let strategy = run.trace.apparent_strategy();
    let suits = |card: Card| card.suits(problem, strategy);
    if scope.surface != Surface::Phone {
        widgets::card_choice(ui, scope.settings.cards.slides.for_run(problem, strategy), suits);
        return None;
    }
    let cards = Card::ALL.into_iter().filter(|&card| suits(card));
    one_card_choice(ui, &mut scope.settings.cards.phone, cards.map(Some).chain([None]));
    let label = ui.label(RichText::new("STEP").small().weak());
    let mut step = run.step();
    ui.spacing_mut().slider_width = 220.0;
    let slider = ui.add(egui::Slider::new(&mut step, 0..=run.trace.steps())).labelled_by(label.id);
    slider.changed().then_some(step)
}

pub fn graph_option(ui: &mut Ui, scope: &mut Scope) {
    let mut is_graph = scope.settings.drawing == Drawing::Graph;
    if Drawing::has_choice(&scope.document.run.trace.problem) && ui.checkbox(&mut is_graph, "As a graph").changed() {
        scope.actions.push(Action::SwitchDrawing);
    }
}

/// Returns whether a click has asked for the picture back.
pub fn blank_page(ui: &mut Ui) -> bool {
    let whole = ui.ctx().content_rect();
    ui.painter().rect_filled(whole, 0.0, egui::Color32::BLACK);
    let name = "The screen is blank. Any key brings it back.";
    widgets::sense(ui, widgets::area(whole), "blank", Sense::CLICK, egui::Role::Button, name).clicked()
}
