//! A speaker's note is exported whole to the speaker, and not at all to the class.

use crate::support::*;
use futoshiki_tracer::internals::lesson::Lesson;
use futoshiki_tracer::internals::{export::*, *};

const PICTURES: [FileKind; 5] = [FileKind::Svg, FileKind::Png, FileKind::Pdf, FileKind::Gif, FileKind::Html];

/// The first stop of the bundled lesson, with this note.
fn lesson_with(note: &str) -> Lesson {
    let mut lesson = crate::lessons::the_lesson();
    lesson.stops.truncate(1);
    lesson.stops[0].note = note.to_owned();
    lesson
}

fn finished(mut export: Export) -> Vec<u8> {
    std::iter::repeat_with(|| export.advance().unwrap()).flatten().next().unwrap()
}

fn first_click(lesson: Lesson, kind: FileKind, with_notes: bool) -> Vec<u8> {
    finished(Export::of_lesson(lesson, 0..=0, PictureOptions::new(kind), with_notes).unwrap())
}

/// The text of an SVG or PDF, without its spaces.
fn text_of(kind: FileKind, bytes: &[u8]) -> String {
    let text = if kind == FileKind::Pdf {
        let pdf = lopdf::Document::load_mem(bytes).unwrap();
        pdf.extract_text(&pdf.get_pages().into_keys().collect::<Vec<_>>()).unwrap()
    } else {
        let svg = roxmltree::Document::parse(std::str::from_utf8(bytes).unwrap()).unwrap();
        svg.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect()
    };
    text.split_whitespace().collect()
}

/// Texts of the greatest length: of many words, of many lines, and of one word.
fn long_texts() -> [String; 3] {
    [" ", "\n", ""].map(|between| format!("§{between}").chars().cycle().take(MAX_NOTE).collect())
}

#[track_caller]
fn assert_whole(kind: FileKind, bytes: &[u8], text: &str) {
    assert!(text_of(kind, bytes).matches('§').count() >= text.matches('§').count(), "the {kind:?} lacks a part");
}

#[test]
fn a_file_for_the_class_is_the_same_whatever_the_notes_say() {
    for kind in PICTURES {
        let without = first_click(lesson_with(""), kind, false);
        assert!(first_click(lesson_with("The answer is 4."), kind, false) == without, "{kind:?}");
    }
    for kind in FileKind::ALL.into_iter().filter(|kind| !PICTURES.contains(kind)) {
        assert!(Export::of_lesson(lesson_with(""), 0..=0, PictureOptions::new(kind), false).is_err());
    }
}

#[test]
fn the_speaker_gets_the_whole_of_a_long_note() {
    for note in long_texts() {
        for kind in [FileKind::Svg, FileKind::Pdf] {
            assert_whole(kind, &first_click(lesson_with(&note), kind, true), &note);
        }
    }
}

#[test]
fn a_long_caption_or_bookmark_is_exported_whole() {
    for text in long_texts() {
        for kind in [FileKind::Svg, FileKind::Pdf] {
            let mut lesson = lesson_with("");
            lesson.stops[0].caption = text.clone();
            assert_whole(kind, &first_click(lesson, kind, false), &text);

            let mut trace = lecture();
            trace.bookmarks = vec![Bookmark { step: 20, note: text.clone() }];
            let request = Request { picture: PictureOptions::new(kind), selection: Selection::Bookmarks };
            assert_whole(kind, &finished(Export::new(trace, request).unwrap()), &text);
        }
    }
}
