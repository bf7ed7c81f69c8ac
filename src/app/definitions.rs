//! Says what a term of the glossary means: beside the pointer that rests on it, and in a list.
//!
//! It reads the text that the frame has painted, so no button, card or sentence has to ask for its definitions.

use super::widgets::bold;
use crate::glossary::{TERMS, Term};
use egui::epaint::{ClippedShape, Shape};
use egui::{Context, Event, Id, LayerId, Order, PopupAnchor, Pos2, Tooltip, Ui};

const WIDTH: f32 = 320.0;

/// The seconds for which the pointer must rest. A button's own hint comes sooner, and then it is shown alone.
const DELAY: f32 = 0.7;

/// Notes whether the pointer has moved since the last key or click. It must come before keys are taken from the input.
///
/// A pointer that was left lying on a slide must not define each word that passes under it.
pub fn watch_pointer(context: &Context) {
    let latest = context.input(|input| {
        input.events.iter().rev().find_map(|event| match event {
            Event::PointerMoved(_) => Some(!input.pointer.any_down()),
            Event::Key { .. } | Event::PointerButton { .. } => Some(false),
            _ => None,
        })
    });
    if let Some(is_pointing) = latest {
        context.data_mut(|data| data.insert_temp(Id::unique("is pointing"), is_pointing));
    }
}

/// It must come after everything else is drawn.
pub fn show_at_pointer(ui: &Ui) {
    let context = ui.ctx();
    if context.data(|data| data.get_temp(Id::unique("is pointing"))) != Some(true) {
        return;
    }
    let Some(pointer) = context.pointer_hover_pos() else { return };
    let layer = context.layer_id_at(pointer).unwrap_or(ui.layer_id());
    let term = context
        .graphics(|graphics| graphics.get(layer)?.all_entries().filter_map(|shape| term_at(shape, pointer)).last());
    let Some(term) = term else { return };
    let id = Id::unique("definition");
    let rested = context.input(|input| input.pointer.time_since_last_movement());
    if rested < DELAY {
        context.request_repaint_after_secs(DELAY - rested);
    } else if !has_another_tooltip(context, id) {
        Tooltip::always_open(context.clone(), layer, id, PopupAnchor::Pointer).gap(18.0).width(WIDTH).show(|ui| {
            ui.set_max_width(WIDTH);
            define(ui, term);
        });
    }
}

fn has_another_tooltip(context: &Context, own: Id) -> bool {
    let is_another = |layer: &LayerId| layer.order == Order::Tooltip && layer.id != Tooltip::tooltip_id(own, 0);
    context.memory(|memory| memory.areas().visible_layer_ids().iter().any(is_another))
}

fn term_at(ClippedShape { clip_rect, shape, .. }: &ClippedShape, pointer: Pos2) -> Option<&'static Term> {
    let Shape::Text(text) = shape else { return None };
    let galley = &text.galley;
    if !clip_rect.contains(pointer) || !galley.rect.translate(text.pos.to_vec2()).contains(pointer) {
        return None;
    }
    let cursor = galley.cursor_from_pos(pointer - text.pos);
    let (place, _) = galley.text().char_indices().take(cursor.index.0 + 1).last()?;
    Term::at(galley.text(), place)
}

fn define(ui: &mut Ui, term: &Term) {
    ui.label(bold(term.name));
    ui.add(egui::Label::new(term.meaning).wrap());
}

/// Every term, for a keyboard or a finger, which cannot point.
pub fn list(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for term in TERMS {
        ui.add_space(7.0);
        define(ui, term);
    }
}
