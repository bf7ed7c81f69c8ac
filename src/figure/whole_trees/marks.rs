//! The marks on a whole tree, and their legend.

use super::Axes;
use super::tree::{dot_radius, has_dots};
use crate::compare::analysis::MarkedDeadEnd;
use crate::compare::outline::Outline;
use crate::compare::pair::Pair;
use crate::figure::{Align, Area, Color, Ink, Pen, Point, Scene};

/// The colour of what the run did not search.
pub fn pale(scene: &Scene) -> Color {
    if scene.palette.has_colours() { scene.palette.edge } else { scene.palette.card.mixed(scene.palette.edge, 0.6) }
}

pub fn solution(scene: &mut Scene, centre: Point, radius: f32) {
    let corners = [Point::new(0.0, 1.0), Point::new(1.0, 0.0), Point::new(0.0, -1.0), Point::new(-1.0, 0.0)];
    for (reach, color) in [(radius * 1.3 + 2.0, scene.palette.card), (radius * 1.3, scene.palette.gain)] {
        scene.polygon(corners.map(|corner| centre + corner * reach), color);
    }
}

pub fn dead_end(scene: &mut Scene, centre: Point, radius: f32, color: Color) {
    scene.fill(Area::around(centre, 2.0 * radius, 2.0 * radius), 0.0, color);
}

fn ring(scene: &mut Scene, centre: Point, radius: f32) {
    let body = Area::around(centre, 2.0 * radius, 2.0 * radius);
    scene.rect(body, radius, scene.palette.card, Pen::new((radius * 0.35).clamp(1.4, 2.5), scene.palette.loss));
}

/// A dead end that has been met before, with a count of the times if that fits.
fn repeat(scene: &mut Scene, centre: Point, radius: f32, time: u32) {
    ring(scene, centre, radius);
    if radius >= 8.0 && time < 10 {
        scene.text(time, centre, Align::Centre, Ink::bold(radius * 1.5, scene.palette.loss));
    }
}

/// A shuffled run is hollow, so that it is not taken for a node, and so that many at one place can be told apart.
pub fn shuffle(scene: &mut Scene, centre: Point, radius: f32, color: Color, is_latest: bool) {
    let body = Area::around(centre, 2.0 * radius, 2.0 * radius);
    if is_latest {
        scene.rect(body, radius, color, Pen::new(2.0, scene.palette.ink));
    } else {
        scene.rect(body, radius, scene.palette.wash(color), Pen::new(1.6, color));
    }
}

pub fn cursor(scene: &mut Scene, centre: Point, radius: f32) {
    let reach = radius * 1.6 + 4.0;
    scene.outline(Area::around(centre, 2.0 * reach, 2.0 * reach), reach, Pen::new(2.2, scene.palette.ink));
}

/// Marks every repeat. If the node at the cursor is a dead end, an arrowhead points at each meeting with that one.
pub fn draw_dead_ends(scene: &mut Scene, axes: Axes, outline: &Outline, dead_ends: &[MarkedDeadEnd], cursor: u64) {
    let has_dots = has_dots(axes, outline);
    let radius = (dot_radius(axes) * 1.7).min(axes.node_width() * 0.52);
    let at_cursor = dead_ends.binary_search_by_key(&cursor, |dead_end| dead_end.node.into());
    let followed = at_cursor.ok().map(|index| dead_ends[index].meeting.dead_end);
    let meetings = dead_ends.iter().filter(|dead_end| Some(dead_end.meeting.dead_end) == followed);
    let place = |dead_end: &MarkedDeadEnd| {
        let column =
            outline.columns.get((u64::from(dead_end.node.checked_sub(1)?) / outline.nodes_per_column) as usize)?;
        let centre = axes.centre(dead_end.node.into(), column.deepest.into());
        Some(if has_dots { centre } else { Point::new(centre.x, axes.area.y + 6.0) })
    };
    let mut free_from = f32::MIN;
    for dead_end in dead_ends.iter().filter(|dead_end| dead_end.meeting.time > 1) {
        // A long run has many repeats to a pixel, and one mark stands for them all.
        if axes.x(dead_end.node.into()) < free_from {
            continue;
        }
        let Some(centre) = place(dead_end) else { continue };
        if has_dots {
            repeat(scene, centre, radius, dead_end.meeting.time);
        } else {
            repeat(scene, centre, 3.5, dead_end.meeting.time);
            free_from = centre.x + 8.0;
        }
    }
    free_from = f32::MIN;
    for centre in meetings.filter_map(place) {
        if centre.x >= free_from {
            let below = if has_dots { radius + 5.0 } else { 5.0 };
            scene.arrowhead(centre.shifted(0.0, below), Point::new(0.0, -1.0), 10.0, scene.palette.ink);
            free_from = centre.x + 3.0;
        }
    }
}

#[derive(Clone, Copy)]
pub enum TreeMark {
    Searched,
    NotSearched,
    Solution,
    DeadEnd,
    Repeat,
    SameDeadEnd,
    Shuffle,
    Average,
}

/// Says that the tree goes on past the last node that was counted.
pub fn draw_cut(scene: &mut Scene, axes: Axes, nodes: u64, size: f32) {
    let text = "not counted further →";
    let ink = Ink::bold(size, scene.palette.ink);
    let width = ink.width(text) + size;
    let left = (axes.x(nodes as f64) - width).max(axes.area.x);
    let place = Area::new(left, axes.area.centre().y - size * 0.8, width, size * 1.6);
    scene.rect(place, 4.0, scene.palette.card, Pen::new(1.0, scene.palette.muted));
    scene.label(text, place, Align::Centre, ink);
}

/// The marks that the picture has now.
pub fn legend(pair: &Pair) -> Vec<(TreeMark, &'static str)> {
    let mut legend = vec![
        (TreeMark::Searched, "searched"),
        (TreeMark::NotSearched, "not searched"),
        (TreeMark::Solution, "solution"),
        (TreeMark::DeadEnd, "dead end"),
        (TreeMark::Repeat, "repeated dead end"),
    ];
    if (0..2).any(|side| pair.analyses[side].dead_end_of(pair.node_shown(side)).is_some()) {
        legend.push((TreeMark::SameDeadEnd, "this dead end"));
    }
    if pair.shuffles > 0 {
        legend.extend([(TreeMark::Shuffle, "shuffled run"), (TreeMark::Average, "average")]);
    }
    legend
}

/// Takes its room from the bottom of `area`. Where one row would make its type much smaller, it has two.
pub fn draw_legend(scene: &mut Scene, area: &mut Area, pair: &Pair, size: f32) {
    const LEAST_SHARE_OF_SIZE: f32 = 0.75;
    let legend = legend(pair);
    let ink = Ink::regular(size, scene.palette.muted);
    let width_of = |row: &[(TreeMark, &str)]| row.iter().map(|(_, text)| ink.width(text) + size * 3.0).sum::<f32>();
    let row_count = if width_of(&legend) * LEAST_SHARE_OF_SIZE > area.width { 2 } else { 1 };
    let rows: Vec<_> = legend.chunks(legend.len().div_ceil(row_count)).collect();
    let widest = rows.iter().map(|row| width_of(row)).fold(0.0, f32::max);
    let ink = Ink { size: size * (area.width / widest).min(1.0), ..ink };
    let radius = ink.size * 0.36;
    let mut room = area.cut_bottom(size * 1.3 * row_count as f32, 3.0);
    for row in rows {
        let mut place = room.cut_top(size * 1.3, 0.0);
        for &(mark, text) in row {
            let centre = place.cut_left(ink.size * 1.6, ink.size * 0.2).centre();
            draw_mark(scene, mark, centre, radius);
            scene.label(text, place.cut_left(ink.width(text) + 1.0, ink.size), Align::Left, ink);
        }
    }
}

pub fn draw_mark(scene: &mut Scene, mark: TreeMark, centre: Point, radius: f32) {
    let palette = scene.palette;
    match mark {
        TreeMark::Searched => {
            scene.disc(centre.shifted(-radius, 0.0), radius, palette.series(0));
            scene.disc(centre.shifted(radius, 0.0), radius, palette.series(1));
        }
        TreeMark::NotSearched => scene.disc(centre, radius, pale(scene)),
        TreeMark::Solution => solution(scene, centre, radius * 1.1),
        TreeMark::DeadEnd => dead_end(scene, centre, radius, palette.loss),
        TreeMark::Repeat => ring(scene, centre, radius * 1.3),
        TreeMark::SameDeadEnd => scene.arrowhead(centre.shifted(0.0, -5.0), Point::new(0.0, -1.0), 10.0, palette.ink),
        TreeMark::Shuffle => shuffle(scene, centre, radius, palette.series(0), false),
        TreeMark::Average => {
            scene.line([-1.4, 1.4].map(|end| centre.shifted(0.0, end * radius)), Pen::new(3.0, palette.ink))
        }
    }
}
