//! How a solver names the problem's variables and values.

use super::printed::Printed;
use crate::csp::{PerVar, Value, Var};
use crate::problem::{Problem, Typed};
use std::sync::Arc;

/// What a log's numbers mean, which no one line can tell.
#[derive(Clone, Copy)]
pub struct Numbering {
    /// The number of the first row, column or variable.
    pub first_var: i64,
    /// The number of the first value of a board, or of a queen.
    pub first_value: i64,
    /// Whether `12` is a row and a column, and not a place in reading order.
    pub joins_digits: bool,
    /// Whether the column comes before the row.
    pub is_transposed: bool,
}

impl Numbering {
    pub fn cell(self, row: usize, column: usize) -> Var {
        if self.is_transposed { Var::at(column, row) } else { Var::at(row, column) }
    }

    pub fn var(self, problem: &Problem, key: &Printed) -> Option<Var> {
        let place = |number: i64, count: usize| {
            usize::try_from(number.checked_sub(self.first_var)?).ok().filter(|&place| place < count)
        };
        let size = problem.size();
        if let Some(typed) = problem.typed() {
            return match key.number() {
                Some(number) => place(number, size).map(Var::from_slot),
                None if problem.queen_count().is_some() => {
                    let number = key.to_string().trim_start_matches(|symbol: char| !symbol.is_ascii_digit()).parse();
                    place(number.ok()?, size).map(Var::from_slot)
                }
                None => named_var(typed, &key.to_string()),
            };
        }
        let cell = |row, column| Some(self.cell(place(row, size)?, place(column, size)?));
        if let Some([row, column]) = key.items() {
            return cell(row.number()?, column.number()?);
        }
        match key.number() {
            Some(number) if self.joins_digits => return cell(number / 10, number % 10),
            Some(number) => return place(number, size * size).map(|place| self.cell(place / size, place % size)),
            None => {}
        }
        let Printed::Text(name) = key else { return None };
        let mut numbers = name.split(|symbol: char| !symbol.is_ascii_digit()).filter(|digits| !digits.is_empty());
        match (numbers.next()?, numbers.next(), numbers.next()) {
            (row, Some(column), None) => cell(row.parse().ok()?, column.parse().ok()?),
            (both, None, _) if both.len() == 2 && size <= 9 => cell(both[..1].parse().ok()?, both[1..].parse().ok()?),
            (column, None, _) => {
                let &[letter] = name.strip_suffix(column)?.as_bytes() else { return None };
                cell(i64::from(letter.to_ascii_uppercase()) - i64::from(b'A') + self.first_var, column.parse().ok()?)
            }
            _ => None,
        }
    }

    pub fn value(self, problem: &Problem, printed: &Printed) -> Option<Value> {
        let Problem::Typed(typed) = problem else {
            let place = usize::try_from(printed.number()?.checked_sub(self.first_value)?).ok()?;
            return (place < problem.size()).then(|| Value::from_index(place));
        };
        let text = printed.to_string();
        let loosely = || only_match(typed.values.iter().map(ToString::to_string), &text).map(Value::from_index);
        let as_truth =
            || if let Printed::Bool(truth) = *printed { typed.value(if truth { "1" } else { "0" }) } else { None };
        typed.value(&text).or_else(loosely).or_else(as_truth)
    }
}

fn named_var(typed: &Typed, name: &str) -> Option<Var> {
    typed.var(name).or_else(|| only_match(typed.names.iter().cloned(), name).map(Var::from_slot))
}

/// The place of the one name that differs from `text` only in case, in punctuation, or by an enum's class.
fn only_match(names: impl Iterator<Item = String>, text: &str) -> Option<usize> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '_', '\'', '"'], "");
    let member = match text.rsplit_once('.') {
        Some((class, member)) if class.starts_with(char::is_alphabetic) => member,
        _ => text,
    };
    let wanted = plain(member);
    let mut matches = names.enumerate().filter(|(_, name)| plain(name) == wanted);
    let (place, _) = matches.next()?;
    matches.next().is_none().then_some(place)
}

/// The student's own names, for messages.
#[derive(Clone)]
pub struct OwnNames {
    pub problem: Arc<Problem>,
    pub(super) vars: PerVar<Option<String>>,
    pub(super) first_value: i64,
}

impl OwnNames {
    pub fn var(&self, var: Var) -> String {
        self.vars[var].clone().unwrap_or_else(|| self.problem.name(var))
    }

    /// The first mention of a variable, with the name that it has in our pictures if that is another.
    pub fn introduced(&self, var: Var) -> String {
        let own = self.var(var);
        let ours = self.problem.name(var);
        if own == ours { own } else { format!("{own} [{ours}]") }
    }

    pub fn value(&self, value: Value) -> String {
        if self.first_value == 0 { value.index().to_string() } else { self.problem.value(value) }
    }

    pub fn assignment(&self, var: Var, value: Value) -> String {
        format!("{} = {}", self.var(var), self.value(value))
    }
}
