//! An exported step says what the window says of that step.

use super::Window;
use crate::support::*;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use futoshiki_tracer::internals::VarOrder;
use futoshiki_tracer::internals::export::FileKind;
use tempfile::TempDir;

/// Without spaces, as lines break elsewhere in a file.
fn text_of(svg: &str) -> String {
    let svg = roxmltree::Document::parse(svg).unwrap();
    let texts = svg.descendants().filter(|node| node.has_tag_name("text") || node.has_tag_name("title"));
    texts.filter_map(|node| node.text()).flat_map(str::split_whitespace).collect()
}

impl Window {
    /// The window has a line that holds `part`, and the export has the whole of that line.
    #[track_caller]
    fn exports_the_line_with(&mut self, part: &str) {
        let text = self.shows(part).text();
        let line = text.lines().find(|line| line.contains(part)).unwrap();
        assert_has(text_of(&self.export_svg()), &line.split_whitespace().collect::<String>());
    }
}

#[test]
fn hindsight_and_the_heat_map_are_exported_while_they_are_on() {
    let mut window = Window::new();
    let plain = window.go_to(47).export_svg();
    let heated = window.press(Key::M).export_svg();
    assert!(heated != plain && text_of(&heated) == text_of(&plain));
    window.press(Key::M).press(Key::H).exports_the_line_with("first hopeless choice");
    assert!(window.press(Key::H).export_svg() == plain);
}

#[test]
fn the_answer_about_the_chosen_variable_is_exported() {
    let mut window = Window::new();
    window.go_to(48).exports_the_line_with("To blame");
    window.click("r1c1: ").exports_the_line_with("To blame");
}

#[test]
fn every_dead_end_of_an_export_names_who_is_to_blame() {
    use futoshiki_tracer::internals::{StepView, Stride};
    let runs = [("lecture-4x4", "fc"), ("lecture-4x4", "fc+cbj"), ("lecture-4x4", "fc+lcv"), ("queens-8", "fc")];
    for (name, strategy) in runs.into_iter().chain([("queens-8", "mac+arcs")]) {
        let trace = run_of(name, strategy);
        let dead_ends = (1..=trace.steps()).filter(|&step| trace.events.at(step).unwrap().is_dead_end());
        for step in dead_ends.take(3) {
            let lines = StepView::at(&trace, step, Stride::Event, None).answer.lines;
            let blame = lines.iter().find(|line| line.text.starts_with("To blame")).unwrap();
            let exported = text_of(&exported_text(&trace, FileKind::Svg, step..=step));
            assert_has(exported, &blame.text.split_whitespace().collect::<String>());
        }
    }
}

#[test]
fn the_cards_of_present_mode_are_exported() {
    let mut window = Window::new();
    const BITSET: &str = "Bitset";
    assert_has(text_of(&window.go_to(47).export_svg()), BITSET);
    let exported = text_of(&window.press(Key::F5).shows("Search tree").export_svg());
    assert_has(&exported, "Searchtree");
    assert!(!exported.contains(BITSET));
}

#[test]
fn a_drive_claims_no_ordering_on_screen_or_once_saved() {
    let folder = TempDir::new().unwrap();
    let claims_none = |window: &mut Window| {
        let text = text_of(&window.export_svg());
        assert!(text.contains("byhand") && !text.contains(VarOrder::Naive.word()), "{text}");
    };
    let mut window = Window::new();
    claims_none(window.click("Practice").click("Drive"));
    claims_none(window.click_value("r4c4", 1));
    window.press_with(Modifiers::COMMAND, Key::S).enter(folder.path().join("mine"));
    claims_none(&mut Window::on(folder.path().join("mine.ron")));
}

#[test]
fn the_fault_of_a_log_is_exported() {
    let log = saved_text(&lecture(), ".log");
    let last_prune = log.lines().rfind(|line| line.starts_with("prune")).unwrap();
    let mut window = Window::new();
    window.paste(&log.replace(&format!("{last_prune}\n"), "")).shows("Fault: ").exports_the_line_with("Line ");
}

#[test]
fn a_lesson_is_exported_without_its_notes_unless_they_are_asked_for() {
    let folder = TempDir::new().unwrap();
    let mut lesson = Window::new();
    lesson.press_with(Modifiers::SHIFT, Key::L).press(Key::L).click("Notes").click("Note");
    lesson.0.query_all_by_role(egui::Role::TextInput).last().unwrap().focus();
    lesson.settle().enter("Secret");
    let mut text = |name: &str, choice: &str| {
        let path = folder.path().join(name);
        lesson.click("Slides…").click(choice).click("Export…").enter(&path);
        lopdf::Document::load(path).unwrap().extract_text(&[1]).unwrap()
    };
    assert_has(text("speaker.pdf", "The speaker"), "Secret");
    assert!(!text("class.pdf", "PDF").contains("Secret"));
}

#[test]
fn a_lesson_and_a_range_of_steps_are_exported_as_a_web_page() {
    let folder = TempDir::new().unwrap();
    let page = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let mut window = Window::new();
    window.press_with(Modifiers::COMMAND, Key::E).click("A range").click("Web page").click("Export…");
    window.enter(folder.path().join("run"));
    assert_has(page("run.html"), r#"id="step-47""#);
    window.press_with(Modifiers::SHIFT, Key::L).press(Key::L).press_with(Modifiers::COMMAND, Key::E);
    window.click("The speaker").click("Web page").click("Export…").enter(folder.path().join("lesson"));
    assert_has(page("lesson.html"), r#"id="stop-1""#);
}
