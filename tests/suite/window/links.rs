//! A link opens what it names, and the link to a screen leads back to that screen.

use super::Window;
use egui::{Key, Modifiers};
use futoshiki_tracer::internals::Launch;

impl Window {
    pub(super) fn address(&self) -> String {
        let link = self.0.state().link_to_screen().expect("a link leads to this screen");
        format!("https://example.org/{}", link.fragment())
    }

    fn visit(&mut self, address: &str) -> &mut Self {
        self.reopen(Launch { address: Some(address.to_owned()), ..Launch::default() }, None)
    }

    pub(super) fn reload(&mut self) -> &mut Self {
        let address = self.address();
        self.visit(&address)
    }

    #[track_caller]
    fn is_the_same_after_a_reload(&mut self) -> &mut Self {
        // Where the keyboard is on the board is no part of a link.
        let screen = |window: &Self| -> Vec<String> {
            window.text().lines().filter(|line| !line.starts_with("Board, at")).map(str::to_owned).collect()
        };
        let before = screen(self);
        assert_eq!(screen(self.reload()), before);
        self
    }
}

#[test]
fn a_reload_keeps_the_problem_the_strategy_the_step_and_the_view() {
    let mut window = Window::new();
    window
        .choose_bundled("Australia")
        .search_by("MRV")
        .press(Key::ArrowRight)
        .press(Key::ArrowRight)
        .is_the_same_after_a_reload();
    window.click("Compare").press(Key::ArrowRight).press(Key::ArrowRight).is_the_same_after_a_reload();
    window.click("Edit").is_the_same_after_a_reload();
    window.choose_bundled("Lecture 4×4").click("Practice").click_value("r4c4", 1).click("Check").click("Next question");
    window.is_the_same_after_a_reload().click("Drive").click_value("r1c1", 1).is_the_same_after_a_reload();
}

#[test]
fn a_reload_keeps_the_stop_and_the_click_and_offers_an_unsaved_lesson() {
    let mut window = Window::on("@constraint-search");
    for _ in 0..9 {
        window.press(Key::PageDown);
    }
    let address = window.is_the_same_after_a_reload().address();
    window.click("Caption").type_text("mine");
    window.visit(&address).shows("Not saved, but kept: Your lesson");
}

#[test]
fn a_link_opens_its_own_problem_after_practice_on_another() {
    let mut window = Window::new();
    let address = window.visit("https://example.org/#open=@australia").address();
    window.choose_bundled("Lecture 4×4").click("Practice").click_value("r4c4", 1).click("Check");
    window.visit(&address).shows("Problems: Australia").shows("Step 0 of");
}

#[test]
fn a_fork_has_a_link() {
    let mut window = Window::new();
    let address = window.go_to(25).press(Key::F).click_value("r4c4", 1).address();
    Window::new().visit(&address).shows("Try r4c4 = 1").shows("Chosen by hand");
}

#[test]
fn a_bundled_name_can_be_compared() {
    let mut window = Window::new();
    window.visit("https://example.org/#open=@australia&strategy=fc+mrv&against=bt+naive");
    window.shows("Left strategy: Forward checking with MRV").shows("Right strategy: Backtracking with naive ordering");
}

#[test]
fn a_score_on_a_problem_with_comments_outlives_a_reload_though_its_link_has_none() {
    let mut window = Window::new();
    window.paste("A, B, C in 1..2 # ANSWER: none\nA != B; B != C; A != C").click("Practice").click("Drive");
    let address = window.press(Key::C).press(Key::Num1).shows("your nodes: 1").address();
    assert!(address.contains("problem=") && !address.contains("ANSWER"), "{address}");
    window.visit(&address).shows("your nodes: 1");
}

#[test]
fn the_link_to_an_own_lesson_names_a_copy_that_has_no_notes() {
    let mut window = Window::new();
    let stop = r#"(problem: Typed(lines: ["A, B in 1..2", "A < B"]), to: 0, caption: "Look", note: "SECRET")"#;
    let copy = window.1.path().join("hosted.ron");
    window.paste(&format!("(version: 2, title: \"Week 3\", stops: [{stop}])"));
    window
        .click("Link…")
        .shows("open=week-3-students.ron")
        .click("Save the copy…")
        .enter(&copy)
        .shows("open=hosted.ron");
    let text = std::fs::read_to_string(copy).unwrap();
    assert!(text.contains("Look") && !text.contains("SECRET"), "{text}");
    window
        .press(Key::Escape)
        .click("Notes")
        .shows("SECRET")
        .press_with(Modifiers::COMMAND, Key::S)
        .shows("Save the lesson");
}

#[test]
fn a_link_tells_the_two_kinds_of_drive_apart() {
    let mut window = Window::new();
    let by_arcs = window.click("Practice").click("Drive").click("AC-3, arc by arc").address();
    Window::new().visit(&by_arcs).shows("You are AC-3");
}

#[test]
fn a_link_that_is_followed_from_the_editor_leaves_the_draft_there() {
    let mut window = Window::new();
    window.click("Edit").click("r4c4: ").press(Key::Num4).paste("https://example.org/#open=@australia");
    window.shows("Problems: Australia").click("Edit").shows("r4c4: given 4");
}
