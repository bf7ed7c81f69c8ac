//! The bundled fonts. They have no kerning, so a text is as wide in an export as in the window.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::collections::HashMap;
use std::sync::LazyLock;

/// The height of a digit, in ems.
pub const CAP_HEIGHT: f32 = 0.727;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Regular,
    Bold,
    Mono,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub id: GlyphId,
    /// In ems.
    pub advance: f32,
}

static GLYPHS: LazyLock<[HashMap<char, Glyph>; 3]> = LazyLock::new(|| {
    Face::ALL.map(|face| {
        let font = face.font();
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        let em = f32::from(font.metrics(Size::unscaled(), LocationRef::default()).units_per_em);
        let glyph = |id| Glyph { id, advance: metrics.advance_width(id).unwrap_or(0.0) / em };
        font.charmap().mappings().filter_map(|(code, id)| Some((char::from_u32(code)?, glyph(id)))).collect()
    })
});

impl Face {
    pub const ALL: [Self; 3] = [Self::Regular, Self::Bold, Self::Mono];

    pub fn name(self) -> &'static str {
        ["Inter Medium", "Inter Bold", "JetBrains Mono SemiBold"][self as usize]
    }

    pub fn bytes(self) -> &'static [u8] {
        static FILES: [&[u8]; 3] = [
            include_bytes!("../../assets/fonts/Inter-Medium.otf"),
            include_bytes!("../../assets/fonts/Inter-Bold.otf"),
            include_bytes!("../../assets/fonts/JetBrainsMono-SemiBold.ttf"),
        ];
        FILES[self as usize]
    }

    pub fn font(self) -> FontRef<'static> {
        FontRef::new(self.bytes()).expect("the bundled fonts are valid")
    }

    pub fn glyphs(self) -> impl Iterator<Item = (char, Glyph)> {
        GLYPHS[self as usize].iter().map(|(&character, &glyph)| (character, glyph))
    }

    /// A character that the font lacks is an empty box.
    pub fn glyph(self, character: char) -> Glyph {
        GLYPHS[self as usize].get(&character).copied().unwrap_or(Glyph { id: GlyphId::NOTDEF, advance: 1.0 })
    }

    pub fn width(self, text: &str, size: f32) -> f32 {
        text.chars().map(|character| self.glyph(character).advance).sum::<f32>() * size
    }
}
