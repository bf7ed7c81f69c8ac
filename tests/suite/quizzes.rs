//! Quizzes, read back from their files and marked as Moodle and Canvas would mark them.

use crate::commands::Folder;
use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use futoshiki_tracer::internals::problems::ProblemShape;
use futoshiki_tracer::internals::puzzles::{Criteria, GenerationProgress};
use futoshiki_tracer::internals::worksheet::{Exercise, Form, Homework, ProblemSource, QuizQuestion, Task};
use futoshiki_tracer::internals::*;
use roxmltree::{Document, Node};
use std::collections::HashSet;
use std::io::Read;

/// A question as a course system holds it.
struct Imported {
    text: String,
    feedback: String,
    picture: Vec<u8>,
    /// The choices of each gap as a student reads them, each with the share of the question that it earns.
    gaps: Vec<Vec<(String, f64)>>,
}

fn named<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |node| node.tag_name().name() == name)
}

fn text_at<'a>(node: Node<'a, 'a>, path: &[&'a str]) -> String {
    path.iter().fold(node, |node, name| named(node, name).next().unwrap()).text().unwrap().to_owned()
}

/// Decodes entities once, and fails if there is an element.
fn decoded(markup: &str) -> String {
    let wrapped = format!("<a>{markup}</a>");
    let document = Document::parse(&wrapped).unwrap();
    assert_eq!(document.root_element().children().count(), 1, "{markup}");
    document.root_element().text().unwrap().to_owned()
}

fn from_moodle(folder: &Folder) -> Vec<Imported> {
    let xml = folder.read("quiz.xml");
    let document = Document::parse(&xml).unwrap();
    let import = |question: Node| {
        let text = text_at(question, &["questiontext", "text"]);
        let share = 1.0 / text.matches('{').count() as f64;
        let choice = |choice: &str| {
            assert!(!choice.replace("&amp;#", "").contains('#') && !choice.starts_with('%'), "{choice}");
            let earns = if choice.starts_with('=') { share } else { 0.0 };
            (decoded(&decoded(choice.strip_prefix('=').unwrap_or(choice))), earns)
        };
        let insides = text.split('{').skip(1).map(|rest| rest.split_once('}').unwrap().0);
        let gaps =
            insides.map(|gap| gap.strip_prefix("1:MULTICHOICE:").unwrap().split('~').map(choice).collect()).collect();
        assert_has(
            &text,
            &format!("@@PLUGINFILE@@/{}", named(question, "file").next().unwrap().attribute("name").unwrap()),
        );
        let picture = BASE64_STANDARD.decode(text_at(question, &["questiontext", "file"])).unwrap();
        Imported { text, feedback: text_at(question, &["generalfeedback", "text"]), picture, gaps }
    };
    named(document.root(), "question").filter(|node| node.attribute("type") == Some("cloze")).map(import).collect()
}

fn from_canvas(folder: &Folder) -> Vec<Imported> {
    let unpacked = |path: &str| {
        let mut archive = zip::ZipArchive::new(std::fs::File::open(folder.path("quiz.zip")).unwrap()).unwrap();
        let mut bytes = Vec::new();
        archive.by_name(path).unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    };
    let manifest = String::from_utf8(unpacked("imsmanifest.xml")).unwrap();
    let manifest = Document::parse(&manifest).unwrap();
    let files: Vec<&str> = named(manifest.root(), "file").map(|file| file.attribute("href").unwrap()).collect();
    let xml = String::from_utf8(unpacked(files[0])).unwrap();
    let document = Document::parse(&xml).unwrap();
    assert_eq!(text_at(document.root(), &["selection_number"]), "1");
    let import = |item: Node| {
        let text = text_at(item, &["presentation", "mattext"]);
        let mut gaps = Vec::new();
        let mut blanks = Vec::new();
        for list in named(item, "response_lid") {
            let ident = list.attribute("ident").unwrap();
            let blank = format!("[{}]", ident.strip_prefix("response_").unwrap());
            assert_eq!(text.matches(&blank).count(), 1, "{blank}");
            blanks.push(text.find(&blank));
            let test = named(item, "varequal").find(|test| test.attribute("respident") == Some(ident)).unwrap();
            let percent: f64 = text_at(test.parent().unwrap().parent().unwrap(), &["setvar"]).parse().unwrap();
            let choice = |label: Node| {
                let words = text_at(label, &["mattext"]);
                assert!(!words.contains("[g"), "{words}");
                (
                    words.replace('\u{2060}', ""),
                    if label.attribute("ident") == test.text() { percent / 100.0 } else { 0.0 },
                )
            };
            gaps.push(named(list, "response_label").map(choice).collect());
        }
        assert!(blanks.is_sorted());
        let picture = files.iter().find(|path| text.contains(&format!("%24IMS-CC-FILEBASE%24/{path}\""))).unwrap();
        Imported { feedback: text_at(item, &["itemfeedback", "mattext"]), picture: unpacked(picture), text, gaps }
    };
    named(document.root(), "item").map(import).collect()
}

/// The answers of one sheet in `key.csv`.
fn answers(folder: &Folder, sheet: usize) -> Vec<String> {
    let key = folder.read("key.csv");
    assert!(key.starts_with("\u{feff}sheet,row,column,answer\n"));
    let mut answers = Vec::new();
    let mut places = HashSet::new();
    for line in csv::Reader::from_reader(key.as_bytes()).records().map(Result::unwrap) {
        assert!(line.iter().all(|field| !field.starts_with(['=', '+', '-', '@'])), "{line:?}");
        if line[0] == sheet.to_string() {
            assert!(places.insert((line[1].to_owned(), line[2].to_owned())), "{line:?}");
            answers.push(line[3].trim_start_matches('\'').to_owned());
        }
    }
    answers
}

/// Makes the quiz in both formats, holds each to its key, and gives all their questions.
fn marked(folder: &Folder, flags: &str) -> Vec<Imported> {
    folder.run(&format!("worksheet {flags} -o quiz.xml"), 0);
    folder.run(&format!("worksheet {flags} -o quiz.zip --key key.csv"), 0);
    let formats = [from_moodle(folder), from_canvas(folder)];
    for (sheet, question) in formats.iter().flat_map(|questions| (1..).zip(questions)) {
        let answers = answers(folder, sheet);
        assert_eq!(answers.len(), question.gaps.len(), "{flags}");
        let mut score = 0.0;
        for (answer, choices) in answers.iter().zip(&question.gaps) {
            assert!(choices.len() > 1);
            score += choices.iter().find(|(text, _)| text == answer).expect(answer).1;
        }
        assert!((score - 1.0).abs() < 1e-5, "{flags}: {score}");
        assert!(question.picture.starts_with(b"\x89PNG"));
        assert_has(&question.text, "Your task");
        assert_has(&question.feedback, "<li>");
    }
    formats.into_iter().flatten().collect()
}

#[test]
fn the_key_scores_in_full_and_the_first_choice_about_chance() {
    let mut score = 0.0;
    let mut chance = 0.0;
    let mut questions = 0.0;
    for form in ["crossout", "arcs", "list", "table"] {
        for question in marked(&Folder::with(&[]), &format!("--variables 4 --form {form} --count 3 --seed 1")) {
            assert_has(&question.text, "A: can be");
            let mean = |choices: &Vec<(String, f64)>| {
                choices.iter().map(|choice| choice.1).sum::<f64>() / choices.len() as f64
            };
            score += question.gaps.iter().map(|choices| choices[0].1).sum::<f64>();
            chance += question.gaps.iter().map(mean).sum::<f64>();
            questions += 1.0;
        }
    }
    assert_eq!(questions, 24.0);
    assert!(((score - chance) / questions).abs() < 0.08, "{score} against {chance}");
}

#[test]
fn a_users_text_stays_text() {
    let problem = r#"A, B in {"=1+1", "a~b#c}", "<b>[g2]\0&", "%50%{1:SA:=x}"}
A != B"#;
    let folder = Folder::with(&[("odd.csp", problem)]);
    for question in marked(&folder, "odd.csp --form crossout --title <b>]]>/{#1}") {
        assert!(!question.text.contains("<b>") && !question.feedback.contains("<b>"));
        assert!(question.gaps[0].iter().any(|(text, _)| text == r"<b>[g2]\0&"));
    }
    assert_has(folder.read("key.csv"), "'=1+1");
}

fn class_set(form: Form, count: usize) -> Vec<QuizQuestion> {
    let strategy = form.adapted(Strategy::default());
    let criteria = Criteria { strategy, ..Criteria::default() };
    let source = ProblemSource::typed(ProblemShape { variables: 4, values: 4 }, 1, criteria, Default::default(), form);
    let mut homework = Homework::generated(source, 1, strategy, count, Task { form, first: None });
    loop {
        match homework.advance().unwrap() {
            GenerationProgress::Found(exercises) => return QuizQuestion::of_set(&exercises).unwrap(),
            GenerationProgress::Working => {}
            GenerationProgress::GaveUp => panic!("{}", homework.shortfall()),
        }
    }
}

#[test]
fn the_shape_of_a_question_gives_nothing_away() {
    let questions = class_set(Form::Table, 12);
    let mut lengths_of_runs = HashSet::new();
    let mut first_choices = HashSet::new();
    for question in &questions {
        assert_eq!(question.rows.len(), questions[0].rows.len());
        assert_eq!(question.gaps().count(), questions[0].gaps().count());
        let in_column =
            |column: &'static str| question.gaps().map(|(_, gap)| gap).filter(move |gap| gap.column == column);
        for column in ["assignment (variable)", "A", "dead end?"] {
            assert_eq!(in_column(column).map(|gap| &gap.choices).collect::<HashSet<_>>().len(), 1);
        }
        first_choices.insert(in_column("dead end?").next().unwrap().choices[0].clone());
        let spare = in_column("dead end?").filter(|gap| gap.choices[gap.right] == "(no row)").count();
        assert!(spare >= 2);
        lengths_of_runs.insert(question.rows.len() - spare);
    }
    assert!(lengths_of_runs.len() > 1);
    assert_eq!(first_choices.len(), 3);
}

fn exercise(problem: Problem, strategy: &str, task: Task) -> Result<Exercise, String> {
    Exercise::new(&RunSpec::new(problem, strategy.parse().unwrap()), task, String::new())
}

/// The answers of one row, with a bar between them.
fn row(problem: Problem, strategy: &str, form: Form, row: &str) -> String {
    let exercise = exercise(problem, strategy, Task { form, first: None }).unwrap();
    let lines = QuizQuestion::of_set(&[exercise]).unwrap()[0].key_lines();
    lines.into_iter().filter(|line| line.row == row).map(|line| line.answer).collect::<Vec<_>>().join(" | ")
}

#[test]
fn the_answers_are_those_worked_out_by_hand() {
    let chain = || typed("A, B, C in 1..3\nA < B\nB < C");
    assert_eq!(row(chain(), "fc", Form::Table, "2"), "B | 2 | (assigned) | (assigned) | 3 | no");
    assert_eq!(row(chain(), "fc", Form::List, "4"), "(no row) | (no row) | (no row)");
    assert_eq!(row(chain(), "fc", Form::Crossout, "C"), "1 2 3 | 3");
    assert_eq!(row(chain(), "bt", Form::Table, "2"), "B | 1 | A");
    assert_eq!(row(chain(), "mac+arcs", Form::Arcs, "3"), "B → C | 3 | A");
    let wide = typed("A, B, C, D, E, F, G, H in 1..2\nB != C\nB != H");
    assert_eq!(row(wide, "fc", Form::Table, "2"), "B | 1 | C | H | no");
    let triangle = typed("A, B, C in 1..2\nA != B\nB != C\nA != C");
    assert_eq!(row(triangle, "mac", Form::Crossout, "B"), "(not asked)");
}

#[test]
fn every_small_sheet_has_a_choice_for_each_answer() {
    let mut made = 0;
    let problems =
        (0..12).map(|seed| typed(&typed_text(seed))).chain(["first-3x3", "lecture-4x4", "australia"].map(bundled));
    for problem in problems {
        for strategy in ["bt", "fc+mrv", "mac", "mac+arcs=berkeley"] {
            for form in [Form::Table, Form::Crossout, Form::Arcs, Form::List] {
                let Ok(exercise) = exercise(problem.clone(), strategy, Task { form, first: Some(4) }) else { continue };
                match QuizQuestion::of_set(&[exercise]) {
                    Ok(questions) => {
                        assert!(questions[0].gaps().all(|(_, gap)| gap.choices.len() > 1));
                        made += 1;
                    }
                    Err(cause) => assert_has(cause, "room for"),
                }
            }
        }
    }
    assert!(made > 60, "{made}");
}

#[test]
fn paper_has_a_key_as_csv_and_a_tree_has_no_quiz() {
    let folder = Folder::with(&[("chain.csp", "A, B, C in 1..3\nA < B\nB < C")]);
    folder.run("worksheet chain.csp -o sheet.tex --key key.csv", 0);
    assert_eq!(answers(&folder, 1), ["B = 2", "3", "no", "C = 3", "no", "3", "0"]);
    folder.run("worksheet chain.csp -s min-conflicts --steer A=1,B=1,C=3 -o quiz.xml --key key.csv", 0);
    assert_eq!(answers(&folder, 1), ["1", "1 2 3", "1", "1", "2", "0", "0", "(not asked)", "(not asked)", "1"]);
    assert_has(folder.run("worksheet chain.csp --form tree -o quiz.zip", 2).messages, "use the form list");
    assert_has(folder.run("worksheet chain.csp -o sheet.pdf", 2).messages, "--key");
    assert_has(folder.run("worksheet @classic-9x9 --first 100 -o quiz.zip", 2).messages, "room for 600");
    assert!(!folder.path("quiz.zip").exists());
}
