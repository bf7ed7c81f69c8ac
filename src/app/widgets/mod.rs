//! Parts that every view uses. A widget takes an area, handles its input, paints, and names itself for a screen reader.

mod answer;
mod board;
mod board_keys;
mod controls;
mod icons;
mod layout;
mod paint;
mod reader;
#[cfg(not(target_arch = "wasm32"))]
pub mod system_text;
mod timeline;
mod touch;
mod tree;

pub use answer::{DialogOutcome, buttons, dialog_frame};
pub use board::{BoardWidget, board_has_focus, focus_board, set_drawing, still_board};
pub use board_keys::{BoardInput, digit};
pub use controls::*;
pub use icons::{Icon, icon_button, icon_response, large_button};
pub use layout::*;
pub use paint::*;
pub use reader::{is_reader_open, show_reader};
pub use timeline::{TimelineLane, TimelineWidget};
pub use touch::{magnified_slide, thumb_menu, under_fingers};
pub use tree::TreeWidget;
