//! A solver as a student might write it, with any habits and at most one bug. It uses none of the product's search.

use futoshiki_tracer::internals::{Habit, Habits, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    PrunesTooMuch,
    PrunesTooLittle,
    CriesWipeout,
    IgnoresDeadEnd,
    SkipsValue,
    RepeatsValue,
    ChoosesWrongly,
    GivesUp,
    StopsEarly,
    /// Unlike the others, this one is at work all the time.
    NeverRestores,
}

/// The bugs that strike once, each with the fault that it is.
pub const BUGS: [(Bug, &str); 9] = [
    (Bug::PrunesTooMuch, "unjustified-prune"),
    (Bug::PrunesTooLittle, "missed-prune"),
    (Bug::CriesWipeout, "false-wipeout"),
    (Bug::IgnoresDeadEnd, "missed-wipeout"),
    (Bug::SkipsValue, "skipped-value"),
    (Bug::RepeatsValue, "bad-value"),
    (Bug::ChoosesWrongly, "wrong-cell"),
    (Bug::GivesUp, "early-backtrack"),
    (Bug::StopsEarly, "false-solution"),
];

/// The habits that are tried in every combination. Each of the others is added to a few styles of its own.
pub const COMBINED_HABITS: [Habit; 6] = [
    Habit::GivensAsVariables,
    Habit::TestsFirst,
    Habit::Overwrites,
    Habit::DegreeByNeighbours,
    Habit::DegreeStatic,
    Habit::DegreeBySigns,
];

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub inference: &'static str,
    pub order: &'static str,
    pub habits: Habits,
    pub wants_all: bool,
}

impl Style {
    pub fn new(inference: &'static str, order: &'static str, habits: &[Habit]) -> Self {
        let habits = habits.iter().fold(Habits::default(), |set, &habit| set.with(habit));
        Self { inference, order, habits, wants_all: false }
    }

    /// Every set of habits, with every inference and order to which it applies.
    pub fn all() -> Vec<Self> {
        let mut styles = Vec::new();
        for inference in ["bt", "fc", "mac"] {
            for order in ["naive", "mrv", "mrv-degree"] {
                for bits in 0..1u32 << COMBINED_HABITS.len() {
                    let habits: Vec<_> = COMBINED_HABITS.into_iter().filter(|&h| bits >> h as u8 & 1 == 1).collect();
                    let degrees = habits.iter().filter(|habit| habit.name().starts_with("degree")).count();
                    let may_test = inference == "bt" || !habits.contains(&Habit::TestsFirst);
                    if may_test && degrees <= usize::from(order == "mrv-degree") {
                        styles.push(Self::new(inference, order, &habits));
                    }
                }
            }
        }
        styles
    }

    pub fn expect(self) -> String {
        format!("{}+{}{}", self.inference, self.order, if self.wants_all { "+all" } else { "" })
    }
}

/// Cells are numbered row by row.
pub struct Student {
    style: Style,
    size: usize,
    less: Vec<(usize, usize)>,
    is_given: Vec<bool>,
    values: Vec<Option<usize>>,
    domains: Vec<Vec<usize>>,
    /// A solution, if the bug is to prune one of its values. No inference can justify such a prune.
    solution: Option<Vec<Option<usize>>>,
    /// The bug, and how many chances it lets pass.
    bug: Option<(Bug, usize)>,
    pub has_struck: bool,
    /// The line that the bug has made wrong: the first that is printed after it strikes.
    pub faulty_line: Option<usize>,
    pub lines: Vec<String>,
    pub nodes: u64,
}

impl Student {
    pub fn run(puzzle: &Puzzle, style: Style, bug: Option<(Bug, usize)>) -> Self {
        let size = puzzle.size();
        let number = |cell: futoshiki_tracer::internals::Cell| cell.row() * size + cell.column();
        let givens: Vec<_> = puzzle.cells().map(|cell| puzzle.given(cell).map(|value| value.index() + 1)).collect();
        let mut student = Self {
            style,
            size,
            less: puzzle.signs().iter().map(|sign| (number(sign.less), number(sign.greater))).collect(),
            is_given: givens.iter().map(Option::is_some).collect(),
            values: givens.iter().map(|given| given.filter(|_| !style.habits.has(Habit::GivensAsVariables))).collect(),
            domains: givens.iter().map(|given| given.map_or_else(|| (1..=size).collect(), |v| vec![v])).collect(),
            solution: None,
            bug,
            has_struck: false,
            faulty_line: None,
            lines: vec![format!("size {size}")],
            nodes: 0,
        };
        if matches!(bug, Some((Bug::PrunesTooMuch, _))) {
            let solver = Self::run(puzzle, Style::new("fc", "mrv", &[]), None);
            student.solution = solver.open().is_empty().then_some(solver.values);
        }
        student.print_puzzle();
        if student.set_up() {
            student.search(0);
        }
        student
    }

    pub fn log(&self) -> String {
        self.lines.join("\n") + "\n"
    }

    fn name(&self, cell: usize) -> String {
        format!("{} {}", cell / self.size, cell % self.size)
    }

    fn print(&mut self, line: String) {
        self.lines.push(line);
        if self.has_struck {
            self.faulty_line.get_or_insert(self.lines.len());
        }
    }

    fn print_puzzle(&mut self) {
        for cell in self.cells().filter(|&cell| self.is_given[cell]).collect::<Vec<_>>() {
            self.print(format!("given {} {}", self.name(cell), self.domains[cell][0]));
        }
        for (less, greater) in self.less.clone() {
            self.print(format!("less {} {}", self.name(less), self.name(greater)));
        }
    }

    fn has(&self, habit: Habit) -> bool {
        self.style.habits.has(habit)
    }

    /// Until a given is assigned, the log is also that of a solver for which the givens are settled.
    fn strikes(&mut self, bug: Bug) -> bool {
        let shows_its_habit = self.cells().any(|cell| self.is_given[cell] && self.values[cell].is_some());
        match &mut self.bug {
            Some((mine, _)) if *mine != bug || self.has_struck || !shows_its_habit => false,
            Some((_, chances @ 1..)) => {
                *chances -= 1;
                false
            }
            mine => {
                self.has_struck = mine.is_some();
                self.has_struck
            }
        }
    }

    fn cells(&self) -> std::ops::Range<usize> {
        0..self.size * self.size
    }

    fn open(&self) -> Vec<usize> {
        self.cells().filter(|&cell| self.values[cell].is_none()).collect()
    }

    fn share_a_line(&self, a: usize, b: usize) -> bool {
        a != b && (a / self.size == b / self.size || a % self.size == b % self.size)
    }

    fn signs(&self, a: usize, b: usize) -> usize {
        self.less.iter().filter(|&&sign| sign == (a, b) || sign == (b, a)).count()
    }

    fn fits(&self, a: usize, x: usize, b: usize, y: usize) -> bool {
        !(x == y && self.share_a_line(a, b)
            || x >= y && self.less.contains(&(a, b))
            || x <= y && self.less.contains(&(b, a)))
    }

    fn opponents(&self, cell: usize, value: usize) -> Vec<usize> {
        self.cells()
            .filter(|&other| self.values[other].is_some_and(|theirs| !self.fits(cell, value, other, theirs)))
            .collect()
    }

    fn legal(&self, cell: usize) -> Vec<usize> {
        self.domains[cell].iter().copied().filter(|&value| self.opponents(cell, value).is_empty()).collect()
    }

    fn degree(&self, cell: usize) -> usize {
        let from = |other| {
            let (lines, signs) = (usize::from(self.share_a_line(cell, other)), self.signs(cell, other));
            match self.values[other] {
                _ if self.has(Habit::DegreeStatic) => lines + signs,
                Some(_) => 0,
                None if self.has(Habit::DegreeByNeighbours) => (lines + signs).min(1),
                None if self.has(Habit::DegreeBySigns) => signs,
                None => lines + signs,
            }
        };
        self.cells().map(from).sum()
    }

    fn choose(&mut self) -> Option<usize> {
        let mut open = self.open();
        if self.has(Habit::LeavesSingles) || self.has(Habit::AssignsSingles) {
            open.retain(|&cell| self.domains[cell].len() > 1);
        }
        let rank = |&cell: &usize| if self.style.order == "naive" { cell } else { self.legal(cell).len() };
        let degree = |&cell: &usize| if self.style.order == "mrv-degree" { self.degree(cell) } else { 0 };
        let best = open.iter().copied().min_by_key(|cell| (rank(cell), std::cmp::Reverse(degree(cell))))?;
        let worse = open.iter().copied().find(|cell| rank(cell) > rank(&best) && !self.legal(*cell).is_empty());
        Some(worse.filter(|_| self.strikes(Bug::ChoosesWrongly)).unwrap_or(best))
    }

    fn set_up(&mut self) -> bool {
        let inference = match self.style.inference {
            "bt" if self.has(Habit::DoesMore) => "mac",
            "mac" if self.has(Habit::NoSetUp) => "fc",
            inference => inference,
        };
        let settled = |&cell: &usize| inference == "mac" || self.values[cell].is_some();
        self.infer(inference, self.cells().filter(settled).collect())
    }

    fn print_inference(&mut self, line: String) {
        if !self.has(Habit::NoPrunes) {
            self.print(line);
        }
    }

    /// The value that the solution gives this cell, if the search is on its way there. A given has none, because a
    /// prune of a given is ignored.
    fn value_in_solution(&self, cell: usize) -> Option<usize> {
        let solution = self.solution.as_ref()?;
        let is_on_the_way =
            self.cells().all(|other| self.values[other].is_none() || self.values[other] == solution[other]);
        if is_on_the_way && !self.is_given[cell] { solution[cell] } else { None }
    }

    /// Returns false at a dead end.
    fn infer(&mut self, inference: &str, mut queue: Vec<usize>) -> bool {
        while let Some(source) = queue.pop().filter(|_| inference != "bt") {
            for cell in self.open().into_iter().filter(|&cell| cell != source) {
                let is_supported = |&x: &usize| self.domains[source].iter().any(|&y| self.fits(cell, x, source, y));
                let (kept, lost): (Vec<usize>, Vec<usize>) = self.domains[cell].iter().partition(|x| is_supported(x));
                for value in &lost {
                    self.print_inference(format!("prune {} {value}", self.name(cell)));
                }
                self.domains[cell] = kept;
                if self.domains[cell].is_empty() {
                    self.print_inference(format!("wipeout {}", self.name(cell)));
                    return false;
                }
                let is_new_single = !lost.is_empty() && self.domains[cell].len() == 1;
                if is_new_single && self.has(Habit::AssignsSingles) {
                    self.print(format!("assign {} {}", self.name(cell), self.domains[cell][0]));
                }
                if !lost.is_empty() && inference == "mac" || is_new_single && self.has(Habit::DoesMore) {
                    queue.push(cell);
                }
            }
        }
        true
    }

    /// Returns whether to go deeper.
    fn assign(&mut self, cell: usize, value: usize) -> bool {
        let opponents = self.opponents(cell, value);
        self.print(format!("assign {} {value}", self.name(cell)));
        (self.values[cell], self.domains[cell], self.nodes) = (Some(value), vec![value], self.nodes + 1);
        let printed = self.lines.len();
        if let Some(&other) = opponents.first() {
            self.print(format!("conflict {} {}", self.name(cell), self.name(other)));
        }
        let is_alive = opponents.is_empty() && self.infer(self.style.inference, vec![cell]);
        let is_printed = |&cell: &usize| self.has(Habit::AssignsSingles) && self.domains[cell].len() == 1;
        let Some(next) = self.open().into_iter().find(|cell| !is_printed(cell)) else { return is_alive };
        let can_go_on = self.open().into_iter().all(|cell| !self.legal(cell).is_empty());
        if !is_alive {
            // A clash with a given alone is none yet, to a solver for which givens are variables.
            let is_plain = opponents.is_empty() || opponents.iter().any(|&other| !self.is_given[other]);
            let goes_on = is_plain && !self.legal(next).is_empty() && self.strikes(Bug::IgnoresDeadEnd);
            if goes_on {
                self.print(format!("assign {} {}", self.name(next), self.legal(next)[0]));
            }
            return false;
        }
        if let Some(needed) = self.value_in_solution(next)
            && self.strikes(Bug::PrunesTooMuch)
        {
            self.print(format!("prune {} {needed}", self.name(next)));
        }
        if self.lines.len() > printed && self.strikes(Bug::PrunesTooLittle) {
            self.lines.pop();
        }
        if can_go_on && self.strikes(Bug::CriesWipeout) {
            self.print(format!("wipeout {}", self.name(next)));
        }
        if self.strikes(Bug::StopsEarly) {
            self.print("solution".into());
        }
        !(can_go_on && self.strikes(Bug::GivesUp))
    }

    fn search(&mut self, depth: usize) -> bool {
        let Some(cell) = self.choose() else {
            self.print("solution".into());
            return !self.style.wants_all;
        };
        let mut untried = if self.has(Habit::TestsFirst) { self.legal(cell) } else { self.domains[cell].clone() };
        untried.reverse();
        while let Some(value) = untried.pop() {
            let before = self.domains.clone();
            if self.assign(cell, value) && self.search(depth + 1) {
                return true;
            }
            self.values[cell] = None;
            match self.bug {
                Some((Bug::NeverRestores, _)) => self.domains[cell] = before[cell].clone(),
                _ => self.domains = before,
            }
            if !self.has(Habit::Overwrites) {
                self.print(format!("backtrack {}", self.name(cell)));
            }
            if self.strikes(Bug::RepeatsValue) {
                untried.push(value);
            }
            if depth > 0
                && untried.iter().any(|value| self.legal(cell).contains(value))
                && self.strikes(Bug::SkipsValue)
            {
                break;
            }
        }
        false
    }
}
