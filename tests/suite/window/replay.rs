use super::Window;
use egui::{Event, Key, Modifiers};

#[test]
fn it_opens_on_the_lecture_and_a_clicker_steps_through_it() {
    let mut window = Window::new();
    window.shows("Step 0 of 79").shows("r1c1: can be 1 2 3 4").shows("r1c2: given 2");
    window.press(Key::PageDown).shows("Step 1 of 79").shows("so r1c1 loses 2").shows("r1c1: can be 1 3 4");
    window.press(Key::PageUp).press(Key::PageUp).shows("Step 0 of 79").shows("r1c1: can be 1 2 3 4");
    window.press(Key::End).shows("Solved").shows("20 nodes, 7 backtracks");
}

#[test]
fn ten_presses_in_one_frame_are_ten_steps() {
    let mut window = Window::new();
    let press = |pressed| Event::Key {
        key: Key::ArrowRight,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    window.0.input_mut().events.extend([true, false].repeat(10).into_iter().map(press));
    window.0.step();
    window.shows("Step 10 of 79");
}

#[test]
fn keys_move_by_assignment_dead_end_and_subtree() {
    let mut window = Window::new();
    window.press_with(Modifiers::SHIFT, Key::ArrowRight).shows("Step 17 of").shows("Why r1c1?");
    window.press(Key::W).shows("Step 31 of").shows("r2c3: no value left");
    window.press(Key::ArrowRight).shows("comes back").shows("r2c3: can be");
    window.go_to(23).press(Key::S).shows("Undo r2c1 = 2");
}

#[test]
fn playing_runs_to_the_end_and_stops() {
    let mut window = Window::new();
    for _ in 0..6 {
        window.press(Key::Plus);
    }
    window.press(Key::Space).shows("Step 79 of 79").shows("Play");
}

#[test]
fn a_strategy_is_chosen_from_one_menu() {
    let mut window = Window::new();
    window.search_by("Backtracking").press(Key::End).shows("70 nodes");
    window.search_by("Forward checking").search_by("MRV").press(Key::End).shows("13 nodes");
}

#[test]
fn a_dead_end_lists_its_causes_and_a_click_goes_there_and_back() {
    let mut window = Window::new();
    window.go_to(48).shows("Why is r4c1 empty?").shows("To blame: r1c1 = 1, r2c1 = 2 and r3c1 = 4.");
    window.click("r2c1 = 2 is in the same column").shows("r4c1 loses 2");
    window.press(Key::Backspace).shows("Step 48 of");
    window.0.hover_at(window.slot("r4c1", 1));
    window.settle().shows("r4c1 lost 1 at step");
    window.click_value("r4c1", 1).shows("r4c1 loses 1");
}

#[test]
fn a_pointer_left_on_a_cause_does_not_hide_the_next_event() {
    let mut window = Window::new();
    let cause = window.go_to(47).place("r1c1 = 1 is in the same column");
    // Only the board is compared, as the row under the pointer is rightly lit.
    let board = window.place("Board, at");
    let on_board = |window: &mut Window| {
        let shapes = &window.settle().0.output().shapes;
        let bounds = shapes.iter().map(|clipped| clipped.shape.visual_bounding_rect());
        bounds.filter(|&bounds| board.contains_rect(bounds)).collect::<Vec<_>>()
    };
    let [at_47, at_48] = [47, 48].map(|step| on_board(Window::new().go_to(step)));
    window.0.hover_at(cause.left_center());
    window.settle().0.hover_at(cause.center());
    assert!(on_board(&mut window) != at_47, "pointing shows the cause");
    assert!(on_board(window.press(Key::ArrowRight)) == at_48);
}

#[test]
fn hindsight_names_the_hopeless_choice() {
    Window::new().go_to(47).lacks("hopeless").press(Key::H).shows("r2c1 = 2 was the first hopeless choice");
}

#[test]
fn presenting_leaves_the_board_and_its_sentence() {
    let mut window = Window::new();
    window.press(Key::F5).press(Key::PageDown).shows("r1c1 loses 2").lacks("Compare").lacks("Algorithm");
    window.press(Key::Escape).shows("Compare");
}

#[test]
fn a_bundled_trace_is_a_path_of_notes() {
    Window::new()
        .choose_bundled("Forward checking, step by step")
        .press(Key::N)
        .shows("Step 16 of")
        .shows("Set-up is over");
}

#[test]
fn a_narrow_card_has_room_for_its_back_button() {
    let mut window = Window::on("@thrashing-7x7");
    window.go_to(100);
    assert!(window.place("← Back").left() >= window.place("Search tree").left() - 3.0);
}

#[test]
fn plain_backtracking_says_that_it_counts_legal_values() {
    Window::new().search_by("Backtracking").press(Key::ArrowRight).shows("2 legal values: r1c1");
}

#[test]
fn the_lit_line_of_the_longest_pseudocode_stays_legible_beside_hindsight() {
    let mut window = Window::new();
    window.search_by("GAC").press(Key::H).press_with(Modifiers::SHIFT, Key::ArrowRight);
    assert!(window.size_of("assign(cell, value)") >= 12.0);
}

#[test]
fn a_recording_at_its_limit_can_go_on_and_be_stopped() {
    let mut window = Window::on("@classic-9x9");
    let more = window.search_by("Backtracking").shows("of 10,000,000").place("Record more");
    window.queue_click(more.center());
    window.0.run_steps(2);
    assert!(window.place("Stop recording").right() <= 1024.0);
    window.click("Stop recording").shows("Record more").lacks("of 10,000,000");
}

#[test]
fn sizes_are_the_reason_for_a_cell_only_where_the_ordering_compared_them() {
    let mut window = Window::new();
    window.go_to(17).shows("Why r1c1?").shows("Naive ordering ignores these sizes");
    window.search_by("MRV").go_to(17).shows("Why r1c3?").lacks("ignores");
}
