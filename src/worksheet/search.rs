//! The forms that follow a search: the table of domains, the tree, and the list of assignments.

use super::Prose;
use super::{EVENTS, Exercise, Form, Item, Key, MOST_ROWS, SheetEntry, ShortQuestion, Task, conventions};
use crate::csp::Var;
use crate::replay::{DomainEntry, DomainTable, TableRow, after_node};
use crate::trace::{Event, Outcome, Position};
use crate::words::{count, join};
use std::collections::BTreeSet;

/// How many letters of domains fit across a page.
const WIDEST: usize = 135;

impl Exercise {
    pub(super) fn set_search(&mut self, task: Task) -> Result<(), String> {
        let nodes = self.nodes_on_sheet(task)?;
        let table = DomainTable::new(&self.trace, 0..=nodes);
        let has_domains = task.form == Form::Table && !self.trace.never_prunes();
        let noun = self.trace.problem.noun();
        let naming_clashes =
            format!("Write a row for each assignment, with every other {noun} of each constraint that it breaks.");
        let (key, how) = match task.form {
            Form::Table if self.trace.never_prunes() => (self.clashes(nodes), naming_clashes.as_str()),
            Form::Table if self.fits_across(&table) => {
                (self.columns(&table), "Write a row for each assignment, with only the domains that it changes.")
            }
            Form::Table => {
                self.start = Some(self.after(0));
                (
                    self.changes(&table),
                    "Write a row for each assignment, with each domain that it changes as it then is.",
                )
            }
            Form::Tree => (
                self.list(&table),
                "Draw the search tree: a node for each assignment, left to right as tried. Put a square round each dead end.",
            ),
            Form::List | Form::Crossout | Form::Arcs => {
                (self.list(&table), "List the assignments in the order in which they are made, also those that fail.")
            }
        };
        self.key = key;
        self.worked = 0..after_node(&self.trace, nodes);
        self.key.is_open_ended = task.first != Some(nodes);
        if task.form == Form::Tree {
            self.tree = Some(after_node(&self.trace, nodes));
        } else {
            // The first assignment is worked, unless it is the only one.
            let asked_rows = (nodes as usize - 1).max(1);
            self.key.work_first_rows(self.key.rows.len() - asked_rows);
        }

        let mut how = how.to_owned();
        if has_domains && self.strategy().inference().cascades() {
            how += " At a dead end, write no domains.";
        }
        if let Some(first) = task.first {
            how += &format!(" Stop after {}.", count(first, "assignment"));
            self.summary = join(table.rows[1..].iter().map(|row| &row.label), ", ").into();
        } else {
            self.sum_up_search();
        }
        let mut by_hand = self.hand_choices();
        by_hand.retain(|choice| choice.node <= nodes);
        self.rules = conventions::of_search(self, how, &by_hand, has_domains, task.first.is_none());
        Ok(())
    }

    fn nodes_on_sheet(&self, task: Task) -> Result<u64, String> {
        let recorded = self.trace.counts().nodes;
        let nodes = task.first.map_or(recorded, |first| first.min(recorded));
        if nodes > MOST_ROWS {
            return Err(format!(
                "{} takes over {MOST_ROWS} assignments here, too many to do by hand: ask for the first few",
                self.strategy()
            ));
        }
        let is_cut_short = self.trace.outcome == Outcome::Limit && self.trace.steps() >= EVENTS;
        if is_cut_short && nodes == recorded {
            return Err("these assignments take too much propagation to do by hand: ask for fewer".to_owned());
        }
        if nodes == 0 {
            return Err("set-up ends this search before any assignment: use the form crossout or arcs".to_owned());
        }
        Ok(nodes)
    }

    fn sum_up_search(&mut self) {
        let counts = self.trace.counts();
        self.key.totals = vec![
            (ShortQuestion::Assignments, SheetEntry::Count(counts.nodes)),
            (ShortQuestion::Backtracks, SheetEntry::Count(counts.backtracks)),
        ];
        if self.strategy().all {
            self.key.totals.push((ShortQuestion::Solutions, SheetEntry::Count(counts.solutions)));
        }
        let steps = (1..).zip(self.trace.events.after(0)).filter(|(_, event)| matches!(event, Event::Solution));
        let solutions: Vec<String> = steps.map(|(step, _)| self.solution(&self.trace.events.seek(step))).collect();
        let found = match &solutions[..] {
            [] => Prose::from("no solution"),
            [only] => only.clone().into(),
            several => Prose::list(several.to_vec()).after(&format!("{}: ", count(several.len(), "solution"))),
        };
        self.summary =
            found.after(&format!("{}, {}; ", count(counts.nodes, "assignment"), count(counts.backtracks, "backtrack")));
    }

    fn solution(&self, board: &Position) -> String {
        let problem = &self.trace.problem;
        let values = board.vars().iter().filter_map(|var| Some((var, board.value(var)?)));
        match problem.board() {
            Some(puzzle) => {
                let digits: Vec<String> = values.map(|(_, value)| problem.value(value)).collect();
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

    /// The position once an assignment has done its pruning. Node 0 is the set-up.
    pub(super) fn after(&self, node: u64) -> Position {
        self.trace.events.seek(after_node(&self.trace, node))
    }

    pub(super) fn assignment(&self, node: u64) -> SheetEntry {
        self.after(node)
            .path
            .last()
            .map_or(SheetEntry::Start, |choice| SheetEntry::Assignment(choice.var, choice.value))
    }

    /// Which domain empties first under arc consistency depends on the order of the arcs, so only the dead end is asked.
    pub(super) fn has_fixed_domains(&self, row: &TableRow) -> bool {
        !row.dead_end || !self.strategy().inference().cascades()
    }

    /// An assignment, what follows from it, and whether that is a dead end.
    fn row(&self, node: u64, row: &TableRow, between: impl IntoIterator<Item = Item>) -> Vec<Item> {
        let mut items = vec![self.assignment(node).asked()];
        items.extend(between);
        items.push(SheetEntry::DeadEnd(row.dead_end).asked());
        items
    }

    fn columns(&self, table: &DomainTable) -> Key {
        let names = self.trace.problem.names(table.columns.iter().copied());
        let headings = [vec!["assignment".to_owned()], names, vec!["dead end?".to_owned()]].concat();
        let rows = (0..).zip(&table.rows).map(|(node, row)| {
            let domain = |entry: &DomainEntry| {
                if !self.has_fixed_domains(row) {
                    SheetEntry::Undetermined.asked_if(false)
                } else if entry.assigned {
                    SheetEntry::Assigned.asked_if(false)
                } else {
                    SheetEntry::Domain(entry.domain).asked_if(node == 0 || entry.changed)
                }
            };
            self.row(node, row, row.entries.iter().map(domain))
        });
        Key { headings, rows: rows.collect(), ..Key::default() }
    }

    fn changes(&self, table: &DomainTable) -> Key {
        let rows = (1..).zip(&table.rows[1..]).map(|(node, row)| {
            let changed = table.columns.iter().zip(&row.entries).filter(|(_, entry)| entry.changed && !entry.assigned);
            let domains = if self.has_fixed_domains(row) {
                SheetEntry::Domains(changed.map(|(&var, entry)| (var, entry.domain)).collect()).asked()
            } else {
                SheetEntry::Undetermined.asked_if(false)
            };
            self.row(node, row, [domains])
        });
        Key::new(&["assignment", "domains that change", "dead end?"], rows.collect())
    }

    /// The run names only the first cause of a clash, and a student may rightly name any, so the key has them all.
    fn clashes(&self, nodes: u64) -> Key {
        let network = &self.trace.network;
        let rows = (1..=nodes).map(|node| {
            let board = self.after(node);
            let latest = board.path.last().into_iter();
            let broken = latest.flat_map(|choice| network.broken_from(choice.var, |other| board.value(other)));
            let causes: BTreeSet<Var> = broken.flat_map(|arc| network.partners(arc)).collect();
            vec![self.assignment(node).asked(), SheetEntry::Variables(causes.into_iter().collect()).asked()]
        });
        Key::new(&["assignment", "clashes with"], rows.collect())
    }

    fn list(&self, table: &DomainTable) -> Key {
        let rows = (1..).zip(&table.rows[1..]).map(|(node, row)| self.row(node, row, []));
        Key::new(&["assignment", "dead end?"], rows.collect())
    }
}
