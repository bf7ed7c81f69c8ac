//! Questions on what a trace does next, and the marking of their answers.

use crate::puzzle::{Cell, Domain, Value};
use crate::replay::{Comparison, Moment, Sentence, Tone, after_node, explain, narrate};
use crate::trace::{CellOrder, Event, Position, Step, Trace};
use crate::words::{alternatives, list};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    NextCell,
    WhatGoes,
    DeadEnd,
    WhatReturns,
}

impl Topic {
    pub const ALL: [Self; 4] = [Self::NextCell, Self::WhatGoes, Self::DeadEnd, Self::WhatReturns];

    pub fn name(self) -> &'static str {
        ["Next cell", "What goes", "Dead end", "What comes back"][self as usize]
    }
}

/// One part of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pick {
    Cell(Cell),
    Value(Cell, Value),
    DeadEnd(bool),
}

impl std::fmt::Display for Pick {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Cell(cell) => write!(f, "{cell}"),
            Self::Value(cell, value) => write!(f, "{value} in {cell}"),
            Self::DeadEnd(dead) => f.write_str(if *dead { "a dead end" } else { "no dead end" }),
        }
    }
}

pub type Picks = BTreeSet<Pick>;

#[derive(Clone, Debug)]
pub struct Question {
    pub topic: Topic,
    /// The step that is shown while asking, and the one that shows the answer.
    pub asked_at: Step,
    pub answered_at: Step,
    pub prompt: Sentence,
    /// What the trace does.
    pub answer: Picks,
    /// What else a correct solver could have done: a tie, or pruning on after a wipe-out.
    also_right: Picks,
    /// The reasons, a line each.
    pub reasons: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub right: Picks,
    pub missed: Picks,
    pub wrong: Picks,
}

impl Marks {
    pub fn is_perfect(&self) -> bool {
        self.missed.is_empty() && self.wrong.is_empty()
    }
}

fn picks(cell: Cell, values: Domain) -> impl Iterator<Item = Pick> {
    values.into_iter().map(move |value| Pick::Value(cell, value))
}

impl Question {
    /// The first question on one of `topics` at `step` or later, and after the question `last`.
    pub fn next(trace: &Trace, step: Step, last: Option<(Step, Topic)>, topics: &[Topic]) -> Option<Self> {
        /// If nothing comes up in this many steps, the run has nothing of the kind to ask.
        const FURTHEST: Step = 5_000;
        // At one step, a dead end is asked about before what follows from it.
        let rank = |topic| {
            [Topic::WhatGoes, Topic::DeadEnd, Topic::NextCell, Topic::WhatReturns].iter().position(|&t| t == topic)
        };
        let mut topics = topics.to_vec();
        topics.sort_by_key(|&topic| rank(topic));
        let Moment { after: mut board, mut event, .. } = Moment::at(trace, step);
        for coming in trace.events.after(board.step).take(FURTHEST as usize) {
            let new =
                |topic: &&Topic| last.is_none_or(|(step, asked)| (board.step, rank(**topic)) > (step, rank(asked)));
            if let Some(question) =
                topics.iter().filter(new).find_map(|&topic| Self::at(trace, &board, topic, event, coming))
            {
                return Some(question);
            }
            board.apply(&coming);
            event = Some(coming);
        }
        None
    }

    fn at(trace: &Trace, board: &Position, topic: Topic, past: Option<Event>, coming: Event) -> Option<Self> {
        let ask = |prompt: String, how: &str, answer: Picks| Self {
            topic,
            asked_at: board.step,
            answered_at: board.step + 1,
            prompt: Sentence::new(Tone::Choice, prompt, how),
            answer,
            also_right: Picks::new(),
            reasons: vec![narrate(trace, board, Some(coming)).to_string()],
        };
        let latest = board.path.last().map(|choice| format!("{} = {}", choice.cell, choice.value));
        match (topic, past, coming) {
            (Topic::NextCell, _, Event::Assign { cell, steered: false, .. })
                if board.failed_under(board.path.len()).is_empty() =>
            {
                let comparison = Comparison::new(trace, board);
                let order =
                    comparison.order.filter(|&order| order != CellOrder::Wdeg && comparison.best.contains(&cell))?;
                let prompt = format!(
                    "*Which cell* does {} choose next?",
                    if order == CellOrder::Naive { "naive ordering" } else { order.name() }
                );
                let mut question = ask(prompt, "Click it. Any tie is right.", [Pick::Cell(cell)].into());
                question.also_right = comparison.best.iter().copied().map(Pick::Cell).collect();
                question.reasons.extend(
                    (comparison.best.len() > 1).then(|| format!("Any of {} is right.", alternatives(&comparison.best))),
                );
                Some(question)
            }
            (Topic::WhatGoes, Some(Event::Assign { cell, value, .. }), Event::Prune { .. }) => {
                let question =
                    ask(format!("{cell} = {value}: *what goes?*"), "Click each value that is pruned.", Picks::new());
                Some(question.with_prunes(trace, board, cell))
            }
            (Topic::DeadEnd, Some(Event::Assign { .. } | Event::Prune { .. }), _)
                if !matches!(coming, Event::Prune { .. }) =>
            {
                let dead = coming.is_dead_end() || matches!(coming, Event::Backtrack { .. });
                let mut question = ask(
                    format!("After {}, is this *a dead end?*", latest?),
                    "Answer yes or no.",
                    [Pick::DeadEnd(dead)].into(),
                );
                if !coming.is_dead_end() {
                    let reason = if dead {
                        "The search backtracks here."
                    } else {
                        "No constraint is broken, and no domain is empty."
                    };
                    (question.answered_at, question.reasons) = (board.step, vec![reason.to_owned()]);
                }
                Some(question)
            }
            (Topic::WhatReturns, _, Event::Backtrack { cell, .. }) => {
                let choice = board.path.last().filter(|choice| choice.cell == cell)?;
                let since = board.trail.iter().filter(|loss| loss.step > choice.step);
                let answer: Picks = since.flat_map(|loss| picks(loss.cell, loss.values)).collect();
                let how = "Click the place of each value that returns to another cell.";
                let mut question = ask(format!("Undo {}: *what comes back?*", latest?), how, answer);
                question.reasons =
                    vec![format!("Exactly what was pruned since step {}, when {cell} was assigned.", choice.step)];
                Some(question).filter(|question| !question.answer.is_empty())
            }
            _ => None,
        }
    }

    fn with_prunes(mut self, trace: &Trace, board: &Position, cell: Cell) -> Self {
        let end = after_node(trace, board.counts.nodes);
        let after = trace.events.seek(end);
        let losses = || after.trail.iter().filter(|loss| loss.step > board.step);
        self.answered_at = losses().next_back().map_or(end, |loss| loss.step);
        self.answer = losses().flat_map(|loss| picks(loss.cell, loss.values)).collect();
        let reason = |loss: &crate::trace::Loss| {
            let causes = explain(trace, &after, loss.cell, loss.values).causes;
            Some(format!("{} loses {}: {}.", loss.cell, list(loss.values), causes.first()?.text))
        };
        self.reasons = losses().take(40).filter_map(reason).collect();
        let neighbours = trace.network.neighbours(cell).iter().filter(|n| board.is_open(n.cell));
        self.also_right = neighbours
            .flat_map(|n| picks(n.cell, board.domain(n.cell) & n.relation.forbids(board.domain(cell))))
            .collect();
        if !self.also_right.is_subset(&self.answer) {
            let rest = list(&self.also_right - &self.answer);
            self.reasons.push(format!(
                "Pruning stops at the first empty domain. Going on would remove {rest}, which counts as right too."
            ));
        }
        self
    }

    pub fn mark(&self, given: &Picks) -> Marks {
        let (right, wrong): (Picks, Picks) =
            given.iter().partition(|pick| self.answer.contains(pick) || self.also_right.contains(pick));
        let tie_taken = self.topic == Topic::NextCell && !right.is_empty();
        Marks { missed: if tie_taken { Picks::new() } else { &self.answer - given }, right, wrong }
    }
}
