//! Setting text: on a line, or wrapped and shrunk to fit a box.

use super::font::{CAP_HEIGHT, composed};
use super::ink::{Align, Ink};
use super::tags::Role;
use super::{Area, Point, Scene, Shape};
use crate::input::printable;
use crate::replay::Sentence;

/// The most characters that are set on one line.
const LONGEST_LABEL: usize = 400;
const LEADING: f32 = 1.28;
/// Text that does not fit at this size is cut short, and not made smaller.
const SMALLEST: f32 = 11.0;

/// A stretch of one ink, its line, and how far along that line it starts.
struct Piece {
    text: String,
    ink: Ink,
    line: usize,
    x: f32,
}

fn wrap(runs: &[(&str, Ink)], scale: f32, width: f32) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut line = 0;
    let mut x = 0.0;
    let mut may_break = false;
    for &(text, ink) in runs {
        let ink = Ink { size: ink.size * scale, ..ink }.rounded();
        // A line never breaks before one of these signs, as in "r2c3 = 4".
        let glued = |text: String, sign: char| text.replace(&format!(" {sign} "), &format!("\u{a0}{sign}\u{a0}"));
        let text = "=<>≠≤≥→".chars().fold(printable(text), glued);
        let mut words = Vec::new();
        for glued in text.split_inclusive(' ') {
            let word = glued.replace('\u{a0}', " ");
            // To break at a sign is better than to cut the text short.
            if word != glued && ink.width(word.trim_end()) > width {
                words.extend(word.split_inclusive(' ').map(str::to_owned));
            } else {
                words.push(word);
            }
        }
        for word in words {
            if may_break && word != " " && x + ink.width(word.trim_end()) + 0.3 * ink.size > width {
                line += 1;
                x = 0.0;
            }
            match pieces.last_mut().filter(|last| last.line == line && last.ink == ink) {
                Some(last) => last.text += &word,
                None => pieces.push(Piece { text: word.clone(), ink, line, x }),
            }
            x += ink.width(&word);
            may_break = word.ends_with(' ');
        }
    }
    pieces
}

fn height(pieces: &[Piece]) -> f32 {
    pieces.last().map_or(0.0, |last| (last.line + 1) as f32 * last.ink.size * LEADING)
}

/// The whole of `text` as lines that fit `width`. A word that is wider than a line is broken.
pub fn lines(text: &str, ink: Ink, width: f32) -> Vec<String> {
    let mut lines = vec![String::new()];
    let mut used = 0.0;
    for word in printable(&composed(text)).split_inclusive(' ') {
        let pieces: Vec<String> =
            if ink.width(word) > width { word.chars().map(String::from).collect() } else { vec![word.to_owned()] };
        for piece in pieces {
            if used + ink.width(piece.trim_end()) > width {
                lines.push(String::new());
                used = 0.0;
            }
            used += ink.width(&piece);
            let last = lines.len() - 1;
            lines[last] += &piece;
        }
    }
    lines
}

/// `text` in at most `longest` characters, of which the last is `…` if some were left out.
pub(super) fn cut_short(text: &str, longest: usize) -> String {
    if text.chars().count() > longest {
        text.chars().take(longest - 1).collect::<String>() + "…"
    } else {
        text.to_owned()
    }
}

/// How some paragraphs came out.
pub(super) struct SetText {
    pub height: f32,
    /// Whether nothing had to be cut.
    pub is_whole: bool,
}

fn is_too_wide(text: &str, area: Area, ink: Ink) -> bool {
    ink.rounded().width(text) > area.width + 0.5
}

impl Scene {
    /// One line, with the middle of its digits at the height of `at`.
    pub fn text(&mut self, text: impl ToString, at: Point, align: Align, ink: Ink) {
        let text = composed(&text.to_string()).into_owned();
        let ink = ink.rounded();
        let shift = align.fraction() * ink.width(&text);
        if ink.size >= 1.0 && !text.is_empty() {
            self.shapes.push(Shape::Text { start: at.shifted(-shift, ink.size * CAP_HEIGHT / 2.0), text, ink });
        }
    }

    /// One line that may be a user's, ending in `…` where `area` is too narrow.
    pub fn label(&mut self, text: &str, area: Area, align: Align, ink: Ink) {
        let mut text: String = printable(text).chars().take(LONGEST_LABEL).collect();
        if is_too_wide(&text, area, ink) {
            while ink.width(&text) + ink.size > area.width && text.pop().is_some() {}
            text.push('…');
        }
        self.text(text, area.at(align.fraction(), 0.5), align, ink);
    }

    /// Paragraphs of runs, as large as fits and no larger than asked. Returns the height used.
    pub fn paragraphs(&mut self, paragraphs: &[&[(&str, Ink)]], area: Area) -> f32 {
        self.set_paragraphs(paragraphs, area).height
    }

    /// Draws as `paragraphs` does, and also tells whether everything fitted.
    pub(super) fn set_paragraphs(&mut self, paragraphs: &[&[(&str, Ink)]], area: Area) -> SetText {
        let least = paragraphs.iter().flat_map(|runs| *runs).map(|(_, ink)| ink.size).fold(f32::MAX, f32::min);
        let mut scale = 1.0;
        let (set, gap) = loop {
            let set: Vec<_> = paragraphs.iter().map(|runs| wrap(runs, scale, area.width)).collect();
            let gap = 0.2 * least * scale;
            if set.iter().map(|pieces| height(pieces) + gap).sum::<f32>() - gap <= area.height
                || least * scale * 0.93 < SMALLEST
            {
                break (set, gap);
            }
            scale *= 0.93;
        };
        let mut top = area.y;
        let mut is_whole = true;
        for pieces in &set {
            let start = self.shapes.len();
            for piece in pieces {
                let leading = piece.ink.size * LEADING;
                let row = Area::new(area.x + piece.x, top + piece.line as f32 * leading, area.width - piece.x, leading);
                let is_cut = row.bottom() + leading > area.bottom() + 1.0 && top + height(pieces) > row.bottom() + 1.0;
                let has_room = row.bottom() <= area.bottom() + 1.0;
                let text = piece.text.trim_end();
                if has_room {
                    self.label(&format!("{text}{}", if is_cut { "…" } else { "" }), row, Align::Left, piece.ink);
                }
                let is_too_long = text.chars().count() > LONGEST_LABEL || is_too_wide(text, row, piece.ink);
                is_whole &= has_room && !is_too_long;
            }
            self.tag_since(start, || Role::Paragraph);
            top += height(pieces) + gap;
        }
        SetText { height: (top - gap - area.y).min(area.height), is_whole }
    }

    pub fn paragraph(&mut self, text: &str, area: Area, ink: Ink) -> f32 {
        self.paragraphs(&[&[(text, ink)]], area)
    }

    /// A step's sentence, with its detail under it.
    pub fn sentence(&mut self, sentence: &Sentence, area: Area, size: f32) -> f32 {
        let plain = Ink::regular(size, self.palette.ink);
        let stressed = Ink::bold(size, self.palette.tone(sentence.tone));
        let [lead, stress, tail] = &sentence.parts;
        let detail = (sentence.detail.as_str(), Ink::regular(size * 0.72, self.palette.muted));
        self.paragraphs(&[&[(lead, plain), (stress, stressed), (tail, plain)], &[detail]], area)
    }
}
