//! A move of min-conflicts: why this variable, why this value, and what it did to the total.

use super::sentence::{Sentence, Tone, stress};
use crate::csp::{DirectedArc, Domain, Network, PerVar, Value, Var};
use crate::trace::{MoveKind, Position, STUCK_AFTER, Strategy, Trace};
use crate::words::count;

/// Each constraint that is broken, once.
pub fn broken_constraints(network: &Network, board: &Position) -> Vec<DirectedArc> {
    let all = board.vars().iter().flat_map(|var| network.broken_from(var, |other| board.value(other)));
    all.filter(|&arc| network.partners(arc).all(|other| arc.var < other)).collect()
}

/// How many broken constraints each variable is in.
pub fn broken_counts(network: &Network, board: &Position) -> PerVar<usize> {
    PerVar::from_fn(board.vars(), |var| network.broken_from(var, |other| board.value(other)).count())
}

/// Says that a run is stuck, and what to do, if its latest `plateau` moves show that.
pub fn advice_when_stuck(strategy: Strategy, plateau: u32) -> Option<String> {
    if plateau < STUCK_AFTER || strategy.restarts().is_some() {
        return None;
    }
    let moves = count(plateau, "move");
    Some(format!("It is stuck: the conflicts have not fallen for {moves}. Try restarts, or another seed"))
}

/// The sentence for a move of any kind. `broken` is the total after it.
pub(super) fn move_sentence(
    trace: &Trace,
    before: &Position,
    (var, value): (Var, Value),
    kind: MoveKind,
    broken: u32,
) -> Sentence {
    let problem = &trace.problem;
    let assignment = problem.assignment(var, value);
    let is_declared = trace.csp().first_domain(var).contains(value);
    match kind {
        MoveKind::Steered if is_declared && before.is_open(var) => {
            let conflicts = in_words(Repair::conflicts_of(&trace.network, before, var, value));
            let detail = format!("The start is chosen by hand.{}", total_once_placed(before, broken));
            Sentence::new(Tone::Choice, stress!("Place ", "{assignment}", ", with {conflicts}."), detail)
        }
        MoveKind::Restart if is_declared => {
            let why = match before.plateau {
                0 => "Each".to_owned(),
                moves => format!("The total stayed at {} for {}, so each", before.broken, count(moves, "move")),
            };
            let detail = format!("{why} {} takes a random value. The total is now {broken}.", problem.noun());
            Sentence::new(Tone::Choice, stress!("Restart: ", "{assignment}", "."), detail)
        }
        _ => Repair::of(&trace.network, before, var).sentence(trace, before, value, broken),
    }
}

fn in_words(conflicts: usize) -> String {
    if conflicts == 0 { "no conflict".to_owned() } else { count(conflicts, "conflict") }
}

/// The words that follow when min-conflicts gives the last variable its first value. Earlier variables get none.
fn total_once_placed(before: &Position, broken: u32) -> String {
    if before.open_vars().nth(1).is_some() {
        return String::new();
    }
    format!(" All are placed, with {} in all.", count(broken, "conflict"))
}

/// What a variable's move had to choose from.
pub struct Repair {
    pub var: Var,
    /// The variable's value before the move. It has none when it is given its first value.
    pub old: Option<Value>,
    /// How many constraints each of the variable's values would break.
    pub costs: Vec<(Value, usize)>,
    pub best: Domain,
}

impl Repair {
    pub fn of(network: &Network, before: &Position, var: Var) -> Self {
        let costs = network.conflicts(var, before.move_options(network, var), |other| before.value(other));
        let fewest = costs.iter().map(|&(_, cost)| cost).min();
        let best = costs.iter().filter(|&&(_, cost)| Some(cost) == fewest).map(|&(value, _)| value).collect();
        Self { var, old: before.value(var), costs, best }
    }

    /// How many constraints `var = value` would break, whether or not min-conflicts may choose it.
    pub fn conflicts_of(network: &Network, before: &Position, var: Var, value: Value) -> usize {
        network.broken_from(var, |other| if other == var { Some(value) } else { before.value(other) }).count()
    }

    pub fn cost(&self, value: Value) -> Option<usize> {
        self.costs.iter().find(|&&(other, _)| other == value).map(|&(_, cost)| cost)
    }

    /// The variables that may be moved.
    pub fn in_conflict(network: &Network, board: &Position) -> Vec<Var> {
        let is_in_conflict = |&var: &Var| {
            network.csp.given(var).is_none() && network.broken_from(var, |other| board.value(other)).next().is_some()
        };
        board.vars().iter().filter(is_in_conflict).collect()
    }

    fn sentence(&self, trace: &Trace, before: &Position, value: Value, broken: u32) -> Sentence {
        let problem = &trace.problem;
        let name = trace.problem.name(self.var);
        let new = trace.problem.value(value);
        let Some(cost) = self.cost(value) else {
            return Sentence::new(Tone::Loss, stress!("Move {name} to ", "{new}", ", which is not in its domain."), "");
        };
        let conflicts = in_words(cost);
        let rank = match (self.best.contains(value), self.best.len()) {
            (false, _) => format!("{} would have fewer", problem.alternatives(self.best)),
            (true, 1) => "Every other value has more".to_owned(),
            (true, _) => format!("No value has fewer, and the values {} tie", problem.list(self.best)),
        };
        let Some(old) = self.old else {
            let total = total_once_placed(before, broken);
            return Sentence::new(
                Tone::Choice,
                stress!("Place ", "{name} = {new}", ", with {conflicts}."),
                format!("{rank}.{total}"),
            );
        };
        let candidates = Self::in_conflict(&trace.network, before);
        let why = if !candidates.contains(&self.var) {
            format!("{name} was in no conflict")
        } else if candidates.len() == 1 {
            format!("Only {name} was in conflict and could move")
        } else {
            format!("{name} was drawn at random from the {} in conflict", candidates.len())
        };
        let from = problem.value(old);
        let was = before.broken;
        let (tone, total) = match broken.cmp(&was) {
            std::cmp::Ordering::Less => (Tone::Gain, format!("The total falls from {was} to {broken}")),
            std::cmp::Ordering::Equal => (Tone::Choice, format!("A plateau: the total stays at {was}")),
            std::cmp::Ordering::Greater => (Tone::Loss, format!("The total rises from {was} to {broken}")),
        };
        let parts = if old == value {
            stress!("", "{name} stays at {new}", ", with {conflicts}.")
        } else {
            stress!("", "Move {name} from {from} to {new}", ", with {conflicts}.")
        };
        if broken == was
            && self.best.contains(value)
            && candidates.contains(&self.var)
            && let Some(advice) = advice_when_stuck(trace.apparent_strategy(), before.plateau + 1)
        {
            return Sentence::new(tone, parts, format!("{total}. {advice}."));
        }
        Sentence::new(tone, parts, format!("{why}. {rank}. {total}."))
    }
}
