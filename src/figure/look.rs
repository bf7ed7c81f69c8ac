//! What a diagram shows of each variable and constraint. It holds no positions, so every kind of diagram can draw it.

use super::BitChange;
use crate::csp::{ConstraintId, DirectedArc, Domain, Network, PerVar, Value, Var, Vars};
use crate::playback::hindsight::{Insight, Prospect};
use crate::problem::Problem;
use crate::replay::{Moment, Repair, TiesAndArcs, broken_constraints, revised_pair};
use crate::rules::Comparison;
use crate::trace::{Event, MoveKind, Position, Reason, Trace, VarOrder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Given(Value),
    /// The variable is assigned. The number is its depth or its place in some other order, and 0 if it has neither.
    Assigned(Value, usize),
    Open(Domain),
    Blank,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Highlight {
    #[default]
    Plain,
    /// The variable shares a constraint with the one being pointed at.
    Related,
    /// The variable is being assigned, or has caused the step. It has a thick solid border.
    Cause,
    /// The variable has lost values, or is in conflict. It has a dashed border.
    Affected,
    /// The variable has just been unassigned by a backtrack. It has a double border.
    Restored,
}

#[derive(Clone, Debug, PartialEq)]
pub struct VarLook {
    pub content: Content,
    pub highlight: Highlight,
    /// The values that the step has just removed.
    pub struck: Domain,
    /// The values that a backtrack has just given back.
    pub returned: Domain,
    /// Values that arc consistency would remove.
    pub doomed: Domain,
    /// Values that the user has picked; and once marked, those they missed and got wrong.
    pub picked: Domain,
    pub missed: Domain,
    pub wrong: Domain,
    /// The domain size that the variable ordering compared, and whether it was among the best.
    pub size: Option<(usize, bool)>,
    /// The variable's degree, if degrees were used to break a tie.
    pub degree: Option<usize>,
    /// Under min-conflicts, how many broken constraints it is in.
    pub broken: usize,
    pub hopeless: bool,
    /// Whether an empty domain goes without its warning marks, because the picture is about another variable.
    pub is_muted: bool,
    /// The variable's share of the search's work, from 0 to 1.
    pub heat: Option<f32>,
}

impl VarLook {
    fn new(content: Content) -> Self {
        Self {
            content,
            highlight: Highlight::Plain,
            struck: Domain::EMPTY,
            returned: Domain::EMPTY,
            doomed: Domain::EMPTY,
            picked: Domain::EMPTY,
            missed: Domain::EMPTY,
            wrong: Domain::EMPTY,
            size: None,
            degree: None,
            broken: 0,
            hopeless: false,
            is_muted: false,
            heat: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.content == Content::Open(Domain::EMPTY) && !self.is_muted
    }

    pub fn is_affected(&self) -> bool {
        self.is_empty() || self.highlight == Highlight::Affected
    }

    /// Whether the step is about this variable.
    pub fn is_at_work(&self) -> bool {
        !matches!(self.highlight, Highlight::Plain | Highlight::Related) || !(self.struck | self.returned).is_empty()
    }

    pub fn value(&self) -> Option<Value> {
        if let Content::Given(value) | Content::Assigned(value, _) = self.content { Some(value) } else { None }
    }

    /// Shows values as just removed.
    pub fn strike(&mut self, values: Domain) {
        self.struck |= values;
        if let Content::Open(domain) = &mut self.content {
            *domain -= values;
        }
    }

    /// Describes what is shown in words, for a screen reader.
    pub fn describe(&self, problem: &Problem, var: Var) -> String {
        let state = match self.content {
            Content::Given(value) => format!("given {}", problem.value(value)),
            Content::Assigned(value, _) => format!("assigned {}", problem.value(value)),
            Content::Open(Domain::EMPTY) => "no value left".to_owned(),
            Content::Open(domain) => format!("can be {}", crate::words::join(problem.values(domain), " ")),
            Content::Blank => "blank".to_owned(),
        };
        format!("{}: {state}", problem.name(var))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BoardLook {
    pub vars: PerVar<VarLook>,
    /// The constraints that cause the current step.
    pub lit: Vec<ConstraintId>,
    /// The constraints on the variable being pointed at, in order.
    pub related: Vec<ConstraintId>,
    /// The arrow runs from cause to effect. If `is_arc` is set, it runs from the revised variable to its supporter.
    pub arrow: Option<(Var, Var)>,
    pub is_arc: bool,
    /// Each prune in force that one other variable has caused: the pruned variable, the values, and the causing
    /// variable.
    pub losses: Vec<(Var, Domain, Var)>,
    /// Under min-conflicts: the constraints that are broken, and the conflicts of each value of the variable that moves.
    pub broken: Vec<DirectedArc>,
    pub costs: Option<(Var, Vec<(Value, usize)>)>,
    /// The change of bits that a slide of a large board closes in on. A question has none, because it could be the answer.
    pub change: Option<BitChange>,
    /// The variable that the user has chosen, or that the keyboard is at.
    pub cursor: Option<Var>,
    /// How far the step's motion has come, from 0 to 1.
    pub phase: f32,
}

impl BoardLook {
    fn of_contents(vars: Vars, content: impl Fn(Var) -> Content) -> Self {
        let vars = PerVar::from_fn(vars, |var| VarLook::new(content(var)));
        Self {
            vars,
            lit: Vec::new(),
            related: Vec::new(),
            arrow: None,
            is_arc: false,
            losses: Vec::new(),
            broken: Vec::new(),
            costs: None,
            change: None,
            cursor: None,
            phase: 1.0,
        }
    }

    /// The problem before any search. A board looks as it would in a newspaper, and any other problem shows its
    /// domains.
    pub fn of_problem(problem: &Problem) -> Self {
        let csp = &problem.network().csp;
        let open =
            |var| if let Problem::Typed(_) = problem { Content::Open(csp.declared[var]) } else { Content::Blank };
        Self::of_contents(csp.vars, |var| csp.given(var).map_or(open(var), Content::Given))
    }

    pub fn of_position(board: &Position) -> Self {
        let look = Self::of_contents(board.vars(), |var| match (board.value(var), board.depth_of(var)) {
            (Some(value), Some(depth)) => Content::Assigned(value, depth),
            (Some(value), None) if board.is_moved(var) => Content::Assigned(value, 0),
            (Some(value), None) => Content::Given(value),
            (None, _) => Content::Open(board.domain(var)),
        });
        let losses = board.trail.iter().filter_map(|loss| Some((loss.var, loss.values, loss.reason.source()?)));
        Self { losses: losses.collect(), ..look }
    }

    /// Whether the step is about `var`, if only as one end of an arc.
    pub fn involves(&self, var: Var) -> bool {
        self.vars[var].is_at_work()
            || self.arrow.is_some_and(|(from, to)| from == var || to == var)
            || self.change.is_some_and(|change| change.var == var)
    }

    /// If the step empties a domain: the variable that took the last of its values, and the latest assignment.
    pub fn causes_of_dead_end(&self) -> Vec<Var> {
        let Some(emptied) = self.change.filter(|change| change.after.is_empty()) else { return Vec::new() };
        let taker = self.losses.iter().rfind(|&&(var, ..)| var == emptied.var).map(|&(.., source)| source);
        let depths = self.vars.iter().filter_map(|(var, look)| match look.content {
            Content::Assigned(_, depth) => Some((depth, var)),
            _ => None,
        });
        taker.into_iter().chain(depths.max().map(|(_, var)| var)).collect()
    }

    pub fn lights(&self, id: ConstraintId) -> bool {
        self.lit.contains(&id) || self.related.binary_search(&id).is_ok()
    }

    /// The board after the step, with its event shown from cause to effect.
    pub fn of_moment(trace: &Trace, moment: &Moment) -> Self {
        let Moment { before, after, .. } = moment;
        let mut look = Self::of_position(after);
        match moment.event {
            Some(Event::Assign { var, steered, .. }) => {
                look.vars[var].highlight = Highlight::Cause;
                let by_size = trace.order().is_some_and(|order| !order.is_static() && order != VarOrder::Cutset)
                    && trace.next_listed(before).is_none();
                if by_size && !steered && before.failed_under(before.path.len()).is_empty() {
                    let comparison = Comparison::new(trace, before);
                    look.show_sizes(&comparison, Some(var));
                    look.show_degrees(&trace.network, before, &comparison, var);
                }
            }
            Some(Event::Prune { var, values, reason }) => {
                let reason = if reason.holds(var, values, &trace.network, before) { reason } else { Reason::Unstated };
                look.show_cause(&trace.network, before, var, values & before.domain(var), reason);
                if let Some(source) = reason.source()
                    && (trace.cascades() || revised_pair(trace, before, Event::Prune { var, values, reason }).is_some())
                {
                    look.arrow = Some((var, source));
                    look.is_arc = true;
                }
                look.is_arc |= matches!(reason, Reason::Revised(_));
            }
            Some(Event::Revise { var, link }) => look.show_arc(&trace.network, before, DirectedArc { var, link }),
            Some(Event::Move { var, kind, .. }) => {
                let repair = Repair::of(&trace.network, before, var);
                look.show_broken(&trace.network, after);
                look.vars[var].highlight = Highlight::Cause;
                look.vars[var].struck = repair.old.into_iter().collect();
                if kind == MoveKind::Best {
                    look.costs = Some((var, repair.costs));
                }
            }
            Some(Event::Wipeout { var }) => look.vars[var].highlight = Highlight::Affected,
            Some(Event::Conflict { var, other }) => look.show_clash(&trace.network, before, var, other),
            Some(Event::Backtrack { var, .. }) => {
                for other in after.open_vars() {
                    look.vars[other].returned = after.domain(other) - before.domain(other);
                }
                // A value that has been tried is in the domain again, but the search will not come back to it.
                for tried in after.failed_under(after.path.len()).iter().filter(|tried| tried.var == var) {
                    look.vars[var].returned -= Domain::only(tried.value);
                }
                look.vars[var].highlight = Highlight::Restored;
            }
            Some(Event::Solution) | None => {}
        }
        look
    }

    pub fn show_sizes(&mut self, comparison: &Comparison, chosen: Option<Var>) {
        let tied = comparison.order.is_some_and(VarOrder::can_be_followed_by_hand);
        for &(var, size) in &comparison.sizes {
            self.vars[var].size =
                Some((size, Some(var) == chosen || tied && comparison.best.binary_search(&var).is_ok()));
        }
    }

    /// Lights the constraints that count towards the chosen variable's degree.
    fn show_degrees(&mut self, network: &Network, board: &Position, comparison: &Comparison, chosen: Var) {
        for &(var, degree) in &comparison.degrees {
            self.vars[var].degree = Some(degree);
        }
        let counts = |&id: &ConstraintId| {
            !comparison.degrees.is_empty() && network.csp.others(id, chosen).any(|other| board.is_open(other))
        };
        self.related = network.on(chosen).iter().copied().filter(counts).collect();
    }

    pub fn show_broken(&mut self, network: &Network, board: &Position) {
        self.broken = broken_constraints(network, board);
        for &arc in &self.broken {
            for var in network.partners(arc).chain([arc.var]) {
                self.vars[var].highlight = Highlight::Affected;
                self.vars[var].broken += 1;
            }
        }
    }

    /// Marks the best variables, and the values that an inconsistent arc would remove.
    pub fn show_ties_and_arcs(&mut self, facts: &TiesAndArcs) {
        if let Some(comparison) = &facts.comparison {
            self.show_sizes(comparison, None);
            for &(var, degree) in &comparison.degrees {
                self.vars[var].degree = Some(degree);
            }
            for &var in &comparison.best {
                self.vars[var].highlight = Highlight::Cause;
            }
        }
        for &(arc, values) in &facts.inconsistent {
            self.vars[arc.var].doomed |= values;
        }
    }

    /// `then` is the board just before the prune.
    pub fn show_cause(&mut self, network: &Network, then: &Position, var: Var, values: Domain, reason: Reason) {
        let (constraints, witnesses) = reason.at_work(var, values, network, |other| then.domain(other));
        let highlight =
            if matches!(reason, Reason::HiddenSingle { .. }) { Highlight::Related } else { Highlight::Cause };
        for witness in witnesses {
            self.vars[witness].highlight = highlight;
        }
        self.lit = constraints;
        self.arrow = reason.source().map(|source| (source, var));
        self.vars[var].highlight = Highlight::Affected;
        self.vars[var].struck |= values;
    }

    /// Shows an arc whose revision removes nothing, or has not removed anything yet.
    pub fn show_arc(&mut self, network: &Network, board: &Position, DirectedArc { var, link }: DirectedArc) {
        self.show_cause(network, board, var, Domain::EMPTY, Reason::Revised(link));
        self.arrow = link.other.map(|other| (var, other));
        self.is_arc = true;
        self.vars[var].highlight = Highlight::Related;
    }

    fn show_clash(&mut self, network: &Network, board: &Position, var: Var, other: Var) {
        if let Some(id) = network.breach(var, other, |var| board.value(var)) {
            let partners = if network.csp.is_group(id) { &[other] } else { network.csp.scope(id) };
            for &partner in partners {
                self.vars[partner].highlight = Highlight::Cause;
            }
            self.lit = vec![id];
            self.arrow = if other == var { None } else { Some((other, var)) };
        }
        self.vars[var].highlight = Highlight::Affected;
    }

    /// Lights every constraint on `var`.
    pub fn show_constraints(&mut self, network: &Network, var: Var) {
        self.related = network.on(var).to_vec();
        for neighbour in network.neighbours(var) {
            let highlight = &mut self.vars[neighbour.var].highlight;
            if *highlight == Highlight::Plain {
                *highlight = Highlight::Related;
            }
        }
    }

    pub fn show_hindsight(&mut self, insight: &Insight, board: &Position) {
        for (var, &doomed) in insight.doomed.iter() {
            self.vars[var].doomed = doomed;
        }
        if let Prospect::HopelessFrom(index) = insight.prospect {
            self.vars[board.path[index].var].hopeless = true;
        }
    }

    pub fn show_heat(&mut self, board: &Position) {
        let most = board.vars().iter().map(|var| board.nodes_at(var)).max().unwrap_or(0).max(1);
        for var in board.vars().iter() {
            self.vars[var].heat = Some((board.nodes_at(var) as f32 / most as f32).sqrt());
        }
    }
}
