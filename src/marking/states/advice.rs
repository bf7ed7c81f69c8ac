//! A finding in the student's own names: what is wrong, and then the likeliest bug.

use super::bounds::{Ceiling, DeadEnd, Domains, own_domains};
use super::finding::Finding;
use super::judge::Judge;
use super::node::ReplayPoint;
use crate::csp::{Domain, Network, PerVar, Value, Var};
use crate::files::{OwnNames, State};
use crate::marking::{Fault, Mistake};
use crate::problem::{Cell, Problem};
use crate::trace::{Event, Inference, Position, Step};
use crate::words::{alternatives, count, list, short_list};

const UNDO_RESTORES_TOO_MUCH: &str =
    "A value has come back that the state above did not have. Does an undo put back more than its own branch pruned?";

/// What the advice on one finding draws on.
pub struct Case<'a> {
    pub judge: &'a Judge,
    pub names: &'a OwnNames,
    pub givens_are_variables: bool,
    /// The line that brought the finding to light, and its state if it has one.
    pub line: usize,
    pub state: Option<&'a State>,
    /// Where the replay stands before that line, and after it.
    pub before: ReplayPoint,
    pub after: ReplayPoint,
}

/// A finding, made ready to show.
struct FaultReport<'a> {
    mistake: Mistake,
    /// The line to quote, and its state if it has one.
    at: (usize, Option<&'a State>),
    step: Step,
    /// The state to draw.
    shown: State,
    legal: Domains,
    wrong: String,
    cause: String,
}

impl<'a> Case<'a> {
    fn network(&self) -> &Network {
        &self.judge.network
    }

    pub fn fault(&self, finding: Finding) -> (Fault, String) {
        let report = match finding {
            Finding::UnjustifiedPrune { var, values, decision } => self.unjustified_prune(var, values, decision),
            Finding::MissedPrune(ceiling) => self.missed_prune(ceiling),
            Finding::MissedWipeout(ceiling, dead_end) => self.missed_wipeout(ceiling, dead_end),
            Finding::WrongVar { var, choices, sizes } => self.wrong_var(var, choices, sizes),
            Finding::SkippedValue { var, untried } => self.skipped_value(var, untried),
            Finding::FalseSolution { var, other } => self.false_solution(var, other),
        };
        let FaultReport { mistake, at: (line, quoted), step, shown, legal, wrong, cause } = report;
        let mut board = Position::start(&self.network().csp, self.givens_are_variables);
        let decided = self
            .judge
            .path
            .iter()
            .flat_map(|node| node.decisions.first().copied().into_iter().chain(node.state.assigned()));
        for (var, value) in decided.chain(shown.assigned()) {
            if board.value(var) != Some(value) {
                board.apply(&Event::Assign { var, value, steered: false, weight: 0 });
            }
        }
        let emptied = || shown.open_vars().find(|&var| legal[var].is_empty());
        let var = mistake.var().or_else(|| Some(shown.clash(self.network())?.0)).or_else(emptied);
        let text = Some(quoted.map_or("failure".to_owned(), |state| state.text.clone()));
        let theirs = own_domains(self.network(), &shown);
        let fault = Fault { step, line: Some(line), text, mistake, var, board, theirs, is_unrestored: false, legal };
        (fault, format!("Line {line}: {wrong}. {cause}"))
    }

    /// A report about the deepest open state, at its own line.
    fn about_latest(&self, mistake: Mistake, wrong: String, cause: &str) -> FaultReport<'a> {
        let node = self.judge.latest();
        FaultReport {
            mistake,
            at: (node.state.line, Some(&node.state)),
            step: node.moment.step,
            shown: node.state.clone(),
            legal: self.correct_domains(&node.state),
            wrong,
            cause: cause.to_owned(),
        }
    }

    fn correct_domains(&self, state: &State) -> Domains {
        let inference = self.judge.expectation.inference().filter(|inference| inference.prunes());
        Ceiling::afresh(self.network(), inference.unwrap_or(Inference::Fc), state).domains
    }

    /// The state above the deepest open one.
    fn parent(&self) -> &State {
        &self.judge.path[self.judge.path.len().saturating_sub(2)].state
    }

    fn has_several_new_assignments(&self) -> bool {
        let parent = self.parent();
        let new = self.judge.latest().state.assigned().filter(|&(var, _)| parent.assignment[var].is_none());
        !self.judge.has_domains_alone && new.count() > 1
    }

    /// Whether the variable had already lost one of these values in the state above.
    fn has_regained(&self, var: Var, values: Domain) -> bool {
        self.parent().domains[var].is_some_and(|before| !values.is_within(before))
    }

    fn values(&self, values: Domain) -> Vec<String> {
        values.into_iter().map(|value| self.names.value(value)).collect()
    }

    fn after_decision(&self, decision: Option<(Var, Value)>) -> String {
        decision.map_or(String::new(), |(var, value)| format!("after {}, ", self.names.assignment(var, value)))
    }

    /// The constraint that two variables' values break, or that ties them.
    fn tie(&self, var: Var, other: Var, value_of: impl Fn(Var) -> Option<Value>) -> String {
        let network = self.network();
        let problem = &*self.names.problem;
        let name = self.names.var(var);
        let other_name = self.names.var(other);
        let broken = network.breach(var, other, &value_of);
        let id = broken.or_else(|| network.between(var, other).min_by_key(|&id| network.csp.is_group(id)));
        match (problem, id) {
            _ if var == other && broken.is_none() => format!("the problem does not allow {name} that value"),
            (Problem::Board(puzzle), Some(id)) if network.csp.is_group(id) => {
                format!("{name} and {other_name} are in the same {}", list(puzzle.shared_unit(Cell(var), Cell(other))))
            }
            (Problem::Board(_), Some(id)) if network.csp.scope(id)[0] == var => {
                format!("{name} must be less than {other_name}")
            }
            (Problem::Board(_), _) => format!("{name} must be greater than {other_name}"),
            (Problem::Queens(_), _) => format!("{name} and {other_name} must not attack each other"),
            (Problem::Typed(_), _) => format!("{} must hold", list(id.map(|id| problem.constraint(id)))),
        }
    }

    fn clash(&self, state: &State, var: Var, other: Var) -> String {
        let said = |var| state.assignment[var].map(|value| self.names.assignment(var, value));
        let both = if var == other { list(said(var)) } else { list([var, other].into_iter().filter_map(said)) };
        format!("{both}, but {}", self.tie(var, other, |var| state.assignment[var]))
    }

    fn unjustified_prune(&self, var: Var, values: Domain, decision: Option<(Var, Value)>) -> FaultReport<'a> {
        let parent = &self.judge.latest().state;
        let state = self.state.unwrap_or(parent);
        let mut shown = state.clone();
        shown.assignment = parent.assignment.clone();
        if let Some((decided, value)) = decision {
            shown.assignment[decided] = Some(value);
        }
        shown.domains = PerVar::from_fn(state.domains.vars(), |other| state.held(other));
        shown.domains[var] = state.held(var).map(|held| held | values);
        let name = self.names.introduced(var);
        let lost = list(self.values(values));
        let is_assigned = state.assignment[var].is_some() && !self.judge.has_domains_alone;
        let wrong = if is_assigned {
            format!("{name} is assigned too, though it could still be {}", alternatives(self.values(values)))
        } else {
            format!("{name} has lost {lost}, which no constraint rules out")
        };
        let lacked = |abandoned: &&State| abandoned.held(var).is_some_and(|held| !values.is_within(held));
        let abandoned = self.judge.abandoned.as_ref().filter(lacked);
        let source = decision.map(|(source, _)| source);
        let cause = match (abandoned, source) {
            (Some(_), _) if is_assigned => "Is an assignment left in place when the search backtracks?".to_owned(),
            _ if is_assigned => "Is the state printed at every call, after each single choice?".to_owned(),
            (Some(abandoned), _) => format!(
                "That was also missing at line {}, in a branch that has been left. Are the domains restored on \
                 backtracking? A shallow copy shares its lists with the original.",
                abandoned.line
            ),
            (None, Some(source)) if self.network().neighbour(source, var).is_some() => format!(
                "The constraint is only that {}. Is it tested the right way round, and not too strictly? If so, were \
                 the domains restored after a value that failed?",
                self.tie(var, source, |_| None)
            ),
            (None, Some(source)) => format!(
                "It shares no constraint with {}. Are the neighbours right, and were the domains restored after a \
                 value that failed?",
                self.names.var(source)
            ),
            (None, None) => "Are the first domains and the constraints those of this problem?".to_owned(),
        };
        FaultReport {
            mistake: Mistake::UnjustifiedPrune { var, values },
            at: (self.line, self.state),
            step: self.after.step,
            legal: self.correct_domains(&shown),
            shown,
            wrong: self.after_decision(decision) + &wrong,
            cause,
        }
    }

    /// Says why what is left of `source` rules out these values of `var`.
    fn ruled_out(&self, var: Var, values: Domain, source: Var, own: &Domains) -> String {
        let tie = self.tie(var, source, |other| if other == var { values.min() } else { own[other].single() });
        let verb = if own[source].has_several() { "can only be" } else { "is" };
        format!("{} {verb} {}, and {tie}", self.names.var(source), alternatives(self.values(own[source])))
    }

    /// For a variable that should be empty, names values that the state prints for it and an assignment rules out.
    fn wrongly_kept(&self, state: &State, var: Var) -> Option<String> {
        let network = self.network();
        let kept = state.domains[var]?;
        let own = own_domains(network, state);
        let sources = network.neighbours(var).iter().map(|neighbour| neighbour.var);
        let mut assigned = sources.filter(|&source| state.assignment[source].is_some());
        assigned.find_map(|source| {
            let values = kept & network.forbids_in(var, source, own[source]);
            if values.is_empty() {
                return None;
            }
            Some(format!(
                ". It still has {}, though {}",
                list(self.values(values)),
                self.ruled_out(var, values, source, &own)
            ))
        })
    }

    fn missed_prune(&self, ceiling: Ceiling) -> FaultReport<'a> {
        let network = self.network();
        let node = self.judge.latest();
        let state = &node.state;
        let own = own_domains(network, state);
        let decision = node.decisions.first().copied();
        let excess: Vec<(Var, Domain)> = ceiling.excess(state).collect();
        // The clearest case is a value that one neighbour rules out on the student's own board.
        let mut cases = Vec::new();
        for &(var, values) in &excess {
            for source in network.neighbours(var).iter().map(|neighbour| neighbour.var) {
                let unsupported = values & network.forbids_in(var, source, own[source]);
                if !unsupported.is_empty() && !own[source].is_empty() {
                    cases.push((var, unsupported, source));
                }
            }
        }
        let is_decided = |source| decision.is_some_and(|(decided, _)| decided == source);
        let case =
            cases.into_iter().min_by_key(|&(_, _, source)| (!is_decided(source), state.assignment[source].is_none()));
        let (var, values) = case.map(|(var, values, _)| (var, values)).or(excess.first().copied()).unwrap_or_default();
        let source = case.map(|(_, _, source)| source);
        let why = match source {
            Some(source) => self.ruled_out(var, values, source, &own),
            None => format!("{} rules that out", self.judge.expectation.inference_in_words()),
        };
        let name = self.names.introduced(var);
        let wrong =
            format!("{}{name} still has {}, though {why}", self.after_decision(decision), list(self.values(values)));
        let cause = match source {
            Some(source) if network.csp.given(source).is_some() && !is_decided(source) => {
                "Are the givens' values pruned from their neighbours before the search starts? Is each \
                 constraint applied in both directions?"
            }
            _ if self.has_regained(var, values) => UNDO_RESTORES_TOO_MUCH,
            Some(source)
                if is_decided(source)
                    && state.open_vars().all(|other| state.domains[other] == self.parent().domains[other]) =>
            {
                "Nothing was pruned here. Is each constraint applied in both directions? If the solver prunes later in \
                 the call, or in other domains, print those, below the pruning."
            }
            Some(source)
                if is_decided(source) || !self.judge.expectation.inference().is_some_and(Inference::cascades) =>
            {
                "Is each constraint applied in both directions, and to every neighbour? Removing from a list while \
                 looping over it also skips values."
            }
            _ => "When a domain shrinks, are the arcs that point to it put back on the queue?",
        };
        FaultReport { legal: ceiling.domains, ..self.about_latest(Mistake::MissedPrune { var, values }, wrong, cause) }
    }

    fn missed_wipeout(&self, ceiling: Ceiling, dead_end: DeadEnd) -> FaultReport<'a> {
        let node = self.judge.latest();
        let state = &node.state;
        let (what, cause) = match dead_end {
            DeadEnd::Clash(var, other) => {
                let cause = if self.has_several_new_assignments() {
                    "Several variables have new values at once. Is an assignment left in place when the search \
                     backtracks? If not, is each constraint tested, and in both directions?"
                } else {
                    "Is each constraint tested, and in both directions, before the search goes deeper?"
                };
                (format!("the state has {}", self.clash(state, var, other)), cause)
            }
            DeadEnd::Empty(var) => {
                let after = self.after_decision(node.decisions.first().copied());
                let inference = self.judge.expectation.inference_in_words();
                let cause = if state.has_empty_domain() {
                    "Does the solver backtrack as soon as any domain is empty?"
                } else if state.domains[var].is_some_and(|kept| self.has_regained(var, kept)) {
                    UNDO_RESTORES_TOO_MUCH
                } else if self.judge.expectation.inference().is_some_and(Inference::cascades) {
                    "When a domain shrinks, are the arcs that point to it put back on the queue? Is a failure passed on?"
                } else {
                    "Is every neighbour pruned, in both directions, and tested for an empty domain?"
                };
                let kept = self.wrongly_kept(state, var).unwrap_or_default();
                (format!("{after}{inference} leaves {} no value{kept}", self.names.introduced(var)), cause)
            }
        };
        let wrong = format!("{what}. Yet the search goes deeper at line {}", self.line);
        FaultReport { legal: ceiling.domains, ..self.about_latest(Mistake::MissedWipeout, wrong, cause) }
    }

    fn wrong_var(&self, var: Var, choices: Vec<Var>, sizes: Domains) -> FaultReport<'a> {
        let order = self.judge.expectation.order().unwrap_or_default();
        let name = self.names.introduced(var);
        let best = choices.first().copied().unwrap_or(var);
        let rival = self.names.var(best);
        let (why, cause) = if order.is_static() {
            (format!("{rival} comes first"), "Does the solver take the first unassigned variable?")
        } else if sizes[best].len() < sizes[var].len() {
            let own = count(sizes[var].len(), "value");
            let why = format!("it has {own} and {rival} has {}", sizes[best].len());
            (why, "Does the ordering take the smallest of the present domains, and not of the first ones?")
        } else {
            let rivals = short_list(choices.iter().map(|&other| self.names.var(other)));
            (
                format!("the degree of {rivals} is higher"),
                "Are ties broken by the most constraints on unassigned variables?",
            )
        };
        let wrong = format!("the solver chose {name}, but {why}");
        let report = self.about_latest(Mistake::WrongVar { var, choices }, wrong, cause);
        FaultReport { at: (self.line, self.state), step: self.before.step + 1, legal: sizes, ..report }
    }

    /// As in "A = 1 or 2 was never tried, or was wrongly rejected, in the state of line 7". A value that the solver
    /// rejects at once has no state, so the log cannot tell which.
    pub fn never_tried(&self, var: Var, untried: Domain) -> String {
        let place = match self.judge.latest().state.line {
            0 => "as the first choice".to_owned(),
            line => format!("in the state of line {line}"),
        };
        format!(
            "{} = {} was never tried, or was wrongly rejected, {place}",
            self.names.introduced(var),
            alternatives(self.values(untried))
        )
    }

    fn skipped_value(&self, var: Var, untried: Domain) -> FaultReport<'a> {
        let node = self.judge.latest();
        let act = if self.state.is_some() { "backtracks" } else { "gives up" };
        let wrong =
            format!("the solver {act}, but {}, and nothing there rules that out", self.never_tried(var, untried));
        let cause = if node.state.open_vars().count() == 1 {
            "If the solver did find that solution, print the state above the test for a full assignment."
        } else if node.tried.is_empty() {
            "Is a constraint tested too strictly? Does a value that fails leave the domains pruned for the next one? A \
             shallow copy does that, as it shares its lists with the original."
        } else {
            "Does the loop go on after a value fails, with the domains restored? A shallow copy shares its lists with \
             the original, and so restores nothing. Changing a list while looping over it also skips values."
        };
        let report = self.about_latest(Mistake::SkippedValue { var, untried }, wrong, cause);
        let undos = self.before.depth.saturating_sub(node.moment.depth) as Step;
        let step = (self.before.step + undos + 1).min(self.after.step);
        FaultReport { at: (self.line, self.state), step, ..report }
    }

    fn false_solution(&self, var: Var, other: Var) -> FaultReport<'a> {
        let wrong =
            format!("the last state is no solution: it has {}", self.clash(&self.judge.latest().state, var, other));
        let cause = "Is each constraint tested, in both directions, also for the last variable? If the solver did \
                     reject this state and give up, print \"failure\" then.";
        self.about_latest(Mistake::FalseSolution { var }, wrong, cause)
    }
}
