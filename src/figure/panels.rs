//! The small figures beside the board: pseudocode, the bit operation, the table of domains and the counts.

use super::{Align, Area, Ink, Pen, Scene};
use crate::puzzle::Domain;
use crate::replay::{BitOperation, DomainTable, Pseudocode};
use crate::trace::Counts;
use crate::words;

/// Where the whole would be too small to read, the lines round the lit one, fading towards those left out.
pub fn pseudocode(scene: &mut Scene, area: Area, code: &Pseudocode) {
    const LEAST_PITCH: f32 = 15.0;
    let palette = scene.palette;
    let shown = code.around_lit(((area.height / LEAST_PITCH) as usize).max(3));
    let pitch = (area.height / shown.len() as f32).min(27.0);
    let longest = code.lines.iter().map(|line| line.0).max_by_key(|line| line.len()).unwrap_or_default();
    let ink = Ink::mono(pitch * 0.8, palette.ink).fitted(longest, area.width - 10.0);
    let mut rest = area;
    for index in shown.clone() {
        let (text, lit) = code.lines[index];
        let is_edge = index == shown.start && index > 0 || index + 1 == shown.end && shown.end < code.lines.len();
        let row = rest.cut_top(pitch, 0.0);
        if lit {
            scene.fill(row.inset(-4.0, 0.0), 3.0, palette.wash(palette.choice));
            scene.fill(Area::new(row.x - 4.0, row.y, 3.5, row.height), 0.0, palette.choice);
        }
        let indent = ink.width(text) - ink.width(text.trim_start());
        let color =
            if lit { palette.choice } else { palette.ink.mixed(palette.card, if is_edge { 0.45 } else { 0.0 }) };
        scene.text(text.trim_start(), row.at(0.0, 0.5).shifted(6.0 + indent, 0.0), Align::Left, Ink { color, ..ink });
    }
}

/// Long addition, in bits: value 1 is leftmost.
pub fn bit_operation(scene: &mut Scene, mut area: Area, size: usize, operation: &BitOperation) {
    let palette = scene.palette;
    let pitch = (area.height / 4.0).min(34.0);
    let labels =
        area.cut_left((area.width - pitch * size as f32).max(area.width * if size > 9 { 0.26 } else { 0.42 }), 0.0);
    let full = Domain::full(size);
    let changed = (operation.before - operation.after) | (operation.after - operation.before);
    let rows =
        [("value", full), ("before", operation.before), (&operation.label, operation.mask), ("after", operation.after)];
    for (row, (label, bits)) in rows.into_iter().enumerate() {
        let band = |area: Area| Area::new(area.x, area.y + row as f32 * pitch, area.width, pitch);
        let ink = Ink::regular((pitch * 0.7).min(17.0), palette.muted).fitted(label, labels.width - 4.0);
        scene.text(label, band(labels).at(0.0, 0.5), Align::Left, ink);
        for value in full {
            let tile = band(area).tile(value.index(), size, 0, 1);
            let color = match (row, bits.contains(value)) {
                (3, true) if changed.contains(value) => palette.gain,
                (3, false) if changed.contains(value) => palette.loss,
                (1.., true) => palette.ink,
                _ => palette.muted,
            };
            if row == 3 && changed.contains(value) {
                scene.fill(tile.inset(0.5, 1.5), 3.0, palette.wash(color));
            }
            let text = if row == 0 { value.number() } else { bits.contains(value).into() }.to_string();
            let ink = if row == 0 { Ink::regular(pitch * 0.62, color) } else { Ink::bold(pitch * 0.8, color) };
            scene.text(
                &text,
                tile.centre(),
                Align::Centre,
                ink.fitted(if row == 0 && size > 9 { "00" } else { "0" }, tile.width * 0.86),
            );
        }
        if row == 3 {
            scene.line([band(area).at(0.0, 0.0), band(area).at(1.0, 0.0)], Pen::new(1.2, palette.ink));
        }
    }
}

const TABLE_PITCH: f32 = 21.0;

/// How many rows of a table of domains fit under its heading.
pub fn table_rows(height: f32) -> usize {
    (((height + 3.0) / TABLE_PITCH) as usize).saturating_sub(1).max(1)
}

/// The last rows, as many as fit. What a row has changed is bold.
pub fn domain_table(scene: &mut Scene, mut area: Area, size: usize, table: &DomainTable) {
    let first = table.rows.len().saturating_sub(table_rows(area.height));
    let palette = scene.palette;
    let (columns, label_width) = (table.columns.len(), 64.0);
    let room = (area.width - label_width) / columns as f32 - 2.0;
    let digits = Ink::bold(16.0, palette.ink).fitted(&words::join(Domain::full(size), ""), room).size;
    let mut head = area.cut_top(TABLE_PITCH - 3.0, 0.0);
    head.cut_left(label_width, 0.0);
    for (index, cell) in table.columns.iter().enumerate() {
        let ink = Ink::regular(14.0, palette.muted).fitted("r4c4", room - 3.0);
        scene.text(cell, head.tile(index, columns, 0, 1).centre(), Align::Centre, ink);
    }
    for (number, row) in table.rows.iter().enumerate().skip(first) {
        let mut band = area.cut_top(TABLE_PITCH, 0.0);
        if number + 1 == table.rows.len() {
            scene.fill(
                band.inset(-3.0, 0.0),
                3.0,
                palette.wash(if row.dead_end { palette.loss } else { palette.choice }),
            );
        }
        scene.label(&row.label, band.cut_left(label_width, 0.0), Align::Left, Ink::regular(15.0, palette.ink));
        for (index, entry) in row.entries.iter().enumerate() {
            let centre = band.tile(index, columns, 0, 1).centre();
            let ink = match (entry.changed, entry.assigned) {
                (true, true) => Ink::bold(digits, palette.choice),
                (true, false) => Ink::bold(digits, palette.loss),
                (false, true) => Ink::regular(digits, palette.muted),
                (false, false) => Ink::regular(digits, palette.ink),
            };
            if entry.domain.is_empty() {
                scene.cross(centre, 4.5, Pen::new(2.2, palette.loss));
            } else {
                scene.text(entry.text("", ""), centre, Align::Centre, ink);
            }
        }
    }
}

pub fn counts(scene: &mut Scene, area: Area, counts: &Counts) {
    let figures = [
        (counts.nodes, "nodes"),
        (counts.backtracks, "backtracks"),
        (counts.pruned, "pruned"),
        (counts.dead_ends(), "dead ends"),
    ];
    let longest = words::number(counts.nodes.max(counts.pruned)).replace(|c: char| c.is_ascii_digit(), "0");
    for (index, (figure, name)) in figures.into_iter().enumerate() {
        let tile = area.tile(index, figures.len(), 0, 1);
        let big = Ink::bold(area.height * 0.54, scene.palette.ink).fitted(&longest, tile.width - 8.0);
        scene.text(words::number(figure), tile.at(0.0, 0.3), Align::Left, big);
        let small = Ink::regular(area.height * 0.32, scene.palette.muted).fitted("backtracks", tile.width - 6.0);
        scene.text(name, tile.at(0.0, 0.82), Align::Left, small);
    }
}
