//! `--order`, for the commands that search many problems and record nothing.

use super::inputs::Puzzles;
use super::output::CommandResult;
use crate::csp::Var;
use crate::solver::Steering;
use crate::trace::{Origin, Strategy, Trace};

#[derive(clap::Args)]
pub struct OrderFlag {
    /// Take these variables first in every branch, as in "T, SA, V"
    #[arg(long, value_name = "VARIABLES", value_delimiter = ',')]
    order: Vec<String>,
}

impl OrderFlag {
    /// The listed variables of each problem. The error says why a problem or a strategy cannot take them.
    pub fn look_up(&self, puzzles: &Puzzles, strategies: &[Strategy]) -> CommandResult<Vec<Vec<Var>>> {
        let problems = &puzzles.reading.puzzles;
        let mut lists = vec![Vec::new(); problems.len()];
        if self.order.is_empty() {
            return Ok(lists);
        }
        let steering = Steering::default().with_order(&self.order);
        for (index, problem) in problems.iter().enumerate() {
            for &strategy in strategies {
                let trace = Trace::new(problem.clone().into(), Origin::Solver(strategy));
                lists[index] = trace
                    .vars_to_list(steering.order())
                    .map_err(|cause| format!("{}: {cause}", puzzles.name(index)))?;
            }
        }
        Ok(lists)
    }
}
