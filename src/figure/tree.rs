//! The search tree: subtrees are packed as closely as their outlines allow.

use super::{Align, Area, Ink, Pen, Point, Scene};
use crate::replay::{NodeKind, Tree, TreeNode};
use crate::words::short_number;

/// The distance between siblings, and between levels, at scale 1.
pub const PITCH: f32 = 40.0;
/// The smallest scale at which values can still be read.
const LEGIBLE: f32 = 0.55;

pub struct TreeLayout {
    pub tree: Tree,
    /// In units of `PITCH`.
    places: Vec<Point>,
    pub extent: Area,
}

/// Where the tree's origin is, and how large it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub origin: Point,
    pub scale: f32,
}

impl TreeLayout {
    pub fn new(tree: Tree) -> Self {
        let count = tree.nodes.len();
        let mut children = vec![Vec::new(); count];
        (1..count).for_each(|node| children[tree.nodes[node].parent].push(node));
        // In all but a small tree the path is a straight spine, or it would drift out of view.
        let spine = count > 24 || tree.has_long_path();
        // Each subtree's left and right edge at each level, deepest first, relative to its root.
        let mut outlines: Vec<Vec<(f32, f32)>> = vec![Vec::new(); count];
        let mut offsets = vec![0.0; count];
        for node in (0..count).rev() {
            let mut packed: Vec<(f32, f32)> = Vec::new();
            for &child in &children[node] {
                let mut outline = std::mem::take(&mut outlines[child]);
                let pairs = packed.iter().rev().zip(outline.iter().rev());
                offsets[child] = pairs.map(|(left, right)| left.1 - right.0).fold(0.0, f32::max);
                outline.iter_mut().for_each(|edge| *edge = (edge.0 + offsets[child], edge.1 + offsets[child]));
                if outline.len() > packed.len() {
                    std::mem::swap(&mut outline, &mut packed);
                }
                packed.iter_mut().rev().zip(outline.iter().rev()).for_each(|(a, b)| *a = (a.0.min(b.0), a.1.max(b.1)));
            }
            let last = children[node].last().map_or(0.0, |&child| offsets[child]);
            let middle = if spine && matches!(tree.nodes[node].kind, NodeKind::OnPath | NodeKind::Root) {
                last
            } else {
                last / 2.0
            };
            children[node].iter().for_each(|&child| offsets[child] -= middle);
            packed.iter_mut().for_each(|edge| *edge = (edge.0 - middle, edge.1 - middle));
            match tree.nodes[node].kind {
                NodeKind::Folded(_) => packed.extend([(-0.75, 0.75), (-0.5, 0.5)]),
                _ => packed.push((-0.45, 0.45)),
            }
            outlines[node] = packed;
        }
        let mut places = vec![Point::default(); count];
        for node in 1..count {
            places[node] = places[tree.nodes[node].parent].shifted(offsets[node], 1.0);
        }
        let (left, right) =
            outlines[0].iter().fold((0.0f32, 0.0f32), |all, edge| (all.0.min(edge.0), all.1.max(edge.1)));
        let remarks = tree.nodes.iter().zip(&places).filter_map(|(node, place)| Some((remark(&tree, node)?, place)));
        let right = remarks.map(|(text, place)| place.x + 0.5 + 0.35 * text.len() as f32).fold(right, f32::max);
        Self { extent: Area::new(left - 0.1, -0.3, right - left + 0.2, outlines[0].len() as f32 + 0.2), places, tree }
    }

    /// The scale at which the whole tree fits, or failing that, can be read.
    pub fn fitting_scale(&self, area: Area) -> f32 {
        let area = beside_labels(area, 1.0);
        ((area.width / self.extent.width).min(area.height / self.extent.height) / PITCH).clamp(LEGIBLE, 1.15)
    }

    /// Shows the whole tree if it fits, and otherwise keeps the end of the path in view.
    pub fn following(&self, area: Area, scale: f32) -> Camera {
        let (area, unit) = (beside_labels(area, scale), PITCH * scale);
        let current = self.places[self.tree.current] * unit;
        let (left, right) = (self.extent.x * unit, self.extent.right() * unit);
        let x = match right - left <= area.width + 0.5 {
            true => area.centre().x - (left + right) / 2.0,
            false => (area.at(0.75, 0.0).x - current.x).min(area.x - left).max(area.right() - right),
        };
        let (top, bottom) = (self.extent.y * unit, self.extent.bottom() * unit);
        let y = (area.at(0.0, 0.7).y - current.y).max(area.bottom() - bottom).min(area.y - top);
        Camera { origin: Point::new(x, y), scale }
    }

    fn centre(&self, node: usize, camera: Camera) -> Point {
        camera.origin + self.places[node] * (PITCH * camera.scale)
    }

    pub fn node_at(&self, point: Point, camera: Camera) -> Option<&TreeNode> {
        let unit = PITCH * camera.scale;
        let near = |&node: &usize| {
            let below = if matches!(self.tree.nodes[node].kind, NodeKind::Folded(_)) { unit } else { 0.0 };
            let centre = self.centre(node, camera);
            Area::around(centre.shifted(0.0, below / 2.0), unit * 0.9, unit * 0.9 + below).contains(point)
        };
        (0..self.places.len()).find(near).map(|node| &self.tree.nodes[node])
    }

    /// `hopeless` is the step of the choice that hindsight marks, with everything under it.
    pub fn draw(&self, scene: &mut Scene, area: Area, camera: Camera, hopeless: Option<crate::trace::Step>) {
        let (palette, unit) = (scene.palette, PITCH * camera.scale);
        let nodes = &self.tree.nodes;
        let wasted = |node: &TreeNode| hopeless.is_some_and(|step| node.step >= step);
        let near = area.grown(2.0 * unit);
        for (index, node) in nodes.iter().enumerate().skip(1) {
            let ends = [self.centre(node.parent, camera), self.centre(index, camera)];
            let color = if wasted(node) {
                palette.hindsight
            } else if on_path(node) {
                palette.choice
            } else {
                palette.muted
            };
            let pen = Pen::new((unit * if on_path(node) { 0.08 } else { 0.032 }).max(1.0), color);
            if !(near.y..near.bottom()).contains(&ends[1].y) {
                continue;
            }
            if node.steered || node.kind == NodeKind::Jumped {
                scene.dashes(ends[0], ends[1], pen);
            } else {
                scene.line(ends, pen);
            }
            if let Some(remark) = remark(&self.tree, node).filter(|_| camera.scale >= 0.4) {
                let beside = ends[0].towards(ends[1], 0.5).shifted(unit * 0.42, 0.0);
                scene.text(remark, beside, Align::Left, Ink::regular((unit * 0.36).max(12.0), palette.muted));
            }
        }
        for (index, node) in nodes.iter().enumerate().filter(|entry| near.contains(self.centre(entry.0, camera))) {
            draw_node(scene, node, self.centre(index, camera), unit, index == self.tree.current, wasted(node));
        }
        if camera.scale >= 0.4 {
            let margin = Area { width: beside_labels(area, camera.scale).x - area.x - 3.0, ..area };
            scene.fill(margin, 0.0, palette.card);
            for (index, node) in nodes.iter().enumerate().filter(|entry| on_path(entry.1)) {
                let at = Point::new(area.x, self.centre(index, camera).y);
                let ink = if index == self.tree.current {
                    Ink::bold(1.0, palette.ink)
                } else {
                    Ink::regular(1.0, palette.muted)
                };
                let ink = Ink { size: (unit * 0.38).max(12.0), ..ink }.fitted(&node.cell.to_string(), margin.width);
                if area.grown(unit).contains(at) {
                    scene.text(node.cell, at, Align::Left, ink);
                }
            }
        }
    }
}

fn on_path(node: &TreeNode) -> bool {
    matches!(node.kind, NodeKind::OnPath | NodeKind::Failing | NodeKind::Solution)
}

/// What is written beside the edge above a node.
fn remark(tree: &Tree, node: &TreeNode) -> Option<String> {
    match tree.hidden_above(node) {
        _ if !on_path(node) => None,
        0 => node.steered.then(|| "by hand".to_owned()),
        hidden => Some(format!("+{hidden}")),
    }
}

/// The margin names the cell chosen at each level of the path.
fn beside_labels(mut area: Area, scale: f32) -> Area {
    area.cut_left(42.0 * scale.clamp(0.85, 1.0), 0.0);
    area
}

fn draw_node(scene: &mut Scene, node: &TreeNode, centre: Point, unit: f32, current: bool, wasted: bool) {
    let palette = scene.palette;
    let reach = unit * 0.36;
    let live = if wasted { palette.hindsight } else { palette.choice };
    let (color, solid) = match node.kind {
        NodeKind::Root => return scene.disc(centre, reach * 0.4, palette.ink),
        NodeKind::OnPath => (live, current),
        NodeKind::Solution => (palette.gain, true),
        NodeKind::Failing => (palette.loss, true),
        NodeKind::DeadEnd => (palette.loss, false),
        _ => (if wasted { palette.hindsight } else { palette.muted }, false),
    };
    let (body, pen) = (Area::around(centre, 2.0 * reach, 2.0 * reach), Pen::new((unit * 0.05).max(1.0), color));
    if let NodeKind::Folded(nodes) = node.kind {
        let corners = [centre, centre.shifted(unit * 0.72, unit * 1.3), centre.shifted(-unit * 0.72, unit * 1.3)];
        scene.polygon(corners, palette.card.mixed(palette.loss, 0.2));
        let size = short_number(nodes.into());
        scene.text(
            &size,
            centre.shifted(0.0, unit * 1.02),
            Align::Centre,
            Ink::bold(unit * 0.48, palette.ink).fitted(&size, unit * 1.25),
        );
    }
    let is_dead_end = matches!(node.kind, NodeKind::DeadEnd | NodeKind::Failing);
    let fill = if solid {
        color
    } else if is_dead_end {
        palette.wash(color)
    } else {
        palette.card
    };
    scene.rect(
        if is_dead_end { body.grown(-reach * 0.06) } else { body },
        if is_dead_end { reach * 0.15 } else { reach },
        fill,
        pen,
    );
    if node.kind == NodeKind::Solution {
        scene.outline(body.grown(reach * 0.3), reach * 1.3, pen);
    }
    if unit >= 14.0 {
        let ink = Ink::bold(reach * 1.45, if solid { palette.card } else { color });
        scene.text(node.value, centre, Align::Centre, ink.fitted(&node.value.to_string(), reach * 1.6));
    }
}
