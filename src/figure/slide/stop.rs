//! A lesson's stop at one of its clicks. Nothing here reads the speaker's note.

use super::pair::SideContents;
use super::{AltTexts, SlideAreas, SlideShape, TitleAndCaption, many, pair, text};
use crate::figure::plots::Plot;
use crate::figure::tags::Role;
use crate::figure::{Area, Color, Diagram, Drawing, Ink, Scene, Shape, StepView, cards, strokes};
use crate::lesson::{Image, PreparedStop, Stop, StopView};
use crate::playback::cards::Card;
use crate::playback::run::Run;
use crate::replay::Stride;
use crate::trace::{Step, Strategy, Trace};

/// The height of what stands in the clearance.
const CLEARANCE_HEIGHT: f32 = 38.0;

/// The runs of `prepared` stand at `click`. `clearance` is left free at the right of the heading.
pub fn stop(
    scene: &mut Scene,
    area: Area,
    stop: &Stop,
    prepared: &Result<PreparedStop, String>,
    click: usize,
    clearance: f32,
) -> AltTexts {
    strokes::inked_slide(scene, area, clearance, &stop.ink_on(prepared, click), |scene, area, clearance| {
        without_ink(scene, area, stop, prepared, click, clearance)
    })
}

fn without_ink(
    scene: &mut Scene,
    area: Area,
    stop: &Stop,
    prepared: &Result<PreparedStop, String>,
    click: usize,
    clearance: f32,
) -> AltTexts {
    let plan = &stop.plan;
    let mut alt_texts = AltTexts::new();
    let caption = if stop.caption.is_empty() { None } else { Some(stop.caption.clone()) };
    let title_and_caption =
        TitleAndCaption { title: stop.title.clone(), subtitle: plan.subtitle(prepared), caption, clearance };
    if plan.view == StopView::Text {
        let area = without_heading(scene, area, title_and_caption.caption, &mut alt_texts);
        // The caption is drawn first, and is read last.
        let caption = std::mem::take(&mut alt_texts);
        text::alone(scene, area, &plan.text, &stop.title, click, clearance, &mut alt_texts);
        alt_texts.extend(caption);
        return alt_texts;
    }
    let mut area = match &plan.view {
        StopView::Picture { data, .. } if stop.title.is_empty() && plan.text.is_empty() => {
            let mut area = without_heading(scene, area, title_and_caption.caption, &mut alt_texts);
            if place_of(data, area).right() > area.right() - clearance + 0.5 {
                area.cut_top(CLEARANCE_HEIGHT, 0.0);
            }
            area
        }
        _ => title_and_caption.draw(scene, area, &mut alt_texts),
    };
    if !plan.text.is_empty() {
        match plan.view {
            StopView::Picture { .. } if SlideShape::of(area) != SlideShape::Upright => {
                text::beside(scene, area.cut_right(area.width * 0.4, 18.0), &plan.text, &mut alt_texts);
            }
            StopView::Pair { .. } | StopView::Many { .. } | StopView::Picture { .. } => {
                let height = text::beside(scene, area.top_strip(area.height * 0.25), &plan.text, &mut alt_texts);
                area.cut_top(height, 8.0);
            }
            StopView::Run | StopView::Question(_) | StopView::Text => {}
        }
    }
    if let StopView::Picture { description, data } = &plan.view {
        let place = place_of(data, area);
        // A picture with transparent parts was most likely made for white paper.
        scene.fill(place, 0.0, Color::hex(0xffffff));
        let said = if description.trim().is_empty() { "A picture with no description." } else { description };
        let image = Shape::Image { area: place, image: data.clone() };
        scene.tagged(Role::Figure(said.to_owned()), |scene| scene.shapes.push(image));
        alt_texts.push((place, said.to_owned()));
    }

    let drawing = drawing_of(stop);
    match prepared {
        Ok(PreparedStop::Run(run, _)) => {
            let step_view = view_of_run(stop, run);
            run_with_text(scene, area, stop, &run.trace, &step_view, &cards_of(stop, run.step()), &mut alt_texts);
        }
        Ok(prepared @ PreparedStop::Questions { run, .. }) => {
            let step_view = match prepared.quiz(click) {
                Some(quiz) => StepView::of_quiz(&run.trace, &quiz),
                None => StepView::at(&run.trace, run.step(), Stride::Event, None),
            };
            let cards = cards_of(stop, run.step());
            run_with_text(scene, area, stop, &run.trace, &step_view, &cards, &mut alt_texts);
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
        Ok(PreparedStop::Slide { .. }) => {}
        Err(cause) => {
            let text = format!("This stop cannot be shown: {cause}.");
            scene.paragraph(&text, area.inset(0.0, 20.0), Ink::regular(28.0, scene.palette.loss));
            alt_texts.push((area, text));
        }
    }
    alt_texts
}

/// What the stop shows of its run, at the step where that stands.
pub fn view_of_run(stop: &Stop, run: &Run) -> StepView {
    let plan = &stop.plan;
    let followed = stop.follow.as_ref().and_then(|name| plan.run.problem.var_named(name).ok());
    let mut step_view = StepView::at(&run.trace, run.step(), plan.stride, followed);
    if let Some((fault, message)) = plan.stored.as_ref().and_then(|stored| stored.fault_at(run.step())) {
        step_view.show_fault(fault, message);
    } else if stop.shows_ties_and_arcs {
        step_view.show_ties_and_arcs(&run.trace, followed);
    } else if run.step() == 0
        && let Some(var) = followed
    {
        step_view.look.show_constraints(&run.trace.network, var);
        step_view.look.cursor = Some(var);
    }
    step_view
}

/// The cards beside the stop's run at this step.
pub fn cards_of(stop: &Stop, step: Step) -> Vec<Card> {
    let plan = &stop.plan;
    if plan.stored.as_ref().is_some_and(|stored| stored.fault_at(step).is_some()) {
        return vec![Card::Why];
    }
    let cards = stop.cards.iter().copied().filter(|card| card.suits(&plan.run.problem, plan.run.strategy)).collect();
    if matches!(plan.view, StopView::Question(_)) { cards::beside_a_question(cards) } else { cards }
}

pub fn drawing_of(stop: &Stop) -> Drawing {
    if stop.as_graph { Drawing::Graph } else { Drawing::Usual }
}

/// Draws the caption, and returns all the room above it.
fn without_heading(scene: &mut Scene, area: Area, caption: Option<String>, alt_texts: &mut AltTexts) -> Area {
    let rest = TitleAndCaption { caption, ..TitleAndCaption::default() }.draw(scene, area, alt_texts);
    alt_texts.retain(|(_, text)| !text.is_empty());
    area.top_strip(rest.bottom() - area.y)
}

/// The largest area in the middle of `room` that has the picture's proportions.
fn place_of(image: &Image, room: Area) -> Area {
    room.fitted(image.width as f32, image.height as f32)
}

/// The stop's text stands where the cards do, above any that the stop has.
fn run_with_text(
    scene: &mut Scene,
    area: Area,
    stop: &Stop,
    trace: &Trace,
    step_view: &StepView,
    cards: &[Card],
    alt_texts: &mut AltTexts,
) {
    if stop.plan.text.is_empty() {
        return super::run(scene, area, trace, step_view, cards, drawing_of(stop), alt_texts);
    }
    // The layout keeps room beside the problem only if there is a card for it.
    let mut places = SlideAreas::new(area, &trace.problem, if cards.is_empty() { &[Card::Why] } else { cards });
    places.columns.retain(|(_, column)| !cards.is_empty() && !column.is_empty());
    let diagram =
        Diagram::closing_in(places.stage, &trace.problem, drawing_of(stop), &step_view.look, scene.shows_bits);
    diagram.draw(scene, &trace.problem, &step_view.look);
    // Before any search the sentence has nothing to add to the text.
    let has_sentence = !stop.plan.is_still() || stop.shows_ties_and_arcs;
    let mut side = if has_sentence { places.side } else { places.side.union(places.sentence) };
    let shared = places.columns.iter_mut().find(|(column, _)| *column == places.side);
    let room = side.top_strip(side.height * if shared.is_some() { 0.55 } else { 1.0 });
    side.cut_top(text::beside(scene, room, &stop.plan.text, alt_texts), 10.0);
    if let Some((column, _)) = shared {
        *column = side;
    }
    if has_sentence {
        return super::beside_stage(scene, &places, trace, step_view, alt_texts);
    }
    for (area, cards) in &places.columns {
        alt_texts.extend(cards::column(scene, *area, cards, trace, step_view, places.enlargement));
    }
}
