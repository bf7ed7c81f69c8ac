//! Telling a log from a puzzle that has a title such as "Size 4".

use super::line::{Line, Word};
use crate::puzzle::formats::SEPARATOR;
use crate::trace::files::HEAD;

/// A log has an event line, or else its puzzle's lines and little else.
pub fn is_log(head: &[u8]) -> bool {
    let (mut known, mut others, mut has_clue, mut would_drop_data) = (0, 0, false, false);
    let (mut line, mut may_be_title) = (Line::default(), true);
    for text in head.split(|&byte| byte == b'\n').map(String::from_utf8_lossy) {
        let text = text.split('#').next().unwrap_or_default().trim();
        if text.is_empty() {
            continue;
        }
        let has_word = line.read(text.as_bytes(), true) && !line.is_garbled;
        if has_word && line.may_be_event() && line.word != Word::Solution && !may_be_title {
            return true;
        }
        if has_word {
            known += 1;
            has_clue |= !matches!(line.word, Word::Size | Word::Solution) && line.fields.len() > 1;
        } else {
            others += 1;
            would_drop_data |= numbers_in(text) > 1 || !text.contains(char::is_alphabetic);
        }
        may_be_title = text == SEPARATOR;
    }
    let events_may_follow = has_clue && head.len() as u64 == HEAD;
    let is_json = head.windows(2).any(|pair| pair == b"\":");
    !is_json && (events_may_follow || (has_clue || known > 1) && others <= known && !would_drop_data)
}

fn numbers_in(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
}
