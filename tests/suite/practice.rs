use crate::support::*;
use futoshiki_tracer::internals::{drive::*, fork::*, quiz::*, *};
use proptest::prelude::{any, prop_assume, proptest};
use proptest::sample::Index;

fn question(trace: &Trace, step: Step, topic: Topic) -> Question {
    Question::next(trace, step, None, &[topic]).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_fork_repeats_its_parent_then_passes_marking(Run(parent) in runs(), at in any::<[Index; 3]>()) {
        let point = choice_point(&parent, step_of(&parent, at[0]));
        prop_assume!(point.is_some() && parent.outcome != Outcome::Limit);
        let board = parent.events.seek(point.unwrap());
        let cell = *at[1].get(&board.open_cells().collect::<Vec<_>>());
        let value = *at[2].get(&Vec::from(board.domain(cell)));
        let mut fork = Fork::new(parent.clone(), board.step, Decision { cell, value, steered: true }, Strategy::FC_NAIVE);
        let step = std::iter::repeat_with(|| fork.advance(7).unwrap()).flatten().next().unwrap();
        fork.recorder.advance(&mut fork.trace, u64::MAX);
        assert_eq!(events(&fork.trace)[..board.step as usize], events(&parent)[..board.step as usize]);
        assert!(matches!(fork.trace.events.at(step), Some(Event::Assign { cell: c, steered: true, .. }) if c == cell));
        assert_eq!(fork.trace.outcome, parent.outcome);
        assert_eq!(mark(&load(saved(&fork.trace, ".ron")), Expectation::of(parent.strategy)), Verdict::Correct);
    }

    #[test]
    fn a_quiz_asks_only_what_the_board_goes_on_to_show(Run(trace) in runs()) {
        for question in questions(&trace).take(40) {
            let [asked, answered] = [question.asked_at, question.answered_at].map(|step| trace.events.seek(step));
            assert!(question.mark(&question.answer).is_perfect() && !question.mark(&Picks::new()).is_perfect());
            for &pick in &question.answer {
                match pick {
                    Pick::Value(cell, value) => assert_ne!(asked.domain(cell).contains(value), answered.domain(cell).contains(value)),
                    Pick::Cell(cell) => assert!(asked.is_open(cell) && !answered.is_open(cell)),
                    Pick::DeadEnd(dead) => assert_eq!(dead, answered.counts.dead_ends() > asked.counts.dead_ends()),
                }
            }
        }
    }
}

#[test]
fn an_answer_is_split_into_right_missed_and_wrong() {
    let question = question(&lecture(), 23, Topic::WhatGoes);
    let (right, wrong) = (Pick::Value(cell("r2c3"), value(2)), Pick::Value(cell("r4c4"), value(1)));
    let marks = question.mark(&[right, wrong].into());
    assert_eq!((marks.right, marks.wrong), ([right].into(), [wrong].into()));
    assert_eq!(marks.missed.len(), question.answer.len() - 1);
}

#[test]
fn any_legal_tie_is_right() {
    let blank = record(Puzzle::from_clues(3, []), Strategy::FC_MRV, MAX_EVENTS);
    let second = question(&blank, 1, Topic::NextCell);
    assert!(second.mark(&[Pick::Cell(cell("r3c1"))].into()).is_perfect());
    assert!(!second.mark(&[Pick::Cell(cell("r3c3"))].into()).is_perfect());
}

#[test]
fn driving_as_the_solver_does_gives_the_solvers_counts() {
    let (trace, mut drive) = (lecture(), Drive::new(bundled("lecture-4x4").into()));
    for event in events(&trace) {
        match event {
            Event::Assign { cell, value, .. } => drive.choose(cell, value, false),
            Event::Backtrack { .. } => drive.undo(),
            _ => {}
        }
    }
    assert_eq!((drive.trace.outcome, drive.trace.events.end().counts), (Outcome::Solved, trace.events.end().counts));
}

#[test]
fn pruning_by_hand_gets_feedback_on_each_click() {
    let mut drive = Drive::new(Puzzle::from_clues(2, []).into());
    drive.choose(cell("r1c1"), value(1), true);
    drive.choose(cell("r2c2"), value(1), true);
    assert_has(drive.feedback.to_string(), "No: not 1 in r2c2");
    drive.choose(cell("r1c2"), value(1), true);
    assert_has(drive.feedback.to_string(), "1 more to find");
    drive.hint();
    assert_has(drive.feedback.to_string(), "r2c1");
    drive.choose(cell("r2c1"), value(1), true);
    assert!(drive.pruning.is_none());
}
