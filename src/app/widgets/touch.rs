//! Fingers on a phone's slide: a tap opens a part in full, a swipe steps, and a pinch magnifies.

use super::layout::{is_narrow, row_from_right, slide};
use super::paint::{point, rect};
use super::reader::{self, Passage};
use crate::figure::slide::AltTexts;
use crate::figure::touch::Touch;
use crate::figure::{Area, Point, Scene};
use egui::{Context, Id, Popup, PopupCloseBehavior, RectAlign, Response, ScrollArea, Sense, Ui, Vec2};

const SHORTEST_SWIPE: f32 = 50.0;
const MOST_ZOOM: f32 = 5.0;

/// What the fingers do in this frame, where no control has taken them.
#[derive(Clone, Copy, Default)]
struct Gesture {
    tap: Option<Point>,
    drag: Vec2,
    /// How far the finger has come since it went down.
    travel: Vec2,
    /// Whether the drag belongs to a pinch or a pan, and so is no swipe.
    is_spent: bool,
}

fn gesture<T>(context: &Context, change: impl FnOnce(&mut Gesture) -> T) -> T {
    context.data_mut(|data| change(data.get_temp_mut_or_default(Id::unique("gesture"))))
}

/// Listens under the slide that `show` draws. After a swipe, returns whether it leads forward.
pub fn under_fingers(ui: &mut Ui, place: Area, show: impl FnOnce(&mut Ui)) -> Option<bool> {
    let context = &ui.ctx().clone();
    if !is_narrow(context) {
        show(ui);
        return None;
    }
    let response = ui.interact(rect(place), Id::unique("fingers"), Sense::CLICK | Sense::DRAG);
    // A tap beside a menu only closes the menu.
    let is_tapped = response.clicked() && !Popup::is_any_open(context);
    let tap = if is_tapped { response.interact_pointer_pos().map(point) } else { None };
    let drag = response.drag_delta();
    let travel = response.total_drag_delta();
    let is_pinching = context.multi_touch().is_some();
    gesture(context, |gesture| {
        gesture.tap = tap;
        gesture.drag = drag;
        gesture.travel = travel.unwrap_or(gesture.travel);
        gesture.is_spent |= is_pinching;
    });
    show(ui);
    let is_down = context.input(|input| input.pointer.any_down() || input.any_touches());
    let Gesture { travel, is_spent, .. } = gesture(context, |gesture| {
        gesture.tap = None;
        if is_down { *gesture } else { std::mem::take(gesture) }
    });
    let is_swipe = !is_down && !is_spent && travel.x.abs() > SHORTEST_SWIPE.max(2.0 * travel.y.abs());
    if is_swipe {
        context.request_repaint();
    }
    is_swipe.then_some(travel.x < 0.0)
}

/// What a slide's scene needs to answer a tap. Only a phone has it.
pub(super) fn listen(context: &Context) -> Option<Touch> {
    let tap = gesture(context, |gesture| gesture.tap);
    is_narrow(context).then(|| Touch { width: reader::width(context), tap, opened: None })
}

/// Opens the picture that the tap has asked the scene for, or else the words that it has hit.
pub(super) fn answer(context: &Context, touch: Option<Touch>, alt_texts: &AltTexts) {
    let Some(tap) = gesture(context, |gesture| gesture.tap) else { return };
    if let Some(picture) = touch.and_then(|touch| touch.opened) {
        reader::open(context, Passage::Picture(picture));
    } else if let Some((_, text)) = alt_texts.iter().rfind(|(place, text)| place.contains(tap) && !text.is_empty()) {
        reader::open(context, Passage::Text(text.clone()));
    }
}

/// Rounds a magnification, since each new size of type has to be drawn into the font's texture.
pub(super) fn in_steps(zoom: f32) -> f32 {
    ((zoom.log2() * 8.0).round() / 8.0).exp2()
}

#[derive(Clone, Copy)]
struct Magnifier {
    subject: usize,
    zoom: f32,
    /// The slide's top left corner, from that of its place.
    corner: Point,
}

/// A slide that a phone can pinch and pan. It is shown whole again when its `subject` changes.
pub fn magnified_slide(ui: &mut Ui, place: Area, subject: usize, build: impl FnOnce(&mut Scene, Area) -> AltTexts) {
    let context = &ui.ctx().clone();
    if !is_narrow(context) {
        return slide(ui, place, "slide", |scene, alt_texts| *alt_texts = build(scene, place));
    }
    let id = Id::unique("magnifier");
    let whole = Magnifier { subject, zoom: 1.0, corner: Point::default() };
    let mut magnifier =
        ui.data(|data| data.get_temp::<Magnifier>(id)).filter(|old| old.subject == subject).unwrap_or(whole);
    let before = in_steps(magnifier.zoom);
    let pinch = context.multi_touch();
    if !reader::is_reader_open(context) {
        magnifier.zoom = (magnifier.zoom * ui.input(|input| input.zoom_delta())).clamp(1.0, MOST_ZOOM);
    }
    let zoom = in_steps(magnifier.zoom);
    let focus = pinch.map(|pinch| pinch.center_pos).or(context.pointer_latest_pos()).map_or(place.centre(), point);
    let drag = gesture(context, |gesture| {
        gesture.is_spent |= zoom > 1.0;
        pinch.map_or(gesture.drag, |pinch| pinch.translation_delta)
    });
    let corner = (focus - place.at(0.0, 0.0)).towards(magnifier.corner, zoom / before) + point(drag.to_pos2());
    let spare = Point::new(place.width, place.height) * (1.0 - zoom);
    magnifier.corner = Point::new(corner.x.max(spare.x).min(0.0), corner.y.max(spare.y).min(0.0));

    let origin = place.at(0.0, 0.0) + magnifier.corner;
    let magnified = Area::new(origin.x, origin.y, place.width * zoom, place.height * zoom);
    slide(ui, place, "slide", |scene, alt_texts| {
        let said = scene.enlarged(magnified, zoom, build);
        let on_screen = |area: Area| Area::holding(area.corners().map(|corner| origin + corner * zoom));
        alt_texts.extend(said.into_iter().map(|(area, text)| (on_screen(area), text)));
    });
    if zoom > 1.0 && row_from_right(ui, place.top_strip(40.0), |ui| ui.button("Whole slide").clicked()) {
        magnifier = whole;
        context.request_repaint();
    }
    ui.data_mut(|data| data.insert_temp(id, magnifier));
}

/// The menu of a thumb's button. It stands over the button or to its left, and scrolls rather than cover it.
pub fn thumb_menu(button: &Response, content: impl FnOnce(&mut Ui)) {
    /// What the menu's frame takes, with a gap to the edge of the screen.
    const FRAME: f32 = 30.0;
    let screen = button.ctx.content_rect();
    let (align, room) = if screen.height() > screen.width() {
        (RectAlign::TOP, Vec2::new(screen.width(), button.rect.top()))
    } else {
        (RectAlign::LEFT, Vec2::new(button.rect.left(), screen.height()))
    };
    let room = (room - Vec2::splat(FRAME)).max(Vec2::splat(1.0));
    let menu = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.align(align).align_alternatives(&[]).gap(4.0).show(|ui| {
        ui.set_max_width(room.x.min(440.0));
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, content);
    });
}
