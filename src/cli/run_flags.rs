//! Turns the flags that describe a run into a [`RunSpec`], which is then recorded.

use super::inputs::{Puzzles, ReadFlags};
use super::output::{CommandResult, note};
use super::progress;
use super::values;
use crate::files::FileContents;
use crate::replay::advice_when_stuck;
use crate::solver::{RunSpec, Steering};
use crate::trace::{DEFAULT_EVENTS, Outcome, Step, Strategy, Trace};
use crate::words::number;
use std::path::Path;

/// How many nodes are recorded between two updates of the progress counter.
const NODES_PER_UPDATE: u64 = 1 << 12;

/// How to record a run when the file holds a puzzle.
#[derive(clap::Args)]
pub struct RunFlags {
    /// The strategy [default: fc+mrv]
    #[arg(short, long)]
    strategy: Option<Strategy>,
    /// Make these the first assignments, as in "r2c3=4, r1c1=2" or "WA=red". Under min-conflicts, they are the whole start
    #[arg(long, value_name = "CHOICES")]
    steer: Option<Steering>,
    /// Take these variables first in every branch, as in "T, SA, V"
    #[arg(long, value_name = "VARIABLES", value_delimiter = ',')]
    order: Option<Vec<String>>,
    /// Stop recording after this many events [default: 10 million]
    #[arg(long, value_name = "N", value_parser = values::step)]
    max_events: Option<Step>,
}

/// What `--steer` and `--order` ask for together, if either is given.
pub fn steering_of(steer: Option<Steering>, order: Option<&[String]>) -> Option<Steering> {
    match order {
        Some(names) => Some(steer.unwrap_or_default().with_order(names)),
        None => steer,
    }
}

impl RunFlags {
    /// Whether the flags describe a run of their own, in place of any that a file holds.
    pub fn ask_for_a_new_run(&self) -> bool {
        self.strategy.is_some() || self.steer.is_some() || self.order.is_some()
    }

    fn limit(&self) -> Step {
        self.max_events.unwrap_or(DEFAULT_EVENTS)
    }

    /// The trace that was read from `path`, or else a new run on the puzzle that was.
    pub fn trace_of(&self, read: &ReadFlags, path: &Path, document: FileContents) -> CommandResult<Trace> {
        let recorded_under = match document {
            FileContents::Trace(loaded) if !self.ask_for_a_new_run() => return Ok(loaded.trace),
            FileContents::Trace(ref loaded) => loaded.trace.strategy(),
            FileContents::Puzzles { .. } | FileContents::Lesson(_) => None,
        };
        self.record_puzzle(&read.select(path, document)?.only()?, recorded_under)
    }

    /// Records a run on the first of `puzzles`, and says why if it finds no solution.
    ///
    /// If the puzzle came from a trace, the strategy that it was `recorded_under` is the default.
    pub fn record_puzzle(&self, puzzles: &Puzzles, recorded_under: Option<Strategy>) -> CommandResult<Trace> {
        let spec = RunSpec {
            problem: puzzles.reading.puzzles[0].clone().into(),
            strategy: self.strategy.or(recorded_under).unwrap_or(Strategy::FC_MRV),
            steering: steering_of(self.steer.clone(), self.order.as_deref()).unwrap_or_default(),
        };
        let name = puzzles.name(0);
        let mut trace = self.record(&spec).map_err(|cause| format!("{name}: {cause}"))?;
        trace.title = puzzles.reading.title_of(0).map(str::to_owned);
        match trace.outcome {
            Outcome::Limit if trace.is_local() && trace.steps() < self.limit() => {
                note(format!("{name}: min-conflicts found no solution in {}", trace.counts()));
            }
            Outcome::Limit => {
                note(format!("{name}: stopped at {} steps; --max-events allows more", number(self.limit())));
            }
            Outcome::Unsolvable => puzzles.explain_unsolvable(0),
            Outcome::Solved => {}
        }
        note_if_stuck(spec.strategy, trace.events.end().plateau);
        Ok(trace)
    }

    /// Records `spec` as far as `--max-events` allows, and shows the progress meanwhile.
    pub fn record(&self, spec: &RunSpec) -> Result<Trace, String> {
        spec.strategy.suits(&spec.problem)?;
        let (mut recorder, mut trace) = spec.start(self.limit())?;
        let counter = progress::counter("Steps recorded:");
        while !recorder.advance(&mut trace, NODES_PER_UPDATE) {
            counter.set_position(trace.steps().into());
        }
        Ok(trace)
    }
}

/// Says what to do about a run of min-conflicts that has ended on a long plateau.
pub fn note_if_stuck(strategy: Strategy, plateau: u32) {
    if let Some(advice) = advice_when_stuck(strategy, plateau) {
        note(format!("{advice}, as in -s {strategy}+restarts. Only backtracking can show that there is no solution."));
    }
}
