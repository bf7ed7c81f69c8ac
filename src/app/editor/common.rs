//! What the two editors share.

use crate::app::action::{Action, Actions};
use crate::app::widgets::{self, primary};
use crate::editing::draft::Draft;
use crate::figure::Area;
use crate::workspace::document::Document;
use egui::{Button, Ui};

pub const UNSAVED: &str = if cfg!(target_arch = "wasm32") {
    "Not saved to a file. This browser keeps it, but may clear it after a week."
} else {
    "Not saved to a file. It stays here, also after you close the window."
};

pub fn replay_and_undo(ui: &mut Ui, draft: &mut Draft, actions: &mut Actions) {
    let label = format!("Replay this {}", draft.problem().whole());
    if ui.add_enabled_ui(draft.mistake().is_none(), |ui| primary(ui, &label)).inner {
        actions.push(Action::ReplayDraft);
    }
    if ui.add_enabled(draft.can_undo(), Button::new("Undo")).clicked() {
        draft.undo();
    }
    if ui.add_enabled(draft.can_redo(), Button::new("Redo")).clicked() {
        draft.redo();
    }
}

pub fn start_anew(ui: &mut Ui, actions: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        ui.label("New blank");
        if let Some(size) = widgets::segmented(ui, (3..=9).map(|size| (size, size.to_string())), None) {
            actions.push(Action::NewDraft(Some(size)));
        }
    });
}

pub fn start_typing(ui: &mut Ui, actions: &mut Actions) {
    if ui.button("New typed problem").on_hover_text("Variables and constraints, as on the board").clicked() {
        actions.push(Action::NewDraft(None));
    }
}

pub fn take_open(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    let open = &document.run.trace.problem;
    if ui.add_enabled(!document.draft.holds(open), Button::new(format!("Take the open {}", open.whole()))).clicked() {
        actions.push(Action::EditOpenPuzzle);
    }
}

/// The picture, and the controls: beside it, or on an upright phone under it.
pub fn split(mut area: Area, width: f32) -> [Area; 2] {
    let side = if area.height > area.width {
        area.cut_bottom((area.height * 0.5).max(360.0), 6.0)
    } else {
        area.cut_right(width, 14.0)
    };
    [area, side]
}
