//! A graph's constraints: edges with their labels, hubs, and the arrow along the one at work.

use super::GraphLayout;
use super::elements::{LABEL, Label};
use super::routing::{OUTERMOST_LANE, Polyline};
use crate::csp::ConstraintId;
use crate::figure::{Align, Area, BoardLook, Color, Highlight, Ink, Pen, Point, Scene};

impl GraphLayout {
    fn dragged_by(&self, index: usize) -> Point {
        self.centres[index] - self.in_diagram(self.embedding.spacing.centres[index])
    }

    /// A path of the embedding, in the diagram. It follows its ends while one is dragged.
    fn placed(&self, ends: [usize; 2], path: &Polyline) -> Polyline {
        let [start, end] = ends.map(|end| self.dragged_by(end));
        let last = (path.points.len() - 1) as f32;
        let moved = |(index, &point)| self.in_diagram(point) + start.towards(end, index as f32 / last);
        Polyline { points: path.points.iter().enumerate().map(moved).collect() }
    }

    /// The part of a path of the embedding that lies in the diagram between the boxes at its ends.
    fn between(&self, ends: [usize; 2], path: &Polyline, margin: f32) -> Polyline {
        let [start, end] = ends.map(|end| self.body(end).grown(margin));
        self.placed(ends, path).after_leaving(start).reversed().after_leaving(end).reversed()
    }

    fn edge(&self, index: usize, margin: f32) -> Polyline {
        self.between(self.embedding.elements.edges[index].ends, &self.embedding.spacing.routes[index].path, margin)
    }

    /// Finds a path between two nodes that have no edge.
    fn temporary_route(&self, ends: [usize; 2], margin: f32) -> Polyline {
        let router = &self.embedding.router;
        self.between(ends, &router.direct(ends).unwrap_or_else(|| router.detour(ends, OUTERMOST_LANE)), margin)
    }

    fn heavy(&self, color: Color) -> Pen {
        Pen::new((4.5 * self.scale).clamp(2.5, 9.0), color)
    }

    fn draw_arrow(&self, scene: &mut Scene, path: &Polyline, phase: f32) {
        let pen = self.heavy(scene.palette.choice);
        let so_far = path.up_to(phase.max(0.05));
        let head = (pen.width * 3.6).min(so_far.length().max(8.0));
        scene.arrow(so_far.points, head, pen);
    }

    /// The node that the edges of a hub at work point to.
    fn target(&self, look: &BoardLook) -> Option<usize> {
        if look.is_arc {
            return None;
        }
        let (var, _) = look.vars.iter().find(|(_, var_look)| var_look.highlight == Highlight::Affected)?;
        Some(self.index(var))
    }

    pub(super) fn draw_edges(&self, scene: &mut Scene, look: &BoardLook, visible: Area) {
        let palette = scene.palette;
        let elements = &self.embedding.elements;
        let is_crowded = elements.edges.len() > 3 * elements.nodes.len().max(12);
        let plain = Pen::new(
            (1.8 * self.scale).clamp(0.8, 3.0),
            palette.muted.mixed(palette.page, if is_crowded { 0.55 } else { 0.15 }),
        );
        let arrow = look.arrow.map(|(from, to)| [from, to].map(|var| self.index(var)));
        let target = self.target(look);
        let mut at_work = Vec::new();
        for (index, edge) in elements.edges.iter().enumerate() {
            let is_of_hub = edge.ends[1] >= elements.nodes.len();
            // Of a large all-different, only the two variables in question are at work.
            let is_aside = is_of_hub
                && self.embedding.network.csp.is_group(edge.constraints[0])
                && arrow.is_some_and(|ends| !ends.contains(&edge.ends[0]));
            if edge.constraints.iter().any(|id| look.lit.contains(id)) && !is_aside {
                at_work.push(index);
                continue;
            }
            let path = self.edge(index, 0.0);
            if path.touches(visible.grown(plain.width)) {
                let is_related = edge.constraints.iter().any(|id| look.related.binary_search(id).is_ok());
                let pen = if is_related { Pen::new(plain.width * 1.8, palette.choice) } else { plain };
                scene.line(path.points, pen);
            }
        }
        self.draw_broken(scene, look);
        for &index in &at_work {
            let ends = elements.edges[index].ends;
            let mut path = self.edge(index, 3.0 * self.scale);
            let head_end = arrow.map(|ends| ends[1]).or(target).filter(|end| ends.contains(end));
            if head_end == Some(ends[0]) {
                path = path.reversed();
            }
            match head_end {
                Some(_) => self.draw_arrow(scene, &path, look.phase),
                None => scene.line(path.points, self.heavy(palette.choice)),
            }
        }
        for (index, edge) in elements.edges.iter().enumerate() {
            let Some(label) = &edge.label else { continue };
            let route = &self.embedding.spacing.routes[index];
            let [start, end] = edge.ends.map(|end| self.dragged_by(end));
            let centre = self.in_diagram(route.path.at(route.label_at)) + start.towards(end, route.label_at);
            self.draw_label(scene, label, centre, edge.constraints.iter().any(|&id| look.lights(id)));
        }
        for (index, hub) in (elements.nodes.len()..).zip(&elements.hubs) {
            let is_lit = look.lights(hub.id);
            let pen = if is_lit {
                Pen { width: plain.width * 1.6, color: palette.choice }
            } else {
                Pen { color: palette.muted, ..plain }
            };
            scene.rect(self.body(index), 0.0, if is_lit { palette.wash(palette.choice) } else { palette.page }, pen);
            self.draw_lines(scene, &hub.label, self.centres[index], self.scale, is_lit);
        }
    }

    /// Marks each broken constraint: along its edges if it has any, and otherwise from one variable to the other.
    fn draw_broken(&self, scene: &mut Scene, look: &BoardLook) {
        let edges = &self.embedding.elements.edges;
        let pen = self.heavy(scene.palette.loss);
        for &arc in look.broken.iter().take(400) {
            let members: Vec<usize> =
                [arc.var].into_iter().chain(self.embedding.network.partners(arc)).map(|var| self.index(var)).collect();
            let is_own = |&edge: &usize| {
                edges[edge].constraints.contains(&arc.link.constraint) && members.contains(&edges[edge].ends[0])
            };
            let own: Vec<usize> = (0..edges.len()).filter(is_own).collect();
            for &edge in &own {
                scene.line(self.edge(edge, 0.0).points, pen);
            }
            // A constraint on one variable shows only in that variable's count.
            if own.is_empty()
                && let [first, second, ..] = members[..]
            {
                scene.line(self.temporary_route([first, second], -4.0 * self.scale).points, pen);
            }
        }
    }

    /// If the step's constraint has no edge or no label of its own, it is given one for this step.
    pub(super) fn draw_temporary_edge(&self, scene: &mut Scene, look: &BoardLook) {
        let Some((from, to)) = look.arrow else { return };
        let elements = &self.embedding.elements;
        let ends = [from, to].map(|var| self.index(var));
        let is_at_work = |constraints: &[ConstraintId]| constraints.iter().any(|id| look.lit.contains(id));
        let own_edge = elements.edges.iter().position(|edge| is_at_work(&edge.constraints));
        let path = match own_edge {
            Some(edge) => self.edge(edge, 0.0),
            None => self.draw_temporary_arrow(scene, ends, look.phase),
        };
        let lacks_label = own_edge.is_none_or(|edge| {
            elements.edges[edge].label.is_none() && elements.edges[edge].ends[1] < elements.nodes.len()
        });
        let label = Label::of(&self.embedding.problem, &look.lit);
        // The sentence says it too, so a label that would hide its own arrow is left out.
        if lacks_label && !self.embedding.is_map && path.length() > 1.6 * label.size.x * self.scale {
            self.draw_label(scene, &label, path.at(0.5), true);
        }
    }

    fn draw_temporary_arrow(&self, scene: &mut Scene, ends: [usize; 2], phase: f32) -> Polyline {
        // A node in a region has no box, so the arrow may come closer.
        let mut path = self.temporary_route(ends, if self.embedding.is_map { -4.0 } else { 3.0 } * self.scale);
        // Between two nodes that almost meet, it starts inside the first to have some length.
        if let [start, tip] = &mut path.points[..] {
            let direction = (self.centres[ends[1]] - self.centres[ends[0]]).unit();
            *start = *tip - direction * (*tip - *start).length().max(46.0 * self.scale);
        }
        self.draw_arrow(scene, &path, phase);
        path
    }

    pub(super) fn draw_label(&self, scene: &mut Scene, label: &Label, centre: Point, is_lit: bool) {
        if label.lines.is_empty() || self.scale < 0.3 {
            return;
        }
        let palette = scene.palette;
        let body = Area::around(centre, label.size.x * self.scale, label.size.y * self.scale);
        if is_lit {
            scene.rect(body, 6.0 * self.scale, palette.card, Pen::new((1.6 * self.scale).max(1.2), palette.choice));
        } else {
            scene.fill(body, 6.0 * self.scale, palette.page);
        }
        self.draw_lines(scene, label, centre, self.scale, is_lit);
    }

    fn draw_lines(&self, scene: &mut Scene, label: &Label, centre: Point, scale: f32, is_lit: bool) {
        let palette = scene.palette;
        let size = LABEL * scale;
        let ink = if is_lit { Ink::bold(size, palette.choice) } else { Ink::regular(size, palette.ink) };
        for (index, line) in label.lines.iter().enumerate() {
            let down = (index as f32 - (label.lines.len() - 1) as f32 / 2.0) * 1.15 * size;
            scene.text(line, centre.shifted(0.0, down), Align::Centre, ink);
        }
    }
}
