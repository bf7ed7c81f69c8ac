//! A page of a PDF as a picture, with the page's text as its description.

use crate::lesson::{Image, Pixels, SCREEN, StopView};
use crate::trace::MAX_NOTE;
use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    self as interpret, BlendMode, ClipPath, Device, DrawMode, DrawProps, InterpreterSettings,
};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use hayro::vello_cpu::color::palette::css::WHITE;
use unicode_normalization::UnicodeNormalization;

/// The size of a font, in the units of its glyphs.
const EM: f64 = 1000.0;
/// Glyphs that are further apart than this share of the font's size are in different words.
const WORD_GAP: f64 = 0.15;

pub fn as_picture<'a>(page: &'a Page<'a>) -> Result<StopView, String> {
    let (width, height) = page.render_dimensions();
    let scale = (SCREEN[0] as f32 / width).min(SCREEN[1] as f32 / height);
    if !(width.min(height) * scale).is_finite() || width.min(height) * scale < 1.0 {
        return Err("it has no area".to_owned());
    }
    let size = hayro::PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let cache = hayro::RenderCache::new();
    let pixmap = hayro::render(page, &cache, &InterpreterSettings::default(), &hayro::RenderSettings::default(), &size);
    let rgb = pixmap.data().iter().map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
    let data = Image::of_pixels(&Pixels { width: pixmap.width().into(), height: pixmap.height().into(), rgb })?;
    Ok(StopView::Picture { description: text_of(page), data })
}

fn text_of<'a>(page: &'a Page<'a>) -> String {
    use interpret::RectExt;
    let cache = interpret::InterpreterCache::new();
    let bounds: Rect = page.intersected_crop_box().to_kurbo();
    let mut context =
        interpret::Context::new(Affine::IDENTITY, bounds, &cache, page.xref(), InterpreterSettings::default());
    let mut reader = TextReader { bounds, text: String::new(), end: Point::ZERO };
    interpret::interpret_page(page, &mut context, &mut reader);
    // This splits ligatures, and turns the letters of formulas into ordinary ones.
    let text: String = reader.text.nfkc().collect();
    crate::words::join(text.split_whitespace(), " ").chars().take(MAX_NOTE).collect()
}

/// Takes the glyphs in the order in which the page draws them, and ignores all else.
struct TextReader {
    /// Beamer hides what a later slide uncovers by moving it off the page.
    bounds: Rect,
    text: String,
    /// Where the last glyph ended.
    end: Point,
}

impl<'a> Device<'a> for TextReader {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let transform = props.transform * glyph.transform();
            let start = transform * Point::ZERO;
            if !self.bounds.contains(start) {
                continue;
            }
            let em: Vec2 = transform * Point::new(EM, 0.0) - start;
            if start.distance(self.end) > WORD_GAP * em.length() {
                self.text.push(' ');
            }
            match glyph.as_unicode() {
                Some(BfString::Char(letter)) => self.text.push(letter),
                Some(BfString::String(letters)) => self.text.push_str(&letters),
                None => {}
            }
            let advance = match &**glyph {
                Glyph::Outline(outline) => outline.advance_width(),
                Glyph::Type3(drawn) => drawn.advance_width(),
            };
            self.end = start + em * advance.map_or(0.5, |advance| f64::from(advance) / EM);
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}

    fn draw_image(&mut self, _: interpret::Image<'a, '_>, _: interpret::ImageDrawProps<'a>) {}

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn pop_clip(&mut self) {}

    fn push_transparency_group(&mut self, _: f32, _: Option<interpret::SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}

    fn pop_transparency_group(&mut self) {}
}
