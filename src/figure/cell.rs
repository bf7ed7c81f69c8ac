//! One cell: its value, or its domain as digits and bits.

use super::domain_value::{DomainValue, tone};
use super::frame::{assigned_tone, badge, draw_box, draw_tags};
use super::{Align, Area, Content, Ink, Pen, Point, Scene, ValueSymbols, VarLook};
use crate::csp::{Domain, Value};

/// Where each value sits in a cell. It is the same slot in every cell and at every step.
#[derive(Clone, Copy)]
pub struct CellLayout {
    area: Area,
    size: usize,
    columns: usize,
    rows: usize,
}

impl CellLayout {
    pub fn new(area: Area, size: usize) -> Self {
        let columns = (size as f32).sqrt().ceil() as usize;
        Self { area, size, columns, rows: size.div_ceil(columns) }
    }

    /// Whether the cell's values can be read without enlarging it.
    pub fn is_legible(&self) -> bool {
        self.digit_size() >= 10.0
    }

    /// A cell that is too small for digits shows each value as a square in the digit's place.
    fn has_digits(&self) -> bool {
        self.digit_size() >= 7.0
    }

    fn digits(&self) -> Area {
        let mut digits = self.area.inset(0.05 * self.area.width, 0.04 * self.area.width);
        digits.cut_bottom(self.strip().height + 0.05 * self.area.width, 0.0);
        digits
    }

    fn digit_size(&self) -> f32 {
        let slot = self.digits().tile(0, self.columns, 0, self.rows);
        let share = if slot.height < 18.0 { 1.06 } else { 0.9 };
        (slot.height * share).min(slot.width * if self.size > 9 { 0.72 } else { 1.0 })
    }

    fn bits_have_numerals(&self) -> bool {
        self.area.width * 0.86 / self.size as f32 >= 10.0 && self.size <= 9
    }

    fn strip(&self) -> Area {
        let side = self.area.width;
        let height =
            if self.bits_have_numerals() { (side * 0.19).min(side * 1.3 / self.size as f32) } else { side * 0.11 };
        self.area.inset(0.07 * side, 0.07 * side).cut_bottom(height, 0.0)
    }

    pub fn slot(&self, value: Value) -> Area {
        let whole = if self.has_digits() { self.digits() } else { self.area.grown(-0.1 * self.area.width) };
        whole.tile(value.index() % self.columns, self.columns, value.index() / self.columns, self.rows)
    }

    fn bit(&self, value: Value) -> Area {
        self.strip().tile(value.index(), self.size, 0, 1)
    }

    /// The value whose digit or bit is at `point`.
    pub fn value_at(&self, point: Point) -> Option<Value> {
        let hit =
            |&value: &Value| self.slot(value).contains(point) || self.has_digits() && self.bit(value).contains(point);
        Domain::full(self.size).into_iter().find(hit)
    }
}

pub fn draw_cell(scene: &mut Scene, layout: CellLayout, symbols: &ValueSymbols, look: &VarLook, phase: f32) {
    let palette = scene.palette;
    let area = layout.area;
    let side = layout.area.width;
    draw_box(scene, area, side, look);
    let big = side * if side < 40.0 { 0.62 } else { 0.52 };
    match look.content {
        Content::Given(value) => scene.text(value.number(), area.centre(), Align::Centre, Ink::bold(big, palette.card)),
        Content::Assigned(value, depth) => {
            let color = assigned_tone(&palette, look);
            scene.text(value.number(), area.centre(), Align::Centre, Ink::bold(big, color));
            if side >= 36.0 && depth > 0 {
                let reach = (side * 0.105).max(7.0);
                let inset = if side > 70.0 { reach * 1.35 } else { reach * 0.6 };
                badge(scene, Point::new(area.x + inset, area.y + inset), reach, &depth.to_string(), color);
            }
        }
        Content::Open(domain) => draw_domain(scene, layout, symbols, domain, look, phase),
        Content::Blank => {}
    }
    draw_tags(scene, area, side, look);
}

fn draw_domain(
    scene: &mut Scene,
    layout: CellLayout,
    symbols: &ValueSymbols,
    domain: Domain,
    look: &VarLook,
    phase: f32,
) {
    let palette = scene.palette;
    let has_digits = layout.has_digits();
    for value in Domain::full(layout.size) {
        let place = layout.slot(value);
        let color = tone(&palette, look, value);
        let slot = DomainValue { look, value, is_present: domain.contains(value) };
        if has_digits {
            slot.draw_value(scene, symbols, place.centre(), layout.digit_size(), phase);
            if scene.shows_bits {
                slot.draw_bit(scene, layout.bit(value), layout.bits_have_numerals());
            }
        } else if slot.is_present {
            let color = if color == palette.ink { palette.muted } else { color };
            scene.fill(place.inset(place.width * 0.12, place.height * 0.12), 0.0, color);
        } else if look.struck.contains(value) {
            scene.cross(place.centre(), place.width * 0.36, Pen::new(1.2, color));
        }
        let across = place.height.min(place.width) * 1.04;
        slot.draw_mark(scene, Area::around(place.centre(), across, across));
    }
}
