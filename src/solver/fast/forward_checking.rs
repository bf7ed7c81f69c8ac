//! Forward checking by table look-up, for problems with no n-ary constraint.

use super::Domains;
use crate::csp::{Network, Value, Var};
use crate::solver::inference::Inferred;
use crate::solver::{Sink, forward_checking as plain};

/// Makes the same events as the plain `forward_check`.
#[inline(always)]
pub fn forward_check_unassigned(
    network: &Network,
    domains: &mut Domains,
    var: Var,
    value: Value,
    sink: &mut impl Sink,
) -> Inferred {
    if network.has_n_ary() {
        return plain::forward_check(network, domains, var, value, sink);
    }
    let forbidden = network.forbidden_by(value);
    for neighbour in domains.open_neighbours(network, var) {
        domains.prune(var, neighbour, forbidden.of(neighbour), sink)?;
    }
    Ok(())
}
