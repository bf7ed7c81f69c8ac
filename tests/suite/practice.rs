use crate::brute_force::{self, Definition, agrees};
use crate::support::*;
use futoshiki_tracer::internals::{drive::*, fork::*, quiz::*, *};
use proptest::prelude::{any, prop_assume, proptest};
use proptest::sample::Index;

fn question(trace: &Trace, step: Step, topic: Topic) -> Question {
    Question::next(trace, step, None, &[topic]).unwrap()
}

/// What goes from `board` if the arcs are revised in a random order, up to the first empty domain unless the visit must finish.
fn pruned_in_random_order(trace: &Trace, mut board: Position, seed: u64) -> Picks {
    let (inference, latest) = (trace.inference().unwrap_or_default(), board.path.last().unwrap().var);
    let (mut random, mut picks) = (Random::new(seed), Picks::new());
    let definition = Definition::of(&trace.problem);
    let visits = trace.visits();
    loop {
        let is_dead = board.open_vars().any(|var| board.domain(var).is_empty());
        let goes = |var: Var, value: Value| {
            let is_due = |scope: &[Var]| {
                let open: Vec<Var> =
                    scope.iter().copied().filter(|&other| other != var && board.is_open(other)).collect();
                match open[..] {
                    [] => scope.contains(&latest),
                    [single] => visits.singles && !is_dead && board.domain(single).len() == 1,
                    _ => false,
                }
            };
            let mut due = definition.on(var).filter(|constraint| inference.cascades() || is_due(&constraint.scope));
            due.any(|constraint| !constraint.supports(&board, var, value))
                || inference == Inference::Gac && !definition.fits_its_groups(&board, var, value)
        };
        let losses = board
            .open_vars()
            .map(|var| (var, board.domain(var).into_iter().filter(|&value| goes(var, value)).collect()));
        let losses: Vec<(Var, Domain)> = losses.filter(|loss: &(Var, Domain)| !loss.1.is_empty()).collect();
        if losses.is_empty() {
            return picks;
        }
        let (var, values) = losses[random.below(losses.len())];
        picks.extend(values.into_iter().map(|value| Pick::Value(var, value)));
        board.apply(&Event::Prune { var, values, reason: Reason::Unstated });
        if board.domain(var).is_empty() && !visits.finish {
            return picks;
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_fork_repeats_its_parent_then_passes_marking(Run(parent) in runs(), at in any::<[Index; 3]>()) {
        let point = choice_point(&parent, step_of(&parent, at[0]));
        prop_assume!(point.is_some() && parent.outcome != Outcome::Limit);
        let board = parent.events.seek(point.unwrap());
        let var = *at[1].get(&board.open_vars().collect::<Vec<_>>());
        let value = *at[2].get(&Vec::from_iter(board.domain(var)));
        let mut fork = Fork::new(parent.clone(), board.step, Decision { var, value, steered: true }, Strategy::FC_NAIVE);
        let step = std::iter::repeat_with(|| fork.advance(7).unwrap()).flatten().next().unwrap();
        fork.recorder.advance(&mut fork.trace, u64::MAX);
        assert_eq!(events(&fork.trace)[..board.step as usize], events(&parent)[..board.step as usize]);
        assert!(matches!(fork.trace.events.at(step), Some(Event::Assign { var: c, steered: true, .. }) if c == var));
        assert_eq!(fork.trace.outcome, parent.outcome);
        assert_eq!(mark(&load(saved(&fork.trace, ".ron")), Expectation::of(parent.strategy())).unwrap().verdict, Verdict::Correct);
    }

    #[test]
    fn a_quiz_asks_only_what_the_board_goes_on_to_show(Run(trace) in runs()) {
        for question in questions(&trace).take(40) {
            let [asked, answered] = [question.asked_at, question.answered_at].map(|step| trace.events.seek(step));
            assert!(question.mark(&question.answer).is_perfect() && !question.mark(&Picks::new()).is_perfect());
            for &pick in &question.answer {
                match pick {
                    Pick::Value(var, value) => assert_ne!(asked.domain(var).contains(value), answered.domain(var).contains(value)),
                    Pick::Var(var) => assert!(asked.is_open(var) && !answered.is_open(var)),
                    Pick::Arc(arc) => assert!(ArcRun::at(&trace, question.asked_at).unwrap().queue.holds(arc) && !ArcRun::at(&trace, question.asked_at - 1).unwrap().queue.holds(arc)),
                    Pick::Nothing => assert_eq!(asked.counts.pruned, answered.counts.pruned),
                    Pick::DeadEnd(dead) => {
                        assert_eq!(dead, answered.counts.dead_ends() > asked.counts.dead_ends());
                        assert!(asked.open_vars().all(|var| !asked.domain(var).is_empty()), "the board tells");
                    }
                }
            }
        }
    }

    #[test]
    fn every_assignment_of_our_own_runs_can_be_asked_about(Run(trace) in runs(), at in any::<Index>()) {
        let board = trace.events.seek(step_of(&trace, at));
        if let Some(choice) = board.path.last().filter(|_| trace.outcome != Outcome::Limit && trace.arc_rule().is_none()) {
            assert_eq!(question(&trace, choice.step, Topic::DeadEnd).asked_at, choice.step);
            if let Some(Event::Prune { .. }) = trace.events.at(choice.step + 1) {
                assert_eq!(question(&trace, choice.step, Topic::WhatGoes).asked_at, choice.step);
            }
        }
    }

    #[test]
    fn pruning_in_any_order_is_right(Run(trace) in runs(), seed in any::<u64>()) {
        let after = |q: &Question| Question::next(&trace, q.asked_at + 1, None, &[Topic::WhatGoes]);
        for question in std::iter::successors(Question::next(&trace, 0, None, &[Topic::WhatGoes]), after).take(12) {
            let board = trace.events.seek(question.asked_at);
            let picks = pruned_in_random_order(&trace, board, seed);
            assert!(question.mark(&picks).is_perfect(), "at step {}: {picks:?}", question.asked_at);
        }
    }

    #[test]
    fn a_faulty_run_never_marks_a_right_answer_wrong(puzzle in problems(), seed in any::<u64>()) {
        let trace = crate::replay::spoilt(&record(puzzle, Strategy::FC_MRV, 2_000), seed);
        for question in questions(&trace).take(40) {
            let board = trace.events.seek(question.asked_at);
            let right = match question.topic {
                Topic::WhatGoes => pruned_in_random_order(&trace, board, seed),
                Topic::DeadEnd => {
                    let is_empty = |var| legal_values(&trace.network, &board, var).is_empty();
                    let clashes = |choice: &Choice| !legal_values(&trace.network, &board, choice.var).contains(choice.value);
                    [Pick::DeadEnd(board.open_vars().any(is_empty) || board.path.iter().any(clashes))].into()
                }
                _ => continue,
            };
            assert!(question.mark(&right).is_perfect(), "at step {}: {right:?}", question.asked_at);
        }
    }

    #[test]
    fn a_drives_hints_are_true_of_the_puzzle(puzzle in problems(), seed in any::<u64>()) {
        let (all, mut random) = (brute_force::solutions(&puzzle), Random::new(seed));
        let mut drive = Drive::new(puzzle.clone().into(), None, Visits::PLAIN);
        for _ in 0..150 {
            drive.hint();
            let (board, hint) = (drive.trace.events.end().clone(), drive.feedback.to_string());
            let possible: Vec<_> = all.iter().filter(|solution| agrees(solution, &board.path)).collect();
            assert!(!hint.contains("no solution") || all.is_empty(), "{hint}");
            assert!(!hint.contains("Hint: Undo") || possible.is_empty(), "{hint}");
            if drive.trace.outcome != Outcome::Limit {
                break;
            }
            let hinted = puzzle.var_named(&drive.feedback.parts[1]).ok();
            if let Some(var) = hinted.filter(|_| hint.contains("Stay with")) {
                assert!(possible.iter().all(|solution| drive.feedback.detail.contains(&puzzle.value(solution[var]))));
            }
            let open: Vec<Var> = board.open_vars().collect();
            match hinted.filter(|_| random.below(4) > 0) {
                Some(var) => {
                    let var = if random.below(5) > 0 { var } else { open[random.below(open.len())] };
                    let values = Vec::from_iter(board.domain(var));
                    drive.choose(var, values[random.below(values.len())], false);
                }
                None => drive.undo(),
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
    let second = question(&blank, 1, Topic::NextVar);
    assert!(second.mark(&[Pick::Var(cell("r3c1"))].into()).is_perfect());
    assert!(!second.mark(&[Pick::Var(cell("r3c3"))].into()).is_perfect());
}

#[test]
fn driving_as_the_solver_does_gives_the_solvers_counts() {
    let (trace, mut drive) = (lecture(), Drive::new(bundled("lecture-4x4").into(), None, Visits::PLAIN));
    for event in events(&trace) {
        match event {
            Event::Assign { var, value, .. } => drive.choose(var, value, false),
            Event::Backtrack { .. } => drive.undo(),
            _ => {}
        }
    }
    assert_eq!((drive.trace.outcome, drive.trace.events.end().counts), (Outcome::Solved, trace.events.end().counts));
}

#[test]
fn pruning_by_hand_gets_feedback_on_each_click() {
    let mut drive = Drive::new(Puzzle::from_clues(2, []).into(), None, Visits::PLAIN);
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

#[test]
fn an_undo_is_no_failure() {
    let mut drive = Drive::new(bundled("lecture-4x4").into(), None, Visits::PLAIN);
    drive.choose(cell("r1c1"), value(1), false);
    drive.undo();
    assert_has(drive.feedback.to_string(), "r1c1 can still be 1");
    drive.hint();
    assert_has(drive.feedback.to_string(), "Hint: Try r1c3");
    let tree = Tree::at(&drive.trace, &Moment::at(&drive.trace, drive.step()), &Default::default());
    assert_eq!(tree.nodes[1].kind, NodeKind::Undone);
}

#[test]
fn a_drive_that_fails_every_value_learns_that_there_is_no_solution() {
    let signs = [("r1c1", "r1c2"), ("r2c1", "r2c2")].map(|(a, b)| Clue::Sign(sign(a, b)));
    let mut drive = Drive::new(Puzzle::from_clues(2, signs).into(), None, Visits::PLAIN);
    drive.choose(cell("r1c1"), value(2), false);
    drive.undo();
    drive.choose(cell("r1c1"), value(1), false);
    drive.choose(cell("r2c1"), value(2), false);
    drive.undo();
    drive.undo();
    drive.hint();
    assert_has(drive.feedback.to_string(), "There is no solution");
}

#[test]
fn only_an_ordering_with_ties_speaks_of_them() {
    let how = |strategy| question(&run_of("lecture-4x4", strategy), 0, Topic::NextVar).prompt.detail;
    assert_eq!([how("naive"), how("mrv")], ["Click it.", "Click it. Any tie is right."]);
}

#[test]
fn a_wipeout_does_not_excuse_a_wrong_prune_or_stopping_short() {
    for strategy in ["fc", "mac"] {
        let trace = run_of("mac-wins-5x5", strategy);
        let all = questions(&trace).filter(|question| question.topic == Topic::WhatGoes);
        for question in all.take(20) {
            let board = trace.events.seek(question.asked_at);
            let latest = board.path.last().unwrap();
            let mut picks = question.answer.clone();
            picks.insert(Pick::Value(latest.var, latest.value));
            assert_eq!(question.mark(&picks).wrong.len(), 1);
            assert!(!question.mark(&Picks::new()).is_perfect());
        }
    }
}

#[test]
fn a_question_is_scored_once_and_only_if_attempted() {
    let (trace, mut quiz) = (lecture(), Quiz::on(&[Topic::NextVar]));
    quiz.resume(&trace, 0);
    quiz.forward(&trace);
    assert_eq!(quiz.score(), Score::default());
    quiz.forward(&trace);
    for name in ["r4c4", "r1c3"] {
        quiz.pick(Pick::Var(cell(name)));
        quiz.forward(&trace);
        assert_eq!(quiz.marks().unwrap().is_perfect(), name == "r1c3");
        quiz.back();
    }
    assert_eq!(quiz.score(), Score { right: 0, attempted: 1 });
    quiz.back();
    assert_eq!(quiz.step(), Some(16));
}

#[test]
fn starting_again_leaves_a_way_back_to_the_score() {
    let (trace, mut quiz) = (lecture(), Quiz::on(&[Topic::DeadEnd]));
    quiz.resume(&trace, 29);
    quiz.pick(Pick::DeadEnd(true));
    let (score, step) = (quiz.score(), quiz.step());
    assert_eq!(score, Score { right: 1, attempted: 1 });
    quiz.start_again(&trace);
    quiz.start_again(&trace);
    assert_eq!((quiz.score(), quiz.score_put_aside()), (Score::default(), Some(score)));
    quiz.bring_back();
    assert_eq!((quiz.score(), quiz.step()), (score, step));
}

fn after_a_restart(trace: &Trace, quiz: &Quiz) -> Quiz {
    Quiz::resumed(trace, ron::from_str(&ron::to_string(&quiz.progress()).unwrap()).unwrap())
}

#[test]
fn a_quiz_comes_back_where_it_was_left_however_it_was_left() {
    let trace = lecture();
    let ways: [fn(&mut Quiz); 3] = [|_| {}, Quiz::pause, Quiz::finish];
    for answered in 0..questions(&trace).count() {
        for leave in ways {
            let mut quiz = Quiz::default();
            quiz.resume(&trace, 0);
            for _ in 0..answered {
                quiz.pick(*quiz.question().unwrap().answer.first().unwrap());
                if quiz.marks().is_none() {
                    quiz.forward(&trace);
                }
                quiz.forward(&trace);
            }
            let asked_at = quiz.step();
            leave(&mut quiz);
            let is_finished = quiz.step().is_some() && quiz.question().is_none();
            let again = after_a_restart(&trace, &quiz);
            assert_eq!(again.step(), asked_at);
            assert_eq!(again.question().is_none(), is_finished);
            assert_eq!(again.score(), quiz.score());
        }
    }
}

#[test]
fn progress_that_release_1_1_kept_while_paused_goes_on_at_the_next_question() {
    let kept = "(topics:[NextVar],results:{(16,NextVar):Some(true)},earlier:[(16,NextVar)],now:None)";
    let quiz = Quiz::resumed(&lecture(), ron::from_str(kept).unwrap());
    assert_eq!(quiz.score(), Score { right: 1, attempted: 1 });
    assert_eq!(quiz.question().map(|next| next.asked_at), Some(question(&lecture(), 17, Topic::NextVar).asked_at));
}

#[test]
fn a_drives_hints_say_when_to_undo_and_when_there_is_no_solution() {
    let problem = Problem::queens(2).unwrap();
    let first = problem.vars().iter().next().unwrap();
    let mut drive = Drive::new(problem.into(), None, Visits::PLAIN);
    for value in Domain::full(2) {
        drive.choose(first, value, false);
        drive.hint();
        assert_has(drive.feedback.to_string(), "Hint: Undo");
        drive.undo();
    }
    drive.hint();
    assert_has(drive.feedback.to_string(), "no solution");
}
