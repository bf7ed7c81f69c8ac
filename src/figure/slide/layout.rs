//! Where the problem, its sentence and the cards go.

use crate::figure::{Area, Diagram};
use crate::playback::cards::Card;
use crate::problem::Problem;

/// The width that the problem must leave free beside it, for a card with its row of tabs.
const NARROWEST_CARD: f32 = 236.0;
/// The width that a large board leaves for its sentence and its cards.
const BESIDE_A_LARGE_BOARD: f32 = 298.0;
/// The width times the height that a long sentence needs beside a large board, to stay legible.
const SENTENCE_ROOM: f32 = 71_000.0;
/// The width that a card with columns or with code needs before it is enlarged.
const WIDE_CARD: f32 = 320.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlideShape {
    /// The screen of a projector or of a computer.
    Wide,
    /// The screen of a phone that is held upright.
    Upright,
    /// The screen of a phone that is held on its side.
    Sideways,
}

impl SlideShape {
    /// Whether the area is larger than a phone on its side. A computer's window with larger text is such an area, and
    /// its type
    /// must not fall to a phone's size.
    pub fn is_roomy(area: Area) -> bool {
        Self::of(area) == Self::Sideways && area.height >= 250.0
    }

    pub fn of(area: Area) -> Self {
        if area.width >= 720.0 && area.height >= 380.0 && area.width > area.height {
            Self::Wide
        } else if area.width > area.height * 1.15 {
            Self::Sideways
        } else {
            Self::Upright
        }
    }
}

pub struct SlideAreas {
    pub stage: Area,
    pub sentence: Area,
    pub type_size: f32,
    /// All the room for cards beside the problem.
    pub side: Area,
    pub columns: Vec<(Area, Vec<Card>)>,
    /// The most that a card is enlarged.
    pub enlargement: f32,
}

impl SlideAreas {
    /// A phone has room for the first card only.
    pub fn new(mut area: Area, problem: &Problem, cards: &[Card]) -> Self {
        let shape = SlideShape::of(area);
        let mut cards = cards.to_vec();
        let mut columns = Vec::new();
        let is_square = !matches!(problem, Problem::Typed(_));
        if shape != SlideShape::Wide {
            cards.truncate(1);
        }
        cards.sort();
        let widest_board = area.width - BESIDE_A_LARGE_BOARD;
        let (stage, sentence, type_size) = match shape {
            SlideShape::Wide if Diagram::can_close_in(problem, area.height.min(widest_board)) => {
                // A chessboard parts to show its bits, so it can use more width than height.
                let wanted = area.height + if problem.queen_count().is_some() { 122.0 } else { 0.0 };
                let stage = area.cut_left(wanted.min(widest_board), 14.0);
                // The sentence of an arc is the longest.
                let room = SENTENCE_ROOM * if cards.contains(&Card::Queue) { 1.2 } else { 1.0 };
                let height = if cards.is_empty() { area.height } else { (room / area.width).max(170.0) };
                (stage, area.cut_top(height, 6.0), if cards.is_empty() { 34.0 } else { 28.0 })
            }
            SlideShape::Wide => {
                // On a 4:3 screen, a table of many variables can be read only across the whole width.
                if area.width < 1100.0 && problem.vars().count() > 5 && !is_square && cards.contains(&Card::Table) {
                    cards.retain(|&card| card != Card::Table);
                    columns.push((area.cut_bottom((area.height * 0.36).min(230.0), 8.0), vec![Card::Table]));
                }
                let mut stage = area.cut_left(
                    if is_square {
                        (area.width * 0.55).min(area.height)
                    } else {
                        (area.width * 0.57).min(area.height * 1.15)
                    },
                    18.0,
                );
                if stage.height > stage.width + 50.0 && cards.pop_if(|card| *card == Card::Counts).is_some() {
                    columns.push((stage.cut_bottom(55.0, 0.0).inset(20.0, 0.0), vec![Card::Counts]));
                }
                match cards[..] {
                    [] => (stage, area.cut_top(area.height, 0.0).inset(0.0, stage.height * 0.12), 46.0),
                    _ => (stage, area.cut_top((area.height * 0.27).clamp(130.0, 172.0), 6.0), 31.0),
                }
            }
            SlideShape::Upright => {
                let below = if cards.is_empty() { 96.0 } else { (area.height * 0.45).max(190.0) };
                let stage = area.cut_top(area.width.min(area.height - below).max(area.height * 0.4), 4.0);
                let height = if cards.is_empty() { area.height } else { (area.height * 0.34).max(72.0) };
                (stage, area.cut_top(height, 4.0), (area.width / 19.0).min(28.0))
            }
            SlideShape::Sideways => {
                let (share, type_size) = if SlideShape::is_roomy(area) { (0.44, 29.0) } else { (0.36, 18.0) };
                let width = area.height.min(area.width * 0.52) * if is_square { 1.0 } else { 1.08 };
                let stage = area.cut_left(width.min(area.width - NARROWEST_CARD), 10.0);
                let height = if cards.is_empty() { area.height } else { (area.height * share).max(76.0) };
                (stage, area.cut_top(height, 4.0), type_size)
            }
        };
        let is_wide = |card: &Card| matches!(card, Card::Arcs | Card::Table | Card::Cutset | Card::Algorithm);
        let enlargement = match shape {
            SlideShape::Wide if problem.is_read_up_close() && cards.iter().any(is_wide) => {
                (area.width / WIDE_CARD).min(1.3)
            }
            SlideShape::Wide => 1.3,
            _ => 1.0,
        };
        columns.push((area, cards));
        Self { stage, sentence, type_size, side: area, columns, enlargement }
    }
}
