//! What exams ask of one position: which variables tie to be next, and which arcs are inconsistent.

use super::answer::MOST_LINES;
use super::{Answer, AnswerLine, Sentence, Tone, Weight, stress};
use crate::csp::{DirectedArc, Domain, Var};
use crate::rules::{Comparison, inconsistent_arcs};
use crate::trace::{Position, Trace, VarOrder};
use crate::words::{count, join, number, short_list};

pub struct TiesAndArcs {
    /// What the ordering compares here. A log states no ordering, and the weights of dom/wdeg are not on the board.
    pub comparison: Option<Comparison>,
    /// Each inconsistent arc, with the values that it would remove.
    pub inconsistent: Vec<(DirectedArc, Domain)>,
}

impl TiesAndArcs {
    /// Min-conflicts has neither an ordering nor domains, so it gives `None`.
    pub fn at(trace: &Trace, board: &Position) -> Option<Self> {
        if trace.is_local() {
            return None;
        }
        let is_known = trace.order().is_some_and(VarOrder::can_be_followed_by_hand);
        Some(Self {
            comparison: is_known.then(|| Comparison::new(trace, board)),
            inconsistent: inconsistent_arcs(&trace.network, board),
        })
    }

    /// The variables that the ordering could choose next, in reading order.
    pub fn tied(&self) -> Option<&[Var]> {
        self.comparison.as_ref().map(|comparison| &comparison.best[..])
    }

    pub fn sentence(&self, trace: &Trace) -> Sentence {
        let problem = &trace.problem;
        let arcs = match self.inconsistent.len() {
            0 => "No arc is inconsistent".to_owned(),
            1 => "1 arc is inconsistent".to_owned(),
            several => format!("{} are inconsistent", count(several, "arc")),
        };
        let named = short_list(self.inconsistent.iter().map(|&(arc, _)| problem.arc(&trace.network, arc)));
        let ending = if self.inconsistent.is_empty() { ".".to_owned() } else { format!(": {named}.") };
        let tied = self.tied().unwrap_or_default();
        let names = short_list(problem.names(tied.iter().copied()));
        let parts = match tied.len() {
            0 => return Sentence::new(Tone::Choice, stress!("", "{arcs}", "{ending}"), ""),
            1 => stress!("The ordering ranks ", "{names}", " first."),
            _ => stress!("", "{names}", " tie in the ordering."),
        };
        Sentence::new(Tone::Choice, parts, arcs + &ending)
    }

    pub fn answer(&self, trace: &Trace) -> Answer {
        let problem = &trace.problem;
        let mut lines = Vec::new();
        if let Some(tied @ [_, ..]) = self.tied() {
            let names = join(problem.names(tied.iter().copied()), ", ");
            lines.push(AnswerLine::new(Weight::Strong, format!("Best by the ordering: {names}")));
        }
        for &(arc, values) in self.inconsistent.iter().take(MOST_LINES) {
            let text = format!("{} would remove {}", problem.arc(&trace.network, arc), problem.list(values));
            lines.push(AnswerLine::new(Weight::Plain, text));
        }
        if self.inconsistent.is_empty() {
            lines.push(AnswerLine::new(Weight::Faint, "No arc would remove anything."));
        } else if self.inconsistent.len() > MOST_LINES {
            let rest = number((self.inconsistent.len() - MOST_LINES) as u64);
            lines.push(AnswerLine::new(Weight::Faint, format!("And {rest} more.")));
        }
        Answer::new("Ties and arcs", lines)
    }
}
