//! Gives each node one of a set of places, so that edges are short, cross seldom and pass through no node.
//!
//! It is simulated annealing: it swaps two places, and accepts a worse result less and less readily. The seed is fixed.

use crate::figure::{Area, Point};
use crate::random::Random;

/// Roughly how many comparisons one arrangement may take.
const WORK: usize = 2_500_000;
const CROSSING: f32 = 1.6;
const THROUGH_A_NODE: f32 = 5.0;

pub struct Annealer<'a> {
    pub sizes: &'a [Point],
    pub edges: &'a [[usize; 2]],
    /// The places of the nodes that must not move.
    pub pinned: &'a [Option<Point>],
    /// The distance between adjacent places.
    pub pitch: Point,
}

fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let separates =
        |from: Point, to: Point, p: Point, q: Point| (to - from).cross(p - from) * (to - from).cross(q - from) < 0.0;
    separates(a, b, c, d) && separates(c, d, a, b)
}

impl Annealer<'_> {
    /// What an edge costs by crossing other edges and nodes.
    pub fn crossing_cost(&self, [a, b]: [usize; 2], at: &[Point]) -> f32 {
        let ends = [at[a], at[b]];
        let is_apart = |edge: &&[usize; 2]| !edge.contains(&a) && !edge.contains(&b);
        let crossings = self.edges.iter().filter(is_apart).filter(|edge| cross(ends, edge.map(|end| at[end]))).count();
        let is_in_the_way = |&node: &usize| {
            let body = Area::around(at[node], self.sizes[node].x, self.sizes[node].y).grown(6.0);
            node != a && node != b && body.is_crossed_by(ends[0], ends[1])
        };
        CROSSING * crossings as f32 + THROUGH_A_NODE * (0..at.len()).filter(is_in_the_way).count() as f32
    }

    fn stretch(&self, offset: Point) -> f32 {
        let offset = offset.stretched(Point::new(1.0 / self.pitch.x, 1.0 / self.pitch.y));
        offset.dot(offset)
    }

    /// The part of an arrangement's cost that changes when `node` moves.
    fn cost(&self, node: usize, neighbours: &[usize], at: &[Point], middle: Point, counts_crossings: bool) -> f32 {
        let mut cost = 0.08 * self.stretch(at[node] - middle);
        for &other in neighbours {
            cost += 0.6 * self.stretch(at[node] - at[other]);
            if counts_crossings {
                cost += self.crossing_cost([node, other], at);
            }
        }
        if counts_crossings {
            let body = Area::around(at[node], self.sizes[node].x, self.sizes[node].y).grown(6.0);
            let passing =
                self.edges.iter().filter(|edge| !edge.contains(&node) && body.is_crossed_by(at[edge[0]], at[edge[1]]));
            cost += THROUGH_A_NODE * passing.count() as f32;
        }
        cost
    }

    /// There must be a place for each node that is not pinned.
    pub fn onto(&self, places: &[Point], seed: u64) -> Vec<Point> {
        let count = self.sizes.len();
        let mut neighbours = vec![Vec::new(); count];
        for &[a, b] in self.edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let free: Vec<usize> = (0..count).filter(|&node| self.pinned[node].is_none()).collect();
        let mut at: Vec<Point> = self.pinned.iter().map(|pin| pin.unwrap_or_default()).collect();
        let mut holders: Vec<Option<usize>> = vec![None; places.len()];
        let mut place_of = vec![0; count];
        for (place, &node) in free.iter().enumerate() {
            holders[place] = Some(node);
            place_of[node] = place;
            at[node] = places[place];
        }
        let middle = Area::holding(places.iter().copied()).centre();
        let mut random = Random::new(seed);
        let degree = 2 * self.edges.len() / count + 1;
        // The first pass counts only the edges' lengths, which is cheap. The second also counts crossings, within the
        // work limit.
        let by_length = (WORK / (4 * degree)).min(600 * free.len());
        let with_crossings = (WORK / (4 * degree * (self.edges.len() + count))).min(300 * free.len());
        let temperature = 0.5 * degree as f32 * (places.len() as f32).sqrt();
        for (moves, counts_crossings, temperature) in
            [(by_length, false, temperature), (with_crossings, true, (with_crossings / count) as f32 / 60.0)]
        {
            for turn in 0..moves {
                let node = free[random.below(free.len())];
                let place = random.below(places.len());
                let other = holders[place].filter(|&other| other != node);
                let home = place_of[node];
                let total = |at: &[Point]| -> f32 {
                    [node]
                        .into_iter()
                        .chain(other)
                        .map(|moved| self.cost(moved, &neighbours[moved], at, middle, counts_crossings))
                        .sum()
                };
                let put = |at: &mut [Point], [own, theirs]: [usize; 2]| {
                    at[node] = places[own];
                    if let Some(other) = other {
                        at[other] = places[theirs];
                    }
                };
                let before = total(&at);
                let left = 1.0 - turn as f32 / moves as f32;
                put(&mut at, [place, home]);
                if total(&at) - before < temperature * left * left * left {
                    holders[home] = other;
                    holders[place] = Some(node);
                    place_of[node] = place;
                    if let Some(other) = other {
                        place_of[other] = home;
                    }
                } else {
                    put(&mut at, [home, place]);
                }
            }
        }
        at
    }
}

/// Rows of places, each shifted by half a place from the one above, so that few lie on one line.
pub fn lattice(columns: usize, rows: usize, pitch: Point) -> Vec<Point> {
    let row = |row: usize| {
        let shift = (row % 2) as f32 / 2.0;
        (0..columns - usize::from(row % 2 == 1 && columns > 2))
            .map(move |column| Point::new(column as f32 + shift, row as f32).stretched(pitch))
    };
    (0..rows).flat_map(row).collect()
}

/// Places on an ellipse, clockwise from the top.
pub fn ring(count: usize, pitch: Point) -> Vec<Point> {
    let radius = (count as f32 / 5.0).max(0.7);
    let place = |index: usize| {
        let (sin, cos) = (index as f32 * std::f32::consts::TAU / count as f32).sin_cos();
        // The places are rounded to whole points, since the last digits of a sine differ from one machine to another.
        Point::new((sin * radius * pitch.x).round(), (-cos * radius * pitch.y).round())
    };
    (0..count).map(place).collect()
}
