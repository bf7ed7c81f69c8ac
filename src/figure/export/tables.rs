//! The forward-checking table as Markdown, LaTeX and CSV.

use super::FileKind;
use crate::input::printable;
use crate::problem::Problem;
use crate::replay::{DomainTable, Entry};
use crate::words::join;
use std::collections::BTreeSet;

/// Text that a spreadsheet will not run as a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// The heading row, then a row for each assignment. `escape` keeps the problem's names from being read as markup.
fn cells(
    problem: &Problem,
    table: &DomainTable,
    escape: fn(&str) -> String,
    entry: impl Fn(&Entry) -> String,
) -> Vec<Vec<String>> {
    let frame =
        |first: &str, middle: Vec<String>, last: &str| [vec![escape(first)], middle, vec![last.to_owned()]].concat();
    let rows = table.rows.iter().map(|row| {
        frame(&row.label, row.entries.iter().map(&entry).collect(), if row.dead_end { "dead end" } else { "" })
    });
    let names = table.columns.iter().map(|&var| escape(&problem.name(var))).collect();
    [frame("after", names, "result")].into_iter().chain(rows).collect()
}

pub fn text(problem: &Problem, table: &DomainTable, title: &str, kind: FileKind) -> String {
    match kind {
        FileKind::Markdown => markdown(problem, table, title),
        FileKind::Latex => latex(problem, table, title),
        _ => {
            // Braces keep a spreadsheet from reading a domain as a number or a date.
            let entry = |entry: &Entry| match join(problem.values(entry.domain), " ") {
                value if entry.assigned && value.parse::<i64>().is_ok() => value,
                value if entry.assigned => spreadsheet_text(&value),
                values => format!("{{{}}}", printable(&values)),
            };
            csv_text(cells(problem, table, spreadsheet_text, entry))
        }
    }
}

fn csv_text(rows: Vec<Vec<String>>) -> String {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for row in rows {
        csv.write_record(row).expect("the rows are of one length");
    }
    String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned()
}

fn markdown_text(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        _ if "\\`*_[]#|~$!".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

fn markdown(problem: &Problem, table: &DomainTable, title: &str) -> String {
    let entry = |entry: &Entry| match markdown_text(&entry.text(problem, " ", "∅")) {
        text if entry.changed => format!("**{text}**"),
        text => text,
    };
    let mut rows = cells(problem, table, markdown_text, entry);
    rows.insert(1, vec!["---".to_owned(); table.columns.len() + 2]);
    let body: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("### {}\n\n{body}", markdown_text(title))
}

fn latex_text(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' | '^' | '~' | '<' | '>' | '|' | '"' => format!("\\texttt{{\\char{}}}", u32::from(c)),
        '×' => "$\\times$".to_owned(),
        '₀'..='₉' => format!("$_{}$", u32::from(c) - u32::from('₀')),
        _ => c.to_string(),
    };
    printable(text).chars().take(200).map(escape).collect()
}

/// A whole document, whose page is as large as the table. The `tabular` in it needs no package.
fn latex(problem: &Problem, table: &DomainTable, title: &str) -> String {
    const ROWS_PER_PAGE: usize = 60;
    let entry = |entry: &Entry| {
        let values = join(problem.values(entry.domain).map(|value| latex_text(&value)), "\\,");
        let text = match values {
            _ if entry.domain.is_empty() => "$\\emptyset$".to_owned(),
            value if entry.assigned => format!("={value}"),
            values => values,
        };
        if entry.changed { format!("\\textbf{{{text}}}") } else { text }
    };
    let rows: Vec<String> =
        cells(problem, table, latex_text, entry).iter().map(|row| format!("{} \\\\\n", row.join(" & "))).collect();
    let (title, columns) = (latex_text(title), "c".repeat(table.columns.len()));
    let pages = rows[1..].chunks(ROWS_PER_PAGE).map(|page| {
        let tabular =
            format!("\\begin{{tabular}}{{l|{columns}|l}}\n{}\\hline\n{}\\end{{tabular}}", rows[0], page.concat());
        format!("\\noindent\\textbf{{{title}}}\n\n\\medskip\\noindent\n{tabular}\n")
    });
    // In points: a digit and its space take 8, and the widest letter 11.
    let points = |text: &str| text.chars().map(|c| if c.is_alphabetic() { 11 } else { 4 }).sum::<usize>();
    let entries = table.rows.iter().flat_map(|row| &row.entries).map(|entry| points(&entry.text(problem, " ", "")));
    let names = table.columns.iter().map(|&var| points(&problem.name(var)).saturating_sub(4));
    let (widest, label) =
        (entries.chain(names).max().unwrap_or(0), table.rows.iter().map(|row| points(&row.label)).max().unwrap_or(0));
    let width = (180 + label.saturating_sub(60) + table.columns.len() * (14 + widest.max(26))).clamp(500, 16_000);
    let fonts = latex_fonts(&(title.clone() + &rows.concat()));
    let height = 120 + 13 * table.rows.len().min(ROWS_PER_PAGE);
    format!(
        "\\documentclass{{article}}\n\\usepackage[paperwidth={width}pt,paperheight={height}pt,margin=24pt]{{geometry}}\n\
         {fonts}\\pagestyle{{empty}}\n\\begin{{document}}\n{}\\end{{document}}\n",
        join(pages, "\\newpage\n")
    )
}

/// What the preamble needs in order to set `text`.
fn latex_fonts(text: &str) -> String {
    if text.is_ascii() {
        return String::new();
    }
    // The default encoding has no ogonek, and no ð or þ.
    let mut lines = "\\usepackage[T1]{fontenc}\n\\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}\n".to_owned();
    // pdfLaTeX would stop at these. They stay in the text, for the engines that can be given a font for them.
    for letter in text.chars().filter(|&letter| !letter.is_ascii() && !pdflatex_has(letter)).collect::<BTreeSet<_>>() {
        let code = u32::from(letter);
        lines += &format!("\\ifdefined\\DeclareUnicodeCharacter\\DeclareUnicodeCharacter{{{code:04X}}}{{?}}\\fi\n");
    }
    lines
}

/// The Latin alphabets of Europe, and common punctuation.
fn pdflatex_has(letter: char) -> bool {
    match letter {
        'Ħ' | 'ħ' | 'ĸ' | 'Ŀ' | 'ŀ' | 'ŉ' | 'Ŧ' | 'ŧ' => false,
        ' '..='ž' | 'Ș'..='ț' => true,
        _ => "–—‘’‚“”„‹›†‡•…€".contains(letter),
    }
}
