//! The frame of a lesson's click. Nothing here reads the speaker's note.

use super::comparison::{pair_body, plot_body};
use super::markup::{element, sentence, text_element};
use super::run::stage_and_cards;
use super::{Body, Frame, Pictures, prose};
use crate::deadline::Deadline;
use crate::export::svg::escaped;
use crate::figure::StepView;
use crate::figure::plots::Plot;
use crate::figure::slide::pair::SideContents;
use crate::figure::slide::{self, TitleAndCaption, cards_of, drawing_of, view_of_run};
use crate::lesson::slide_text::SlideText;
use crate::lesson::{Image, OpenLesson, PreparedStop, Stop, StopView};
use crate::replay::Stride;
use crate::trace::{Strategy, Trace};

/// The click that the lesson stands at. The first frame of a page is listed in its contents, even in the middle of a stop.
pub fn lesson_frame(pictures: &mut Pictures, open_lesson: &mut OpenLesson, is_first: bool) -> Option<Frame> {
    while open_lesson.work(Deadline::patient()) {}
    let stop_number = open_lesson.stop_index() + 1;
    let (stop, prepared, click) = open_lesson.prepared()?;
    let prepared = &*prepared;
    let ink = stop.ink_on(prepared, click);
    // A stroke can follow its variable into the page, unless each of two boards has that variable.
    let can_reflow = ink.iter().all(|stroke| !stroke.on.is_empty()) && !matches!(stop.plan.view, StopView::Pair { .. });
    pictures.ink = ink.iter().copied().cloned().collect();
    let heading = TitleAndCaption {
        title: stop.title.clone(),
        subtitle: stop.plan.subtitle(prepared),
        caption: Some(stop.caption.clone()),
        ..TitleAndCaption::default()
    };
    let body = match prepared {
        Ok(prepared) => stop_body(pictures, stop, prepared, click),
        Err(cause) => {
            Body { layout: "text", markup: text_element("p", "", &format!("This stop cannot be shown: {cause}.")) }
        }
    };
    let address = if click == 0 { format!("stop-{stop_number}") } else { format!("stop-{stop_number}-{}", click + 1) };
    let entry = (is_first || click == 0).then(|| format!("{stop_number}. {}", name_in_contents(stop)));
    let styled_title = match stop.plan.view {
        StopView::Text => stop.plan.text.heading().filter(|spans| !spans.is_empty()).map(prose::inline),
        _ => None,
    };
    let frame = Frame { address, entry, heading, styled_title, body };
    if can_reflow {
        return Some(frame);
    }
    Some(frame.with_ink(pictures, &ink, |scene, area| slide::stop(scene, area, stop, prepared, click, 0.0)))
}

fn name_in_contents(stop: &Stop) -> &str {
    match &stop.plan.view {
        _ if !stop.title.trim().is_empty() => &stop.title,
        StopView::Picture { description, .. } if !description.trim().is_empty() => description,
        StopView::Picture { .. } => "Picture",
        _ => "Text",
    }
}

fn stop_body(pictures: &mut Pictures, stop: &Stop, prepared: &PreparedStop, click: usize) -> Body {
    let plan = &stop.plan;
    match prepared {
        PreparedStop::Run(run, _) => run_body(pictures, stop, &run.trace, &view_of_run(stop, run)),
        PreparedStop::Questions { run, .. } => {
            let step_view = match prepared.quiz(click) {
                Some(quiz) => StepView::of_quiz(&run.trace, &quiz),
                None => StepView::at(&run.trace, run.step(), Stride::Event, None),
            };
            run_body(pictures, stop, &run.trace, &step_view)
        }
        PreparedStop::Pair(pair, _) => {
            let body = pair_body(pictures, pair, plan.stride, SideContents::for_a_class(pair, drawing_of(stop)));
            Body { markup: text_beside(&plan.text) + &body.markup, ..body }
        }
        PreparedStop::Many(set) => {
            let names = Strategy::contrast(set.strategies);
            let plot = Plot { rows: &set.rows, names: &names, columns: [0, 1], measure: set.measure };
            plot_body(pictures, &plot, set.plot, &text_beside(&plan.text))
        }
        PreparedStop::Slide { .. } => match &plan.view {
            StopView::Picture { description, data } => picture_body(data, description, &plan.text),
            _ => text_body(&plan.text, click),
        },
    }
}

fn run_body(pictures: &mut Pictures, stop: &Stop, trace: &Trace, step_view: &StepView) -> Body {
    let plan = &stop.plan;
    let cards = cards_of(stop, step_view.moment.step());
    // Before any search the sentence has nothing to add to the stop's own text.
    let has_sentence = plan.text.is_empty() || !plan.is_still() || stop.shows_ties_and_arcs;
    let lead = if has_sentence { sentence(&step_view.sentence) } else { String::new() };
    let rest = stage_and_cards(pictures, trace, step_view, &cards, drawing_of(stop), &text_beside(&plan.text));
    Body { layout: "run", markup: lead + &rest }
}

fn text_beside(text: &SlideText) -> String {
    if text.is_empty() { String::new() } else { element("div", "prose", &prose::markup(text.blocks())) }
}

/// The blocks that have come by `click`. The heading that the text starts with is the frame's.
fn text_body(text: &SlideText, click: usize) -> Body {
    let blocks = &text.blocks()[usize::from(text.heading().is_some())..];
    let shown = blocks.partition_point(|block| block.click <= click);
    let layout = if text.is_title_slide() { "text title" } else { "text" };
    Body { layout, markup: element("div", "prose", &prose::markup(&blocks[..shown])) }
}

fn picture_body(image: &Image, description: &str, text: &SlideText) -> Body {
    let alt = if description.trim().is_empty() { "A picture that its author has not described" } else { description };
    let picture = format!(r#"<img alt="{}" src="{}"/>"#, escaped(alt), image.data_url());
    Body { layout: "image", markup: element("div", "picture", &picture) + &text_beside(text) }
}
