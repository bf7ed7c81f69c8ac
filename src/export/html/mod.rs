//! Writes a lesson, a run or a comparison as one web page that loads nothing else.
//!
//! Each click is a `<section>`. Its words are HTML, so that they reflow and are read aloud, and only its pictures are
//! SVG. Without the script, the sections are read one under the other.

mod cards;
mod comparison;
mod description;
mod ink;
mod lesson;
mod markup;
mod pictures;
mod prose;
mod run;

pub use comparison::pair_frame;
pub use description::diagram as describe_diagram;
pub use lesson::lesson_frame;
pub use pictures::Pictures;
pub use run::run_body;

use super::svg::{escaped, font_rules, paint};
use crate::figure::font::Face;
use crate::figure::{Palette, slide::TitleAndCaption};
use crate::words::join;
use markup::{element, text_element};

/// A larger page would take a phone too long to open.
const MOST_MEGABYTES: usize = 30;

/// The browser is told to load nothing, so that no text of a user's could make it do so.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; font-src data:";

/// One click.
pub struct Frame {
    /// What follows the `#` in the frame's address.
    pub address: String,
    /// The frame's entry in the list of contents. A frame with none belongs to the entry before it.
    pub entry: Option<String>,
    pub heading: TitleAndCaption,
    /// Markup that takes the place of the heading's title, which may then hold a formula.
    pub styled_title: Option<String>,
    pub body: Body,
}

/// The markup between a frame's heading and its caption.
pub struct Body {
    /// The class by which the style sheet lays it out.
    layout: &'static str,
    markup: String,
}

/// Makes the frame of that number. It gives nothing if it needs more time, and is then asked again.
pub type MakeFrame = Box<dyn FnMut(usize, &mut Pictures) -> Option<Frame>>;

pub struct WebPage {
    title: String,
    make_frame: MakeFrame,
    pictures: Pictures,
    sections: String,
    contents: String,
}

impl WebPage {
    pub fn new(title: String, shows_bits: bool, make_frame: MakeFrame) -> Self {
        let title = if title.trim().is_empty() { "Lesson".to_owned() } else { title };
        let pictures = Pictures::new(shows_bits);
        Self { title, make_frame, pictures, sections: String::new(), contents: String::new() }
    }

    /// Returns whether the frame was ready.
    pub fn add_frame(&mut self, index: usize) -> Result<bool, String> {
        let Some(Frame { address, entry, heading, styled_title, body }) = (self.make_frame)(index, &mut self.pictures)
        else {
            return Ok(false);
        };
        if let Some(entry) = entry {
            self.contents += &format!(r#"<option value="{address}">{}</option>"#, escaped(&entry));
        }
        let plain_title = if heading.title.trim().is_empty() { &self.title } else { &heading.title };
        let title = element("h2", "", &styled_title.unwrap_or_else(|| escaped(plain_title)));
        let subtitle = text_element("p", "", &join(heading.subtitle.iter().filter(|part| !part.is_empty()), " · "));
        let caption = text_element("p", "caption", &heading.caption.unwrap_or_default());
        let Body { layout, markup } = body;
        self.sections += &format!(
            "<section class=\"frame\" id=\"{address}\"><header>{title}{subtitle}</header>{caption}\n\
             <div class=\"body {layout}\">{markup}</div></section>\n"
        );
        if self.sections.len() > MOST_MEGABYTES * 1_000_000 {
            return Err(format!(
                "the page would be over {MOST_MEGABYTES} MB after {index} frames: take a shorter range, or a longer stride"
            ));
        }
        Ok(true)
    }

    pub fn finish(self) -> Vec<u8> {
        let Self { title, pictures, sections, contents, .. } = self;
        let title = escaped(&title);
        let fonts = font_rules(Face::ALL);
        let [light, dark] = [Palette::LIGHT, Palette::DARK].map(colour_properties);
        let [light_shapes, dark_shapes] = pictures.style_rules();
        let style = include_str!("page.css");
        let script = include_str!("page.js");
        let page = format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{fonts}
{light}
{light_shapes}
@media screen and (prefers-color-scheme: dark) {{
{dark}
{dark_shapes}
}}
{style}</style>
<script>
{script}</script>
</head>
<body>
<main>
<h1>{title}</h1>
{sections}</main>
<nav aria-label="Frames">
<button id="back" type="button">Back</button>
<select id="contents" aria-label="Contents">{contents}</select>
<span id="place"></span>
<button id="zoom" type="button" aria-pressed="false" title="Enlarge the pictures">Zoom</button>
<button id="all" type="button" aria-pressed="false" title="Show all the frames, one under the other">All</button>
<button id="next" type="button">Next</button>
<p id="spoken" aria-live="polite"></p>
</nav>
</body>
</html>
"#
        );
        page.into_bytes()
    }
}

fn colour_properties(palette: Palette) -> String {
    let Palette { page, card, edge, ink, muted, choice, loss, gain, hindsight } = palette;
    let colours = [
        ("page", page),
        ("card", card),
        ("edge", edge),
        ("ink", ink),
        ("muted", muted),
        ("choice", choice),
        ("loss", loss),
        ("gain", gain),
        ("hindsight", hindsight),
        ("choice-wash", card.mixed(choice, 0.07)),
        ("loss-wash", card.mixed(loss, 0.07)),
        ("hindsight-wash", card.mixed(hindsight, 0.08)),
    ];
    format!(":root{{{}}}", join(colours.map(|(name, colour)| format!("--{name}:{}", paint(Some(colour)))), ";"))
}
