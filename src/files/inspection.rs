//! Finds what a person wrote in a file of any kind.

use super::loader::is_puzzle;
use super::log::{self, LogReader};
use super::puzzle_form::Ending;
use super::ron_reader::{self, RonReader};
use super::start::{HEAD, Text, rejoined};
use super::state_log::{first_state, is_state_log};
use super::{Authored, Hints};
use crate::input::decode;
use crate::problem::Problem;
use crate::problem::formats::{self, MAX_BYTES, Options};
use std::io::{self, Cursor, Read};

/// In files with these endings a `#` is markup, unless the file proves to hold a problem.
const EXPORT_ENDINGS: [&str; 8] = ["svg", "png", "pdf", "gif", "md", "tex", "csv", "html"];
/// How many events or lines one call looks at.
const SLICE: usize = 1 << 13;

impl Authored {
    pub fn of_bytes(name: &str, bytes: &[u8]) -> Self {
        Inspection::new(name, Ok(Box::new(Cursor::new(bytes.to_vec()))), None).finish()
    }
}

/// A pass over a file that keeps no event, so that its memory does not grow with a trace or a log.
pub struct Inspection(Pass);

enum Pass {
    Done(Authored),
    /// `mentions_notes` says whether the start of the file mentions a lesson, notes or comments.
    Ron {
        reader: Box<RonReader>,
        mentions_notes: bool,
    },
    Log(Box<LogReader>),
}

impl Inspection {
    /// A log that states no puzzle is read on the one `at_hand`.
    pub fn new(name: &str, source: io::Result<Box<dyn Read>>, at_hand: Option<&Problem>) -> Self {
        let is_export = EXPORT_ENDINGS.contains(&Ending::of(name).kind.as_str());
        let Ok(mut rest) = source.and_then(decode) else { return Self(Pass::Done(Authored::unreadable(true))) };
        let mut head = Vec::new();
        // A file that is cut short is judged by the part that is there.
        let _ = rest.by_ref().take(HEAD).read_to_end(&mut head);
        let start = String::from_utf8_lossy(&head);
        let mentions_notes = !is_export && ["stops:", "bookmarks:"].iter().any(|field| start.contains(field));
        let is_ron = ron_reader::is_ron(&head);
        // Nothing that we write holds the solver's own prints.
        if !is_ron && !is_export && is_state_log(&head, || is_puzzle(&head)) {
            let other_output = first_state(&start).map(|(_, line)| line.to_owned());
            return Self(Pass::Done(Authored { other_output, ..Authored::default() }));
        }
        let is_log = !is_ron && log::is_log(&head);
        let mentions_comments = start.contains("// ");
        // A stray NUL does not make a text binary.
        let is_binary = start.contains('\0') && start.contains(char::REPLACEMENT_CHARACTER);
        let text = rejoined(head, rest);
        Self(if is_ron {
            match RonReader::new(text, true) {
                Ok(reader) => {
                    Pass::Ron { reader: Box::new(reader), mentions_notes: mentions_notes || mentions_comments }
                }
                Err(_) => Pass::Done(Authored::unreadable(mentions_notes)),
            }
        } else if is_log {
            match LogReader::new(text, Hints { at_hand: at_hand.cloned(), ..Hints::default() }, false) {
                Ok(reader) => Pass::Log(Box::new(reader)),
                Err(_) => Pass::Done(Authored::unreadable(!is_export)),
            }
        } else if is_binary {
            Pass::Done(Authored::default())
        } else {
            Pass::Done(of_plain_text(text, is_export, mentions_notes))
        })
    }

    /// Looks at the next slice, and gives the answer once it is known.
    pub fn advance(&mut self) -> Option<Authored> {
        match &mut self.0 {
            Pass::Done(authored) => Some(std::mem::take(authored)),
            Pass::Ron { reader, mentions_notes } => {
                let is_damaged = match reader.skim(SLICE) {
                    Ok(false) => return None,
                    Ok(true) => false,
                    Err(_) => true,
                };
                let authored = reader.authored();
                let has_found_them = authored.lesson.is_some() || !authored.bookmarks.is_empty();
                Some(Authored { is_unreadable: is_damaged && *mentions_notes && !has_found_them, ..authored })
            }
            Pass::Log(reader) => {
                for _ in 0..SLICE {
                    let next = reader.next_event();
                    if let Some(line) = reader.other_output() {
                        return Some(Authored { other_output: Some(line.to_owned()), ..Authored::default() });
                    }
                    if !matches!(next, Ok(Some(_))) {
                        return Some(Authored::unreadable(next.is_err()));
                    }
                }
                None
            }
        }
    }

    pub fn finish(mut self) -> Authored {
        loop {
            if let Some(authored) = self.advance() {
                return authored;
            }
        }
    }
}

/// Finds the comments of a text, even if it is a problem with a mistake in it, or no problem at all.
fn of_plain_text(source: Text, is_export: bool, mentions_notes: bool) -> Authored {
    let mut bytes = Vec::new();
    let _ = source.take(MAX_BYTES as u64).read_to_end(&mut bytes);
    let text = String::from_utf8_lossy(&bytes);
    // Reading the puzzles is the slow part, and most large files have nothing that could be a comment.
    if formats::comments(&text, None).is_empty() && !mentions_notes {
        return Authored::default();
    }
    let reading = formats::read(&text, Options::default()).ok();
    if reading.is_none() && is_export {
        return Authored::default();
    }
    let titles =
        reading.iter().flat_map(|reading| (0..reading.puzzles.len()).filter_map(|index| reading.title_of(index)));
    let comments = formats::comments(&text, titles);
    Authored { comments, ..Authored::unreadable(mentions_notes && reading.is_none()) }
}
