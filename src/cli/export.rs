//! `futoshiki export`

use super::inputs::{ReadFlags, bundled, name_of};
use super::output::{CommandResult, Failure, Status, protect_input, save, warn_of_boxes};
use super::overwrite::Overwrite;
use super::progress;
use super::run_flags::RunFlags;
use super::values::{self, Style};
use crate::compare::pair::{MOST_SHUFFLES, Pair, PairPicture, Tie};
use crate::export::{Export, ExportSubject, FileKind, PictureOptions, Request, Selection};
use crate::figure::{Drawing, Palette};
use crate::files::FileContents;
use crate::lesson::Lesson;
use crate::playback::run::Run;
use crate::replay::{Stride, first_arcs_end};
use crate::solver::RunSpec;
use crate::trace::{Step, Trace};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// Draws a run or a lesson as pictures, slides, a web page, an animation or a table
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  futoshiki export lecture-4x4 -s fc+naive --step 47 -o dead-end.svg\n  \
                        futoshiki export run.ron --steps 20..50 -o slides.pdf\n  futoshiki export run.ron --tree --style print -o tree.png\n    \
    futoshiki export constraint-search -o lecture.pdf\n  \
    futoshiki export constraint-search -o week3.html\n  \
    futoshiki export run.ron -o table.tex\n  \
                        futoshiki export lecture-4x4 -s fc+naive --against fc+mrv --parting -o pair.png")]
pub struct ExportArguments {
    /// A trace, log or lesson; or a problem, which is recorded first
    file: PathBuf,
    /// One step as .svg or .png; steps as .pdf, .gif or .html; the table of domains as .md, .tex or .csv
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// One step [default for SVG and PNG: the last]
    #[arg(long, value_name = "K", value_parser = values::step, group = "which")]
    step: Option<Step>,
    /// A range of steps, both ends included [default otherwise: all, or for a table of arcs, those before the search]
    #[arg(long, value_name = "A..B", value_parser = values::range, group = "which")]
    steps: Option<RangeInclusive<u64>>,
    /// The bookmarked steps, with their notes
    #[arg(long, group = "which")]
    bookmarks: bool,
    /// Draw a second run beside it: by this strategy, or from this trace or log [default for PDF and GIF: every node]
    #[arg(long, value_name = "STRATEGY|FILE", conflicts_with = "bookmarks")]
    against: Option<String>,
    /// Of two runs: this node or range of nodes
    #[arg(long, value_name = "A..B", value_parser = values::range, group = "which", requires = "against")]
    nodes: Option<RangeInclusive<u64>>,
    /// Of two runs: the first choices that differ
    #[arg(long, group = "which", requires = "against")]
    parting: bool,
    /// Of two runs: both whole trees, to one scale
    #[arg(long, group = "subject", requires = "against")]
    whole_trees: bool,
    /// Under each whole tree, a dot for each of this many runs with the values shuffled
    #[arg(long, value_name = "N", value_parser = values::within(0..=MOST_SHUFFLES), default_value_t = 0, requires = "whole_trees")]
    shuffles: usize,
    /// Draw the search tree [default step: the last]
    #[arg(long, group = "subject")]
    tree: bool,
    /// Draw the board alone
    #[arg(long, group = "subject")]
    board: bool,
    /// Draw the constraint graph in place of a map, a board up to 6×6 or up to 12 queens
    #[arg(long, conflicts_with = "tree")]
    graph: bool,
    /// What a page of a range covers
    #[arg(long, value_parser = values::stride(), default_value = "event")]
    stride: Stride,
    /// Leave out the bits under each domain
    #[arg(long)]
    no_bits: bool,
    /// Of a lesson: put the speaker's note under each slide
    #[arg(long)]
    notes: bool,
    /// The colours
    #[arg(long, value_enum, default_value_t)]
    style: Style,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    read: ReadFlags,
}

fn one_run(trace: Trace, arguments: &ExportArguments, picture: PictureOptions) -> Result<Export, String> {
    let last = trace.steps();
    let kind = picture.kind;
    let selection = if arguments.bookmarks {
        Selection::Bookmarks
    } else if let Some(step) = arguments.step {
        // A table at one step has the rows of all the steps up to it.
        let first = if kind.is_table() { 0 } else { step };
        Selection::Steps(first..=step)
    } else if let Some(range) = &arguments.steps {
        let as_step = |number: u64| Step::try_from(number).unwrap_or(Step::MAX);
        let start = as_step(*range.start());
        let end = if *range.end() == u64::MAX { last.max(start) } else { as_step(*range.end()) };
        Selection::Steps(start..=end)
    } else if kind.is_one_picture() || arguments.tree && kind == FileKind::Pdf {
        Selection::Steps(last..=last)
    } else if kind.is_table() && trace.arc_rule().is_some() {
        Selection::Steps(0..=first_arcs_end(&trace))
    } else {
        Selection::Steps(0..=last)
    };
    Export::new(trace, Request { picture, selection })
}

/// The run that `--against` names: a strategy, or else a file.
fn rival(trace: &Trace, against: &str, arguments: &ExportArguments) -> CommandResult<Trace> {
    let path = Path::new(against);
    match against.parse() {
        Ok(strategy) => {
            let spec = RunSpec::new(trace.problem.clone(), strategy);
            return Ok(arguments.run.record(&spec)?);
        }
        Err(cause) if !path.exists() && bundled(path).is_none() => {
            return Err(Failure::about(path, format!("there is no such file, and {cause}")));
        }
        Err(_) => protect_input(&arguments.output, path)?,
    }
    match arguments.read.document(path)? {
        FileContents::Trace(loaded) if loaded.trace.problem.is_same_as(&trace.problem) => Ok(loaded.trace),
        _ => Err(Failure::about(path, "this is not a run on the same problem")),
    }
}

fn two_runs(traces: [Trace; 2], arguments: &ExportArguments, picture: PictureOptions) -> Result<Export, String> {
    let mut pair = Pair::new(traces.map(Run::of));
    if arguments.whole_trees {
        pair.picture = PairPicture::WholeTrees;
        pair.shuffles = arguments.shuffles;
    }
    let mut wanted = arguments.nodes.clone();
    if let Some(steps) = arguments.steps.clone().or(arguments.step.map(|step| step.into()..=step.into())) {
        pair.tie = Tie::ByEvent;
        wanted = Some(steps);
    }
    let last = pair.last_stop();
    let stops = match wanted {
        Some(range) => {
            let end = if *range.end() == u64::MAX { last.max(*range.start()) } else { *range.end() };
            if end > last {
                return Err(format!("both runs have ended before {end}: the last is {last}"));
            }
            Some(*range.start()..=end)
        }
        None if arguments.parting => {
            pair.go_to_parting();
            None
        }
        None if picture.kind.is_one_picture() || arguments.whole_trees && picture.kind == FileKind::Pdf => {
            Some(last..=last)
        }
        None => Some(0..=last),
    };
    Export::of_pair(pair, stops, picture)
}

/// Exports a lesson. Here `--step` and `--steps` count its clicks.
fn slides(lesson: Lesson, arguments: &ExportArguments, picture: PictureOptions) -> Result<Export, String> {
    let ExportArguments { bookmarks, against, tree, board, graph, run, .. } = arguments;
    if *bookmarks || *tree || *board || *graph || against.is_some() || run.ask_for_a_new_run() {
        return Err(
            "a lesson's stops say what is shown, so it takes only --step, --steps, --style, --no-bits and --notes"
                .to_owned(),
        );
    }
    let clicks = arguments.step.map(|click| click.into()..=click.into()).or(arguments.steps.clone());
    Export::of_lesson(lesson, clicks.unwrap_or(0..=u64::MAX), picture, arguments.notes)
}

pub fn run(arguments: ExportArguments) -> CommandResult {
    let kind = FileKind::of_name(&arguments.output.to_string_lossy())
        .map_err(|cause| Failure::about(&arguments.output, cause))?;
    if kind.is_table() && (arguments.tree || arguments.board || arguments.graph) {
        return Err(Failure::about(
            &arguments.output,
            "--tree, --board and --graph draw pictures: write .svg, .png, .pdf or .gif",
        ));
    }
    if kind == FileKind::Html && arguments.style.palette() != Palette::LIGHT {
        return Err(Failure::about(
            &arguments.output,
            "a web page is light or dark as its reader prefers, so it takes no --style",
        ));
    }
    protect_input(&arguments.output, &arguments.file)?;
    arguments.read.protect_puzzle(&arguments.output)?;
    arguments.overwrite.check(&arguments.output)?;
    let subject = if arguments.tree {
        ExportSubject::Tree
    } else if arguments.board {
        ExportSubject::Board
    } else {
        ExportSubject::Slide
    };
    let drawing = if arguments.graph { Drawing::Graph } else { Drawing::Usual };
    let picture = PictureOptions {
        kind,
        subject,
        drawing,
        palette: arguments.style.palette(),
        shows_bits: !arguments.no_bits,
        stride: arguments.stride,
    };
    let export = match arguments.read.document_or_lesson(&arguments.file)? {
        FileContents::Lesson(file) => {
            let lesson = Lesson::read(&file).map_err(|error| error.report(&name_of(&arguments.file)))?;
            slides(lesson, &arguments, picture)
        }
        _ if arguments.notes => Err("--notes is for a lesson".to_owned()),
        document => {
            let trace = arguments.run.trace_of(&arguments.read, &arguments.file, document)?;
            if arguments.graph && !Drawing::can_be_graph(&trace.problem) {
                Err("--graph takes a board up to 6×6, or up to 12 queens".to_owned())
            } else if let Some(against) = &arguments.against {
                let rival = rival(&trace, against, &arguments)?;
                two_runs([trace, rival], &arguments, picture)
            } else {
                one_run(trace, &arguments, picture)
            }
        }
    };
    let mut export = export.map_err(|cause| Failure::about(&arguments.file, cause))?;
    let bar = progress::bar("Drawing", 1000);
    loop {
        match export.advance()? {
            Some(bytes) => {
                save(&arguments.output, &bytes)?;
                warn_of_boxes(&arguments.output, &export.missing);
                return Ok(Status::Done);
            }
            None => bar.set_position((export.progress() * 1000.0) as u64),
        }
    }
}
