//! Pages as a PDF, with selectable text and embedded fonts.

use super::Page;
use super::outline::trace_shape;
use super::pdf_images::PdfImages;
use crate::figure::font::{CAP_HEIGHT, Face};
use crate::figure::{Color, Shape};
use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str, TextStr};
use skrifa::outline::OutlinePen;
use std::collections::{BTreeMap, HashMap};
use std::io::Write;

/// A page with more shapes than this shares its parts with the other pages.
const CROWDED: usize = 2_000;
/// A part with fewer shapes costs less to draw again than to share.
const WORTH_SHARING: usize = 8;

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const FONTS: Ref = Ref::new(3);
const RESOURCES: Ref = Ref::new(4);

const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct Pdf {
    file: pdf_writer::Pdf,
    next: Ref,
    pages: Vec<Ref>,
    /// Each part that is drawn once and shown many times, by its drawing.
    shared: HashMap<Vec<u8>, Ref>,
    used_faces: Vec<Face>,
    images: PdfImages,
}

fn font_name(face: Face) -> Name<'static> {
    match face {
        Face::Regular => Name(b"Inter-Medium"),
        Face::Bold => Name(b"Inter-Bold"),
        Face::Mono => Name(b"JetBrainsMono-SemiBold"),
    }
}

fn packed(bytes: &[u8]) -> Vec<u8> {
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
            next: RESOURCES.next(),
            pages: Vec::new(),
            shared: HashMap::new(),
            used_faces: Vec::new(),
            images: PdfImages::default(),
        }
    }

    pub fn add(&mut self, page: &Page) {
        let mut content = Content::new();
        let shapes = &page.scene.shapes;
        // A scene's y grows downwards.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, page.height]);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        // Each variable starts with its outlined box, and few variables of a large board change from one step to the next.
        for part in shapes.chunk_by(|_, next| !matches!(next, Shape::Rect { fill: Some(_), outline: Some(_), .. })) {
            if shapes.len() > CROWDED && part.len() >= WORTH_SHARING {
                content.x_object(Name(name_of(self.share(part, page)).as_bytes()));
            } else {
                self.draw(&mut content, part);
            }
        }
        let id = self.next.bump();
        let stream = self.next.bump();
        if self.pages.is_empty() {
            self.file.document_info(self.next.bump()).title(TextStr(&page.title));
        }
        self.file.stream(stream, &packed(&content.finish())).filter(Filter::FlateDecode);
        let size = Rect::new(0.0, 0.0, page.width, page.height);
        self.file.page(id).parent(PAGE_TREE).media_box(size).contents(stream).pair(Name(b"Resources"), RESOURCES);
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
        for shape in shapes {
            if let Shape::Image { area, image } = shape {
                self.images.draw(content, *area, image);
                continue;
            }
            if let Shape::Text { start, text, ink } = shape {
                let glyphs: Vec<u8> = text
                    .chars()
                    .flat_map(|character| (ink.face.glyph(character).id.to_u32() as u16).to_be_bytes())
                    .collect();
                let [r, g, b] = channels(ink.color);
                content.set_fill_rgb(r, g, b).begin_text().set_font(font_name(ink.face), ink.size);
                content
                    .set_text_matrix([1.0, 0.0, 0.0, -1.0, short(start.x), short(start.y)])
                    .show(Str(&glyphs))
                    .end_text();
                if !self.used_faces.contains(&ink.face) {
                    self.used_faces.push(ink.face);
                }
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

    /// The bundled fonts are small, so each goes in whole. Its glyphs' numbers are the text's codes.
    fn embed(&mut self, face: Face) -> Ref {
        let [font, glyphs, descriptor, program, to_unicode] = std::array::from_fn(|_| self.next.bump());
        let name = font_name(face);
        let is_true_type = face == Face::Mono;
        let mut by_number = BTreeMap::new();
        for (character, glyph) in face.glyphs() {
            let (lowest, _) = by_number.entry(glyph.id.to_u32() as u16).or_insert((character, glyph.advance));
            *lowest = character.min(*lowest);
        }
        let mut characters = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        for (&number, &(character, _)) in &by_number {
            characters.pair(number, character);
        }
        self.file.stream(to_unicode, &packed(&characters.finish())).filter(Filter::FlateDecode);
        let mut composite = self.file.type0_font(font);
        composite
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(to_unicode);
        drop(composite);

        let mut numbered = self.file.cid_font(glyphs);
        numbered.subtype(if is_true_type { CidFontType::Type2 } else { CidFontType::Type0 });
        numbered.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if is_true_type {
            numbered.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let last = by_number.keys().last().copied().unwrap_or(0);
        numbered.widths().consecutive(
            0,
            (0..=last).map(|number| by_number.get(&number).map_or(1000.0, |(_, advance)| short(advance * 1000.0))),
        );
        drop(numbered);

        let mut description = self.file.font_descriptor(descriptor);
        description.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(-800.0, -400.0, 2600.0, 1200.0));
        description.italic_angle(0.0).ascent(970.0).descent(-240.0).cap_height(CAP_HEIGHT * 1000.0).stem_v(110.0);
        description.pair(Name(if is_true_type { b"FontFile2" } else { b"FontFile3" }), program);
        drop(description);

        let bytes = packed(face.bytes());
        let mut stream = self.file.stream(program, &bytes);
        stream.filter(Filter::FlateDecode);
        if !is_true_type {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        }
        font
    }

    pub fn finish(mut self) -> Vec<u8> {
        let used: Vec<Face> = Face::ALL.into_iter().filter(|face| self.used_faces.contains(face)).collect();
        let fonts: Vec<_> = used.into_iter().map(|face| (font_name(face), self.embed(face))).collect();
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
        self.file.catalog(CATALOG).pages(PAGE_TREE);
        self.file.finish()
    }
}

/// A hundredth of a point is finer than any printer.
fn short(length: f32) -> f32 {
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
