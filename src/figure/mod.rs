//! Boards, trees and plots as plain shapes. The window and every export paint the same ones.

pub mod board;
mod cell;
pub mod export;
pub mod fault;
pub mod font;
mod geometry;
mod look;
pub mod pair;
mod palette;
pub mod panels;
pub mod plots;
mod scene;
mod text;
pub mod timeline;
pub mod tree;

pub use cell::{CellLayout, draw_cell};
pub use geometry::{Area, Point};
pub use look::{BoardLook, CellLook, Content, Role};
pub use palette::{Color, Palette};
pub use scene::{Pen, Scene, Shape};
pub use text::{Align, Ink};
