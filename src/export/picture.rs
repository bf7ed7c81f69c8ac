//! What an export shows, and the kind of file that holds it.

use crate::figure::{Drawing, Palette};
use crate::replay::Stride;
use crate::words::number;

/// The most pages, frames or table rows in one export.
pub const MOST_FRAMES: u64 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Svg,
    Png,
    Pdf,
    Gif,
    Html,
    Markdown,
    Latex,
    Csv,
}

impl FileKind {
    pub const ALL: [Self; 8] =
        [Self::Svg, Self::Png, Self::Pdf, Self::Gif, Self::Html, Self::Markdown, Self::Latex, Self::Csv];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
            Self::Gif => "gif",
            Self::Html => "html",
            Self::Markdown => "md",
            Self::Latex => "tex",
            Self::Csv => "csv",
        }
    }

    pub fn of_name(name: &str) -> Result<Self, String> {
        let kind = Self::ALL.into_iter().find(|kind| name.to_lowercase().ends_with(&format!(".{}", kind.extension())));
        kind.ok_or_else(|| "the name must end in .svg, .png, .pdf, .gif, .html, .md, .tex or .csv".to_owned())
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
            let wanted = number(wanted);
            let most = number(MOST_FRAMES);
            let end = start + 200;
            return Err(format!(
                "that is {wanted} {noun}, and the limit is {most}: take a range such as {start}..{end}"
            ));
        }
        Ok(())
    }
}

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExportSubject {
    /// The board with its sentence and counts.
    #[default]
    Slide,
    Board,
    Tree,
}

#[derive(Clone, Copy, Debug)]
pub struct PictureOptions {
    pub kind: FileKind,
    pub subject: ExportSubject,
    pub drawing: Drawing,
    pub palette: Palette,
    pub shows_bits: bool,
    /// How far the run advances from one page to the next.
    pub stride: Stride,
}

impl PictureOptions {
    pub fn new(kind: FileKind) -> Self {
        Self {
            kind,
            subject: ExportSubject::default(),
            drawing: Drawing::default(),
            palette: Palette::LIGHT,
            shows_bits: true,
            stride: Stride::default(),
        }
    }
}
