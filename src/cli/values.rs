//! Parses the values of flags.

use crate::figure::Palette;
use crate::problem::checked_size;
use crate::replay::Stride;
use crate::trace::{MAX_EVENTS, Step};
use std::ops::RangeInclusive;

/// Takes `1000000`, `1,000,000` and `1_000_000`.
pub fn count(text: &str) -> Result<u64, String> {
    text.replace([',', '_'], "").parse().map_err(|_| "expected a whole number".to_owned())
}

pub fn step(text: &str) -> Result<Step, String> {
    let fits = Step::try_from(count(text)?).ok().filter(|&step| step <= MAX_EVENTS);
    fits.ok_or_else(|| "a trace holds at most 200 million steps".to_owned())
}

pub fn size(text: &str) -> Result<usize, String> {
    checked_size(text.parse().map_err(|_| "expected a whole number")?)
}

/// `A..B` with both ends included; either may be left out, and `A` alone is `A..A`.
pub fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (start, end) = text.split_once("..").unwrap_or((text, text));
    let bound = |text: &str, default| if text.is_empty() { Ok(default) } else { count(text.trim_start_matches('=')) };
    let range = bound(start, 0)?..=bound(end, u64::MAX)?;
    if range.is_empty() {
        return Err("the range runs backwards".to_owned());
    }
    Ok(range)
}

pub fn factor(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|factor| (1.0..1e9).contains(factor))
        .ok_or_else(|| "expected a number of at least 1".to_owned())
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Style {
    #[default]
    Light,
    Dark,
    /// Black and white
    Print,
}

impl Style {
    pub fn palette(self) -> Palette {
        match self {
            Self::Light => Palette::LIGHT,
            Self::Dark => Palette::DARK,
            Self::Print => Palette::PRINT,
        }
    }
}

/// A parser for one of a few named values, which `--help` and completions can list.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    let parser = PossibleValuesParser::new(choices.map(|(name, _)| name));
    parser.try_map(move |typed| {
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed));
        choice.map(|&(_, value)| value).ok_or("unknown value")
    })
}

pub fn stride() -> impl clap::builder::TypedValueParser<Value = Stride> {
    one_of([
        ("event", Stride::Event),
        ("set-up", Stride::SetUpAtOnce),
        ("assignment", Stride::Assignment),
        ("dead-end", Stride::DeadEnd),
        ("bookmark", Stride::Bookmark),
    ])
}

pub fn within(range: RangeInclusive<usize>) -> clap::builder::RangedU64ValueParser<usize> {
    (*range.start() as u64..=*range.end() as u64).into()
}
