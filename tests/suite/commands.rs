//! The program as scripts use it.

use crate::support::*;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use tempfile::TempDir;

struct Folder(TempDir);

struct Ran {
    code: i32,
    out: String,
    messages: String,
}

impl Ran {
    fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_futoshiki"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn feed(&self, line: &str, input: &str) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, messages }
    }

    #[track_caller]
    fn run(&self, line: &str, code: i32) -> Ran {
        let ran = self.feed(line, "");
        assert_eq!(ran.code, code, "{line}: {}", ran.messages);
        ran
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

const CLASH: (&str, &str) = ("clash.txt", "1 1\n0 0\n");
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
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(solved.get(key), Some(value), "{key}"));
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
    #[cfg(target_os = "linux")]
    assert_has(folder.run("convert @lab-4x4 -o /dev/full", 2).messages, "the disk is full");
}

#[test]
fn being_killed_during_a_save_leaves_the_old_file_whole() {
    let folder = Folder::with(&[("run.ron", "old")]);
    let mut child = folder.command("trace @classic-9x9 -o run.ron").spawn().unwrap();
    while std::fs::read_dir(folder.0.path()).unwrap().count() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let left = folder.read("run.ron");
    assert!(left == "old" || left.ends_with(",\n)\n"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("replay @classic-9x9 --max-events 50000").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"));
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
    let faulty = log.replace("backtrack 1 1\n", "");
    let folder = Folder::with(&[("=a.log", &log), ("b.log", &faulty), ("c.log", "\0\0")]);
    let out = folder.run("check =a.log b.log c.log --csv", 2).out;
    let rows: Vec<_> = csv::Reader::from_reader(out.as_bytes()).into_records().map(Result::unwrap).collect();
    let summary: Vec<_> = rows.iter().map(|row| [&row[0], &row[1], &row[4]]).collect();
    assert_eq!(
        summary,
        [["'=a.log", "correct", ""], ["b.log", "fault", "missed-wipeout"], ["c.log", "unreadable", ""]]
    );
    assert_eq!(folder.run("check . --json", 2).records()[1]["step"], 32);
}

#[test]
fn worksheets_for_a_class_differ_and_come_with_a_key() {
    let folder = Folder::with(&[]);
    folder.run("worksheet --size 4 --count 3 -o class.pdf --key key.pdf", 0);
    let key = lopdf::Document::load(folder.0.path().join("key.pdf")).unwrap();
    assert!(key.get_pages().len() >= 3);
    assert_has(folder.run("worksheet -o same.pdf --key same.pdf", 2).messages, "overwrite");
}

#[test]
#[cfg(all(target_os = "linux", feature = "window"))]
fn with_no_display_the_window_says_so_in_one_sentence() {
    let messages = Folder::with(&[]).run("", 2).messages;
    assert_eq!(messages.lines().count(), 1);
    assert_has(messages, "no display");
}
