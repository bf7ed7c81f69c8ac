//! The constraint graph: each variable's neighbours, and how it is tied to them.

use super::tables::{Forbidden, Tables};
use super::{Arcs, ConstraintId, Csp, Cutset, Domain, Neighbour, Relation, Value, Var};
use std::ops::Range;
use std::sync::OnceLock;

/// A list of constraints for each variable.
#[derive(Clone, Debug, Default)]
struct Lists {
    ids: Vec<ConstraintId>,
    /// Where the list of each `Var::slot` starts in `ids`. This is empty if all the lists are.
    starts: Vec<u32>,
}

impl Lists {
    fn of(csp: &Csp, is_wanted: impl Fn(ConstraintId) -> bool) -> Self {
        let wanted = || csp.constraints().filter(|&id| is_wanted(id));
        if wanted().next().is_none() {
            return Self::default();
        }
        let mut starts = vec![0; csp.vars.slots() + 1];
        for id in wanted() {
            for var in csp.scope(id) {
                starts[var.slot()] += 1;
            }
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each list fills from its end.
        let mut ids = vec![ConstraintId(0); total as usize];
        for id in wanted().rev() {
            for var in csp.scope(id) {
                starts[var.slot()] -= 1;
                ids[starts[var.slot()] as usize] = id;
            }
        }
        Self { ids, starts }
    }

    #[inline(always)]
    fn get(&self, var: Var) -> &[ConstraintId] {
        match self.starts.get(var.slot()..var.slot() + 2) {
            Some(&[start, end]) => &self.ids[start as usize..end as usize],
            _ => &[],
        }
    }
}

/// Where one variable's entries are in `Network::neighbours`. All its neighbours come first, and then the binary ones again.
#[derive(Clone, Copy, Debug, Default)]
struct NeighbourOffsets {
    start: u32,
    binary_start: u32,
    end: u32,
}

/// A constraint on two variables, seen from one of them.
struct PairEnd {
    var: Var,
    other: Var,
    id: ConstraintId,
}

#[derive(Clone, Debug)]
pub struct Network {
    pub csp: Csp,
    neighbours: Vec<Neighbour>,
    /// The index is `Var::slot`.
    bounds: Vec<NeighbourOffsets>,
    tables: Tables,
    unary: Lists,
    n_ary: Lists,
    all: OnceLock<Lists>,
    pub(super) arcs: OnceLock<Arcs>,
    pub(super) cutset: OnceLock<Cutset>,
}

impl Network {
    pub fn new(csp: Csp) -> Self {
        let mut arcs = pair_ends(&csp).into_iter().peekable();
        let rows = csp.vars.rows();
        // Thousands of small boards are solved in one run, so a board with only rows and columns takes a shortcut.
        let has_only_lines = csp.is_latin_square && csp.constraints().len() - arcs.len() / 2 == 2 * rows;
        let sharing = if has_only_lines { None } else { Some(Sharing::of(&csp)) };
        let mut neighbours = Vec::with_capacity(2 * csp.vars.count() * rows + 2 * arcs.len());
        let mut bounds = vec![NeighbourOffsets::default(); csp.vars.slots()];
        let mut tables = Tables::new();
        for (index, var) in csp.vars.iter().enumerate() {
            let start = neighbours.len();
            match &sharing {
                Some(sharing) => sharing.add_neighbours(&mut neighbours, index * rows..(index + 1) * rows),
                None => add_lines(&mut neighbours, var, rows),
            }
            let mut has_arcs = false;
            while let Some(PairEnd { other, id, .. }) = arcs.next_if(|arc| arc.var == var) {
                let at = start + neighbours[start..].partition_point(|n| n.var < other);
                if neighbours.get(at).is_none_or(|n| n.var != other) {
                    neighbours.insert(at, Neighbour::new(other, Relation::default()));
                }
                tables.tie(&csp, id, var, &mut neighbours[at]);
                has_arcs = true;
            }
            let binary_start = neighbours.len();
            if has_arcs {
                for index in start..binary_start {
                    if neighbours[index].relation.is_binary() {
                        neighbours.push(neighbours[index]);
                    }
                }
            }
            bounds[var.slot()] = NeighbourOffsets {
                start: start as u32,
                binary_start: binary_start as u32,
                end: neighbours.len() as u32,
            };
        }
        let unary = Lists::of(&csp, |id| csp.scope(id).len() == 1);
        let n_ary = Lists::of(&csp, |id| csp.is_n_ary(id));
        Self {
            csp,
            neighbours,
            bounds,
            tables,
            unary,
            n_ary,
            all: OnceLock::new(),
            arcs: OnceLock::new(),
            cutset: OnceLock::new(),
        }
    }

    /// The variables that share a constraint with `var`, in reading order.
    #[inline(always)]
    pub fn neighbours(&self, var: Var) -> &[Neighbour] {
        let NeighbourOffsets { start, binary_start, .. } = self.bounds[var.slot()];
        &self.neighbours[start as usize..binary_start as usize]
    }

    /// The neighbours that have a constraint with `var` alone.
    #[inline(always)]
    pub fn binary_neighbours(&self, var: Var) -> &[Neighbour] {
        let NeighbourOffsets { binary_start, end, .. } = self.bounds[var.slot()];
        &self.neighbours[binary_start as usize..end as usize]
    }

    /// The neighbours that a variable with this domain can prune.
    pub fn neighbours_pruned_by(&self, var: Var, domain: Domain) -> &[Neighbour] {
        if domain.has_several() { self.binary_neighbours(var) } else { self.neighbours(var) }
    }

    pub fn neighbour(&self, var: Var, other: Var) -> Option<Neighbour> {
        let neighbours = self.neighbours(var);
        neighbours.binary_search_by_key(&other, |n| n.var).ok().map(|at| neighbours[at])
    }

    pub fn relation(&self, var: Var, other: Var) -> Relation {
        self.neighbour(var, other).map(|n| n.relation).unwrap_or_default()
    }

    /// The neighbour's values that some constraint on the pair leaves with no support in the variable's `domain`.
    #[inline(always)]
    pub fn forbids(&self, neighbour: Neighbour, domain: Domain) -> Domain {
        let mut forbidden = neighbour.relation.forbids(domain);
        if neighbour.relation.has_table() {
            for table in self.tables.of_formulas(neighbour) {
                forbidden |= domain.into_iter().fold(self.csp.values, |by_all, value| by_all & table[value.index()]);
            }
        }
        forbidden
    }

    /// What a variable with this one value forbids in each of its neighbours.
    #[inline(always)]
    pub fn forbidden_by(&self, value: Value) -> Forbidden<'_> {
        self.tables.forbidden_by(value)
    }

    /// The values of `target` that have no support in the `domain` of `source`. The two need not be neighbours.
    pub fn forbids_in(&self, target: Var, source: Var, domain: Domain) -> Domain {
        self.neighbour(source, target).map_or(Domain::EMPTY, |neighbour| self.forbids(neighbour, domain))
    }

    /// The constraints on `var`, in order.
    pub fn on(&self, var: Var) -> &[ConstraintId] {
        self.all.get_or_init(|| Lists::of(&self.csp, |_| true)).get(var)
    }

    #[inline(always)]
    pub fn n_ary_on(&self, var: Var) -> &[ConstraintId] {
        self.n_ary.get(var)
    }

    pub fn has_n_ary(&self) -> bool {
        !self.n_ary.ids.is_empty()
    }

    pub fn groups_on(&self, var: Var) -> impl Iterator<Item = ConstraintId> + Clone {
        self.on(var).iter().copied().filter(|&id| self.csp.is_group(id))
    }

    /// The constraints that are on `var` and on no other.
    pub fn unary_on(&self, var: Var) -> impl Iterator<Item = ConstraintId> + Clone {
        self.unary.get(var).iter().copied()
    }

    /// The constraints that are on both variables, in order.
    pub fn between(&self, var: Var, other: Var) -> impl Iterator<Item = ConstraintId> + Clone {
        self.on(var).iter().copied().filter(move |&id| other != var && self.csp.scope(id).contains(&other))
    }

    /// The first group that holds both variables.
    pub fn shared_group(&self, var: Var, other: Var) -> Option<ConstraintId> {
        self.between(var, other).find(|&id| self.csp.is_group(id))
    }

    /// How many constraints are on the pair alone. Any shared groups count as one.
    pub fn pair_constraints(&self, neighbour: Neighbour) -> usize {
        neighbour.relation.index().count_ones() as usize + self.tables.of_formulas(neighbour).len()
    }

    /// How many constraints tie `var` to variables that are still `open`.
    pub fn degree(&self, var: Var, open: impl Fn(Var) -> bool) -> usize {
        let pairs = self.neighbours(var).iter().filter(|n| open(n.var)).map(|&n| self.pair_constraints(n));
        let n_ary = self.n_ary_on(var).iter().filter(|&&id| self.csp.others(id, var).any(&open));
        pairs.sum::<usize>() + n_ary.count()
    }

    /// Those of the neighbour's `values` that break a constraint on `var` whose other variables all have values.
    #[inline(always)]
    pub fn clashing(
        &self,
        var: Var,
        neighbour: Neighbour,
        values: Domain,
        value_of: impl Fn(Var) -> Option<Value>,
    ) -> Domain {
        let domain_of = |other| value_of(other).map_or(Domain::EMPTY, Domain::only);
        let mut clashing = values & self.forbids(neighbour, domain_of(var));
        if neighbour.relation.shares_n_ary() {
            for &id in self.n_ary_on(var) {
                if self.csp.others(id, neighbour.var).all(|other| value_of(other).is_some()) {
                    clashing |= self.csp.unsupported(id, neighbour.var, values - clashing, domain_of);
                }
            }
        }
        clashing
    }

    /// The first other variable of any constraint that `var` breaks. If it breaks only a unary one, that is `var` itself.
    pub fn conflict(&self, var: Var, value_of: impl Fn(Var) -> Option<Value>) -> Option<Var> {
        let domain = Domain::only(value_of(var)?);
        let clashes = |n: &&Neighbour| value_of(n.var).is_some_and(|theirs| self.forbids(**n, domain).contains(theirs));
        let in_a_pair = self.neighbours(var).iter().find(clashes).map(|n| n.var);
        let broken = self.n_ary_on(var).iter().filter(|&&id| self.csp.is_broken(id, &value_of));
        let first = broken.flat_map(|&id| self.csp.others(id, var)).chain(in_a_pair).min();
        first.or_else(|| self.unary_on(var).any(|id| self.csp.is_broken(id, &value_of)).then_some(var))
    }

    /// Finds a broken constraint on both variables, and prefers a group. If the two are the same, it finds a unary one.
    pub fn breach(&self, var: Var, other: Var, value_of: impl Fn(Var) -> Option<Value>) -> Option<ConstraintId> {
        let is_broken = |&id: &ConstraintId| !self.csp.is_group(id) && self.csp.is_broken(id, &value_of);
        if var == other {
            return self.unary_on(var).find(is_broken);
        }
        let are_equal = value_of(var)? == value_of(other)?;
        if are_equal && let Some(group) = self.shared_group(var, other) {
            return Some(group);
        }
        self.between(var, other).find(is_broken)
    }

    /// The first given that breaks a constraint, and its first partner.
    pub fn clashing_givens(&self) -> Option<(Var, Var)> {
        self.csp.givens().find_map(|(var, _)| Some((var, self.conflict(var, |other| self.csp.given(other))?)))
    }
}

/// Adds the other cells of the variable's row and column, in reading order.
fn add_lines(neighbours: &mut Vec<Neighbour>, var: Var, size: usize) {
    let at = |row, column| Neighbour::new(Var::at(row, column), Relation(Relation::GROUP));
    let row = var.row();
    let column = var.column();
    neighbours.extend((0..row).map(|above| at(above, column)));
    neighbours.extend((0..size - 1).map(|beside| at(row, beside + usize::from(beside >= column))));
    neighbours.extend((row + 1..size).map(|below| at(below, column)));
}

/// Which variables share a group, and which an n-ary constraint. Each list is as `sharing_bits` makes it.
struct Sharing {
    group: Vec<u32>,
    n_ary: Vec<u32>,
}

impl Sharing {
    fn of(csp: &Csp) -> Self {
        Self { group: sharing_bits(csp, |id| csp.is_group(id)), n_ary: sharing_bits(csp, |id| csp.is_n_ary(id)) }
    }

    /// Adds the neighbours of one variable, whose words are at `own` in both lists.
    fn add_neighbours(&self, neighbours: &mut Vec<Neighbour>, own: Range<usize>) {
        for (row, at) in own.enumerate() {
            let in_group = self.group.get(at).copied().unwrap_or(0);
            let in_n_ary = self.n_ary.get(at).copied().unwrap_or(0);
            let mut columns = in_group | in_n_ary;
            while columns != 0 {
                let column = columns.trailing_zeros();
                let ties =
                    (in_group >> column & 1) as u8 * Relation::GROUP + (in_n_ary >> column & 1) as u8 * Relation::N_ARY;
                neighbours.push(Neighbour::new(Var::at(row, column as usize), Relation(ties)));
                columns &= columns - 1;
            }
        }
    }
}

/// For each variable and each row of ids, this gives a word with a bit for each other variable that shares a wanted
/// constraint with it. The list is empty if no constraint is wanted.
fn sharing_bits(csp: &Csp, is_wanted: impl Fn(ConstraintId) -> bool) -> Vec<u32> {
    let rows = csp.vars.rows();
    let mut words = Vec::new();
    for id in csp.constraints().filter(|&id| is_wanted(id)) {
        words.resize(csp.vars.count() * rows, 0);
        let mut members = [0; Var::ROW];
        for var in csp.scope(id) {
            members[var.row()] |= 1 << var.column();
        }
        for &var in csp.scope(id) {
            let own = &mut words[csp.vars.index(var) * rows..][..rows];
            for (bits, more) in own.iter_mut().zip(members) {
                *bits |= more;
            }
            own[var.row()] &= !(1 << var.column());
        }
    }
    words
}

/// Lists each constraint on two variables from both ends, sorted by variable, other variable and constraint.
fn pair_ends(csp: &Csp) -> Vec<PairEnd> {
    let mut arcs = Vec::with_capacity(2 * csp.constraints().len());
    for id in csp.constraints().filter(|&id| !csp.is_group(id)) {
        if let [a, b] = *csp.scope(id) {
            arcs.extend([PairEnd { var: a, other: b, id }, PairEnd { var: b, other: a, id }]);
        }
    }
    // One number compares faster than three.
    arcs.sort_unstable_by_key(|&PairEnd { var, other, id }| {
        (var.slot() as u64) << 48 | (other.slot() as u64) << 32 | id.index() as u64
    });
    arcs
}
