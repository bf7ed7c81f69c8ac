//! Pages as a PDF, with selectable text and embedded fonts.

use super::Page;
use super::outline::{path_pen, trace_shape};
use crate::figure::font::Face;
use crate::figure::{Color, Ink, Shape};
use krilla::geom::{PathBuilder, Point};
use krilla::graphic::Graphic;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, color::rgb, page::PageSettings};

/// A page with more shapes than this shares its parts with the other pages.
const CROWDED: usize = 2_000;
/// A part with fewer shapes costs less to draw again than to share.
const WORTH_SHARING: usize = 8;

path_pen!(Pen, PathBuilder);

pub struct Pdf {
    document: Document,
    fonts: [Font; 3],
}

fn paint(Color([r, g, b]): Color) -> Paint {
    rgb::Color::new(r, g, b).into()
}

fn fill(color: Color) -> Fill {
    Fill { paint: paint(color), ..Fill::default() }
}

impl Pdf {
    pub fn new() -> Self {
        let fonts = Face::ALL.map(|face| Font::new(face.bytes().into(), 0).expect("the bundled fonts are valid"));
        Self { document: Document::new(), fonts }
    }

    pub fn add(&mut self, page: &Page) {
        let mut sheet =
            self.document.start_page_with(PageSettings::from_wh(page.width, page.height).unwrap_or_default());
        let mut surface = sheet.surface();
        let shapes = &page.scene.shapes;
        // Each variable starts with its outlined box, and few variables of a large board change from one step to the next.
        for part in shapes.chunk_by(|_, next| !matches!(next, Shape::Rect { fill: Some(_), outline: Some(_), .. })) {
            if shapes.len() > CROWDED && part.len() >= WORTH_SHARING {
                draw_shared(&mut surface, part, &self.fonts);
            } else {
                draw(&mut surface, part, &self.fonts);
            }
        }
        surface.finish();
        sheet.finish();
    }

    pub fn finish(self) -> Result<Vec<u8>, String> {
        self.document.finish().map_err(|error| format!("the PDF cannot be made: {error:?}"))
    }
}

/// The document keeps equal graphics once, however many pages show them.
fn draw_shared(surface: &mut Surface, shapes: &[Shape], fonts: &[Font; 3]) {
    let mut builder = surface.stream_builder();
    let mut inner = builder.surface();
    draw(&mut inner, shapes, fonts);
    inner.finish();
    let graphic = Graphic::new(builder.finish(), false);
    surface.draw_graphic(graphic);
}

fn draw(surface: &mut Surface, shapes: &[Shape], fonts: &[Font; 3]) {
    for shape in shapes {
        match shape {
            Shape::Text { start, text, ink } => {
                draw_text(surface, Point::from_xy(start.x, start.y), text, ink, &fonts[ink.face as usize]);
            }
            _ => draw_path(surface, shape),
        }
    }
}

fn draw_text(surface: &mut Surface, start: Point, text: &str, ink: &Ink, font: &Font) {
    let mut glyphs = Vec::new();
    for (at, character) in text.char_indices() {
        let (glyph, source) = (ink.face.glyph(character), at..at + character.len_utf8());
        glyphs.push(KrillaGlyph::new(GlyphId::new(glyph.id.to_u32()), glyph.advance, 0.0, 0.0, 0.0, source, None));
    }
    surface.set_stroke(None);
    surface.set_fill(Some(fill(ink.color)));
    surface.draw_glyphs(start, &glyphs, font.clone(), text, ink.size, false);
}

fn draw_path(surface: &mut Surface, shape: &Shape) {
    let mut pen = Pen(PathBuilder::new());
    let (color, outline) = trace_shape(shape, &mut pen);
    surface.set_fill(color.map(fill));
    surface.set_stroke(outline.map(|pen| Stroke {
        paint: paint(pen.color),
        width: pen.width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }));
    if let Some(path) = pen.0.finish() {
        surface.draw_path(&path);
    }
}
