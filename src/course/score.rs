//! What each verdict earns.

use crate::marking::Verdict;
use std::str::FromStr;

/// Shares of the full marks, from 0 to 1. A correct log always earns 1.
///
/// The others earn 0 unless the lecturer says otherwise, because a log of one line is already incomplete or faulty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scores {
    pub incomplete: f64,
    pub fault: f64,
    pub unreadable: f64,
}

impl Scores {
    /// A log that cannot be read has no verdict.
    pub fn of(&self, verdict: Option<&Verdict>) -> f64 {
        match verdict {
            Some(Verdict::Correct) => 1.0,
            Some(Verdict::Incomplete) => self.incomplete,
            Some(Verdict::Fault(_)) => self.fault,
            None => self.unreadable,
        }
    }
}

impl FromStr for Scores {
    type Err = String;

    /// Reads a list such as `incomplete=0.5,fault=0.25`.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut scores = Self::default();
        for part in text.split(',') {
            let (verdict, share) = part.split_once('=').ok_or("write it as incomplete=0.5,fault=0.25")?;
            let score = match verdict.trim() {
                "incomplete" => &mut scores.incomplete,
                "fault" => &mut scores.fault,
                "unreadable" => &mut scores.unreadable,
                _ => return Err("the verdicts to score are incomplete, fault and unreadable".to_owned()),
            };
            let share = share.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share));
            *score = share.ok_or("a score is a number from 0 to 1, such as 0.5")?;
        }
        Ok(scores)
    }
}
