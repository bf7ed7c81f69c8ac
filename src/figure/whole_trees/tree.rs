//! Draws one whole tree: a dot for each node while there is room, and otherwise an icicle plot.

use super::{Axes, marks};
use crate::compare::outline::{Column, Outline};
use crate::figure::{Area, Color, Pen, Point, Scene};

/// A dot needs this much of the width.
const NARROWEST_DOT: f32 = 3.5;

/// In an icicle plot, a node has a bar of its own if its subtree is at least this wide.
const NARROWEST_BAR: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct TreeProgress {
    /// How many nodes the run took.
    pub searched: u64,
    /// The node on screen, or 0 before the first.
    pub cursor: u64,
}

pub fn has_dots(axes: Axes, outline: &Outline) -> bool {
    outline.nodes_per_column == 1 && axes.node_width() >= NARROWEST_DOT
}

pub fn dot_radius(axes: Axes) -> f32 {
    (axes.node_width().min(axes.level(0).height * 1.3) * 0.36).clamp(1.6, 9.0)
}

pub fn draw(scene: &mut Scene, axes: Axes, outline: &Outline, progress: TreeProgress, color: Color) {
    if has_dots(axes, outline) {
        draw_dots(scene, axes, &outline.columns, progress, color);
    } else {
        draw_icicles(scene, axes, outline, progress, color);
    }
}

fn draw_dots(scene: &mut Scene, axes: Axes, nodes: &[Column], progress: TreeProgress, color: Color) {
    let pale = marks::pale(scene);
    let radius = dot_radius(axes);
    let color_of = |node: u64| if node <= progress.searched { color } else { pale };
    let root = Point::new(axes.area.x - radius, axes.level(0).centre().y);
    let mut path = vec![root];
    let mut edges = Vec::new();
    for (node, column) in (1..).zip(nodes) {
        let centre = axes.centre(node, column.deepest.into());
        path.truncate(column.deepest.into());
        edges.extend(path.last().map(|&parent| (node, parent, centre)));
        path.push(centre);
    }
    // The later children of a node share a line with the earlier ones, so the pale edges are drawn under the dark ones.
    for &(node, parent, child) in edges.iter().rev() {
        let corner = Point::new((child.x - axes.node_width()).max(parent.x), parent.y);
        scene.line([parent, corner, child], Pen::new((radius * 0.4).clamp(1.0, 2.5), color_of(node)));
    }
    scene.disc(root, radius, scene.palette.ink);
    for (node, column) in (1..).zip(nodes) {
        let centre = axes.centre(node, column.deepest.into());
        if column.has_solution {
            marks::solution(scene, centre, (radius * 1.7).max(5.0));
        } else if column.has_dead_end {
            let color = if node <= progress.searched { scene.palette.loss } else { pale };
            marks::dead_end(scene, centre, radius, color);
        } else {
            scene.disc(centre, radius, color_of(node));
        }
        if node == progress.cursor {
            marks::cursor(scene, centre, radius);
        }
    }
}

fn draw_icicles(scene: &mut Scene, axes: Axes, outline: &Outline, progress: TreeProgress, color: Color) {
    let card = scene.palette.card;
    let pale = marks::pale(scene);
    let stored_width = axes.node_width() * outline.nodes_per_column as f32;
    let merged = (1.5 / stored_width).ceil().max(1.0);
    let width = stored_width * merged;
    let columns: Vec<Column> = outline.merged(merged as usize).collect();
    let left_of = |index: usize| axes.area.x + index as f32 * width;
    let inked_to = axes.x(progress.searched as f64).max(left_of(1));
    let top = axes.level(1).y;
    for (index, column) in columns.iter().enumerate() {
        let tint = if left_of(index) < inked_to { card.mixed(color, 0.55) } else { card.mixed(pale, 0.6) };
        let height = axes.level(column.deepest.into()).bottom() - top;
        scene.fill(Area::new(left_of(index), top, width + 0.5, height), 0.0, tint);
    }
    for depth in 1..=axes.levels {
        let level = axes.level(depth);
        let gap = if level.height > 5.0 { 1.0 } else { -0.4 };
        // The columns in which the search stays deeper than this all lie under one node of this depth.
        let mut start = 0;
        for under_one_node in columns.chunk_by(|_, next| usize::from(next.shallowest) > depth) {
            let left = left_of(start);
            start += under_one_node.len();
            let right = left_of(start) - 1.5;
            if right - left >= NARROWEST_BAR {
                let bar = |from: f32, to: f32| Area::new(from, level.y, to - from, level.height - gap);
                scene.fill(bar(left, right), 0.0, pale);
                if left < inked_to {
                    scene.fill(bar(left, right.min(inked_to)), 0.0, color);
                }
            }
        }
    }
    let radius = 7.0;
    let mut free_from = f32::MIN;
    for (index, column) in columns.iter().enumerate() {
        let centre =
            Point::new(left_of(index) + width / 2.0, axes.level(column.deepest.into()).bottom() - radius / 2.0);
        if column.has_solution && centre.x >= free_from {
            marks::solution(scene, centre, radius);
            free_from = centre.x + radius;
        }
    }
    // At the end of the run, the edge of the dark part shows the place, and a line would hide a thin tree.
    if progress.cursor > 0 && progress.cursor != progress.searched {
        let x = axes.x(progress.cursor as f64 - 0.5);
        scene.line([Point::new(x, axes.area.y), Point::new(x, axes.area.bottom())], Pen::new(2.0, scene.palette.ink));
    }
}
