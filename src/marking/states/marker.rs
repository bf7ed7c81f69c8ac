//! Marks a state log as it is read, going no further than it must.

use super::advice::Case;
use super::finding::Finding;
use super::judge::Judge;
use super::node::ReplayPoint;
use super::sudoku::missing_boxes;
use crate::files::{Entry, Place, State, StateReader, Steps};
use crate::input::InputError;
use crate::marking::advice::passes_otherwise;
use crate::marking::habits::Habits;
use crate::marking::{Assessment, Expectation, Fault, Verdict};
use crate::problem::Problem;
use crate::rules::Legality;
use crate::trace::{Backtracking, Inference, VarOrder};
use std::sync::Arc;

/// A state is worth about this many lines of a step log, when work is handed out in slices.
const LINES_IN_A_STATE: usize = 16;

/// The first fault, with the number of nodes up to it.
struct Found {
    fault: Fault,
    message: String,
    nodes: u64,
}

/// How the reading of a log ends.
enum Ending {
    /// The log is correct under the judge's expectation, which a fault may have lowered.
    Passes,
    Fails,
    Incomplete(String),
}

pub struct StateMarker {
    reader: StateReader,
    /// This is false if only the start of a longer log was kept.
    is_whole: bool,
    expectation: Expectation,
    judge: Judge,
    steps: Steps,
    nodes: u64,
    found: Option<Found>,
    has_full_state: bool,
    /// The first solution that was one step away and did not follow. A solver may place its last variable with no
    /// further call, so this is a fault only once the log shows a full state, or gives up.
    unseen_solution: Option<Found>,
}

impl StateMarker {
    pub fn new(reader: StateReader, is_whole: bool, expectation: Expectation) -> Self {
        let judge = Judge::new(&reader, expectation);
        Self {
            steps: Steps::new(&reader, false),
            reader,
            is_whole,
            expectation,
            judge,
            nodes: 0,
            found: None,
            has_full_state: false,
            unseen_solution: None,
        }
    }

    pub fn problem(&self) -> Arc<Problem> {
        self.reader.names.problem.clone()
    }

    pub fn events(&self) -> u64 {
        self.steps.board.step.into()
    }

    pub fn advance(&mut self, budget: usize) -> Result<Option<Assessment>, InputError> {
        if self.expectation.is_local() || self.expectation.is_cutset() || self.expectation.backjumps() {
            let cause =
                "a state log cannot show min-conflicts, cutset conditioning or backjumping: those need a step log";
            return Err(InputError::new(cause));
        }
        for _ in 0..budget.div_ceil(LINES_IN_A_STATE) {
            match self.take_next() {
                Ok(None) => {}
                Ok(Some(ending)) => return Ok(Some(self.report(ending))),
                // A fault stands whatever follows it.
                Err(_) if self.found.is_some() => return Ok(Some(self.report(Ending::Fails))),
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }

    fn moment(&self) -> ReplayPoint {
        ReplayPoint { step: self.steps.board.step, depth: self.steps.board.path.len() }
    }

    fn take_next(&mut self) -> Result<Option<Ending>, InputError> {
        let Some(entry) = self.reader.next_entry()? else { return self.end().map(Some) };
        let before = self.moment();
        self.steps.take(&entry);
        let after = self.moment();
        let (line, state) = match &entry {
            Entry::State(state, _) => (state.line, Some(state)),
            Entry::Failure { line } => (*line, None),
        };
        self.has_full_state |= state.is_some_and(State::is_full);
        if (self.has_full_state || state.is_none())
            && let Some(unseen) = self.unseen_solution.take()
        {
            self.doubt_the_lines(line)?;
            self.found = self.found.take().into_iter().chain([unseen]).min_by_key(|found| found.nodes);
            return Ok(Some(Ending::Fails));
        }
        loop {
            let judged = match &entry {
                Entry::State(state, place) => self.judge.take(state, *place, after),
                Entry::Failure { .. } => self.judge.close_all(),
            };
            let Err(finding) = judged else { break };
            self.doubt_the_lines(line)?;
            self.doubt_the_boxes(&finding, line, state)?;
            if state.is_some() && self.excuse_last_variable(&finding, line, state, before) {
                continue;
            }
            if let Entry::State(state, Place::Root) = &entry {
                self.doubt_the_problem(state, &finding)?;
            }
            let lowered = self.lowered(&finding);
            self.note(finding, line, state, before);
            match lowered {
                Some(lowered) => self.judge.expectation = lowered,
                None => return Ok(Some(Ending::Fails)),
            }
        }
        let Entry::State(state, place) = &entry else { return Ok(Some(Ending::Passes)) };
        self.nodes += u64::from(!matches!(place, Place::Again(_)) && !self.judge.latest().decisions.is_empty());
        let is_solution = state.is_full() && state.clash(&self.judge.network).is_none();
        if is_solution && self.shows_no_search() {
            let message = "The log starts at the solution, so it shows no search. Print the state at the top of the \
                           recursive call, and not only at the end. If propagation solved it first, try a harder problem.";
            return Ok(Some(Ending::Incomplete(message.to_owned())));
        }
        Ok((is_solution && !self.expectation.seeks_all()).then_some(Ending::Passes))
    }

    /// Whether a full assignment has come before any node, in a problem that the expected inference does not solve.
    /// The root has no ceiling, so such a log would otherwise pass, whatever search had found its solution.
    fn shows_no_search(&self) -> bool {
        if self.nodes > 0 || self.judge.has_domains_alone {
            return false;
        }
        let inference = self.expectation.inference().unwrap_or(Inference::Gac);
        let start = Legality::at_start(&self.judge.network, Backtracking::new(inference, VarOrder::Naive), false);
        start.open_vars().any(|var| start.values[var].has_several())
    }

    /// Returns whether the finding is only that a solution did not follow, in a log that may never show one.
    fn excuse_last_variable(
        &mut self,
        finding: &Finding,
        line: usize,
        state: Option<&State>,
        before: ReplayPoint,
    ) -> bool {
        let Finding::SkippedValue { var, untried } = *finding else { return false };
        if self.has_full_state || self.judge.latest().state.open_vars().count() != 1 {
            return false;
        }
        if self.unseen_solution.is_none() {
            let (fault, message) = self.case(line, state, before).fault(Finding::SkippedValue { var, untried });
            self.unseen_solution = Some(Found { fault, message, nodes: self.nodes });
        }
        self.judge.assume_tried(var, untried);
        true
    }

    /// A state that was skipped as debug output could account for any finding after it.
    fn doubt_the_lines(&self, line: usize) -> Result<(), InputError> {
        let Some(doubtful) = self.reader.doubtful_line().filter(|&doubtful| doubtful < line) else { return Ok(()) };
        let cause = "this line may end with a state. If it does, end the output before it with a newline. If it is \
                     debug output, leave it out";
        Err(InputError::at(doubtful, cause))
    }

    fn doubt_the_boxes(&self, finding: &Finding, line: usize, state: Option<&State>) -> Result<(), InputError> {
        if !self.reader.states_its_problem() {
            return Ok(());
        }
        let latest = &self.judge.latest().state;
        let Some((height, width)) = missing_boxes(&self.reader.names.problem, finding, latest, state) else {
            return Ok(());
        };
        let cause = format!(
            "the solver seems to keep to a Sudoku's boxes, and the log states none. Print \"boxes {height} {width}\" \
             after the size, or name the puzzle with --puzzle"
        );
        Err(InputError::at(line, cause))
    }

    /// A first state with values that nothing accounts for is more likely of another problem than of a faulty solver.
    fn doubt_the_problem(&self, state: &State, finding: &Finding) -> Result<(), InputError> {
        let Finding::UnjustifiedPrune { var, .. } = *finding else { return Ok(()) };
        let names = &self.reader.names;
        let has_no_clue = names.problem.board().is_some_and(|puzzle| puzzle.clues().next().is_none());
        let is_assigned = state.assignment[var].is_some() && !self.judge.has_domains_alone;
        if self.nodes > 0 || !has_no_clue && !is_assigned {
            return Ok(());
        }
        let cause = format!(
            "the first state has already narrowed {}, and the problem does not say why. State every given and \
             constraint before it, and print the state at the top of the recursive call",
            names.introduced(var)
        );
        Err(InputError::at(state.line, cause))
    }

    /// The next expectation under which the finding may be no fault.
    fn lowered(&self, finding: &Finding) -> Option<Expectation> {
        let now = self.judge.expectation;
        match finding {
            Finding::WrongVar { .. } => Some(now.with_order(None)),
            Finding::MissedPrune(_) | Finding::MissedWipeout(..) => {
                Some(now.only(now.inference()?.weaker()).with_order(now.order()))
            }
            _ => None,
        }
    }

    fn case<'a>(&'a self, line: usize, state: Option<&'a State>, before: ReplayPoint) -> Case<'a> {
        let StateReader { names, givens_are_variables, .. } = &self.reader;
        let givens_are_variables = *givens_are_variables;
        Case { judge: &self.judge, names, givens_are_variables, line, state, before, after: self.moment() }
    }

    fn note(&mut self, finding: Finding, line: usize, state: Option<&State>, before: ReplayPoint) {
        if self.found.is_none() {
            let (fault, message) = self.case(line, state, before).fault(finding);
            self.found = Some(Found { fault, message, nodes: self.nodes });
        }
    }

    fn end(&mut self) -> Result<Ending, InputError> {
        if !self.is_whole {
            return Err(InputError::new("it has no fault in the part that was read, and is too long to mark here"));
        }
        let last = &self.judge.latest().state;
        let line = last.line;
        if line == 0 {
            return Err(InputError::new("every state has an empty domain, so there is nothing to mark"));
        }
        // A search for all solutions does not claim its last state as one.
        if last.is_full()
            && !self.expectation.seeks_all()
            && let Some((var, other)) = last.clash(&self.judge.network)
        {
            self.note(Finding::FalseSolution { var, other }, line, None, self.moment());
            return Ok(Ending::Fails);
        }
        let finding = loop {
            match self.judge.close_all() {
                Ok(()) if self.unseen_solution.is_none() || self.expectation.seeks_all() => return Ok(Ending::Passes),
                Ok(()) => {
                    let message = "The log shows no solution, though the search came within one variable of one. Print \
                                   the state also where the last variable gets its value.";
                    return Ok(Ending::Incomplete(message.to_owned()));
                }
                Err(finding) => {
                    if !self.expectation.seeks_all() || !self.excuse_last_variable(&finding, line, None, self.moment())
                    {
                        break finding;
                    }
                }
            }
        };
        if let Some(crash_line) = self.reader.crash_line() {
            return Ok(Ending::Incomplete(format!(
                "The solver crashed before it finished. Line {crash_line} and those after it say where: mend \
                 that first."
            )));
        }
        let skipped = match finding {
            Finding::SkippedValue { var, untried } => Some((var, untried)),
            _ => self.judge.latest().skipped(&self.judge.network),
        };
        let left = match skipped {
            Some((var, untried)) => self.case(line, None, self.moment()).never_tried(var, untried),
            None => format!("the state of line {} is not fully pruned", self.judge.latest().state.line),
        };
        Ok(Ending::Incomplete(format!(
            "The log ends with no solution, and {left}. If the solver found one, print the state above the test for a \
             full assignment, or once more at the end with every variable assigned. If it gave up or crashed, it has lost that \
             value: look at how it restores domains, and print \"failure\" to learn where."
        )))
    }

    fn report(&mut self, ending: Ending) -> Assessment {
        let network = &self.judge.network;
        let passes_as = matches!(ending, Ending::Passes).then_some(self.judge.expectation);
        let mut suggestion = None;
        let (verdict, message, nodes) = match (self.found.take(), ending) {
            (Some(Found { fault, mut message, nodes }), _) => {
                suggestion = passes_as.map(|passed| passed.plainest_on(&network.csp));
                message.extend(suggestion.map(|passed| passes_otherwise(passed, self.expectation)));
                (Verdict::Fault(Box::new(fault)), message, nodes)
            }
            (None, Ending::Incomplete(message)) => (Verdict::Incomplete, message, self.nodes),
            (None, _) => {
                let mut remarks = self.judge.evidence.remarks(network, self.expectation);
                if self.unseen_solution.is_some() {
                    remarks += " No state is full, so the last variable's values were not checked: print the state \
                                also at each solution.";
                }
                (
                    Verdict::Correct,
                    format!("Every state is one that a correct solver could reach.{remarks}"),
                    self.nodes,
                )
            }
        };
        let skipped = self.reader.skipped();
        let notes = self.reader.notes();
        Assessment {
            verdict,
            message,
            habits: Habits::default(),
            passes_as,
            suggestion,
            nodes,
            skipped,
            base: None,
            notes,
        }
    }
}
