//! Finding the next question. A step is asked about only if what the trace does there is right.

use super::{Accepted, Guidance, Pick, Picks, Pruning, Question, Topic, arcs, local, picks};
use crate::replay::{Moment, Sentence, Tone, after_node, explain_loss, narrate, stress};
use crate::rules::{Comparison, clashing_neighbour, prunes_hold};
use crate::trace::{Choice, Event, Loss, Position, Step, Trace};
use crate::words::{alternatives, list};

/// If nothing comes up in this many steps, the run has nothing of the kind to ask.
const FURTHEST: usize = 5_000;
const MOST_REASONS: usize = 40;

impl Question {
    /// The first question on one of `topics` at `step` or later, and after the question `last`.
    pub fn next(trace: &Trace, step: Step, last: Option<(Step, Topic)>, topics: &[Topic]) -> Option<Self> {
        let mut board = trace.events.seek(step.min(trace.steps()));
        for coming in trace.events.after(board.step).take(FURTHEST) {
            // What goes and whether it is a dead end give each other away, so the two questions take turns.
            let starts_here = last.is_none() && board.step == step;
            let on_assignment = if starts_here || board.counts.nodes.is_multiple_of(2) {
                [Topic::WhatGoes, Topic::DeadEnd]
            } else {
                [Topic::DeadEnd, Topic::WhatGoes]
            };
            let order = [
                &on_assignment[..],
                &[Topic::ArcsBack, Topic::ArcRemoves, Topic::NextVar, Topic::BestValue, Topic::WhatReturns],
            ]
            .concat();
            let still_to_ask = match last {
                Some((asked_at, _)) if board.step < asked_at => &[],
                Some((asked_at, topic)) if board.step == asked_at => {
                    &order[order.iter().position(|&own| own == topic).map_or(0, |at| at + 1).max(2)..]
                }
                _ => &order[..],
            };
            let mut wanted = still_to_ask.iter().filter(|topic| topics.contains(topic) && topic.suits(trace));
            if let Some(question) = wanted.find_map(|&topic| Self::at(trace, &board, topic, coming)) {
                return Some(question);
            }
            board.apply(&coming);
        }
        None
    }

    /// The question that was asked at this step.
    pub(super) fn again(trace: &Trace, (step, topic): (Step, Topic)) -> Option<Self> {
        let coming = trace.events.at(step.checked_add(1).filter(|&next| next <= trace.steps())?)?;
        Self::at(trace, &trace.events.seek(step), topic, coming)
    }

    pub(super) fn following(&self, trace: &Trace, topics: &[Topic]) -> Option<Self> {
        Self::next(trace, self.asked_at, Some(self.place()), topics)
    }

    pub(super) fn place(&self) -> (Step, Topic) {
        (self.asked_at, self.topic)
    }

    fn at(trace: &Trace, board: &Position, topic: Topic, coming: Event) -> Option<Self> {
        match topic {
            Topic::NextVar if trace.is_local() => local::who_may_move(trace, board, coming),
            Topic::BestValue => local::best_value(trace, board, coming),
            Topic::ArcRemoves => arcs::arc_removes(trace, board, coming),
            Topic::ArcsBack => arcs::arcs_back(trace, board),
            Topic::NextVar => next_var(trace, board, coming),
            Topic::WhatGoes => Consequences::of(trace, board)?.what_goes(),
            Topic::DeadEnd => Consequences::of(trace, board)?.dead_end(),
            Topic::WhatReturns => what_returns(trace, board, coming),
        }
    }

    /// A question that the next step answers.
    pub(super) fn new(topic: Topic, board: &Position, prompt: [String; 3], guidance: Guidance, answer: Picks) -> Self {
        let Guidance { note, directions } = guidance;
        // The choice of a variable has no note that its directions depend on, so there the directions lead.
        let detail =
            if topic == Topic::NextVar { format!("{directions} {note}") } else { format!("{note} {directions}") };
        let prompt = Sentence::new(Tone::Choice, prompt, detail.trim());
        let asked_at = board.step;
        let answered_at = board.step + 1;
        Self {
            topic,
            asked_at,
            answered_at,
            prompt,
            note: note.to_owned(),
            answer,
            accepted: Accepted::TheAnswer,
            options: Vec::new(),
            reasons: Vec::new(),
        }
    }
}

fn ends_the_cutset(trace: &Trace, board: &Position) -> bool {
    trace.cutset().is_some_and(|cutset| cutset.ends_with(board.path.last().map(|latest| latest.var)))
}

fn losses_since(board: &Position, step: Step) -> impl Iterator<Item = &Loss> {
    board.trail.iter().filter(move |loss| loss.step > step)
}

fn lost_since(board: &Position, step: Step) -> Picks {
    losses_since(board, step).flat_map(|loss| picks(loss.var, loss.values)).collect()
}

fn next_var(trace: &Trace, board: &Position, coming: Event) -> Option<Question> {
    let Event::Assign { var, steered: false, .. } = coming else { return None };
    let order = trace.order()?;
    if !board.failed_under(board.path.len()).is_empty() {
        return None;
    }
    if let Some(listed) = trace.next_listed(board) {
        return if listed == var { next_listed_var(trace, board, coming) } else { None };
    }
    if !order.can_be_followed_by_hand() {
        return None;
    }
    let best = Comparison::new(trace, board).best;
    if !best.contains(&var) {
        return None;
    }
    let name = order.name_in_a_sentence();
    let note = if order.is_static() && trace.problem.board().is_some() {
        String::new()
    } else if order.is_static() {
        format!("The order is {}.", list(trace.problem.names(board.vars().iter())))
    } else if let Some(cutset) = trace.cutset() {
        match &cutset.vars[..] {
            [] => "The cutset is empty.".to_owned(),
            vars => format!("The cutset is {}.", list(trace.problem.names(vars.iter().copied()))),
        }
    } else if trace.never_prunes() {
        "Only legal values count. Any tie is right.".to_owned()
    } else {
        "Any tie is right.".to_owned()
    };
    let noun = trace.problem.noun();
    let prompt = stress!("", "Which {noun}", " does {name} choose next?");
    let mut question = Question::new(
        Topic::NextVar,
        board,
        prompt,
        Guidance { note: &note, directions: "Click it." },
        [Pick::Var(var)].into(),
    );
    question.reasons.push(narrate(trace, board, Some(coming)).to_string());
    if best.len() > 1 {
        question.reasons.push(format!("Any of {} is right.", alternatives(trace.problem.names(best.iter().copied()))));
    }
    question.accepted = Accepted::AnyOf(best.into_iter().map(Pick::Var).collect());
    Some(question)
}

/// The question for a choice that comes from the run's list of variables.
fn next_listed_var(trace: &Trace, board: &Position, coming: Event) -> Option<Question> {
    // The question must show the whole list, and has room for no more names than this.
    const MOST_SHOWN: usize = 10;
    if trace.listed.len() > MOST_SHOWN {
        return None;
    }
    let note = &format!("The order that was asked for is {}.", trace.listed_names().join(", "));
    let noun = trace.problem.noun();
    let prompt = stress!("", "Which {noun}", " is chosen next?");
    let answer = [Pick::Var(coming.var()?)].into();
    let mut question = Question::new(Topic::NextVar, board, prompt, Guidance { note, directions: "Click it." }, answer);
    question.reasons.push(narrate(trace, board, Some(coming)).to_string());
    Some(question)
}

fn what_returns(trace: &Trace, board: &Position, coming: Event) -> Option<Question> {
    let Event::Backtrack { var, .. } = coming else { return None };
    let choice = board.path.last().filter(|choice| choice.var == var)?;
    let answer = lost_since(board, choice.step);
    if answer.is_empty() || !prunes_hold(trace, board) {
        return None;
    }
    let name = trace.problem.name(var);
    let undone = trace.problem.assignment(var, choice.value);
    let prompt = stress!("Undo {undone}: ", "what comes back?", "");
    let directions = &format!("Click the place of each value that returns to another {}.", trace.problem.noun());
    let mut question =
        Question::new(Topic::WhatReturns, board, prompt, Guidance { directions, ..Guidance::default() }, answer);
    question.reasons.push(format!("Exactly what was pruned since step {}, when {name} was assigned.", choice.step));
    Some(question)
}

/// An assignment just made, and what follows from it.
struct Consequences<'a> {
    trace: &'a Trace,
    board: &'a Position,
    choice: Choice,
    /// The board after the last of its prunes, and the event that comes next.
    settled: Position,
    next: Event,
    pruned: Picks,
    pruning: Pruning,
}

impl<'a> Consequences<'a> {
    /// None unless the board has just had an assignment, and the trace has gone right until its prunes are over.
    fn of(trace: &'a Trace, board: &'a Position) -> Option<Self> {
        let choice = *board.path.last().filter(|choice| choice.step == board.step)?;
        let end = trace.events.seek(after_node(trace, board.counts.nodes));
        let settled = trace.events.seek(losses_since(&end, board.step).last().map_or(board.step, |loss| loss.step));
        let next = trace
            .events
            .after(settled.step)
            .find(|event| !matches!(event, Event::Prune { .. } | Event::Revise { .. }))?;
        let moment = Moment::at(trace, board.step);
        let clashes = |earlier: &Choice| clashing_neighbour(&trace.network, &moment.before, earlier.var).is_some();
        if !moment.before.is_open(choice.var) || moment.before.path.iter().any(clashes) || !prunes_hold(trace, &settled)
        {
            return None;
        }
        let pruned = lost_since(&settled, board.step);
        let pruning = Pruning::new(trace, &moment, choice.var);
        if pruning.comes_too_late() && !trace.never_prunes() {
            return None;
        }
        Some(Self { trace, board, choice, settled, next, pruned, pruning })
    }

    fn reasons_for_prunes(&self) -> Vec<String> {
        let problem = &self.trace.problem;
        let mut reasons = Vec::new();
        for loss in losses_since(&self.settled, self.board.step).take(MOST_REASONS) {
            for (values, cause) in explain_loss(self.trace, &self.settled, loss) {
                reasons.push(format!("{} loses {}: {cause}.", problem.name(loss.var), problem.list(values)));
            }
        }
        reasons
    }

    /// Leaves out the revising of the trees, which follows the forward checking of the cutset's last assignment.
    fn before_the_trees(self) -> Self {
        let direct = self.pruning.direct();
        let is_direct = |loss: &&Loss| picks(loss.var, loss.values).all(|pick| direct.contains(&pick));
        let last = losses_since(&self.settled, self.board.step).take_while(is_direct).last();
        let settled = self.trace.events.seek(last.map_or(self.board.step, |loss| loss.step));
        Self { pruned: lost_since(&settled, self.board.step), settled, ..self }
    }

    fn what_goes(mut self) -> Option<Question> {
        let revises_trees = ends_the_cutset(self.trace, self.board);
        if revises_trees {
            self = self.before_the_trees();
        }
        let is_wipeout = self.pruning.emptied_by(&self.pruned).is_some();
        let is_complete = is_wipeout || self.pruning.direct().is_subset(&self.pruned);
        if !is_complete || self.pruning.required(&self.pruned).is_empty() {
            return None;
        }
        let chosen = self.trace.problem.assignment(self.choice.var, self.choice.value);
        let prompt = stress!("{chosen}: ", "what goes?", "");
        let mut reasons = self.reasons_for_prunes();
        if is_wipeout && self.trace.visits().finish {
            reasons.push("A visit prunes every neighbour, also past a wipe-out.".to_owned());
        } else if is_wipeout {
            reasons.push("Pruning stops at the first wipe-out. Any order that gets to one is right.".to_owned());
        }
        let note = if revises_trees {
            "Forward checking only: the trees are revised after it."
        } else {
            self.trace.visits().rule_to_recall().unwrap_or_default()
        };
        let guidance = Guidance { note, directions: "Click each value that is pruned." };
        let question = Question::new(Topic::WhatGoes, self.board, prompt, guidance, self.pruned);
        Some(Question {
            answered_at: self.settled.step,
            accepted: Accepted::Pruning(self.pruning),
            reasons,
            ..question
        })
    }

    /// Asked before any prune is shown, as an empty domain would be the answer.
    fn dead_end(self) -> Option<Question> {
        let Choice { var, value, .. } = self.choice;
        let problem = &self.trace.problem;
        let chosen = problem.assignment(var, value);
        let noun = problem.noun();
        let (note, all_is_well, emptied) = if self.trace.never_prunes() {
            ("Does it break a constraint?".to_owned(), String::new(), None)
        } else if ends_the_cutset(self.trace, self.board) {
            let emptied = self.settled.open_vars().find(|&other| self.settled.domain(other).is_empty());
            let note = format!("Once the trees are revised, has some {noun} no value?");
            (note, format!(", and every {noun} keeps a value when the trees are revised"), emptied)
        } else {
            let emptied = self.pruning.emptied_by(&(&self.pruned | &self.pruning.direct()));
            (format!("Does it leave some {noun} with no value?"), format!(", and leaves every {noun} a value"), emptied)
        };
        let clashing = clashing_neighbour(&self.trace.network, self.board, var);
        let dead = clashing.is_some() || emptied.is_some();
        let turns_back = self.next.is_dead_end() || matches!(self.next, Event::Backtrack { .. });
        if dead != turns_back {
            return None;
        }
        let verdict = match (clashing, emptied) {
            (Some(other), _) => narrate(self.trace, self.board, Some(Event::Conflict { var, other })).to_string(),
            (_, Some(_)) => {
                format!(
                    "{} is left with no value.",
                    list(problem.names(self.pruning.emptied_by(&self.pruned).or(emptied)))
                )
            }
            _ => format!("{chosen} breaks no constraint{all_is_well}."),
        };
        let prompt = stress!("{chosen}: is this ", "a dead end?", "");
        let note = if self.trace.is_log() { format!("Does it clash, or leave a {noun} no value?") } else { note };
        let guidance = Guidance { note: &note, directions: "Answer yes or no." };
        let mut question = Question::new(Topic::DeadEnd, self.board, prompt, guidance, [Pick::DeadEnd(dead)].into());
        question.answered_at = self.settled.step + Step::from(self.next.is_dead_end());
        question.reasons = [vec![verdict], self.reasons_for_prunes()].concat();
        Some(question)
    }
}
