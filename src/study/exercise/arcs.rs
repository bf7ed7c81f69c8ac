//! AC-3's table of arc, values removed and arcs added: for the set-up, or after the last given assignment.

use super::{Brief, Exercise, Field, Grid, MOST_ROWS, conventions};
use crate::replay::{ArcRun, after_node};
use crate::trace::Event;
use crate::words::{count, join};

const LONGEST_QUEUE: usize = 240;
/// More blanks than this would not fit under the table.
const MOST_FINAL_DOMAINS: usize = 16;

impl Exercise {
    pub(super) fn set_arcs(&mut self, brief: &Brief) -> Result<(), String> {
        let (trace, problem) = (&self.trace, &self.trace.problem);
        let steered =
            (1..).zip(trace.events.after(0)).filter(|entry| matches!(entry.1, Event::Assign { steered: true, .. }));
        let since = steered.last().map_or(0, |entry| entry.0);
        let end = after_node(trace, trace.events.seek(since).counts.nodes);
        let arcs: Vec<_> =
            (since + 1..=end).zip(trace.events.after(since)).filter(|entry| entry.1.arc().is_some()).collect();
        let taken = brief.first.map_or(arcs.len(), |first| arcs.len().min(first as usize));
        if taken as u64 > MOST_ROWS {
            return Err(format!(
                "AC-3 takes over {MOST_ROWS} arcs here, too many to do by hand: ask for the first few"
            ));
        }
        let no_arc = "AC-3 has no arc to revise here";
        let (start, last) = (arcs.first().ok_or(no_arc)?.0 - 1, arcs[taken - 1].0);
        let (before, after) = ArcRun::at(trace, start).zip(ArcRun::at(trace, last)).ok_or(no_arc)?;
        if before.queue.iter().len() > LONGEST_QUEUE {
            return Err(format!(
                "a sheet has room for a first queue of {LONGEST_QUEUE} arcs: give a first assignment, or a smaller problem"
            ));
        }

        let mut rows: Vec<Vec<Field>> =
            after.rows.iter().map(|row| row.texts(trace).map(Field::asked).into()).collect();
        if taken > 1 {
            rows[0] = rows[0].drain(..).map(Field::worked).collect();
        }
        let grid = Grid { headings: ["arc", "values removed", "arcs added"].map(str::to_owned).into(), rows, spare: 0 };
        let board = trace.events.seek(last);
        let finals = || board.open_vars().map(|var| (var, board.domain(var)));
        let added: usize = after.rows.iter().map(|row| row.added.len()).sum();
        self.summary = format!("{}, {added} added; {}", count(taken, "arc"), self.domains(finals()));
        if finals().count() <= MOST_FINAL_DOMAINS {
            self.totals = finals()
                .map(|(var, values)| (format!("{} at the end", problem.name(var)), self.domain(values)))
                .collect();
        }
        if after.rows.iter().all(|row| row.removed.is_empty()) {
            self.warning = Some("no arc on this sheet removes a value; --steer starts it after some assignments");
        }
        let queue = join(before.queue.iter().map(|arc| problem.arc(&trace.network, arc)), ";  ");
        let start = trace.events.seek(start);
        self.rules = conventions::of_arcs(trace, &start, queue, brief.first);
        self.grid = grid.open_ended(brief.first != Some(taken as u64));
        self.start = Some(start);
        Ok(())
    }
}
