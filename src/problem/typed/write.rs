//! Any problem as typed text.

use super::quoted;
use super::{Literal, Spot, Typed, is_name};
use crate::csp::{Value, Var};
use crate::input::printable;

/// The colon keeps any title from reading as a declaration, and a `;` would end it.
pub fn title_statement(title: &str) -> String {
    let title = printable(title).replace(';', ",");
    let is_plain = title.starts_with(char::is_alphanumeric)
        && super::lexer::after_names_and_in(&format!("title {title}")).is_none();
    format!("title{} {title}\n", if is_plain { "" } else { ":" })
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
