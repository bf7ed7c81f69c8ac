//! Pictures drawn in a fixed-width font, where a sign's place says which cells it joins.

use super::Direction;
use super::numbers::{self, directed};
use super::source::{Failure, Parsed, Source, SourceLine};
use crate::problem::{Cell, Grid, MAX_SIZE, MIN_SIZE, Puzzle, checked_size};
use std::ops::RangeInclusive;

/// The point of a sign faces the smaller cell.
pub fn direction(symbol: char) -> Option<Direction> {
    match symbol {
        '<' | '^' | '∧' => Some(Direction::Less),
        '>' | 'v' | 'V' | '∨' => Some(Direction::Greater),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// 0 is an empty cell.
    Number(i64),
    /// An empty cell, or no sign.
    Filler,
    /// `<` and `>`, which may stand within or between rows.
    Sideways(Direction),
    Upright(Direction),
}

struct Mark {
    kind: Kind,
    /// Where it is seen, with tabs expanded.
    span: RangeInclusive<usize>,
    /// Where it is in the line's text.
    column: usize,
}

struct Row<'a> {
    line: SourceLine<'a>,
    marks: Vec<Mark>,
}

impl<'a> Row<'a> {
    /// In a `sheet`, each comma starts the next column of a spreadsheet.
    fn parse(line: SourceLine<'a>, sheet: bool) -> Parsed<Self> {
        let mut marks: Vec<Mark> = Vec::new();
        let mut x = 0;
        let text = line.text.trim_end_matches(['|', '"', ',', ';']);
        for (column, symbol) in text.chars().enumerate() {
            let kind = match (symbol, direction(symbol)) {
                ('"', _) => continue,
                ('|', _) if marks.is_empty() => {
                    x = 0;
                    continue;
                }
                ('\t' | ',' | ';', _) if symbol == '\t' || sheet => {
                    x = (x / 8 + 1) * 8;
                    continue;
                }
                ('0'..='9', _) => Some(Kind::Number(symbol as i64 - '0' as i64)),
                ('-' | '.' | '_' | '·', _) => Some(Kind::Filler),
                ('<' | '>', Some(way)) => Some(Kind::Sideways(way)),
                (_, Some(way)) => Some(Kind::Upright(way)),
                _ if symbol.is_whitespace() => None,
                _ => return Err(line.fail(column, format!("\"{symbol}\" is not a value, an empty cell or a sign"))),
            };
            match (marks.last_mut(), kind) {
                (Some(Mark { kind: Kind::Number(number), span, .. }), Some(Kind::Number(digit)))
                    if span.end() + 1 == x =>
                {
                    *number = number.saturating_mul(10).saturating_add(digit);
                    *span = *span.start()..=x;
                }
                _ => marks.extend(kind.map(|kind| Mark { kind, span: x..=x, column })),
            }
            if marks.len() > 4 * MAX_SIZE {
                return Err(line.fail(0, format!("a board is at most {MAX_SIZE} cells wide")));
            }
            x += 1;
        }
        Ok(Self { line, marks })
    }

    fn cells(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| matches!(mark.kind, Kind::Number(_) | Kind::Filler))
    }

    fn fail(&self, mark: &Mark, cause: impl Into<String>) -> Failure {
        self.line.fail(mark.column, cause)
    }
}

pub fn read(source: Source) -> Parsed<Vec<Puzzle>> {
    let mut headed = source;
    let with_header = headed.size().and_then(|size| picture(headed, Some(size)));
    let puzzle = with_header
        .or_else(|one| picture(source, None).map_err(|other| if other.progress > one.progress { other } else { one }));
    puzzle.map(|puzzle| vec![puzzle])
}

fn picture(source: Source, size: Option<usize>) -> Parsed<Puzzle> {
    let first = { source }.expect("the picture")?;
    let framed = first.text.trim_start().starts_with('|');
    let sheet = first.text.contains([',', ';']);
    let end = source.rest.iter().rposition(|line| !line.is_blank()).unwrap_or(0);
    let lines = source.rest[..=end].iter().filter(|line| !(framed && line.is_blank()));
    let rows: Vec<Row> = lines.take(8 * MAX_SIZE).map(|&line| Row::parse(line, sheet)).collect::<Parsed<_>>()?;
    let marks = || rows.iter().flat_map(|row| &row.marks);
    if rows.len() == 8 * MAX_SIZE || marks().next().is_none() {
        return Err(first.fail(0, format!("a picture has from 3 to {} lines", 2 * MAX_SIZE - 1)));
    }
    let has_signs = marks().any(|mark| matches!(mark.kind, Kind::Sideways(_) | Kind::Upright(_)));
    let written = written_out(&rows, size);
    // A picture that writes its empty cells writes them all, so a short row is a fault.
    let writes_empties = marks().any(|mark| matches!(mark.kind, Kind::Number(0) | Kind::Filler));
    let puzzle = match written {
        Err(_) if !writes_empties && (has_signs || rows.len() > 2) => spaced_out(&rows, size),
        _ => written,
    };
    // Without a sign, a fault is better described by the readers of numbers.
    puzzle.map_err(|failure| if has_signs { failure } else { failure.doubtful() })
}

/// Where the cells and signs of one picture go.
struct Builder {
    givens: Grid<Option<crate::csp::Value>>,
    signs: Vec<crate::problem::Sign>,
}

impl Builder {
    fn new(size: usize) -> Self {
        Self { givens: Grid::filled(size, None), signs: Vec::new() }
    }

    /// Places `mark` in the cell at (`y`, `x`), or on its right or lower side.
    fn place(&mut self, row: &Row, mark: &Mark, (y, x): (usize, Option<usize>), between_rows: bool) -> Parsed<()> {
        let size = self.givens.size();
        let stray = || row.fail(mark, "this does not line up with the cells of the board");
        let cell = x.filter(|&x| x < size && y < size).map(|x| Cell::new(y, x)).ok_or_else(stray);
        match (mark.kind, between_rows) {
            (Kind::Filler, _) | (Kind::Number(0), false) => {}
            (Kind::Number(_), true) => return Err(row.fail(mark, "expected the signs between two rows, found a value")),
            (Kind::Number(number), _) => {
                self.givens[cell?] = Some(numbers::value(number, size).map_err(|cause| row.fail(mark, cause))?);
            }
            (Kind::Upright(_), false) => return Err(row.fail(mark, "this sign belongs between two rows")),
            (Kind::Sideways(way) | Kind::Upright(way), _) => {
                let cell = cell?;
                let other = cell.offset(between_rows.into(), (!between_rows).into(), size).ok_or_else(stray)?;
                let sign = directed(cell, other, way);
                if self.signs.last().is_some_and(|&last| last == sign || last == sign.reversed()) {
                    return Err(row.fail(mark, "there are two signs in one gap"));
                }
                self.signs.push(sign);
            }
        }
        Ok(())
    }
}

/// Every cell is written, so cells are counted and only the signs between rows need lining up.
fn written_out(rows: &[Row], size: Option<usize>) -> Parsed<Puzzle> {
    let rows = &rows[rows.iter().position(|row| !row.marks.is_empty()).unwrap_or(0)..];
    let size = size.map_or_else(|| checked_size(rows[0].cells().count() as i64), Ok);
    let size = size.map_err(|cause| rows[0].line.fail(0, cause))?;
    let mut builder = Builder::new(size);
    let mut rest = rows.iter().peekable();
    for y in 0..size {
        let last = rows[rows.len() - 1].line;
        let cut_short = || last.fail(last.text.chars().count(), format!("the picture ends after {y} of {size} rows"));
        let row = rest.find(|row| !row.marks.is_empty()).ok_or_else(cut_short)?;
        let cells: Vec<&Mark> = row.cells().collect();
        if cells.len() != size {
            return Err(row.line.fail(0, format!("expected {size} cells in this row, found {}", cells.len())));
        }
        for mark in &row.marks {
            let x = cells.iter().rposition(|cell| cell.column <= mark.column);
            builder.place(row, mark, (y, x), false)?;
        }
        // People leave out a line of signs that would be blank.
        let below =
            rest.next_if(|row| y + 1 < size && !row.marks.iter().any(|mark| matches!(mark.kind, Kind::Number(_))));
        for (below, mark) in below.iter().flat_map(|below| below.marks.iter().map(move |mark| (below, mark))) {
            builder.place(below, mark, (y, standing_under(&cells, *mark.span.start())), true)?;
        }
    }
    match rest.find(|row| !row.marks.is_empty()) {
        Some(extra) => Err(extra.line.fail(0, "this line is left over after the puzzle")),
        None => Ok(Puzzle::new(builder.givens, builder.signs)),
    }
}

/// The cell over `x`, or the only one that is a column away.
fn standing_under(cells: &[&Mark], x: usize) -> Option<usize> {
    let over = |x: usize| cells.iter().position(|cell| cell.span.contains(&x));
    over(x).or_else(|| over(x + 1).xor(over(x.checked_sub(1)?)))
}

/// Empty cells are spaces: takes the smallest board, then the smallest spacing, that fits every mark.
fn spaced_out(rows: &[Row], size: Option<usize>) -> Parsed<Puzzle> {
    let mut best = rows[0].line.fail(0, "the cells of this picture are not evenly spaced").doubtful();
    // A blank first line is a blank first row, unless only skipping it makes sense of the rest.
    for rows in [rows, &rows[usize::from(rows[0].marks.is_empty())..]] {
        for size in size.map_or(MIN_SIZE..=MAX_SIZE, |size| size..=size) {
            for (spacing, margin) in [2, 3, 4, 5, 8, 16].into_iter().flat_map(|spacing| [(spacing, 0), (spacing, 1)]) {
                match on_lattice(rows, size, spacing, margin) {
                    Ok(puzzle) => return Ok(puzzle),
                    Err(failure) if failure.progress > best.progress => best = failure,
                    Err(_) => {}
                }
            }
        }
    }
    Err(best)
}

/// With a `margin` of 1, values are right-aligned in two columns.
fn on_lattice(rows: &[Row], size: usize, spacing: usize, margin: usize) -> Parsed<Puzzle> {
    let mut builder = Builder::new(size);
    for (index, row) in rows.iter().enumerate() {
        let between_rows = index % 2 == 1;
        for mark in &row.marks {
            let anchor = if margin == 0 { mark.span.start() } else { mark.span.end() };
            let in_gap = !between_rows && matches!(mark.kind, Kind::Sideways(_));
            let x = anchor.checked_sub(margin).filter(|x| (x % spacing != 0) == in_gap).map(|x| x / spacing);
            builder.place(row, mark, (index / 2, x), between_rows)?;
        }
    }
    Ok(Puzzle::new(builder.givens, builder.signs))
}
