//! The Practice view's answers to what the window asks.

use super::PracticeView;
use crate::app::action::{Action, Mode, ViewName};
use crate::app::shown::Shown;
use crate::app::view::{OptionsButton, Scope, StrategyButtons, View};
use crate::app::{slides, widgets};
use crate::deadline::Deadline;
use crate::export::ViewSettings;
use crate::figure::Area;
use crate::figure::slide::TitleAndCaption;
use crate::lesson::{Stop, StopPlan, StopView};
use crate::playback::cards::Surface;
use crate::workspace::document::Document;
use crate::workspace::link::{Link, LinkedView};
use egui::{Context, Key, Modifiers, Ui};

impl View for PracticeView {
    fn title(&self, document: &Document) -> String {
        document.title()
    }

    fn shown(&mut self, document: &mut Document) -> Shown {
        Shown::Run(Box::new(self.shown_run(document)))
    }

    fn additions(&self, _: &Scope) -> ViewSettings {
        ViewSettings { is_drive: self.is_driving(), ..ViewSettings::default() }
    }

    fn save_label(&self, _: &Document) -> &'static str {
        "Save the trace…"
    }

    fn link(&self, _: &Document, to_run: Option<Link>) -> Option<Link> {
        let is_by_arcs = self.drive.as_ref().is_some_and(|session| session.driving.drive.trace.arc_rule().is_some());
        let view = match self.mode {
            Mode::Predict => LinkedView::Predict,
            Mode::Drive if is_by_arcs => LinkedView::Arcs,
            Mode::Drive => LinkedView::Drive,
        };
        let mut link = to_run?.in_view(view);
        // A later step would give the answer away.
        if let Some(question) = self.question() {
            link.place.step = question.asked_at;
        }
        Some(link)
    }

    fn as_stop(&mut self, scope: &mut Scope) -> Result<Stop, String> {
        let run = self.shown_run(scope.document);
        let stride = scope.settings.stride;
        let plan = match self.question() {
            Some(question) => {
                let plan = StopPlan::of_any_run(&run, None, StopView::Question(question.topic), stride)?;
                StopPlan { from: question.asked_at, to: None, ..plan }
            }
            None => StopPlan::of_any_run(&run, None, StopView::Run, stride)?,
        };
        Ok(scope.stop(plan, scope.document.title()))
    }

    fn strategy_buttons(&self, _: &mut Document) -> StrategyButtons {
        if self.is_driving() { StrategyButtons::None } else { StrategyButtons::All }
    }

    fn work(&mut self, scope: &mut Scope, deadline: Deadline) -> bool {
        scope.document.work(deadline)
    }

    /// A student on a phone needs the buttons that answer.
    fn is_a_slide_on(&self, surface: Surface) -> bool {
        surface == Surface::Projector
    }

    fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        self.draw_page(ui, &mut scope.document.run, scope.actions);
    }

    fn show_as_slide(&mut self, ui: &mut Ui, area: Area, mut headings: TitleAndCaption, scope: &mut Scope) {
        let run = &mut scope.document.run;
        headings.subtitle = vec![if self.is_driving() { "By hand".to_owned() } else { run.trace.strategy_in_words() }];
        let area = widgets::slide(ui, area, "surround", |scene, alt_texts| headings.draw(scene, area, alt_texts));
        let cards = scope.settings.cards.on(scope.surface, &run.trace);
        self.draw_slide(ui, area, run, cards);
    }

    fn options_button(&self, _: &Scope) -> OptionsButton {
        OptionsButton { on_a_projector: "Click: a question".to_owned(), on_a_phone: "More".to_owned() }
    }

    fn show_options(&mut self, ui: &mut Ui, scope: &mut Scope) {
        scope.offer(ui, "Leave the questions (Esc)", Action::Show(ViewName::Replay));
        slides::card_options(ui, scope);
        slides::graph_option(ui, scope);
    }

    fn click(&mut self, is_forward: bool, scope: &mut Scope) {
        let key = if is_forward { Key::PageDown } else { Key::PageUp };
        self.press_in_mode(key, Modifiers::NONE, &mut scope.document.run);
    }

    fn escape(&mut self, context: &Context, scope: &mut Scope) -> bool {
        // On the board, Escape only gives the keyboard back.
        let leaves_the_questions = !self.is_driving() && !widgets::board_has_focus(context);
        if leaves_the_questions {
            scope.actions.push(Action::Show(ViewName::Replay));
        }
        leaves_the_questions
    }

    fn press(&mut self, context: &Context, key: Key, modifiers: Modifiers, scope: &mut Scope) -> bool {
        match key {
            Key::Q => scope.actions.push(Action::Show(ViewName::Replay)),
            Key::C if modifiers.is_none() => widgets::focus_board(context),
            _ => {
                return scope.press_on_a_run(key, modifiers)
                    || self.press_in_mode(key, modifiers, &mut scope.document.run);
            }
        }
        true
    }
}
