//! Defines plainly what a correct search may do.
//!
//! Replay, practice and marking all ask here. The answers are typed facts, and those who ask put them into words.
//! The solver has faster rules of its own and shares none of these, so that each can be tested against the other.

mod blame;
mod constraints;
mod fixpoint;
mod legal;
mod narrowing;
mod ordering;
mod pruning;
mod reasons;

pub use blame::{Blame, blame_for_clash, dead_end, is_dead_end, pruned, prunes_hold, ruled_out};
pub use constraints::{Support, broken_formulas, compatible, fit, inconsistent_arcs, waiting_constraint};
pub use fixpoint::{Legality, has_joint_pairs};
pub use legal::{clashing_neighbour, is_solved, legal_values, opposition};
pub use narrowing::Narrowing;
pub use ordering::{Candidates, Comparison, OnBoard, Outranked, value_costs};
pub use pruning::{Propagation, PrunableDomains, Ruling, Stays, Unavailable};
