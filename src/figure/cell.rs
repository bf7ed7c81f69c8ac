//! One cell: its value, or its domain as digits and bits.

use super::bit_change::{LEGIBLE, legible_tag};
use super::domain_value::{DomainValue, tone};
use super::frame::{assigned_tone, background, badge, draw_box, draw_tags};
use super::{Align, Area, Content, Highlight, Ink, Pen, Point, Scene, ValueSymbols, VarLook};
use crate::csp::{Domain, Value};

/// Where each value sits in a cell. It is the same slot in every cell and at every step.
#[derive(Clone, Copy)]
pub struct CellLayout {
    area: Area,
    size: usize,
    columns: usize,
    rows: usize,
    /// Whether the cell is on a slide that closes in, where nothing is drawn that the back row could not read.
    is_for_back_row: bool,
}

impl CellLayout {
    pub fn new(area: Area, size: usize) -> Self {
        let columns = (size as f32).sqrt().ceil() as usize;
        Self { area, size, columns, rows: size.div_ceil(columns), is_for_back_row: false }
    }

    pub fn for_back_row(self) -> Self {
        Self { is_for_back_row: true, ..self }
    }

    /// Whether the cell's values can be read without enlarging it.
    pub fn is_legible(&self) -> bool {
        self.digit_size() >= 13.0
    }

    /// A cell that is too small for digits shows each value as a square in the digit's place.
    fn has_digits(&self) -> bool {
        self.digit_size() >= 7.0
    }

    fn digits(&self) -> Area {
        if !self.has_row_of_bits() {
            return self.area.grown(-0.04 * self.side());
        }
        let mut digits = self.area.inset(0.05 * self.area.width, 0.04 * self.area.width);
        digits.cut_bottom(self.strip().height + 0.05 * self.area.width, 0.0);
        digits
    }

    fn side(&self) -> f32 {
        self.area.width.min(self.area.height)
    }

    fn digit_size(&self) -> f32 {
        let slot = self.digits().tile(0, self.columns, 0, self.rows);
        let share = if slot.height < 18.0 {
            1.06
        } else if self.has_row_of_bits() {
            0.9
        } else {
            0.99
        };
        let size = (slot.height * share).min(slot.width * if self.size > 9 { 0.72 } else { 1.0 });
        if self.is_for_back_row { size.max(LEGIBLE) } else { size }
    }

    /// Where there is no room for a row of 0s and 1s, the slots are the bits.
    fn has_row_of_bits(&self) -> bool {
        !self.is_for_back_row && self.area.width * 0.86 / self.size as f32 >= 10.0 && self.size <= 9
    }

    fn strip(&self) -> Area {
        let side = self.area.width;
        self.area.inset(0.07 * side, 0.07 * side).cut_bottom((side * 0.19).min(side * 1.3 / self.size as f32), 0.0)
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
        let hit = |&value: &Value| {
            self.slot(value).contains(point) || self.has_row_of_bits() && self.bit(value).contains(point)
        };
        Domain::full(self.size).into_iter().find(hit)
    }
}

pub fn draw_cell(scene: &mut Scene, layout: CellLayout, symbols: &ValueSymbols, look: &VarLook, phase: f32) {
    let palette = scene.palette;
    let area = layout.area;
    let side = layout.side();
    draw_box(scene, area, side, look);
    let big = side * if side < 40.0 || layout.is_for_back_row { 0.62 } else { 0.52 };
    match look.content {
        Content::Given(value) => scene.text(value.number(), area.centre(), Align::Centre, Ink::bold(big, palette.card)),
        Content::Assigned(value, depth) => {
            let color = assigned_tone(&palette, look);
            scene.text(value.number(), area.centre(), Align::Centre, Ink::bold(big, color));
            if side >= 36.0 && depth > 0 && !layout.is_for_back_row {
                let reach = (side * 0.105).max(7.0);
                let inset = if side > 70.0 { reach * 1.35 } else { reach * 0.6 };
                badge(scene, Point::new(area.x + inset, area.y + inset), reach, &depth.to_string(), color);
            }
        }
        Content::Open(domain) => draw_domain(scene, layout, symbols, domain, look, phase),
        Content::Blank => {}
    }
    if !layout.is_for_back_row {
        draw_tags(scene, area, side, look);
    }
}

/// Draws a cell's tags in legible type. They reach into the gaps, so they are drawn after all of the cells.
/// Only the smallest domains have their size, because a number at every corner would hide the board.
pub fn draw_legible_tags(scene: &mut Scene, area: Area, look: &VarLook) {
    let palette = scene.palette;
    let without_numbers = VarLook { size: None, degree: None, broken: 0, ..look.clone() };
    draw_tags(scene, area, area.width.min(area.height), &without_numbers);
    let corner = area.at(1.0, 0.0).shifted(4.0, -4.0);
    if look.broken > 0 {
        legible_tag(scene, corner, &look.broken.to_string(), Some(palette.loss));
    } else if let Some((size, true)) = look.size
        && !look.is_empty()
    {
        legible_tag(scene, corner, &size.to_string(), Some(palette.choice));
    }
    if let Some(degree) = look.degree {
        let fill = if look.highlight == Highlight::Cause { palette.choice } else { palette.muted };
        legible_tag(scene, area.at(0.5, 1.0).shifted(0.0, 5.0), &degree.to_string(), Some(fill));
    }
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
            if scene.shows_bits && !layout.has_row_of_bits() && slot.is_present {
                let lit = background(&palette, look).mixed(palette.ink, 0.11);
                scene.fill(place.grown(-0.6), layout.side() * 0.04, lit);
            }
            slot.draw_value(scene, symbols, place.centre(), layout.digit_size(), phase);
            if scene.shows_bits && layout.has_row_of_bits() {
                slot.draw_bit(scene, layout.bit(value), true);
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
