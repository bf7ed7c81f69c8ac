//! A page as SVG, with its text as text and its fonts inside.

use super::Page;
use crate::figure::font::Face;
use crate::figure::{Color, Pen, Point, Shape};
use crate::input::printable;
use crate::words::join;
use base64::{Engine, engine::general_purpose::STANDARD};

pub fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A colour as SVG and CSS write it.
pub fn paint(color: Option<Color>) -> String {
    color.map_or("none".to_owned(), |Color([red, green, blue])| format!("#{red:02x}{green:02x}{blue:02x}"))
}

fn stroke(pen: Pen) -> String {
    format!(r#" stroke="{}" stroke-width="{:.2}""#, paint(Some(pen.color)), pen.width)
}

fn path(points: &[Point]) -> String {
    join(points.iter().map(|point| format!("{:.2},{:.2}", point.x, point.y)), " ")
}

/// The family with fallbacks for programs that ignore embedded fonts, and the weight.
pub fn family(face: Face) -> (&'static str, &'static str, u16) {
    match face {
        Face::Regular => ("Inter", "Helvetica, Arial, sans-serif", 500),
        Face::Bold => ("Inter", "Helvetica, Arial, sans-serif", 700),
        Face::Mono => ("JetBrains Mono", "monospace", 600),
    }
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Rect { area, radius, fill, outline } => format!(
            r#"<rect x="{:.2}" y="{:.2}" width="{:.2}" height="{:.2}" rx="{radius:.2}" fill="{}"{}/>"#,
            area.x,
            area.y,
            area.width,
            area.height,
            paint(*fill),
            outline.map(stroke).unwrap_or_default(),
        ),
        Shape::Line { points, pen } => format!(r#"<polyline points="{}" fill="none"{}/>"#, path(points), stroke(*pen)),
        Shape::Polygon { points, fill } => {
            format!(r#"<polygon points="{}" fill="{}"/>"#, path(points), paint(Some(*fill)))
        }
        Shape::Image { area, image } => format!(
            r#"<image x="{:.2}" y="{:.2}" width="{:.2}" height="{:.2}" preserveAspectRatio="none" href="{}"/>"#,
            area.x,
            area.y,
            area.width,
            area.height,
            image.data_url(),
        ),
        Shape::Text { start, text, ink } => {
            let (name, fallbacks, weight) = family(ink.face);
            let fill = paint(Some(ink.color));
            let font =
                format!(r#"font-family="'{name}', {fallbacks}" font-weight="{weight}" font-size="{}""#, ink.size);
            format!(r#"<text x="{:.2}" y="{:.2}" {font} fill="{fill}">{}</text>"#, start.x, start.y, escaped(text))
        }
    }
}

/// The CSS that embeds these faces.
pub fn font_rules(faces: impl IntoIterator<Item = Face>) -> String {
    let rules = faces.into_iter().map(|face| {
        let (name, _, weight) = family(face);
        let data = STANDARD.encode(face.bytes());
        format!("@font-face{{font-family:'{name}';font-weight:{weight};src:url(data:font/otf;base64,{data})}}")
    });
    join(rules, "\n")
}

pub fn svg(page: &Page) -> String {
    with_fonts(page, &Face::ALL)
}

/// A face that is not among `faces` is left to the viewer's own fonts.
pub fn with_fonts(page: &Page, faces: &[Face]) -> String {
    let Page { width, height, title, scene } = page;
    let used =
        |face: &Face| scene.shapes.iter().any(|shape| matches!(shape, Shape::Text { ink, .. } if ink.face == *face));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\" xml:space=\"preserve\">\n<title>{}</title>\n<style>{}</style>\n{}\n</svg>\n",
        escaped(title),
        font_rules(faces.iter().copied().filter(used)),
        join(scene.shapes.iter().map(element), "\n"),
    )
}
