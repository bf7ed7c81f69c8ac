//! A student's practice on one run, as text that outlives a reload.

use super::drive::Drive;
use super::kept::Recipe;
use super::quiz::Progress;
use crate::csp::Value;
use crate::trace::Strategy;
use serde::{Deserialize, Serialize};

/// Later releases must read this, so it may only gain fields with defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Practised {
    pub title: String,
    pub run: Recipe,
    pub quiz: Progress,
    /// The strategy of the drive, and its moves.
    pub drive: Option<(Strategy, Vec<DriveMove>)>,
    pub is_driving: bool,
}

/// Variables, values and arcs are numbered from 0, each in its own order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DriveMove {
    Choose {
        var: usize,
        value: usize,
        by_hand: bool,
    },
    /// The arc's place in the queue.
    Revise(usize),
    Undo,
}

impl DriveMove {
    /// A move that means nothing here changes nothing.
    pub fn make(self, drive: &mut Drive) {
        match self {
            Self::Choose { var, value, by_hand } => {
                let csp = drive.trace.csp();
                if let Some(var) = csp.vars.iter().nth(var).filter(|_| value < csp.values.len()) {
                    drive.choose(var, Value::from_index(value), by_hand);
                }
            }
            Self::Revise(place) => {
                let arc = drive.queue().iter().nth(place);
                if let Some(arc) = arc {
                    drive.revise(arc);
                }
            }
            Self::Undo => drive.undo(),
        }
    }
}

impl Recipe {
    /// A name under which to keep what belongs to this run.
    pub fn digest(&self) -> String {
        let mut checksum = flate2::Crc::new();
        checksum.update(ron::to_string(self).unwrap_or_default().as_bytes());
        format!("{:08x}", checksum.sum())
    }
}
