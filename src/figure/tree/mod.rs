//! Lays out the search tree, with its subtrees packed as closely as their outlines allow.

mod draw;
mod names;

#[cfg(feature = "internals")]
pub use draw::band_color;

use super::font::Face;
use super::{Area, Point, ValueSymbols};
use crate::replay::{Backjump, Moment, NodeKind, Tree, TreeNode};
use crate::trace::{Step, Trace};
use names::Names;
use std::collections::BTreeSet;

/// The distance between siblings, and between levels, at scale 1.
pub const PITCH: f32 = 40.0;
/// The smallest scale at which values can still be read.
pub const LEGIBLE: f32 = 0.55;

pub struct TreeLayout {
    pub tree: Tree,
    /// These lengths are multiples of `PITCH`.
    places: Vec<Point>,
    names: Names,
    symbols: ValueSymbols,
    /// The nodes that the latest backjump leaves and lands on, and how many values it saves.
    jump: Option<Backjump>,
    pub extent: Area,
}

/// Where the tree's origin is, and how large it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub origin: Point,
    pub scale: f32,
}

/// A subtree's left and right edge at each level, deepest first, relative to its root.
type Outline = Vec<Span>;

#[derive(Clone, Copy)]
struct Span {
    left: f32,
    right: f32,
}

fn shift(outline: &mut Outline, by: f32) {
    for edge in outline {
        edge.left += by;
        edge.right += by;
    }
}

/// Sets `outline` as close to the right of `packed` as it can go, and gives its offset.
fn pack(packed: &mut Outline, mut outline: Outline) -> f32 {
    let levels = packed.iter().rev().zip(outline.iter().rev());
    let offset = levels.map(|(placed, next)| placed.right - next.left).fold(0.0, f32::max);
    shift(&mut outline, offset);
    if outline.len() > packed.len() {
        std::mem::swap(&mut outline, packed);
    }
    for (edge, other) in packed.iter_mut().rev().zip(outline.iter().rev()) {
        edge.left = edge.left.min(other.left);
        edge.right = edge.right.max(other.right);
    }
    offset
}

impl TreeLayout {
    /// Folds old subtrees and leaves out plain levels until the tree can be read whole in `area`, if it ever can.
    pub fn fitted(trace: &Trace, moment: &Moment, toggled: &BTreeSet<Step>, area: Area) -> Self {
        /// How many nodes to unfold, in the order tried.
        const BUDGETS: [u32; 6] = [90, 60, 40, 24, 14, 8];
        if Tree::is_long(&moment.after) {
            return Self::new(Tree::at(trace, moment, toggled).shortened(), trace);
        }
        let rows = (area.height / (PITCH * LEGIBLE) - 0.2) as usize;
        let within = |budget, toggled: &BTreeSet<Step>| {
            let tree = Tree::within(trace, moment, toggled, budget);
            let spare = (moment.after.path.len() + 1).saturating_sub(rows);
            Self::new(tree.shortened_by(spare), trace)
        };
        // What the user unfolds must not make something else fold, so the budget is found without it.
        let fits = |&budget: &u32| within(budget, &BTreeSet::new()).whole_scale(area, LEGIBLE) >= LEGIBLE;
        within(BUDGETS.into_iter().find(fits).unwrap_or(BUDGETS[BUDGETS.len() - 1]), toggled)
    }

    pub fn new(tree: Tree, trace: &Trace) -> Self {
        let problem = &trace.problem;
        let jump = tree.latest_jump(trace);
        let count = tree.nodes.len();
        let names = Names::of(&tree, problem);
        let mut children = vec![Vec::new(); count];
        for node in 1..count {
            children[tree.nodes[node].parent].push(node);
        }
        // Except in a small tree, the path is drawn as a straight vertical line, or it would drift out of view.
        let spine = count > 24 || tree.has_long_path();
        let mut outlines = vec![Outline::new(); count];
        let mut offsets = vec![0.0; count];
        for node in (0..count).rev() {
            let mut packed = Outline::new();
            for &child in &children[node] {
                offsets[child] = pack(&mut packed, std::mem::take(&mut outlines[child]));
            }
            let last = children[node].last().map_or(0.0, |&child| offsets[child]);
            let is_straight = spine && matches!(tree.nodes[node].kind, NodeKind::OnPath | NodeKind::Root);
            let middle = if is_straight { last } else { last / 2.0 };
            for &child in &children[node] {
                offsets[child] -= middle;
            }
            shift(&mut packed, -middle);
            let name = names.room_before(node);
            match tree.nodes[node].kind {
                NodeKind::Folded(_) => {
                    packed.extend([Span { left: -0.75, right: 0.75 }, Span { left: -0.5 - name, right: 0.5 }])
                }
                _ => packed.push(Span { left: -0.45 - name, right: 0.45 }),
            }
            outlines[node] = packed;
        }
        let mut places = vec![Point::default(); count];
        for node in 1..count {
            places[node] = places[tree.nodes[node].parent].shifted(offsets[node], 1.0);
        }
        let left = outlines[0].iter().map(|span| span.left).fold(0.0, f32::min);
        let right = outlines[0].iter().map(|span| span.right).fold(0.0, f32::max);
        let remarks = tree.nodes.iter().zip(&places).filter_map(|(node, place)| Some((remark(&tree, node)?, place)));
        let right = remarks.map(|(text, place)| place.x + 0.5 + 0.35 * text.len() as f32).fold(right, f32::max);
        let right = jump.map_or(right, |Backjump { from, to, .. }| right.max(places[from].x.max(places[to].x) + 2.9));
        Self {
            extent: Area::new(left - 0.1, -0.3, right - left + 0.2, outlines[0].len() as f32 + 0.2),
            places,
            names,
            symbols: ValueSymbols::of(problem),
            jump,
            tree,
        }
    }

    /// The scale at which the whole tree fits, or failing that, can be read.
    pub fn fitting_scale(&self, area: Area) -> f32 {
        self.whole_scale(area, 1.0).clamp(LEGIBLE, 1.15)
    }

    /// The scale at which the whole tree fits, however small that is.
    pub fn page_scale(&self, area: Area) -> f32 {
        self.whole_scale(area, 1.0).min(1.15)
    }

    fn whole_scale(&self, area: Area, margin_scale: f32) -> f32 {
        let area = self.beside_margin(area, margin_scale);
        (area.width / self.extent.width).min(area.height / self.extent.height) / PITCH
    }

    /// Shows the whole tree if it fits, and otherwise keeps the end of the path in view.
    pub fn following(&self, area: Area, scale: f32) -> Camera {
        let area = self.beside_margin(area, scale);
        let unit = PITCH * scale;
        let current = self.places[self.tree.current] * unit;
        let left = self.extent.x * unit;
        let right = self.extent.right() * unit;
        let x = if right - left <= area.width + 0.5 {
            area.centre().x - (left + right) / 2.0
        } else {
            (area.at(0.75, 0.0).x - current.x).min(area.x - left).max(area.right() - right)
        };
        let top = self.extent.y * unit;
        let bottom = self.extent.bottom() * unit;
        let y = (area.at(0.0, 0.7).y - current.y).max(area.bottom() - bottom).min(area.y - top);
        Camera { origin: Point::new(x, y), scale }
    }

    pub fn centre(&self, node: usize, camera: Camera) -> Point {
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

    /// How much wider the margin is for long names.
    pub fn extra_margin(&self) -> f32 {
        (self.beside_margin(Area::new(0.0, 0.0, 1000.0, 0.0), 1.0).x - 50.0).max(0.0)
    }

    /// The part of `area` that lies beside the margin in which the rows are named.
    fn beside_margin(&self, mut area: Area, scale: f32) -> Area {
        let widest = self.names.rows.iter().map(|(_, name)| Face::Bold.width(name, 12.0)).fold(0.0, f32::max);
        let usual = if widest > 30.0 { (widest + 8.0).max(50.0) } else { 42.0 * scale.clamp(0.85, 1.0) };
        area.cut_left(usual, 0.0);
        area
    }
}

fn on_path(node: &TreeNode) -> bool {
    matches!(node.kind, NodeKind::OnPath | NodeKind::Failing | NodeKind::Solution)
}

/// What is written beside the edge above a node.
fn remark(tree: &Tree, node: &TreeNode) -> Option<String> {
    if !on_path(node) {
        return None;
    }
    match tree.hidden_above(node) {
        0 => node.steered.then(|| "by hand".to_owned()),
        hidden => Some(format!("+{hidden}")),
    }
}
