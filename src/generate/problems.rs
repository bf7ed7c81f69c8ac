//! Makes small typed problems, as for an exam, and finds those that teach something.

use super::puzzles::{Criteria, GenerationProgress};
use crate::problem::{Problem, Typed};
use crate::random::Random;
use crate::replay::{ArcRun, after_node};
use crate::solver::{record, solve};
use crate::trace::{ArcRule, Backtracking, Strategy};
use crate::words::join;
use std::collections::HashSet;
use std::ops::RangeInclusive;

pub const VARIABLES: RangeInclusive<usize> = 3..=8;
pub const VALUES: RangeInclusive<usize> = 2..=6;
const NAMES: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];
/// In each, `{a}` and `{b}` stand for variables and `{s}` for a sum. A change here changes what every seed gives.
const RELATIONS: [&str; 14] = [
    "{a} != {b}",
    "{a} != {b}",
    "{a} != {b}",
    "{a} < {b}",
    "{a} < {b}",
    "{a} > {b}",
    "{a} > {b}",
    "{a} <= {b}",
    "{a} = {b} + 1",
    "|{a} - {b}| = 1",
    "|{a} - {b}| > 1",
    "{a} + {b} = {s}",
    "{a} + {b} <= {s}",
    "{a} + {b} > {s}",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProblemShape {
    pub variables: usize,
    /// Each variable has 1 to this.
    pub values: usize,
}

/// What a problem should show, beside the counts of its search. The default asks only for a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeachingPoint {
    /// How many arcs AC-3 takes before any choice, and how many of them it has put back.
    pub arcs: Option<RangeInclusive<u64>>,
    pub put_back: Option<RangeInclusive<u64>>,
    pub solutions: Option<RangeInclusive<u64>>,
    /// AC-3 removes nothing before any choice.
    pub is_arc_consistent: bool,
    /// How many values are gone after two assignments, with no dead end.
    pub struck: Option<RangeInclusive<u64>>,
}

fn within(range: &Option<RangeInclusive<u64>>, amount: usize) -> bool {
    range.as_ref().is_none_or(|range| range.contains(&(amount as u64)))
}

impl TeachingPoint {
    fn is_made_by(&self, problem: &Problem, strategy: Strategy) -> bool {
        self.arcs_fit(problem, strategy.arcs().unwrap_or_default())
            && self.solutions_fit(problem)
            && self.strikes_fit(problem, strategy)
    }

    fn arcs_fit(&self, problem: &Problem, rule: ArcRule) -> bool {
        if self.arcs.is_none() && self.put_back.is_none() && !self.is_arc_consistent {
            return true;
        }
        let strategy = Strategy::ac3(rule);
        let trace = record(problem.clone(), strategy, 500);
        let rows = ArcRun::at(&trace, after_node(&trace, 0)).map(|run| run.rows).unwrap_or_default();
        within(&self.arcs, rows.len())
            && within(&self.put_back, rows.iter().map(|row| row.added.len()).sum())
            && (!self.is_arc_consistent || rows.iter().all(|row| row.removed.is_empty()))
    }

    fn solutions_fit(&self, problem: &Problem) -> bool {
        let is_counted = self.solutions.as_ref().is_some_and(|range| *range.end() > 0);
        let found = solve(problem, Backtracking { all: is_counted, ..Backtracking::FC_MRV }.into(), false, u64::MAX)
            .counts
            .solutions;
        self.solutions.as_ref().map_or(found > 0, |range| range.contains(&found))
    }

    fn strikes_fit(&self, problem: &Problem, strategy: Strategy) -> bool {
        self.struck.as_ref().is_none_or(|range| {
            let counts = solve(problem, strategy, false, 2).counts;
            counts.dead_ends() == 0 && range.contains(&counts.pruned)
        })
    }
}

pub struct ProblemGenerator {
    shape: ProblemShape,
    criteria: Criteria,
    point: TeachingPoint,
    random: Random,
    /// Problems tried since the last one was found.
    pub attempts: u64,
    pub most_attempts: u64,
    made: HashSet<String>,
}

impl ProblemGenerator {
    pub fn new(shape: ProblemShape, seed: u64, criteria: Criteria, point: TeachingPoint) -> Self {
        Self {
            shape,
            criteria,
            point,
            random: Random::new(seed),
            attempts: 0,
            most_attempts: 50_000,
            made: HashSet::new(),
        }
    }

    /// A random tree keeps the graph in one piece, and a few more edges give it cycles.
    fn edges(&mut self) -> Vec<(usize, usize)> {
        let size = self.shape.variables;
        let mut order: Vec<usize> = (0..size).collect();
        self.random.shuffle(&mut order);
        let mut edges: Vec<_> = (1..size)
            .map(|index| (order[index], order[self.random.below(index)]))
            .map(|(a, b)| (a.min(b), a.max(b)))
            .collect();
        let mut others: Vec<_> =
            (0..size).flat_map(|b| (0..b).map(move |a| (a, b))).filter(|edge| !edges.contains(edge)).collect();
        self.random.shuffle(&mut others);
        others.truncate(self.random.below(4));
        edges.extend(others);
        edges.sort();
        edges
    }

    fn text(&mut self) -> String {
        let ProblemShape { variables, values } = self.shape;
        let mut text = format!("{} in 1..{values}\n", join(&NAMES[..variables], ", "));
        for (a, b) in self.edges() {
            let relation = RELATIONS[self.random.below(RELATIONS.len())];
            let sum = values + self.random.below(2) + usize::from(values == 2);
            text += &relation
                .replace("{a}", NAMES[a])
                .replace("{b}", NAMES[b])
                .replace("{s}", &sum.min(2 * values - 1).to_string());
            text += "\n";
        }
        text
    }

    /// Tests one problem. None is found twice.
    #[cfg(feature = "internals")]
    pub fn advance(&mut self) -> GenerationProgress<Problem> {
        self.advance_where(|_| true)
    }

    /// Tests one problem, which must make the teaching point and also pass `is_wanted`.
    pub fn advance_where(&mut self, is_wanted: impl FnOnce(&Problem) -> bool) -> GenerationProgress<Problem> {
        if self.attempts >= self.most_attempts {
            return GenerationProgress::GaveUp;
        }
        self.attempts += 1;
        let text = self.text();
        let problem = Problem::from(Typed::parse(&text).expect("the relations are valid"));
        let counts_fit =
            || !self.criteria.is_about_counts() || self.criteria.counts_fit(&problem, self.shape.variables as u64);
        let fits = self.point.is_made_by(&problem, self.criteria.strategy) && counts_fit();
        if fits && self.made.insert(text) && is_wanted(&problem) {
            self.attempts = 0;
            return GenerationProgress::Found(problem);
        }
        GenerationProgress::Working
    }
}
