//! A lecture on a phone, by tap, swipe and pinch.

use super::phone::page;
use super::*;
use egui::pos2;

const SIZES: [[f32; 2]; 3] = [[360.0, 640.0], [640.0, 360.0], [640.0, 280.0]];

fn lecture(size: [f32; 2]) -> Window {
    page(TempDir::new().unwrap().into(), "open=@constraint-search", size)
}

impl Window {
    fn drag(&mut self, from: Pos2, by: egui::Vec2) -> &mut Self {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.0.hover_at(from);
        self.0.event(button(from, true));
        self.0.hover_at(from + by / 2.0);
        self.0.hover_at(from + by);
        self.0.event(button(from + by, false));
        self.settle()
    }

    /// Each line of text that was painted, and its place.
    fn lines(&self) -> Vec<(String, Rect)> {
        let line = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
            egui::Shape::Text(text) => {
                Some((text.galley.job.text.clone(), text.galley.rect.translate(text.pos.to_vec2())))
            }
            _ => None,
        };
        self.0.output().shapes.iter().filter_map(line).collect()
    }

    /// The number of the stop, and that of the last one.
    fn stop(&self) -> (String, String) {
        let button = self.place("Options");
        let mut lines = self.lines().into_iter().filter(|(_, place)| button.contains(place.center()));
        let numbers = |text: &str| text.split_once('/').map(|(stop, last)| (stop.to_owned(), last.to_owned()));
        lines.find_map(|(text, _)| numbers(&text)).expect("the button counts the stops")
    }

    /// The lines that the reader paints, which follow the slide's.
    fn lines_in_reader(&self, on_the_slide: usize) -> Vec<String> {
        self.lines().into_iter().skip(on_the_slide).map(|(text, _)| text).collect()
    }
}

fn is_cut(text: &str) -> bool {
    let counts_the_rest =
        text.strip_suffix(" more").is_some_and(|rest| rest.ends_with(|last: char| last.is_ascii_digit()));
    let is_part_of_a_tree = text.starts_with("Search tree: ") && text.contains(" of ");
    text.ends_with('…')
        || counts_the_rest
        || is_part_of_a_tree
        || text.starts_with("Domains: the last")
        || text.ends_with("does not fit.")
}

/// Goes through every click, and taps whatever is cut short.
fn walk(size: [f32; 2]) {
    let mut window = lecture(size);
    let top_bar = window.place("Menu").bottom();
    let mut opened = std::collections::BTreeSet::new();
    let mut faults = Vec::new();
    loop {
        let lines = window.lines();
        let (stop, last) = window.stop();
        for (text, place) in lines.iter().filter(|(text, place)| is_cut(text) && place.top() > top_bar) {
            if !opened.insert((stop.clone(), text.clone())) {
                continue;
            }
            let full = window.click_at(place.center()).lines_in_reader(lines.len());
            if full.len() < 2 || full.iter().any(|line| is_cut(line)) {
                faults.push(format!("stop {stop}: {text:?} opens as {full:?}"));
            }
            window.press(Key::Escape);
        }
        let said = window.text();
        if window.press(Key::ArrowRight).text() == said && stop == last {
            break;
        }
    }
    assert_eq!(faults, [""; 0]);
    assert!(!opened.is_empty());
}

#[test]
fn whatever_is_cut_short_opens_in_full_upright() {
    walk(SIZES[0]);
}

#[test]
fn whatever_is_cut_short_opens_in_full_sideways() {
    walk(SIZES[1]);
}

#[test]
fn whatever_is_cut_short_opens_in_full_under_a_browsers_bars() {
    walk(SIZES[2]);
}

#[test]
fn a_swipe_steps_and_a_tap_opens_the_sentence() {
    let mut window = page(TempDir::new().unwrap().into(), "open=@lecture-4x4&step=23", SIZES[0]);
    window.drag(pos2(250.0, 200.0), vec2(-120.0, 10.0)).shows("step 24 of");
    window.drag(pos2(250.0, 150.0), vec2(-60.0, 120.0)).shows("step 24 of");
    window
        .click("r2c1 = 2 and r2c1 < r2c2, so")
        .shows("Close")
        .press(Key::ArrowRight)
        .press(Key::Escape)
        .lacks("Close");
    window.drag(pos2(100.0, 200.0), vec2(120.0, 0.0)).shows("step 23 of");
}

#[test]
fn a_pinched_slide_pans_and_does_not_step() {
    let mut window = lecture(SIZES[0]);
    let said = window.text();
    let largest = |window: &Window| window.painted().into_iter().map(|(_, size)| size).fold(0.0, f32::max);
    let usual = largest(&window);
    window.0.hover_at(pos2(180.0, 300.0));
    window.0.event(Event::Zoom(2.0));
    window.settle();
    assert!(largest(&window) > 1.5 * usual);
    let before = window.lines();
    window.drag(pos2(250.0, 300.0), vec2(-120.0, 0.0));
    assert_ne!(window.lines(), before);
    window.click("Whole slide");
    assert_eq!(window.text(), said);
    assert_ne!(window.drag(pos2(250.0, 300.0), vec2(-120.0, 0.0)).text(), said);
}

#[test]
fn the_menu_leaves_its_button_free() {
    for size in SIZES {
        let mut window = lecture(size);
        let button = window.place("Options");
        assert!(window.painted().iter().any(|(text, _)| text == "Stops" || text == "Cards"));
        window.click("Options").shows("Explore from here");
        for corner in [button.left_top(), button.right_bottom(), button.center()] {
            let layer = window.0.ctx.layer_id_at(corner);
            assert!(layer.is_none_or(|layer| layer.order == egui::Order::Background), "{size:?}");
        }
    }
}
