//! A question and its worked run as HTML. Neither system keeps a style sheet, so the markup is plain.

use crate::export::worksheet::common::tied;
use crate::replay::narrate;
use crate::words::{count, join};
use crate::worksheet::{Exercise, Gap, Lead, PrintedField, QuizField, QuizQuestion};

/// Beyond this many steps, the key's table has to stand for the rest.
const MOST_SENTENCES: usize = 200;

/// Makes text safe in HTML, and from whatever else the course system would read into it.
pub type Escape = fn(&str) -> String;

fn table(escape: Escape, headings: &[String], rows: &str) -> String {
    let headings = join(headings.iter().map(|text| format!(r#"<th scope="col">{}</th>"#, escape(text))), "");
    format!(
        r#"<div style="overflow-x: auto"><table border="1" cellpadding="4" style="border-collapse: collapse"><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table></div>"#
    )
}

/// `gap` gives the markup of each gap, and is called in the order of `QuizQuestion::gaps`.
pub fn question(
    question: &QuizQuestion,
    picture_address: &str,
    description: &str,
    escape: Escape,
    mut gap: impl FnMut(&Gap) -> String,
) -> String {
    let mut gaps = |gaps: &[Gap]| {
        let mut markup = String::new();
        for own in gaps {
            match &own.lead {
                Lead::Nothing => {}
                Lead::Equals => markup += "\u{a0}=\u{a0}",
                Lead::Among(span) => {
                    let line_break = if markup.is_empty() { "" } else { "<br>" };
                    markup += &format!("{line_break}of {}: ", escape(span));
                }
            }
            markup += &gap(own);
        }
        markup
    };
    let mut markup =
        format!(r#"<p><img src="{picture_address}" alt="{}" style="max-width: 100%"></p>"#, escape(description));
    for (heading, text) in &question.rules {
        markup += &format!("<p><strong>{}.</strong> {}</p>", escape(heading), escape(&tied(text)));
    }
    let mut rows = String::new();
    for row in &question.rows {
        rows += &format!(r#"<tr><th scope="row">{}</th>"#, escape(&row.label));
        for field in &row.fields {
            let inside = match field {
                QuizField::Printed(text) => escape(&tied(text)),
                QuizField::Gaps(own) => gaps(own),
            };
            rows += &format!("<td>{inside}</td>");
        }
        rows += "</tr>";
    }
    markup += &table(escape, &question.headings, &rows);
    for (prompt, own) in &question.totals {
        markup += &format!("<p>{} {}</p>", escape(prompt), gaps(own));
    }
    markup
}

/// The paper key, and then the reason for each step.
pub fn worked_run(exercise: &Exercise, escape: Escape) -> String {
    let value = |(text, is_struck): &(String, bool)| {
        if *is_struck { format!("<del>{}</del>", escape(text)) } else { escape(text) }
    };
    let field = |field: &PrintedField| match field {
        PrintedField::Values(values) => format!("<td>{}</td>", join(values.iter().map(value), " ")),
        _ => format!("<td>{}</td>", escape(&field.text())),
    };
    let grid = exercise.grid();
    let rows = join(grid.rows.iter().map(|row| format!("<tr>{}</tr>", join(row.iter().map(field), ""))), "");
    let mut markup = format!("<p><strong>The worked run.</strong> {}</p>", escape(&exercise.summary.to_string()));
    markup += &table(escape, &grid.headings, &rows);
    for (prompt, answer) in exercise.totals() {
        markup += &format!("<p>{} {}</p>", escape(&prompt), escape(&answer));
    }
    markup + &steps(exercise, escape)
}

fn steps(exercise: &Exercise, escape: Escape) -> String {
    let trace = &exercise.trace;
    let steps = exercise.worked.len();
    if steps == 0 {
        return String::new();
    }
    let mut board = trace.events.seek(exercise.worked.start);
    let mut items = String::new();
    for event in trace.events.after(board.step).take(steps.min(MOST_SENTENCES)) {
        items += &format!("<li>{}</li>", escape(&narrate(trace, &board, Some(event)).text()));
        board.apply(&event);
    }
    let heading = if steps > MOST_SENTENCES {
        format!("The first {}", count(MOST_SENTENCES, "step"))
    } else {
        "Step by step".into()
    };
    format!("<p><strong>{heading}.</strong></p><ol>{items}</ol>")
}
