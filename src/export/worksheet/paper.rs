//! Sheets and keys as upright pages. A sheet starts a page, and keys follow each other.

use super::grid::{self, height_of, small_print};
use super::{PALETTE, Paper, draw_picture, draw_tree, legend, picture_side, tied};
use crate::export::pdf::Pdf;
use crate::export::{MissingCharacters, Page};
use crate::figure::tags::Role;
use crate::figure::{Align, Area, Ink, Pen, Scene};
use crate::worksheet::{Exercise, PrintedTable};

const MARGIN: f32 = 36.0;
const TOTALS_ROW: f32 = 22.0;

/// How many of the short questions stand side by side.
fn totals_abreast(exercise: &Exercise) -> usize {
    let totals = &exercise.key.totals;
    let has_long_question = totals.iter().any(|&(question, _)| exercise.question(question).chars().count() > 24);
    totals.len().clamp(1, if has_long_question { 2 } else { 4 })
}

pub struct PdfSheets {
    pdf: Pdf,
    missing: MissingCharacters,
    paper: Paper,
    page: Option<Page>,
    /// What is left of that page.
    rest: Area,
    /// The latest heading, which is repeated on a page that continues the one before.
    title: String,
}

impl PdfSheets {
    pub fn new(paper: Paper) -> Self {
        Self {
            pdf: Pdf::new(),
            missing: MissingCharacters::default(),
            paper,
            page: None,
            rest: Area::default(),
            title: String::new(),
        }
    }

    fn new_page(&mut self) {
        let (width, height) = if self.paper == Paper::A4 { (595.0, 842.0) } else { (612.0, 792.0) };
        let (page, area) = Page::new(width, height, MARGIN, self.title.clone(), PALETTE);
        if let Some(full) = self.page.replace(page) {
            self.missing.add(&full.scene);
            self.pdf.add(&full);
        }
        self.rest = area;
    }

    fn scene(&mut self) -> &mut Scene {
        &mut self.page.as_mut().expect("a heading has started a page").scene
    }

    /// Goes on to another page unless `height` is left on this one.
    fn make_room(&mut self, height: f32) {
        if self.rest.height < height {
            self.new_page();
            let row = self.rest.cut_top(14.0, 6.0);
            let text = format!("{}, continued", self.title);
            self.scene().label(&text, row, Align::Left, Ink::regular(10.0, PALETTE.muted));
        }
    }

    fn heading(&mut self, title: String, size: f32, clearance: f32) {
        let mut row = self.rest.cut_top(size * 1.3, 6.0);
        row.cut_right(clearance, 0.0);
        let ink = Ink::bold(size, PALETTE.ink);
        let ink = Ink { size: ink.fitted(&title, row.width).size.max(10.0), ..ink };
        self.scene().tagged(Role::Heading, |scene| scene.label(&title, row, Align::Left, ink));
        if let Some(page) = &mut self.page {
            page.title.clone_from(&title);
        }
        self.title = title;
    }

    pub fn finish(mut self) -> (Vec<u8>, MissingCharacters) {
        self.new_page();
        (self.pdf.finish(), self.missing)
    }

    pub fn sheet(&mut self, exercise: &Exercise) {
        self.new_page();
        if let Some(student) = &exercise.student {
            self.heading(exercise.title.clone(), 16.0, 0.0);
            // The student's name comes last, so that it is the one which each further page repeats.
            self.heading(student.clone(), 13.0, 0.0);
        } else {
            let name = self.rest.top_strip(20.0).cut_right(190.0, 0.0);
            self.scene().text("Name", name.at(0.0, 0.5), Align::Left, Ink::regular(10.0, PALETTE.muted));
            self.scene().line([name.at(0.17, 0.8), name.at(1.0, 0.8)], Pen::new(0.6, PALETTE.ink));
            self.heading(exercise.title.clone(), 16.0, 200.0);
        }
        self.picture_and_rules(exercise);

        let totals = TOTALS_ROW * exercise.key.totals.len().div_ceil(totals_abreast(exercise)) as f32;
        if exercise.tree.is_some() {
            self.make_room(260.0);
            let room = self.rest.cut_top(self.rest.height - totals - 4.0, 4.0);
            self.scene().outline(room, 4.0, Pen::new(0.5, PALETTE.edge));
            self.scene().disc(room.at(0.5, 0.0).shifted(0.0, 14.0), 3.0, PALETTE.ink);
        } else {
            self.grid(&exercise.grid(), false, totals);
        }
        self.totals(exercise, false);
    }

    /// The rules stand beside the picture, and go on under it.
    fn picture_and_rules(&mut self, exercise: &Exercise) {
        let side = picture_side(exercise);
        let picture = Area::new(self.rest.x, self.rest.y, side, side);
        draw_picture(self.scene(), picture, exercise);
        let mut is_beside = true;
        for (heading, text) in &exercise.rules {
            let lead = format!("{heading}. ");
            let text = tied(text);
            let runs = [(lead.as_str(), Ink::bold(9.0, PALETTE.ink)), (text.as_str(), Ink::regular(9.0, PALETTE.ink))];
            is_beside &= self.rest.y < picture.bottom() + 4.0;
            if is_beside && height_of(self.rest.width - side - 14.0, &runs) > picture.bottom() + 60.0 - self.rest.y {
                self.rest.cut_top((picture.bottom() - self.rest.y).max(0.0), 6.0);
                is_beside = false;
            }
            let indent = if is_beside { side + 14.0 } else { 0.0 };
            let height = height_of(self.rest.width - indent, &runs);
            self.make_room(height);
            let mut place = self.rest.cut_top(height + 1.0, 2.5);
            place.cut_left(indent, 0.0);
            small_print(self.scene(), place, &runs);
        }
        self.rest.cut_top(if is_beside { (picture.bottom() - self.rest.y).max(0.0) } else { 0.0 }, 8.0);
    }

    pub fn key(&mut self, exercise: &Exercise) {
        let needed = 74.0 + if exercise.tree.is_some() { 240.0 } else { 13.0 * exercise.key.rows.len() as f32 };
        if self.rest.height < needed.min(600.0) {
            self.new_page();
        }
        self.heading(format!("Key: {}", exercise.title_of_key()), 12.0, 0.0);
        let summary = tied(&exercise.summary);
        let runs = [(summary.as_str(), Ink::regular(9.0, PALETTE.ink))];
        let place = self.rest.cut_top(height_of(self.rest.width, &runs) + 1.0, 4.0);
        small_print(self.scene(), place, &runs);
        if let Some(step) = exercise.tree {
            let room = Area { height: self.rest.height.min(330.0), ..self.rest };
            let used = draw_tree(self.scene(), room, exercise, step);
            self.rest.cut_top(used, 4.0);
        }
        if let Some(legend) = legend(exercise) {
            let row = self.rest.cut_top(10.0, 4.0);
            self.scene().label(legend, row, Align::Left, Ink::regular(8.0, PALETTE.muted));
        }
        self.grid(&exercise.grid(), true, 0.0);
        self.totals(exercise, true);
        self.rest.cut_top(14.0, 0.0);
    }

    /// What stands before the first key: the seed of the set, and a page with a line for each sheet.
    pub fn start_key(&mut self, seed: Option<&str>, summary: Option<&PrintedTable>) {
        self.new_page();
        if let Some(seed) = seed {
            let row = self.rest.cut_top(12.0, 6.0);
            self.scene().label(seed, row, Align::Left, Ink::regular(9.0, PALETTE.ink));
        }
        if let Some(summary) = summary {
            self.heading("Key: summary".to_owned(), 16.0, 0.0);
            self.grid(summary, true, 0.0);
            self.rest = Area::default();
        }
    }

    /// A narrow table stands in several blocks abreast, if that saves a page. `reserved` is kept free under it.
    fn grid(&mut self, grid: &PrintedTable, is_key: bool, reserved: f32) {
        let needs = grid::needs(grid, is_key);
        let most_abreast = ((self.rest.width + 8.0) / (needs.iter().sum::<f32>() + 8.0)).clamp(1.0, 4.0) as usize;
        let mut rows = grid.rows.len() + if is_key { 0 } else { grid.spare };
        let (least, usual) = if is_key { (13.0, 13.0) } else { (15.0, 22.0) };
        let fits = |abreast: usize, room: f32, rows: usize| room / (rows.div_ceil(abreast) + 1) as f32;
        let room = self.rest.height - reserved - 4.0;
        let is_roomy = |&abreast: &usize| fits(abreast, room, rows) >= usual && (!is_key || rows <= 8 * abreast);
        let abreast = (1..=most_abreast).find(is_roomy).unwrap_or(most_abreast);
        let block = |area: Area, index| {
            let whole = area.inset(-4.0, 0.0).tile(index, abreast, 0, 1).inset(4.0, 0.0);
            let stretch = whole.width / needs.iter().sum::<f32>();
            whole.columns(&needs.iter().map(|need| need * (stretch * 0.9).max(1.0)).collect::<Vec<_>>())
        };
        let least = (grid::text_height(grid, &block(self.rest, 0)) + 2.0).max(least);
        while rows > grid.rows.len() + 1 && fits(abreast, room, rows) < least {
            rows -= 1;
        }
        let height = fits(abreast, room, rows).clamp(least, usual.max(least * if is_key { 1.0 } else { 1.3 }));

        let mut next = 0;
        while next < rows {
            self.make_room(height * (rows - next + 1).min(4) as f32);
            let down = (((self.rest.height + 0.1) / height) as usize - 1).min((rows - next).div_ceil(abreast)).max(1);
            let top = self.rest.cut_top(height * (down + 1) as f32, 4.0);
            for index in 0..abreast.min((rows - next).div_ceil(down)) {
                let tiles = |line: usize| block(top.tile(0, 1, line, down + 1), index);
                let start = self.scene().shapes.len();
                grid::draw_headings(self.scene(), &tiles(0), grid);
                for line in 1..=down.min(rows - next) {
                    grid::draw_row(self.scene(), &tiles(line), grid.rows.get(next).map_or(&[], |row| row), is_key);
                    next += 1;
                    // Blocks abreast could be read across as well as down.
                    if abreast > 1 {
                        let beside = tiles(line)[0].at(0.0, 0.5).shifted(-0.8, 0.0);
                        self.scene().text(next, beside, Align::Right, Ink::regular(5.0, PALETTE.muted));
                    }
                }
                self.scene().tag_since(start, || Role::Table);
            }
        }
    }

    fn totals(&mut self, exercise: &Exercise, is_key: bool) {
        let totals = exercise.totals();
        let abreast = totals_abreast(exercise);
        let height = if is_key { 13.0 } else { TOTALS_ROW };
        for some in totals.chunks(abreast) {
            self.make_room(height - 1.0);
            let row = self.rest.cut_top(height, 0.0);
            for (index, (question, answer)) in some.iter().enumerate() {
                let mut tile = row.tile(index, abreast, 0, 1);
                let ink = Ink::regular(9.5, PALETTE.ink);
                self.scene().label(
                    question,
                    tile.cut_left((ink.width(question) + 1.0).min(tile.width * 0.7), 4.0),
                    Align::Left,
                    ink,
                );
                if is_key {
                    self.scene().label(
                        answer,
                        tile,
                        Align::Left,
                        Ink::bold(9.5, PALETTE.ink).fitted(answer, tile.width - 4.0),
                    );
                } else {
                    let line = tile.cut_left(tile.width.min(110.0) - 8.0, 0.0);
                    self.scene().line([line.at(0.0, 0.75), line.at(1.0, 0.75)], Pen::new(0.6, PALETTE.ink));
                }
            }
        }
    }
}
