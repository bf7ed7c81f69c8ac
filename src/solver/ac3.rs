//! AC-3 as the textbook writes it: a queue of arcs, and a step for each. It is written to be read, not to be fast.

use super::Sink;
use super::board::{Board, DeadEnd};
use crate::csp::{DirectedArc, Network};
use crate::trace::{ArcQueue, Event, Reason};

pub struct Ac3<'a, S> {
    pub network: &'a Network,
    pub board: &'a mut Board,
    pub queue: &'a mut ArcQueue,
    pub sink: &'a mut S,
}

impl<S: Sink> Ac3<'_, S> {
    /// Fails as soon as a domain is empty.
    pub fn run(&mut self) -> Result<(), DeadEnd> {
        while let Some(arc) = self.queue.next() {
            self.take(arc)?;
        }
        Ok(())
    }

    /// One turn of the loop. Any arc of the queue will do, as the domains come out the same.
    pub fn take(&mut self, arc: DirectedArc) -> Result<(), DeadEnd> {
        self.queue.remove(arc);
        let revised = self.revise(arc);
        if revised.is_err() {
            self.queue.clear();
        }
        if revised? {
            self.queue.after_removing(self.network, arc, |var| self.board.value(var).is_none());
        }
        Ok(())
    }

    /// Removes the variable's values that have no support, and returns whether there were any.
    fn revise(&mut self, arc @ DirectedArc { var, link }: DirectedArc) -> Result<bool, DeadEnd> {
        let values = self.board.open(var);
        self.board.checks += values.len() as u64;
        let unsupported = self.network.unsupported_along(arc, values, |other| self.board.domain(other));
        if unsupported.is_empty() {
            self.board.emit(Event::Revise { var, link }, self.sink);
            return Ok(false);
        }
        self.board.remove(var, unsupported, || Reason::Revised(link), self.sink)?;
        Ok(true)
    }
}
