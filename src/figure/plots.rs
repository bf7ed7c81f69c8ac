//! Plots of many runs. A run that hit its limit is an arrow, pointing to where it might be.

use super::{Align, Area, Color, Ink, Pen, Point, Scene};
use crate::compare::batch::{Amount, Measure, ProblemRow, mean_by_depth, paired};
use crate::compare::statistics::{Bounds, Contest, compare};
use crate::words::{number, short_number};
use std::cmp::Ordering;
use std::collections::BTreeSet;

pub use crate::compare::batch::PlotKind;

pub struct Plot<'a> {
    pub rows: &'a [ProblemRow],
    pub names: &'a [String],
    /// The two strategies that a scatter sets against each other.
    pub columns: [usize; 2],
    pub measure: Measure,
}

/// Where each row was drawn, so that it can be clicked.
pub type Dots = Vec<(Point, usize)>;

const TEXT: f32 = 15.0;

/// How the runs in one lane of a spread plot differ from each other.
#[derive(Clone, Copy)]
enum Variation {
    Symmetry,
    TieBreak,
}

/// A logarithmic axis. Nothing is drawn below 1.
#[derive(Clone, Copy)]
struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    fn fraction(self, value: f64) -> f32 {
        ((value.max(1.0).log10() - self.low) / (self.high - self.low)) as f32
    }

    fn ticks(self) -> impl Iterator<Item = (f32, String)> {
        let steps: &[u64] = if self.high - self.low > 3.0 { &[1] } else { &[1, 2, 5] };
        let round = (0..15).flat_map(move |power| steps.iter().map(move |step| step * 10u64.pow(power)));
        round
            .map(move |value| (self.fraction(value as f64), short_number(value)))
            .filter(|(at, _)| (0.0..=1.0).contains(at))
    }

    fn rule_x(self, scene: &mut Scene, frame: Area) {
        for (at, label) in self.ticks() {
            scene.line([frame.at(at, 0.0), frame.at(at, 1.0)], grid_pen(scene));
            scene.text(
                label,
                frame.at(at, 1.0).shifted(0.0, 14.0),
                Align::Centre,
                Ink::regular(TEXT, scene.palette.muted),
            );
        }
    }

    fn rule_y(self, scene: &mut Scene, frame: Area) {
        for (at, label) in self.ticks() {
            scene.line([frame.at(0.0, 1.0 - at), frame.at(1.0, 1.0 - at)], grid_pen(scene));
            scene.text(
                label,
                frame.at(0.0, 1.0 - at).shifted(-7.0, 0.0),
                Align::Right,
                Ink::regular(TEXT, scene.palette.muted),
            );
        }
    }
}

fn grid_pen(scene: &Scene) -> Pen {
    Pen::new(1.0, scene.palette.card.mixed(scene.palette.edge, 0.5))
}

/// Draws one run. A run that hit its limit is an arrow in the direction `beyond`, which is zero for any other run.
fn dot(scene: &mut Scene, at: Point, beyond: Point, square: bool, color: Color) {
    if beyond == Point::default() {
        let body = Area::around(at, 9.0, 9.0).grown(if square { -0.5 } else { 0.0 });
        scene.rect(body, if square { 0.0 } else { 4.5 }, color, Pen::new(0.8, scene.palette.card));
    } else {
        scene.line([at, at + beyond.unit() * 8.0], Pen::new(2.0, color));
        scene.arrowhead(at + beyond.unit() * 15.0, beyond, 9.0, color);
    }
}

/// A repeatable offset from -0.5 to 0.5, so that equal runs do not hide each other.
fn jitter(index: usize) -> f32 {
    ((index as f32 + 0.5) * 0.618_034).fract() - 0.5
}

impl Plot<'_> {
    pub fn contest(&self) -> Contest {
        Contest::between(self.rows, self.columns, self.measure)
    }

    /// The score in words, followed by the ratio.
    pub fn sentences(&self) -> [String; 2] {
        self.contest().sentences(self.columns.map(|column| self.names[column].as_str()), self.measure.name())
    }

    pub fn draw(&self, scene: &mut Scene, mut area: Area, kind: PlotKind) -> Dots {
        let (by_depth, trees) =
            if kind == PlotKind::ByDepth { mean_by_depth(self.rows, self.names.len()) } else { Default::default() };
        let columns: Vec<usize> =
            if kind == PlotKind::Scatter { self.columns.into() } else { (0..self.names.len()).collect() };
        let amounts =
            || self.rows.iter().flat_map(|row| columns.iter().filter_map(|&column| row.amount(column, self.measure)));
        let values: Vec<f64> =
            if kind == PlotKind::ByDepth { by_depth.concat() } else { amounts().map(|amount| amount.value).collect() };
        let logs = || values.iter().map(|value| value.max(1.0).log10());
        let low = logs().reduce(f64::min).unwrap_or(0.0);
        let high = logs().reduce(f64::max).unwrap_or(1.0);
        let margin = ((high - low) * 0.06).max((0.75 - (high - low)) / 2.0);
        let scale = Scale { low: low - margin, high: high + margin };
        let heading = area.cut_top(24.0, 6.0);
        let footing = area.cut_bottom(22.0, 26.0);
        area.cut_left(48.0, 0.0);
        area.cut_right(10.0, 0.0);
        let unit = self.measure.unit();
        let (dots, up, along) = match kind {
            PlotKind::Scatter => {
                let [a, b] = self.columns.map(|column| format!("{unit} under {}", self.names[column]));
                (self.scatter(scene, area, scale), format!("↑ {b}"), format!("{a} →"))
            }
            PlotKind::BySize => (
                self.by_size(scene, area, scale),
                format!("↑ {unit}; lines join the medians"),
                if self.are_boards() {
                    "board size →".to_owned()
                } else {
                    format!(
                        "number of {}s →",
                        self.rows
                            .iter()
                            .find(|row| row.problem.board().is_none())
                            .map_or("variable", |row| row.problem.noun())
                    )
                },
            ),
            PlotKind::ByDepth => {
                self.by_depth(scene, area, scale, &by_depth);
                let of =
                    if trees == 1 { "the whole tree".to_owned() } else { format!("{trees} whole trees, on average") };
                (Dots::new(), format!("↑ nodes in {of}"), "depth →".to_owned())
            }
            PlotKind::Spread => (
                self.spread(scene, area, scale),
                if self.are_boards() {
                    "One problem, turned and with other tie-breaks"
                } else {
                    "One problem, with other tie-breaks"
                }
                .to_owned(),
                format!("{unit} →"),
            ),
        };
        scene.outline(area, 0.0, Pen::new(1.0, scene.palette.edge));
        scene.label(&up, heading, Align::Left, Ink::bold(TEXT + 1.0, scene.palette.ink));
        scene.label(&along, footing, Align::Right, Ink::bold(TEXT + 1.0, scene.palette.ink));
        if kind != PlotKind::ByDepth && amounts().any(|amount| amount.at_least) {
            scene.label("arrow: at least", footing, Align::Left, Ink::regular(TEXT - 1.0, scene.palette.muted));
        }
        dots
    }

    fn are_boards(&self) -> bool {
        self.rows.iter().all(|row| row.problem.board().is_some())
    }

    fn scatter(&self, scene: &mut Scene, frame: Area, scale: Scale) -> Dots {
        let palette = scene.palette;
        scale.rule_x(scene, frame);
        scale.rule_y(scene, frame);
        scene.dashes(frame.at(0.0, 1.0), frame.at(1.0, 0.0), Pen::new(1.5, palette.muted));
        let [a, b] = self.columns;
        let corners = [
            (a, frame.at(0.0, 0.0).shifted(10.0, 16.0), Align::Left),
            (b, frame.at(1.0, 1.0).shifted(-10.0, -16.0), Align::Right),
        ];
        let is_scored = matches!(self.contest(), Contest::Scored(_));
        if is_scored {
            for (column, at, align) in corners {
                let ink = Ink::bold(TEXT + 1.0, palette.series(column));
                scene.text(format!("{} wins", self.names[column]), at, align, ink);
            }
        }
        let mut dots = Dots::new();
        for (index, [x, y]) in paired(self.rows, self.columns, self.measure) {
            let at = frame.at(scale.fraction(x.value), 1.0 - scale.fraction(y.value));
            let order = if is_scored { compare([x, y]) } else { None };
            let color = match order {
                Some(Ordering::Less) => palette.series(a),
                Some(Ordering::Greater) => palette.series(b),
                _ => palette.muted,
            };
            dot(
                scene,
                at,
                Point::new(x.at_least.into(), -f32::from(y.at_least)),
                order == Some(Ordering::Greater),
                color,
            );
            dots.push((at, index));
        }
        dots
    }

    fn by_size(&self, scene: &mut Scene, frame: Area, scale: Scale) -> Dots {
        scale.rule_y(scene, frame);
        let are_boards = self.are_boards();
        let sizes: BTreeSet<usize> = self.rows.iter().map(|row| row.problem.size()).collect();
        let mut dots = Dots::new();
        for (column, name) in self.names.iter().enumerate() {
            let color = scene.palette.series(column);
            let mut medians = Vec::new();
            for (group, &size) in sizes.iter().enumerate() {
                let band = frame.tile(group, sizes.len(), 0, 1);
                let lane = band.inset(band.width * 0.15, 0.0).tile(column, self.names.len(), 0, 1);
                let mut all = Vec::new();
                for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| row.problem.size() == size) {
                    let Some(amount) = row.amount(column, self.measure) else { continue };
                    let at = lane.at(0.5 + 0.7 * jitter(index), 1.0 - scale.fraction(amount.value));
                    dot(
                        scene,
                        at,
                        Point::new(0.0, -f32::from(amount.at_least)),
                        column % 2 == 1,
                        color.mixed(scene.palette.card, 0.35),
                    );
                    dots.push((at, index));
                    all.push(Bounds::of(amount));
                }
                if let Some(median) = Bounds::quantile(&all, 0.5) {
                    let height = 1.0 - scale.fraction(median.low);
                    scene.line([lane.at(0.1, height), lane.at(0.9, height)], Pen::new(4.0, color));
                    medians.push(lane.at(0.5, height));
                    if median.high > median.low {
                        dot(scene, lane.at(0.5, height), Point::new(0.0, -1.0), false, color);
                    }
                }
                if column == 0 {
                    let ink = Ink::regular(TEXT, scene.palette.muted);
                    scene.text(
                        if are_boards { format!("{size}×{size}") } else { size.to_string() },
                        band.at(0.5, 1.0).shifted(0.0, 14.0),
                        Align::Centre,
                        ink.fitted("00×00", band.width),
                    );
                }
            }
            if medians.len() > 1 {
                scene.line(medians, Pen::new(2.0, color));
            }
            let key = frame.at(0.0, 0.0).shifted(14.0, 16.0 + 21.0 * column as f32);
            dot(scene, key, Point::default(), column % 2 == 1, color);
            scene.text(name, key.shifted(11.0, 0.0), Align::Left, Ink::bold(TEXT, color));
        }
        dots
    }

    fn by_depth(&self, scene: &mut Scene, frame: Area, scale: Scale, profiles: &[Vec<f64>]) {
        scale.rule_y(scene, frame);
        let deepest = profiles.iter().map(Vec::len).max().unwrap_or(0);
        let along = |depth: usize| depth as f32 / (deepest + 1) as f32;
        let step = [1, 2, 5, 10, 20, 50].into_iter().find(|step| deepest <= 10 * step).unwrap_or(200);
        for depth in (step..=deepest).step_by(step) {
            let ink = Ink::regular(TEXT, scene.palette.muted);
            scene.text(depth, frame.at(along(depth), 1.0).shifted(0.0, 14.0), Align::Centre, ink);
        }
        for (column, (profile, name)) in profiles.iter().zip(self.names).enumerate() {
            let color = scene.palette.series(column);
            let place = |(depth, &nodes): (usize, &f64)| frame.at(along(depth), 1.0 - scale.fraction(nodes));
            let points: Vec<Point> = (1..).zip(profile).map(place).collect();
            if points.len() > 1 {
                scene.line(points.clone(), Pen::new(2.5, color));
            }
            for point in points.into_iter().step_by(step.div_ceil(5)) {
                dot(scene, point, Point::default(), column % 2 == 1, color);
            }
            let key = frame.at(1.0, 0.0).shifted(-14.0, 16.0 + 21.0 * column as f32);
            dot(scene, key, Point::default(), column % 2 == 1, color);
            scene.text(name, key.shifted(-11.0, 0.0), Align::Right, Ink::bold(TEXT, color));
        }
    }

    fn spread(&self, scene: &mut Scene, frame: Area, scale: Scale) -> Dots {
        scale.rule_x(scene, frame);
        let mut dots = Dots::new();
        let symmetries = self.rows.iter().take_while(|row| !row.is_reseeded).count();
        for (column, name) in self.names.iter().enumerate() {
            let color = scene.palette.series(column);
            let lanes = [(Variation::Symmetry, 0..symmetries), (Variation::TieBreak, symmetries..self.rows.len())];
            for (position, (variation, rows)) in lanes.into_iter().enumerate() {
                let mut lane = frame.tile(0, 1, 2 * column + position, 2 * self.names.len());
                let caption = lane.cut_top(26.0, 0.0).inset(8.0, 0.0);
                let has_rows = !rows.is_empty();
                let rows: Vec<usize> = rows.filter(|&index| !self.rows[index].is_repeat(column)).collect();
                let wanted = rows.len();
                if has_rows && wanted == 0 {
                    let text = format!("{name} has no ties to break");
                    scene.label(&text, caption, Align::Left, Ink::bold(TEXT, color).fitted(&text, caption.width));
                }
                let amounts: Vec<_> = rows
                    .into_iter()
                    .filter_map(|index| Some((index, self.rows[index].amount(column, self.measure)?)))
                    .collect();
                let ends = [f64::min, f64::max].map(|end| amounts.iter().map(|(_, amount)| amount.value).reduce(end));
                let [Some(low), Some(high)] = ends else { continue };
                let high = Amount { value: high, at_least: amounts.iter().any(|(_, amount)| amount.at_least) };
                let varies = low < high.value || high.at_least;
                let from = if varies { format!("{} to", number(low as u64)) } else { "always".to_owned() };
                let done = if amounts.len() < wanted { format!("{} of ", amounts.len()) } else { String::new() };
                let title = match variation {
                    Variation::TieBreak if self.rows[0].runs[column].0.is_local() => "seeds",
                    Variation::TieBreak => "random ties",
                    Variation::Symmetry if wanted != 1 => "symmetries",
                    Variation::Symmetry if self.are_boards() => "symmetry",
                    Variation::Symmetry => "run as given",
                };
                let text = format!("{name}, {done}{wanted} {title}: {from} {high}");
                scene.label(&text, caption, Align::Left, Ink::bold(TEXT, color).fitted(&text, caption.width));
                for (index, amount) in amounts {
                    // The puzzle as given has a row to itself, so that no dot hides its label.
                    let down = match (index, variation) {
                        (0, _) => 0.14,
                        (_, Variation::Symmetry) => 0.68 + 0.4 * jitter(index),
                        (_, Variation::TieBreak) => 0.45 + 0.6 * jitter(index),
                    };
                    let at = lane.at(scale.fraction(amount.value), down);
                    dot(scene, at, Point::new(amount.at_least.into(), 0.0), column % 2 == 1, color);
                    if index == 0 {
                        mark_as_given(scene, at, lane);
                    }
                    dots.push((at, index));
                }
            }
        }
        dots
    }
}

/// A ring round the dot, and a label on its roomier side.
fn mark_as_given(scene: &mut Scene, at: Point, lane: Area) {
    let color = scene.palette.ink;
    let (shift, align) = if at.x < lane.centre().x { (14.0, Align::Left) } else { (-14.0, Align::Right) };
    scene.outline(Area::around(at, 17.0, 17.0), 8.5, Pen::new(1.5, color));
    scene.text("as given", at.shifted(shift, 0.0), align, Ink::regular(TEXT - 2.0, color));
}
