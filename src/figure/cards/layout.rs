//! How cards share a column. The ordinary window, a projector, a phone and an export all use this layout.

use crate::figure::Area;
use crate::playback::cards::Card;

const GAP: f32 = 7.0;

/// The algorithm's listing needs this much more when another card takes part of its column.
const LISTING_HEIGHT: f32 = 100.0;

/// What may be done to make cards fit their column.
#[derive(Clone, Copy)]
pub enum Fit {
    /// A slide's cards are pictures. They are drawn as large as there is room for, up to this factor.
    Scale { largest: f32 },
    /// The ordinary window's cards hold controls and cannot be scaled. They stand closer, and the least needed are left
    /// out.
    LeaveOut,
}

pub struct CardLayout {
    /// How much each card is enlarged.
    pub factor: f32,
    pub places: Vec<(Card, Area)>,
}

/// The height that something needs, and its share of the height that is spare.
#[derive(Clone, Copy, Default)]
struct HeightNeed {
    height: f32,
    share: f32,
}

fn need(card: Card) -> HeightNeed {
    let (height, share) = match card {
        Card::Counts => (42.0, 0.0),
        Card::ConflictSets => (78.0, 0.0),
        Card::Cutset => (168.0, 3.0),
        Card::Timeline => (90.0, 0.4),
        Card::Queue => (96.0, 0.0),
        Card::Supports => (112.0, 0.3),
        Card::Bitset => (124.0, 0.2),
        Card::Arcs | Card::Why | Card::Table | Card::Numbers => (120.0, 1.0),
        Card::Problem | Card::CloseUp | Card::Algorithm | Card::Tree => (140.0, 1.6),
    };
    HeightNeed { height, share }
}

/// One card, or two side by side. A third may stand under the right one.
struct CardRow {
    left: Card,
    right: Option<Card>,
    under_right: Option<Card>,
}

impl CardRow {
    fn need(&self) -> HeightNeed {
        let left = need(self.left);
        let mut right = self.right.map(need).unwrap_or_default();
        if let Some(under) = self.under_right {
            right.height += need(under).height + GAP + LISTING_HEIGHT;
        }
        HeightNeed { height: left.height.max(right.height), share: left.share.max(right.share) }
    }
}

impl Fit {
    fn can_pair(self, left: Card, right: Card, width: f32) -> bool {
        let is_narrow = |card| matches!(card, Card::Tree | Card::Why | Card::Algorithm | Card::Bitset);
        match (self, left, right) {
            (Self::LeaveOut, Card::Supports | Card::Tree, Card::Arcs | Card::Algorithm | Card::Bitset) => true,
            (Self::LeaveOut, Card::Problem, Card::Algorithm | Card::Bitset) => true,
            // Its row of tabs needs the width of a whole column, or of half of a wide one.
            (Self::LeaveOut, Card::Why, _) => is_narrow(right) && width >= 420.0,
            (Self::LeaveOut, ..) => false,
            (Self::Scale { .. }, ..) => is_narrow(left) && is_narrow(right) && width >= 400.0,
        }
    }

    fn rows(self, cards: &[Card], width: f32) -> Vec<CardRow> {
        let mut rows: Vec<CardRow> = Vec::new();
        for &card in cards {
            match rows.last_mut() {
                Some(row) if row.right.is_none() && self.can_pair(row.left, card, width) => row.right = Some(card),
                Some(row)
                    if matches!((self, row.right, card), (Self::LeaveOut, Some(Card::Algorithm), Card::Bitset)) =>
                {
                    row.under_right = Some(card);
                }
                _ => rows.push(CardRow { left: card, right: None, under_right: None }),
            }
        }
        rows
    }
}

fn height(rows: &[CardRow]) -> f32 {
    rows.iter().map(|row| row.need().height + GAP).sum::<f32>() - GAP
}

/// The rows at the largest factor at which they fit, or else at the least that can be read.
fn scaled_rows(area: Area, cards: &[Card], largest: f32) -> (Vec<CardRow>, f32) {
    let mut factor = largest;
    loop {
        let rows = Fit::Scale { largest }.rows(cards, area.width / factor);
        if height(&rows) * factor <= area.height || factor < 0.7 {
            return (rows, factor);
        }
        factor -= 0.05;
    }
}

/// The rows without the bitset, and then without the algorithm, if leaving those out helps them fit.
fn shortened_rows(area: Area, cards: &[Card]) -> Vec<CardRow> {
    /// A card can still be read with this part of the height that it asks for.
    const TIGHTEST: f32 = 0.85;
    let mut cards = cards.to_vec();
    let mut rows = Fit::LeaveOut.rows(&cards, area.width);
    for least_needed in [Card::Bitset, Card::Algorithm] {
        cards.retain(|&card| card != least_needed);
        let fewer = Fit::LeaveOut.rows(&cards, area.width);
        if height(&rows) * TIGHTEST > area.height && height(&fewer) < height(&rows) {
            rows = fewer;
        }
    }
    rows
}

impl CardLayout {
    /// The cards stand in the order given.
    pub fn new(area: Area, cards: &[Card], fit: Fit) -> Self {
        let (rows, factor) = match fit {
            Fit::Scale { largest } => scaled_rows(area, cards, largest),
            Fit::LeaveOut => (shortened_rows(area, cards), 1.0),
        };
        let mut spare = area.height - height(&rows) * factor;
        if let Fit::Scale { .. } = fit {
            spare = spare.max(0.0);
        }
        let shares: f32 = rows.iter().map(|row| row.need().share).sum();
        let spare_per_share = spare / shares.max(1.0);
        let mut rest = area;
        let mut places = Vec::new();
        for row in &rows {
            let HeightNeed { height, share } = row.need();
            let band = rest.cut_top((height * factor + spare_per_share * share).max(0.0), GAP * factor);
            let Some(right_card) = row.right else {
                places.push((row.left, band));
                continue;
            };
            let [left, mut right] = band.halves(GAP * factor);
            let under =
                row.under_right.map(|card| (card, right.cut_bottom((band.height * 0.36).clamp(104.0, 150.0), GAP)));
            places.extend([(row.left, left), (right_card, right)]);
            places.extend(under);
        }
        Self { factor, places }
    }
}
