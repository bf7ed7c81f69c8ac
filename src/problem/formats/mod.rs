//! Converts problems to or from text.
//!
//! A format is known by its content, so each reader is tried in turn.

mod aispace;
mod blocks;
mod boxes_line;
mod comments;
mod compact;
mod csp;
mod dimacs;
mod drawn;
mod game_id;
mod json;
mod lists;
mod named;
mod numbers;
mod options;
mod pairs;
mod source;
mod sudoku;
mod title;
mod unequal;
mod write;

pub use comments::{comment_outside_quotes, comments};
pub use csp::csp_text;
pub use options::{Base, Direction, FilePuzzles, Format, Guess, Options};
pub use write::{boxes_line, drawn_text, native_text, pairs_text, picture, sudoku_line, unequal_id};

use super::{Boxes, Problem, Puzzle};
use crate::input::InputError;
use boxes_line::BoxesLine;
use source::{ParseFailure, Parsed, SourceCursor, SourceLine, TextPosition};

/// The largest puzzle file.
pub const MAX_BYTES: usize = 64 << 20;
/// The line between two puzzles, in formats that hold only one.
pub const SEPARATOR: &str = "===";

const NATIVE_FORM: &str = "\
The format may be unknown. The native one is N rows of N values, with 0 for empty, then a line
for each sign: row and column of the smaller cell, then of the greater, counting from 0.
  0 2 0
  0 0 0
  0 0 1
  1 0 1 1
A typed problem starts by declaring its variables, as in: A, B in 1..3";

const KNOWN_FORMATS: &str = "\
The XML formats that are read are AIspace's (CSPIF) and Futoshikis in <game> elements.
Other formats are typed problems, as in: A, B in 1..3; A < B
and DIMACS graphs, Sudokus, Unequal game IDs, and Futoshikis as a grid, a picture or JSON.";

type FormatReader = fn(SourceCursor, Options, &mut Vec<Guess>) -> Parsed<Vec<Puzzle>>;

/// Stricter formats come first: `drawn` takes almost any spacing.
const READERS: [(Format, &str, FormatReader); 15] = [
    (Format::Json, "json", |source, _, _| json::read(source)),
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
    (Format::Sudoku, "sudoku", |source, options, _| sudoku::read(source, options.format.is_some())),
];

impl std::str::FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if name.eq_ignore_ascii_case("futoshiki") {
            return Ok(Self::Futoshiki);
        }
        match READERS.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name)) {
            Some(&(format, _, _)) => Ok(format),
            None => Err(format!(
                "the formats are futoshiki, which is any of the next fourteen, and {}",
                READERS.map(|(_, name, _)| name).join(", ")
            )),
        }
    }
}

/// Reads text whose lines end in `\n`.
pub fn read(text: &str, options: Options) -> Result<FilePuzzles, InputError> {
    let reading = read_any(text, options)?;
    let is_board = reading.puzzles.iter().any(|problem| problem.board().is_some());
    if options.colours.is_some() && (is_board || !dimacs::is_likely(text)) {
        return Err(InputError::new("--colours is for a DIMACS graph, and this is none: leave it out"));
    }
    if !is_board && let Some(flag) = options.flag_for_grids() {
        return Err(InputError::new(format!("{flag} is for a grid, and this is none: leave it out")));
    }
    Ok(reading)
}

fn read_any(text: &str, options: Options) -> Result<FilePuzzles, InputError> {
    let refusal = match read_boards(text, options) {
        Err(_) if options.format.is_none() && is_unknown_xml(text) => {
            return Err(InputError::at(1, "this XML file is in no known format").with_help(KNOWN_FORMATS));
        }
        Err(refusal) if options.format.is_none() && named::is_likely(text) => refusal,
        read => return read,
    };
    // A title such as "Puzzle in class" looks like a declaration, so a board with a mistake can come this far. Its
    // error should then be about the board.
    let is_bare_numbers =
        |line: &str| line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic);
    let seems_a_board = !text.contains(['{', '…'])
        && !text.contains("..")
        && !super::Typed::surely_declares(text)
        && text.lines().filter(|line| is_bare_numbers(line)).count() > 1;
    named::read(text, options).map_err(|error| if seems_a_board { refusal } else { error })
}

fn is_unknown_xml(text: &str) -> bool {
    let after_bracket = text.trim_start().strip_prefix('<');
    let starts_with_a_tag =
        after_bracket.is_some_and(|rest| rest.starts_with(|c: char| c.is_alphabetic() || "?!".contains(c)));
    starts_with_a_tag && !text.contains("<game>") && !aispace::is_likely(text)
}

fn read_boards(text: &str, options: Options) -> Result<FilePuzzles, InputError> {
    let lines = source::lines(text);
    let mut parts: Vec<_> = lines.split(|line| line.text.trim() == SEPARATOR).collect();
    // A loop that prints a separator with each puzzle leaves one at the start or the end.
    let is_empty = |part: &[SourceLine]| part.iter().all(SourceLine::is_blank);
    if parts.len() > 1 && is_empty(parts[0]) {
        parts.remove(0);
    }
    if parts.len() > 1 && is_empty(parts[parts.len() - 1]) {
        parts.pop();
    }
    let mut reading = FilePuzzles::default();
    for part in parts {
        match BoxesLine::among(part) {
            Some(boxes) => read_part_with_boxes(part, boxes, options, &mut reading)?,
            None => read_part(part, options, &mut reading)?,
        }
    }
    Ok(reading)
}

fn read_part_with_boxes(
    lines: &[SourceLine],
    boxes: BoxesLine,
    options: Options,
    reading: &mut FilePuzzles,
) -> Result<(), InputError> {
    let rest: Vec<SourceLine> = lines.iter().copied().filter(|line| line.number != boxes.line.number).collect();
    let first = reading.puzzles.len();
    let had_guessed_boxes = reading.guesses.contains(&Guess::Boxes(false));
    // The line settles the boxes, so a grid of any size will do.
    let format = options.format.filter(|&format| format != Format::Sudoku);
    read_part(&rest, Options { format, ..options }, reading)?;
    if !had_guessed_boxes {
        reading.guesses.retain(|&guess| guess != Guess::Boxes(false));
    }
    for problem in &mut reading.puzzles[first..] {
        if let Problem::Board(puzzle) = problem {
            *puzzle = boxes.apply(puzzle)?;
        }
    }
    Ok(())
}

fn read_part(lines: &[SourceLine], options: Options, reading: &mut FilePuzzles) -> Result<(), InputError> {
    let Some(first) = lines.iter().position(|line| !line.is_blank()) else {
        return Err(InputError::at(lines.first().map_or(1, |line| line.number), "there is no puzzle here"));
    };
    // The first line is a title only if it fits no format.
    let mut bodies = vec![(lines, None)];
    if let Some(title) = title::of(&lines[first..]) {
        let is_note_to_spreadsheet = title.starts_with("sep=");
        bodies.push((&lines[first + 1..], if is_note_to_spreadsheet { None } else { Some(title) }));
    }
    // The reader that understood most of the text knows best what is wrong with it.
    let mut best: Option<ParseFailure> = None;
    // Whatever can be read as a Futoshiki is one, with a title or without.
    let (futoshiki, sudoku) = READERS.split_at(READERS.len() - 1);
    let wants_sudoku = options.format == Some(Format::Sudoku);
    for readers in [futoshiki, sudoku] {
        for &(body, title) in &bodies {
            for &(format, _, reader) in readers {
                let is_allowed = match options.format {
                    None | Some(Format::Sudoku) => true,
                    Some(Format::Futoshiki) => format != Format::Sudoku,
                    Some(wanted) => wanted == format,
                };
                if !is_allowed {
                    continue;
                }
                // When a Sudoku is asked for, any other reader may still supply its grid.
                let only_lends_a_grid = wants_sudoku && format != Format::Sudoku;
                let mut guesses = Vec::new();
                let mut puzzles = match reader(SourceCursor::new(body), options, &mut guesses) {
                    Ok(puzzles) => puzzles,
                    Err(failure) => {
                        if !only_lends_a_grid && best.as_ref().is_none_or(|best| failure.progress > best.progress) {
                            best = Some(failure);
                        }
                        continue;
                    }
                };
                if only_lends_a_grid {
                    let Some(sudokus) = puzzles.iter().map(as_sudoku).collect() else { continue };
                    puzzles = sudokus;
                } else if options.format.is_none() && puzzles.iter().all(is_bare_9x9) {
                    guesses.push(Guess::Boxes(false));
                }
                reading.add(puzzles.into_iter().map(Problem::Board), title);
                guesses.retain(|guess| !reading.guesses.contains(guess));
                reading.guesses.extend(guesses);
                return Ok(());
            }
        }
    }
    let has_digits = lines.iter().any(|line| line.text.contains(|c: char| c.is_ascii_digit() || "<>".contains(c)));
    Err(match best {
        Some(failure) if options.format.is_some() || failure.is_certain() => failure.error,
        Some(failure) if has_digits && failure.progress > TextPosition::NOWHERE => failure.error.with_help(NATIVE_FORM),
        _ => lines[first].fail(0, "this is not a puzzle in any known format").error.with_help(NATIVE_FORM),
    })
}

/// The puzzle with the usual boxes, if it has no sign and has a size that Sudokus come in.
pub fn as_sudoku(puzzle: &Puzzle) -> Option<Puzzle> {
    if ![4, 6, 9].contains(&puzzle.size()) || !puzzle.signs().is_empty() {
        return None;
    }
    Some(puzzle.clone().with_boxes(puzzle.boxes().or(Boxes::for_size(puzzle.size()))))
}

fn is_bare_9x9(puzzle: &Puzzle) -> bool {
    puzzle.size() == 9 && puzzle.signs().is_empty() && puzzle.boxes().is_none()
}
