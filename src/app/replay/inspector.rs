//! The card that answers questions: why, the steps round the cursor, and the bookmarks.

use super::state::{ReplayView, Tab};
use crate::app::action::{Action, Actions};
use crate::app::player::Transport;
use crate::app::widgets::{self, segmented};
use crate::figure::{Align, Area, Ink, StepView};
use crate::playback::run::Run;
use crate::replay::{Landmark, Move, narrate};
use crate::trace::{Step, Trace};
use crate::words::{join, number};
use egui::{Response, RichText, Role, ScrollArea, Sense, Ui, vec2};

const TEXT: f32 = 15.5;

/// A line that leads to a step: a mark, a text, and the step's number.
fn link_row(ui: &mut Ui, mark: Option<String>, text: &str, step: Step, current: bool) -> Response {
    let palette = widgets::palette(ui);
    let width = ui.available_width() - 8.0;
    // Where room is short, the reason matters more than the number of its step.
    let label = match width {
        380.0.. => format!("step {}", number(step)),
        _ if mark.is_some() => String::new(),
        _ => number(step),
    };
    let mark_ink = Ink::bold(TEXT + 1.0, palette.loss);
    let indent = mark.as_ref().map_or(4.0, |mark| (mark_ink.width(mark) + 12.0).clamp(26.0, 90.0));
    let tail = Ink::regular(14.0, palette.choice);
    let full = Ink::regular(TEXT, palette.ink);
    let room = width - indent - tail.width(&label) - 14.0;
    let is_long = full.fitted(text, room).size < 13.0;
    let ink = if is_long { full } else { full.fitted(text, room) };
    let ink = if is_long { Ink { size: 14.0, ..ink } } else { ink };
    let wrapped = || crate::figure::Scene::new(palette).paragraph(text, Area::new(0.0, 0.0, room, 200.0), ink) + 4.0;
    let height = if is_long { wrapped() } else { 22.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(1.0), height), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(Role::Link, true, format!("{text}, step {step}")));
    let mut row = widgets::area(rect);
    widgets::draw(ui, row, |scene| {
        if current || response.hovered() || response.has_focus() {
            scene.fill(row, 4.0, palette.wash(palette.choice));
        }
        let place = row.cut_left(indent, 0.0);
        if let Some(value) = &mark {
            let lead = place.centre();
            let reach = indent / 2.0 - 5.0;
            scene.label(value, place, Align::Centre, mark_ink);
            scene.line(
                [lead.shifted(-reach, 7.0), lead.shifted(reach, -7.0)],
                crate::figure::Pen::new(1.0, palette.loss),
            );
        }
        scene.label(&label, row.cut_right(tail.width(&label) + 4.0, 8.0), Align::Left, tail);
        if is_long { _ = scene.paragraph(text, row, ink) } else { scene.label(text, row, Align::Left, ink) }
    });
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

impl ReplayView {
    pub(super) fn inspector_card(
        &mut self,
        ui: &mut Ui,
        area: Area,
        run: &mut Run,
        step_view: &StepView,
        actions: &mut Actions,
    ) {
        let mut inner = widgets::card(ui, area, "");
        let tabs = [
            (Tab::Why, "Why", !step_view.answer.lines.is_empty()),
            (Tab::Steps, "Steps", true),
            (Tab::Bookmarks, "Bookmarks", !run.trace.bookmarks.is_empty()),
        ];
        let tabs: Vec<_> =
            tabs.into_iter().filter(|&(.., has_lines)| has_lines).map(|(tab, name, _)| (tab, name)).collect();
        // While the chosen tab has nothing to say, the last one stands in for it.
        let (mut tab, _) = *tabs.iter().find(|(tab, _)| *tab == self.tab).unwrap_or(&tabs[tabs.len() - 1]);
        let mut head = inner.cut_top(23.0, 3.0);
        if tabs.len() > 1
            && let Some(clicked) = small_buttons(ui, &mut head, |ui| segmented(ui, tabs, Some(tab)))
        {
            self.tab = clicked;
            tab = clicked;
        }
        let title = match tab {
            Tab::Why => step_view.answer.title.clone(),
            Tab::Steps => "Steps".to_owned(),
            Tab::Bookmarks => format!("Bookmarks{}", if run.has_unsaved_work() { " (not saved)" } else { "" }),
        };
        let ink = Ink::bold(15.0, widgets::palette(ui).ink);
        if ink.width(&title) + if self.can_go_back() { 32.0 } else { 0.0 } > head.width {
            head = inner.cut_top(23.0, 1.0);
        }
        if self.can_go_back() {
            let label = if head.width < ink.width(&title) + 76.0 { "←" } else { "← Back" };
            let back = small_buttons(ui, &mut head, |ui| ui.button(label));
            back.widget_info(|| egui::WidgetInfo::labeled(Role::Button, true, "← Back"));
            if back.on_hover_text("Back to where you were (Backspace)").clicked() {
                self.back(run);
            }
        }
        widgets::draw(ui, head, |scene| scene.label(&title, head, Align::Left, ink));
        widgets::describe(ui, head, "question", &title);
        let wanted = widgets::within(ui, inner, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let scroll = ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).min_scrolled_height(0.0);
            let shown = scroll.show(ui, |ui| match tab {
                Tab::Why => self.answer(ui, run, step_view),
                Tab::Steps => steps(ui, &run.trace, step_view.moment.step(), (inner.height / 30.0) as Step),
                Tab::Bookmarks => bookmarks(ui, run, actions),
            });
            shown.inner
        });
        if let Some(step) = wanted {
            self.jump(run, Move::To(step));
        }
    }

    fn answer(&mut self, ui: &mut Ui, run: &mut Run, StepView { answer, moment, .. }: &StepView) -> Option<Step> {
        let mut wanted = None;
        for line in &answer.lines {
            let Some(step) = line.step else {
                widgets::answer_line(ui, line, TEXT);
                ui.add_space(3.0);
                continue;
            };
            let mark = (!line.struck.is_empty()).then(|| join(run.trace.problem.values(line.struck), ", "));
            let row = link_row(ui, mark, &line.text, step, false);
            if row.hovered() && self.pointed_at == Some(moment.step()) || row.has_focus() {
                self.pointed_cause = answer.loser.filter(|&var| moment.after.is_open(var)).zip(line.struck.min());
            }
            if row.clicked() {
                wanted = Some(step);
            }
        }
        if let Some(change) = self.chosen.map(Landmark::ChangeOf) {
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                for (label, movement) in
                    [("Previous change", Move::Previous(change)), ("Next change", Move::Next(change))]
                {
                    if ui.button(label).clicked() {
                        self.transport(run, Transport::Go(movement));
                    }
                }
                if ui.button("Let go").clicked() {
                    self.chosen = None;
                }
            });
        } else if moment.after.counts.nodes == 0 && !widgets::is_narrow(ui.ctx()) {
            let noun = run.trace.problem.noun();
            hint(ui, &format!("Point at a missing value to see what pruned it, or click a {noun} to follow it."));
        }
        wanted
    }
}

/// Buttons that are cut off the right end of a card's `head`.
fn small_buttons<T>(ui: &mut Ui, head: &mut Area, content: impl FnOnce(&mut Ui) -> T) -> T {
    let (result, used) = widgets::row_from_right(ui, *head, |ui| {
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding = vec2(5.0, 1.0);
        (content(ui), ui.min_rect().width())
    });
    head.cut_right(used, 6.0);
    result
}

fn bookmarks(ui: &mut Ui, run: &Run, actions: &mut Actions) -> Option<Step> {
    /// Only so many are listed on each side of the cursor.
    const REACH: usize = 50;
    let bookmarks = &run.trace.bookmarks;
    let step = run.step();
    let mut wanted = None;
    let first = bookmarks.partition_point(|bookmark| bookmark.step < step).saturating_sub(REACH);
    for bookmark in bookmarks[first..].iter().take(2 * REACH) {
        let note: String = bookmark.note.chars().take(200).collect();
        if link_row(ui, None, &note, bookmark.step, bookmark.step == step).clicked() {
            wanted = Some(bookmark.step);
        }
    }
    hint(ui, "Shift+B bookmarks a step or edits its note, and N goes to the next.");
    if run.has_unsaved_work() && ui.button("Save the trace…").clicked() {
        actions.push(Action::Save(None));
    }
    wanted
}

fn hint(ui: &mut Ui, text: &str) {
    ui.add_space(2.0);
    ui.label(RichText::new(text).size(TEXT - 0.5).weak());
}

fn steps(ui: &mut Ui, trace: &Trace, step: Step, rows: Step) -> Option<Step> {
    let rows = rows.clamp(3, 40);
    let mut board = trace.events.seek(step.saturating_sub(rows / 2 + 1));
    let mut wanted = None;
    for event in trace.events.after(board.step).take(rows as usize + 1) {
        let text = narrate(trace, &board, Some(event)).text();
        board.apply(&event);
        if link_row(ui, None, &text, board.step, board.step == step).clicked() {
            wanted = Some(board.step);
        }
    }
    wanted
}
