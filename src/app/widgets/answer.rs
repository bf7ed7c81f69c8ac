//! The frame of a dialog, and the buttons at its foot.

use super::controls::primary;
use egui::{Context, Frame, Key, Ui};

/// How a frame of a dialog ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DialogOutcome {
    None,
    Yes,
    /// One of its other buttons, or an entry of its list.
    Item(usize),
    Cancel,
}

pub fn dialog_frame(context: &Context) -> Frame {
    Frame::popup(&context.global_style()).inner_margin(18)
}

/// Enter is the first button, unless another has the focus.
pub fn buttons(ui: &mut Ui, yes: &str, allowed: bool, others: &[&str]) -> DialogOutcome {
    ui.add_space(8.0);
    let mut answer = DialogOutcome::None;
    ui.horizontal_wrapped(|ui| {
        let is_free = ui.memory(|memory| memory.focused().is_none());
        let entered = allowed && is_free && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.add_enabled_ui(allowed, |ui| primary(ui, yes)).inner || entered {
            answer = DialogOutcome::Yes;
        }
        for (index, &other) in others.iter().enumerate() {
            if ui.button(other).clicked() {
                answer = DialogOutcome::Item(index);
            }
        }
        if ui.button("Cancel").clicked() {
            answer = DialogOutcome::Cancel;
        }
    });
    answer
}
