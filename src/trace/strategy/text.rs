//! A strategy as text, such as `fc+mrv+lcv`.

use super::{ArcRule, Backtracking, Inference, STUCK_AFTER, Strategy, VarOrder, Visits};
use crate::input::printable;
use crate::words::join;
use std::mem::discriminant;
use std::{fmt, str::FromStr};

/// One of the words between the plus signs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StrategyWord {
    Inference(Inference),
    Order(VarOrder),
    Arcs(ArcRule),
    Cutset,
    Lcv,
    Desc,
    Backjumping,
    Singles,
    Finish,
    All,
    Sweeps(u32),
    Ties(u64),
    MinConflicts,
    Seed(u64),
    Restarts(u32),
}

impl StrategyWord {
    fn parse(text: &str) -> Result<Self, String> {
        if let Some(inference) = Inference::ALL.into_iter().find(|inference| inference.word() == text) {
            return Ok(Self::Inference(inference));
        }
        if let Some(order) = VarOrder::ALL.into_iter().find(|order| order.word() == text) {
            return Ok(Self::Order(order));
        }
        if let Some(rule) = ArcRule::ALL.into_iter().find(|rule| rule.word() == text) {
            return Ok(Self::Arcs(rule));
        }
        let needs_number = |_| format!("{} needs a whole number, as in sweeps=4 or ties=7", printable(text));
        let (name, number) = text.split_once('=').unwrap_or((text, ""));
        match (text, name) {
            ("cutset", _) => Ok(Self::Cutset),
            ("lcv", _) => Ok(Self::Lcv),
            ("desc", _) => Ok(Self::Desc),
            ("cbj", _) => Ok(Self::Backjumping),
            ("singles", _) => Ok(Self::Singles),
            ("finish", _) => Ok(Self::Finish),
            ("all", _) => Ok(Self::All),
            ("min-conflicts", _) => Ok(Self::MinConflicts),
            (_, "sweeps") => number.parse().map(Self::Sweeps).map_err(needs_number),
            (_, "ties") => number.parse().map(Self::Ties).map_err(needs_number),
            ("restarts", _) => Ok(Self::Restarts(STUCK_AFTER)),
            (_, "restarts") => match number.parse() {
                Ok(moves @ 1..) => Ok(Self::Restarts(moves)),
                _ => Err(format!("{} needs a number of moves from 1 up, as in restarts=50", printable(text))),
            },
            (_, "seed") => number.parse().map(Self::Seed).map_err(needs_number),
            _ => Err(format!(
                "\"{}\" is not a strategy word. Join with + one of {}; one of {}; and any of lcv, desc, cbj, all, {}, \
                 singles, finish, sweeps=K, ties=SEED. Or use cutset, or min-conflicts, with seed=K or restarts",
                printable(text),
                join(Inference::ALL.map(Inference::word), ", "),
                join(VarOrder::ALL.map(VarOrder::word), ", "),
                join(ArcRule::ALL.map(ArcRule::word), ", "),
            )),
        }
    }

    /// The part of a strategy that it sets.
    fn part(self) -> &'static str {
        match self {
            Self::Inference(_) => "inference",
            Self::Order(_) => "ordering",
            Self::Arcs(_) => "rule of the queue",
            Self::Lcv => "value order",
            Self::Desc => "direction",
            Self::Backjumping => "backjumping",
            Self::Singles => "propagation",
            Self::Finish => "end of a visit",
            Self::All => "goal",
            Self::Sweeps(_) => "sweeps",
            Self::Ties(_) => "tie-breaks",
            Self::Cutset | Self::MinConflicts => "method",
            Self::Seed(_) => "seed",
            Self::Restarts(_) => "restarts",
        }
    }

    fn is_of_local_search(self) -> bool {
        matches!(self, Self::MinConflicts | Self::Seed(_) | Self::Restarts(_))
    }
}

/// Each word with its text. No two set the same part.
fn words_in(text: &str) -> Result<Vec<(StrategyWord, String)>, String> {
    let mut words: Vec<(StrategyWord, String)> = Vec::new();
    for spelling in text.split('+').map(|word| word.trim().to_lowercase()) {
        let word = StrategyWord::parse(&spelling)?;
        if let Some((_, earlier)) = words.iter().find(|(earlier, _)| discriminant(earlier) == discriminant(&word)) {
            return Err(format!("{earlier} and {spelling} both set the {}: keep one", word.part()));
        }
        words.push((word, spelling));
    }
    Ok(words)
}

fn local_search(words: &[(StrategyWord, String)]) -> Result<Strategy, String> {
    if !words.iter().any(|(word, _)| *word == StrategyWord::MinConflicts) {
        if words.iter().any(|(word, _)| matches!(word, StrategyWord::Restarts(_))) {
            return Err("restarts go with min-conflicts: try min-conflicts+restarts".to_owned());
        }
        return Err("seed goes with min-conflicts: for random ties, use ties=SEED".to_owned());
    }
    let mut seed = 1;
    let mut restarts = None;
    for (word, spelling) in words {
        match *word {
            StrategyWord::MinConflicts => {}
            StrategyWord::Seed(named) => seed = named,
            StrategyWord::Restarts(moves) => restarts = Some(moves),
            _ => return Err(format!("min-conflicts takes only seed=K and restarts, and not {spelling}")),
        }
    }
    Ok(Strategy::MinConflicts { seed, restarts })
}

fn cutset_conditioning(words: &[(StrategyWord, String)]) -> Result<Backtracking, String> {
    let mut search = Backtracking::CUTSET;
    for (word, spelling) in words {
        match word {
            StrategyWord::Cutset => {}
            StrategyWord::Desc => search.desc = true,
            StrategyWord::All => search.all = true,
            _ => return Err(format!("cutset takes only desc and all, and not {spelling}")),
        }
    }
    Ok(search)
}

/// The search with this inference and order, and with those options of `words` that they have.
fn with_options(inference: Inference, order: VarOrder, words: &[StrategyWord]) -> Backtracking {
    words.iter().fold(Backtracking::new(inference, order), |search, word| match *word {
        StrategyWord::Arcs(rule) => search.with_arcs(Some(rule)),
        StrategyWord::Lcv => Backtracking { lcv: true, ..search },
        StrategyWord::Desc => Backtracking { desc: true, ..search },
        StrategyWord::All => Backtracking { all: true, ..search },
        StrategyWord::Backjumping => search.with_backjumping(true),
        StrategyWord::Singles => search.with_visits(Visits { singles: true, ..search.visits() }),
        StrategyWord::Finish => search.with_visits(Visits { finish: true, ..search.visits() }),
        StrategyWord::Sweeps(sweeps) => search.with_sweeps(sweeps),
        StrategyWord::Ties(seed) => search.with_ties(Some(seed)),
        StrategyWord::Cutset
        | StrategyWord::Inference(_)
        | StrategyWord::Order(_)
        | StrategyWord::MinConflicts
        | StrategyWord::Seed(_)
        | StrategyWord::Restarts(_) => search,
    })
}

/// Refuses an option that the inference or the order does not have, and suggests what would have it.
fn backtracking(words: &[StrategyWord]) -> Result<Backtracking, String> {
    let inference = Inference::ALL.into_iter().find(|&inference| words.contains(&StrategyWord::Inference(inference)));
    let inference = inference.unwrap_or_default();
    let order =
        VarOrder::ALL.into_iter().find(|&order| words.contains(&StrategyWord::Order(order))).unwrap_or_default();
    let search = with_options(inference, order, words);
    let under = |inference| with_options(inference, order, words);
    let asks = |is_option: fn(&StrategyWord) -> bool| words.iter().any(is_option);
    if asks(|word| matches!(word, StrategyWord::Arcs(_))) && search.arcs().is_none() {
        Err(format!("arcs goes with mac: try {}", under(Inference::Mac)))
    } else if asks(|word| matches!(word, StrategyWord::Singles | StrategyWord::Finish)) && inference != Inference::Fc {
        Err(format!("singles and finish go with fc: try {} or {search}", under(Inference::Fc)))
    } else if words.contains(&StrategyWord::Backjumping) && search.visits().singles {
        Err(format!("cbj does not go with singles: try {search}"))
    } else if words.contains(&StrategyWord::Backjumping) && !search.backjumps() {
        Err(format!("cbj goes with bt or fc: try {} or {search}", under(Inference::Fc)))
    } else if asks(|word| matches!(word, StrategyWord::Sweeps(1..))) && search.sweeps() == 0 {
        Err(format!("sweeps go with fc: try {} or {search}", under(Inference::Fc)))
    } else if asks(|word| matches!(word, StrategyWord::Ties(_))) && search.ties().is_none() {
        let with_mrv = with_options(inference, VarOrder::Mrv, words);
        Err(format!("{} has no ties to break: try {with_mrv} or {search}", order.word()))
    } else {
        Ok(search)
    }
}

impl Strategy {
    /// Parses a strategy, and also says whether the text names an order of variables.
    pub fn parse(text: &str) -> Result<(Self, bool), String> {
        let spelled = words_in(text)?;
        let words: Vec<StrategyWord> = spelled.iter().map(|(word, _)| *word).collect();
        if words.contains(&StrategyWord::Cutset) {
            return Ok((cutset_conditioning(&spelled)?.into(), true));
        }
        if words.iter().any(|word| word.is_of_local_search()) {
            return Ok((local_search(&spelled)?, false));
        }
        let names_an_order = words.iter().any(|word| matches!(word, StrategyWord::Order(_)));
        Ok((backtracking(&words)?.into(), names_an_order))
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
        match *self {
            Self::Backtracking(search) => search.fmt(f),
            Self::MinConflicts { seed, restarts } => {
                f.write_str("min-conflicts")?;
                if seed != 1 {
                    write!(f, "+seed={seed}")?;
                }
                match restarts {
                    None => Ok(()),
                    Some(STUCK_AFTER) => f.write_str("+restarts"),
                    Some(moves) => write!(f, "+restarts={moves}"),
                }
            }
        }
    }
}

impl fmt::Display for Backtracking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_cutset() {
            write!(f, "{}+", self.inference().word())?;
        }
        f.write_str(self.order().word())?;
        if let Some(rule) = self.arcs() {
            write!(f, "+{}", rule.word())?;
        }
        self.visits().fmt(f)?;
        for (is_on, word) in [(self.lcv, "lcv"), (self.desc, "desc"), (self.backjumps(), "cbj")] {
            if is_on {
                write!(f, "+{word}")?;
            }
        }
        if self.sweeps() > 0 {
            write!(f, "+sweeps={}", self.sweeps())?;
        }
        if let Some(seed) = self.ties() {
            write!(f, "+ties={seed}")?;
        }
        if self.all {
            f.write_str("+all")?;
        }
        Ok(())
    }
}
