//! Makes puzzles with exactly one solution, and finds those that teach something.
//!
//! A random Latin square gains clues until it is their only solution, and then loses every clue that is not needed.

use super::bugs::{brings_out_all, lab_search};
use crate::compare::batch::Measure;
use crate::compare::tree_search::{TreeSearch, has_fixed_tree};
use crate::compare::whole_tree::WholeTree;
use crate::csp::matching::matching;
use crate::csp::{Domain, Solution, Value};
use crate::problem::Problem;
use crate::problem::{Boxes, Cell, Clue, Grid, Puzzle, Sign};
use crate::random::Random;
use crate::solver::{Report, solve};
use crate::trace::{Inference, Outcome, Strategy, VarOrder};
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The most nodes that are spent on judging one puzzle against the criteria.
pub const MOST_NODES: u64 = 2_000_000;
pub const DEFAULT_ATTEMPTS: u64 = 20_000;

/// From easiest to hardest.
pub const GRADES: [Option<Inference>; 4] = [Some(Inference::Fc), Some(Inference::Mac), Some(Inference::Gac), None];

/// The weakest inference that, with MRV, solves the puzzle with no backtrack.
pub fn grade(puzzle: &Puzzle) -> Option<Inference> {
    GRADES.into_iter().flatten().find(|&inference| needs_no_backtrack(puzzle, inference))
}

pub fn grade_name(grade: Option<Inference>) -> &'static str {
    grade.map_or("search", Inference::word)
}

fn open_cells(puzzle: &Puzzle) -> u64 {
    (puzzle.size().pow(2) - puzzle.givens().count()) as u64
}

fn needs_no_backtrack(puzzle: &Puzzle, inference: Inference) -> bool {
    solve(puzzle, Strategy::new(inference, VarOrder::Mrv), false, open_cells(puzzle)).outcome == Outcome::Solved
}

/// What a puzzle should show. The default asks for nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Criteria {
    /// The inner `None` asks for a puzzle on which even `gac` backtracks.
    pub grade: Option<Option<Inference>>,
    pub strategy: Strategy,
    pub nodes: Option<RangeInclusive<u64>>,
    pub backtracks: Option<RangeInclusive<u64>>,
    /// Another strategy takes fewer nodes, by at least this factor.
    pub beaten_by: Option<(Strategy, f64)>,
    /// Which nodes those are: of the run, of the whole tree, or on average.
    pub beaten_on: Measure,
    pub whole: Option<RangeInclusive<u64>>,
    pub average: Option<RangeInclusive<u64>>,
    /// Each of the usual bugs of a solver of the strategy shows in its states.
    pub shows_bugs: bool,
}

impl Criteria {
    /// Narrows the criteria so that every student has about the same work, with something to undo, in `most` nodes.
    pub fn for_homework(self, size: usize, most: u64) -> Self {
        let cells = (size * size) as u64;
        let prunes = self.strategy.inference().is_some_and(Inference::prunes);
        let unbounded = if prunes { cells + 1 } else { 4 * cells };
        let usual = unbounded.min(most * 4 / 5);
        let free = self.nodes.is_none() && self.backtracks.is_none() && self.grade.is_none();
        let nodes = match self.nodes {
            Some(range) => *range.start()..=most.min(*range.end()),
            None if free => usual - usual / 8..=usual + usual / 8,
            None => 0..=most,
        };
        let mut backtracks = self.backtracks;
        // Filtering each all-different as a whole solves nearly every small puzzle with no backtrack.
        let rarely_backtracks = self.strategy.inference().is_some_and(Inference::filters_all_different);
        if free && size > 3 && !rarely_backtracks {
            backtracks = Some(2..=most);
        }
        Self { nodes: Some(nodes), backtracks, ..self }
    }

    pub fn is_about_counts(&self) -> bool {
        self.nodes.is_some() || self.backtracks.is_some() || self.beaten_by.is_some() || self.is_about_trees()
    }

    fn is_about_trees(&self) -> bool {
        self.whole.is_some() || self.average.is_some() || self.beaten_on.needs_tree()
    }

    /// Says why no puzzle can have the figures that are asked for.
    pub fn check(&self) -> Result<(), String> {
        if self.shows_bugs {
            lab_search(self.strategy)?;
        }
        let rival = self.beaten_by.map(|(rival, _)| rival);
        let measured = [(Some(self.strategy), self.whole.is_some(), self.average.is_some()), (rival, false, false)];
        for (strategy, has_whole, has_average) in measured {
            let Some(strategy) = strategy else { continue };
            let needs_average = has_average || self.beaten_on == Measure::Average;
            match strategy.backtracking() {
                None if has_whole || needs_average || self.beaten_on.needs_tree() => {
                    return Err("min-conflicts has no tree, so it has no whole tree and no average".to_owned());
                }
                Some(search) if needs_average && !has_fixed_tree(search) => {
                    return Err(format!("{strategy} has no average, because the order of values changes its tree"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn trees_fit(&self, puzzle: &Problem) -> bool {
        let puzzle = Arc::new(puzzle.clone());
        let tree_of = |strategy: Strategy, limit: u64| {
            TreeSearch::new(&puzzle, strategy.backtracking()?, limit).finish().known().cloned()
        };
        let limit = self.whole.as_ref().map_or(MOST_NODES, |range| MOST_NODES.min(*range.end()));
        let Some(own) = tree_of(self.strategy, limit) else { return false };
        let is_within = |range: &Option<RangeInclusive<u64>>, figure: Option<f64>| {
            let Some(range) = range else { return true };
            figure.is_some_and(|figure| (*range.start() as f64..=*range.end() as f64).contains(&figure))
        };
        let figure =
            |tree: &WholeTree| if self.beaten_on == Measure::Average { tree.average } else { Some(tree.nodes as f64) };
        let beats = |(rival, factor): (Strategy, f64)| {
            let other = tree_of(rival, MOST_NODES).as_ref().and_then(figure);
            other.zip(figure(&own)).is_some_and(|(other, own)| other < own && other * factor <= own)
        };
        is_within(&self.whole, Some(own.nodes as f64))
            && is_within(&self.average, own.average)
            && (!self.beaten_on.needs_tree() || self.beaten_by.is_none_or(beats))
    }

    pub fn is_met_by(&self, puzzle: &Puzzle) -> bool {
        (!self.is_about_counts() || self.counts_fit(&puzzle.clone().into(), open_cells(puzzle)))
            && self.grade.is_none_or(|wanted| grade(puzzle) == wanted)
            && (!self.shows_bugs || brings_out_all(puzzle, self.strategy))
    }

    pub fn counts_fit(&self, puzzle: &Problem, unknowns: u64) -> bool {
        let most_backtracks = self.backtracks.as_ref().map(|range| range.end().saturating_add(unknowns));
        let limit = [self.nodes.as_ref().map(|range| *range.end()), most_backtracks]
            .into_iter()
            .flatten()
            .fold(MOST_NODES, u64::min);
        let Report { outcome, counts, .. } = solve(puzzle, self.strategy, false, limit);
        let beats = |(rival, factor): (Strategy, f64)| {
            let allowed = ((counts.nodes as f64 / factor) as u64).min(counts.nodes.saturating_sub(1));
            counts.nodes > 0 && solve(puzzle, rival, false, allowed).outcome == outcome
        };
        outcome != Outcome::Limit
            && self.nodes.as_ref().is_none_or(|range| range.contains(&counts.nodes))
            && self.backtracks.as_ref().is_none_or(|range| range.contains(&counts.backtracks))
            && (self.beaten_on.needs_tree() || self.beaten_by.is_none_or(beats))
            && (!self.is_about_trees() || self.trees_fit(puzzle))
    }
}

/// Row by row, each a random matching of columns to the values that they lack. Hall's theorem says that one exists.
fn latin_square(size: usize, random: &mut Random) -> Solution {
    let mut square = Grid::filled(size, Value::default());
    let mut columns: Vec<usize> = (0..size).collect();
    let mut values: Vec<Value> = Domain::full(size).into_iter().collect();
    let mut lacking = vec![Domain::full(size); size];
    for row in 0..size {
        random.shuffle(&mut columns);
        random.shuffle(&mut values);
        let relabelled =
            |domain: Domain| (0..size).filter(|&i| domain.contains(values[i])).map(Value::from_index).collect();
        let domains: Vec<Domain> = columns.iter().map(|&column| relabelled(lacking[column])).collect();
        for (&value, holder) in values.iter().zip(matching(&domains).unwrap_or_default()) {
            let column = columns[usize::from(holder.unwrap_or_default())];
            square[Cell::new(row, column)] = value;
            lacking[column] -= Domain::only(value);
        }
    }
    square.0
}

/// A full board with boxes. The boxes on the diagonal share no line, so they are filled at random and the solver does the rest.
fn sudoku_square(size: usize, boxes: Boxes, random: &mut Random) -> Solution {
    let mut values: Vec<Value> = Domain::full(size).into_iter().collect();
    loop {
        let mut clues = Vec::new();
        for step in 0..boxes.width.min(boxes.height) {
            let index = boxes.holding(Cell::new(step * boxes.height, step * boxes.width));
            random.shuffle(&mut values);
            clues.extend((0..size).map(|place| Clue::Given(boxes.cell(index, place), values[place])));
        }
        let start = Puzzle::from_clues(size, clues).with_boxes(Some(boxes));
        if let Some(square) = solve(&start, Strategy::FASTEST, false, MOST_NODES).solution {
            return square;
        }
    }
}

enum GenerationPhase {
    Adding,
    /// The clues before this index have yet to be tested.
    Removing(usize),
    /// Spare givens go back one by one, as each changes what the puzzle shows.
    Restoring,
}

/// One Latin square on its way to being a puzzle.
struct Attempt {
    square: Solution,
    boxes: Option<Boxes>,
    clues: Vec<Clue>,
    /// The other true clues, in random order.
    unused: Vec<Clue>,
    phase: GenerationPhase,
}

impl Attempt {
    fn new(size: usize, boxes: Option<Boxes>, random: &mut Random) -> Self {
        let square = match boxes {
            Some(boxes) => sudoku_square(size, boxes, random),
            None => latin_square(size, random),
        };
        let mut unused = Vec::new();
        for cell in Cell::all(size) {
            unused.push(Clue::Given(cell, square[cell.0]));
            // A Sudoku has no signs.
            if boxes.is_some() {
                continue;
            }
            for other in [cell.offset(0, 1, size), cell.offset(1, 0, size)].into_iter().flatten() {
                let sign = Sign { less: cell, greater: other };
                unused.push(Clue::Sign(if square[cell.0] < square[other.0] { sign } else { sign.reversed() }));
            }
        }
        random.shuffle(&mut unused);
        // Fewer clues than this hardly ever have a unique solution, so they are not worth testing.
        let clues = unused.split_off(unused.len() - size * size / 3);
        Self { square, boxes, clues, unused, phase: GenerationPhase::Adding }
    }

    fn puzzle(&self) -> Puzzle {
        let mut signs: Vec<Clue> = self.clues.clone();
        signs.sort_by_key(|clue| if let Clue::Sign(sign) = clue { Some(*sign) } else { None });
        Puzzle::from_clues(self.square.vars().width(), signs).with_boxes(self.boxes)
    }

    /// If the clues are too few, gives a wrong solution that they allow, where one was found.
    fn check_unique(&self, grade: Option<Inference>) -> Result<(), Option<Solution>> {
        let puzzle = self.puzzle();
        // A bound on each proof keeps the time for a puzzle even, at the cost of a spare clue now and then.
        let report = solve(&puzzle, Strategy::FASTEST, true, 4 * open_cells(&puzzle) + 200);
        let sound = report.unique == Some(true) && grade.is_none_or(|inference| needs_no_backtrack(&puzzle, inference));
        let wrong =
            || [report.solution, report.second_solution].into_iter().flatten().find(|found| *found != self.square);
        if sound { Ok(()) } else { Err(wrong()) }
    }

    fn add(&mut self, wanted: impl Fn(&Clue) -> bool) -> bool {
        let Some(index) = self.unused.iter().position(wanted) else { return false };
        self.clues.push(self.unused.remove(index));
        true
    }
}

pub enum GenerationProgress<T = Puzzle> {
    Working,
    Found(T),
    /// Too many tries in a row came to nothing.
    GaveUp,
}

pub struct PuzzleGenerator {
    size: usize,
    criteria: Criteria,
    random: Random,
    attempt: Attempt,
    /// Squares tried since the last puzzle was found.
    pub attempts: u64,
    pub most_attempts: u64,
    made: HashSet<Puzzle>,
}

impl PuzzleGenerator {
    pub fn new(size: usize, seed: u64, criteria: Criteria) -> Self {
        Self::with_boxes(size, None, seed, criteria)
    }

    /// With boxes it makes Sudokus, which have no signs.
    pub fn with_boxes(size: usize, boxes: Option<Boxes>, seed: u64, criteria: Criteria) -> Self {
        let mut random = Random::new(seed);
        let attempt = Attempt::new(size, boxes, &mut random);
        // A square costs about N⁴, so larger boards give up after fewer.
        let most_attempts = (DEFAULT_ATTEMPTS * 625 / size.max(5).pow(4) as u64).max(10);
        Self { size, criteria, random, attempt, attempts: 0, most_attempts, made: HashSet::new() }
    }

    /// Tests one set of clues. No puzzle is found twice.
    pub fn advance(&mut self) -> GenerationProgress {
        self.advance_where(|_| true)
    }

    /// Tests one set of clues, whose puzzle must meet the criteria and also pass `is_wanted`.
    pub fn advance_where(&mut self, is_wanted: impl FnOnce(&Puzzle) -> bool) -> GenerationProgress {
        if self.attempts >= self.most_attempts {
            return GenerationProgress::GaveUp;
        }
        let attempt = &mut self.attempt;
        let grade = self.criteria.grade.flatten();
        match attempt.phase {
            GenerationPhase::Adding => match attempt.check_unique(grade) {
                Ok(()) => {
                    // Givens are tested first, so that the signs do most of the work.
                    attempt.clues.sort_by_key(|clue| matches!(clue, Clue::Given(..)));
                    attempt.phase = GenerationPhase::Removing(attempt.clues.len());
                }
                Err(wrong) => {
                    attempt.add(|clue| wrong.as_ref().is_none_or(|wrong| !clue.holds_in(wrong)));
                }
            },
            GenerationPhase::Removing(0) => attempt.phase = GenerationPhase::Restoring,
            GenerationPhase::Removing(left) => {
                let clue = attempt.clues.swap_remove(left - 1);
                if attempt.check_unique(grade).is_ok() {
                    attempt.unused.push(clue)
                } else {
                    attempt.clues.push(clue)
                }
                attempt.phase = GenerationPhase::Removing(left - 1);
            }
            GenerationPhase::Restoring => {
                let puzzle = attempt.puzzle();
                if self.criteria.is_met_by(&puzzle) && self.made.insert(puzzle.clone()) && is_wanted(&puzzle) {
                    self.attempt = Attempt::new(self.size, self.attempt.boxes, &mut self.random);
                    self.attempts = 0;
                    return GenerationProgress::Found(puzzle);
                }
                let room = self.criteria.is_about_counts() && puzzle.givens().count() < self.size * self.size / 2;
                if !(room && attempt.add(|clue| matches!(clue, Clue::Given(..)))) {
                    self.attempt = Attempt::new(self.size, self.attempt.boxes, &mut self.random);
                    self.attempts += 1;
                }
            }
        }
        GenerationProgress::Working
    }
}

impl Iterator for PuzzleGenerator {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        loop {
            match self.advance() {
                GenerationProgress::Working => {}
                GenerationProgress::Found(puzzle) => return Some(puzzle),
                GenerationProgress::GaveUp => return None,
            }
        }
    }
}
