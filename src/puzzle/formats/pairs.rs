//! The native form and its dialects: a grid, then pairs of cells.

use super::numbers::{Convention, Pair, Word, words};
use super::source::{Parsed, Source, SourceLine};
use super::{Base, Direction, Guess, Options};
use crate::puzzle::{Cell, Grid, Puzzle, Value, checked_size};

pub fn read(mut source: Source, options: Options, guesses: &mut Vec<Guess>) -> Parsed<Vec<Puzzle>> {
    let stands_alone = |source: &Source| source.peek().is_some_and(|line| words(line).len() == 1);
    let mut sheet = source;
    let mut header = stands_alone(&source);
    let size = if header { source.size() } else { source.width() };
    let givens = match size.and_then(|size| source.grid(size)) {
        Ok(givens) => givens,
        Err(failure) => {
            let givens = grid_with_blanks(&mut sheet).ok_or(failure)?;
            (source, header) = (sheet, false);
            givens
        }
    };
    let size = givens.size();
    let promised =
        if stands_alone(&source) { Some((source.peek(), source.count("the number of pairs")?)) } else { None };
    let base = match options.base {
        Some(base) => base,
        None => base(source, size, header, guesses)?,
    };
    let mut convention = Convention::new(size, (base, Direction::Less), options, guesses);
    let mut signs = Vec::new();
    while let Some(line) = source.take() {
        signs.push(convention.pair(line)?);
    }
    if let Some((Some(line), count)) = promised.filter(|&(_, count)| count != signs.len()) {
        return Err(line.fail(0, format!("this promises {count} pairs, but {} follow", signs.len())).certain());
    }
    Ok(vec![Puzzle::new(givens, signs)])
}

/// A 0 proves zero-based and an N proves one-based.
fn base(mut source: Source, size: usize, header: bool, guesses: &mut Vec<Guess>) -> Parsed<Base> {
    let (mut zero, mut last) = (None, None);
    let any = source.peek().is_some();
    while let Some(line) = source.take() {
        for word in Pair::parse(line)?.coordinates {
            match word.number()? {
                0 => zero = zero.or(Some(line.number)),
                number if number == size as i64 => last = last.or(Some(line.number)),
                _ => {}
            }
            if let (Some(zero), Some(last)) = (zero, last) {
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
fn grid_with_blanks(source: &mut Source) -> Option<Grid<Option<Value>>> {
    let lines = &source.rest[source.rest.iter().position(|line| !line.text.is_empty())?..];
    let separator = [',', ';'].into_iter().find(|&c| lines[0].text.contains(c))?;
    let size = checked_size(lines[0].text.split(separator).count() as i64).ok()?;
    let mut grid = Grid::filled(size, None);
    for (row, &line) in lines.get(..size)?.iter().enumerate() {
        let fields = fields(line, separator).filter(|fields| fields.len() == size)?;
        for (column, word) in fields.iter().enumerate().filter(|(_, word)| !word.text.is_empty()) {
            // A sheet that writes 0 for empty has lost a value where it is blank.
            grid[Cell::new(row, column)] = Some(word.given(size).ok()??);
        }
    }
    source.rest = &lines[size..];
    Some(grid)
}

fn fields(line: SourceLine<'_>, separator: char) -> Option<Vec<Word<'_>>> {
    let texts = line.text.split(separator).map(|text| text.trim().trim_matches('"'));
    (line.text.len() < 1000).then(|| texts.map(|text| Word { line, column: 0, text }).collect())
}
