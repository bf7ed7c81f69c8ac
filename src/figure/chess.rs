//! Queens on a chessboard. A column is a queen's domain, and a pruned square names the queen that attacks it.

use super::bit_change::{BitChange, LEGIBLE, legible_tag};
use super::domain_value::{DomainValue, tone};
use super::frame::{accent, assigned_tone, badge, draw_cursor, draw_highlight, draw_tags};
use super::{Align, Area, BoardLook, Color, Content, Highlight, Ink, Pen, Point, Scene, VarLook};
use crate::csp::{Domain, Value, Var, Vars};
use crate::problem::Problem;

pub struct ChessLayout {
    count: usize,
    board: Area,
    pub side: f32,
    /// The height of the strip that holds the queens' names.
    heading: f32,
    is_for_back_row: bool,
    /// How many columns stand left of the gap that holds the bits of the queen at work, if there is such a gap.
    gap_after: Option<usize>,
}

/// A narrower column has no room for its own name or number in legible type.
const NARROWEST_NAMED: f32 = 44.0;
const NARROWEST_NUMBERED: f32 = 29.0;
/// The margin on each side of the bits.
const GAP_MARGIN: f32 = 4.0;
const GAP: f32 = BitChange::COLUMNS_WIDTH + 2.0 * GAP_MARGIN;

impl ChessLayout {
    pub fn new(area: Area, count: usize) -> Self {
        let room = area.width.min(area.height);
        let heading = (room * 0.07).clamp(18.0, 54.0);
        // Under the board there is a strip for an arc's arrow.
        let side = ((room - heading * 1.65) / count as f32).max(1.0);
        let whole = Area::around(
            area.centre().shifted(heading * 0.25, heading * 0.3),
            side * count as f32,
            side * count as f32,
        );
        Self { count, board: whole, side, heading, is_for_back_row: false, gap_after: None }
    }

    /// The board parts beside the column at work, and that column's bits stand in the gap, each in its value's row.
    /// The gap is on the far side from the cause, so that no line of attack crosses it.
    pub fn closing_in(area: Area, count: usize, look: &BoardLook) -> Self {
        let gap_after = look.change.map(|BitChange { var, .. }| {
            let is_cause_right = look.vars.iter().any(|(other, own)| own.highlight == Highlight::Cause && other > var);
            if is_cause_right { var.slot() } else { var.slot() + 1 }
        });
        let heading = 46.0;
        let mut room = area;
        room.cut_top(heading, 0.0);
        room.cut_bottom(22.0, 0.0);
        room.cut_left(30.0, 0.0);
        let gap = if gap_after.is_some() { GAP } else { 0.0 };
        let board = Area::around(room.centre(), room.width.min(room.height + gap), room.height);
        let side = (board.width - gap).min(board.height) / count as f32;
        Self { count, board, side, heading, is_for_back_row: true, gap_after }
    }

    pub fn column(&self, var: Var) -> Area {
        let Some(gap_after) = self.gap_after else { return self.board.tile(var.slot(), self.count, 0, 1) };
        let x = self.board.x + if var.slot() < gap_after { 0.0 } else { GAP };
        Area { x, width: self.board.width - GAP, ..self.board }.tile(var.slot(), self.count, 0, 1)
    }

    pub fn square(&self, var: Var, value: Value) -> Area {
        self.column(var).tile(0, 1, value.index(), self.count)
    }

    /// Where the bits of the queen at work are written.
    pub fn bits(&self) -> Option<Area> {
        let left = (self.board.width - GAP) * self.gap_after? as f32 / self.count as f32;
        Some(Area { x: self.board.x + left + GAP_MARGIN, width: BitChange::COLUMNS_WIDTH, ..self.board })
    }

    /// The size of type that is `share` of a square, or legible if that is more and the board is for the back row.
    fn type_size(&self, share: f32) -> f32 {
        (self.side * share).max(if self.is_for_back_row { LEGIBLE } else { 0.0 })
    }

    fn head(&self, var: Var) -> Area {
        Area { y: self.board.y - self.heading, height: self.heading, ..self.column(var) }
    }

    pub fn hit(&self, point: Point) -> Option<(Var, Option<Value>)> {
        let var =
            Vars::listed(self.count).iter().find(|&var| self.column(var).union(self.head(var)).contains(point))?;
        Some((var, Domain::full(self.count).into_iter().find(|&value| self.square(var, value).contains(point))))
    }

    pub fn draw(&self, scene: &mut Scene, problem: &Problem, look: &BoardLook) {
        let palette = scene.palette;
        for (var, column) in look.vars.iter() {
            for value in Domain::full(self.count) {
                let is_dark = (var.slot() + value.index()) % 2 == 1;
                let mut fill = palette.card.mixed(palette.edge, if is_dark { 0.5 } else { 0.0 });
                if let Some(heat) = column.heat {
                    fill = fill.mixed(palette.loss, 0.4 * heat);
                } else if column.struck.contains(value) {
                    fill = fill.mixed(palette.loss, 0.25);
                } else if column.returned.contains(value) {
                    fill = fill.mixed(palette.gain, 0.25);
                }
                scene.fill(self.square(var, value), 0.0, fill);
            }
        }
        if let Some(bits) = self.bits() {
            scene.fill(bits.inset(-GAP_MARGIN, 0.0), 0.0, palette.card);
            if let Some(change) = look.change {
                change.draw_in_columns(scene, bits, self.count);
            }
        }
        scene.outline(self.board, 0.0, Pen::new(1.5, palette.muted));
        if self.is_for_back_row {
            self.draw_legible_names(scene, problem, look);
        } else {
            self.draw_names(scene, problem, look);
        }
        self.draw_attack(scene, look);
        self.draw_conflicts(scene, look);
        let mut attackers = vec![None; self.count * self.count];
        for &(var, values, source) in &look.losses {
            for value in values {
                attackers[var.slot() * self.count + value.index()] = Some(source);
            }
        }
        for (var, column) in look.vars.iter() {
            if let Content::Open(domain) = column.content
                && look.costs.is_none()
            {
                for value in Domain::full(self.count) {
                    let domain_value = DomainValue { look: column, value, is_present: domain.contains(value) };
                    let attacker =
                        attackers[var.slot() * self.count + value.index()].map(|source| problem.name(source));
                    self.draw_square(scene, self.square(var, value), &domain_value, attacker);
                }
            }
        }
        for (var, column) in look.vars.iter() {
            if let Content::Assigned(value, depth) = column.content {
                let square = self.square(var, value);
                let color = assigned_tone(&palette, column);
                draw_queen(scene, Area::around(square.centre(), self.side, self.side).grown(-self.side * 0.12), color);
                if self.side >= 40.0 && depth > 0 && !self.is_for_back_row {
                    badge(scene, square.at(0.15, 0.15), (self.side * 0.12).max(7.0), &depth.to_string(), color);
                }
            }
            if self.side >= 24.0
                && let Some((moving, costs)) = &look.costs
                && *moving == var
                && let Some(&(value, cost)) = costs.iter().find(|&&(value, _)| column.value() == Some(value))
            {
                badge(
                    scene,
                    self.square(var, value).at(0.8, 0.8),
                    (self.side * 0.2).max(7.0),
                    &cost.to_string(),
                    palette.gain,
                );
            }
            let weight = self.side.clamp(30.0, 110.0);
            // Queens in conflict are joined by lines, so their columns need no border.
            if look.broken.is_empty() || column.highlight != Highlight::Affected {
                draw_highlight(scene, self.column(var), weight, column);
            }
            if self.is_for_back_row {
                self.draw_legible_tags(scene, var, column);
                continue;
            }
            // A queen's count of conflicts goes on her own square, and any other tag on her column.
            let tagged = match column.value() {
                Some(value) if column.broken > 0 => self.square(var, value).grown(-self.side * 0.15),
                _ => self.column(var).inset(weight * 0.1, 0.0),
            };
            draw_tags(scene, tagged, weight, column);
        }
        if self.is_for_back_row && self.side < NARROWEST_NUMBERED {
            self.draw_queens_at_work(scene, look);
        }
        if let Some(var) = look.cursor {
            draw_cursor(scene, self.column(var).union(self.head(var)).grown(2.0), self.side);
        }
    }

    /// A queen at work is drawn again, larger than her narrow square.
    fn draw_queens_at_work(&self, scene: &mut Scene, look: &BoardLook) {
        let palette = scene.palette;
        for (var, column) in look.vars.iter().filter(|(_, column)| column.is_at_work()) {
            let Some(value) = column.value() else { continue };
            let centre = self.square(var, value).centre();
            scene.disc(centre, LEGIBLE * 0.85, assigned_tone(&palette, column));
            draw_queen(scene, Area::around(centre, LEGIBLE * 1.2, LEGIBLE * 1.2), palette.card);
        }
    }

    /// Where not every column has room for a name, every fourth has its number, and the queens at work are named above.
    fn draw_legible_names(&self, scene: &mut Scene, problem: &Problem, look: &BoardLook) {
        let palette = scene.palette;
        let muted = Ink::regular(LEGIBLE, palette.muted);
        let bits = self.bits().map(|bits| bits.grown(GAP_MARGIN));
        for (var, column) in look.vars.iter() {
            let centre = self.column(var).at(0.5, 0.0).shifted(0.0, -LEGIBLE * 0.7);
            let number = var.slot() + 1;
            let meets_bits = bits.is_some_and(|bits| (bits.x - 11.0..bits.right() + 11.0).contains(&centre.x));
            if self.side >= NARROWEST_NAMED {
                let ink = Ink::bold(LEGIBLE, accent(&palette, column).unwrap_or(palette.ink));
                scene.text(problem.name(var), centre, Align::Centre, ink);
            } else if self.side >= NARROWEST_NUMBERED || number % 4 == 0 && !meets_bits {
                scene.text(number, centre, Align::Centre, muted);
            }
        }
        for value in Domain::full(self.count) {
            let is_at_work = |(_, column): (Var, &VarLook)| {
                (column.struck | column.returned).contains(value)
                    || column.is_at_work() && column.value() == Some(value)
            };
            let ink = if look.vars.iter().any(is_at_work) { Ink::bold(LEGIBLE, palette.ink) } else { muted };
            let beside = Point::new(self.board.x - 6.0, self.square(Var::default(), value).centre().y);
            scene.text(value.number(), beside, Align::Right, ink);
        }
        if self.side < NARROWEST_NAMED {
            self.name_queens_at_work(scene, problem, look);
        }
    }

    /// Names the cause and the queen whose bits are shown. A name moves aside if the one before it is in its way.
    fn name_queens_at_work(&self, scene: &mut Scene, problem: &Problem, look: &BoardLook) {
        const PITCH: f32 = 48.0;
        let palette = scene.palette;
        let is_named = |&(var, column): &(Var, &VarLook)| {
            column.highlight == Highlight::Cause || look.change.is_some_and(|change| change.var == var)
        };
        let named: Vec<_> = look.vars.iter().filter(is_named).take((self.board.width / PITCH) as usize).collect();
        let mut leftmost = self.board.x;
        for (index, &(var, column)) in named.iter().enumerate() {
            let top = self.column(var).at(0.5, 0.0);
            let rightmost = self.board.right() - PITCH * ((named.len() - index) as f32 - 0.6);
            let centre = Point::new(top.x.max(leftmost).min(rightmost), top.y - self.heading + LEGIBLE * 0.6);
            let color = accent(&palette, column).unwrap_or(palette.choice);
            if self.side < NARROWEST_NUMBERED && (var.slot() + 1) % 4 != 0 {
                scene.line([centre, top], Pen::new(2.0, color));
            }
            legible_tag(scene, centre, &problem.name(var), Some(color));
            leftmost = centre.x + PITCH;
        }
    }

    /// A column's size or its conflicts go under it. Among narrow columns, only the chosen one has room for a number,
    /// and a pointer marks each that ties with it.
    fn draw_legible_tags(&self, scene: &mut Scene, var: Var, column: &VarLook) {
        let palette = scene.palette;
        let area = self.column(var);
        let without_numbers = VarLook { size: None, degree: None, broken: 0, ..column.clone() };
        draw_tags(scene, area.inset(area.width / 2.0, 0.0).inset(0.0, 8.0), 64.0, &without_numbers);
        let (number, fill) = match column.size {
            _ if column.broken > 0 => (column.broken, Some(palette.loss)),
            Some((size, is_best)) => (size, is_best.then_some(palette.choice)),
            None => return,
        };
        let foot = area.at(0.5, 1.0);
        if self.side >= NARROWEST_NUMBERED || column.highlight == Highlight::Cause {
            legible_tag(scene, foot.shifted(0.0, 12.0), &number.to_string(), fill);
        } else if let Some(fill) = fill {
            scene.arrowhead(foot.shifted(0.0, 3.0), Point::new(0.0, -1.0), 9.0, fill);
        }
    }

    fn draw_names(&self, scene: &mut Scene, problem: &Problem, look: &BoardLook) {
        let palette = scene.palette;
        let size = (self.heading * 0.6).min(self.side * 0.7);
        for (var, column) in look.vars.iter() {
            let name = if self.side < 26.0 { (var.slot() + 1).to_string() } else { problem.name(var) };
            let ink = Ink::bold(size, accent(&palette, column).unwrap_or(palette.ink));
            let widest = if self.count > 9 && self.side >= 26.0 { "Q00" } else { "Q0" };
            scene.text(name, self.head(var).at(0.5, 0.42), Align::Centre, ink.fitted(widest, self.side * 0.92));
        }
        for value in Domain::full(self.count) {
            let beside = self.square(Var::default(), value).at(0.0, 0.5).shifted(-size * 0.35, 0.0);
            scene.text(value.number(), beside, Align::Right, Ink::regular(size * 0.85, palette.muted));
        }
    }

    /// A line from the queen to each square that she takes, and under the board, any arc as it is written.
    fn draw_attack(&self, scene: &mut Scene, look: &BoardLook) {
        let Some((from, to)) = look.arrow else { return };
        let (source, target) = if look.is_arc { (to, from) } else { (from, to) };
        let pen = Pen::new((self.side * 0.05).max(2.0), scene.palette.choice);
        if let Some(row) = look.vars[source].value() {
            let start = self.square(source, row).centre();
            for value in look.vars[target].struck.into_iter().chain(look.vars[target].value()) {
                let end = self.square(target, value).centre();
                let short = (end - start).unit() * (self.side * 0.34);
                let ends = vec![start + short, (start + short).towards(end - short, look.phase)];
                if look.is_arc { scene.line(ends, pen) } else { scene.arrow(ends, (self.side * 0.2).max(7.0), pen) }
            }
        }
        if look.is_arc {
            let [start, end] = [from, to].map(|var| self.column(var).at(0.5, 1.0).shifted(0.0, self.heading * 0.3));
            scene.arrow(
                vec![start, start.towards(end, look.phase)],
                self.heading * 0.35,
                Pen { width: self.heading * 0.1, ..pen },
            );
        }
    }

    /// A line between each two queens that attack each other, and a number on each square of the one that moves.
    fn draw_conflicts(&self, scene: &mut Scene, look: &BoardLook) {
        let palette = scene.palette;
        let queen = |var| Some(self.square(var, look.vars[var].value()?).centre());
        let lines: Vec<[Point; 2]> =
            look.broken.iter().filter_map(|arc| Some([queen(arc.var)?, queen(arc.link.other?)?])).collect();
        for &line in &lines {
            scene.line(line, Pen::new((self.side * 0.06).max(2.0), palette.loss));
        }
        let Some((var, costs)) = &look.costs else { return };
        let fewest = costs.iter().map(|&(_, cost)| cost).min();
        for &(value, cost) in costs {
            let square = self.square(*var, value);
            let color = if Some(cost) == fewest { palette.gain } else { palette.ink };
            DomainValue { look: &look.vars[*var], value, is_present: true }
                .draw_mark(scene, square.grown(-self.side * 0.08));
            if look.vars[*var].value() != Some(value) {
                // A line between two other queens may pass through the square, and must not strike the number out.
                if lines.iter().any(|&line| passes_through(line, square)) {
                    scene.disc(square.centre(), self.side * 0.34, palette.card);
                }
                scene.text(cost, square.centre(), Align::Centre, Ink::bold(self.type_size(0.58), color));
            }
        }
    }

    /// Draws a dot on a square where the queen can stand. On any other, names the queen that attacks it.
    fn draw_square(&self, scene: &mut Scene, square: Area, domain_value: &DomainValue, attacker: Option<String>) {
        let palette = scene.palette;
        let has_bit = scene.shows_bits && self.side >= 34.0 && !self.is_for_back_row;
        let centre = square.at(0.5, if has_bit { 0.4 } else { 0.5 });
        let color = tone(&palette, domain_value.look, domain_value.value);
        let is_struck = domain_value.look.struck.contains(domain_value.value);
        let faded = if is_struck { color } else { palette.muted };
        let has_room_for_name = self.side >= if self.is_for_back_row { NARROWEST_NAMED } else { 22.0 };
        if domain_value.is_present && domain_value.look.doomed.contains(domain_value.value) {
            scene.outline(
                Area::around(centre, self.side * 0.3, self.side * 0.3),
                self.side * 0.15,
                Pen::new(self.side * 0.06, color),
            );
        } else if domain_value.is_present {
            scene.disc(centre, self.side * if self.is_for_back_row { 0.2 } else { 0.15 }, color);
        } else if is_struck && self.is_for_back_row {
            let reach = self.type_size(0.7);
            scene.fill(Area::around(centre, reach, reach), 3.0, color);
            scene.cross(centre, reach * 0.26, Pen::new(reach * 0.14, palette.card));
        } else if has_room_for_name && let Some(name) = attacker {
            let ink = if is_struck { Ink::bold(self.side * 0.4, faded) } else { Ink::regular(self.side * 0.36, faded) };
            let ink = Ink { size: ink.size.max(if self.is_for_back_row { LEGIBLE } else { 12.0 }), ..ink };
            scene.text(&name, centre, Align::Centre, ink.fitted(&name, self.side * 0.88));
        } else if is_struck || has_room_for_name {
            scene.cross(centre, self.side * 0.2, Pen::new((self.side * 0.05).max(1.5), faded));
        }
        if has_bit {
            let height = (self.side * 0.2).max(11.0);
            domain_value.draw_bit(
                scene,
                Area::around(square.at(0.5, 0.96).shifted(0.0, -height * 0.6), height * 1.2, height),
                true,
            );
        }
        domain_value.draw_mark(scene, square.grown(-self.side * 0.08));
        if domain_value.look.highlight == Highlight::Related && domain_value.is_present {
            scene.outline(
                Area::around(centre, self.side * 0.4, self.side * 0.4),
                self.side * 0.2,
                Pen::new(1.0, palette.choice),
            );
        }
    }
}

/// A crown of five points on a base.
fn draw_queen(scene: &mut Scene, area: Area, color: Color) {
    let tips = [(0.06, 0.3), (0.27, 0.16), (0.5, 0.1), (0.73, 0.16), (0.94, 0.3)];
    let mut outline = vec![area.at(0.22, 0.78)];
    for (index, &(x, y)) in tips.iter().enumerate() {
        outline.push(area.at(x, y));
        if index + 1 < tips.len() {
            outline.push(area.at(0.275 + 0.15 * index as f32, 0.55));
        }
        scene.disc(area.at(x, y), area.width * 0.065, color);
    }
    outline.push(area.at(0.78, 0.78));
    scene.polygon(outline, color);
    scene.fill(Area::around(area.at(0.5, 0.88), area.width * 0.66, area.height * 0.12), area.width * 0.03, color);
}

/// Whether a line between two queens, which are in different columns, crosses the middle of the square.
fn passes_through([from, to]: [Point; 2], square: Area) -> bool {
    let share = (square.centre().x - from.x) / (to.x - from.x);
    (0.0..=1.0).contains(&share) && square.contains(from.towards(to, share))
}
