//! Points and rectangles, with y growing downwards.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn shifted(self, x: f32, y: f32) -> Self {
        self + Self::new(x, y)
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-6))
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product. Its sign says on which side of this vector the other one lies.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// Multiplies each coordinate by its own factor.
    pub fn stretched(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y)
    }

    /// This direction, turned by a quarter of a circle.
    pub fn across(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn towards(self, other: Self, fraction: f32) -> Self {
        self + (other - self) * fraction
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A rectangle. Its size is never negative, however small the window is made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    /// The largest area in its middle that has the proportions of `width` and `height`.
    pub fn fitted(self, width: f32, height: f32) -> Self {
        let factor = (self.width / width).min(self.height / height);
        Self::around(self.centre(), width * factor, height * factor)
    }

    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width: width.max(0.0), height: height.max(0.0) }
    }

    pub fn around(centre: Point, width: f32, height: f32) -> Self {
        Self::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// The point at these fractions of the width and height.
    pub fn at(self, x: f32, y: f32) -> Point {
        Point::new(self.x + x * self.width, self.y + y * self.height)
    }

    pub fn centre(self) -> Point {
        self.at(0.5, 0.5)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..=self.right()).contains(&point.x) && (self.y..=self.bottom()).contains(&point.y)
    }

    pub fn corners(self) -> [Point; 4] {
        [self.at(0.0, 0.0), self.at(1.0, 0.0), self.at(1.0, 1.0), self.at(0.0, 1.0)]
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// Whether the straight line between two points touches this area.
    pub fn is_crossed_by(self, from: Point, to: Point) -> bool {
        let along = (to - from) * 0.5;
        let offset = from.towards(to, 0.5) - self.centre();
        let reach_x = self.width / 2.0;
        let reach_y = self.height / 2.0;
        offset.x.abs() <= reach_x + along.x.abs()
            && offset.y.abs() <= reach_y + along.y.abs()
            && along.cross(offset).abs() <= reach_x * along.y.abs() + reach_y * along.x.abs()
    }

    /// The smallest area that holds the points.
    pub fn holding(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().map(|point| Self::around(point, 0.0, 0.0)).reduce(Self::union).unwrap_or_default()
    }

    pub fn inset(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y, self.width - 2.0 * x, self.height - 2.0 * y)
    }

    pub fn grown(self, margin: f32) -> Self {
        self.inset(-margin, -margin)
    }

    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub fn top_strip(mut self, height: f32) -> Self {
        self.cut_top(height, 0.0)
    }

    pub fn bottom_strip(mut self, height: f32) -> Self {
        self.cut_bottom(height, 0.0)
    }

    /// Cuts a strip, and then a gap, off the top. Returns the strip, and leaves the rest in `self`.
    pub fn cut_top(&mut self, height: f32, gap: f32) -> Self {
        let strip = Self::new(self.x, self.y, self.width, height.min(self.height));
        *self = Self::new(self.x, strip.bottom() + gap, self.width, self.height - strip.height - gap);
        strip
    }

    pub fn cut_bottom(&mut self, height: f32, gap: f32) -> Self {
        let mut rest = *self;
        *self = rest.cut_top(self.height - height - gap, gap);
        rest
    }

    pub fn cut_left(&mut self, width: f32, gap: f32) -> Self {
        let strip = Self::new(self.x, self.y, width.min(self.width), self.height);
        *self = Self::new(strip.right() + gap, self.y, self.width - strip.width - gap, self.height);
        strip
    }

    pub fn cut_right(&mut self, width: f32, gap: f32) -> Self {
        let mut rest = *self;
        *self = rest.cut_left(self.width - width - gap, gap);
        rest
    }

    /// One tile of an even grid.
    pub fn tile(self, column: usize, columns: usize, row: usize, rows: usize) -> Self {
        let width = self.width / columns as f32;
        let height = self.height / rows as f32;
        Self::new(self.x + column as f32 * width, self.y + row as f32 * height, width, height)
    }

    /// Gives each column the width that it needs. Spare width is shared equally, and a shortage is shared in
    /// proportion.
    pub fn columns(mut self, needs: &[f32]) -> Vec<Self> {
        let total: f32 = needs.iter().sum();
        let spare = (self.width - total).max(0.0) / needs.len() as f32;
        let scale = (self.width / total).min(1.0);
        needs.iter().map(|need| self.cut_left(need * scale + spare, 0.0)).collect()
    }

    pub fn halves(mut self, gap: f32) -> [Self; 2] {
        [self.cut_left((self.width - gap) / 2.0, gap), self]
    }
}
