//! Pages as a tagged PDF, with selectable text and embedded fonts.

use super::Page;
use super::outline::trace_shape;
use super::pdf_font::SubsetFont;
use super::pdf_images::PdfImages;
use super::pdf_structure::{Stretch, Structure};
use crate::figure::font::{Font, Line};
use crate::figure::{Color, Ink, Point, Shape};
use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::types::{LineCapStyle, LineJoinStyle, TabOrder};
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str, TextStr};
use skrifa::outline::OutlinePen;
use std::collections::HashMap;
use std::io::Write;

/// A page with more shapes than this shares its parts with the other pages.
const CROWDED: usize = 2_000;
/// A part with fewer shapes costs less to draw again than to share.
const WORTH_SHARING: usize = 8;

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const FONTS: Ref = Ref::new(3);
const RESOURCES: Ref = Ref::new(4);
const DOCUMENT: Ref = Ref::new(5);

pub struct Pdf {
    file: pdf_writer::Pdf,
    next: Ref,
    pages: Vec<Ref>,
    /// Each part that is drawn once and shown many times, by its drawing.
    shared: HashMap<Vec<u8>, Ref>,
    fonts: Vec<SubsetFont>,
    structure: Structure,
    images: PdfImages,
}

pub(super) fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

fn name_of(part: Ref) -> String {
    format!("P{}", part.get())
}

impl Pdf {
    pub fn new() -> Self {
        Self {
            file: pdf_writer::Pdf::new(),
            next: DOCUMENT.next(),
            pages: Vec::new(),
            shared: HashMap::new(),
            fonts: Vec::new(),
            structure: Structure::new(DOCUMENT),
            images: PdfImages::default(),
        }
    }

    pub fn add(&mut self, page: &Page) {
        let mut content = Content::new();
        let shapes = &page.scene.shapes;
        // A scene's y grows downwards.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, page.height]);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        let id = self.next.bump();
        for Stretch { shapes: range, mark } in self.structure.add(&mut self.file, &mut self.next, id, &page.scene) {
            match mark {
                Some((tag, number)) => {
                    _ = content.begin_marked_content_with_properties(tag).properties().identify(number)
                }
                None => _ = content.begin_marked_content(Name(b"Artifact")),
            }
            // Each variable starts with its outlined box, and few variables of a large board change from one step to the next.
            for part in
                shapes[range].chunk_by(|_, next| !matches!(next, Shape::Rect { fill: Some(_), outline: Some(_), .. }))
            {
                if shapes.len() > CROWDED && part.len() >= WORTH_SHARING {
                    content.x_object(Name(name_of(self.share(part, page)).as_bytes()));
                } else {
                    self.draw(&mut content, part);
                }
            }
            content.end_marked_content();
        }
        let stream = self.next.bump();
        if self.pages.is_empty() {
            self.file.document_info(self.next.bump()).title(TextStr(&page.title));
        }
        self.file.stream(stream, &packed(&content.finish())).filter(Filter::FlateDecode);
        let size = Rect::new(0.0, 0.0, page.width, page.height);
        self.file
            .page(id)
            .parent(PAGE_TREE)
            .media_box(size)
            .contents(stream)
            .struct_parents(self.pages.len() as i32)
            .tab_order(TabOrder::StructureOrder)
            .pair(Name(b"Resources"), RESOURCES);
        self.pages.push(id);
    }

    fn share(&mut self, shapes: &[Shape], page: &Page) -> Ref {
        let mut content = Content::new();
        self.draw(&mut content, shapes);
        *self.shared.entry(packed(&content.finish())).or_insert_with_key(|drawing| {
            let id = self.next.bump();
            let mut form = self.file.form_xobject(id, drawing);
            form.bbox(Rect::new(0.0, 0.0, page.width, page.height)).filter(Filter::FlateDecode);
            form.resources().pair(Name(b"Font"), FONTS);
            id
        })
    }

    fn draw(&mut self, content: &mut Content, shapes: &[Shape]) {
        let channels = |Color(rgb): Color| rgb.map(|channel| short(f32::from(channel) / 2.55) / 100.0);
        for (index, shape) in shapes.iter().enumerate() {
            if let Shape::Image { area, image } = shape {
                self.images.draw(content, *area, image);
                continue;
            }
            if let Shape::Text { start, text, ink } = shape {
                let space = if is_followed_by_a_gap(shape, &shapes[index + 1..]) { " " } else { "" };
                let [r, g, b] = channels(ink.color);
                content.set_fill_rgb(r, g, b);
                self.write(content, &format!("{text}{space}"), *start, *ink);
                continue;
            }
            let (fill, outline) = shape.paint();
            if let Some([r, g, b]) = fill.map(channels) {
                content.set_fill_rgb(r, g, b);
            }
            if let Some(pen) = outline {
                let [r, g, b] = channels(pen.color);
                content.set_stroke_rgb(r, g, b).set_line_width(short(pen.width));
            }
            trace_shape(shape, &mut PdfPath(content));
            match (fill, outline) {
                (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
                (Some(_), None) => content.fill_nonzero(),
                (None, _) => content.stroke(),
            };
        }
    }

    /// Glyphs of one font that follow each other at their own widths are written as one string.
    fn write(&mut self, content: &mut Content, text: &str, start: Point, ink: Ink) {
        content.begin_text();
        let line = Line::new(text, ink.face);
        let mut glyphs = line.glyphs.iter().peekable();
        while let Some(first) = glyphs.next() {
            let font = self.font(first.font);
            let (code, advance) = font.encode(first);
            let mut codes = code.to_vec();
            let mut x = first.x + advance;
            while let Some(next) =
                glyphs.next_if(|next| next.font == first.font && next.rise == first.rise && (next.x - x).abs() < 0.002)
            {
                let (code, advance) = font.encode(next);
                codes.extend(code);
                x += advance;
            }
            let at = start.shifted(first.x * ink.size, -first.rise * ink.size);
            content.set_font(Name(font.key.as_bytes()), ink.size);
            content.set_text_matrix([1.0, 0.0, 0.0, -1.0, short(at.x), short(at.y)]).show(Str(&codes));
        }
        content.end_text();
    }

    fn font(&mut self, font: Font) -> &mut SubsetFont {
        let index = self.fonts.iter().position(|subset| subset.font == font).unwrap_or(self.fonts.len());
        if index == self.fonts.len() {
            self.fonts.push(SubsetFont::new(font, format!("F{index}")));
        }
        &mut self.fonts[index]
    }

    pub fn finish(mut self) -> Vec<u8> {
        let fonts =
            self.fonts.iter().map(|font| (Name(font.key.as_bytes()), font.embed(&mut self.file, &mut self.next)));
        let fonts: Vec<_> = fonts.collect();
        self.file.indirect(FONTS).dict().pairs(fonts);

        let mut parts: Vec<_> = self.shared.values().map(|&part| (part, name_of(part))).collect();
        parts.extend(self.images.embed(&mut self.file, &mut self.next, packed));
        parts.sort();
        let mut resources = self.file.indirect(RESOURCES).dict();
        resources.pair(Name(b"Font"), FONTS);
        resources
            .insert(Name(b"XObject"))
            .dict()
            .pairs(parts.iter().map(|(part, name)| (Name(name.as_bytes()), *part)));
        drop(resources);

        self.file.pages(PAGE_TREE).count(self.pages.len() as i32).kids(self.pages);
        let structure = self.structure.finish(&mut self.file, &mut self.next);
        let mut catalog = self.file.catalog(CATALOG);
        catalog.pages(PAGE_TREE).lang(TextStr("en")).pair(Name(b"StructTreeRoot"), structure);
        catalog.mark_info().marked(true);
        catalog.viewer_preferences().display_doc_title(true);
        drop(catalog);
        self.file.finish()
    }
}

/// Whether the next text stands apart from this one. A screen reader needs a real space there, or it joins the words.
fn is_followed_by_a_gap(shape: &Shape, later: &[Shape]) -> bool {
    let next = later.iter().find(|next| matches!(next, Shape::Text { .. }));
    next.is_some_and(|next| (next.bounds().at(0.0, 1.0) - shape.bounds().at(1.0, 1.0)).length() > 0.5)
}

/// A hundredth of a point is finer than any printer.
pub(super) fn short(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

struct PdfPath<'a>(&'a mut Content);

impl OutlinePen for PdfPath<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(short(x), short(y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(short(x), short(y));
    }

    fn quad_to(&mut self, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("only glyphs have such curves, and they are written as text");
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.cubic_to(short(ax), short(ay), short(bx), short(by), short(x), short(y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
