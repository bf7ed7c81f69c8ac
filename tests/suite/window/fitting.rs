//! In a small window, and with larger text, every control can be reached and none covers another.

use super::*;
use crate::support::{lecture, saved_text};
use egui::{Popup, Role, WidgetRect};

const WINDOWS: [[f32; 2]; 2] = [[800.0, 600.0], [1024.0, 700.0]];
/// Ctrl + adds a tenth, this many times.
const MOST_PRESSES: u8 = 6;

struct Control {
    name: String,
    widget: WidgetRect,
}

impl Control {
    /// What is not clipped away.
    fn visible(&self, screen: Rect) -> Rect {
        self.widget.interact_rect.intersect(screen)
    }
}

fn is_control(node: &Node) -> bool {
    use Role::*;
    let role = node.accesskit_node().role();
    matches!(role, Button | CheckBox | RadioButton | TextInput | SpinButton | Slider | Grid)
}

impl Window {
    fn resize(&mut self, size: egui::Vec2) -> &mut Self {
        self.0.set_size(size);
        self.settle().settle()
    }

    /// Those of the menu or dialog on top, if there is one.
    fn controls(&self) -> Vec<Control> {
        let nodes = self.0.root().children_recursive().filter(is_control);
        let names: std::collections::HashMap<_, _> =
            nodes.map(|node| (node.accesskit_node().locate().0, name_of(&node).unwrap_or_default())).collect();
        let widgets: Vec<WidgetRect> = self.0.ctx.viewport(|viewport| {
            viewport.prev_pass.widgets.layers().flat_map(|layer| layer.1.iter().copied()).collect()
        });
        let control =
            |widget: WidgetRect| Some(Control { name: names.get(&widget.id.accesskit_id())?.clone(), widget });
        let mut controls: Vec<Control> = widgets.into_iter().filter_map(control).collect();
        let top = controls.iter().map(|control| control.widget.layer_id.order).max();
        controls.retain(|control| Some(control.widget.layer_id.order) == top);
        controls
    }

    /// Says which controls cover others, and which cannot be seen whole even by scrolling.
    fn misfits(&mut self) -> Vec<String> {
        let screen = self.0.ctx.content_rect();
        let is_whole = |control: &Control| control.visible(screen).expand(1.5).contains_rect(control.widget.rect);
        let mut hidden = self.controls();
        let mut misfits = Vec::new();
        for (index, control) in hidden.iter().enumerate() {
            for other in hidden[..index].iter().filter(|other| other.widget.layer_id == control.widget.layer_id) {
                if control.visible(screen).intersect(other.visible(screen)).size().min_elem() > 1.5 {
                    misfits.push(format!("{:?} covers {:?}", control.name, other.name));
                }
            }
        }
        hidden.retain(|control| !is_whole(control));
        while let Some(wanted) = hidden.pop() {
            let is_wanted = |node: &Node| node.accesskit_node().locate().0 == wanted.widget.id.accesskit_id();
            if let Some(node) = self.0.root().children_recursive().find(is_wanted) {
                node.scroll_to_me();
            }
            let seen: Vec<_> =
                self.settle().controls().into_iter().filter(is_whole).map(|control| control.widget.id).collect();
            if !seen.contains(&wanted.widget.id) {
                misfits.push(format!("{:?} is cut off", wanted.name));
            }
            hidden.retain(|control| !seen.contains(&control.widget.id));
        }
        misfits
    }

    /// Checks what is on screen, and then each of `menus` that the layout has.
    ///
    /// Larger text leaves a window fewer points, and the layout depends on nothing else. So this shrinks the window.
    #[track_caller]
    fn fits(&mut self, menus: &[&str]) -> &mut Self {
        let mut misfits = Vec::new();
        let sizes = [(0, 0), (0, 1), (0, 3), (0, MOST_PRESSES), (1, 0), (1, 1), (1, 2), (1, MOST_PRESSES)];
        for (window, presses) in sizes {
            let size = (egui::Vec2::from(WINDOWS[window]) / (1.0 + 0.1 * f32::from(presses))).round();
            misfits.extend(self.resize(size).misfits().iter().map(|misfit| format!("{size}: {misfit}")));
            for menu in menus {
                let Some(button) = self.controls().into_iter().find(|control| control.name.starts_with(menu)) else {
                    continue;
                };
                let found = self.click_at(button.widget.rect.center()).settle().misfits();
                misfits.extend(found.iter().map(|misfit| format!("{size}, in {menu:?}: {misfit}")));
                Popup::close_all(&self.0.ctx);
                self.settle();
            }
        }
        assert!(misfits.is_empty(), "{}", misfits.join("\n"));
        self.resize(WINDOWS[1].into())
    }
}

/// Each is a test: a way to reach a screen, and the menus to open there.
macro_rules! screens {
    ($($name:ident: $window:expr, $menus:expr;)*) => {$(
        #[test]
        fn $name() {
            $window.fits(&$menus);
        }
    )*};
}

fn lesson() -> Window {
    Window::on(crate::support::fixture("lessons/runs.ron"))
}

fn faulty_log() -> String {
    saved_text(&lecture(), ".log").replacen("\nprune", "\n# prune", 1)
}

screens! {
    replay: Window::new(), ["Problems:", "Menu", "Strategy:", "Tools:", "View:", "Options"];
    a_dead_end: Window::new().go_to(48).press(Key::H), [];
    every_tool: Window::new().click("Tools:").click("set-up, then").go_to(19).press(Key::F).click_value("r4c4", 1).press(Key::H).press(Key::I).press(Key::M), ["Tools:"];
    the_glossary: Window::new().click("Menu").activate("Glossary"), [];
    a_fork: Window::new().go_to(19).press(Key::F).click_value("r4c4", 1), [];
    arc_consistency: Window::on("@exam-chain").go_to(3), ["Strategy:"];
    a_faulty_log: Window::new().paste(&faulty_log()), ["Marked as:"];
    a_notice: Window::new().paste("this is no puzzle"), [];
    present_mode: Window::new().press(Key::F5), ["Options"];
    compare: Window::new().click("Compare"), ["Left strategy", "Right strategy", "Options"];
    many_puzzles: Window::new().click("Compare").click("Many problems").click("Add").click("Add"), ["Set:", "Strategy 4"];
    predict: Window::new().click("Practice"), ["Progress:"];
    predict_arcs: Window::on("@exam-chain").click("Practice"), ["Progress:"];
    drive: Window::new().click("Practice").click("Drive").click_value("r1c1", 4), [];
    drive_by_arcs: Window::on("@exam-chain").click("Practice").click("Drive"), [];
    the_board_editor: Window::new().click("Edit"), [];
    the_text_editor: Window::on("@australia").click("Edit"), ["How to write", "Save or start anew"];
    the_lesson_editor: lesson().click("Notes").click("3. "), ["Strategy:", "Beside the problem", "Options"];
    exploring_a_lesson: lesson().click("6. ").press(Key::L), [];
    the_keys: Window::new().press(Key::F1), [];
    a_bookmark: Window::new().press_with(Modifiers::SHIFT, Key::B), [];
    going_to_a_step: Window::new().press(Key::G), [];
    exporting: Window::new().press_with(Modifiers::COMMAND, Key::E).click("A range"), [];
    saving: Window::new().press_with(Modifiers::COMMAND, Key::S), [];
    a_link: Window::new().click("Menu").click("Copy a link…"), [];
    a_worksheet: Window::new().click("Menu").click("Worksheet and key…").click("A typed problem each"), [];
    kept_work: Window::new().click("Edit").press(Key::Num1).click("New typed problem").click("Problems:").click("Kept work…"), [];
    work_that_has_left: Window::new().go_to(19).press(Key::F).click_value("r4c4", 1).search_by("MRV"), [];
    generating: Window::new().click("Edit").click("Generate a puzzle…"), [];
}

/// The size in pixels of the text that holds `part`, after each press of Ctrl +.
fn growth(window: &mut Window, size: [f32; 2], part: &str) -> Vec<f32> {
    let mut sizes = Vec::new();
    for presses in 0..=MOST_PRESSES {
        let zoom = 1.0 + 0.1 * f32::from(presses);
        let points = egui::Vec2::from(size) / zoom;
        if presses > 0 {
            window.resize(points).press_with(Modifiers::COMMAND, Key::Plus);
        }
        let painted = window.resize(points).painted();
        assert!((window.0.ctx.zoom_factor() - zoom).abs() < 0.02);
        let largest = painted.iter().filter(|text| text.0.contains(part)).map(|text| text.1).fold(0.0, f32::max);
        sizes.push(largest * zoom);
    }
    sizes
}

#[test]
fn larger_text_makes_the_sentence_of_a_step_larger() {
    let mut failures = Vec::new();
    for size in WINDOWS {
        for (key, part) in [(Key::Escape, "left"), (Key::F5, "left"), (Key::Q, "?")] {
            let mut window = Window::new();
            window.go_to(if key == Key::Q { 0 } else { 48 }).press(key);
            let sizes = growth(&mut window, size, part);
            let never_shrinks = sizes.iter().all(|&later| later >= sizes[0]);
            if !never_shrinks || sizes[usize::from(MOST_PRESSES)] <= 1.15 * sizes[0] {
                failures.push(format!("{key:?} at {size:?}: {sizes:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
