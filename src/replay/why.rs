//! Why a value is gone: its cause, and the assignments behind that cause.

use crate::csp::{ConstraintId, Domain, Value, Var};
use crate::problem::{KnownValues, Problem};
use crate::rules::pruned;
use crate::trace::{Choice, Loss, Position, Reason, Step, Trace};
use crate::words::list;

/// The facts that a reason rests on, in words. `state` tells how each variable stood at the time.
pub fn premise(trace: &Trace, var: Var, lost: Domain, reason: Reason, state: impl Fn(Var) -> KnownValues) -> String {
    let problem = &trace.problem;
    let network = &trace.network;
    let (constraints, witnesses) = reason.at_work(var, lost, network, |witness| state(witness).domain);
    match reason {
        Reason::HiddenSingle { group, value } => {
            format!("No other {} of {} can be {}", problem.noun(), problem.constraint(group), problem.value(value))
        }
        Reason::Hall { values, .. } => {
            format!("{} share only {}", list(problem.names(witnesses)), problem.list(values))
        }
        Reason::Constraint(id) if network.csp.is_group(id) => {
            format!("{} has more variables than values", problem.constraint(id))
        }
        Reason::Unstated => "No one constraint accounts for this".to_owned(),
        _ => {
            let facts: Vec<KnownValues> = witnesses.into_iter().map(state).collect();
            problem.premise(network, var, lost, &constraints, &facts)
        }
    }
}

/// One missing value of a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub value: Value,
    /// The step at which the value went. For a given, that is step 0.
    pub step: Step,
    pub reason: Reason,
    pub text: String,
    grounds: Grounds,
}

impl Cause {
    /// Whether both values went at the same step and on the same grounds, so that one line explains both.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        self.step == other.step && self.reason == other.reason && self.grounds == other.grounds
    }
}

/// What can set apart two values that went at one step for one `Reason`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Grounds {
    constraints: Vec<ConstraintId>,
    witnesses: Vec<Var>,
    attack: Option<Attack>,
    follows_an_unfounded_prune: bool,
}

/// How a queen takes a square of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Attack {
    AlongItsRow,
    AlongADiagonal,
    /// The queen has several squares left, and attacks this value from each.
    FromEach(Value),
}

impl Attack {
    fn on(value: Value, attacker: Domain) -> Self {
        match attacker.single() {
            Some(row) if row == value => Self::AlongItsRow,
            Some(_) => Self::AlongADiagonal,
            None => Self::FromEach(value),
        }
    }
}

pub struct Explanation {
    pub causes: Vec<Cause>,
    /// The assignments that, with the clues alone, remove these values. Shallowest first.
    pub culprits: Vec<Choice>,
    /// False if a prune behind these values has no true reason. Nobody is then blamed.
    pub verified: bool,
}

impl Explanation {
    pub fn blame(&self, problem: &Problem) -> String {
        if !self.verified {
            "The board does not bear all of this out.".to_owned()
        } else if self.culprits.is_empty() {
            format!("This follows from the {} alone.", problem.clues())
        } else {
            let assignments = self.culprits.iter().map(|choice| problem.assignment(choice.var, choice.value));
            format!("To blame: {}.", list(assignments))
        }
    }
}

/// Explains those of `values` that `var` lacks on `board`. A variable that min-conflicts has placed has lost none.
pub fn explain(trace: &Trace, board: &Position, var: Var, values: Domain) -> Explanation {
    let declared = trace.csp().declared[var];
    let missing = if board.is_moved(var) { Domain::EMPTY } else { (values & declared) - board.domain(var) };
    let mut blame = pruned(trace, board, var, missing);
    let verified = blame.is_some();
    let choice = board.choice_of(var);
    if let Some(blame) = &mut blame
        && choice.is_some_and(|choice| choice.before.meets(missing))
    {
        blame.extend(board.depth_of(var));
    }
    let culprits = blame.into_iter().flatten().map(|depth| board.path[depth - 1]).collect();
    let name = trace.problem.name(var);
    let cause = |value: Value| {
        let loss = board.trail.iter().find(|loss| loss.var == var && loss.values.contains(value));
        let (step, text) = match (loss, choice) {
            (Some(loss), _) => return cause_of_loss(trace, board, loss, value, verified),
            (_, Some(choice)) => (choice.step, format!("{name} was assigned {}", trace.problem.value(choice.value))),
            _ => (0, format!("{name} is a given")),
        };
        Cause { value, step, reason: Reason::Unstated, text, grounds: Grounds::default() }
    };
    Explanation { causes: missing.into_iter().map(cause).collect(), culprits, verified }
}

/// Gives the trace's reason only if it was true at the time.
fn cause_of_loss(trace: &Trace, board: &Position, loss: &Loss, value: Value, verified: bool) -> Cause {
    let state = |source| state_before(trace, board, source, loss.step);
    let reason = loss.reason.verified(loss.var, value, &trace.network, |source| state(source).domain);
    let lost = Domain::only(value);
    let follows_an_unfounded_prune = reason.is_some() && !verified && pruned(trace, board, loss.var, lost).is_none();
    let reason = reason.unwrap_or_default();
    let mut text = premise(trace, loss.var, lost, reason, state);
    if follows_an_unfounded_prune {
        text += ", but only after a prune that nothing accounts for";
    }
    let (mut constraints, witnesses) = reason.at_work(loss.var, lost, &trace.network, |source| state(source).domain);
    let mut attack = None;
    match (&*trace.problem, &witnesses[..]) {
        (Problem::Queens(_), &[queen]) => attack = Some(Attack::on(value, state(queen).domain)),
        // Two cells of a board have one relation, however many constraints make it up.
        (Problem::Board(_), [_]) => constraints.clear(),
        _ => {}
    }
    let grounds = Grounds { constraints, witnesses, attack, follows_an_unfounded_prune };
    Cause { value, step: loss.step, reason, text, grounds }
}

/// The values of one prune, parted by the reason that took them, each part with that reason in words.
///
/// The words are for the whole part, as what is true of one value may be false of the next: a queen takes one square
/// along its row, and another along a diagonal.
pub fn explain_loss(trace: &Trace, board: &Position, loss: &Loss) -> Vec<(Domain, String)> {
    let state = |source| state_before(trace, board, source, loss.step);
    let mut parts: Vec<(Reason, Domain)> = Vec::new();
    for value in loss.values {
        let reason =
            loss.reason.verified(loss.var, value, &trace.network, |source| state(source).domain).unwrap_or_default();
        match parts.iter_mut().find(|(other, _)| *other == reason) {
            Some((_, values)) => *values |= Domain::only(value),
            None => parts.push((reason, Domain::only(value))),
        }
    }
    parts.into_iter().map(|(reason, values)| (values, premise(trace, loss.var, values, reason, state))).collect()
}

/// A variable's domain just before `step` of the current path, and whether it was open.
fn state_before(trace: &Trace, board: &Position, var: Var, step: Step) -> KnownValues {
    if let Some(choice) = board.choice_of(var).filter(|choice| choice.step < step) {
        return KnownValues { var, domain: Domain::only(choice.value), is_open: false };
    }
    let earlier = board.trail.iter().filter(|loss| loss.var == var && loss.step < step);
    let domain = earlier.fold(trace.csp().first_domain(var), |domain, loss| domain - loss.values);
    KnownValues { var, domain, is_open: trace.csp().given(var).is_none() || trace.givens_are_variables }
}
