//! The forms that follow a search: the table of domains, the tree, and the list of assignments.

use super::{Brief, Exercise, Field, Form, Grid, MOST_ROWS, conventions};
use crate::replay::{DomainTable, after_node};
use crate::trace::{Event, Outcome};
use crate::words::{count, join};

/// How many letters of domains fit across a page.
const WIDEST: usize = 135;

fn yes_if(condition: bool) -> Field {
    Field::asked(if condition { "yes" } else { "" })
}

impl Exercise {
    pub(super) fn set_search(&mut self, brief: &Brief) -> Result<(), String> {
        let counts = self.trace.counts();
        let nodes = brief.first.map_or(counts.nodes, |first| first.min(counts.nodes));
        let is_whole = brief.first.is_none();
        if nodes > MOST_ROWS || is_whole && self.trace.outcome == Outcome::Limit {
            return Err(format!(
                "{} takes over {MOST_ROWS} assignments here, too many to do by hand: ask for the first few",
                brief.strategy
            ));
        }
        if nodes == 0 {
            return Err("set-up ends this search before any assignment: use the form crossout or arcs".to_owned());
        }
        let table = DomainTable::new(&self.trace, 0..=nodes);
        let (grid, how) = match brief.form {
            Form::Table if self.trace.never_prunes() => {
                (self.clashes(&table), "Write a row for each assignment, with what it clashes with, if anything.")
            }
            Form::Table if self.fits_across(&table) => {
                (self.columns(&table), "Write a row for each assignment, with only the domains that it changes.")
            }
            Form::Table => (
                self.changes(&table),
                "Write a row for each assignment, with each domain that it changes as it then is.",
            ),
            Form::Tree => (
                self.list(&table),
                "Draw the search tree: a node for each assignment, left to right as tried. Put a square round each dead end.",
            ),
            _ => (self.list(&table), "List the assignments in the order in which they are made, also those that fail."),
        };
        self.grid = grid.open_ended(is_whole || nodes < brief.first.unwrap_or(0));
        self.tree = (brief.form == Form::Tree).then(|| after_node(&self.trace, nodes));
        // The worked row shows how an answer is written.
        let worked = self.grid.rows.len() + 1 - nodes as usize - usize::from(nodes == 1);
        for row in self.grid.rows.iter_mut().take(if self.tree.is_some() { 0 } else { worked }) {
            *row = row.drain(..).map(Field::worked).collect();
        }
        if brief.form == Form::Table && !self.trace.never_prunes() && !self.fits_across(&table) {
            self.start = Some(self.trace.events.seek(after_node(&self.trace, 0)));
        }
        let is_set_up = brief.form == Form::Table && !self.trace.never_prunes();
        let ending =
            brief.first.map(|first| format!(" Stop after {}.", count(first, "assignment"))).unwrap_or_default();
        self.rules = conventions::of_search(&self.trace, format!("{how}{ending}"), is_set_up, is_whole);

        if is_whole {
            self.totals = vec![
                ("Assignments".into(), counts.nodes.to_string()),
                ("Backtracks".into(), counts.backtracks.to_string()),
            ];
            self.summary = format!(
                "{}, {}; {}",
                count(counts.nodes, "assignment"),
                count(counts.backtracks, "backtrack"),
                self.solution()
            );
        } else {
            self.summary = join(table.rows[1..].iter().map(|row| &row.label), ", ");
        }
        Ok(())
    }

    fn solution(&self) -> String {
        let Some(board) = self.trace.events.first_where(|board| board.counts.solutions > 0) else {
            return "no solution".to_owned();
        };
        let problem = &self.trace.problem;
        let values = board.vars().iter().filter_map(|var| Some((var, board.value(var)?)));
        match problem.board() {
            Some(puzzle) => {
                let digits: Vec<String> = values.map(|entry| problem.value(entry.1)).collect();
                join(digits.chunks(puzzle.size()).map(|row| row.concat()), " / ")
            }
            None => join(values.map(|(var, value)| problem.assignment(var, value)), ", "),
        }
    }

    fn fits_across(&self, table: &DomainTable) -> bool {
        let width =
            |&var: &_| self.domain(self.trace.csp().declared[var]).len().max(self.trace.problem.name(var).len()) + 2;
        table.columns.iter().map(width).sum::<usize>() <= WIDEST
    }

    /// Which domain empties first under arc consistency depends on the order of the arcs, so only the dead end is asked.
    fn is_fixed(&self, dead_end: bool) -> bool {
        !dead_end || !self.trace.apparent_strategy().inference.cascades()
    }

    fn columns(&self, table: &DomainTable) -> Grid {
        let names = self.trace.problem.names(table.columns.iter().copied());
        let headings = [vec!["assignment".to_owned()], names, vec!["dead end?".to_owned()]].concat();
        let rows = table.rows.iter().enumerate().map(|(node, row)| {
            let domains = row.entries.iter().map(|entry| {
                let text = if entry.assigned { "–".to_owned() } else { self.domain(entry.domain) };
                let text = if self.is_fixed(row.dead_end) { text } else { String::new() };
                Field::Answer { text, is_asked: node == 0 || entry.changed && !entry.assigned }
            });
            [Field::asked(&row.label)].into_iter().chain(domains).chain([yes_if(row.dead_end)]).collect()
        });
        Grid { headings, rows: rows.collect(), spare: 0 }
    }

    fn changes(&self, table: &DomainTable) -> Grid {
        let rows = table.rows[1..].iter().map(|row| {
            let changed = table
                .columns
                .iter()
                .zip(&row.entries)
                .filter(|(_, entry)| entry.changed && !entry.assigned && self.is_fixed(row.dead_end));
            vec![
                Field::asked(&row.label),
                Field::asked(self.domains(changed.map(|(&var, entry)| (var, entry.domain)))),
                yes_if(row.dead_end),
            ]
        });
        Grid {
            headings: ["assignment", "domains that change", "dead end?"].map(str::to_owned).into(),
            rows: rows.collect(),
            spare: 0,
        }
    }

    fn clashes(&self, table: &DomainTable) -> Grid {
        let rows = (1..).zip(&table.rows[1..]).map(|(node, row)| {
            let clash = match self.trace.events.at(after_node(&self.trace, node)) {
                Some(Event::Conflict { other, .. }) => self.trace.problem.name(other),
                _ => String::new(),
            };
            vec![Field::asked(&row.label), Field::asked(clash)]
        });
        Grid { headings: ["assignment", "clashes with"].map(str::to_owned).into(), rows: rows.collect(), spare: 0 }
    }

    fn list(&self, table: &DomainTable) -> Grid {
        let rows = table.rows[1..].iter().map(|row| vec![Field::asked(&row.label), yes_if(row.dead_end)]);
        Grid { headings: ["assignment", "dead end?"].map(str::to_owned).into(), rows: rows.collect(), spare: 0 }
    }
}
