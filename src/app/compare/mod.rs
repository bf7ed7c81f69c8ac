//! The Compare view: one puzzle closely, or many at once.

mod many;
mod many_table;
mod pair;
mod pair_figures;

pub use many::{MOST_PUZZLES, ManyView};
pub use pair::PairView;

use super::action::{Action, Actions, View};
use super::widgets::segmented;
use egui::Ui;

fn tabs(ui: &mut Ui, current: View, actions: &mut Actions) {
    actions.extend(
        segmented(ui, [(View::Compare, "One puzzle"), (View::Many, "Many puzzles")], Some(current)).map(Action::Show),
    );
    ui.add_space(10.0);
}
