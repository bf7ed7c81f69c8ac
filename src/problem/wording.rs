//! A problem's own terms: a cell shares a row, a region borders, a queen attacks, a typed constraint is quoted.

use super::{Cell, Problem, Puzzle, Typed, queens};
use crate::csp::{ConstraintId, DirectedArc, Domain, MOST_COMBINATIONS, Network, Value, Var};
use crate::words::{count, join, list, number};

/// What was known of a variable when it had a part in a prune.
#[derive(Clone, Copy)]
pub struct KnownValues {
    pub var: Var,
    pub domain: Domain,
    pub is_open: bool,
}

impl Problem {
    /// What its variables are called.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Board(_) => "cell",
            Self::Queens(_) => "queen",
            Self::Typed(typed) if typed.is_map() => "region",
            Self::Typed(_) => "variable",
        }
    }

    /// What the facts are called that it starts from.
    pub fn clues(&self) -> &'static str {
        if self.board().is_some() { "clues" } else { "constraints" }
    }

    /// What it is called as a whole.
    pub fn whole(&self) -> &'static str {
        if self.board().is_some() { "puzzle" } else { "problem" }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Board(puzzle) => puzzle.kind(),
            Self::Queens(_) => "queens problem",
            Self::Typed(_) => "typed problem",
        }
    }

    /// A title for a problem whose file gives it none.
    pub fn title(&self) -> String {
        match self {
            Self::Board(puzzle) => puzzle.name(),
            Self::Queens(_) => self.size_in_words(),
            Self::Typed(typed) => {
                typed.title.clone().unwrap_or_else(|| format!("A problem of {}", self.size_in_words()))
            }
        }
    }

    pub fn size_in_words(&self) -> String {
        match self {
            Self::Board(puzzle) => format!("{0}×{0}", puzzle.size()),
            _ => count(self.size(), self.noun()),
        }
    }

    /// As in "1 to 4".
    pub fn range_of_values(&self) -> String {
        match self {
            Self::Typed(typed) => list(&typed.values),
            _ => format!("1 to {}", self.size()),
        }
    }

    /// One line for a list of problems.
    pub fn summary(&self) -> String {
        let size = self.size_in_words();
        match self {
            Self::Board(puzzle) => {
                let signs =
                    if puzzle.mentions_signs() { count(puzzle.signs().len(), "sign") } else { puzzle.kind().into() };
                format!("{size}, {}, {signs}", count(puzzle.givens().count(), "given"))
            }
            Self::Queens(_) => size,
            Self::Typed(typed) => format!("{size}, {}", count(typed.constraints.len(), "constraint")),
        }
    }

    /// What is to be done, in three parts of which the middle is stressed.
    pub fn task(&self) -> [String; 3] {
        match self {
            Self::Board(puzzle) => {
                let signs = if puzzle.mentions_signs() { ", and obey the signs" } else { "" };
                [
                    "Put ".into(),
                    format!("1 to {}", puzzle.size()),
                    format!(" once in each {}{signs}.", list(puzzle.units())),
                ]
            }
            Self::Queens(_) => {
                ["Place ".into(), self.size_in_words(), ", one in each column, so that none attacks another.".into()]
            }
            Self::Typed(typed) if typed.is_map() && typed.is_colouring() => {
                ["Colour each region so that ".into(), "no two neighbours match".into(), ".".into()]
            }
            Self::Typed(typed) => {
                let all = match typed.constraints.len() {
                    0 => ".".to_owned(),
                    1 => " so that the constraint holds.".to_owned(),
                    2 => " so that both constraints hold.".to_owned(),
                    many => format!(" so that all {} hold.", count(many, "constraint")),
                };
                ["Give ".into(), format!("each {} a value", self.noun()), all]
            }
        }
    }

    /// How to read its picture. If the search never prunes, the picture also shows values that are no longer legal.
    pub fn legend(&self, is_pruned: bool) -> String {
        match (self, is_pruned) {
            (Self::Queens(_), true) => "A queen's value is its row. A dot is a square where it can still stand.".into(),
            (Self::Queens(_), false) => "A queen's value is its row. A dot is a square that it may try.".into(),
            (_, true) => {
                format!("Each unassigned {} shows the values that it can still take: its domain.", self.noun())
            }
            (_, false) => format!("Each unassigned {} shows the values that it may try, legal or not.", self.noun()),
        }
    }

    /// What ties a variable to others, as in "its row, its column and its signs".
    pub fn ties(&self) -> String {
        match self {
            Self::Board(puzzle) => puzzle.ties_in_words("its"),
            Self::Queens(_) => "its row and its diagonals".to_owned(),
            Self::Typed(typed) if typed.is_map() && typed.is_colouring() => "its borders".to_owned(),
            Self::Typed(_) => "its constraints".to_owned(),
        }
    }

    /// A constraint within a sentence: "row 3", or the statement in quotes.
    pub fn constraint(&self, id: ConstraintId) -> String {
        match self {
            Self::Board(puzzle) => match puzzle.unit_of(id) {
                Some((unit, number)) => format!("{unit} {number}"),
                None => super::Clue::Sign(puzzle.signs()[id.index()]).to_string(),
            },
            Self::Queens(typed) | Self::Typed(typed) => typed.constraints[id.index()].quoted(),
        }
    }

    /// Why arc consistency leaves a constraint alone for now.
    pub fn waits(&self, id: ConstraintId) -> String {
        format!("{} waits, as it has over {} combinations", self.constraint(id), number(MOST_COMBINATIONS))
    }

    /// As in "X → Y". Where another arc would have that name too, it says which constraint this one is of.
    pub fn arc(&self, network: &Network, arc: DirectedArc) -> String {
        let label = |arc: DirectedArc| self.typed()?.constraints[arc.link.constraint.index()].label.clone();
        let target = |arc: DirectedArc| match arc.link.other {
            Some(other) => self.name(other),
            None => label(arc).unwrap_or_else(|| join(self.names(network.partners(arc)), ", ")),
        };
        let which = |arc: DirectedArc| match (label(arc), arc.link.other) {
            (Some(label), Some(_)) => label,
            _ => self.caption(arc.link.constraint),
        };
        let own_target = target(arc);
        let name = format!("{} → {own_target}", self.name(arc.var));
        let from_var = network.arcs().from(arc.var).iter().copied();
        let namesakes: Vec<DirectedArc> = from_var.filter(|&other| target(other) == own_target).collect();
        if namesakes.len() <= 1 {
            return name;
        }
        // Two constraints can be written alike, or be shortened to the same words. Their order then tells them apart.
        let twins: Vec<DirectedArc> = namesakes.into_iter().filter(|&other| which(other) == which(arc)).collect();
        match twins.iter().position(|&twin| twin == arc) {
            Some(place) if twins.len() > 1 => format!("{name} ({}, no. {})", which(arc), place + 1),
            _ => format!("{name} ({})", which(arc)),
        }
    }

    /// A constraint as it stands on an edge or in a node of the graph.
    pub fn caption(&self, id: ConstraintId) -> String {
        let Some(typed) = self.typed() else { return self.constraint(id) };
        let written = &typed.constraints[id.index()];
        match &written.label {
            None if typed.network.csp.is_group(id) => "all differ".to_owned(),
            None if written.is_difference => "≠".to_owned(),
            None if self.queen_count().is_some() => "no attack".to_owned(),
            None => written.shortened(60),
            Some(label) if written.text.chars().count() > 24 => label.clone(),
            Some(label) => format!("{label}: {}", written.text),
        }
    }

    fn state(&self, KnownValues { var, domain, is_open }: KnownValues) -> String {
        let name = self.name(var);
        if domain.has_several() {
            format!("{name} is {}", self.alternatives(domain))
        } else if is_open {
            format!("{name} can only be {}", self.list(domain))
        } else {
            format!("{name} = {}", self.list(domain))
        }
    }

    /// Why `constraints` take `lost` from `var`, given the `facts` about their other variables.
    pub fn premise(
        &self,
        network: &Network,
        var: Var,
        lost: Domain,
        constraints: &[ConstraintId],
        facts: &[KnownValues],
    ) -> String {
        let name = self.name(var);
        let and = |fact: KnownValues| format!("{}{}", self.state(fact), if fact.is_open { " and" } else { "" });
        match (self, facts, constraints) {
            (Self::Board(puzzle), &[fact], _) => self.premise_on_board(puzzle, network, var, fact),
            (Self::Queens(_), &[fact], _) => match fact.domain.single() {
                Some(row) => {
                    format!("{} attacks {name} along {}", and(fact), queens::lines_of_attack(row, lost.into_iter()))
                }
                None => format!("{} attacks {name} = {} from each", and(fact), self.alternatives(lost)),
            },
            (Self::Typed(typed), &[fact], &[id]) if typed.is_border(id) => format!("{} borders {name}", and(fact)),
            (_, &[fact], &[id]) if network.csp.is_group(id) => format!("{} must differ from {name}", and(fact)),
            (_, [], _) => format!("{} must hold", list(constraints.iter().map(|&id| self.constraint(id)))),
            _ => {
                let rules = self.premise(network, var, lost, constraints, &[]);
                // Several domains would bury the point, and the picture shows them.
                let is_brief = facts.len() == 1 || facts.iter().all(|fact| !fact.domain.has_several());
                if is_brief {
                    format!("{}, and {rules}", list(facts.iter().map(|&fact| self.state(fact))))
                } else {
                    format!("{rules} with the values left in {}", list(self.names(facts.iter().map(|fact| fact.var))))
                }
            }
        }
    }

    fn premise_on_board(&self, puzzle: &Puzzle, network: &Network, var: Var, fact: KnownValues) -> String {
        let relation = network.relation(fact.var, var);
        let source = Cell(fact.var);
        let cell = Cell(var);
        if !relation.has_sign() {
            let verb = if fact.is_open { "and is" } else { "is" };
            return format!("{} {verb} in the same {}", self.state(fact), list(puzzle.shared_unit(source, cell)));
        }
        if relation.is_less() && relation.is_greater() {
            return format!("{source} must be both less and greater than {cell}");
        }
        let (sign, bound, value) =
            if relation.is_less() { ('<', "least", fact.domain.min()) } else { ('>', "most", fact.domain.max()) };
        let known = if fact.domain.has_several() {
            format!("{source} is at {bound} {}", list(value.map(Value::number)))
        } else {
            self.state(fact)
        };
        format!("{known} and {source} {sign} {cell}")
    }

    /// How two assignments, with any others in its scope, break the constraint `id`.
    pub fn breach(
        &self,
        network: &Network,
        id: ConstraintId,
        (var, value): (Var, Value),
        (other, theirs): (Var, Value),
    ) -> String {
        let name = self.name(var);
        let other_name = self.name(other);
        match self {
            Self::Board(_) if network.csp.is_group(id) => {
                format!("{} would hold {} twice", self.constraint(id), self.value(value))
            }
            Self::Board(_) if network.csp.scope(id)[0] == var => format!("{name} must be less than {other_name}"),
            Self::Board(_) => format!("{name} must be greater than {other_name}"),
            Self::Queens(_) => queens::attack(value, theirs).to_owned(),
            Self::Typed(typed) if typed.is_border(id) => format!("{name} borders {other_name}"),
            Self::Typed(_) => format!("that breaks {}", self.constraint(id)),
        }
    }

    pub(super) fn clash_of_givens(&self, network: &Network, var: Var, other: Var) -> String {
        let given = |var| network.csp.given(var);
        let [own, theirs] = [var, other].map(|var| self.assignment(var, given(var).unwrap_or_default()));
        match (self, network.breach(var, other, given)) {
            (Self::Board(_), Some(id)) if network.csp.is_group(id) => {
                let value = self.value(given(var).unwrap_or_default());
                format!("the givens {} and {} are both {value} in {}", Cell(var), Cell(other), self.constraint(id))
            }
            (Self::Board(_), _) => format!("the givens {own} and {theirs} break the sign between them"),
            (_, id) if var == other => format!("the given {own} breaks {}", list(id.map(|id| self.constraint(id)))),
            (_, id) => format!("the givens {own} and {theirs} break {}", list(id.map(|id| self.constraint(id)))),
        }
    }
}

impl Typed {
    pub fn is_map(&self) -> bool {
        !self.outlines.is_empty()
    }

    /// Whether each constraint says only that two variables differ.
    pub fn is_colouring(&self) -> bool {
        !self.constraints.is_empty() && self.constraints.iter().all(|constraint| constraint.is_difference)
    }

    /// Whether it says that two regions of a map differ.
    pub fn is_border(&self, id: ConstraintId) -> bool {
        let is_region = |var: &Var| self.outlines.iter().any(|(region, _)| region == var);
        self.constraints[id.index()].is_difference && self.network.csp.scope(id).iter().all(is_region)
    }
}
