//! How a log writes its cells, and what each line then says.

use super::line::{Field, Flag, Line, Word};
use super::queens::QueenNumbers;
use crate::csp::{DirectedArc, Domain, Network, Value, Var};
use crate::problem::formats::Base;
use crate::problem::{Cell, Clue, Problem, Sign};
use crate::trace::{Event, MoveKind, Reason};

/// What an event's line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Said {
    Event(Event),
    /// An assign of a number that is no value of the board. It is marked as a fault, and not skipped as debug output.
    OffValue(Var, i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub size: usize,
    pub base: Base,
    /// Whether a cell is one field, as `A4` and a flat index are.
    is_short: bool,
    /// The first field of an event, and whether it stood in brackets, to write other cells alike.
    sample: Option<(Field, bool)>,
    queens: Option<QueenNumbers>,
}

impl Notation {
    /// For lines whose names have been looked up already.
    pub fn named(head: &[Line], problem: &Problem) -> Self {
        let queens = problem.queen_count().map(|count| QueenNumbers::settle(head, count));
        Self { size: 0, base: Base::Zero, is_short: true, sample: None, queens }
    }

    pub fn is_named(self) -> bool {
        self.size == 0
    }

    /// What a log of queens counts from 0, though we count it from 1.
    pub fn counted_from_zero(self) -> Option<&'static str> {
        self.queens?.counted_from_zero()
    }

    /// The notations that read most of `lines`. There are two, if the lines do not tell where rows count from.
    pub fn settle(lines: &[Line], size: usize, base: Option<Base>) -> Vec<Self> {
        let whole = || lines.iter().filter(|line| !line.is_cut);
        let word = if whole().any(|line| line.word == Word::Assign) { Word::Assign } else { Word::Move };
        let assigns = |fields| {
            whole().filter(|line| line.word == word && !line.is_garbled && line.fields.len() == fields).count()
        };
        let readable = |notation: Self| {
            whole().filter(|line| notation.said(line).is_some() || notation.clue(line).is_some()).count()
        };
        let with = |base, is_short| Self { size, base, is_short, sample: None, queens: None };
        let is_short = match (assigns(2), assigns(3)) {
            (0, 0) => {
                readable(with(Base::Zero, true))
                    > readable(with(Base::Zero, false)).max(readable(with(Base::One, false)))
            }
            (short, long) => short > long,
        };
        let [zero, one] = [Base::Zero, Base::One].map(|base| with(base, is_short));
        let differ = || whole().any(|line| zero.said(line) != one.said(line) || zero.clue(line) != one.clue(line));
        let best = match (base, readable(zero).cmp(&readable(one))) {
            (Some(base), _) => vec![with(base, is_short)],
            (_, std::cmp::Ordering::Less) => vec![one],
            (_, std::cmp::Ordering::Equal) if differ() => vec![zero, one],
            _ => vec![zero],
        };
        best.into_iter().map(|notation| Self { sample: notation.sample_of(lines), ..notation }).collect()
    }

    fn sample_of(self, lines: &[Line]) -> Option<(Field, bool)> {
        let line = lines.iter().find(|line| line.word != Word::Solution && self.said(line).is_some())?;
        let before_the_cell = line.text.iter().take_while(|byte| !byte.is_ascii_digit());
        Some((*line.fields.first()?, before_the_cell.last() == Some(&b'(')))
    }

    /// Takes a cell off the front of `fields`.
    fn cell(self, fields: &mut &[Field], is_short: bool) -> Option<Cell> {
        if let Some(queens) = self.queens {
            return queens.queen(*fields.split_off_first()?).map(Cell);
        }
        let size = self.size as i64;
        let base = self.base as i64;
        let (row, column, first) = match *fields.split_off_first()? {
            Field::Var(var) => return Some(Cell(var)),
            Field::Value(_) => return None,
            _ if self.is_named() => return None,
            Field::RowColumn(row, column) => (row, column, 1),
            Field::Lettered { number, digits: 2, .. } if size <= 9 => (number / 10, number % 10, base),
            Field::Lettered { letter, number, .. } if is_short => {
                (i64::from(letter.to_ascii_uppercase() - b'A') + 1, number, 1)
            }
            Field::Number(index) if is_short => (index.div_euclid(size), index.rem_euclid(size), 0),
            Field::Number(row) | Field::Lettered { number: row, .. } => (row, number(fields.split_off_first()?)?, base),
        };
        let index = |number: i64| usize::try_from(number.checked_sub(first)?).ok().filter(|&index| index < self.size);
        Some(Cell::new(index(row)?, index(column)?))
    }

    /// The cell that `fields` name, if they hold nothing else.
    fn last_cell(self, mut fields: &[Field], is_short: bool) -> Option<Cell> {
        let cell = self.cell(&mut fields, is_short)?;
        if fields.is_empty() { Some(cell) } else { None }
    }

    fn value(self, field: &Field) -> Option<Value> {
        if let Some(queens) = self.queens {
            queens.row(*field)
        } else if let Field::Value(value) = *field {
            Some(value)
        } else {
            Value::new(number(field)?.try_into().ok()?, self.size)
        }
    }

    /// What the line says, if it is an event of this board.
    pub fn said(self, line: &Line) -> Option<Said> {
        if line.is_garbled || line.is_about_the_puzzle() {
            return None;
        }
        let mut rest = &line.fields[..];
        if line.word == Word::Solution {
            return rest.is_empty().then_some(Said::Event(Event::Solution));
        }
        let Cell(var) = self.cell(&mut rest, self.is_short)?;
        Some(Said::Event(match (line.word, rest) {
            (Word::Assign, [field]) => match self.value(field) {
                Some(value) => Event::Assign { var, value, steered: line.flag == Some(Flag::Steered), weight: 0 },
                None => return Some(Said::OffValue(var, field.written_number()?)),
            },
            (Word::Prune, [_, ..]) => {
                let values = rest.iter().map(|field| self.value(field)).collect::<Option<Domain>>()?;
                Event::Prune { var, values, reason: Reason::Unstated }
            }
            (Word::Move, [field]) => {
                let kind = match line.flag {
                    Some(Flag::Steered) => MoveKind::Steered,
                    Some(Flag::Restart) => MoveKind::Restart,
                    Some(Flag::Jumped) | None => MoveKind::Best,
                };
                Event::Move { var, value: self.value(field)?, broken: 0, kind }
            }
            (Word::Wipeout, []) => Event::Wipeout { var },
            (Word::Backtrack, []) => Event::Backtrack { var, jumped: line.flag == Some(Flag::Jumped) },
            (Word::Conflict, _) => {
                let Cell(other) = self.last_cell(rest, self.is_short)?;
                Event::Conflict { var, other }
            }
            _ => return None,
        }))
    }

    /// The arc of a `revise` line, if the problem has it.
    pub fn revision(self, line: &Line, network: &Network) -> Option<Said> {
        if line.is_garbled {
            return None;
        }
        let mut rest = &line.fields[..];
        let mut vars = Vec::new();
        while !rest.is_empty() {
            let Cell(var) = self.cell(&mut rest, self.is_short)?;
            vars.push(var);
        }
        let (&var, others) = vars.split_first()?;
        let is_meant = |arc: &&DirectedArc| {
            network.partners(**arc).count() == others.len()
                && network.partners(**arc).all(|other| others.contains(&other))
        };
        Some(Said::Event(Event::Revise { var, link: network.arcs().from(var).iter().find(is_meant)?.link }))
    }

    /// The given or the sign that the line states. Such lines are often the lecturer's and not the student's, so their
    /// own length tells how they write a cell.
    pub fn clue(self, line: &Line) -> Option<Clue> {
        if line.is_garbled || !line.is_about_the_puzzle() {
            return None;
        }
        let mut rest = &line.fields[..];
        let is_short = line.fields.len() == 2;
        let cell = self.cell(&mut rest, is_short)?;
        match (line.word, rest) {
            (Word::Given, [field]) => Some(Clue::Given(cell, self.value(field)?)),
            (Word::Less, _) => {
                let greater = self.last_cell(rest, is_short)?;
                Some(Clue::Sign(Sign { less: cell, greater }))
            }
            _ => None,
        }
    }

    /// The cell as the log would write it, unless that is how we write it too.
    pub fn spelling(self, var: Var) -> Option<String> {
        let cell = Cell(var);
        let row = cell.row() + self.base as usize;
        let column = cell.column() + self.base as usize;
        Some(match self.sample? {
            (Field::RowColumn(..) | Field::Var(_) | Field::Value(_), _) => return None,
            (Field::Lettered { letter, digits: 2, .. }, _) if self.size <= 9 => {
                format!("{}{row}{column}", letter as char)
            }
            (Field::Lettered { letter, .. }, _) if self.is_short => {
                let mut alphabet = if letter.is_ascii_lowercase() { 'a'..='z' } else { 'A'..='Z' };
                format!("{}{}", alphabet.nth(cell.row())?, cell.column() + 1)
            }
            (Field::Lettered { letter, .. }, _) => format!("{}{row},{column}", letter as char),
            (Field::Number(_), _) if self.is_short => format!("cell {}", cell.row() * self.size + cell.column()),
            (Field::Number(_), true) => format!("({row}, {column})"),
            (Field::Number(_), false) => format!("{row} {column}"),
        })
    }
}

fn number(field: &Field) -> Option<i64> {
    if let Field::Number(number) = *field { Some(number) } else { None }
}
