//! A lecture by clicker, and making a lesson.

use super::*;

#[test]
fn the_bundled_lesson_goes_to_its_end_and_back_by_clicker() {
    let mut window = Window::new();
    window.click("Open a whole lecture").lacks("Minute").click("Notes").shows("Minute 0").press(Key::F5);
    let mut slides = vec![window.text()];
    while window.press(Key::PageDown).text() != slides[slides.len() - 1] {
        slides.push(window.lacks("Minute").text());
        assert!(slides.len() <= 120);
    }
    window.shows("Repair a full assignment");
    for part in [
        "r2c2 = 3: what goes?",
        "Why is r4c1 empty?",
        "Which will take fewer nodes?",
        "MRV is better here",
        "Shuffle 2 took",
        "SA has 5",
        "Queue: ",
    ] {
        assert!(slides.iter().any(|slide| slide.contains(part)), "{part}");
    }
    for slide in slides.iter().rev() {
        assert_eq!(&window.text(), slide);
        window.press(Key::PageUp);
    }
}

#[test]
fn one_key_leaves_the_path_and_comes_back() {
    let mut window = Window::on(crate::support::fixture("lessons/runs.ron"));
    for _ in 0..8 {
        window.press_with(Modifiers::SHIFT, Key::ArrowDown);
    }
    let slide = window.press(Key::F5).shows("step 48").text();
    window.press(Key::L).shows("step 48 of 79").press(Key::ArrowRight).shows("Undo r3c1 = 4");
    assert_eq!(window.press(Key::L).text(), slide);
}

#[test]
fn no_key_of_a_clicker_opens_a_dialog() {
    Window::new().press_with(Modifiers::SHIFT, Key::B).shows("Bookmark at step 0");
    let mut window = Window::new();
    for presses in 1..=4 {
        let key = if presses % 2 == 0 { Key::B } else { Key::Period };
        window.press(key).shows("blank").lacks("r1c1").lacks("Bookmark at").press(Key::PageDown).lacks("blank");
        window.press(Key::PageDown).press_with(Modifiers::SHIFT, Key::F5).shows(&format!("tep {presses} of 79"));
    }
}

#[test]
fn a_stride_is_shown_and_holds_in_compare() {
    let mut window = Window::new();
    window.click("Tools:").click("an assignment").press(Key::PageDown).shows("Step 16 of").shows("Set-up removes");
    window.press(Key::PageDown).shows("r2c1 and r4c1 lose 1").press(Key::ArrowRight).shows("Step 20 of");
    window.click("Compare").shows("Click: an assignment").press(Key::PageDown).press(Key::PageDown);
    window.shows("Try r1c1 = 1: r2c1 and r4c1 lose 1").shows("Try r1c3 = 4: r1c1, r2c3 and r4c3 lose 4");
}

#[test]
fn a_verdict_can_be_held_back() {
    let mut window = Window::on("@lecture-4x4");
    window
        .click("Compare")
        .shows("wins this run")
        .shows("Timeline")
        .click("Hold back the verdict")
        .lacks("wins this run")
        .lacks("of 20")
        .lacks("Timeline");
    window.press(Key::F5).lacks("wins this run").press(Key::End).shows("MRV wins this run");
}

#[test]
fn present_mode_has_picked_cards_and_can_be_left_by_pointer() {
    let mut window = Window::on("@classic-9x9");
    window.go_to(170).press(Key::F5).shows("Classic 9×9 Forward checking with naive ordering").lacks("Close-up: r");
    window.click("Options").click("Close-up").press(Key::Escape).shows("Close-up: r");
    window
        .click("Options")
        .click("Algorithm")
        .press(Key::Escape)
        .shows("Algorithm, at")
        .click("Step forward")
        .shows("step 171");
    window.click("Leave present mode").shows("Compare");
}

#[test]
fn escape_leaves_a_question_before_it_leaves_present_mode() {
    Window::new().go_to(29).press(Key::Q).shows("Click each value");
    let mut window = Window::new();
    window
        .go_to(29)
        .press(Key::F5)
        .press(Key::Q)
        .shows("what goes?")
        .lacks("Click each")
        .press(Key::PageDown)
        .shows("The answer: 3 in r2c3");
    window.press(Key::Escape).lacks("The answer").shows("Leave present mode").press(Key::Escape).shows("Compare");
}

#[test]
fn a_lesson_is_made_from_any_view_and_outlives_a_kill() {
    let mut window = Window::new();
    let add = |window: &mut Window| _ = window.press_with(Modifiers::SHIFT, Key::L);
    add(window.go_to(17));
    window.go_to(19).click("End stop 1 here");
    add(window.go_to(29).press(Key::Q));
    add(window.click("Compare").press(Key::D));
    add(window.click("Many problems"));
    add(window.click("Edit"));
    window
        .click("Back to the lesson")
        .click("1. ")
        .shows("click 1 of 3")
        .click("2. ")
        .shows("what goes?")
        .click("Move up")
        .click("Delete");
    window.lacks("5. ").click("Undo").shows("5. ").click("3. ").shows("They part here");

    let path = window.1.path().join("mine.ron");
    window.killed().click("Restore").shows("5. ");
    window.press_with(Modifiers::COMMAND, Key::S).enter(&path).lacks("Not saved");
    Window::on(&path).click("4. 200 Futoshikis").shows("MRV wins");
}

fn at_stop(number: usize) -> Window {
    let mut window = Window::on(crate::support::fixture("lessons/runs.ron"));
    for _ in 1..number {
        window.press_with(Modifiers::SHIFT, Key::ArrowDown);
    }
    window
}

#[test]
fn escape_shows_neither_an_answer_nor_a_note() {
    let mut window = at_stop(7);
    window.click("Notes").shows("Wait for the guess").press(Key::F5).shows("what goes?");
    window
        .press(Key::Escape)
        .shows("Try r2c2 = 3")
        .lacks("what goes?")
        .lacks("dead end")
        .press(Key::PageUp)
        .shows("what goes?");
    window.press(Key::Escape).press(Key::Escape).shows("Move up").lacks("Wait for the guess");
}

#[test]
fn another_view_takes_the_stop_along() {
    at_stop(20).click("Practice").shows("Revise X → Y: what goes?");
}

#[test]
fn a_dropped_queue_is_not_called_empty() {
    let mut window = at_stop(21);
    for _ in 0..4 {
        window.press(Key::PageDown);
    }
    window.shows("Queue: dropped");
}

#[test]
fn an_edited_problem_can_go_back_into_its_stops() {
    let mut window = at_stop(20);
    let text = futoshiki_tracer::internals::library::find("exam-chain").unwrap().text.replace("= 7", "= 8");
    window
        .press(Key::L)
        .paste(&text)
        .click("Update its problem")
        .press(Key::L)
        .press(Key::End)
        .press_with(Modifiers::SHIFT, Key::ArrowUp)
        .press_with(Modifiers::SHIFT, Key::ArrowUp);
    for _ in 0..3 {
        window.press(Key::PageDown);
    }
    window.shows("Y + Z = 8");
}

#[test]
fn present_mode_enlarges_the_cell_at_work_on_a_large_board() {
    let mut window = Window::on("@classic-9x9");
    window.go_to(162).press(Key::F5).shows("so r9c8 loses 6");
    let at_work = window.place("r9c8: ");
    assert!(at_work.width() >= 80.0 && at_work.height() >= 80.0, "{at_work:?}");
    assert!(window.place("r1c1: ").width() < 65.0);
}
