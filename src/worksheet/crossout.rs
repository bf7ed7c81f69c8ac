//! Printed domains, to be struck after each of a few assignments.

use super::conventions::{self, Columns};
use super::{Exercise, Item, Key, SheetEntry, ShortQuestion, Task, Warning};
use crate::csp::Var;
use crate::replay::{DomainEntry, DomainTable, TableRow, after_node};
use crate::words::join;

const USUAL_ASSIGNMENTS: usize = 2;
const MOST_ASSIGNMENTS: usize = 6;

/// A column of the sheet: the domains after the set-up, or after an assignment.
struct SheetColumn {
    node: u64,
    /// Whether the heading names the assignment. One that the strategy chooses is not named, as a choice of the
    /// smallest value left would tell which values have gone before it.
    is_named: bool,
    row: TableRow,
}

impl Exercise {
    pub(super) fn set_crossout(&mut self, task: Task) -> Result<(), String> {
        let columns = self.crossout_columns(task.first)?;
        let vars: Vec<Var> = self.trace.events.seek(0).open_vars().collect();
        let last = &columns[columns.len() - 1];
        let is_pruned = |entry: &DomainEntry| entry.changed && !entry.assigned;
        let has_set_up = columns.len() == 1 || columns[0].row.entries.iter().any(is_pruned);
        let first_shown = if has_set_up { 0 } else { 1 };
        let shown = first_shown..columns.len();

        let mut headings = vec![self.trace.problem.noun().to_owned()];
        headings.extend(shown.clone().map(|depth| match &columns[depth] {
            SheetColumn { node: 0, .. } => "before any assignment".to_owned(),
            SheetColumn { is_named: true, row, .. } => format!("after {}", row.label),
            _ => format!("after assignment {depth}"),
        }));
        let rows = vars.iter().enumerate().map(|(index, &var)| {
            let mut items = vec![SheetEntry::Variables(vec![var]).printed()];
            items.extend(shown.clone().map(|depth| self.domain_at(&columns[..=depth], index, var)));
            items
        });
        let chosen = columns.iter().enumerate().skip(1).filter(|(_, column)| !column.is_named);
        let mut totals: Vec<_> =
            chosen.map(|(depth, column)| (ShortQuestion::AssignmentAt(depth), self.assignment(column.node))).collect();
        let layout = Columns { has_set_up, has_assignments: columns.len() > 1, has_choices: !totals.is_empty() };
        totals.push((ShortQuestion::IsADomainEmpty, SheetEntry::YesOrNo(last.row.dead_end)));
        self.key = Key { headings, rows: rows.collect(), is_open_ended: false, totals };
        self.worked = 0..after_node(&self.trace, last.node);
        self.rules = conventions::of_crossout(&self.trace, layout);

        let made = join(columns[1..].iter().map(|column| format!("{};  ", column.row.label)), "");
        let open = vars.iter().zip(&last.row.entries).filter(|(_, entry)| !entry.assigned);
        let left = self.domains(open.map(|(&var, entry)| (var, entry.domain)));
        self.summary = if self.is_fixed(last) { left } else { "a domain is empty".into() }.after(&made);
        if !columns.iter().any(|column| column.row.entries.iter().any(is_pruned)) {
            self.warnings.push(Warning::NothingPruned);
        }
        Ok(())
    }

    /// The set-up, the assignments in force at the last choice made by hand, and as many more as are wanted.
    fn crossout_columns(&mut self, first: Option<u64>) -> Result<Vec<SheetColumn>, String> {
        let by_hand = self.hand_choices();
        let last_by_hand = by_hand.last().map_or(0, |choice| choice.node);
        let path = self.after(last_by_hand).path;
        let usual = if by_hand.is_empty() { USUAL_ASSIGNMENTS } else { path.len() };
        let wanted = first.map_or(usual, |first| usize::try_from(first).unwrap_or(usize::MAX));
        if wanted > MOST_ASSIGNMENTS {
            return Err(format!("a sheet has room to cross out after {MOST_ASSIGNMENTS} assignments"));
        }
        if path.iter().filter(|choice| choice.steered).count() < by_hand.len() {
            self.warnings.push(Warning::UndoneChoice);
        }

        let in_force = path.iter().map(|choice| self.trace.events.seek(choice.step).counts.nodes);
        let nodes = [0].into_iter().chain(in_force).chain(last_by_hand + 1..=self.trace.counts().nodes);
        let mut columns: Vec<SheetColumn> = Vec::new();
        for node in nodes.take(wanted + 1) {
            // A value that is reached by backtracking cannot be worked out from the column before it.
            let is_retry = columns.last().is_some_and(|previous| node > previous.node + 1);
            let is_named = is_retry || by_hand.iter().any(|choice| choice.node == node);
            let row = DomainTable::new(&self.trace, node..=node).rows.remove(0);
            let is_final = row.dead_end || row.entries.iter().all(|entry| entry.assigned);
            columns.push(SheetColumn { node, is_named, row });
            if is_final {
                break;
            }
        }
        Ok(columns)
    }

    /// The sheet gives no order for the set-up, so what has gone by a dead end there is not fixed either.
    fn is_fixed(&self, column: &SheetColumn) -> bool {
        self.has_fixed_domains(&column.row) && !(column.row.dead_end && column.node == 0)
    }

    /// The domain of the `index`th variable in the last of `columns`.
    fn domain_at(&self, columns: &[SheetColumn], index: usize, var: Var) -> Item {
        let column = &columns[columns.len() - 1];
        let domain = column.row.entries[index].domain;
        let assigned_in = columns.iter().find(|earlier| earlier.row.entries[index].assigned);
        match (assigned_in, domain.single()) {
            (Some(SheetColumn { is_named: true, .. }), Some(value)) => SheetEntry::Holds(value).printed(),
            _ => {
                let printed = self.trace.csp().declared[var];
                SheetEntry::Crossout { printed, struck: printed - domain }.asked_if(self.is_fixed(column))
            }
        }
    }
}
