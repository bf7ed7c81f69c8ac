//! Shapes as paths, for the formats that have nothing simpler.

use crate::figure::{Area, Point, Shape};
use skrifa::outline::OutlinePen;

/// Traces a shape other than text or a picture into `path`.
pub fn trace_shape(shape: &Shape, path: &mut impl OutlinePen) {
    match shape {
        Shape::Rect { area, radius, .. } => rounded(*area, radius.min(area.width / 2.0).min(area.height / 2.0), path),
        Shape::Line { points, .. } => polyline(points, path),
        Shape::Polygon { points, .. } => {
            polyline(points, path);
            path.close();
        }
        Shape::Text { .. } | Shape::Image { .. } => {}
    }
}

fn polyline(points: &[Point], path: &mut impl OutlinePen) {
    let [first, rest @ ..] = points else { return };
    path.move_to(first.x, first.y);
    for point in rest {
        path.line_to(point.x, point.y);
    }
}

fn rounded(area: Area, radius: f32, path: &mut impl OutlinePen) {
    /// Where the control points of a cubic go to make a quarter circle.
    const PULL: f32 = 0.552_3;
    let mut heading = Point::new(1.0, 0.0);
    path.move_to(area.x + radius, area.y);
    for corner in [area.at(1.0, 0.0), area.at(1.0, 1.0), area.at(0.0, 1.0), area.at(0.0, 0.0)] {
        let from = corner - heading * radius;
        let to = corner + heading.across() * radius;
        path.line_to(from.x, from.y);
        if radius > 0.0 {
            let a = from.towards(corner, PULL);
            let b = to.towards(corner, PULL);
            path.curve_to(a.x, a.y, b.x, b.y, to.x, to.y);
        }
        heading = heading.across();
    }
    path.close();
}
