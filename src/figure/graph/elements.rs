//! What a constraint graph is made of, before anything has a place.

use super::node_box::NodeMetrics;
use crate::csp::{ConstraintId, Network, Var};
use crate::figure::{Ink, Palette, Point, ValueSymbols};
use crate::input::printable;
use crate::problem::Problem;
use std::collections::BTreeMap;

/// The size of a constraint's text at scale 1.
pub const LABEL: f32 = 18.0;
const LONGEST_LINE: usize = 22;
const MOST_LINES: usize = 3;
/// Beyond these limits, a constraint is drawn, or an edge is labelled, only at a step that uses it.
const MOST_HUBS: usize = 120;
const MOST_EDGES: usize = 4_000;
const MOST_LABELS: usize = 40;

/// Constraints as a few short lines.
#[derive(Clone, Default)]
pub struct Label {
    pub lines: Vec<String>,
    pub size: Point,
}

impl Label {
    pub fn of(problem: &Problem, constraints: &[ConstraintId]) -> Self {
        let texts = constraints.iter().take(MOST_LINES + 1).map(|&id| printable(&problem.caption(id)));
        let mut lines: Vec<String> = texts.flat_map(|text| wrapped(&text)).collect();
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES);
            lines[MOST_LINES - 1] += " …";
        }
        let width = lines.iter().map(|line| Ink::bold(LABEL, Palette::LIGHT.ink).width(line)).fold(0.0, f32::max);
        Self { size: Point::new(width + 0.6 * LABEL, (lines.len() as f32 * 1.15 + 0.25) * LABEL), lines }
    }
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < LONGEST_LINE) {
            Some(line) => *line += &format!(" {word}"),
            None if word.chars().count() > LONGEST_LINE + 4 => {
                lines.push(word.chars().take(LONGEST_LINE).collect::<String>() + "…")
            }
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A variable, with the constraints on it alone written under it.
pub struct Node {
    pub var: Var,
    pub metrics: NodeMetrics,
    pub own: Vec<ConstraintId>,
    pub note: Label,
}

/// A constraint on three or more variables.
pub struct Hub {
    pub id: ConstraintId,
    pub label: Label,
}

/// A line between two boxes. Its `ends` index a list of all the nodes followed by all the hubs.
pub struct Edge {
    pub ends: [usize; 2],
    pub constraints: Vec<ConstraintId>,
    /// An edge has no label if it leads to a hub, or if the graph would have too many labels.
    pub label: Option<Label>,
}

pub struct GraphElements {
    pub symbols: ValueSymbols,
    pub nodes: Vec<Node>,
    pub hubs: Vec<Hub>,
    pub edges: Vec<Edge>,
    /// Whether some constraints are left out, as there are too many.
    pub is_partial: bool,
}

impl GraphElements {
    /// A constraint for which `is_implied` holds gets no edge, as a border on a map needs none.
    pub fn of(problem: &Problem, network: &Network, is_implied: impl Fn(ConstraintId) -> bool) -> Self {
        let csp = &network.csp;
        let symbols = ValueSymbols::of(problem);
        let node = |var| {
            let own: Vec<_> = network.unary_on(var).collect();
            let note = if own.is_empty() { Label::default() } else { Label::of(problem, &own) };
            Node { var, metrics: NodeMetrics::new(problem.name(var), csp.declared[var], &symbols), own, note }
        };
        let nodes: Vec<Node> = csp.vars.iter().map(node).collect();
        let mut pairs = BTreeMap::<_, Vec<_>>::new();
        let mut n_ary = Vec::new();
        for id in csp.constraints() {
            match *csp.scope(id) {
                [a, b] if !is_implied(id) => {
                    pairs.entry([a.min(b), a.max(b)].map(|var| csp.vars.index(var))).or_default().push(id)
                }
                [_, _, _, ..] => n_ary.push(id),
                _ => {}
            }
        }
        let is_partial = pairs.len() > MOST_EDGES || n_ary.len() > MOST_HUBS;
        if pairs.len() > MOST_EDGES {
            pairs.clear();
        }
        if n_ary.len() > MOST_HUBS {
            n_ary.clear();
        }
        let has_labels = pairs.len() <= if problem.queen_count().is_some() { 0 } else { MOST_LABELS };
        let edge = |(ends, constraints): (_, Vec<_>)| Edge {
            ends,
            label: has_labels.then(|| Label::of(problem, &constraints)),
            constraints,
        };
        let mut edges: Vec<Edge> = pairs.into_iter().map(edge).collect();
        for (hub, &id) in (nodes.len()..).zip(&n_ary) {
            edges.extend(csp.scope(id).iter().map(|&var| Edge {
                ends: [csp.vars.index(var), hub],
                constraints: vec![id],
                label: None,
            }));
        }
        let hubs = n_ary.into_iter().map(|id| Hub { id, label: Label::of(problem, &[id]) }).collect();
        Self { symbols, nodes, hubs, edges, is_partial }
    }

    /// The box of each node, with its note, and then of each hub.
    pub fn sizes(&self) -> Vec<Point> {
        let node = |Node { metrics, note, .. }: &Node| {
            Point::new(metrics.size.x.max(note.size.x), metrics.size.y + note.size.y)
        };
        self.nodes.iter().map(node).chain(self.hubs.iter().map(|hub| hub.label.size.shifted(6.0, 6.0))).collect()
    }
}
