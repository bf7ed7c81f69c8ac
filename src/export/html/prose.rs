//! The text of a slide as headings, paragraphs, lists, tables and code.

use super::markup::{element, scrolling};
use crate::export::svg::escaped;
use crate::lesson::slide_text::{Block, BlockKind, ListMarker, Script, Span};
use crate::words::join;

pub fn markup(blocks: &[Block]) -> String {
    let mut markup = String::new();
    let mut lists = OpenLists::default();
    for block in blocks {
        if !matches!(block.kind, BlockKind::Item { .. }) {
            markup += &lists.close_to(0);
        }
        markup += &match &block.kind {
            // The frame's own heading is an h2.
            BlockKind::Heading { spans, .. } => element("h3", "", &inline(spans)),
            BlockKind::Paragraph(spans) => element("p", "", &inline(spans)),
            BlockKind::Quotation(spans) => element("blockquote", "", &element("p", "", &inline(spans))),
            BlockKind::Item { depth, marker, spans } => {
                lists.start_item(*depth, *marker) + &element("p", "", &inline(spans))
            }
            BlockKind::Code(code) => {
                let lines = code.lines().map(|line| escaped(&line.replace('\t', "    ")));
                scrolling("Code", &element("pre", "", &join(lines, "\n")))
            }
            BlockKind::Table(rows) => table(rows),
        };
    }
    markup + &lists.close_to(0)
}

/// The tags of the lists that have been opened, outermost first. Each has an open item.
#[derive(Default)]
struct OpenLists(Vec<&'static str>);

impl OpenLists {
    fn close_to(&mut self, depth: usize) -> String {
        join(self.0.drain(depth.min(self.0.len())..).rev().map(|tag| format!("</li></{tag}>")), "")
    }

    /// The tags that lead from the last paragraph to one in this item.
    fn start_item(&mut self, depth: usize, marker: ListMarker) -> String {
        let deeper = self.close_to(depth + 1);
        let (tag, item) = match marker {
            ListMarker::Continued => return deeper,
            ListMarker::Bullet => ("ul", "<li>".to_owned()),
            ListMarker::Number(number) => ("ol", format!(r#"<li value="{number}">"#)),
        };
        if self.0.get(depth) == Some(&tag) {
            return format!("{deeper}</li>{item}");
        }
        let other_list = self.close_to(depth);
        self.0.push(tag);
        format!("{deeper}{other_list}<{tag}>{item}")
    }
}

fn table(rows: &[Vec<Vec<Span>>]) -> String {
    let Some((head, body)) = rows.split_first() else { return String::new() };
    let cells = |row: &[Vec<Span>], tag| {
        let cell = |spans: &Vec<Span>| element(if spans.is_empty() { "td" } else { tag }, "", &inline(spans));
        element("tr", "", &join(row.iter().map(cell), ""))
    };
    let body = join(body.iter().map(|row| cells(row, "td")), "");
    scrolling("Table", &format!("<table><thead>{}</thead><tbody>{body}</tbody></table>", cells(head, "th")))
}

pub fn inline(spans: &[Span]) -> String {
    let styled = |Span { text, style }: &Span| {
        let tags = [
            ("code", style.is_code),
            ("em", style.is_emphasised),
            ("strong", style.is_bold),
            ("sup", style.script == Script::Raised),
            ("sub", style.script == Script::Lowered),
        ];
        let lines = join(text.split('\n').map(escaped), "<br/>");
        tags.into_iter().filter(|&(_, applies)| applies).fold(lines, |markup, (tag, _)| element(tag, "", &markup))
    };
    join(spans.iter().map(styled), "")
}
