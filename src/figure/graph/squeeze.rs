//! Draws an arrangement together, so that it can be shown larger: it shrinks a little, and whatever then touches is pushed apart.

use super::parts::Parts;
use crate::figure::{Area, Point};

const BETWEEN_BOXES: f32 = 20.0;
const ALONG_AN_EDGE: f32 = 42.0;
const BESIDE_AN_EDGE: f32 = 12.0;

/// The shortest move of `a` that takes it `gap` clear of `b`.
fn escape(a: Area, b: Area, gap: f32) -> Option<Point> {
    let offset = a.centre() - b.centre();
    let (x, y) = ((a.width + b.width) / 2.0 + gap - offset.x.abs(), (a.height + b.height) / 2.0 + gap - offset.y.abs());
    (x > 0.0 && y > 0.0)
        .then(|| if x < y { Point::new(x.copysign(offset.x), 0.0) } else { Point::new(0.0, y.copysign(offset.y)) })
}

pub struct Squeeze<'a> {
    parts: &'a Parts,
    sizes: Vec<Point>,
    pub at: Vec<Point>,
}

impl<'a> Squeeze<'a> {
    pub fn new(parts: &'a Parts, at: Vec<Point>) -> Self {
        Self { parts, sizes: parts.sizes(), at }
    }

    fn body(&self, node: usize) -> Area {
        Area::around(self.at[node], self.sizes[node].x, self.sizes[node].y)
    }

    fn label(&self, edge: usize) -> Option<Area> {
        let edge = &self.parts.edges[edge];
        let size = edge.label.as_ref()?.size;
        Some(Area::around(self.at[edge.ends[0]].towards(self.at[edge.ends[1]], 0.5), size.x, size.y))
    }

    fn push(&mut self, nodes: &[usize], by: Point) {
        for &node in nodes {
            self.at[node] = self.at[node] + by;
        }
    }

    pub fn advance(&mut self) {
        for _ in 0..16 {
            self.shrink();
        }
    }

    fn shrink(&mut self) {
        let whole = (0..self.at.len()).map(|node| self.body(node)).reduce(Area::union).unwrap_or_default();
        let shrink =
            if whole.width > 1.08 * whole.height { Point::new(0.985, 1.002) } else { Point::new(1.002, 0.985) };
        for centre in &mut self.at {
            *centre = centre.stretched(shrink);
        }
        for _ in 0..3 {
            self.part_nodes();
            for edge in 0..self.parts.edges.len() {
                self.clear_edge(edge);
                self.clear_label(edge);
            }
        }
    }

    fn part_nodes(&mut self) {
        let all = (0..self.at.len()).flat_map(|a| (0..a).map(move |b| ([a, b], BETWEEN_BOXES)));
        for ([a, b], gap) in all.chain(self.parts.edges.iter().map(|edge| (edge.ends, ALONG_AN_EDGE))) {
            if let Some(way) = escape(self.body(a), self.body(b), gap) {
                self.push(&[a], way * 0.5);
                self.push(&[b], way * -0.5);
            }
        }
    }

    fn clear_edge(&mut self, edge: usize) {
        let ends = self.parts.edges[edge].ends;
        for node in (0..self.at.len()).filter(|node| !ends.contains(node)) {
            let (body, [from, to]) = (self.body(node).grown(BESIDE_AN_EDGE), ends.map(|end| self.at[end]));
            if body.is_crossed_by(from, to) {
                let across = (to - from).unit().across();
                let (offset, reach) = (
                    (body.centre() - from).dot(across),
                    (across.x.abs() * body.width + across.y.abs() * body.height) / 2.0,
                );
                let way = across * (reach - offset.abs()).min(12.0).copysign(offset);
                self.push(&[node], way * 0.6);
                self.push(&ends, way * -0.3);
            }
        }
    }

    fn clear_label(&mut self, edge: usize) {
        let ends = self.parts.edges[edge].ends;
        for node in 0..self.at.len() {
            let Some(label) = self.label(edge) else { return };
            if let Some(way) =
                escape(self.body(node), label, if ends.contains(&node) { BETWEEN_BOXES } else { BESIDE_AN_EDGE })
            {
                self.push(&[node], way * if ends.contains(&node) { 1.0 } else { 0.5 });
                self.push(&ends, way * -0.5);
            }
        }
        for other in 0..edge {
            if let Some(way) =
                self.label(edge).zip(self.label(other)).and_then(|(own, theirs)| escape(own, theirs, BESIDE_AN_EDGE))
            {
                self.push(&ends, way * 0.4);
                self.push(&self.parts.edges[other].ends, way * -0.4);
            }
        }
    }
}
