//! Models a constraint satisfaction problem without its names or its picture.

mod arcs;
mod constraint;
mod cutset;
mod domain;
mod formula;
pub mod matching;
mod network;
mod relation;
mod tables;
mod var;

pub use arcs::{ArcEnd, Arcs, DirectedArc};
pub use constraint::{ConstraintId, Csp, MAX_CONSTRAINTS, MOST_COMBINATIONS, Rule};
pub use cutset::Cutset;
pub use domain::{Domain, MAX_VALUES, Value};
pub use formula::{Comparator, Expr, Formula, Meaning, Operator, Set, Term};
pub use matching::GroupPlaces;
pub use network::Network;
pub use relation::{Neighbour, Relation};
pub use tables::Forbidden;
pub use var::{MAX_VARS, PerVar, Var, Vars};

pub type Solution = PerVar<Value>;
