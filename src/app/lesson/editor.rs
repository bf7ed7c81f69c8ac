//! Editing a lesson: its stops, the slide that the class will see, and the fields of one stop.

use super::LessonView;
use crate::app::action::{Action, Actions, Prompt};
use crate::app::widgets::{self, Icon, icon_button, primary};
use crate::figure::cards;
use crate::figure::{Align, Area, Drawing, Ink, Pen, slide};
use crate::lesson::{OpenLesson, Stop, StopView};
use crate::playback::cards::Card;
use crate::practice::quiz::Topic;
use crate::trace::{MAX_NOTE, Step};
use egui::{Button, DragValue, RichText, Role, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, vec2};

/// In less than this, the first two rows of a stop's fields each take a second line.
const FIELDS_WIDTH: f32 = 640.0;

impl LessonView {
    pub(super) fn show_editor(&mut self, ui: &mut Ui, open_lesson: &mut OpenLesson, actions: &mut Actions) {
        widgets::page(ui, |ui, mut area| {
            ui.visuals_mut().extreme_bg_color = widgets::color(widgets::palette(ui).card);
            ui.visuals_mut().widgets.inactive.weak_bg_fill =
                widgets::color(widgets::palette(ui).page.mixed(widgets::palette(ui).edge, 0.6));
            widgets::rows_on_top(ui, &mut area, 28.0, 8.0, |ui| self.tools(ui, open_lesson, actions));
            let mut list = widgets::card(ui, area.cut_left(270.0, 10.0), "").inset(-5.0, 0.0);
            widgets::row(ui, list.cut_bottom(28.0, 4.0), |ui| order_buttons(ui, open_lesson));
            widgets::within(ui, list, |ui| self.list(ui, open_lesson));
            let Some(stop) = open_lesson.stop().cloned() else {
                let hint = "This lesson has no stop yet. In any other view, choose “Add this to the lesson”.";
                widgets::paragraph(
                    ui,
                    area.inset(10.0, 20.0),
                    "hint",
                    hint,
                    Ink::regular(22.0, widgets::palette(ui).muted),
                );
                return;
            };
            let wrapped_rows = if area.width < FIELDS_WIDTH { 2.0 * 33.0 } else { 0.0 };
            let fields = area.cut_bottom(wrapped_rows + if self.shows_notes { 140.0 } else { 106.0 }, 8.0);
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

    fn fields(&self, ui: &mut Ui, open_lesson: &mut OpenLesson, mut stop: Stop, actions: &mut Actions) {
        let mut typing = None;
        let index = open_lesson.stop_index();
        let is_cramped = ui.available_width() < FIELDS_WIDTH;
        ui.horizontal(|ui| {
            click_row(ui, open_lesson, actions);
            widgets::strategy_menu(ui, "Strategy", &mut stop.plan.run.strategy);
            if !is_cramped && heading_field(ui, &mut stop.title) {
                typing = Some("heading");
            }
        });
        if is_cramped && ui.horizontal(|ui| heading_field(ui, &mut stop.title)).inner {
            typing = Some("heading");
        }
        ui.horizontal_wrapped(|ui| typing = range_row(ui, &mut stop).then_some("steps").or(typing));
        let texts = [("Caption", &mut stop.caption), ("Note", &mut stop.note)];
        for (name, text) in texts.into_iter().take(if self.shows_notes { 2 } else { 1 }) {
            ui.horizontal(|ui| {
                let label = ui.label(name);
                let field =
                    TextEdit::singleline(text).char_limit(MAX_NOTE).desired_width(f32::INFINITY).margin(vec2(6.0, 5.0));
                if ui.add(field).labelled_by(label.id).changed() {
                    typing = Some(name);
                }
            });
        }
        if index == open_lesson.stop_index() && open_lesson.stop() != Some(&stop) {
            open_lesson.replace_stop(typing, stop);
        }
    }
}

/// Returns whether the heading was changed.
fn heading_field(ui: &mut Ui, heading: &mut String) -> bool {
    let label = ui.label("Heading");
    let field = TextEdit::singleline(heading).char_limit(200).desired_width(f32::INFINITY);
    ui.add(field).labelled_by(label.id).changed()
}

pub fn stop_row(ui: &mut Ui, open_lesson: &OpenLesson, index: usize) -> egui::Response {
    let stop = &open_lesson.lesson().stops[index];
    let is_current = index == open_lesson.stop_index();
    let needs_mending = open_lesson.needs_mending(stop);
    let kind = match stop.plan.view {
        StopView::Question(_) => "A question".to_owned(),
        _ if stop.caption.is_empty() => stop.plan.describe(),
        _ => stop.caption.clone(),
    };
    let name = format!("{}. {}{}", index + 1, if needs_mending { "To mend: " } else { "" }, stop.title);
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
    if ui.button("Explore").on_hover_text("L leaves the lesson, and L comes back").clicked() {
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
