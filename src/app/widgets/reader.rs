//! One part of a slide in full, over the whole of a phone's screen.

use super::layout::describe;
use super::paint::{area, color, draw, palette};
use crate::figure::Area;
use crate::figure::touch::FullPicture;
use crate::input::printable;
use egui::{Button, Context, Frame, Id, Modal, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use std::sync::Arc;

const MARGIN: f32 = 8.0;
const SCROLL_BAR: f32 = 12.0;
const BUTTON: f32 = 44.0;

pub(super) enum Passage {
    Text(String),
    Picture(FullPicture),
}

#[derive(Clone)]
struct Reader {
    passage: Arc<Passage>,
    zoom: f32,
    /// Nothing until it has been shown.
    scrolled: Option<Vec2>,
}

fn id() -> Id {
    Id::unique("reader")
}

pub(super) fn open(context: &Context, passage: Passage) {
    let reader = Reader { passage: Arc::new(passage), zoom: 1.0, scrolled: None };
    context.data_mut(|data| data.insert_temp(id(), reader));
    context.request_repaint();
}

pub fn is_reader_open(context: &Context) -> bool {
    context.data(|data| data.get_temp::<Reader>(id())).is_some()
}

/// The room for the passage, and the place of the button that closes it. Sideways, height is too scarce for a row.
fn places(context: &Context) -> [Area; 2] {
    let mut room = area(context.content_rect()).grown(-MARGIN);
    let button = if room.height > room.width { room.cut_bottom(BUTTON, 6.0) } else { room.cut_right(64.0, 6.0) };
    [room, button]
}

/// The widest picture that needs no scrolling sideways.
pub(super) fn width(context: &Context) -> f32 {
    (places(context)[0].width - SCROLL_BAR).max(100.0)
}

pub fn show_reader(context: &Context) {
    let Some(mut reader) = context.data(|data| data.get_temp::<Reader>(id())) else { return };
    let [room, button] = places(context);
    let modal = Modal::new(id()).frame(Frame::new()).show(context, |ui| {
        let screen = context.content_rect();
        ui.set_min_size(screen.size());
        ui.painter().rect_filled(screen, 0.0, color(palette(ui).card));
        super::within(ui, room, |ui| reader.scroll(ui, room));
        super::within(ui, button, |ui| ui.add_sized(vec2(button.width, button.height), Button::new("Close")).clicked())
    });
    if modal.inner || modal.should_close() {
        context.data_mut(|data| data.remove::<Reader>(id()));
        context.request_repaint();
    } else {
        context.data_mut(|data| data.insert_temp(id(), reader));
    }
}

impl Reader {
    fn scroll(&mut self, ui: &mut Ui, room: Area) {
        let before = self.zoom;
        self.zoom = (before * ui.input(|input| input.zoom_delta())).clamp(0.4, 3.0);
        let middle = vec2(room.width, room.height) / 2.0;
        let offset = ((self.scrolled.unwrap_or_default() + middle) * (self.zoom / before) - middle).max(Vec2::ZERO);
        let zoom = super::touch::in_steps(self.zoom);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let is_a_picture = matches!(*self.passage, Passage::Picture(_));
        let mut scroll_area = ScrollArea::new([is_a_picture, true]).auto_shrink(false);
        if self.scrolled.is_none() || self.zoom != before {
            scroll_area = scroll_area.scroll_offset(offset);
        }
        let shown = scroll_area.show(ui, |ui| match &*self.passage {
            Passage::Text(text) => {
                for line in text.lines() {
                    ui.add(egui::Label::new(RichText::new(printable(line)).size(20.0 * zoom)).selectable(false));
                }
            }
            Passage::Picture(picture) => {
                let place = area(ui.allocate_exact_size(vec2(picture.width, picture.height) * zoom, Sense::hover()).0);
                let seen = Area::new(room.x - place.x, room.y - place.y, room.width, room.height);
                let seen = Area::holding(seen.corners().map(|corner| corner * (1.0 / zoom))).grown(20.0);
                let shapes = picture.shapes.iter().filter(|shape| shape.bounds().overlaps(seen)).cloned();
                draw(ui, room, |scene| scene.enlarged(place, zoom, |scene, _| scene.shapes.extend(shapes)));
                describe(ui, place, "picture", &format!("In full: {}", picture.text));
            }
        });
        self.scrolled = Some(shown.state.clamped_offset());
    }
}
