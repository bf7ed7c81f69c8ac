//! Why a value is gone: its cause, and the assignments behind that cause.

use crate::puzzle::{Cell, Domain, Grid, Network, Value};
use crate::trace::{Choice, Loss, Position, Reason, Step, Trace};
use crate::words::list;

/// The facts that a reason rests on. `state` gives a cell's domain at the time, and whether it was open.
pub fn premise(network: &Network, cell: Cell, reason: Reason, state: impl Fn(Cell) -> (Domain, bool)) -> String {
    let single = |source: Cell| match state(source) {
        (domain, false) => format!("{source} = {}", list(domain)),
        (domain, true) => format!("{source} can only be {}", list(domain)),
    };
    let in_line = |source: Cell, line: &str| {
        format!("{} {} in the same {line}", single(source), if state(source).1 { "and is" } else { "is" })
    };
    match reason {
        Reason::Row(source) => in_line(source, "row"),
        Reason::Column(source) => in_line(source, "column"),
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
        Reason::HiddenSingle { line, value } => format!("No other cell of {} can be {value}", cell.line(line)),
        Reason::Hall { values, .. } => format!("{} share only {}", list(reason.witnesses(cell, 0)), list(values)),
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
}

impl Explanation {
    pub fn blame(&self) -> String {
        match self.culprits.len() {
            0 => "This follows from the clues alone.".to_owned(),
            _ => format!("To blame: {}.", list(self.culprits.iter().map(|c| format!("{} = {}", c.cell, c.value)))),
        }
    }
}

/// Explains those of `values` that `cell` lacks on `board`.
pub fn explain(trace: &Trace, board: &Position, cell: Cell, values: Domain) -> Explanation {
    let missing = (values & Domain::full(board.size())) - board.domain(cell);
    let losses: Vec<&Loss> = board.trail.iter().filter(|loss| loss.cell == cell).collect();
    let cause = |value: Value| match (losses.iter().find(|loss| loss.values.contains(value)), board.choice_of(cell)) {
        (Some(loss), _) => {
            let text =
                premise(&trace.network, cell, loss.reason, |source| state_before(trace, board, source, loss.step));
            Cause { value, step: loss.step, reason: loss.reason, text }
        }
        (_, Some(choice)) => Cause {
            value,
            step: choice.step,
            reason: Reason::Unstated,
            text: format!("{cell} was assigned {}", choice.value),
        },
        _ => Cause { value, step: 0, reason: Reason::Unstated, text: format!("{cell} is a given") },
    };
    Explanation { causes: missing.into_iter().map(cause).collect(), culprits: culprits(trace, board, cell, missing) }
}

/// A cell's domain just before `step` of the current path, and whether it was open.
fn state_before(trace: &Trace, board: &Position, cell: Cell, step: Step) -> (Domain, bool) {
    if let Some(choice) = board.choice_of(cell).filter(|choice| choice.step < step) {
        return (Domain::only(choice.value), false);
    }
    let earlier = board.trail.iter().filter(|loss| loss.cell == cell && loss.step < step);
    let domain = earlier.fold(trace.puzzle.first_domain(cell), |domain, loss| domain - loss.values);
    (domain, trace.puzzle.given(cell).is_none())
}

/// Goes back along the trail once, replacing each loss in question by the losses that it rests on.
fn culprits(trace: &Trace, board: &Position, cell: Cell, missing: Domain) -> Vec<Choice> {
    let full = Domain::full(board.size());
    let mut in_question = Grid::filled(board.size(), Domain::EMPTY);
    in_question[cell] = missing;
    let mut guilty: Vec<Choice> =
        board.choice_of(cell).filter(|c| c.before.meets(missing)).copied().into_iter().collect();
    for loss in board.trail.iter().rev() {
        let lost = loss.values & in_question[loss.cell];
        if lost.is_empty() {
            continue;
        }
        for witness in loss.reason.witnesses(loss.cell, board.size()) {
            if let Some(choice) = board.choice_of(witness).filter(|choice| choice.step < loss.step) {
                guilty.push(*choice);
                continue;
            }
            // The witness's values that would have saved the lost ones.
            in_question[witness] |= match loss.reason {
                Reason::HiddenSingle { value, .. } => Domain::only(value),
                Reason::Hall { values, .. } => full - values,
                _ => {
                    let relation = trace.network.relation(witness, loss.cell);
                    full.into_iter().filter(|&value| !lost.is_within(relation.forbids(Domain::only(value)))).collect()
                }
            };
        }
    }
    guilty.sort_by_key(|choice| choice.step);
    guilty.dedup();
    guilty
}
