//! A font in a PDF, with only the glyphs that the file uses.

use super::pdf::{packed, short};
use crate::figure::font::{CAP_HEIGHT, Font, PlacedGlyph};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::{GlyphId, MetadataProvider, Tag};
use std::collections::BTreeMap;
use subsetter::GlyphRemapper;

const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct SubsetFont {
    pub font: Font,
    /// What the pages call it.
    pub key: String,
    /// Numbers the glyphs in the order of their first use. Those numbers are the text's codes.
    numbers: GlyphRemapper,
    /// The width of each, in ems.
    advances: Vec<f32>,
    characters: BTreeMap<u16, String>,
}

impl SubsetFont {
    pub fn new(font: Font, key: String) -> Self {
        Self { font, key, numbers: GlyphRemapper::new(), advances: vec![1.0], characters: BTreeMap::new() }
    }

    /// Gives the glyph's code and how far it moves the text along, and adds it to the subset.
    pub fn encode(&mut self, glyph: &PlacedGlyph) -> ([u8; 2], f32) {
        let number = self.numbers.remap(glyph.id.to_u32() as u16);
        if usize::from(number) == self.advances.len() {
            let metrics = self.font.tables().glyph_metrics(Size::unscaled(), LocationRef::default());
            self.advances.push(metrics.advance_width(glyph.id).unwrap_or(0.0) / self.font.units_per_em());
        }
        // Every character that no font has is the same box, which so stands for none of them.
        if glyph.id != GlyphId::NOTDEF && !glyph.text.is_empty() {
            let lowest = self.characters.entry(number).or_insert_with(|| glyph.text.clone());
            if glyph.text < *lowest {
                lowest.clone_from(&glyph.text);
            }
        }
        (number.to_be_bytes(), self.advances[usize::from(number)])
    }

    /// A subset's name starts with six capitals that tell it from other subsets, as when files are merged.
    fn subset_name(&self, program: &[u8]) -> String {
        let mut checksum = flate2::Crc::new();
        checksum.update(program);
        let letters = (0..6).map(|place| char::from(b'A' + (checksum.sum() / 26u32.pow(place) % 26) as u8));
        format!("{}+{}", letters.collect::<String>(), self.font.name)
    }

    pub fn embed(&self, file: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, glyphs, descriptor, program, to_unicode] = std::array::from_fn(|_| next.bump());
        // An installed font may have a damaged glyph. The viewer is then left to report the font, and the rest is saved.
        let subset = subsetter::subset(self.font.bytes, 0, &self.numbers).unwrap_or_default();
        let name = self.subset_name(&subset);
        let name = Name(name.as_bytes());
        let is_true_type = self.font.tables().table_data(Tag::new(b"glyf")).is_some();
        let mut characters = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        for (&number, text) in &self.characters {
            characters.pair_with_multiple(number, text.chars());
        }
        file.stream(to_unicode, &packed(&characters.finish())).filter(Filter::FlateDecode);
        file.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(to_unicode);

        let mut numbered = file.cid_font(glyphs);
        numbered.subtype(if is_true_type { CidFontType::Type2 } else { CidFontType::Type0 });
        numbered.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if is_true_type {
            numbered.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        numbered.widths().consecutive(0, self.advances.iter().map(|advance| short(advance * 1000.0)));
        drop(numbered);

        let mut description = file.font_descriptor(descriptor);
        description.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(-800.0, -400.0, 2600.0, 1200.0));
        description.italic_angle(0.0).ascent(970.0).descent(-240.0).cap_height(CAP_HEIGHT * 1000.0).stem_v(110.0);
        description.pair(Name(if is_true_type { b"FontFile2" } else { b"FontFile3" }), program);
        drop(description);

        let bytes = packed(&subset);
        let mut stream = file.stream(program, &bytes);
        stream.filter(Filter::FlateDecode);
        if !is_true_type {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        }
        font
    }
}
