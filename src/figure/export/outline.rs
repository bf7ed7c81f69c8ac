//! Shapes as paths, for the formats that have nothing simpler.

use crate::figure::{Area, Color, Pen, Point, Shape};
use skrifa::outline::OutlinePen;

/// Traces a shape other than text into `path`, and gives its fill and outline.
pub fn trace_shape(shape: &Shape, path: &mut impl OutlinePen) -> (Option<Color>, Option<Pen>) {
    match shape {
        Shape::Rect { area, radius, fill, outline } => {
            rounded(*area, radius.min(area.width / 2.0).min(area.height / 2.0), path);
            (*fill, *outline)
        }
        Shape::Line { points, pen } => {
            polyline(points, path);
            (None, Some(*pen))
        }
        Shape::Polygon { points, fill } => {
            polyline(points, path);
            path.close();
            (Some(*fill), None)
        }
        Shape::Text { .. } => (None, None),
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
        let (from, to) = (corner - heading * radius, corner + heading.across() * radius);
        path.line_to(from.x, from.y);
        if radius > 0.0 {
            let (a, b) = (from.towards(corner, PULL), to.towards(corner, PULL));
            path.curve_to(a.x, a.y, b.x, b.y, to.x, to.y);
        }
        heading = heading.across();
    }
    path.close();
}

/// Makes `$name` an `OutlinePen` over a library's path builder. Both libraries name their methods alike.
macro_rules! path_pen {
    ($name:ident, $builder:ty) => {
        struct $name($builder);

        impl skrifa::outline::OutlinePen for $name {
            fn move_to(&mut self, x: f32, y: f32) {
                self.0.move_to(x, y);
            }

            fn line_to(&mut self, x: f32, y: f32) {
                self.0.line_to(x, y);
            }

            fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
                self.0.quad_to(cx, cy, x, y);
            }

            fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
                self.0.cubic_to(ax, ay, bx, by, x, y);
            }

            fn close(&mut self) {
                self.0.close();
            }
        }
    };
}

pub(super) use path_pen;
