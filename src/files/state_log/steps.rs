//! Works out the assignments, prunes and backtracks that lead from one state to the next.

use super::reader::StateReader;
use super::state::{Entry, Place, State};
use crate::csp::{Domain, Network, PerVar, Value, Var};
use crate::rules::Narrowing;
use crate::trace::{Event, Position, Reason};
use std::sync::Arc;

pub struct Steps {
    network: Arc<Network>,
    has_domains_alone: bool,
    /// Marking needs only the number of events, which does not depend on their reasons.
    finds_reasons: bool,
    pub board: Position,
    /// The length of the board's path at each open state.
    depths: Vec<usize>,
    events: Vec<Event>,
}

impl Steps {
    pub fn new(reader: &StateReader, finds_reasons: bool) -> Self {
        let network = reader.network().clone();
        let board = Position::start(&network.csp, reader.givens_are_variables);
        let has_domains_alone = reader.has_domains_alone();
        Self { network, has_domains_alone, finds_reasons, board, depths: Vec::new(), events: Vec::new() }
    }

    /// The events that lead to the entry.
    pub fn take(&mut self, entry: &Entry) -> &[Event] {
        self.events.clear();
        match entry {
            Entry::Failure { .. } => self.go_back(0),
            Entry::State(state, place) => {
                self.go_back(place.kept());
                self.enter(state, *place);
            }
        }
        &self.events
    }

    fn push(&mut self, event: Event) {
        self.board.apply(&event);
        self.events.push(event);
    }

    fn go_back(&mut self, kept: usize) {
        self.depths.truncate(kept);
        let depth = self.depths.last().copied().unwrap_or(0);
        while let Some(choice) = self.board.path[depth..].last() {
            self.push(Event::Backtrack { var: choice.var, jumped: false });
        }
    }

    fn assign(&mut self, (var, value): (Var, Value)) {
        self.push(Event::Assign { var, value, steered: false, weight: 0 });
    }

    fn enter(&mut self, state: &State, place: Place) {
        let new: Vec<(Var, Value)> =
            state.assigned().filter(|&(var, value)| self.board.value(var) != Some(value)).collect();
        let decision = match place {
            Place::Again(_) => None,
            Place::Root if self.has_domains_alone => None,
            _ => self.decision(&new),
        };
        if let Some(decision) = decision {
            self.assign(decision);
        }
        if state.has_domains() || self.has_domains_alone {
            self.prune(state, decision);
        }
        let is_again = matches!(place, Place::Again(_));
        if !is_again {
            // Where only the domains are printed, a variable with one value stays as that until the end.
            if !self.has_domains_alone || state.is_full() {
                for &other in new.iter().filter(|&&other| Some(other) != decision) {
                    self.assign(other);
                }
            }
            self.depths.push(self.board.path.len());
        }
        let value_of = |var| self.board.value(var);
        let clash = new.iter().find_map(|&(var, _)| Some((var, self.network.conflict(var, value_of)?)));
        let emptied = self.board.open_vars().find(|&var| self.board.domain(var).is_empty());
        match (clash, emptied) {
            _ if is_again && self.events.last().is_none_or(|event| !matches!(event, Event::Prune { .. })) => {}
            (Some((var, other)), _) => self.push(Event::Conflict { var, other }),
            (_, Some(var)) => self.push(Event::Wipeout { var }),
            _ if state.is_full() && state.clash(&self.network).is_none() => self.push(Event::Solution),
            _ => {}
        }
    }

    /// The new assignment that was chosen: that of the variable tried before, or else one that the others follow from.
    fn decision(&self, new: &[(Var, Value)]) -> Option<(Var, Value)> {
        let board = &self.board;
        let mut choices: Vec<(Var, Value)> = new
            .iter()
            .copied()
            .filter(|&(var, _)| !self.has_domains_alone || board.domain(var).has_several())
            .collect();
        if choices.len() <= 1 {
            return choices.pop();
        }
        let tried = board.failed_under(board.path.len()).last().map(|subtree| subtree.var);
        if let Some(&sibling) = choices.iter().find(|&&(var, _)| Some(var) == tried) {
            return Some(sibling);
        }
        choices.sort_by_key(|&(var, _)| board.domain(var).len());
        let forces_the_rest = |&&(var, value): &&(Var, Value)| {
            let mut domains = PerVar::from_fn(board.vars(), |other| board.domain(other));
            domains[var] = Domain::only(value);
            Narrowing::STRONGEST.propagate(&self.network, &mut domains, vec![var], |_| false).is_err()
                || new.iter().all(|&(other, _)| !domains[other].has_several())
        };
        choices.iter().find(forces_the_rest).or(choices.first()).copied()
    }

    /// What the decision takes from a variable is one step, and each other value is a step of its own.
    fn prune(&mut self, state: &State, decision: Option<(Var, Value)>) {
        let mut waiting = Vec::new();
        let mut later = Vec::new();
        for var in self.board.open_vars() {
            let lost = state.held(var).map_or(Domain::EMPTY, |held| self.board.domain(var) - held);
            if lost.is_empty() {
                continue;
            }
            let forbidden = |(source, value)| self.network.forbids_in(var, source, Domain::only(value));
            let direct = lost & decision.map_or(Domain::EMPTY, forbidden);
            if !direct.is_empty() {
                waiting.push((var, direct));
            }
            later.extend((lost - direct).into_iter().map(|value| (var, Domain::only(value))));
        }
        waiting.append(&mut later);
        // One prune may be the reason for another, so each waits until its reason is on the board.
        while self.finds_reasons
            && (self.prune_explained(&mut waiting, true) || self.prune_explained(&mut waiting, false))
        {}
        for (var, values) in waiting {
            self.push(Event::Prune { var, values, reason: Reason::Unstated });
        }
    }

    /// Makes those prunes that have a reason, and returns whether there were any.
    fn prune_explained(&mut self, waiting: &mut Vec<(Var, Domain)>, wants_simple: bool) -> bool {
        let before = waiting.len();
        waiting.retain(|&(var, values)| {
            let holds = |reason: Reason| reason.holds(var, values, &self.network, &self.board);
            if wants_simple && !Reason::simple_ones(var, &self.network).any(holds) {
                return true;
            }
            let reason = Reason::derive(var, values, &self.network, &self.board);
            if reason != Reason::Unstated {
                self.push(Event::Prune { var, values, reason });
            }
            reason == Reason::Unstated
        });
        waiting.len() < before
    }
}
