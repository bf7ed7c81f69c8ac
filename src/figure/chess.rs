//! Queens on a chessboard. A column is a queen's domain, and a pruned square names the queen that attacks it.

use super::domain_value::{DomainValue, tone};
use super::frame::{accent, assigned_tone, badge, draw_cursor, draw_highlight, draw_tags};
use super::{Align, Area, BoardLook, Color, Content, Highlight, Ink, Pen, Point, Scene};
use crate::csp::{Domain, Value, Var, Vars};
use crate::problem::Problem;

pub struct ChessLayout {
    count: usize,
    board: Area,
    pub side: f32,
    /// The height of the strip that holds the queens' names.
    heading: f32,
}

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
        Self { count, board: whole, side, heading }
    }

    pub fn column(&self, var: Var) -> Area {
        self.board.tile(var.slot(), self.count, 0, 1)
    }

    pub fn square(&self, var: Var, value: Value) -> Area {
        self.board.tile(var.slot(), self.count, value.index(), self.count)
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
        scene.outline(self.board, 0.0, Pen::new(1.5, palette.muted));
        self.draw_names(scene, problem, look);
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
                draw_queen(scene, square.grown(-self.side * 0.12), color);
                if self.side >= 40.0 && depth > 0 {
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
            // A queen's count of conflicts goes on her own square, and any other tag on her column.
            let tagged = match column.value() {
                Some(value) if column.broken > 0 => self.square(var, value).grown(-self.side * 0.15),
                _ => self.column(var).inset(weight * 0.1, 0.0),
            };
            draw_tags(scene, tagged, weight, column);
        }
        if let Some(var) = look.cursor {
            draw_cursor(scene, self.column(var).union(self.head(var)).grown(2.0), self.side);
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
        for (from, to) in look.broken.iter().filter_map(|arc| queen(arc.var).zip(queen(arc.link.other?))) {
            scene.line([from, to], Pen::new((self.side * 0.06).max(2.0), palette.loss));
        }
        let Some((var, costs)) = &look.costs else { return };
        let fewest = costs.iter().map(|&(_, cost)| cost).min();
        for &(value, cost) in costs {
            let square = self.square(*var, value);
            let color = if Some(cost) == fewest { palette.gain } else { palette.ink };
            DomainValue { look: &look.vars[*var], value, is_present: true }
                .draw_mark(scene, square.grown(-self.side * 0.08));
            if look.vars[*var].value() != Some(value) {
                scene.text(cost, square.centre(), Align::Centre, Ink::bold(self.side * 0.58, color));
            }
        }
    }

    /// Draws a dot on a square where the queen can stand. On any other, names the queen that attacks it.
    fn draw_square(&self, scene: &mut Scene, square: Area, domain_value: &DomainValue, attacker: Option<String>) {
        let palette = scene.palette;
        let has_bit = scene.shows_bits && self.side >= 34.0;
        let centre = square.at(0.5, if has_bit { 0.4 } else { 0.5 });
        let color = tone(&palette, domain_value.look, domain_value.value);
        let is_struck = domain_value.look.struck.contains(domain_value.value);
        let faded = if is_struck { color } else { palette.muted };
        let has_room_for_name = self.side >= 22.0;
        if domain_value.is_present && domain_value.look.doomed.contains(domain_value.value) {
            scene.outline(
                Area::around(centre, self.side * 0.3, self.side * 0.3),
                self.side * 0.15,
                Pen::new(self.side * 0.06, color),
            );
        } else if domain_value.is_present {
            scene.disc(centre, self.side * 0.15, color);
        } else if has_room_for_name && let Some(name) = attacker {
            let ink = if is_struck { Ink::bold(self.side * 0.4, faded) } else { Ink::regular(self.side * 0.36, faded) };
            let ink = Ink { size: ink.size.max(12.0), ..ink };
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
