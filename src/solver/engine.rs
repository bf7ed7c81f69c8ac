//! Inference: what follows from the givens, and from each assignment.

use super::ac3::Ac3;
use super::all_different::AllDifferent;
use super::board::{Board, DeadEnd, Mark};
use super::{Decision, Sink};
use crate::csp::{
    ConstraintId, DirectedArc, Domain, MAX_VALUES, MAX_VARS, Neighbour, Network, PerVar, Relation, Value, Var,
};
use crate::trace::{ArcQueue, Event, Inference, Reason, Strategy, VarOrder};
use std::array::from_fn;
use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, LazyLock};

type Inferred = Result<(), DeadEnd>;

/// The variables whose arcs AC-3 has yet to revise, first in first out.
#[derive(Clone)]
pub struct Agenda {
    queue: VecDeque<Var>,
    queued: Box<[bool; MAX_VARS]>,
}

impl Agenda {
    #[inline(always)]
    pub fn push(&mut self, var: Var) {
        if !std::mem::replace(&mut self.queued[var.slot()], true) {
            self.queue.push_back(var);
        }
    }

    fn pop(&mut self) -> Option<Var> {
        self.queue.pop_front().inspect(|var| self.queued[var.slot()] = false)
    }
}

#[derive(Clone)]
pub struct Engine {
    pub(super) strategy: Strategy,
    pub(super) network: Arc<Network>,
    pub(super) board: Board,
    forbidden: &'static Forbidden,
    agenda: Agenda,
    /// The wide constraints in whose scope a domain has changed.
    unrevised: BTreeSet<ConstraintId>,
    all_different: AllDifferent,
    /// Under `arcs`, it takes the place of the agenda.
    pub queue: ArcQueue,
    /// Whether its arcs wait for someone to `take` them.
    pub waits_for_a_hand: bool,
    /// Under `bt`, the values that set-up has left.
    pub(super) starts: Option<PerVar<Domain>>,
    /// On a Latin square, how many neighbours a cell has in its row and column. Otherwise, more than any has.
    in_line: usize,
}

impl Engine {
    pub fn new(network: Arc<Network>, strategy: Strategy) -> Self {
        let csp = &network.csp;
        Self {
            strategy,
            board: Board::new(csp, strategy.ties),
            forbidden: &FORBIDDEN,
            agenda: Agenda { queue: VecDeque::with_capacity(csp.vars.count()), queued: Box::new([false; MAX_VARS]) },
            unrevised: BTreeSet::new(),
            all_different: if strategy.inference == Inference::Gac {
                AllDifferent::new(csp)
            } else {
                AllDifferent::default()
            },
            queue: ArcQueue::new(strategy.arcs.unwrap_or_default()),
            waits_for_a_hand: false,
            starts: None,
            in_line: if csp.is_latin_square { 2 * (csp.vars.width() - 1) } else { MAX_VARS },
            network,
        }
    }

    pub fn domain(&self, var: Var) -> Domain {
        self.board.domain(var)
    }

    /// Everything before the first choice. Returns false if the puzzle is found to have no solution.
    pub fn set_up(&mut self, sink: &mut impl Sink) -> bool {
        let network = self.network.clone();
        if let Some((var, other)) = network.clashing_givens() {
            self.board.emit(Event::Conflict { var, other }, sink);
            return false;
        }
        if self.node_consistency(sink).is_err() {
            return false;
        }
        let mut givens = network.csp.givens();
        let inferred = match (self.strategy.inference, self.strategy.sweeps) {
            (Inference::Bt, _) => {
                self.starts = Some(PerVar::from_fn(self.board.vars, |var| self.board.open(var)));
                for (var, value) in givens {
                    self.track_legal_values(var, value);
                }
                Ok(())
            }
            (Inference::Fc, 0) => {
                givens.try_for_each(|(var, value)| self.visit::<false>(var, Domain::only(value), sink))
            }
            (Inference::Fc, sweeps) => self.sweep(sweeps, sink),
            _ if self.strategy.arcs.is_some() => {
                self.queue.start(&network);
                self.revise_arcs(sink)
            }
            _ => {
                for var in givens.map(|given| given.0).chain(self.board.vars.iter()) {
                    self.agenda.push(var);
                }
                self.propagate(sink)
            }
        };
        inferred.is_ok()
    }

    /// Each constraint on one variable prunes it, unless it is a given.
    fn node_consistency(&mut self, sink: &mut impl Sink) -> Inferred {
        let Self { network, board, .. } = self;
        for id in network.csp.constraints() {
            if let [var] = *network.csp.scope(id)
                && board.value(var).is_none()
            {
                board.checks += board.slot(var).size();
                let lost = network.csp.unsupported(id, var, board.open(var), |var| board.domain(var));
                board.remove(var, lost, || Reason::Constraint(id), sink)?;
            }
        }
        Ok(())
    }

    fn sweep(&mut self, sweeps: u32, sink: &mut impl Sink) -> Inferred {
        for _ in 0..sweeps {
            let mark = self.board.mark();
            self.board.vars.iter().try_for_each(|var| self.visit::<false>(var, self.domain(var), sink))?;
            if self.board.mark() == mark {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, decision: Decision, weight: u32, sink: &mut impl Sink) -> Inferred {
        let Decision { var, value, steered } = decision;
        let before = self.board.open(var);
        self.board.assign(var, value);
        self.board.emit(Event::Assign { var, value, steered, weight }, sink);
        match self.strategy.inference {
            Inference::Bt => self.test(var, value, sink),
            Inference::Fc => self.visit::<false>(var, Domain::only(value), sink),
            _ if self.strategy.arcs.is_some() => self.revise_arcs_towards(var, sink),
            // A variable that had one value has already had its effect.
            _ if !before.has_several() => Ok(()),
            _ => {
                self.agenda.push(var);
                self.propagate(sink)
            }
        }
    }

    #[cold]
    fn revise_arcs_towards(&mut self, var: Var, sink: &mut impl Sink) -> Inferred {
        self.queue.after_assigning(&self.network, var, |other| self.board.value(other).is_none());
        self.revise_arcs(sink)
    }

    fn revise_arcs(&mut self, sink: &mut impl Sink) -> Inferred {
        let Self { network, board, queue, waits_for_a_hand, .. } = self;
        if *waits_for_a_hand { Ok(()) } else { Ac3 { network, board, queue, sink }.run() }
    }

    /// Revises one arc of the queue. A dead end shows in the events.
    pub fn take(&mut self, arc: DirectedArc, sink: &mut impl Sink) {
        let Self { network, board, queue, .. } = self;
        let _ = Ac3 { network, board, queue, sink }.take(arc);
    }

    /// One assignment outside any search. Returns the mark that `undo` needs.
    pub fn try_value(&mut self, decision: Decision, sink: &mut impl Sink) -> Mark {
        let mark = self.board.mark();
        // A dead end shows in the events.
        let _ = self.assign(decision, 0, sink);
        mark
    }

    pub fn undo(&mut self, var: Var, mark: Mark, sink: &mut impl Sink) {
        self.board.backtrack(var, false, sink);
        self.board.restore(mark);
        self.queue.clear();
    }

    /// Plain backtracking: looks back at the assigned neighbours.
    fn test(&mut self, var: Var, value: Value, sink: &mut impl Sink) -> Inferred {
        let Self { network, board, .. } = self;
        // The first other variable of a broken constraint, and that constraint.
        let mut conflict = None;
        for &neighbour in network.neighbours(var) {
            let Some(theirs) = board.value(neighbour.var) else { continue };
            board.checks += 1;
            if network.forbids(neighbour, Domain::only(value)).contains(theirs) {
                conflict = Some((neighbour.var, Reason::arc(neighbour.var, neighbour.relation)));
                break;
            }
        }
        for &id in network.wide_on(var) {
            if network.csp.is_broken(id, |var| board.value(var)) {
                let (first, reason) = conflict.unzip();
                conflict = network.csp.others(id, var).chain(first).min().zip(reason.or(Some(Reason::Constraint(id))));
            }
        }
        if let Some((other, reason)) = conflict {
            board.emit(Event::Conflict { var, other }, sink);
            return Err(DeadEnd { var, reason });
        }
        self.track_legal_values(var, value);
        Ok(())
    }

    fn track_legal_values(&mut self, var: Var, value: Value) {
        if self.strategy.order != VarOrder::Naive || self.strategy.lcv {
            for &neighbour in self.network.neighbours(var) {
                let lost = clashing(&self.network, &self.board, var, value, neighbour);
                if !lost.is_empty() {
                    self.board.narrow(neighbour.var, lost);
                }
            }
        }
    }

    /// Removes from each unassigned neighbour the values that nothing in the variable's `domain` allows.
    #[inline(always)]
    fn visit<const CASCADE: bool>(&mut self, var: Var, domain: Domain, sink: &mut impl Sink) -> Inferred {
        let Self { network, board, agenda, forbidden, in_line, .. } = self;
        let neighbours = if domain.has_several() { network.binary_neighbours(var) } else { network.neighbours(var) };
        match domain.single() {
            // With no neighbour off its row and column, the board knows which of a cell's neighbours are unassigned.
            Some(value) if neighbours.len() == *in_line => {
                let mut unassigned = board.unassigned_in_line_with(var);
                while unassigned != 0 {
                    let neighbour = neighbours[unassigned.trailing_zeros() as usize];
                    let forbidden = forbidden[value.index()][neighbour.relation.index()];
                    revise::<CASCADE>(board, agenda, var, neighbour, forbidden, sink)?;
                    unassigned &= unassigned - 1;
                }
            }
            _ => {
                for &neighbour in neighbours {
                    if board.value(neighbour.var).is_some() {
                        continue;
                    }
                    if !CASCADE && neighbour.relation.shares_wide() {
                        forward_check_widely(network, board, var, neighbour, sink)?;
                    } else {
                        revise::<CASCADE>(board, agenda, var, neighbour, network.forbids(neighbour, domain), sink)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Removes from each variable of a wide constraint the values that no combination of the others' supports.
    #[cold]
    fn revise_widely(&mut self, id: ConstraintId, sink: &mut impl Sink) -> Inferred {
        let Self { network, board, agenda, .. } = self;
        if network.csp.waits(id, |var| board.domain(var)) {
            return Ok(());
        }
        for &var in network.csp.scope(id) {
            board.checks += board.slot(var).size();
            let lost = network.csp.unsupported(id, var, board.open(var), |var| board.domain(var));
            if !lost.is_empty() {
                agenda.push(var);
                board.remove(var, lost, || Reason::Constraint(id), sink)?;
            }
        }
        Ok(())
    }

    fn propagate(&mut self, sink: &mut impl Sink) -> Inferred {
        self.fixpoint(sink).inspect_err(|_| {
            while self.agenda.pop().is_some() {}
            self.unrevised.clear();
            self.all_different.forget_changes();
        })
    }

    /// AC-3. Each time that settles, a wide constraint, or under `gac` an all-different, looks for one thing more.
    fn fixpoint(&mut self, sink: &mut impl Sink) -> Inferred {
        let is_elaborate = self.network.has_wide() || self.all_different.has_many_groups();
        loop {
            while let Some(var) = self.agenda.pop() {
                self.all_different.note_change(var);
                if is_elaborate {
                    self.all_different.note_change_among_many(var, &self.network);
                    self.unrevised.extend(self.network.wide_on(var));
                }
                self.visit::<true>(var, self.domain(var), sink)?;
            }
            if is_elaborate && let Some(id) = self.unrevised.pop_first() {
                self.revise_widely(id, sink)?;
                continue;
            }
            self.all_different.propagate(&self.network.csp, &mut self.board, &mut self.agenda, sink)?;
            if self.agenda.queue.is_empty() {
                return Ok(());
            }
        }
    }
}

/// Takes from an unassigned neighbour the values that `var` forbids.
#[inline(always)]
fn revise<const CASCADE: bool>(
    board: &mut Board,
    agenda: &mut Agenda,
    var: Var,
    Neighbour { var: other, relation, .. }: Neighbour,
    forbidden: Domain,
    sink: &mut impl Sink,
) -> Inferred {
    board.checks += board.slot(other).size();
    let lost = board.open(other) & forbidden;
    if CASCADE {
        if lost.is_empty() {
            return Ok(());
        }
        agenda.push(other);
    }
    // Forward checking takes a value from about half the neighbours, so removing nothing is cheaper than a branch.
    board.remove(other, lost, || Reason::arc(var, relation), sink)
}

/// The neighbour's open values that would break a constraint with `var = value` and the other assigned variables.
#[inline(always)]
pub(super) fn clashing(network: &Network, board: &Board, var: Var, value: Value, neighbour: Neighbour) -> Domain {
    let value_of = |other| if other == var { Some(value) } else { board.value(other) };
    network.clashing(var, neighbour, board.open(neighbour.var), value_of)
}

/// Forward checking of a neighbour that shares a wide constraint with the assigned `var`.
#[cold]
fn forward_check_widely(
    network: &Network,
    board: &mut Board,
    var: Var,
    neighbour: Neighbour,
    sink: &mut impl Sink,
) -> Inferred {
    let (value, target) = (board.value(var).unwrap_or_default(), neighbour.var);
    let lost = clashing(network, board, var, value, neighbour);
    let takes_all = |&id: &ConstraintId| {
        network.csp.others(id, target).all(|other| board.value(other).is_some())
            && network.csp.unsupported(id, target, lost, |other| board.domain(other)) == lost
    };
    let reason = if lost.is_within(network.forbids(neighbour, Domain::only(value))) {
        Reason::arc(var, neighbour.relation)
    } else {
        network.wide_on(var).iter().copied().find(takes_all).map_or(Reason::Several(var), Reason::Constraint)
    };
    board.checks += board.slot(target).size();
    board.remove(target, lost, || reason, sink)
}

/// `Relation::forbids`, for each value and relation.
type Forbidden = [[Domain; Relation::PLAIN]; MAX_VALUES];

static FORBIDDEN: LazyLock<Forbidden> = LazyLock::new(|| {
    from_fn(|value| from_fn(|relation| Relation::from_index(relation).forbids(Domain::only(Value::from_index(value)))))
});
