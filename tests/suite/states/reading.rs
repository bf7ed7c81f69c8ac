//! The many ways in which solvers print a state.

use super::solver::{Print, Style};
use super::{PAIR, assert_outcome, outcome, queens};
use crate::support::*;
use futoshiki_tracer::internals::files::{Authored, FileContents, read_bytes};
use futoshiki_tracer::internals::*;

#[test]
fn each_way_to_print_a_state_means_the_same() {
    let log = |state: &str| format!("{PAIR}state {{}} {{'A': [1, 2, 3], 'B': [1, 2, 3]}}\n{state}\n");
    for state in [
        "state {'A': 1} {'A': {1}, 'B': {2}}",
        r#"state {"A": "1", "B": null} {"B": ["2"]}"#,
        "state {A=1} {A=[], B=[2]}",
        "state: assignment={'A': 1}, domains={'B': (2,)}",
        "state OrderedDict([('A', 1)]) defaultdict(<class 'set'>, {'A': set(), 'B': frozenset({2})})",
        "state {'A': np.int64(1)} defaultdict(<function f.<locals>.<lambda> at 0x7f>, {'B': range(2, 3)})",
        "state [ 1. -1.] [array([1]),\n array([2], dtype=int32)]",
        "state [('A', 1)] {'B': deque([2], maxlen=3)}",
        "state {Variable('A'): 1} {<Name.B: 7>: Domain([2])}",
        "state ({'a': 1}, {'b': [2]})",
        "('state', {u'A': 1}, {u'B': [2]})",
        "state [True, False] [[1], [2]]",
        "state 1 -1 {1} {2}",
        "state {A -> 1, } {B -> {2 }, }",
        "\u{1b}[32mstate\u{1b}[0m [1] [[1], [2]]",
    ] {
        assert_outcome(&log(state), "fc", "unjustified-prune", "Line 4: after A = 1, B has lost 3");
    }
}

#[test]
fn a_cell_is_named_as_the_student_names_it() {
    for [first, second] in [["(0, 0)", "(0, 1)"], ["A1", "A2"], ["X11", "X12"], ["V0_0", "V0_1"], ["r1c1", "r1c2"]] {
        let log = format!(
            "size 3\nstate {{}}\nstate {{'{first}': 1}}\nstate {{'{first}': 1, '{second}': 1}}\nstate {{'{first}': 2}}\n"
        );
        assert_outcome(&log, "bt", "skipped-value", second);
    }
}

#[test]
fn a_board_is_read_in_any_shape() {
    for [root, solution] in [
        ["[[1, 0], [0, 0]]", "[[1, 2], [2, 1]]"],
        ["[['1' '.']\n ['.' '.']]", "[['1' '2']\n ['2' '1']]"],
        ["1 0\n0 0", "1 2\n2 1"],
        ["\n1 | 0\n--+--\n0 | 0", "\n1 | 2\n--+--\n2 | 1"],
        ["\n[1, 0]\n[0, 0]", "\n[1, 2]\n[2, 1]"],
        ["1...", "1221"],
        ["{Cell[row=0, col=0]=1}", "{Cell[row=0, col=1]=2, Cell[row=1, col=0]=2, Cell[row=1, col=1]=1}"],
        ["{'A1': '1', 'A2': '12', 'B1': '12', 'B2': '12'}", "{'A1': '1', 'A2': '2', 'B1': '2', 'B2': '1'}"],
    ] {
        assert_outcome(&format!("size 2\ngiven 0 0 1\nstate {root}\nstate {solution}\n"), "fc", "correct", "");
    }
}

#[test]
fn a_picture_of_queens_may_keep_each_to_a_row_or_to_a_column() {
    let states: [&[usize]; 9] = [&[], &[0], &[0, 2], &[0, 3], &[0, 3, 1], &[1], &[1, 3], &[1, 3, 0], &[1, 3, 0, 2]];
    for by_column in [false, true] {
        let picture = |state: &[usize]| {
            let has_queen =
                |row, column| if by_column { state.get(column) == Some(&row) } else { state.get(row) == Some(&column) };
            let row = |row| (0..4).map(|column| if has_queen(row, column) { 'Q' } else { '.' }).collect::<String>();
            format!("state {:?}\n", (0..4).map(row).collect::<Vec<_>>())
        };
        assert_outcome(&format!("queens 4\n{}", states.map(picture).concat()), "bt+naive", "correct", "");
    }
    let drawn_below =
        "queens 4\nstate [0, 0, 0, 0]\nstate [2, 0, 0, 0]\nstate [2, 4, 1, 3]\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n";
    assert_outcome(drawn_below, "bt", "correct", "");
}

#[test]
fn a_print_that_is_not_certain_is_unreadable_and_says_what_to_write() {
    let deep = "[".repeat(5_000) + &"]".repeat(5_000);
    for (state, cause, language) in [
        ("{} {<__main__.Var object at 0x7f>: [1]}", "address", "print("),
        ("[[I@1b6d3586 [Ljava.util.List;@4554617c", "address", "System.out.println("),
        ("0x7ffd5c 0x7ffd60", "address", "std::cout"),
        ("{'Z': 1}", "\"Z\" names no variable", "print("),
        ("{} {'A': [True, True, True], 'B': [True, True, True]}", "not a list of the values", "print("),
        ("{} {'A': [1, ...]}", "\"...\"", "print("),
        ("{Point(x=0, y=1): 1}", "what a Point holds", "print("),
        ("{} {'A': range(0, 99999999999)}", "range", "print("),
        (&deep, "nested", "print("),
    ] {
        let (found, message) = outcome(format!("{PAIR}state {state}\nfailure\n"), "fc");
        assert!(
            found == "unreadable" && message.contains(cause) && message.contains(language),
            "{state:.60}: {message}"
        );
    }
    let bitsets = "size 2\ngiven 0 0 1\nstate [1, 0, 0, 0] [1, 3, 3, 3]\nfailure\n";
    assert_outcome(bitsets, "fc", "unreadable", "line 3");
    let stale = "queens 4\nstate [0, 0, 0, 0]\nstate [0, 0, 0, 0]\nstate [0, 2, 0, 0]\nfailure\n";
    assert_outcome(stale, "bt", "unreadable", "0 seems to stand both");
    assert_outcome(&format!("{PAIR}{}failure\n", "state {}\n".repeat(3)), "bt", "unreadable", "never changes");
    assert_outcome("size 3\ngiven 0 0 1\nstate {'A1': 2}\n", "bt", "unreadable", "another puzzle");
    assert_outcome("size 3\nstate {'A1': 2, 'B2': 2}\nfailure\n", "bt", "unreadable", "State every given");
}

#[test]
fn utf_16_and_debug_lines_and_a_cut_end_are_read() {
    let log = Style::new(Inference::Fc).log(&queens(4)).replace("\nstate", "\nstate space grows\nassign Q1 1\r\nstate");
    let utf_16: Vec<u8> = "\u{feff}".encode_utf16().chain(log.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    assert_eq!(outcome(utf_16, "fc").0, "correct");
    assert_outcome(&log[..log.len() - 5], "fc", "incomplete", "never tried");
}

#[test]
fn the_word_state_alone_does_not_make_a_state_log() {
    let steps = saved_text(&lecture(), ".log");
    let chatty = steps.replace("assign", "state {'depth': 1}\nassign");
    assert_eq!(events(&load(chatty).trace), events(&load(steps).trace));
    assert!(matches!(read_bytes("state, other in 1..3\nstate < other\n"), Ok(FileContents::Puzzles { .. })));
}

#[test]
fn a_state_log_counts_as_work_that_a_save_would_lose() {
    assert_eq!(Authored::of_bytes("mine.log", b"queens 4\nstate {}\n").other_output.as_deref(), Some("state {}"));
}

#[test]
fn a_mangled_log_is_marked_or_refused_and_never_panics() {
    let mut random = Random::new(26);
    let mut outcomes = std::collections::BTreeSet::new();
    for problem in [queens(4), bundled("australia"), generated(3, 1).into()] {
        for print in [Print::Python, Print::Java, Print::AssignmentAlone, Print::DomainsAlone] {
            let log = Style { print, ..Style::new(Inference::Fc) }.log(&problem);
            for _ in 0..25 {
                let bytes = mangled(log.as_bytes(), &mut random);
                outcomes.insert(outcome(bytes.clone(), "mac+mrv-degree").0);
                if let Ok(FileContents::Trace(loaded)) = read_bytes(bytes) {
                    story(&loaded.trace);
                }
            }
        }
    }
    assert!(outcomes.contains("unreadable") && outcomes.len() > 2, "{outcomes:?}");
}
