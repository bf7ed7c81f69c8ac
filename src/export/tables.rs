//! A table as Markdown, LaTeX and CSV.

use super::FileKind;
use super::latex;
use super::rows::{Rows, TableEntry};
use crate::input::printable;
use crate::words::join;

/// Text that a spreadsheet will not run as a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

fn written(rows: &Rows, entry: impl Fn(&TableEntry) -> String) -> Vec<Vec<String>> {
    rows.iter().map(|row| row.iter().map(&entry).collect()).collect()
}

/// A field with its texts escaped: `=3` for an assigned variable, and `bold` where the row has changed it.
fn marked_up(
    entry: &TableEntry,
    escape: fn(&str) -> String,
    [space, empty]: [&str; 2],
    bold: fn(String) -> String,
) -> String {
    match entry {
        TableEntry::Text(text) => escape(text),
        TableEntry::Domain { values, are_numbers, assigned, changed } => {
            let text = if values.is_empty() {
                empty.to_owned()
            } else {
                join(values.iter().map(|value| escape(value)), if *are_numbers { space } else { ", " })
            };
            let text = if *assigned { format!("={text}") } else { text };
            if *changed { bold(text) } else { text }
        }
    }
}

pub fn text(rows: &Rows, title: &str, kind: FileKind) -> String {
    match kind {
        FileKind::Markdown => markdown(rows, title),
        FileKind::Latex => latex_table(rows, title),
        _ => csv_text(written(rows, |entry| match entry {
            TableEntry::Text(text) => spreadsheet_text(text),
            TableEntry::Domain { values, assigned: true, are_numbers: true, .. } => values.concat(),
            TableEntry::Domain { values, assigned: true, .. } => spreadsheet_text(&values.concat()),
            // Braces keep a spreadsheet from reading a domain as a number or a date.
            TableEntry::Domain { values, .. } => format!("{{{}}}", printable(&values.join(" "))),
        })),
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

fn markdown(rows: &Rows, title: &str) -> String {
    let mut rows = written(rows, |entry| marked_up(entry, markdown_text, [" ", "∅"], |text| format!("**{text}**")));
    rows.insert(1, vec!["---".to_owned(); rows[0].len()]);
    let body: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("### {}\n\n{body}", markdown_text(title))
}

/// A whole document, whose page is as large as the table. The `tabular` in it needs no package.
fn latex_table(fields: &Rows, title: &str) -> String {
    const ROWS_PER_PAGE: usize = 60;
    let cells = written(fields, |entry| {
        marked_up(entry, latex::text, ["\\,", "$\\emptyset$"], |text| format!("\\textbf{{{text}}}"))
    });
    let rows: Vec<String> = cells.iter().map(|row| format!("{} \\\\\n", row.join(" & "))).collect();
    let title = latex::text(&title.chars().take(200).collect::<String>());
    let columns = "c".repeat(cells[0].len() - 2);
    let pages = rows[1..].chunks(ROWS_PER_PAGE).map(|page| {
        let tabular =
            format!("\\begin{{tabular}}{{l|{columns}|l}}\n{}\\hline\n{}\\end{{tabular}}", rows[0], page.concat());
        format!("\\noindent\\textbf{{{title}}}\n\n\\medskip\\noindent\n{tabular}\n")
    });
    // In points, and on the generous side.
    let points = |text: &String| 14 + text.chars().map(|c| if c.is_alphabetic() { 8 } else { 5 }).sum::<usize>();
    let plain = written(fields, |entry| marked_up(entry, str::to_owned, [" ", "0"], |text| text));
    let widths = (0..plain[0].len()).map(|column| plain.iter().map(|row| points(&row[column])).max().unwrap_or(0));
    let width = (80 + widths.sum::<usize>()).clamp(500, 16_000);
    let fonts = latex::fonts(&(title.clone() + &rows.concat()));
    let height = 120 + 13 * (rows.len() - 1).min(ROWS_PER_PAGE);
    format!(
        "\\documentclass{{article}}\n\\usepackage[paperwidth={width}pt,paperheight={height}pt,margin=24pt]{{geometry}}\n\
         {fonts}\\pagestyle{{empty}}\n\\begin{{document}}\n{}\\end{{document}}\n",
        join(pages, "\\newpage\n")
    )
}
