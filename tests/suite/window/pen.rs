//! The pen and the pointer of present mode.

use super::*;
use egui::Color32;
use egui::epaint::ColorMode;

const PINK: Color32 = Color32::from_rgb(0xf0, 0x14, 0x7a);
const PINK_IN_SVG: &str = "#f0147a";

impl Window {
    pub(super) fn ring(&mut self, place: Rect) -> &mut Self {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.0.hover_at(place.left_top());
        self.0.event(button(place.left_top(), true));
        for corner in [place.right_top(), place.right_bottom(), place.left_bottom(), place.left_top()] {
            self.0.hover_at(corner);
        }
        self.0.event(button(place.left_top(), false));
        self.settle()
    }

    fn ring_cell(&mut self, cell: &str) -> &mut Self {
        self.ring(self.place(cell))
    }

    /// The bounds of each stroke that is painted.
    fn strokes(&self) -> Vec<Rect> {
        let bounds = self.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Path(path) if path.stroke.color == ColorMode::Solid(PINK) => {
                Some(Rect::from_points(&path.points))
            }
            _ => None,
        });
        bounds.collect()
    }
}

pub const MIDDLE: Rect = Rect { min: Pos2::new(200.0, 250.0), max: Pos2::new(280.0, 330.0) };

#[test]
fn ink_stays_with_its_step_and_its_cell() {
    let mut window = Window::new();
    window.go_to(24).press(Key::F5).click("Pen (P)").ring_cell("r3c2: ").shows("Ink: 1 stroke").shows("step 24 of");
    assert!(window.press(Key::PageDown).lacks("Ink: 1 stroke").strokes().is_empty());
    window.press(Key::PageUp);
    for size in [vec2(1920.0, 1080.0), vec2(360.0, 640.0), vec2(1024.0, 700.0)] {
        window.0.set_size(size);
        let ring = window.settle().strokes()[0];
        let cell = window.place("r3c2: ");
        assert!(ring.min.distance(cell.min) < 2.0 && ring.max.distance(cell.max) < 2.0, "{ring:?} {cell:?}");
    }
}

#[test]
fn a_stroke_and_an_erasure_can_be_undone_on_the_frame_that_has_them() {
    for (start, view) in [("@lecture-4x4", Key::Num1), ("@lecture-4x4", Key::Num2), ("@constraint-search", Key::Num0)] {
        let mut window = Window::on(start);
        window.press_with(Modifiers::ALT, view).press(Key::F5);
        for _ in 0..9 {
            window.press(Key::PageDown);
        }
        let one = window.press(Key::P).ring(MIDDLE).shows("Ink: 1 stroke").text();
        assert_eq!(window.ring(MIDDLE.expand(9.0)).strokes().len(), 2);
        assert!(window.press(Key::E).strokes().is_empty());
        window.click("Undo").shows("Ink: 2 strokes");
        assert_eq!(window.press_with(Modifiers::COMMAND, Key::Z).text(), one);
        window.click("Redo").shows("Ink: 2 strokes").press(Key::Escape).shows("Leave present mode");
    }
}

#[test]
fn the_pointer_follows_the_mouse_and_leaves_no_ink() {
    let mut window = Window::new();
    window.press(Key::F5).press(Key::O).ring(MIDDLE).shows("The pointer is on").lacks("Ink: 1 stroke");
    let is_the_spot = |shape: &egui::Shape| matches!(shape, egui::Shape::Circle(spot) if spot.stroke.color == PINK && spot.center == MIDDLE.min);
    assert!(window.0.output().shapes.iter().any(|clipped| is_the_spot(&clipped.shape)));
}

#[test]
fn ink_is_exported_with_its_frame_and_no_other() {
    for view in [Key::Num1, Key::Num2] {
        let mut window = Window::on("@lecture-4x4");
        window.press_with(Modifiers::ALT, view).press(Key::F5).press(Key::P).ring(MIDDLE);
        assert_has(window.export_svg(), PINK_IN_SVG);
        assert!(!window.press(Key::PageDown).export_svg().contains(PINK_IN_SVG));
    }
}

#[test]
fn ink_is_saved_with_the_lesson_and_is_on_its_slides() {
    use futoshiki_tracer::internals::export::{Export, FileKind, PictureOptions};
    use futoshiki_tracer::internals::lesson::Lesson;
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("inked.ron");
    let mut window = Window::on("@constraint-search");
    let drawn = window.press(Key::F5).press(Key::PageDown).press(Key::P).ring(MIDDLE).strokes();
    window.press_with(Modifiers::COMMAND, Key::S).enter(&path);
    let mut again = Window::on(&path);
    assert_eq!(again.press(Key::F5).lacks("Ink: 1 stroke").press(Key::PageDown).strokes(), drawn);

    let lesson = Lesson::parse(&std::fs::read_to_string(path).unwrap()).unwrap();
    for click in [0, 1] {
        let picture = PictureOptions::new(FileKind::Svg);
        let mut export = Export::of_lesson(lesson.clone(), click..=click, picture, false).unwrap();
        let svg = std::iter::repeat_with(|| export.advance().unwrap()).flatten().next().unwrap();
        assert_eq!(String::from_utf8(svg).unwrap().contains(PINK_IN_SVG), click == 1);
    }
}

#[test]
fn ink_on_a_run_outlasts_the_run_and_the_window() {
    let mut window = Window::new();
    window.press(Key::F5).press(Key::P).ring_cell("r3c2: ").press(Key::F5).paste("2:1,0,0,0,");
    window.press(Key::F5).lacks("Ink: 1 stroke").press(Key::F5).choose_bundled("Lecture 4×4");
    window.press(Key::F5).shows("Ink: 1 stroke");
    window.killed().shows("Your ink on 1 frame").click("Restore").press(Key::F5).shows("Ink: 1 stroke");
    assert_eq!(window.strokes().len(), 1);
}

#[test]
fn ink_keeps_its_step_when_its_stop_starts_elsewhere() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("lesson.ron");
    let ink = r#"[(click: 0, step: 24, on: "r2c2", points: [(0, 0), (1000, 0), (1000, 1000), (0, 1000)])]"#;
    std::fs::write(&path, format!(r#"(version: 3, stops: [(bundled: "lecture-4x4", from: 23, ink: {ink})])"#)).unwrap();
    let mut window = Window::on(path);
    assert!(window.press(Key::F5).strokes().is_empty());
    assert_eq!(window.press(Key::PageDown).shows("step 24").strokes().len(), 1);
}

#[test]
fn ink_on_a_slides_words_stays_on_them_at_any_size_and_in_every_export() {
    use futoshiki_tracer::internals::export::{Export, FileKind, PictureOptions};
    use futoshiki_tracer::internals::lesson::Lesson;
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("lesson.ron");
    let text = r"# Heading\n\nA paragraph that is long enough to wrap in one way on a wide slide and another way on a narrow one\n\nRinged";
    std::fs::write(&path, format!(r#"(version: 3, stops: [(view: Text, text: "{text}")])"#)).unwrap();
    let word_in = |window: &Window| {
        let words = window.0.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) if text.galley.job.text == "Ringed" => Some(text.visual_bounding_rect()),
            _ => None,
        });
        words.unwrap()
    };
    let mut window = Window::on(&path);
    let word = word_in(window.press(Key::F5));
    window.press(Key::P).ring(word.expand(8.0));
    for size in [vec2(1920.0, 800.0), vec2(820.0, 1000.0), vec2(1024.0, 700.0)] {
        window.0.set_size(size);
        let ring = window.settle().strokes()[0];
        assert!(ring.contains_rect(word_in(&window)), "{size:?}");
    }

    window.press_with(Modifiers::COMMAND, Key::S).enter(folder.path().join("inked.ron"));
    let lesson = Lesson::parse(&std::fs::read_to_string(folder.path().join("inked.ron")).unwrap()).unwrap();
    for kind in [FileKind::Svg, FileKind::Html] {
        let mut export = Export::of_lesson(lesson.clone(), 0..=0, PictureOptions::new(kind), false).unwrap();
        let file = std::iter::repeat_with(|| export.advance().unwrap()).flatten().next().unwrap();
        let file = String::from_utf8(file).unwrap();
        let number_after = |text: &str, key: &str| -> f32 {
            text.split_once(key).unwrap().1.split(['"', ' ']).next().unwrap().parse().unwrap()
        };
        let before_the_word = file.split_once(">Ringed</text>").unwrap().0;
        let baseline = number_after(before_the_word.rsplit_once("<text").unwrap().1, " y=\"");
        let points = file.rsplit_once(" points=\"").unwrap().1.split('"').next().unwrap();
        let heights: Vec<f32> = points.split(' ').map(|point| number_after(point, ",")).collect();
        assert!(heights[0] < baseline && baseline < heights[2], "{baseline} is not within {heights:?}");
    }
}

#[test]
fn a_stop_that_is_replaced_by_its_own_run_keeps_its_ink() {
    let mut window = Window::new();
    window.paste(r#"(version: 3, stops: [(bundled: "lecture-4x4", from: 24, to: 24)])"#);
    window.press(Key::F5).press(Key::P).ring(MIDDLE).press(Key::F5).click("Explore").click("Replace stop 1");
    window.click("Back to the lesson").press(Key::F5).shows("Ink: 1 stroke");
}
