//! A lesson, a run or a comparison as one web page. `.ci/posted.mjs` reads such pages in a browser.

use crate::support::*;
use futoshiki_tracer::internals::export::{Export, FileKind, PictureOptions};
use futoshiki_tracer::internals::lesson::Lesson;
use futoshiki_tracer::internals::*;
use roxmltree::{Document, Node};

fn finished(mut export: Export) -> String {
    String::from_utf8(std::iter::repeat_with(|| export.advance().unwrap()).flatten().next().unwrap()).unwrap()
}

fn page_of(stops: &str) -> String {
    let text = format!("(version: 3, title: \"Week 3\", stops: [{stops}])");
    let lesson = Lesson::parse(&text).unwrap();
    finished(Export::of_lesson(lesson, 0..=u64::MAX, PictureOptions::new(FileKind::Html), false).unwrap())
}

/// The frames are well-formed XML, so a tag that is left open fails here.
fn main_of(page: &str) -> Document<'_> {
    Document::parse(&page[page.find("<main>").unwrap()..page.find("<nav ").unwrap()]).unwrap()
}

fn all<'a>(node: Node<'a, 'a>, tag: &str) -> Vec<Node<'a, 'a>> {
    node.descendants().filter(|node| node.has_tag_name(tag)).collect()
}

/// The text that is not in a picture.
fn words(node: Node) -> String {
    let texts = node.descendants().filter(|node| node.is_text() && !node.ancestors().any(|up| up.has_tag_name("svg")));
    texts.filter_map(|node| node.text()).collect::<String>().replace('\u{a0}', " ")
}

#[test]
fn each_step_has_an_address_its_sentence_as_text_and_a_described_board() {
    let trace = lecture();
    let page = exported_text(&trace, FileKind::Html, 44..=48);
    let main = main_of(&page);
    let frames = all(main.root(), "section");
    assert_eq!(frames.len(), 5);
    for (step, frame) in (44..).zip(frames) {
        let step_view = StepView::at(&trace, step, Stride::Event, None);
        assert_eq!(frame.attribute("id").unwrap(), format!("step-{step}"));
        assert_has(words(frame), &step_view.sentence.text());
        for line in &step_view.answer.lines {
            assert_has(words(frame), &line.text);
        }
        let description = all(frame, "svg")[0].attribute("aria-label").unwrap();
        for (var, look) in step_view.look.vars.iter() {
            assert_has(description, &look.describe(&trace.problem, var));
        }
    }
}

#[test]
fn every_method_has_its_cards_as_text() {
    for (name, strategy, part) in [
        ("australia", "mac+arcs", "Supports"),
        ("australia", "cutset", "Backtracking: d"),
        ("australia", "fc+lcv", "rules out"),
        ("queens-8", "min-conflicts", "Conflicts in all"),
        ("lecture-4x4", "bt+cbj", "Conflict sets"),
        ("lecture-4x4", "fc+naive", "Bitset of"),
    ] {
        let trace = run_of(name, strategy);
        let page = exported_text(&trace, FileKind::Html, 0..=trace.steps().min(12));
        assert_has(words(main_of(&page).root()), part);
    }
}

#[test]
fn a_long_queue_is_given_whole() {
    let trace = run_of("queens-8", "mac+arcs");
    let waiting = StepView::at(&trace, 0, Stride::Event, None).arcs.unwrap().queue.iter().len();
    let page = exported_text(&trace, FileKind::Html, 0..=0);
    let main = main_of(&page);
    assert!(waiting > 40);
    assert_eq!(all(all(main.root(), "ol")[0], "li").len(), waiting);
}

#[test]
fn a_users_text_stays_text() {
    let mut trace = lecture();
    trace.title = Some(HOSTILE.to_owned());
    trace.bookmarks = vec![Bookmark { step: 3, note: HOSTILE.to_owned() }];
    let page = exported_text(&trace, FileKind::Html, 3..=3);
    assert!(!page.contains("<b>"));
    assert_eq!(words(main_of(&page).root()).matches(HOSTILE).count(), 3);
}

#[test]
fn a_question_is_answered_only_in_the_next_frame() {
    let page = page_of(
        r#"(bundled: "lecture-4x4", strategy: "fc+naive", view: Question(WhatGoes), from: 29, cards: [Bitset, CloseUp])"#,
    );
    let main = main_of(&page);
    let [asked, answered] = all(main.root(), "section")[..] else { panic!("a question has two frames") };
    for (frame, is_answered) in [(asked, false), (answered, true)] {
        assert_eq!(all(frame, "svg")[0].attribute("aria-label").unwrap().contains("struck out"), is_answered);
        assert_eq!(!all(frame, "mark").is_empty(), is_answered);
    }
}

#[test]
fn a_page_holds_no_note_even_when_asked_to() {
    let stop = |note: &str| format!(r#"(bundled: "australia", to: 1, note: "{note}")"#);
    assert!(page_of(&stop("Wait for it")) == page_of(&stop("")));
    let with_notes = Export::of_lesson(crate::lessons::the_lesson(), 0..=0, PictureOptions::new(FileKind::Html), true);
    assert_has(with_notes.err().unwrap(), "no speaker's note");
}

#[test]
fn a_comparison_has_a_frame_for_each_node() {
    let runs = ["fc+naive", "fc+mrv"].map(|strategy| run::Run::of(run_of("mrv-wins-4x4", strategy)));
    let page =
        finished(Export::of_pair(pair::Pair::new(runs), Some(2..=3), PictureOptions::new(FileKind::Html)).unwrap());
    let main = main_of(&page);
    let frames = all(main.root(), "section");
    assert_eq!(frames.len(), 2);
    assert_eq!(frames[1].attribute("id"), Some("node-3"));
    assert_eq!(words(frames[1]).matches("so far 3 nodes").count(), 2);
}

#[test]
fn a_slides_markdown_becomes_lists_tables_and_code_click_by_click() {
    let text = r"## Cost $d^n$\n\n- One <b>bold\n  1. inner\n  2. more\n- Two\n\n| A | B |\n|---|---|\n| $x_1$ | `y` |\n\n~~~\nif a < b:\n    go\n~~~";
    let page = page_of(&format!(r#"(view: Text, text: "{text}")"#));
    let main = main_of(&page);
    let frames = all(main.root(), "section");
    assert!(!words(frames[0]).contains("Two"));
    let last = frames[frames.len() - 1];
    assert_eq!(words(all(all(last, "h2")[0], "sup")[0]), "n");
    assert_eq!(all(last, "ul").len(), 1);
    assert_eq!(all(all(all(last, "ul")[0], "ol")[0], "li").len(), 2);
    assert_eq!(all(last, "th").len(), 2);
    assert_eq!(words(all(last, "sub")[0]), "1");
    assert_eq!(words(all(last, "pre")[0]), "if a < b:\n    go");
    assert_has(words(last), "One <b>bold");
}

#[test]
fn a_picture_is_in_the_file_with_its_description() {
    let dot = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    let page = page_of(&format!(r#"(view: Picture(description: "A \"dot\"", data: "{dot}"))"#));
    let main = main_of(&page);
    let image = all(main.root(), "img")[0];
    assert_eq!(image.attribute("alt"), Some("A \"dot\""));
    assert_eq!(image.attribute("src").unwrap(), format!("data:image/png;base64,{dot}"));
}

#[test]
fn a_heading_names_no_ordering_while_every_choice_has_been_made_by_hand() {
    let page = page_of(r#"(bundled: "australia", strategy: "fc+naive", steer: "WA=red", from: 3, to: 4)"#);
    let main = main_of(&page);
    let headings: Vec<String> = all(main.root(), "header").into_iter().map(words).collect();
    assert_has(&headings[0], "with choices by hand");
    assert_has(&headings[1], "with naive ordering");
}

#[test]
fn a_formula_with_bars_stays_in_its_cell_and_an_untitled_stop_has_an_entry() {
    let page = page_of(r#"(view: Text, text: "| Size $|D|$ | Price |\n|---|---|\n| $5 | $6 |")"#);
    let main = main_of(&page);
    let cells = |tag| all(main.root(), tag).into_iter().map(words).collect::<Vec<_>>();
    assert_eq!([cells("th"), cells("td")].concat(), ["Size |D|", "Price", "$5", "$6"]);
    assert_has(&page, ">1. Text</option>");
    assert_has(page_of(r#"(view: Text, text: "```\n| $|D|$ |\n|-|\n```")"#), "| $|D|$ |");
}

#[test]
fn an_undo_marks_only_the_values_that_are_yet_to_be_tried() {
    let trace = run_of("lecture-4x4", "bt+naive");
    let returned = |step, name| StepView::at(&trace, step, Stride::Event, None).look.vars[cell(name)].returned;
    assert_eq!(returned(34, "r2c3"), Domain::EMPTY);
    assert_eq!(returned(35, "r2c2"), Domain::only(value(4)));
}
