//! Strides, and lessons without a window.

use crate::support::*;
use futoshiki_tracer::internals::export::{Export, FileKind, PictureOptions};
use futoshiki_tracer::internals::lesson::{Lesson, OpenLesson, PreparedStop, StopPlan, StopView};
use futoshiki_tracer::internals::pair::Pair;
use futoshiki_tracer::internals::*;
use proptest::prelude::proptest;
use proptest::sample::select;

fn stops(trace: &Trace, stride: Stride) -> Vec<Step> {
    std::iter::successors(Some(0), |&step| (step < trace.steps()).then(|| stride.after(trace, step))).take(60).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn back_undoes_forward(Run(trace) in runs(), stride in select(&Stride::ALL)) {
        for pair in stops(&trace, stride).windows(2) {
            assert!(pair[0] < pair[1]);
            assert_eq!(stride.before(&trace, pair[1]), pair[0]);
        }
    }

    #[test]
    fn a_click_strikes_just_what_its_assignment_pruned(Run(trace) in runs()) {
        for step in stops(&trace, Stride::Assignment) {
            let step_view = StepView::at(&trace, step, Stride::Assignment, None);
            let board = &step_view.moment.after;
            let Some(choice) = board.path.last().filter(|_| !matches!(step_view.moment.event, Some(Event::Solution | Event::Backtrack { .. }))) else { continue };
            let before = trace.events.seek(choice.step);
            for var in board.open_vars() {
                assert_eq!(step_view.look.vars[var].struck, before.domain(var) - board.domain(var), "at step {step}");
            }
        }
    }

    #[test]
    fn two_runs_go_back_as_they_came(problem in problems(), left in strategies(), right in strategies(), stride in select(&Stride::ALL)) {
        let mut pair = Pair::new([left, right].map(|strategy| run::Run::of(record(problem.clone(), suited(strategy, &problem), 300))));
        let mut path = vec![pair.steps()];
        while !pair.is_at_end() && path.len() < 60 {
            pair.go(Move::Forward(stride));
            assert_ne!(path.last(), Some(&pair.steps()));
            path.push(pair.steps());
        }
        for steps in path.into_iter().rev() {
            assert_eq!(pair.steps(), steps);
            pair.go(Move::Back(stride));
        }
    }
}

#[test]
fn a_click_by_assignment_says_what_was_undone_and_what_goes() {
    let said = |trace: &Trace, step| StepView::at(trace, step, Stride::Assignment, None).sentence.to_string();
    assert_eq!(stops(&lecture(), Stride::Assignment)[..6], [0, 16, 19, 22, 28, 31]);
    assert_has(said(&lecture(), 16), "Set-up removes 16 values from 11 cells.");
    assert_has(said(&lecture(), 31), "Try r2c2 = 3: r2c3 has no value left, a dead end.");
    assert_has(said(&lecture(), 36), "First r2c2 = 3 was undone.");
    assert_has(said(&run_of("australia", "fc"), 3), "Try WA = red: NT and SA lose red.");
}

/// A lesson of runs that stays as it is when the bundled lecture is rewritten.
pub fn the_lesson() -> Lesson {
    Lesson::parse(&std::fs::read_to_string(fixture("lessons/runs.ron")).unwrap()).unwrap()
}

#[test]
fn a_lesson_reads_back_as_it_was() {
    let mut lesson = the_lesson();
    lesson.title = HOSTILE.to_owned();
    lesson.stops[1].caption = HOSTILE.to_owned();
    for stop in &mut lesson.stops[3..5] {
        stop.plan.run.problem = typed("A, B in {\"a, b\", c}; A != B\n").into();
        stop.plan.run.steering = "B=\"a, b\"@1".parse().unwrap();
        stop.plan.from = 0;
        stop.plan.to = None;
    }
    assert_eq!(Lesson::parse(&lesson.text()).unwrap(), lesson);
    let kept = Lesson::parse(&std::fs::read_to_string(fixture("v2/lesson.ron")).unwrap()).unwrap();
    assert_eq!(
        kept.stops.iter().map(|stop| PreparedStop::new(&stop.plan).unwrap().clicks()).collect::<Vec<_>>(),
        [5, 2, 3, 1]
    );
}

#[test]
fn a_wrong_stop_is_refused_with_its_line() {
    for (fields, cause) in [
        ("to: 900", "stop 2: there is no step 900"),
        ("from: 5, to: 2", "ends before it starts"),
        ("steer: \"XX=red\"", "no variable called XX"),
        ("captoin: \"a\"", "captoin"),
        ("bundled: \"constraint-search\"", "is a lesson"),
        ("view: Question(BestValue)", "no question"),
        ("bundled: \"classic-9x9\"", "over 1,000 clicks"),
    ] {
        let error =
            Lesson::parse(&format!("(version: 2, stops: [\n(bundled: \"australia\"),\n({fields}),\n])")).unwrap_err();
        assert_eq!(error.line, Some(3), "{error}");
        assert_has(error.cause, cause);
    }
    assert_has(refusal(library::LESSONS[0].text).cause, "this is a lesson");
}

#[test]
fn a_fork_is_repeated_by_the_solver_and_a_log_is_not() {
    let mut fork = fork::Fork::new(
        lecture(),
        22,
        Decision { var: cell("r4c4"), value: value(2), steered: true },
        Strategy::FC_NAIVE,
    );
    let step = fork.advance(usize::MAX).unwrap().unwrap();
    let mut run = run::Run::resume(fork.recorder, fork.trace);
    run.go(Move::To(step + 3));
    assert_eq!(String::from(StopPlan::of_run(&run, StopView::Run, Stride::Event).unwrap().run.steering), "r4c4=2@3");
    let log = run::Run::of(load(saved(&lecture(), ".log")).trace);
    assert_has(StopPlan::of_run(&log, StopView::Run, Stride::Event).unwrap_err(), "it is a log");
}

#[test]
fn every_change_to_a_lesson_can_be_undone() {
    let mut open_lesson = OpenLesson::new(the_lesson(), Some("file.ron".into()));
    open_lesson.go_to(4);
    open_lesson.shift(-1);
    open_lesson.delete();
    for title in ["a", "ab"] {
        open_lesson.change(Some("title"), |lesson| lesson.title = title.to_owned());
    }
    assert!(open_lesson.is_unsaved() && open_lesson.lesson().stops.len() == the_lesson().stops.len() - 1);
    for _ in 0..3 {
        open_lesson.undo();
    }
    assert!(!open_lesson.is_unsaved() && *open_lesson.lesson() == the_lesson() && !open_lesson.can_undo());
}

#[test]
fn slides_have_the_captions_and_only_the_speaker_has_the_notes() {
    let file = |kind, clicks, with_notes| {
        let mut export = Export::of_lesson(the_lesson(), clicks, PictureOptions::new(kind), with_notes).unwrap();
        std::iter::repeat_with(|| export.advance().unwrap()).flatten().next().unwrap()
    };
    let [class, speaker] =
        [false, true].map(|with_notes| String::from_utf8(file(FileKind::Svg, 0..=0, with_notes)).unwrap());
    assert!(class.contains("A constraint problem has") && !class.contains("Minute") && speaker.contains("Minute 0"));
    assert_eq!(lopdf::Document::load_mem(&file(FileKind::Pdf, 2..=8, false)).unwrap().get_pages().len(), 7);
}
