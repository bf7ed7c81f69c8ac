//! The lines of a log that have been read, and that some hypothesis has yet to judge.

use crate::files::Said;
use std::ops::Range;

/// A buffer that holds this many lines, or this many bytes of text, is full.
const MOST_LINES: usize = 1 << 21;
const MOST_TEXT: usize = 64 << 20;

/// A line that states an event.
#[derive(Clone, Copy)]
pub struct EventLine {
    pub said: Said,
    pub number: u32,
    /// How many lines of debug output came before it.
    pub skipped: u32,
    /// Whether the file ends in this line with no line end, so that it may not be all that was printed.
    pub is_cut: bool,
}

/// A line's index counts the events before it in the whole log, also those that have left the buffer.
#[derive(Default)]
pub struct LineBuffer {
    first_index: usize,
    /// Each line, with the place of its text in `texts`.
    lines: Vec<(EventLine, Range<u32>)>,
    texts: Vec<u8>,
    /// Whether the log ends with these lines.
    pub has_ended: bool,
}

impl LineBuffer {
    pub fn push(&mut self, line: EventLine, text: &[u8]) {
        let start = self.texts.len() as u32;
        self.texts.extend_from_slice(text);
        self.lines.push((line, start..self.texts.len() as u32));
    }

    /// The line at `index`, if it has been read yet.
    pub fn get(&self, index: usize) -> Option<EventLine> {
        self.lines.get(index - self.first_index).map(|&(line, _)| line)
    }

    /// The line at `index`, as it was written.
    pub fn text(&self, index: usize) -> String {
        let (_, place) = &self.lines[index - self.first_index];
        String::from_utf8_lossy(&self.texts[place.start as usize..place.end as usize]).into_owned()
    }

    /// The index that the next line will have.
    pub fn end(&self) -> usize {
        self.first_index + self.lines.len()
    }

    /// Whether the log's first line is still here.
    pub fn holds_the_start(&self) -> bool {
        self.first_index == 0
    }

    pub fn is_full(&self) -> bool {
        self.lines.len() >= MOST_LINES || self.texts.len() >= MOST_TEXT
    }

    pub fn clear(&mut self) {
        self.first_index = self.end();
        self.lines.clear();
        self.texts.clear();
    }
}
