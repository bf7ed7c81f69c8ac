//! Particular ways in which work could be lost. `two_windows` tests the rule behind them.

use super::Window;
use crate::support::fixture;
use egui::{Event, Key, Modifiers, ViewportCommand};

impl Window {
    fn type_lines(&mut self, lines: &[&str]) -> &mut Self {
        for line in lines {
            self.type_text(line).press(Key::Enter);
        }
        self
    }

    fn start_a_typed_problem(&mut self) -> &mut Self {
        self.click("Edit").click("New typed problem").click("The problem's text");
        self.press_with(Modifiers::COMMAND, Key::End)
    }
}

#[test]
fn a_lesson_with_a_stop_out_of_range_opens_with_that_stop_marked() {
    let stops = r#"(bundled: "lecture-4x4", strategy: "fc+mrv", to: 100), (to: 3, caption: "Fine")"#;
    let mut window = Window::new();
    window.paste(&format!("(version: 2, stops: [{stops}])")).shows("there is no step 100");
    window.shows("1. To mend: Lecture 4×4").click("2. ").shows("Fine");
}

#[test]
fn a_second_window_leaves_the_draft_and_the_score_of_the_first_alone() {
    let mut first = Window::new();
    first.start_a_typed_problem().type_text("# mine");
    first.click("Practice").click_value("r4c4", 1).click("Check").shows("Score: 0 of 1");
    let mut second = first.beside();
    second.click("Edit").shows("r1c2: given 2");
    second.click("Practice").shows("Score: 0 of 0");
    first.killed().click("Edit").shows("# mine").click("Practice").shows("Score: 0 of 1");
}

#[test]
fn generating_a_puzzle_keeps_the_unsaved_board() {
    let mut window = Window::new();
    window.click("Edit").click("r4c4: ").press(Key::Num4).click("Generate a puzzle…").click("Generate");
    window.shows("r5c5").killed().restore("Your 4×4 draft").shows("r4c4: given 4");
}

#[test]
fn undo_takes_back_one_line_of_a_typed_problem() {
    let mut window = Window::new();
    window.start_a_typed_problem().type_lines(&["A != 2", "C != 3"]).type_text("B != 1");
    assert!(window.click("Undo").typed_text().ends_with("A != 2\nC != 3"));
    assert!(window.killed().click("Edit").typed_text().ends_with("A != 2\nC != 3"));
}

#[test]
fn a_pasted_problem_is_still_kept_after_undo_has_taken_it_away() {
    let pasted =
        "title Rooms\nMaths, Physics, History, Music in {east, west, north}\nMaths != Physics\nHistory != Music\n";
    let mut window = Window::new();
    window.start_a_typed_problem().press_with(Modifiers::COMMAND, Key::A).paste(pasted).click("Undo");
    window.shows("title My problem").killed().restore("Your typed problem “Rooms”").shows("History != Music");
}

#[test]
fn undo_in_a_caption_stays_with_the_stop_that_was_changed() {
    let mut window = Window::new();
    window.paste(r#"(version: 2, stops: [(bundled: "australia", to: 0, caption: "One"), (to: 0, caption: "Two")])"#);
    window.focus_field("One").press(Key::End).type_text(" more").0.run_steps(12);
    window.click("2. ").focus_field("Two").press(Key::End).type_text("!").press_with(Modifiers::COMMAND, Key::Z);
    window.focus_field("Two").press_with(Modifiers::COMMAND, Key::Z).focus_field("One");
    window.click("2. ").focus_field("Two");
}

#[test]
fn a_typed_step_number_stays_when_another_stop_is_clicked() {
    let mut window = Window::new();
    window.paste(r#"(version: 2, stops: [(bundled: "lecture-4x4", from: 3, to: 30), (from: 5, to: 6)])"#);
    window.focus_field("3").press_with(Modifiers::COMMAND, Key::A).type_text("21");
    window.click("2. ").shows("step 5").click("1. ").shows("step 21");
}

#[test]
fn the_newest_drive_comes_back_whatever_the_strategy() {
    let mut window = Window::new();
    window.click("Practice").click("Drive").click_value("r1c1", 1).click("Predict").search_by("MRV");
    window.click("Drive").click_value("r1c3", 4).shows("your nodes: 2");
    window.killed().click("Practice").click("Drive").shows("your nodes: 2");
}

#[test]
fn revising_an_arc_leaves_the_ordinary_drive_whole() {
    let mut window = Window::new();
    window.click("Practice").click("Drive").click_value("r1c1", 1).click("AC-3, arc by arc").press(Key::PageDown);
    window.killed().click("Practice").click("Drive").click("AC-3, arc by arc").shows("your nodes: 1");
}

#[test]
fn a_fork_outlives_another_puzzle_and_is_still_a_fork() {
    let mut window = Window::new();
    window.go_to(25).press(Key::F).click_value("r4c4", 1).choose_bundled("First 3×3");
    let next = window.killed();
    next.restore("The fork r4c4=1@3").shows("Try r4c4 = 1").click("Leave the fork").shows("of 79");
}

#[test]
fn quitting_asks_when_work_could_not_be_kept() {
    let mut window = Window::new();
    std::fs::write(window.1.path().join("unsaved"), "a file where the folder should be").unwrap();
    window.click("Edit").click("r4c4: ").press(Key::Num4).shows("cannot be kept");
    let commands = window.hidden_frame(true);
    assert!(commands.contains(&ViewportCommand::CancelClose) && commands.contains(&ViewportCommand::Minimized(false)));
    assert!(commands.iter().any(|command| matches!(command, ViewportCommand::RequestUserAttention(_))));
    window.settle().shows("Quit anyway");
}

#[test]
fn a_damaged_settings_file_is_set_aside_before_it_is_replaced() {
    let mut first = Window::new();
    let damaged = "{\"settings\": \"(site:\\\"https://example.org";
    std::fs::write(first.1.path().join("app.ron"), damaged).unwrap();
    let window = first.killed();
    window.shows("settings were damaged");
    assert_eq!(std::fs::read_to_string(window.1.path().join("app-damaged-1.ron")).unwrap(), damaged);
}

#[test]
fn saving_and_presenting_work_while_the_cursor_is_in_a_text() {
    let mut window = Window::new();
    window.start_a_typed_problem().press_with(Modifiers::COMMAND, Key::S).shows("Save the problem").click("Cancel");
    window.choose_bundled("Constraint search").click("Caption");
    window.0.event(Event::Text("x".to_owned()));
    window.focus_field("Constraint search").press(Key::F5).shows("Leave present mode");
}

#[test]
fn a_draft_with_a_mistake_comes_back_with_no_other_problems_graph() {
    let mut window = Window::new();
    window.start_a_typed_problem().press_with(Modifiers::COMMAND, Key::A).type_text("X, Y in 1..2; X <");
    window.killed().click("Edit").shows("X <").shows("The graph appears once the text has no mistake");
}

#[test]
fn the_unsaved_work_of_release_1_1_opens_whole() {
    let mut window = Window::new();
    let folder = window.1.path().join("unsaved");
    std::fs::create_dir_all(&folder).unwrap();
    for file in std::fs::read_dir(fixture("v2/unsaved")).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
    window.killed().shows("Not saved, but kept").click("Edit").shows("A < # half done");
    window.restore("Your 4×4 draft").shows("r4c4: given 4");
    window.restore("Your lesson “My lesson”").shows("step 20");
    window.restore("A score of 0 of 1").shows("Question 2 of");
    window.restore("A Drive of 1 move").shows("r1c1: assigned 1");
    window.restore("1 bookmark").shows("Try r4c4 = 1").shows("on the fork");
    window.restore("1 bookmark").shows("Step 20 of 49").shows("why here");
}

#[test]
fn a_title_that_the_saved_file_cannot_hold_stays_kept() {
    let mut window = Window::new();
    let path = window.1.path().join("board.txt");
    window.click("Edit").click("Title").enter("Week 3").click("Save the puzzle…").enter(path);
    window.killed().click("Edit").shows("Week 3");
}

#[test]
fn the_list_of_kept_work_has_what_is_open_in_another_view() {
    let mut window = Window::new();
    window.click("Edit").click("r4c4: ").press(Key::Num4).click("Compare");
    window.click("Problems:").click("Kept work…").click("Show: Your 4×4 draft").shows("r4c4: given 4");
}

#[test]
fn typing_goes_on_when_a_notice_appears_above_the_text() {
    let mut window = Window::new();
    window.start_a_typed_problem().type_text("\n# mine\nP, Q, R in 1..3\nP < Q\nQ < R\n").settle();
    window.press_with(Modifiers::COMMAND, Key::A).type_text("t").settle().shows("Kept in the problem menu");
    window.type_text("itle Mine").settle().shows("title Mine");
}
