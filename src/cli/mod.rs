//! Runs the commands of the command line.
//!
//! Results go to standard output, and everything else to standard error.

mod assigned;
mod check;
mod compare;
mod convert;
mod cores;
pub mod detach;
mod export;
mod feedback;
mod generate;
mod gradescope;
mod inputs;
mod json;
mod order_flag;
mod output;
mod overwrite;
mod progress;
mod replay;
mod run_flags;
mod solve;
mod trace;
mod values;
mod window;
mod worksheet;

use crate::trace::{Inference, VarOrder};
use crate::words::join;
use clap::{CommandFactory, Parser, Subcommand};
use output::{Failure, Status};
use std::process::ExitCode;

fn after_help() -> String {
    let inferences = join(Inference::ALL.map(Inference::word), ", ");
    let orders = join(VarOrder::ALL.map(VarOrder::word), ", ");
    format!(
        "\
Examples:
  futoshiki                                      open the window on the lecture puzzle
  futoshiki run.ron --step 47                    open a saved trace at a step
  futoshiki trace puzzle.txt -s fc+mrv -o run.ron
  futoshiki compare puzzles/ -s fc+naive -s fc+mrv

A strategy is words joined by +: one of {inferences};
one of {orders};
and any of lcv, desc, cbj, all, arcs, singles, finish, sweeps=K, ties=SEED.
Cutset conditioning is cutset, with desc or all.
Local search is min-conflicts+seed=K.

A FILE of - is standard input. A name such as lecture-4x4, australia or queens-8
is a bundled puzzle, unless a file has that name. It may be written @australia.

Exit status: 0 done; 1 no solution, or a fault found; 2 bad input; 3 stopped at a limit."
    )
}

/// Records a Futoshiki search and replays it step by step. With no command, opens the window.
#[derive(Parser)]
#[command(name = "futoshiki", version, after_help = after_help(), args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::WindowArguments,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::SolveArguments),
    Trace(trace::TraceArguments),
    Replay(replay::ReplayArguments),
    Convert(convert::ConvertArguments),
    Compare(compare::CompareArguments),
    Check(Box<check::CheckArguments>),
    Gradescope(Box<gradescope::GradescopeArguments>),
    Generate(generate::GenerateArguments),
    Export(export::ExportArguments),
    Worksheet(Box<worksheet::WorksheetArguments>),
    /// Prints steplog.py, which makes a Python solver write a step log
    #[command(after_help = "Example:\n  futoshiki steplog -o steplog.py")]
    Steplog {
        /// Where to write. Python cannot read what the > of PowerShell 5 saves, which is UTF-16
        #[arg(short, long, value_name = "OUT", default_value = "-")]
        output: std::path::PathBuf,
    },
    /// Prints a completion script for a shell
    #[command(
        after_help = "Example:\n  futoshiki completions bash > ~/.local/share/bash-completion/completions/futoshiki"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    // The shells of Windows do not expand wildcards, as those of other systems do.
    #[cfg(windows)]
    let arguments = Arguments::parse_from(wild::args_os());
    #[cfg(not(windows))]
    let arguments = Arguments::parse();
    crate::figure::font::system::enable();
    let result = match arguments.command {
        None => window::run(arguments.window),
        Some(Command::Solve(arguments)) => solve::run(arguments),
        Some(Command::Trace(arguments)) => trace::run(arguments),
        Some(Command::Replay(arguments)) => replay::run(arguments),
        Some(Command::Convert(arguments)) => convert::run(arguments),
        Some(Command::Compare(arguments)) => compare::run(arguments),
        Some(Command::Check(arguments)) => check::run(*arguments),
        Some(Command::Gradescope(arguments)) => gradescope::run(*arguments),
        Some(Command::Generate(arguments)) => generate::run(arguments),
        Some(Command::Export(arguments)) => export::run(arguments),
        Some(Command::Worksheet(arguments)) => worksheet::run(*arguments),
        Some(Command::Steplog { output }) => {
            output::save(&output, include_bytes!("../../assets/steplog.py")).map(|()| Status::Done)
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "futoshiki", &mut script);
            output::save("-".as_ref(), &script).map(|()| Status::Done)
        }
    };
    ExitCode::from(result.unwrap_or_else(Failure::report) as u8)
}
