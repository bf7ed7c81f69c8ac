//! The keys, as this system names them.

use egui::{Context, Grid, Modifiers, Ui};

const HELP: &[(&str, &str)] = &[
    ("PageDown PageUp;  → ←", "one click, by the stride; one step"),
    ("↓ ↑;  Shift + ↓ ↑", "presenting, or in a lesson: one click; one stop"),
    ("B or .", "blank the screen"),
    ("L", "leave the lesson to explore, and come back"),
    ("Shift + L", "add this to the lesson"),
    ("Shift + → ←", "next or previous assignment"),
    ("W;  A", "next dead end; next solution. With Shift, previous"),
    ("S", "skip this subtree"),
    ("X, Shift + X", "next or previous change of the chosen variable"),
    ("Space;  +  −", "play or pause; faster, slower"),
    ("Home, End;  G", "start, end; go to a step"),
    ("Backspace", "back from a cause that you followed"),
    ("Shift + B;  N, Shift + N", "bookmark; next or previous bookmark"),
    ("H;  I;  M", "hindsight; ties and inconsistent arcs; heat map"),
    ("V", "view it as its constraint graph, and back"),
    ("F", "fork from the choice in force; in present mode, what if?"),
    ("P;  O;  E", "in present mode: pen; pointer; erase the ink"),
    ("Q", "ask the class about this step; Esc leaves"),
    ("D;  T;  R", "compare: where they part; whole trees; shuffle"),
    ("C", "onto the board: arrows, digits, Enter; Esc leaves"),
    ("Tab", "through the controls"),
    ("Alt + 1 to 5", "Replay, Compare, Many, Practice, Edit"),
    ("Ctrl + O, S, V", "open, save, paste a problem"),
    ("Ctrl + E", "export"),
    ("Ctrl + Z, Y", "undo, redo"),
    ("Ctrl +  +  −  0", "text size"),
    ("F5", "present"),
    ("?", "this list"),
];

/// `keys`, with a Mac's words for Ctrl and Alt where this is one.
pub fn named(context: &Context, keys: &str) -> String {
    keys.replace("Ctrl", &context.format_modifiers(Modifiers::COMMAND))
        .replace("Alt", &context.format_modifiers(Modifiers::ALT))
}

pub fn list(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 0.0;
    Grid::new("keys").num_columns(2).spacing([24.0, 3.0]).show(ui, |ui| {
        for &(keys, meaning) in HELP {
            ui.label(super::widgets::bold(named(ui.ctx(), keys)));
            ui.add(egui::Label::new(meaning).wrap());
            ui.end_row();
        }
    });
}
