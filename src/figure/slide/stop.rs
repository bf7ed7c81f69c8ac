//! A lesson's stop at one of its clicks. Nothing here reads the speaker's note.

use super::pair::SideContents;
use super::{AltTexts, TitleAndCaption, many, pair};
use crate::figure::plots::Plot;
use crate::figure::{Area, Drawing, Ink, Scene, StepView, cards};
use crate::lesson::{PreparedStop, Stop};
use crate::replay::Stride;
use crate::trace::Strategy;
use crate::words::number;

/// The runs of `prepared` stand at `click`. `clearance` is left free at the right of the heading.
pub fn stop(
    scene: &mut Scene,
    area: Area,
    stop: &Stop,
    prepared: &Result<PreparedStop, String>,
    click: usize,
    clearance: f32,
) -> AltTexts {
    let plan = &stop.plan;
    let mut alt_texts = AltTexts::new();
    let step = match prepared {
        Ok(PreparedStop::Run(run, _)) if !plan.is_still() => format!("step {}", number(run.step())),
        _ => String::new(),
    };
    let caption = if stop.caption.is_empty() { None } else { Some(stop.caption.clone()) };
    let title_and_caption =
        TitleAndCaption { title: stop.title.clone(), subtitle: vec![plan.describe(), step], caption, clearance };
    let area = title_and_caption.draw(scene, area, &mut alt_texts);

    let drawing = if stop.as_graph { Drawing::Graph } else { Drawing::Usual };
    let cards: Vec<_> =
        stop.cards.iter().copied().filter(|card| card.suits(&plan.run.problem, plan.run.strategy)).collect();
    match prepared {
        Ok(PreparedStop::Run(run, _)) => {
            let followed = stop.follow.as_ref().and_then(|name| plan.run.problem.var_named(name).ok());
            let mut step_view = StepView::at(&run.trace, run.step(), plan.stride, followed);
            if stop.shows_ties_and_arcs {
                step_view.show_ties_and_arcs(&run.trace, followed);
            } else if run.step() == 0
                && let Some(var) = followed
            {
                step_view.look.show_constraints(&run.trace.network, var);
                step_view.look.cursor = Some(var);
            }
            super::run(scene, area, &run.trace, &step_view, &cards, drawing, &mut alt_texts);
        }
        Ok(prepared @ PreparedStop::Questions { run, .. }) => {
            let step_view = match prepared.quiz(click) {
                Some(quiz) => StepView::of_quiz(&run.trace, &quiz),
                None => StepView::at(&run.trace, run.step(), Stride::Event, None),
            };
            let cards = cards::beside_a_question(cards);
            super::run(scene, area, &run.trace, &step_view, &cards, drawing, &mut alt_texts);
        }
        Ok(PreparedStop::Pair(pair, _)) => {
            pair::draw(scene, area, pair, plan.stride, SideContents::for_a_class(pair, drawing), &mut alt_texts)
        }
        Ok(PreparedStop::Many(set_comparison)) => {
            let names = Strategy::contrast(set_comparison.strategies);
            let plot =
                Plot { rows: &set_comparison.rows, names: &names, columns: [0, 1], measure: set_comparison.measure };
            many::draw(scene, area, &plot, set_comparison.plot, set_comparison.is_done(), &mut alt_texts);
        }
        Err(cause) => {
            let text = format!("This stop cannot be shown: {cause}.");
            scene.paragraph(&text, area.inset(0.0, 20.0), Ink::regular(28.0, scene.palette.loss));
            alt_texts.push((area, text));
        }
    }
    alt_texts
}
