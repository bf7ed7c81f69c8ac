//! Depth over time at every scale, so that a timeline costs the same for any length of trace.

use super::Step;

/// The events in one block of the finest level.
pub const BLOCK: Step = 64;
/// How many blocks of one level make a block of the next.
const FAN_OUT: Step = 8;
const LEVELS: usize = 7;

/// What happened over a stretch of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub shallowest: u16,
    pub deepest: u16,
    pub dead_ends: u32,
}

impl Default for Summary {
    fn default() -> Self {
        Self { shallowest: u16::MAX, deepest: 0, dead_ends: 0 }
    }
}

impl Summary {
    pub fn of_step(depth: usize, dead_end: bool) -> Self {
        let depth = depth.min(u16::MAX.into()) as u16;
        Self { shallowest: depth, deepest: depth, dead_ends: dead_end.into() }
    }

    pub fn merge(&mut self, other: Self) {
        self.shallowest = self.shallowest.min(other.shallowest);
        self.deepest = self.deepest.max(other.deepest);
        self.dead_ends += other.dead_ends;
    }
}

#[derive(Clone, Default)]
pub struct Profile {
    levels: [Vec<Summary>; LEVELS],
    /// The block being filled.
    pub open: Summary,
}

impl Profile {
    pub fn close_block(&mut self) {
        let (block, mut index) = (std::mem::take(&mut self.open), self.levels[0].len());
        for level in &mut self.levels {
            match level.get_mut(index) {
                Some(summary) => summary.merge(block),
                None => level.push(block),
            }
            index /= FAN_OUT as usize;
        }
    }

    /// The events from `start` to `end`, both rounded down to whole blocks unless `end` is the `last` step.
    pub fn between(&self, start: Step, end: Step, last: Step) -> Summary {
        let (mut from, mut to) = ((start / BLOCK) as usize, (end / BLOCK) as usize);
        let mut summary = if end >= last { self.open } else { Summary::default() };
        let fan_out = FAN_OUT as usize;
        for (height, level) in self.levels.iter().enumerate() {
            let (inner_from, inner_to) = (from.next_multiple_of(fan_out), to - to % fan_out);
            if inner_from >= inner_to || height + 1 == LEVELS {
                level[from..to].iter().for_each(|&block| summary.merge(block));
                break;
            }
            level[from..inner_from].iter().chain(&level[inner_to..to]).for_each(|&block| summary.merge(block));
            (from, to) = (inner_from / fan_out, inner_to / fan_out);
        }
        summary
    }
}
