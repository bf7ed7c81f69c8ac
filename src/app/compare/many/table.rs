//! The sortable table of a batch.

use crate::app::widgets;
use crate::compare::batch::ProblemRow;
use crate::compare::statistics::{Bounds, Contest};
use crate::figure::plots::Plot;
use crate::figure::{Align, Area, Ink};
use egui::{Role, ScrollArea, Sense, Ui, vec2};

const ROW: f32 = 23.0;
const TEXT: f32 = 15.0;
/// The width that a column of figures asks for.
const FIGURE: f32 = 90.0;

/// The columns are the problem, each strategy, and the ratio.
#[derive(Clone, Copy, Default)]
pub struct Table {
    column: usize,
    descending: bool,
}

fn ratio(plot: &Plot, row: &ProblemRow) -> Option<Bounds> {
    Contest::ratio(row, plot.columns, plot.measure)
}

impl Table {
    fn order(&self, plot: &Plot) -> Vec<usize> {
        let key = |index: usize| match self.column.checked_sub(1) {
            None => Some(index as f64),
            Some(column) if column < plot.names.len() => {
                plot.rows[index].amount(column, plot.measure).map(|amount| amount.value)
            }
            Some(_) => ratio(plot, &plot.rows[index])
                .map(|bounds| if bounds.high.is_finite() { bounds.high } else { bounds.low }),
        };
        // Runs with no figure yet stay at the bottom.
        let mut keyed: Vec<_> = (0..plot.rows.len())
            .map(|i| (key(i).map_or(f64::INFINITY, |k| if self.descending { -k } else { k }), i))
            .collect();
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        keyed.into_iter().map(|entry| entry.1).collect()
    }

    /// Gives the row that was clicked.
    pub fn show(&mut self, ui: &mut Ui, area: Area, plot: &Plot) -> Option<usize> {
        let mut inner = widgets::card(ui, area, "");
        let palette = widgets::palette(ui);
        let columns = plot.names.len() + 2;
        let head = inner.cut_top(ROW + 2.0, 2.0);
        let width = (head.width - 12.0).max(1.0);
        let longest = plot.rows.iter().map(|row| &row.name).max_by_key(|name| name.len());
        let name_need = longest.map_or(0.0, |name| Ink::regular(TEXT, palette.ink).width(name) + 8.0);
        let mut needs = vec![FIGURE; columns];
        needs[0] = name_need.clamp(FIGURE, 2.0 * FIGURE);
        let headings = ["problem"].into_iter().chain(plot.names.iter().map(String::as_str)).chain(["ratio"]);
        for (column, (name, tile)) in headings.zip(Area { width, ..head }.columns(&needs)).enumerate() {
            let response =
                widgets::sense(ui, tile, ("heading", column), Sense::click(), Role::Button, &format!("Sort by {name}"));
            if response.clicked() {
                self.descending = self.column == column && !self.descending;
                self.column = column;
            }
            let arrow = if self.column != column {
                ""
            } else if self.descending {
                " ↓"
            } else {
                " ↑"
            };
            let color = if (1..columns - 1).contains(&column) { palette.series(column - 1) } else { palette.ink };
            cell(
                ui,
                tile,
                column,
                &format!("{name}{arrow}"),
                Ink::bold(TEXT, color),
                response.hovered() || response.has_focus(),
            );
        }
        let order = self.order(plot);
        let mut chosen = None;
        widgets::within(ui, inner, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
                ui,
                ROW,
                order.len(),
                |ui, visible| {
                    for &index in &order[visible] {
                        let row = &plot.rows[index];
                        let amounts = (0..plot.names.len())
                            .map(|column| row.amount(column, plot.measure).map(|amount| amount.to_string()));
                        let figures = amounts
                            .chain([ratio(plot, row).map(|ratio| ratio.to_string())])
                            .map(|text| text.unwrap_or("–".to_owned()));
                        let texts: Vec<String> = [row.name.clone()].into_iter().chain(figures).collect();
                        let (rect, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::click());
                        response.widget_info(|| egui::WidgetInfo::labeled(Role::Link, true, texts.join(", ")));
                        let tiles = widgets::area(rect).columns(&needs);
                        let lit = response.hovered() || response.has_focus();
                        let ink = Ink::regular(TEXT, palette.ink);
                        let name = ink.tail_within(&row.name, tiles[0].width - 6.0);
                        for (column, text) in [&name].into_iter().chain(&texts[1..]).enumerate() {
                            cell(ui, tiles[column], column, text, ink, lit);
                        }
                        let response = if name == row.name { response } else { response.on_hover_text(&row.name) };
                        if response.clicked() {
                            chosen = Some(index);
                        }
                    }
                },
            );
        });
        chosen
    }
}

fn cell(ui: &Ui, tile: Area, column: usize, text: &str, ink: Ink, lit: bool) {
    widgets::draw(ui, tile, |scene| {
        if lit {
            scene.fill(tile, 0.0, scene.palette.wash(scene.palette.choice));
        }
        let ink = Ink { size: ink.fitted(text, tile.width - 6.0).size.max(11.0), ..ink };
        scene.label(text, tile.inset(2.0, 0.0), if column == 0 { Align::Left } else { Align::Right }, ink);
    });
}
