//! Cutset conditioning, held to brute force.

use crate::brute_force;
use crate::commands::Folder;
use crate::support::*;
use futoshiki_tracer::internals::lesson::{Lesson, PreparedStop};
use futoshiki_tracer::internals::quiz::{Pick, Question, Topic};
use futoshiki_tracer::internals::*;
use proptest::prelude::{Strategy as Arbitrary, any, prop_assert, prop_assert_eq, prop_oneof, proptest};
use serde_json::json;

/// Up to eight variables, with constraints on pairs that may be several to a pair.
pub fn binary_text(seed: u64) -> String {
    const FORMS: [&str; 7] = ["x != y", "x != y", "x <= y", "x + y != 4", "|x - y| != 1", "x < y", "alldiff(x, y, z)"];
    let mut random = Random::new(seed);
    let mut names = ["A", "B", "C", "D", "E", "F", "G", "H"][..3 + random.below(6)].to_vec();
    let mut text = format!("{} in 1..3\n", names.join(", "));
    if random.below(4) == 0 {
        text += "given B = 2\n";
    }
    for _ in 0..1 + random.below(2 * names.len()) {
        random.shuffle(&mut names);
        let form = FORMS[random.below(FORMS.len())];
        text += &(form.replace('x', names[0]).replace('y', names[1]).replace('z', names[2]) + "\n");
    }
    text
}

fn binary_problems() -> impl Arbitrary<Value = Problem> {
    prop_oneof![
        6 => any::<u64>().prop_map(|seed| typed(&binary_text(seed))),
        1 => wild_puzzles(2..=3).prop_map(Problem::from),
    ]
}

/// A graph has no cycle if no edge joins two variables that are connected already.
fn is_a_forest(csp: &Csp, vars: &[Var]) -> bool {
    let mut components: Vec<usize> = (0..vars.len()).collect();
    for a in 0..vars.len() {
        for b in 0..a {
            if csp.constraints().any(|id| csp.scope(id).contains(&vars[a]) && csp.scope(id).contains(&vars[b])) {
                let [old, new] = [components[a], components[b]];
                if old == new {
                    return false;
                }
                components = components.iter().map(|&own| if own == old { new } else { own }).collect();
            }
        }
    }
    true
}

fn unknowns_without(csp: &Csp, cutset: &[Var]) -> Vec<Var> {
    csp.vars.iter().filter(|&var| csp.given(var).is_none() && !cutset.contains(&var)).collect()
}

fn first_smallest_cutset(csp: &Csp) -> Vec<Var> {
    let unknowns = unknowns_without(csp, &[]);
    let subset = |bits: u32| (0..unknowns.len()).filter(|at| bits >> at & 1 == 1).map(|at| unknowns[at]).collect();
    let subsets = (0..1 << unknowns.len()).map(subset);
    let cutsets = subsets.filter(|set: &Vec<Var>| is_a_forest(csp, &unknowns_without(csp, set)));
    cutsets.min_by_key(|set| (set.len(), set.clone())).unwrap()
}

fn run(problem: &Problem, strategy: &str) -> Trace {
    record(problem.clone(), strategy.parse().unwrap(), MAX_EVENTS)
}

fn sentences(trace: &Trace) -> String {
    (0..=trace.steps()).map(|step| format!("{}\n", Moment::at(trace, step).sentence(trace))).collect()
}

/// How a choice is explained under no known ordering, and under the naive one.
const OTHER_ORDERINGS: [&str; 2] = ["It has ", "Naive"];
const TIE: &str = "tie";

#[test]
fn other_runs_have_the_words_that_a_cutsets_run_must_lack() {
    let [unknown, naive] = OTHER_ORDERINGS;
    assert_has(story(&run_of("australia", "fc+naive")), naive);
    // Naive ordering's choices are not those that MRV would make.
    let mrv = run_of("australia", "fc+mrv");
    let mut mislabelled = Trace::new(mrv.problem.clone(), mrv.origin);
    for event in events(&run_of("australia", "fc+naive")) {
        mislabelled.events.push(event);
    }
    assert_has(story(&mislabelled), unknown);
    assert!(questions(&mrv).into_iter().any(|question| question.prompt.to_string().contains(TIE)));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_cutset_is_the_first_of_the_smallest(problem in binary_problems()) {
        let network = problem.network();
        prop_assert_eq!(&network.cutset().vars, &first_smallest_cutset(&network.csp));
        prop_assert!(!network.cutset().is_greedy);
    }

    #[test]
    fn every_solution_is_found_and_no_tree_meets_a_dead_end(problem in binary_problems()) {
        let trace = run(&problem, "cutset+all");
        let cutset = trace.cutset().unwrap();
        let mut found = Vec::new();
        walk(&trace, |board, event| {
            if event == Event::Solution {
                found.push(PerVar::from_fn(board.vars(), |var| board.value(var).unwrap()));
            }
            assert!(!event.is_dead_end() || board.path.iter().all(|choice| cutset.contains(choice.var)));
        });
        let solutions = brute_force::solutions(&problem);
        prop_assert_eq!(found.len(), solutions.len());
        prop_assert!(solutions.iter().all(|solution| found.contains(solution)));
        for event in events(&run(&problem, "cutset+desc")) {
            if let Event::Backtrack { var, .. } = event {
                prop_assert!(cutset.contains(var));
            }
        }
    }

    #[test]
    fn its_runs_are_saved_marked_and_told_as_correct(problem in binary_problems()) {
        let trace = run(&problem, "cutset");
        let loaded = load(saved(&trace, "run.ron"));
        prop_assert_eq!(events(&loaded.trace), events(&trace));
        prop_assert_eq!(verdict_on(&loaded), Verdict::Correct);
        prop_assert_eq!(report(saved(&trace, "run.log"), "cutset").verdict, Verdict::Correct);
        let told = sentences(&trace);
        for objection in crate::replay::DOUBTS.into_iter().filter(|&doubt| doubt != crate::replay::REPEATED).chain(OTHER_ORDERINGS) {
            prop_assert!(!told.contains(objection), "{}", told);
        }
        for question in questions(&trace) {
            prop_assert!(!question.prompt.to_string().contains(TIE));
        }
    }
}

#[test]
fn australia_is_a_chain_and_an_island_without_sa() {
    let trace = run_of("australia", "cutset");
    assert_eq!(trace.problem.names(trace.cutset().unwrap().order()), ["SA", "WA", "NT", "Q", "NSW", "V", "T"]);
    let told = sentences(&trace);
    assert_has(&told, "Without the cutset, SA, no cycle is left. No smaller set would do.");
    assert_has(&told, "Up the tree: NSW is revised against its child, V.");
    assert_has(&told, "Down the tree: NT follows its parent, WA.");
    let mut lit = Vec::new();
    for step in [1, 7, 11] {
        let code = Pseudocode::at(&trace, &Moment::at(&trace, step));
        lit.push(code.lines.iter().rfind(|line| line.is_lit).unwrap().text.trim().to_owned());
    }
    assert_eq!(lit, ["assign(var, value)", "REVISE(parent(X), X)", "assign(X, a value left)"]);
    let slide = exported_text(&trace, export::FileKind::Svg, 7..=7);
    assert_has(&slide, "Cutset lifted out: 2 trees left");
    assert_has(&slide, "= 162");
    assert_has(&slide, "= 2,187");
}

#[test]
fn a_parent_is_revised_by_all_of_the_pairs_constraints_together() {
    let trace = run(&typed("A, B in 1..3\nA <= B\nA != B"), "cutset+desc");
    assert_eq!(trace.counts().backtracks, 0);
    let first = Moment::at(&trace, 1).sentence(&trace).to_string();
    assert_has(&first, "“A ≤ B” and “A ≠ B” must hold, so A loses 3");
}

#[test]
fn a_large_graph_gets_a_greedy_cutset_and_says_so() {
    let trace = record(bundled("classic-9x9"), "cutset".parse().unwrap(), 10);
    assert!(is_a_forest(trace.csp(), &trace.cutset().unwrap().trees));
    assert_has(sentences(&trace), "chosen greedily");
}

#[test]
fn a_log_must_revise_the_trees_and_keep_the_order() {
    let chain = typed("A, B, C in 1..3\nA < B\nB < C");
    let forward_checked = report(saved(&run(&chain, "fc+desc"), "run.log"), "cutset");
    assert_eq!(forward_checked.verdict.fault().unwrap().mistake.name(), "bad-value");
    let cycle = typed("A, B, C in 1..3\nA < B\nB < C\nA != C");
    let unrevised = report(saved(&run(&cycle, "fc"), "run.log"), "cutset");
    assert_has(unrevised.message, "revise each parent against its child");
    let out_of_order = report(saved(&run_of("australia", "fc"), "run.log"), "cutset");
    assert_has(out_of_order.message, "cutset conditioning takes SA next");
}

#[test]
fn the_commands_name_the_cutset_or_refuse() {
    let folder = Folder::with(&[("wide.csp", "A, B, C in 1..3\nA + B = C\n")]);
    let record = &folder.run("solve australia -s cutset+all --json", 0).records()[0];
    assert_eq!([&record["cutset"], &record["solutions"]], [&json!(["SA"]), &json!(18)]);
    folder.run("trace australia -s cutset --steer SA=blue -o run.ron", 0);
    assert_eq!(folder.run("check run.ron --json", 0).records()[0]["passes_as"], "cutset");
    folder.run("trace wide.csp -o wide.ron", 0);
    for (line, cause) in [
        ("solve wide.csp -s cutset", "“A + B = C” is on 3"),
        ("solve australia -s cutset+mrv", "takes only desc and all"),
        ("trace australia -s cutset --steer WA=red -o other.ron", "takes SA next"),
        ("trace australia -s cutset --order WA -o other.ron", "an order of its own"),
        ("worksheet australia -s cutset --form arcs -o sheet.pdf --key key.pdf", "takes mac+arcs"),
        ("check wide.ron --expect cutset", "“A + B = C” is on 3"),
    ] {
        let ran = folder.run(line, 2);
        assert_has(ran.messages + &ran.out, cause);
    }
}

#[test]
fn predict_asks_about_the_last_of_the_cutset() {
    let mut dead_ends_in_trees = 0;
    for seed in 0..150 {
        let trace = run(&typed(&binary_text(seed)), "cutset+all");
        for (step, event) in (1..).zip(events(&trace)) {
            let Event::Assign { var, .. } = event else { continue };
            if !trace.cutset().unwrap().ends_with(Some(var)) {
                continue;
            }
            let asked = |topic| Question::next(&trace, step, None, &[topic]).filter(|own| own.asked_at == step);
            let next = trace.events.after(step).find(|own| !matches!(own, Event::Prune { .. } | Event::Revise { .. }));
            let is_dead = next.unwrap().is_dead_end();
            assert_eq!(asked(Topic::DeadEnd).expect("a dead end is asked").answer, [Pick::DeadEnd(is_dead)].into());
            let Some(question) = asked(Topic::WhatGoes) else { continue };
            assert!(question.mark(&question.answer).is_perfect());
            let board = trace.events.seek(question.answered_at);
            let losses = || board.trail.iter().filter(|loss| loss.step > step);
            assert!(losses().all(|loss| loss.reason.witnesses(loss.var, &trace.network).contains(&var)));
            dead_ends_in_trees += usize::from(is_dead && losses().all(|loss| !board.domain(loss.var).is_empty()));
        }
    }
    assert!(dead_ends_in_trees > 0);
}

#[test]
fn a_lesson_shows_compares_and_asks_under_cutset() {
    let lesson = |stop: &str| Lesson::parse(&format!("(version: 2, stops: [(strategy: \"cutset\", {stop})])"));
    for view in ["Run", "Pair(against: \"fc\", trees: true, shuffles: 2)", "Question(WhatGoes)", "Question(DeadEnd)"] {
        let read = lesson(&format!("bundled: \"australia\", steer: \"SA=blue\", view: {view}")).unwrap();
        assert_eq!(Lesson::parse(&read.text()).unwrap(), read);
        assert!(PreparedStop::new(&read.stops[0].plan).unwrap().clicks() > 1);
    }
    assert_has(lesson("bundled: \"australia\", steer: \"WA=red\"").unwrap_err().cause, "takes SA next");
    assert_has(lesson("bundled: \"two-two-four\"").unwrap_err().cause, "on one or two");
}

#[test]
fn a_fork_may_choose_a_value_but_not_a_variable() {
    let parent = run_of("australia", "cutset");
    let problem = &parent.problem;
    let fork_at = |step, name| {
        let value = problem.value_named("blue").unwrap();
        let decision = Decision { var: problem.var_named(name).unwrap(), value, steered: true };
        let point = fork::choice_point(&parent, step).unwrap();
        let mut fork = fork::Fork::new(parent.clone(), point, decision, Strategy::FC_NAIVE);
        fork.advance(usize::MAX)?;
        fork.recorder.advance(&mut fork.trace, u64::MAX);
        Ok::<_, String>(fork.trace)
    };
    for (step, name) in [(1, "SA"), (11, "WA")] {
        let trace = fork_at(step, name).unwrap();
        assert_eq!((trace.outcome, trace.counts().backtracks), (Outcome::Solved, 0));
        assert_has(sentences(&trace), &format!("{name} = blue"));
        assert_eq!(verdict_on(&load(saved(&trace, "run.ron"))), Verdict::Correct);
        assert_has(fork_at(step, "T").err().unwrap(), &format!("takes {name} next"));
    }
}
