//! The search tree as it stands at one step. Its size is bounded: what does not fit is folded.

use super::Moment;
use crate::csp::{Value, Var};
use crate::rules::{is_dead_end, is_solved};
use crate::trace::{Event, Position, Step, Subtree, Trace};
use std::collections::BTreeSet;

/// A backjump between two nodes of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backjump {
    /// The node that it starts from.
    pub from: usize,
    /// The node that it lands on.
    pub to: usize,
    /// How many values it leaves untried.
    pub saved: usize,
}

/// Failed subtrees are unfolded, newest first, until they show this many nodes.
const UNFOLDED_NODES: u32 = 90;
/// Beside a long path, more unfolded nodes than this would push the sizes of the large subtrees out of view.
const UNFOLDED_BESIDE_A_LONG_PATH: u32 = 8;
/// A path with more assignments than this is long.
const LONG: usize = 16;
/// No correct search goes deeper than this, though a faulty log may.
const DEEPEST: usize = crate::csp::MAX_VARS;
/// At most this many failed children of one node are shown. No domain is so large, but a log may repeat values.
const WIDEST: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Root,
    OnPath,
    /// On the path, and just found to be a dead end.
    Failing,
    Solution,
    /// A solution that has been undone, to look for more.
    Found,
    /// The assignment has been undone, though it was not a dead end itself.
    Undone,
    Jumped,
    DeadEnd,
    /// An undone subtree of so many nodes.
    Folded(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct TreeNode {
    pub parent: usize,
    pub depth: usize,
    pub var: Var,
    pub value: Value,
    pub step: Step,
    pub steered: bool,
    /// Whether the node is a folded subtree with a dead end in it.
    pub hides_dead_end: bool,
    pub hides_solution: bool,
    /// The step at which a backjump undid the node, if one did.
    pub jumped_at: Option<Step>,
    pub kind: NodeKind,
}

/// Parents come before their children, and siblings in the order tried.
pub struct Tree {
    pub nodes: Vec<TreeNode>,
    /// The node of the latest assignment in force.
    pub current: usize,
}

impl Tree {
    /// `toggled` holds the first steps of subtrees that the user has folded or unfolded.
    pub fn at(trace: &Trace, moment: &Moment, toggled: &BTreeSet<Step>) -> Self {
        let is_long = Self::is_long(&moment.after);
        Self::within(trace, moment, toggled, if is_long { UNFOLDED_BESIDE_A_LONG_PATH } else { UNFOLDED_NODES })
    }

    pub fn within(trace: &Trace, moment: &Moment, toggled: &BTreeSet<Step>, mut budget: u32) -> Self {
        let board = &moment.after;
        let levels = board.path.len().min(DEEPEST);
        let newest_first = (0..=levels).rev().flat_map(|depth| shown(board, depth).iter().rev());
        let mut unfolded = BTreeSet::new();
        for subtree in newest_first {
            if subtree.nodes > 1 && subtree.nodes <= budget {
                budget -= subtree.nodes;
                unfolded.insert(subtree.start);
            }
        }

        let root = TreeNode {
            parent: 0,
            depth: 0,
            var: Var::default(),
            value: Value::default(),
            step: 0,
            steered: false,
            hides_dead_end: false,
            hides_solution: false,
            jumped_at: None,
            kind: NodeKind::Root,
        };
        let mut tree = Self { nodes: vec![root], current: 0 };
        for depth in 0..=levels {
            for subtree in shown(board, depth) {
                tree.add_failed(trace, tree.current, subtree, unfolded.contains(&subtree.start), toggled);
            }
            if let Some(choice) = board.path[..levels].get(depth) {
                let node = tree.add(tree.current, choice.var, choice.value, choice.step, NodeKind::OnPath);
                tree.current = node;
                tree.nodes[node].steered = choice.steered;
            }
        }
        if levels > 0
            && let Some(event) = moment.event
        {
            if event == Event::Solution && is_solved(trace, board) {
                tree.nodes[tree.current].kind = NodeKind::Solution;
            } else if event.is_dead_end() && is_dead_end(trace, board) {
                tree.nodes[tree.current].kind = NodeKind::Failing;
            }
        }
        tree
    }

    /// Whether the board's path is too long to be drawn level by level.
    pub fn is_long(board: &Position) -> bool {
        board.path.len() > LONG
    }

    pub fn has_long_path(&self) -> bool {
        self.nodes[self.current].depth > LONG
    }

    /// On a long path, leaves out the levels where nothing has failed, so that the places where it branches are in view.
    pub fn shortened(self) -> Self {
        if self.has_long_path() { self.shortened_by(DEEPEST) } else { self }
    }

    /// Leaves out at most so many of the levels where nothing has failed, deepest first.
    pub fn shortened_by(mut self, levels: usize) -> Self {
        const KEPT_AT_THE_END: usize = 2;
        let deepest = self.nodes[self.current].depth;
        let mut children = vec![0; self.nodes.len()];
        for node in &self.nodes[1..] {
            children[node.parent] += 1;
        }
        let is_plain = |node: &TreeNode| node.kind == NodeKind::OnPath && !node.steered && children[node.parent] == 1;
        let can_go = |&index: &usize| {
            is_plain(&self.nodes[index]) && children[index] <= 1 && self.nodes[index].depth + KEPT_AT_THE_END <= deepest
        };
        let left_out: BTreeSet<usize> = (0..self.nodes.len()).rev().filter(can_go).take(levels).collect();
        let mut kept = Vec::new();
        let mut moved_to = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if left_out.contains(&index) {
                moved_to[index] = moved_to[node.parent];
            } else {
                moved_to[index] = kept.len();
                kept.push(TreeNode { parent: moved_to[node.parent], ..*node });
            }
        }
        self.nodes = kept;
        self.current = moved_to[self.current];
        self
    }

    /// The latest backjump in view.
    pub fn latest_jump(&self, trace: &Trace) -> Option<Backjump> {
        let is_jumped =
            |&node: &usize| self.nodes[node].jumped_at.is_some() || self.nodes[node].kind == NodeKind::Jumped;
        let last_child =
            |&parent: &usize| (parent + 1..self.nodes.len()).rfind(|&node| self.nodes[node].parent == parent);
        let top = (0..self.nodes.len()).max_by_key(|&node| self.nodes[node].jumped_at)?;
        let deepest = std::iter::successors(Some(top), last_child).take_while(is_jumped).last()?;

        // The untried values are counted from the events, because their nodes may have been folded away.
        let end = self.nodes[top].jumped_at?;
        let mut board = trace.events.seek(end.saturating_sub(DEEPEST as Step));
        let mut saved = 0;
        for event in trace.events.after(board.step).take((end - board.step) as usize) {
            saved = match (event, board.path.last()) {
                (Event::Backtrack { jumped: true, .. }, Some(choice)) => {
                    saved + choice.before.len().saturating_sub(board.failed_under(board.path.len() - 1).len() + 1)
                }
                _ => 0,
            };
            board.apply(&event);
        }
        Some(Backjump { from: last_child(&deepest).unwrap_or(deepest), to: self.nodes[top].parent, saved })
    }

    /// How many levels are left out just above a node.
    pub fn hidden_above(&self, node: &TreeNode) -> usize {
        (node.depth - self.nodes[node.parent].depth).saturating_sub(1)
    }

    fn add(&mut self, parent: usize, var: Var, value: Value, step: Step, kind: NodeKind) -> usize {
        self.nodes.push(TreeNode {
            parent,
            depth: self.nodes[parent].depth + 1,
            var,
            value,
            step,
            steered: false,
            hides_dead_end: false,
            hides_solution: false,
            jumped_at: None,
            kind,
        });
        self.nodes.len() - 1
    }

    fn add_failed(&mut self, trace: &Trace, parent: usize, subtree: &Subtree, whole: bool, toggled: &BTreeSet<Step>) {
        let Subtree { var, value, start, end, nodes, jumped, met_dead_end, met_solution } = *subtree;
        let undone = if jumped { NodeKind::Jumped } else { NodeKind::Undone };
        let own = self.nodes.len();
        if nodes == 1 {
            let kind = if met_solution && was_solution(trace, end) {
                NodeKind::Found
            } else if was_dead_end(trace, end, met_dead_end) {
                NodeKind::DeadEnd
            } else {
                undone
            };
            self.add(parent, var, value, start, kind);
        } else if whole == toggled.contains(&start) {
            let node = self.add(parent, var, value, start, NodeKind::Folded(nodes));
            self.nodes[node].hides_dead_end = met_dead_end;
            self.nodes[node].hides_solution = met_solution;
        } else if whole || nodes <= UNFOLDED_NODES {
            self.add_events(trace, parent, subtree);
        } else {
            let node = self.add(parent, var, value, start, undone);
            let last = trace.events.seek(end - 1);
            let depth = self.nodes[node].depth;
            for child in if depth <= last.path.len() { shown(&last, depth) } else { &[] } {
                self.add_failed(trace, node, child, false, toggled);
            }
        }
        if let Some(node) = self.nodes.get_mut(own) {
            node.jumped_at = jumped.then_some(end);
        }
    }

    /// Every node of a small subtree, read straight from its events.
    fn add_events(&mut self, trace: &Trace, parent: usize, subtree: &Subtree) {
        let mut open: Vec<usize> = Vec::new();
        let mut reported = false;
        for (step, event) in (subtree.start..=subtree.end).zip(trace.events.after(subtree.start - 1)) {
            match event {
                Event::Assign { var, value, steered, .. } => {
                    let node = self.add(open.last().copied().unwrap_or(parent), var, value, step, NodeKind::Undone);
                    self.nodes[node].steered = steered;
                    open.push(node);
                    reported = false;
                }
                Event::Wipeout { .. } | Event::Conflict { .. } => reported = true,
                Event::Solution
                    if let Some(&leaf) = open.last()
                        && was_solution(trace, step + 1) =>
                {
                    self.nodes[leaf].kind = NodeKind::Found
                }
                Event::Backtrack { var, jumped } => {
                    let Some(at) = open.iter().rposition(|&node| self.nodes[node].var == var) else { continue };
                    if jumped {
                        self.nodes[open[at]].kind = NodeKind::Jumped;
                    }
                    let newest = self.nodes.len() - 1;
                    if open.last() == Some(&newest) && was_dead_end(trace, step, reported) {
                        self.nodes[newest].kind = NodeKind::DeadEnd;
                    }
                    open.truncate(at);
                }
                _ => {}
            }
        }
    }
}

/// Whether the leaf that step `undone` takes back was a dead end. A log may omit its report, or make a false one.
fn was_dead_end(trace: &Trace, undone: Step, reported: bool) -> bool {
    if trace.is_log() { is_dead_end(trace, &trace.events.seek(undone - 1)) } else { reported }
}

fn was_solution(trace: &Trace, undone: Step) -> bool {
    !trace.is_log() || is_solved(trace, &trace.events.seek(undone - 1))
}

fn shown(board: &Position, depth: usize) -> &[Subtree] {
    let failed = board.failed_under(depth);
    &failed[failed.len().saturating_sub(WIDEST)..]
}
