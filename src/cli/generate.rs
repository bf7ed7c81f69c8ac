//! `futoshiki generate`

use super::convert::puzzle_form;
use super::output::{CommandResult, Failure, Status, note, save};
use super::overwrite::Overwrite;
use super::progress;
use super::values::{self, one_of};
use crate::compare::batch::Measure;
use crate::files::PuzzleForm;
use crate::generate::problems::{ProblemGenerator, ProblemShape, TeachingPoint, VALUES, VARIABLES};
use crate::generate::puzzles::{Criteria, GRADES, GenerationProgress, PuzzleGenerator, grade, grade_name};
use crate::problem::Problem;
use crate::problem::formats::FilePuzzles;
use crate::trace::{Inference, Strategy};
use crate::words::{count, join};
use crate::worksheet::ProblemSource;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Makes Futoshikis with exactly one solution, or small typed problems; the same on every machine
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  futoshiki generate --size 5 --count 200 -o set.txt\n  \
                        futoshiki generate --size 5 --whole 40..80 --beaten-by fc+mrv --measure whole --factor 2 --to drawn\n  \
                        futoshiki generate --size 4 -s fc+mrv --beaten-by fc+naive      (MRV loses the run)\n  \
    futoshiki generate --size 5 -s fc+mrv --shows-bugs      (for a lab)\n  \
    futoshiki generate --variables 4 --arcs 8..12 --put-back 1\n  \
    futoshiki generate --variables 4 --arc-consistent --solutions 0")]
pub struct GenerateArguments {
    /// The side of the board
    #[arg(long, value_name = "N", value_parser = values::size, required_unless_present = "variables", conflicts_with = "variables")]
    size: Option<usize>,
    /// Each of the usual bugs of a student's solver shows on the puzzle, under the strategy
    #[arg(long, conflicts_with = "variables")]
    shows_bugs: bool,
    /// The form to write [default: ron for a name in .ron, else pairs for one puzzle and unequal for several; for typed problems, csp for one and ron for several]
    #[arg(long, value_name = "FORMAT", value_parser = puzzle_form())]
    to: Option<PuzzleForm>,
    /// Where to write
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    criteria: CriteriaFlags,
}

#[derive(clap::Args)]
pub struct CriteriaFlags {
    /// How many different problems
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub count: u32,
    /// Another seed gives other problems [default: 1 for generate; worksheet draws one at random]
    #[arg(long)]
    pub seed: Option<u64>,
    /// The weakest inference that, with MRV, needs no backtrack
    #[arg(long, conflicts_with = "variables", value_parser = one_of(GRADES.map(|grade| (grade_name(grade), Grade(grade)))))]
    grade: Option<Grade>,
    /// The strategy to follow, and that the counts below are about [default: fc+naive]
    #[arg(short, long)]
    pub strategy: Option<Strategy>,
    /// The strategy takes this many nodes, as in 20..40
    #[arg(long, value_name = "A..B", value_parser = values::range)]
    nodes: Option<RangeInclusive<u64>>,
    /// The strategy makes this many backtracks
    #[arg(long, value_name = "A..B", value_parser = values::range)]
    backtracks: Option<RangeInclusive<u64>>,
    /// The strategy's whole tree has this many nodes
    #[arg(long, value_name = "A..B", value_parser = values::range)]
    whole: Option<RangeInclusive<u64>>,
    /// The strategy takes this many nodes on average, over every order of values
    #[arg(long, value_name = "A..B", value_parser = values::range)]
    average: Option<RangeInclusive<u64>>,
    /// This other strategy takes fewer nodes
    #[arg(long, value_name = "STRATEGY")]
    beaten_by: Option<Strategy>,
    /// ... by at least this factor
    #[arg(long, default_value_t = 1.0, requires = "beaten_by", value_parser = values::factor)]
    factor: f64,
    /// ... in its run, in its whole tree, or on average
    #[arg(long, default_value = "nodes", requires = "beaten_by", value_parser = one_of(MEASURES.map(|measure| (measure.word(), measure))))]
    measure: Measure,
    /// Give up after this many tries in a row come to nothing [default: 20,000 Latin squares up to 5×5, then fewer; 50,000 typed problems]
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub attempts: Option<u64>,
    #[command(flatten)]
    pub typed: TypedFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Typed problems")]
pub struct TypedFlags {
    /// Make typed problems of this many variables, in place of boards
    #[arg(long, value_name = "K", value_parser = values::within(VARIABLES))]
    variables: Option<usize>,
    /// Each variable has the values 1 to this
    #[arg(long, value_name = "V", value_parser = values::within(VALUES), default_value_t = 4, requires = "variables")]
    values: usize,
    /// AC-3 takes this many arcs before any choice, as in 8..12
    #[arg(long, value_name = "A..B", value_parser = values::range, requires = "variables")]
    arcs: Option<RangeInclusive<u64>>,
    /// AC-3 puts this many back on the queue
    #[arg(long, value_name = "A..B", value_parser = values::range, requires = "variables")]
    put_back: Option<RangeInclusive<u64>>,
    /// AC-3 removes nothing before any choice
    #[arg(long, requires = "variables")]
    arc_consistent: bool,
    /// It has this many solutions [default: at least 1]
    #[arg(long, value_name = "A..B", value_parser = values::range, requires = "variables")]
    solutions: Option<RangeInclusive<u64>>,
}

impl TypedFlags {
    pub fn asked(&self) -> Option<(ProblemShape, TeachingPoint)> {
        let point = TeachingPoint {
            arcs: self.arcs.clone(),
            put_back: self.put_back.clone(),
            solutions: self.solutions.clone(),
            is_arc_consistent: self.arc_consistent,
            struck: None,
        };
        Some((ProblemShape { variables: self.variables?, values: self.values }, point))
    }
}

/// What one strategy can beat another on.
const MEASURES: [Measure; 3] = [Measure::Nodes, Measure::Whole, Measure::Average];

/// The inference that `--grade` names. `None` is the grade `search`, at which every inference backtracks.
#[derive(Clone, Copy)]
struct Grade(Option<Inference>);

impl CriteriaFlags {
    pub fn criteria(&self, strategy: Strategy) -> Criteria {
        Criteria {
            grade: self.grade.map(|Grade(inference)| inference),
            strategy,
            nodes: self.nodes.clone(),
            backtracks: self.backtracks.clone(),
            whole: self.whole.clone(),
            average: self.average.clone(),
            beaten_on: self.measure,
            beaten_by: self.beaten_by.map(|rival| (rival, self.factor)),
            shows_bugs: false,
        }
    }

    /// The problems that were found. The status is `Limit` if they are fewer than were asked for.
    fn generate(&self, mut source: ProblemSource) -> (Vec<Problem>, Status) {
        if let Some(attempts) = self.attempts {
            source.give_up_after(attempts);
        }
        let bar = progress::bar("Generating", self.count.into());
        let tested = progress::counter("Candidates tested:");
        let mut problems = Vec::new();
        while problems.len() < self.count as usize {
            tested.inc(1);
            match source.advance() {
                GenerationProgress::Found(problem) => {
                    problems.push(problem);
                    bar.inc(1);
                }
                GenerationProgress::Working => {}
                GenerationProgress::GaveUp => {
                    let found = problems.len();
                    let wanted = self.count;
                    let tried = source.failures();
                    note(format!(
                        "Found {found} of {wanted}: {tried} in a row gave no new one. Ask for less, or raise --attempts."
                    ));
                    return (problems, Status::Limit);
                }
            }
        }
        (problems, Status::Done)
    }
}

pub const NO_PROBLEM: &str = "--order, --steer and the flags for reading need a problem, and none is named. \
    PowerShell drops a word such as @australia: write australia";

/// Says that problems were generated, in case the user named one and the shell dropped the name.
pub fn none_was_named(problems: &[Problem]) -> String {
    let what = match problems.first() {
        Some(Problem::Board(puzzle)) => format!("{} of {1}×{1}", count(problems.len(), "Futoshiki"), puzzle.size()),
        _ => count(problems.len(), "typed problem"),
    };
    let verb = if problems.len() == 1 { "was" } else { "were" };
    format!(
        "No problem was named, so {what} {verb} generated. To set a bundled one, name it with no @, as in: worksheet australia"
    )
}

fn grades(problems: &[Problem]) -> String {
    let bar = progress::bar("Grading", problems.len() as u64);
    let grades: Vec<_> = bar.wrap_iter(problems.iter()).filter_map(Problem::board).map(grade).collect();
    let tally = GRADES.map(|wanted| (grades.iter().filter(|&&grade| grade == wanted).count(), grade_name(wanted)));
    join(tally.iter().filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}")), ", ")
}

pub fn run(arguments: GenerateArguments) -> CommandResult {
    let GenerateArguments { size, shows_bugs, to, output, overwrite, criteria: flags } = arguments;
    let name = output.to_string_lossy();
    let criteria = Criteria { shows_bugs, ..flags.criteria(flags.strategy.unwrap_or_default()) };
    criteria.check()?;
    let seed = flags.seed.unwrap_or(1);
    let source = match flags.typed.asked() {
        Some(_) if criteria.strategy.backtracking().is_some_and(|search| search.sweeps() > 0) => {
            return Err("sweeps is for a Futoshiki".to_owned().into());
        }
        Some((shape, point)) => ProblemSource::Typed(Box::new(ProblemGenerator::new(shape, seed, criteria, point))),
        None => ProblemSource::Boards(Box::new(PuzzleGenerator::new(size.unwrap_or_default(), seed, criteria))),
    };
    let usual_form = match (&source, flags.count) {
        (ProblemSource::Typed(_), 1) => PuzzleForm::Csp,
        (ProblemSource::Typed(_), _) => PuzzleForm::Ron,
        (ProblemSource::Boards(_), 1) => PuzzleForm::Pairs,
        (ProblemSource::Boards(_), _) => PuzzleForm::Unequal,
    };
    let form = to.or(PuzzleForm::of_name(&name)).unwrap_or(usual_form);
    form.check_name(&name).map_err(|cause| Failure::about(&output, cause))?;
    if size.is_none() && form != PuzzleForm::Ron && form != PuzzleForm::Csp
        || form == PuzzleForm::Csp && flags.count > 1
    {
        return Err(Failure::about(&output, "a typed problem is written as csp, and several as ron"));
    }
    overwrite.check(&output)?;
    let (problems, status) = flags.generate(source);
    if problems.is_empty() {
        return Ok(status);
    }
    let summary = match size {
        Some(size) => format!("{} of {size}×{size}, by grade: {}", count(problems.len(), "puzzle"), grades(&problems)),
        None => format!("{} of {}", count(problems.len(), "problem"), problems[0].size_in_words()),
    };
    save(&output, &form.file(&name, &FilePuzzles::of(problems, None))?)?;
    note(summary);
    Ok(status)
}
