//! Printed domains, to be struck after each of some given assignments.

use super::{Brief, Exercise, Field, Grid, conventions};
use crate::replay::{DomainTable, Entry};
use crate::trace::Event;
use crate::words::join;

const USUAL_ASSIGNMENTS: u64 = 2;
const MOST_ASSIGNMENTS: u64 = 6;

impl Exercise {
    pub(super) fn set_crossout(&mut self, brief: &Brief) -> Result<(), String> {
        let trace = &self.trace;
        let steered =
            trace.events.after(0).filter(|event| matches!(event, Event::Assign { steered: true, .. })).count() as u64;
        let wanted = brief.first.unwrap_or(if steered > 0 { steered } else { USUAL_ASSIGNMENTS });
        if wanted > MOST_ASSIGNMENTS {
            return Err(format!("a sheet has room to cross out after {MOST_ASSIGNMENTS} assignments"));
        }
        let mut table = DomainTable::new(trace, 0..=wanted.min(trace.counts().nodes));
        if let Some(dead) = table.rows.iter().position(|row| row.dead_end) {
            if (dead as u64) < steered.min(wanted) {
                return Err(format!("{} is a dead end, so no assignment can follow it", table.rows[dead].label));
            }
            table.rows.truncate(dead + 1);
        }
        let has_set_up = table.rows.len() == 1 || table.rows[0].entries.iter().any(|entry| entry.changed);
        let stages = &table.rows[usize::from(!has_set_up)..];

        let label = |label: &String| {
            if label == "start" { "before any assignment".to_owned() } else { format!("after {label}") }
        };
        let headings =
            [trace.problem.noun().to_owned()].into_iter().chain(stages.iter().map(|row| label(&row.label))).collect();
        let rows = table.columns.iter().enumerate().map(|(column, &var)| {
            let field = |&Entry { domain, assigned, .. }: &Entry| match assigned {
                true => Field::Printed(format!("= {}", self.domain(domain))),
                false => {
                    let values = trace.csp().declared[var].into_iter();
                    Field::Values(values.map(|value| (trace.problem.value(value), !domain.contains(value))).collect())
                }
            };
            [Field::Printed(trace.problem.name(var))]
                .into_iter()
                .chain(stages.iter().map(|row| field(&row.entries[column])))
                .collect()
        });
        let grid = Grid { headings, rows: rows.collect(), spare: 0 };

        let last = &stages[stages.len() - 1];
        let open = table.columns.iter().zip(&last.entries).filter(|entry| !entry.1.assigned);
        let made = join(table.rows[1..].iter().map(|row| format!("{};  ", row.label)), "");
        self.summary = format!("{made}{}", self.domains(open.map(|(&var, entry)| (var, entry.domain))));
        let verdict = match last.dead_end {
            true if brief.strategy.inference.cascades() => {
                "yes (which domain empties depends on the order, so take any)"
            }
            true => "yes",
            false => "no",
        };
        self.totals = vec![("Is a domain empty at the end?".to_owned(), verdict.to_owned())];
        self.rules = conventions::of_crossout(trace, has_set_up, table.rows.len() > 1);
        self.grid = grid;
        Ok(())
    }
}
