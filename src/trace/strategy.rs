//! A strategy: the words that say how to search.

use crate::problem::Problem;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// In order of strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Inference {
    Bt,
    #[default]
    Fc,
    Mac,
    Gac,
}

impl Inference {
    pub const ALL: [Self; 4] = [Self::Bt, Self::Fc, Self::Mac, Self::Gac];

    pub fn word(self) -> &'static str {
        ["bt", "fc", "mac", "gac"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Backtracking", "Forward checking", "MAC", "GAC"][self as usize]
    }

    /// Whether prunes cascade to a fixpoint.
    pub fn cascades(self) -> bool {
        self >= Self::Mac
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VarOrder {
    #[default]
    Naive,
    Mrv,
    MrvDegree,
    Wdeg,
}

impl VarOrder {
    pub const ALL: [Self; 4] = [Self::Naive, Self::Mrv, Self::MrvDegree, Self::Wdeg];

    pub fn word(self) -> &'static str {
        ["naive", "mrv", "mrv-degree", "wdeg"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Naive", "MRV", "MRV + degree", "dom/wdeg"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Strategy {
    pub inference: Inference,
    pub order: VarOrder,
    pub lcv: bool,
    pub cbj: bool,
    pub sweeps: u32,
    pub ties: Option<u64>,
}

impl Strategy {
    pub const FASTEST: Self = Self::new(Inference::Gac, VarOrder::Wdeg);
    pub const FC_NAIVE: Self = Self::new(Inference::Fc, VarOrder::Naive);
    pub const FC_MRV: Self = Self::new(Inference::Fc, VarOrder::Mrv);

    pub const fn new(inference: Inference, order: VarOrder) -> Self {
        Self { inference, order, lcv: false, cbj: false, sweeps: 0, ties: None }
    }

    /// Drops the parts that make no sense with the rest.
    pub fn mended(self) -> Self {
        Self {
            cbj: self.cbj && !self.inference.cascades(),
            sweeps: if self.inference == Inference::Fc { self.sweeps } else { 0 },
            ties: self.ties.filter(|_| self.order != VarOrder::Naive),
            ..self
        }
    }

    /// Sweeps are one Futoshiki solver's set-up, and mean nothing elsewhere.
    pub fn suits(self, problem: &Problem) -> Result<(), String> {
        if self.sweeps > 0 && problem.board().is_none_or(|puzzle| puzzle.boxes().is_some()) {
            return Err(format!("sweeps is for a Futoshiki, and this is a {}", problem.kind()));
        }
        Ok(())
    }

    /// Also says whether the text names a variable order.
    pub fn parse(text: &str) -> Result<(Self, bool), String> {
        let mut strategy = Self::default();
        let mut parts: Vec<(&str, String)> = Vec::new();
        for word in text.split('+').map(|word| word.trim().to_lowercase()) {
            let part = strategy.set(&word)?;
            if let Some((_, earlier)) = parts.iter().find(|earlier| earlier.0 == part) {
                return Err(format!("{earlier} and {word} both set the {part}: keep one"));
            }
            parts.push((part, word));
        }
        let mended = strategy.mended();
        if mended.cbj != strategy.cbj {
            Err(format!(
                "cbj goes with bt or fc: try {} or {mended}",
                Self { inference: Inference::Fc, ..strategy }.mended()
            ))
        } else if mended.sweeps != strategy.sweeps {
            Err(format!(
                "sweeps go with fc: try {} or {mended}",
                Self { inference: Inference::Fc, ..strategy }.mended()
            ))
        } else if mended.ties != strategy.ties {
            Err(format!("naive has no ties to break: try {} or {mended}", Self { order: VarOrder::Mrv, ..strategy }))
        } else {
            Ok((strategy, parts.iter().any(|part| part.0 == "cell order")))
        }
    }

    /// Returns the name of the part that `word` sets.
    fn set(&mut self, word: &str) -> Result<&'static str, String> {
        let needs_number = |_| format!("{word} needs a whole number, as in sweeps=4 or ties=7");
        if let Some(inference) = Inference::ALL.into_iter().find(|i| i.word() == word) {
            self.inference = inference;
            return Ok("inference");
        }
        if let Some(order) = VarOrder::ALL.into_iter().find(|o| o.word() == word) {
            self.order = order;
            return Ok("cell order");
        }
        match word.split_once('=').unwrap_or((word, "")) {
            _ if word == "lcv" => self.lcv = true,
            _ if word == "cbj" => self.cbj = true,
            ("sweeps", number) => self.sweeps = number.parse().map_err(needs_number)?,
            ("ties", number) => self.ties = Some(number.parse().map_err(needs_number)?),
            _ => {
                return Err(format!(
                    "\"{}\" is not a strategy word. Join with + one of bt, fc, mac, gac; one of naive, mrv, \
                     mrv-degree, wdeg; and any of lcv, cbj, sweeps=K, ties=SEED",
                    crate::input::printable(word)
                ));
            }
        }
        let parts = [("lcv", "value order"), ("cbj", "backjumping"), ("sweeps", "sweeps")];
        Ok(parts.into_iter().find(|part| word.starts_with(part.0)).map_or("tie-breaks", |part| part.1))
    }
}

impl FromStr for Strategy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text).map(|(strategy, _)| strategy)
    }
}

impl TryFrom<String> for Strategy {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Strategy> for String {
    fn from(strategy: Strategy) -> Self {
        strategy.to_string()
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extras = [
            self.lcv.then(|| "lcv".to_owned()),
            self.cbj.then(|| "cbj".to_owned()),
            (self.sweeps > 0).then(|| format!("sweeps={}", self.sweeps)),
            self.ties.map(|seed| format!("ties={seed}")),
        ];
        write!(f, "{}+{}", self.inference.word(), self.order.word())?;
        extras.iter().flatten().try_for_each(|extra| write!(f, "+{extra}"))
    }
}
