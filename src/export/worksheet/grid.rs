//! An exercise's table on paper.

use super::PALETTE;
use crate::figure::tags::Role;
use crate::figure::{Align, Area, Ink, Pen, Scene};
use crate::worksheet::{PrintedField, PrintedTable};

const TYPE: f32 = 9.0;
/// Type is laid out larger and then reduced, as a screen's smallest is large for paper.
const FINE: f32 = 0.5;

/// Sets text in `area`, wrapped, and smaller if it would not fit. Returns the height used.
pub fn small_print(scene: &mut Scene, area: Area, runs: &[(&str, Ink)]) -> f32 {
    let runs: Vec<_> = runs.iter().map(|&(text, ink)| (text, Ink { size: ink.size / FINE, ..ink })).collect();
    scene.enlarged(area, FINE, |scene, area| scene.paragraphs(&[&runs], area)) * FINE
}

pub fn height_of(width: f32, runs: &[(&str, Ink)]) -> f32 {
    small_print(&mut Scene::new(PALETTE), Area::new(0.0, 0.0, width, 1e5), runs)
}

/// How wide each column would like to be. Handwriting takes more room than print.
pub fn needs(grid: &PrintedTable, is_key: bool) -> Vec<f32> {
    let ink = Ink::bold(TYPE, PALETTE.ink);
    let need = |field: &PrintedField| match field {
        PrintedField::Answer { text, .. } if !is_key => ink.width(text) * 1.25,
        PrintedField::Values(values) => ink.width(&field.text()) + 3.0 * values.len() as f32,
        _ => ink.width(&field.text()),
    };
    let column = |(index, heading): (usize, &String)| {
        grid.rows.iter().map(|row| need(&row[index])).fold(ink.width(heading), f32::max).min(380.0) + 7.0
    };
    grid.headings.iter().enumerate().map(column).collect()
}

/// The height of the tallest text, in columns of these widths.
pub fn text_height(grid: &PrintedTable, columns: &[Area]) -> f32 {
    let ink = Ink::bold(TYPE, PALETTE.ink);
    let fields =
        grid.rows.iter().flat_map(|row| row.iter().zip(columns)).filter(|(_, column)| column.width > WRAPS_FROM);
    fields.map(|(field, column)| height_of(column.width - 6.0, &[(&field.text(), ink)])).fold(TYPE * 1.3, f32::max)
}

/// In a narrower column, text is set smaller instead.
const WRAPS_FROM: f32 = 130.0;
/// In a wider column, text starts at the left.
const FOR_SENTENCES: f32 = 300.0;

fn write(scene: &mut Scene, tile: Area, text: &str, ink: Ink) {
    let inner = tile.inset(3.0, 0.0);
    if tile.width > FOR_SENTENCES || tile.width > WRAPS_FROM && ink.width(text) > inner.width {
        let spare = inner.height - height_of(inner.width, &[(text, ink)]);
        small_print(scene, inner.inset(0.0, (spare / 2.0 - 0.5).max(0.0)), &[(text, ink)]);
    } else {
        scene.label(text, tile, Align::Centre, ink.fitted(text, tile.width - 3.0));
    }
}

fn frame(scene: &mut Scene, tile: Area, is_shaded: bool) {
    scene.rect(
        tile,
        0.0,
        if is_shaded { PALETTE.wash(PALETTE.muted) } else { PALETTE.card },
        Pen::new(0.5, PALETTE.edge),
    );
}

pub fn draw_headings(scene: &mut Scene, tiles: &[Area], grid: &PrintedTable) {
    let start = scene.shapes.len();
    for (heading, &tile) in grid.headings.iter().zip(tiles) {
        scene.tagged(Role::HeadingCell, |scene| {
            frame(scene, tile, true);
            write(scene, tile, heading, Ink::bold(TYPE, PALETTE.ink));
        });
    }
    scene.tag_since(start, || Role::Row);
}

/// A spare row has no fields.
pub fn draw_row(scene: &mut Scene, tiles: &[Area], row: &[PrintedField], is_key: bool) {
    let row_start = scene.shapes.len();
    for (index, &tile) in tiles.iter().enumerate() {
        let start = scene.shapes.len();
        frame(scene, tile, false);
        match row.get(index) {
            Some(PrintedField::Printed(text)) => write(scene, tile, text, Ink::regular(TYPE, PALETTE.ink)),
            Some(PrintedField::Answer { text, is_asked: true }) if is_key => {
                write(scene, tile, text, Ink::bold(TYPE, PALETTE.ink))
            }
            Some(PrintedField::Answer { text, .. }) if is_key => {
                write(scene, tile, text, Ink::regular(TYPE - 1.0, PALETTE.edge))
            }
            Some(PrintedField::Values(values)) => draw_values(scene, tile, values, is_key),
            _ => {}
        }
        scene.tag_since(start, || Role::Cell);
    }
    scene.tag_since(row_start, || Role::Row);
}

fn draw_values(scene: &mut Scene, tile: Area, values: &[(String, bool)], is_key: bool) {
    let ink = Ink::regular(TYPE + 2.0, PALETTE.ink);
    let needs: Vec<f32> = values.iter().map(|(text, _)| ink.width(text) + 5.0).collect();
    let width = (needs.iter().sum::<f32>() * 1.7).min(tile.width - 4.0);
    // The values stand under their heading.
    let room = if tile.width > FOR_SENTENCES {
        Area { width, ..tile }
    } else {
        Area::around(tile.centre(), width, tile.height)
    };
    for ((text, is_struck), place) in values.iter().zip(room.columns(&needs)) {
        let ink = ink.fitted(text, place.width - 1.5);
        scene.label(text, place, Align::Centre, ink);
        if is_key && *is_struck {
            let body = Area::around(place.centre(), ink.width(text) + 3.0, ink.size);
            for ends in [[body.at(0.0, 0.0), body.at(1.0, 1.0)], [body.at(0.0, 1.0), body.at(1.0, 0.0)]] {
                scene.line(ends, Pen::new(0.9, PALETTE.ink));
            }
        }
    }
}
