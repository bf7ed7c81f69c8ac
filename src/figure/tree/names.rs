//! Which variable each node assigns. The margin names a row, but MRV takes other variables in other branches.

use crate::figure::font::Face;
use crate::figure::text::cut_short;
use crate::problem::Problem;
use crate::replay::Tree;

/// The largest that a name is set, in units of `PITCH`: 12 points at the smallest legible scale.
pub const NAME_SIZE: f32 = 0.55;

const LONGEST: usize = 12;

/// Siblings, from `first` to `last`, whose variable is not that of their row.
pub struct Name {
    pub text: String,
    pub first: usize,
    pub last: usize,
}

pub struct Names {
    /// For each row under the root, the node that it is named after: its last, which is the path's if it has one.
    pub rows: Vec<(usize, String)>,
    /// These are sorted by their first node.
    pub exceptions: Vec<Name>,
}

impl Names {
    pub fn of(tree: &Tree, problem: &Problem) -> Self {
        let name = |node: usize| cut_short(&problem.name(tree.nodes[node].var), LONGEST);
        let nodes = &tree.nodes;
        let mut row_of = vec![0; nodes.len()];
        let mut rows: Vec<Vec<usize>> = Vec::new();
        for index in 1..nodes.len() {
            let above = row_of[nodes[index].parent];
            row_of[index] = above + 1;
            rows.resize(rows.len().max(above + 1), Vec::new());
            rows[above].push(index);
        }
        let mut names = Self { rows: Vec::new(), exceptions: Vec::new() };
        for row in &rows {
            let namesake = row[row.len() - 1];
            names.rows.push((namesake, name(namesake)));
            let same_branching =
                |&a: &usize, &b: &usize| (nodes[a].parent, nodes[a].var) == (nodes[b].parent, nodes[b].var);
            for siblings in row.chunk_by(same_branching) {
                let first = siblings[0];
                let last = siblings[siblings.len() - 1];
                if nodes[first].var != nodes[namesake].var {
                    names.exceptions.push(Name { text: name(first), first, last });
                }
            }
        }
        names.exceptions.sort_by_key(|name| name.first);
        names
    }

    /// The width to keep free on the left of a node, in units of `PITCH`.
    pub fn room_before(&self, node: usize) -> f32 {
        match self.exceptions.binary_search_by_key(&node, |name| name.first) {
            Ok(at) => Face::Regular.width(&self.exceptions[at].text, NAME_SIZE) + 0.18,
            Err(_) => 0.0,
        }
    }
}
