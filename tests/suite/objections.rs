//! Every reason that Predict or Drive gives against a pick, held to the events of the run and to the problem's definition.

use crate::brute_force::Definition;
use crate::support::*;
use futoshiki_tracer::internals::{drive::*, quiz::*, *};
use proptest::prelude::{any, proptest};
use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

/// Everything that could be clicked in answer to the question, with every arc and not only those that have buttons.
fn possible_picks(trace: &Trace, question: &Question) -> Vec<Pick> {
    let vars = trace.csp().vars.iter();
    match question.topic {
        Topic::NextVar => vars.map(Pick::Var).collect(),
        Topic::ArcsBack => trace.network.arcs().all.iter().copied().map(Pick::Arc).collect(),
        Topic::DeadEnd => Vec::new(),
        Topic::WhatGoes | Topic::WhatReturns | Topic::ArcRemoves | Topic::BestValue => {
            vars.flat_map(|var| trace.csp().values.into_iter().map(move |value| Pick::Value(var, value))).collect()
        }
    }
}

/// One question, with the boards that its events lead through.
struct Asked<'a> {
    trace: &'a Trace,
    definition: &'a Definition,
    board: Position,
    answered: Position,
    /// The last board of the answer on which no domain is empty.
    last_alive: Position,
}

impl<'a> Asked<'a> {
    fn new(trace: &'a Trace, definition: &'a Definition, asked_at: Step, answered_at: Step) -> Self {
        let answered = trace.events.seek(answered_at);
        let is_wipeout = answered.open_vars().any(|var| answered.domain(var).is_empty());
        let last_alive = trace.events.seek(answered_at - Step::from(is_wipeout));
        Self { trace, definition, board: trace.events.seek(asked_at), answered, last_alive }
    }

    /// The constraints that `var = value` breaks, of those whose other variables all have values.
    fn broken(&self, var: Var, value: Value) -> usize {
        let is_due = |scope: &[Var]| scope.iter().all(|&other| other == var || !self.board.is_open(other));
        self.definition.on(var).filter(|own| is_due(&own.scope) && !own.supports(&self.board, var, value)).count()
    }

    fn counted_values(&self, var: Var) -> usize {
        let counts = |&value: &Value| !self.trace.never_prunes() || self.broken(var, value) == 0;
        self.board.domain(var).into_iter().filter(counts).count()
    }

    fn coming_var(&self) -> Var {
        self.trace.events.at(self.board.step + 1).unwrap().var().unwrap()
    }

    fn check_support(&self, support: &Support, board: &Position, var: Var, value: Value) {
        let csp = self.trace.csp();
        let id = support.arc.link.constraint;
        assert_eq!(support.arc.var, var);
        assert!(support.values.iter().all(|&(other, theirs)| board.domain(other).contains(theirs)));
        let value_of = |other| support.values.iter().find(|pair| pair.0 == other).map_or(value, |pair| pair.1);
        if csp.is_group(id) {
            assert_ne!(value_of(support.arc.link.other.unwrap()), value);
        } else {
            assert!(csp.holds(id, &csp.scope(id).iter().copied().map(value_of).collect::<Vec<_>>()));
        }
    }

    fn check_unavailable(&self, unavailable: Unavailable, var: Var, value: Value) {
        let was_declared = self.trace.csp().declared[var].contains(value);
        match unavailable {
            Unavailable::HasItsValue => assert!(self.board.value(var).is_some()),
            Unavailable::NeverInDomain => assert!(!was_declared),
            Unavailable::AlreadyGone => assert!(was_declared && !self.board.domain(var).contains(value)),
        }
    }

    fn check_stays(&self, stays: &Stays, var: Var, value: Value) {
        let csp = self.trace.csp();
        let assigned = self.board.path.last().unwrap().var;
        let inference = self.trace.inference().unwrap_or_default();
        assert!(self.answered.domain(var).contains(value));
        assert_eq!(inference.cascades(), matches!(stays, Stays::Supported { .. } | Stays::Waits(_)));
        match stays {
            Stays::NotANeighbour => {
                assert!(self.definition.on(var).all(|own| !own.scope.contains(&assigned)));
                assert_eq!(self.answered.domain(var), self.board.domain(var));
            }
            Stays::NotLastOpen { constraint, also_open } => {
                assert!([var, assigned, *also_open].iter().all(|member| csp.scope(*constraint).contains(member)));
                assert!(*also_open != var && self.board.is_open(*also_open));
                assert_eq!(self.broken(var, value), 0);
            }
            Stays::NoClash => assert_eq!(self.broken(var, value), 0),
            Stays::NoSingletonClashes => {
                assert_eq!(self.broken(var, value), 0);
                let is_single = |other: Var| other == var || self.answered.domain(other).len() == 1;
                let mut pairs = self
                    .definition
                    .on(var)
                    .filter(|own| own.scope.len() == 2 && own.scope.iter().copied().all(is_single));
                assert!(self.trace.visits().singles && pairs.all(|own| own.supports(&self.answered, var, value)));
            }
            Stays::Waits(id) => {
                let sizes = csp.scope(*id).iter().map(|&other| self.last_alive.domain(other).len());
                assert!(csp.scope(*id).contains(&var) && sizes.product::<usize>() > 100_000);
            }
            Stays::Supported { example } => {
                assert!(self.definition.is_arc_consistent(&self.last_alive, var, value));
                assert!(inference != Inference::Gac || self.definition.fits_its_groups(&self.last_alive, var, value));
                if let Some(support) = example {
                    self.check_support(support, &self.answered, var, value);
                }
            }
        }
    }

    fn check(&self, pick: Pick, objection: &Objection) {
        let Self { trace, board, answered, .. } = self;
        let var = pick.var().unwrap();
        let value = if let Pick::Value(_, value) = pick { value } else { Value::default() };
        let arc = || if let Pick::Arc(arc) = pick { arc } else { panic!("it is no arc") };
        let queue_at = |step| ArcRun::at(trace, step).unwrap().queue;
        let degree_of = |var| trace.network.degree(var, |other| board.is_open(other));
        // A pair with a sign is one conflict, where the definition has two constraints.
        let conflicts_of = |value| {
            let value_of = |other| if other == var { Some(value) } else { board.value(other) };
            trace.network.broken_from(var, value_of).count()
        };
        match *objection {
            Objection::Unavailable(unavailable) => self.check_unavailable(unavailable, var, value),
            Objection::Stays { ref why, until_wipeout } => {
                let wipeout_follows = matches!(trace.events.at(answered.step + 1), Some(Event::Wipeout { .. }));
                assert_eq!(until_wipeout, wipeout_follows);
                self.check_stays(why, var, value);
            }
            Objection::NeverWent => assert!(board.domain(var).contains(value)),
            Objection::WentEarlier => {
                let loss = board.trail.iter().find(|loss| loss.var == var && loss.values.contains(value)).unwrap();
                assert!(loss.step < board.path.last().unwrap().step && !answered.domain(var).contains(value));
            }
            Objection::OnlyChanges(other) => assert!(other != var && other == self.coming_var()),
            Objection::Supported(ref support) => {
                assert_eq!(trace.events.at(answered.step).unwrap().arc(), Some(support.arc));
                self.check_support(support, board, var, value);
            }
            Objection::BreaksItsOwnConstraint => {
                assert!(self.definition.on(var).any(|own| own.scope == [var] && !own.supports(board, var, value)));
            }
            Objection::MoreConflicts { conflicts, fewest } => {
                assert_eq!(conflicts, conflicts_of(value));
                assert_eq!(fewest, conflicts_of(answered.value(var).unwrap()));
                assert!(fewest < conflicts);
            }
            Objection::InNoConflict => assert_eq!(self.broken(var, board.value(var).unwrap()), 0),
            Objection::NextListed(next) => assert!(next != var && next == self.coming_var()),
            Objection::IsGiven => assert!(trace.csp().given(var).is_some()),
            Objection::Outranked(Outranked { criterion: Criterion::EarliestInCutsetOrder, rival, .. }) => {
                assert_eq!(rival, self.coming_var())
            }
            Objection::Outranked(Outranked { criterion: Criterion::EarliestDeclared, rival, .. }) => {
                assert!(rival < var && rival == self.coming_var())
            }
            Objection::Outranked(Outranked {
                criterion: Criterion::FewestValues,
                own: size,
                rival: best,
                theirs: least,
            }) => {
                assert_eq!([size, least, least], [var, best, self.coming_var()].map(|var| self.counted_values(var)));
                assert!(least < size);
            }
            Objection::Outranked(Outranked {
                criterion: Criterion::HighestDegree,
                own: degree,
                rival: best,
                theirs: highest,
            }) => {
                assert_eq!(self.counted_values(var), self.counted_values(best));
                assert_eq!([degree, highest, highest], [var, best, self.coming_var()].map(degree_of));
                assert!(degree < highest);
            }
            Objection::NotTowards(changed) => {
                assert_eq!(trace.events.at(board.step).unwrap().var(), Some(changed));
                assert!(!trace.network.arcs().towards(changed).contains(&arc()));
            }
            Objection::AlreadyWaiting => {
                assert!(queue_at(board.step - 1).holds(arc()) && queue_at(board.step).holds(arc()));
            }
            Objection::SameConstraint(changed) => {
                let revised = trace.events.at(board.step).unwrap().arc().unwrap();
                assert!(revised.var == changed && revised.link.constraint == arc().link.constraint);
                assert!(trace.arc_rule() != Some(ArcRule::Berkeley) && !queue_at(board.step).holds(arc()));
            }
        }
    }
}

/// An objection without its details. Each criterion of an ordering counts as a kind of its own.
#[derive(PartialEq, Eq, Hash)]
enum Kind {
    Outranked(Discriminant<Criterion>),
    Other(Discriminant<Objection>),
}

impl Kind {
    fn of(objection: &Objection) -> Self {
        match objection {
            Objection::Outranked(outranked) => Self::Outranked(discriminant(&outranked.criterion)),
            other => Self::Other(discriminant(other)),
        }
    }
}

/// Checks the objection to every wrong pick in the run's first questions, and gives the kinds that it met.
fn check_every_wrong_pick(trace: &Trace, most_questions: usize) -> HashSet<Kind> {
    let definition = Definition::of(&trace.problem);
    let mut kinds = HashSet::new();
    for question in questions(trace).take(most_questions) {
        let asked = Asked::new(trace, &definition, question.asked_at, question.answered_at);
        for pick in possible_picks(trace, &question) {
            let given = Picks::from([pick]);
            if question.mark(&given).wrong.is_empty() {
                continue;
            }
            let objection = question.objection(trace, &given, pick);
            let place = format!("{} at step {}: {pick:?}, {objection:?}", trace.strategy_name(), question.asked_at);
            let objection = objection.expect(&place);
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| asked.check(pick, &objection)));
            assert!(outcome.is_ok(), "{place}");
            kinds.insert(Kind::of(&objection));
        }
    }
    kinds
}

#[test]
fn every_objection_is_true_for_each_strategy_and_kind_of_problem() {
    let mut problems = ["lecture-4x4", "australia", "exam-chain", "queens-5"].map(bundled).to_vec();
    problems.push(Puzzle::from_clues(4, []).with_boxes(Boxes::for_size(4)).into());
    problems.push(typed("A, B, C in 1..4\nD in {1, 3}\nA != 2\nA + B = C\nalldiff(B, C, D)\nA < D\nA + D != 4"));
    let strategies = "bt bt+mrv bt+mrv-degree+lcv fc fc+mrv+cbj fc+mrv-degree+all mac mac+mrv gac gac+wdeg \
                      mac+arcs mac+arcs=berkeley mac+arcs=listed min-conflicts";
    let mut kinds = HashSet::new();
    for problem in problems {
        for strategy in strategies.split_whitespace() {
            kinds.extend(check_every_wrong_pick(&record(problem.clone(), strategy.parse().unwrap(), 1_000), 30));
        }
    }
    let listed = RunSpec {
        steering: "first T, first SA".parse().unwrap(),
        ..RunSpec::new(bundled("australia"), Strategy::FC_MRV)
    };
    kinds.extend(check_every_wrong_pick(&listed.record(1_000).unwrap(), 30));
    assert_eq!(kinds.len(), 17, "each kind of objection is met");
}

#[test]
fn a_constraint_that_waits_is_not_said_to_support() {
    let problem = typed("A, B, C, D, E, F, G in 1..9\nA + B + C + D + E + F + G = 8\nA != B");
    let trace = record(problem, "mac".parse().unwrap(), 200);
    check_every_wrong_pick(&trace, 3);
    let question = Question::next(&trace, 0, None, &[Topic::WhatGoes]);
    let pick = Pick::Value(trace.problem.var_named("G").unwrap(), value(9));
    let objection = question.unwrap().objection(&trace, &[pick].into(), pick);
    assert_eq!(objection, Some(Objection::Stays { why: Stays::Waits(ConstraintId(0)), until_wipeout: false }));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_objection_is_true_of_any_search(Run(trace) in runs()) {
        check_every_wrong_pick(&trace, 10);
    }

    #[test]
    fn every_objection_is_true_of_any_local_search(problem in problems(), seed in any::<u64>()) {
        check_every_wrong_pick(&record(problem, Strategy::min_conflicts(seed), 60), 8);
    }

    #[test]
    fn a_drive_takes_just_the_prunes_that_clash_and_says_truly_why_not_the_others(problem in problems(), seed in any::<u64>()) {
        let definition = Definition::of(&problem);
        let mut random = Random::new(seed);
        let mut drive = Drive::new(problem.into(), None, Visits::PLAIN);
        while drive.trace.outcome == Outcome::Limit && !is_dead_end(&drive.trace, drive.trace.events.end()) {
            let board = drive.trace.events.end();
            let open: Vec<Var> = board.open_vars().collect();
            let assigned = open[random.below(open.len())];
            let values = Vec::from_iter(board.domain(assigned));
            drive.choose(assigned, values[random.below(values.len())], true);
            let Some(HandPruning { step, .. }) = drive.pruning else { continue };
            let trace = drive.trace.clone();
            let asked = Asked::new(&trace, &definition, step, trace.events.end().trail.last().unwrap().step);
            let forward_checking = Propagation { network: &trace.network, inference: Inference::Fc, visits: Visits::PLAIN, assigned };
            let domains = PrunableDomains::of(&asked.board);
            for var in trace.csp().vars.iter() {
                for value in trace.csp().values {
                    let ruling = forward_checking.ruling(&domains, var, value);
                    match &ruling {
                        Ruling::Goes(_) => assert!(asked.broken(var, value) > 0),
                        Ruling::Stays(stays) => asked.check_stays(stays, var, value),
                        Ruling::Unavailable(unavailable) => asked.check_unavailable(*unavailable, var, value),
                    }
                    drive.pruning = Some(HandPruning { step, found: Picks::new() });
                    drive.choose(var, value, true);
                    let is_taken = drive.pruning.as_ref().is_none_or(|pruning| !pruning.found.is_empty());
                    assert_eq!(is_taken, matches!(ruling, Ruling::Goes(_)));
                }
            }
            drive.pruning = None;
        }
    }

    #[test]
    fn pruning_value_by_value_reaches_the_fixpoint_that_marking_uses(Run(trace) in runs()) {
        let strategy = trace.strategy().unwrap();
        let step = after_node(&trace, 0) + 1;
        if let Some(Event::Assign { var: assigned, value, .. }) = trace.events.at(step) && !trace.never_prunes() {
            let propagation = Propagation { network: &trace.network, inference: strategy.inference().unwrap(), visits: strategy.visits(), assigned };
            let mut domains = PrunableDomains::of(&trace.events.seek(step));
            let all = || trace.csp().vars.iter().flat_map(|var| trace.csp().values.into_iter().map(move |value| (var, value)));
            while domains.first_empty().is_none()
                && let Some((var, value)) = all().find(|&(var, value)| matches!(propagation.ruling(&domains, var, value), Ruling::Goes(_)))
            {
                domains.values[var] -= Domain::only(value);
            }
            let legal = Legality::at_start(&trace.network, strategy.backtracking().unwrap(), false).after_under(&trace.network, assigned, value, strategy.backtracking().unwrap());
            assert_eq!(legal.dead.is_some(), domains.first_empty().is_some());
            assert!(legal.dead.is_some() || legal.values == domains.values);
        }
    }
}
