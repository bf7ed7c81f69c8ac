//! AC-3's table of arc, values removed and arcs added: for the set-up, or after the last choice made by hand.

use super::Prose;
use super::{Exercise, Item, Key, MOST_ROWS, SheetEntry, ShortQuestion, Task, Warning, conventions};
use crate::csp::DirectedArc;
use crate::replay::{ArcRow, ArcRun, after_node};
use crate::trace::{ArcRule, Step};
use crate::words::count;

const LONGEST_QUEUE: usize = 240;
/// More blanks than this would not fit under the table.
const MOST_FINAL_DOMAINS: usize = 16;

fn items(row: &ArcRow) -> Vec<Item> {
    let added = if row.empties { SheetEntry::WipeOut } else { SheetEntry::Arcs(row.added.clone()) };
    vec![SheetEntry::Arcs(vec![row.arc]).asked(), SheetEntry::Removed(row.removed).asked(), added.asked()]
}

impl Exercise {
    pub(super) fn set_arcs(&mut self, task: Task) -> Result<(), String> {
        let node = self.hand_choices().last().map_or(0, |choice| choice.node);
        let since = self.after(node).path.last().map_or(0, |choice| choice.step);
        let events = (since + 1..=after_node(&self.trace, node)).zip(self.trace.events.after(since));
        let mut steps: Vec<Step> = events.filter(|(_, event)| event.arc().is_some()).map(|(step, _)| step).collect();
        steps.truncate(task.first.and_then(|first| first.try_into().ok()).unwrap_or(usize::MAX));
        if steps.len() as u64 > MOST_ROWS {
            return Err(format!(
                "AC-3 takes over {MOST_ROWS} arcs here, too many to do by hand: ask for the first few"
            ));
        }
        let no_arc = "AC-3 has no arc to revise here";
        let start = self.trace.events.seek(steps.first().ok_or(no_arc)? - 1);
        let end = self.trace.events.seek(*steps.last().ok_or(no_arc)?);
        let queue = self.listed(ArcRun::at(&self.trace, start.step).ok_or(no_arc)?.queue.iter())?;
        let rows = ArcRun::at(&self.trace, end.step).ok_or(no_arc)?.rows;
        // After an assignment, the first queue lacks most of the arcs that will have to be put in their place.
        let order = if node > 0 && self.trace.arc_rule() == Some(ArcRule::Listed) {
            Some(self.listed(self.trace.network.arcs().all.iter().copied().filter(|arc| start.is_open(arc.var)))?)
        } else {
            None
        };

        self.key = Key::new(&["arc", "values removed", "arcs added"], rows.iter().map(items).collect());
        if rows.len() > 1 {
            self.key.work_first_rows(1);
        }
        self.key.is_open_ended = task.first != Some(rows.len() as u64);
        let finals = || end.open_vars().map(|var| (var, end.domain(var)));
        if finals().count() <= MOST_FINAL_DOMAINS {
            let total = |(var, values)| (ShortQuestion::FinalDomain(var), SheetEntry::Domain(values));
            self.key.totals = finals().map(total).collect();
        }
        let added: usize = rows.iter().map(|row| row.added.len()).sum();
        self.summary = self.domains(finals()).after(&format!("{}, {added} added; ", count(rows.len(), "arc")));
        if rows.iter().all(|row| row.removed.is_empty()) {
            self.warnings.push(Warning::IdleArcs);
        }
        self.rules = conventions::of_arcs(self, &start, queue, order, task.first);
        self.worked = start.step..end.step;
        self.start = Some(start);
        Ok(())
    }

    fn listed(&self, arcs: impl Iterator<Item = DirectedArc>) -> Result<Prose, String> {
        let arcs: Vec<DirectedArc> = arcs.collect();
        if arcs.len() > LONGEST_QUEUE {
            return Err(format!(
                "a sheet has room for a first queue of {LONGEST_QUEUE} arcs: give more assignments, or a smaller problem"
            ));
        }
        Ok(Prose::list(arcs.into_iter().map(|arc| self.arc(arc))))
    }
}
