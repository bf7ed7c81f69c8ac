//! The small figures beside the board: pseudocode, the bit operation and the counts.

use super::{Align, Area, Ink, Pen, Scene, ValueSymbols};
use crate::replay::{BitOperation, Pseudocode};
use crate::trace::{Position, Trace};
use crate::words;

/// Draws the pseudocode. If all of it would be too small to read, draws only the lines round the lit one.
pub fn pseudocode(scene: &mut Scene, area: Area, code: &Pseudocode) {
    const LEAST_PITCH: f32 = 15.0;
    let palette = scene.palette;
    let shown = code.around_lit(((area.height / LEAST_PITCH) as usize).max(3));
    let pitch = (area.height / shown.len() as f32).min(27.0);
    let longest = code.lines.iter().map(|line| line.text.as_str()).max_by_key(|line| line.len()).unwrap_or_default();
    let ink = Ink::mono(pitch * 0.8, palette.ink).fitted(longest, area.width - 10.0);
    let mut rest = area;
    for index in shown.clone() {
        let line = &code.lines[index];
        let text = &line.text;
        let lit = line.is_lit;
        let is_edge = index == shown.start && index > 0 || index + 1 == shown.end && shown.end < code.lines.len();
        let row = rest.cut_top(pitch, 0.0);
        if lit {
            scene.fill(row.inset(-4.0, 0.0), 3.0, palette.wash(palette.choice));
            scene.fill(Area::new(row.x - 4.0, row.y, 3.5, row.height), 0.0, palette.choice);
        }
        let indent = ink.width(text) - ink.width(text.trim_start());
        if line.starts_a_function && index > shown.start {
            scene.line([row.at(0.0, 0.0), row.at(1.0, 0.0)], Pen::new(1.0, palette.edge));
        }
        let color =
            if lit { palette.choice } else { palette.ink.mixed(palette.card, if is_edge { 0.45 } else { 0.0 }) };
        scene.text(text.trim_start(), row.at(0.0, 0.5).shifted(6.0 + indent, 0.0), Align::Left, Ink { color, ..ink });
    }
}

/// Draws an operation on a bitset in rows, like a sum on paper. The first value's bit is leftmost.
pub fn bit_operation(scene: &mut Scene, mut area: Area, symbols: &ValueSymbols, operation: &BitOperation) {
    let palette = scene.palette;
    let full = operation.full;
    let size = operation.full.len();
    let widest =
        full.into_iter().map(|value| symbols.short(value)).max_by_key(|text| text.chars().count()).unwrap_or_default();
    let widest = widest.replace(|c: char| c.is_ascii_digit(), "0");
    let pitch = (area.height / 4.0).min(34.0);
    let labels =
        area.cut_left((area.width - pitch * size as f32).max(area.width * if size > 9 { 0.26 } else { 0.42 }), 0.0);

    let changed = (operation.before - operation.after) | (operation.after - operation.before);
    let rows =
        [("value", full), ("before", operation.before), (&operation.label, operation.mask), ("after", operation.after)];
    for (row, (label, bits)) in rows.into_iter().enumerate() {
        let band = |area: Area| Area::new(area.x, area.y + row as f32 * pitch, area.width, pitch);
        let ink = Ink::regular((pitch * 0.7).min(17.0), palette.muted).fitted(label, labels.width - 4.0);
        scene.text(label, band(labels).at(0.0, 0.5), Align::Left, ink);
        for (place, value) in full.into_iter().enumerate() {
            let tile = band(area).tile(place, size, 0, 1);
            let color = match (row, bits.contains(value)) {
                (3, true) if changed.contains(value) => palette.gain,
                (3, false) if changed.contains(value) => palette.loss,
                (1.., true) => palette.ink,
                _ => palette.muted,
            };
            if row == 3 && changed.contains(value) {
                scene.fill(tile.inset(0.5, 1.5), 3.0, palette.wash(color));
            }
            let text = if row == 0 {
                symbols.short(value)
            } else if bits.contains(value) {
                "1"
            } else {
                "0"
            };
            let ink = if row == 0 { Ink::regular(pitch * 0.62, color) } else { Ink::bold(pitch * 0.8, color) };
            scene.text(
                text,
                tile.centre(),
                Align::Centre,
                ink.fitted(if row == 0 { &widest } else { "0" }, tile.width * 0.86),
            );
        }
        if row == 3 {
            scene.line([band(area).at(0.0, 0.0), band(area).at(1.0, 0.0)], Pen::new(1.2, palette.ink));
        }
    }
}

/// The counts that suit the run, each with its name.
pub fn figures(trace: &Trace, board: &Position) -> Vec<(u64, &'static str)> {
    let counts = board.counts;
    let mut figures = vec![
        (counts.nodes, "nodes"),
        (counts.backtracks, "backtracks"),
        (counts.pruned, "pruned"),
        (counts.dead_ends(), "dead ends"),
    ];
    if trace.is_local() {
        figures = vec![(counts.nodes, "nodes"), (board.broken.into(), "conflicts")];
    }
    if trace.seeks_all() {
        figures.push((counts.solutions, "solutions"));
    }
    figures
}

pub fn counts(scene: &mut Scene, area: Area, trace: &Trace, board: &Position) {
    let counts = board.counts;
    let figures = figures(trace, board);
    let longest = words::number(counts.nodes.max(counts.pruned)).replace(|c: char| c.is_ascii_digit(), "0");
    for (index, &(figure, name)) in figures.iter().enumerate() {
        let tile = area.tile(index, figures.len().max(4), 0, 1);
        let big = Ink::bold(area.height * 0.54, scene.palette.ink).fitted(&longest, tile.width - 8.0);
        scene.text(words::number(figure), tile.at(0.0, 0.3), Align::Left, big);
        let small = Ink::regular(area.height * 0.32, scene.palette.muted).fitted("backtracks", tile.width - 6.0);
        scene.text(name, tile.at(0.0, 0.82), Align::Left, small);
    }
}
