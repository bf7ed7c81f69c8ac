//! A handout with a table to fill in, and its key, made from the real trace. Pages are A4 landscape.

use super::Page;
use super::conventions::conventions;
use super::pdf::Pdf;
use crate::figure::{Align, Area, BoardLook, Drawing, Ink, Palette, Pen, Scene, Stage};
use crate::input::printable;
use crate::problem::Problem;
use crate::replay::DomainTable;
use crate::trace::{Inference, Outcome, Strategy, Trace, VarOrder};
use crate::words::{join, number};
use std::ops::Range;

const PALETTE: Palette = Palette::PRINT;
const ROWS_PER_PAGE: usize = 24;
const MOST_SIZE: usize = 7;
const MOST_VARS: usize = MOST_SIZE * MOST_SIZE;

pub struct Worksheets {
    handout: Pdf,
    key: Pdf,
}

impl Default for Worksheets {
    fn default() -> Self {
        Self { handout: Pdf::new(), key: Pdf::new() }
    }
}

impl Worksheets {
    /// More than anyone would do by hand.
    pub const MOST_NODES: u64 = 120;
    /// Enough to record `MOST_NODES` nodes on any board that fits a sheet.
    pub const EVENTS: crate::trace::Step = 100_000;

    /// For a problem that has no title.
    pub fn title(problem: &Problem) -> String {
        problem.board().map_or("Worksheet".to_owned(), |puzzle| format!("{} worksheet", puzzle.kind()))
    }

    /// Refuses a strategy whose answer a student cannot work out from the sheet.
    pub fn check(strategy: Strategy, size: usize) -> Result<(), String> {
        if strategy.local.is_some() {
            return Err("min-conflicts makes random choices, so it has no one answer".to_owned());
        }
        if strategy.order == VarOrder::Wdeg || strategy.ties.is_some() {
            return Err("wdeg and random ties cannot be followed by hand: use naive, mrv or mrv-degree".to_owned());
        }
        if size > MOST_SIZE {
            return Err(format!("a worksheet's table has room for boards up to {MOST_SIZE}×{MOST_SIZE}"));
        }
        Ok(())
    }

    pub fn add(&mut self, trace: &Trace, title: &str) -> Result<(), String> {
        let (strategy, nodes) = (trace.strategy.unwrap_or_default(), trace.counts().nodes);
        Self::check(strategy, trace.problem.board().map_or(0, |puzzle| puzzle.size()))?;
        if trace.csp().unknowns() > MOST_VARS {
            return Err(format!("a worksheet's table has room for {MOST_VARS} variables"));
        }
        if nodes > Self::MOST_NODES || trace.outcome == Outcome::Limit {
            let most = Self::MOST_NODES;
            return Err(format!(
                "{strategy} takes over {most} nodes here, too many to do by hand: choose an easier puzzle or a stronger strategy"
            ));
        }
        let table = DomainTable::new(trace, 0..=nodes);
        let letters = |&var: &_| {
            trace.problem.values(trace.csp().declared[var]).map(|value| value.chars().count()).sum::<usize>()
        };
        let widest = (14.0 + 5.5 * table.columns.iter().map(letters).max().unwrap_or(0) as f32).min(230.0);
        let per_page =
            table.columns.len().div_ceil(table.columns.len().div_ceil((690.0 / widest) as usize).max(1)).max(1);
        for (pdf, is_key) in [(&mut self.handout, false), (&mut self.key, true)] {
            let title = if is_key { format!("Key: {title}") } else { title.to_owned() };
            pdf.add(&front(trace, &title, is_key));
            // Whole pages of rows, so that the table's length gives nothing away.
            for first_row in (0..table.rows.len()).step_by(ROWS_PER_PAGE) {
                for first in (0..table.columns.len()).step_by(per_page) {
                    let (mut page, area) = sheet(&title, is_key);
                    let columns = first..(first + per_page).min(table.columns.len());
                    grid(
                        &mut page.scene,
                        area,
                        &trace.problem,
                        &table,
                        columns,
                        first_row,
                        is_key.then_some(strategy.inference),
                    );
                    pdf.add(&page);
                }
            }
        }
        Ok(())
    }

    /// The handout and the key.
    pub fn finish(self) -> Result<[Vec<u8>; 2], String> {
        Ok([self.handout.finish()?, self.key.finish()?])
    }
}

fn sheet(title: &str, is_key: bool) -> (Page, Area) {
    let (mut page, mut area) = Page::new(842.0, 595.0, 36.0, title.to_owned(), PALETTE);
    let mut top = area.cut_top(22.0, 14.0);
    if !is_key {
        let name = top.cut_right(240.0, 16.0);
        page.scene.text("Name", name.at(0.0, 0.5), Align::Left, Ink::regular(11.0, PALETTE.muted));
        page.scene.line([name.at(0.16, 0.8), name.at(1.0, 0.8)], Pen::new(0.6, PALETTE.ink));
    }
    page.scene.label(title, top, Align::Left, Ink::bold(17.0, PALETTE.ink));
    (page, area)
}

fn front(trace: &Trace, title: &str, is_key: bool) -> Page {
    let (mut page, mut area) = sheet(title, is_key);
    let look = if is_key && trace.outcome == Outcome::Solved {
        BoardLook::of_position(
            &trace.events.first_where(|board| board.counts.solutions > 0).unwrap_or(trace.events.seek(0)),
        )
    } else {
        BoardLook::of_problem(&trace.problem)
    };
    let mut left = area.cut_left(360.0, 30.0);
    let board = left.cut_top(if let Problem::Typed(_) = *trace.problem { 330.0 } else { 380.0 }, 6.0);
    Stage::new(board, &trace.problem, Drawing::Usual).draw(&mut page.scene, &trace.problem, &look);
    if let Problem::Typed(typed) = &*trace.problem {
        // The picture may cut a constraint short, so all stand here in full.
        let texts = typed.constraints.iter().map(|constraint| constraint.text.as_str());
        let text = format!("Constraints: {}.", join(texts, ";  "));
        page.scene.paragraph(&text, left, Ink::regular(11.0, PALETTE.ink));
    }
    let counts = trace.counts();
    let answer = |count: u64| if is_key { number(count) } else { "______".to_owned() };
    let totals = format!("Assignments: {}     Backtracks: {}", answer(counts.nodes), answer(counts.backtracks));
    let (plain, bold) = (Ink::regular(12.5, PALETTE.ink), Ink::bold(12.5, PALETTE.ink));
    area.cut_top(14.0, 0.0);
    for (lead, text) in conventions(trace) {
        let used = page.scene.paragraphs(&[&[(&lead, bold), (&text, plain)]], area);
        area.cut_top(used, 9.0);
    }
    page.scene.label(&totals, area.cut_top(44.0, 0.0), Align::Left, Ink::bold(14.0, PALETTE.ink));
    if is_key && trace.outcome == Outcome::Unsolvable {
        page.scene.label(
            &format!("The {} has no solution.", trace.problem.whole()),
            area.cut_top(20.0, 0.0),
            Align::Left,
            bold,
        );
    }
    page
}

/// A key names its inference, which says how much of each row is fixed by the conventions.
fn grid(
    scene: &mut Scene,
    mut area: Area,
    problem: &Problem,
    table: &DomainTable,
    columns: Range<usize>,
    first_row: usize,
    key: Option<Inference>,
) {
    let (labels, results) =
        (area.cut_left(if problem.board().is_some() { 60.0 } else { 80.0 }, 0.0), area.cut_right(32.0, 0.0));
    let (pen, heading) = (Pen::new(0.5, PALETTE.edge), Ink::bold(9.0, PALETTE.ink));
    let write = |scene: &mut Scene, tile: Area, text: &str, ink: Ink, shaded: bool| {
        scene.rect(tile, 0.0, if shaded { PALETTE.wash(PALETTE.ink) } else { PALETTE.card }, pen);
        scene.text(printable(text), tile.centre(), Align::Centre, ink.fitted(text, tile.width - 3.0));
    };
    for line in 0..=ROWS_PER_PAGE {
        let tile = |area: Area, column, columns| area.tile(column, columns, line, ROWS_PER_PAGE + 1);
        let row = line.checked_sub(1).and_then(|line| table.rows.get(first_row + line)).filter(|_| key.is_some());
        let (label, result) = match row {
            _ if line == 0 => ("after", "dead?"),
            Some(row) => (row.label.as_str(), if row.dead_end { "yes" } else { "" }),
            None => (if first_row + line == 1 { "start" } else { "" }, ""),
        };
        write(scene, tile(labels, 0, 1), label, heading, line == 0);
        write(scene, tile(results, 0, 1), result, heading, line == 0);
        let fixed =
            row.filter(|row| key != Some(Inference::Bt) && !(row.dead_end && key.is_some_and(Inference::cascades)));
        for (place, column) in columns.clone().enumerate() {
            let (text, marked) = match fixed.map(|row| &row.entries[column]) {
                Some(entry) => (entry.text(problem, " ", "∅"), entry.changed),
                None => (if line == 0 { problem.name(table.columns[column]) } else { String::new() }, line == 0),
            };
            write(
                scene,
                tile(area, place, columns.len()),
                &text,
                if marked { heading } else { Ink::regular(9.0, PALETTE.muted) },
                marked,
            );
        }
    }
}
