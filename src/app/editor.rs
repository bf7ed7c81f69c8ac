//! The Edit view. Its puzzle is its own: opening something else or closing the window never loses unsaved work.

use super::action::{Action, Actions};
use super::dialogs::Dialog;
use super::generate_form::GenerateForm;
use super::jobs::Job;
use super::notice::Notice;
use super::platform::Deadline;
use super::saving::{Payload, Saving};
use super::widgets::{self, BoardInput, BoardWidget, choice, number_field, primary};
use crate::figure::{BoardLook, Role};
use crate::puzzle::formats::{self, pairs_text};
use crate::puzzle::{Cell, Clue, MAX_SIZE, MIN_SIZE, Puzzle, Sign};
use crate::study::diagnosis::{Diagnosis, Finding};
use crate::study::generator::grade;
use crate::trace::files::PuzzleForm;
use egui::{Button, RichText, ScrollArea, Ui};

pub struct Editor {
    puzzle: Puzzle,
    undo: Vec<Puzzle>,
    redo: Vec<Puzzle>,
    unsaved: bool,
    diagnosis: Result<(Finding, String), Box<Diagnosis>>,
    board: BoardWidget,
    form: PuzzleForm,
    wish: GenerateForm,
}

impl Editor {
    pub fn new(draft: Option<&str>) -> Self {
        let draft = draft.and_then(|text| formats::read(text, Default::default()).ok()?.puzzles.pop());
        let (unsaved, puzzle) = (draft.is_some(), draft.unwrap_or_else(|| Puzzle::from_clues(4, [])));
        let (diagnosis, board) = (Err(Box::new(Diagnosis::new(&puzzle))), BoardWidget::for_editing());
        Self {
            puzzle,
            undo: Vec::new(),
            redo: Vec::new(),
            unsaved,
            diagnosis,
            board,
            form: PuzzleForm::Pairs,
            wish: GenerateForm::default(),
        }
    }

    pub fn draft(&self) -> Option<String> {
        self.unsaved.then(|| pairs_text(&self.puzzle))
    }

    pub fn mark_saved(&mut self) {
        self.unsaved = false;
    }

    /// Takes the open puzzle, unless there is unsaved work.
    pub fn offer(&mut self, puzzle: &Puzzle) {
        if !self.unsaved {
            self.set(puzzle.clone());
            self.unsaved = false;
        }
    }

    fn set(&mut self, puzzle: Puzzle) -> Puzzle {
        (self.diagnosis, self.unsaved) = (Err(Box::new(Diagnosis::new(&puzzle))), true);
        std::mem::replace(&mut self.puzzle, puzzle)
    }

    /// A change that can be undone.
    pub fn replace(&mut self, puzzle: Puzzle) {
        if puzzle != self.puzzle {
            let old = self.set(puzzle);
            self.undo.push(old);
            self.redo.clear();
        }
    }

    pub fn travel(&mut self, forward: bool) {
        if let Some(puzzle) = if forward { self.redo.pop() } else { self.undo.pop() } {
            let old = self.set(puzzle);
            if forward { self.undo.push(old) } else { self.redo.push(old) }
        }
    }

    fn edit(&mut self, size: usize, kept: impl Fn(&Clue) -> bool, added: Option<Clue>) {
        self.replace(Puzzle::from_clues(size, self.puzzle.clues().filter(kept).chain(added)));
    }

    fn apply(&mut self, input: BoardInput) {
        let size = self.puzzle.size();
        let elsewhere = |cell: Cell| move |clue: &Clue| !matches!(*clue, Clue::Given(given, _) if given == cell);
        match input {
            BoardInput::Value(cell, value) => self.edit(size, elsewhere(cell), Some(Clue::Given(cell, value))),
            BoardInput::Clear(cell) => self.edit(size, elsewhere(cell), None),
            BoardInput::Gap(a, b) => {
                let less = Sign { less: a.min(b), greater: a.max(b) };
                let has = |sign| self.puzzle.signs().contains(&sign);
                let next = if has(less.reversed()) {
                    None
                } else if has(less) {
                    Some(less.reversed())
                } else {
                    Some(less)
                };
                self.edit(
                    size,
                    |&clue| clue != Clue::Sign(less) && clue != Clue::Sign(less.reversed()),
                    next.map(Clue::Sign),
                );
            }
            BoardInput::Cell(_) => {}
        }
    }

    pub fn generate(&mut self, form: GenerateForm) -> Action {
        // Asking again gives another puzzle.
        self.wish = form;
        self.wish.seed += 1;
        Action::Start(Job::generate(form.generator()))
    }

    pub fn save_action(&self) -> Action {
        let name =
            format!("puzzle-{0}x{0}.{1}", self.puzzle.size(), if self.form == PuzzleForm::Ron { "ron" } else { "txt" });
        match self.form.write(std::slice::from_ref(&self.puzzle), None) {
            Ok(_) => Action::Save(Saving::new(name, Payload::Puzzle(self.puzzle.clone(), self.form))),
            Err(cause) => Action::Tell(Notice::error(format!("Not saved: {cause}."))),
        }
    }

    /// Returns whether the diagnosis is still under way.
    pub fn work(&mut self, deadline: Deadline) -> bool {
        if let Err(diagnosis) = &mut self.diagnosis
            && let Some(finding) = deadline.until(|| diagnosis.advance(64))
        {
            let detail = match finding {
                Finding::One => match grade(&self.puzzle) {
                    Some(inference) => format!("{} with MRV solves it with no backtrack.", inference.name()),
                    None => "Even GAC with MRV has to backtrack.".to_owned(),
                },
                _ => finding.detail(),
            };
            self.diagnosis = Ok((finding, detail));
        }
        self.diagnosis.is_err()
    }

    fn look(&self) -> BoardLook {
        let mut look = BoardLook::of_puzzle(&self.puzzle);
        match &self.diagnosis {
            Ok((Finding::Several(cells), _)) => cells.iter().for_each(|&cell| look.cells[cell].role = Role::Acting),
            Ok((Finding::None(clues), _)) => clues.iter().for_each(|&clue| match clue {
                Clue::Given(cell, _) => look.cells[cell].role = Role::Suffering,
                Clue::Sign(sign) => look.signs.push((sign.less, sign.greater)),
            }),
            _ => {}
        }
        look
    }

    pub fn show(&mut self, ui: &mut Ui, open: &Puzzle, actions: &mut Actions) {
        widgets::page(ui, |ui, mut area| {
            let side = area.cut_right((area.width - area.height).clamp(330.0, 440.0), 14.0);
            let (layout, inputs) = self.board.interact(ui, area, self.puzzle.size());
            let (size, before) = (self.puzzle.size(), self.undo.len());
            inputs.into_iter().for_each(|input| self.apply(input));
            self.board.paint(ui, &layout, &self.puzzle, self.look());
            let inner = widgets::card(ui, side, "");
            widgets::within(ui, inner.inset(4.0, 6.0), |ui| {
                ScrollArea::vertical().show(ui, |ui| self.controls(ui, open, actions))
            });
            if size != self.puzzle.size() || before != self.undo.len() {
                ui.ctx().request_repaint();
            }
        });
    }

    fn controls(&mut self, ui: &mut Ui, open: &Puzzle, actions: &mut Actions) {
        let palette = widgets::palette(ui);
        ui.spacing_mut().item_spacing.y = 9.0;
        let (headline, detail, color) = match &self.diagnosis {
            Ok((finding @ Finding::One, detail)) => (finding.headline(), detail.as_str(), palette.gain),
            Ok((finding @ Finding::None(_), detail)) => (finding.headline(), detail.as_str(), palette.loss),
            Ok((finding, detail)) => (finding.headline(), detail.as_str(), palette.choice),
            Err(_) => ("Solving…", "You can go on editing.", palette.muted),
        };
        ui.label(widgets::bold(headline).size(26.0).color(widgets::color(color)));
        ui.allocate_ui(egui::vec2(ui.available_width(), 66.0), |ui| {
            ui.set_min_height(66.0);
            ui.label(RichText::new(detail).size(17.0));
        });
        ui.horizontal_wrapped(|ui| {
            actions.extend(
                primary(ui, "Replay this puzzle")
                    .then(|| Action::ReplayPuzzle("Your puzzle".to_owned(), self.puzzle.clone().into())),
            );
            for (name, forward, possible) in
                [("Undo", false, !self.undo.is_empty()), ("Redo", true, !self.redo.is_empty())]
            {
                if ui.add_enabled(possible, Button::new(name)).clicked() {
                    self.travel(forward);
                }
            }
        });
        ui.separator();
        ui.label("Click a cell and type its value; Delete clears it. Click a gap to cycle its sign, or press Shift and an arrow.");
        ui.horizontal_wrapped(|ui| {
            ui.label("New blank board");
            if let Some(size) = widgets::segmented(ui, (3..=9).map(|size| (size, size.to_string())), None) {
                self.edit(size, |_| false, None);
            }
        });
        ui.horizontal_wrapped(|ui| {
            let mut size = self.puzzle.size();
            if number_field(ui, "Size", &mut size, MIN_SIZE..=MAX_SIZE) {
                let fits = |clue: &Clue| match *clue {
                    Clue::Given(cell, value) => cell.is_on(size) && value.number() <= size,
                    Clue::Sign(sign) => sign.less.is_on(size) && sign.greater.is_on(size),
                };
                self.edit(size, fits, None);
            }
            if ui.add_enabled(*open != self.puzzle, Button::new("Take the open puzzle")).clicked() {
                self.replace(open.clone());
            }
        });
        actions.extend(ui.button("Generate a puzzle…").clicked().then_some(Action::Ask(Dialog::Generate(self.wish))));
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.label("As");
            choice(ui, PuzzleForm::ALL.map(|form| (form, form.name())), &mut self.form);
        });
        ui.horizontal_wrapped(|ui| {
            actions.extend(ui.button("Save the puzzle…").clicked().then(|| self.save_action()));
            if ui.button("Copy as text").clicked() {
                let copied =
                    self.form.write(std::slice::from_ref(&self.puzzle), None).map(|text| ui.ctx().copy_text(text));
                let done = |()| Notice::info("The puzzle is on the clipboard.");
                actions.push(Action::Tell(
                    copied.map_or_else(|cause| Notice::error(format!("Not copied: {cause}.")), done),
                ));
            }
        });
        if self.unsaved {
            ui.label(RichText::new("Not saved to a file. It stays here, also after you close the window.").weak());
        }
    }
}
