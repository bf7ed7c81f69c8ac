//! Reads a problem that is typed as a lecturer would write it.

mod all_different;
mod commas;
mod declaration_head;
mod declarations;
mod dots;
mod expression;
mod lexer;
mod model;
mod notation;
mod order;
mod paper_sections;
mod pasted;
mod queue;
mod sets;
mod statements;
mod tokens;
mod write;

pub use lexer::{QUOTES, is_name};
pub use model::quoted;
pub use model::{Literal, Spot, Typed, WrittenConstraint};
use model::{is_all_different, unknown};
pub use notation::CURRENT_NOTATION;
pub use write::title_statement;

use crate::csp::{Value, Var};
use crate::input::InputError;

/// The most bytes that a typed problem may have.
pub const MAX_TEXT: usize = 16 << 20;

/// The most bytes of a problem under headings. That is many pages, and a longer text was written by a program.
const MAX_PAPER: usize = 20_000;

impl Typed {
    pub fn parse(text: &str) -> Result<Self, InputError> {
        if text.len() > MAX_TEXT {
            return Err(InputError::new("a typed problem is at most 16 MB"));
        }
        let refusal = match Self::parse_plain(text) {
            Ok(typed) => return Ok(typed),
            Err(refusal) => refusal,
        };
        let is_a_paper = text.len() <= MAX_PAPER && notation::TextNotation::of(text).is_current();
        let Some(rewritten) = is_a_paper.then(|| paper_sections::as_statements(text)).flatten() else {
            return Err(refusal);
        };
        // The reading that gets further knows best what is wrong.
        let typed =
            Self::parse_plain(&rewritten).map_err(|error| if error.line > refusal.line { error } else { refusal })?;
        Ok(typed.written_as(text))
    }

    fn parse_plain(text: &str) -> Result<Self, InputError> {
        statements::read(text)
    }

    /// The same problem with the text that it was rewritten from. A place is kept if its line was left as it was.
    fn written_as(mut self, text: &str) -> Self {
        let rewritten = std::mem::replace(&mut self.text, text.to_owned());
        self.places.retain(|_, (_, span)| {
            let Some(start) = text.rfind(&rewritten[span.clone()]) else { return false };
            *span = start..start + span.len();
            true
        });
        self
    }

    /// Whether some statement starts with names and then `in`, or tries to declare in another way.
    pub fn is_likely(text: &str) -> bool {
        let has_headings = text.len() <= MAX_PAPER && text.contains("ariables") && text.contains("omain");
        has_headings
            || starts_of_statements(text).any(|start| {
                let has_a_range = lexer::has_dots(start) || start.contains(" to ");
                let has_a_set = start.contains(['{', '∈'])
                    || has_a_range && (start.contains(" in ") || start.contains('='))
                    || declares_booleans(start);
                let has_a_set = has_a_set || paper_sections::declaration_of_two_values(start).is_some();
                let starts_with_a_name =
                    start.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(char::is_alphabetic);
                lexer::after_names_and_in(start).is_some() || starts_with_a_name && has_a_set
            })
    }

    /// Whether some statement declares in a way that no title of a grid, such as "Puzzle in class", would.
    pub fn surely_declares(text: &str) -> bool {
        starts_of_statements(text).any(|start| {
            let lists_names = |set: &str| start[..start.len() - set.len()].contains(',');
            declares_booleans(start)
                || lexer::after_names_and_in(start).is_some_and(lists_names) && Self::parse_plain(start).is_ok()
        })
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.names == other.names && self.values == other.values && self.network.csp == other.network.csp
    }

    pub fn var(&self, name: &str) -> Option<Var> {
        self.vars.get(name).copied()
    }

    pub fn var_named(&self, name: &str) -> Result<Var, String> {
        self.var(name).ok_or_else(|| unknown(name, "variable", self.names.iter().cloned()))
    }

    pub fn value_of(&self, literal: &Literal) -> Option<Value> {
        self.values.iter().position(|value| value == literal).map(Value::from_index)
    }

    /// The value that `text` spells, whether or not it stands in quotes.
    pub fn value(&self, text: &str) -> Option<Value> {
        let inner = QUOTES.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
        let as_number = || self.value_of(&Literal::Number(inner.unwrap_or(text).parse().ok()?));
        let as_word = || self.value_of(&Literal::Word(inner.unwrap_or(text).to_owned()));
        if inner.is_some() { as_word().or_else(as_number) } else { as_number().or_else(as_word) }
    }

    pub fn value_named(&self, text: &str) -> Result<Value, String> {
        self.value(text).ok_or_else(|| unknown(text, "value", self.values.iter().map(Literal::to_string)))
    }
}

/// The first line of each statement, without any bullet or comment.
fn starts_of_statements(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim_start());
    let lines = lines.map(|line| pasted::after_bullet(line).unwrap_or(line));
    lines.flat_map(|line| line.split('#').next().unwrap_or_default().split(';')).map(str::trim_start)
}

fn declares_booleans(statement: &str) -> bool {
    statement.split(" in ").skip(1).any(|set| set.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("bool")))
}
