//! The Lesson view, in which a lecture is given or edited.

mod adding;
mod editor;
mod exploring;
#[cfg(not(target_arch = "wasm32"))]
mod pdf_import;
#[cfg(not(target_arch = "wasm32"))]
mod pdf_page;
mod speaker;

pub use adding::is_for_a_slide;

use super::action::Action;
use super::shown::Shown;
use super::view::{OptionsButton, Scope, View};
use super::{slides, widgets};
use crate::deadline::Deadline;
use crate::figure::Area;
use crate::figure::slide::{self, TitleAndCaption};
use crate::lesson::{OpenLesson, Stop};
use crate::playback::cards::{Card, Surface};
use crate::workspace::document::Document;
use crate::workspace::link::{Link, Target};
use egui::{Context, Key, Modifiers, Ui};

#[derive(Default)]
pub struct LessonView {
    /// Off at first, as this view may well be on the projector.
    pub shows_notes: bool,
    has_speakers_window: bool,
    /// Whether a stop that has no text yet shows the field for it.
    offers_text: bool,
    /// Whether a slide of text has just been added, so that its field should take the keyboard.
    has_new_text: bool,
    #[cfg(not(target_arch = "wasm32"))]
    pdf_import: Option<pdf_import::PdfImport>,
    /// The card that a phone shows, where the stop has it.
    one_card: Option<Card>,
    /// The stop that the list was last scrolled to.
    scrolled_to: Option<usize>,
}

impl View for LessonView {
    fn title(&self, document: &Document) -> String {
        document.open_lesson.as_ref().map(|open| open.lesson().title.clone()).unwrap_or_default()
    }

    fn shown(&mut self, document: &mut Document) -> Shown {
        match &document.open_lesson {
            Some(open) => Shown::Lesson(Box::new(open.lesson().clone())),
            None => Shown::Run(Box::new(document.run.clone())),
        }
    }

    fn save_label(&self, _: &Document) -> &'static str {
        "Save the lesson…"
    }

    /// Only a lesson that is bundled or hosted can be named.
    fn link(&self, document: &Document, _: Option<Link>) -> Option<Link> {
        let open = document.open_lesson.as_ref()?;
        let target = Target::File(open.linked_name.clone()?);
        Some(Link { stop: open.stop_index(), click: open.click_index(), ..Link::to(target) })
    }

    fn as_stop(&mut self, _: &mut Scope) -> Result<Stop, String> {
        Err("this is the lesson itself".to_owned())
    }

    fn work(&mut self, scope: &mut Scope, deadline: Deadline) -> bool {
        let Some(open) = &mut scope.document.open_lesson else { return false };
        // Trying a stop can take a moment, which a lecture must not feel.
        open.work(deadline) || scope.surface != Surface::Projector && open.try_stops(deadline)
    }

    fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        if let Some(open) = &mut scope.document.open_lesson {
            self.show_editor(ui, open, scope.actions);
        }
    }

    fn show_as_slide(&mut self, ui: &mut Ui, area: Area, headings: TitleAndCaption, scope: &mut Scope) {
        let index = scope.document.open_lesson.as_ref().map_or(0, OpenLesson::stop_index);
        let Some((stop, prepared, click)) = scope.document.open_lesson.as_mut().and_then(OpenLesson::prepared) else {
            return;
        };
        let mut stop = Stop::clone(stop);
        // A phone shows the first card only.
        stop.cards.sort_by_key(|&card| Some(card) != self.one_card);
        widgets::magnified_slide(ui, area, index, |scene, area| {
            slide::stop(scene, area, &stop, prepared, click, headings.clearance)
        });
    }

    fn options_button(&self, scope: &Scope) -> OptionsButton {
        let open = scope.document.open_lesson.as_ref();
        let stop = open.map_or(0, |open| open.stop_index() + 1);
        let stops = open.map_or(0, |open| open.lesson().stops.len());
        let has_more_cards = open.and_then(OpenLesson::stop).is_some_and(|stop| stop.cards.len() > 1);
        let picks = if has_more_cards { "Cards" } else { "Stops" };
        OptionsButton {
            on_a_projector: format!("Stop {stop} of {stops}"),
            on_a_phone: format!("{picks}\n{stop}/{stops}"),
        }
    }

    fn show_options(&mut self, ui: &mut Ui, scope: &mut Scope) {
        scope.offer(ui, "Explore from here (L)", Action::Explore(None));
        let Some(open) = &mut scope.document.open_lesson else { return };
        ui.set_min_width(300.0);
        let mut is_at_the_top = false;
        if let Some(stop) = open.stop()
            && scope.surface == Surface::Phone
            && stop.cards.len() > 1
        {
            self.one_card = self.one_card.filter(|card| stop.cards.contains(card)).or(Some(stop.cards[0]));
            slides::one_card_choice(ui, &mut self.one_card, stop.cards.iter().copied().map(Some));
            is_at_the_top = true;
        }
        stop_menu(ui, open, is_at_the_top);
    }

    fn click(&mut self, is_forward: bool, scope: &mut Scope) {
        match &mut scope.document.open_lesson {
            Some(open) if is_forward => open.forward(),
            Some(open) => open.back(),
            None => {}
        }
    }

    fn escape(&mut self, _: &Context, scope: &mut Scope) -> bool {
        scope.document.open_lesson.as_mut().is_some_and(OpenLesson::leave_question)
    }

    fn press(&mut self, _: &Context, key: Key, modifiers: Modifiers, scope: &mut Scope) -> bool {
        let Some(open) = &mut scope.document.open_lesson else { return false };
        match key {
            Key::Z if modifiers.command && !modifiers.shift => open.undo(),
            Key::Z | Key::Y if modifiers.command => open.redo(),
            Key::L if !modifiers.command => scope.actions.push(Action::Explore(None)),
            Key::ArrowRight | Key::Space => open.forward(),
            Key::ArrowLeft => open.back(),
            Key::ArrowDown if modifiers.shift => open.go_to(open.stop_index() + 1),
            Key::ArrowUp if modifiers.shift => open.go_to(open.stop_index().saturating_sub(1)),
            Key::Home => open.go_to(0),
            Key::End => open.go_to(usize::MAX),
            _ => return false,
        }
        true
    }
}

/// A row for each stop. The menu opens at the stop that is on screen, unless its top has a choice of cards to show.
fn stop_menu(ui: &mut Ui, open: &mut OpenLesson, is_at_the_top: bool) {
    let has_just_opened =
        ui.input(|input| input.time_since_last_scroll() > 1.0 && input.pointer.time_since_last_click() < 0.2);
    for index in 0..open.lesson().stops.len() {
        let row = editor::stop_row(ui, open, index);
        if index == open.stop_index() && has_just_opened && !is_at_the_top {
            row.scroll_to_me(Some(egui::Align::Center));
        }
        if row.clicked() {
            open.go_to(index);
            ui.close();
        }
    }
}
