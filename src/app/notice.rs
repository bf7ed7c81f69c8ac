//! Messages that never block: a notice under the top bar, and a confirmation that floats and goes by itself.

use super::action::{Actions, Notice};
use super::widgets::{color, palette};
use crate::input::printable;
use egui::{Align, Align2, Context, Frame, Id, Layout, Margin, Order, Panel, RichText, ScrollArea, Ui, vec2};

const CONFIRMATION_SECONDS: f64 = 4.0;
/// A notice of more bytes than this scrolls, within this share of the screen's height.
const LONG_NOTICE: usize = 240;
const TALLEST_SHARE: f32 = 0.3;
const MOST_CHARACTERS: usize = 1_500;

pub fn show(ui: &mut Ui, slot: &mut Option<Notice>, actions: &mut Actions) {
    let Some(notice) = slot else { return };
    let palette = palette(ui);
    let fill = palette.wash(if notice.is_error { palette.loss } else { palette.choice });
    let mut dismissed = false;
    let mut taken = None;
    Panel::top("notice").frame(Frame::new().fill(color(fill)).inner_margin(Margin::symmetric(12, 5))).show(ui, |ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = color(palette.card);
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            dismissed = ui.button("Dismiss").clicked();
            for (index, (label, _)) in notice.offers.iter().enumerate().rev() {
                if ui.button(label).clicked() {
                    taken = Some(index);
                }
            }
            ui.vertical(|ui| {
                ui.add_space(4.0);
                let (headline, quote) = notice.text.split_once('\n').unwrap_or((&notice.text, ""));
                let tallest = ui.ctx().content_rect().height() * TALLEST_SHARE;
                let is_long = headline.len() > LONG_NOTICE;
                ScrollArea::new([false, is_long]).max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
                    ui.label(headline.chars().take(MOST_CHARACTERS).collect::<String>());
                    if !quote.is_empty() {
                        ui.label(RichText::new(quote).monospace());
                    }
                });
            });
        });
    });
    if let Some(index) = taken {
        actions.push(notice.offers.swap_remove(index).1);
    }
    if dismissed || taken.is_some() {
        *slot = None;
        ui.ctx().request_repaint();
    }
}

pub struct Confirmation {
    text: String,
    /// The time at which this was first on screen.
    since: Option<f64>,
}

impl Confirmation {
    pub fn new(text: &str) -> Self {
        Self { text: printable(text), since: None }
    }
}

pub fn confirm(context: &Context, slot: &mut Option<Confirmation>) {
    let Some(confirmation) = slot else { return };
    let now = context.input(|input| input.time);
    let left = *confirmation.since.get_or_insert(now) + CONFIRMATION_SECONDS - now;
    if left <= 0.0 {
        *slot = None;
        return;
    }
    context.request_repaint_after_secs(left as f32);
    let floating = egui::Area::new(Id::unique("confirmation")).order(Order::Foreground).interactable(false);
    floating.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -12.0)).show(context, |ui| {
        let palette = palette(ui);
        ui.set_max_width(context.content_rect().width() * 0.8);
        Frame::new().fill(color(palette.ink)).corner_radius(8).inner_margin(Margin::symmetric(14, 8)).show(ui, |ui| {
            ui.label(RichText::new(&confirmation.text).color(color(palette.card)));
        });
    });
}
