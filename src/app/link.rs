//! A puzzle, a strategy and a step, carried in the fragment of a web address.

use crate::puzzle::Puzzle;
use crate::puzzle::formats::{self, pairs_text, unequal_id};
use crate::trace::{Step, Strategy};
use percent_encoding::percent_decode_str;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub puzzle: Puzzle,
    pub strategy: Strategy,
    pub step: Step,
}

impl Link {
    pub fn address(&self, site: &str) -> String {
        let id = unequal_id(&self.puzzle).unwrap_or_else(|_| pairs_text(&self.puzzle));
        let puzzle = id.trim_end().replace(' ', ",").replace('\n', "/");
        let site = site.split('#').next().unwrap_or(site).trim();
        format!("{site}#puzzle={puzzle}&strategy={}&step={}", self.strategy, self.step)
    }

    /// Nothing if the text is not such a link at all.
    pub fn parse(address: &str) -> Option<Result<Self, String>> {
        let fragment = percent_decode_str(address.trim().split_once('#')?.1).decode_utf8_lossy();
        let field = |name: &str| fragment.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        let text = field("puzzle").filter(|_| !address.trim().contains('\n'))?.replace('/', "\n");
        let link = || {
            let puzzle = formats::read(&text, Default::default()).map_err(|error| error.cause)?.puzzles.swap_remove(0);
            let strategy = field("strategy").map_or(Ok(Strategy::FC_NAIVE), str::parse)?;
            let step = field("step").map_or(Ok(0), str::parse).map_err(|_| "its step is not a number")?;
            Ok(Self { puzzle, strategy, step })
        };
        Some(link().map_err(|cause: String| format!("This link cannot be opened: {}", crate::input::printable(&cause))))
    }
}
