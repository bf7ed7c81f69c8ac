//! Puzzles as text. A format is known by its content: each reader is tried in turn.

mod blocks;
mod compact;
mod drawn;
mod lists;
mod numbers;
mod pairs;
mod source;
mod unequal;
mod write;

pub use write::{drawn_text, pairs_text, picture, unequal_id};

use super::Puzzle;
use crate::input::InputError;
use source::{Parsed, Source, SourceLine};

/// The largest puzzle file.
pub const MAX_BYTES: usize = 64 << 20;
/// The line between two puzzles, in formats that hold only one.
pub const SEPARATOR: &str = "===";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Unequal,
    Pairs,
    Batch,
    Lists,
    StartRel,
    SignBlocks,
    CommaBlocks,
    Dotted,
    Dashed,
    OneLine,
    GameXml,
    PythonList,
    Drawn,
}

type Reader = fn(Source, Options, &mut Vec<Guess>) -> Parsed<Vec<Puzzle>>;

/// Stricter formats come first: `drawn` takes almost any spacing.
const READERS: [(Format, &str, Reader); 13] = [
    (Format::Unequal, "unequal", |source, _, _| unequal::read(source)),
    (Format::Pairs, "pairs", pairs::read),
    (Format::Batch, "batch", lists::batch),
    (Format::Lists, "lists", lists::lists),
    (Format::StartRel, "start-rel", lists::start_rel),
    (Format::SignBlocks, "sign-blocks", |source, _, _| blocks::sign_blocks(source)),
    (Format::CommaBlocks, "comma-blocks", |source, _, _| blocks::comma_blocks(source)),
    (Format::Dotted, "dotted", |source, _, _| compact::dotted(source)),
    (Format::Dashed, "dashed", |source, _, _| compact::dashed(source)),
    (Format::OneLine, "one-line", |source, _, _| compact::one_line(source)),
    (Format::GameXml, "game-xml", |source, _, _| compact::game_xml(source)),
    (Format::PythonList, "python-list", |source, _, _| compact::python_list(source)),
    (Format::Drawn, "drawn", |source, _, _| drawn::read(source)),
];

impl std::str::FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = READERS.iter().find(|reader| reader.1.eq_ignore_ascii_case(name));
        found.map(|reader| reader.0).ok_or_else(|| format!("the formats are {}", READERS.map(|r| r.1).join(", ")))
    }
}

/// What a bare pair says of its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Less,
    Greater,
}

/// The number of the first row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Zero = 0,
    One = 1,
}

/// What the user knows that the file cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub format: Option<Format>,
    pub pairs: Option<Direction>,
    pub base: Option<Base>,
}

/// A choice that the reader had to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    Pairs(Direction),
    Base(Base),
}

impl Guess {
    pub fn opposite(self) -> Self {
        match self {
            Self::Pairs(Direction::Less) => Self::Pairs(Direction::Greater),
            Self::Pairs(Direction::Greater) => Self::Pairs(Direction::Less),
            Self::Base(Base::Zero) => Self::Base(Base::One),
            Self::Base(Base::One) => Self::Base(Base::Zero),
        }
    }

    /// `options`, made to insist on this reading.
    pub fn forced(self, options: Options) -> Options {
        match self {
            Self::Pairs(direction) => Options { pairs: Some(direction), ..options },
            Self::Base(base) => Options { base: Some(base), ..options },
        }
    }

    pub fn flag(self) -> &'static str {
        match self {
            Self::Pairs(Direction::Less) => "--pairs less",
            Self::Pairs(Direction::Greater) => "--pairs greater",
            Self::Base(Base::Zero) => "--base 0",
            Self::Base(Base::One) => "--base 1",
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Pairs(Direction::Less) => "pairs as first < second",
            Self::Pairs(Direction::Greater) => "pairs as first > second",
            Self::Base(Base::Zero) => "rows and columns from 0",
            Self::Base(Base::One) => "rows and columns from 1",
        }
    }
}

/// What a puzzle file holds: at least one puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub puzzles: Vec<Puzzle>,
    pub title: Option<String>,
    pub guesses: Vec<Guess>,
}

/// Reads text whose lines end in `\n`.
pub fn read(text: &str, options: Options) -> Result<Reading, InputError> {
    let lines = source::lines(text);
    let mut reading = Reading::default();
    for part in lines.split(|line| line.text.trim() == SEPARATOR) {
        read_part(part, options, &mut reading)?;
    }
    Ok(reading)
}

/// Were a mistyped first row taken for a title, a 4×4's first pair would pass for its last row.
fn may_be_row(lines: &[SourceLine]) -> bool {
    let mut source = Source::new(lines);
    let (first, next) = (numbers::words(source.take().unwrap_or_default()), source.take().unwrap_or_default());
    let small = |word: &numbers::Word| word.number().is_ok_and(|number| number <= 4);
    let next_is_size = next.text.trim().parse::<usize>().is_ok();
    let next_is_wider = numbers::words(next).iter().filter(|word| word.number().is_ok()).count() > first.len();
    first.last_chunk::<3>().is_some_and(|end| end.iter().all(small)) && !next_is_size && !next_is_wider
}

fn read_part(lines: &[SourceLine], options: Options, reading: &mut Reading) -> Result<(), InputError> {
    let Some(first) = lines.iter().position(|line| !line.is_blank()) else {
        return Err(InputError::at(lines.first().map_or(1, |line| line.number), "there is no puzzle here"));
    };
    let title = lines[first].text.trim().trim_end_matches([',', ';', '\t']).trim_matches('"');
    let titled =
        title.starts_with(char::is_alphabetic) && !unequal::is_id(lines[first].text) && !may_be_row(&lines[first..]);
    let bodies = [Some((lines, None)), titled.then(|| (&lines[first + 1..], Some(title)))];
    // The reader that understood most of the text knows best what is wrong with it.
    let mut best: Option<source::Failure> = None;
    for (body, title) in bodies.into_iter().flatten() {
        for (_, _, reader) in READERS.iter().filter(|reader| options.format.is_none_or(|f| f == reader.0)) {
            let mut guesses = Vec::new();
            match reader(Source::new(body), options, &mut guesses) {
                Ok(puzzles) => {
                    reading.puzzles.extend(puzzles);
                    reading.title =
                        reading.title.take().or(title.filter(|t| !t.starts_with("sep=")).map(str::to_owned));
                    guesses.retain(|guess| !reading.guesses.contains(guess));
                    reading.guesses.extend(guesses);
                    return Ok(());
                }
                Err(failure) if best.as_ref().is_none_or(|best| failure.progress > best.progress) => {
                    best = Some(failure)
                }
                Err(_) => {}
            }
        }
    }
    let has_digits = lines.iter().any(|line| line.text.contains(|c: char| c.is_ascii_digit() || "<>".contains(c)));
    match best {
        Some(failure) if options.format.is_some() || has_digits => Err(failure.error),
        _ => Err(lines[first].fail(0, "this is not a puzzle in any known format").error),
    }
}
