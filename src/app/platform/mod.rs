//! Files, storage and threads: all that differs between the desktop and a browser.

mod common;
#[cfg_attr(target_arch = "wasm32", path = "local_storage.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "folder.rs")]
mod storage;
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod system;

pub use common::{FileChoice, FileChooser, Host, InputFile, Visit};
pub use system::*;
