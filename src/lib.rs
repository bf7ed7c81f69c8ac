//! Records a Futoshiki constraint search and replays it step by step.
//!
//! Most people want the `futoshiki` program. This library is its solver, for scripts that count a search's work:
//!
//! ```
//! use futoshiki_tracer::{Outcome, Puzzle};
//!
//! let puzzle: Puzzle = "0 2 0 3\n0 0 0 0\n0 0 1 0\n0 0 0 0\n1 0 1 1\n2 0 3 0".parse()?;
//! let naive = puzzle.solve(&"fc+naive".parse()?, None);
//! let mrv = puzzle.solve(&"fc+mrv".parse()?, None);
//!
//! assert_eq!((naive.nodes, mrv.nodes), (20, 13));
//! assert_eq!(mrv.outcome, Outcome::Solved);
//! assert_eq!(mrv.solution.unwrap()[0], [1, 2, 4, 3]);
//! # Ok::<(), futoshiki_tracer::Error>(())
//! ```
//!
//! [`Problem`] does the same for typed problems, and gives a run's [`Event`]s.

// The command line and the window each use parts of the core that the other does not.
#![cfg_attr(any(target_arch = "wasm32", not(feature = "window")), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "window")]
mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod compare;
mod course;
mod csp;
mod deadline;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod editing;
mod export;
mod figure;
mod files;
mod generate;
mod glossary;
mod input;
mod lesson;
mod library;
mod marking;
mod playback;
mod practice;
mod problem;
mod random;
mod replay;
mod rules;
mod solver;
mod trace;
mod words;
mod worksheet;
mod workspace;

pub use api::{Error, Event, Outcome, Problem, Puzzle, Report, Strategy};

/// The `futoshiki` program. Not part of the promised interface.
#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub use cli::main;

/// For this project's own tests, benchmarks and fuzzing. Nothing here is promised.
#[doc(hidden)]
#[cfg(feature = "internals")]
pub mod internals {
    #[cfg(feature = "window")]
    pub use crate::app::{App, Launch, platform::Platform};
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::cli::detach;
    pub use crate::figure::{
        Area, BoardLook, Diagram, Drawing, Ink, Palette, Scene, Shape, StepView,
        slide::{self, SlideAreas},
        tree::{self, TreeLayout},
    };
    pub use crate::input::{InputError, as_utf8, as_utf8_without_tables};

    pub mod words {
        pub use crate::words::*;
    }
    pub mod course {
        pub use crate::course::*;
    }
    pub mod glossary {
        pub use crate::glossary::*;
    }
    pub mod files {
        pub use crate::files::*;
    }
    pub mod deadline {
        pub use crate::deadline::*;
    }
    pub mod export {
        pub use crate::export::*;
    }
    pub mod lesson {
        pub use crate::lesson::*;
    }
    pub mod library {
        pub use crate::library::*;
    }
    pub mod worksheet {
        pub use crate::worksheet::*;
    }
    pub use crate::{compare::*, editing::*, generate::*, playback::*, practice::*, workspace::*};
    pub use crate::{csp::*, marking::*, problem::*, random::*, replay::*, rules::*, solver::*, trace::*};
}
