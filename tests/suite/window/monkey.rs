//! Thousands of seeded random actions, with no waiting in between.

use super::{Window, name_of};
use crate::support::*;
use egui::{Event, Key, Modifiers, Role, pos2, vec2};
use egui_kittest::kittest::NodeT;
use futoshiki_tracer::internals::Random;
use futoshiki_tracer::internals::library;

const KEYS: &str = "Right Right Right Left Up Down PageDown PageUp Home End W S X N B G H M F Q D C Y Z E O P P L L V A Period \
    Space Enter Escape Escape Backspace Delete Tab Plus Minus 0 1 2 3 4 5 F5 F1";

fn pick<T: Clone>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())].clone()
}

fn act(window: &mut Window, random: &mut Random, texts: &[String]) {
    let screen = window.0.ctx.content_rect().size();
    let anywhere = pos2(screen.x * random.below(100) as f32 / 100.0, screen.y * random.below(100) as f32 / 100.0);
    match random.below(100) {
        0..45 => {
            let key = Key::from_name(pick(random, &KEYS.split_whitespace().collect::<Vec<_>>())).unwrap();
            let plain = Modifiers::NONE;
            let modifiers =
                pick(random, &[plain, plain, plain, plain, Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT]);
            // Ctrl+Q would end the test.
            window.0.key_press_modifiers(if key == Key::Q { plain } else { modifiers }, key);
        }
        45..75 => {
            let named = window.0.root().children_recursive().filter(|node| {
                name_of(node).is_some()
                    && matches!(node.accesskit_node().role(), Role::Button | Role::CheckBox | Role::Link)
            });
            let places: Vec<_> = named.map(|node| node.rect().center()).chain([anywhere]).collect();
            window.queue_click(pick(random, &places));
        }
        75..90 => window.queue_click(anywhere),
        90..93 => {
            window.0.drag_at(anywhere);
            window.0.drop_at(anywhere + vec2(90.0, -40.0));
        }
        93..95 => {
            window.0.hover_at(anywhere);
            window.0.event(Event::Zoom(pick(random, &[0.01, 0.5, 3.0, 100.0])));
        }
        95..98 => {
            let text = pick(random, texts);
            let mangled = String::from_utf8_lossy(&mangled(text.as_bytes(), random)).replace('\u{fffd}', "");
            window.0.event(Event::Paste(pick(random, &[text, mangled])));
        }
        _ => {
            _ = window.0.set_size(pick(
                random,
                &[
                    vec2(1.0, 1.0),
                    vec2(300.0, 90.0),
                    vec2(360.0, 640.0),
                    vec2(640.0, 360.0),
                    vec2(1024.0, 700.0),
                    vec2(1024.0, 700.0),
                    vec2(1920.0, 1080.0),
                ],
            ))
        }
    }
    window.0.run_steps(2);
}

fn survives(mut window: Window, seed: u64, actions: usize) {
    let texts = [
        saved_text(&lecture(), ".log"),
        saved_text(&run_of("lab-4x4", "bt+cbj"), ".log"),
        saved_text(&run_of("hall-sets-6x6", "gac+wdeg"), ".ron"),
        saved_text(&run_of("australia", "mac+arcs"), ".ron"),
        saved_text(&run_of("queens-6", "min-conflicts+seed=3"), ".log"),
        saved_text(&run_of("two-two-four", "fc+mrv-degree+lcv+cbj"), ".ron"),
        library::find("easy-sudoku").unwrap().text.to_owned(),
        library::find("crossword").unwrap().text.to_owned(),
        library::LESSONS[0].text.replace("count: 100", "count: 2"),
        saved_text(&run_of("australia", "cutset"), ".ron"),
        saved_text(&run_of("lab-4x4", "fc+mrv+singles+finish"), ".ron"),
        "queens 4\nstate []\nstate [0]\nstate [0, 2]\nstate [1]\nstate [1, 2]\nstate [1, 2, 0]\n".to_owned(),
        "Variables: X1, ..., X3\nDomain: {1, 2, 3}\nConstraints:\n- Xi < Xi+1 for all i".to_owned(),
        "1 1\n0 0".to_owned(),
        crate::slides::every_kind_of_slide().text(),
        "2:1,2,2,1,\n3:0,0,0,0,0,0,0,0,0,".to_owned(),
        "0 0 0\n0 0 0\n0 0 0\n0 0 2 2\n2 2 0 0".to_owned(),
    ];
    let mut random = Random::new(seed);
    for _ in 0..actions {
        act(&mut window, &mut random, &texts);
    }
    window.0.set_size(vec2(1024.0, 700.0));
    for _ in 0..6 {
        window.0.key_press(Key::Escape);
        window.0.run_steps(2);
    }
    window.0.key_press_modifiers(Modifiers::ALT, Key::Num1);
    window.0.run_steps(2);
    window.paste("2:1,0,0,0,");
    // The sentence depends on what the actions have switched on, and the board does not.
    window.press(Key::End).shows("r2c2: assigned 1");
}

// Random actions from the first screen seldom reach the three places below.

fn presenting_with_the_pen() -> Window {
    let mut window = Window::new();
    window.paste(&crate::slides::every_kind_of_slide().text()).press(Key::F5).press(Key::P).shows("The pen is on");
    window
}

fn in_a_what_if() -> Window {
    let mut window = Window::new();
    window.go_to(24).press(Key::F5).press(Key::F).click("r2c1: ").shows("What if r2c1 were");
    window
}

fn on_a_class() -> Window {
    use crate::course::{right, wrong, zip_of};
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("class.zip");
    std::fs::write(&path, zip_of(&[("ann_1041_77_me.log", right()), ("bo_1042_78_me.log", wrong())])).unwrap();
    let mut window = Window::on(path);
    window.shows("1 of 2 students passed");
    window
}

#[test]
fn random_actions_never_break_the_window() {
    // A save lands in the current folder. No other test depends on which that is.
    std::env::set_current_dir(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let seeds = std::env::var("FUTOSHIKI_MONKEY_SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in 0..seeds {
        survives(Window::new(), seed, 900);
        survives(presenting_with_the_pen(), seed, 200);
        survives(in_a_what_if(), seed, 200);
        survives(on_a_class(), seed, 200);
    }
}
