//! Counts the wins and ratios of a batch. A run that hit its limit gives a bound, and is never dropped.

use super::batch::{Amount, Measure, ProblemRow, paired};
use crate::words;
use std::cmp::Ordering;

/// Which of two runs took less, if the limits leave that in no doubt.
pub fn compare([a, b]: [Amount; 2]) -> Option<Ordering> {
    let order = a.value.total_cmp(&b.value);
    let is_certain = match order {
        Ordering::Less => !a.at_least,
        Ordering::Equal => !a.at_least && !b.at_least,
        Ordering::Greater => !b.at_least,
    };
    if is_certain { Some(order) } else { None }
}

/// The side that goes on to find all solutions, if only one does. The two then do different jobs, and neither wins.
pub fn sole_seeker_of_all(seeks_all: [bool; 2]) -> Option<usize> {
    match seeks_all {
        [true, false] => Some(0),
        [false, true] => Some(1),
        [true, true] | [false, false] => None,
    }
}

pub fn no_contest(seeker: &str) -> String {
    format!("No contest: only {seeker} goes on to find all solutions.")
}

/// A figure that lies from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
}

impl Bounds {
    pub fn of(amount: Amount) -> Self {
        Self { low: amount.value, high: if amount.at_least { f64::INFINITY } else { amount.value } }
    }

    /// `a / b`. An amount below 1 counts as 1, as no backtracks at all would have no ratio.
    pub fn ratio([a, b]: [Amount; 2]) -> Self {
        let [a, b] = [a, b].map(|amount| Self::of(Amount { value: amount.value.max(1.0), ..amount }));
        Self { low: a.low / b.high, high: a.high / b.low }
    }

    /// Interpolates between ranks. A quantile never falls as its data grow, so those of the bounds bound it.
    pub fn quantile(all: &[Self], fraction: f64) -> Option<Self> {
        let rank = fraction * all.len().checked_sub(1)? as f64;
        let of = |side: fn(&Self) -> f64| {
            let mut values: Vec<f64> = all.iter().map(side).collect();
            values.sort_by(f64::total_cmp);
            let below = values[rank.floor() as usize];
            let above = values[rank.ceil() as usize];
            if below == above { below } else { below + (above - below) * rank.fract() }
        };
        Some(Self { low: of(|bounds| bounds.low), high: of(|bounds| bounds.high) })
    }
}

impl std::fmt::Display for Bounds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = |value: f64| match value {
            100.0.. => words::number(value.round() as u64),
            0.1.. => format!("{value:.2}"),
            _ => format!("{value:.*}", (1.0 - value.log10().floor()).min(9.0) as usize),
        };
        let low = text(self.low);
        let high = text(self.high);
        if self.low == self.high || self.low > 0.0 && low == high {
            return f.write_str(&low);
        }
        let has_low = self.low != 0.0;
        let has_high = !self.high.is_infinite();
        match (has_low, has_high) {
            (false, false) => f.write_str("unknown"),
            (false, true) => write!(f, "at most {high}"),
            (true, false) => write!(f, "at least {low}"),
            (true, true) => write!(f, "{low}–{high}"),
        }
    }
}

/// How strategy A fared against strategy B.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub wins: usize,
    pub ties: usize,
    pub losses: usize,
    /// The puzzles on which a limit hides which took less.
    pub undecided: usize,
    /// The quartiles of A's amount over B's.
    pub ratios: Option<[Bounds; 3]>,
}

impl Tally {
    pub fn of(pairs: impl IntoIterator<Item = [Amount; 2]>) -> Self {
        let mut tally = Self::default();
        let mut ratios = Vec::new();
        for pair in pairs {
            match compare(pair) {
                Some(Ordering::Less) => tally.wins += 1,
                Some(Ordering::Equal) => tally.ties += 1,
                Some(Ordering::Greater) => tally.losses += 1,
                None => tally.undecided += 1,
            }
            ratios.push(Bounds::ratio(pair));
        }
        if let [Some(lower), Some(median), Some(upper)] = [0.25, 0.5, 0.75].map(|q| Bounds::quantile(&ratios, q)) {
            tally.ratios = Some([lower, median, upper]);
        }
        tally
    }

    /// The score, and then the ratio.
    pub fn sentences(&self, [a, b]: [&str; 2], measure: &str) -> [String; 2] {
        let Self { wins, ties, losses, undecided, .. } = self;
        let Some([lower, median, upper]) = self.ratios else {
            return [format!("No problem has a figure for {measure} under both {a} and {b}."), String::new()];
        };
        let ratio = match wins + ties + losses + undecided {
            1 => median.to_string(),
            _ => format!("median {median}; middle half {lower} to {upper}"),
        };
        let undecided = if *undecided > 0 { format!(", {undecided} undecided at the limit") } else { String::new() };
        [
            format!("On {measure}, {a} wins {wins}, {b} wins {losses}, {ties} tied{undecided}."),
            format!("Ratio {a} / {b}: {ratio}."),
        ]
    }
}

/// What comes of setting two columns of a batch against each other.
#[derive(Clone, Debug, PartialEq)]
pub enum Contest {
    Scored(Tally),
    /// Only this side, 0 or 1, goes on to find all solutions.
    Unequal {
        seeker: usize,
    },
}

impl Contest {
    pub fn between(rows: &[ProblemRow], columns: [usize; 2], measure: Measure) -> Self {
        match rows.first().and_then(|row| Self::seeker(row, columns)) {
            Some(seeker) => Self::Unequal { seeker },
            None => Self::Scored(Tally::of(paired(rows, columns, measure).map(|(_, amounts)| amounts))),
        }
    }

    /// The ratio of one row's two amounts, if they can be compared.
    pub fn ratio(row: &ProblemRow, columns: [usize; 2], measure: Measure) -> Option<Bounds> {
        if Self::seeker(row, columns).is_some() {
            return None;
        }
        let [a, b] = columns.map(|column| row.amount(column, measure));
        Some(Bounds::ratio([a?, b?]))
    }

    fn seeker(row: &ProblemRow, columns: [usize; 2]) -> Option<usize> {
        sole_seeker_of_all(columns.map(|column| row.strategy(column).is_some_and(|strategy| strategy.seeks_all())))
    }

    /// The score, and then the ratio.
    pub fn sentences(&self, names: [&str; 2], measure: &str) -> [String; 2] {
        match self {
            Self::Scored(tally) => tally.sentences(names, measure),
            Self::Unequal { seeker } => [
                no_contest(names[*seeker]),
                "To compare them, seek all solutions with both or with neither.".to_owned(),
            ],
        }
    }
}
