//! Propagation on a board as a student writes it, with at most one bug.

use super::Bug;
use crate::csp::matching::matching_with;
use crate::csp::{Domain, Neighbour, Network, PerVar, Value, Var};
use crate::trace::Inference;
use std::collections::VecDeque;

pub type Assignment = PerVar<Option<Value>>;
pub type Domains = PerVar<Domain>;

#[derive(Clone, Copy)]
pub struct Propagator<'a> {
    pub network: &'a Network,
    pub inference: Inference,
    pub bug: Option<Bug>,
}

impl Propagator<'_> {
    /// Prunes by each of `sources`. It stops and returns false once a domain is empty.
    ///
    /// Plain backtracking is given forward checking here, which leaves just the values that pass its test.
    pub fn propagate(self, assignment: &Assignment, domains: &mut Domains, sources: Vec<Var>) -> bool {
        let cascades = self.inference.cascades();
        let puts_back = cascades && self.bug != Some(Bug::ArcsNotPutBack);
        let mut queue = VecDeque::from(sources);
        while let Some(source) = queue.pop_front() {
            let mut narrowed = Vec::new();
            for &neighbour in self.network.neighbours(source) {
                if cascades || assignment[neighbour.var].is_none() {
                    narrowed.push((neighbour.var, self.forbidden(neighbour, domains[source])));
                }
            }
            if self.inference.filters_all_different() {
                narrowed.extend(self.unmatched(source, domains));
            }
            for (var, forbidden) in narrowed {
                if puts_back && domains[var].meets(forbidden) && !queue.contains(&var) {
                    queue.push_back(var);
                }
                domains[var] -= forbidden;
                if domains[var].is_empty() && self.inference.prunes() {
                    return false;
                }
            }
        }
        true
    }

    /// The neighbour's values that no value of `domain` goes with.
    fn forbidden(self, neighbour: Neighbour, domain: Domain) -> Domain {
        let overlooks_sign = match self.bug {
            Some(Bug::SignsIgnored) => true,
            Some(Bug::SignOnlyFromSmaller) => neighbour.relation.is_greater(),
            Some(Bug::SignOnlyFromGreater) => neighbour.relation.is_less(),
            _ => false,
        };
        if !overlooks_sign {
            self.network.forbids(neighbour, domain)
        } else if neighbour.relation.shares_group() && !domain.has_several() {
            domain
        } else {
            Domain::EMPTY
        }
    }

    /// The values with which a row or column of `source` cannot be filled.
    fn unmatched(self, source: Var, domains: &Domains) -> Vec<(Var, Domain)> {
        let mut unmatched = Vec::new();
        for group in self.network.groups_on(source) {
            let members = self.network.csp.scope(group);
            let theirs: Vec<Domain> = members.iter().map(|&var| domains[var]).collect();
            for (place, &var) in members.iter().enumerate() {
                let fails = |&value: &Value| matching_with(&theirs, place, value).is_err();
                unmatched.push((var, theirs[place].into_iter().filter(fails).collect()));
            }
        }
        unmatched
    }
}
