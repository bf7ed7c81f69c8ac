//! A puzzle and a place in its run, or in two, carried in the fragment of a web address.

use super::run::Run;
use crate::input::printable;
use crate::puzzle::Puzzle;
use crate::puzzle::formats::{self, pairs_text, unequal_id};
use crate::trace::{Step, Strategy};
use percent_encoding::percent_decode_str;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub puzzle: Puzzle,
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
        Some(Self { puzzle: Puzzle::clone(&run.trace.puzzle), strategy: run.repeatable()?, step: run.step(), against })
    }

    pub fn address(&self, site: &str) -> String {
        let id = unequal_id(&self.puzzle).unwrap_or_else(|_| pairs_text(&self.puzzle));
        let puzzle = id.trim_end().replace(' ', ",").replace('\n', "/");
        let site = site.split('#').next().unwrap_or(site).trim();
        let mut address = format!("{site}#puzzle={puzzle}&strategy={}&step={}", self.strategy, self.step);
        if let Some((strategy, step)) = self.against {
            address += &format!("&against={strategy}&against-step={step}");
        }
        address
    }

    /// Nothing if the text is not such a link at all.
    pub fn parse(address: &str) -> Option<Result<Self, String>> {
        let fragment = percent_decode_str(address.trim().split_once('#')?.1).decode_utf8_lossy();
        let field = |name: &str| fragment.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        let text = field("puzzle").filter(|_| !address.trim().contains('\n'))?.replace('/', "\n");
        let step = |name| field(name).map_or(Ok(0), str::parse).map_err(|_| "its step is not a number");
        let link = || {
            let puzzle = formats::read(&text, Default::default()).map_err(|error| error.cause)?.puzzles.swap_remove(0);
            let strategy = field("strategy").map_or(Ok(Strategy::FC_NAIVE), str::parse)?;
            let against = field("against").map(str::parse).transpose()?.zip(Some(step("against-step")?));
            Ok(Self { puzzle, strategy, step: step("step")?, against })
        };
        Some(link().map_err(|cause: String| format!("This link cannot be opened: {}", printable(&cause))))
    }
}
