use crate::support::*;
use futoshiki_tracer::internals::{files::*, formats::*, *};
use proptest::prelude::{any, proptest};
use std::fs;

fn reading(bytes: impl Into<Vec<u8>>) -> FilePuzzles {
    read_bytes(bytes.into()).unwrap_or_else(|error| panic!("{}", error.report("the text"))).into_reading()
}

/// Each fixture is the same puzzle, under a name that starts with its format.
fn samples() -> Vec<(String, String)> {
    let paths = fs::read_dir(fixture("puzzles")).unwrap().map(|entry| entry.unwrap().path());
    let mut samples: Vec<_> = paths
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap()))
        .collect();
    samples.sort();
    samples
}

fn expected(name: &str) -> Puzzle {
    let signs = [("r1c3", "r1c4"), ("r2c3", "r2c2"), ("r2c1", "r3c1"), ("r4c3", "r3c3")];
    let signs = signs.into_iter().take(if name == "python-list" { 2 } else { 4 });
    let signs = signs.map(|(less, greater)| Clue::Sign(sign(less, greater)));
    Puzzle::from_clues(
        4,
        [Clue::Given(Cell::new(0, 1), value(2)), Clue::Given(Cell::new(2, 3), value(1))].into_iter().chain(signs),
    )
}

#[test]
fn every_format_is_known_by_its_content_and_can_be_forced() {
    let mut formats = Vec::new();
    for (name, text) in samples() {
        let format: Format = name.split('.').next().unwrap().parse().unwrap();
        assert!(reading(&*text).puzzles.iter().all(|puzzle| puzzle.is_same_as(&expected(&name).into())), "{name}");
        let forced = read(&text, Options { format: Some(format), ..Options::default() }).unwrap();
        assert!(forced.puzzles[0].is_same_as(&expected(&name).into()), "{name}");
        formats.push(format);
    }
    formats.dedup();
    assert_eq!(formats.len(), 14);
}

#[test]
fn named_cells_count_from_one_and_need_no_guess() {
    let text = "0 0 0\n0 0 0\n0 0 0\nr1c1 < r1c2\n";
    let from_zero = read(text, Options { base: Some(Base::Zero), ..Options::default() }).unwrap();
    for reading in [reading(text), from_zero] {
        assert_eq!(reading.puzzles[0].board().unwrap().signs(), [sign("r1c1", "r1c2")]);
        assert_eq!(reading.guesses, []);
    }
    for (line, column, cause) in
        [("r0c1 < r1c1", 1, "counting from 1"), ("r3c3 < r3c4", 8, "off the board"), ("r2c2 > r2c2", 8, "itself")]
    {
        let error = refusal(format!("{text}{line}\n"));
        assert_eq!((error.line, error.excerpt()), (Some(5), Some(format!("  {line}\n  {:>column$}", "^"))));
        assert_has(error.cause, cause);
    }
}

#[test]
fn how_a_file_was_saved_changes_nothing() {
    for (name, text) in samples() {
        let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
        let texts = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{}", text.trim_end()),
            text.replace('\n', " \t\n"),
            format!("Week 3\n# from the lab\n{text}\n\n"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            assert!(reading(&*bytes).puzzles[0].is_same_as(&expected(&name).into()), "{name}: {bytes:?}");
        }
    }
}

#[test]
fn a_grid_from_a_spreadsheet_or_a_course_page_reads_like_a_clean_one() {
    for text in [
        ",2\n,\n0,0,1,0",
        "\t2\n\t\n0\t0\t1\t0",
        "0.0,2.0\n0.0,0.0\n0,0,1,0",
        "Lab 3;;;\n0;2;;\n0;0;;\n0;0;1;0",
        "```text\n0 2\n0 0\n0 0 1 0\n```",
    ] {
        assert_eq!(reading(text).puzzles, reading("0 2\n0 0\n0 0 1 0").puzzles, "{text}");
    }
}

#[test]
fn blank_cells_never_shrink_the_board_or_swallow_a_pair() {
    let clean = reading("0 2 0 1\n1 0 2 0\n0 0 0 0\n0 0 0 0").puzzles;
    assert_eq!(reading(",2,,1\n1,,2,\n,,,\n,,,").puzzles, clean);
    assert!(formats::read(";2;;\n;;;\n;;1;\n1;1;2;1", Default::default()).is_err());
}

#[test]
fn a_title_may_end_in_small_numbers_where_it_cannot_be_a_row() {
    for body in ["2\n0 2\n0 0\n".to_owned(), "0 0 0 0 5\n".to_owned() + &"0 0 0 0 0\n".repeat(4)] {
        let titled = reading(format!("Homework 1 2 3\n{body}"));
        assert_eq!((titled.puzzles, titled.title.as_deref()), (reading(body).puzzles, Some("Homework 1 2 3")));
    }
}

const SMALL: &str = "0 2 0 0\n0 0 0 0\n0 0 0 1\n0 0 0 0\n0 2 0 3\n";

#[test]
fn an_ordinary_title_is_kept_whole_and_survives_the_forms_that_hold_one() {
    for title in [
        "5x5 warm-up",
        "4x4",
        "Sheet #12",
        "Futoshiki (grade: hard)",
        "Lab (version: 2) [4 marks]",
        "Size 4",
        "Solution",
        "Backtrack 1 2",
        "1: Warm-up",
        "*** 2nd try ***",
        "The \"hard\" one",
        "Call it \"hard\"",
    ] {
        let read = reading(format!("{title}\n{SMALL}===\n{title}\n{SMALL}"));
        assert_eq!(read.puzzles, [reading(SMALL).puzzles, reading(SMALL).puzzles].concat(), "{title}");
        assert_eq!([read.title_of(0), read.title_of(1)], [Some(title); 2]);
        for form in [PuzzleForm::Drawn, PuzzleForm::Ron] {
            assert_eq!(reading(form.file("out", &read).unwrap()).title_of(1), Some(title));
        }
    }
}

#[test]
fn a_mistyped_first_row_is_no_title() {
    for row in ["0 2 O 0", "0 2 xx 0", "0 2 0 0 oops", "0,2,n/a,0", "0 2 0 zero"] {
        assert_eq!(refusal(SMALL.replacen("0 2 0 0", row, 1)).line, Some(1), "{row}");
    }
}

#[test]
fn each_puzzle_has_its_own_title_or_none() {
    let read = reading(format!("{SMALL}===\nSecond\n{SMALL}===\n{SMALL}===\nFourth\n{SMALL}"));
    let rewritten = [PuzzleForm::Drawn, PuzzleForm::Ron].map(|form| reading(form.file("out", &read).unwrap()));
    for read in rewritten.iter().chain([&read]) {
        assert_eq!([0, 1, 2, 3].map(|index| read.title_of(index)), [None, Some("Second"), None, Some("Fourth")]);
        assert_eq!(read.title.as_deref(), Some("Second"));
    }
    assert_eq!(reading("Set\n2:1,0,0,0\n2:2,0,0,0\n").title_of(1), Some("Set"));
}

#[test]
fn a_separator_may_open_or_close_the_file() {
    assert_eq!(reading(format!("{SMALL}===\n{SMALL}===\n\n")).puzzles.len(), 2);
    assert_eq!(reading(format!("===\n{SMALL}")).puzzles.len(), 1);
    assert_has(refusal("===\n").cause, "no puzzle");
}

#[test]
fn a_byte_that_is_not_utf_8_spoils_only_itself() {
    let read = reading([b"Caf\xe9 \xc5\x81\n", SMALL.as_bytes()].concat());
    assert_eq!(read.title.as_deref(), Some("Caf\u{fffd} Ł"));
    assert!(PuzzleForm::Drawn.file("out", &read).unwrap().starts_with("Caf\u{fffd} Ł\n".as_bytes()));
}

#[test]
fn json_is_one_object_or_a_list_or_one_a_line() {
    let bare = r#"{"size": 2, "givens": [[0, 2], [0, 0]], "less": [[0, 0, 1, 0]]}"#;
    let nested = format!(r#"{{"name": "a #1", "puzzle": {bare}, "solution": [[1, 2], [2, 1]], "unique": null}}"#);
    let loose = r#"{"size": "2", "givens": [[null, 2.0], [0, 0]], "less": [[0, 0, 1, 0]]}"#;
    for text in [format!("{loose}\n{nested} # again\n"), format!("[{nested},\n{bare}]")] {
        assert_eq!(reading(text).puzzles, reading("0 2\n0 0\n0 0 1 0\n===\n0 2\n0 0\n0 0 1 0").puzzles);
    }
}

#[test]
fn faulty_json_is_refused_at_its_line() {
    for (rest, cause) in [
        (r#""givens": [], "cages": [[0, 0]]}"#, "\"cages\""),
        (r#""givens": [], "signs": "r1c1>r1c2"}"#, "\"signs\""),
        (r#""givens": [[0, 3], [0, 0]]}"#, "3 does not fit"),
        (r#""givens": [[0, 1], [0]]}"#, "expected 2 values"),
        (r#""givens": [], "less": [[0, 0, 0, 2]]}"#, "off the board"),
        (r#""givens": [], "less": [[1, 1, 1, 1]]}"#, "itself"),
        (r#""givens": [], "inequalities": [{"cell1": [0, 0], "operator": "=", "cell2": [0, 1]}]}"#, "\"<\" or \">\""),
        (r#""givens": [{"row": 0, "col": 0, "value": 1}, {"row": 0, "col": 0, "value": 2}]}"#, "already given"),
        (r#""givens": [{"row": 0, "value": 1}]}"#, "\"col\""),
        (r#""givens": [[0, 1]"#, "cut short"),
        (r#""givens": [] "less": []}"#, "not JSON"),
    ] {
        let error = refusal(format!("Title\n{{\"size\": 2,\n# a comment\n{rest}"));
        assert_eq!(error.line, Some(4), "{error}");
        assert_has(error.cause, cause);
    }
    // A broken first line is not passed over as a title.
    assert_eq!(refusal("{\"size\": 99, \"givens\": []}\n{\"size\": 2, \"givens\": []}").line, Some(1));
}

#[test]
fn a_file_in_no_known_format_is_no_log_and_is_shown_the_native_form() {
    for text in [
        "size 3\n0 2 0\n0 0 0\n0 0 1\nless 1 0 1 1\nless 0 0 1 0\n",
        "size 3\ngiven 0 1 2\ngiven 2 2 1\ngreater 1 0 1 1\n",
        "size: 2\ngrid:\n - [0, 2]\n - [0, 0]\nsolution:\n - [1, 2]\n - [2, 1]\n",
        "Dear class,\nhere it is.\n",
    ] {
        let error = refusal(text);
        assert!(error.line.is_some(), "{error}");
        let report = error.report("week.txt");
        assert_has(&report, "format may be unknown");
        let example: Vec<_> =
            report.lines().skip_while(|line| !line.contains("counting from 0")).skip(1).take(4).collect();
        assert_eq!(reading(example.join("\n")).puzzles[0].board().unwrap().signs().len(), 1);
    }
}

#[test]
fn a_puzzle_file_holds_what_its_name_says() {
    let read = reading(SMALL);
    let packed = PuzzleForm::Ron.file("a.RON.gz", &read).unwrap();
    assert!(packed.starts_with(&[0x1f, 0x8b]));
    assert_eq!(reading(packed).puzzles, read.puzzles);
    assert_eq!(PuzzleForm::Pairs.file("a.csv", &read).unwrap(), SMALL.replace(' ', ",").as_bytes());
    assert_eq!(PuzzleForm::Pairs.file("set.pdf/a", &read).unwrap(), SMALL.as_bytes());
    for name in ["a.pdf", "a.PNG", "a.log", "a.json.gz", "a.ron", "a.ron.gz", "a.csv"] {
        assert_has(PuzzleForm::Drawn.file(name, &read).unwrap_err(), "end the name in .txt");
    }
}

#[test]
fn leftovers_are_an_error() {
    for (name, text) in samples().into_iter().filter(|sample| sample.0 != "unequal.save") {
        assert!(read_bytes(format!("{text}and then 7 more\n")).is_err(), "{name}");
    }
}

#[test]
fn errors_name_the_line_and_mark_the_place() {
    for (text, line, cause) in [
        ("0 0 0\n0 4 0\n0 0 0", 2, "4"),
        ("0 0 0\n0 0 0\n0 0 0\n0 0 0 7", 4, "off the"),
        ("0 0 0\n0 0 0\n0 0 0\n1 1 1 1", 4, "itself"),
        ("0 0 0\n0 0\n0 0 0", 2, "3"),
        ("O 2 0 0\n0 0 0 0\n0 0 0 1\n0 0 0 0\n0 2 0 3", 1, "\"O\""),
        ("about 0,2,0,0\n0,0,0,0\n0,0,0,1\n0,0,0,0\n0,2,0,3", 1, "about"),
        ("#REF!,2,0,0\n0,0,0,0\n0,0,0,1\n0,0,0,0\n0,2,0,3", 1, "#REF!"),
        ("Lab,,\n,,\n,2,\n1,,\n,,", 2, "blank row"),
        ("5a:0,0", 1, "djacent"),
        ("4de#123", 1, "seed"),
    ] {
        let error = refusal(text);
        assert_eq!(error.line, Some(line), "{error}");
        assert_has(&error.cause, cause);
    }
    assert_eq!(refusal("0 0 0\n0 4 0\n0 0 0").excerpt().unwrap(), "  0 4 0\n    ^");
    assert_has(refusal(format!("{}\n", "0 ".repeat(33)).repeat(33)).cause, "32×32");
    assert!(!refusal("0 0\n0 \u{1b}[2J").report("a\u{7}").contains(['\u{1b}', '\u{7}']));
}

#[test]
fn a_guess_is_stated_and_can_be_switched() {
    let text = "0 0 0\n0 0 0\n0 0 0\n1 1 1 2\n";
    let first = read(text, Options::default()).unwrap();
    assert_eq!(first.puzzles[0].board().unwrap().signs(), [sign("r2c2", "r2c3")]);
    let options = first.guesses.iter().fold(Options::default(), |options, guess| guess.opposite().forced(options));
    let second = read(text, options).unwrap();
    assert_eq!(second.puzzles[0].board().unwrap().signs(), [sign("r1c2", "r1c1")]);
    assert!(second.guesses.is_empty());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back_or_is_refused(wild in wild_puzzles(2..=32), title in any::<Option<String>>(), copies in 1..3usize) {
        let near = |clue: &Clue| !matches!(clue, Clue::Sign(sign) if !sign.less.is_adjacent_to(sign.greater));
        for puzzle in [Puzzle::from_clues(wild.size(), wild.clues().filter(near)), wild] {
            for form in PuzzleForm::ALL.into_iter().filter(|&form| form != PuzzleForm::Csp) {
                match form.write(&vec![puzzle.clone().into(); copies], title.as_deref()) {
                    Ok(text) => {
                        let puzzles = reading(&*text).puzzles;
                        assert!(puzzles.len() == copies && puzzles.iter().all(|read| read.is_same_as(&puzzle.clone().into())), "{text}");
                    }
                    Err(cause) => {
                        let has_no_place_for_a_sign = matches!(form, PuzzleForm::Drawn | PuzzleForm::Unequal) && !puzzle.signs().is_empty();
                        assert!(has_no_place_for_a_sign || form == PuzzleForm::Sudoku);
                        assert_has(cause, "use pairs or ron");
                    }
                }
            }
        }
    }

    #[test]
    fn proper_puzzles_fit_every_form(size in 3..=7usize, seed in any::<u64>()) {
        let puzzle = generated(size, seed);
        for form in PuzzleForm::ALL.into_iter().filter(|form| !matches!(form, PuzzleForm::Sudoku | PuzzleForm::Csp)) {
            let problem = Problem::from(puzzle.clone());
assert!(reading(form.write(std::slice::from_ref(&problem), None).unwrap()).puzzles[0].is_same_as(&problem));
        }
    }
}

#[test]
fn mangled_text_is_refused_or_is_a_puzzle_that_can_be_written_again() {
    let (mut random, mut opened) = (Random::new(5), 0);
    for (_, text) in samples().iter().cycle().take(20_000) {
        let bytes = mangled(text.as_bytes(), &mut random);
        let shown = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        match read_bytes(bytes) {
            Ok(FileContents::Trace(_) | FileContents::Lesson(_)) => panic!("this was taken for a log:\n{shown}"),
            Ok(FileContents::Puzzles { reading: read, .. }) => {
                assert_eq!(reading(PuzzleForm::Pairs.file("out", &read).unwrap()).puzzles, read.puzzles, "{shown}");
                opened += 1;
            }
            Err(InputError { line: Some(line), cause, .. }) => {
                assert!((1..=shown.split('\n').count()).contains(&line), "line {line}: {cause}\n{shown}");
            }
            Err(error) => assert!(shown.trim().is_empty() || shown.contains('\0'), "no line in {error}:\n{shown}"),
        }
    }
    assert!((1_000..19_000).contains(&opened), "{opened} opened, so one side was hardly tested");
}
