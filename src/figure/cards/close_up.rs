//! The variables at work, large enough for the back row.

use super::waiting;
use crate::csp::Var;
use crate::figure::{Align, Area, BoardLook, Diagram, Drawing, Highlight, Ink, Scene};
use crate::problem::Problem;
use crate::words::{join, number};

const MOST_SHOWN: usize = 8;
const NAME: f32 = 22.0;

pub fn draw(scene: &mut Scene, area: Area, problem: &Problem, look: &BoardLook) -> String {
    let mut vars: Vec<Var> =
        look.vars.iter().filter(|(_, var_look)| var_look.is_at_work()).map(|(var, _)| var).collect();
    if vars.is_empty() {
        return waiting(scene, area, "Close-up", &format!("The {}s at work show here.", problem.noun()));
    }
    // The cause comes first, and then a dead end, which must not be left out.
    vars.sort_by_key(|&var| {
        (!matches!(look.vars[var].highlight, Highlight::Cause | Highlight::Restored), !look.vars[var].is_empty())
    });
    let title =
        if vars.len() > MOST_SHOWN { format!("{MOST_SHOWN} of {}", number(vars.len() as u64)) } else { String::new() };
    vars.truncate(MOST_SHOWN);
    let inner = scene.card(area, &title);
    let tile = |index: usize, columns: usize| {
        inner.tile(index % columns, columns, index / columns, vars.len().div_ceil(columns))
    };
    let side = |columns| (tile(0, columns).width - 14.0).min(tile(0, columns).height - NAME - 8.0).max(1.0);
    let columns = (1..=vars.len()).max_by(|&a, &b| side(a).total_cmp(&side(b))).unwrap_or(1);
    let diagram = Diagram::new(inner, problem, Drawing::Usual);
    for (index, &var) in vars.iter().enumerate() {
        let mut place = Area::around(tile(index, columns).centre(), side(columns), side(columns) + NAME);
        scene.label(
            &problem.name(var),
            place.cut_top(NAME - 4.0, 4.0),
            Align::Centre,
            Ink::bold(16.0, scene.palette.ink),
        );
        diagram.draw_enlarged(scene, place, var, &look.vars[var]);
    }
    format!("Close-up: {}", join(vars.iter().map(|&var| look.vars[var].describe(problem, var)), "; "))
}
