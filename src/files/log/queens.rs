//! Whether a log of queens counts them, and their rows, from 0 or from 1.

use super::line::{Field, Line, Word};
use crate::csp::{Value, Var, Vars};
use crate::problem::formats::Base;
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueenNumbers {
    count: usize,
    pub columns: Base,
    pub rows: Base,
}

/// The base that puts more of the fields on the board, if one does.
fn likelier_base<'a>(fields: impl Iterator<Item = &'a Field> + Clone, count: usize) -> Option<Base> {
    let uses = |number| fields.clone().filter(|&&field| field.written_number() == Some(number)).count();
    match uses(0).cmp(&uses(count as i64)) {
        Ordering::Greater => Some(Base::Zero),
        Ordering::Less => Some(Base::One),
        Ordering::Equal => None,
    }
}

impl QueenNumbers {
    pub fn settle(head: &[Line], count: usize) -> Self {
        let is_evidence = |line: &&Line| {
            !line.is_cut && !line.is_garbled && matches!(line.word, Word::Assign | Word::Prune | Word::Move)
        };
        let lines = head.iter().filter(is_evidence);
        let columns = likelier_base(lines.clone().filter_map(|line| line.fields.first()), count);
        let rows = likelier_base(lines.clone().flat_map(|line| line.fields.iter().skip(1)), count);
        // Names such as Q1 are ours, and count from 1 however the rows do.
        let has_names = lines.clone().any(|line| matches!(line.fields.first(), Some(Field::Var(_))));
        let columns_if_in_doubt = if has_names { Base::One } else { rows.unwrap_or(Base::One) };
        let columns = columns.unwrap_or(columns_if_in_doubt);
        Self { count, columns, rows: rows.unwrap_or(columns) }
    }

    fn index(self, field: Field, base: Base) -> Option<usize> {
        let index = usize::try_from(field.written_number()?.checked_sub(base as i64)?).ok()?;
        (index < self.count).then_some(index)
    }

    pub fn queen(self, field: Field) -> Option<Var> {
        Vars::listed(self.count).iter().nth(self.index(field, self.columns)?)
    }

    pub fn row(self, field: Field) -> Option<Value> {
        self.index(field, self.rows).map(Value::from_index)
    }

    /// What the log counts from 0, though we count it from 1.
    pub fn counted_from_zero(self) -> Option<&'static str> {
        match (self.columns, self.rows) {
            (Base::Zero, Base::Zero) => Some("queens and rows"),
            (Base::Zero, Base::One) => Some("queens"),
            (Base::One, Base::Zero) => Some("rows"),
            (Base::One, Base::One) => None,
        }
    }
}
