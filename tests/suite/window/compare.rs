use super::Window;
use crate::support::*;
use egui::Key;

#[test]
fn two_runs_step_together_and_the_shorter_waits() {
    let mut window = Window::new();
    window.click("Compare").shows("fc+mrv wins here: 13 nodes against 20");
    window.click("Where they part").shows("They part here, at node 1").shows("Naive: the first").shows("MRV: 1 value");
    for _ in 0..14 {
        window.press(Key::ArrowRight);
    }
    window.shows("Node 15 of 20").shows("so far 13 nodes").shows("so far 15 nodes");
    window.choose_bundled("MRV loses").shows("fc+naive wins here");
}

#[test]
fn a_trace_of_another_puzzle_is_refused() {
    let mut window = Window::new();
    window.click("Compare").click("Right strategy").click("Open a saved trace").enter(fixture("v1/hall-sets.ron"));
    window.shows("another puzzle").shows("13 nodes against 20");
    window.click("Right strategy").click("Open a saved trace").enter(fixture("v1/lecture.log")).shows("A tie");
}

#[test]
fn many_puzzles_are_tallied_and_a_row_opens_its_pair() {
    let mut window = Window::new();
    window.click("Compare").click("Many puzzles").shows("Set: 200 Futoshikis").shows("On nodes, fc+naive wins");
    window.click("Sort by ratio");
    let first = window.text().lines().find(|line| line.contains(" #") && line.contains(", ")).unwrap().to_owned();
    window.click(&first).shows("fc+naive wins here").shows(first.split(',').next().unwrap());
}

#[test]
fn a_dropped_folder_is_a_set_and_one_bad_file_does_not_lose_it() {
    let (folder, mut window) = (tempfile::TempDir::new().unwrap(), Window::new());
    for (name, text) in [("a", "2:1,0,0,0,"), ("b", "nonsense"), ("c", "2:2,0,0,0,")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    window.drop_file(folder.path().to_owned()).shows("Left out b").shows("Set: 2 Futoshikis").shows("2 tied");
}

#[test]
fn presenting_gives_large_boards_the_room_and_the_clicker_still_steps() {
    let mut window = Window::on("@thrashing-7x7");
    let before = window.click("Compare").shows("Search tree").place("Left board");
    window
        .click("Present")
        .press(Key::PageDown)
        .shows("Set-up.")
        .press(Key::ArrowRight)
        .shows("so far 1 node")
        .lacks("Search tree")
        .lacks("by event");
    assert!(window.place("Left board").size().min_elem() > 1.4 * before.size().min_elem());
    window.press(Key::Escape).shows("by event");
}

#[test]
fn a_small_cell_of_a_comparison_is_enlarged_under_the_pointer() {
    let mut window = Window::on("@thrashing-7x7");
    let board = window.click("Compare").lacks("r4c4").place("Right board");
    window.0.hover_at(board.center() + egui::vec2(8.0, 8.0));
    window.settle().shows("r4c4");
}

#[test]
fn the_table_shows_the_part_of_a_name_that_tells_it_apart() {
    let (folder, mut window) = (tempfile::TempDir::new().unwrap(), Window::new());
    for number in [16, 17] {
        let name = format!("artificial-intelligence-homework-puzzle-{number}.txt");
        std::fs::write(folder.path().join(name), "2:1,0,0,0,").unwrap();
    }
    assert_eq!(window.drop_file(folder.path().to_owned()).size_of("puzzle-17.txt"), 15.0);
    assert_eq!(window.click("Spread").size_of("mirrored 270°"), 15.0);
}
