//! Pages, cards and text at fixed places.

use super::paint::{area, color, draw, palette, rect};
use crate::figure::slide::AltTexts;
use crate::figure::{Area, Ink};
use crate::figure::{Scene, StepView, cards};
use crate::playback::cards::Card;
use crate::replay::Sentence;
use crate::trace::Trace;
use egui::{CentralPanel, Frame, Layout, Margin, Panel, Response, Role, Sense, Ui, UiBuilder, WidgetInfo};

/// Shows `content` in the part of the window that the bars leave free.
pub fn page(ui: &mut Ui, content: impl FnOnce(&mut Ui, Area)) {
    let frame = Frame::new().fill(color(palette(ui).page)).inner_margin(10);
    // egui numbers widgets in order. With an id of its own, the page keeps its focus when a bar appears above it.
    let own_id = UiBuilder::new().scope_id(egui::Id::unique(("page", ui.ctx().viewport_id())));
    CentralPanel::default().frame(frame).show(ui, |ui| ui.scope_builder(own_id, |ui| content(ui, area(ui.max_rect()))));
}

pub fn bottom_bar(ui: &mut Ui, content: impl FnOnce(&mut Ui, Area)) {
    taller_bottom_bar(ui, 0.0, content);
}

pub fn taller_bottom_bar(ui: &mut Ui, extra_height: f32, content: impl FnOnce(&mut Ui, Area)) {
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(10, 6));
    Panel::bottom("bottom bar").frame(frame).exact_size(88.0 + extra_height).resizable(false).show(ui, |ui| {
        let whole = ui.max_rect();
        ui.expand_to_include_rect(whole);
        content(ui, area(whole));
    });
}

fn child<T>(ui: &mut Ui, place: Area, layout: Layout, content: impl FnOnce(&mut Ui) -> T) -> T {
    let mut child = ui.new_child(UiBuilder::new().max_rect(rect(place)).layout(layout));
    child.shrink_clip_rect(rect(place.grown(3.0)));
    content(&mut child)
}

/// egui's own widgets, from top to bottom.
pub fn within<T>(ui: &mut Ui, place: Area, content: impl FnOnce(&mut Ui) -> T) -> T {
    child(ui, place, Layout::top_down(egui::Align::Min), content)
}

/// egui's own widgets, from left to right.
pub fn row<T>(ui: &mut Ui, place: Area, content: impl FnOnce(&mut Ui) -> T) -> T {
    child(ui, place, Layout::left_to_right(egui::Align::Center), content)
}

pub fn row_from_right<T>(ui: &mut Ui, place: Area, content: impl FnOnce(&mut Ui) -> T) -> T {
    child(ui, place, Layout::right_to_left(egui::Align::Center), content)
}

/// egui's own widgets, from left to right on as many rows of `height` as they need. Gives the height used.
fn rows<T>(ui: &mut Ui, place: Area, height: f32, content: impl FnOnce(&mut Ui) -> T) -> (T, f32) {
    within(ui, place, |ui| {
        let layout = Layout::left_to_right(egui::Align::Center).with_main_wrap(true);
        let shown = ui.allocate_ui_with_layout(egui::vec2(place.width, height), layout, content);
        (shown.inner, shown.response.rect.height().max(height))
    })
}

/// Rows of widgets, which are cut off the top of `area` with a `gap` under them.
pub fn rows_on_top<T>(ui: &mut Ui, area: &mut Area, height: f32, gap: f32, content: impl FnOnce(&mut Ui) -> T) -> T {
    let (result, used) = rows(ui, *area, height, content);
    area.cut_top(used, gap);
    result
}

/// Rows of widgets, which are cut off the bottom of `area` with a `gap` over them.
///
/// Where they start depends on how many there are, so that is remembered from the last frame under `key`.
pub fn rows_at_bottom<T>(ui: &mut Ui, area: &mut Area, key: &str, gap: f32, content: impl FnOnce(&mut Ui) -> T) -> T {
    const HEIGHT: f32 = 28.0;
    let id = egui::Id::unique(("rows", key));
    let expected = ui.data(|data| data.get_temp(id)).unwrap_or(HEIGHT);
    let (result, used) = rows(ui, area.cut_bottom(expected, gap), HEIGHT, content);
    if (used - expected).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, used));
        ui.ctx().request_repaint();
    }
    result
}

/// Paints a card, and gives the room under its title.
pub fn card(ui: &Ui, place: Area, title: &str) -> Area {
    draw(ui, place.grown(1.0), |scene| scene.card(place, title))
}

/// Makes an area react to the pointer, and names it for screen readers.
pub fn sense(
    ui: &Ui,
    place: Area,
    key: impl std::hash::Hash + std::fmt::Debug,
    sense: Sense,
    role: Role,
    name: &str,
) -> Response {
    let response = ui.interact(rect(place), ui.scope_id().with(key), sense);
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    response
}

/// Gives painted text to screen readers.
pub fn describe(ui: &Ui, place: Area, key: impl std::hash::Hash + std::fmt::Debug, text: &str) {
    sense(ui, place, key, Sense::hover(), Role::Label, text);
}

/// Returns the height used.
pub fn sentence(
    ui: &Ui,
    place: Area,
    key: impl std::hash::Hash + std::fmt::Debug,
    sentence: &Sentence,
    size: f32,
) -> f32 {
    describe(ui, place, key, &sentence.to_string());
    draw(ui, place.grown(2.0), |scene| scene.sentence(sentence, place, size))
}

/// Returns the height used.
pub fn paragraph(ui: &Ui, place: Area, key: impl std::hash::Hash + std::fmt::Debug, text: &str, ink: Ink) -> f32 {
    let used = draw(ui, place.grown(2.0), |scene| scene.paragraph(text, place, ink));
    describe(ui, Area { height: used, ..place }, key, text);
    used
}

/// A phone, or a window as small, has a layout of its own.
pub fn is_narrow(context: &egui::Context) -> bool {
    let size = context.content_rect().size();
    size.x < 800.0 || size.y < 470.0
}

pub fn dialog_width(context: &egui::Context) -> f32 {
    (context.content_rect().width() - 60.0).clamp(100.0, 560.0)
}

/// Paints a slide or a part of one, and gives what it says to screen readers.
pub fn slide<T>(ui: &Ui, clip: Area, key: &str, build: impl FnOnce(&mut Scene, &mut AltTexts) -> T) -> T {
    let mut alt_texts = AltTexts::new();
    let result = draw(ui, clip.grown(8.0), |scene| {
        scene.touch = super::touch::listen(ui.ctx());
        let result = build(scene, &mut alt_texts);
        super::touch::answer(ui.ctx(), scene.touch.take(), &alt_texts);
        result
    });
    for (index, (place, text)) in alt_texts.iter().enumerate().filter(|entry| !entry.1.1.is_empty()) {
        describe(ui, *place, (key, index), text);
    }
    result
}

pub fn still_card(ui: &Ui, place: Area, card: Card, trace: &Trace, step_view: &StepView) {
    describe(
        ui,
        place,
        card.name(),
        &draw(ui, place.grown(1.0), |scene| cards::draw(card, scene, place, trace, step_view)),
    );
}
