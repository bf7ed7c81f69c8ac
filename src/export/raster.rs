//! A page as pixels.

use super::Page;
use super::outline::trace_shape;
use crate::figure::font::{Line, PlacedGlyph};
use crate::figure::{Area, Color, Shape};
use crate::lesson::Image;
use skrifa::MetadataProvider;
use skrifa::instance::Size;
use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform,
};

struct PixelPath {
    builder: PathBuilder,
}

impl skrifa::outline::OutlinePen for PixelPath {
    fn move_to(&mut self, x: f32, y: f32) {
        self.builder.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.builder.line_to(x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.builder.quad_to(cx, cy, x, y);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.builder.cubic_to(ax, ay, bx, by, x, y);
    }

    fn close(&mut self) {
        self.builder.close();
    }
}

fn paint(Color([r, g, b]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}

fn draw_image(pixmap: &mut Pixmap, view: Transform, area: Area, image: &Image) {
    let Some(mut source) = Pixmap::new(image.width as u32, image.height as u32) else { return };
    for (pixel, [red, green, blue]) in source.pixels_mut().iter_mut().zip(image.pixels().rgb) {
        *pixel = tiny_skia::ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }
    let moved = view.pre_translate(area.x, area.y);
    let placed = moved.pre_scale(area.width / image.width as f32, area.height / image.height as f32);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    pixmap.draw_pixmap(0, 0, source.as_ref(), &paint, placed, None);
}

/// Its y grows upwards. A space has no outline.
fn outline_of(glyph: &PlacedGlyph, size: f32) -> Option<tiny_skia::Path> {
    let mut pen = PixelPath { builder: PathBuilder::new() };
    glyph.font.tables().outline_glyphs().get(glyph.id)?.draw(Size::new(size), &mut pen).ok()?;
    pen.builder.finish()
}

/// How much of each pixel a glyph covers, and where those pixels lie from its origin.
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub fn glyph_mask(glyph: &PlacedGlyph, size: f32, longest_side: usize) -> Option<(tiny_skia::Mask, Area)> {
    let path = outline_of(glyph, size)?.transform(Transform::from_scale(1.0, -1.0))?;
    let bounds = path.bounds();
    let side = |length: f32| (length.ceil() + 3.0).min(longest_side as f32);
    let place =
        Area::new(bounds.x().floor() - 1.0, bounds.y().floor() - 1.0, side(bounds.width()), side(bounds.height()));
    let mut mask = tiny_skia::Mask::new(place.width as u32, place.height as u32)?;
    mask.fill_path(&path, FillRule::Winding, true, Transform::from_translate(-place.x, -place.y));
    Some((mask, place))
}

/// Every pixel is opaque, as a page has a background.
pub fn render(page: &Page, scale: f32) -> Result<Pixmap, String> {
    let pixmap = Pixmap::new((page.width * scale) as u32, (page.height * scale) as u32);
    let mut pixmap = pixmap.ok_or("the picture is too large")?;
    let view = Transform::from_scale(scale, scale);
    for shape in &page.scene.shapes {
        if let Shape::Image { area, image } = shape {
            draw_image(&mut pixmap, view, *area, image);
            continue;
        }
        if let Shape::Text { start, text, ink } = shape {
            for glyph in Line::new(text, ink.face).glyphs {
                if let Some(path) = outline_of(&glyph, ink.size) {
                    let moved = view.pre_translate(start.x + glyph.x * ink.size, start.y - glyph.rise * ink.size);
                    pixmap.fill_path(&path, &paint(ink.color), FillRule::Winding, moved.pre_scale(1.0, -1.0), None);
                }
            }
            continue;
        }
        let mut pen = PixelPath { builder: PathBuilder::new() };
        trace_shape(shape, &mut pen);
        let (fill, outline) = shape.paint();
        let Some(path) = pen.builder.finish() else { continue };
        if let Some(color) = fill {
            pixmap.fill_path(&path, &paint(color), FillRule::Winding, view, None);
        }
        if let Some(pen) = outline {
            let stroke =
                Stroke { width: pen.width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(&path, &paint(pen.color), &stroke, view, None);
        }
    }
    Ok(pixmap)
}

/// A slide comes out at 1920×1080.
pub fn png(page: &Page) -> Result<Vec<u8>, String> {
    const MOST_PIXELS: f32 = 40e6;
    png_at(page, (MOST_PIXELS / (page.width * page.height)).sqrt().min(1.5))
}

pub fn png_at(page: &Page, scale: f32) -> Result<Vec<u8>, String> {
    let pixmap = render(page, scale)?;
    let rgb: Vec<u8> = pixmap.pixels().iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&rgb)).map_err(|error| error.to_string())?;
    Ok(bytes)
}
