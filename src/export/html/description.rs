//! Says in words what a picture shows. It reads only what the picture is drawn from, so it gives away no more.

use crate::csp::Var;
use crate::figure::{BoardLook, Highlight, VarLook};
use crate::problem::Problem;
use crate::replay::{NodeKind, Tree};
use crate::words::{count, join};

pub fn diagram(problem: &Problem, look: &BoardLook) -> String {
    let mut parts = vec![problem.summary()];
    parts.extend(look.vars.iter().map(|(var, var_look)| variable(problem, var, var_look)));
    let drawn_constraints: Vec<String> = match problem {
        Problem::Board(puzzle) => {
            puzzle.signs().iter().map(|sign| format!("{} < {}", sign.less, sign.greater)).collect()
        }
        Problem::Queens(_) => Vec::new(),
        Problem::Typed(typed) => typed.constraints.iter().map(|constraint| constraint.in_full()).collect(),
    };
    if !drawn_constraints.is_empty() {
        parts.push(format!(
            "{}: {}",
            if problem.board().is_some() { "Signs" } else { "Constraints" },
            drawn_constraints.join("; ")
        ));
    }
    if let Some((from, to)) = look.arrow {
        parts.push(format!("An arrow runs from {} to {}", problem.name(from), problem.name(to)));
    }
    parts.join(". ") + "."
}

fn variable(problem: &Problem, var: Var, look: &VarLook) -> String {
    let mut parts = vec![look.describe(problem, var)];
    for (values, mark) in [(look.struck, "struck out"), (look.returned, "given back"), (look.doomed, "marked to go")] {
        if !values.is_empty() {
            parts.push(format!("{} {mark}", join(problem.values(values), " ")));
        }
    }
    if look.size.is_some_and(|(_, is_best)| is_best) {
        parts.push("ranked first".to_owned());
    }
    parts.extend(look.degree.map(|degree| format!("degree {degree}")));
    if look.broken > 0 {
        parts.push(format!("in {}", count(look.broken, "conflict")));
    }
    if look.hopeless {
        parts.push("hopeless".to_owned());
    }
    if look.highlight != Highlight::Plain {
        parts.push("highlighted".to_owned());
    }
    parts.join(", ")
}

/// The tree's nodes in the order in which they were tried.
pub fn tree(problem: &Problem, tree: &Tree) -> String {
    let nodes = tree.nodes.iter().filter_map(|node| {
        let state = match node.kind {
            NodeKind::Root => return None,
            NodeKind::OnPath => "in force".to_owned(),
            NodeKind::Failing | NodeKind::DeadEnd => "a dead end".to_owned(),
            NodeKind::Solution | NodeKind::Found => "a solution".to_owned(),
            NodeKind::Undone => "undone".to_owned(),
            NodeKind::Jumped => "jumped over".to_owned(),
            NodeKind::Folded(nodes) => format!("undone, a folded subtree of {}", count(nodes, "node")),
        };
        Some(format!("Depth {}: {}, {state}.", node.depth, problem.assignment(node.var, node.value)))
    });
    format!("Search tree. {}", join(nodes, " "))
}
