//! The Replay view's answers to what the window asks.

use super::state::ReplayView;
use crate::app::action::{Action, ViewName};
use crate::app::player::Transport;
use crate::app::shown::Shown;
use crate::app::view::{OptionsButton, Scope, StrategyButtons, View};
use crate::app::{slides, widgets};
use crate::deadline::Deadline;
use crate::export::ViewSettings;
use crate::figure::Area;
use crate::figure::slide::TitleAndCaption;
use crate::lesson::{Stop, StopPlan, StopView};
use crate::playback::cards::Surface;
use crate::replay::Move;
use crate::workspace::document::Document;
use crate::workspace::link::{Link, LinkedView};
use egui::{Context, Key, Modifiers, Ui};

impl ReplayView {
    /// Adds to a link to the run what this view shows of it.
    pub fn with_own_view(&self, link: Link) -> Link {
        if self.shows_ties_and_arcs { link.in_view(LinkedView::Ties) } else { link }
    }
}

impl View for ReplayView {
    fn title(&self, document: &Document) -> String {
        document.title()
    }

    fn shown(&mut self, document: &mut Document) -> Shown {
        Shown::Run(Box::new(document.run.clone()))
    }

    fn additions(&self, scope: &Scope) -> ViewSettings {
        let mut screen = self.screen(scope.document);
        if scope.surface == Surface::Projector {
            screen.cards = Some(scope.settings.cards.on(Surface::Projector, &scope.document.run.trace));
        }
        screen
    }

    fn save_label(&self, _: &Document) -> &'static str {
        "Save the trace…"
    }

    fn link(&self, _: &Document, to_run: Option<Link>) -> Option<Link> {
        to_run.map(|link| self.with_own_view(link))
    }

    fn as_stop(&mut self, scope: &mut Scope) -> Result<Stop, String> {
        let run = &scope.document.run;
        let marking = scope.document.report().map(|report| (scope.document.expectation, report));
        let plan = StopPlan::of_any_run(run, marking, StopView::Run, scope.settings.stride)?;
        let follow = self.chosen.map(|var| plan.run.problem.name(var));
        let caption = run.trace.bookmark_at(plan.from).map(|bookmark| bookmark.note.clone()).unwrap_or_default();
        Ok(Stop {
            follow,
            caption,
            shows_ties_and_arcs: self.shows_ties_and_arcs,
            ..scope.stop(plan, scope.document.title())
        })
    }

    fn strategy_buttons(&self, _: &mut Document) -> StrategyButtons {
        StrategyButtons::All
    }

    fn work(&mut self, scope: &mut Scope, deadline: Deadline) -> bool {
        scope.document.work(deadline)
    }

    fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        self.show_at_a_desk(ui, scope);
    }

    fn show_above_slide(&mut self, ui: &mut Ui, scope: &mut Scope) {
        self.marking_bar(ui, scope.document, scope.actions);
    }

    fn show_as_slide(&mut self, ui: &mut Ui, area: Area, headings: TitleAndCaption, scope: &mut Scope) {
        self.show_slide(ui, area, headings, scope);
    }

    fn options_button(&self, scope: &Scope) -> OptionsButton {
        OptionsButton {
            on_a_projector: format!("Click: {}", scope.settings.stride.name()),
            on_a_phone: "Cards".to_owned(),
        }
    }

    fn show_options(&mut self, ui: &mut Ui, scope: &mut Scope) {
        scope.offer(ui, "Ask a question at each click (Q)", Action::Show(ViewName::Practice));
        if let Some(step) = slides::card_options(ui, scope) {
            self.transport(&mut scope.document.run, Transport::Go(Move::To(step)));
        }
        widgets::stride_choice(ui, &mut scope.settings.stride);
        ui.checkbox(&mut self.shows_hindsight, "Hindsight");
        ui.checkbox(&mut self.shows_ties_and_arcs, "Ties, arcs");
        slides::graph_option(ui, scope);
    }

    fn click(&mut self, is_forward: bool, scope: &mut Scope) {
        self.transport(&mut scope.document.run, Transport::click(is_forward, scope.settings.stride));
    }

    fn escape(&mut self, _: &Context, scope: &mut Scope) -> bool {
        let was_forking = self.is_forking();
        self.cancel_fork(&mut scope.document.run);
        was_forking
    }

    fn press(&mut self, context: &Context, key: Key, modifiers: Modifiers, scope: &mut Scope) -> bool {
        if modifiers.command {
            return false;
        }
        match (key, Transport::of_key(key, modifiers)) {
            (_, Some(transport)) => self.transport(&mut scope.document.run, transport),
            (Key::Q, _) => scope.actions.push(Action::Show(ViewName::Practice)),
            (Key::C, _) if modifiers.is_none() => widgets::focus_board(context),
            _ => {
                return scope.press_on_a_run(key, modifiers)
                    || self.press_tool(&mut scope.document.run, key, modifiers.shift, scope.actions);
            }
        }
        true
    }
}
