//! What a newcomer meets: few controls, no empty card, and words that are explained.

use super::{Window, name_of};
use egui::{Key, Modifiers, Role, Sense, vec2};
use egui_kittest::kittest::NodeT;
use futoshiki_tracer::internals::glossary::{TERMS, Term};

impl Window {
    /// Everything with a name that takes a click. The board and its cells are one control.
    fn clickable(&self) -> Vec<String> {
        let widgets: Vec<egui::WidgetRect> = self.0.ctx.viewport(|viewport| {
            viewport.prev_pass.widgets.layers().flat_map(|layer| layer.1.iter().copied()).collect()
        });
        let takes_a_click =
            |id| widgets.iter().any(|widget| widget.id.accesskit_id() == id && widget.sense.contains(Sense::CLICK));
        let nodes = self.0.root().children_recursive().filter(|node| node.accesskit_node().role() != Role::Label);
        nodes.filter(|node| takes_a_click(node.accesskit_node().locate().0)).filter_map(|node| name_of(&node)).collect()
    }

    /// Rests the pointer on the painted text that is exactly this.
    #[track_caller]
    fn point_at(&mut self, word: &str) -> &mut Self {
        let place = self.0.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) if text.galley.text() == word => Some(text.visual_bounding_rect().center()),
            _ => None,
        });
        self.0.hover_at(place.unwrap_or_else(|| panic!("{word:?} is not in {:?}", self.painted())));
        self.0.run_steps(8);
        self.settle()
    }
}

#[test]
fn the_first_screen_has_at_most_15_controls() {
    for size in [vec2(800.0, 600.0), vec2(1024.0, 700.0), vec2(1920.0, 1080.0)] {
        let mut window = Window::new();
        window.0.set_size(size);
        let controls = window.settle().clickable();
        assert!(controls.len() <= 15, "{controls:#?}");
        for needed in ["Problems:", "Strategy:", "Step forward", "Compare", "Timeline", "Board"] {
            assert!(controls.iter().any(|name| name.starts_with(needed)), "{needed} is not in {controls:#?}");
        }
    }
}

#[test]
fn a_card_appears_once_it_has_something_to_say() {
    let mut window = Window::new();
    window.shows("Variables:").lacks("Search tree").lacks("Bitset").lacks("Steps");
    window.press(Key::ArrowRight).shows("Bitset").shows("What has r1c1 lost?").shows("Steps").lacks("Search tree");
    window.go_to(17).shows("Search tree").lacks("Variables:").lacks("Bookmarks");
    window.press_with(Modifiers::SHIFT, Key::B).enter("mine").click("Bookmarks").shows("mine, step 17");
    window.click("Why").press(Key::End).shows("mine, step 17");
}

#[test]
fn a_control_appears_where_it_has_a_use() {
    let mut window = Window::new();
    window.lacks("Go to start").press(Key::ArrowRight).click("Go to start").shows("Step 0 of");
    window.lacks("Faster").click("Play").click("Faster");
    window.go_to(47).lacks("Hindsight").click("Tools:").click("Hindsight").shows("the first hopeless choice");
    window.click("Hindsight").lacks("hopeless").lacks("Hindsight");
    window.click("Tools:").click("Fork").shows("What if").click("Cancel the fork").shows("Step 47 of");
    window.click("Tools:").click("Next dead end").shows("Step 48 of");
    window.click("Tools:").click("Bookmark…").shows("Bookmark at step 48");
}

#[test]
fn no_view_shows_a_strategy_as_it_is_typed() {
    let mut window = Window::on("@lcv-6x6");
    window.shows("Strategy: Forward checking with MRV and LCV");
    for button in ["Practice", "Compare", "Whole trees", "Many problems", "Add"] {
        let painted: String = window.click(button).painted().into_iter().map(|(text, _)| text).collect();
        let text = painted + &window.text();
        assert!(!["fc+", "mac+", "bt+"].iter().any(|typed| text.contains(typed)), "{text}");
    }
}

#[test]
fn pointing_at_a_term_defines_it_until_a_key_is_pressed() {
    let mut window = Window::new();
    window.point_at("dead ends").shows("A wipe-out or a clash").press(Key::ArrowRight).lacks("A wipe-out or a clash");
    window.click("Strategy:").point_at("MRV").shows("Minimum remaining values");
    window.point_at("Largest value first").lacks("Minimum remaining values");
    Window::new().click("Menu").activate("Glossary").shows("Minimum remaining values");
}

#[test]
fn the_longest_whole_term_is_the_one_that_is_meant() {
    let text = "r1 → min-conflicts searches; Conflict sets, arcs and BACKTRACK";
    let name_at = |part: &str| Term::at(text, text.find(part).unwrap()).map(|term| term.name);
    assert_eq!(name_at("conflicts"), Some("Min-conflicts"));
    assert_eq!(name_at("Conflict"), Some("Conflict set"));
    assert_eq!(name_at("s and"), Some("Arc"));
    assert_eq!(["→", "arch", "BACK", ", arcs"].map(name_at), [None; 4]);
}

#[test]
fn the_manual_has_the_same_glossary() {
    let page = include_str!("../../../docs/glossary.md");
    let rows: Vec<&str> =
        page.lines().skip_while(|line| !line.starts_with("|---")).skip(1).take_while(|line| !line.is_empty()).collect();
    let expected: Vec<String> = TERMS.iter().map(|term| format!("| {} | {} |", term.name, term.meaning)).collect();
    assert_eq!(rows, expected);
}
