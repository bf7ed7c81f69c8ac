//! Writes figures to files.

mod animation;
mod feedback;
mod gradescope;
mod html;
mod latex;
mod lesson;
mod missing;
mod outline;
mod overflow;
mod page;
mod pages;
mod pdf;
mod pdf_font;
mod pdf_images;
mod pdf_structure;
mod picture;
mod raster;
mod rows;
mod slides;
mod steps;
mod svg;
mod tables;
mod worksheet;

pub use feedback::{MarkedLog, feedback_page, summary_page, tallies};
pub use gradescope::GradescopeResults;
pub use missing::MissingCharacters;
pub use page::Page;
pub use pages::{plot_page, puzzle_page};
pub use picture::{ExportSubject, FileKind, MOST_FRAMES, PictureOptions};
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub use raster::glyph_mask;
pub use steps::{ShownFault, ViewSettings};
pub use svg::svg;
pub use tables::spreadsheet_text;
#[cfg(not(target_arch = "wasm32"))]
pub use worksheet::csv_key_of_paper;
pub use worksheet::{Medium, Paper, QuizFormat, QuizWriter, WorksheetPrinter};

use crate::compare::pair::Pair;
use crate::deadline::Deadline;
use crate::replay::DomainTable;
use crate::replay::Stride;
use crate::trace::{Step, Trace};
use crate::workspace::run_ink::FramePlace;
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selection {
    Steps(RangeInclusive<Step>),
    Bookmarks,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub picture: PictureOptions,
    pub selection: Selection,
}

impl Request {
    fn clicks(&self, trace: &Trace, range: &RangeInclusive<Step>) -> impl Iterator<Item = Step> {
        let stride = self.picture.stride;
        let last = *range.end();
        std::iter::successors(Some(*range.start()), move |&step| {
            (step < last).then(|| stride.after(trace, step).min(last))
        })
    }

    /// Refuses a request that cannot be drawn or has too many pages. Returns the selected steps, or `0..=0` for bookmarks.
    pub fn check(&self, trace: &Trace) -> Result<RangeInclusive<Step>, String> {
        if trace.is_local() && self.picture.subject == ExportSubject::Tree && !self.picture.kind.is_table() {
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
        let is_table = self.picture.kind.is_table();
        let (wanted, noun) = if self.selection == Selection::Bookmarks {
            (trace.bookmarks.len() as u64, "bookmarks")
        } else if is_table && rows::has_a_row_for_each_step(trace) {
            (u64::from(range.end() - range.start()).max(1), "rows")
        } else if is_table {
            ((nodes.end() + 1).saturating_sub(*nodes.start()), "rows")
        } else if self.picture.stride == Stride::Event {
            (u64::from(range.end() - range.start()) + 1, "frames")
        } else {
            (self.clicks(trace, &range).take(MOST_FRAMES as usize + 1).count() as u64, "frames or more")
        };
        if wanted == 0 {
            let start = range.start();
            let end = range.end();
            return Err(format!("steps {start} to {end} hold no assignment, so the table would have no row"));
        }
        self.picture.kind.check_count(wanted, noun, u64::from(*range.start()))?;
        Ok(range)
    }
}

enum PartialFile {
    Whole(Vec<u8>),
    Pdf(Box<pdf::Pdf>),
    Gif(Box<animation::Animation>),
    /// A web page is not made of drawn pages, so it makes its own frames.
    Html(Box<html::WebPage>),
}

/// The page of one step or click, and those that its text overflows onto.
struct StepPages {
    pages: Vec<Page>,
    /// Whether an animation stays on it for longer.
    is_held_longer: bool,
}

impl StepPages {
    fn page(page: Page, is_held_longer: bool) -> Option<Self> {
        Some(Self { pages: vec![page], is_held_longer })
    }
}

/// Draws the step or click of that number. It gives nothing if it needs more time, and is then asked again.
type DrawPages = Box<dyn FnMut(usize) -> Option<StepPages>>;

/// A file that is being drawn. It grows by one page at a time, so that the window stays responsive.
pub struct Export {
    pub kind: FileKind,
    draw: DrawPages,
    pages: usize,
    drawn: usize,
    output: PartialFile,
    pub missing: MissingCharacters,
}

impl Export {
    fn of_pages(kind: FileKind, pages: usize, draw: DrawPages) -> Self {
        let output = match kind {
            FileKind::Pdf => PartialFile::Pdf(Box::new(pdf::Pdf::new())),
            FileKind::Gif => PartialFile::Gif(Box::default()),
            _ => PartialFile::Whole(Vec::new()),
        };
        Self { kind, draw, pages, drawn: 0, output, missing: MissingCharacters::default() }
    }

    fn of_frames(title: String, picture: PictureOptions, frames: usize, make_frame: html::MakeFrame) -> Self {
        let page = html::WebPage::new(title, picture.shows_bits, make_frame);
        Self { output: PartialFile::Html(Box::new(page)), ..Self::of_pages(FileKind::Html, frames, Box::new(|_| None)) }
    }

    pub fn of_page(kind: FileKind, page: Page) -> Self {
        Self::of_pages(kind, 1, Box::new(move |_| StepPages::page(page.clone(), true)))
    }

    pub fn new(trace: Trace, request: Request) -> Result<Self, String> {
        Self::as_on_screen(trace, request, ViewSettings::default())
    }

    pub fn as_on_screen(trace: Trace, request: Request, settings: ViewSettings) -> Result<Self, String> {
        let range = request.check(&trace)?;
        let picture @ PictureOptions { kind, .. } = request.picture;
        let steps: Vec<Step> = match request.selection {
            Selection::Bookmarks => trace.bookmarks.iter().map(|bookmark| bookmark.step).collect(),
            _ if kind.is_table() => Vec::new(),
            _ => request.clicks(&trace, &range).collect(),
        };
        let mut run = steps::StepDrawer::new(trace, picture, settings);
        let table = kind.is_table().then(|| tables::text(&rows::of(&run.trace, &range), &run.heading(), kind));
        let count = steps.len();
        if kind == FileKind::Html {
            let title = run.title();
            return Ok(Self::of_frames(
                title,
                picture,
                count,
                Box::new(move |index, pictures| run.frame(pictures, steps[index])),
            ));
        }
        let draw = move |index: usize| {
            let step = steps[index];
            Some(StepPages {
                pages: run.pages(step, count == 1)?,
                is_held_longer: run.trace.bookmark_at(step).is_some(),
            })
        };
        let mut export = Self::of_pages(kind, count, Box::new(draw));
        if let Some(table) = table {
            export.output = PartialFile::Whole(table.into());
        }
        Ok(export)
    }

    /// Draws a page for each of `stops`, which count in the unit that aligns the two runs. With no stops, draws the runs where they are.
    pub fn of_pair(pair: Pair, stops: Option<RangeInclusive<u64>>, picture: PictureOptions) -> Result<Self, String> {
        Self::of_pair_on_screen(pair, stops, picture, ViewSettings::default())
    }

    pub fn of_pair_on_screen(
        mut pair: Pair,
        stops: Option<RangeInclusive<u64>>,
        picture @ PictureOptions { kind, .. }: PictureOptions,
        settings: ViewSettings,
    ) -> Result<Self, String> {
        if kind.is_table() {
            return Err("a table holds one run: write two runs as SVG, PNG, PDF, GIF or HTML".to_owned());
        }
        while pair.analyse(Deadline::patient()) {}
        if kind == FileKind::Html {
            return Self::pair_as_web_page(pair, stops, picture, settings);
        }
        let page_of = move |pair: &Pair| {
            slides::pair(pair, picture, &settings.ink_on(FramePlace::of_pair(pair), picture.subject))
        };
        let Some(stops) = stops else { return Ok(Self::of_page(kind, page_of(&pair))) };
        let first = *stops.start();
        let count = (stops.end() - stops.start()).saturating_add(1);
        kind.check_count(count, "frames", first)?;
        let draw = move |index: usize| {
            pair.align_both(first + index as u64);
            StepPages::page(page_of(&pair), false)
        };
        Ok(Self::of_pages(kind, count as usize, Box::new(draw)))
    }

    fn pair_as_web_page(
        mut pair: Pair,
        stops: Option<RangeInclusive<u64>>,
        picture: PictureOptions,
        settings: ViewSettings,
    ) -> Result<Self, String> {
        let first = stops.as_ref().map_or(pair.furthest(), |stops| *stops.start());
        let count = stops.as_ref().map_or(1, |stops| (stops.end() - first).saturating_add(1));
        picture.kind.check_count(count, "frames", first)?;
        let title = pair.plain_names().join(" against ");
        let make_frame = move |index: usize, pictures: &mut html::Pictures| {
            let progress = first + index as u64;
            if stops.is_some() {
                pair.align_both(progress);
            }
            let ink = settings.ink_on(FramePlace::of_pair(&pair), picture.subject);
            let frame = html::pair_frame(pictures, &pair, progress, picture);
            Some(frame.with_ink(pictures, &ink, |scene, area| slides::draw_pair(scene, area, &pair, picture, &ink)))
        };
        Ok(Self::of_frames(title, picture, count as usize, Box::new(make_frame)))
    }

    pub fn progress(&self) -> f32 {
        self.drawn as f32 / self.pages.max(1) as f32
    }

    /// Draws one more page, and gives the file after the last.
    pub fn advance(&mut self) -> Result<Option<Vec<u8>>, String> {
        if self.drawn == self.pages {
            return match std::mem::replace(&mut self.output, PartialFile::Whole(Vec::new())) {
                PartialFile::Whole(bytes) => Ok(Some(bytes)),
                PartialFile::Pdf(pdf) => Ok(Some(pdf.finish())),
                PartialFile::Gif(animation) => animation.finish().map(Some),
                PartialFile::Html(page) => Ok(Some(page.finish())),
            };
        }
        if let PartialFile::Html(page) = &mut self.output {
            self.drawn += usize::from(page.add_frame(self.drawn)?);
            return Ok(None);
        }
        let Some(StepPages { pages, is_held_longer }) = (self.draw)(self.drawn) else { return Ok(None) };
        self.drawn += 1;
        for page in &pages {
            // An SVG keeps its text as text, which the viewer draws with its own fonts.
            if self.kind != FileKind::Svg {
                self.missing.add(&page.scene);
            }
            match &mut self.output {
                PartialFile::Pdf(pdf) => pdf.add(page),
                PartialFile::Gif(animation) => {
                    animation.add(page, if is_held_longer || self.drawn == self.pages { 3.0 } else { 1.2 })?;
                }
                PartialFile::Html(_) => {}
                PartialFile::Whole(bytes) if self.kind == FileKind::Svg => *bytes = svg(page).into(),
                PartialFile::Whole(bytes) => *bytes = raster::png(page)?,
            }
        }
        Ok(None)
    }
}
