//! On a slide of a large board, all that a step is about can be read from the back row, and none of it is hidden.

use crate::support::*;
use futoshiki_tracer::internals::*;

const LEGIBLE: f32 = 18.0;
/// What the heading leaves of a screen of 1024×768, what a caption then leaves, and what both leave of an export.
const SLIDES: [(f32, f32); 3] = [(1004.0, 706.0), (1004.0, 628.0), (1240.0, 560.0)];

struct Text {
    text: String,
    size: f32,
    area: Area,
}

fn texts(scene: Scene) -> Vec<Text> {
    let text = |shape| match shape {
        Shape::Text { start, text, ink } => {
            let area = Area::new(start.x, start.y - ink.size * 0.7, ink.width(&text), ink.size * 0.7);
            Some(Text { text, size: ink.size, area })
        }
        _ => None,
    };
    scene.shapes.into_iter().filter_map(text).collect()
}

/// The bitsets that are written in `area`, in order. They are rows under a row of values, or on a chessboard columns.
fn bitsets(texts: &[Text], area: Area, problem: &Problem) -> Vec<Domain> {
    let inside: Vec<&Text> = texts.iter().filter(|text| area.contains(text.area.centre())).collect();
    let first = inside.iter().position(|text| text.text.starts_with('r')).map_or(0, |name| name + 1 + problem.size());
    let is_bit = |text: &&&Text| (text.text == "0" || text.text == "1") && area.grown(-3.0).overlaps(text.area);
    let bits: Vec<_> = inside[first..].iter().filter(is_bit).collect();
    let domain = |bits: &[&&Text]| {
        bits.iter().enumerate().filter(|(_, bit)| bit.text == "1").map(|(index, _)| Value::from_index(index)).collect()
    };
    bits.chunks_exact(problem.size()).map(domain).collect()
}

/// Returns whether the step shows an AND that prunes.
fn check(trace: &Trace, step: Step, stride: Stride, (width, height): (f32, f32)) -> bool {
    let problem = &trace.problem;
    let context =
        format!("{} by {}, step {step}, {stride:?}, {width}×{height}", problem.title(), trace.strategy_name());
    let area = Area::new(0.0, 0.0, width, height);
    let view = StepView::at(trace, step, stride, None);
    let cards = cards::SlideCards::default().shown(problem, trace.apparent_strategy());
    let places = SlideAreas::new(area, problem, &cards);
    let mut scene = Scene::new(Palette::LIGHT);
    slide::run(&mut scene, area, trace, &view, &cards, Drawing::Usual, &mut Vec::new());
    let texts = texts(scene);
    for Text { text, size, area } in &texts {
        let is_of_the_step = places.stage.contains(area.centre()) || places.sentence.contains(area.centre());
        assert!(!is_of_the_step || *size >= LEGIBLE, "{text:?} is {size} pixels in {context}");
    }

    let diagram = Diagram::closing_in(places.stage, problem, Drawing::Usual, &view.look, true);
    let at_work: Vec<Var> = problem.vars().iter().filter(|&var| view.look.involves(var)).collect();
    for var in problem.vars().iter() {
        assert!(
            diagram.place(var).corners().iter().all(|&corner| places.stage.grown(0.5).contains(corner)),
            "{context}"
        );
    }
    let is_prune = stride == Stride::Event && matches!(view.moment.event, Some(Event::Prune { .. }));
    let Some(bits) = diagram.bits() else {
        assert!(!is_prune, "no bits in {context}");
        return false;
    };
    for &var in &at_work {
        assert!(!bits.overlaps(diagram.place(var)), "{} is hidden in {context}", problem.name(var));
        let first = Value::from_index(0);
        assert_eq!(diagram.hit(diagram.slot(var, first).centre()), Some((var, Some(first))), "{context}");
    }
    if let (Some(Event::Wipeout { .. }), Some(choice)) = (view.moment.event, view.moment.after.path.last()) {
        assert!(!bits.overlaps(diagram.place(choice.var)), "the choice to undo is hidden in {context}");
    }
    if let Some((from, to)) = view.look.arrow {
        let path = [from, to].map(|var| diagram.place(var).centre());
        assert!(!bits.is_crossed_by(path[0], path[1]), "the constraint is hidden in {context}");
    }
    let hidden = problem.vars().iter().filter(|&var| bits.overlaps(diagram.place(var))).count();
    assert!(hidden * 4 <= problem.vars().count(), "{hidden} are hidden in {context}");
    if let Some(Event::Prune { var, .. }) = view.moment.event
        && is_prune
    {
        let [before, mask, after] = bitsets(&texts, bits, problem)[..] else { panic!("no sum in {context}") };
        assert_eq!(before, view.moment.before.domain(var), "{context}");
        assert_eq!(after, view.moment.after.domain(var), "{context}");
        assert_eq!(before & mask, after, "{context}");
    }
    is_prune
}

#[test]
fn each_step_of_a_large_board_is_legible_and_nothing_at_work_is_hidden() {
    let mut random = Random::new(7);
    for name in ["classic-9x9", "hard-sudoku", "thrashing-7x7", "queens-32", "queens-16"] {
        let mut prunes = 0;
        for strategy in ["fc+mrv+ties=3", "fc+naive", "bt+naive", "mac+arcs+mrv-degree", "gac+mrv"] {
            let trace = record(bundled(name), strategy.parse().unwrap(), 3_000);
            let mut steps: Vec<Step> = (0..=trace.steps()).collect();
            random.shuffle(&mut steps);
            for (&step, &slide) in steps.iter().take(36).zip(SLIDES.iter().cycle()) {
                prunes += usize::from(check(&trace, step, Stride::Event, slide));
            }
            for (node, &slide) in (1..10).zip(SLIDES.iter().cycle()) {
                check(&trace, after_node(&trace, node), Stride::Assignment, slide);
            }
        }
        assert!(prunes > 25, "{name} has only {prunes} prunes");
    }
}

#[test]
fn no_cell_is_covered_while_bits_are_switched_off() {
    let trace = record(bundled("classic-9x9"), "fc+mrv".parse().unwrap(), 400);
    let view = StepView::at(&trace, 171, Stride::Event, None);
    let stage = Area::new(0.0, 0.0, 706.0, 706.0);
    let bits = |view: &StepView, shows_bits| {
        Diagram::closing_in(stage, &trace.problem, Drawing::Usual, &view.look, shows_bits).bits()
    };
    assert!(bits(&view, true).is_some());
    assert_eq!(bits(&view, false), None);
}

#[test]
fn a_dead_end_leaves_the_choice_to_undo_in_view() {
    let trace = record(bundled("classic-9x9"), "fc+mrv".parse().unwrap(), 1_000);
    let is_wipeout = |&step: &Step| matches!(trace.events.at(step), Some(Event::Wipeout { .. }));
    let dead_ends: Vec<Step> = (1..=trace.steps()).filter(is_wipeout).collect();
    assert!(dead_ends.len() > 5);
    for step in dead_ends {
        check(&trace, step, Stride::Event, SLIDES[0]);
    }
}
