//! Conflict-directed backjumping (Prosser 1993): who had a part in each dead end.

use super::board::{Board, DeadEnd};
use super::search::Frame;
use crate::puzzle::Cell;
use std::collections::BTreeSet;

/// For each depth of the path, the earlier depths that its failed values are blamed on.
#[derive(Clone, Default)]
pub struct ConflictSets(Vec<BTreeSet<usize>>);

impl ConflictSets {
    fn at(&mut self, depth: usize) -> &mut BTreeSet<usize> {
        self.0.resize_with(self.0.len().max(depth + 1), BTreeSet::new);
        &mut self.0[depth]
    }

    /// The latest assignment has failed at once.
    pub fn blame(&mut self, dead_end: DeadEnd, path: &[Frame], board: &Board) {
        let depth = path.len() - 1;
        let culprits: Vec<usize> = if dead_end.cell == path[depth].cell {
            path.iter().position(|frame| Some(frame.cell) == dead_end.reason.source()).into_iter().collect()
        } else {
            pruners(dead_end.cell, path, board).collect()
        };
        self.at(depth).extend(culprits.into_iter().filter(|&culprit| culprit < depth));
    }

    /// A solution depends on every choice, so none of them may be jumped over afterwards.
    pub fn blame_everything(&mut self, length: usize) {
        for depth in 1..length {
            self.at(depth).insert(depth - 1);
        }
    }

    /// `cell`, just past the end of `path`, has run out of values. Returns how much of the path to keep.
    pub fn jump(&mut self, cell: Cell, pruned: bool, path: &[Frame], board: &Board) -> usize {
        let mut culprits = std::mem::take(self.at(path.len()));
        if pruned {
            culprits.extend(pruners(cell, path, board));
        }
        let Some(deepest) = culprits.pop_last() else { return 0 };
        self.0.truncate(deepest + 1);
        self.at(deepest).append(&mut culprits);
        deepest + 1
    }
}

/// The depths whose assignments pruned `cell`. Set-up has none.
fn pruners(cell: Cell, path: &[Frame], board: &Board) -> impl Iterator<Item = usize> {
    board.changes_of(cell).filter_map(|mark| path.partition_point(|frame| frame.mark <= mark).checked_sub(1))
}
