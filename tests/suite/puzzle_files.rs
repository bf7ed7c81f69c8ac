use crate::support::*;
use futoshiki_tracer::internals::{files::*, formats::*, *};
use proptest::prelude::{any, proptest};
use std::fs;

fn reading(bytes: impl Into<Vec<u8>>) -> Reading {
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
    let signs = signs.map(|(less, greater)| Clue::Sign(Sign { less: cell(less), greater: cell(greater) }));
    Puzzle::from_clues(
        4,
        [Clue::Given(cell("r1c2"), value(2)), Clue::Given(cell("r3c4"), value(1))].into_iter().chain(signs),
    )
}

#[test]
fn every_format_is_known_by_its_content_and_can_be_forced() {
    let mut formats = Vec::new();
    for (name, text) in samples() {
        let format: Format = name.split('.').next().unwrap().parse().unwrap();
        assert!(reading(&*text).puzzles.iter().all(|puzzle| puzzle.is_same_as(&expected(&name))), "{name}");
        let forced = read(&text, Options { format: Some(format), ..Options::default() }).unwrap();
        assert!(forced.puzzles[0].is_same_as(&expected(&name)), "{name}");
        formats.push(format);
    }
    formats.dedup();
    assert_eq!(formats.len(), 13);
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
            assert!(reading(&*bytes).puzzles[0].is_same_as(&expected(&name)), "{name}: {bytes:?}");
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
    assert_eq!(first.puzzles[0].signs(), [Sign { less: cell("r2c2"), greater: cell("r2c3") }]);
    let options = first.guesses.iter().fold(Options::default(), |options, guess| guess.opposite().forced(options));
    let second = read(text, options).unwrap();
    assert_eq!(second.puzzles[0].signs(), [Sign { less: cell("r1c2"), greater: cell("r1c1") }]);
    assert!(second.guesses.is_empty());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back_or_is_refused(wild in wild_puzzles(2..=32), title in any::<Option<String>>(), copies in 1..3usize) {
        let near = |clue: &Clue| !matches!(clue, Clue::Sign(sign) if !sign.less.is_adjacent_to(sign.greater));
        for puzzle in [Puzzle::from_clues(wild.size(), wild.clues().filter(near)), wild] {
            for form in PuzzleForm::ALL {
                match form.write(&vec![puzzle.clone(); copies], title.as_deref()) {
                    Ok(text) => {
                        let puzzles = reading(&*text).puzzles;
                        assert!(puzzles.len() == copies && puzzles.iter().all(|read| read.is_same_as(&puzzle)), "{text}");
                    }
                    Err(cause) => {
                        assert!(matches!(form, PuzzleForm::Drawn | PuzzleForm::Unequal) && !puzzle.signs().is_empty());
                        assert_has(cause, "use pairs or ron");
                    }
                }
            }
        }
    }

    #[test]
    fn proper_puzzles_fit_every_form(size in 3..=7usize, seed in any::<u64>()) {
        let puzzle = generated(size, seed);
        for form in PuzzleForm::ALL {
            assert!(reading(form.write(std::slice::from_ref(&puzzle), None).unwrap()).puzzles[0].is_same_as(&puzzle));
        }
    }
}

#[test]
fn mangled_text_is_refused_or_is_a_puzzle_that_can_be_written_again() {
    let mut random = Random::new(5);
    for (_, text) in samples().iter().cycle().take(20_000) {
        let bytes = mangled(text.as_bytes(), &mut random);
        match read_bytes(bytes.clone()).map(Document::into_reading) {
            Ok(read) => assert_eq!(reading(pairs_text(&read.puzzles[0])).puzzles[0].size(), read.puzzles[0].size()),
            Err(error) => assert!(!error.cause.is_empty() && error.line.is_none_or(|line| line <= bytes.len() + 1)),
        }
    }
}
