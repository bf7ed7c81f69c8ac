//! A key is the key of its sheet, a sheet is of the run that was named, and no student gets another's answers.

mod marking;
mod paper;
mod student;

use crate::support::*;
use futoshiki_tracer::internals::*;
use paper::{Made, tables, worksheet, worksheet_of};
use std::collections::{BTreeSet, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use student::{State, Student};

const FORMS: [&str; 5] = ["table", "crossout", "arcs", "tree", "list"];

fn pick<T: Clone>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())].clone()
}

fn some_problem(random: &mut Random) -> Problem {
    let seed = random.below(1 << 30) as u64;
    match random.below(10) {
        0 | 1 => generated(3 + random.below(2), seed).into(),
        2 => {
            puzzles::PuzzleGenerator::with_boxes(4, Boxes::for_size(4), seed, Default::default()).next().unwrap().into()
        }
        3 => bundled(pick(random, &["australia", "queens-4", "queens-5", "exam-chain", "exam-seats"])),
        4 => typed("A, B, C, D in 1..4; A < B; B < C; C != D; A + D > 3; queue (C, B), (D, A), (B, C), (A, D)"),
        _ => typed(&typed_text(seed)),
    }
}

fn some_strategy(random: &mut Random, form: &str, problem: &Problem) -> Strategy {
    let inferences: &[Inference] = match form {
        "arcs" => &[Inference::Mac],
        "crossout" => &Inference::ALL[1..],
        _ => &Inference::ALL,
    };
    let lcv = random.below(3) == 0;
    let desc = random.below(4) == 0;
    let backjumping = random.below(3) == 0;
    let all = random.below(4) == 0;
    let visits = Visits { singles: !backjumping && random.below(2) == 0, finish: random.below(3) == 0 };
    let sweeps = pick(random, &[0, 0, 1, 2]);
    let arcs = (form == "arcs" || random.below(5) == 0).then(|| pick(random, &ArcRule::ALL));
    let inference = InferenceSetting::new(pick(random, inferences), backjumping, sweeps, arcs).with_visits(visits);
    let order = OrderSetting::new(pick(random, &VarOrder::ALL[..3]), None);
    Strategy::from(Backtracking { inference, order, lcv, desc, all }).suited_to(problem)
}

/// Up to two choices that a search can make, at the start or later, and sometimes a variable to take first.
fn some_steering(random: &mut Random, run: &RunSpec) -> Steering {
    let csp = &run.problem.network().csp;
    let vars: Vec<Var> = csp.vars.iter().collect();
    let mut choices: Vec<String> = Vec::new();
    if random.below(3) == 0
        && let Some(&last) = vars.iter().rfind(|&&var| csp.given(var).is_none())
    {
        choices.push(format!("first {}", run.problem.name(last)));
    }
    let wanted = choices.len() + random.below(3);
    for _ in 0..40 {
        let var = pick(random, &vars);
        let value = pick(random, &run.problem.values(csp.declared[var]).collect::<Vec<_>>());
        let choice = format!("{}={value}{}", run.problem.name(var), pick(random, &["", "", "@2", "@3", "@4", "@6"]));
        let steering = [choices.clone(), vec![choice.clone()]].concat().join(",").parse().unwrap();
        if choices.len() < wanted && (RunSpec { steering, ..run.clone() }).start(10_000).is_ok() {
            choices.push(choice);
        }
    }
    choices.join(",").parse().unwrap()
}

/// The domains in the sheet's picture, which the student cannot see: those of the run just before its next step.
fn picture(student: &Student, trace: &Trace, is_of_arcs: bool) -> State {
    let events = events(trace);
    let steered = events.iter().rposition(|event| matches!(event, Event::Assign { steered: true, .. }));
    let step = match steered {
        Some(index) if is_of_arcs => index + 1,
        None if is_of_arcs => events.iter().position(|event| event.arc().is_some()).unwrap(),
        _ => events.iter().position(|event| matches!(event, Event::Assign { .. })).unwrap(),
    };
    let position = trace.events.seek(step as Step);
    let mut state = student.start();
    state.domains = position.vars().iter().map(|var| (var, position.domain(var))).collect();
    if is_of_arcs {
        state.assigned.extend(student.assignments(&student.sheet.rule("Your task")).iter().map(|made| made.0));
    }
    state
}

fn mark(made: &Made, run: &RunSpec, form: &str) {
    let student = Student::new(made, &run.problem);
    let trace = run.record(20_000).unwrap();
    match form {
        "crossout" => marking::mark_crossout(&student),
        "arcs" => marking::mark_arcs(&student, picture(&student, &trace, true)),
        _ => marking::mark_search(&student, || picture(&student, &trace, false)),
    }
}

/// Prints the case, should it fail.
fn set(run: &RunSpec, form: &str, more: &[&str]) -> Made {
    let text = formats::native_text(&run.problem);
    let strategy = run.strategy.to_string();
    let steering = String::from(run.steering.clone());
    let arguments = [&["in", "--form", form, "-s", &strategy, "--steer", &steering], more].concat();
    println!("{arguments:?} on\n{text}");
    worksheet(text, &arguments)
}

fn solve_sheets(form: &str) {
    let cases = std::env::var("FUTOSHIKI_SHEETS").map_or(60, |cases| cases.parse().unwrap());
    let mut random = Random::new(FORMS.iter().position(|&known| known == form).unwrap() as u64);
    let mut solved = 0;
    let mut wrong = 0;
    for _ in 0..cases {
        let problem = some_problem(&mut random);
        let mut run = RunSpec::new(problem.clone(), some_strategy(&mut random, form, &problem));
        run.steering = some_steering(&mut random, &run);
        let first: &[&str] = pick(&mut random, &[&[][..], &[], &["--first", "3"], &["--first", "6"]]);
        let made = set(&run, form, first);
        assert!([0, 2].contains(&made.status), "{}", made.messages);
        if made.status == 0 {
            // One fault seldom comes alone, so every case is tried.
            wrong += usize::from(catch_unwind(AssertUnwindSafe(|| mark(&made, &run, form))).is_err());
            solved += 1;
        }
    }
    assert_eq!(wrong, 0, "of {solved} keys, some do not follow from their sheets");
    assert!(solved > cases / 2, "only {solved} sheets were made");
}

#[test]
fn the_rules_of_a_table_lead_to_its_key() {
    solve_sheets("table");
}

#[test]
fn the_rules_of_a_crossout_lead_to_its_key() {
    solve_sheets("crossout");
}

#[test]
fn the_rules_of_arcs_lead_to_their_key() {
    solve_sheets("arcs");
}

#[test]
fn the_rules_of_a_tree_lead_to_its_key() {
    solve_sheets("tree");
}

#[test]
fn the_rules_of_a_list_lead_to_its_key() {
    solve_sheets("list");
}

fn run_spec(problem: Problem, strategy: &str, steering: &str) -> RunSpec {
    RunSpec { steering: steering.parse().unwrap(), ..RunSpec::new(problem, strategy.parse().unwrap()) }
}

#[test]
fn a_sudokus_degree_counts_its_boxes() {
    let sudoku = Puzzle::from_clues(4, []).with_boxes(Boxes::for_size(4));
    let run = run_spec(sudoku.into(), "fc+mrv-degree", "r1c2=1, r3c3=2");
    mark(&set(&run, "list", &[]), &run, "list");
}

#[test]
fn a_sheet_names_its_givens_only_if_it_has_any() {
    assert_has(worksheet_of("A, B in 1..3; A < B; given A = 1", "in").rule("Given"), "A = 1");
    assert_eq!(worksheet_of("A, B in 1..3; A < B", "in").rule("Given"), "");
}

#[test]
fn a_constraint_too_wide_to_make_consistent_is_refused() {
    let sum = "A, B, C, D, E, F in 0..9\nA + B + C + D + E + F = 52\n";
    for form in FORMS {
        let made = worksheet_of(sum, &format!("in --form {form} -s mac --first 3"));
        assert_eq!(made.status, 2, "{form}");
        assert_has(made.messages, "combinations");
    }
    assert_eq!(worksheet_of(sum, "in --form list -s fc --first 3").status, 0);
}

#[test]
fn the_sheet_of_a_saved_run_is_of_that_run() {
    let mut random = Random::new(1);
    for form in FORMS.repeat(4) {
        let problem = some_problem(&mut random);
        let mut run = RunSpec::new(problem.clone(), some_strategy(&mut random, form, &problem));
        run.steering = some_steering(&mut random, &run);
        let named = set(&run, form, &["--title", "T"]);
        let file = saved(&run.record(2_000).unwrap(), ".ron");
        let opened = worksheet_of(file, &format!("in --form {form} --title T"));
        assert_eq!(opened.status, named.status, "{}", opened.messages);
        assert!(opened.sheet == named.sheet && opened.key == named.key);
    }
}

#[test]
fn a_run_that_the_solver_cannot_repeat_has_no_sheet_and_a_log_has_a_new_one() {
    let mut drive = drive::Drive::new(bundled("lecture-4x4").into(), None, Visits::PLAIN);
    drive.choose(cell("r4c4"), value(1), false);
    let made = worksheet_of(saved(&drive.trace, ".ron"), "in --form list");
    assert_eq!(made.key_rows()[0][0], "r4c4 = 1");
    drive.undo();
    let made = worksheet_of(saved(&drive.trace, ".ron"), "in --form list");
    assert_eq!((made.status, &*made.sheet), (2, ""));
    assert_has(made.messages, "cannot repeat");
    let made = worksheet_of(saved(&drive.trace, ".log"), "in --form list");
    assert_eq!(made.status, 0);
    assert_has(made.messages, "a new run");
}

/// The table of each sheet's key, without the summary.
fn keys(made: &Made) -> Vec<paper::Rows> {
    assert_eq!(made.status, 0, "{}", made.messages);
    tables(&made.key).split_off(1)
}

#[test]
fn no_two_sheets_of_a_class_share_a_key() {
    for form in FORMS {
        let first = if form == "arcs" { 6 } else { 3 };
        for problems in ["--variables 3".to_owned(), format!("--size 3 --first {first}")] {
            let keys = keys(&worksheet_of("", &format!("{problems} --form {form} --count 20 --seed 1")));
            assert_eq!(keys.iter().collect::<HashSet<_>>().len(), 20, "{problems} as {form}");
        }
    }
}

#[test]
fn too_few_keys_are_counted() {
    // The one row is A = 1 or A = 2, but A = 1 is always tried first. It is a dead end, or it is not.
    let made = worksheet_of("", "--variables 4 --form list --first 1 --count 5 --seed 1");
    assert_eq!((made.status, &*made.sheet), (3, ""));
    assert_has(made.messages, "only 2 different keys");
    let made = worksheet_of("1 0\n0 0\n===\n2 0\n0 0\n===\n1 0\n0 0\n", "in");
    assert_eq!((made.status, tables(&made.sheet).len()), (3, 2));
    assert_has(made.messages, "only 2 different keys");
}

#[test]
fn a_puzzle_that_fits_no_sheet_is_passed_over() {
    assert_eq!(keys(&worksheet_of("", "--size 4 --count 30 --form arcs --seed 1")).len(), 30);
}

#[test]
fn a_drawn_seed_is_told_to_the_lecturer_alone_and_makes_the_set_again() {
    for count in [1, 3] {
        let line = format!("--variables 4 --count {count}");
        let made = worksheet_of("", &line);
        let seed = paper::between(&made.messages, "--seed ", " ").expect("no seed is given");
        assert!(made.key.contains(seed) && !made.sheet.contains(seed));
        assert_eq!(worksheet_of("", &format!("{line} --seed {seed}")).key, made.key);
        assert_ne!(worksheet_of("", &line).messages, made.messages);
    }
}

#[test]
fn a_crossouts_sheet_is_the_same_whatever_its_answers() {
    let blanks = ["A < B", "A > B", "A = B + 2"].map(|constraint| {
        let made = worksheet_of(format!("A, B, C in 1..4; {constraint}; B != C"), "in --form crossout -s mac");
        tables(&made.sheet).remove(0)
    });
    assert_eq!(blanks.iter().collect::<BTreeSet<_>>().len(), 1, "{blanks:?}");
}

#[test]
fn a_fragment_has_nothing_that_a_plain_article_in_two_columns_refuses() {
    const PROBLEM: &str = "α, β, Ж in 1..3; α < β; β != Ж";
    const LONG_TABLE: &str = "longtable";
    assert_has(worksheet_of(PROBLEM, "in").key, LONG_TABLE);
    let made = worksheet_of(PROBLEM, "in --fragment");
    for latex in [made.sheet, made.key] {
        assert!(!latex.contains(LONG_TABLE) && !latex.contains('α') && latex.contains("$\\alpha$"));
        assert_has(latex, "\\csname u8:\\detokenize{Ж}");
    }
}

#[test]
fn a_key_of_cutset_conditioning_follows_from_its_sheet() {
    let mut random = Random::new(7);
    let mut solved = 0;
    for seed in 0..40 {
        let problem = if seed % 4 == 0 { some_problem(&mut random) } else { typed(&crate::cutset::binary_text(seed)) };
        let run = RunSpec::new(problem, pick(&mut random, &["cutset", "cutset+desc", "cutset+all"]).parse().unwrap());
        let form = pick(&mut random, &["table", "crossout", "tree", "list"]);
        let made = set(&run, form, &[]);
        assert!([0, 2].contains(&made.status), "{}", made.messages);
        if made.status == 0 {
            mark(&made, &run, form);
            solved += 1;
        }
    }
    assert!(solved > 20, "{solved}");
}

#[test]
fn a_key_of_min_conflicts_follows_from_its_sheet() {
    let mut random = Random::new(8);
    let mut solved = 0;
    for _ in 0..50 {
        let mut run = RunSpec::new(some_problem(&mut random), "min-conflicts".parse().unwrap());
        let problem = run.problem.clone();
        let csp = &problem.network().csp;
        let choice = |var| {
            let value = pick(&mut random, &problem.values(csp.declared[var]).collect::<Vec<_>>());
            format!("{}={value}", problem.name(var))
        };
        let start: Vec<String> = csp.vars.iter().filter(|&var| csp.given(var).is_none()).map(choice).collect();
        run.steering = start.join(",").parse().unwrap();
        let made = set(&run, "table", &[]);
        assert!([0, 2].contains(&made.status), "{}", made.messages);
        if made.status == 0 {
            marking::mark_repair(&Student::new(&made, &problem));
            solved += 1;
        }
    }
    assert!(solved > 25, "{solved}");
}
