//! Spans of several styles, broken into lines.

use crate::figure::font::{CAP_HEIGHT, Face, composed};
use crate::figure::{Align, Color, Ink, Point, Scene, Shape};
use crate::input::printable;
use crate::lesson::slide_text::{Script, Span, Style};

pub const LEADING: f32 = 1.28;
/// The size of a raised or lowered letter, as a share of the size of the others.
const SCRIPT_SIZE: f32 = 0.7;

#[derive(Clone, Copy)]
struct Letter {
    character: char,
    ink: Ink,
    /// How far it stands above the baseline.
    rise: f32,
}

impl Letter {
    fn new(character: char, style: Style, plain: Ink, accent: Color) -> Self {
        let wanted = match style {
            Style { is_code: true, .. } => Face::Mono,
            Style { is_bold: true, .. } => Face::Bold,
            _ => plain.face,
        };
        let face = wanted.or_other_with(character).unwrap_or(wanted);
        let (size, rise) = match style.script {
            Script::Level => (plain.size, 0.0),
            Script::Raised => (plain.size * SCRIPT_SIZE, plain.size * 0.36),
            Script::Lowered => (plain.size * SCRIPT_SIZE, plain.size * -0.17),
        };
        // No italic face is bundled, so emphasis is a colour.
        let color = if style.is_emphasised { accent } else { plain.color };
        Self { character, ink: Ink { face, size, color }.rounded(), rise }
    }

    fn is_set_like(&self, other: &Self) -> bool {
        self.ink == other.ink && self.rise == other.rise
    }
}

fn text_of(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.character).collect()
}

fn width_of(letters: &[Letter]) -> f32 {
    letters.chunk_by(Letter::is_set_like).map(|run| run[0].ink.width(&text_of(run))).sum()
}

/// The stretches of one style, from left to right, each with its text.
#[cfg(not(target_arch = "wasm32"))]
fn runs_of(line: &[Letter]) -> Vec<(Letter, String)> {
    let characters: Vec<char> = line.iter().map(|letter| letter.character).collect();
    let mut runs = Vec::new();
    for (range, is_reversed) in crate::figure::font::directed_runs(&characters) {
        let styled = line[range].chunk_by(Letter::is_set_like);
        if is_reversed {
            // The right-to-left marks keep the spaces and signs at a stretch's ends on their proper side.
            runs.extend(styled.rev().map(|run| (run[0], format!("\u{200f}{}\u{200f}", text_of(run)))));
        } else {
            runs.extend(styled.map(|run| (run[0], text_of(run))));
        }
    }
    runs
}

#[cfg(target_arch = "wasm32")]
fn runs_of(line: &[Letter]) -> Vec<(Letter, String)> {
    line.chunk_by(Letter::is_set_like).map(|run| (run[0], text_of(run))).collect()
}

fn without_last_spaces(letters: &[Letter]) -> &[Letter] {
    let end = letters.iter().rposition(|letter| letter.character != ' ').map_or(0, |last| last + 1);
    &letters[..end]
}

pub struct Lines {
    lines: Vec<Vec<Letter>>,
    size: f32,
    /// Whether a word was wider than a line, and had to be broken.
    pub breaks_a_word: bool,
}

impl Lines {
    pub fn new(spans: &[Span], plain: Ink, accent: Color, width: f32) -> Self {
        let mut paragraphs = vec![Vec::new()];
        for span in spans {
            for (index, part) in span.text.split('\n').enumerate() {
                if index > 0 {
                    paragraphs.push(Vec::new());
                }
                let last = paragraphs.len() - 1;
                paragraphs[last]
                    .extend(printable(&composed(part)).chars().map(|it| Letter::new(it, span.style, plain, accent)));
            }
        }
        let mut lines = Self { lines: Vec::new(), size: plain.size, breaks_a_word: false };
        for letters in paragraphs {
            lines.add(&letters, width);
        }
        lines
    }

    fn add(&mut self, letters: &[Letter], width: f32) {
        let mut line = Vec::new();
        let mut used = 0.0;
        for word in letters.split_inclusive(|letter| letter.character == ' ') {
            let is_too_wide = width_of(without_last_spaces(word)) > width;
            self.breaks_a_word |= is_too_wide;
            for piece in word.chunks(if is_too_wide { 1 } else { word.len() }) {
                if !line.is_empty() && used + width_of(without_last_spaces(piece)) > width {
                    self.lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line.extend_from_slice(piece);
                used += width_of(piece);
            }
        }
        self.lines.push(line);
    }

    pub fn count(&self) -> usize {
        self.lines.len()
    }

    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * self.size * LEADING
    }

    pub fn width(&self) -> f32 {
        self.lines.iter().map(|line| width_of(without_last_spaces(line))).fold(0.0, f32::max)
    }

    /// `top` is on the top edge of the first line, at its left end or its centre as `align` says.
    pub fn draw(&self, scene: &mut Scene, top: Point, align: Align) {
        for (index, line) in self.lines.iter().enumerate() {
            let line = without_last_spaces(line);
            let baseline = top.y + self.size * ((index as f32 + 0.5) * LEADING + CAP_HEIGHT / 2.0);
            let mut x = top.x - align.fraction() * width_of(line);
            for (Letter { ink, rise, .. }, text) in runs_of(line) {
                let start = Point::new(x, baseline - rise);
                x += ink.width(&text);
                scene.shapes.push(Shape::Text { start, text: text.replace('\u{a0}', " "), ink });
            }
        }
    }
}
