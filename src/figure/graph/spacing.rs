//! From an arrangement to a picture: routes the edges, places their labels, and finds the least room.

use super::elements::GraphElements;
use super::routing::{Polyline, ROOM_FOR_DETOURS, Router};
use crate::figure::{Area, Point};

/// The least space between two boxes, and between two that an edge joins: an arrow must fit there.
const CLEARANCE: f32 = 10.0;
const ROOM_FOR_AN_EDGE: f32 = 34.0;
/// How much further apart the boxes may be set, if every edge is then a straight line or one curve.
const SPREADS: [f32; 5] = [1.0, 1.12, 1.25, 1.4, 1.6];

/// How an edge runs, from the centre of one end to that of the other.
pub struct Route {
    pub path: Polyline,
    /// How far along the edge its label is.
    pub label_at: f32,
}

pub struct Spacing {
    /// The centre of each node, and then of each hub.
    pub centres: Vec<Point>,
    pub routes: Vec<Route>,
    /// How many edges have to wind between the boxes.
    pub detours: usize,
    /// The area that the boxes and edges cover.
    pub extent: Area,
}

fn boxed(centre: Point, size: Point) -> Area {
    Area::around(centre, size.x, size.y)
}

/// By how much two boxes' distance must grow for them to stand `gap` apart.
fn need((a, a_size): (Point, Point), (b, b_size): (Point, Point), gap: f32) -> f32 {
    let apart = a - b;
    let room = (a_size + b_size) * 0.5;
    ((room.x + gap) / apart.x.abs().max(0.01)).min((room.y + gap) / apart.y.abs().max(0.01))
}

/// The least factor on their places at which all boxes stand `gap` apart.
fn factor_for_gap(boxes: &[(Point, Point)], gap: f32) -> f32 {
    let needs =
        (0..boxes.len()).flat_map(|index| boxes[..index].iter().map(move |&other| need(boxes[index], other, gap)));
    needs.fold(0.0, f32::max)
}

/// Paths that are clear of the boxes at `factor`, and so at any larger one. They are in the units of the arrangement.
struct Routing {
    paths: Vec<Polyline>,
    factor: f32,
    detours: usize,
}

impl Routing {
    fn new(elements: &GraphElements, boxes: &[(Point, Point)], least_factor: f32) -> Self {
        let router_at = |factor: f32| {
            let (centres, sizes): (Vec<_>, Vec<_>) =
                boxes.iter().map(|&(centre, size)| (centre * factor, size)).unzip();
            Router::new(&centres, &sizes)
        };
        for factor in SPREADS.map(|spread| spread * least_factor) {
            let router = router_at(factor);
            let direct = elements.edges.iter().map(|edge| Some(router.direct(edge.ends)?.scaled(1.0 / factor)));
            // The constraints that are left out need room for a detour when they come to be at work.
            if !elements.is_partial
                && let Some(paths) = direct.collect()
            {
                return Self { paths, factor, detours: 0 };
            }
        }
        let factor = least_factor.max(factor_for_gap(boxes, ROOM_FOR_DETOURS));
        let router = router_at(factor);
        let mut routing = Self { paths: Vec::new(), factor, detours: 0 };
        for edge in &elements.edges {
            let path = router.direct(edge.ends).unwrap_or_else(|| {
                routing.detours += 1;
                router.detour(edge.ends, routing.detours)
            });
            routing.paths.push(path.scaled(1.0 / factor));
        }
        routing
    }
}

impl Spacing {
    /// Scales an arrangement until its closest boxes just keep clear and its edges can pass. Also returns that factor.
    pub fn tight(elements: &GraphElements, at: &[Point], least_factor: f32) -> (Self, f32) {
        let mut boxes: Vec<(Point, Point)> = at.iter().copied().zip(elements.sizes()).collect();
        let mut factor = least_factor.max(factor_for_gap(&boxes, CLEARANCE));
        for edge in &elements.edges {
            factor = factor.max(need(boxes[edge.ends[0]], boxes[edge.ends[1]], ROOM_FOR_AN_EDGE));
        }
        let Routing { paths, mut factor, detours } = Routing::new(elements, &boxes, factor);
        let mut labels_at = vec![0.5; paths.len()];
        for (own, edge) in elements.edges.iter().enumerate() {
            let Some(label) = &edge.label else { continue };
            let placed = |fraction| (paths[own].at(fraction), label.size);
            let needed = |fraction| {
                let gap = |index| if edge.ends.contains(&index) { 1.6 * CLEARANCE } else { CLEARANCE / 2.0 };
                let body = placed(fraction);
                boxes.iter().enumerate().map(|(index, &other)| need(body, other, gap(index))).fold(factor, f32::max)
            };
            // A label that lies on another edge as well could be read as that one's.
            let confusion = |fraction| {
                let body = boxed(paths[own].at(fraction), label.size * (1.0 / needed(fraction)));
                (0..paths.len()).filter(|&other| other != own && paths[other].touches(body)).count()
            };
            let cost = |fraction: f32| needed(fraction) * (1.0 + 0.15 * confusion(fraction) as f32);
            let costed = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73].map(|fraction| (cost(fraction), fraction));
            let fraction =
                costed.into_iter().min_by(|(a, _), (b, _)| a.total_cmp(b)).map_or(0.5, |(_, fraction)| fraction);
            let body = placed(fraction);
            factor = needed(fraction);
            labels_at[own] = fraction;
            boxes.push(body);
        }
        let centres = at.iter().map(|&centre| centre * factor).collect();
        let routes: Vec<Route> =
            paths.iter().zip(labels_at).map(|(path, label_at)| Route { path: path.scaled(factor), label_at }).collect();
        let corners = boxes.iter().flat_map(|&(centre, size)| boxed(centre * factor, size).corners());
        let extent = Area::holding(corners.chain(routes.iter().flat_map(|route| route.path.points.iter().copied())));
        (Self { extent: extent.grown(12.0), centres, routes, detours }, factor)
    }

    /// The side of the square that the picture needs. Most diagrams are a little wider than tall.
    pub fn side(&self) -> f32 {
        (self.extent.width / 1.08).max(self.extent.height)
    }
}
