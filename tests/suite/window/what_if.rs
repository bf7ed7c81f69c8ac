//! "What if?" in present mode.

use super::*;

const LESSON: &str = r#"(version: 3, title: "T", stops: [(bundled: "lecture-4x4", from: 16, to: 40)])"#;

/// A run and a lesson in present mode, both at `step` of the 4×4.
fn lectures(step: u32) -> [Window; 2] {
    let mut run = Window::new();
    run.go_to(step).press(Key::F5);
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("lesson.ron");
    std::fs::write(&path, LESSON).unwrap();
    let mut lesson = Window::on(path);
    lesson.press(Key::F5);
    for _ in 16..step {
        lesson.press(Key::PageDown);
    }
    [run, lesson]
}

/// Each action is a click on the thing of that name.
#[track_caller]
fn ask(window: &mut Window, actions: &[&str]) {
    assert!(actions.len() <= 3);
    for action in actions {
        window.click(action);
    }
}

#[test]
fn each_question_takes_three_actions_at_most_and_one_key_returns() {
    let questions: [(&[&str], &str, &str); 4] = [
        (&["What if?", "r2c1: ", "3"], "What if r2c1 were 3?", "r2c1 = 3"),
        (&["What if?", "The sign r2c1 < r2c2"], "What if r2c1 < r2c2 turned round?", "step 0"),
        (&["What if?", "r2c2: ", "r2c1 < r2c2"], "What if r2c1 < r2c2 turned round?", "step 0"),
        (&["What if?", "MRV"], "What would MRV do from here?", "with MRV"),
    ];
    for mut window in lectures(24) {
        let left = window.text();
        for (actions, question, answer) in questions {
            ask(&mut window, actions);
            let first = window.shows("What-if").shows(question).shows(answer).text();
            assert_ne!(window.press(Key::PageDown).shows(question).text(), first);
            assert_eq!(window.press(Key::PageUp).press(Key::PageUp).text(), first);
            assert_eq!(window.press(Key::End).press(Key::Escape).text(), left);
        }
        // Nothing has changed, so there is nothing to keep.
        window.killed().lacks("Not saved, but kept");
    }
}

#[test]
fn an_impossible_question_is_answered_with_its_reason() {
    for mut window in lectures(24) {
        ask(&mut window, &["What if?", "r2c2: ", "1"]);
        window.shows("r2c2 cannot be 1, which is pruned at step 24").shows("r2c1 < r2c2");
        window.click("r2c1: ").click("2").shows("r2c1 already is 2");
        window.click("r1c2: ").click("3").shows("would have no solution");
    }
}

#[test]
fn a_phone_asks_in_three_taps_and_returns_in_one() {
    for mut window in lectures(24) {
        window.0.set_size(vec2(360.0, 640.0));
        let left = window.settle().text();
        ask(&mut window, &["What if?", "r2c1: ", "3"]);
        assert_eq!(window.shows("What if r2c1 were 3?").click("Back to the lecture").text(), left);
    }
}

#[test]
fn a_sign_of_a_typed_problem_turns_round() {
    let mut window = Window::new();
    window.paste("A, B in 1..2\nA < B\n").press_with(Modifiers::ALT, Key::Num1).press(Key::F5);
    ask(&mut window, &["What if?", "A: ", "A < B"]);
    window.shows("What if A < B turned round?").press(Key::End).press(Key::F).shows("A: assigned 2");
}

#[test]
fn at_every_step_a_question_is_answered_on_the_same_search_or_refused() {
    use futoshiki_tracer::internals::what_if::{Alternative, WhatIf};
    use futoshiki_tracer::internals::{Event, Move, VarOrder, run::Run};
    for strategy in ["fc+naive", "bt+cbj", "mac+arcs"] {
        let mut run = Run::of(crate::support::run_of("lecture-4x4", strategy));
        let trace = run.trace.clone();
        let mut answered = 0;
        for step in (0..trace.steps()).step_by(1 + trace.steps() as usize / 80) {
            run.go(Move::To(step));
            let var = trace.problem.var_named("r4c1").unwrap();
            let values = trace.csp().declared[var].into_iter().map(|value| WhatIf::Value(var, value));
            for what_if in values.chain([WhatIf::Order(VarOrder::Mrv)]) {
                let Ok(Alternative::Forking(mut fork)) = what_if.answer(&run) else { continue };
                let first = fork.advance(usize::MAX).unwrap().unwrap();
                let domains = |trace: &futoshiki_tracer::internals::Trace| {
                    let board = trace.events.seek(first - 1);
                    board.vars().iter().map(|var| board.domain(var)).collect::<Vec<_>>()
                };
                assert_eq!(domains(&fork.trace), domains(&trace), "{strategy} {step} {what_if:?}");
                let answer = Run::resume(fork.recorder, fork.trace).trace;
                let Some(Event::Assign { var, value, steered, .. }) = answer.events.at(first) else { panic!() };
                assert!(if steered {
                    what_if == WhatIf::Value(var, value)
                } else {
                    what_if == WhatIf::Order(VarOrder::Mrv)
                });
                answered += 1;
            }
        }
        assert!(answered > 40, "{answered}");
    }
}

#[test]
fn a_value_can_be_typed_and_the_caption_says_when_it_has_failed() {
    for mut window in lectures(24) {
        ask(&mut window, &["What if?", "r2c2: "]);
        window.press(Key::Num3).shows("What if r2c2 were 3?").lacks("led to no solution");
        window.press(Key::End).shows("Solved").shows("led to no solution");
    }
}

#[test]
fn a_prune_that_is_still_to_come_is_told_as_such() {
    for mut window in lectures(23) {
        ask(&mut window, &["What if?", "r2c2: ", "1"]);
        window.shows("will be pruned at step 24, before the next choice");
    }
}

#[test]
fn an_answer_can_be_added_to_the_lesson_which_keeps_its_place() {
    let [_, mut window] = lectures(24);
    window.press(Key::F).press_with(Modifiers::SHIFT, Key::L).shows("ask the question first").click("Dismiss");
    window.click("MRV").shows("The earlier choices are kept").press(Key::P).ring(super::pen::MIDDLE);
    window.press(Key::PageDown).press_with(Modifiers::SHIFT, Key::L).shows("now stop 2");
    window.press_with(Modifiers::SHIFT, Key::L).shows("now stop 3");
    window.press(Key::Escape).shows("Stop 1 of 3").shows("step 24");
    window.press(Key::End).shows("What would MRV do from here?").shows("Ink: 1 stroke");
}

#[test]
fn a_digit_stands_for_the_word_at_its_place() {
    let mut window = Window::on("@australia");
    window.press(Key::F5).press(Key::F).click("Q: ").press(Key::Num3).shows("What if Q were blue?");
}

#[test]
fn a_question_that_restarts_the_search_drops_the_choices_that_were_asked_about_before() {
    let [mut window, _] = lectures(24);
    ask(&mut window, &["What if?", "r2c1: ", "3"]);
    window.shows("What if r2c1 were 3?").press(Key::F).click("The sign r2c1 < r2c2");
    window.shows("turned round?").lacks("What if r2c1 were 3?");
}
