//! A message under the top bar. It never blocks, and what was open stays open.

use super::action::{Action, Actions};
use super::widgets::{color, palette};
use egui::{Align, Frame, Layout, Margin, Panel, RichText, Ui};

pub struct Notice {
    text: String,
    is_error: bool,
    offers: Vec<(String, Action)>,
}

impl Notice {
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false, offers: Vec::new() }
    }

    /// Lines after the first quote the faulty input.
    pub fn error(text: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::info(text) }
    }

    pub fn offering(mut self, label: impl Into<String>, action: Action) -> Self {
        self.offers.push((label.into(), action));
        self
    }
}

pub fn show(ui: &mut Ui, slot: &mut Option<Notice>, actions: &mut Actions) {
    let Some(notice) = slot else { return };
    let palette = palette(ui);
    let fill = palette.wash(if notice.is_error { palette.loss } else { palette.choice });
    let (mut dismissed, mut taken) = (false, None);
    Panel::top("notice").frame(Frame::new().fill(color(fill)).inner_margin(Margin::symmetric(12, 5))).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            dismissed = ui.button("Dismiss").clicked();
            for (index, (label, _)) in notice.offers.iter().enumerate().rev() {
                taken = taken.or(ui.button(label).clicked().then_some(index));
            }
            ui.vertical(|ui| {
                ui.add_space(4.0);
                let (headline, quote) = notice.text.split_once('\n').unwrap_or((&notice.text, ""));
                ui.label(headline.chars().take(600).collect::<String>());
                if !quote.is_empty() {
                    ui.label(RichText::new(quote).monospace());
                }
            });
        });
    });
    actions.extend(taken.map(|index| notice.offers.swap_remove(index).1));
    if dismissed || taken.is_some() {
        *slot = None;
        ui.ctx().request_repaint();
    }
}
