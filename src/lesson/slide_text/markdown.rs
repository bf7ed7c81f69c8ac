//! Markdown as a flat list of blocks. HTML in it is taken as text.

use super::{Block, BlockKind, ListMarker, Span, Style, formula};
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    /// The text of the block or the cell that is being read.
    spans: Vec<Span>,
    bold_depth: usize,
    emphasis_depth: usize,
    quotation_depth: usize,
    /// Each list that is open, with its next number if it is numbered.
    lists: Vec<Option<u64>>,
    /// The marker of an item whose first paragraph has not ended yet.
    marker: Option<ListMarker>,
    /// How many bullets written with `-` have begun.
    dashes: usize,
    code: Option<String>,
    rows: Vec<Vec<Vec<Span>>>,
    /// Nobody can follow a link on a slide, so its address is shown after its text.
    address: Option<String>,
}

pub fn blocks(source: &str) -> Vec<Block> {
    let source = &with_tables_escaped(source);
    let mut reader = Reader::default();
    for (event, range) in Parser::new_ext(source, Options::ENABLE_TABLES | Options::ENABLE_MATH).into_offset_iter() {
        reader.take(event, &source[range]);
    }
    reader.blocks
}

fn with_tables_escaped(source: &str) -> String {
    let is_a_row = |line: &str| line.trim_start().starts_with('|');
    let is_a_rule = |line: &str| line.contains('-') && line.chars().all(|symbol| "|-: \t\r".contains(symbol));
    let lines: Vec<&str> = source.split('\n').collect();
    let mut escaped = Vec::new();
    let mut is_in_code = false;
    for rows in lines.chunk_by(|above, below| is_a_row(above) && is_a_row(below)) {
        is_in_code ^= ["```", "~~~"].iter().any(|fence| rows[0].trim_start().starts_with(fence));
        let is_a_table = !is_in_code && rows.get(1).is_some_and(|second| is_a_rule(second));
        escaped.extend(
            rows.iter().map(|&row| if is_a_table { with_bars_of_formulas_escaped(row) } else { row.to_owned() }),
        );
    }
    escaped.join("\n")
}

/// In a table's row, Markdown would take the bars of `$|D|$` for the ends of cells.
fn with_bars_of_formulas_escaped(line: &str) -> String {
    let parts: Vec<&str> = line.split('$').collect();
    if parts.len().is_multiple_of(2) {
        return line.to_owned();
    }
    // Between two prices, as in `| $5 | $6 |`, the text ends with a space or has an odd number of bars.
    let is_a_formula =
        |index: usize, part: &str| index % 2 == 1 && part.trim() == part && part.matches('|').count().is_multiple_of(2);
    let escaped = |(index, part): (usize, &str)| {
        if is_a_formula(index, part) { part.replace("\\|", "|").replace('|', "\\|") } else { part.to_owned() }
    };
    crate::words::join(parts.into_iter().enumerate().map(escaped), "$")
}

impl Reader {
    fn style(&self) -> Style {
        Style { is_bold: self.bold_depth > 0, is_emphasised: self.emphasis_depth > 0, ..Style::default() }
    }

    /// `written` is the source of the event.
    fn take(&mut self, event: Event, written: &str) {
        let style = self.style();
        match event {
            Event::Start(tag) => self.start(tag, written),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => match &mut self.code {
                Some(code) => code.push_str(&text),
                None => formula::add_text(&mut self.spans, &text, style),
            },
            Event::Code(text) => formula::add_text(&mut self.spans, &text, Style { is_code: true, ..style }),
            Event::InlineMath(text) | Event::DisplayMath(text) => formula::add_formula(&mut self.spans, &text, style),
            Event::SoftBreak => formula::add_text(&mut self.spans, " ", style),
            Event::HardBreak => formula::add_text(&mut self.spans, "\n", style),
            Event::Rule | Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn start(&mut self, tag: Tag, written: &str) {
        match tag {
            Tag::Strong => self.bold_depth += 1,
            Tag::Emphasis => self.emphasis_depth += 1,
            Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. } | Tag::Image { .. } => {}
            Tag::Link { dest_url, .. } => self.address = Some(dest_url.to_string()),
            Tag::BlockQuote(_) => {
                self.end_paragraph();
                self.quotation_depth += 1;
            }
            Tag::List(first_number) => {
                self.end_paragraph();
                self.lists.push(first_number);
            }
            Tag::Item => {
                self.dashes += usize::from(written.trim_start().starts_with('-'));
                self.marker = Some(ListMarker::Bullet);
                if let Some(Some(number)) = self.lists.last_mut() {
                    self.marker = Some(ListMarker::Number(*number));
                    *number += 1;
                }
            }
            Tag::CodeBlock(_) => {
                self.end_paragraph();
                self.code = Some(String::new());
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => self.end_paragraph(),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.bold_depth -= 1,
            TagEnd::Emphasis => self.emphasis_depth -= 1,
            TagEnd::Link => {
                if let Some(address) = self.address.take() {
                    self.spans.push(Span::plain(&format!(" ({address})")));
                }
            }
            TagEnd::BlockQuote(_) => self.quotation_depth -= 1,
            TagEnd::List(_) => {
                self.lists.pop();
                self.marker = None;
            }
            TagEnd::Heading(level) => {
                let spans = std::mem::take(&mut self.spans);
                self.push(BlockKind::Heading { level: level as usize, spans });
            }
            TagEnd::CodeBlock => {
                let code = self.code.take().unwrap_or_default();
                self.push(BlockKind::Code(code.trim_end().replace('\t', "    ")));
            }
            TagEnd::TableCell => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(std::mem::take(&mut self.spans));
                }
            }
            TagEnd::Table => {
                let rows = std::mem::take(&mut self.rows);
                self.push(BlockKind::Table(rows));
            }
            TagEnd::Paragraph | TagEnd::Item | TagEnd::HtmlBlock => self.end_paragraph(),
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        let mut spans = std::mem::take(&mut self.spans);
        let Some(last) = spans.last_mut() else { return };
        last.text.truncate(last.text.trim_end_matches('\n').len());
        let kind = match self.lists.len().checked_sub(1) {
            Some(depth) => {
                BlockKind::Item { depth, marker: self.marker.take().unwrap_or(ListMarker::Continued), spans }
            }
            None if self.quotation_depth > 0 => BlockKind::Quotation(spans),
            None => BlockKind::Paragraph(spans),
        };
        self.push(kind);
    }

    fn push(&mut self, kind: BlockKind) {
        // A bullet with nothing in it must not cost a click.
        let next_click = self.blocks.last().map_or(0, |last| last.click + 1);
        self.dashes = self.dashes.min(next_click + 1);
        self.blocks.push(Block { kind, click: self.dashes.saturating_sub(1) });
    }
}
