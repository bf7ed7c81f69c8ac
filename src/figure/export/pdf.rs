//! Pages as a PDF, with selectable text and embedded fonts.

use super::Page;
use super::outline::{path_pen, trace_shape};
use crate::figure::font::Face;
use crate::figure::{Color, Shape};
use krilla::geom::{PathBuilder, Point};
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke};
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, color::rgb, page::PageSettings};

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
        for shape in &page.scene.shapes {
            if let Shape::Text { start, text, ink } = shape {
                let glyphs = text.char_indices().map(|(at, character)| {
                    let glyph = ink.face.glyph(character);
                    KrillaGlyph::new(
                        GlyphId::new(glyph.id.to_u32()),
                        glyph.advance,
                        0.0,
                        0.0,
                        0.0,
                        at..at + character.len_utf8(),
                        None,
                    )
                });
                surface.set_stroke(None);
                surface.set_fill(Some(fill(ink.color)));
                let font = self.fonts[ink.face as usize].clone();
                surface.draw_glyphs(
                    Point::from_xy(start.x, start.y),
                    &glyphs.collect::<Vec<_>>(),
                    font,
                    text,
                    ink.size,
                    false,
                );
                continue;
            }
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
            pen.0.finish().iter().for_each(|path| surface.draw_path(path));
        }
        surface.finish();
        sheet.finish();
    }

    pub fn finish(self) -> Result<Vec<u8>, String> {
        self.document.finish().map_err(|error| format!("the PDF cannot be made: {error:?}"))
    }
}
