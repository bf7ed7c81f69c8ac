//! The switch between one puzzle and many.

use crate::app::action::{Action, Actions, View};
use crate::app::widgets::segmented;
use egui::Ui;

pub fn tabs(ui: &mut Ui, current: View, actions: &mut Actions) {
    if let Some(view) = segmented(ui, [(View::Compare, "One puzzle"), (View::Many, "Many puzzles")], Some(current)) {
        actions.push(Action::Show(view));
    }
    ui.add_space(10.0);
}
