//! Editing a lesson: its stops, the slide that the class will see, and the fields of one stop.

use super::LessonView;
use crate::app::action::{Action, Actions, Prompt, Purpose};
use crate::app::widgets::{self, Icon, icon_button, primary};
use crate::figure::cards;
use crate::figure::{Align, Area, Drawing, Ink, Pen, slide};
use crate::lesson::{OpenLesson, Stop, StopView};
use crate::playback::cards::Card;
use crate::practice::quiz::Topic;
use crate::trace::{MAX_NOTE, Step};
use egui::{Button, DragValue, RichText, Role, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, vec2};

/// In less than this, the row of a stop's steps takes a second line.
const FIELDS_WIDTH: f32 = 640.0;
/// In less than this, the field for the heading has a row of its own.
const HEADING_WIDTH: f32 = 860.0;

const TEXT_HEIGHT: f32 = 124.0;
const TEXT_HINT: &str =
    "Markdown: # heading, - bullet that takes a click, * bullet, **bold**, `code`, $d^n$, | table |";

impl LessonView {
    pub(super) fn show_editor(&mut self, ui: &mut Ui, open_lesson: &mut OpenLesson, actions: &mut Actions) {
        widgets::page(ui, |ui, mut area| {
            ui.visuals_mut().extreme_bg_color = widgets::color(widgets::palette(ui).card);
            ui.visuals_mut().widgets.inactive.weak_bg_fill =
                widgets::color(widgets::palette(ui).page.mixed(widgets::palette(ui).edge, 0.6));
            widgets::rows_on_top(ui, &mut area, 28.0, 8.0, |ui| self.tools(ui, open_lesson, actions));
            #[cfg(not(target_arch = "wasm32"))]
            if let Some(import) = &mut self.pdf_import {
                let mut is_over = false;
                widgets::rows_on_top(ui, &mut area, 28.0, 8.0, |ui| is_over = import.show(ui, open_lesson, actions));
                if is_over {
                    self.pdf_import = None;
                    ui.ctx().request_repaint();
                }
            }
            let mut list = widgets::card(ui, area.cut_left(270.0, 10.0), "").inset(-5.0, 0.0);
            widgets::row(ui, list.cut_bottom(28.0, 4.0), |ui| order_buttons(ui, open_lesson));
            widgets::row(ui, list.cut_bottom(28.0, 4.0), |ui| adding_buttons(ui, actions));
            widgets::within(ui, list, |ui| self.list(ui, open_lesson));
            let Some(stop) = open_lesson.stop().cloned() else {
                let hint = "This lesson has no stop yet. Add text or a picture, or in any other view choose “Add this to the lesson”.";
                widgets::paragraph(
                    ui,
                    area.inset(10.0, 20.0),
                    "hint",
                    hint,
                    Ink::regular(22.0, widgets::palette(ui).muted),
                );
                return;
            };
            let fields = area.cut_bottom(self.height_of_fields(&stop, area), 8.0);
            // Each stop has fields of its own, so that what is typed in one cannot land in another.
            let index = open_lesson.stop_index();
            widgets::within(ui, fields, |ui| ui.push_id(index, |ui| self.fields(ui, open_lesson, stop, actions)));
            preview(ui, area, open_lesson);
        });
    }

    fn tools(&mut self, ui: &mut Ui, open_lesson: &mut OpenLesson, actions: &mut Actions) {
        let label = ui.label("Title");
        let mut title = open_lesson.lesson().title.clone();
        if ui.add(TextEdit::singleline(&mut title).char_limit(200).desired_width(170.0)).labelled_by(label.id).changed()
        {
            open_lesson.change(Some("title"), |lesson| lesson.title = title);
        }
        if primary(ui, "Present") {
            actions.push(Action::Present(true));
        }

        for (label, action) in [
            ("Save…", Action::Save(None)),
            ("Slides…", Action::Ask(Prompt::Export)),
            ("Link…", Action::Ask(Prompt::Link)),
        ] {
            if ui.button(label).clicked() {
                actions.push(action);
            }
        }
        if ui.add_enabled(open_lesson.can_undo(), Button::new("Undo")).clicked() {
            open_lesson.undo();
        }
        if ui.add_enabled(open_lesson.can_redo(), Button::new("Redo")).clicked() {
            open_lesson.redo();
        }
        widgets::toggle(ui, "Notes", "The speaker's notes. No slide shows them", &mut self.shows_notes);
        if !ui.ctx().embed_viewports() {
            widgets::toggle(
                ui,
                "Speaker's window",
                "The notes in a second window, for your own screen",
                &mut self.has_speakers_window,
            );
        }
        if ui.button("Close").clicked() {
            actions.push(Action::CloseLesson);
        }
        ui.label(RichText::new(if open_lesson.is_unsaved() { "Not saved" } else { "" }).weak());
    }

    fn list(&mut self, ui: &mut Ui, open_lesson: &mut OpenLesson) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let current = open_lesson.stop_index();
        let mut wanted = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for index in 0..open_lesson.lesson().stops.len() {
                let response = stop_row(ui, open_lesson, index);
                if index == current && self.scrolled_to.replace(current) != Some(current) {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    wanted = Some(index);
                }
            }
        });
        if let Some(index) = wanted {
            open_lesson.go_to(index);
        }
    }

    fn has_text_field(&self, stop: &Stop) -> bool {
        self.offers_text || stop.plan.view == StopView::Text || !stop.plan.text.source().is_empty()
    }

    /// A low window has fewer lines of text in view, so that the slide keeps some room.
    fn height_of_fields(&self, stop: &Stop, room: Area) -> f32 {
        const ROW: f32 = 34.0;
        let mut height = if stop.plan.view == StopView::Text { 72.0 } else { 106.0 };
        if room.width < HEADING_WIDTH {
            height += ROW;
        }
        if room.width < FIELDS_WIDTH && stop.plan.view.has_run() {
            height += ROW;
        }
        if self.shows_notes {
            height += ROW;
        }
        if self.has_text_field(stop) {
            height += TEXT_HEIGHT.min(room.height * 0.25);
        }
        height
    }

    fn fields(&mut self, ui: &mut Ui, open_lesson: &mut OpenLesson, mut stop: Stop, actions: &mut Actions) {
        let mut typing = None;
        let index = open_lesson.stop_index();
        let is_cramped = ui.available_width() < HEADING_WIDTH;
        ui.horizontal(|ui| {
            click_row(ui, open_lesson, actions);
            if stop.plan.view.has_run() && stop.plan.stored.is_none() {
                widgets::strategy_menu(ui, "Strategy", &mut stop.plan.run.strategy);
            }
            if !is_cramped && heading_field(ui, &mut stop) {
                typing = Some("heading");
            }
        });
        if is_cramped && ui.horizontal(|ui| heading_field(ui, &mut stop)).inner {
            typing = Some("heading");
        }
        if stop.plan.view.has_run() {
            ui.horizontal_wrapped(|ui| typing = range_row(ui, &mut stop).then_some("steps").or(typing));
        }
        if let StopView::Picture { description, .. } = &mut stop.plan.view
            && ui.horizontal(|ui| line_field(ui, "Description", description)).inner
        {
            typing = Some("description");
        }
        let has_text_field = self.has_text_field(&stop);
        ui.horizontal(|ui| {
            if stop.plan.view != StopView::Text && stop.plan.text.source().is_empty() {
                widgets::toggle(ui, "With text", "Text of your own, beside what the stop shows", &mut self.offers_text);
            }
            if line_field(ui, "Caption", &mut stop.caption) {
                typing = Some("caption");
            }
        });
        if self.shows_notes && ui.horizontal(|ui| line_field(ui, "Note", &mut stop.note)).inner {
            typing = Some("note");
        }
        if has_text_field && text_field(ui, &mut stop, std::mem::take(&mut self.has_new_text)) {
            typing = Some("text");
            // Otherwise deleting the last letter would take the field away.
            self.offers_text |= stop.plan.view != StopView::Text;
        }
        if index == open_lesson.stop_index() && open_lesson.stop() != Some(&stop) {
            let is_on_a_text_slide = typing == Some("text") && stop.plan.view == StopView::Text;
            open_lesson.replace_stop(typing, stop);
            // Only the last click shows all that has been typed.
            if is_on_a_text_slide {
                open_lesson.go_to_click(index, usize::MAX);
            }
        }
    }
}

/// Returns whether the heading was changed.
fn heading_field(ui: &mut Ui, stop: &mut Stop) -> bool {
    // A slide of text is headed by its own heading, if it has one.
    if stop.plan.view == StopView::Text && stop.plan.text.heading().is_some() {
        return false;
    }
    let label = ui.label("Heading");
    let field = TextEdit::singleline(&mut stop.title).char_limit(200).desired_width(f32::INFINITY);
    ui.add(field).labelled_by(label.id).changed()
}

/// Returns whether the text was changed.
fn line_field(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    let label = ui.label(name);
    let field = TextEdit::singleline(text).char_limit(MAX_NOTE).desired_width(f32::INFINITY).margin(vec2(6.0, 5.0));
    ui.add(field).labelled_by(label.id).changed()
}

/// Fills the rest of `ui`. Returns whether the text was changed.
fn text_field(ui: &mut Ui, stop: &mut Stop, takes_focus: bool) -> bool {
    let mut source = stop.plan.text.source().to_owned();
    // Typing makes other fields come and go, and the cursor must stay in this one.
    let id = ui.make_persistent_id("text");
    let size = ui.available_size();
    let scrolled = ScrollArea::vertical().id_salt("text").min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        let field = TextEdit::multiline(&mut source).id(id).font(egui::TextStyle::Monospace).hint_text(TEXT_HINT);
        ui.add(field.char_limit(MAX_NOTE).desired_rows(2).desired_width(f32::INFINITY).min_size(size))
    });
    ui.ctx().accesskit_node_builder(id, |node| node.set_label("Text of the slide"));
    if takes_focus {
        scrolled.inner.request_focus();
    }
    if scrolled.inner.changed() {
        stop.set_text(source);
    }
    scrolled.inner.changed()
}

fn adding_buttons(ui: &mut Ui, actions: &mut Actions) {
    if ui.button("Add text").on_hover_text("A slide of text, after this stop").clicked() {
        actions.push(Action::AddText);
    }
    if ui.button("Add a picture…").on_hover_text("A PNG, a JPEG, or pages of a PDF").clicked() {
        actions.push(Action::Browse(Purpose::Pictures));
    }
}

pub fn stop_row(ui: &mut Ui, open_lesson: &OpenLesson, index: usize) -> egui::Response {
    let stop = &open_lesson.lesson().stops[index];
    let is_current = index == open_lesson.stop_index();
    let needs_mending = open_lesson.needs_mending(stop);
    let kind = match &stop.plan.view {
        StopView::Question(_) => "A question".to_owned(),
        StopView::Picture { description, .. } if description.trim().is_empty() => {
            "It has no description yet".to_owned()
        }
        StopView::Picture { description, .. } if stop.caption.is_empty() => description.clone(),
        StopView::Text if stop.caption.is_empty() => {
            let mut body = stop.plan.text.blocks().iter().skip(usize::from(stop.plan.text.heading().is_some()));
            body.next().map(|block| block.kind.in_words()).unwrap_or_default()
        }
        _ if stop.caption.is_empty() => stop.plan.describe(),
        _ => stop.caption.clone(),
    };
    let title = match stop.plan.view {
        StopView::Text if stop.title.is_empty() => "Text",
        StopView::Picture { .. } if stop.title.is_empty() => "Picture",
        _ => &stop.title,
    };
    let name = format!("{}. {}{title}", index + 1, if needs_mending { "To mend: " } else { "" });
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().clamp(1.0, 420.0), 40.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let row = widgets::area(rect);
    widgets::draw(ui, row, |scene| {
        let palette = scene.palette;
        let mut text = row.inset(6.0, 2.0);
        if is_current || response.hovered() || response.has_focus() {
            scene.fill(row, 5.0, palette.card.mixed(palette.choice, if is_current { 0.22 } else { 0.08 }));
        }
        scene.label(
            &name,
            text.cut_top(19.0, 0.0),
            Align::Left,
            Ink::bold(14.5, if needs_mending { palette.loss } else { palette.ink }),
        );
        scene.label(&kind, text, Align::Left, Ink::regular(13.0, palette.muted));
    });
    response
}

fn order_buttons(ui: &mut Ui, open_lesson: &mut OpenLesson) {
    let stop = open_lesson.stop_index();
    let stops = open_lesson.lesson().stops.len();
    if ui.add_enabled(stop > 0, Button::new("Move up")).clicked() {
        open_lesson.shift(-1);
    }
    if ui.add_enabled(stop + 1 < stops, Button::new("Move down")).clicked() {
        open_lesson.shift(1);
    }
    if ui.add_enabled(stops > 0, Button::new("Delete")).clicked() {
        open_lesson.delete();
    }
}

fn click_row(ui: &mut Ui, open_lesson: &mut OpenLesson, actions: &mut Actions) {
    for (icon, name, go) in [
        (Icon::Back, "Step back", OpenLesson::back as fn(&mut OpenLesson)),
        (Icon::Forward, "Step forward", OpenLesson::forward),
    ] {
        let place = widgets::area(ui.allocate_exact_size(vec2(32.0, 27.0), Sense::hover()).0);
        if icon_button(ui, place, icon, name) {
            go(open_lesson);
        }
    }
    let clicks = open_lesson.clicks();
    let stop = open_lesson.stop_index();
    let click = open_lesson.click_index();
    ui.label(widgets::bold(format!("Stop {}, click {} of {clicks}", stop + 1, click + 1)));
    let has_run = open_lesson.stop().is_some_and(|stop| stop.plan.view.has_run());
    if has_run && ui.button("Explore").on_hover_text("L leaves the lesson, and L comes back").clicked() {
        actions.push(Action::Explore(None));
    }
}

/// The number counts as it is typed, because a click on another stop takes the field away.
fn step_field(step: &mut Step) -> DragValue<'_> {
    DragValue::new(step).speed(0.1)
}

/// Returns whether a number was changed.
fn range_row(ui: &mut Ui, stop: &mut Stop) -> bool {
    let plan = &mut stop.plan;
    if matches!(plan.view, StopView::Many { .. }) {
        ui.label(RichText::new("To change the set, explore it and add that.").weak());
        return false;
    }
    let label = ui.label("From step");
    let mut changed = ui.add(step_field(&mut plan.from)).labelled_by(label.id).changed();
    let mut has_end = plan.to.is_some();
    let mut end = plan.to.unwrap_or(plan.from);
    if changed {
        end = end.max(plan.from);
    }
    let switch = ui.checkbox(&mut has_end, "to").on_hover_text("Otherwise to the end of the run, or one question");
    if has_end {
        changed |= ui.add(step_field(&mut end)).labelled_by(switch.id).changed();
    }
    plan.to = has_end.then_some(end);
    if let StopView::Question(topic) = &mut plan.view {
        widgets::sticky_menu(&widgets::dropdown(ui, &topic.name(&plan.run.problem), "Topic", 170.0), |ui| {
            for other in Topic::ALL {
                ui.radio_value(topic, other, other.name(&plan.run.problem));
            }
        });
    } else {
        widgets::stride_menu(ui, &mut plan.stride);
    }
    if let StopView::Pair { hold_verdict, from, trees, shuffles, .. } = &mut plan.view {
        ui.checkbox(trees, crate::app::compare::WHOLE_TREES);
        if *trees {
            widgets::number_field(ui, "Shuffles", shuffles, 0..=crate::compare::pair::MOST_SHUFFLES);
        } else {
            *shuffles = 0;
            ui.checkbox(hold_verdict, crate::app::compare::HOLD_VERDICT);
        }
        // The right run follows the left, once that starts elsewhere.
        if changed {
            *from = None;
        }
    } else {
        let button = widgets::dropdown(ui, "Cards", "Beside the problem", 90.0);
        widgets::sticky_menu(&button, |ui| {
            let is_a_question = matches!(plan.view, StopView::Question(_));
            let suits = |card: Card| {
                card.suits(&plan.run.problem, plan.run.strategy) && (!is_a_question || cards::keeps_a_secret(card))
            };
            widgets::card_choice(ui, &mut stop.cards, suits);
        });
    }
    if plan.view == StopView::Run {
        ui.checkbox(&mut stop.shows_ties_and_arcs, "Ties, arcs");
    }
    if Drawing::has_choice(&plan.run.problem) {
        ui.checkbox(&mut stop.as_graph, "Graph");
    }
    changed
}

/// The slide as a projector will have it, made smaller.
fn preview(ui: &Ui, room: Area, open_lesson: &mut OpenLesson) {
    const SCREEN: [f32; 2] = [1180.0, 720.0];
    let Some((stop, prepared, click)) = open_lesson.prepared() else { return };
    let factor = (room.width / SCREEN[0]).min(room.height / SCREEN[1]).max(0.01);
    let frame = Area::around(room.centre(), SCREEN[0] * factor, SCREEN[1] * factor);
    widgets::slide(ui, frame, "slide", |scene, alt_texts| {
        scene.outline(frame, 6.0, Pen::new(1.0, scene.palette.edge));
        let said = scene
            .enlarged(frame, factor, |scene, whole| slide::stop(scene, whole.grown(-14.0), stop, prepared, click, 0.0));
        alt_texts.extend(said.into_iter().map(|(_, text)| (frame, text)));
    });
}
