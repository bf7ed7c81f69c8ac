//! A puzzle and a place in its run, or in two, carried in the fragment of a web address.

use super::run::Run;
use crate::input::printable;
use crate::problem::Problem;
use crate::problem::formats::{self, native_text, pairs_text, unequal_id};
use crate::trace::{Step, Strategy};
use percent_encoding::AsciiSet;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub problem: Problem,
    pub strategy: Strategy,
    pub step: Step,
    /// The right side, in a link to a comparison.
    pub against: Option<(Strategy, Step)>,
}

impl Link {
    /// Nothing, if the solver would not make these runs again.
    pub fn to(run: &Run, against: Option<&Run>) -> Option<Self> {
        let against = match against {
            Some(other) => Some((other.repeatable()?, other.step())),
            None => None,
        };
        Some(Self {
            problem: Problem::clone(&run.trace.problem),
            strategy: run.repeatable()?,
            step: run.step(),
            against,
        })
    }

    pub fn address(&self, site: &str) -> String {
        let problem = match self.problem.board() {
            Some(puzzle) => {
                let id = unequal_id(puzzle).unwrap_or_else(|_| pairs_text(puzzle));
                format!("puzzle={}", id.trim_end().replace(' ', ",").replace('\n', "/"))
            }
            None => format!("problem={}", utf8_percent_encode(&native_text(&self.problem), NON_ALPHANUMERIC)),
        };
        let site = site.split('#').next().unwrap_or(site).trim();
        let mut address = format!("{site}#{problem}&strategy={}&step={}", self.strategy, self.step);
        if let Some((strategy, step)) = self.against {
            address += &format!("&against={strategy}&against-step={step}");
        }
        address
    }

    /// Nothing if the text is not such a link at all.
    pub fn parse(address: &str) -> Option<Result<Self, String>> {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let fragment = address.trim().split_once('#').filter(|_| !address.trim().contains('\n'))?.1;
        // Typed text may hold an `&` of its own, so it is taken out before the rest is decoded.
        let (typed, rest): (Vec<_>, Vec<_>) = fragment.split('&').partition(|field| field.starts_with("problem="));
        let rest = rest.join("&");
        let rest = decoded(&rest);
        let field = |name: &str| rest.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        let typed = typed.first().and_then(|field| field.strip_prefix("problem=")).map(decoded);
        let text = typed.or_else(|| Some(field("puzzle")?.replace('/', "\n")))?;
        let step = |name| field(name).map_or(Ok(0), str::parse).map_err(|_| "its step is not a number");
        let link = || {
            let problem = formats::read(&text, Default::default()).map_err(|error| error.cause)?.puzzles.swap_remove(0);
            let strategy = field("strategy").map_or(Ok(Strategy::FC_NAIVE), str::parse)?;
            let against = field("against").map(str::parse).transpose()?.zip(Some(step("against-step")?));
            Ok(Self { problem, strategy, step: step("step")?, against })
        };
        Some(link().map_err(|cause: String| format!("This link cannot be opened: {}", printable(&cause))))
    }
}

/// A link to what is bundled, or to a file that is hosted beside the page.
#[derive(Clone, Debug, PartialEq)]
pub struct Hosted {
    pub name: String,
    pub strategy: Option<Strategy>,
    pub step: Step,
    /// Of a lesson, counting from 0.
    pub stop: usize,
}

impl Hosted {
    /// Nothing if the text is not such a link at all.
    pub fn parse(address: &str) -> Option<Result<Self, String>> {
        let fragment = address.trim().split_once('#').filter(|_| !address.trim().contains('\n'))?.1;
        let field = |name: &str| {
            let value = fragment.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))?;
            Some(percent_decode_str(value).decode_utf8_lossy().into_owned())
        };
        let name = field("open")?;
        let number = |key| {
            field(key).map_or(Ok(0), |text| text.parse::<Step>()).map_err(|_| format!("its {key} is not a number"))
        };
        let hosted = || {
            if name.contains([':', '\\']) || name.split('/').any(|part| ["", "..", "."].contains(&part.trim())) {
                return Err("it may name only a file beside this page, as in #open=week3.ron".to_owned());
            }
            let strategy = field("strategy").map(|text| text.parse()).transpose()?;
            Ok(Self {
                name: name.clone(),
                strategy,
                step: number("step")?,
                stop: number("stop")?.saturating_sub(1) as usize,
            })
        };
        Some(hosted().map_err(|cause| format!("This link cannot be opened: {}", printable(&cause))))
    }

    /// Relative to the page, with nothing in it that could lead elsewhere.
    pub fn path(&self) -> String {
        const KEPT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/').remove(b'@');
        utf8_percent_encode(&self.name, KEPT).to_string()
    }

    pub fn fragment(&self) -> String {
        format!("#open={}&stop={}", self.path(), self.stop + 1)
    }
}
