//! What is saved, exported or linked is what is on screen, under a name that does not belie it.

use super::Window;
use crate::support::*;
use egui::{Key, Modifiers};
use std::fs;
use tempfile::TempDir;

impl Window {
    pub(super) fn link(&mut self) -> String {
        let text = self.click("Menu").click("Copy a link…").text();
        text.lines().find(|line| line.starts_with("#start&")).unwrap().to_owned()
    }

    pub(super) fn export_svg(&mut self) -> String {
        let folder = TempDir::new().unwrap();
        self.press_with(Modifiers::COMMAND, Key::E).click("SVG").click("Export…").enter(folder.path().join("figure"));
        fs::read_to_string(folder.path().join("figure.svg")).unwrap()
    }
}

#[test]
fn a_comparison_exports_both_sides_and_saves_the_one_that_is_chosen() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::on("@lecture-4x4"));
    window.click("Compare").click("Right strategy").click("dom/wdeg").press(Key::Escape).press(Key::D);
    let svg = window.export_svg();
    for part in ["Naive against dom/wdeg", "steps 17 and 17", "so far 1 node", "They part"] {
        assert_has(&svg, part);
    }
    window
        .press_with(Modifiers::COMMAND, Key::S)
        .click("Right: Forward checking with dom/wdeg")
        .enter(folder.path().join("right"));
    let saved = load(fs::read(folder.path().join("right.ron")).unwrap()).trace;
    assert_eq!(events(&saved), events(&run_of("lecture-4x4", "fc+wdeg")));
}

#[test]
fn a_link_carries_the_puzzle_the_strategy_and_the_step() {
    let link = Window::new().search_by("MRV").go_to(20).link();
    Window::on("@first-3x3").paste(&link).shows("Step 20 of").shows("Lecture 4×4").press(Key::End).shows("13 nodes");
}

#[test]
fn a_link_from_a_comparison_opens_that_comparison() {
    let link = Window::new().search_by("MAC").click("Compare").press(Key::ArrowRight).press(Key::ArrowRight).link();
    Window::new()
        .paste(&link)
        .shows("Left strategy: MAC with naive ordering")
        .shows("Right strategy: MAC with MRV")
        .shows("Node 2 of");
}

#[test]
fn a_saved_fork_has_a_link_and_a_log_has_none() {
    assert_has(Window::on(fixture("v1/fork.ron")).link(), "&steer=");
    Window::on(fixture("v1/lecture.log"))
        .click("Menu")
        .click("Copy a link…")
        .shows("No link leads to this run: it is a log");
}

#[test]
fn the_editor_makes_the_worksheet_the_link_and_the_figure_of_its_own_puzzle() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    let [sheet, key] = ["sheet.pdf", "key.pdf"].map(|name| folder.path().join(name));
    window
        .click("Edit")
        .click("3")
        .click("Menu")
        .click("Worksheet and key…")
        .click("Make them…")
        .enter(&sheet)
        .enter(&key);
    let text: String = lopdf::Document::load(sheet).unwrap().extract_text(&[1]).unwrap().split_whitespace().collect();
    assert_has(text, "Put1to3");
    assert!(!window.export_svg().contains(">r4<"));
    assert_has(window.link(), "puzzle=3:");
}

#[test]
fn a_drive_saves_the_students_own_search() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    window.click("Practice").click("Drive").click_value("r4c4", 1);
    window.press_with(Modifiers::COMMAND, Key::S).enter(folder.path().join("mine"));
    let saved = load(fs::read(folder.path().join("mine.ron")).unwrap()).trace;
    assert_eq!(saved.events.end().path.iter().map(|choice| choice.var).collect::<Vec<_>>(), [cell("r4c4")]);
}

#[test]
fn a_row_of_a_batch_opens_under_a_true_name() {
    let mut window = Window::new();
    window.press_with(Modifiers::SHIFT, Key::B).enter("mine").click("Compare").click("Many problems").click("Spread");
    window.click("ties=2").shows("Problems: Lecture 4×4").shows("MRV and random ties (seed 2)");
    window.click("Many problems").click("turned 90°").shows("Problems: Lecture 4×4, turned 90°");
}

#[test]
fn the_factor_of_the_verdict_is_the_ratio_in_the_table() {
    for name in ["@lecture-4x4", "@mrv-loses-4x4"] {
        let mut window = Window::on(name);
        let text = window.click("Compare").text();
        let factor =
            text.split("a factor of ").nth(1).unwrap().split_whitespace().next().unwrap().trim_end_matches('.');
        assert!(window.painted().iter().any(|painted| painted.0 == factor), "{name}");
    }
}

#[test]
fn a_name_that_belies_the_contents_or_is_the_worksheets_is_refused() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    let path = folder.path().join("slide.pdf");
    window.press_with(Modifiers::COMMAND, Key::E).click("Export…").enter(&path).shows("must end in .png");
    window.click("Cancel").click("Edit").click("Save the puzzle…").enter(&path).shows("Not under that name");
    assert!(!path.exists());
    window.click("Cancel").click("Menu").click("Worksheet and key…").click("Make them…").enter(&path);
    let sheet = fs::read(&path).unwrap();
    window.enter(&path).shows("would replace the worksheet");
    assert_eq!(fs::read(&path).unwrap(), sheet);
}

#[test]
fn an_export_says_which_characters_no_font_could_draw() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::new();
    window.0.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    window.paste("title Map of 中 and אב\nA, B in {1, 2}\nA != B");
    window.press_with(Modifiers::COMMAND, Key::E).click("PDF").click("Export…").enter(folder.path().join("figure"));
    window.shows("figure.pdf: boxes stand for").shows("U+4E2D");
}
