//! One go at a trace's questions: where it stands, and the score.

use super::{Marks, Pick, Picks, Question, Topic};
use crate::replay::{Answer, Line, Weight};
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
enum Stage {
    /// Waiting to be told where in the trace to ask.
    #[default]
    Paused,
    Asking(Question),
    Revealed(Question, Marks),
    /// With the step to show.
    Finished(Step),
}

#[derive(Default)]
struct Sitting {
    stage: Stage,
    picks: Picks,
    /// The questions before this one, to go back through.
    earlier: Vec<Question>,
    /// Whether each question was answered right when it was first revealed. None if it was not attempted.
    results: BTreeMap<(Step, Topic), Option<bool>>,
    /// How many questions it has, unless there are too many to count.
    length: Option<usize>,
}

/// A sitting as plain data, to be taken up after a reload.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    topics: Vec<Topic>,
    results: BTreeMap<(Step, Topic), Option<bool>>,
    earlier: Vec<(Step, Topic)>,
    now: Option<(Step, Topic)>,
}

impl Progress {
    pub fn is_empty(&self) -> bool {
        self.results.values().all(Option::is_none)
    }
}

impl Sitting {
    fn score(&self) -> Score {
        self.score_on(|_| true)
    }

    fn score_on(&self, counts: impl Fn(Topic) -> bool) -> Score {
        let attempts = || self.results.iter().filter(|entry| counts(entry.0.1)).filter_map(|entry| entry.1.as_ref());
        Score { right: attempts().filter(|&&right| right).count(), attempted: attempts().count() }
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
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
        question.prompt = question.prompt.without_directions();
        let mut quiz = Self::on(&[question.topic]);
        quiz.sitting.stage = Stage::Asking(question);
        if is_revealed {
            quiz.reveal();
        }
        quiz
    }

    pub fn progress(&self) -> Progress {
        let Sitting { results, earlier, .. } = &self.sitting;
        let (earlier, now) = (earlier.iter().map(Question::place).collect(), self.question().map(Question::place));
        Progress { topics: self.topics.clone(), results: results.clone(), earlier, now }
    }

    pub fn resumed(trace: &Trace, Progress { topics, results, earlier, now }: Progress) -> Self {
        let earlier: Vec<Question> = earlier.into_iter().filter_map(|place| Question::again(trace, place)).collect();
        let stage = match now.and_then(|place| Question::again(trace, place)) {
            Some(question) => Stage::Asking(question),
            None if earlier.is_empty() => Stage::Paused,
            None => Stage::Finished(trace.steps()),
        };
        let mut quiz =
            Self { topics, sitting: Sitting { stage, earlier, results, ..Sitting::default() }, put_aside: None };
        quiz.count_questions(trace);
        quiz
    }

    fn count_questions(&mut self, trace: &Trace) {
        const MOST_COUNTED: usize = 120;
        let all = std::iter::successors(self.question().cloned(), |question| question.following(trace, &self.topics));
        let left = if trace.steps() <= 2_000 { all.take(MOST_COUNTED).count() } else { MOST_COUNTED };
        self.sitting.length = (left < MOST_COUNTED).then_some(self.sitting.earlier.len() + left);
    }

    /// As in "Question 3 of 21".
    pub fn place(&self) -> String {
        let number = self.sitting.earlier.len() + 1;
        match (self.question(), self.sitting.length) {
            (None, _) => "Finished".to_owned(),
            (_, Some(length)) => format!("Question {number} of {}", length.max(number)),
            _ => format!("Question {number}"),
        }
    }

    /// Ends the sitting here. Going back takes it up again.
    pub fn finish(&mut self) {
        if let Some(question) = self.question().cloned() {
            self.sitting.enter(Stage::Finished(question.asked_at));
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
        match &self.sitting.stage {
            Stage::Revealed(question, marks) => {
                let objections = marks.wrong.iter().take(12).filter_map(|&pick| question.objection(trace, pick));
                let reasons = question.reasons.iter().map(|reason| Line::new(Weight::Plain, reason));
                Answer::new("Why", objections.map(|text| Line::new(Weight::Strong, text)).chain(reasons).collect())
            }
            Stage::Finished(_) if self.score().attempted > 0 => {
                let mut lines = Vec::new();
                for (topic, Score { right, attempted }) in self.weak_topics() {
                    lines.push(Line::new(
                        Weight::Strong,
                        format!("{}: {right} of {attempted}", topic.name(&trace.problem)),
                    ));
                    lines.push(Line::new(Weight::Plain, topic.rule()));
                }
                if lines.is_empty() {
                    lines.push(Line::new(Weight::Plain, "Nothing here. Try another strategy, or a larger problem."));
                }
                Answer::new("What to revise", lines)
            }
            _ => Answer::new("Why", vec![Line::new(Weight::Faint, "The reasons appear with the answer.")]),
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
        match &self.sitting.stage {
            Stage::Asking(question) | Stage::Revealed(question, _) => Some(question),
            Stage::Paused | Stage::Finished(_) => None,
        }
    }

    pub fn picks(&self) -> &Picks {
        &self.sitting.picks
    }

    /// Once the answer is revealed.
    pub fn marks(&self) -> Option<&Marks> {
        if let Stage::Revealed(_, marks) = &self.sitting.stage { Some(marks) } else { None }
    }

    pub fn score(&self) -> Score {
        self.sitting.score()
    }

    /// The step of the trace to show.
    pub fn step(&self) -> Option<Step> {
        match &self.sitting.stage {
            Stage::Paused => None,
            Stage::Asking(question) => Some(question.asked_at),
            Stage::Revealed(question, _) => Some(question.answered_at),
            Stage::Finished(step) => Some(*step),
        }
    }

    /// Lets go of the question, and keeps the score.
    pub fn pause(&mut self) {
        self.sitting.enter(Stage::Paused);
    }

    /// If paused, asks the first question from `step` on, or failing that the first of all.
    pub fn resume(&mut self, trace: &Trace, step: Step) {
        if let Stage::Paused = self.sitting.stage {
            let from = |step| Question::next(trace, step, None, &self.topics);
            let question = from(step).or_else(|| from(0));
            self.sitting.enter(question.map_or(Stage::Finished(step), Stage::Asking));
            self.count_questions(trace);
        }
    }

    /// A second pick of a value takes it back. A yes or no is marked at once.
    pub fn pick(&mut self, pick: Pick) {
        let Stage::Asking(question) = &self.sitting.stage else { return };
        let picks = &mut self.sitting.picks;
        match (question.topic, pick) {
            (Topic::WhatGoes | Topic::WhatReturns | Topic::ArcRemoves, Pick::Value(..))
            | (Topic::ArcsBack, Pick::Arc(_)) => *picks = &*picks ^ &[pick].into(),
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
        let Stage::Asking(question) = &sitting.stage else { return };
        let marks = question.mark(&sitting.picks);
        let result = if sitting.picks.is_empty() { None } else { Some(marks.is_perfect()) };
        sitting.results.entry((question.asked_at, question.topic)).or_insert(result);
        sitting.stage = Stage::Revealed(question.clone(), marks);
        if result.is_some() {
            self.put_aside = None;
        }
    }

    /// Reveals the answer, and the next time goes on.
    pub fn forward(&mut self, trace: &Trace) {
        let Stage::Revealed(question, _) = &self.sitting.stage else { return self.reveal() };
        let next = question.following(trace, &self.topics);
        self.sitting.earlier.push(question.clone());
        self.sitting.enter(next.map_or(Stage::Finished(trace.steps()), Stage::Asking));
    }

    /// Hides the answer, or else goes to the question before.
    pub fn back(&mut self) {
        let question = match &self.sitting.stage {
            Stage::Revealed(question, _) => Some(question.clone()),
            _ => self.sitting.earlier.pop(),
        };
        if let Some(question) = question {
            self.sitting.enter(Stage::Asking(question));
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
        let listed = |picks: &Picks| list(picks.iter().map(|pick| pick.in_words(trace)));
        let (question, marks) = match &self.sitting.stage {
            Stage::Paused | Stage::Finished(_) => {
                let (Score { right, attempted }, mut advice) =
                    (self.score(), "Start again, tick more topics, or choose another puzzle.".to_owned());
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
            Stage::Asking(question) => return question.prompt.clone(),
            Stage::Revealed(question, marks) => (question, marks),
        };
        let (answer, right, asked) = (listed(&question.answer), listed(&marks.right), question.prompt.text());
        if self.picks().is_empty() {
            Sentence::new(Tone::Choice, stress!("The answer: ", "{answer}", "."), asked)
        } else if marks.is_perfect() {
            Sentence::new(Tone::Gain, stress!("", "Right:", " {right}."), asked)
        } else if question.topic == Topic::DeadEnd {
            Sentence::new(Tone::Loss, stress!("", "Not so:", " it is {answer}."), asked)
        } else {
            let parts = [("Right", &marks.right), ("Missed", &marks.missed), ("Wrong", &marks.wrong)];
            let parts = parts.into_iter().filter(|(_, picks)| !picks.is_empty());
            let parts = parts.map(|(name, picks)| format!("{name}: {}.", listed(picks)));
            Sentence::new(Tone::Loss, stress!("", "Not quite.", ""), join(parts, " "))
        }
    }
}
