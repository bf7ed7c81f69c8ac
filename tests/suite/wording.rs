//! The words that a run is told in, where a neighbouring method's words would be false of it.

use crate::support::*;
use futoshiki_tracer::internals::{drive::*, quiz::*, *};

/// The quiz after `picks` have been given in answer to `question` and checked.
fn answered(trace: &Trace, question: &Question, picks: &[Pick]) -> Quiz {
    let mut quiz = Quiz::showing(question.clone(), false);
    for &pick in picks {
        quiz.pick(pick);
    }
    if quiz.marks().is_none() {
        quiz.forward(trace);
    }
    quiz
}

fn text_of(answer: &Answer) -> String {
    words::join(answer.lines.iter().map(|line| &line.text), "\n")
}

fn questions_on(trace: &Trace, topic: Topic) -> impl Iterator<Item = Question> {
    questions(trace).filter(move |question| question.topic == topic)
}

#[test]
fn a_queens_prune_names_every_line_that_it_is_attacked_along() {
    let trace = record(Problem::queens(6).unwrap(), Strategy::FC_NAIVE, MAX_EVENTS);
    for question in questions_on(&trace, Topic::WhatGoes) {
        let moment = Moment::at(&trace, after_node(&trace, trace.events.seek(question.asked_at).counts.nodes));
        let row = moment.after.path.last().unwrap().value;
        let losses: Vec<&Loss> = moment.after.trail.iter().filter(|loss| loss.step > question.asked_at).collect();
        let mut tellings = vec![question.reasons.clone()];
        if !moment.event.unwrap().is_dead_end() && moment.event != Some(Event::Solution) {
            let card = StepView::at(&trace, moment.step(), Stride::Assignment, None).answer;
            tellings.push(card.lines.into_iter().map(|line| line.text).collect());
        }
        for lines in tellings {
            assert!(lines.len() >= losses.len());
            for (line, loss) in lines.iter().zip(&losses) {
                assert_eq!(line.contains("row"), loss.values.contains(row), "{line}");
                assert_eq!(line.contains("diagonal"), loss.values != Domain::only(row), "{line}");
            }
        }
    }
}

#[test]
fn under_arc_consistency_a_wrong_prune_is_told_of_its_support() {
    let trace = run_of("mac-wins-5x5", "mac");
    let question = questions_on(&trace, Topic::WhatGoes).next().unwrap();
    let board = trace.events.seek(question.asked_at);
    let mut wrong = 0;
    for var in board.open_vars() {
        for value in board.domain(var) {
            let quiz = answered(&trace, &question, &[Pick::Value(var, value)]);
            if !quiz.marks().unwrap().wrong.is_empty() {
                assert_has(&quiz.explanation(&trace).lines[0].text, "support");
                wrong += 1;
            }
        }
    }
    assert!(wrong > 0);
}

#[test]
fn arcs_that_are_said_to_be_waiting_are_named_and_are_on_the_queue() {
    let trace = run_of("lecture-4x4", "mac+arcs");
    let mut remarks = 0;
    for step in 1..=trace.steps() {
        let detail = Moment::at(&trace, step).sentence(&trace).detail;
        if detail.contains("on the queue already") {
            let queue = ArcRun::at(&trace, step - 1).unwrap().queue;
            assert!(queue.iter().any(|arc| detail.contains(&trace.problem.arc(&trace.network, arc))), "{detail}");
            remarks += 1;
        }
    }
    assert!(remarks > 0);
}

#[test]
fn the_advice_on_arcs_follows_the_rule_of_the_queue() {
    let advice = |strategy| {
        let trace = run_of("exam-chain", strategy);
        let question = questions_on(&trace, Topic::ArcsBack).next().unwrap();
        let wrong = *question.options.iter().find(|pick| !question.answer.contains(pick)).unwrap();
        let mut quiz = answered(&trace, &question, &[wrong]);
        quiz.finish();
        text_of(&quiz.explanation(&trace))
    };
    assert_has(advice("mac+arcs"), "except Y → X");
    assert_has(advice("mac+arcs=berkeley"), "Y → X too");

    for (strategy, has_exception) in [("mac+arcs", true), ("mac+arcs=listed", true), ("mac+arcs=berkeley", false)] {
        let trace = run_of("exam-chain", strategy);
        let code = Pseudocode::at(&trace, &Moment::at(&trace, 1));
        assert_eq!(code.lines.iter().any(|line| line.text.contains("except (Y, X)")), has_exception);
    }
}

#[test]
fn plain_backtracking_counts_legal_values_and_removes_none() {
    let trace = run_of("lecture-4x4", "bt+mrv");
    let question = questions_on(&trace, Topic::NextVar).next().unwrap();
    let quiz = answered(&trace, &question, &[Pick::Var(cell("r4c4"))]);
    assert_has(&quiz.explanation(&trace).lines[0].text, "legal values");

    let trace = run_of("australia", "bt+lcv");
    assert_has(Moment::at(&trace, 0).sentence(&trace).detail, "legal or not");
    assert_has(story(&trace), "LCV: red rules out 2 legal values, green rules out 2 and blue rules out 2");
    assert_has(text_of(&StepView::at(&trace, 1, Stride::Event, None).answer), "Legal values that each rules out");
}

#[test]
fn an_answer_of_nothing_is_told_as_a_statement() {
    let trace = run_of("exam-chain", "mac+arcs");
    let is_idle = |question: &Question| question.answer.contains(&Pick::Nothing);
    let told = |question: &Question, pick| answered(&trace, question, &[pick]).sentence(&trace);

    let idle = questions_on(&trace, Topic::ArcRemoves).find(is_idle).unwrap();
    let var = trace.events.at(idle.answered_at).unwrap().var().unwrap();
    let kept = Pick::Value(var, trace.events.seek(idle.asked_at).domain(var).min().unwrap());
    assert_eq!(told(&idle, Pick::Nothing).text(), "Right: nothing goes.");
    assert_eq!(told(&idle, kept).detail, format!("Nothing goes. Wrong: {}.", kept.in_words(&trace)));

    let busy = questions_on(&trace, Topic::ArcRemoves).find(|question| !is_idle(question)).unwrap();
    assert!(told(&busy, Pick::Nothing).detail.starts_with("Something does go. Missed: "));
}

#[test]
fn a_class_keeps_the_whole_of_a_constraint_that_looks_like_a_direction() {
    let problem = typed("A, B in {\"x. Click\", y}\nA = \"x. Click\" -> B = y");
    let trace = record(problem, "mac+arcs".parse().unwrap(), MAX_EVENTS);
    let question = questions_on(&trace, Topic::ArcRemoves).next().unwrap();
    let shown = Quiz::showing(question, false).sentence(&trace).detail;
    assert_eq!(shown, format!("The constraint is {}.", trace.problem.constraint(ConstraintId(0))));
}

#[test]
fn a_set_up_claims_only_what_its_method_has_done() {
    let set_up = |text: &str, strategy: &str| {
        let trace = record(typed(text), strategy.parse().unwrap(), 100);
        StepView::at(&trace, set_up_end(&trace), Stride::Assignment, None).sentence.detail
    };
    let sum = "A, B, C, D, E, F in 1..9\nA + B + C + D + E + F = 7\nA < B";
    assert_has(set_up(sum, "mac"), "waits");
    assert_eq!(set_up("A, B, C in 1..3\ngiven A = 1\nB != 2\nC != 2\nA != B", "bt"), "No choice has been made yet.");
}

#[test]
fn a_value_that_led_to_a_solution_has_not_failed() {
    let trace = record(Problem::queens(6).unwrap(), "fc+all".parse().unwrap(), MAX_EVENTS);
    let mut solved = 0;
    walk(&trace, |board, event| {
        let tries = board.failed_under(board.path.len());
        if matches!(event, Event::Assign { .. }) && tries.iter().any(|tried| tried.met_solution) {
            assert_has(text_of(&StepView::at(&trace, board.step + 1, Stride::Event, None).answer), "led to a solution");
            solved += 1;
        }
    });
    assert!(solved > 0);
}

#[test]
fn min_conflicts_loses_no_values() {
    let trace = record(Problem::queens(6).unwrap(), Strategy::MIN_CONFLICTS, MAX_EVENTS);
    let last = trace.problem.var_named("Q6").unwrap();
    assert_eq!(text_of(&StepView::at(&trace, 1, Stride::Event, Some(last)).answer), "It has yet to be placed.");
    let board = trace.events.seek(6);
    assert_eq!(explain(&trace, &board, last, board.all_values()).causes, []);
}

#[test]
fn a_drive_gives_the_reason_that_applies() {
    let feedback = |text: &str, name: &str, number: usize| {
        let problem = typed(text);
        let mut drive = Drive::new(problem.clone().into(), None, Visits::PLAIN);
        drive.choose(problem.var_named("A").unwrap(), value(1), true);
        drive.choose(problem.var_named(name).unwrap(), value(number), true);
        drive.feedback.detail
    };
    assert_has(feedback("A, B in 1..3\nC in 1..2\nA != B", "C", 3), "never one of");
    assert_eq!(feedback("A, B, C in 1..3\ngiven C = 1\nA + C != B", "B", 3), "It does not clash with A = 1.");
    assert_has(feedback("A, B, C in 1..3\nA != B\nA + B != C", "C", 3), "B is unassigned too");
    assert_has(
        Drive::new(typed("A, B in 1..2").into(), Some(ArcRule::Textbook), Visits::PLAIN).feedback.text(),
        "click a value",
    );
}
