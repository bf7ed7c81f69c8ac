//! Narrow screens, and a student's practice.

use super::*;

pub(super) fn page(home: Rc<TempDir>, fragment: &str, size: [f32; 2]) -> Window {
    let launch = Launch { address: Some(format!("https://example.org/#{fragment}")), ..Launch::default() };
    let mut window = Window::launch(launch, None, home);
    window.0.set_size(size.into());
    window.settle();
    window
}

fn phone(fragment: &str) -> Window {
    page(TempDir::new().unwrap().into(), fragment, [360.0, 640.0])
}

#[track_caller]
fn assert_buttons_fit(window: &Window) {
    let screen = window.0.ctx.content_rect();
    let buttons: Vec<_> =
        window.0.query_all_by_role(egui::Role::Button).map(|node| (name_of(&node), node.rect())).collect();
    for (index, (name, place)) in buttons.iter().enumerate() {
        assert!(screen.contains_rect(*place), "{name:?} at {place}");
        for (other, theirs) in &buttons[..index] {
            assert!(!place.shrink(1.0).intersects(*theirs), "{name:?} covers {other:?}");
        }
    }
}

#[test]
fn every_button_is_on_screen_and_covers_no_other() {
    for size in [[360.0, 640.0], [640.0, 360.0], [390.0, 750.0]] {
        for fragment in ["", "open=@crossword", "open=@constraint-search&stop=6"] {
            let mut window = page(TempDir::new().unwrap().into(), fragment, size);
            assert!(window.place("Step forward").size().min_elem() >= 44.0);
            for view in ["Replay", "Compare", "Practice"] {
                assert_buttons_fit(&window);
                window.click("View: ").click(view);
            }
            assert_buttons_fit(&window);
        }
    }
}

#[test]
fn a_cause_can_be_followed_and_left_by_thumb() {
    let mut window = phone("open=@lecture-4x4&step=48");
    window
        .click("r1c1 = 1 is in the same column")
        .shows("step 19 of")
        .click("Back to where you were")
        .shows("step 48 of");
    window.click("Options").click("Search tree").shows("Search tree, at depth").lacks("Why is r4c1");
}

#[test]
fn practice_explains_survives_a_reload_and_ends_with_what_to_revise() {
    let mut window = phone("open=@lecture-4x4");
    window.click("View: ").click("Practice").shows("Progress: 1 of ");
    window.click("r4c4: ").click("Check").shows("Not r4c4: r1c1 comes before it").click("Next question");

    window.reload().0.set_size([360.0, 640.0].into());
    window.settle().shows("Progress: 2 of ").shows("0/1 right").click("Progress").click("Finish");
    window.shows("You got 0 of 1 right").shows("What to revise").shows("Next cell: 0 of 1");
    page(window.1.clone(), "open=@australia", [360.0, 640.0]).shows("WA: can be").lacks("Progress");
}

#[test]
fn a_question_on_arcs_has_its_queue() {
    phone("open=@exam-chain").click("View: ").click("Practice").shows("Queue: X → Y").shows("Nothing");
}
