//! The textbook's table of domains, as a card beside the diagram.

use super::{Align, Area, Ink, Pen, Scene, ValueSymbols};
use crate::csp::Domain;
use crate::replay::{DomainEntry, DomainTable};
use crate::trace::Trace;
use crate::words::join;

const LEAST_PITCH: f32 = 21.0;
const MOST_PITCH: f32 = 30.0;

/// How many rows fit under the heading.
pub fn rows_within(height: f32) -> usize {
    (((height + 3.0) / LEAST_PITCH) as usize).saturating_sub(1).max(1)
}

fn text(symbols: &ValueSymbols, values: Domain, all: Domain) -> String {
    let are_single = all.into_iter().all(|value| symbols.short(value).chars().count() == 1);
    join(values.into_iter().map(|value| symbols.short(value)), if are_single { "" } else { " " })
}

/// The last rows, as many as fit. What a row has changed is bold.
pub fn draw(scene: &mut Scene, mut area: Area, trace: &Trace, table: &DomainTable) {
    let palette = scene.palette;
    let csp = trace.csp();
    let symbols = ValueSymbols::of(&trace.problem);
    let pitch = ((area.height + 3.0) / (table.columns.len().min(if area.width > 600.0 { 3 } else { 16 }) + 2) as f32)
        .clamp(LEAST_PITCH, MOST_PITCH);
    let pitch = pitch.min((area.height + 3.0) / (table.rows.len() + 1) as f32).max(LEAST_PITCH);
    let first = table.rows.len().saturating_sub(rows_within(area.height));
    let size = pitch * 0.76;
    let names = trace.problem.names(table.columns.iter().copied());
    // The labels' width is that of the longest there could be, so that the columns never move.
    let longest = names.iter().zip(&table.columns).flat_map(|(name, &var)| {
        let symbols = &symbols;
        csp.declared[var]
            .into_iter()
            .map(move |value| Ink::regular(15.0, palette.ink).width(&format!("{name} = {}", symbols.text(value))))
    });
    let label_width = (longest.fold(40.0, f32::max) + 6.0).min(area.width * 0.25);
    let are_discs = csp.values.into_iter().all(|value| symbols.colour(value).is_some());
    let need = |(&var, name): (_, &String)| {
        let values = csp.declared[var];
        let of_values = if are_discs {
            1.25 * size * values.len() as f32
        } else {
            Ink::bold(size, palette.ink).width(&text(&symbols, values, csp.values))
        };
        of_values.max(Ink::regular(size * 0.8, palette.ink).width(name).min(4.0 * size)) + size * 0.8
    };
    let needs: Vec<f32> = table.columns.iter().zip(&names).map(need).collect();
    let size = size * ((area.width - label_width) / needs.iter().sum::<f32>()).min(1.0);
    let mut head = area.cut_top(pitch - 3.0, 0.0);
    head.cut_left(label_width, 0.0);
    for (name, tile) in names.iter().zip(head.columns(&needs)) {
        let ink = Ink::bold(pitch * 0.66, palette.muted).fitted(name, tile.width - 3.0);
        scene.label(name, tile, Align::Centre, Ink { size: ink.size.max(8.0), ..ink });
    }
    for (number, row) in table.rows.iter().enumerate().skip(first) {
        let mut band = area.cut_top(pitch, 0.0);
        if number + 1 == table.rows.len() {
            scene.fill(
                band.inset(-3.0, 0.0),
                3.0,
                palette.wash(if row.dead_end { palette.loss } else { palette.choice }),
            );
        }
        let ink = Ink::regular(15.0, palette.ink).fitted(&row.label, label_width - 4.0);
        scene.label(&row.label, band.cut_left(label_width, 0.0), Align::Left, Ink { size: ink.size.max(11.0), ..ink });
        for ((entry, &var), tile) in row.entries.iter().zip(&table.columns).zip(band.columns(&needs)) {
            if entry.domain.is_empty() {
                scene.cross(tile.centre(), pitch * 0.22, Pen::new(2.2, palette.loss));
            } else if are_discs {
                draw_discs(scene, &symbols, entry, csp.declared[var], tile, size);
            } else {
                let ink = match (entry.changed, entry.assigned) {
                    (true, true) => Ink::bold(size, palette.choice),
                    (true, false) => Ink::bold(size, palette.loss),
                    (false, true) => Ink::regular(size, palette.muted),
                    (false, false) => Ink::regular(size, palette.ink),
                };
                let text =
                    format!("{}{}", if entry.assigned { "=" } else { "" }, text(&symbols, entry.domain, csp.values));
                scene.text(&text, tile.centre(), Align::Centre, ink.fitted(&text, tile.width));
            }
        }
    }
}

/// Each colour in its own slot, and an assigned one as a bar across them all.
fn draw_discs(scene: &mut Scene, symbols: &ValueSymbols, entry: &DomainEntry, declared: Domain, tile: Area, size: f32) {
    let palette = scene.palette;
    let slots = Area::around(tile.centre(), 1.25 * size * declared.len() as f32, size * 1.3);
    let ink = Ink::bold(size, palette.ink);
    if entry.assigned
        && let Some(value) = entry.domain.min()
    {
        let bar = slots.inset(size * 0.1, 0.0);
        scene.fill(bar, size * 0.3, symbols.colour(value).unwrap_or(palette.choice));
        symbols.draw(scene, value, tile.centre(), ink, true);
        return;
    }
    if entry.changed {
        scene.line([slots.at(0.0, 1.1), slots.at(1.0, 1.1)], Pen::new(1.6, palette.loss));
    }
    for (place, value) in declared.into_iter().enumerate() {
        let centre = slots.tile(place, declared.len(), 0, 1).centre();
        if entry.domain.contains(value) {
            symbols.draw(scene, value, centre, ink, true);
        } else {
            scene.disc(centre, 1.3, palette.edge);
        }
    }
}
