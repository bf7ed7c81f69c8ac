//! A class, from its roster to its gradebook.

use crate::commands::Folder;
use crate::support::*;
use futoshiki_tracer::internals::course::{Download, Gradebook, Roster};
use std::fs;
use std::io::{Cursor, Read, Write};

const LAB: &str = "--puzzle lab-4x4 --expect fc+mrv";

pub fn right() -> Vec<u8> {
    saved(&run_of("lab-4x4", "fc+mrv"), ".log")
}

pub fn wrong() -> Vec<u8> {
    saved(&run_of("lab-4x4", "bt+naive"), ".log")
}

pub fn zip_of(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn class(files: &[(&str, Vec<u8>)], roster: &str) -> Folder {
    let folder = Folder::with(&[("class.csv", roster)]);
    fs::write(folder.path("in.zip"), zip_of(files)).unwrap();
    folder
}

/// Each row as its student, verdict and score.
fn rows(folder: &Folder, flags: &str) -> Vec<String> {
    let records = folder.run(&format!("check {flags} --json"), 1).records();
    records
        .iter()
        .map(|row| format!("{} {} {}", row["student"], row["verdict"], row["score"]).replace('"', ""))
        .collect()
}

fn pages(folder: &Folder) -> Vec<(String, bool)> {
    let mut zip = zip::ZipArchive::new(fs::File::open(folder.path("back.zip")).unwrap()).unwrap();
    let page = |index| {
        let mut file = zip.by_index(index).unwrap();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        (file.name().unwrap().into_owned(), text.contains(">Correct</h2>"))
    };
    let count = zip::ZipArchive::new(fs::File::open(folder.path("back.zip")).unwrap()).unwrap().len();
    (0..count).map(page).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Lab (71),Final Score\r\n\
    ,,,,,Manual Posting,,\r\n    Points Possible,,,,,5.00,20.00,(read only)\r\n\
    \"Lee, Ann\",1041,007,al1,\"A, \"\"B\"\"\",3.00,,60\r\n\"Lee, Ann\",1042,008,al2,A,4.00,,80\r\n\
    \"Núñez, Zoë\",1043,009,zn,A,,EX,\r\n\"=Ode, Bo\",1044,010,bo,A,,7.00,\r\n";

#[test]
fn a_canvas_download_fills_in_one_column_and_gives_each_their_own_page() {
    let files = [
        ("leeann_1041_77_me.log", right()),
        ("leeann_1041_78_solver.py", b"state = [0] * 16\n".into()),
        ("leeann_LATE_1042_79_1041_77_me.log", wrong()),
        ("núñezzoë_1043_80_me.log", right()),
        ("12345_1050_81_me.log", right()),
        ("__MACOSX/._leeann_1042_90_me.log", right()),
    ];
    let folder = class(&files, CANVAS);
    let flags = format!("in.zip {LAB} --grades class.csv -o out.csv --feedback back.zip --scores fault=0.25");
    assert_has(folder.run(&format!("check {flags}"), 2).messages, "\"Quiz (70)\" or \"Lab (71)\"");
    let flags = flags + " --column lab";
    let expected = ["1050 correct 1.0", "1041 correct 1.0", "1042 fault 0.25", "1043 correct 1.0", "1044 absent null"];
    assert_eq!(rows(&folder, &flags), expected);
    assert_eq!(folder.read("out.csv"), CANVAS.replace("3.00,,", "3.00,20.00,").replace("4.00,,", "4.00,5.00,"));
    let expected = [("leeann_1041_78", true), ("leeann_1042_79", false), ("núñezzoë_1043_80", true)];
    assert_eq!(pages(&folder), expected.map(|(name, passed)| (format!("{name}_feedback.html"), passed)));

    let ran = folder.run(&format!("check {flags} --csv"), 1);
    assert!(ran.out.starts_with("\u{feff}student,name,score,late,logs,file,verdict,"), "{}", ran.out);
    assert_has(&ran.out, "1042,\"Lee, Ann\",0.25,true,1,");
    assert_has(&ran.out, "1044,\"'=Ode, Bo\",,");
    assert_has(&ran.messages, "Not matched to one student of class.csv: 12345 (1050)");
    assert_has(&ran.messages, "so no score: =Ode, Bo (1044)");

    folder.run(&format!("check in.zip {LAB} --feedback back.zip"), 1);
    assert_eq!(pages(&folder)[0].0, "student12345_1050_81_feedback.html");
    folder.run(&format!("check in.zip {LAB} --grades class.csv --column lab -o class.csv"), 2);
    assert_eq!(folder.read("class.csv"), CANVAS);
}

#[test]
fn a_moodle_download_is_matched_by_number_and_a_group_is_not_taken_for_a_student() {
    let worksheet = "ID;Vollständiger Name;Status;Bewertung;Bestwertung\nTeilnehmer/in7;Zoë Lee;x;;10,00\n\
        Teilnehmer/in8;Zoë Lee;x;;10,00\nTeilnehmer/in9;Bo Ode;x;;10,00\nTeilnehmer/in10;Al_B Cy;x;;10,00\n";
    let files = [
        ("lab/Zoe\u{308} Lee_7_assignsubmission_file/out.txt", utf16(&String::from_utf8(right()).unwrap())),
        ("lab/Zoë Lee_7_assignsubmission_file/old.log", wrong()),
        ("lab/Zoë Lee_8_assignsubmission_file_/Zoë Lee_7_assignsubmission_file/me.log", wrong()),
        ("lab/Team A_9_assignsubmission_file/me.log", right()),
        ("lab/Al_B Cy_10_assignsubmission_file_solver.txt", b"state = [0, 0]\nprint(\"state\", state)\n".into()),
    ];
    let folder = class(&files, worksheet);
    let flags = format!("{LAB} --grades class.csv -o out.csv --column Bewertung --feedback back.zip");
    let expected = ["10 no-log 0.0", "9 correct 1.0", "7 correct 1.0", "8 fault 0.0", "9 absent null"];
    assert_eq!(rows(&folder, &format!("in.zip {flags}")), expected);
    let out = folder.read("out.csv");
    let grades: Vec<_> = out.lines().map(|line| line.split(';').nth(3).unwrap()).collect();
    assert_eq!(grades, ["Bewertung", "10,00", "0,00", "", "0,00"]);
    let expected_pages = [
        ("Al-B-Cy_10_assignsubmission_file_", false),
        ("Zoë-Lee_7_assignsubmission_file", true),
        ("Zoë-Lee_8_assignsubmission_file_", false),
    ];
    assert_eq!(pages(&folder), expected_pages.map(|(name, passed)| (format!("{name}/feedback.html"), passed)));

    for (name, bytes) in &files {
        fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        fs::write(folder.path(name), bytes).unwrap();
    }
    assert_eq!(rows(&folder, &format!("lab {flags}")), expected);
    fs::write(folder.path("canvas.csv"), CANVAS).unwrap();
    assert_has(folder.run("check in.zip --roster canvas.csv", 2).messages, "the download is from Moodle");
}

#[test]
fn a_list_with_other_numbers_matches_only_a_name_that_one_student_has() {
    let roster =
        Roster::read("First name,Last name,ID number\nAnn,Lee,s1\nAnn,Lee,s2\nZoë,Ode,s3\nBo,Cy,5\n".as_bytes());
    let names = ["leeann_3_70_a.log", "odezoe\u{308}_4_71_a.log", "poe_5_72_a.log"];
    let download = Download::of_files(names.map(Into::into).into()).unwrap();
    assert_eq!(roster.unwrap().places_of(&download.owners()).unwrap(), [None, Some(2), None]);
}

#[test]
fn names_that_end_in_one_number_do_not_become_one_student() {
    let files = [("ann_2_1041_77_me.log", right()), ("bo_2_1042_78_me.log", wrong())];
    let folder = class(&files, "Student,ID,SIS Login ID,Lab (1)\n\"Poe, Cy\",2,cp,\n");
    folder.run(&format!("check in.zip {LAB} --grades class.csv --points 1 -o out.csv --feedback back.zip"), 1);
    assert_eq!(folder.read("out.csv"), folder.read("class.csv"));
    assert_eq!(pages(&folder), []);
}

#[test]
fn a_student_gets_their_own_puzzle_or_no_score() {
    let files = [
        ("leeann_1041_77_me.log", right()),
        ("leeann_1042_78_al1.log", right()),
        ("núñezzoë_1043_79_lab_p7_final.log", right()),
        ("odebo_1044_80_me.log", right()),
    ];
    let folder = class(&files, CANVAS);
    fs::create_dir(folder.path("puzzles")).unwrap();
    for name in ["al1", "p7", "80"] {
        folder.run(&format!("convert lab-4x4 -o puzzles/{name}.txt"), 0);
    }
    assert_eq!(
        rows(&folder, "in.zip --puzzle puzzles --roster class.csv"),
        ["1041 correct 1.0", "1042 no-puzzle null", "1043 correct 1.0", "1044 no-puzzle null"]
    );
}

#[test]
fn a_state_log_is_a_log_and_one_with_no_puzzle_has_no_score() {
    let states = "state [[0, 0], [0, 0]]\nstate [[1, 0], [0, 0]]\nstate [[1, 2], [0, 0]]\n\
        state [[1, 2], [2, 0]]\nstate [[1, 2], [2, 1]]\n";
    let files = [
        ("a_1_7_out.txt", format!("size 2\n{states}").into()),
        ("b_2_8_out.txt", b"assign 0 0 1\nassign 0 1 2\n".into()),
    ];
    assert_eq!(rows(&class(&files, ""), "in.zip --expect bt"), ["1 correct 1.0", "2 unreadable null"]);
}

#[test]
fn a_gradebook_keeps_the_encoding_that_excel_gave_it() {
    let text = "Title\r\n\r\nIdentifier\tFull name\tMaximum Grade\tStatus\tGrade\r\nParticipant 7\t\"Zoë\nŠ\"\t10.00";
    let in_1252 = |text: &str| -> Vec<u8> {
        text.chars().map(|symbol| if symbol == 'Š' { 0x8a } else { symbol as u8 }).collect()
    };
    let with_a_mark = |text: &str| format!("\u{feff}{text}").into_bytes();
    for encoded in [utf16 as fn(&str) -> Vec<u8>, in_1252, with_a_mark] {
        let roster = Roster::read(&encoded(text)).unwrap();
        assert_eq!(roster.students[0].label(), "Zoë Š (7)");
        let filled = Gradebook::new(roster, None, None).unwrap().filled(&[Some(0.5)]);
        assert_eq!(filled.bytes, encoded(&format!("{text}\t\t5.00")));
    }
}

#[test]
fn a_bad_roster_or_zip_is_refused_with_its_cause() {
    for (text, cause) in [
        ("ID,Name\r\n1,A\r\n1,B\r\n", "line 3: 1 is on line 2 too"),
        ("ID,Name\n1.04E+11,A\n", "line 2: \"1.04E+11\" is no student's number"),
        ("ID,Name\n1,A\n,B\n", "line 3: \"B\" has no number"),
        ("a,b\n1,2\n", "no list of students"),
    ] {
        assert_has(Roster::read(text.as_bytes()).err().unwrap().to_string(), cause);
    }
    let folder = class(&[("me.log", right())], "");
    assert_has(folder.run("check in.zip", 2).messages, "no file in it is named as Canvas or Moodle");
    fs::write(folder.path("in.zip"), &zip_of(&[("a_1_2_me.log", right())])[..99]).unwrap();
    assert_has(folder.run("check in.zip", 2).messages, "in.zip: ");
}

#[test]
fn a_student_who_joins_late_changes_no_other_sheet() {
    let folder =
        Folder::with(&[("one.csv", "ID,Name\n2,Bo\n3,../Zoë\n"), ("two.csv", "ID,Name\n1,Bo\n2,Bo\n3,../Zoë\n")]);
    let make = |roster: &str, out: &str, seed: u8, code| {
        folder.run(&format!("worksheet --variables 4 --roster {roster} -o {out} --key key.tex --seed {seed}"), code)
    };
    let sheet = |path: &str| fs::read(folder.path(path)).unwrap();
    make("one.csv", "a", 5, 0);
    make("two.csv", "b", 5, 0);
    for name in ["Bo_2.pdf", "Zoë_3.pdf"] {
        assert!(sheet(&format!("a/{name}")) == sheet(&format!("b/{name}")), "{name}");
    }
    let key = folder.read("key.tex");
    assert!(["Key: Bo (1)", "Key: Bo (2)", "Key: ../Zo"].map(|name| key.find(name).unwrap()).is_sorted());
    assert_has(make("two.csv", "a", 6, 2).messages, "has another sheet already");
    assert_eq!(folder.read("key.tex"), key);
    assert_has(make("two.csv", "a", 5, 0).messages, "3 sheets, 1 new");
}

#[test]
fn a_report_that_quotes_a_log_does_not_hide_the_log() {
    let quotation: Vec<u8> = right().split_inclusive(|&byte| byte == b'\n').take(40).flatten().copied().collect();
    let folder = class(&[("leeann_1041_77_me.log", wrong()), ("leeann_1041_78_report.txt", quotation)], CANVAS);
    assert_eq!(rows(&folder, &format!("in.zip {LAB} --scores incomplete=0.5,fault=0.25")), ["1041 fault 0.25"]);
}

#[test]
fn a_number_that_is_added_later_gives_no_second_sheet() {
    let roster = |number| format!("First name,Last name,ID number,Email address\nप्रिया,Lee,{number},p@x.example\n");
    let folder = Folder::with(&[("before.csv", &roster("")), ("after.csv", &roster("S1"))]);
    let command = "worksheet --variables 3 --seed 7 -o sheets --key key.csv --roster";
    folder.run(&format!("{command} before.csv"), 0);
    assert_has(folder.run(&format!("{command} after.csv"), 2).messages, "प्रिया-Lee_p-x-example.pdf");
}

#[test]
fn a_dash_in_moodles_gradebook_is_no_earlier_grade() {
    let roster = Roster::read(b"ID,Name,Lab\n1,Ann,-\n2,Bo,3\n").unwrap();
    let filled = Gradebook::new(roster, Some("Lab"), Some(10.0)).unwrap().filled(&[Some(1.0), Some(1.0)]);
    assert_eq!(filled.changed, [1]);
}

#[test]
fn a_zip_past_its_limits_is_refused_before_anything_is_unpacked() {
    let refusal = |bytes: Vec<u8>| {
        let folder = Folder::with(&[]);
        fs::write(folder.path("in.zip"), bytes).unwrap();
        folder.run("check in.zip", 2)
    };
    let mut many = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..=50_000 {
        many.add_directory(index.to_string(), zip::write::SimpleFileOptions::default()).unwrap();
    }
    assert_has(refusal(many.finish().unwrap().into_inner()).messages, "at most 50,000 files");

    // Each entry of the zip's directory claims 64 MB, in the four bytes at this offset.
    const UNPACKED_SIZE: usize = 24;
    let names: Vec<String> = (0..65).map(|index| format!("ann_{index}_77_me.log")).collect();
    let mut large = zip_of(&names.iter().map(|name| (name.as_str(), b"size 4".to_vec())).collect::<Vec<_>>());
    let entries: Vec<usize> = (0..large.len()).filter(|&at| large[at..].starts_with(b"PK\x01\x02")).collect();
    for at in entries {
        large[at + UNPACKED_SIZE..][..4].copy_from_slice(&(64u32 << 20).to_le_bytes());
    }
    assert_has(refusal(large).messages, "at most 4 GB");
}
