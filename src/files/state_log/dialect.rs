//! One way to understand a solver's prints, and the state that each print then stands for.

use super::names::Numbering;
use super::printed::{Brackets, Printed};
use super::records::Record;
use super::state::State;
use crate::csp::{Domain, Network, PerVar, Value, Var};
use crate::problem::Problem;
use std::borrow::Cow;
use std::sync::Arc;

/// What the values of a print are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// The assignment, and perhaps the domains.
    AssignmentFirst,
    DomainsFirst,
    /// The last value is the domains, and a variable with one value counts as assigned.
    DomainsAlone,
    /// One value holds a pair of a value and a domain for each variable.
    Pairs,
}

#[derive(Clone)]
pub struct Dialect {
    pub problem: Arc<Problem>,
    pub network: Arc<Network>,
    pub layout: Layout,
    pub numbering: Numbering,
    pub zero_is_empty: bool,
    /// What stands on an empty square, if queens are printed as a picture.
    pub empty_square: Option<Printed>,
}

/// How a print says which variable an entry is about.
pub enum Key<'a> {
    Name(&'a Printed),
    Index(usize),
    RowAndColumn(usize, usize),
}

pub type Entries<'a> = Vec<(Var, Key<'a>, Cow<'a, Printed>)>;

/// Why a print does not fit a dialect.
type Misfit = String;

fn quoted(printed: &Printed) -> String {
    format!("\"{:.40}\"", printed.to_string())
}

impl Dialect {
    /// The state, unless it is one to skip. Givens are in it only if they were printed.
    pub fn state(&self, record: &Record, is_first: bool) -> Result<Option<State>, Misfit> {
        let vars = self.problem.vars();
        let mut state = State {
            line: record.line,
            text: record.text.clone(),
            assignment: PerVar::filled(vars, None),
            domains: PerVar::filled(vars, None),
        };
        let values = record.values.as_deref().unwrap_or_default();
        if values.is_empty() {
            return Err("nothing follows the word \"state\"".to_owned());
        }
        if is_skipped(values) {
            return Ok(None);
        }
        let (assignment, domains) = match (self.layout, values) {
            (Layout::AssignmentFirst, [assignment]) => (self.assignment(assignment)?, Vec::new()),
            (Layout::AssignmentFirst, [assignment, domains]) | (Layout::DomainsFirst, [domains, assignment]) => {
                let domains = if self.is_shared_list(domains) { Vec::new() } else { self.entries(domains, false)? };
                (self.assignment(assignment)?, domains)
            }
            (Layout::DomainsAlone, [domains] | [domains, Printed::Null] | [_, domains]) => {
                (Vec::new(), self.entries(domains, false)?)
            }
            (Layout::Pairs, [pairs]) => self.split_pairs(pairs)?,
            _ => return Err(format!("it holds {}", crate::words::count(values.len(), "value"))),
        };
        let mut marked = Vec::new();
        for (var, _, printed) in &assignment {
            match (self.assigned_value(printed), &**printed) {
                (Ok(value), _) => state.assignment[*var] = value,
                (Err(_), Printed::Bool(true)) => marked.push(*var),
                (Err(misfit), _) => return Err(misfit),
            }
        }
        for (var, _, printed) in &domains {
            if state.assignment[*var].is_none() {
                state.domains[*var] = match self.domain(printed, is_first) {
                    Err(_) if self.network.csp.given(*var).is_some() => None,
                    domain => domain?,
                };
            }
        }
        if self.layout == Layout::DomainsAlone {
            if state.has_empty_domain() {
                return Ok(None);
            }
            let is_missing = |&var: &Var| state.domains[var].is_none() && self.network.csp.given(var).is_none();
            if let Some(var) = vars.iter().find(is_missing) {
                return Err(format!("it has neither a value nor a domain for {}", self.problem.name(var)));
            }
            marked.extend(vars.iter().filter(|&var| state.domains[var].is_some_and(|domain| domain.len() == 1)));
        }
        for var in marked {
            let Some(value) = state.domains[var].take().and_then(Domain::single) else {
                return Err(format!("it says that {} is assigned, but not to what", self.problem.name(var)));
            };
            state.assignment[var] = Some(value);
        }
        Ok(Some(state))
    }

    /// One flat list of values, which all the variables share.
    fn is_shared_list(&self, domains: &Printed) -> bool {
        domains
            .items()
            .is_some_and(|items| items.iter().all(|item| self.numbering.value(&self.problem, item).is_some()))
    }

    fn split_pairs<'a>(&self, pairs: &'a Printed) -> Result<(Entries<'a>, Entries<'a>), Misfit> {
        let mut assignment = Vec::new();
        let mut domains = Vec::new();
        for (var, key, pair) in self.entries(pairs, false)? {
            let Some([value, domain @ Printed::Items(..)]) = pair.items() else {
                return Err(format!("{} is not a value and a domain", quoted(&pair)));
            };
            assignment.push((var, key, Cow::Owned(value.clone())));
            domains.push((var, Key::Index(0), Cow::Owned(domain.clone())));
        }
        Ok((assignment, domains))
    }

    fn assignment<'a>(&self, printed: &'a Printed) -> Result<Entries<'a>, Misfit> {
        let Some(empty) = &self.empty_square else { return self.entries(printed, true) };
        let size = self.problem.size();
        let rows = picture(printed, size).ok_or("it is not a picture of the board, as the first state is")?;
        let mut entries = Vec::new();
        for (row, squares) in rows.iter().enumerate() {
            for column in (0..size).filter(|&column| squares[column] != *empty) {
                let (queen, place) = if self.numbering.is_transposed { (column, row) } else { (row, column) };
                let value = Printed::Number(place as i64 + self.numbering.first_value);
                entries.push((Var::from_slot(queen), Key::Index(queen), Cow::Owned(value)));
            }
        }
        self.each_once(entries)
    }

    /// What a map or a list holds for each variable.
    pub fn entries<'a>(&self, printed: &'a Printed, is_assignment: bool) -> Result<Entries<'a>, Misfit> {
        let problem = &*self.problem;
        let named = |key: &'a Printed, value: &'a Printed| match self.numbering.var(problem, key) {
            Some(var) => Ok((var, Key::Name(key), Cow::Borrowed(value))),
            None => Err(format!(
                "{} names no {} of the problem, so rename that key or leave it out",
                quoted(key),
                problem.noun()
            )),
        };
        let entries: Result<Entries<'a>, Misfit> = match printed {
            Printed::Null => Ok(Vec::new()),
            Printed::Map(pairs) => {
                let wanted = pairs.iter().filter(|(key, value)| !self.is_sign(key, value));
                wanted.map(|(key, value)| named(key, value)).collect()
            }
            Printed::Items(_, items) if items.iter().all(|item| self.keyed(item, is_assignment).is_some()) => {
                let pairs = items.iter().filter_map(|item| self.keyed(item, is_assignment));
                pairs.map(|(key, value)| named(key, value)).collect()
            }
            _ => self.by_place(printed, is_assignment),
        };
        self.each_once(entries?)
    }

    /// Whether the entry is for the gap between two cells, as in `'A1*': '<'`. A dash may also be an empty cell, so the
    /// key must name no cell however the rows are counted.
    fn is_sign(&self, key: &Printed, value: &Printed) -> bool {
        let Printed::Text(sign) = value else { return false };
        let names_a_cell = |first_var| Numbering { first_var, ..self.numbering }.var(&self.problem, key).is_some();
        self.problem.board().is_some()
            && matches!(sign.trim(), "" | "-" | "<" | ">" | "^" | "v")
            && key.number().is_none()
            && ![0, 1].into_iter().any(names_a_cell)
    }

    /// The variable and the rest of an item such as `('A', 1)`.
    fn keyed<'a>(&self, item: &'a Printed, is_assignment: bool) -> Option<(&'a Printed, &'a Printed)> {
        let Printed::Items(Brackets::Round, pair) = item else { return None };
        let [key, value] = &pair[..] else { return None };
        let is_keyed = match key.number() {
            _ if self.layout == Layout::Pairs => false,
            Some(_) if is_assignment => self.problem.board().is_none(),
            _ => is_assignment || value.is_container(),
        };
        let is_swapped = is_assignment && self.numbering.is_transposed && self.problem.queen_count().is_some();
        is_keyed.then_some(if is_swapped { (value, key) } else { (key, value) })
    }

    fn by_place<'a>(&self, printed: &'a Printed, is_assignment: bool) -> Result<Entries<'a>, Misfit> {
        let size = self.problem.size();
        let count = self.problem.vars().count();
        let misfit = || format!("{} does not have an entry for each {}", quoted(printed), self.problem.noun());
        if self.problem.board().is_none() {
            let items = printed.items().ok_or_else(misfit)?;
            // A list that is indexed from 1 has a first entry that means nothing.
            let unused = usize::from(items.len() == count + 1);
            let is_stack = is_assignment && items.len() < count;
            if items.len() != count + unused && !is_stack {
                return Err(misfit());
            }
            let entry = |(index, item)| (Var::from_slot(index - unused), Key::Index(index), Cow::Borrowed(item));
            return Ok(items.iter().enumerate().skip(unused).map(entry).collect());
        }
        let mut entries = Vec::with_capacity(count);
        if let Some(cells) = cells(printed, count) {
            for (index, cell) in cells.into_iter().enumerate() {
                entries.push((self.numbering.cell(index / size, index % size), Key::Index(index), cell));
            }
            return Ok(entries);
        }
        for (row, items) in printed.items().filter(|rows| rows.len() == size).ok_or_else(misfit)?.iter().enumerate() {
            for (column, cell) in cells(items, size).ok_or_else(misfit)?.into_iter().enumerate() {
                entries.push((self.numbering.cell(row, column), Key::RowAndColumn(row, column), cell));
            }
        }
        Ok(entries)
    }

    fn each_once<'a>(&self, entries: Entries<'a>) -> Result<Entries<'a>, Misfit> {
        let mut is_seen = PerVar::filled(self.problem.vars(), false);
        match entries.iter().find(|(var, ..)| std::mem::replace(&mut is_seen[*var], true)) {
            Some((var, ..)) => Err(format!("it has two entries for {}", self.problem.name(*var))),
            None => Ok(entries),
        }
    }

    fn value(&self, printed: &Printed) -> Result<Value, Misfit> {
        let misfit = || {
            let mut cause = format!("{} is not a value: those are {}", quoted(printed), self.problem.range_of_values());
            if self.problem.typed().is_some() {
                cause += ". If the solver has its own numbers or names for them, declare those in the \"problem\" line, \
                          and keep the print as it is";
            }
            cause
        };
        self.numbering.value(&self.problem, printed).ok_or_else(misfit)
    }

    fn assigned_value(&self, printed: &Printed) -> Result<Option<Value>, Misfit> {
        if let Some(value) = self.numbering.value(&self.problem, printed) {
            return Ok(Some(value));
        }
        let is_empty = match printed {
            Printed::Null | Printed::Bool(false) => true,
            Printed::Text(text) if matches!(text.trim(), "" | "." | "-" | "_" | "?" | "*") => true,
            _ => printed.number() == Some(-1) || printed.number() == Some(0) && self.zero_is_empty,
        };
        if is_empty { Ok(None) } else { self.value(printed).map(Some) }
    }

    fn domain(&self, printed: &Printed, is_first: bool) -> Result<Option<Domain>, Misfit> {
        let has_digits = self.problem.board().is_some() && self.problem.size() <= 9;
        let digits;
        let items = match printed {
            Printed::Null => return Ok(None),
            Printed::Items(_, items) => &items[..],
            Printed::Text(_) | Printed::Number(_) if has_digits => {
                digits = characters(printed);
                &digits
            }
            _ => std::slice::from_ref(printed),
        };
        let domain = items.iter().map(|item| self.value(item)).collect::<Result<Domain, _>>()?;
        // A faulty undo may put a value back twice. Anywhere else, repeats are the sign of a bitset or of flags.
        if domain.len() < items.len() && (is_first || !printed.is_container()) {
            return Err(format!("{} is not a list of the values that are left", quoted(printed)));
        }
        Ok(Some(domain))
    }
}

/// Whether the print is of a call that has already failed.
pub fn is_skipped(values: &[Printed]) -> bool {
    matches!(values, [Printed::Bool(false), ..] | [_, Printed::Bool(false)])
        || values.iter().all(|value| *value == Printed::Null)
}

fn characters(printed: &Printed) -> Vec<Printed> {
    printed.to_string().chars().map(|symbol| Printed::Text(symbol.into())).collect()
}

/// The items of a list, or the characters of a string, if there are `count` of them.
fn cells(printed: &Printed, count: usize) -> Option<Vec<Cow<'_, Printed>>> {
    let cells: Vec<_> = match printed {
        Printed::Items(_, items) => items.iter().map(Cow::Borrowed).collect(),
        Printed::Text(_) | Printed::Number(_) => characters(printed).into_iter().map(Cow::Owned).collect(),
        _ => return None,
    };
    (cells.len() == count).then_some(cells)
}

/// The squares of `size` rows of `size`.
pub fn picture(printed: &Printed, size: usize) -> Option<Vec<Vec<Printed>>> {
    let rows = printed.items().filter(|rows| rows.len() == size)?;
    rows.iter().map(|row| Some(cells(row, size)?.into_iter().map(Cow::into_owned).collect())).collect()
}
