//! The CPU time to build one frame at 1920×1080 with every panel open, as far as the triangles for the GPU.

use divan::{Bencher, bench};
use eframe::App as _;
use egui::{Context, Event, Key, Modifiers, Pos2, RawInput, Rect, vec2};
use futoshiki_tracer::internals::{App, Launch, Platform};

fn main() {
    divan::main();
}

/// A problem, a strategy and a step, for each stage.
const CASES: [&str; 11] = [
    "lecture-4x4 fc 0",
    "classic-9x9 bt 1000",
    "classic-9x9 fc+mrv 1000000",
    "classic-9x9 bt 90000000",
    "hard-sudoku fc+mrv 1000",
    "queens-8 fc+all 100",
    "queens-32 fc 10000",
    "queens-32 min-conflicts 0",
    "australia mac+arcs 0",
    "zebra bt 100",
    "two-two-four fc+cbj 0",
];

/// Each frame is one event on, and every other at the next dead end, with hindsight and the heat map on.
#[bench(args = CASES, sample_count = 300, sample_size = 1)]
fn frame(bencher: Bencher, case: &str) {
    let [name, strategy, step] = case.split(' ').collect::<Vec<_>>()[..] else { panic!("{case}") };
    let step = step.parse().unwrap();
    let launch = Launch { path: Some(format!("@{name}")), strategy: strategy.parse().ok(), step, ..Launch::default() };
    let context = Context::default();
    let mut frame = eframe::Frame::_new_kittest();
    let mut app = App::new(&eframe::CreationContext::_new_kittest(context.clone()), Platform::default(), launch);
    let mut draw = |key: Option<Key>| {
        let press =
            |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0) / context.zoom_factor()));
        let input = RawInput { screen_rect, events: key.map(press).into_iter().collect(), ..RawInput::default() };
        let mut output = context.run_ui(input, |ui| {
            app.logic(ui.ctx(), &mut frame);
            app.ui(ui, &mut frame);
        });
        output.textures_delta.clear();
        context.tessellate(output.shapes, output.pixels_per_point)
    };
    draw(None);
    while context.has_requested_repaint() {
        draw(None);
    }
    draw(Some(Key::H));
    draw(Some(Key::M));
    let mut keys = [Key::W, Key::ArrowRight].into_iter().cycle();
    bencher.bench_local(|| draw(keys.next()));
}
