//! Worksheets in each form, read back from their files and held to the run; and problems for a class.

use crate::support::*;
use futoshiki_tracer::internals::export::{Medium, Paper, WorksheetPrinter};
use futoshiki_tracer::internals::problems::{ProblemGenerator, ProblemShape, TeachingPoint};
use futoshiki_tracer::internals::puzzles::{Criteria, GenerationProgress};
use futoshiki_tracer::internals::worksheet::{Exercise, Form, Homework, ProblemSource, Task};
use futoshiki_tracer::internals::*;

fn exercise(problem: Problem, form: Form, strategy: &str, steer: &str) -> Exercise {
    let run =
        RunSpec { problem: problem.into(), strategy: strategy.parse().unwrap(), steering: steer.parse().unwrap() };
    Exercise::new(&run, Task { form, first: None }, "Title".to_owned()).unwrap()
}

fn printed(exercises: &[Exercise], medium: Medium, is_key: bool) -> Vec<u8> {
    let mut printer = WorksheetPrinter::new(exercises.into(), medium, Paper::A4, is_key);
    std::iter::repeat_with(|| printer.advance()).flatten().next().unwrap()
}

/// Each page's text, with no spaces.
fn pages(exercises: &[Exercise], is_key: bool) -> Vec<String> {
    let pdf = lopdf::Document::load_mem(&printed(exercises, Medium::Pdf, is_key)).unwrap();
    pdf.get_pages().keys().map(|&page| pdf.extract_text(&[page]).unwrap().split_whitespace().collect()).collect()
}

/// The table of the LaTeX key under its headings, as plain text. A struck value is left out.
fn key_rows(exercise: &Exercise) -> Vec<Vec<String>> {
    let tex = String::from_utf8(printed(std::slice::from_ref(exercise), Medium::Latex, true)).unwrap();
    let plain = |field: &str| {
        let kept = field.split("\\quad ").filter(|value| !value.contains("\\rlap")).collect::<Vec<_>>().join(" ");
        let kept = kept
            .replace("$\\emptyset$", "∅")
            .replace("$\\to$", "→")
            .replace("\\textcolor{gray}", "")
            .replace("\\textbf", "");
        kept.replace(['{', '}'], "").trim().to_owned()
    };
    let rows = tex.split("\\endhead").nth(1).unwrap().lines().filter_map(|line| line.strip_suffix(" \\\\ \\hline"));
    rows.map(|row| row.split(" & ").map(plain).collect()).collect()
}

/// The board as each assignment leaves it, the set-up first, and whether that is a dead end.
fn settled(trace: &Trace) -> Vec<(Position, bool)> {
    let (mut boards, mut is_open) = (vec![(Position::start(trace.csp(), false), false)], true);
    walk(trace, |before, event| {
        let mut board = before.clone();
        board.apply(&event);
        match event {
            Event::Assign { .. } => (_, is_open) = (boards.push((board, false)), true),
            Event::Backtrack { .. } => is_open = false,
            _ if is_open => *boards.last_mut().unwrap() = (board, event.is_dead_end()),
            _ => {}
        }
    });
    boards
}

fn last_assignment(trace: &Trace, board: &Position) -> String {
    board.path.last().map_or("start".to_owned(), |choice| trace.problem.assignment(choice.var, choice.value))
}

fn digits(trace: &Trace, board: &Position, var: Var) -> String {
    trace.problem.values(board.domain(var)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_key_of_a_table_is_the_run() {
    for name in ["lecture-4x4", "queens-4", "exam-seats"] {
        let (trace, exercise) = (run_of(name, "fc"), exercise(bundled(name), Form::Table, "fc", ""));
        let (rows, boards) = (key_rows(&exercise), settled(&trace));
        assert_eq!(rows.len(), boards.len());
        // The first two rows are worked, and have only what has changed.
        for (row, (board, is_dead)) in rows.iter().zip(&boards).skip(2) {
            let domain = |var| match digits(&trace, board, var) {
                _ if !board.is_open(var) => "–".to_owned(),
                text if text.is_empty() => "∅".to_owned(),
                text => text,
            };
            let domains = boards[0].0.open_vars().map(domain).collect();
            assert_eq!(
                *row,
                [vec![last_assignment(&trace, board)], domains, vec![if *is_dead { "yes" } else { "" }.to_owned()]]
                    .concat()
            );
        }
    }
}

#[test]
fn the_key_of_a_tree_and_of_backtracking_is_the_run() {
    for (form, strategy) in [(Form::Tree, "fc"), (Form::List, "mac+mrv"), (Form::Table, "bt")] {
        let (trace, rows) =
            (run_of("lecture-4x4", strategy), key_rows(&exercise(bundled("lecture-4x4"), form, strategy, "")));
        let boards = settled(&trace);
        let expected: Vec<_> =
            boards[1..].iter().map(|(board, is_dead)| (last_assignment(&trace, board), *is_dead)).collect();
        assert_eq!(rows.iter().map(|row| (row[0].clone(), !row[1].is_empty())).collect::<Vec<_>>(), expected);
        assert!(rows.iter().all(|row| row.len() == 2));
    }
}

#[test]
fn the_key_of_a_crossout_is_the_run() {
    for (name, strategy) in [("queens-8", "fc"), ("lecture-4x4", "fc"), ("exam-seats", "mac")] {
        let (trace, rows) = (run_of(name, strategy), key_rows(&exercise(bundled(name), Form::Crossout, strategy, "")));
        let boards = settled(&trace);
        assert_eq!(rows.len(), trace.csp().unknowns());
        for (row, var) in rows.iter().zip(boards[0].0.open_vars()) {
            assert_eq!(
                (&*row[0], row[row.len() - 1].trim_start_matches("= ")),
                (&*trace.problem.name(var), &*digits(&trace, &boards[2].0, var))
            );
        }
    }
}

#[test]
fn the_key_of_arcs_is_the_run_under_each_rule() {
    for rule in ["mac+arcs", "mac+arcs=berkeley", "mac+arcs=listed"] {
        let (trace, exercise) = (run_of("exam-chain", rule), exercise(bundled("exam-chain"), Form::Arcs, rule, ""));
        let (rows, name) = (key_rows(&exercise), |var| trace.problem.name(var));
        let set_up: Vec<Event> = events(&trace).into_iter().take_while(|event| event.arc().is_some()).collect();
        assert_eq!(rows.len(), set_up.len());
        for (row, event) in rows.iter().zip(set_up) {
            let arc = event.arc().unwrap();
            let removed = if let Event::Prune { values, .. } = event {
                trace.problem.values(values).collect::<Vec<_>>().join(", ")
            } else {
                "–".into()
            };
            assert_eq!(row[..2], [format!("{} → {}", name(arc.var), name(arc.link.other.unwrap())), removed]);
        }
        // Every arc that is taken was in the first queue, or was added.
        let added: usize = rows.iter().map(|row| row[2].matches('→').count()).sum();
        assert_eq!(rows.len(), exercise.rules.last().unwrap().1.to_string().matches('→').count() + added);
    }
}

#[test]
fn a_sheet_is_one_page_in_words_and_lacks_its_answers() {
    for (name, form, strategy, answer) in [
        ("lecture-4x4", Form::Table, "fc", "r2c2=4"),
        ("lecture-4x4", Form::Table, "bt", "r2c2=4"),
        ("australia", Form::Tree, "fc+mrv", "SA=blue"),
        ("queens-4", Form::List, "fc", "Q3=1"),
        ("exam-chain", Form::Arcs, "mac+arcs", "1,2,3,5"),
    ] {
        let exercise = [exercise(bundled(name), form, strategy, "")];
        let (sheet, key) = (pages(&exercise, false), pages(&exercise, true));
        assert_eq!((sheet.len(), key.len()), (1, 1), "{name}");
        assert!(
            key[0].contains(answer)
                && !sheet[0].contains(answer)
                && !sheet[0].contains(VarOrder::Mrv.word())
                && !sheet[0].contains(VarOrder::Naive.word()),
            "{name}"
        );
    }
}

#[test]
fn a_key_explains_its_grey_domains_if_it_has_any() {
    for (strategy, has_grey) in [("fc", true), ("bt", false)] {
        let exercise = [exercise(bundled("australia"), Form::Table, strategy, "")];
        let tex = String::from_utf8(printed(&exercise, Medium::Latex, true)).unwrap();
        assert_eq!(tex.contains("A grey domain"), has_grey, "{strategy}");
        assert_eq!(pages(&exercise, true)[0].contains("Agreydomain"), has_grey, "{strategy}");
    }
}

#[test]
fn a_short_constraint_stays_on_one_line_of_a_sheet() {
    let constraints: Vec<String> = (10..50).map(|gap| format!("A + {gap} + B > C − 1;")).collect();
    let problem = typed(&format!("A, B, C in 1..3\n{} A < B", constraints.join(" ")));
    let pdf = printed(&[exercise(problem, Form::Table, "fc", "")], Medium::Pdf, false);
    let text = lopdf::Document::load_mem(&pdf).unwrap().extract_text(&[1]).unwrap();
    for constraint in constraints {
        assert_has(&text, &constraint);
    }
}

#[test]
fn no_line_of_a_key_starts_with_a_space() {
    let pdf = printed(&[exercise(bundled("zebra"), Form::Crossout, "fc", "Red=1")], Medium::Pdf, true);
    let text = lopdf::Document::load_mem(&pdf).unwrap().extract_text(&[1]).unwrap();
    assert_has(&text, "Norwegian: 1;");
    assert_eq!(text.lines().find(|line| line.starts_with(' ')), None);
}

#[test]
fn a_crossout_is_summed_up_in_one_list() {
    let summary = exercise(typed("A, B, C in 1..3; A < C; B != C"), Form::Crossout, "fc", "A=1").summary.to_string();
    assert_eq!(summary.split(";  ").count(), 3, "{summary}");
}

#[test]
fn every_bundled_problem_has_a_sheet_in_every_form() {
    for entry in library::puzzles() {
        for form in Form::ALL {
            let run = RunSpec::new(bundled(entry.name), form.adapted(Strategy::FC_MRV));
            match Exercise::new(&run, Task { form, first: Some(3) }, entry.name.to_owned()) {
                Ok(exercise) => {
                    assert!((1..=2).contains(&pages(&[exercise], false).len()), "{} as {form:?}", entry.name)
                }
                Err(cause) => {
                    assert!(form == Form::Arcs && cause.contains("first queue"), "{} as {form:?}: {cause}", entry.name)
                }
            }
        }
    }
}

#[test]
fn a_users_text_stays_text_on_a_sheet() {
    let mut exercise = exercise(typed("A, B in {\"\\input{a}\", \"[&%\"}; A != B"), Form::Crossout, "fc", "");
    exercise.title = HOSTILE.to_owned();
    for is_key in [false, true] {
        let tex = String::from_utf8(printed(&[exercise.clone()], Medium::Latex, is_key)).unwrap();
        assert!(!tex.contains("\\input") && tex.contains("\\&\\%") && !tex.contains("<b>"));
    }
}

fn invented(variables: usize, criteria: Criteria, point: TeachingPoint) -> Vec<Problem> {
    let mut generator = ProblemGenerator::new(ProblemShape { variables, values: 4 }, 1, criteria, point);
    let found = std::iter::repeat_with(|| generator.advance()).filter_map(|progress| match progress {
        GenerationProgress::Found(problem) => Some(problem),
        GenerationProgress::Working => None,
        GenerationProgress::GaveUp => panic!("it gave up"),
    });
    found.take(8).collect()
}

#[test]
fn typed_problems_teach_what_is_asked() {
    for problem in invented(
        4,
        Criteria::default(),
        TeachingPoint { arcs: Some(8..=12), put_back: Some(1..=1), ..TeachingPoint::default() },
    ) {
        let trace = record(problem.clone(), "mac+arcs".parse().unwrap(), 500);
        let arcs = events(&trace).iter().take_while(|event| event.arc().is_some()).count();
        assert!((8..=12).contains(&arcs) && arcs == 2 * problem.typed().unwrap().constraints.len() + 1);
    }
    for problem in invented(5, Criteria { backtracks: Some(1..=1), ..Criteria::default() }, TeachingPoint::default()) {
        assert_eq!(record(problem, Strategy::FC_NAIVE, 500).counts().backtracks, 1);
    }
    for problem in invented(
        4,
        Criteria::default(),
        TeachingPoint { is_arc_consistent: true, solutions: Some(0..=0), ..TeachingPoint::default() },
    ) {
        let trace = record(problem, "mac".parse().unwrap(), 500);
        assert!(matches!(events(&trace)[0], Event::Assign { .. }) && trace.outcome == Outcome::Unsolvable);
    }
}

#[test]
fn a_seed_gives_the_same_typed_problem_for_good() {
    let first = &invented(4, Criteria::default(), TeachingPoint::default())[0];
    expect_test::expect![[r#"
        A, B, C, D in 1..4
        A <= B
        A < C
        A < D
        B < C
        B + D <= 5
        |C - D| > 1
    "#]]
    .assert_eq(&first.typed().unwrap().text);
}

#[test]
fn a_class_has_about_equal_work_and_its_key_starts_with_a_summary() {
    for form in Form::ALL {
        let strategy = form.adapted(Strategy::FC_NAIVE);
        let source = ProblemSource::typed(
            ProblemShape { variables: 4, values: 4 },
            3,
            Criteria { strategy, ..Criteria::default() },
            TeachingPoint::default(),
            form,
        );
        let mut homework = Homework::generated(source, 3, strategy, 12, Task { form, first: None });
        let class = loop {
            if let GenerationProgress::Found(class) = homework.advance().unwrap() {
                break class;
            }
        };
        let rows = || class.iter().map(|exercise| exercise.key.rows.len());
        assert!(rows().max().unwrap() - rows().min().unwrap() <= 2, "{form:?}");
        let key = pages(&class, true);
        assert!(
            class
                .iter()
                .all(|exercise| key[0].contains(&exercise.summary.to_string().split_whitespace().collect::<String>())),
            "{form:?}"
        );
        assert!(pages(&class, false).len() == 12 && key.len() <= 8, "{form:?}");
    }
}
