//! Turns what is to be shown into plain shapes.
//!
//! The window paints the same shapes as every export does.

mod bit_change;
mod callout;
pub mod cards;
mod cell;
mod chess;
mod diagram;
mod domain_value;
pub mod fault;
pub mod font;
mod frame;
mod geometry;
mod graph;
mod grid;
mod ink;
mod look;
pub mod pair;
mod palette;
pub mod panels;
pub mod plots;
mod scene;
pub mod slide;
mod step_view;
pub mod strokes;
mod symbols;
pub mod table;
pub mod tags;
pub mod text;
pub mod timeline;
pub mod touch;
pub mod tree;
pub mod whole_trees;

pub use bit_change::BitChange;
pub use diagram::{Diagram, Drawing};
pub use geometry::{Area, Point};
pub use ink::{Align, Ink};
pub use look::{BoardLook, Content, Highlight, VarLook};
pub use palette::{Color, Palette};
pub use scene::{Pen, Scene, Shape};
pub use step_view::StepView;
pub use symbols::ValueSymbols;
