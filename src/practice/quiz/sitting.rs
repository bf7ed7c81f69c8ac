//! One go at a trace's questions: where it stands, and the score.

use super::{Marks, Pick, Picks, Question, Topic};
use crate::replay::{Answer, AnswerLine, Weight};
use crate::replay::{Sentence, Tone, stress};
use crate::trace::{Step, Trace};
use crate::words::{join, list};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub right: usize,
    pub attempted: usize,
}

#[derive(Default)]
enum Phase {
    /// Waiting to be told where in the trace to ask.
    #[default]
    Paused,
    Asking(Question),
    Revealed(Question, Marks),
    /// No question is left. This is the step to show.
    Finished(Step),
}

#[derive(Default)]
struct Sitting {
    phase: Phase,
    picks: Picks,
    /// While it is paused, the question that it was paused on.
    paused_on: Option<(Step, Topic)>,
    /// The questions before this one, to go back through.
    earlier: Vec<Question>,
    /// Whether each question was answered right when it was first revealed. None if it was not attempted.
    results: BTreeMap<(Step, Topic), Option<bool>>,
    /// How many questions it has, unless there are too many to count.
    length: Option<usize>,
}

/// A sitting as plain data, to be taken up after a reload. It may only gain fields that have defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SittingProgress {
    topics: Vec<Topic>,
    results: BTreeMap<(Step, Topic), Option<bool>>,
    earlier: Vec<(Step, Topic)>,
    /// The question that it is on, or was paused on.
    now: Option<(Step, Topic)>,
    /// The step that a finished sitting shows. Release 1.1 did not keep this.
    #[serde(default)]
    finished_at: Option<Step>,
}

impl SittingProgress {
    pub fn score(&self) -> Score {
        let attempts = || self.results.values().flatten();
        Score { right: attempts().filter(|&&is_right| is_right).count(), attempted: attempts().count() }
    }

    pub fn is_empty(&self) -> bool {
        self.results.values().all(Option::is_none)
    }
}

impl Sitting {
    fn score(&self) -> Score {
        self.score_on(|_| true)
    }

    fn score_on(&self, counts: impl Fn(Topic) -> bool) -> Score {
        let attempts =
            || self.results.iter().filter(|&(&(_, topic), _)| counts(topic)).filter_map(|(_, result)| result.as_ref());
        Score { right: attempts().filter(|&&right| right).count(), attempted: attempts().count() }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.paused_on = None;
        self.picks.clear();
    }
}

pub struct Quiz {
    topics: Vec<Topic>,
    sitting: Sitting,
    /// What starting again put aside, until the new sitting has a score of its own.
    put_aside: Option<Sitting>,
}

impl Default for Quiz {
    fn default() -> Self {
        Self::on(&Topic::ALL)
    }
}

impl Quiz {
    pub fn on(topics: &[Topic]) -> Self {
        Self { topics: topics.to_vec(), sitting: Sitting::default(), put_aside: None }
    }

    /// One question, put to a class that has nothing to click.
    pub fn showing(mut question: Question, is_revealed: bool) -> Self {
        question.prompt = question.prompt_for_a_class();
        let mut quiz = Self::on(&[question.topic]);
        quiz.sitting.phase = Phase::Asking(question);
        if is_revealed {
            quiz.reveal();
        }
        quiz
    }

    pub fn progress(&self) -> SittingProgress {
        let sitting = &self.sitting;
        SittingProgress {
            topics: self.topics.clone(),
            results: sitting.results.clone(),
            earlier: sitting.earlier.iter().map(Question::place).collect(),
            now: self.question().map(Question::place).or(sitting.paused_on),
            finished_at: if let Phase::Finished(step) = sitting.phase { Some(step) } else { None },
        }
    }

    /// A sitting that was paused goes on at the question that it was paused on.
    pub fn resumed(
        trace: &Trace,
        SittingProgress { topics, results, earlier, now, finished_at }: SittingProgress,
    ) -> Self {
        let earlier: Vec<Question> = earlier.into_iter().filter_map(|place| Question::again(trace, place)).collect();
        let question = now.and_then(|place| Question::again(trace, place));
        let phase = match (finished_at, question, earlier.last()) {
            (Some(step), ..) => Phase::Finished(step.min(trace.steps())),
            (None, Some(question), _) => Phase::Asking(question),
            // Nothing says whether it was paused or finished, so it is over only if no question is left.
            (None, None, Some(last)) => {
                last.following(trace, &topics).map_or(Phase::Finished(last.asked_at), Phase::Asking)
            }
            (None, None, None) => Phase::Paused,
        };
        let mut quiz =
            Self { topics, sitting: Sitting { phase, earlier, results, ..Sitting::default() }, put_aside: None };
        quiz.count_questions(trace);
        quiz
    }

    fn count_questions(&mut self, trace: &Trace) {
        const MOST_COUNTED: usize = 120;
        let all = std::iter::successors(self.question().cloned(), |question| question.following(trace, &self.topics));
        let left = if trace.steps() <= 2_000 { all.take(MOST_COUNTED).count() } else { MOST_COUNTED };
        self.sitting.length = (left < MOST_COUNTED).then_some(self.sitting.earlier.len() + left);
    }

    /// As in "3 of 21". There is none while no question is asked.
    pub fn place(&self) -> Option<String> {
        self.question()?;
        let number = self.sitting.earlier.len() + 1;
        Some(match self.sitting.length {
            Some(length) => format!("{number} of {}", length.max(number)),
            None => number.to_string(),
        })
    }

    /// Ends the sitting here. Going back takes it up again.
    pub fn finish(&mut self) {
        if let Some(question) = self.question().cloned() {
            self.sitting.enter(Phase::Finished(question.asked_at));
            self.sitting.earlier.push(question);
        }
    }

    /// The topics with a wrong answer, the worst first.
    fn weak_topics(&self) -> Vec<(Topic, Score)> {
        let mut scores = Topic::ALL.map(|topic| (topic, self.sitting.score_on(|other| other == topic))).to_vec();
        scores.retain(|(_, score)| score.right < score.attempted);
        scores.sort_by_key(|(_, score)| 100 * score.right / score.attempted);
        scores
    }

    /// The reasons for the answer, once it is revealed; and at the end, what to revise.
    pub fn explanation(&self, trace: &Trace) -> Answer {
        match &self.sitting.phase {
            Phase::Revealed(question, marks) => {
                let objection = |&pick| question.objection_in_words(trace, self.picks(), pick);
                let objections = marks.wrong.iter().take(12).filter_map(objection);
                let reasons = question.reasons.iter().map(|reason| AnswerLine::new(Weight::Plain, reason));
                Answer::new(
                    "Why",
                    objections.map(|text| AnswerLine::new(Weight::Strong, text)).chain(reasons).collect(),
                )
            }
            Phase::Finished(_) if self.score().attempted > 0 => {
                let mut lines = Vec::new();
                for (topic, Score { right, attempted }) in self.weak_topics() {
                    lines.push(AnswerLine::new(
                        Weight::Strong,
                        format!("{}: {right} of {attempted}", topic.name(&trace.problem)),
                    ));
                    if matches!(topic, Topic::NextVar) && !trace.listed.is_empty() {
                        lines.push(AnswerLine::new(
                            Weight::Plain,
                            "The order that was asked for comes first. After it:",
                        ));
                    }
                    lines.push(AnswerLine::new(Weight::Plain, topic.rule(trace)));
                }
                if lines.is_empty() {
                    lines.push(AnswerLine::new(
                        Weight::Plain,
                        "Nothing here. Try another strategy, or a larger problem.",
                    ));
                }
                Answer::new("What to revise", lines)
            }
            _ => Answer::new("Why", vec![AnswerLine::new(Weight::Faint, "The reasons appear with the answer.")]),
        }
    }

    pub fn topics(&self) -> &[Topic] {
        &self.topics
    }

    pub fn set_topic(&mut self, topic: Topic, asked: bool) {
        self.topics.retain(|&other| other != topic);
        if asked {
            self.topics.push(topic);
        }
        self.pause();
    }

    pub fn question(&self) -> Option<&Question> {
        match &self.sitting.phase {
            Phase::Asking(question) | Phase::Revealed(question, _) => Some(question),
            Phase::Paused | Phase::Finished(_) => None,
        }
    }

    pub fn picks(&self) -> &Picks {
        &self.sitting.picks
    }

    /// The marks, once the answer is revealed.
    pub fn marks(&self) -> Option<&Marks> {
        if let Phase::Revealed(_, marks) = &self.sitting.phase { Some(marks) } else { None }
    }

    pub fn score(&self) -> Score {
        self.sitting.score()
    }

    /// The step of the trace to show.
    pub fn step(&self) -> Option<Step> {
        match &self.sitting.phase {
            Phase::Paused => None,
            Phase::Asking(question) => Some(question.asked_at),
            Phase::Revealed(question, _) => Some(question.answered_at),
            Phase::Finished(step) => Some(*step),
        }
    }

    /// Stops showing the question, and keeps the score.
    pub fn pause(&mut self) {
        let paused_on = self.question().map(Question::place).or(self.sitting.paused_on);
        self.sitting.enter(Phase::Paused);
        self.sitting.paused_on = paused_on;
    }

    /// If paused, asks the first question from `step` on, or failing that the first of all.
    pub fn resume(&mut self, trace: &Trace, step: Step) {
        if let Phase::Paused = self.sitting.phase {
            let from = |step| Question::next(trace, step, None, &self.topics);
            let question = from(step).or_else(|| from(0));
            self.sitting.enter(question.map_or(Phase::Finished(step), Phase::Asking));
            self.count_questions(trace);
        }
    }

    /// A second pick of a value takes it back. A yes or no is marked at once.
    pub fn pick(&mut self, pick: Pick) {
        let Phase::Asking(question) = &self.sitting.phase else { return };
        let picks = &mut self.sitting.picks;
        match (question.topic, pick) {
            (Topic::WhatGoes | Topic::WhatReturns | Topic::ArcRemoves, Pick::Value(..))
            | (Topic::ArcsBack, Pick::Arc(_)) => {
                let was_picked = picks.remove(&pick);
                if !was_picked {
                    picks.insert(pick);
                }
            }
            (Topic::BestValue, Pick::Value(..)) => *picks = [pick].into(),
            (Topic::NextVar, Pick::Var(var) | Pick::Value(var, _)) => *picks = [Pick::Var(var)].into(),
            (Topic::DeadEnd, Pick::DeadEnd(_)) | (Topic::ArcRemoves | Topic::ArcsBack, Pick::Nothing) => {
                *picks = [pick].into();
                self.reveal();
            }
            _ => {}
        }
    }

    fn reveal(&mut self) {
        let sitting = &mut self.sitting;
        let Phase::Asking(question) = &sitting.phase else { return };
        let marks = question.mark(&sitting.picks);
        let result = if sitting.picks.is_empty() { None } else { Some(marks.is_perfect()) };
        sitting.results.entry((question.asked_at, question.topic)).or_insert(result);
        sitting.phase = Phase::Revealed(question.clone(), marks);
        if result.is_some() {
            self.put_aside = None;
        }
    }

    /// Reveals the answer, and the next time goes on.
    pub fn forward(&mut self, trace: &Trace) {
        let Phase::Revealed(question, _) = &self.sitting.phase else { return self.reveal() };
        let next = question.following(trace, &self.topics);
        self.sitting.earlier.push(question.clone());
        self.sitting.enter(next.map_or(Phase::Finished(trace.steps()), Phase::Asking));
    }

    /// Hides the answer, or else goes to the question before.
    pub fn back(&mut self) {
        let question = match &self.sitting.phase {
            Phase::Revealed(question, _) => Some(question.clone()),
            _ => self.sitting.earlier.pop(),
        };
        if let Some(question) = question {
            self.sitting.enter(Phase::Asking(question));
        }
    }

    pub fn start_again(&mut self, trace: &Trace) {
        let ended = std::mem::take(&mut self.sitting);
        if ended.score().attempted > 0 {
            self.put_aside = Some(ended);
        }
        self.resume(trace, 0);
    }

    /// The score that `bring_back` would return to.
    pub fn score_put_aside(&self) -> Option<Score> {
        self.put_aside.as_ref().map(Sitting::score)
    }

    pub fn bring_back(&mut self) {
        if let Some(sitting) = self.put_aside.take() {
            self.sitting = sitting;
        }
    }

    /// The question, or how it was answered.
    pub fn sentence(&self, trace: &Trace) -> Sentence {
        let (question, marks) = match &self.sitting.phase {
            Phase::Paused | Phase::Finished(_) => {
                let Score { right, attempted } = self.score();
                let mut advice = "Start again, tick more topics, or choose another problem.".to_owned();
                if attempted > 0 {
                    if let Some((topic, _)) = self.weak_topics().first() {
                        advice = format!("Revise “{}” first.", topic.name(&trace.problem));
                    }
                    return Sentence::new(
                        Tone::Gain,
                        stress!("No more questions. You got ", "{right} of {attempted}", " right."),
                        advice,
                    );
                }
                return Sentence::new(Tone::Gain, stress!("", "No more questions", " in this run."), advice);
            }
            Phase::Asking(question) => return question.prompt.clone(),
            Phase::Revealed(question, marks) => (question, marks),
        };
        verdict(trace, question, self.picks(), marks)
    }
}

/// How a question was answered.
fn verdict(trace: &Trace, question: &Question, given: &Picks, marks: &Marks) -> Sentence {
    // "Nothing" is no item of a list, where "Missed: nothing" would read as if nothing had been missed.
    let [none, there_is_none, there_is_some] = match question.topic {
        Topic::ArcsBack => ["no arc comes back", "No arc comes back.", "Some arc does come back."],
        _ => ["nothing goes", "Nothing goes.", "Something does go."],
    };
    let listed = |picks: &Picks| {
        if picks.contains(&Pick::Nothing) {
            none.to_owned()
        } else {
            list(picks.iter().map(|pick| pick.in_words(trace)))
        }
    };
    let answer = listed(&question.answer);
    let asked = question.prompt.text();
    if given.is_empty() {
        return Sentence::new(Tone::Choice, stress!("The answer: ", "{answer}", "."), asked);
    }
    if marks.is_perfect() {
        let right = listed(&marks.right);
        return Sentence::new(Tone::Gain, stress!("", "Right:", " {right}."), asked);
    }
    if question.topic == Topic::DeadEnd {
        return Sentence::new(Tone::Loss, stress!("", "Not so:", " it is {answer}."), asked);
    }
    let mut parts = Vec::new();
    if marks.missed.contains(&Pick::Nothing) {
        parts.push(there_is_none.to_owned());
    }
    if marks.wrong.contains(&Pick::Nothing) {
        parts.push(there_is_some.to_owned());
    }
    for (name, picks) in [("Right", &marks.right), ("Missed", &marks.missed), ("Wrong", &marks.wrong)] {
        if !picks.is_empty() && !picks.contains(&Pick::Nothing) {
            parts.push(format!("{name}: {}.", listed(picks)));
        }
    }
    Sentence::new(Tone::Loss, stress!("", "Not quite.", ""), join(parts, " "))
}
