//! The switch between one puzzle and many.

use crate::app::action::{Action, Actions, ViewName};
use crate::app::widgets::segmented;
use egui::Ui;

pub fn tabs(ui: &mut Ui, current: ViewName, actions: &mut Actions) {
    if let Some(view) =
        segmented(ui, [(ViewName::Compare, "One problem"), (ViewName::Many, "Many problems")], Some(current))
    {
        actions.push(Action::Show(view));
    }
    ui.add_space(10.0);
}
