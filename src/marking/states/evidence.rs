//! What a log has shown of its solver. An easy problem lets a weaker solver print the same.

use super::bounds::Ceiling;
use super::node::Node;
use crate::csp::Network;
use crate::files::State;
use crate::marking::Expectation;
use crate::trace::Inference;

#[derive(Default)]
pub struct Evidence {
    /// Some state would be different under the next weaker inference.
    of_inference: bool,
    /// Some decision was not of the first unassigned variable.
    pub of_ordering: bool,
    pub of_backtracking: bool,
}

impl Evidence {
    pub fn see_child(&mut self, network: &Network, inference: Option<Inference>, parent: &State, state: &State) {
        let Some((asked, less)) = inference.and_then(|asked| Some((asked, asked.weaker()?))) else { return };
        if self.of_inference {
            return;
        }
        let [strong, weak] = [asked, less].map(|inference| Ceiling::new(network, inference, parent, state));
        let prunes_more =
            state.has_domains() && state.open_vars().any(|var| !weak.domains[var].is_within(strong.domains[var]));
        self.of_inference = weak.dead_end.is_none() && (strong.dead_end.is_some() || prunes_more);
    }

    /// A solver shows its inference also by the children that it never enters.
    pub fn see_closed(&mut self, network: &Network, inference: Option<Inference>, node: &Node) {
        let Some(&var) = node.deciding.first() else { return };
        if self.of_inference || inference.and_then(Inference::weaker).is_none() {
            return;
        }
        for value in node.state.domains[var].unwrap_or(network.csp.first_domain(var)) - node.tried_of(var) {
            let mut child = node.state.clone();
            child.assignment[var] = Some(value);
            child.domains = crate::csp::PerVar::filled(network.csp.vars, None);
            self.see_child(network, inference, &node.state, &child);
        }
    }

    /// What a correct log leaves open, as sentences to follow its verdict.
    pub fn remarks(&self, network: &Network, expectation: Expectation) -> String {
        let mut doubts = Vec::new();
        let inference = expectation.inference();
        let is_only_mac = expectation.plainest_on(&network.csp).inference() != inference;
        if let Some(less) = inference.and_then(Inference::weaker)
            && !self.of_inference
            && !is_only_mac
        {
            let less = expectation.only(Some(less)).inference_in_words();
            doubts.push(format!("to tell {} from {less}", expectation.inference_in_words()));
        }
        if let Some(order) = expectation.order().filter(|order| !order.is_static())
            && !self.of_ordering
        {
            doubts.push(format!("to tell {} from taking the variables in order", order.name()));
        }
        if !self.of_backtracking {
            doubts.push("to show whether backtracking works".to_owned());
        }
        if doubts.is_empty() {
            return String::new();
        }
        format!(" But this log is too easy {}: try a harder problem too.", doubts.join(", or "))
    }
}
