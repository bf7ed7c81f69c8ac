//! How each value of a problem is drawn: as its text, or as a disc of the colour that it names, with its letter.

use super::text::cut_short;
use super::{Align, Area, Color, Ink, Pen, Point, Scene};
use crate::csp::{Domain, Value};
use crate::input::printable;
use crate::problem::Problem;
use crate::problem::typed::Literal;

/// Each name, its colour, and whether that is light enough to need a dark letter.
const COLOURS: [(&str, u32, bool); 16] = [
    ("red", 0xcf3a4e, false),
    ("green", 0x1f9161, false),
    ("blue", 0x3569d4, false),
    ("yellow", 0xf2c81e, true),
    ("purple", 0x8d4fc2, false),
    ("cyan", 0x3fc9dc, true),
    ("orange", 0xf58b23, true),
    ("pink", 0xf59ac4, true),
    ("brown", 0x8a5a36, false),
    ("grey", 0x777e89, false),
    ("black", 0x23262b, false),
    ("white", 0xf4f4f0, true),
    ("gray", 0x777e89, false),
    ("violet", 0x7a5ce0, false),
    ("magenta", 0xc434a8, false),
    ("ivory", 0xeee6c8, true),
];
/// How many of the named colours are clearly different from each other.
const DISTINCT: usize = 12;
/// A longer value is cut short in its slot.
const LONGEST: usize = 12;

struct ValueSymbol {
    text: String,
    /// A short form, which is used where there is room for only a letter or two.
    short: String,
    /// A value that names a colour is drawn as a disc of that colour.
    disc: Option<Disc>,
}

#[derive(Clone, Copy)]
struct Disc {
    fill: Color,
    letter: Color,
}

pub struct ValueSymbols(Vec<ValueSymbol>);

fn disc(&(_, rgb, is_light): &(&str, u32, bool)) -> Disc {
    Disc { fill: Color::hex(rgb), letter: Color::hex(if is_light { 0x14181f } else { 0xffffff }) }
}

/// A single letter stands for a colour only where the problem is a colouring.
fn named_disc(word: &str, is_colouring: bool) -> Option<Disc> {
    let word = word.to_lowercase();
    COLOURS
        .iter()
        .find(|(name, ..)| *name == word || is_colouring && word.len() == 1 && name.starts_with(&word))
        .map(disc)
}

/// The shortest start of `word` that no other word has.
fn abbreviation(word: &str, all: &[String]) -> String {
    let ends = word.char_indices().skip(1).map(|(at, _)| at);
    let is_unique =
        |start: &&str| all.iter().filter(|other| other.to_lowercase().starts_with(&start.to_lowercase())).count() == 1;
    ends.map(|end| &word[..end]).find(is_unique).unwrap_or(word).to_owned()
}

impl ValueSymbols {
    pub fn of(problem: &Problem) -> Self {
        let Some(typed) = problem.typed() else { return Self::numbers(problem.size()) };
        let texts: Vec<String> =
            typed.values.iter().map(|value| printable(&value.to_string()).chars().take(40).collect()).collect();
        let is_colouring = typed.is_colouring();
        // A DIMACS graph has the variables v1, v2 and so on, and its numbers are colours.
        // In any other problem, numbers may stand for anything, such as hours.
        let is_bare_graph = (1..)
            .zip(&typed.names)
            .all(|(number, name)| name.strip_prefix('v').is_some_and(|digits| digits.parse() == Ok(number)));
        let are_colours = texts.iter().all(|text| named_disc(text, is_colouring).is_some());
        let symbol = |(index, text): (usize, &String)| {
            let disc = match typed.values[index] {
                _ if are_colours => named_disc(text, is_colouring),
                Literal::Number(0..100) if is_colouring && (typed.is_map() || is_bare_graph) => {
                    Some(disc(&COLOURS[index % DISTINCT]))
                }
                _ => None,
            };
            let is_brief = matches!(typed.values[index], Literal::Number(_)) || text.chars().count() <= 2;
            let short = if is_brief { text.clone() } else { abbreviation(text, &texts) };
            let short = if are_colours { short[..1].to_uppercase() + &short[1..] } else { short };
            ValueSymbol { text: text.clone(), short, disc }
        };
        Self(texts.iter().enumerate().map(symbol).collect())
    }

    pub fn numbers(size: usize) -> Self {
        Self(
            (1..=size)
                .map(|number| ValueSymbol { text: number.to_string(), short: number.to_string(), disc: None })
                .collect(),
        )
    }

    pub fn text(&self, value: Value) -> &str {
        &self.0[value.index()].text
    }

    pub fn short(&self, value: Value) -> &str {
        &self.0[value.index()].short
    }

    pub fn colour(&self, value: Value) -> Option<Color> {
        self.0[value.index()].disc.map(|disc| disc.fill)
    }

    /// What stands in the value's slot.
    pub fn label(&self, value: Value) -> String {
        let ValueSymbol { text, short, disc } = &self.0[value.index()];
        if disc.is_some() { short.clone() } else { cut_short(text, LONGEST) }
    }

    /// The width of the widest of `values`, for text of size 1.
    pub fn width(&self, values: Domain) -> f32 {
        let ink = Ink::bold(1.0, Color::hex(0));
        let width = |value| if self.colour(value).is_some() { 1.2 } else { ink.width(&self.label(value)) };
        values.into_iter().map(width).fold(0.0, f32::max)
    }

    /// Draws the value, and returns the box that it takes. A disc that is not `solid` is an outline in the ink's
    /// colour.
    pub fn draw(&self, scene: &mut Scene, value: Value, centre: Point, ink: Ink, solid: bool) -> Area {
        let label = self.label(value);
        let Some(Disc { fill, letter }) = self.0[value.index()].disc else {
            scene.text(&label, centre, Align::Centre, ink);
            return Area::around(centre, ink.width(&label), ink.size);
        };
        let body = Area::around(centre, ink.size * 1.2, ink.size * 1.2);
        let palette = scene.palette;
        let (fill, letter, rim) = if solid && palette.has_colours() {
            (fill, letter, fill.mixed(palette.ink, 0.3))
        } else {
            (palette.card, ink.color, ink.color)
        };
        scene.rect(body, body.width / 2.0, fill, Pen::new((ink.size * 0.05).max(0.6), rim));
        scene.text(&label, centre, Align::Centre, Ink::bold(ink.size * 0.8, letter).fitted(&label, ink.size * 0.95));
        body
    }
}
