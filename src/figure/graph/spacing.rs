//! From an arrangement to a picture: bends the edges round nodes, places their labels, and finds the least room.

use super::parts::Parts;
use crate::figure::{Area, Point};

/// The least space between two boxes, and between two that an edge joins: an arrow must fit there.
const CLEARANCE: f32 = 10.0;
const ROOM_FOR_AN_EDGE: f32 = 34.0;
/// Past this many edges, they are all straight.
const MOST_BENT: usize = 250;

/// How an edge runs.
#[derive(Clone, Copy)]
pub struct Route {
    /// How far its middle is pulled aside, as a share of its length.
    pub bend: f32,
    /// How far along it the label is.
    pub label_at: f32,
}

impl Route {
    pub const STRAIGHT: Self = Self { bend: 0.0, label_at: 0.5 };

    pub fn control(self, [from, to]: [Point; 2]) -> Point {
        from.towards(to, 0.5) + (to - from).across() * self.bend
    }
}

/// A point of the curve that `control` pulls on.
pub fn along([from, to]: [Point; 2], control: Point, fraction: f32) -> Point {
    from.towards(control, fraction).towards(control.towards(to, fraction), fraction)
}

pub struct Spacing {
    /// Of the nodes and hubs; and for each edge, its control point.
    pub centres: Vec<Point>,
    pub controls: Vec<Point>,
    pub routes: Vec<Route>,
    /// What the boxes take.
    pub extent: Area,
}

fn boxed(centre: Point, size: Point) -> Area {
    Area::around(centre, size.x, size.y)
}

fn bends(parts: &Parts, sizes: &[Point], at: &[Point]) -> Vec<Route> {
    let route = |ends: [usize; 2]| {
        let points = ends.map(|end| at[end]);
        let hits = |route: &Route| {
            let curve = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|fraction| along(points, route.control(points), fraction));
            let is_hit = |node: &usize| {
                curve.windows(2).any(|part| boxed(at[*node], sizes[*node]).grown(5.0).is_crossed_by(part[0], part[1]))
            };
            (0..at.len()).filter(|node| !ends.contains(node)).filter(is_hit).count()
        };
        let routes = [0.0, 0.2, -0.2, 0.35, -0.35, 0.55, -0.55].map(|bend| Route { bend, ..Route::STRAIGHT });
        if parts.edges.len() > MOST_BENT || hits(&routes[0]) == 0 {
            routes[0]
        } else {
            routes.into_iter().min_by_key(hits).unwrap_or(routes[0])
        }
    };
    parts.edges.iter().map(|edge| route(edge.ends)).collect()
}

/// By how much two boxes' distance must grow for them to stand `gap` apart.
fn need((a, a_size): (Point, Point), (b, b_size): (Point, Point), gap: f32) -> f32 {
    let (apart, room) = (a - b, (a_size + b_size) * 0.5);
    ((room.x + gap) / apart.x.abs().max(0.01)).min((room.y + gap) / apart.y.abs().max(0.01))
}

impl Spacing {
    /// The arrangement, scaled until its closest boxes just keep clear. Also gives that factor.
    pub fn tight(parts: &Parts, at: &[Point], least_factor: f32) -> (Self, f32) {
        let sizes = parts.sizes();
        let mut boxes: Vec<(Point, Point)> = at.iter().copied().zip(sizes.iter().copied()).collect();
        let mut factor = least_factor;
        for (index, &own) in boxes.iter().enumerate() {
            factor = boxes[..index].iter().map(|&other| need(own, other, CLEARANCE)).fold(factor, f32::max);
        }
        for edge in &parts.edges {
            factor = factor.max(need(boxes[edge.ends[0]], boxes[edge.ends[1]], ROOM_FOR_AN_EDGE));
        }
        let spread = |factor: f32| at.iter().map(|&centre| centre * factor).collect::<Vec<_>>();
        let mut routes = bends(parts, &sizes, &spread(factor));
        for (edge, route) in parts.edges.iter().zip(&mut routes) {
            let Some(label) = &edge.label else { continue };
            let ends = edge.ends.map(|end| at[end]);
            let placed = |fraction| (along(ends, route.control(ends), fraction), label.size);
            let needed = |fraction| {
                let gap = |index| if edge.ends.contains(&index) { 1.6 * CLEARANCE } else { CLEARANCE / 2.0 };
                boxes
                    .iter()
                    .enumerate()
                    .map(|(index, &other)| need(placed(fraction), other, gap(index)))
                    .fold(factor, f32::max)
            };
            // A label that lies on another edge as well could be read as that one's.
            let confusion = |fraction| {
                let body = boxed(placed(fraction).0 * needed(fraction), label.size);
                let others = parts.edges.iter().filter(|other| other.ends != edge.ends);
                others
                    .filter(|other| {
                        body.is_crossed_by(at[other.ends[0]] * needed(fraction), at[other.ends[1]] * needed(fraction))
                    })
                    .count()
            };
            let cost = |fraction: f32| needed(fraction) * (1.0 + 0.15 * confusion(fraction) as f32);
            let fraction = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73]
                .into_iter()
                .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
                .unwrap_or(0.5);
            let (body, grown) = (placed(fraction), needed(fraction));
            (route.label_at, factor) = (fraction, grown);
            boxes.push(body);
        }
        let centres = spread(factor);
        let controls: Vec<Point> = parts
            .edges
            .iter()
            .zip(&routes)
            .map(|(edge, route)| route.control(edge.ends.map(|end| centres[end])))
            .collect();
        let bulges = parts
            .edges
            .iter()
            .zip(&controls)
            .map(|(edge, &control)| along(edge.ends.map(|end| centres[end]), control, 0.5));
        let corners = boxes.iter().flat_map(|&(centre, size)| boxed(centre * factor, size).corners());
        (Self { extent: Area::holding(corners.chain(bulges)).grown(12.0), centres, controls, routes }, factor)
    }

    /// The side of the square that it needs. Most stages are a little wider than tall.
    pub fn side(&self) -> f32 {
        (self.extent.width / 1.08).max(self.extent.height)
    }
}
