//! An exercise's table as LaTeX, for lines whose length may not be known until it is compiled.

use super::grid;
use crate::export::latex::text;
use crate::words::join;
use crate::worksheet::{PrintedField, PrintedTable};

/// The length of a line in points: in our own documents, in the class `article`, and in one of its two columns.
const PAGE: f32 = 505.0;
const ARTICLE: f32 = 340.0;
const COLUMN: f32 = 220.0;
/// What a column takes beside its text: the space on each side, and a rule.
const PADDING: f32 = 4.5;
/// A `tabular` cannot break across pages, so a long table is written as several.
const ROWS_PER_TABULAR: usize = 16;

struct TexColumn {
    index: usize,
    /// The width of its longest word, which would run into the next column if it had less.
    least: f32,
    /// Its claim on the rest of the line.
    weight: f32,
}

/// A table that is wider than the line is cut into bands of columns, one under the other.
pub fn table(grid: &PrintedTable, is_key: bool, is_fragment: bool) -> String {
    let columns = columns(grid, is_key);
    let within = |line: f32| {
        let bands = even_bands(&columns, line);
        join(bands.iter().map(|band| band_of(grid, band, is_key, is_fragment)), "")
    };
    let least = least_width(columns.iter());
    let body = if !is_fragment {
        format!("\\setlength{{\\LTleft}}{{\\dimexpr\\hsize-\\linewidth}}\n{}", within(PAGE))
    } else if least <= COLUMN {
        within(COLUMN)
    } else {
        let wide = least.min(ARTICLE);
        format!("\\ifdim\\linewidth<{wide:.0}pt\n{}\\else\n{}\\fi\n", within(COLUMN), within(ARTICLE))
    };
    // The widths are worked out for this size of type, whatever the exam's own is.
    format!("{{\\fontsize{{8}}{{10}}\\selectfont\\setlength{{\\tabcolsep}}{{2pt}}\n{body}}}\n")
}

/// An upper estimate for LaTeX's usual type at 8 points.
fn word_width(word: &str, is_bold: bool) -> f32 {
    let letter = |letter| match letter {
        'i' | 'j' | 'l' | ',' | '.' | ':' | ';' => 2.6,
        'f' | 'r' | 's' | 't' | '(' | ')' | '-' => 3.4,
        'm' | 'w' => 7.1,
        'c' | 'e' | 'z' => 3.8,
        '0'..='9' | '?' => 4.3,
        'a'..='z' => 4.7,
        'M' | 'W' | '→' => 8.8,
        // Past Greek, a letter may be printed as its number.
        'Ѐ'.. if char::is_alphabetic(letter) => 17.0,
        _ => 6.8,
    };
    word.chars().map(letter).sum::<f32>() * if is_bold { 1.16 } else { 1.0 }
}

fn columns(grid: &PrintedTable, is_key: bool) -> Vec<TexColumn> {
    let longest_word =
        |words: &str, is_bold| words.split(' ').map(|word| word_width(word, is_bold)).fold(0.0, f32::max);
    let column = |(index, need): (usize, f32)| {
        let fields = grid.rows.iter().map(|row| &row[index]);
        let words = fields.map(|field| longest_word(&field.text(), matches!(field, PrintedField::Answer { .. })));
        let least = words.fold(longest_word(&grid.headings[index], false), f32::max).min(COLUMN / 2.0 - PADDING);
        TexColumn { index, least, weight: (need - least).max(1.0) }
    };
    grid::needs(grid, is_key).into_iter().enumerate().map(column).collect()
}

fn least_width<'a>(columns: impl Iterator<Item = &'a TexColumn>) -> f32 {
    columns.map(|column| column.least + PADDING).sum()
}

/// As few bands as the line allows, and of about equal width, so that no column is left on its own.
fn even_bands(columns: &[TexColumn], line: f32) -> Vec<Vec<&TexColumn>> {
    let fewest = bands(columns, line).len();
    let mut shorter = (1..line as u16).map(|shorter| bands(columns, f32::from(shorter)));
    shorter.find(|bands| bands.len() == fewest).unwrap_or_else(|| bands(columns, line))
}

/// Each band starts with the first column, which says what its rows are about.
fn bands(columns: &[TexColumn], line: f32) -> Vec<Vec<&TexColumn>> {
    let mut bands = Vec::new();
    let mut band = vec![&columns[0]];
    for column in &columns[1..] {
        if band.len() > 1 && least_width(band.iter().copied().chain([column])) > line {
            bands.push(std::mem::replace(&mut band, vec![&columns[0]]));
        }
        band.push(column);
    }
    bands.push(band);
    bands
}

fn band_of(grid: &PrintedTable, band: &[&TexColumn], is_key: bool, is_fragment: bool) -> String {
    let taken = least_width(band.iter().copied()) + 0.5;
    let weights: f32 = band.iter().map(|column| column.weight).sum();
    let layout = band.iter().map(|column| {
        let share = column.weight / weights;
        let offset = column.least - share * taken;
        format!(">{{\\raggedright\\arraybackslash}}p{{\\dimexpr{share:.4}\\linewidth{offset:+.2}pt}}")
    });
    let layout = format!("{{|{}|}}", join(layout, "|"));

    let strut = if is_key { "" } else { "\\rule[-1ex]{0pt}{3.6ex}" };
    let line = |place: &dyn Fn(usize) -> String| {
        format!("{strut}{} \\\\ \\hline\n", join(band.iter().map(|column| place(column.index)), " & "))
    };
    let headings = line(&|index| text(&grid.headings[index]));
    let mut rows: Vec<String> = grid.rows.iter().map(|row| line(&|index| field(&row[index], is_key))).collect();
    if !is_key {
        rows.extend(vec![line(&|_| String::new()); grid.spare]);
    }
    if !is_fragment {
        return format!(
            "\\begin{{longtable}}{layout}\n\\hline\n{headings}\\endhead\n{}\\end{{longtable}}\n",
            rows.concat()
        );
    }
    // A `longtable` is refused on a page of two columns.
    let tabulars = rows.chunks(ROWS_PER_TABULAR).map(|rows| {
        format!(
            "\\noindent\\begin{{tabular}}{layout}\n\\hline\n{headings}{}\\end{{tabular}}\\par\\smallskip\n",
            rows.concat()
        )
    });
    tabulars.collect()
}

fn field(field: &PrintedField, is_key: bool) -> String {
    match field {
        PrintedField::Printed(words) => text(words),
        PrintedField::Answer { .. } if !is_key => String::new(),
        PrintedField::Answer { text: words, .. } if words.is_empty() => String::new(),
        PrintedField::Answer { text: words, is_asked: true } => format!("\\textbf{{{}}}", text(words)),
        PrintedField::Answer { text: words, .. } => format!("\\textcolor{{gray}}{{{}}}", text(words)),
        PrintedField::Values(values) => {
            let value = |(words, is_struck): &(String, bool)| {
                if is_key && *is_struck {
                    format!(
                        "{{\\leavevmode\\sbox0{{{}}}\\rlap{{\\rule[0.45ex]{{\\wd0}}{{1pt}}}}\\usebox0}}",
                        text(words)
                    )
                } else {
                    text(words)
                }
            };
            join(values.iter().map(value), "\\quad ")
        }
    }
}
