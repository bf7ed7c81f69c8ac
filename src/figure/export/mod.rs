//! Figures as files.

mod animation;
mod feedback;
mod latex;
mod outline;
mod pages;
mod pdf;
mod raster;
mod rows;
mod slides;
mod svg;
mod tables;
mod worksheet;

pub use feedback::{Marked, feedback_page, summary_page, tallies};
pub use pages::{Page, plot_page, puzzle_page};
pub use svg::svg;
pub use tables::spreadsheet_text;
pub use worksheet::{Medium, Paper, Printer};

use super::{Drawing, Palette};
use crate::replay::DomainTable;
use crate::replay::Stride;
use crate::study::tied::Pair;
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

    /// Refuses more frames or rows, from `start` on, than such a file holds.
    pub fn check_count(self, wanted: u64, noun: &str, start: u64) -> Result<(), String> {
        if self.is_one_picture() && wanted > 1 {
            return Err("an SVG or PNG holds one step: choose one, or write a PDF or GIF".to_owned());
        }
        if wanted > MOST_FRAMES {
            let (wanted, most, end) = (number(wanted), number(MOST_FRAMES), start + 200);
            return Err(format!(
                "that is {wanted} {noun}, and the limit is {most}: take a range such as {start}..{end}"
            ));
        }
        Ok(())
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

#[derive(Clone, Copy, Debug)]
pub struct Picture {
    pub kind: FileKind,
    pub subject: Subject,
    pub drawing: Drawing,
    pub palette: Palette,
    pub shows_bits: bool,
    /// A range has a page for each click of this.
    pub stride: Stride,
}

impl Picture {
    pub fn new(kind: FileKind) -> Self {
        let (subject, drawing, stride) = Default::default();
        Self { kind, subject, drawing, palette: Palette::LIGHT, shows_bits: true, stride }
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub picture: Picture,
    pub selection: Selection,
}

impl Request {
    fn clicks(&self, trace: &Trace, range: &RangeInclusive<Step>) -> impl Iterator<Item = Step> {
        let (stride, last) = (self.picture.stride, *range.end());
        std::iter::successors(Some(*range.start()), move |&step| {
            (step < last).then(|| stride.after(trace, step).min(last))
        })
    }

    /// Refuses what cannot be drawn or is too much. Gives the range of steps, where that is what is selected.
    pub fn check(&self, trace: &Trace) -> Result<RangeInclusive<Step>, String> {
        if trace.is_local() && self.picture.subject == Subject::Tree && !self.picture.kind.is_table() {
            return Err("min-conflicts has no search tree".to_owned());
        }
        let range = match &self.selection {
            Selection::Steps(range) if *range.end() > trace.steps() => {
                return Err(format!("there is no step {}: the run ends at step {}", range.end(), trace.steps()));
            }
            Selection::Steps(range) => range.clone(),
            Selection::Bookmarks if trace.bookmarks.is_empty() => return Err("the trace has no bookmarks".to_owned()),
            Selection::Bookmarks if self.picture.kind.is_table() => {
                return Err("a table covers steps, not bookmarks".to_owned());
            }
            Selection::Bookmarks => 0..=0,
        };
        let nodes = DomainTable::nodes(trace, &range);
        let (wanted, noun) = match self.selection {
            Selection::Bookmarks => (trace.bookmarks.len() as u64, "bookmarks"),
            _ if self.picture.kind.is_table() && rows::has_a_row_for_each_step(trace) => {
                (u64::from(range.end() - range.start()).max(1), "rows")
            }
            _ if self.picture.kind.is_table() => ((nodes.end() + 1).saturating_sub(*nodes.start()), "rows"),
            _ if self.picture.stride == Stride::Event => (u64::from(range.end() - range.start()) + 1, "frames"),
            _ => (self.clicks(trace, &range).take(MOST_FRAMES as usize + 1).count() as u64, "frames or more"),
        };
        if wanted == 0 {
            let (start, end) = (range.start(), range.end());
            return Err(format!("steps {start} to {end} hold no assignment, so the table would have no row"));
        }
        self.picture.kind.check_count(wanted, noun, u64::from(*range.start()))?;
        Ok(range)
    }
}

enum Output {
    Whole(Vec<u8>),
    Pdf(Box<pdf::Pdf>),
    Gif(Box<animation::Animation>),
}

/// Draws the page of that number, and says whether an animation should linger on it.
type Drawer = Box<dyn FnMut(usize) -> (Page, bool)>;

/// Draws a page at a time.
pub struct Export {
    pub kind: FileKind,
    draw: Drawer,
    pages: usize,
    drawn: usize,
    output: Output,
}

impl Export {
    fn of_pages(kind: FileKind, pages: usize, draw: Drawer) -> Self {
        let output = match kind {
            FileKind::Pdf => Output::Pdf(Box::new(pdf::Pdf::new())),
            FileKind::Gif => Output::Gif(Box::default()),
            _ => Output::Whole(Vec::new()),
        };
        Self { kind, draw, pages, drawn: 0, output }
    }

    pub fn of_page(kind: FileKind, page: Page) -> Self {
        Self::of_pages(kind, 1, Box::new(move |_| (page.clone(), true)))
    }

    pub fn new(trace: Trace, request: Request) -> Result<Self, String> {
        let range = request.check(&trace)?;
        let picture @ Picture { kind, .. } = request.picture;
        let table = kind.is_table().then(|| tables::text(&rows::of(&trace, &range), &pages::heading(&trace), kind));
        let steps: Vec<Step> = match request.selection {
            Selection::Bookmarks => trace.bookmarks.iter().map(|bookmark| bookmark.step).collect(),
            _ if kind.is_table() => Vec::new(),
            _ => request.clicks(&trace, &range).collect(),
        };
        let count = steps.len();
        let draw = move |index: usize| {
            let step = steps[index];
            (pages::page(&trace, step, picture, count == 1), trace.bookmark_at(step).is_some())
        };
        let mut export = Self::of_pages(kind, count, Box::new(draw));
        if let Some(table) = table {
            export.output = Output::Whole(table.into());
        }
        Ok(export)
    }

    /// The two runs as they stand; or a page for each of `stops`, which count in the unit that ties them.
    pub fn of_pair(
        mut pair: Pair,
        stops: Option<RangeInclusive<u64>>,
        picture @ Picture { kind, .. }: Picture,
    ) -> Result<Self, String> {
        if kind.is_table() {
            return Err("a table holds one run: write two runs as SVG, PNG, PDF or GIF".to_owned());
        }
        let Some(stops) = stops else { return Ok(Self::of_page(kind, slides::pair(&pair, picture))) };
        let (first, count) = (*stops.start(), (stops.end() - stops.start()).saturating_add(1));
        kind.check_count(count, "frames", first)?;
        let draw = move |index: usize| {
            pair.align_both(first + index as u64);
            (slides::pair(&pair, picture), false)
        };
        Ok(Self::of_pages(kind, count as usize, Box::new(draw)))
    }

    pub fn progress(&self) -> f32 {
        self.drawn as f32 / self.pages.max(1) as f32
    }

    /// Draws one more page, and gives the file after the last.
    pub fn advance(&mut self) -> Result<Option<Vec<u8>>, String> {
        if self.drawn == self.pages {
            return match std::mem::replace(&mut self.output, Output::Whole(Vec::new())) {
                Output::Whole(bytes) => Ok(Some(bytes)),
                Output::Pdf(pdf) => Ok(Some(pdf.finish())),
                Output::Gif(animation) => animation.finish().map(Some),
            };
        }
        let (page, lingers) = (self.draw)(self.drawn);
        self.drawn += 1;
        match &mut self.output {
            Output::Pdf(pdf) => pdf.add(&page),
            Output::Gif(animation) => {
                animation.add(&page, if lingers || self.drawn == self.pages { 3.0 } else { 1.2 })?;
            }
            Output::Whole(bytes) if self.kind == FileKind::Svg => *bytes = svg(&page).into(),
            Output::Whole(bytes) => *bytes = raster::png(&page)?,
        }
        Ok(None)
    }
}
