//! What is particular to a board with boxes. The property tests elsewhere draw Sudokus too.

use crate::support::*;
use futoshiki_tracer::internals::{files::*, formats::*, *};

fn puzzles_in(text: &str, format: Option<Format>) -> Result<FilePuzzles, InputError> {
    read(text, Options { format, ..Options::default() })
}

fn line() -> String {
    sudoku_line(&board("easy-sudoku")).unwrap().trim().to_owned()
}

fn rows(row: impl Fn(&str) -> String) -> String {
    (0..9).map(|index| row(&line()[9 * index..][..9]) + "\n").collect()
}

fn spaced(row: &str) -> String {
    row.replace('.', "0").chars().map(|symbol| format!("{symbol} ")).collect()
}

#[test]
fn a_sudoku_is_read_however_it_is_laid_out() {
    let barred = rows(|row| format!("| {} | {} | {} |\n+-----+-----+-----+", &row[..3], &row[3..6], &row[6..]));
    for text in [
        line(),
        line().replace('.', "0"),
        format!("{}\n{}\n", &line()[..60], &line()[60..]),
        format!("Grid 01\n{}", rows(|row| row.replace('.', "0"))),
        format!("[Puzzle]\r\n# by us\r\n{}", rows(|row| row.replace('.', "x") + "\r")),
        format!("Week 3\n{barred}"),
        barred.replace('|', "│").replace('-', "─").replace('+', "┼"),
    ] {
        assert_eq!(read_bytes(text.clone()).unwrap().into_reading().puzzles, [bundled("easy-sudoku")], "{text}");
    }
    assert_eq!(puzzles_in(&format!("{0}\n{0}\n\n{0}", line()), None).unwrap().puzzles.len(), 3);
}

#[test]
fn a_bare_grid_stays_a_futoshiki_and_says_how_to_make_it_a_sudoku() {
    let tabbed =
        rows(|row| row.chars().map(|symbol| symbol.to_string().replace('.', "")).collect::<Vec<_>>().join("\t"));
    let listed = format!("{:?}", board("easy-sudoku").given_rows()).replace("], ", "],\n ");
    for text in [rows(spaced), tabbed, listed] {
        let reading = puzzles_in(&text, None).unwrap();
        assert_eq!(reading.puzzles, [board("easy-sudoku").with_boxes(None).into()]);
        assert_eq!(reading.guesses.last().unwrap().opposite().flag(), "--format sudoku");
        assert_eq!(puzzles_in(&text, Some(Format::Sudoku)).unwrap().puzzles, [bundled("easy-sudoku")]);
    }
}

#[test]
fn a_mistyped_sudoku_is_refused_at_its_line() {
    let packed = rows(|row| row.replace('.', "0"));
    for (text, number, cause) in [
        (format!("{}{}", &packed[..31], &packed[32..]), 4, "has 8 cells"),
        (format!("{}?{}", &packed[..52], &packed[53..]), 6, "is not a value"),
        (format!("{}\n{}\n", line(), &line()[1..]), 2, "has 80"),
        (format!("{}23", line()), 1, "any rating"),
    ] {
        let error = refusal(text);
        assert_eq!(error.line, Some(number), "{error}");
        assert_has(error.cause, cause);
    }
}

#[test]
fn a_mistyped_futoshiki_of_81_numbers_is_no_sudoku() {
    let text = "0 0 0 0 0\n".repeat(5) + &"0 0 0 1\n".repeat(13) + "0 0 0 9\n";
    assert_eq!(refusal(text).line, Some(19));
}

#[test]
fn no_form_drops_the_boxes() {
    for puzzle in [bundled("easy-sudoku"), Puzzle::from_clues(6, []).with_boxes(Boxes::for_size(6)).into()] {
        // As typed text it has all its groups, but is no longer a board.
        let forms = PuzzleForm::ALL.into_iter().filter(|&form| form != PuzzleForm::Csp);
        let written: Vec<_> = forms.map(|form| form.write(std::slice::from_ref(&puzzle), None).ok()).collect();
        assert_eq!(written.iter().flatten().count(), if puzzle.size() == 9 { 3 } else { 2 });
        for text in written.into_iter().flatten() {
            assert_eq!(read_bytes(text).unwrap().into_reading().puzzles[0], puzzle);
        }
        assert_eq!(crate::links::through_a_link(&puzzle), puzzle);
    }
}

#[test]
fn only_a_sudoku_is_saved_as_version_2() {
    let text = saved_text(&run_of("easy-sudoku", "fc+mrv"), ".ron");
    assert_has(&text, "version: 2,");
    assert_has(saved_text(&lecture(), ".ron"), "version: 1,");
    assert_has(refusal(saved_text(&lecture(), ".ron").replacen("Row(", "Box(", 1)).cause, "this board has none");
}

#[test]
fn a_prune_by_a_box_says_so_and_lights_the_box() {
    let trace = run_of("easy-sudoku", "fc+mrv");
    assert_has(Moment::at(&trace, 0).sentence(&trace).text(), "each row, column and box.");
    let is_off_the_lines = |a: Var, b: Var| a.row() != b.row() && a.column() != b.column();
    let at = events(&trace).iter().position(|event| matches!(*event, Event::Prune { var, reason: Reason::Differ(source), .. } if is_off_the_lines(var, source)));
    let moment = Moment::at(&trace, at.unwrap() as Step + 1);
    assert_has(moment.sentence(&trace).text(), "is in the same box");
    let lit = BoardLook::of_moment(&trace, &moment).lit;
    assert_eq!(board("easy-sudoku").ends_of_group(lit[0]), Some((Cell::new(0, 0), Cell::new(2, 2))));
}

#[test]
fn a_solver_that_forgets_the_boxes_is_asked_about_them() {
    let latin = record(Puzzle::from_clues(4, []), Strategy::FC_NAIVE, MAX_EVENTS);
    let log = saved_text(&latin, ".log").replace("size 4\n", "size 4\nboxes 2 2\n");
    assert_has(report(log, "fc").message, "Do you prune the whole box?");
}

#[test]
fn turning_a_board_turns_its_boxes() {
    let solved = solve(&Puzzle::from_clues(6, []).with_boxes(Boxes::for_size(6)), Strategy::FASTEST, false, u64::MAX);
    let full =
        Puzzle::from_clues(6, solved.solution.unwrap().iter().map(|(var, &value)| Clue::Given(Cell(var), value)));
    for puzzle in full.with_boxes(Boxes::for_size(6)).symmetries() {
        assert_eq!(Problem::from(puzzle).flaw(), None);
    }
}
