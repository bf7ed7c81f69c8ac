//! Text in the computer's own fonts.
//!
//! egui cannot order right-to-left text. So a scene's text is painted here glyph by glyph, as an export paints it, and
//! egui's own controls show boxes for such letters and not words in a wrong order.

use super::paint::{color, family};
use crate::export::glyph_mask;
use crate::figure::Ink;
use crate::figure::font::{Face, Line, PlacedGlyph, is_bundled, is_right_to_left, system};
use egui::epaint::text::{
    FallbackRequest, FontInsert, FontPriority, GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph,
};
use egui::{Color32, ColorImage, Context, FontData, Id, Pos2, Rect, TextureHandle, TextureOptions, pos2, vec2};
use std::collections::HashMap;
use std::sync::Arc;

const MOST_GLYPHS_KEPT: usize = 2048;

/// Each glyph's picture and its place in pixels, by its font, its number and the bits of its size.
type GlyphTextures = HashMap<(&'static str, u32, u32), Option<(TextureHandle, Rect)>>;

pub fn install(context: &Context) {
    context.add_font_provider(Arc::new(font_for));
    let mut boxes = GlyphRasterizer::new("right to left", box_for_right_to_left);
    boxes.priority = FontPriority::Highest;
    context.add_glyph_rasterizer(boxes);
}

fn font_for(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let face = Face::ALL.into_iter().find(|&face| family(face) == *request.family)?;
    let font = system::font_with(&[request.cluster.chars().next()?], face)?;
    Some(FontInsert::new(font.name, FontData::from_static(font.bytes), Vec::new()))
}

fn box_for_right_to_left(request: &GlyphRasterizerRequest<'_>) -> Option<RasterizedGlyph> {
    if !request.cluster.chars().next().is_some_and(|first| first.is_alphabetic() && is_right_to_left(first)) {
        return None;
    }
    let size = request.font_size_px;
    let width = (size * 0.45) as usize + 2;
    let height = (size * 0.6) as usize + 2;
    let is_edge = |at: usize| [0, width - 1].contains(&(at % width)) || [0, height - 1].contains(&(at / width));
    let pixels = (0..width * height).map(|at| if is_edge(at) { Color32::WHITE } else { Color32::TRANSPARENT });
    let image = ColorImage::new([width, height], pixels.collect());
    let bitmap = GlyphBitmap { image, offset_px: vec2(1.0, -(height as f32)), is_color: false };
    Some(RasterizedGlyph { bitmap, advance_px: width as f32 + 2.0 })
}

/// A text that would only gain boxes here is left to egui, whose tests then report the missing glyph.
pub fn is_needed(text: &str, face: Face) -> bool {
    if is_bundled(text) {
        return false;
    }
    let missing: Vec<char> = Line::new(text, face).missing().collect();
    let is_set_by_shaping = |character| face.or_other_with(character).is_none() && !missing.contains(&character);
    text.chars().any(|character| is_right_to_left(character) || is_set_by_shaping(character))
}

/// `start` is the left end of the baseline.
pub fn paint(context: &Context, start: Pos2, text: &str, ink: Ink, shapes: &mut Vec<egui::Shape>) {
    let scale = context.pixels_per_point();
    let size = ink.size * scale;
    let id = Id::unique("glyph textures");
    let mut textures = context.data_mut(|data| std::mem::take(data.get_temp_mut_or_default::<GlyphTextures>(id)));
    if textures.len() >= MOST_GLYPHS_KEPT {
        textures.clear();
    }
    for glyph in Line::new(text, ink.face).glyphs {
        let key = (glyph.font.name, glyph.id.to_u32(), size.to_bits());
        if let Some((texture, place)) = textures.entry(key).or_insert_with(|| texture_of(context, &glyph, size)) {
            let origin = vec2(start.x * scale + glyph.x * size, (start.y * scale - glyph.rise * size).round());
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            shapes.push(egui::Shape::image(texture.id(), place.translate(origin) / scale, whole, color(ink.color)));
        }
    }
    context.data_mut(|data| data.insert_temp(id, textures));
}

fn texture_of(context: &Context, glyph: &PlacedGlyph, size: f32) -> Option<(TextureHandle, Rect)> {
    let (mask, place) = glyph_mask(glyph, size, context.input(|input| input.max_texture_side))?;
    let pixels = mask.data().iter().map(|&alpha| Color32::from_white_alpha(alpha)).collect();
    let image = ColorImage::new([mask.width() as usize, mask.height() as usize], pixels);
    Some((context.load_texture("glyph", image, TextureOptions::LINEAR), super::paint::rect(place)))
}
