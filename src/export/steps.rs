//! The steps of one run as pages, with all that the window adds to them.

use super::{ExportSubject, Page, PictureOptions, html, overflow, pages, slides};
use crate::csp::Var;
use crate::deadline::Deadline;
use crate::figure::StepView;
use crate::figure::slide::{self, AltTexts, TitleAndCaption};
use crate::figure::{Area, Scene, strokes};
use crate::lesson::Stroke;
use crate::marking::Fault;
use crate::playback::cards::Card;
use crate::playback::hindsight::{Hindsight, Insight, Prospect};
use crate::replay::Moment;
use crate::trace::{Step, Trace};
use crate::words::{join, number};
use crate::workspace::run_ink::FramePlace;

/// What the window shows of a run that its trace does not hold.
#[derive(Clone, Default)]
pub struct ViewSettings {
    pub shows_hindsight: bool,
    pub shows_heat: bool,
    pub shows_ties_and_arcs: bool,
    /// The variable that "why?" is about, if that is not the event's.
    pub followed: Option<Var>,
    /// The cards that present mode shows. If there are none, the export picks the cards that suit the strategy.
    pub cards: Option<Vec<Card>>,
    /// A Drive that has no assignment yet cannot be told from the solver's run by its trace.
    pub is_drive: bool,
    pub fault: Option<ShownFault>,
    /// What the pen has drawn on any of its frames.
    pub ink: Vec<(FramePlace, Stroke)>,
}

impl ViewSettings {
    /// The strokes of one frame. A picture that is not a slide takes only those that are tied to a variable.
    pub(super) fn ink_on(&self, place: FramePlace, subject: ExportSubject) -> Vec<&Stroke> {
        let own = self.ink.iter().filter(|(at, _)| *at == place).map(|(_, stroke)| stroke);
        own.filter(|stroke| subject == ExportSubject::Slide || !stroke.on.is_empty()).collect()
    }
}

#[derive(Clone)]
pub struct ShownFault {
    pub step: Step,
    pub fault: Fault,
    pub message: String,
}

pub struct StepDrawer {
    pub trace: Trace,
    picture: PictureOptions,
    settings: ViewSettings,
    hindsight: Hindsight,
}

impl StepDrawer {
    pub fn new(trace: Trace, picture: PictureOptions, settings: ViewSettings) -> Self {
        Self { trace, picture, settings, hindsight: Hindsight::default() }
    }

    pub fn title(&self) -> String {
        self.trace.title.clone().unwrap_or(self.trace.problem.title())
    }

    /// The problem and the strategy.
    pub fn heading(&self) -> String {
        format!("{}: {}", self.title(), self.strategy_in_words())
    }

    fn strategy_in_words(&self) -> String {
        match self.trace.backtracking() {
            Some(search) if self.settings.is_drive => search.by_hand_in_words(),
            _ => self.trace.strategy_in_words(),
        }
    }

    fn ink_on(&self, step: Step) -> Vec<&Stroke> {
        self.settings.ink_on(FramePlace::Step(step), self.picture.subject)
    }

    fn fault_at(&self, step: Step) -> Option<&ShownFault> {
        self.settings.fault.as_ref().filter(|shown| shown.step == step)
    }

    /// Gives nothing while hindsight is still solving. A page that stands `alone` may take the size that suits it.
    pub fn pages(&mut self, step: Step, alone: bool) -> Option<Vec<Page>> {
        let insight = if self.settings.shows_hindsight { Some(self.insight(step)?) } else { None };
        let step_view = self.step_view(step, insight.as_ref());
        let mut pages = match self.picture.subject {
            ExportSubject::Slide => self.slide_in_full(&step_view, insight.as_ref()),
            ExportSubject::Board => {
                vec![pages::board(&self.trace.problem, &step_view.look, self.heading(), self.picture)]
            }
            ExportSubject::Tree => {
                let hopeless = match insight.map(|insight| insight.prospect) {
                    Some(Prospect::HopelessFrom(index)) => Some(step_view.moment.after.path[index].step),
                    _ => None,
                };
                vec![pages::tree(&self.trace, &step_view.moment, hopeless, self.heading(), self.picture.palette, alone)]
            }
        };
        // A slide has drawn its own ink.
        if self.picture.subject != ExportSubject::Slide {
            let page = &mut pages[0];
            strokes::draw(&mut page.scene, Area::new(0.0, 0.0, page.width, page.height), self.ink_on(step));
        }
        Some(pages)
    }

    /// The step as a frame of a web page. Gives nothing while hindsight is still solving.
    pub fn frame(&mut self, pictures: &mut html::Pictures, step: Step) -> Option<html::Frame> {
        let insight = if self.settings.shows_hindsight { Some(self.insight(step)?) } else { None };
        let step_view = self.step_view(step, insight.as_ref());
        let cards = match self.picture.subject {
            ExportSubject::Slide => self.cards(&step_view),
            ExportSubject::Board => Vec::new(),
            ExportSubject::Tree => vec![Card::Tree],
        };
        let caption = self.caption(step, insight.as_ref());
        let frame = html::Frame {
            address: format!("step-{step}"),
            entry: Some(format!("step {}", number(step))),
            heading: self.title_and_caption(step, caption.clone()),
            styled_title: None,
            body: html::run_body(pictures, &self.trace, &step_view, &cards, self.picture.drawing),
        };
        Some(frame.with_ink(pictures, &self.ink_on(step), |scene, area| {
            self.draw_slide(scene, area, &step_view, caption.clone(), &cards)
        }))
    }

    fn insight(&mut self, step: Step) -> Option<Insight> {
        let board = Moment::at(&self.trace, step).after;
        let prospect = Deadline::brief().until(|| self.hindsight.advance(&self.trace.network, &board, 16))?;
        Some(Insight::new(&self.trace, &board, prospect))
    }

    fn caption(&self, step: Step, insight: Option<&Insight>) -> Option<String> {
        let caption = self.trace.caption_at(step);
        match insight {
            Some(insight) => Some(format!("{} {}", caption.unwrap_or_default(), insight.text).trim().to_owned()),
            None => caption,
        }
    }

    fn title_and_caption(&self, step: Step, caption: Option<String>) -> TitleAndCaption {
        let subtitle =
            vec![self.strategy_in_words(), format!("step {} of {}", number(step), number(self.trace.steps()))];
        TitleAndCaption { title: self.title(), subtitle, caption, clearance: 0.0 }
    }

    fn step_view(&self, step: Step, insight: Option<&Insight>) -> StepView {
        let mut step_view = StepView::at(&self.trace, step, self.picture.stride, self.settings.followed);
        if let Some(shown) = self.fault_at(step) {
            step_view.show_fault(&shown.fault, &shown.message);
            return step_view;
        }
        if self.settings.shows_ties_and_arcs {
            step_view.show_ties_and_arcs(&self.trace, self.settings.followed);
        }
        if let Some(insight) = insight {
            step_view.look.show_hindsight(insight, &step_view.moment.after);
        }
        if self.settings.shows_heat {
            step_view.look.show_heat(&step_view.moment.after);
        }
        step_view.look.cursor = self.settings.followed;
        step_view
    }

    /// The cards of a slide, with the least important last, because cards are dropped from the end to make room.
    fn cards(&self, step_view: &StepView) -> Vec<Card> {
        if self.fault_at(step_view.moment.step()).is_some() {
            return vec![Card::Why];
        }
        if let Some(cards) = &self.settings.cards {
            return cards.clone();
        }
        let strategy = self.trace.apparent_strategy();
        let mut cards = if strategy.arcs().is_some() {
            vec![Card::Queue, Card::Supports, Card::Arcs]
        } else if strategy.is_local() {
            vec![Card::Numbers, Card::Timeline]
        } else if strategy.is_cutset() {
            vec![Card::Cutset, Card::Counts]
        } else if strategy.backjumps() {
            vec![Card::ConflictSets, Card::Counts, Card::Tree]
        } else if Card::Numbers.suits(&self.trace.problem, strategy) {
            vec![Card::Why, Card::Counts, Card::Numbers]
        } else if self.trace.problem.is_read_up_close() {
            vec![Card::Why, Card::Counts]
        } else {
            vec![Card::Why, Card::Counts, Card::Bitset, Card::Timeline]
        };
        let asks_why =
            self.settings.followed.is_some() || step_view.moment.event.is_some_and(|event| event.is_dead_end());
        if asks_why && !cards.contains(&Card::Why) {
            cards.insert(0, Card::Why);
        }
        cards
    }

    /// In the window a long answer to "why?" scrolls, but a file cannot scroll. So other cards are dropped to make room
    /// for the answer, and if it still does not fit, it is repeated in full after the slide.
    fn slide_in_full(&self, step_view: &StepView, insight: Option<&Insight>) -> Vec<Page> {
        let caption = self.caption(step_view.moment.step(), insight);
        let mut cards = self.cards(step_view);
        let explains_losses = step_view.answer.loser.is_some() && cards.contains(&Card::Why);
        let lacks_blame = |page: &Page| explains_losses && !page.scene.in_full.blame;
        let mut page = self.slide(step_view, caption.clone(), &cards);
        // Ink on a card must find that card where it was.
        let is_pinned = strokes::pinned_size(&self.ink_on(step_view.moment.step())).is_some();
        while lacks_blame(&page)
            && !is_pinned
            && let Some(least) = cards.iter().rposition(|&card| card != Card::Why)
        {
            cards.remove(least);
            page = self.slide(step_view, caption.clone(), &cards);
        }
        let is_cut = lacks_blame(&page);
        let mut pages = vec![page];
        if is_cut {
            let mut lines = Vec::new();
            for line in &step_view.answer.lines {
                let values = join(self.trace.problem.values(line.struck), ", ");
                let text = if values.is_empty() { line.text.clone() } else { format!("{values}: {}", line.text) };
                lines.extend(overflow::lines(&text, &pages[0]));
            }
            overflow::append(&mut pages, self.picture.kind, &step_view.answer.title, &lines);
        }
        overflow::append_caption_if_cut(&mut pages, self.picture.kind, &caption.unwrap_or_default());
        pages
    }

    fn slide(&self, step_view: &StepView, caption: Option<String>, cards: &[Card]) -> Page {
        let (mut page, area) = slides::blank(self.heading(), self.picture, 0.0);
        self.draw_slide(&mut page.scene, area, step_view, caption, cards);
        page
    }

    fn draw_slide(
        &self,
        scene: &mut Scene,
        area: Area,
        step_view: &StepView,
        caption: Option<String>,
        cards: &[Card],
    ) -> AltTexts {
        let step = step_view.moment.step();
        strokes::inked_slide(scene, area, 0.0, &self.ink_on(step), |scene, area, clearance| {
            let mut alt_texts = AltTexts::new();
            let heading = TitleAndCaption { clearance, ..self.title_and_caption(step, caption) };
            let area = heading.draw(scene, area, &mut alt_texts);
            slide::run(scene, area, &self.trace, step_view, cards, self.picture.drawing, &mut alt_texts);
            alt_texts
        })
    }
}
