//! A picture as a list of shapes, back to front.

use super::strokes::VarPlace;
use super::tags::Tag;
use super::touch::Touch;
use super::{Area, Color, Ink, Palette, Point};
use crate::lesson::Image;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub color: Color,
}

impl Pen {
    pub fn new(width: f32, color: Color) -> Self {
        Self { width, color }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// The outline is centred on the edge.
    Rect {
        area: Area,
        radius: f32,
        fill: Option<Color>,
        outline: Option<Pen>,
    },
    /// A line with round ends and joins.
    Line {
        points: Vec<Point>,
        pen: Pen,
    },
    Polygon {
        points: Vec<Point>,
        fill: Color,
    },
    /// `start` is the left end of the baseline.
    Text {
        start: Point,
        text: String,
        ink: Ink,
    },
    /// The picture is stretched to fill `area`.
    Image {
        area: Area,
        image: Image,
    },
}

impl Shape {
    /// The area that it covers, apart from the width of its pen and the tails of its letters.
    pub fn bounds(&self) -> Area {
        match self {
            Self::Rect { area, .. } | Self::Image { area, .. } => *area,
            Self::Line { points, .. } | Self::Polygon { points, .. } => Area::holding(points.iter().copied()),
            Self::Text { start, text, ink } => {
                let height = ink.size * super::font::CAP_HEIGHT;
                Area::new(start.x, start.y - height, ink.width(text), height)
            }
        }
    }

    /// The shape's fill and its outline.
    pub fn paint(&self) -> (Option<Color>, Option<Pen>) {
        match *self {
            Self::Rect { fill, outline, .. } => (fill, outline),
            Self::Line { pen, .. } => (None, Some(pen)),
            Self::Polygon { fill, .. } => (Some(fill), None),
            Self::Text { ink, .. } => (Some(ink.color), None),
            Self::Image { .. } => (None, None),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub palette: Palette,
    pub shapes: Vec<Shape>,
    /// Whether a domain has its bits under its values.
    pub shows_bits: bool,
    pub in_full: InFull,
    /// Only the page of an export keeps these.
    pub tags: Option<Vec<Tag>>,
    /// Only a slide on a phone has this.
    pub touch: Option<Touch>,
    /// Where each variable of each board has been drawn, for the pen's strokes to follow.
    pub places: Vec<VarPlace>,
}

/// Which passages have been drawn with nothing cut from them. An export repeats the others after the slide.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InFull {
    pub caption: bool,
    /// The text of a lesson's stop.
    pub text: bool,
    /// The last line of an answer on lost values, which says who is to blame.
    pub blame: bool,
}

impl Scene {
    pub fn new(palette: Palette) -> Self {
        Self {
            palette,
            shapes: Vec::new(),
            shows_bits: true,
            in_full: InFull::default(),
            tags: None,
            touch: None,
            places: Vec::new(),
        }
    }

    /// Lets `draw` fill `area` as if it were `factor` times smaller, and enlarges the result.
    pub fn enlarged<T>(&mut self, area: Area, factor: f32, draw: impl FnOnce(&mut Self, Area) -> T) -> T {
        let tap = self.touch.as_ref().and_then(|touch| touch.tap);
        let inner_tap = tap.map(|tap| (tap - area.at(0.0, 0.0)) * (1.0 / factor));
        let touch = self.touch.take().map(|touch| Touch { tap: inner_tap, ..touch });
        let mut inner = Self {
            shapes: Vec::new(),
            tags: self.tags.as_ref().map(|_| Vec::new()),
            touch,
            places: Vec::new(),
            ..*self
        };
        let result = draw(&mut inner, Area::new(0.0, 0.0, area.width / factor, area.height / factor));
        self.in_full = inner.in_full;
        self.touch = inner.touch.map(|touch| Touch { tap, ..touch });
        if let Some(tags) = &mut self.tags {
            let earlier = self.shapes.len();
            let shifted = |tag: Tag| Tag { shapes: earlier + tag.shapes.start..earlier + tag.shapes.end, ..tag };
            tags.extend(inner.tags.into_iter().flatten().map(shifted));
        }
        let moved = |point: Point| area.at(0.0, 0.0) + point * factor;
        let all = |points: Vec<Point>| points.into_iter().map(moved).collect();
        let placed = |place: VarPlace| VarPlace { area: Area::holding(place.area.corners().map(moved)), ..place };
        self.places.extend(inner.places.into_iter().map(placed));
        let wider = |pen: Pen| Pen::new(pen.width * factor, pen.color);
        self.shapes.extend(inner.shapes.into_iter().map(|shape| match shape {
            Shape::Rect { area, radius, fill, outline } => Shape::Rect {
                area: Area::holding(area.corners().map(moved)),
                radius: radius * factor,
                fill,
                outline: outline.map(wider),
            },
            Shape::Line { points, pen } => Shape::Line { points: all(points), pen: wider(pen) },
            Shape::Polygon { points, fill } => Shape::Polygon { points: all(points), fill },
            Shape::Image { area, image } => Shape::Image { area: Area::holding(area.corners().map(moved)), image },
            Shape::Text { start, text, ink } => {
                Shape::Text { start: moved(start), text, ink: Ink { size: ink.size * factor, ..ink } }
            }
        }));
        result
    }

    /// Draws a card's frame and title, and returns the room under the title.
    pub fn card(&mut self, place: Area, title: &str) -> Area {
        let mut inner = place.inset(11.0, 6.0);
        self.rect(place, 9.0, self.palette.card, Pen::new(1.0, self.palette.edge));
        if !title.is_empty() {
            self.label(title, inner.cut_top(22.0, 2.0), super::Align::Left, Ink::bold(15.0, self.palette.ink));
        }
        inner
    }

    pub fn fill(&mut self, area: Area, radius: f32, fill: Color) {
        self.shapes.push(Shape::Rect { area, radius, fill: Some(fill), outline: None });
    }

    pub fn outline(&mut self, area: Area, radius: f32, pen: Pen) {
        self.shapes.push(Shape::Rect { area, radius, fill: None, outline: Some(pen) });
    }

    pub fn rect(&mut self, area: Area, radius: f32, fill: Color, pen: Pen) {
        self.shapes.push(Shape::Rect { area, radius, fill: Some(fill), outline: Some(pen) });
    }

    pub fn disc(&mut self, centre: Point, radius: f32, fill: Color) {
        self.fill(Area::around(centre, 2.0 * radius, 2.0 * radius), radius, fill);
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.shapes.push(Shape::Line { points: points.into(), pen });
    }

    pub fn polygon(&mut self, points: impl Into<Vec<Point>>, fill: Color) {
        self.shapes.push(Shape::Polygon { points: points.into(), fill });
    }

    pub fn dashes(&mut self, from: Point, to: Point, pen: Pen) {
        let count = ((to - from).length() / (pen.width * 4.2).max(7.0)).round().clamp(1.0, 400.0);
        // The line has half a dash at each end, so that corners are solid.
        for dash in 0..=count as usize {
            let ends = [-0.24, 0.24].map(|side| from.towards(to, ((dash as f32 + side) / count).clamp(0.0, 1.0)));
            self.line(ends, pen);
        }
    }

    pub fn dashed_outline(&mut self, area: Area, pen: Pen) {
        self.dashed_loop(&area.corners(), pen);
    }

    pub fn dashed_loop(&mut self, corners: &[Point], pen: Pen) {
        for (index, &corner) in corners.iter().enumerate() {
            self.dashes(corner, corners[(index + 1) % corners.len()], pen);
        }
    }

    /// A line that ends in a head of length `head`.
    pub fn arrow(&mut self, mut points: Vec<Point>, head: f32, pen: Pen) {
        let [.., before, tip] = points[..] else { return };
        let direction = (tip - before).unit();
        points.retain(|&point| (tip - point).length() > head * 0.8);
        points.push(tip - direction * (head * 0.8));
        self.line(points, pen);
        self.arrowhead(tip, direction, head, pen.color);
    }

    pub fn cross(&mut self, centre: Point, reach: f32, pen: Pen) {
        for slope in [-reach, reach] {
            self.line([centre.shifted(-reach, slope), centre.shifted(reach, -slope)], pen);
        }
    }

    /// A triangle with its point at `tip`.
    pub fn arrowhead(&mut self, tip: Point, direction: Point, length: f32, color: Color) {
        let back = tip - direction.unit() * length;
        let side = direction.unit().across() * (length * 0.6);
        self.polygon([tip, back + side, back - side], color);
    }
}
