//! A student who does just what a sheet says. They know the problem's constraints, and nothing of the solver or of
//! the strategy that was asked for.

use super::paper::{Made, between};
use futoshiki_tracer::internals::{ConstraintId, Csp, Domain, Problem, Value, Var};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, PartialEq)]
pub struct Constraint {
    /// Nothing, where its variables must all differ.
    pub id: Option<ConstraintId>,
    pub scope: Vec<Var>,
}

#[derive(Clone)]
pub struct State {
    pub domains: BTreeMap<Var, Domain>,
    pub assigned: BTreeSet<Var>,
    /// For each variable, the assigned ones that have had a part in pruning it.
    pruners: BTreeMap<Var, BTreeSet<Var>>,
}

impl State {
    pub fn open(&self) -> Vec<Var> {
        self.domains.keys().copied().filter(|var| !self.assigned.contains(var)).collect()
    }

    pub fn empty(&self) -> Option<Var> {
        self.domains.keys().copied().find(|var| self.domains[var].is_empty())
    }

    pub fn with(&self, var: Var, value: Value) -> Self {
        let mut state = self.clone();
        state.domains.insert(var, Domain::only(value));
        state.assigned.insert(var);
        state
    }
}

pub struct Node {
    pub var: Var,
    pub value: Value,
    pub before: State,
    pub after: State,
    pub clashes: BTreeSet<Var>,
    pub is_dead_end: bool,
}

#[derive(Default)]
pub struct Search {
    pub nodes: Vec<Node>,
    pub backtracks: usize,
    pub solutions: Vec<State>,
}

pub struct Student<'a> {
    pub sheet: &'a Made,
    pub problem: &'a Problem,
    pub csp: Csp,
    /// In the order of the problem, with an all-different as its pairs.
    pub constraints: Vec<Constraint>,
    /// By the number of the assignment.
    chosen: BTreeMap<usize, (Var, Value)>,
    /// The rules as one text.
    words: String,
}

impl<'a> Student<'a> {
    pub fn new(sheet: &'a Made, problem: &'a Problem) -> Self {
        let csp = problem.network().csp.clone();
        let mut constraints: Vec<Constraint> = Vec::new();
        for id in csp.constraints() {
            let scope = csp.scope(id);
            if !csp.is_group(id) {
                constraints.push(Constraint { id: Some(id), scope: scope.to_vec() });
                continue;
            }
            for (index, &first) in scope.iter().enumerate() {
                for &second in &scope[index + 1..] {
                    let is_same = |old: &Constraint| old.id.is_none() && old.has(first) && old.has(second);
                    if !constraints.iter().any(is_same) {
                        constraints.push(Constraint { id: None, scope: vec![first, second] });
                    }
                }
            }
        }
        let rules = sheet.sheet.lines().filter(|line| line.starts_with("\\textbf{"));
        let words = rules.map(super::paper::plain).collect::<Vec<_>>().join("\n");
        let mut student = Self { sheet, problem, csp, constraints, chosen: BTreeMap::new(), words };
        if student.says("A pair with a sign counts only for its sign") {
            let mut signs = student.constraints.clone();
            signs.retain(|own| own.id.is_some());
            let has_sign = |pair: &Constraint| signs.iter().any(|sign| pair.scope.iter().all(|&var| sign.has(var)));
            student.constraints.retain(|own| own.id.is_some() || !has_sign(own));
        }
        for part in sheet.rule("Chosen for you").split("assignment ").skip(1) {
            let (node, rest) = part.split_once(" is ").unwrap();
            student.chosen.insert(node.parse().unwrap(), student.assignments(rest)[0]);
        }
        student
    }

    pub fn says(&self, words: &str) -> bool {
        self.words.contains(words)
    }

    /// Each "X = 1" of the text.
    pub fn assignments(&self, text: &str) -> Vec<(Var, Value)> {
        let words: Vec<&str> = text.split([' ', ',', '.']).collect();
        let named =
            |words: &[&str]| (self.problem.var_named(words[0]).unwrap(), self.problem.value_named(words[2]).unwrap());
        words.windows(3).filter(|words| words[1] == "=").map(named).collect()
    }

    /// The problem as it is set. A board's givens are in its picture.
    pub fn start(&self) -> State {
        let domains = self.csp.vars.iter().map(|var| (var, self.csp.first_domain(var))).collect();
        let givens = match self.problem.board() {
            Some(_) => self.csp.givens().collect(),
            None => self.assignments(&self.sheet.rule("Given")),
        };
        State { domains, assigned: givens.into_iter().map(|given| given.0).collect(), pruners: BTreeMap::new() }
    }

    fn can_hold(&self, constraint: &Constraint, state: &State, values: &mut Vec<Value>) -> bool {
        if constraint.id.is_none() && values.iter().collect::<BTreeSet<_>>().len() < values.len() {
            return false;
        }
        let Some(next) = constraint.scope.get(values.len()) else {
            return constraint.id.is_none_or(|id| self.csp.holds(id, values));
        };
        state.domains[next].into_iter().any(|value| {
            values.push(value);
            let holds = self.can_hold(constraint, state, values);
            values.pop();
            holds
        })
    }

    pub fn unsupported(&self, constraint: &Constraint, var: Var, state: &State) -> Domain {
        let domains = constraint.scope.iter().map(|var| (*var, state.domains[var])).collect();
        let mut trial = State { domains, assigned: BTreeSet::new(), pruners: BTreeMap::new() };
        let lacks_support = |&value: &Value| {
            trial.domains.insert(var, Domain::only(value));
            !self.can_hold(constraint, &trial, &mut Vec::new())
        };
        state.domains[&var].into_iter().filter(lacks_support).collect()
    }

    /// The constraints on `var` whose other variables are all assigned.
    fn decided(&self, var: Var, state: &State) -> Vec<&Constraint> {
        let is_decided = |constraint: &&Constraint| {
            constraint.has(var) && constraint.scope.iter().all(|other| *other == var || state.assigned.contains(other))
        };
        self.constraints.iter().filter(is_decided).collect()
    }

    /// The values of `target` that clash with the assignment of `var`.
    fn clashing(&self, var: Var, target: Var, state: &State) -> Domain {
        let shared = self.decided(target, state).into_iter().filter(|constraint| constraint.has(var));
        shared.fold(Domain::EMPTY, |all, constraint| all | self.unsupported(constraint, target, state))
    }

    fn legal(&self, var: Var, state: &State) -> Domain {
        let decided = self.decided(var, state).into_iter();
        decided.fold(state.domains[&var], |left, constraint| left - self.unsupported(constraint, var, state))
    }

    fn forward_check(&self, var: Var, state: &mut State) {
        self.visit(var, state);
        self.visit_singletons(state);
    }

    fn cutset(&self) -> Vec<Var> {
        let rule = self.sheet.rule("The cutset");
        rule.trim_end_matches('.').split(", ").filter_map(|name| self.problem.var_named(name).ok()).collect()
    }

    /// The list of the trees, each variable with its parent.
    fn trees(&self) -> Vec<(Var, Option<Var>)> {
        assert!(self.says("each breadth first"));
        let cutset = self.cutset();
        let mut left = self.start().open();
        left.retain(|var| !cutset.contains(var));
        let mut listed = Vec::new();
        let mut next = 0;
        while !left.is_empty() {
            if next == listed.len() {
                listed.push((left.remove(0), None));
            }
            let parent = listed[next].0;
            let is_joined = |var: &mut Var| self.constraints.iter().any(|own| own.has(parent) && own.has(*var));
            listed.extend(left.extract_if(.., is_joined).map(|child| (child, Some(parent))));
            next += 1;
        }
        listed
    }

    fn revise_trees(&self, state: &mut State) {
        for (child, parent) in self.trees().into_iter().rev() {
            let (Some(parent), None) = (parent, state.empty()) else { continue };
            let has_support = |&value: &Value| {
                !(state.domains[&child] - self.clashing(parent, child, &state.with(parent, value))).is_empty()
            };
            let kept = state.domains[&parent].into_iter().filter(has_support).collect();
            state.domains.insert(parent, kept);
        }
    }

    /// How many constraints the variable breaks, where all have values.
    pub fn conflicts(&self, var: Var, state: &State) -> usize {
        self.broken(var, state).len()
    }

    fn visit_singletons(&self, state: &mut State) {
        while self.says("that has one value and would remove something") && state.empty().is_none() {
            let visited = |var: Var| {
                let mut trial = state.with(var, state.domains[&var].single()?);
                self.visit(var, &mut trial);
                trial.assigned.remove(&var);
                (trial.domains != state.domains).then_some(trial)
            };
            let Some(next) = state.open().into_iter().find_map(visited) else { return };
            *state = next;
        }
    }

    fn visit(&self, var: Var, state: &mut State) {
        for target in state.open() {
            let lost = self.clashing(var, target, state);
            if lost.is_empty() {
                continue;
            }
            let mut pruners = BTreeSet::from([var]);
            if self.says("With each of those, add all of any constraint") {
                let shared = self.decided(target, state).into_iter().filter(|constraint| constraint.has(var));
                pruners.extend(shared.flat_map(|constraint| &constraint.scope));
            }
            state.pruners.entry(target).or_default().extend(pruners);
            state.domains.insert(target, state.domains[&target] - lost);
            if state.empty().is_some() && !self.says("also past an empty domain") {
                assert!(self.says("Stop at the first empty domain"));
                return;
            }
        }
    }

    fn propagate(&self, state: &mut State) {
        let mut constraints = self.constraints.clone();
        if self.says("all-different as a whole") || self.says("all-different on every") {
            let groups = self.csp.constraints().filter(|&id| self.csp.is_group(id));
            constraints.extend(groups.map(|id| Constraint { id: None, scope: self.csp.scope(id).to_vec() }));
        }
        let mut has_changed = true;
        while has_changed && state.empty().is_none() {
            has_changed = false;
            for constraint in &constraints {
                for &var in &constraint.scope {
                    let lost = self.unsupported(constraint, var, state);
                    has_changed |= !lost.is_empty();
                    state.domains.insert(var, state.domains[&var] - lost);
                }
            }
        }
    }

    pub fn cascades(&self) -> bool {
        self.says("Make every")
    }

    pub fn never_prunes(&self) -> bool {
        self.says("Every value is assigned in its turn")
    }

    pub fn apply_unary(&self, state: &mut State) {
        for constraint in self.constraints.iter().filter(|constraint| constraint.scope.len() == 1) {
            let var = constraint.scope[0];
            state.domains.insert(var, state.domains[&var] - self.unsupported(constraint, var, state));
        }
    }

    /// The domains before the first assignment.
    pub fn set_up(&self) -> State {
        let mut state = self.start();
        if self.says("a constraint on one variable alone") {
            self.apply_unary(&mut state);
        }
        if self.says("Prune for each given") {
            for given in state.assigned.clone() {
                self.forward_check(given, &mut state);
            }
        }
        for _ in 0..between(&self.words, "all cells in reading order, ", " time").map_or(0, |n| n.parse().unwrap()) {
            for var in self.csp.vars.iter() {
                for constraint in self.constraints.iter().filter(|constraint| constraint.has(var)) {
                    let other = *constraint.scope.iter().find(|&&other| other != var).unwrap();
                    if !state.assigned.contains(&other) {
                        state
                            .domains
                            .insert(other, state.domains[&other] - self.unsupported(constraint, other, &state));
                    }
                }
            }
        }
        if self.says("Then prune by the cells that have one value") {
            self.visit_singletons(&mut state);
        }
        if self.says("Propagate as below") {
            self.propagate(&mut state);
        }
        if self.says("As the last of the pruning before the first assignment") {
            self.revise_trees(&mut state);
        }
        state.pruners.clear();
        state
    }

    /// The values of an open variable that the rule under this heading counts.
    fn counted(&self, heading: &str, var: Var, state: &State) -> Domain {
        let is_legal_only = self.sheet.rule(heading).contains("legal values");
        if is_legal_only { self.legal(var, state) } else { state.domains[&var] }
    }

    pub fn next_var(&self, state: &State) -> Option<Var> {
        let rule = self.sheet.rule("Next ");
        assert!(!rule.is_empty(), "the sheet does not say which variable is next");
        if rule.contains("The cutset in its order") {
            let mut order = self.cutset().into_iter().chain(self.trees().into_iter().map(|(var, _)| var));
            return order.find(|var| !state.assigned.contains(var));
        }
        let first = self.sheet.rule("Take first");
        let names = first.split('.').next().unwrap().split(", ").filter(|name| !name.is_empty());
        if let Some(var) =
            names.map(|name| self.problem.var_named(name).unwrap()).find(|var| !state.assigned.contains(var))
        {
            return Some(var);
        }
        let size = |var| if rule.contains("fewest") { self.counted("Next ", var, state).len() } else { 0 };
        let counts = |var: Var, constraint: &Constraint| {
            let is_in_line = constraint.scope.iter().all(|other| other.row() == var.row())
                || constraint.scope.iter().all(|other| other.column() == var.column());
            let is_in_box = self.problem.board().is_some() && constraint.id.is_none() && !is_in_line;
            let has_open = constraint.scope.iter().any(|other| *other != var && !state.assigned.contains(other));
            rule.contains("most constraints") && constraint.has(var) && has_open && (!is_in_box || rule.contains("box"))
        };
        let degree = |var| self.constraints.iter().filter(|constraint| counts(var, constraint)).count();
        state.open().into_iter().min_by_key(|&var| (size(var), std::cmp::Reverse(degree(var))))
    }

    pub fn values(&self, var: Var, state: &State) -> Vec<Value> {
        let rule = self.sheet.rule("Value order").to_lowercase();
        let mut values: Vec<Value> = state.domains[&var].into_iter().collect();
        match between(&rule, "in the order ", ".") {
            Some(order) => values.sort_by_key(|&value| order.split(", ").position(|v| v == self.problem.value(value))),
            None => values.sort_by_key(|&value| self.problem.value(value).parse::<i64>().unwrap()),
        }
        if rule.contains("descending") {
            values.reverse();
        }
        if rule.contains("fewest") {
            values.sort_by_cached_key(|&value| {
                let trial = state.with(var, value);
                let lost = |other| self.clashing(var, other, &trial) & self.counted("Value order", other, state);
                trial.open().into_iter().map(|other| lost(other).len()).sum::<usize>()
            });
        }
        values
    }

    fn broken(&self, var: Var, state: &State) -> Vec<&Constraint> {
        let mut broken = self.decided(var, state);
        broken.retain(|constraint| !self.unsupported(constraint, var, state).is_empty());
        broken
    }

    pub fn assign(&self, var: Var, value: Value, before: &State) -> Node {
        let mut after = before.with(var, value);
        let mut clashes = BTreeSet::new();
        if self.never_prunes() {
            clashes.extend(self.broken(var, &after).into_iter().flat_map(|constraint| &constraint.scope));
            clashes.remove(&var);
        } else if self.cascades() {
            self.propagate(&mut after);
        } else {
            self.forward_check(var, &mut after);
            if self.says(&format!("Whenever {} has been assigned", self.problem.name(var))) {
                self.revise_trees(&mut after);
            }
        }
        let is_dead_end = !clashes.is_empty() || after.empty().is_some();
        Node { var, value, before: before.clone(), after, clashes, is_dead_end }
    }

    /// What a dead end adds to the conflict set.
    fn culprits(&self, node: &Node) -> BTreeSet<Var> {
        if let Some(empty) = node.after.empty() {
            return node.after.pruners[&empty].clone();
        }
        let (pairs, wide): (Vec<&Constraint>, Vec<&Constraint>) =
            self.broken(node.var, &node.after).into_iter().partition(|constraint| constraint.scope.len() == 2);
        let first = pairs.iter().flat_map(|pair| &pair.scope).filter(|&&other| other != node.var).min();
        wide.iter().flat_map(|constraint| &constraint.scope).chain(first).copied().collect()
    }

    pub fn search(&self, start: &State) -> Search {
        let mut search = Search::default();
        self.search_below(start, &mut Vec::new(), &mut search);
        search
    }

    /// Gives the conflict set of the variable that has run out of values, or nothing once the sheet says to stop.
    fn search_below(&self, state: &State, path: &mut Vec<Var>, search: &mut Search) -> Option<BTreeSet<Var>> {
        let limit = between(&self.words, "Stop after ", " assignment").map_or(500, |limit| limit.parse().unwrap());
        let jumps = self.says("jump back");
        assert!(!jumps || self.says("conflict set"), "the sheet does not say where to jump to");
        if state.open().is_empty() {
            search.solutions.push(state.clone());
            assert!(self.says("After a solution") != self.says("Stop at the first solution"));
            return self.says("After a solution").then(|| path.iter().copied().collect());
        }
        let chosen = |search: &Search| self.chosen.get(&(search.nodes.len() + 1)).copied();
        let var = chosen(search).map_or_else(|| self.next_var(state).unwrap(), |choice| choice.0);
        let mut untried = self.values(var, state);
        let mut conflicts = BTreeSet::new();
        while !untried.is_empty() {
            if search.nodes.len() == limit {
                return None;
            }
            let value = chosen(search).map_or(untried[0], |choice| choice.1);
            untried.retain(|&other| other != value);
            let node = self.assign(var, value, state);
            let after = node.after.clone();
            let culprits = node.is_dead_end.then(|| self.culprits_if(jumps, &node));
            search.nodes.push(node);
            path.push(var);
            let below = if culprits.is_some() { culprits.clone() } else { self.search_below(&after, path, search) };
            path.pop();
            let below = below?;
            search.backtracks += 1;
            if jumps && culprits.is_none() && !below.contains(&var) {
                return Some(below);
            }
            conflicts.extend(below);
        }
        conflicts.extend(state.pruners.get(&var).into_iter().flatten());
        conflicts.retain(|culprit| path.contains(culprit));
        Some(conflicts)
    }

    fn culprits_if(&self, jumps: bool, node: &Node) -> BTreeSet<Var> {
        if jumps { self.culprits(node) } else { BTreeSet::new() }
    }

    pub fn domain(&self, values: Domain) -> String {
        if values.is_empty() { "∅".to_owned() } else { self.problem.values(values).collect::<Vec<_>>().join(" ") }
    }

    /// The values that `text` names.
    pub fn read_domain(&self, text: &str) -> Domain {
        text.split([' ', ','])
            .filter(|word| !word.is_empty())
            .map(|word| self.problem.value_named(word).unwrap())
            .collect()
    }
}

impl Constraint {
    pub fn has(&self, var: Var) -> bool {
        self.scope.contains(&var)
    }
}
