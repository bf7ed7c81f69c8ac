//! `futoshiki worksheet`

use super::generate::WishFlags;
use super::inputs::{ReadFlags, RunFlags};
use super::output::{Done, Failure, Status, check_output, protect_input, save};
use super::progress;
use super::values;
use crate::disk;
use crate::figure::export::Worksheets;
use crate::problem::formats::Reading;
use crate::solver::Steering;
use crate::study::generator::Wish;
use std::path::{Path, PathBuf};

/// Makes a printable handout and its answer key
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  futoshiki worksheet @lab-4x4 -s fc+mrv -o sheet.pdf --key key.pdf\n  \
                        futoshiki worksheet --size 4 --count 30 --seed 7 -o class.pdf --key key.pdf")]
pub struct Arguments {
    /// The puzzles to set [default: generated ones of about equal work]
    #[arg(conflicts_with_all = ["size", "count", "seed", "grade", "nodes", "backtracks", "beaten_by", "attempts"])]
    file: Option<PathBuf>,
    /// The handout
    #[arg(short, long, value_name = "OUT.pdf")]
    output: PathBuf,
    /// The answer key
    #[arg(long, value_name = "KEY.pdf")]
    key: PathBuf,
    /// The heading of each sheet
    #[arg(long)]
    title: Option<String>,
    /// Make these the first assignments, as in "r2c3=4, r1c1=2"
    #[arg(long, value_name = "CHOICES", requires = "file")]
    steer: Option<Steering>,
    /// The side of generated boards
    #[arg(long, value_name = "N", value_parser = values::size, default_value_t = 4)]
    size: usize,
    #[command(flatten)]
    wish: WishFlags,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(Arguments { file, output, key, title, steer, size, wish: flags, read }: Arguments) -> Done {
    const MOST_SHEETS: usize = 1_000;
    for path in [&output, &key] {
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf")) {
            return Err(Failure::about(path, "the name must end in .pdf"));
        }
        if let Some(file) = &file {
            protect_input(path, file)?;
        }
        check_output(path)?;
    }
    keep_apart(&output, &key)?;
    let reading = file.as_ref().map(|file| read.puzzles(file)).transpose()?.map(|puzzles| puzzles.reading);
    if reading.as_ref().map_or(flags.count as usize, |reading| reading.puzzles.len()) > MOST_SHEETS {
        return Err(format!("one file holds at most {MOST_SHEETS} worksheets").into());
    }
    let reading = match reading {
        Some(reading) => reading,
        None => {
            Worksheets::check(flags.strategy, size)?;
            match flags.generate(size, Wish::for_homework(flags.wish(), size, Worksheets::MOST_NODES)) {
                (puzzles, Status::Done) => Reading::of(puzzles.into_iter().map(Into::into).collect(), None),
                (_, status) => return Ok(status),
            }
        }
    };
    let run = RunFlags { strategy: Some(flags.strategy), steer, max_events: Some(Worksheets::EVENTS) };
    let (mut sheets, several) = (Worksheets::default(), reading.puzzles.len() > 1);
    let bar = progress::bar("Drawing sheets", reading.puzzles.len() as u64);
    for (index, puzzle) in reading.puzzles.iter().enumerate() {
        let usual_title = format!("{}: {}", Worksheets::title(puzzle), flags.strategy.inference.name());
        let title = title.as_deref().or(reading.title_of(index)).unwrap_or(&usual_title);
        let title = if several { format!("Sheet {}. {title}", index + 1) } else { title.to_owned() };
        let added = run.record_puzzle(puzzle.clone().into()).and_then(|trace| sheets.add(&trace, &title));
        added.map_err(|cause| Failure::about(file.as_ref().unwrap_or(&output), cause))?;
        bar.inc(1);
    }
    bar.set_message("Saving");
    let [handout, answers] = sheets.finish()?;
    save(&output, &handout)?;
    // Where letter case makes no difference, two new names prove to be one only now.
    keep_apart(&output, &key)?;
    save(&key, &answers)?;
    Ok(Status::Done)
}

fn keep_apart(handout: &Path, key: &Path) -> Done<()> {
    if disk::overwrites(key, handout) {
        return Err(Failure::about(key, "the key would overwrite the handout: give it another name"));
    }
    Ok(())
}
