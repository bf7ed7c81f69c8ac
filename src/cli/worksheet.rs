//! `futoshiki worksheet`

use super::generate::WishFlags;
use super::inputs::ReadFlags;
use super::output::{Done, Failure, Status, save};
use super::values;
use crate::figure::export::Worksheets;
use crate::solver::record;
use crate::study::generator::Wish;
use std::path::PathBuf;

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
    /// The side of generated boards
    #[arg(long, value_name = "N", value_parser = values::size, default_value_t = 4)]
    size: usize,
    #[command(flatten)]
    wish: WishFlags,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(Arguments { file, output, key, title, size, wish: flags, read }: Arguments) -> Done {
    const MOST_SHEETS: usize = 1_000;
    if let Some(path) =
        [&output, &key].into_iter().find(|path| !path.extension().is_some_and(|e| e.eq_ignore_ascii_case("pdf")))
    {
        return Err(Failure::about(path, "the name must end in .pdf"));
    }
    if std::path::absolute(&output).ok() == std::path::absolute(&key).ok() {
        return Err(Failure::about(&key, "the key would overwrite the handout: give it another name"));
    }
    let reading = file.as_ref().map(|file| read.puzzles(file)).transpose()?.map(|puzzles| puzzles.reading);
    if reading.as_ref().map_or(flags.count as usize, |reading| reading.puzzles.len()) > MOST_SHEETS {
        return Err(format!("one file holds at most {MOST_SHEETS} worksheets").into());
    }
    let (puzzles, own_title) = match reading {
        Some(reading) => (reading.puzzles, reading.title),
        None => {
            Worksheets::check(flags.strategy, size)?;
            match flags.generate(size, Wish::for_homework(flags.wish(), size, Worksheets::MOST_NODES)) {
                (puzzles, Status::Done) => (puzzles, None),
                (_, status) => return Ok(status),
            }
        }
    };
    let title =
        title.or(own_title).unwrap_or_else(|| format!("Futoshiki worksheet: {}", flags.strategy.inference.name()));
    let (mut sheets, several) = (Worksheets::default(), puzzles.len() > 1);
    for (index, puzzle) in puzzles.into_iter().enumerate() {
        let title = if several { format!("Sheet {}. {title}", index + 1) } else { title.clone() };
        let added = sheets.add(&record(puzzle, flags.strategy, Worksheets::EVENTS), &title);
        added.map_err(|cause| Failure::about(file.as_ref().unwrap_or(&output), cause))?;
    }
    let [handout, answers] = sheets.finish()?;
    save(&key, &answers).and_then(|()| save(&output, &handout)).map(|()| Status::Done)
}
