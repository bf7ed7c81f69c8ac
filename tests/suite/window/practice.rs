use super::Window;
use crate::support::*;
use egui::Key;
use futoshiki_tracer::internals::{quiz::*, *};

#[test]
fn a_lecturer_asks_the_class_and_reveals_with_the_clicker() {
    let mut window = Window::new();
    window.go_to(29).press(Key::Q).shows("r2c2 = 3: what goes?").lacks("The answer");
    window.press(Key::PageDown).shows("The answer: 3 in r2c3").shows("Score: 0 of 0");
}

#[test]
fn a_quiz_is_played_to_the_end() {
    let (trace, mut window) = (lecture(), Window::new());
    window
        .click("Practice")
        .click_value("r4c4", 1)
        .click("Check")
        .shows("Not quite")
        .shows("Score: 0 of 1")
        .click("Start again");
    let questions: Vec<_> = questions(&trace).collect();
    let mut next = egui::Rect::NOTHING;
    for question in &questions {
        for &pick in &question.answer {
            match pick {
                Pick::Arc(_) | Pick::Nothing => unreachable!("forward checking has no arcs"),
                Pick::Var(var) => window.click(&format!("{}: ", Cell(var))),
                Pick::Value(var, value) => window.click_value(&Cell(var).to_string(), value.number()),
                Pick::DeadEnd(dead) => window.click(if dead { "Yes" } else { "No" }),
            };
        }
        if question.topic != Topic::DeadEnd {
            window.click("Check");
        }
        next = window.shows("Right: ").place("Next question");
        window.click("Next question");
    }
    let score = format!("Score: {0} of {0}", questions.len());
    window.click_at(next.center()).shows("No more questions").shows(&score);
    window.click("Start again").lacks(&score).click("Back to").shows(&score);
}

#[test]
fn a_drive_goes_into_a_dead_end_and_out_again_to_the_solution() {
    let mut window = Window::new();
    window.click("Practice").click("Drive").click_value("r2c1", 4).shows("dead end");
    window.click("Hint").shows("Undo the last assignment").click("Undo");
    for choice in &lecture().events.end().path {
        window.click_value(&Cell(choice.var).to_string(), choice.value.number());
    }
    window.shows("Solved").shows("your nodes: 14").shows("naive ordering: 20").shows("MRV: 13");
}

#[test]
fn a_fork_is_finished_compared_with_its_parent_and_saved() {
    let (folder, mut window) = (tempfile::TempDir::new().unwrap(), Window::new());
    window
        .go_to(25)
        .press(Key::F)
        .shows("What if")
        .click_value("r4c4", 1)
        .shows("Try r4c4 = 1")
        .shows("Chosen by hand");
    window
        .press(Key::End)
        .shows("Solved")
        .click("Compare")
        .shows("Forward checking with naive ordering (fork)")
        .press(Key::D)
        .shows("at node 3");
    window
        .press_with(egui::Modifiers::COMMAND, Key::S)
        .click("Right: Forward checking with naive ordering (fork)")
        .enter(folder.path().join("fork"));
    let saved = load(std::fs::read(folder.path().join("fork.ron")).unwrap());
    assert_eq!(verdict_on(&saved), Verdict::Correct);
    window.click("Replay").click("Leave the fork").shows("Step 25 of 79");
}

#[test]
fn a_drive_that_is_started_again_can_be_brought_back() {
    let mut window = Window::new();
    window.click("Practice").click("Drive").click_value("r1c1", 1).click("Start again").shows("your nodes: 0");
    window.click("Bring it back").shows("your nodes: 1").shows("r1c1: assigned 1");
}
