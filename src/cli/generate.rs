//! `futoshiki generate`

use super::convert::puzzle_form;
use super::output::{Done, Failure, Status, check_output, note, save};
use super::progress;
use super::values::{self, one_of};
use crate::files::PuzzleForm;
use crate::problem::Puzzle;
use crate::problem::formats::Reading;
use crate::study::generator::{GRADES, Generator, Progress, Wish, grade, grade_name};
use crate::trace::{Inference, Strategy};
use crate::words::{count, join};
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Makes puzzles with exactly one solution, the same on every machine
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  futoshiki generate --size 5 --count 200 -o set.txt\n  \
                        futoshiki generate --size 5 --nodes 20..40 --beaten-by fc+mrv --factor 2 --to drawn\n  \
                        futoshiki generate --size 4 -s fc+mrv --beaten-by fc+naive      (MRV loses)")]
pub struct Arguments {
    /// The side of the board
    #[arg(long, value_name = "N", value_parser = values::size)]
    size: usize,
    /// The form to write [default: ron for a name in .ron, else pairs for one puzzle and unequal for several]
    #[arg(long, value_name = "FORMAT", value_parser = puzzle_form())]
    to: Option<PuzzleForm>,
    /// Where to write
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    wish: WishFlags,
}

#[derive(clap::Args)]
pub struct WishFlags {
    /// How many different puzzles
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub count: u32,
    /// Another seed gives other puzzles
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// The weakest inference that, with MRV, needs no backtrack
    #[arg(long, value_parser = one_of(GRADES.map(|grade| (grade_name(grade), Grade(grade)))))]
    grade: Option<Grade>,
    /// The strategy that --nodes, --backtracks and --beaten-by are about
    #[arg(short, long, default_value_t = Strategy::FC_NAIVE)]
    pub strategy: Strategy,
    /// The strategy takes this many nodes, as in 20..40
    #[arg(long, value_name = "A..B", value_parser = values::range)]
    nodes: Option<RangeInclusive<u64>>,
    /// The strategy makes this many backtracks
    #[arg(long, value_name = "A..B", value_parser = values::range)]
    backtracks: Option<RangeInclusive<u64>>,
    /// This other strategy takes fewer nodes
    #[arg(long, value_name = "STRATEGY")]
    beaten_by: Option<Strategy>,
    /// ... by at least this factor
    #[arg(long, default_value_t = 1.0, requires = "beaten_by", value_parser = values::factor)]
    factor: f64,
    /// Give up after this many Latin squares in a row come to nothing [default: 20,000 up to 5×5, then fewer]
    #[arg(long, value_name = "N", value_parser = values::count)]
    attempts: Option<u64>,
}

#[derive(Clone, Copy)]
struct Grade(Option<Inference>);

impl WishFlags {
    pub fn wish(&self) -> Wish {
        Wish {
            grade: self.grade.map(|grade| grade.0),
            strategy: self.strategy,
            nodes: self.nodes.clone(),
            backtracks: self.backtracks.clone(),
            beaten_by: self.beaten_by.map(|rival| (rival, self.factor)),
        }
    }

    /// Fewer than were asked for come with `Status::Limit`.
    pub fn generate(&self, size: usize, wish: Wish) -> (Vec<Puzzle>, Status) {
        let mut generator = Generator::new(size, self.seed, wish);
        generator.most_attempts = self.attempts.unwrap_or(generator.most_attempts);
        let (bar, tested) =
            (progress::bar("Generating", self.count.into()), progress::counter("Sets of clues tested:"));
        let (mut puzzles, mut shown) = (Vec::new(), 0);
        while puzzles.len() < self.count as usize {
            tested.inc(1);
            match generator.advance() {
                Progress::Found(puzzle) => {
                    puzzles.push(puzzle);
                    bar.inc(1);
                }
                Progress::Working if generator.attempts != shown => {
                    shown = generator.attempts;
                    bar.set_message(format!("Generating, square {shown} of {}", generator.most_attempts));
                }
                Progress::Working => {}
                Progress::GaveUp => {
                    let (found, tried) = (puzzles.len(), count(generator.attempts, "square"));
                    note(format!(
                        "Found {found} of {}: {tried} in a row gave no new one. Ask for less, or raise --attempts.",
                        self.count
                    ));
                    return (puzzles, Status::Limit);
                }
            }
        }
        (puzzles, Status::Done)
    }
}

pub fn run(Arguments { size, to, output, wish }: Arguments) -> Done {
    let name = output.to_string_lossy();
    let usual = if wish.count > 1 { PuzzleForm::Unequal } else { PuzzleForm::Pairs };
    let form = to.or(PuzzleForm::of_name(&name)).unwrap_or(usual);
    form.check_name(&name).map_err(|cause| Failure::about(&output, cause))?;
    check_output(&output)?;
    let (puzzles, status) = wish.generate(size, wish.wish());
    if puzzles.is_empty() {
        return Ok(status);
    }
    let reading = Reading::of(puzzles.iter().cloned().map(Into::into).collect(), None);
    let bar = progress::bar("Grading", puzzles.len() as u64);
    let grades: Vec<_> = bar.wrap_iter(puzzles.iter()).map(grade).collect();
    drop(bar);
    save(&output, &form.file(&name, &reading)?)?;
    let tally = GRADES.map(|wanted| (grades.iter().filter(|&&grade| grade == wanted).count(), grade_name(wanted)));
    let tally = tally.iter().filter(|entry| entry.0 > 0).map(|(count, name)| format!("{count} {name}"));
    note(format!("{} of {size}×{size}, by grade: {}", count(puzzles.len(), "puzzle"), join(tally, ", ")));
    Ok(status)
}
