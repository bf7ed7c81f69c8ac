//! A run that repeats another up to one choice, and then makes a different one or goes on under another ordering.

use crate::solver::{Decision, Recorder};
use crate::trace::{Event, MAX_EVENTS, Step, Strategy, Trace, VarOrder};

/// The step just before the choice in force at `step` was first made. In set-up, that is the first choice.
pub fn choice_point(trace: &Trace, step: Step) -> Option<Step> {
    if trace.is_local() {
        return None;
    }
    let board = trace.events.seek(step);
    let retrying = board.failed_under(board.path.len()).first().map(|first| first.start);
    let latest = board
        .path
        .len()
        .checked_sub(1)
        .map(|depth| board.failed_under(depth).first().map_or(board.path[depth].step, |first| first.start));
    let first = || trace.events.first_where(|board| board.counts.nodes > 0).map(|board| board.step);
    Some(retrying.or(latest).or_else(first)? - 1)
}

pub struct Fork {
    parent: Trace,
    /// How far the parent has been followed, and how far it is to be.
    followed: Step,
    point: Step,
    /// With none, the fork has another ordering, which makes the choice.
    decision: Option<Decision>,
    pub recorder: Recorder,
    pub trace: Trace,
}

impl Fork {
    /// A log has no strategy of its own, and is finished with `otherwise`.
    pub fn new(parent: Trace, point: Step, decision: Decision, otherwise: Strategy) -> Self {
        let (mut recorder, mut trace) =
            Recorder::start(parent.problem.clone(), parent.strategy().unwrap_or(otherwise), MAX_EVENTS);
        recorder.take_first(&mut trace, parent.listed.clone());
        trace.title = parent.title.clone();
        Self { parent, followed: 0, point, decision: Some(Decision { steered: true, ..decision }), recorder, trace }
    }

    /// After `point`, the variables are chosen by `order`.
    pub fn under_order(parent: Trace, point: Step, order: VarOrder) -> Self {
        let strategy = parent.apparent_strategy().with_order(order);
        let (recorder, trace) = Recorder::start(parent.problem.clone(), strategy, MAX_EVENTS);
        Self { parent, followed: 0, point, decision: None, recorder, trace }
    }

    pub fn progress(&self) -> f32 {
        self.followed as f32 / self.point.max(1) as f32
    }

    /// Follows at most `events` more of the parent. Once the new choice is made, gives its step.
    pub fn advance(&mut self, events: usize) -> Result<Option<Step>, String> {
        let left = (self.point - self.followed) as usize;
        for event in self.parent.events.after(self.followed).take(left.min(events)) {
            self.followed += 1;
            // Our solver has the givens assigned from the start, where a log's may assign them in turn.
            if let Event::Assign { var, value, steered, .. } = event
                && self.parent.csp().given(var) != Some(value)
            {
                // The fork runs under a stated order, which the choices of a log or of another ordering need not have kept to.
                let steered = steered || self.parent.is_log() || self.decision.is_none();
                if !self.recorder.follow(&mut self.trace, Decision { var, value, steered }) {
                    let step = self.followed;
                    let tried = self.parent.problem.assignment(var, value);
                    return Err(format!("No correct search tries {tried} at step {step}, so fork before that step."));
                }
            }
        }
        if self.followed < self.point {
            return Ok(None);
        }
        let step = self.trace.steps() + 1;
        let Some(decision @ Decision { var, value, .. }) = self.decision else { return Ok(Some(step)) };
        if let Some(cutset) = self.trace.cutset() {
            let board = self.trace.events.seek(self.trace.steps());
            if let Some(next) = cutset.order().find(|&next| board.is_open(next))
                && next != var
            {
                let name = self.parent.problem.name(next);
                return Err(format!("Cutset conditioning takes {name} next, and only its value can be chosen."));
            }
        }
        let made = self.recorder.follow(&mut self.trace, decision);
        let tried = self.parent.problem.assignment(var, value);
        if made { Ok(Some(step)) } else { Err(format!("{tried} cannot be tried at this point of the search.")) }
    }
}
