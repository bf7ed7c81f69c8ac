//! What the window asks of each of its views. Nothing outside a view needs to know which one is on screen.

use super::action::{Action, Actions, ViewName};
use super::class::ClassView;
use super::compare::{ManyView, PairView};
use super::editor::EditView;
use super::lesson::LessonView;
use super::pen::PenState;
use super::practice::PracticeView;
use super::replay::ReplayView;
use super::settings::Settings;
use super::shown::Shown;
use super::what_if::WhatIfView;
use crate::deadline::Deadline;
use crate::export::ViewSettings;
use crate::figure::slide::TitleAndCaption;
use crate::figure::{Area, Drawing};
use crate::lesson::{Stop, StopPlan};
use crate::playback::cards::Surface;
use crate::trace::Inference;
use crate::workspace::document::Document;
use crate::workspace::link::Link;
use egui::{Context, Key, Modifiers, Ui};

/// What a view may read and change. For anything else it sends an action.
pub struct Scope<'a> {
    pub document: &'a mut Document,
    pub settings: &'a mut Settings,
    pub actions: &'a mut Actions,
    pub surface: Surface,
}

/// Which parts of the strategy the top bar offers to change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StrategyButtons {
    None,
    /// With the inference to light, if the runs on screen share one.
    InferenceOnly(Option<Inference>),
    All,
}

/// The texts of the button that opens a slide's options.
pub struct OptionsButton {
    pub on_a_projector: String,
    pub on_a_phone: String,
}

pub trait View {
    /// The name of what it shows, for the top bar.
    fn title(&self, document: &Document) -> String;

    /// What a save, an export, a worksheet or a link takes.
    fn shown(&mut self, document: &mut Document) -> Shown;

    /// What it adds to the run that it shows, for an export.
    fn additions(&self, _: &Scope) -> ViewSettings {
        ViewSettings::default()
    }

    /// The main menu's name for saving what it shows.
    fn save_label(&self, document: &Document) -> &'static str;

    /// Whether it shows anything that can be saved.
    fn can_save(&self) -> bool {
        true
    }

    /// The link that brings this screen back, given the link to the document's run, if it has one.
    fn link(&self, document: &Document, to_run: Option<Link>) -> Option<Link>;

    /// What it shows, as a stop of a lesson.
    fn as_stop(&mut self, scope: &mut Scope) -> Result<Stop, String>;

    fn strategy_buttons(&self, _: &mut Document) -> StrategyButtons {
        StrategyButtons::None
    }

    /// Gives its unfinished work a share of this frame. Returns whether any is left.
    fn work(&mut self, scope: &mut Scope, deadline: Deadline) -> bool;

    /// Whether it is drawn by `show_as_slide` there. Otherwise it is drawn by `show`.
    fn is_a_slide_on(&self, surface: Surface) -> bool {
        surface != Surface::Desk
    }

    fn show(&mut self, ui: &mut Ui, scope: &mut Scope);

    /// Bars that stand above the slide on a phone.
    fn show_above_slide(&mut self, _: &mut Ui, _: &mut Scope) {}

    fn show_as_slide(&mut self, _: &mut Ui, _: Area, _: TitleAndCaption, _: &mut Scope) {}

    fn options_button(&self, scope: &Scope) -> OptionsButton {
        OptionsButton {
            on_a_projector: format!("Click: {}", scope.settings.stride.name()),
            on_a_phone: "More".to_owned(),
        }
    }

    /// The menu behind a slide's options button.
    fn show_options(&mut self, _: &mut Ui, _: &mut Scope) {}

    /// What a clicker's forward and back do.
    fn click(&mut self, _is_forward: bool, _: &mut Scope) {}

    /// Returns whether Escape has ended something within the view, and so must not end present mode.
    fn escape(&mut self, _: &Context, _: &mut Scope) -> bool {
        false
    }

    /// Returns whether the key means anything here.
    fn press(&mut self, context: &Context, key: Key, modifiers: Modifiers, scope: &mut Scope) -> bool;
}

/// Each view keeps its state while another is on screen.
pub struct Views {
    pub name: ViewName,
    pub replay: ReplayView,
    pub pair: PairView,
    pub many: ManyView,
    pub practice: PracticeView,
    pub edit: EditView,
    pub lesson: LessonView,
    pub class: Option<ClassView>,
    /// While there is one, it is on screen in place of the view that `name` names.
    pub what_if: Option<WhatIfView>,
    pub pen: PenState,
}

impl Views {
    pub fn new(settings: &Settings) -> Self {
        Self {
            name: ViewName::Replay,
            replay: ReplayView::at_speed(settings.speed),
            pair: PairView::default(),
            many: ManyView::default(),
            practice: PracticeView::default(),
            edit: EditView::default(),
            lesson: LessonView::default(),
            class: None,
            what_if: None,
            pen: PenState::default(),
        }
    }

    pub fn end_what_if_and_pen(&mut self) {
        self.what_if = None;
        self.pen.put_down();
    }

    pub fn current(&self) -> &dyn View {
        if let Some(what_if) = &self.what_if {
            return what_if;
        }
        match self.name {
            ViewName::Class if let Some(class) = &self.class => class,
            ViewName::Replay | ViewName::Class => &self.replay,
            ViewName::Compare => &self.pair,
            ViewName::Many => &self.many,
            ViewName::Practice => &self.practice,
            ViewName::Edit => &self.edit,
            ViewName::Lesson => &self.lesson,
        }
    }

    pub fn current_mut(&mut self) -> &mut dyn View {
        if let Some(what_if) = &mut self.what_if {
            return what_if;
        }
        match self.name {
            ViewName::Class => match &mut self.class {
                Some(class) => class,
                None => &mut self.replay,
            },
            ViewName::Replay => &mut self.replay,
            ViewName::Compare => &mut self.pair,
            ViewName::Many => &mut self.many,
            ViewName::Practice => &mut self.practice,
            ViewName::Edit => &mut self.edit,
            ViewName::Lesson => &mut self.lesson,
        }
    }
}

impl Scope<'_> {
    /// A stop with the cards and the drawing that present mode would have.
    pub fn stop(&mut self, plan: StopPlan, title: String) -> Stop {
        let cards = self.settings.cards.slides.shown(&plan.run.problem, plan.run.strategy);
        Stop { as_graph: self.settings.drawing == Drawing::Graph, ..Stop::new(plan, title, cards) }
    }

    /// A button of a slide's options that leads elsewhere, and so closes them.
    pub fn offer(&mut self, ui: &mut Ui, label: &str, action: Action) {
        if ui.button(label).clicked() {
            self.actions.push(action);
            ui.close();
        }
    }

    /// The keys of every view that shows a run's board. Returns whether this is one of them.
    pub fn press_on_a_run(&mut self, key: Key, modifiers: Modifiers) -> bool {
        match key {
            _ if modifiers.command => return false,
            Key::F => self.actions.push(Action::BeginFork),
            Key::V => self.actions.push(Action::SwitchDrawing),
            _ => return false,
        }
        true
    }
}
