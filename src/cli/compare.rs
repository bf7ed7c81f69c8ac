//! `futoshiki compare`

use super::cores::Cores;
use super::inputs::{ReadFlags, expand};
use super::order_flag::OrderFlag;
use super::output::{CommandResult, Failure, Status, json_line, protect_input, results, save};
use super::overwrite::Overwrite;
use super::progress::{self, NodeCounter};
use super::solve::SolveRecord;
use super::values::{self, Style, one_of};
use crate::compare::batch::{self, Measure, ProblemRow, TimedReport};
use crate::compare::measurement::{Measurement, Trial};
use crate::compare::merit::{Entrant, Judgement};
use crate::compare::statistics::Contest;
use crate::compare::tree_search::{TreeSearch, TreeSize, quick_limit};
use crate::csp::Var;
use crate::export::{plot_page, spreadsheet_text, svg};
use crate::figure::plots::{Plot, PlotKind};
use crate::input::printable;
use crate::trace::{Outcome, Strategy};
use crate::words::{count, join};
use serde::Serialize;
use std::io::{self, Write};
use std::path::PathBuf;

/// Runs strategies side by side on many problems
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  futoshiki compare puzzles/ --plot nodes.svg\n  futoshiki compare classic-9x9 --spread\n  \
                        futoshiki generate --size 5 --count 200 | futoshiki compare - -s fc+mrv -s mac+mrv --csv"
)]
pub struct CompareArguments {
    /// Problem files or folders
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A strategy; give it once for each
    #[arg(short, long = "strategy", value_name = "STRATEGY", default_values_t = [Strategy::FC_NAIVE, Strategy::FC_MRV])]
    strategies: Vec<Strategy>,
    #[command(flatten)]
    order: OrderFlag,
    /// Give up on a run after this many nodes [default: 10 million, and for min-conflicts 100,000]
    #[arg(long, value_name = "N", value_parser = values::count)]
    max_nodes: Option<u64>,
    /// What the table, the summary and the plot show
    #[arg(long, default_value = "nodes", value_parser = one_of(Measure::ALL.map(|measure| (measure.word(), measure))))]
    measure: Measure,
    /// Run one problem in its eight symmetries, if it is a board, and with random tie-breaks
    #[arg(long, conflicts_with = "order")]
    spread: bool,
    /// Print a row for each run, with every count
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the JSON object of `solve` for each run, with the measures of its whole tree
    #[arg(long)]
    json: bool,
    /// Also draw a scatter plot of the first two strategies
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    /// Plot against board size instead
    #[arg(long, requires = "plot", conflicts_with = "spread")]
    by_size: bool,
    /// Plot the nodes at each depth of the whole trees instead
    #[arg(long, requires = "plot", conflicts_with_all = ["spread", "by_size"])]
    by_depth: bool,
    /// The plot's colours
    #[arg(long, value_enum, default_value_t)]
    style: Style,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    cores: Cores,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(arguments: CompareArguments) -> CommandResult {
    let files = expand(&arguments.files);
    if let Some(plot) = &arguments.plot {
        if !plot.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            return Err(Failure::about(plot, "a plot's name ends in .svg"));
        }
        for file in files.iter().flatten() {
            protect_input(plot, file)?;
        }
        arguments.overwrite.check(plot)?;
    }
    let mut rows = Vec::new();
    // For each row, the variables that come first.
    let mut lists = Vec::new();
    let mut status = Status::Done;
    for path in files {
        let read = path.and_then(|path| {
            let puzzles = arguments.read.puzzles(&path)?.suited_to(&arguments.strategies)?;
            lists.extend(arguments.order.look_up(&puzzles, &arguments.strategies)?);
            Ok(puzzles)
        });
        match read {
            Ok(puzzles) => rows.extend(puzzles.reading.puzzles.iter().enumerate().map(|(index, puzzle)| {
                ProblemRow::new(puzzles.name(index), puzzle.clone().into(), arguments.strategies.iter().copied())
            })),
            Err(failure) => status = failure.report(),
        }
    }
    if rows.is_empty() {
        return Ok(status);
    }
    if arguments.spread {
        let [only] = &rows[..] else {
            return Err("--spread takes one problem: choose it with --index".to_owned().into());
        };
        rows = batch::spread(&only.problem, &arguments.strategies);
        lists = vec![Vec::new(); rows.len()];
    }
    measure(&mut rows, &lists, &arguments)?;
    let names: Vec<String> = arguments.strategies.iter().map(Strategy::to_string).collect();
    if let Some(path) = &arguments.plot {
        let kind = if arguments.spread {
            PlotKind::Spread
        } else if arguments.by_depth {
            PlotKind::ByDepth
        } else if arguments.by_size || names.len() < 2 {
            PlotKind::BySize
        } else {
            PlotKind::Scatter
        };
        let plot =
            Plot { rows: &rows, names: &names, columns: [0, 1.min(names.len() - 1)], measure: arguments.measure };
        // The results are still printed if the plot cannot be saved.
        if let Err(failure) = save(path, svg(&plot_page(&plot, kind, arguments.style.palette())).as_bytes()) {
            status = failure.report();
        }
    }
    let mut out = results();
    let runs = rows.iter().flat_map(|row| row.reports().map(move |(strategy, run)| (row, strategy, run)));
    if arguments.json {
        for (row, strategy, run) in runs {
            json_line(
                &mut out,
                &CompareRecord {
                    run: SolveRecord::new(&row.name, &row.problem, strategy, run),
                    tree: TreeRecord::of(run),
                },
            )?;
        }
    } else if arguments.csv {
        write_csv(&mut out, runs)?;
    } else {
        write_table(&mut out, &rows, &names, arguments.measure)?;
        if let [only] = &rows[..] {
            // The table is on screen while the whole trees are counted.
            out.flush()?;
            write_judgements(&mut out, only, &lists[0], &names, arguments.max_nodes)?;
        }
    }
    out.flush()?;
    Ok(status)
}

/// Runs every search, and stores its report in its row.
fn measure(rows: &mut [ProblemRow], lists: &[Vec<Var>], arguments: &CompareArguments) -> CommandResult<()> {
    let measures_tree = arguments.json || arguments.csv || arguments.by_depth || arguments.measure.needs_tree();
    let mut searches = Vec::new();
    let mut places = Vec::new();
    for (ProblemRow { problem, runs, .. }, listed) in rows.iter_mut().zip(lists) {
        for (strategy, run) in runs {
            searches.push(Trial {
                problem: problem.clone(),
                strategy: *strategy,
                listed: listed.clone(),
                max_nodes: arguments.max_nodes.unwrap_or(batch::usual_limit(*strategy)),
                measures_tree,
            });
            places.push(run);
        }
    }
    let start = |index: usize| Measurement::new(&searches[index]);
    let bar = progress::bar("Running", searches.len() as u64);
    arguments.cores.run(searches.len(), start, &mut NodeCounter::new(), |index, run, _| {
        *places[index] = Some(run.clone());
        bar.inc(1);
        Ok(())
    })
}

#[derive(Serialize)]
struct CompareRecord<'a> {
    #[serde(flatten)]
    run: SolveRecord<'a>,
    #[serde(flatten)]
    tree: TreeRecord<'a>,
}

/// What `compare` prints beyond `solve`.
#[derive(Serialize)]
struct TreeRecord<'a> {
    whole: Option<u64>,
    average: Option<f64>,
    repeated: Option<u64>,
    by_depth: Option<&'a [u64]>,
}

impl<'a> TreeRecord<'a> {
    fn of(run: &'a TimedReport) -> Self {
        let tree = run.whole_tree();
        Self {
            whole: tree.map(|tree| tree.nodes),
            average: tree.and_then(|tree| tree.average),
            repeated: run.tree.as_ref().map(|tree| tree.repeated.count),
            by_depth: tree.map(|tree| &tree.by_depth[..]),
        }
    }
}

/// Says, for one puzzle, how the first strategy compares with each other one on merit and on luck.
fn write_judgements(
    out: &mut impl Write,
    row: &ProblemRow,
    listed: &[Var],
    names: &[String],
    max_nodes: Option<u64>,
) -> io::Result<()> {
    if names.len() < 2 {
        return Ok(());
    }
    let size_of = |(strategy, run): (Strategy, &TimedReport)| -> Option<TreeSize> {
        let strategy = strategy.backtracking()?;
        let limit = max_nodes.unwrap_or_else(|| quick_limit(&row.problem, strategy));
        let search = || TreeSearch::new(&row.problem, strategy, limit).taking_first(listed).finish();
        Some(run.tree.as_ref().map_or_else(search, |tree| tree.size.clone()))
    };
    let sizes: Vec<Option<TreeSize>> = row.reports().map(size_of).collect();
    let entrant = |column: usize| {
        let strategy = row.strategy(column)?.backtracking()?;
        Some(Entrant { strategy, nodes: row.amount(column, Measure::Nodes)?, tree: sizes[column].as_ref()? })
    };
    for other in 1..names.len() {
        if let Some(first) = entrant(0)
            && let Some(second) = entrant(other)
            && let Some(judgement) = Judgement::of([first, second])
        {
            let names = [names[0].as_str(), &names[other]];
            writeln!(out, "\n{} against {}:\n{}", names[0], names[1], judgement.sentences(names).join("\n"))?;
        }
    }
    Ok(())
}

fn write_csv<'a>(
    out: &mut impl Write,
    runs: impl Iterator<Item = (&'a ProblemRow, Strategy, &'a TimedReport)>,
) -> CommandResult<()> {
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    csv.write_record([
        "puzzle",
        "size",
        "strategy",
        "outcome",
        "nodes",
        "backtracks",
        "pruned",
        "wipeouts",
        "conflicts",
        "checks",
        "seconds",
        "whole",
        "average",
        "repeated",
        "by_depth",
    ])?;
    for (row, strategy, run) in runs {
        let TimedReport { report, seconds, .. } = run;
        let TreeRecord { whole, average, repeated, by_depth } = TreeRecord::of(run);
        let tree = (whole, average, repeated, by_depth.map(|nodes| join(nodes, " ")));
        let name = spreadsheet_text(&row.name);
        let seconds = format!("{seconds:.7}");
        csv.serialize((name, row.problem.size(), strategy, report.outcome.name(), report.counts, seconds, tree))?;
    }
    Ok(csv.flush()?)
}

fn write_table(out: &mut impl Write, rows: &[ProblemRow], names: &[String], measure: Measure) -> io::Result<()> {
    let mut lines = vec![[&[format!("{} by problem", measure.unit())], names, &[String::new()]].concat()];
    for row in rows {
        let amounts = (0..names.len())
            .map(|column| row.amount(column, measure).map_or("-".to_owned(), |amount| amount.to_string()));
        let unsolvable = row.reports().any(|(_, run)| run.report.outcome == Outcome::Unsolvable);
        let remark = if unsolvable { "no solution" } else { "" };
        lines.push([printable(&row.name)].into_iter().chain(amounts).chain([remark.to_owned()]).collect());
    }
    let widths: Vec<usize> =
        (0..names.len() + 2).map(|at| lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0)).collect();
    for line in &lines {
        let mut text = format!("{:<width$}", line[0], width = widths[0]);
        for (figure, &width) in line.iter().zip(&widths).skip(1) {
            text += &format!("  {figure:>width$}");
        }
        writeln!(out, "{}", text.trim_end())?;
    }
    for other in 1..names.len() {
        let contest = Contest::between(rows, [0, other], measure);
        writeln!(out, "\n{}", contest.sentences([&names[0], &names[other]], measure.name()).join("\n"))?;
        let left_out = rows.iter().filter(|row| row.is_repeat(0) || row.is_repeat(other)).count();
        if left_out > 0 {
            writeln!(
                out,
                "That leaves out {}, in which a strategy makes an earlier row's run again.",
                count(left_out, "row")
            )?;
        }
    }
    Ok(())
}
