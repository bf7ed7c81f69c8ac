//! Conflict-directed backjumping (Prosser 1993): goes back to the latest assignment that had a part in a dead end.

use super::fast::{Domains, SearchLevel};
use super::inference::DeadEnd;
use crate::csp::{Network, Var};
use std::collections::BTreeSet;

/// For each depth of the path, this holds the earlier depths that its failed values are blamed on.
#[derive(Clone, Default)]
pub struct ConflictDepths {
    by_depth: Vec<BTreeSet<usize>>,
}

impl ConflictDepths {
    fn at(&mut self, depth: usize) -> &mut BTreeSet<usize> {
        if self.by_depth.len() <= depth {
            self.by_depth.resize_with(depth + 1, BTreeSet::new);
        }
        &mut self.by_depth[depth]
    }

    /// Notes which earlier assignments made the last one of `path` fail.
    pub fn blame(&mut self, dead_end: DeadEnd, path: &[SearchLevel], network: &Network, domains: &Domains) {
        let depth = path.len() - 1;
        let culprits = if dead_end.var == path[depth].var {
            depths_in_conflict(dead_end, path, network, domains)
        } else {
            depths_that_pruned(dead_end.var, path, network, domains)
        };
        self.at(depth).extend(culprits.into_iter().filter(|&culprit| culprit < depth));
    }

    /// A solution depends on every choice, so none of them may be jumped over afterwards.
    pub fn blame_everything(&mut self, length: usize) {
        for depth in 1..length {
            self.at(depth).insert(depth - 1);
        }
    }

    /// Returns how much of `path` to keep, now that `var`, which came next, has run out of values.
    /// If the inference `prunes`, the assignments that pruned `var` share the blame.
    pub fn jump(
        &mut self,
        var: Var,
        prunes: bool,
        path: &[SearchLevel],
        network: &Network,
        domains: &Domains,
    ) -> usize {
        let mut culprits = std::mem::take(self.at(path.len()));
        if prunes {
            culprits.extend(depths_that_pruned(var, path, network, domains));
        }
        let Some(deepest) = culprits.pop_last() else { return 0 };
        self.by_depth.truncate(deepest + 1);
        self.at(deepest).append(&mut culprits);
        deepest + 1
    }
}

fn depth_of(var: Var, path: &[SearchLevel]) -> Option<usize> {
    path.iter().position(|level| level.var == var)
}

/// The depths of the variables with which the latest assignment has broken a constraint.
fn depths_in_conflict(dead_end: DeadEnd, path: &[SearchLevel], network: &Network, domains: &Domains) -> Vec<usize> {
    let n_ary = network.n_ary_on(dead_end.var);
    let broken = n_ary.iter().filter(|&&id| network.csp.is_broken(id, |var| domains.value(var)));
    let partners = broken.flat_map(|&id| network.csp.scope(id)).copied().chain(dead_end.reason.source());
    partners.filter_map(|var| depth_of(var, path)).collect()
}

/// The depths whose assignments pruned `var`. A prune by an n-ary constraint rests on all of its other variables.
fn depths_that_pruned(var: Var, path: &[SearchLevel], network: &Network, domains: &Domains) -> Vec<usize> {
    let mut depths = Vec::new();
    for change in domains.changes_of(var) {
        // A prune of the set-up comes before every level, and no assignment is to blame for it.
        let Some(depth) = path.partition_point(|level| level.mark <= change).checked_sub(1) else { continue };
        depths.push(depth);
        let had_a_value = |other| network.csp.given(other).is_some() || depth_of(other, &path[..=depth]).is_some();
        for &id in network.n_ary_on(path[depth].var) {
            if network.csp.scope(id).contains(&var) && network.csp.others(id, var).all(had_a_value) {
                depths.extend(network.csp.others(id, var).filter_map(|other| depth_of(other, path)));
            }
        }
    }
    depths
}
