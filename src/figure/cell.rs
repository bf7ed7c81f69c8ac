//! One cell: its value, or its domain as digits and bits.

use super::{Align, Area, CellLook, Color, Content, Ink, Pen, Point, Role, Scene};
use crate::puzzle::{Domain, Value};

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

    /// Whether it can be read without enlarging.
    pub fn is_legible(&self) -> bool {
        self.digit_size() >= 10.0
    }

    /// Otherwise the bits take the digits' slots.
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

pub fn draw_cell(scene: &mut Scene, area: Area, size: usize, look: &CellLook, phase: f32) {
    let (palette, side) = (scene.palette, area.width);
    let radius = side * 0.07;
    let is_empty = look.content == Content::Open(Domain::EMPTY) && !look.is_muted;
    let accent = match look.role {
        _ if is_empty => Some(palette.loss),
        Role::Acting => Some(palette.choice),
        Role::Suffering => Some(palette.loss),
        Role::Restored => Some(palette.gain),
        Role::Plain | Role::Related => None,
    };
    let fill = match (look.content, look.heat, accent) {
        (Content::Given(_), ..) => palette.ink.mixed(palette.page, 0.04),
        (_, Some(heat), _) => palette.card.mixed(palette.loss, 0.5 * heat),
        (.., Some(accent)) => palette.wash(accent),
        _ if look.role == Role::Related => palette.card.mixed(palette.choice, 0.08),
        _ => palette.card,
    };
    let thin = (side * 0.014).clamp(1.0, 2.0);
    let edge = match look.content {
        Content::Given(_) => fill,
        Content::Assigned(..) => palette.choice,
        _ if look.role == Role::Related => palette.edge.mixed(palette.choice, 0.5),
        _ => palette.edge,
    };
    let thick = Pen::new((side * 0.042).max(2.0), accent.unwrap_or(edge));
    let dashed = is_empty || look.role == Role::Suffering;
    scene.rect(area, radius, fill, Pen::new(thin, if dashed { fill } else { edge }));
    match look.role {
        _ if dashed => scene.dashed_outline(area, thick),
        // A gap keeps the border apart from a given's dark fill.
        Role::Acting if matches!(look.content, Content::Given(_)) => {
            scene.outline(area.grown(-thick.width * 0.6), radius, Pen::new(thick.width, palette.card));
            scene.outline(area, radius, thick);
        }
        Role::Acting => scene.outline(area, radius, thick),
        Role::Restored => {
            let pen = Pen { width: thick.width * 0.5, ..thick };
            scene.outline(area, radius, pen);
            scene.outline(area.grown(thick.width * 1.1), radius * 1.5, pen);
        }
        _ => {}
    }
    let big = side * if side < 40.0 { 0.62 } else { 0.52 };
    match look.content {
        Content::Given(value) => scene.text(value, area.centre(), Align::Centre, Ink::bold(big, palette.card)),
        Content::Assigned(value, depth) => {
            let color = if look.role == Role::Suffering { palette.loss } else { palette.choice };
            scene.text(value, area.centre(), Align::Centre, Ink::bold(big, color));
            if side >= 36.0 {
                let reach = (side * 0.105).max(7.0);
                let inset = if side > 70.0 { reach * 1.35 } else { reach * 0.6 };
                badge(scene, Point::new(area.x + inset, area.y + inset), reach, &depth.to_string(), color);
            }
        }
        Content::Open(domain) => draw_domain(scene, CellLayout::new(area, size), domain, look, phase),
        Content::Blank => {}
    }
    draw_tags(scene, area, look, is_empty);
}

fn badge(scene: &mut Scene, centre: Point, reach: f32, text: &str, color: Color) {
    let ink = Ink::bold(reach * 1.35, scene.palette.card);
    // A word needs more margin than a number, which should stay round.
    let margin = reach * if text.len() > 3 { 1.2 } else { 0.6 };
    scene.fill(Area::around(centre, (ink.width(text) + margin).max(2.0 * reach), 2.0 * reach), reach, color);
    scene.text(text, centre, Align::Centre, ink);
}

/// What sits on a cell's border.
fn draw_tags(scene: &mut Scene, area: Area, look: &CellLook, is_empty: bool) {
    let (palette, side) = (scene.palette, area.width);
    let (reach, corner) = ((side * 0.115).max(7.0), area.at(1.0, 0.0));
    if look.hopeless {
        scene.outline(area.grown(side * 0.03), side * 0.09, Pen::new((side * 0.05).max(2.5), palette.hindsight));
        badge(scene, area.at(0.5, 1.0), reach, if side > 64.0 { "hopeless" } else { "!" }, palette.hindsight);
    }
    if is_empty {
        let reach = reach.min(side * 0.3);
        scene.disc(corner, reach, palette.loss);
        scene.cross(corner, reach * 0.4, Pen::new(reach * 0.24, palette.card));
    } else if let Some((size, best)) = look.size.filter(|_| side >= 30.0) {
        let (fill, color) = if best { (palette.choice, palette.card) } else { (palette.card, palette.muted) };
        // A small cell's digits reach its corner, so the tag moves out into the gap.
        let outward = (reach - 0.105 * side).max(0.0);
        let corner = corner.shifted(outward, -outward);
        let tag = Area::around(corner, 2.0 * reach, 2.0 * reach);
        scene.rect(tag, reach * 0.3, fill, Pen::new(1.0, if best { fill } else { palette.muted }));
        scene.text(size, corner, Align::Centre, Ink::bold(reach * 1.4, color));
    }
}

fn draw_domain(scene: &mut Scene, layout: CellLayout, domain: Domain, look: &CellLook, phase: f32) {
    let palette = scene.palette;
    let color_of = |value| match () {
        _ if look.struck.contains(value) => palette.loss,
        _ if look.returned.contains(value) => palette.gain,
        _ if look.doomed.contains(value) => palette.hindsight,
        _ => palette.ink,
    };
    let has_digits = layout.has_digits();
    for value in Domain::full(layout.size) {
        let (slot, color, present) = (layout.slot(value), color_of(value), domain.contains(value));
        let struck = look.struck.contains(value);
        if has_digits {
            draw_digit(scene, layout, value, (present || struck).then_some(color), look, phase);
            draw_bit(scene, layout, value, present, color, struck);
        } else if present {
            let color = if color == palette.ink { palette.muted } else { color };
            scene.fill(slot.inset(slot.width * 0.12, slot.height * 0.12), 0.0, color);
        } else if struck {
            scene.cross(slot.centre(), slot.width * 0.36, Pen::new(1.2, color));
        }
        let reach = slot.height.min(slot.width) * 0.52;
        let ring = Area::around(slot.centre(), 2.0 * reach, 2.0 * reach);
        let pen = |color| Pen::new((reach * 0.13).max(1.2), color);
        if look.wrong.contains(value) {
            scene.outline(ring, 0.0, pen(palette.loss));
            scene.disc(ring.at(1.0, 0.0), reach * 0.42, palette.loss);
            scene.cross(ring.at(1.0, 0.0), reach * 0.17, Pen::new(reach * 0.1, palette.card));
        } else if look.missed.contains(value) {
            scene.dashed_outline(ring, pen(palette.hindsight));
        } else if look.picked.contains(value) {
            scene.outline(
                ring,
                reach,
                pen(if struck || look.returned.contains(value) { palette.gain } else { palette.choice }),
            );
        }
    }
}

/// A value that is gone has no `color`, and leaves a dot.
fn draw_digit(scene: &mut Scene, layout: CellLayout, value: Value, color: Option<Color>, look: &CellLook, phase: f32) {
    let (centre, size) = (layout.slot(value).centre(), layout.digit_size());
    let Some(mut color) = color else { return scene.disc(centre, (size * 0.07).max(0.8), scene.palette.edge) };
    if look.returned.contains(value) {
        let reach = size * 0.56 * (0.6 + 0.4 * phase);
        scene.fill(Area::around(centre, 2.0 * reach, 2.0 * reach), reach * 0.5, color);
        color = scene.palette.card;
    }
    scene.text(value, centre, Align::Centre, Ink::bold(size, color));
    let pen = Pen::new((size * 0.09).max(1.2), color);
    if look.struck.contains(value) {
        let (from, to) = (centre.shifted(-size * 0.48, size * 0.42), centre.shifted(size * 0.48, -size * 0.42));
        scene.line([from, from.towards(to, phase)], pen);
    } else if look.doomed.contains(value) {
        let zigzag =
            (0..5).map(|i| centre.shifted((i as f32 - 2.0) * size * 0.2, size * (0.47 + 0.09 * (i % 2) as f32)));
        scene.line(zigzag.collect::<Vec<_>>(), Pen { width: pen.width * 0.75, ..pen });
    }
}

fn draw_bit(scene: &mut Scene, layout: CellLayout, value: Value, set: bool, color: Color, struck: bool) {
    let (palette, bit) = (scene.palette, layout.bit(value));
    let bit = bit.inset((bit.width * 0.06).max(0.4), 0.0);
    if !layout.bits_have_numerals() {
        // A clear bit is a low stub, so that the two differ in shape.
        let shape = if set { bit } else { { bit }.cut_bottom((bit.height * 0.25).max(1.0), 0.0) };
        return scene.fill(shape, 0.0, if set || struck { color } else { palette.edge });
    }
    let (fill, edge, numeral) = match (set, struck) {
        (true, _) => (color, color, palette.card),
        (_, true) => (palette.card, color, color),
        _ => (palette.card, palette.edge, palette.muted),
    };
    scene.rect(bit, bit.width * 0.15, fill, Pen::new(if struck { 1.6 } else { 1.0 }, edge));
    scene.text(
        u8::from(set),
        bit.centre(),
        Align::Centre,
        Ink::bold((bit.height * 0.8).min(bit.width * 1.15), numeral),
    );
}
