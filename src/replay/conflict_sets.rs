//! The conflict sets of backjumping, as they grow at dead ends and merge at jumps.

use crate::csp::{Domain, Neighbour, Network, Var};
use crate::trace::{Event, Position, Step, Trace};
use crate::words::join;
use std::collections::BTreeSet;

/// A sentence must be ready within one frame of the window, so only this many steps are read back.
/// The conflict set of a variable that was chosen earlier than that is unknown.
const FURTHEST_BACK: Step = 30_000;

/// A set of positions on the path of assignments. The first position is 0.
type Culprits = BTreeSet<usize>;

/// A variable that has run out of values.
struct Jump {
    from: Var,
    culprits: Vec<Var>,
}

pub struct ConflictSets {
    /// The conflict set of each place on the path, and of the place after it.
    sets: Vec<Culprits>,
    /// The first place whose conflict set is known.
    known_from: usize,
    /// The backjump that is under way.
    jump: Option<Jump>,
}

/// The assignments that have pruned `var`. An n-ary constraint's prune rests on its whole scope.
fn pruners(network: &Network, board: &Position, var: Var) -> Culprits {
    let mut places = Culprits::new();
    for loss in board.trail.iter().filter(|loss| loss.var == var) {
        let Some(place) = board.path.partition_point(|choice| choice.step < loss.step).checked_sub(1) else { continue };
        places.insert(place);
        let had_a_value =
            |other| board.value(other).is_some() && board.depth_of(other).is_none_or(|depth| depth <= place + 1);
        for &id in network.n_ary_on(board.path[place].var) {
            if network.csp.scope(id).contains(&var) && network.csp.others(id, var).all(had_a_value) {
                places.extend(network.csp.others(id, var).filter_map(|other| Some(board.depth_of(other)? - 1)));
            }
        }
    }
    places
}

/// The first neighbour that `var` clashes with, and the variables of each n-ary constraint that it breaks.
fn opponents(network: &Network, board: &Position, var: Var) -> Culprits {
    let clashes = |n: &&Neighbour| {
        board.value(n.var).is_some_and(|theirs| network.forbids(**n, board.domain(var)).contains(theirs))
    };
    let first = network.neighbours(var).iter().find(clashes).map(|n| n.var);
    let broken = network.n_ary_on(var).iter().filter(|&&id| network.csp.is_broken(id, |other| board.value(other)));
    broken
        .flat_map(|&id| network.csp.scope(id))
        .copied()
        .chain(first)
        .filter_map(|other| Some(board.depth_of(other)? - 1))
        .collect()
}

impl ConflictSets {
    /// Returns `None` unless the run backjumps.
    pub fn at(trace: &Trace, step: Step) -> Option<Self> {
        if !trace.strategy()?.backjumps() {
            return None;
        }
        let earliest = step.saturating_sub(FURTHEST_BACK);
        let mut board = trace.events.seek(earliest);
        let known_from = if earliest == 0 { 0 } else { board.path.len() + 1 };
        let mut sets = Self { sets: Vec::new(), known_from, jump: None };
        for event in trace.events.after(earliest).take((step - earliest) as usize) {
            sets.apply(trace, &board, event);
            board.apply(&event);
        }
        Some(sets)
    }

    fn set(&mut self, place: usize) -> &mut Culprits {
        self.sets.resize_with(self.sets.len().max(place + 1), Culprits::new);
        &mut self.sets[place]
    }

    pub fn apply(&mut self, trace: &Trace, before: &Position, event: Event) {
        let network = &trace.network;
        let latest = before.path.len().saturating_sub(1);
        match event {
            Event::Assign { .. } => {
                self.jump = None;
                if before.failed_under(before.path.len()).is_empty() {
                    self.sets.truncate(before.path.len());
                    self.known_from = self.known_from.min(before.path.len());
                }
            }
            Event::Wipeout { var } => self.set(latest).extend(pruners(network, before, var).range(..latest)),
            Event::Conflict { var, .. } => self.set(latest).extend(opponents(network, before, var).range(..latest)),
            Event::Solution => {
                for place in 1..before.path.len() {
                    self.set(place).insert(place - 1);
                }
            }
            Event::Backtrack { var, jumped: false } if is_exhausted(before) => {
                let mut culprits = self.set(latest).clone();
                if trace.inference().is_some_and(|inference| inference.prunes()) {
                    culprits.extend(pruners(network, before, var).range(..latest));
                }
                let names = culprits.iter().map(|&place| before.path[place].var).collect();
                self.jump = (latest >= self.known_from).then_some(Jump { from: var, culprits: names });
                if let Some(deepest) = culprits.pop_last() {
                    self.set(deepest).append(&mut culprits);
                }
            }
            Event::Backtrack { jumped: false, .. } => self.jump = None,
            _ => {}
        }
    }

    /// Lists each variable on the path whose conflict set is known and not empty. After them comes the variable, if
    /// any, that is waiting for its next value or has none left.
    pub fn rows(&self, board: &Position) -> Vec<(Var, Vec<Var>)> {
        let retrying =
            if self.jump.is_none() { board.failed_under(board.path.len()).last().map(|tried| tried.var) } else { None };
        let members =
            |set: &Culprits| set.iter().filter_map(|&place| Some(board.path.get(place)?.var)).collect::<Vec<_>>();
        let own = board.path.iter().map(|choice| choice.var).chain(retrying).zip(&self.sets).skip(self.known_from);
        let rows = own.map(|(var, set)| (var, members(set))).filter(|(_, culprits)| !culprits.is_empty());
        rows.chain(self.jump.as_ref().map(|jump| (jump.from, jump.culprits.clone()))).collect()
    }

    /// The variable that the search is going back to.
    pub fn target(&self) -> Option<Var> {
        self.jump.as_ref()?.culprits.last().copied()
    }

    pub(super) fn remark(&self, trace: &Trace, before: &Position, event: Event) -> Option<String> {
        let braced = |vars: &[Var]| format!("{{{}}}", join(trace.problem.names(vars.iter().copied()), ", "));
        match (event, &self.jump) {
            (Event::Wipeout { .. } | Event::Conflict { .. }, _) => {
                let (var, culprits) =
                    self.rows(before).pop().filter(|&(var, _)| before.depth_of(var) == Some(before.path.len()))?;
                Some(format!("{}'s conflict set is now {}.", trace.problem.name(var), braced(&culprits)))
            }
            (Event::Backtrack { jumped: false, .. }, Some(jump)) => {
                let (&target, rest) = jump.culprits.split_last()?;
                let merged =
                    if rest.is_empty() { String::new() } else { format!(", which takes over {}", braced(rest)) };
                Some(format!(
                    "Its conflict set is {}: back to {}{merged}.",
                    braced(&jump.culprits),
                    trace.problem.name(target)
                ))
            }
            _ => None,
        }
    }
}

/// Whether the latest assignment has the last of its variable's values.
fn is_exhausted(board: &Position) -> bool {
    let Some(choice) = board.path.last() else { return false };
    let tried: Domain = board.failed_under(board.path.len() - 1).iter().map(|tried| tried.value).collect();
    choice.before.is_within(tried | Domain::only(choice.value))
}
