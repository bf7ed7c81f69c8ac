//! Any problem as typed text.

use super::{Literal, QUOTES, Spot, Typed, is_name};
use crate::csp::{Rule, Value, Var};
use crate::input::printable;
use crate::problem::{Clue, Problem, Puzzle};
use crate::words::join;

/// `text` in the first kind of quotes that it does not hold.
pub fn quoted(text: &str) -> String {
    let (open, close) = QUOTES.into_iter().find(|quotes| !text.contains(quotes.1)).unwrap_or(QUOTES[0]);
    format!("{open}{}{close}", printable(text).replace(close, "'"))
}

/// The colon keeps any title from reading as a declaration, and a `;` would end it.
pub fn title_statement(title: &str) -> String {
    let title = printable(title).replace(';', ",");
    let is_plain = title.starts_with(char::is_alphanumeric)
        && super::lexer::after_names_and_in(&format!("title {title}")).is_none();
    format!("title{} {title}\n", if is_plain { "" } else { ":" })
}

/// Text that reads back with the same search.
pub fn csp_text(problem: &Problem, title: Option<&str>) -> String {
    let has_title = problem.typed().is_some_and(|typed| typed.title.is_some());
    let heading = title.filter(|_| !has_title).map(title_statement).unwrap_or_default();
    match problem {
        Problem::Board(puzzle) => heading + &board_text(puzzle),
        Problem::Queens(typed) | Problem::Typed(typed) => heading + typed.text.trim_end() + "\n",
    }
}

fn board_text(puzzle: &Puzzle) -> String {
    let (csp, size) = (puzzle.csp(), puzzle.size());
    let cells: Vec<_> = puzzle.cells().collect();
    let mut lines: Vec<String> = cells.chunks(size).map(|row| format!("{} in 1..{size}", join(row, ", "))).collect();
    for clue in puzzle.clues() {
        lines.push(if matches!(clue, Clue::Given(..)) { format!("given {clue}") } else { clue.to_string() });
    }
    for group in csp.constraints().filter(|&id| *csp.rule(id) == Rule::AllDifferent) {
        lines.push(format!("alldiff({})", join(csp.scope(group).iter().map(|&var| crate::problem::Cell(var)), ", ")));
    }
    lines.join("\n") + "\n"
}

impl Typed {
    /// A value as a log writes it: in quotes, unless it is a number or a name.
    pub fn spelled(&self, value: Value) -> String {
        match &self.values[value.index()] {
            Literal::Word(word) if !is_name(word) => quoted(word),
            literal => literal.to_string(),
        }
    }

    /// The text, with the `at` of each of these variables rewritten or added.
    pub fn text_with_places(&self, places: &[(Var, Spot)]) -> String {
        let statement = |&(var, [x, y]): &(Var, Spot)| {
            format!("at {} {} {}", self.names[var.slot()], (x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0)
        };
        let mut written: Vec<_> =
            places.iter().filter_map(|place| Some((self.places.get(&place.0)?.1.clone(), place))).collect();
        written.sort_by_key(|entry| std::cmp::Reverse(entry.0.start));
        let mut text = self.text.clone();
        for (span, place) in written {
            text.replace_range(span, &statement(place));
        }
        for place in places.iter().filter(|place| !self.places.contains_key(&place.0)) {
            text = format!("{}\n{}\n", text.trim_end(), statement(place));
        }
        text
    }
}
