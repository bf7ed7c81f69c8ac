//! A problem as a lecturer would write it on the board.

mod declarations;
mod expression;
mod lexer;
mod sets;
mod statements;
mod tokens;
mod write;

pub use lexer::{QUOTES, is_name};
pub use write::{csp_text, quoted, title_statement};

use crate::csp::{Network, Value, Var};
use crate::input::InputError;
use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The longest text.
pub const MAX_TEXT: usize = 16 << 20;

/// A place in the picture, with y growing downwards.
pub type Spot = [f32; 2];

/// A value as it is written. Numbers come before words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum Literal {
    Number(i64),
    Word(String),
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// A constraint as it is shown.
#[derive(Clone, Debug)]
pub struct Written {
    pub label: Option<String>,
    pub text: String,
    /// Whether it is `A != B`.
    pub is_difference: bool,
}

impl Written {
    /// At most `most` characters of it.
    pub fn shortened(&self, most: usize) -> String {
        match self.text.char_indices().nth(most) {
            Some(_) => self.text.chars().take(most - 1).collect::<String>().trim_end().to_owned() + "…",
            None => self.text.clone(),
        }
    }

    pub fn in_full(&self) -> String {
        self.label.as_ref().map_or(self.text.clone(), |label| format!("{label}: {}", self.text))
    }

    pub fn quoted(&self) -> String {
        let label = self.label.as_ref().map_or(String::new(), |label| format!("{label}: "));
        format!("“{label}{}”", self.shortened(72))
    }
}

#[derive(Debug)]
pub struct Typed {
    /// As it was typed, with its comments.
    pub text: String,
    /// Each on one line.
    pub statements: Vec<String>,
    pub title: Option<String>,
    /// For each `Var::slot`.
    pub names: Vec<String>,
    pub values: Vec<Literal>,
    pub constraints: Vec<Written>,
    /// For each variable with an `at`: its place, and where that statement is in the text.
    pub places: HashMap<Var, (Spot, Range<usize>)>,
    pub outlines: Vec<(Var, Vec<Spot>)>,
    /// What is allowed, but seldom meant.
    pub notes: Vec<String>,
    pub network: Arc<Network>,
    vars: HashMap<String, Var>,
}

impl PartialEq for Typed {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Typed {}

impl Typed {
    pub fn parse(text: &str) -> Result<Self, InputError> {
        if text.len() > MAX_TEXT {
            return Err(InputError::new("a typed problem is at most 16 MB"));
        }
        statements::read(text)
    }

    /// Whether some statement starts with names and then `in`, or tries to declare in another way.
    pub fn is_likely(text: &str) -> bool {
        let mut starts = text.lines().flat_map(|line| line.split('#').next().unwrap_or_default().split(';'));
        let has_a_set = |start: &str| start.contains(['{', '∈']) || start.contains(" in ") && start.contains("..");
        starts.any(|start| {
            lexer::after_names_and_in(start).is_some()
                || start.trim_start().starts_with(char::is_alphabetic) && has_a_set(start)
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

/// That `name` is no such thing, with the nearest that is.
fn unknown(name: &str, kind: &str, known: impl Iterator<Item = String>) -> String {
    let start = |text: &str| text.chars().take(40).collect::<String>();
    let name = start(name);
    let distance = |other: &String| strsim::osa_distance(&name.to_lowercase(), &start(other).to_lowercase());
    match known.min_by_key(distance) {
        Some(nearest) => format!("there is no {kind} called {name}; the nearest is {}", start(&nearest)),
        None => format!("there is no {kind} called {name}"),
    }
}

fn is_all_different(tokens: tokens::Tokens) -> bool {
    ["alldiff", "alldifferent", "all_different"].iter().any(|word| tokens.is_keyword(word)) && tokens.ahead(1).is('(')
}
