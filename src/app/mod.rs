//! The window, in which views draw the document.
//!
//! Each view implements `view::View`. It sends actions for what it cannot do itself, and `dispatch` carries those out.

mod action;
mod address;
mod class;
mod class_loading;
mod compare;
mod definitions;
mod dialogs;
mod dispatch;
mod editor;
mod export_form;
mod frame;
mod generate_form;
mod job_results;
mod jobs;
mod keeping;
mod kept_list;
mod keys;
mod lesson;
mod link_form;
mod menus;
mod notice;
mod opening;
mod order_form;
mod pen;
mod phone_bar;
pub mod platform;
mod player;
mod practice;
mod prompts;
mod replacing;
mod replay;
mod saving;
mod settings;
mod shortcuts;
mod shown;
mod slides;
#[cfg_attr(target_arch = "wasm32", path = "start_web.rs")]
pub mod start;
mod start_form;
mod state;
mod theme;
mod top_bar;
mod view;
mod what_if;
mod widgets;
mod worksheet_form;
mod writing;

pub use action::Launch;
#[cfg(feature = "internals")]
pub use state::App;
