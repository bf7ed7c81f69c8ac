//! All that one click shows of a run: its board, its sentence and its answer to "why?".

use super::{BitChange, BoardLook, Highlight, VarLook};
use crate::csp::{Domain, Var};
use crate::marking::Fault;
use crate::practice::quiz::{Pick, Picks, Question, Quiz, Topic};
use crate::replay::{Answer, AnswerLine, ArcRun, Moment, Sentence, StepGroup, Stride, TiesAndArcs, Weight};
use crate::trace::{Event, Step, Trace};

pub struct StepView {
    pub moment: Moment,
    pub look: BoardLook,
    pub sentence: Sentence,
    pub answer: Answer,
    pub arcs: Option<ArcRun>,
    /// Whether it is a question, which no card may answer.
    pub is_asking: bool,
}

impl StepView {
    /// `followed` is the variable that "why?" is about, if that is not the event's.
    pub fn at(trace: &Trace, step: Step, stride: Stride, followed: Option<Var>) -> Self {
        let moment = Moment::at(trace, step);
        let step_group = StepGroup::at(trace, &moment, stride);
        let (mut look, sentence) = match &step_group {
            Some(step_group) => (step_group_look(trace, &moment, step_group), step_group.sentence(trace, &moment)),
            None => (BoardLook::of_moment(trace, &moment), moment.sentence(trace)),
        };
        look.change = match &step_group {
            Some(step_group) if !step_group.lost.is_empty() => tightest_loss(trace, &moment, step_group),
            _ => BitChange::at(trace, &moment).filter(|change| look.involves(change.var)),
        };
        let answer = Answer::at(trace, &moment, followed, step_group.as_ref());
        Self { arcs: ArcRun::at(trace, moment.step()), moment, look, sentence, answer, is_asking: false }
    }

    /// Shows the student's own board at a faulty line, and what is wrong with it.
    pub fn show_fault(&mut self, fault: &Fault, message: &str) {
        self.look = super::fault::theirs(fault);
        if let Some(quotation) = super::fault::quotation(fault) {
            self.sentence = quotation;
        }
        self.answer = Answer::new("What is wrong", vec![AnswerLine::new(Weight::Plain, message.to_owned())]);
    }

    /// Describes the position instead of the event that led to it. A variable that is `followed` keeps its answer.
    pub fn show_ties_and_arcs(&mut self, trace: &Trace, followed: Option<Var>) {
        let Some(facts) = TiesAndArcs::at(trace, &self.moment.after) else { return };
        self.look = BoardLook::of_position(&self.moment.after);
        self.look.show_ties_and_arcs(&facts);
        self.sentence = facts.sentence(trace);
        if followed.is_none() {
            self.answer = facts.answer(trace);
        }
    }

    pub fn of_quiz(trace: &Trace, quiz: &Quiz) -> Self {
        let moment = Moment::at(trace, quiz.step().unwrap_or(0));
        let look = match quiz.question() {
            Some(question) => question_look(trace, &moment, quiz, question),
            None => BoardLook::of_moment(trace, &moment),
        };
        let mut arcs = ArcRun::at(trace, moment.step());
        // The arcs that come back are the answer to this question, or to the next.
        let is_asked = quiz.question().is_some_and(|question| match question.topic {
            Topic::ArcsBack => quiz.marks().is_none(),
            Topic::ArcRemoves => quiz.marks().is_some(),
            _ => false,
        });
        if is_asked && let Some(arcs) = &mut arcs {
            for arc in std::mem::take(&mut arcs.added) {
                arcs.queue.remove(arc);
            }
        }
        Self { sentence: quiz.sentence(trace), answer: quiz.explanation(trace), moment, look, arcs, is_asking: true }
    }
}

/// Of all that an assignment prunes, the loss that leaves the fewest values. The set-up has no one loss that stands out.
fn tightest_loss(trace: &Trace, moment: &Moment, step_group: &StepGroup) -> Option<BitChange> {
    step_group.choice?;
    let (&var, &lost) = step_group.lost.iter().min_by_key(|&(&var, _)| moment.after.domain(var).len())?;
    let after = moment.after.domain(var);
    Some(BitChange { var, before: after | lost, mask: trace.csp().declared[var] - lost, after, chosen: None })
}

fn step_group_look(trace: &Trace, moment: &Moment, step_group: &StepGroup) -> BoardLook {
    let board = &moment.after;
    if matches!(moment.event, Some(Event::Conflict { .. })) {
        return BoardLook::of_moment(trace, moment);
    }
    let mut look = BoardLook::of_position(board);
    for (&var, &values) in &step_group.lost {
        look.vars[var].struck = values;
    }
    if trace.is_local() {
        look.show_broken(&trace.network, board);
    }
    let Some(choice) = step_group.choice else { return look };
    for loss in board.trail.iter().filter(|loss| loss.step > choice.step) {
        look.vars[loss.var].highlight = Highlight::Affected;
        if loss.reason.source() == Some(choice.var) {
            let (constraints, _) = loss.reason.at_work(loss.var, loss.values, &trace.network, |var| board.domain(var));
            look.lit.extend(constraints);
        }
    }
    look.vars[choice.var].highlight = Highlight::Cause;
    look
}

fn question_look(trace: &Trace, moment: &Moment, quiz: &Quiz, question: &Question) -> BoardLook {
    let board = &moment.after;
    let marks = quiz.marks();
    if marks.is_some() && matches!(moment.event, Some(Event::Conflict { .. })) {
        return BoardLook::of_moment(trace, moment);
    }
    let is_on_assignment = matches!(question.topic, Topic::WhatGoes | Topic::DeadEnd);
    let has_happened = marks.is_some() && !is_on_assignment && question.answered_at > question.asked_at;
    let shows_event = question.topic == Topic::ArcsBack || has_happened;
    let mut look = if shows_event { BoardLook::of_moment(trace, moment) } else { BoardLook::of_position(board) };
    match (question.topic, trace.events.at(question.asked_at + 1)) {
        _ if shows_event => {}
        (Topic::WhatGoes | Topic::DeadEnd | Topic::WhatReturns, _) if let Some(choice) = board.path.last() => {
            look.vars[choice.var].highlight = Highlight::Cause;
        }
        (Topic::ArcRemoves, Some(coming)) if let Some(arc) = coming.arc() => look.show_arc(&trace.network, board, arc),
        (Topic::BestValue, Some(Event::Move { var, .. })) => look.vars[var].highlight = Highlight::Cause,
        (Topic::NextVar, _) if marks.is_some() && trace.is_local() => look.show_broken(&trace.network, board),
        _ => {}
    }
    for loss in board.trail.iter().filter(|loss| is_on_assignment && loss.step > question.asked_at) {
        look.vars[loss.var].struck |= loss.values;
    }
    show_picks(&mut look, quiz.picks(), |var| &mut var.picked, Some(Highlight::Cause));
    if let Some(marks) = marks
        && !quiz.picks().is_empty()
    {
        show_picks(&mut look, &marks.wrong, |var| &mut var.wrong, Some(Highlight::Affected));
        show_picks(&mut look, &marks.missed, |var| &mut var.missed, None);
    }
    look
}

/// A picked value goes in `field`, and a picked variable takes `highlight`.
fn show_picks(
    look: &mut BoardLook,
    picks: &Picks,
    field: fn(&mut VarLook) -> &mut Domain,
    highlight: Option<Highlight>,
) {
    for &pick in picks {
        match (pick, highlight) {
            (Pick::Value(var, value), _) => *field(&mut look.vars[var]) |= Domain::only(value),
            (Pick::Var(var), Some(highlight)) => look.vars[var].highlight = highlight,
            _ => {}
        }
    }
}
