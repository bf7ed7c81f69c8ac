//! Judges each state as it comes, keeping only the states that are open.

use super::bounds::{Ceiling, DeadEnd, Floor, shows_a_dead_end};
use super::evidence::Evidence;
use super::finding::Finding;
use super::node::{Node, ReplayPoint};
use super::ordering;
use crate::csp::{Domain, Network, PerVar, Value, Var};
use crate::files::{Place, State, StateReader};
use crate::marking::Expectation;
use crate::trace::Inference;
use std::sync::Arc;

/// A call that finds something wrong has closed the states below the one at fault. It can be made again, under a
/// weaker expectation.
pub struct Judge {
    pub network: Arc<Network>,
    pub expectation: Expectation,
    pub has_domains_alone: bool,
    /// The open states. The first is the problem as it is set, which stands above any root that the log prints.
    pub path: Vec<Node>,
    /// The deepest of the states that were closed last, while no state has been opened since.
    pub abandoned: Option<State>,
    pub evidence: Evidence,
}

impl Judge {
    pub fn new(reader: &StateReader, expectation: Expectation) -> Self {
        let network = reader.network().clone();
        let csp = &network.csp;
        let assignment = if reader.givens_are_variables { PerVar::filled(csp.vars, None) } else { csp.givens.clone() };
        let start = State { line: 0, text: String::new(), assignment, domains: PerVar::filled(csp.vars, None) };
        let path = vec![Node::new(start, ReplayPoint::default(), Floor::at_start(&network), Vec::new())];
        let has_domains_alone = reader.has_domains_alone();
        Self { network, expectation, has_domains_alone, path, abandoned: None, evidence: Evidence::default() }
    }

    pub fn latest(&self) -> &Node {
        &self.path[self.path.len() - 1]
    }

    fn latest_mut(&mut self) -> &mut Node {
        let last = self.path.len() - 1;
        &mut self.path[last]
    }

    pub fn take(&mut self, state: &State, place: Place, moment: ReplayPoint) -> Result<(), Finding> {
        self.close_down_to(place.kept() + 1)?;
        match place {
            Place::Again(_) => self.revisit(state, moment)?,
            Place::Root | Place::ChildOf(_) => self.open(state, moment)?,
        }
        self.evidence.of_backtracking |= self.abandoned.take().is_some();
        Ok(())
    }

    pub fn close_all(&mut self) -> Result<(), Finding> {
        self.close_down_to(1)?;
        self.evidence.of_backtracking |= self.abandoned.is_some();
        // The problem as it is set has decisions of its own only if the log leaves out the true root.
        if self.latest().deciding.is_empty() { Ok(()) } else { self.check_values_tried() }
    }

    fn close_down_to(&mut self, length: usize) -> Result<(), Finding> {
        while self.path.len() > length {
            if !self.latest().state.has_empty_domain() {
                self.check_ceiling(false)?;
            }
            self.check_values_tried()?;
            if let Some(node) = self.path.pop() {
                self.evidence.see_closed(&self.network, self.expectation.inference(), &node);
                self.abandoned.get_or_insert(node.state);
            }
        }
        Ok(())
    }

    /// Takes it that the deepest state's values were tried, though no child shows that.
    pub fn assume_tried(&mut self, var: Var, values: Domain) {
        for value in values {
            self.latest_mut().note_tried(var, value);
        }
    }

    fn check_values_tried(&self) -> Result<(), Finding> {
        self.latest()
            .skipped(&self.network)
            .map_or(Ok(()), |(var, untried)| Err(Finding::SkippedValue { var, untried }))
    }

    /// With domains alone, a variable may have one value long before a solver that does not propagate gets to it.
    fn hides_assignments(&self) -> bool {
        self.has_domains_alone && !self.expectation.inference().is_some_and(Inference::cascades)
    }

    /// Whether the parent had no choice in the new assignments, so that its real decision may be an older single value.
    fn is_forced(parent: &Node, decisions: &[(Var, Value)]) -> bool {
        decisions.iter().all(|&(var, _)| !parent.floor.of(var).has_several())
    }

    fn check_ceiling(&self, has_child: bool) -> Result<(), Finding> {
        let ([_, .., parent, node], Some(inference)) = (&self.path[..], self.expectation.inference()) else {
            return Ok(());
        };
        if node.is_checked {
            return Ok(());
        }
        let check = |state: &State| {
            let ceiling = Ceiling::new(&self.network, inference, &parent.state, state);
            match ceiling.dead_end {
                Some(dead_end) if has_child => Err(Finding::MissedWipeout(ceiling, dead_end)),
                None if inference.prunes() && ceiling.excess(state).next().is_some() => {
                    Err(Finding::MissedPrune(ceiling))
                }
                Some(DeadEnd::Empty(_))
                    if inference.cascades()
                        && ceiling.excess(state).next().is_some()
                        && !shows_a_dead_end(&self.network, inference, state) =>
                {
                    Err(Finding::MissedPrune(ceiling))
                }
                _ => Ok(()),
            }
        };
        if !self.hides_assignments() {
            return check(&node.state);
        }
        if Self::is_forced(parent, &node.decisions) {
            return Ok(());
        }
        let with_only = |&(var, value): &(Var, Value)| {
            let mut state = node.state.clone();
            state.domains = PerVar::from_fn(state.domains.vars(), |other| node.state.held(other));
            state.assignment = PerVar::filled(state.domains.vars(), None);
            state.assignment[var] = Some(value);
            check(&state)
        };
        node.decisions.iter().map(with_only).reduce(|first, other| other.or(first)).unwrap_or(Ok(()))
    }

    fn revisit(&mut self, state: &State, moment: ReplayPoint) -> Result<(), Finding> {
        let network = &*self.network;
        let node = self.latest();
        let mut floor = node.floor.clone();
        while let Some((var, values)) = floor.lacking(network, state) {
            let excused = |var: Var| {
                let gone = floor.of(var) - state.held(var)?;
                let may_go = |&value: &Value| node.tried_of(var).contains(value) || floor.refutes(network, var, value);
                Some((var, gone.into_iter().find(may_go)?))
            };
            let Some((other, value)) = state.open_vars().find_map(excused) else {
                return Err(Finding::UnjustifiedPrune { var, values, decision: None });
            };
            floor = floor.keeping(network, other, floor.of(other) - Domain::only(value));
        }
        let node = self.latest_mut();
        node.is_checked &= node.state.domains == state.domains;
        node.state = state.clone();
        node.moment = moment;
        node.floor = floor;
        node.deciding.clear();
        Ok(())
    }

    fn open(&mut self, state: &State, moment: ReplayPoint) -> Result<(), Finding> {
        self.check_ceiling(true)?;
        let network = self.network.clone();
        let is_root = self.path.len() == 1;
        let parent = self.latest();
        let new: Vec<(Var, Value)> =
            state.assigned().filter(|&(var, _)| parent.state.assignment[var].is_none()).collect();
        if is_root && (self.has_domains_alone || Self::is_forced(parent, &new)) {
            if let Some((var, values)) = parent.floor.lacking(&network, state) {
                return Err(Finding::UnjustifiedPrune { var, values, decision: None });
            }
            self.path.push(Node::new(state.clone(), moment, parent.floor.clone(), Vec::new()));
            return Ok(());
        }
        let siblings: Vec<(Var, Value)> =
            new.iter().copied().filter(|(var, _)| parent.deciding.contains(var)).collect();
        // A solver that turns to another variable may count on what it has tried being gone.
        let turns = siblings.is_empty() && !parent.deciding.is_empty();
        let rest = turns.then(|| parent.floor_of_the_rest(&network));
        let candidates = if siblings.is_empty() { &new } else { &siblings };
        let (mut decisions, floor) = fitting(&network, rest.as_ref().unwrap_or(&parent.floor), candidates, state)?;
        let is_hidden = self.hides_assignments() && Self::is_forced(parent, &decisions);
        let is_fresh_choice =
            parent.deciding.is_empty() && decisions.iter().all(|&(var, _)| parent.tried_of(var).is_empty());
        if let Some(order) = self.expectation.order()
            && is_fresh_choice
            && !is_hidden
        {
            let allowed = ordering::allowed(&network, order, self.expectation.inference(), &parent.state, &decisions)?;
            // Those that the ordering would not make stay as well, since each fits and a later sibling may need it.
            decisions.sort_by_key(|decision| !allowed.contains(decision));
        }
        let parent = &self.path[self.path.len() - 1];
        let first_open = parent.state.open_vars().next();
        self.evidence.of_ordering |= decisions.iter().all(|&(var, _)| Some(var) != first_open);
        self.evidence.see_child(&network, self.expectation.inference(), &parent.state, state);
        let parent = self.latest_mut();
        parent.is_checked = true;
        if let Some(rest) = rest {
            parent.floor = rest;
        }
        parent.deciding = decisions.iter().map(|&(var, _)| var).collect();
        for &(var, value) in &decisions {
            parent.note_tried(var, value);
        }
        self.path.push(Node::new(state.clone(), moment, floor, decisions));
        Ok(())
    }
}

/// The candidates under which the state keeps its floor, and that floor. Each of them implies the state's other new
/// assignments, so all of them have the same floor.
fn fitting(
    network: &Network,
    above: &Floor,
    candidates: &[(Var, Value)],
    state: &State,
) -> Result<(Vec<(Var, Value)>, Floor), Finding> {
    let mut decisions = Vec::new();
    let mut kept = Floor(None);
    let mut nearest: Option<(usize, Finding)> = None;
    for &(var, value) in candidates {
        let floor = above.keeping(network, var, Domain::only(value));
        if let Some((lacking, values)) = floor.lacking(network, state) {
            let lost = |other| state.held(other).map_or(0, |held| (floor.of(other) - held).len());
            let distance = network.csp.vars.iter().map(lost).sum();
            if nearest.as_ref().is_none_or(|&(least, _)| distance < least) {
                nearest =
                    Some((distance, Finding::UnjustifiedPrune { var: lacking, values, decision: Some((var, value)) }));
            }
        } else {
            decisions.push((var, value));
            kept = floor;
        }
    }
    match nearest {
        Some((_, finding)) if decisions.is_empty() => Err(finding),
        _ => Ok((decisions, kept)),
    }
}
