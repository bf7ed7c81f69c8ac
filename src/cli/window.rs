//! `futoshiki` with no command: the window.

use super::inputs::ReadFlags;
use super::output::Done;
use super::values;
use crate::trace::{Step, Strategy};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A puzzle, trace or log to open in the window
    file: Option<PathBuf>,
    /// The strategy to start with; for a log, the one to mark it against
    #[arg(short, long)]
    strategy: Option<Strategy>,
    /// The step to start at
    #[arg(long, value_name = "K", value_parser = values::step)]
    step: Option<Step>,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(_: Arguments) -> Done {
    Err("this build has no window: see futoshiki --help for the commands".to_owned().into())
}
