//! Painting a laid-out tree: edges, names and nodes.

use super::names::{NAME_SIZE, Name};
use super::{Camera, PITCH, TreeLayout, on_path, remark};
use crate::figure::tags::Role;
use crate::figure::{Align, Area, Color, Ink, Pen, Point, Scene, ValueSymbols};
use crate::replay::{Backjump, NodeKind, TreeNode};
use crate::trace::Step;
use crate::words::short_number;

/// Below this scale only the tree's shape is drawn.
const SMALLEST_NAMED: f32 = 0.4;

impl TreeLayout {
    /// `hopeless` is the step of the choice that hindsight marks, with everything under it.
    pub fn draw(&self, scene: &mut Scene, area: Area, camera: Camera, hopeless: Option<Step>) {
        let start = scene.shapes.len();
        let unit = PITCH * camera.scale;
        let wasted = |node: &TreeNode| hopeless.is_some_and(|step| node.step >= step);
        let near = area.grown(2.0 * unit);
        let is_near_row = |node| (near.y..near.bottom()).contains(&self.centre(node, camera).y);
        let has_names = camera.scale >= SMALLEST_NAMED;
        let names: Vec<&Name> =
            self.names.exceptions.iter().filter(|name| has_names && is_near_row(name.first)).collect();
        for name in &names {
            self.draw_band(scene, name, camera);
        }
        for (index, node) in self.tree.nodes.iter().enumerate().skip(1) {
            if is_near_row(index) {
                self.draw_edge(scene, index, camera, wasted(node));
            }
        }
        for name in &names {
            self.draw_name(scene, name, camera);
        }
        for (index, node) in self.tree.nodes.iter().enumerate() {
            let centre = self.centre(index, camera);
            if near.contains(centre) {
                draw_node(scene, &self.symbols, node, centre, unit, index == self.tree.current, wasted(node));
            }
        }
        if has_names {
            self.draw_jump(scene, camera);
            self.draw_margin(scene, area, camera);
        }
        scene.tag_since(start, || {
            Role::Figure(format!("Search tree, at depth {}", self.tree.nodes[self.tree.current].depth))
        });
    }

    /// Draws only what lies wholly within `area`, at a size that can be read. Returns how many nodes that is.
    pub fn draw_what_fits(&self, scene: &mut Scene, area: Area) -> usize {
        let camera = self.following(area, self.fitting_scale(area));
        let is_within = |part: Area| part.corners().into_iter().all(|corner| area.grown(4.0).contains(corner));
        let side = 0.72 * PITCH * camera.scale;
        let bodies = (1..self.tree.nodes.len()).map(|node| Area::around(self.centre(node, camera), side, side));
        let (shown, cut): (Vec<Area>, Vec<Area>) = bodies.partition(|&body| is_within(body));
        let mut whole = Scene::new(scene.palette);
        self.draw(&mut whole, area, camera, None);
        // A digit is smaller than its node, and must not stay behind without it.
        let is_kept = |part: Area| is_within(part) && !cut.iter().any(|body| body.contains(part.centre()));
        scene.shapes.extend(whole.shapes.into_iter().filter(|shape| is_kept(shape.bounds())));
        shown.len()
    }

    fn draw_jump(&self, scene: &mut Scene, camera: Camera) {
        let Some(Backjump { from, to, saved }) = self.jump else { return };
        let unit = PITCH * camera.scale;
        let color = scene.palette.hindsight;
        let [start, end] = [from, to].map(|node| self.centre(node, camera).shifted(unit * 0.42, 0.0));
        let control = Point::new(start.x.max(end.x) + unit * 0.9, (start.y + end.y) / 2.0);
        let curve: Vec<Point> = (0..=16)
            .map(|i| i as f32 / 16.0)
            .map(|t| start.towards(control, t).towards(control.towards(end, t), t))
            .collect();
        let beside = curve[8].shifted(5.0, 0.0);
        let ink = Ink::bold((unit * 0.36).max(12.0), color);
        scene.arrow(curve, (unit * 0.26).max(7.0), Pen::new((unit * 0.06).max(1.6), color));
        let text = format!("saves {saved}");
        scene.fill(
            Area::new(beside.x, beside.y - ink.size * 0.6, ink.width(&text), ink.size * 1.2),
            2.0,
            scene.palette.card,
        );
        scene.text(text, beside, Align::Left, ink);
    }

    fn draw_edge(&self, scene: &mut Scene, index: usize, camera: Camera, wasted: bool) {
        let palette = scene.palette;
        let unit = PITCH * camera.scale;
        let node = &self.tree.nodes[index];
        // It keeps to the gap between two rows, so that a shallow edge crosses no other node.
        let centre = self.centre(index, camera);
        let reach = unit * 0.34;
        let below_parent = if node.parent == 0 { 0.0 } else { reach };
        let ends = [self.centre(node.parent, camera).shifted(0.0, below_parent), centre.shifted(0.0, -reach)];
        let (width, color) = if on_path(node) { (0.08, palette.choice) } else { (0.032, palette.muted) };
        let pen = Pen::new((unit * width).max(1.0), if wasted { palette.hindsight } else { color });
        if node.steered || node.kind == NodeKind::Jumped {
            scene.dashes(ends[0], ends[1], pen);
        } else {
            scene.line(ends, pen);
        }
        if camera.scale >= SMALLEST_NAMED
            && let Some(remark) = remark(&self.tree, node)
        {
            let beside = centre.shifted(unit * 0.42, -unit * 0.5);
            scene.text(remark, beside, Align::Left, Ink::regular((unit * 0.36).max(12.0), palette.muted));
        }
    }

    /// The style and place of the name of nodes whose variable differs from the rest of their row.
    fn name_box(&self, scene: &Scene, name: &Name, camera: Camera) -> (Ink, Area) {
        let unit = PITCH * camera.scale;
        let ink = Ink::regular(name_size(unit).min(unit * NAME_SIZE), scene.palette.ink);
        let width = ink.width(&name.text);
        let centre = self.centre(name.first, camera).shifted(-unit * 0.44 - width / 2.0, 0.0);
        (ink, Area::around(centre, width, ink.size * 0.9))
    }

    /// Ties a name to its nodes, so that it is not read as that of the rest of the row.
    fn draw_band(&self, scene: &mut Scene, name: &Name, camera: Camera) {
        let unit = PITCH * camera.scale;
        let (_, place) = self.name_box(scene, name, camera);
        let text = place.inset(-unit * 0.14, 0.0);
        let band = text.union(Area::around(self.centre(name.last, camera), unit * 0.84, unit * 0.84));
        scene.fill(band, unit * 0.25, band_color(scene));
    }

    fn draw_name(&self, scene: &mut Scene, name: &Name, camera: Camera) {
        let (ink, place) = self.name_box(scene, name, camera);
        // An edge from the root may pass here on its way to another node.
        scene.fill(place, 0.0, band_color(scene));
        scene.text(&name.text, place.centre(), Align::Centre, ink);
    }

    fn draw_margin(&self, scene: &mut Scene, area: Area, camera: Camera) {
        let palette = scene.palette;
        let unit = PITCH * camera.scale;
        let margin = Area { width: self.beside_margin(area, camera.scale).x - area.x - 3.0, ..area };
        scene.fill(margin, 0.0, palette.card);
        for &(node, ref name) in &self.names.rows {
            let at = Point::new(area.x, self.centre(node, camera).y);

            let ink = if node == self.tree.current {
                Ink::bold(name_size(unit), palette.ink)
            } else {
                Ink::regular(name_size(unit), palette.muted)
            };
            if area.grown(unit).contains(at) {
                scene.text(name, at, Align::Left, ink.fitted(name, margin.width));
            }
        }
    }
}

fn name_size(unit: f32) -> f32 {
    (unit * 0.38).max(12.0)
}

pub fn band_color(scene: &Scene) -> Color {
    scene.palette.card.mixed(scene.palette.muted, 0.2)
}

fn draw_node(
    scene: &mut Scene,
    symbols: &ValueSymbols,
    node: &TreeNode,
    centre: Point,
    unit: f32,
    current: bool,
    wasted: bool,
) {
    let palette = scene.palette;
    let reach = unit * 0.36;
    let live = if wasted { palette.hindsight } else { palette.choice };
    let (color, solid) = match node.kind {
        NodeKind::Root => return scene.disc(centre, reach * 0.4, palette.ink),
        NodeKind::OnPath => (live, current),
        NodeKind::Solution | NodeKind::Found => (palette.gain, true),
        NodeKind::Failing => (palette.loss, true),
        NodeKind::DeadEnd => (palette.loss, false),
        _ => (if wasted { palette.hindsight } else { palette.muted }, false),
    };
    let body = Area::around(centre, 2.0 * reach, 2.0 * reach);
    let pen = Pen::new((unit * 0.05).max(1.0), color);
    if let NodeKind::Folded(nodes) = node.kind {
        let corners = [centre, centre.shifted(unit * 0.72, unit * 1.3), centre.shifted(-unit * 0.72, unit * 1.3)];
        let tint = if node.hides_solution {
            palette.gain
        } else if node.hides_dead_end {
            palette.loss
        } else {
            palette.muted
        };
        scene.polygon(corners, palette.card.mixed(tint, 0.2));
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
    if matches!(node.kind, NodeKind::Solution | NodeKind::Found) || node.hides_solution {
        scene.outline(body.grown(reach * 0.3), reach * 1.3, pen);
    }
    if unit >= 14.0 && symbols.colour(node.value).is_some() {
        symbols.draw(scene, node.value, centre, Ink::bold(reach * 1.35, color), true);
    } else if unit >= 14.0 {
        let ink = Ink::bold(reach * 1.45, if solid { palette.card } else { color });
        let text = symbols.short(node.value);
        scene.text(text, centre, Align::Centre, ink.fitted(text, reach * 1.6));
    }
}
