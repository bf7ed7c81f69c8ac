//! Between the lesson and the other views: adding what is on screen, and leaving the path.

use crate::app::action::{Action, Actions, Notice, ViewName};
use crate::app::compare::ManyView;
use crate::app::state::App;
use crate::app::widgets;
use crate::figure::Drawing;
use crate::input::printable;
use crate::lesson::{OpenLesson, PreparedStop, Stop, StopPlan, StopView};

use crate::playback::run::{FIRST_EVENTS, Run};
use crate::problem::Problem;
use crate::replay::{Move, Stride};
use crate::workspace::puzzle_file::PuzzleFile;
use crate::workspace::run_ink::FramePlace;
use egui::{Context, Frame, Margin, Panel, Ui};
use std::sync::Arc;

impl App {
    pub(in crate::app) fn show_lesson(&mut self, open_lesson: Option<OpenLesson>) {
        self.notice = None;
        self.document.open_lesson = open_lesson;
        if self.document.open_lesson.is_some() || self.views.name == ViewName::Lesson {
            self.show(ViewName::Lesson);
        }
    }

    fn stop_on_screen(&mut self, context: &Context) -> Result<Stop, String> {
        let mut none = Actions::new();
        let (views, mut scope) = self.views_and_scope(context, &mut none);
        let mut stop = views.current_mut().as_stop(&mut scope)?;
        if let Some(frame) = crate::app::pen::run_frame(views, scope.document) {
            let is_in_the_stop = |place| match place {
                FramePlace::Step(step) => stop.plan.from <= step && stop.plan.to.is_none_or(|last| step <= last),
                FramePlace::Boards(_) | FramePlace::WholeTrees { .. } => place == frame.place,
            };
            let ink = scope.document.ink.on_runs_of(&frame).into_iter().filter(|&(place, _)| is_in_the_stop(place));
            stop.ink = ink.map(|(_, stroke)| stroke).collect();
        }
        Ok(stop)
    }

    pub(in crate::app) fn add_stop(&mut self, context: &Context) -> Result<(), String> {
        let stop = self.stop_on_screen(context)?;
        let covers_the_lesson = self.views.name == ViewName::Lesson;
        let added_before = self.views.what_if.as_ref().map_or(0, |what_if| what_if.stops_added);
        let open_lesson = self.lesson_to_add_to();
        let stop_left = open_lesson.stop_index();
        let click_left = open_lesson.click_index();
        if covers_the_lesson {
            open_lesson.go_to(stop_left + added_before);
        }
        let added = open_lesson.add(stop);
        let text = format!("This is now stop {} of the lesson.", open_lesson.stop_index() + 1);
        // A what-if must still return to the click that it was asked at.
        if covers_the_lesson {
            open_lesson.go_to_click(stop_left, click_left);
        }
        added?;
        if let Some(what_if) = &mut self.views.what_if {
            what_if.stops_added += 1;
        }
        self.confirm(&text);
        Ok(())
    }

    pub(in crate::app) fn replace_stop(&mut self, context: &Context) -> Result<(), String> {
        let mut fresh = self.stop_on_screen(context)?;
        let Some((open_lesson, old)) = self
            .document
            .open_lesson
            .as_mut()
            .and_then(|open_lesson| open_lesson.stop().cloned().map(|old| (open_lesson, old)))
        else {
            return Ok(());
        };
        if matches!(old.plan.view, StopView::Picture { .. }) {
            return Err("that stop is a picture, which would be lost; add this as a stop of its own".to_owned());
        }
        fresh.plan.text = old.plan.text;
        let keeps_ink = old.ink.is_empty() || old.plan.run == fresh.plan.run && old.plan.view == fresh.plan.view;
        if keeps_ink {
            fresh.ink.retain(|stroke| !old.ink.contains(stroke));
            fresh.ink.extend(old.ink);
        }
        open_lesson.replace_stop(None, Stop { caption: old.caption, note: old.note, ..fresh });
        let ink = if keeps_ink { "" } else { " Its ink was on another run and is gone, unless you undo this." };
        self.confirm(&format!("The stop now shows this. Its caption and note are as they were.{ink}"));
        Ok(())
    }

    /// The lesson keeps its place.
    pub(in crate::app) fn explore(&mut self) {
        let Some((stop, Ok(prepared), click)) = self.document.open_lesson.as_mut().and_then(OpenLesson::prepared)
        else {
            return self.show(ViewName::Replay);
        };
        let stop = stop.clone();
        let question = prepared.quiz(click).and_then(|quiz| quiz.step());
        let (mut run, mut pair) = match prepared {
            PreparedStop::Run(run, _) | PreparedStop::Questions { run, .. } => (Run::clone(run), None),
            PreparedStop::Pair(pair, _) => (pair.runs[0].clone(), Some(*pair.clone())),
            PreparedStop::Slide { .. } => return self.show(ViewName::Replay),
            PreparedStop::Many(_) => (Run::record(stop.plan.run.problem.clone(), stop.plan.run.strategy, None), None),
        };
        for run in pair.iter_mut().flat_map(|pair| &mut pair.runs).chain([&mut run]) {
            run.record_up_to(FIRST_EVENTS);
            // The heading of a stop on many puzzles names the set, and not this one.
            if !matches!(stop.plan.view, StopView::Many { .. }) {
                run.trace.title = Some(stop.title.clone());
            }
        }
        run.go(Move::To(question.unwrap_or(run.step())));
        if run.trace.problem != self.document.run.trace.problem {
            self.document.open_puzzle_file(PuzzleFile::under(&run), stop.plan.run.strategy);
        }
        self.document.open_run(run);
        if let Some(expectation) = stop.plan.stored.as_ref().and_then(|stored| stored.expectation()) {
            self.document.mark(expectation, false);
        }
        self.run_replaced();
        self.document.pair = pair;
        self.settings.drawing = if stop.as_graph { Drawing::Graph } else { Drawing::Usual };
        self.views.replay.shows_ties_and_arcs = stop.shows_ties_and_arcs;
        self.views.replay.chosen = stop.follow.and_then(|name| stop.plan.run.problem.var_named(&name).ok());
        let view = match stop.plan.view {
            StopView::Run | StopView::Question(_) | StopView::Text | StopView::Picture { .. } => ViewName::Replay,
            StopView::Pair { .. } => ViewName::Compare,
            StopView::Many { against, set, plot, measure } => {
                self.views.many = ManyView::of([stop.plan.run.strategy, against], set, plot, measure);
                ViewName::Many
            }
        };
        self.show(view);
    }

    /// Under the top bar, while a lesson is open behind another view.
    pub(in crate::app) fn lesson_bar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let document = &mut self.document;
        let view = self.views.name;
        if view == ViewName::Lesson {
            return;
        }
        let Some(open_lesson) = &mut document.open_lesson else { return };
        let run = match view {
            ViewName::Replay | ViewName::Practice => Some(&document.run),
            ViewName::Compare => document.pair.as_ref().map(|pair| &pair.runs[0]),
            _ => None,
        };
        let palette = widgets::palette(ui);
        let frame =
            Frame::new().fill(widgets::color(palette.wash(palette.hindsight))).inner_margin(Margin::symmetric(12, 2));
        Panel::top("lesson").frame(frame).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 22.0;
            ui.spacing_mut().button_padding.y = 1.0;
            ui.visuals_mut().widgets.inactive.weak_bg_fill = widgets::color(palette.card);
            ui.horizontal_wrapped(|ui| {
                let title: String = printable(&open_lesson.lesson().title).chars().take(24).collect();
                let stop = open_lesson.stop_index() + 1;
                let stops = open_lesson.lesson().stops.len();
                ui.label(widgets::bold(format!("{title}: stop {} of {stops}", stop.min(stops))));
                if ui.button("Back to the lesson").on_hover_text("L").clicked() {
                    actions.push(Action::Show(ViewName::Lesson));
                }
                if ui.button("Add this to the lesson").on_hover_text("Shift+L").clicked() {
                    actions.push(Action::AddStop);
                }
                if stops > 0
                    && ui.button(format!("Replace stop {stop}")).on_hover_text("Its caption and note stay").clicked()
                {
                    actions.push(Action::ReplaceStop);
                }
                if let Some(run) = run {
                    extend_button(ui, open_lesson, run, self.settings.stride, actions);
                    update_button(ui, open_lesson, &run.trace.problem);
                }
            });
        });
    }
}

/// Offers to let the stop run on to the step on screen.
fn extend_button(ui: &mut Ui, open_lesson: &mut OpenLesson, run: &Run, stride: Stride, actions: &mut Actions) {
    let Some(stop) = open_lesson.stop().filter(|stop| stop.plan.view.has_run()) else { return };
    let plan = &stop.plan;
    let is_later = run.step() > plan.from && plan.to != Some(run.step()) && !matches!(plan.view, StopView::Many { .. });
    if plan.is_like(run) && is_later && ui.button(format!("End stop {} here", open_lesson.stop_index() + 1)).clicked() {
        let stride = if plan.to == Some(plan.from) { stride } else { plan.stride };
        let longer = StopPlan { to: Some(run.step()), stride, ..plan.clone() };
        match PreparedStop::new(&longer) {
            Ok(_) if plan.repeats(run) => open_lesson.replace_stop(None, Stop { plan: longer, ..stop.clone() }),
            Ok(_) => {
                actions.push(Action::Tell(Notice::error("This run has left the stop's: add it as a stop of its own.")))
            }
            Err(cause) => actions.push(Action::Tell(Notice::error(format!("The stop is not changed: {cause}.")))),
        }
    }
}

/// Offers an edited problem to the stops that have its earlier version.
fn update_button(ui: &mut Ui, open_lesson: &mut OpenLesson, edited: &Arc<Problem>) {
    let stop = open_lesson.stop().filter(|stop| stop.plan.stored.is_none());
    let Some(old) = stop.map(|stop| stop.plan.run.problem.clone()).filter(|old| old != edited) else {
        return;
    };
    let names = |problem: &Problem| problem.typed().map(|typed| typed.names.clone());
    if names(&old).is_some()
        && names(&old) == names(edited)
        && ui.button("Update its problem").on_hover_text("In each stop that has it").clicked()
    {
        open_lesson.change(None, |lesson| {
            for stop in
                lesson.stops.iter_mut().filter(|stop| stop.plan.run.problem == old && stop.plan.stored.is_none())
            {
                stop.plan.run.problem = edited.clone();
            }
        });
    }
}
