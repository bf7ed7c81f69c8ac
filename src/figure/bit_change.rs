//! What a step does to the bits of one domain, written out in 0s and 1s like a sum on paper.

use super::{Align, Area, Color, Ink, Palette, Pen, Point, Scene};
use crate::csp::{Domain, Value, Var};
use crate::replay::{BitOperation, Moment};
use crate::trace::{Event, Trace};

/// The smallest type that the back row can read, on a screen of 1024×768.
pub const LEGIBLE: f32 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitChange {
    pub var: Var,
    pub before: Domain,
    pub mask: Domain,
    pub after: Domain,
    /// The value that the step assigns. The values that an assignment passes over are not shown as losses.
    pub chosen: Option<Value>,
}

/// A bitset with its label.
struct Term {
    label: &'static str,
    bits: Domain,
    is_result: bool,
}

impl BitChange {
    /// What the event of `moment` does to its own variable.
    pub fn at(trace: &Trace, moment: &Moment) -> Option<Self> {
        let BitOperation { var, before, mask, after, .. } = BitOperation::at(trace, moment)?;
        let chosen = if let Some(Event::Assign { value, .. }) = moment.event { Some(value) } else { None };
        Some(Self { var, before, mask, after, chosen })
    }

    /// The width that `draw_in_columns` needs.
    pub(super) const COLUMNS_WIDTH: f32 = 152.0;

    /// An operator is named only if it does give the result. A domain that has not changed is written once.
    fn terms(&self) -> Vec<Term> {
        if self.before == self.after {
            return vec![Term { label: "bits", bits: self.after, is_result: true }];
        }
        let mut terms = vec![Term { label: "before", bits: self.before, is_result: false }];
        if self.before & self.mask == self.after {
            terms.push(Term { label: "AND", bits: self.mask, is_result: false });
        } else if self.before | self.mask == self.after {
            terms.push(Term { label: "OR", bits: self.mask, is_result: false });
        }
        terms.push(Term { label: "after", bits: self.after, is_result: true });
        terms
    }

    /// How many rows `draw_in_rows` draws, with the row of values.
    pub(super) fn row_count(&self) -> usize {
        self.terms().len() + 1
    }

    /// The colour of a value that is chosen, lost or given back.
    fn tone(&self, palette: &Palette, value: Value) -> Option<Color> {
        if let Some(chosen) = self.chosen {
            return (value == chosen).then_some(palette.choice);
        }
        match (self.before.contains(value), self.after.contains(value)) {
            (true, false) => Some(palette.loss),
            (false, true) => Some(palette.gain),
            _ => None,
        }
    }

    /// A 1 is bold and a 0 is faint. A bit of the result that the step is about stands on a solid tile.
    fn draw_bit(&self, scene: &mut Scene, tile: Area, size: f32, term: &Term, value: Value) {
        let palette = scene.palette;
        let is_set = term.bits.contains(value);
        let ink = match self.tone(&palette, value) {
            Some(tone) if term.is_result => {
                scene.fill(tile, 4.0, tone);
                Ink::bold(size, palette.card)
            }
            Some(tone) => Ink::bold(size, tone),
            None if is_set => Ink::bold(size, palette.ink),
            None => Ink::regular(size, palette.muted.mixed(palette.card, 0.15)),
        };
        scene.text(u8::from(is_set), tile.centre(), Align::Centre, ink);
    }

    /// Draws a row for each bitset, under a row of the variable's name and its `size` values.
    pub(super) fn draw_in_rows(&self, scene: &mut Scene, mut area: Area, name: &str, size: usize) {
        let palette = scene.palette;
        let rows = self.row_count();
        let labels = area.cut_left(Ink::regular(LEGIBLE, palette.ink).width("before") + 4.0, 0.0);
        let tile = |value: Value, row: usize| area.tile(value.index(), size, row, rows).inset(0.8, 0.0);
        let first = tile(Value::from_index(0), 0);
        let bit_size = (first.width * 1.3).min(first.height * 0.92).clamp(LEGIBLE, 30.0);
        let value_size = (bit_size * 0.8).max(LEGIBLE);
        let label_at = |row: usize| labels.tile(0, 1, row, rows).at(0.0, 0.5);
        scene.text(name, label_at(0), Align::Left, Ink::bold(value_size, palette.ink));
        for value in Domain::full(size) {
            let tone = self.tone(&palette, value);
            if let Some(tone) = tone {
                scene.fill(tile(value, 0).union(tile(value, rows - 1)), 4.0, palette.wash(tone));
            }
            let ink = Ink::regular(value_size, tone.unwrap_or(palette.muted));
            scene.text(value.number(), tile(value, 0).centre(), Align::Centre, ink);
        }
        for (row, term) in (1..).zip(self.terms()) {
            scene.text(term.label, label_at(row), Align::Left, Ink::regular(LEGIBLE, palette.ink));
            let band = labels.union(area).tile(0, 1, row, rows);
            if row == 1 || term.is_result {
                let pen = if row == 1 { Pen::new(1.0, palette.edge) } else { Pen::new(1.5, palette.ink) };
                scene.line([band.at(0.0, 0.0), band.at(1.0, 0.0)], pen);
            }
            for value in Domain::full(size) {
                self.draw_bit(scene, tile(value, row).inset(0.0, 2.0), bit_size, &term, value);
            }
        }
    }

    /// Draws a column for each bitset, with a row for each of `size` values. The labels stand above `area`.
    pub(super) fn draw_in_columns(&self, scene: &mut Scene, area: Area, size: usize) {
        let palette = scene.palette;
        let terms = self.terms();
        let ink = Ink::regular(LEGIBLE, palette.ink);
        let row = |column: Area, value: Value| column.tile(0, 1, value.index(), size);
        for value in Domain::full(size) {
            if let Some(tone) = self.tone(&palette, value) {
                scene.fill(row(area, value), 0.0, palette.wash(tone));
            }
        }
        let bit_size = (area.height / size as f32 * 0.95).clamp(LEGIBLE, 30.0);
        let widths: Vec<f32> = terms.iter().map(|term| ink.width(term.label)).collect();
        for (term, column) in terms.iter().zip(area.columns(&widths)) {
            scene.text(term.label, column.at(0.5, 0.0).shifted(0.0, -LEGIBLE * 0.7), Align::Centre, ink);
            if term.is_result && terms.len() > 1 {
                scene.line([column.at(0.0, 0.0), column.at(0.0, 1.0)], Pen::new(1.5, palette.ink));
            }
            for value in Domain::full(size) {
                let place = row(column, value);
                let tile = Area::around(place.centre(), bit_size * 1.5, place.height - 1.0);
                self.draw_bit(scene, tile, bit_size, term, value);
            }
        }
    }
}

/// A number or a name in legible type, on as small a tile as holds it. With no `fill`, the tile is a plain outline.
pub(super) fn legible_tag(scene: &mut Scene, centre: Point, text: &str, fill: Option<Color>) {
    let palette = scene.palette;
    let ink = if fill.is_some() { Ink::bold(LEGIBLE, palette.card) } else { Ink::regular(LEGIBLE, palette.choice) };
    let tile = Area::around(centre, ink.width(text) + 6.0, LEGIBLE + 1.0);
    scene.rect(tile, 5.0, fill.unwrap_or(palette.page), Pen::new(1.0, fill.unwrap_or(palette.choice)));
    scene.text(text, centre, Align::Centre, ink);
}
