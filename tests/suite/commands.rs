//! The program as scripts use it.

use crate::support::*;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub struct Folder(TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub messages: String,
}

impl Ran {
    pub fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_futoshiki"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, line: &str, input: &str) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, messages }
    }

    #[track_caller]
    pub fn run(&self, line: &str, code: i32) -> Ran {
        let ran = self.feed(line, "");
        assert_eq!(ran.code, code, "{line}: {}", ran.messages);
        ran
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The status of a command whose reader has gone before it starts.
    fn status_unread(&self, line: &str) -> i32 {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = self.command(line).stdout(writer).output().unwrap();
        let with_a_reader = self.command(line).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), String::from_utf8_lossy(&with_a_reader.stderr), "{line}");
        output.status.code().unwrap()
    }
}

const CLASH: (&str, &str) = ("clash.txt", "1 1\n0 0\n");
const SMALL: &str = "1 0\n0 0\n";
const BROKEN: (&str, &str) = ("broken.txt", "0 0\n0 9\n");

#[test]
fn every_command_has_help_with_an_example() {
    let folder = Folder::with(&[]);
    for name in [
        "",
        "solve",
        "trace",
        "replay",
        "convert",
        "compare",
        "check",
        "generate",
        "export",
        "worksheet",
        "steplog",
        "completions",
    ] {
        assert_has(folder.run(&format!("{name} --help"), 0).out, "Example");
    }
    assert_has(folder.run("completions zsh", 0).out, "worksheet");
}

#[test]
fn solve_reads_standard_input_and_prints_the_grid() {
    let ran = Folder::with(&[]).feed("solve", "1 0\n0 0\n");
    assert_eq!((ran.code, &*ran.out), (0, "1 2\n2 1\n"));
}

#[test]
fn the_promised_json_keys_are_there() {
    let folder = Folder::with(&[]);
    let solved = folder.run("solve @lecture-4x4 -s naive --json", 0).records().remove(0);
    let expected = json!({
        "strategy": "fc+naive", "outcome": "solved", "unique": null,
        "nodes": 20, "backtracks": 7, "pruned": 50, "wipeouts": 3, "conflicts": 0,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(solved.get(key), Some(value), "{key}");
    }
    assert_eq!((&solved["puzzle"]["less"][0], &solved["solution"][0]), (&json!([1, 0, 1, 1]), &json!([1, 2, 4, 3])));
    assert!(solved["seconds"].is_f64() && solved["checks"].is_u64());
    let step = folder.run("replay @lecture-4x4 -s naive --step 48 --why r4c1 --json", 0).records().remove(0);
    assert_eq!((&step["step"], &step["steps"], &step["domains"][3][0]), (&json!(48), &json!(79), &json!([])));
    assert_eq!(step["why"]["causes"].as_array().unwrap().len(), 4);
}

#[test]
fn every_input_is_handled_and_the_highest_status_is_returned() {
    let folder = Folder::with(&[CLASH, BROKEN]);
    let unsolvable = folder.run("solve clash.txt @lab-4x4", 1);
    assert_has(unsolvable.out, "No solution exists.");
    assert_has(unsolvable.messages, "both 1 in row 1");
    let mixed = folder.run("solve broken.txt clash.txt missing.txt @lab-4x4 --json", 2);
    assert_eq!(mixed.records().len(), 2);
    assert_has(mixed.messages, "broken.txt, line 2");
    assert_eq!(folder.run("solve broken.txt @classic-9x9 --max-nodes 5 --json", 3).records()[0]["outcome"], "limit");
}

#[test]
fn a_trace_is_written_whatever_the_outcome_and_converts_both_ways() {
    let folder = Folder::with(&[CLASH]);
    folder.run("trace clash.txt -o clash.ron", 1);
    assert_has(folder.run("replay clash.ron", 0).out, "There is no solution");
    folder.run("trace @classic-9x9 --max-events 500 -o cut.ron.gz", 3);
    assert_eq!(folder.run("replay cut.ron.gz", 0).out.lines().count(), 500);
    folder.run("convert cut.ron.gz -o cut.log", 0);
    folder.run("convert cut.log -o again.ron", 0);
    folder.run("convert again.ron -o again.log", 0);
    assert_eq!(folder.read("cut.log"), folder.read("again.log"));
}

#[test]
fn a_save_that_fails_says_why() {
    let folder = Folder::with(&[]);
    assert_has(folder.run("trace @lab-4x4 -o nowhere/run.ron", 2).messages, "folder does not exist");
    assert_has(folder.run("trace @lab-4x4 -o run.txt", 2).messages, ".ron.gz");
    fs::create_dir(folder.path("taken.txt")).unwrap();
    assert_has(folder.run("convert @lab-4x4 -o taken.txt", 2).messages, "it is a folder");
}

/// Each command has another failure in store, which it would meet first if it started on its work.
#[test]
fn a_missing_folder_is_reported_before_the_work() {
    let folder = Folder::with(&[BROKEN]);
    for line in [
        "trace broken.txt -o nowhere/a.ron",
        "convert broken.txt -o nowhere/a.txt",
        "export broken.txt -o nowhere/a.svg",
        "compare broken.txt --plot nowhere/a.svg",
        "generate --size 2 --count 999 --attempts 1 -o nowhere/a.txt",
        "worksheet broken.txt -o nowhere/a.pdf --key key.pdf",
        "worksheet broken.txt -o sheet.pdf --key nowhere/a.pdf",
    ] {
        let messages = folder.run(line, 2).messages;
        assert_has(&messages, "folder does not exist");
        assert_eq!(messages.lines().count(), 1, "{messages}");
    }
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 1);
}

#[test]
fn an_output_never_overwrites_the_input_under_any_of_its_names() {
    for (line, ending) in [
        ("trace IN -o OUT", "ron"),
        ("export IN -o OUT", "svg"),
        ("compare IN --plot OUT", "svg"),
        ("compare . --plot OUT", "svg"),
        ("worksheet IN -o OUT --key key.pdf", "pdf"),
        ("worksheet IN -o sheet.pdf --key OUT", "pdf"),
        ("trace - -o OUT", "ron"),
    ] {
        let (input, twin) = (format!("in.{ending}"), format!("twin.{ending}"));
        let folder = Folder::with(&[(&input, SMALL)]);
        fs::create_dir(folder.path("sub")).unwrap();
        fs::hard_link(folder.path(&input), folder.path(&twin)).unwrap();
        for output in [input.clone(), format!("sub/../{input}"), twin] {
            let line = line.replace("IN", &input).replace("OUT", &output);
            let ran = folder.command(&line).stdin(File::open(folder.path(&input)).unwrap()).output().unwrap();
            assert_eq!((ran.status.code(), &*folder.read(&output)), (Some(2), SMALL), "{line}");
            assert_has(String::from_utf8_lossy(&ran.stderr), "overwrite the input");
        }
    }
}

#[test]
fn convert_works_in_place_unless_it_would_keep_only_a_part() {
    let (two, run) = (format!("{SMALL}===\n{SMALL}"), saved_text(&lecture(), ".ron"));
    let folder = Folder::with(&[("one.txt", SMALL), ("two.txt", &two), ("run.ron", &run)]);
    folder.run("convert one.txt --to unequal -o one.txt", 0);
    assert_eq!(folder.read("one.txt"), "2:1,0,0,0,\n");
    folder.run("convert run.ron -o run.ron", 0);
    assert_has(folder.run("convert two.txt --index 2 -o two.txt", 2).messages, "other problems");
    assert_has(folder.run("convert run.ron --to ron -o run.ron", 2).messages, "lose its run");
    assert_eq!((folder.read("two.txt"), folder.read("run.ron")), (two, run));
}

#[test]
fn what_is_written_is_what_the_name_says() {
    let folder = Folder::with(&[]);
    for command in ["convert @lab-4x4", "generate --size 4 --count 2"] {
        folder.run(&format!("{command} -o set.ron.gz"), 0);
        let mut text = String::new();
        flate2::read::GzDecoder::new(File::open(folder.path("set.ron.gz")).unwrap()).read_to_string(&mut text).unwrap();
        assert_has(text, "version: 1");
        for (flags, name) in [("", "set.pdf"), ("--to drawn", "set.ron"), ("--to pairs", "set.log")] {
            assert_has(folder.run(&format!("{command} {flags} -o {name}"), 2).messages, name);
            assert!(!folder.path(name).exists());
        }
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through_also_where_its_target_is_missing() {
    let folder = Folder::with(&[("in.txt", SMALL)]);
    fs::create_dir(folder.path("sub")).unwrap();
    std::os::unix::fs::symlink("target.txt", folder.path("sub/link")).unwrap();
    folder.run("convert in.txt -o sub/link", 0);
    assert!(folder.path("sub/link").is_symlink());
    assert_eq!(folder.read("sub/target.txt"), SMALL);
    std::os::unix::fs::symlink("sheet.pdf", folder.path("key.pdf")).unwrap();
    assert_has(folder.run("worksheet in.txt -o sheet.pdf --key key.pdf", 2).messages, "overwrite");
}

#[test]
#[cfg(target_os = "linux")]
fn a_link_to_a_descriptor_adds_to_what_the_shell_opened() {
    let folder = Folder::with(&[("in.txt", SMALL)]);
    std::os::unix::fs::symlink("/proc/self/fd/1", folder.path("link")).unwrap();
    // As in `{ echo before; futoshiki ...; echo after; } > all.txt`.
    let mut all = File::create(folder.path("all.txt")).unwrap();
    all.write_all(b"before\n").unwrap();
    assert!(folder.command("convert in.txt -o link").stdout(all.try_clone().unwrap()).status().unwrap().success());
    all.write_all(b"after\n").unwrap();
    assert_eq!(folder.read("all.txt"), format!("before\n{SMALL}after\n"));
    assert_eq!(folder.run("convert in.txt -o link", 0).out, SMALL);
}

#[test]
fn being_killed_during_a_save_leaves_the_old_file_whole() {
    let folder = Folder::with(&[("run.ron", "old")]);
    let is_writing = || {
        let mut entries = fs::read_dir(folder.path(".")).unwrap().flatten();
        entries.any(|entry| entry.metadata().is_ok_and(|file| file.len() > "old".len() as u64))
    };
    // The file would be over 100 MB, so the kill comes long before its end.
    let mut child = folder.command("trace @classic-9x9 -s bt --max-events 3000000 -o run.ron").spawn().unwrap();
    while !is_writing() {
        assert_eq!(child.try_wait().unwrap(), None, "it ended without writing");
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let left = folder.read("run.ron");
    let is_whole = left == "old" || left.ends_with("steps: 3000000,\n)\n");
    assert!(is_whole, "{} bytes of the new file have replaced the old one", left.len());
}

#[test]
fn a_closed_pipe_does_not_change_the_status() {
    let faulty = saved_text(&lecture(), ".log").replace("backtrack 1 1\n", "assign 3 3 1\n");
    // More results than any buffer holds come before the puzzle that sets the status.
    let many = "2:1,0,0,0\n".repeat(2_000) + "2:1,1,0,0\n";
    let folder = Folder::with(&[CLASH, BROKEN, ("bad.log", &faulty), ("many.txt", &many)]);
    for (line, status) in [
        ("check bad.log", 1),
        ("check bad.log --csv", 1),
        ("solve many.txt --json", 1),
        ("solve clash.txt broken.txt", 2),
        ("compare broken.txt clash.txt", 2),
        ("trace clash.txt -o -", 1),
        ("generate --size 2 --count 999 --attempts 5", 3),
    ] {
        assert_eq!(folder.status_unread(line), status, "{line}");
    }
}

#[test]
fn index_takes_a_puzzle_with_its_own_title() {
    let folder = Folder::with(&[("set.txt", &format!("Easy\n{SMALL}===\nHard\n{SMALL}===\n{SMALL}"))]);
    assert_has(folder.run("trace set.txt --index 2 -o -", 0).out, "title: \"Hard\"");
    assert!(!folder.run("trace set.txt --index 3 -o -", 0).out.contains("title"));
    assert!(folder.run("convert set.txt --index 2 --to drawn -o -", 0).out.starts_with("Hard\n"));
}

#[test]
fn solve_reads_its_own_json() {
    let folder = Folder::with(&[]);
    let first = folder.run("solve @lab-4x4 @first-3x3 --unique --json", 0);
    let puzzles = |ran: &Ran| ran.records().iter().map(|record| record["puzzle"].clone()).collect::<Vec<_>>();
    assert_eq!(puzzles(&folder.feed("solve --json", &first.out)), puzzles(&first));
}

#[test]
fn a_folder_stands_for_its_visible_files_in_order_of_name() {
    let folder = Folder::with(&[("b.txt", SMALL), (".hidden", "?")]);
    for (inner, name) in [("a", "z.txt"), ("__MACOSX", "c.txt"), (".git", "d.txt")] {
        fs::create_dir(folder.path(inner)).unwrap();
        fs::write(folder.path(inner).join(name), SMALL).unwrap();
    }
    let records = folder.run("solve . --json", 0).records();
    let names: Vec<_> = records.iter().map(|record| PathBuf::from(record["name"].as_str().unwrap())).collect();
    assert_eq!(names, ["./a/z.txt", "./b.txt"].map(PathBuf::from));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("replay @classic-9x9 --max-events 50000").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    let with_a_reader = folder.run("replay @classic-9x9 --max-events 50000", 0);
    assert_eq!(String::from_utf8_lossy(&output.stderr), with_a_reader.messages);
}

#[test]
fn compare_counts_the_same_on_any_number_of_threads_and_keeps_going_past_a_bad_file() {
    let folder = Folder::with(&[BROKEN]);
    folder.run("generate --size 5 --count 40 -o set.txt", 0);
    let table = folder.run("compare broken.txt set.txt --threads 1 --max-nodes 100 --plot plot.svg", 2).out;
    assert_eq!(table, folder.run("compare set.txt --threads 4 --max-nodes 100", 0).out);
    assert_has(&table, "≥ 100");
    assert!(roxmltree::Document::parse(&folder.read("plot.svg")).is_ok());
    assert_eq!(folder.run("compare set.txt --csv", 0).out.lines().count(), 81);
    assert_has(folder.run("trace set.txt -o run.ron", 2).messages, "--index");
    folder.run("trace set.txt --index 40 -o run.ron", 0);
}

#[test]
fn check_gives_a_row_for_each_file_of_a_class() {
    let log = saved_text(&lecture(), ".log");
    let faulty = log.replace("backtrack 1 1\n", "assign 3 3 1\n");
    let folder = Folder::with(&[("=a.log", &log), ("b.log", &faulty), ("c.log", "\0\0")]);
    let out = folder.run("check =a.log b.log c.log --csv", 2).out;
    let rows: Vec<_> = csv::Reader::from_reader(out.as_bytes()).into_records().map(Result::unwrap).collect();
    let summary: Vec<_> = rows.iter().map(|row| [&row[0], &row[1], &row[4]]).collect();
    assert_eq!(
        summary,
        [["'=a.log", "correct", ""], ["b.log", "fault", "missed-wipeout"], ["c.log", "unreadable", ""]]
    );
    assert_eq!(folder.run("check . --json", 2).records()[1]["step"], 32);
    assert!(out.starts_with("file,verdict,line,step,fault,message,habits,passes_as,skipped,nodes,text\n"));
    assert_eq!([&rows[0][7], &rows[0][8], &rows[0][9], &rows[1][10]], ["fc+naive", "0", "20", "assign 3 3 1"]);
}

#[test]
fn check_names_habits_and_the_flag_for_a_plain_backtracker() {
    let log = |strategy| saved_text(&run_of("lecture-4x4", strategy), ".log");
    let overwriting = log("fc+naive").replace("backtrack", "# backtrack");
    let folder = Folder::with(&[("over.log", &overwriting), ("plain.log", &log("bt+naive"))]);
    assert_eq!(folder.run("check over.log --json", 0).records()[0]["habits"][0], "overwrites");
    assert_has(folder.run("check plain.log", 1).out, "--expect bt");
}

#[test]
fn steering_makes_the_first_choices_or_says_why_it_cannot() {
    let folder = Folder::with(&[]);
    folder.run("trace @lecture-4x4 -s fc+naive --steer r4c4=1,r2c2=4 -o run.log", 0);
    let narrated = folder.run("replay run.log", 0).out;
    let tries: Vec<_> = narrated.lines().filter_map(|line| Some(&line.split_once("Try ")?.1[..8])).collect();
    assert_eq!(tries[..3], ["r4c4 = 1", "r2c2 = 4", "r1c1 = 1"]);
    folder.run("check run.log", 0);
    for (choice, why) in [("r1c1=2", "pruned"), ("r1c2=2", "already is 2"), ("r5c1=1", "4×4"), ("r1c1", "r2c3=4")] {
        assert_has(folder.run(&format!("replay @lecture-4x4 --steer {choice}"), 2).messages, why);
    }
}

#[test]
fn a_sudoku_goes_through_the_commands() {
    let folder = Folder::with(&[]);
    let solved = folder.run("solve @easy-sudoku --json", 0);
    assert_eq!(solved.records()[0]["puzzle"]["boxes"], serde_json::json!([3, 3]));
    assert_eq!(
        futoshiki_tracer::internals::formats::read(&solved.out, Default::default()).unwrap().puzzles,
        [bundled("easy-sudoku")]
    );
    folder.run("trace @hard-sudoku -s gac+mrv -o run.log", 0);
    folder.run("check run.log --expect gac+mrv", 0);
    assert_has(folder.run("check run.log --expect gac+mrv --puzzle @easy-sudoku", 2).messages, "needs no backtrack");
    assert_has(folder.run("solve @easy-sudoku -s fc+sweeps=2", 2).messages, "sweeps is for a Futoshiki");
}

#[test]
fn a_log_with_no_puzzle_takes_the_one_that_was_set() {
    let log = saved_text(&lecture(), ".log");
    let folder = Folder::with(&[("bare.log", &log[log.find("prune").unwrap()..])]);
    assert_has(folder.run("check bare.log", 2).messages, "--puzzle");
    folder.run("check bare.log --puzzle @lecture-4x4", 0);
    folder.run("convert bare.log --puzzle @lecture-4x4 -o whole.log", 0);
    folder.run("check whole.log", 0);
}

#[test]
fn worksheets_for_a_class_differ_and_come_with_a_key() {
    let folder = Folder::with(&[]);
    folder.run("worksheet --size 4 --count 3 -o class.pdf --key key.pdf", 0);
    assert_has(lopdf::Document::load(folder.path("key.pdf")).unwrap().extract_text(&[1]).unwrap(), "summary");
    // The boxes and signs of each sheet. Its text would differ by the sheet's number alone.
    let pdf = lopdf::Document::load(folder.path("class.pdf")).unwrap();
    let drawing = |page| {
        let content = pdf.get_and_decode_page_content(page).unwrap().operations;
        format!(
            "{:?}",
            content.iter().filter(|operation| ["m", "l", "c"].contains(&&*operation.operator)).collect::<Vec<_>>()
        )
    };
    assert_eq!((pdf.get_pages().len(), pdf.page_iter().map(drawing).collect::<HashSet<_>>().len()), (3, 3));
    fs::create_dir(folder.path("sub")).unwrap();
    assert_has(folder.run("worksheet -o same.pdf --key sub/../same.pdf", 2).messages, "overwrite");
    assert!(!folder.path("same.pdf").exists());
}

#[test]
#[cfg(all(target_os = "linux", feature = "window"))]
fn with_no_display_the_window_says_so_in_one_sentence() {
    let messages = Folder::with(&[]).run("", 2).messages;
    assert_eq!(messages.lines().count(), 1);
    assert_has(messages, "no display");
}

#[test]
fn two_runs_are_exported_side_by_side() {
    let folder = Folder::with(&[("mine.log", &saved_text(&lecture(), ".log"))]);
    folder.run("export @lecture-4x4 -s naive --against mrv --parting -o pair.svg", 0);
    for part in ["Naive", "MRV", "r1c1 = 1", "r1c3 = 4", "1.54"] {
        assert_has(folder.read("pair.svg"), part);
    }
    folder.run("export @lecture-4x4 -s mrv --against mine.log -o pair.pdf", 0);
    // The start, 20 nodes and the end.
    assert_eq!(lopdf::Document::load(folder.0.path().join("pair.pdf")).unwrap().get_pages().len(), 22);
    assert_has(folder.run("export @lab-4x4 --against mine.log -o pair.pdf", 2).messages, "same problem");
    assert_has(folder.run("export @lab-4x4 --against mvr -o pair.pdf", 2).messages, "not a strategy word");
}

#[test]
fn each_student_has_a_puzzle_and_gets_a_page() {
    let folder = Folder::with(&[]);
    for name in ["set", "logs/cy"] {
        fs::create_dir_all(folder.path(name)).unwrap();
    }
    let events = |name| {
        saved_text(&run_of(name, "fc"), ".log")
            .lines()
            .skip_while(|line| !line.starts_with("prune"))
            .collect::<Vec<_>>()
            .join("\n")
            + "\n"
    };
    for (student, puzzle) in [("ana", "lecture-4x4"), ("ana-b", "lab-4x4"), ("cy", "first-3x3"), ("eve", "lab-4x4")] {
        folder.run(&format!("convert @{puzzle} -o set/{student}.txt"), 0);
    }
    let faulty = events("lab-4x4").replacen("assign", "prune 0 0 1 2 3 4 # <script>alert(1)</script>\nassign", 1);
    for (name, text) in [
        ("Ana_12_solver.log", events("lecture-4x4")),
        ("ana_b.log", faulty),
        ("cy/solver.log", events("first-3x3")),
        ("dee.log", events("lab-4x4")),
    ] {
        fs::write(folder.path("logs").join(name), text).unwrap();
    }
    // The second time, the pages of the first are not taken for logs.
    for _ in 0..2 {
        let ran = folder.run("check logs --puzzle set --feedback logs/pages --json", 2);
        let verdicts: Vec<_> = ran.records().iter().map(|record| record["verdict"].clone()).collect();
        assert_eq!(verdicts, ["correct", "fault", "correct", "unreadable"]);
        assert_has(ran.messages, "4 logs: 2 correct, 1 unjustified-prune, 1 unreadable.");
    }
    let page = folder.read("logs/pages/ana_b.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && page.matches("<svg").count() == 2);
    assert_has(folder.read("logs/pages/cy-solver.html"), "Correct");
    assert_has(folder.read("logs/pages/dee.html"), "no puzzle in set is named for it");
    assert_has(folder.read("logs/pages/summary.html"), "<td>unjustified-prune</td><td>1</td>");
    assert_has(folder.read("logs/pages/summary.html"), "Nothing handed in</h2>\n<p>eve.txt</p>");
}

#[test]
fn a_log_of_another_puzzle_is_told_what_differs() {
    let folder =
        Folder::with(&[("me.log", "size 4\ngiven 0 1 2\ngiven 0 3 3\ngiven 2 2 1\nless 1 0 1 1\nassign 0 0 1\n")]);
    assert_has(folder.run("check me.log --puzzle @lecture-4x4", 2).messages, "it lacks r3c1 < r4c1");
}

#[test]
fn mac_is_not_called_all_different_where_there_is_none() {
    let folder = Folder::with(&[]);
    folder.run("trace @exam-chain -s mac+mrv -o me.log", 0);
    assert_has(folder.run("check me.log --expect min-conflicts", 1).out, "--expect mac");
}

#[test]
fn a_sheet_of_arcs_that_remove_nothing_gets_a_warning() {
    let sheet =
        |more: &str| Folder::with(&[]).run(&format!("worksheet @australia --form arcs -o s.tex --key k.tex {more}"), 0);
    assert_has(sheet("").messages, "no arc on this sheet removes a value");
    assert_eq!(sheet("--steer WA=red").messages, "");
}

#[test]
fn many_puzzles_come_out_in_order_on_any_number_of_cores() {
    let folder = Folder::with(&[]);
    let slow = folder.run("convert @classic-9x9 --to unequal -o -", 0).out;
    let quick = folder.run("generate --size 4 --count 40", 0).out;
    fs::write(folder.path("set.txt"), [slow, quick].concat()).unwrap();
    let one_by_one: Vec<_> =
        (1..=41).map(|index| folder.run(&format!("solve set.txt -s fc+mrv --index {index}"), 0).out).collect();
    for threads in [1, 2, 7] {
        assert_eq!(folder.run(&format!("solve set.txt -s fc+mrv --threads {threads}"), 0).out, one_by_one.join("\n"));
    }
}

#[test]
fn a_bundled_name_needs_no_at_sign_unless_a_file_has_that_name() {
    let folder = Folder::with(&[("zebra", SMALL)]);
    for line in [
        "solve @queens-5",
        "trace @australia -o -",
        "replay @lecture-mrv --step 3",
        "convert @australia -o -",
        "compare @first-3x3",
        "check @lecture-mrv --puzzle @lecture-4x4",
        "export @lecture-4x4 --against @lecture-mrv --parting -o pair.svg",
        "worksheet @australia -o sheet.tex --key key.tex",
    ] {
        let bare = folder.run(&line.replace('@', ""), 0).out;
        let marked = folder.run(line, 0).out.replace('@', "");
        assert!(bare.split_whitespace().eq(marked.split_whitespace()), "{line}");
    }
    assert_eq!(folder.run("solve zebra", 0).out, "1 2\n2 1\n");
    assert_has(folder.run("solve austria", 2).messages, "no such file");
    if cfg!(all(target_os = "linux", feature = "window")) {
        assert_has(folder.run("australia", 2).messages, "no display");
    }
}

#[test]
fn a_worksheet_with_no_problem_says_what_it_generated_or_is_refused() {
    let folder = Folder::with(&[]);
    for flags in ["--steer WA=red", "--steer r1c1=1 --size 4", "--index 2", "--colours 3"] {
        folder.run(&format!("worksheet {flags} -o sheet.tex --key key.tex"), 2);
        assert!(!folder.path("sheet.tex").exists(), "{flags}");
    }
    let messages = folder.run("worksheet -o sheet.tex --key key.tex", 0).messages;
    assert_has(messages, "No problem was named, so 1 Futoshiki of 4×4 was generated");
}

#[test]
fn an_unknown_xml_file_is_told_of_the_formats_that_are_read() {
    let instance = "<instance format=\"XCSP3\">\n<var id=\"x\"> 1..3 </var>\n</instance>\n";
    for text in [instance, &format!("<?xml version=\"1.0\"?>\n{instance}"), "<!-- Mine -->\n<games/>\n"] {
        let messages = Folder::with(&[("a.xml", text)]).run("solve a.xml", 2).messages;
        for part in ["no known format", "AIspace", "DIMACS", "typed problems"] {
            assert_has(&messages, part);
        }
    }
}

#[test]
#[cfg(unix)]
fn every_example_in_the_docs_runs() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/examples");
    let output = Command::new("bash").args([script, env!("CARGO_BIN_EXE_futoshiki")]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}
