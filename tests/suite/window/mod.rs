//! The window, driven as a user drives it and read as a screen reader reads it.

mod class;
mod compare;
mod desks;
mod editor;
mod exported;
mod files;
mod first_screen;
mod fitting;
mod keeping;
mod lecture;
mod links;
mod logs;
mod losses;
mod methods;
mod monkey;
mod on_screen;
mod pen;
mod phone;
mod practice;
mod problems;
mod replacing;
mod replay;
mod slides;
mod touch;
mod two_windows;
mod version_3;
mod what_if;
mod worksheets;

use crate::support::assert_has;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use futoshiki_tracer::internals::{App, Launch, Platform};
use std::path::Path;
use std::rc::Rc;
use tempfile::TempDir;

/// With the folder that it keeps its data in.
pub struct Window(Harness<'static, App>, Rc<TempDir>);

fn name_of(node: &Node) -> Option<String> {
    node.accesskit_node().label().or(node.value())
}

impl Window {
    fn launch(launch: Launch, storage: Option<&'static dyn eframe::Storage>, home: Rc<TempDir>) -> Self {
        let builder = Harness::builder().with_size([1024.0, 700.0]).with_max_steps(100_000);
        let harness = builder.build_eframe(|context| {
            context.storage = storage;
            App::new(context, Platform::at_home(home.path().to_owned()), launch)
        });
        let mut window = Self(harness, home);
        window.settle();
        window
    }

    fn new() -> Self {
        Self::launch(Launch::default(), None, TempDir::new().unwrap().into())
    }

    fn on(path: impl AsRef<Path>) -> Self {
        let launch = Launch { path: path.as_ref().to_str().map(str::to_owned), ..Launch::default() };
        Self::launch(launch, None, TempDir::new().unwrap().into())
    }

    /// The user's next window, after this one has ended with no chance to save anything.
    fn killed(&mut self) -> &mut Self {
        self.reopen(Launch::default(), None)
    }

    fn reopen(&mut self, launch: Launch, storage: Option<&'static dyn eframe::Storage>) -> &mut Self {
        let home = self.1.clone();
        // This window must have ended before the next one starts.
        *self = Self::new();
        *self = Self::launch(launch, storage, home);
        self
    }

    /// Another window of the same user, while this one stays open.
    fn beside(&self) -> Self {
        Self::launch(Launch::default(), None, self.1.clone())
    }

    /// Runs until the window is idle, which it must become.
    fn settle(&mut self) -> &mut Self {
        self.0.run();
        self.0.step();
        self
    }

    fn text(&self) -> String {
        self.0.root().children_recursive().filter_map(|node| name_of(&node)).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn shows(&mut self, part: &str) -> &mut Self {
        assert_has(self.text(), part);
        self
    }

    #[track_caller]
    fn lacks(&mut self, part: &str) -> &mut Self {
        assert!(!self.text().contains(part), "{part:?} is in:\n{}", self.text());
        self
    }

    /// The topmost thing with this name, or else with a name that starts so.
    #[track_caller]
    fn place(&self, start: &str) -> Rect {
        let find = |test: &dyn Fn(&str) -> bool| {
            self.0
                .root()
                .children_recursive()
                .filter(|node| {
                    node.accesskit_node().role() != egui::Role::TextRun && name_of(node).is_some_and(|name| test(&name))
                })
                .last()
        };
        let found = find(&|name| name == start).or_else(|| find(&|name| name.starts_with(start)));
        found.unwrap_or_else(|| panic!("{start:?} is not in:\n{}", self.text())).rect()
    }

    /// Each line of text that was painted, and its size.
    fn painted(&self) -> Vec<(String, f32)> {
        let texts = self.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some(&text.galley.job),
            _ => None,
        });
        texts.filter_map(|job| Some((job.text.clone(), job.sections.first()?.format.font_id.size))).collect()
    }

    #[track_caller]
    fn size_of(&self, end: &str) -> f32 {
        let painted = self.painted();
        painted.iter().find(|text| text.0.ends_with(end)).unwrap_or_else(|| panic!("{end:?} is not in {painted:?}")).1
    }

    fn queue_click(&self, pos: Pos2) {
        self.0.hover_at(pos);
        for pressed in [true, false] {
            self.0.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
    }

    fn click_at(&mut self, pos: Pos2) -> &mut Self {
        self.queue_click(pos);
        self.settle()
    }

    #[track_caller]
    fn click(&mut self, start: &str) -> &mut Self {
        self.click_at(self.place(start).center())
    }

    /// Where a value sits in a cell of a 4×4 board.
    #[track_caller]
    fn slot(&self, cell: &str, value: usize) -> Pos2 {
        self.place(&format!("{cell}: ")).lerp_inside(vec2([0.27, 0.73][(value - 1) % 2], [0.22, 0.52][(value - 1) / 2]))
    }

    #[track_caller]
    fn click_value(&mut self, cell: &str, value: usize) -> &mut Self {
        self.click_at(self.slot(cell, value))
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.press_with(Modifiers::NONE, key)
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Replaces the text of the dialog's field, and confirms it.
    fn enter(&mut self, text: impl AsRef<Path>) -> &mut Self {
        assert!(
            self.0.query_all_by_role(egui::Role::TextInput).any(|field| field.is_focused()),
            "no field in:\n{}",
            self.text()
        );
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.as_ref().display().to_string()));
        self.0.run_steps(2);
        self.press(Key::Enter)
    }

    /// Puts the cursor in the field that holds `text`.
    #[track_caller]
    fn focus_field(&mut self, text: &str) -> &mut Self {
        let is_a_field = |node: &Node| matches!(node.accesskit_node().role(), Role::TextInput | Role::SpinButton);
        let field =
            self.0.root().children_recursive().find(|node| is_a_field(node) && node.value().as_deref() == Some(text));
        let place = field.unwrap_or_else(|| panic!("no field holds {text:?} in:\n{}", self.text())).rect();
        self.click_at(place.center())
    }

    /// Takes up the kept work whose description starts so.
    #[track_caller]
    fn restore(&mut self, start: &str) -> &mut Self {
        self.click("Problems:").click("Kept work…").activate(&format!("Restore: {start}"))
    }

    /// Presses a button as a screen reader does, which also works where a list has scrolled it out of sight.
    #[track_caller]
    fn activate(&mut self, start: &str) -> &mut Self {
        let button =
            self.0.root().children_recursive().find(|node| name_of(node).is_some_and(|name| name.starts_with(start)));
        button.unwrap_or_else(|| panic!("{start:?} is not in:\n{}", self.text())).click_accesskit();
        self.settle()
    }

    /// Picks an inference or an ordering in the top bar's menu.
    #[track_caller]
    fn search_by(&mut self, name: &str) -> &mut Self {
        self.click("Strategy:").click(name)
    }

    fn go_to(&mut self, step: u32) -> &mut Self {
        self.press(Key::G).enter(step.to_string())
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.0.event(Event::Paste(text.to_owned()));
        self.settle()
    }

    fn choose_bundled(&mut self, title: &str) -> &mut Self {
        self.click("Problems:").click(title)
    }
}
