//! `futoshiki` with no command: the window.

use super::inputs::ReadFlags;
use super::output::CommandResult;
use super::values;
use crate::marking::Expectation;
use crate::solver::Steering;
use crate::trace::{Step, Strategy};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct WindowArguments {
    /// A problem, trace, log or lesson to open in the window
    file: Option<PathBuf>,
    /// The strategy to start with; for a log, the one to mark it against
    #[arg(short, long)]
    strategy: Option<Strategy>,
    /// What to mark a log against, as for check
    #[arg(long, value_name = "STRATEGY", conflicts_with = "strategy")]
    expect: Option<Expectation>,
    /// Make these the first assignments, as in "r2c3=4, r1c1=2"
    #[arg(long, value_name = "CHOICES")]
    steer: Option<Steering>,
    /// Take these variables first in every branch, as in "T, SA, V"
    #[arg(long, value_name = "VARIABLES", value_delimiter = ',')]
    order: Option<Vec<String>>,
    /// The step to start at
    #[arg(long, value_name = "K", value_parser = values::step)]
    step: Option<Step>,
    #[command(flatten)]
    read: ReadFlags,
}

#[cfg(feature = "window")]
pub fn run(WindowArguments { file, strategy, expect, steer, order, step, read }: WindowArguments) -> CommandResult {
    use super::detach;
    let path = file.as_deref().map(path_to_open).transpose()?;
    let index = read.index.map_or(0, |index| index as usize - 1);
    let hints = read.hints()?;
    // If the copy cannot be started, the window opens here, beside the console.
    if let Some(copy) = detach::copy_without_console()
        && let Ok(early_end) = detach::hand_over(copy, &mut std::io::stderr())
    {
        return match early_end {
            Some(status) if !status.success() => std::process::exit(status.code().unwrap_or(2)),
            _ => Ok(super::output::Status::Done),
        };
    }
    let launch = crate::app::Launch {
        path,
        address: None,
        options: hints.options,
        problem: hints.problem,
        expect,
        index,
        strategy,
        steer: super::run_flags::steering_of(steer, order.as_deref()),
        step: step.unwrap_or(0),
        link: None,
    };
    crate::app::start::run(launch, detach::report_open_window)?;
    Ok(super::output::Status::Done)
}

/// The path as the window wants it, which for a bundled puzzle is its name with the `@`.
#[cfg(feature = "window")]
fn path_to_open(file: &std::path::Path) -> CommandResult<String> {
    use super::output::Failure;
    match super::inputs::bundled(file) {
        Some(Ok(entry)) => Ok(format!("@{}", entry.name)),
        Some(Err(error)) => Err(Failure::about(file, error.cause)),
        None if file.exists() || file == "-" => Ok(file.display().to_string()),
        None => Err(Failure::about(file, "there is no such file, command or bundled problem: see futoshiki --help")),
    }
}

#[cfg(not(feature = "window"))]
pub fn run(_: WindowArguments) -> CommandResult {
    Err("this build has no window: see futoshiki --help for the commands".to_owned().into())
}
