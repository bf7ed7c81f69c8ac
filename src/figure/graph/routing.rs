//! Finds a way for an edge that touches no box but those at its two ends.
//!
//! An edge is straight where that is clear, and otherwise a curve. Where no curve is clear, it goes round the boxes.

use crate::figure::{Area, Point};

/// How far a straight or curved edge stays from the boxes that it passes.
const MARGIN: f32 = 7.0;
/// The space between two boxes that lets several detours pass, each in a lane of its own.
pub const ROOM_FOR_DETOURS: f32 = 44.0;
const LANES: usize = 5;
pub const OUTERMOST_LANE: usize = LANES - 1;
/// How far a curve's control point is pulled aside, as a share of the distance between its ends. The gentlest come first.
const BENDS: [f32; 14] = [0.12, -0.12, 0.22, -0.22, 0.35, -0.35, 0.5, -0.5, 0.7, -0.7, 0.95, -0.95, 1.3, -1.3];
/// Past this many boxes a curve is seldom clear, and trying each takes too long.
const MOST_BOXES_FOR_CURVES: usize = 160;

/// Points joined by straight lines. There are at least two.
#[derive(Clone)]
pub struct Polyline {
    pub points: Vec<Point>,
}

impl Polyline {
    /// A quadratic Bézier curve.
    fn curve(from: Point, control: Point, to: Point, pieces: usize) -> Self {
        let point = |piece: usize| {
            let fraction = piece as f32 / pieces as f32;
            from.towards(control, fraction).towards(control.towards(to, fraction), fraction)
        };
        Self { points: (0..=pieces).map(point).collect() }
    }

    pub fn touches(&self, area: Area) -> bool {
        self.points.windows(2).any(|piece| area.is_crossed_by(piece[0], piece[1]))
    }

    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|piece| (piece[1] - piece[0]).length()).sum()
    }

    pub fn scaled(&self, factor: f32) -> Self {
        Self { points: self.points.iter().map(|&point| point * factor).collect() }
    }

    pub fn reversed(mut self) -> Self {
        self.points.reverse();
        self
    }

    pub fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// The first part of the line, up to this share of its length.
    pub fn up_to(&self, fraction: f32) -> Self {
        let mut left = self.length() * fraction;
        let mut points = vec![self.points[0]];
        for piece in self.points.windows(2) {
            let length = (piece[1] - piece[0]).length();
            if length >= left {
                points.push(piece[0].towards(piece[1], left / length.max(1e-6)));
                break;
            }
            points.push(piece[1]);
            left -= length;
        }
        Self { points }
    }

    pub fn at(&self, fraction: f32) -> Point {
        self.up_to(fraction).end()
    }

    /// The part after it first leaves `area`, in which it starts. One that never leaves is kept whole.
    pub fn after_leaving(mut self, area: Area) -> Self {
        let Some(first_outside @ 1..) = self.points.iter().position(|&point| !area.contains(point)) else {
            return self;
        };
        let mut inside = self.points[first_outside - 1];
        let mut outside = self.points[first_outside];
        for _ in 0..16 {
            let middle = inside.towards(outside, 0.5);
            if area.contains(middle) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        self.points.splice(..first_outside, [outside]);
        self
    }
}

pub struct Router {
    boxes: Vec<Area>,
    /// The least space between two of the boxes.
    gap: f32,
}

impl Router {
    pub fn new(centres: &[Point], sizes: &[Point]) -> Self {
        let boxes: Vec<Area> =
            centres.iter().zip(sizes).map(|(&centre, size)| Area::around(centre, size.x, size.y)).collect();
        let mut gap = ROOM_FOR_DETOURS;
        for (index, a) in boxes.iter().enumerate() {
            for b in &boxes[..index] {
                gap = gap.min((a.x - b.right()).max(b.x - a.right()).max(a.y - b.bottom()).max(b.y - a.bottom()));
            }
        }
        Self { boxes, gap }
    }

    fn others(&self, ends: [usize; 2]) -> impl Iterator<Item = Area> {
        self.boxes.iter().enumerate().filter(move |(index, _)| !ends.contains(index)).map(|(_, &area)| area)
    }

    /// A straight line or one curve, if there is one that is clear.
    pub fn direct(&self, ends: [usize; 2]) -> Option<Polyline> {
        let [from, to] = ends.map(|end| self.boxes[end].centre());
        let is_clear = |path: &Polyline| {
            let extent = Area::holding(path.points.iter().copied()).grown(MARGIN);
            !self.others(ends).any(|other| other.overlaps(extent) && path.touches(other.grown(MARGIN)))
        };
        let bends = if self.boxes.len() <= MOST_BOXES_FOR_CURVES { &BENDS[..] } else { &[] };
        let curve = |&bend: &f32| Polyline::curve(from, from.towards(to, 0.5) + (to - from).across() * bend, to, 20);
        std::iter::once(Polyline { points: vec![from, to] }).chain(bends.iter().map(curve)).find(is_clear)
    }

    /// Follows the straight line, and goes round each box that lies on it.
    ///
    /// Its margin is under half of the least gap, so the way round one box never meets another. Each `lane`
    /// has a margin of its own, so that detours round one box can be told apart.
    pub fn detour(&self, ends: [usize; 2], lane: usize) -> Polyline {
        let [from, to] = ends.map(|end| self.boxes[end].centre());
        let margin = self.gap * (0.18 + 0.3 * (lane % LANES) as f32 / (LANES - 1) as f32);
        let mut in_the_way: Vec<Area> =
            self.others(ends).map(|other| other.grown(margin)).filter(|other| other.is_crossed_by(from, to)).collect();
        in_the_way.sort_by(|a, b| crossing(*a, from, to)[0].total_cmp(&crossing(*b, from, to)[0]));
        let mut points = vec![from];
        for area in in_the_way {
            points.extend(way_round(area, from, to));
        }
        points.push(to);

        // No short cut leaves the strip that the detour runs in, so only the boxes near that strip matter.
        let direction = (to - from).unit();
        let reach = points.iter().map(|&point| direction.cross(point - from).abs()).fold(0.0, f32::max);
        let largest = self.boxes.iter().map(|area| area.width.max(area.height)).fold(0.0, f32::max);
        let near: Vec<Area> = self
            .others(ends)
            .filter(|other| other.grown(reach + largest + 2.0 * margin).is_crossed_by(from, to))
            .map(|other| other.grown(0.9 * margin))
            .collect();
        rounded(&shortened(&points, &near), &near)
    }
}

/// The shares of the way from `from` to `to` at which that line enters and leaves `area`.
fn crossing(area: Area, from: Point, to: Point) -> [f32; 2] {
    let mut enters = 0.0f32;
    let mut leaves = 1.0f32;
    for (start, end, sides) in [(from.x, to.x, [area.x, area.right()]), (from.y, to.y, [area.y, area.bottom()])] {
        if (end - start).abs() > 1e-3 {
            let [a, b] = sides.map(|side| (side - start) / (end - start));
            enters = enters.max(a.min(b));
            leaves = leaves.min(a.max(b));
        }
    }
    [enters, leaves]
}

/// From where a line enters `area` to where it leaves, along the shorter side of the outline.
fn way_round(area: Area, from: Point, to: Point) -> Vec<Point> {
    let [entry, exit] = crossing(area, from, to).map(|fraction| from.towards(to, fraction));
    let is_on_the_right = |point: Point| (to - from).cross(point - from) > 0.0;
    let centre_side = is_on_the_right(area.centre());
    // The corners run clockwise, so those on one side of a line follow each other.
    let mut corners = area.corners();
    if !centre_side {
        corners.reverse();
    }
    let last_skipped = (0..4).find(|&index| is_on_the_right(corners[index]) == centre_side).unwrap_or(0);
    corners.rotate_left(last_skipped);
    let passed = corners.into_iter().filter(|&corner| is_on_the_right(corner) != centre_side);
    [entry].into_iter().chain(passed).chain([exit]).collect()
}

/// Leaves out each point that can be passed by without touching an obstacle.
fn shortened(points: &[Point], obstacles: &[Area]) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for &point in points {
        while let [.., before, _] = kept[..]
            && !obstacles.iter().any(|obstacle| obstacle.is_crossed_by(before, point))
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}

/// Rounds each corner as widely as the obstacles allow.
fn rounded(points: &[Point], obstacles: &[Area]) -> Polyline {
    let mut path = vec![points[0]];
    for bend in points.windows(3) {
        let corner = bend[1];
        let arc = |radius: f32| {
            let [start, end] = [bend[0], bend[2]]
                .map(|neighbour| corner.towards(neighbour, (radius / (neighbour - corner).length()).min(0.5)));
            Polyline::curve(start, corner, end, 4)
        };
        // A small cut into the margin is allowed, or a corner that lies on the margin could never be rounded.
        let is_clear = |arc: &Polyline| !obstacles.iter().any(|obstacle| arc.touches(obstacle.grown(-1.0)));
        path.extend([40.0, 16.0, 6.0].into_iter().map(arc).find(is_clear).map_or(vec![corner], |arc| arc.points));
    }
    path.push(points[points.len() - 1]);
    Polyline { points: path }
}
