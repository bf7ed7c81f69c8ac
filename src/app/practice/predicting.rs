//! Predict: the replay stops and asks. A clicker reveals the answer, and then goes on.

use super::sizes::Sizes;
use crate::app::widgets::{self, BoardInput, BoardWidget};
use crate::figure::slide::{self, SlideAreas};
use crate::figure::{Area, StepView, cards};
use crate::playback::cards::Card;
use crate::playback::run::Run;
use crate::practice::quiz::{Pick, Quiz, Score, Topic};
use crate::replay::Move;
use egui::{Button, Key, RichText, ScrollArea, Ui, vec2};

#[derive(Default)]
pub struct Predicting {
    pub quiz: Quiz,
}

impl Predicting {
    pub fn on_same_topics(&self) -> Self {
        Self { quiz: Quiz::on(self.quiz.topics()) }
    }

    /// Keeps the replay's cursor at the step that the quiz shows.
    pub fn follow(&mut self, run: &mut Run) {
        self.quiz.resume(&run.trace, run.step());
        if let Some(step) = self.quiz.step() {
            run.go(Move::To(step));
        }
    }

    pub fn press(&mut self, key: Key, run: &mut Run) -> bool {
        match key {
            Key::ArrowRight | Key::PageDown | Key::Enter | Key::Space => self.quiz.forward(&run.trace),
            Key::ArrowLeft | Key::PageUp => self.quiz.back(),
            Key::Y | Key::N => self.quiz.pick(Pick::DeadEnd(key == Key::Y)),
            Key::Num0 => self.quiz.pick(Pick::Nothing),
            _ => return false,
        }
        self.follow(run);
        true
    }

    /// Takes the clicks on the board, and paints it.
    fn board(&mut self, ui: &Ui, run: &mut Run, widget: &mut BoardWidget, place: Area) -> StepView {
        let (layout, inputs) = widget.interact(ui, place, &run.trace.problem);
        for input in inputs {
            match input {
                BoardInput::Value(var, value) => self.quiz.pick(Pick::Value(var, value)),
                BoardInput::Var(var) => self.quiz.pick(Pick::Var(var)),
                _ => {}
            }
        }
        self.follow(run);
        let step_view = StepView::of_quiz(&run.trace, &self.quiz);
        widget.paint(ui, &layout, &run.trace.problem, step_view.look.clone());
        step_view
    }

    pub fn show_as_slide(&mut self, ui: &Ui, run: &mut Run, widget: &mut BoardWidget, area: Area, cards: Vec<Card>) {
        let cards = cards::beside_a_question(cards);
        let places = SlideAreas::new(area, &run.trace.problem, &cards);
        widget.closes_in_on = Some(StepView::of_quiz(&run.trace, &self.quiz).look);
        let mut step_view = self.board(ui, run, widget, places.stage);
        if let Some(question) = self.quiz.question()
            && self.quiz.marks().is_none()
        {
            step_view.sentence = question.prompt_for_a_class();
        }
        widgets::slide(ui, area, "slide", |scene, alt_texts| {
            slide::beside_stage(scene, &places, &run.trace, &step_view, alt_texts)
        });
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        run: &mut Run,
        widget: &mut BoardWidget,
        board: Area,
        mut side: Area,
        sizes: Sizes,
    ) {
        self.follow(run);
        let prompt = side.cut_top(sizes.prompt, 4.0);
        let buttons = side.cut_top(sizes.buttons, 8.0);
        widgets::row(ui, buttons, |ui| self.answer_buttons(ui, run, sizes));
        if !sizes.is_narrow {
            // The score would meet Yes and No in a narrow column.
            let score = if buttons.width < 430.0 { side.cut_top(sizes.buttons, 8.0) } else { buttons };
            widgets::row_from_right(ui, score, |ui| self.score(ui, run));
            widgets::rows_at_bottom(ui, &mut side, "topics", 10.0, |ui| self.topics(ui, run));
        }
        let step_view = self.board(ui, run, widget, board);
        widgets::sentence(ui, prompt, "prompt", &step_view.sentence, sizes.type_size);

        let has_options =
            self.quiz.marks().is_none() && self.quiz.question().is_some_and(|question| !question.options.is_empty());
        if step_view.arcs.is_some() && (!sizes.is_narrow || self.quiz.marks().is_none()) {
            widgets::still_card(
                ui,
                side.cut_top((side.height * 0.55).clamp(62.0, 96.0), 6.0),
                Card::Queue,
                &run.trace,
                &step_view,
            );
        }
        if has_options {
            return widgets::within(ui, side, |ui| ScrollArea::vertical().show(ui, |ui| self.options(ui, run)).inner);
        }
        if !sizes.is_narrow && self.quiz.question().is_some() {
            widgets::still_card(ui, side.cut_bottom(side.height * 0.5, 10.0), Card::Algorithm, &run.trace, &step_view);
        }
        let inner = widgets::card(ui, side, &step_view.answer.title);
        widgets::describe(ui, side, "heading", &step_view.answer.title);
        widgets::within(ui, inner, |ui| {
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
                for line in &step_view.answer.lines {
                    widgets::answer_line(ui, line, if sizes.is_narrow { 14.5 } else { 16.5 });
                }
            })
        });
    }

    /// Shows how far the quiz has got, and the control that ends it.
    pub fn progress(&mut self, ui: &mut Ui, run: &Run, is_narrow: bool) {
        if is_narrow {
            let Score { right, attempted } = self.quiz.score();
            let place = self.quiz.place().unwrap_or("Finished".to_owned());
            let text = format!("{place} · {right}/{attempted} right");
            widgets::sticky_menu(&widgets::dropdown(ui, &text, "Progress", 200.0), |ui| {
                ui.horizontal(|ui| self.score(ui, run));
                self.finish_button(ui);
                self.topics(ui, run);
            });
        } else {
            self.finish_button(ui);
            ui.label(self.quiz.place().map_or("Finished".to_owned(), |place| format!("Question {place}")));
        }
    }

    fn finish_button(&mut self, ui: &mut Ui) {
        if self.quiz.question().is_some() && ui.button("Finish").on_hover_text("See what to revise").clicked() {
            self.quiz.finish();
            ui.close();
        }
    }

    fn answer_buttons(&mut self, ui: &mut Ui, run: &Run, sizes: Sizes) {
        ui.spacing_mut().interact_size.y = sizes.buttons - 2.0;
        let Some(topic) = self.quiz.question().map(|question| question.topic) else {
            if sizes.is_narrow {
                self.score(ui, run);
            }
            return;
        };
        let is_revealed = self.quiz.marks().is_some();
        let label = match (is_revealed, self.quiz.picks().is_empty()) {
            (true, _) => "Next question",
            (_, true) => "Reveal",
            _ => "Check",
        };
        // It keeps its width, so that one click too many cannot land on Yes.
        if ui.add(widgets::primary_button(ui, label).min_size(vec2(118.0, 0.0))).clicked() {
            self.quiz.forward(&run.trace);
        }
        for (name, dead) in [("Yes", true), ("No", false)] {
            if topic == Topic::DeadEnd
                && !is_revealed
                && ui.add(widgets::primary_button(ui, name).min_size(vec2(46.0, 0.0))).clicked()
            {
                self.quiz.pick(Pick::DeadEnd(dead));
            }
        }
    }

    fn options(&mut self, ui: &mut Ui, run: &Run) {
        let options = self.quiz.question().map(|question| question.options.clone()).unwrap_or_default();
        ui.horizontal_wrapped(|ui| {
            for pick in options {
                let label = match pick {
                    Pick::Nothing => "Nothing".to_owned(),
                    Pick::Value(var, value) => run.trace.problem.assignment(var, value),
                    _ => pick.in_words(&run.trace),
                };
                if ui
                    .add(
                        Button::new(RichText::new(label).size(if widgets::is_narrow(ui.ctx()) { 16.0 } else { 19.0 }))
                            .selected(self.quiz.picks().contains(&pick)),
                    )
                    .clicked()
                {
                    self.quiz.pick(pick);
                    ui.ctx().request_repaint();
                }
            }
        });
    }

    /// At the far side from the buttons that go on, so that one click too many cannot land on it.
    fn score(&mut self, ui: &mut Ui, run: &Run) {
        if let Some(Score { right, attempted }) = self.quiz.score_put_aside() {
            if ui.button(format!("Back to {right} of {attempted}")).clicked() {
                self.quiz.bring_back();
            }
            return;
        }
        if ui.button("Start again").clicked() {
            self.quiz.start_again(&run.trace);
        }
        let Score { right, attempted } = self.quiz.score();
        ui.label(widgets::bold(format!("Score: {right} of {attempted}")).size(16.0));
    }

    fn topics(&mut self, ui: &mut Ui, run: &Run) {
        for topic in Topic::ALL.into_iter().filter(|topic| topic.suits(&run.trace)) {
            let mut asked = self.quiz.topics().contains(&topic);
            if ui.checkbox(&mut asked, RichText::new(topic.name(&run.trace.problem)).size(13.5)).changed() {
                self.quiz.set_topic(topic, asked);
            }
        }
    }
}
