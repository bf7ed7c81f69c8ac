//! A what-if in present mode. It has runs of its own and covers the view that it was asked in, so that view stays as it was.

mod asking;

use super::action::{Action, ViewName};
use super::player::Transport;
use super::shown::Shown;
use super::state::App;
use super::view::{Scope, View};
use super::widgets;
use crate::csp::{Value, Var};
use crate::deadline::Deadline;
use crate::export::ViewSettings;
use crate::figure::slide::{self, TitleAndCaption};
use crate::figure::{Area, Drawing, StepView};
use crate::lesson::{OpenLesson, PreparedStop, Stop, StopPlan, StopView};
use crate::playback::cards::Card;
use crate::playback::fork::Fork;
use crate::playback::run::{FIRST_EVENTS, Run};
use crate::playback::what_if::{Alternative, WhatIf};
use crate::replay::{Move, Stride};
use crate::trace::Step;
use crate::words::{join, number};
use crate::workspace::document::Document;
use crate::workspace::link::Link;
use asking::Asking;
use egui::{Context, Key, Modifiers, Ui};

const TITLE: &str = "What-if";

enum WhatIfPhase {
    Asking(Asking),
    /// With the question that it will answer.
    Forking(Box<Fork>, WhatIf),
    Showing,
}

struct AnsweredQuestion {
    text: String,
    changed_the_problem: bool,
}

pub struct WhatIfView {
    phase: WhatIfPhase,
    /// The run that is asked about, and then the run that answers.
    run: Run,
    /// The questions that `run` answers. A what-if can be asked within another.
    questions: Vec<AnsweredQuestion>,
    /// The clicker goes back no further than this step, where the answer starts.
    first: Step,
    /// The last question, if `run` answers it by forking at step `first`.
    forked_by: Option<WhatIf>,
    stride: Stride,
    cards: Vec<Card>,
    drawing: Drawing,
    /// How many of its answers have been added to the lesson.
    pub stops_added: usize,
}

impl App {
    pub(super) fn ask_what_if(&mut self, context: &Context) {
        if let Some(what_if) = &mut self.views.what_if {
            what_if.phase = WhatIfPhase::Asking(Asking::default());
            return;
        }
        let mut none = Vec::new();
        let (views, mut scope) = self.views_and_scope(context, &mut none);
        if views.name == ViewName::Replay {
            // A run that is playing must not have moved on when the what-if ends.
            views.replay.transport(&mut scope.document.run, Transport::Go(Move::By(0)));
        }
        views.pen.put_down();
        views.what_if = WhatIfView::about(views.name, &mut scope);
        if views.what_if.is_none() {
            self.confirm("This slide has no run to ask about.");
        }
    }
}

impl WhatIfView {
    /// Of two runs, it is about the left one.
    fn about(view: ViewName, scope: &mut Scope) -> Option<Self> {
        let run = match view {
            ViewName::Replay => scope.document.run.clone(),
            ViewName::Compare => scope.document.pair().runs[0].clone(),
            ViewName::Lesson => return Self::about_a_stop(scope.document.open_lesson.as_mut()?),
            _ => return None,
        };
        let cards = scope.settings.cards.on(scope.surface, &run.trace);
        Some(Self::new(run, scope.settings.stride, cards, scope.settings.drawing))
    }

    fn about_a_stop(open_lesson: &mut OpenLesson) -> Option<Self> {
        let (stop, prepared, click) = open_lesson.prepared()?;
        let prepared = prepared.as_ref().ok()?;
        let mut run = match prepared {
            PreparedStop::Run(run, _) | PreparedStop::Questions { run, .. } => Run::clone(run),
            PreparedStop::Pair(pair, _) => pair.runs[0].clone(),
            _ => return None,
        };
        run.go(Move::To(prepared.quiz(click).and_then(|quiz| quiz.step()).unwrap_or(run.step())));
        run.record_up_to(FIRST_EVENTS);
        run.trace.title = Some(stop.title.clone());
        let drawing = if stop.as_graph { Drawing::Graph } else { Drawing::Usual };
        Some(Self::new(run, stop.plan.stride, stop.cards.clone(), drawing))
    }

    fn new(run: Run, stride: Stride, cards: Vec<Card>, drawing: Drawing) -> Self {
        // A what-if has no bookmarks, and a click from one dead end to the next would skip the answer.
        let stride = if matches!(stride, Stride::Bookmark | Stride::DeadEnd) { Stride::Assignment } else { stride };
        Self {
            phase: WhatIfPhase::Asking(Asking::default()),
            run,
            questions: Vec::new(),
            first: 0,
            forked_by: None,
            stride,
            cards,
            drawing,
            stops_added: 0,
        }
    }

    /// The run that answers, once it is on screen.
    pub fn answer(&self) -> Option<&Run> {
        matches!(self.phase, WhatIfPhase::Showing).then_some(&self.run)
    }

    fn take(&mut self, what_if: WhatIf) {
        match what_if.answer(&self.run) {
            Ok(Alternative::Ready(run)) => {
                self.show_answer(*run, what_if);
                self.forked_by = None;
            }
            Ok(Alternative::Forking(fork)) => self.phase = WhatIfPhase::Forking(fork, what_if),
            Err(reason) => self.refuse(what_if, reason),
        }
    }

    fn refuse(&mut self, what_if: WhatIf, reason: String) {
        let question = what_if.question(&self.run.trace.problem);
        let chosen = if let WhatIfPhase::Asking(asking) = &self.phase { asking.chosen } else { None };
        self.phase = WhatIfPhase::Asking(Asking { chosen, refusal: Some((question, reason)) });
    }

    fn show_answer(&mut self, mut run: Run, what_if: WhatIf) {
        let changed_the_problem = run.trace.problem != self.run.trace.problem;
        if changed_the_problem {
            // The search starts again, so no earlier choice holds any longer.
            self.questions.retain(|earlier| earlier.changed_the_problem);
        }
        self.questions.push(AnsweredQuestion { text: what_if.question(&self.run.trace.problem), changed_the_problem });
        // Under this title, an export of the answer cannot be taken for the run that was asked about.
        run.trace.title = Some(self.questions_and(None));
        self.first = run.step();
        self.run = run;
        self.phase = WhatIfPhase::Showing;
    }

    fn go(&mut self, movement: Move) {
        if self.answer().is_some() {
            self.run.go(Move::To(movement.from(&self.run.trace, self.run.step()).max(self.first)));
        }
    }

    /// A digit stands for that number, or for the word at that place among the variable's values.
    fn value_of_key(&self, var: Var, key: Key) -> Option<Value> {
        let digit: usize = key.name().parse().ok()?;
        let trace = &self.run.trace;
        let values = trace.csp().declared[var];
        if trace.problem.are_numbers(values) {
            // Where there is a 12, the key 1 may be the start of it, so only the buttons choose either.
            let mut starting_so =
                values.into_iter().filter(|&value| trace.problem.value(value).starts_with(key.name()));
            let first = starting_so.next()?;
            (starting_so.next().is_none() && trace.problem.value(first) == key.name()).then_some(first)
        } else {
            values.into_iter().nth(digit.checked_sub(1)?)
        }
    }

    /// The questions so far, and what has become of the last one.
    fn caption(&self) -> String {
        let latest = match &self.phase {
            WhatIfPhase::Asking(_) => Some("What if…?".to_owned()),
            WhatIfPhase::Forking(_, what_if) => Some(what_if.question(&self.run.trace.problem)),
            WhatIfPhase::Showing => self.forked_by.and_then(|what_if| what_if.remark(&self.run, self.first)),
        };
        self.questions_and(latest)
    }

    fn questions_and(&self, last_sentence: Option<String>) -> String {
        join(self.questions.iter().map(|question| &question.text).chain(&last_sentence), " ")
    }

    fn cards(&self) -> Vec<Card> {
        let trace = &self.run.trace;
        self.cards.iter().copied().filter(|card| card.suits(&trace.problem, trace.apparent_strategy())).collect()
    }
}

impl View for WhatIfView {
    fn title(&self, document: &Document) -> String {
        self.run.title().map_or_else(|| document.title(), str::to_owned)
    }

    fn shown(&mut self, _: &mut Document) -> Shown {
        Shown::Run(Box::new(self.run.clone()))
    }

    fn additions(&self, _: &Scope) -> ViewSettings {
        ViewSettings { cards: Some(self.cards()), ..ViewSettings::default() }
    }

    fn save_label(&self, _: &Document) -> &'static str {
        "Save the trace…"
    }

    fn link(&self, _: &Document, _: Option<Link>) -> Option<Link> {
        None
    }

    fn as_stop(&mut self, _: &mut Scope) -> Result<Stop, String> {
        if self.answer().is_none() {
            return Err("ask the question first".to_owned());
        }
        let one_step = StopPlan::of_run(&self.run, StopView::Run, self.stride)?;
        let so_far = StopPlan { from: self.first, ..one_step.clone() };
        // An answer that has been followed to its end may have more clicks than a stop can hold.
        let plan = if PreparedStop::new(&so_far).is_ok() { so_far } else { one_step };
        let stop = Stop::new(plan, TITLE.to_owned(), self.cards());
        Ok(Stop { as_graph: self.drawing == Drawing::Graph, caption: self.questions_and(None), ..stop })
    }

    fn work(&mut self, _: &mut Scope, deadline: Deadline) -> bool {
        let WhatIfPhase::Forking(fork, what_if) = &mut self.phase else { return self.run.work(deadline) };
        let what_if = *what_if;
        match deadline.until(|| fork.advance(2048).transpose()) {
            Some(Ok(step)) => {
                let mut run = Run::resume(fork.recorder.clone(), fork.trace.clone());
                run.go(Move::To(step));
                self.show_answer(run, what_if);
                self.forked_by = Some(what_if);
            }
            Some(Err(reason)) => self.refuse(what_if, reason),
            None => {}
        }
        true
    }

    fn show(&mut self, _: &mut Ui, scope: &mut Scope) {
        // A what-if is always a slide, so it ends with present mode.
        scope.actions.push(Action::LeaveWhatIf);
    }

    fn show_as_slide(&mut self, ui: &mut Ui, area: Area, mut headings: TitleAndCaption, _: &mut Scope) {
        let trace = &self.run.trace;
        headings.title = TITLE.to_owned();
        headings.subtitle = vec![trace.strategy_in_words(), format!("step {}", number(self.run.step()))];
        headings.caption = Some(format!("{}  Esc returns to the lecture.", self.caption()));
        let room = widgets::slide(ui, area, "surround", |scene, alt_texts| {
            let border = crate::figure::Pen::new(5.0, scene.palette.hindsight);
            scene.outline(area.grown(5.5), 9.0, border);
            headings.draw(scene, area.inset(5.0, 1.0), alt_texts)
        });
        if let WhatIfPhase::Asking(asking) = &mut self.phase {
            if let Some(what_if) = asking.show(ui, room, &self.run, self.drawing) {
                self.take(what_if);
                ui.ctx().request_repaint();
            }
            return;
        }
        // The first frame of an answer is one event, whatever else the stride would group with it.
        let stride = if self.run.step() == self.first { Stride::Event } else { self.stride };
        let step_view = StepView::at(trace, self.run.step(), stride, None);
        widgets::slide(ui, room, "slide", |scene, alt_texts| {
            slide::run(scene, room, trace, &step_view, &self.cards(), self.drawing, alt_texts);
        });
    }

    fn options_button(&self, _: &Scope) -> super::view::OptionsButton {
        let on_a_projector = format!("Click: {}", self.stride.name());
        super::view::OptionsButton { on_a_projector, on_a_phone: "More".to_owned() }
    }

    fn show_options(&mut self, ui: &mut Ui, _: &mut Scope) {
        widgets::stride_choice(ui, &mut self.stride);
    }

    fn click(&mut self, is_forward: bool, _: &mut Scope) {
        self.go(if is_forward { Move::Forward(self.stride) } else { Move::Back(self.stride) });
    }

    fn escape(&mut self, _: &Context, scope: &mut Scope) -> bool {
        scope.actions.push(Action::LeaveWhatIf);
        true
    }

    fn press(&mut self, _: &Context, key: Key, modifiers: Modifiers, scope: &mut Scope) -> bool {
        if let WhatIfPhase::Asking(Asking { chosen: Some(var), .. }) = self.phase
            && let Some(value) = self.value_of_key(var, key)
        {
            self.take(WhatIf::Value(var, value));
            return true;
        }
        match (key, Transport::of_key(key, modifiers)) {
            (_, Some(Transport::Go(movement))) => self.go(movement),
            (Key::Space, _) => self.click(true, scope),
            _ => return false,
        }
        true
    }
}
