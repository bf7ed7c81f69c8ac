//! A problem's graph or map, laid out. The same problem always gets the same layout.

use super::arrange::{Annealer, lattice, ring};
use super::compaction::Compaction;
use super::elements::GraphElements;
use super::routing::Router;
use super::spacing::Spacing;
use crate::csp::{Network, Var};
use crate::figure::{Area, Point};
use crate::problem::Problem;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// The places of a graph's nodes and the routes of its edges, before they are scaled to fit an area.
pub struct Embedding {
    pub problem: Problem,
    pub network: Arc<Network>,
    pub is_map: bool,
    pub elements: GraphElements,
    pub spacing: Spacing,
    /// This finds paths for the constraints that have an edge only at a step that uses them.
    pub router: Router,
    /// A map's outlines, and what their coordinates have been multiplied by.
    pub regions: Vec<(Var, Vec<Point>)>,
    pub factor: f32,
}

fn point([x, y]: [f32; 2]) -> Point {
    Point::new(x, y)
}

/// The centre of a polygon's area.
pub fn centroid(outline: &[Point]) -> Point {
    let mut sum = Point::default();
    let mut weight = 0.0;
    let first = outline[0];
    for pair in outline.windows(2) {
        let twice_area = (pair[0] - first).cross(pair[1] - first);
        sum = sum + (first + pair[0] + pair[1]) * twice_area;
        weight += 3.0 * twice_area;
    }
    if weight.abs() > 1e-9 { sum * (1.0 / weight) } else { Area::holding(outline.iter().copied()).centre() }
}

/// Where the text puts each node. One that would lie on an earlier one is left to find its own place.
fn pins(problem: &Problem, elements: &GraphElements, regions: &[(Var, Vec<Point>)]) -> Vec<Option<Point>> {
    let stated = |var| problem.typed()?.places.get(&var).map(|place| point(place.0));
    let of_region = |var| regions.iter().find(|(owner, _)| *owner == var).map(|(_, outline)| centroid(outline));
    let mut pins: Vec<_> = elements.nodes.iter().map(|node| stated(node.var).or_else(|| of_region(node.var))).collect();
    let whole = Area::holding(pins.iter().flatten().copied());
    let nearest = (whole.width + whole.height) * 0.06 / (pins.len() as f32).sqrt();
    for index in 0..pins.len() {
        let own = pins[index];
        pins[index] = own.filter(|&own| pins[..index].iter().flatten().all(|&other| (own - other).length() > nearest));
    }
    pins.resize(elements.nodes.len() + elements.hubs.len(), None);
    pins
}

/// The distance between places that leaves room for the largest box and a usual label.
fn pitch(elements: &GraphElements, sizes: impl Iterator<Item = Point>) -> Point {
    let largest = sizes.fold(Point::default(), |most, size| Point::new(most.x.max(size.x), most.y.max(size.y)));
    let labels: Vec<Point> = elements.edges.iter().filter_map(|edge| Some(edge.label.as_ref()?.size)).collect();
    let usual = labels.iter().fold(Point::default(), |sum, &size| sum + size) * (1.0 / labels.len().max(1) as f32);
    largest + usual.shifted(36.0, 36.0)
}

/// The best of several arrangements, for a graph with no `at`.
fn free(elements: &GraphElements, ends: &[[usize; 2]]) -> Spacing {
    let sizes = elements.sizes();
    let count = sizes.len();
    let pitch = pitch(elements, sizes.iter().copied());
    let annealer = Annealer { sizes: &sizes, edges: ends, pinned: &vec![None; count], pitch };
    let mut candidates = Vec::new();
    if count <= 12 {
        candidates.push(ring(count, pitch));
    }
    let spares: &[f32] = if count <= 40 { &[1.0, 1.25, 1.6, 2.0] } else { &[1.2] };
    for &spare in spares {
        let places = (count as f32 * spare).ceil() as usize;
        let columns = ((places as f32 * pitch.y / pitch.x).sqrt() + 0.7).max(2.0) as usize;
        let rows = (1..).find(|&rows| lattice(columns, rows, pitch).len() >= places).unwrap_or(places);
        candidates.push(lattice(columns, rows, pitch));
    }
    let arrangements = (1..)
        .zip(&candidates)
        .map(|(seed, places)| in_reading_order(annealer.onto(places, seed), elements.nodes.len()));
    best_of(elements, ends, arrangements)
}

/// Mirrors an arrangement so that the first variables tend to the top and the left.
fn in_reading_order(at: Vec<Point>, vars: usize) -> Vec<Point> {
    let lean =
        (0..vars).fold(Point::default(), |sum, index| sum + at[index] * (index as f32 - (vars - 1) as f32 / 2.0));
    at.into_iter().map(|centre| centre.stretched(Point::new(lean.x.signum(), lean.y.signum()))).collect()
}

/// Compacts each arrangement in several rounds, and returns the result that best combines small size with few crossings.
fn best_of(elements: &GraphElements, ends: &[[usize; 2]], arrangements: impl Iterator<Item = Vec<Point>>) -> Spacing {
    let sizes = elements.sizes();
    let annealer = Annealer { sizes: &sizes, edges: ends, pinned: &[], pitch: Point::default() };
    // A dense graph has no spare room, so compacting it would gain nothing.
    let rounds = if sizes.len() <= 40 && ends.len() <= 2 * sizes.len() { 5 } else { 0 };
    let mut tried = Vec::new();
    for at in arrangements {
        let mut compaction = Compaction::new(elements, at);
        let (spacing, _) = Spacing::tight(elements, &compaction.at, 0.0);
        tried.push(spacing);
        for _ in 0..rounds {
            compaction.advance();
            let (spacing, _) = Spacing::tight(elements, &compaction.at, 0.0);
            tried.push(spacing);
        }
    }
    let cost = |spacing: &Spacing| {
        let crossing_cost: f32 =
            ends.iter().take(200).map(|&edge| annealer.crossing_cost(edge, &spacing.centres)).sum();
        spacing.side() * (1.0 + (0.5 * crossing_cost + 10.0 * spacing.detours as f32) / (ends.len() + 2) as f32)
    };
    let costed = tried.into_iter().map(|spacing| (cost(&spacing), spacing));
    let (_, best) = costed.min_by(|(a, _), (b, _)| a.total_cmp(b)).expect("there is always an arrangement");
    best
}

/// Keeps the pinned nodes where they are, and fits the others in between. Also gives the pins' factor.
fn pinned(elements: &GraphElements, ends: &[[usize; 2]], pins: &[Option<Point>], least_factor: f32) -> (Spacing, f32) {
    let sizes = elements.sizes();
    let fixed: Vec<(Point, Point)> = pins.iter().zip(&sizes).filter_map(|(&pin, &size)| Some((pin?, size))).collect();
    let apart = |&(a, a_size): &(Point, Point), &(b, b_size): &(Point, Point)| {
        let offset = a - b;
        let room = (a_size + b_size) * 0.5;
        ((room.x + 10.0) / offset.x.abs().max(1e-6)).min((room.y + 10.0) / offset.y.abs().max(1e-6))
    };
    let needs =
        fixed.iter().enumerate().flat_map(|(index, own)| fixed[..index].iter().map(move |other| apart(own, other)));
    let needed = needs.fold(least_factor, f32::max);
    let first_factor = if needed > 0.0 { needed } else { 1.0 };
    let pins: Vec<_> = pins.iter().map(|pin| pin.map(|pin| pin * first_factor)).collect();
    let mut at: Vec<Point> = pins.iter().flatten().copied().collect();
    if at.len() < pins.len() {
        let pitch =
            pitch(elements, pins.iter().zip(&sizes).filter(|(pin, _)| pin.is_none()).map(|(_, &size)| size)) * 0.9;
        let whole = Area::holding(at.iter().copied());
        let is_clear = |place: &Point| {
            let body = Area::around(*place, pitch.x, pitch.y);
            fixed.iter().all(|&(pin, size)| !Area::around(pin * first_factor, size.x, size.y).overlaps(body))
        };
        let places_within = |margin: usize| {
            let [columns, rows] =
                [whole.width / pitch.x, whole.height / pitch.y].map(|span| (span as usize).min(40) + 2 + margin);
            let corner = whole.centre() - Point::new((columns - 1) as f32, (rows - 1) as f32).stretched(pitch) * 0.5;
            lattice(columns, rows, pitch).into_iter().map(|place| place + corner).filter(is_clear).collect::<Vec<_>>()
        };
        let wanted = 2 * (pins.len() - at.len());
        let places = (0..).map(places_within).find(|places| places.len() >= wanted).unwrap_or_default();
        at = Annealer { sizes: &sizes, edges: ends, pinned: &pins, pitch }.onto(&places, 1);
    }
    let (spacing, factor) = Spacing::tight(elements, &at, 1.0);
    (spacing, first_factor * factor)
}

/// The scale of a map at which a node fits the middle-sized region.
fn factor_of_regions(elements: &GraphElements, regions: &[(Var, Vec<Point>)]) -> f32 {
    let need = |(var, outline): &(Var, Vec<Point>)| {
        let node_box = elements.nodes[var.slot()].metrics.size;
        let room = Area::holding(outline.iter().copied());
        1.25 * (node_box.x / room.width.max(1e-6)).max(node_box.y / room.height.max(1e-6))
    };
    let mut needs: Vec<f32> = regions.iter().map(need).collect();
    needs.sort_by(f32::total_cmp);
    needs.get(needs.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}

impl Embedding {
    fn new(problem: &Problem, is_map: bool) -> Self {
        let network = problem.network();
        let typed = problem.typed();
        let elements =
            GraphElements::of(problem, &network, |id| is_map && typed.is_some_and(|typed| typed.is_border(id)));
        let outlines = typed.iter().flat_map(|typed| &typed.outlines);
        let mut regions: Vec<(Var, Vec<Point>)> =
            outlines.map(|(var, outline)| (*var, outline.iter().copied().map(point).collect())).collect();
        let pins = pins(problem, &elements, &regions);
        let ends = elements.edges.iter().map(|edge| edge.ends).collect::<Vec<_>>();
        if !is_map {
            regions.clear();
        }
        let (mut spacing, factor) = if pins.iter().any(Option::is_some) {
            pinned(&elements, &ends, &pins, factor_of_regions(&elements, &regions))
        } else {
            (free(&elements, &ends), 1.0)
        };
        if !is_map && typed.is_some_and(|typed| typed.is_map()) {
            // The text's places were chosen for the map, so the graph uses them only as a starting arrangement.
            spacing = best_of(&elements, &ends, [spacing.centres].into_iter());
        }
        for corner in regions.iter_mut().flat_map(|(_, outline)| outline) {
            *corner = *corner * factor;
            spacing.extent = spacing.extent.union(Area::around(*corner, 8.0, 8.0));
        }
        let router = Router::new(&spacing.centres, &elements.sizes());
        Self { problem: problem.clone(), network, is_map, elements, spacing, router, regions, factor }
    }

    /// Laying out takes longer than a frame, so the last few embeddings are remembered.
    pub fn of(problem: &Problem, is_map: bool) -> Rc<Self> {
        thread_local! {
            static RECENT: RefCell<Vec<Rc<Embedding>>> = const { RefCell::new(Vec::new()) };
        }
        RECENT.with_borrow_mut(|recent| {
            let known =
                recent.iter().find(|embedding| embedding.is_map == is_map && embedding.problem == *problem).cloned();
            known.unwrap_or_else(|| {
                recent.truncate(3);
                recent.insert(0, Rc::new(Self::new(problem, is_map)));
                recent[0].clone()
            })
        })
    }
}
