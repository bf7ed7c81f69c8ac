//! Why a value is gone: its cause, and the assignments behind that cause.

use super::grounds::pruned;
use crate::puzzle::{Cell, Domain, Network, Unit, Value};
use crate::trace::{Choice, Loss, Position, Reason, Step, Trace};
use crate::words::list;

/// The facts that a reason rests on. `state` gives a cell's domain at the time, and whether it was open.
pub fn premise(network: &Network, cell: Cell, reason: Reason, state: impl Fn(Cell) -> (Domain, bool)) -> String {
    let single = |source: Cell| match state(source) {
        (domain, false) => format!("{source} = {}", list(domain)),
        (domain, true) => format!("{source} can only be {}", list(domain)),
    };
    let in_group = |source: Cell, unit: Unit| {
        format!("{} {} in the same {unit}", single(source), if state(source).1 { "and is" } else { "is" })
    };
    match reason {
        Reason::Row(source) => in_group(source, Unit::Row),
        Reason::Column(source) => in_group(source, Unit::Column),
        Reason::Box(source) => in_group(source, Unit::Box),
        Reason::Sign(source) => {
            let (relation, (domain, _)) = (network.relation(source, cell), state(source));
            let (sign, bound, value) =
                if relation.is_less() { ('<', "least", domain.min()) } else { ('>', "most", domain.max()) };
            let fact =
                if domain.has_several() { format!("{source} is at {bound} {}", list(value)) } else { single(source) };
            if relation.is_less() && relation.is_greater() {
                format!("{source} must be both less and greater than {cell}")
            } else {
                format!("{fact} and {source} {sign} {cell}")
            }
        }
        Reason::HiddenSingle { value, .. } => {
            let group = reason.group(cell, &network.groups).map(|group| network.groups.name(group));
            format!("No other cell of {} can be {value}", list(group))
        }
        Reason::Hall { values, .. } => {
            format!("{} share only {}", list(reason.witnesses(cell, &network.groups)), list(values))
        }
        Reason::Unstated => "No one constraint accounts for this".to_owned(),
    }
}

/// One missing value of a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub value: Value,
    /// Where it went. A given never had it.
    pub step: Step,
    pub reason: Reason,
    pub text: String,
}

pub struct Explanation {
    pub causes: Vec<Cause>,
    /// The assignments that, with the clues alone, remove these values. Shallowest first.
    pub culprits: Vec<Choice>,
    /// False if a prune behind these values has no true reason. Nobody is then blamed.
    pub borne_out: bool,
}

impl Explanation {
    pub fn blame(&self) -> String {
        match self.culprits.len() {
            _ if !self.borne_out => "The board does not bear all of this out.".to_owned(),
            0 => "This follows from the clues alone.".to_owned(),
            _ => format!("To blame: {}.", list(self.culprits.iter().map(|c| format!("{} = {}", c.cell, c.value)))),
        }
    }
}

/// Explains those of `values` that `cell` lacks on `board`.
pub fn explain(trace: &Trace, board: &Position, cell: Cell, values: Domain) -> Explanation {
    let missing = (values & Domain::full(board.size())) - board.domain(cell);
    let mut blame = pruned(trace, board, cell, missing);
    let borne_out = blame.is_some();
    let choice = board.choice_of(cell);
    if let Some(blame) = &mut blame
        && choice.is_some_and(|choice| choice.before.meets(missing))
    {
        blame.extend(board.depth_of(cell));
    }
    let culprits = blame.into_iter().flatten().map(|depth| board.path[depth - 1]).collect();
    let cause = |value: Value| {
        let loss = board.trail.iter().find(|loss| loss.cell == cell && loss.values.contains(value));
        let (step, text) = match (loss, choice) {
            (Some(loss), _) => return cause_of_loss(trace, board, loss, value, borne_out),
            (_, Some(choice)) => (choice.step, format!("{cell} was assigned {}", choice.value)),
            _ => (0, format!("{cell} is a given")),
        };
        Cause { value, step, reason: Reason::Unstated, text }
    };
    Explanation { causes: missing.into_iter().map(cause).collect(), culprits, borne_out }
}

/// Gives the trace's reason only if it was true at the time.
fn cause_of_loss(trace: &Trace, board: &Position, loss: &Loss, value: Value, borne_out: bool) -> Cause {
    let state = |source| state_before(trace, board, source, loss.step);
    let reason = loss.reason.borne_out(loss.cell, value, &trace.network, board.size(), |source| state(source).0);
    let mut text = premise(&trace.network, loss.cell, reason.unwrap_or_default(), state);
    if reason.is_some() && !borne_out && pruned(trace, board, loss.cell, Domain::only(value)).is_none() {
        text += ", but only after a prune that nothing accounts for";
    }
    Cause { value, step: loss.step, reason: reason.unwrap_or_default(), text }
}

/// A cell's domain just before `step` of the current path, and whether it was open.
fn state_before(trace: &Trace, board: &Position, cell: Cell, step: Step) -> (Domain, bool) {
    if let Some(choice) = board.choice_of(cell).filter(|choice| choice.step < step) {
        return (Domain::only(choice.value), false);
    }
    let earlier = board.trail.iter().filter(|loss| loss.cell == cell && loss.step < step);
    let domain = earlier.fold(trace.puzzle.first_domain(cell), |domain, loss| domain - loss.values);
    (domain, trace.puzzle.given(cell).is_none() || trace.givens_are_variables)
}
