//! Pictures as inline SVG that follows the reader's choice of light or dark.

use crate::export::svg::{escaped, family, paint};
use crate::figure::{Area, Palette, Point, Scene, Shape, strokes};
use crate::lesson::Stroke;
use crate::words::join;
use std::collections::BTreeMap;

/// Draws the pictures of one page. Shapes that are painted alike share a class, which keeps the file small.
pub struct Pictures {
    shows_bits: bool,
    /// The pen's strokes on the frame that is being drawn. A page reflows, so only those on a variable have a place.
    pub(super) ink: Vec<Stroke>,
    /// The number of the class that has these declarations, in the light and in the dark.
    classes: BTreeMap<[String; 2], usize>,
}

impl Pictures {
    pub(super) fn new(shows_bits: bool) -> Self {
        Self { shows_bits, ink: Vec::new(), classes: BTreeMap::new() }
    }

    /// A picture that a screen reader reads as its `description`. With an empty one, it is an ornament.
    pub(super) fn draw(
        &mut self,
        [width, height]: [f32; 2],
        description: &str,
        draw: impl Fn(&mut Scene, Area),
    ) -> String {
        // Many colours are mixed from the palette's, so the way to learn the dark ones is to draw again.
        let [light, dark] = [Palette::LIGHT, Palette::DARK].map(|palette| {
            let mut scene = Scene::new(palette);
            scene.shows_bits = self.shows_bits;
            let area = Area::new(0.0, 0.0, width, height);
            draw(&mut scene, area);
            strokes::draw(&mut scene, area, self.ink.iter().filter(|stroke| !stroke.on.is_empty()));
            scene.shapes
        });
        let mut shapes = String::new();
        for (light, dark) in light.iter().zip(&dark) {
            let unused = self.classes.len();
            let class = *self.classes.entry([light, dark].map(declarations)).or_insert(unused);
            shapes += &shape_element(light, class);
        }
        let role = if description.is_empty() {
            r#"aria-hidden="true""#.to_owned()
        } else {
            format!(r#"role="img" aria-label="{}""#, escaped(description))
        };
        let [width, height] = [width, height].map(rounded);
        format!(r#"<svg viewBox="0 0 {width} {height}" style="--width:{width}" {role}>{shapes}</svg>"#)
    }

    /// A picture that takes the width of its place, and that the Zoom button enlarges.
    pub(super) fn figure(&mut self, size: [f32; 2], description: &str, draw: impl Fn(&mut Scene, Area)) -> String {
        format!(r#"<div class="picture">{}</div>"#, self.draw(size, description, draw))
    }

    /// The rules for the light, and those for the dark.
    pub(super) fn style_rules(&self) -> [String; 2] {
        [0, 1].map(|side| join(self.classes.iter().map(|(styles, class)| format!(".s{class}{{{}}}", styles[side])), ""))
    }
}

fn rounded(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}

fn declarations(shape: &Shape) -> String {
    let (fill, pen) = shape.paint();
    let mut style = format!("fill:{}", paint(fill));
    if let Some(pen) = pen {
        style += &format!(";stroke:{};stroke-width:{}px", paint(Some(pen.color)), rounded(pen.width));
    }
    if let Shape::Text { ink, .. } = shape {
        let (name, fallbacks, weight) = family(ink.face);
        style += &format!(";font:{weight} {}px '{name}',{fallbacks}", rounded(ink.size));
    }
    style
}

fn shape_element(shape: &Shape, class: usize) -> String {
    let path =
        |points: &[Point]| join(points.iter().map(|point| format!("{},{}", rounded(point.x), rounded(point.y))), " ");
    match shape {
        Shape::Rect { area, radius, .. } => {
            let [x, y, width, height, radius] =
                [area.x, area.y, area.width.max(0.0), area.height.max(0.0), radius.max(0.0)].map(rounded);
            format!(r#"<rect class="s{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#)
        }
        Shape::Line { points, .. } => format!(r#"<polyline class="s{class}" points="{}"/>"#, path(points)),
        Shape::Polygon { points, .. } => format!(r#"<polygon class="s{class}" points="{}"/>"#, path(points)),
        Shape::Image { area, image } => {
            let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(rounded);
            format!(r#"<image x="{x}" y="{y}" width="{width}" height="{height}" href="{}"/>"#, image.data_url())
        }
        Shape::Text { start, text, .. } => {
            let [x, y] = [start.x, start.y].map(rounded);
            format!(r#"<text class="s{class}" x="{x}" y="{y}">{}</text>"#, escaped(text))
        }
    }
}
