//! Figures as files.

mod animation;
mod outline;
mod pages;
mod pdf;
mod raster;
mod svg;
mod tables;
mod worksheet;

pub use pages::{Page, plot_page};
pub use svg::svg;
pub use tables::spreadsheet_text;
pub use worksheet::Worksheets;

use super::Palette;
use crate::replay::DomainTable;
use crate::trace::{Step, Trace};
use crate::words::number;
use std::ops::RangeInclusive;

/// The most pages, frames or table rows in one export.
pub const MOST_FRAMES: u64 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Svg,
    Png,
    Pdf,
    Gif,
    Markdown,
    Latex,
    Csv,
}

impl FileKind {
    pub const ALL: [Self; 7] = [Self::Svg, Self::Png, Self::Pdf, Self::Gif, Self::Markdown, Self::Latex, Self::Csv];

    pub fn extension(self) -> &'static str {
        ["svg", "png", "pdf", "gif", "md", "tex", "csv"][self as usize]
    }

    pub fn of_name(name: &str) -> Result<Self, String> {
        let kind = Self::ALL.into_iter().find(|kind| name.to_lowercase().ends_with(&format!(".{}", kind.extension())));
        kind.ok_or_else(|| "the name must end in .svg, .png, .pdf, .gif, .md, .tex or .csv".to_owned())
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Markdown | Self::Latex | Self::Csv)
    }

    pub fn is_one_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selection {
    Steps(RangeInclusive<Step>),
    Bookmarks,
}

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// The board with its sentence and counts.
    #[default]
    Slide,
    Board,
    Tree,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub kind: FileKind,
    pub selection: Selection,
    pub subject: Subject,
    pub palette: Palette,
}

impl Request {
    /// Refuses what cannot be drawn or is too much. Gives the range of steps, where that is what is selected.
    pub fn check(&self, trace: &Trace) -> Result<RangeInclusive<Step>, String> {
        let range = match &self.selection {
            Selection::Steps(range) if *range.end() > trace.steps() => {
                return Err(format!("there is no step {}: the run ends at step {}", range.end(), trace.steps()));
            }
            Selection::Steps(range) => range.clone(),
            Selection::Bookmarks if trace.bookmarks.is_empty() => return Err("the trace has no bookmarks".to_owned()),
            Selection::Bookmarks if self.kind.is_table() => {
                return Err("a table covers steps, not bookmarks".to_owned());
            }
            Selection::Bookmarks => 0..=0,
        };
        let nodes = DomainTable::nodes(trace, &range);
        let (wanted, noun) = match self.selection {
            Selection::Bookmarks => (trace.bookmarks.len() as u64, "bookmarks"),
            _ if self.kind.is_table() => ((nodes.end() + 1).saturating_sub(*nodes.start()), "rows"),
            _ => (u64::from(range.end() - range.start()) + 1, "frames"),
        };
        if self.kind.is_one_picture() && wanted > 1 {
            return Err("an SVG or PNG holds one step: choose one (--step K), or write a PDF or GIF".to_owned());
        }
        if wanted > MOST_FRAMES {
            let (wanted, most, start) = (number(wanted), number(MOST_FRAMES), range.start());
            return Err(format!(
                "that is {wanted} {noun}, and the limit is {most}: narrow the steps (--steps {start}..{})",
                start + 200
            ));
        }
        Ok(range)
    }
}

enum Output {
    Whole(Vec<u8>),
    Pdf(Box<pdf::Pdf>),
    Gif(Box<animation::Animation>),
}

/// Draws a page at a time.
pub struct Export {
    trace: Trace,
    request: Request,
    steps: Vec<Step>,
    drawn: usize,
    output: Output,
}

impl Export {
    pub fn new(trace: Trace, request: Request) -> Result<Self, String> {
        let range = request.check(&trace)?;
        let steps = match request.selection {
            Selection::Bookmarks => trace.bookmarks.iter().map(|bookmark| bookmark.step).collect(),
            _ if request.kind.is_table() => Vec::new(),
            _ => range.clone().collect(),
        };
        let output = match request.kind {
            FileKind::Pdf => Output::Pdf(Box::new(pdf::Pdf::new())),
            FileKind::Gif => Output::Gif(Box::default()),
            FileKind::Svg | FileKind::Png => Output::Whole(Vec::new()),
            kind => Output::Whole(
                tables::text(
                    &DomainTable::new(&trace, DomainTable::nodes(&trace, &range)),
                    &pages::heading(&trace),
                    kind,
                )
                .into(),
            ),
        };
        Ok(Self { trace, request, steps, drawn: 0, output })
    }

    pub fn progress(&self) -> f32 {
        self.drawn as f32 / self.steps.len().max(1) as f32
    }

    /// Draws one more page, and gives the file after the last.
    pub fn advance(&mut self) -> Result<Option<Vec<u8>>, String> {
        let Some(&step) = self.steps.get(self.drawn) else {
            return match std::mem::replace(&mut self.output, Output::Whole(Vec::new())) {
                Output::Whole(bytes) => Ok(Some(bytes)),
                Output::Pdf(pdf) => pdf.finish().map(Some),
                Output::Gif(animation) => animation.finish().map(Some),
            };
        };
        let Request { kind, subject, palette, .. } = self.request;
        let page = pages::page(&self.trace, step, subject, palette, self.steps.len() == 1);
        self.drawn += 1;
        match &mut self.output {
            Output::Pdf(pdf) => pdf.add(&page),
            Output::Gif(animation) => {
                let lingers = self.drawn == self.steps.len() || self.trace.bookmark_at(step).is_some();
                animation.add(&page, if lingers { 3.0 } else { 1.2 })?;
            }
            Output::Whole(bytes) if kind == FileKind::Svg => *bytes = svg(&page).into(),
            Output::Whole(bytes) => *bytes = raster::png(&page)?,
        }
        Ok(None)
    }
}
