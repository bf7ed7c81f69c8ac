//! Marks as the results that Gradescope reads.

use crate::csp::{Domain, PerVar, Var};
use crate::input::printable;
use crate::marking::{Assessment, Fault, Verdict};
use crate::problem::Problem;
use crate::problem::formats::picture;
use crate::words::join;
use serde::Serialize;

/// A log's line may be very long, and the message has named what matters in it.
const LONGEST_QUOTATION: usize = 300;

#[derive(Default, Serialize)]
pub struct GradescopeResults {
    tests: Vec<GradescopeTest>,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    /// Both formats are plain text, so that nothing from a student's file becomes markup.
    output_format: &'static str,
    name_format: &'static str,
}

impl GradescopeResults {
    /// Adds the test of one log, from its assessment or from the reason that it could not be read.
    pub fn add(&mut self, name: &str, marked: Result<(&Assessment, &Problem), &str>, score: f64) {
        let is_correct = marked.is_ok_and(|(report, _)| report.verdict == Verdict::Correct);
        let output = match marked {
            Ok((report, problem)) => explanation(report, problem),
            Err(cause) => format!("This log cannot be read: {}\n", printable(cause)),
        };
        self.tests.push(GradescopeTest {
            name: printable(name),
            score,
            max_score: 1.0,
            status: if is_correct { "passed" } else { "failed" },
            output,
            output_format: "text",
            name_format: "text",
        });
    }
}

fn explanation(report: &Assessment, problem: &Problem) -> String {
    let mut text = format!("{}\n", report.message);
    let Some(fault) = report.verdict.fault() else { return text };
    if let Some((line, quotation)) = fault.line.zip(fault.text.as_ref()) {
        let start: String = quotation.chars().take(LONGEST_QUOTATION).collect();
        let rest = if start.len() < quotation.len() { " …" } else { "" };
        text += &format!("\nLine {line} of the log:\n{}{rest}\n", printable(&start));
    }
    text += &format!("\nYour solver, at that line:\n{}", board_as_text(problem, fault, &fault.theirs));
    text += &format!("\nA correct solver:\n{}", board_as_text(problem, fault, &fault.legal));
    if let Some(var) = fault.var {
        text += &format!("\nLook at {}, which has a star on both boards.\n", printable(&problem.name(var)));
    }
    text
}

/// An assigned variable has its value, and any other has its domain in braces.
fn board_as_text(problem: &Problem, fault: &Fault, domains: &PerVar<Domain>) -> String {
    let content = |var: Var| {
        let star = if fault.var == Some(var) { "*" } else { "" };
        match fault.board.value(var) {
            Some(value) => format!("{}{star}", problem.value(value)),
            None => format!("{{{}}}{star}", join(problem.values(domains[var]), ",")),
        }
    };
    match problem.board() {
        Some(puzzle) => picture(puzzle, |cell| content(cell.0)),
        None => {
            let line = |var: Var| printable(&format!("{}: {}", problem.name(var), content(var))) + "\n";
            problem.vars().iter().map(line).collect()
        }
    }
}
