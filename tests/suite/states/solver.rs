//! A student's solver that prints its states, with habits and bugs as switches.

use futoshiki_tracer::internals::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Print {
    Python,
    Java,
    AssignmentAlone,
    DomainsAlone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    NeverRestores,
    OneWay,
    NoRequeue,
    FirstValueOnly,
    IgnoresWipeouts,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub inference: Inference,
    pub mrv: bool,
    pub print: Print,
    pub givens_are_variables: bool,
    /// Whether it enters a node that its inference has found to be dead.
    pub enters_dead_ends: bool,
    pub bug: Option<Bug>,
}

impl Style {
    pub fn new(inference: Inference) -> Self {
        Self {
            inference,
            mrv: false,
            print: Print::Python,
            givens_are_variables: false,
            enters_dead_ends: false,
            bug: None,
        }
    }

    pub fn expect(self) -> String {
        format!("{}+{}", self.inference.word(), if self.mrv { "mrv" } else { "naive" })
    }

    pub fn log(self, problem: &Problem) -> String {
        let network = problem.network();
        let csp = &network.csp;
        let empty = Trace::new(problem.clone().into(), Origin::Log);
        let log = crate::support::saved_text(&empty, ".log");
        let values = if self.givens_are_variables { PerVar::filled(csp.vars, None) } else { csp.givens.clone() };
        let mut solver = Solver { style: self, problem, network: &network, values, log };
        let mut domains = PerVar::from_fn(csp.vars, |var| csp.first_domain(var));
        for (var, _) in csp.givens() {
            solver.infer(var, &mut domains);
        }
        if !solver.search(&mut domains, true) {
            solver.log += "failure\n";
        }
        solver.log
    }
}

struct Solver<'a> {
    style: Style,
    problem: &'a Problem,
    network: &'a Network,
    values: PerVar<Option<Value>>,
    log: String,
}

impl Solver<'_> {
    fn print(&mut self, domains: &PerVar<Domain>) {
        let problem = self.problem;
        let is_java = self.style.print == Print::Java;
        let entry = |var, text: String| match is_java {
            true => format!("{}={text}", problem.name(var)),
            false => format!("'{}': {text}", problem.name(var)),
        };
        let assigned = self.values.iter().filter_map(|(var, &value)| Some(entry(var, problem.value(value?))));
        let assigned = assigned.collect::<Vec<_>>().join(", ");
        let listed = |domain| format!("[{}]", problem.values(domain).collect::<Vec<_>>().join(", "));
        let left = domains.iter().map(|(var, &domain)| entry(var, listed(domain))).collect::<Vec<_>>().join(", ");
        self.log += &match self.style.print {
            Print::Python | Print::Java => format!("state {{{assigned}}} {{{left}}}\n"),
            Print::AssignmentAlone => format!("state {{{assigned}}}\ngoing deeper\n"),
            Print::DomainsAlone => format!("state None {{{left}}}\n"),
        };
    }

    /// Returns false at a dead end.
    fn infer(&self, var: Var, domains: &mut PerVar<Domain>) -> bool {
        let Style { inference, bug, .. } = self.style;
        if self.network.conflict(var, |other| self.values[other]).is_some() {
            return false;
        }
        let mut queue = if inference.prunes() { vec![var] } else { Vec::new() };
        while let Some(source) = queue.pop() {
            for other in self.network.neighbours(source).iter().map(|neighbour| neighbour.var) {
                let lost = domains[other] & self.network.forbids_in(other, source, domains[source]);
                if lost.is_empty() || self.values[other].is_some() || bug == Some(Bug::OneWay) && other < source {
                    continue;
                }
                domains[other] -= lost;
                if domains[other].is_empty() && bug != Some(Bug::IgnoresWipeouts) {
                    return false;
                }
                if inference.cascades() && bug != Some(Bug::NoRequeue) {
                    queue.push(other);
                }
            }
        }
        true
    }

    fn search(&mut self, domains: &mut PerVar<Domain>, is_alive: bool) -> bool {
        self.print(domains);
        if !is_alive {
            return false;
        }
        let open = domains.vars().iter().filter(|&var| self.values[var].is_none());
        let Some(var) = open.min_by_key(|&var| if self.style.mrv { domains[var].len() } else { 0 }) else {
            return true;
        };
        for value in domains[var] {
            let saved = domains.clone();
            self.values[var] = Some(value);
            domains[var] = Domain::only(value);
            let is_alive = self.infer(var, domains);
            if (is_alive || self.style.enters_dead_ends) && self.search(domains, is_alive) {
                return true;
            }
            self.values[var] = None;
            domains[var] = saved[var];
            match self.style.bug {
                Some(Bug::NeverRestores) => {}
                Some(Bug::FirstValueOnly) => return false,
                _ => *domains = saved,
            }
        }
        false
    }
}
