//! AC-3, backjumping, all solutions and min-conflicts in the window.

use super::Window;
use egui::Key;

#[test]
fn mac_on_a_small_typed_problem_shows_its_queue() {
    let mut window = Window::on("@australia");
    window.search_by("MAC").shows("Queue: WA → NT; NT → WA").press(Key::PageDown).shows("Supports: red by green blue");
    window.click("AC-3, arc by arc").lacks("Queue:");
    Window::new().search_by("MAC").lacks("Queue:").click("AC-3, arc by arc").shows("Queue: r2c1 → r2c2");
}

#[test]
fn predict_asks_what_an_arc_removes_and_what_comes_back() {
    let mut window = Window::on("@exam-chain");
    window.click("Practice").shows("Revise X → Y: what goes?").click("Nothing").shows("Missed: 6 in X");
    window
        .press(Key::PageDown)
        .shows("which arcs go back on the queue?")
        .click("Nothing")
        .shows("Right: no arc comes back");
}

#[test]
fn drive_takes_any_arc_of_the_queue() {
    let mut window = Window::on("@exam-chain");
    window.click("Practice").click("Drive").shows("Z → X\n").click("Z → X").shows("Z: can be 4 6").lacks("Z → X\n");
    for _ in 0..20 {
        window.press(Key::PageDown);
    }
    window.shows("arc consistency has solved it");
}

#[test]
fn min_conflicts_has_its_own_card_and_no_tree() {
    let mut window = Window::on("@queens-8");
    window
        .click("Strategy:")
        .click("Local search")
        .press(Key::Escape)
        .go_to(9)
        .shows("Conflicts of each value of Q")
        .shows("Min-conflicts, seed 1");
    window
        .lacks("Search tree")
        .click("Tools:")
        .lacks("Next dead end")
        .press(Key::Escape)
        .search_by("Forward checking")
        .go_to(9)
        .shows("Search tree")
        .click("Tools:")
        .shows("Next dead end");
}

#[test]
fn an_option_that_is_on_is_seen_without_a_menu() {
    Window::on("@backjump-5x5").go_to(80).shows("naive ordering and backjumping").shows("Conflict sets: ");
    let mut window = Window::on("@queens-4");
    window
        .click("Strategy:")
        .click("All solutions")
        .press(Key::Escape)
        .click("Next solution")
        .press(Key::A)
        .shows("Solution 2:");
}

#[test]
fn steering_holds_under_another_strategy() {
    let launch = super::Launch {
        path: Some("@australia".into()),
        steer: "WA=red, Q=green, V=blue".parse().ok(),
        ..Default::default()
    };
    let mut window = Window::launch(launch, None, tempfile::TempDir::new().unwrap().into());
    window.search_by("Backtracking").go_to(2).shows("Try Q = green").shows("Chosen by hand");
}

#[test]
fn a_start_is_chosen_in_the_window_and_holds_under_another_seed() {
    let mut window = Window::on("@queens-4");
    window.click("Strategy:").click("Local search").press(Key::Escape).click("Choose the start");
    window.press_with(egui::Modifiers::COMMAND, Key::A).enter("Q1=1, Q2=1, Q3=1, Q4=1");
    window.click("Another seed").click("Restart when stuck").go_to(4);
    window.shows("with restarts, seed 2").shows("All are placed, with 6 conflicts in all");
    window.search_by("Forward checking").go_to(1).lacks("by hand");
}

#[test]
fn the_ties_and_inconsistent_arcs_are_shown_on_request() {
    let mut window = Window::on("@australia");
    window.search_by("Forward checking").search_by("MRV").go_to(1).click("Tools:").click("Ties, arcs");
    window.shows("2 arcs are inconsistent: NT → WA and SA → WA").press(Key::I).lacks("arcs are inconsistent");
}

#[test]
fn cutset_conditioning_is_in_the_menu_and_has_its_own_card() {
    let mut window = Window::on("@australia");
    window.click("Strategy:").click("Cutset conditioning").press(Key::Escape).shows("every cycle meets it");
    window.go_to(7).shows("Cutset lifted out").shows("WA → NT, NT → Q, Q → NSW, NSW → V");
    window.search_by("Naive").lacks("Cutset lifted out");
    let mut wide = Window::on("@two-two-four");
    wide.click("Strategy:").click("Cutset conditioning").shows("Not changed: cutset takes constraints on one or two");
}

#[test]
fn an_order_is_typed_in_the_strategy_menu_and_holds_in_a_drive() {
    let mut window = Window::on("@australia");
    window.search_by("Forward checking").click("Strategy:").click("Take variables first").enter("T, Z");
    window.shows("the order cannot have Z");
    window.press(Key::Escape).click("Strategy:").click("Take variables first").enter("T, SA");
    window.search_by("MRV").go_to(1).shows("next in the order that was asked for");
    window.click("Practice").click("Drive").shows("The order that was asked for starts with T");
}

#[test]
fn a_link_keeps_the_ties_and_arcs() {
    let mut window = Window::on("@australia");
    let plain = Window::on("@australia").search_by("Forward checking").go_to(1).link();
    let link = window.search_by("Forward checking").go_to(1).click("Tools:").click("Ties, arcs").link();
    Window::new().paste(&link).shows("2 arcs are inconsistent").paste(&plain).lacks("arcs are inconsistent");
}

#[test]
fn a_stop_keeps_the_ties_and_arcs() {
    let text = "(version: 2, stops: [(bundled: \"australia\", from: 1, ties: true)])";
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("lesson.ron");
    std::fs::write(&path, futoshiki_tracer::internals::lesson::Lesson::parse(text).unwrap().text()).unwrap();
    Window::on(path.to_str().unwrap()).shows("2 arcs are inconsistent");
}

#[test]
fn cutset_conditioning_is_compared() {
    let mut window = Window::new();
    window.paste("#start&open=@australia&strategy=cutset&step=0&against=fc&against-step=0&end");
    window.shows("Left strategy: Cutset conditioning").press(Key::End).shows("7 nodes");
}
