//! A page to hand back for each log, and one on the whole class. Each is one file, with no script and nothing to fetch.

use super::Page;
use super::svg::{escaped, with_fonts};
use crate::figure::{BoardLook, Diagram, Drawing, Palette, fault};
use crate::marking::{Assessment, Habit, Mistake, Verdict};
use crate::problem::Problem;
use crate::words::{count, list, number};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use std::collections::BTreeMap;

const STYLE: &str = "body{font:17px/1.45 system-ui,sans-serif;max-width:62em;margin:2em auto;padding:0 1em;color:#1a212c;background:#fff}\
    h1{overflow-wrap:anywhere}.correct{color:#007a5e}.wrong{color:#c24100}\
    pre{background:#f1f3f6;padding:.7em 1em;border-radius:6px;white-space:pre-wrap;overflow-wrap:anywhere}\
    .boards{display:flex;flex-wrap:wrap;gap:1.5em}figure{margin:0;flex:1 1 19em}figcaption{font-weight:700}\
    svg{width:100%;height:auto}td,th{text-align:left;padding:.2em 1.5em .2em 0;border-bottom:1px solid #c3cad4}";

fn document(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{0}</title>\n<style>{STYLE}</style>\n<h1>{0}</h1>\n{body}</html>\n",
        escaped(title)
    )
}

fn figure(caption: &str, problem: &Problem, look: &BoardLook) -> String {
    let side = if Diagram::is_large(problem) || problem.size() > 20 { 900.0 } else { 480.0 };
    let (mut page, area) =
        Page::new(side, side, 12.0, caption.to_owned(), Palette { page: Palette::LIGHT.card, ..Palette::LIGHT });
    page.scene.shows_bits = false;
    Diagram::new(area, problem, Drawing::Usual).draw(&mut page.scene, problem, look);
    format!("<figure><figcaption>{caption}</figcaption>\n{}</figure>\n", with_fonts(&page, &[]))
}

/// `marked` is the log's assessment with its problem and what was asked for, or why it cannot be read.
pub fn feedback_page(file: &str, marked: Result<(&Assessment, &Problem, &str), &str>) -> String {
    let (report, problem, asked) = match marked {
        Ok(marked) => marked,
        Err(cause) => {
            return document(
                file,
                &format!("<h2 class=\"wrong\">This log cannot be read</h2>\n<p>{}</p>\n", escaped(cause)),
            );
        }
    };
    let heading = match &report.verdict {
        Verdict::Correct => "<h2 class=\"correct\">Correct</h2>".to_owned(),
        Verdict::Incomplete => "<h2 class=\"wrong\">Incomplete</h2>".to_owned(),
        Verdict::Fault(fault) => {
            format!("<h2 class=\"wrong\">A fault: {}</h2>", fault.mistake.name().replace('-', " "))
        }
    };
    let mut body = format!("{heading}\n<p>{}</p>\n", escaped(&report.message));
    if let Some(fault) = report.verdict.fault() {
        if let Some((line, text)) = fault.line.zip(fault.text.as_ref()) {
            body += &format!("<p>Line {} of your log:</p>\n<pre>{}</pre>\n", number(line as u64), escaped(text));
        }
        let theirs = figure("Your solver, at that line", problem, &fault::theirs(fault));
        body += &format!(
            "<div class=\"boards\">\n{theirs}{}</div>\n",
            figure("A correct solver", problem, &fault::correct(fault))
        );
        if let Some(name) = fault.var.map(|var| escaped(&problem.name(var))) {
            body += &match fault.mistake {
                Mistake::WrongVar { .. } => {
                    format!(
                        "<p>Your solver chose {name}. A correct one chooses one with a heavy border on its board.</p>\n"
                    )
                }
                _ => format!("<p>Look at {name}, which has a heavy border on both boards.</p>\n"),
            };
        }
    }
    body += &format!("<p>Marked as {}.", escaped(asked));
    if report.nodes > 0 {
        body += &format!(" The marking followed {}.", count(report.nodes, "assignment"));
    }
    if report.habits.iter().next().is_some() {
        body += &format!(" Read as a solver that {}.", list(report.habits.iter().map(Habit::in_words)));
    }
    body += "</p>\n";
    for note in &report.notes {
        body += &format!("<p>Note: {}.</p>\n", escaped(note));
    }
    document(file, &body)
}

/// One log of a class.
pub struct MarkedLog {
    pub file: String,
    /// The name of its own page.
    pub page: String,
    /// Its fault, or else its verdict.
    pub result: &'static str,
    pub habits: Vec<&'static str>,
}

/// Counts the logs of a class by result, and then by habit. The commonest come first.
pub fn tallies(class: &[MarkedLog]) -> [Vec<(&'static str, usize)>; 2] {
    let results = class.iter().map(|marked| marked.result).collect::<Vec<_>>();
    [results, class.iter().flat_map(|marked| marked.habits.clone()).collect()].map(|names| {
        let mut counts = BTreeMap::new();
        for name in names {
            *counts.entry(name).or_insert(0) += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, logs)| std::cmp::Reverse(logs));
        counts
    })
}

/// `absent` names the puzzles for which no log came.
pub fn summary_page(class: &[MarkedLog], absent: &[String]) -> String {
    let mut body = String::new();
    for (heading, tally) in ["Result", "Habit"].into_iter().zip(tallies(class)).filter(|(_, tally)| !tally.is_empty()) {
        let rows: String =
            tally.iter().map(|(name, logs)| format!("<tr><td>{name}</td><td>{logs}</td></tr>\n")).collect();
        body += &format!(
            "<h2>By {}</h2>\n<table>\n<tr><th>{heading}</th><th>Logs</th></tr>\n{rows}</table>\n",
            heading.to_lowercase()
        );
    }
    if !absent.is_empty() {
        body += &format!("<h2>Nothing handed in</h2>\n<p>{}</p>\n", escaped(&absent.join(", ")));
    }
    body += "<h2>Each log</h2>\n<table>\n<tr><th>Log</th><th>Result</th><th>Habits</th></tr>\n";
    for MarkedLog { file, page, result, habits } in class {
        let link = utf8_percent_encode(page, NON_ALPHANUMERIC);
        let file = escaped(file);
        body += &format!(
            "<tr><td><a href=\"{link}\">{file}</a></td><td>{result}</td><td>{}</td></tr>\n",
            habits.join(", ")
        );
    }
    document(&format!("The class: {}", count(class.len(), "submission")), &(body + "</table>\n"))
}
