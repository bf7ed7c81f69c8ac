//! The text of a slide: Markdown as it was typed, and the blocks that it stands for.

mod formula;
mod markdown;

use crate::trace::MAX_NOTE;
use crate::words::join;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlideText {
    source: String,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub kind: BlockKind,
    /// The click that brings it, counting from 0, if the text stands alone.
    pub click: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BlockKind {
    /// A heading of one `#` has level 1.
    Heading {
        level: usize,
        spans: Vec<Span>,
    },
    Paragraph(Vec<Span>),
    Quotation(Vec<Span>),
    /// A paragraph in a list. The outermost list has depth 0.
    Item {
        depth: usize,
        marker: ListMarker,
        spans: Vec<Span>,
    },
    Code(String),
    /// The first row is the head. A row is a list of cells.
    Table(Vec<Vec<Vec<Span>>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ListMarker {
    Bullet,
    Number(u64),
    /// The paragraph goes on with the item before it.
    Continued,
}

/// A stretch of text in one style. A line feed in it starts a new line.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub is_bold: bool,
    pub is_emphasised: bool,
    pub is_code: bool,
    pub script: Script,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Script {
    #[default]
    Level,
    Raised,
    Lowered,
}

impl SlideText {
    pub fn new(source: String) -> Self {
        Self { blocks: markdown::blocks(&unindented(&source)), source }
    }

    /// Reads a string of a lesson's file, and drops the indentation that the file has given to its lines. Gives nothing
    /// if the text is too long.
    pub(super) fn from_file(written: &str) -> Option<Self> {
        // A first line that starts right after the quote has none of the file's indentation. Fewer spaces than this
        // on the other lines belong to the Markdown, as those of a list within a list do.
        const LEAST_OF_A_FILE: usize = 4;
        let source = match written.split_once('\n') {
            Some((first, rest)) if !first.trim().is_empty() && common_indentation(rest) >= LEAST_OF_A_FILE => {
                let gap = if rest.lines().next().is_some_and(|line| line.trim().is_empty()) { "\n\n" } else { "\n" };
                format!("{}{gap}{}", first.trim_start().trim_end_matches('\r'), unindented(rest))
            }
            _ => unindented(written),
        };
        (source.chars().count() <= MAX_NOTE).then(|| Self::new(source))
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// How many clicks it takes when it stands alone.
    pub fn clicks(&self) -> usize {
        self.blocks.last().map_or(1, |block| block.click + 1)
    }

    /// The heading that it starts with.
    pub fn heading(&self) -> Option<&[Span]> {
        match &self.blocks.first()?.kind {
            BlockKind::Heading { spans, .. } => Some(spans),
            _ => None,
        }
    }

    /// Whether it is a heading of one `#`, with at most a paragraph under it.
    pub fn is_title_slide(&self) -> bool {
        let kinds: Vec<&BlockKind> = self.blocks.iter().map(|block| &block.kind).collect();
        matches!(
            kinds[..],
            [BlockKind::Heading { level: 1, .. }] | [BlockKind::Heading { level: 1, .. }, BlockKind::Paragraph(_)]
        )
    }
}

impl Span {
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), style: Style::default() }
    }

    /// The spans as one line without styles. A raised n is written `^n`, and a lowered i is written `_i`.
    pub fn in_words(spans: &[Self]) -> String {
        let written = |span: &Self| {
            let sign = match span.style.script {
                Script::Level => return span.text.replace(['\n', '\u{a0}'], " "),
                Script::Raised => '^',
                Script::Lowered => '_',
            };
            if span.text.chars().count() == 1 {
                format!("{sign}{}", span.text)
            } else {
                format!("{sign}({})", span.text)
            }
        };
        spans.iter().map(written).collect()
    }
}

impl BlockKind {
    /// The block as a screen reader is to have it.
    pub fn in_words(&self) -> String {
        match self {
            Self::Item { marker: ListMarker::Number(number), spans, .. } => {
                format!("{number}. {}", Span::in_words(spans))
            }
            Self::Heading { spans, .. }
            | Self::Paragraph(spans)
            | Self::Quotation(spans)
            | Self::Item { spans, .. } => Span::in_words(spans),
            Self::Code(code) => code.clone(),
            Self::Table(rows) => {
                join(rows.iter().map(|row| join(row.iter().map(|cell| Span::in_words(cell)), " | ")), "\n")
            }
        }
    }
}

fn common_indentation(text: &str) -> usize {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    text.lines().filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0)
}

/// The text without the indentation that all its lines have, and without blank lines around it.
fn unindented(text: &str) -> String {
    let common = common_indentation(text);
    let lines = text.lines().map(|line| if line.trim().is_empty() { "" } else { &line[common..] });
    join(lines, "\n").trim_matches('\n').to_owned()
}
