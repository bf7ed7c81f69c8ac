//! The sheet of min-conflicts. Its moves are random, so the sheet asks for every first move that it could make.

use super::key::ShortQuestion;
use super::{Exercise, Key, SheetEntry, conventions};
use crate::csp::{Domain, Value, Var};
use crate::trace::{Event, MoveKind};
use crate::words::join;

impl Exercise {
    pub(super) fn set_repair(&mut self) -> Result<(), String> {
        let mut values = self.trace.csp().givens.clone();
        let mut start: Vec<(Var, Value)> = Vec::new();
        let mut broken_in_all = 0;
        for event in self.trace.events.after(0) {
            if let Event::Move { var, value, broken, kind: MoveKind::Steered } = event {
                values[var] = Some(value);
                start.push((var, value));
                broken_in_all = broken;
            }
        }
        if broken_in_all == 0 {
            return Err("this start is a solution, so there is nothing to repair: choose another".to_owned());
        }
        start.sort();

        let network = &self.trace.network;
        let mut rows = Vec::new();
        let mut moves = Vec::new();
        for (var, value) in start {
            let broken = network.broken_from(var, |other| values[other]).count();
            let mut row = vec![SheetEntry::Assignment(var, value).printed(), SheetEntry::Count(broken as u64).asked()];
            if broken == 0 {
                row.extend([SheetEntry::Undetermined.asked(), SheetEntry::Undetermined.asked()]);
            } else {
                let costs = network.conflicts(var, network.csp.declared[var], |other| values[other]);
                let fewest = costs.iter().map(|&(_, cost)| cost).min().unwrap_or_default();
                let best: Domain = costs.iter().filter(|&&(_, cost)| cost == fewest).map(|&(own, _)| own).collect();
                row.extend([SheetEntry::Domain(best).asked(), SheetEntry::Count(fewest as u64).asked()]);
                moves.push(format!("{}: {}", self.trace.problem.name(var), self.domain(best)));
            }
            rows.push(row);
        }
        self.key = Key::new(&["start", "broken now", "best values", "broken then"], rows);
        self.key.totals = vec![(ShortQuestion::BrokenInAll, SheetEntry::Count(broken_in_all.into()))];
        self.summary = format!("{broken_in_all} broken; best values {}", join(moves, "; ")).into();
        self.rules = conventions::of_repair(&self.trace);
        Ok(())
    }
}
