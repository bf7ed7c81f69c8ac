//! The usual bugs of a student's solver, and whether a puzzle brings them out.
//!
//! A bug shows on a puzzle if a solver that has it prints states that a correct one could not.

mod bounds;
mod propagation;
mod solver;

pub use solver::{Printout, run};

use crate::csp::Network;
use crate::problem::{Problem, Puzzle};
use crate::trace::{Backtracking, Inference, Strategy, VarOrder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    /// A backtrack gives no value back.
    NotRestored,
    /// Each try copies the map of domains but not the sets in it, so only the assigned cell gets its values back.
    ShallowCopy,
    /// A sign prunes its greater cell, and never its smaller.
    SignOnlyFromSmaller,
    /// A sign prunes its smaller cell, and never its greater.
    SignOnlyFromGreater,
    SignsIgnored,
    /// The search goes on although propagation has emptied a domain.
    NoEmptyTest,
    /// A domain that shrinks puts no arcs back on the queue.
    ArcsNotPutBack,
    /// It makes the inference that is one weaker than was asked.
    WeakerInference,
    /// It goes row by row, although MRV was asked.
    WeakerOrdering,
}

impl Bug {
    /// Those that few puzzles bring out come first, so that most puzzles are rejected after one run.
    pub const ALL: [Self; 9] = [
        Self::NotRestored,
        Self::ShallowCopy,
        Self::NoEmptyTest,
        Self::WeakerOrdering,
        Self::ArcsNotPutBack,
        Self::WeakerInference,
        Self::SignOnlyFromSmaller,
        Self::SignOnlyFromGreater,
        Self::SignsIgnored,
    ];

    /// Whether it can make a solver of this strategy go wrong.
    pub fn matters_to(self, search: Backtracking) -> bool {
        let inference = search.inference();
        match self {
            Self::NotRestored | Self::ShallowCopy | Self::WeakerInference => inference.prunes(),
            Self::SignOnlyFromSmaller | Self::SignOnlyFromGreater | Self::SignsIgnored => true,
            // MRV chooses an empty domain next and finds nothing to try, which does the work of the test.
            Self::NoEmptyTest => inference.prunes() && search.order().is_static(),
            Self::ArcsNotPutBack => inference.cascades(),
            Self::WeakerOrdering => !search.order().is_static(),
        }
    }

    pub fn shows_on(self, network: &Network, search: Backtracking) -> bool {
        is_faulty(network, search, &run(network, search, Some(self)))
    }
}

/// Whether no correct solver of this strategy could have printed these states.
pub fn is_faulty(network: &Network, search: Backtracking, printout: &Printout) -> bool {
    bounds::check(network, search, printout).is_err()
}

/// The search whose bugs can be run, or why the strategy is not one.
pub fn lab_search(strategy: Strategy) -> Result<Backtracking, String> {
    let is_plain = |search: &Backtracking| {
        let is_set_in_labs = search.order() == VarOrder::Naive || search.order().takes_fewest_values();
        is_set_in_labs && *search == Backtracking::new(search.inference(), search.order())
    };
    strategy.backtracking().filter(is_plain).ok_or_else(|| {
        let inferences = crate::words::alternatives(Inference::ALL.map(Inference::word));
        format!("the usual bugs are those of {inferences} with naive, mrv or mrv-degree, and not of {strategy}")
    })
}

/// Whether each bug that matters to the strategy shows on the puzzle.
pub fn brings_out_all(puzzle: &Puzzle, strategy: Strategy) -> bool {
    let Ok(search) = lab_search(strategy) else { return false };
    let network = Problem::from(puzzle.clone()).network();
    Bug::ALL.into_iter().filter(|bug| bug.matters_to(search)).all(|bug| bug.shows_on(&network, search))
}
