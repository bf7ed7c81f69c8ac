//! Buttons, fields and menus.

use super::paint::{area, color, draw, family, palette};
use crate::figure::font::Face;
use crate::figure::{Align, Ink, Palette, Pen};
use crate::input::printable;
use crate::playback::cards::Card;
use crate::replay::{AnswerLine, Stride, Weight};
use crate::trace::{ArcRule, Backtracking, Course, Inference, STUCK_AFTER, Strategy, VarOrder};
use crate::words::count;
use egui::emath::Numeric;
use egui::{
    Button, Checkbox, DragValue, Popup, PopupCloseBehavior, Response, RichText, Role, TextEdit, Ui, WidgetInfo, vec2,
};
use std::ops::RangeInclusive;

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).family(family(Face::Bold))
}

/// The button that most people want.
pub fn primary(ui: &mut Ui, label: &str) -> bool {
    ui.add(primary_button(ui, label).min_size(vec2(60.0, 0.0))).clicked()
}

pub fn primary_button(ui: &Ui, label: &str) -> Button<'static> {
    let palette = palette(ui);
    Button::new(bold(label).color(color(palette.card))).fill(color(palette.choice))
}

/// A row of choices. Gives the one that was clicked.
pub fn segmented<T: PartialEq + Copy>(
    ui: &mut Ui,
    options: impl IntoIterator<Item = (T, impl AsRef<str>)>,
    current: Option<T>,
) -> Option<T> {
    let mut options: Vec<_> = options.into_iter().collect();
    if ui.layout().prefer_right_to_left() {
        options.reverse();
    }
    let font = egui::TextStyle::Button.resolve(ui.style());
    let button_width = |label: &str| {
        let text = ui.painter().layout_no_wrap(label.to_owned(), font.clone(), egui::Color32::PLACEHOLDER);
        text.size().x.ceil() + 2.0 * ui.spacing().button_padding.x + 2.0
    };
    let width: f32 = options.iter().map(|option| button_width(option.1.as_ref())).sum();
    let mut clicked = None;
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (value, label) in options {
            if ui.add(Button::new(label.as_ref()).selected(current == Some(value))).clicked() {
                clicked = Some(value);
            }
        }
    };
    if ui.layout().main_wrap() {
        // The choices go to the next row together, and are parted only if no row could hold them.
        let size = vec2(width.min(ui.max_rect().width()), ui.spacing().interact_size.y);
        let layout = ui.layout().with_main_wrap(width > size.x);
        ui.allocate_ui_with_layout(size, layout, buttons);
    } else if super::layout::is_narrow(ui.ctx()) && ui.layout().is_vertical() {
        ui.horizontal_wrapped(buttons);
    } else {
        ui.horizontal(buttons);
    }
    clicked
}

pub fn choice<T: PartialEq + Copy>(
    ui: &mut Ui,
    options: impl IntoIterator<Item = (T, impl AsRef<str>)>,
    current: &mut T,
) {
    *current = segmented(ui, options, Some(*current)).unwrap_or(*current);
}

pub fn toggle(ui: &mut Ui, label: &str, hint: &str, on: &mut bool) {
    if ui.add(Button::new(label).selected(*on)).on_hover_text(hint).clicked() {
        *on = !*on;
    }
}

const DROPDOWN_TEXT: f32 = 14.5;

/// The width in which a dropdown shows the whole of `text`.
pub fn dropdown_width(text: &str) -> f32 {
    Ink::bold(DROPDOWN_TEXT, Palette::LIGHT.ink).width(text) + 38.0
}

/// A button that shows `text` and opens a menu. Screen readers hear `name` too.
pub fn dropdown(ui: &mut Ui, text: &str, name: &str, widest: f32) -> Response {
    shortened_dropdown(ui, text, text, name, widest)
}

/// A dropdown whose `text` stands for `whole`. Screen readers hear that, and pointing shows it.
pub fn shortened_dropdown(ui: &mut Ui, text: &str, whole: &str, name: &str, widest: f32) -> Response {
    let ink = Ink::bold(DROPDOWN_TEXT, palette(ui).ink);
    let width = dropdown_width(text);
    let mut response = ui.add(Button::new("").min_size(vec2(width.min(widest), 0.0)));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name}: {whole}")));
    if text != whole || width > widest {
        response = response.on_hover_text(printable(whole));
    }
    let mut inner = area(response.rect).inset(9.0, 0.0);
    draw(ui, inner.grown(3.0), |scene| {
        let tip = inner.cut_right(10.0, 6.0).centre().shifted(0.0, 2.5);
        scene.line([tip.shifted(-4.5, -4.5), tip, tip.shifted(4.5, -4.5)], Pen::new(1.8, ink.color));
        scene.label(text, inner, Align::Left, ink);
    });
    response
}

/// A menu that stays open while it is used.
pub fn sticky_menu(button: &Response, content: impl FnOnce(&mut Ui)) {
    Popup::from_toggle_button_response(button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(4.0)
        .show(|ui| on_screen(ui, content));
}

/// A row of a dialog's grid. Its controls wrap at the dialog's edge.
pub fn form_row(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui)) {
    ui.label(label);
    let taken = ui.cursor().left() - ui.min_rect().left() + ui.spacing().scroll.allocated_width();
    let width = super::layout::dialog_width(ui.ctx()) - taken;
    ui.vertical(|ui| {
        ui.set_max_width(width.max(1.0));
        ui.horizontal_wrapped(content);
    });
    ui.end_row();
}

/// Returns whether the number changed.
pub fn number_field<N: Numeric>(ui: &mut Ui, label: &str, number: &mut N, range: RangeInclusive<N>) -> bool {
    let label = ui.label(label);
    ui.add(DragValue::new(number).range(range).speed(0.1).update_while_editing(false)).labelled_by(label.id).changed()
}

/// The one field of a dialog, which has the keyboard until Enter hands it back.
pub fn text_field(ui: &mut Ui, label: &str, field: TextEdit) {
    let label = ui.label(label);
    let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(6.0, 5.0))).labelled_by(label.id);
    if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
}

/// The small heading of a part of a menu.
pub fn menu_heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

/// Gives the inference that was clicked.
pub fn inference_choice(ui: &mut Ui, lit: Option<Inference>) -> Option<Inference> {
    menu_heading(ui, "INFERENCE");
    segmented(ui, Inference::ALL.map(|inference| (inference, inference.name())), lit)
}

/// Gives the ordering that was clicked.
pub fn ordering_choice(ui: &mut Ui, lit: Option<VarOrder>) -> Option<VarOrder> {
    menu_heading(ui, "ORDERING");
    segmented(ui, VarOrder::ALL.map(|order| (order, order.name())), lit)
}

/// Everything about a strategy but its inference and its ordering.
pub fn strategy_extras(ui: &mut Ui, strategy: &mut Strategy) {
    // Under min-conflicts the options are shown, but switched off.
    let mut search = strategy.backtracking().unwrap_or_default();
    ui.add_enabled_ui(!strategy.is_local(), |ui| search_options(ui, &mut search));
    ui.separator();
    let mut is_cutset = search.is_cutset();
    if ui.checkbox(&mut is_cutset, "Cutset conditioning").changed() {
        search = search.with_order(if is_cutset { VarOrder::Cutset } else { VarOrder::Naive });
        *strategy = search.into();
    }
    let mut seed = if let Strategy::MinConflicts { seed, .. } = *strategy { Some(seed) } else { None };
    seeded(ui, "Local search: min-conflicts", &mut seed);
    let mut restarts = strategy.restarts();
    if seed.is_some() {
        restarts_switch(ui, &mut restarts);
    }
    *strategy = seed.map_or(search.into(), |seed| Strategy::MinConflicts { seed, restarts });
    ui.separator();
    menu_heading(ui, "AS A COURSE DOES IT");
    course_choice(ui, strategy);
}

/// A button for each course, lit where the strategy follows its rules, and under them those rules in words.
pub fn course_choice(ui: &mut Ui, strategy: &mut Strategy) {
    const SENTENCE_WIDTH: f32 = 300.0;
    ui.vertical(|ui| {
        let mut hovered = None;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for course in Course::ALL {
                let button = ui.add(Button::new(course.name).selected(course.is_followed_by(*strategy)));
                if button.hovered() || button.has_focus() {
                    hovered = Some(course);
                }
                if button.clicked() {
                    *strategy = course.applied_to(*strategy);
                }
            }
        });
        let followed = Course::ALL.into_iter().find(|course| course.is_followed_by(*strategy));
        let sentence =
            hovered.or(followed).map_or("Pick a course to follow its answer keys.", |course| course.sentence);
        ui.set_max_width(SENTENCE_WIDTH.min(ui.available_width()));
        // The room for three lines keeps a dialog still while the pointer passes over the buttons.
        ui.scope(|ui| {
            ui.set_min_height(3.0 * ui.text_style_height(&egui::TextStyle::Body));
            ui.add(egui::Label::new(RichText::new(sentence).weak()).wrap());
        });
    });
}

pub fn restarts_switch(ui: &mut Ui, restarts: &mut Option<u32>) {
    let mut is_on = restarts.is_some();
    let moves = restarts.unwrap_or(STUCK_AFTER);
    let hint = format!("Start again at random when the conflicts have not fallen for {}", count(moves, "move"));
    ui.checkbox(&mut is_on, "Restart when stuck").on_hover_text(hint);
    *restarts = is_on.then_some(moves);
}

fn search_options(ui: &mut Ui, search: &mut Backtracking) {
    ui.add_enabled(!search.is_cutset(), Checkbox::new(&mut search.lcv, "Least constraining value first"));
    ui.checkbox(&mut search.desc, "Largest value first");
    ui.checkbox(&mut search.all, "All solutions");
    if search.is_cutset() {
        return;
    }
    let mut backjumping = search.backjumps();
    let switch = Checkbox::new(&mut backjumping, "Conflict-directed backjumping");
    ui.add_enabled(!search.inference().cascades() && !search.visits().singles, switch)
        .on_disabled_hover_text("Goes with backtracking, or with forward checking without singletons");
    let mut visits = search.visits();
    let mut sweeps = search.sweeps();
    ui.add_enabled_ui(search.inference() == Inference::Fc, |ui| {
        ui.checkbox(&mut visits.singles, "Propagate through singletons");
        ui.checkbox(&mut visits.finish, "Prune on past a wipe-out");
        ui.horizontal(|ui| number_field(ui, "Set-up sweeps", &mut sweeps, 0..=u32::MAX))
    });
    let mut ties = search.ties();
    ui.add_enabled_ui(search.order() != VarOrder::Naive, |ui| seeded(ui, "Random ties", &mut ties));
    *search = search.with_visits(visits).with_backjumping(backjumping).with_sweeps(sweeps).with_ties(ties);
}

fn seeded(ui: &mut Ui, label: &str, option: &mut Option<u64>) {
    ui.horizontal(|ui| {
        let mut is_on = option.is_some();
        let mut seed = option.unwrap_or(1);
        ui.checkbox(&mut is_on, label);
        is_on |= number_field(ui, "seed", &mut seed, 0..=u64::MAX);
        *option = is_on.then_some(seed);
    });
}

/// Whether each arc is a step, and by which course's rule.
pub fn arc_options(ui: &mut Ui, strategy: &mut Strategy) {
    let mut is_on = strategy.arcs().is_some();
    if ui.checkbox(&mut is_on, "AC-3, arc by arc").changed() {
        *strategy = strategy.with_inference(Inference::Mac);
    }
    let mut arcs = is_on.then_some(strategy.arcs().unwrap_or_default());
    if let Some(rule) = &mut arcs {
        choice(ui, ArcRule::ALL.map(|rule| (rule, rule.name())), rule);
    }
    *strategy = strategy.adjusted(|search| search.with_arcs(arcs));
}

pub fn strategy_editor(ui: &mut Ui, strategy: &mut Strategy) {
    ui.spacing_mut().item_spacing.y = 3.0;
    if let Some(inference) = inference_choice(ui, strategy.inference()) {
        *strategy = strategy.with_inference(inference);
    }
    ui.horizontal_wrapped(|ui| arc_options(ui, strategy));
    if let Some(order) = ordering_choice(ui, strategy.order()) {
        *strategy = strategy.with_order(order);
    }
    strategy_extras(ui, strategy);
}

/// Returns whether the strategy changed.
pub fn strategy_menu(ui: &mut Ui, name: &str, strategy: &mut Strategy) -> bool {
    let before = *strategy;
    let widest = ui.available_width().clamp(100.0, 310.0);
    sticky_menu(&dropdown(ui, &strategy.in_words(), name, widest), |ui| strategy_editor(ui, strategy));
    before != *strategy
}

/// Keeps a menu within a small screen.
pub fn on_screen(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let screen = ui.ctx().content_rect().size();
    if super::layout::is_narrow(ui.ctx()) {
        ui.set_max_width((screen.x - 30.0).clamp(1.0, 440.0));
    }
    let height = (screen.y - 70.0).max(1.0);
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, content);
}

/// What a click is, as a menu.
pub fn stride_menu(ui: &mut Ui, stride: &mut Stride) {
    let button = dropdown(ui, &format!("Click: {}", stride.name()), "Stride", 205.0);
    sticky_menu(&button, |ui| stride_choice(ui, stride));
}

pub fn stride_choice(ui: &mut Ui, stride: &mut Stride) {
    menu_heading(ui, "STRIDE: A CLICK IS");
    for option in Stride::ALL {
        if ui.radio_value(stride, option, option.name()).clicked() {
            ui.close();
        }
    }
}

pub fn card_choice(ui: &mut Ui, picked: &mut Vec<Card>, is_offered: impl Fn(Card) -> bool) {
    menu_heading(ui, "CARDS");
    for card in Card::ALL.into_iter().filter(|&card| is_offered(card)) {
        let mut is_on = picked.contains(&card);
        if ui.checkbox(&mut is_on, card.name()).changed() {
            picked.retain(|&other| other != card);
            if is_on {
                picked.push(card);
            }
        }
    }
}

pub fn answer_line(ui: &mut Ui, line: &AnswerLine, size: f32) {
    ui.label(
        match line.weight {
            Weight::Plain => RichText::new(&line.text),
            Weight::Strong => bold(&line.text).color(color(palette(ui).choice)),
            Weight::Faint => RichText::new(&line.text).weak(),
        }
        .size(size),
    );
}
