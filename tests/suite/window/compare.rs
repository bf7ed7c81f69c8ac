use super::Window;
use crate::support::*;
use egui::{Key, Modifiers};

#[test]
fn two_runs_step_together_and_the_shorter_waits() {
    let mut window = Window::on("@lecture-4x4");
    window.click("Compare").shows("MRV wins this run: 13 nodes against 20");
    window.click("Where they part").shows("They part here, at node 1").shows("Naive: the first").shows("MRV: 1 value");
    for _ in 0..14 {
        window.press(Key::ArrowRight);
    }
    window.shows("Node 15 of 20").shows("so far 13 nodes").shows("so far 15 nodes");
    window.choose_bundled("Lucky guess").shows("Naive wins this run");
}

#[test]
fn a_trace_of_another_puzzle_is_refused() {
    let mut window = Window::on("@lecture-4x4");
    window.click("Compare").click("Right strategy").click("Open a saved trace").enter(fixture("v1/hall-sets.ron"));
    window.shows("another puzzle").shows("13 nodes against 20");
    window.click("Right strategy").click("Open a saved trace").enter(fixture("v1/lecture.log")).shows("A tie");
}

#[test]
fn many_puzzles_are_tallied_and_a_row_opens_its_pair() {
    let mut window = Window::new();
    window.click("Compare").click("Many problems").shows("Set: 200 Futoshikis").shows("On nodes, Naive wins");
    window.click("Sort by ratio");
    let first = window.text().lines().find(|line| line.contains(" #") && line.contains(", ")).unwrap().to_owned();
    window.click(&first).shows("Naive wins this run").shows(first.split(',').next().unwrap());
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
        .lacks("Step by node");
    assert!(window.place("Left board").size().min_elem() > 1.4 * before.size().min_elem());
    window.press(Key::Escape).shows("Step by node");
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

#[test]
fn compare_leads_with_a_win_on_merit_unless_the_sample_has_been_used() {
    Window::new().click("Compare").shows("MRV wins 4×4").shows("MRV is better here").shows("whole tree: 56 nodes");
    Window::new().go_to(3).click("Compare").shows("Lecture 4×4").shows("both whole trees have 23 nodes");
}

#[test]
fn a_click_on_a_whole_tree_goes_to_that_node_whether_or_not_the_run_did() {
    let mut window = Window::new();
    window.click("Compare").shows("Taking the smallest domain first means fewer branches");
    for (node, text) in
        [(31.0, "The 3rd time: r2c2 = 2 empties r3c2"), (1.0, "Try r1c1 = 1"), (48.0, "Had the run gone on")]
    {
        let tree = window.place("First whole tree");
        let at = egui::pos2(tree.left() + tree.width() * (node - 0.5) / 56.0, tree.center().y);
        window.0.hover_at(at);
        window.0.drag_at(at);
        window.0.drop_at(at);
        window.settle().shows(text);
    }
}

#[test]
fn a_shuffle_adds_a_run_and_becomes_a_click_of_a_lesson() {
    let mut window = Window::new();
    window.click("Compare").click("Shuffle the values").shows("Shuffle 1 took").press(Key::F5).press(Key::R);
    window.shows("Shuffle 2 took").shows("the whole tree is still 56").press(Key::Escape);
    window.press_with(egui::Modifiers::SHIFT, Key::L).press(Key::L).press(Key::F5).shows("whole tree: 56 nodes");
    window
        .lacks("Shuffle 1 took")
        .press(Key::PageDown)
        .shows("Shuffle 1 took")
        .press(Key::PageDown)
        .shows("Shuffle 2 took");
}

#[test]
fn many_puzzles_can_be_scored_on_their_whole_trees() {
    let (folder, mut window) = (tempfile::TempDir::new().unwrap(), Window::new());
    for name in ["lecture-4x4", "mrv-wins-4x4"] {
        std::fs::write(folder.path().join(name), futoshiki_tracer::internals::library::find(name).unwrap().text)
            .unwrap();
    }
    window.drop_file(folder.path().to_owned()).shows("MRV wins 2, 0 tied");
    window
        .click("whole")
        .shows("On whole trees, Naive wins 0, MRV wins 1, 1 tied")
        .click("By depth")
        .size_of("2 whole trees, on average");
}

#[test]
fn no_plot_is_offered_or_saved_where_a_strategy_does_not_suit_the_problem() {
    let folder = tempfile::TempDir::new().unwrap();
    for top in [2, 3] {
        std::fs::write(folder.path().join(format!("sum-{top}.csp")), format!("A, B, C in 1..{top}; A + B = C"))
            .unwrap();
    }
    let mut window = Window::new();
    window.drop_file(folder.path().to_owned()).click("Menu").shows("Save the plot").press(Key::Escape);
    window.click("Strategy 2").click("Cutset conditioning").press(Key::Escape).shows("Not compared");
    window.click("Menu").shows("Copy a link").lacks("Save the plot").press(Key::Escape);
    let refusals = window.text().matches("Not compared").count();
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(window.text().matches("Not compared").count() > refusals, "{}", window.text());
}
