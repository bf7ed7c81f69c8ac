//! A variable as a node: its name, each of its values in a slot of its own, and under each its bit.
//!
//! Lengths are in points at scale 1.

use crate::csp::{Domain, Value};
use crate::figure::domain_value::DomainValue;
use crate::figure::frame::{assigned_tone, badge, draw_box, draw_tags};
use crate::figure::{Align, Area, Content, Ink, Palette, Point, Scene, ValueSymbols, VarLook};

const NAME: f32 = 23.0;
const VALUE: f32 = 22.0;
const NAME_ROW: f32 = 29.0;
const VALUE_ROW: f32 = 29.0;
const BIT_ROW: f32 = 15.0;
const MARGIN: f32 = 7.0;
/// A row of values wraps before it gets wider than this.
const WIDEST: f32 = 190.0;

/// What decides the size of a node.
pub struct NodeMetrics {
    pub name: String,
    values: Domain,
    columns: usize,
    slot_width: f32,
    pub size: Point,
}

impl NodeMetrics {
    pub fn new(name: String, values: Domain, symbols: &ValueSymbols) -> Self {
        let slot_width = (symbols.width(values) * VALUE + 6.0).max(23.0);
        let fit = ((WIDEST / slot_width) as usize).max(values.len().isqrt()).max(1);
        let rows = values.len().div_ceil(fit).max(1);
        let columns = values.len().div_ceil(rows).max(1);
        // The name leaves room for the badge beside it.
        let name_width = Ink::bold(NAME, Palette::LIGHT.ink).width(&name).min(WIDEST) + 24.0;
        let width = (columns as f32 * slot_width).max(name_width).max(64.0) + 2.0 * MARGIN;
        let size = Point::new(width, NAME_ROW + rows as f32 * (VALUE_ROW + BIT_ROW) + 1.5 * MARGIN);
        Self { name, values, columns, slot_width, size }
    }

    pub fn at(&self, centre: Point, scale: f32) -> NodeBox<'_> {
        NodeBox { metrics: self, area: Area::around(centre, self.size.x * scale, self.size.y * scale), scale }
    }
}

pub struct NodeBox<'a> {
    metrics: &'a NodeMetrics,
    pub area: Area,
    scale: f32,
}

impl NodeBox<'_> {
    /// The side of a grid cell whose lines and tags would be as heavy as this node's.
    pub fn side(&self) -> f32 {
        100.0 * self.scale
    }

    fn body(&self) -> Area {
        let mut body = self.area.inset(MARGIN * self.scale, 0.0);
        body.cut_top((NAME_ROW + MARGIN / 2.0) * self.scale, 0.0);
        body.cut_bottom(MARGIN * self.scale, 0.0);
        body
    }

    /// The place of a value, with its bit.
    pub fn slot(&self, value: Value) -> Area {
        let NodeMetrics { values, columns, slot_width, .. } = *self.metrics;
        let index = values.into_iter().take_while(|&other| other < value).count();
        let body = self.body();
        let slots = Area::around(body.centre(), columns as f32 * slot_width * self.scale, body.height);
        slots.tile(index % columns, columns, index / columns, values.len().div_ceil(columns))
    }

    pub fn value_at(&self, point: Point) -> Option<Value> {
        self.metrics.values.into_iter().find(|&value| self.slot(value).contains(point))
    }

    /// On a map, the region takes the place of the box.
    pub fn draw(&self, scene: &mut Scene, symbols: &ValueSymbols, look: &VarLook, phase: f32, has_box: bool) {
        let palette = scene.palette;
        let scale = self.scale;
        let is_given = matches!(look.content, Content::Given(_));
        if has_box || is_given {
            draw_box(scene, self.area, self.side(), look);
        }
        // The node is filled with its colour, so that a colouring can be seen from the back of the room.
        let shows_colour = palette.has_colours() && look.heat.is_none();
        let colour = if shows_colour { look.value().and_then(|value| symbols.colour(value)) } else { None };
        if has_box
            && !is_given
            && let Some(colour) = colour
        {
            scene.fill(
                self.area.grown(-2.5 * scale),
                5.0 * scale,
                palette.card.mixed(colour, if scale > 0.5 { 0.3 } else { 0.65 }),
            );
        }
        let mut head = self.area.inset(MARGIN * scale, MARGIN * scale / 2.0);
        let ink = if is_given { palette.card } else { palette.ink };
        let head = head.cut_top(NAME_ROW * scale, 0.0);
        if scale > 0.2 {
            let bold = Ink::bold(NAME * scale, ink);
            let size = bold.fitted(&self.metrics.name, head.width).size.max(bold.size * 0.7);
            scene.label(&self.metrics.name, head, Align::Centre, Ink { size, ..bold });
        }
        match look.content {
            Content::Given(value) => self.draw_assigned(scene, symbols, value, Ink::bold(VALUE, palette.card)),
            Content::Assigned(value, depth) => {
                let color = assigned_tone(&palette, look);
                self.draw_assigned(
                    scene,
                    symbols,
                    value,
                    Ink::bold(VALUE, if colour.is_some() { palette.ink } else { color }),
                );
                if scale > 0.45 && depth > 0 {
                    let corner = if has_box {
                        self.area.at(0.0, 0.0).shifted(3.0 * scale, 3.0 * scale)
                    } else {
                        head.at(0.0, 0.3)
                    };
                    badge(scene, corner, (10.5 * scale).max(7.0), &depth.to_string(), color);
                }
            }
            Content::Open(domain) => self.draw_domain(scene, symbols, domain, look, phase),
            Content::Blank => {}
        }
        draw_tags(scene, self.area, self.side(), look);
    }

    /// The value of a given or assigned variable. A colour has its name beside its disc.
    fn draw_assigned(&self, scene: &mut Scene, symbols: &ValueSymbols, value: Value, ink: Ink) {
        let mut body = self.body();
        let text = symbols.text(value);
        let mut ink = Ink { size: (body.height * 0.8).min(44.0 * self.scale), ..ink };
        if symbols.colour(value).is_none() {
            let size = ink.fitted(text, body.width).size.max(VALUE * 0.7 * self.scale);
            return scene.label(text, body, Align::Centre, Ink { size, ..ink });
        }
        if text == symbols.label(value) {
            symbols.draw(scene, value, body.centre(), Ink { size: ink.size * 0.9, ..ink }, true);
            return;
        }
        ink.size = VALUE * self.scale;
        ink = ink.fitted(text, body.width - ink.size * 1.4);
        body = Area::around(body.centre(), ink.width(text) + VALUE * self.scale * 1.4, body.height);
        let disc = body.cut_left(VALUE * self.scale * 1.2, VALUE * self.scale * 0.2);
        symbols.draw(scene, value, disc.centre(), Ink { size: VALUE * self.scale, ..ink }, true);
        scene.text(text, body.at(0.0, 0.5), Align::Left, ink);
    }

    fn draw_domain(&self, scene: &mut Scene, symbols: &ValueSymbols, domain: Domain, look: &VarLook, phase: f32) {
        for value in self.metrics.values {
            let slot = DomainValue { look, value, is_present: domain.contains(value) };
            let mut place = self.slot(value);
            if self.scale <= 0.25 {
                // The node is too small for text, so each value is drawn as its bit alone.
                match symbols.colour(value) {
                    Some(color) if slot.is_present => scene.fill(place.inset(place.width * 0.08, 0.0), 0.0, color),
                    _ => slot.draw_bit(scene, place, false),
                }
                continue;
            }
            let bit = place.cut_bottom(BIT_ROW * self.scale, 0.0);
            slot.draw_value(scene, symbols, place.centre(), VALUE * self.scale, phase);
            if scene.shows_bits {
                slot.draw_bit(scene, bit, self.scale >= 0.6);
            }
            slot.draw_mark(scene, place.inset(-0.5 * self.scale, -0.5 * self.scale));
        }
    }
}
