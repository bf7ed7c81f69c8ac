//! The list of kept work, from which any piece can be restored or discarded.

use super::action::Action;
use super::widgets::{self, DialogOutcome};
use crate::words::{count, join};
use crate::workspace::autosave::{Kept, PRACTICE_DAYS, Usage};
use egui::{Align, Label, Layout, RichText, Role, Ui, WidgetInfo};
use web_time::Duration;

struct KeptRow {
    key: String,
    name: String,
    particulars: String,
    usage: Usage,
}

pub struct KeptList {
    /// The kept pieces of work, newest first.
    work: Vec<KeptRow>,
    practice: Vec<KeptRow>,
    /// What the button that was clicked asks for.
    pub chosen: Option<Action>,
}

impl KeptList {
    pub fn new(list: Vec<Kept>) -> Self {
        let (practice, work): (Vec<_>, Vec<_>) = list.iter().partition(|kept| kept.entry.work.kind().is_practice());
        Self {
            work: work.into_iter().map(row).collect(),
            practice: practice.into_iter().map(row).collect(),
            chosen: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> DialogOutcome {
        ui.heading("Kept work");
        let remark = if self.work.is_empty() {
            "No unsaved draft, bookmark, fork or lesson is waiting here."
        } else if cfg!(target_arch = "wasm32") {
            "This is in no file. This browser keeps it, but may clear it after a week."
        } else {
            "This is in no file. It stays here until you save it or discard it."
        };
        ui.label(RichText::new(remark).weak());
        for row in &self.work {
            show_row(ui, row, &mut self.chosen);
        }
        if !self.practice.is_empty() {
            ui.add_space(10.0);
            ui.label(
                RichText::new(format!("Practice is kept for {PRACTICE_DAYS} days after you last open it.")).weak(),
            );
        }
        for row in &self.practice {
            show_row(ui, row, &mut self.chosen);
        }
        ui.add_space(8.0);
        if ui.button("Close").clicked() {
            return DialogOutcome::Cancel;
        }
        if self.chosen.is_some() { DialogOutcome::Yes } else { DialogOutcome::None }
    }
}

fn row(kept: &Kept) -> KeptRow {
    let mut particulars = vec![how_long_ago(kept.entry.age())];
    match kept.usage {
        Usage::Free => {}
        Usage::Here => particulars.push("open in this window".to_owned()),
        Usage::InAnotherWindow => particulars.push("open in another window".to_owned()),
    }
    particulars.extend(kept.entry.work.particulars());
    KeptRow {
        key: kept.key.clone(),
        name: kept.entry.work.name(),
        particulars: join(particulars, " · "),
        usage: kept.usage,
    }
}

fn how_long_ago(age: Duration) -> String {
    let seconds = age.as_secs();
    let amount = match seconds {
        0..120 => count(seconds, "second"),
        120..7_200 => count(seconds / 60, "minute"),
        7_200..172_800 => count(seconds / 3_600, "hour"),
        _ => count(seconds / 86_400, "day"),
    };
    format!("{amount} ago")
}

fn show_row(ui: &mut Ui, row: &KeptRow, chosen: &mut Option<Action>) {
    // A screen reader hears which row a button belongs to.
    let is_clicked = |ui: &mut Ui, verb: &str| {
        let button = ui.button(verb);
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb}: {}", row.name)));
        button.clicked()
    };
    ui.separator();
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if row.usage == Usage::Free && is_clicked(ui, "Discard") {
            *chosen = Some(Action::Discard(row.key.clone()));
        }
        let verb = match row.usage {
            Usage::Free => "Restore",
            Usage::Here => "Show",
            Usage::InAnotherWindow => "Copy",
        };
        if is_clicked(ui, verb) {
            *chosen = Some(Action::Restore(row.key.clone()));
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(widgets::bold(&row.name)).wrap());
            ui.add(Label::new(RichText::new(&row.particulars).weak()).wrap());
        });
    });
}
