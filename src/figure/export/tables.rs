//! The forward-checking table as Markdown, LaTeX and CSV.

use super::FileKind;
use crate::input::printable;
use crate::replay::{DomainTable, Entry};
use crate::words::join;
use std::collections::BTreeSet;

/// Text that a spreadsheet will not run as a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// The heading row, then a row for each assignment.
fn cells(table: &DomainTable, entry: impl Fn(&Entry) -> String) -> Vec<Vec<String>> {
    let frame =
        |first: &str, middle: Vec<String>, last: &str| [vec![first.to_owned()], middle, vec![last.to_owned()]].concat();
    let rows = table.rows.iter().map(|row| {
        frame(&row.label, row.entries.iter().map(&entry).collect(), if row.dead_end { "dead end" } else { "" })
    });
    [frame("after", table.columns.iter().map(ToString::to_string).collect(), "result")]
        .into_iter()
        .chain(rows)
        .collect()
}

pub fn text(table: &DomainTable, title: &str, kind: FileKind) -> String {
    match kind {
        FileKind::Markdown => markdown(table, title),
        FileKind::Latex => latex(table, title),
        _ => {
            // Braces keep a spreadsheet from reading a domain as a number or a date.
            let entry = |entry: &Entry| match join(entry.domain, " ") {
                value if entry.assigned => value,
                values => format!("{{{values}}}"),
            };
            cells(table, entry).iter().map(|row| row.join(",") + "\n").collect()
        }
    }
}

fn markdown(table: &DomainTable, title: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        _ if "\\`*_[]#|~$!".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    let mut rows =
        cells(
            table,
            |entry| if entry.changed { format!("**{}**", entry.text(" ", "∅")) } else { entry.text(" ", "∅") },
        );
    rows.insert(1, vec!["---".to_owned(); table.columns.len() + 2]);
    let body: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("### {}\n\n{body}", printable(title).chars().map(escape).collect::<String>())
}

/// A whole document, whose page is as large as the table. The `tabular` in it needs no package.
fn latex(table: &DomainTable, title: &str) -> String {
    const ROWS_PER_PAGE: usize = 60;
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' | '^' | '~' | '<' | '>' | '|' | '"' => format!("\\texttt{{\\char{}}}", u32::from(c)),
        '×' => "$\\times$".to_owned(),
        _ => c.to_string(),
    };
    let entry = |entry: &Entry| match entry.text("\\,", "$\\emptyset$") {
        text if entry.changed => format!("\\textbf{{{text}}}"),
        text => text,
    };
    let rows: Vec<String> = cells(table, entry).iter().map(|row| format!("{} \\\\\n", row.join(" & "))).collect();
    let (title, columns) =
        (printable(title).chars().take(200).map(escape).collect::<String>(), "c".repeat(table.columns.len()));
    let pages = rows[1..].chunks(ROWS_PER_PAGE).map(|page| {
        let tabular =
            format!("\\begin{{tabular}}{{l|{columns}|l}}\n{}\\hline\n{}\\end{{tabular}}", rows[0], page.concat());
        format!("\\noindent\\textbf{{{title}}}\n\n\\medskip\\noindent\n{tabular}\n")
    });
    let widest =
        table.rows.iter().flat_map(|row| &row.entries).map(|entry| entry.text(" ", "").len()).max().unwrap_or(0);
    let width = (180 + table.columns.len() * (14 + (widest * 4).max(26))).clamp(500, 16_000);
    let fonts = latex_fonts(&title);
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
    for letter in text.chars().filter(|&letter| !pdflatex_has(letter)).collect::<BTreeSet<_>>() {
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
