//! Any view as a slide with its few controls: for present mode, and for a phone.

use super::action::{Action, ViewName};
use super::pen::{self, DrawnSlide, PenCommand, Tool};
use super::view::{Scope, Views};
use super::widgets::{self, Icon, large_button};
use crate::figure::slide::TitleAndCaption;
use crate::figure::{Area, Drawing, Pen};
use crate::playback::cards::{Card, Surface};
use crate::trace::Step;
use egui::{Response, RichText, Sense, Ui};

/// The room for the controls, in the heading's row.
const CORNER: f32 = 360.0;
/// The width of each icon there.
const ICON: f32 = 32.0;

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
        let mut paper = area;
        if scope.surface != Surface::Phone {
            paper.cut_top(34.0, 0.0);
        }
        let clearance = headings.clearance;
        let mut swipe = None;
        let places = widgets::places_drawn(ui, |ui| {
            swipe = widgets::under_fingers(ui, area, |ui| views.current_mut().show_as_slide(ui, area, headings, scope));
        });
        pen::show(ui, DrawnSlide { area, clearance, paper, places }, views, scope);
        // A stroke of the pen is no swipe.
        if views.pen.tool.is_none()
            && let Some(is_forward) = swipe
        {
            views.current_mut().click(is_forward, scope);
        }
    });
}

/// A button that present mode has besides those that step.
struct LectureButton {
    icon: Icon,
    name: &'static str,
    action: Action,
}

/// It leaves a what-if, and otherwise present mode.
fn leave_button(views: &Views) -> LectureButton {
    match views.what_if {
        Some(_) => LectureButton { icon: Icon::Close, name: "Back to the lecture (Esc)", action: Action::LeaveWhatIf },
        None => LectureButton { icon: Icon::Close, name: "Leave present mode", action: Action::Present(false) },
    }
}

/// The pen's own buttons appear while it or the pointer is on, and take the room of the options.
fn tool_buttons(views: &Views) -> Vec<LectureButton> {
    let of_the_pen = |icon, name, command| LectureButton { icon, name, action: Action::Pen(command) };
    let pen = of_the_pen(Icon::Pen, "Pen (P)", PenCommand::Switch(Tool::Pen));
    if !pen::suits(views.name) {
        Vec::new()
    } else if views.pen.tool.is_none() {
        vec![pen, LectureButton { icon: Icon::WhatIf, name: "What if? (F)", action: Action::AskWhatIf }]
    } else {
        vec![
            pen,
            of_the_pen(Icon::Pointer, "Pointer (O)", PenCommand::Switch(Tool::Pointer)),
            of_the_pen(Icon::Erase, "Erase the ink on this frame (E)", PenCommand::Erase),
            of_the_pen(Icon::Redo, "Redo", PenCommand::Redo),
            of_the_pen(Icon::Undo, "Undo", PenCommand::Undo),
        ]
    }
}

/// Rings the button of the tool that is on.
fn mark_if_on(ui: &Ui, place: Area, icon: Icon, views: &Views) {
    if matches!((icon, views.pen.tool), (Icon::Pen, Some(Tool::Pen)) | (Icon::Pointer, Some(Tool::Pointer))) {
        widgets::draw(ui, place.grown(2.0), |scene| scene.outline(place, 6.0, Pen::new(2.5, scene.palette.choice)));
    }
}

fn corner_button(ui: &Ui, area: &mut Area, button: LectureButton, views: &Views, scope: &mut Scope) {
    let place = area.cut_right(ICON, 0.0);
    if widgets::icon_button(ui, place, button.icon, button.name) {
        scope.actions.push(button.action);
    }
    mark_if_on(ui, place, button.icon, views);
}

fn corner(ui: &mut Ui, mut area: Area, views: &mut Views, scope: &mut Scope) {
    corner_button(ui, &mut area, leave_button(views), views, scope);
    for (icon, name) in [(Icon::Forward, "Step forward"), (Icon::Back, "Step back")] {
        if widgets::icon_button(ui, area.cut_right(ICON, 0.0), icon, name) {
            views.current_mut().click(icon == Icon::Forward, scope);
        }
    }
    for button in tool_buttons(views) {
        corner_button(ui, &mut area, button, views, scope);
    }
    if views.pen.tool.is_some() {
        return;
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
    let has_a_tool = views.pen.tool.is_some();
    let mut lecture_buttons = Vec::new();
    if is_presenting {
        lecture_buttons.extend((!has_a_tool).then(|| leave_button(views)));
        lecture_buttons.extend(tool_buttons(views).into_iter().rev());
    }
    buttons.extend(lecture_buttons.iter().map(|button| ThumbButton {
        icon: button.icon,
        name: button.name,
        share: 1.4,
    }));
    if views.name == ViewName::Replay && views.replay.can_go_back() && views.what_if.is_none() && !has_a_tool {
        buttons.push(ThumbButton { icon: Icon::Start, name: "Back to where you were", share: 1.0 });
    }
    if !has_a_tool {
        buttons.push(ThumbButton { icon: Icon::Menu, name: "Options", share: 1.4 });
    }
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
                Icon::Back | Icon::Forward => views.current_mut().click(icon == Icon::Forward, scope),
                _ => {
                    let pressed = lecture_buttons.extract_if(.., |button| button.icon == icon);
                    scope.actions.extend(pressed.map(|button| button.action));
                }
            }
        }
        mark_if_on(ui, place, icon, views);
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
