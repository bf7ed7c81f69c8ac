//! The native form and its dialects: a grid, then pairs of cells.

use super::numbers::{CellPair, Convention, SourceWord, words};
use super::source::{Parsed, SourceCursor, SourceLine};
use super::{Base, Direction, Guess, Options};
use crate::csp::Value;
use crate::problem::{Cell, Grid, Puzzle, checked_size};

pub fn read(mut source: SourceCursor, options: Options, guesses: &mut Vec<Guess>) -> Parsed<Vec<Puzzle>> {
    let (givens, header) = match grid_with_blanks(&mut source) {
        Some(givens) => (givens?, false),
        None => full_grid(&mut source)?,
    };
    let size = givens.size();
    // A number alone on the line after the grid says how many pairs follow.
    let mut promised = None;
    if let Some(line) = source.peek()
        && stands_alone(&source)
    {
        promised = Some((line, source.count("the number of pairs")?));
    }
    let base = match options.base {
        Some(base) => base,
        None => base(source, size, header, guesses)?,
    };
    let mut convention = Convention::new(size, base, Direction::Less, options, guesses);
    let mut signs = Vec::new();
    while let Some(line) = source.take() {
        signs.push(convention.pair(line)?);
    }
    if let Some((line, count)) = promised
        && count != signs.len()
    {
        return Err(line.fail(0, format!("this promises {count} pairs, but {} follow", signs.len())).certain());
    }
    Ok(vec![Puzzle::new(givens, signs)])
}

fn stands_alone(source: &SourceCursor) -> bool {
    source.peek().is_some_and(|line| words(line).len() == 1)
}

/// A grid with a number for every cell, and whether its size came first.
fn full_grid(source: &mut SourceCursor) -> Parsed<(Grid<Option<Value>>, bool)> {
    let header = stands_alone(source);
    let size = if header { source.size() } else { source.width() }?;
    Ok((source.grid(size)?, header))
}

/// Works out whether the pairs count from 0 or from 1. A 0 proves the first, and the board's size proves the second.
fn base(mut source: SourceCursor, size: usize, header: bool, guesses: &mut Vec<Guess>) -> Parsed<Base> {
    // The first line that holds a 0, and the first that holds the board's size.
    let mut zero = None;
    let mut last = None;
    let mut any = false;
    while let Some(line) = source.take() {
        let CellPair::Numbered(coordinates, _) = CellPair::parse(line)? else { continue };
        any = true;
        for word in coordinates {
            match word.number()? {
                0 => zero = zero.or(Some(line.number)),
                number if number == size as i64 => last = last.or(Some(line.number)),
                _ => {}
            }
            if let Some(zero) = zero
                && let Some(last) = last
            {
                let cause =
                    format!("pairs count from 0 (line {zero}) and up to {size} (line {last}): one is off the board");
                return Err(word.fail(cause));
            }
        }
    }
    let base = if last.is_some() || zero.is_none() && header { Base::One } else { Base::Zero };
    if any && zero.is_none() && !(header && last.is_some()) {
        guesses.push(Guess::Base(base));
    }
    Ok(base)
}

/// A grid from a spreadsheet, whose empty cells were left blank.
fn grid_with_blanks(source: &mut SourceCursor) -> Option<Parsed<Grid<Option<Value>>>> {
    let lines = &source.rest[source.rest.iter().position(|line| !line.untrimmed.trim_matches(' ').is_empty())?..];
    let separator = [',', ';', '\t'].into_iter().find(|&c| lines[0].untrimmed.contains(c))?;
    let size = checked_size(lines[0].untrimmed.split(separator).count() as i64).ok()?;
    let rows = lines.get(..size)?.iter().map(|&line| fields(line, separator).filter(|fields| fields.len() == size));
    let rows: Vec<_> = rows.collect::<Option<_>>()?;
    // Blanks only at the ends of rows may be padding, out to the width of a pair.
    let has_gap =
        |row: &Vec<SourceWord>| row.iter().skip_while(|word| !word.text.is_empty()).any(|word| !word.text.is_empty());
    let mut ahead = *source;
    if !rows.iter().any(has_gap) && full_grid(&mut ahead).is_ok() {
        return None;
    }
    let mut grid = Grid::filled(size, None);
    for (row, fields) in rows.iter().enumerate() {
        for (column, word) in fields.iter().enumerate().filter(|(_, word)| !word.text.is_empty()) {
            // A sheet that writes 0 for empty has lost a value where it is blank.
            grid[Cell::new(row, column)] = Some(word.given(size).ok()??);
        }
        // A full row that repeats a value is a pair, under a smaller grid.
        let values: Vec<_> = (0..size).filter_map(|column| grid[Cell::new(row, column)]).collect();
        if values.len() == size && (1..size).any(|at| values[..at].contains(&values[at])) {
            return None;
        }
    }
    source.rest = &lines[size..];
    let is_empty_row = |line: &SourceLine| line.is_blank() && line.untrimmed.contains(separator);
    if is_empty_row(&lines[0]) && lines.get(size).is_some_and(is_empty_row) {
        let cause = "this blank row may be the grid's first, or may lie above it: write 0 in the empty cells";
        return Some(Err(lines[0].fail(0, cause).certain()));
    }
    Some(Ok(grid))
}

fn fields(line: SourceLine<'_>, separator: char) -> Option<Vec<SourceWord<'_>>> {
    // No row of a grid is this long, and splitting a huge line would cost memory.
    if line.untrimmed.len() >= 1000 {
        return None;
    }
    let texts = line.untrimmed.split(separator).map(|text| text.trim().trim_matches('"'));
    Some(texts.map(|text| SourceWord { line, column: 0, text }).collect())
}
