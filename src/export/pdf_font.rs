//! A font in a PDF, with only the glyphs that the file uses.

use super::pdf::{packed, short};
use crate::figure::font::{CAP_HEIGHT, Face};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use std::collections::BTreeMap;
use subsetter::GlyphRemapper;

const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct SubsetFont {
    pub face: Face,
    /// Numbers the glyphs in the order of their first use. Those numbers are the text's codes.
    numbers: GlyphRemapper,
    characters: BTreeMap<u16, char>,
}

impl SubsetFont {
    pub fn new(face: Face) -> Self {
        Self { face, numbers: GlyphRemapper::new(), characters: BTreeMap::new() }
    }

    pub fn name(&self) -> &'static str {
        match self.face {
            Face::Regular => "Inter-Medium",
            Face::Bold => "Inter-Bold",
            Face::Mono => "JetBrainsMono-SemiBold",
        }
    }

    /// Gives the codes of the text, and adds its glyphs to the subset.
    pub fn encode(&mut self, text: impl Iterator<Item = char>) -> Vec<u8> {
        let mut codes = Vec::new();
        for character in text {
            let number = self.numbers.remap(self.face.glyph(character).id.to_u32() as u16);
            // Every character that the font lacks is glyph 0, which so stands for none of them.
            if number != 0 {
                let lowest = self.characters.entry(number).or_insert(character);
                *lowest = character.min(*lowest);
            }
            codes.extend(number.to_be_bytes());
        }
        codes
    }

    /// A subset's name starts with six capitals that tell it from other subsets, as when files are merged.
    fn subset_name(&self, program: &[u8]) -> String {
        let mut checksum = flate2::Crc::new();
        checksum.update(program);
        let letters = (0..6).map(|place| char::from(b'A' + (checksum.sum() / 26u32.pow(place) % 26) as u8));
        format!("{}+{}", letters.collect::<String>(), self.name())
    }

    pub fn embed(&self, file: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, glyphs, descriptor, program, to_unicode] = std::array::from_fn(|_| next.bump());
        let subset = subsetter::subset(self.face.bytes(), 0, &self.numbers).expect("the bundled fonts are valid");
        let name = self.subset_name(&subset);
        let name = Name(name.as_bytes());
        let is_true_type = self.face == Face::Mono;
        let mut characters = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        for (&number, &character) in &self.characters {
            characters.pair(number, character);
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
        let widths = self.characters.values().map(|&character| short(self.face.glyph(character).advance * 1000.0));
        numbered.widths().consecutive(0, [1000.0].into_iter().chain(widths));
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
