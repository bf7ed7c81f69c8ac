//! Sets text that the bundled fonts lack: finds its fonts, orders it, and joins its letters.

use super::line::is_invisible;
use super::{Face, Font, Line, PlacedGlyph, system};
use harfrust::{Buffer, BufferFlags, Direction, Script, ShapeOptions, ShaperFont};
use skrifa::{GlyphId, MetadataProvider};
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_normalization::char::is_combining_mark;

const MOST_LINES_KEPT: usize = 4096;

thread_local! {
    /// A frame measures each of its texts several times.
    static LINES: RefCell<HashMap<(Face, String), Line>> = RefCell::default();
}

pub fn is_right_to_left(character: char) -> bool {
    !character.is_ascii() && matches!(bidi_class(character), BidiClass::R | BidiClass::AL)
}

/// The stretches of one direction, from left to right, each with whether it runs from right to left.
pub fn directed_runs(characters: &[char]) -> Vec<(Range<usize>, bool)> {
    if !characters.iter().copied().any(is_right_to_left) {
        return vec![(0..characters.len(), false)];
    }
    // An arrow is not mirrored as "<" is. It counts as a Latin letter, or an arc between two Hebrew names would point backwards.
    let as_ordered = |&character: &char| if matches!(character, '←'..='⇿') { 'a' } else { character };
    let text: String = characters.iter().map(as_ordered).collect();
    let (levels, runs) = ParagraphBidiInfo::new(&text, Some(Level::ltr())).visual_runs(0..text.len());
    let index = |byte: usize| text[..byte].chars().count();
    runs.into_iter().map(|run| (index(run.start)..index(run.end), levels[run.start].is_rtl())).collect()
}

pub(super) fn shaped(text: &str, face: Face) -> Line {
    LINES.with_borrow_mut(|lines| {
        if lines.len() >= MOST_LINES_KEPT {
            lines.clear();
        }
        lines.entry((face, text.to_owned())).or_insert_with(|| shape_line(text, face)).clone()
    })
}

fn shape_line(text: &str, face: Face) -> Line {
    let characters: Vec<char> = text.chars().collect();
    let mut line = Line::default();
    for (range, is_reversed) in directed_runs(&characters) {
        let mut runs = font_runs(&characters[range], face);
        if is_reversed {
            runs.reverse();
        }
        for run in runs {
            if run.font.and_then(|font| push_shaped(&mut line, &run.text, font, is_reversed)).is_none() {
                run.text.chars().for_each(|character| line.push_bundled(character, face));
            }
        }
    }
    line
}

/// A stretch of one script and one font.
struct FontRun {
    text: String,
    font: Option<Font>,
}

/// Whether the character belongs with the one before it, as an accent does.
fn is_attached(character: char) -> bool {
    is_combining_mark(character) || is_invisible(character)
}

fn font_for(characters: &[char], face: Face) -> Option<Font> {
    let visible: Vec<char> = characters.iter().copied().filter(|&character| !is_invisible(character)).collect();
    let bundled = face.with_others().find(|face| visible.iter().all(|&character| face.has(character)));
    bundled.map(Face::font).or_else(|| system::font_with(&visible, face))
}

/// A word keeps to one font if any has all of it, since letters of two fonts do not join.
fn font_runs(characters: &[char], face: Face) -> Vec<FontRun> {
    let script = |character: char| harfrust::unicode::script(character.into());
    let is_same_word = |&left: &char, &right: &char| {
        let is_bundled = face.or_other_with(left).is_some() || face.or_other_with(right).is_some();
        let is_same_script = script(left) == script(right) && script(left) != Script::COMMON;
        // The tatweel stretches a join, and belongs to no one script.
        let is_stretched = left == '\u{640}' || right == '\u{640}';
        is_attached(right) || !is_bundled && (is_same_script || is_attached(left) || is_stretched)
    };
    let run = |part: &[char]| FontRun { text: part.iter().collect(), font: font_for(part, face) };
    let mut runs = Vec::new();
    for word in characters.chunk_by(is_same_word) {
        let whole = run(word);
        // Chinese letters stand alone, so a rare one need not cost the others their font.
        if whole.font.is_none() && script(word[0]) == Script::HAN {
            runs.extend(word.chunks(1).map(run));
        } else {
            runs.push(whole);
        }
    }
    runs
}

/// Adds nothing, and gives `None`, if the font cannot be used.
fn push_shaped(line: &mut Line, text: &str, font: Font, is_reversed: bool) -> Option<()> {
    let mut buffer = Buffer::new();
    buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
    buffer.push_str(text);
    buffer.set_direction(if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight });
    buffer.guess_segment_properties();
    let tables = harfrust::Font::new(font.bytes, 0)?;
    harfrust::shape(&ShaperFont::new(&tables), &mut buffer, ShapeOptions::new()).ok()?;

    let em = font.units_per_em();
    let charmap = font.tables().charmap();
    let infos = buffer.glyph_infos();
    let mut positions = buffer.glyph_positions().iter();
    for cluster in infos.chunk_by(|left, right| left.cluster == right.cluster) {
        let start = cluster[0].cluster as usize;
        let end = infos.iter().map(|info| info.cluster as usize).filter(|&next| next > start).min();
        let characters = text[start..end.unwrap_or(text.len())].chars().filter(|&it| !is_invisible(it));
        let ids: Vec<GlyphId> = cluster.iter().map(|info| GlyphId::new(info.glyph_id)).collect();
        // A character with no glyph of its own has become a joined form or a ligature, which then stands for it.
        let (own, mut merged): (Vec<char>, Vec<char>) =
            characters.partition(|&character| charmap.map(character).is_some_and(|id| ids.contains(&id)));
        for (&id, position) in ids.iter().zip(&mut positions) {
            let text = match own.iter().find(|&&character| charmap.map(character) == Some(id)) {
                Some(character) => character.to_string(),
                // A mirrored sign stands for what it looks like, or a PDF would give every ">" in it as "<".
                None if is_reversed && matches!(merged[..], [sign] if bidi_class(sign) == BidiClass::ON) => {
                    let codes = charmap.mappings().filter(|&(_, glyph)| glyph == id);
                    codes.filter_map(|(code, _)| char::from_u32(code)).take(1).collect()
                }
                None => merged.drain(..).collect(),
            };
            let x = line.width + position.x_offset as f32 / em;
            line.glyphs.push(PlacedGlyph { font, id, x, rise: position.y_offset as f32 / em, text });
            line.width += position.x_advance as f32 / em;
        }
    }
    Some(())
}
