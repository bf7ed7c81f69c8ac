//! The Edit view, on the document's draft.

use super::action::{Action, Actions, Notice, Prompt};
use super::generate_form::GenerateForm;
use super::platform;
use super::widgets::{self, BoardInput, BoardWidget, choice, number_field, primary};
use crate::figure::{BoardLook, Role};
use crate::puzzle::{Boxes, Clue, MAX_SIZE, MIN_SIZE, Puzzle};
use crate::study::deadline::Deadline;
use crate::study::diagnosis::{Diagnosis, Finding};
use crate::study::document::Document;
use crate::study::draft::Draft;
use crate::study::generator::grade;
use crate::trace::files::PuzzleForm;
use egui::{Button, Checkbox, RichText, ScrollArea, TextEdit, Ui};

enum Examination {
    UnderWay(Box<Diagnosis>),
    /// With a line on it.
    Done(Finding, String),
}

pub struct Editor {
    /// The puzzle that was last examined.
    examined: Option<(Puzzle, Examination)>,
    board: BoardWidget,
    pub form: PuzzleForm,
    pub wish: GenerateForm,
}

impl Default for Editor {
    fn default() -> Self {
        Self { examined: None, board: BoardWidget::for_editing(), form: PuzzleForm::Pairs, wish: Default::default() }
    }
}

fn detail(finding: &Finding, puzzle: &Puzzle) -> String {
    match finding {
        Finding::One => match grade(puzzle) {
            Some(inference) => format!("{} with MRV solves it with no backtrack.", inference.name()),
            None => "Even GAC with MRV has to backtrack.".to_owned(),
        },
        _ => finding.detail(),
    }
}

fn is_typed_in_order(puzzle: &Puzzle) -> bool {
    puzzle.boxes().is_some() && puzzle.size() <= 9
}

impl Editor {
    pub fn generate(&mut self, form: GenerateForm) -> Action {
        // Asking again gives another puzzle.
        self.wish = form;
        self.wish.seed += 1;
        form.action()
    }

    /// Returns whether the diagnosis is still under way.
    pub fn work(&mut self, draft: &Draft, deadline: Deadline) -> bool {
        let puzzle = draft.puzzle();
        if self.examined.as_ref().is_none_or(|examined| examined.0 != *puzzle) {
            self.examined = Some((puzzle.clone(), Examination::UnderWay(Box::new(Diagnosis::new(puzzle)))));
        }
        if let Some((_, examination)) = &mut self.examined
            && let Examination::UnderWay(diagnosis) = examination
            && let Some(finding) = deadline.until(|| diagnosis.advance(64))
        {
            let detail = detail(&finding, puzzle);
            *examination = Examination::Done(finding, detail);
        }
        self.finding(puzzle).is_none()
    }

    fn finding(&self, puzzle: &Puzzle) -> Option<(&Finding, &str)> {
        match &self.examined {
            Some((examined, Examination::Done(finding, detail))) if examined == puzzle => Some((finding, detail)),
            _ => None,
        }
    }

    fn look(&self, puzzle: &Puzzle) -> BoardLook {
        let mut look = BoardLook::of_puzzle(puzzle);
        match self.finding(puzzle) {
            Some((Finding::Several(cells), _)) => {
                for &cell in cells {
                    look.cells[cell].role = Role::Acting;
                }
            }
            Some((Finding::None(clues), _)) => {
                for &clue in clues {
                    match clue {
                        Clue::Given(cell, _) => look.cells[cell].role = Role::Suffering,
                        Clue::Sign(sign) => look.signs.push((sign.less, sign.greater)),
                    }
                }
            }
            _ => {}
        }
        look
    }

    pub fn show(&mut self, ui: &mut Ui, document: &mut Document, actions: &mut Actions) {
        widgets::page(ui, |ui, mut area| {
            let side = area.cut_right((area.width - area.height).clamp(330.0, 440.0), 14.0);
            let draft = &mut document.draft;
            self.board.advances = is_typed_in_order(draft.puzzle());
            let (layout, inputs) = self.board.interact(ui, area, draft.puzzle().size());
            for input in inputs {
                match input {
                    BoardInput::Value(cell, value) => draft.set_given(cell, Some(value)),
                    BoardInput::Clear(cell) => draft.set_given(cell, None),
                    BoardInput::Gap(a, b) => draft.cycle_sign(a, b),
                    BoardInput::Sign(sign) => draft.set_sign(sign),
                    BoardInput::Cell(_) => {}
                }
            }
            self.board.paint(ui, &layout, draft.puzzle(), self.look(draft.puzzle()));
            let inner = widgets::card(ui, side, "");
            widgets::within(ui, inner.inset(4.0, 6.0), |ui| {
                ScrollArea::vertical().show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 9.0;
                    self.verdict(ui, document.draft.puzzle());
                    changing(ui, document, actions);
                    self.saving(ui, &document.draft, actions);
                })
            });
        });
        if self.finding(document.draft.puzzle()).is_none() {
            ui.ctx().request_repaint();
        }
    }

    fn verdict(&self, ui: &mut Ui, puzzle: &Puzzle) {
        let palette = widgets::palette(ui);
        let (headline, detail, color) = match self.finding(puzzle) {
            Some((finding @ Finding::One, detail)) => (finding.headline(), detail, palette.gain),
            Some((finding @ Finding::None(_), detail)) => (finding.headline(), detail, palette.loss),
            Some((finding, detail)) => (finding.headline(), detail, palette.choice),
            None => ("Solving…", "You can go on editing.", palette.muted),
        };
        ui.label(widgets::bold(headline).size(26.0).color(widgets::color(color)));
        ui.allocate_ui(egui::vec2(ui.available_width(), 66.0), |ui| {
            ui.set_min_height(66.0);
            ui.label(RichText::new(detail).size(17.0));
        });
    }

    fn saving(&mut self, ui: &mut Ui, draft: &Draft, actions: &mut Actions) {
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.label("As");
            choice(ui, PuzzleForm::ALL.map(|form| (form, form.name())), &mut self.form);
        });
        ui.horizontal_wrapped(|ui| {
            if ui.button("Save the puzzle…").clicked() {
                actions.push(Action::Save(None));
            }
            let copy = ui.add_enabled(platform::has_clipboard(), Button::new("Copy as text"));
            if copy.on_disabled_hover_text("A page over plain http has no clipboard").clicked() {
                match self.form.write(std::slice::from_ref(draft.puzzle()), draft.heading()) {
                    Ok(text) => {
                        ui.ctx().copy_text(text);
                        actions.push(Action::Confirm("The puzzle is on the clipboard.".to_owned()));
                    }
                    Err(cause) => actions.push(Action::Tell(Notice::error(format!("Not copied: {cause}.")))),
                }
            }
        });
        if draft.heading().is_some() && !self.form.keeps_titles() {
            ui.label(RichText::new("Only drawn and ron keep the title.").weak());
        }
        if draft.is_unsaved() {
            ui.label(RichText::new("Not saved to a file. It stays here, also after you close the window.").weak());
        }
    }
}

fn changing(ui: &mut Ui, document: &mut Document, actions: &mut Actions) {
    let draft = &mut document.draft;
    ui.horizontal_wrapped(|ui| {
        if primary(ui, "Replay this puzzle") {
            actions.push(Action::ReplayDraft);
        }
        if ui.add_enabled(draft.can_undo(), Button::new("Undo")).clicked() {
            draft.undo();
        }
        if ui.add_enabled(draft.can_redo(), Button::new("Redo")).clicked() {
            draft.redo();
        }
    });
    ui.horizontal(|ui| {
        let (label, mut heading) = (ui.label("Title"), draft.heading().unwrap_or_default().to_owned());
        let field = TextEdit::singleline(&mut heading).char_limit(200).desired_width(f32::INFINITY);
        if ui.add(field).labelled_by(label.id).changed() {
            draft.set_heading(heading);
        }
    });
    ui.separator();
    ui.label(if is_typed_in_order(draft.puzzle()) {
 "Type the cells in reading order, with a dot for an empty one. Arrows or a click move about."
} else { "Go to a cell by arrows or a click. Type its value, or < > ^ v for a sign; Delete clears it. A click on a gap cycles its sign." });
    ui.horizontal(|ui| {
        ui.label("New blank");
        if let Some(size) = widgets::segmented(ui, (3..=9).map(|size| (size, size.to_string())), None) {
            draft.start_blank(size);
        }
    });
    let (boxes, mut is_sudoku) = (Boxes::for_size(draft.puzzle().size()), draft.puzzle().boxes().is_some());
    let switch = ui.add_enabled(boxes.is_some(), Checkbox::new(&mut is_sudoku, "Sudoku: add boxes"));
    if switch.on_disabled_hover_text("No boxes fit a board of this size").changed() {
        draft.set_boxes(boxes.filter(|_| is_sudoku));
    }
    ui.horizontal_wrapped(|ui| {
        let mut size = document.draft.puzzle().size();
        if number_field(ui, "Size", &mut size, MIN_SIZE..=MAX_SIZE) {
            document.draft.resize(size);
        }
        let differs = *document.run.trace.puzzle != *document.draft.puzzle();
        if ui.add_enabled(differs, Button::new("Take the open puzzle")).clicked() {
            actions.push(Action::EditOpenPuzzle);
        }
    });
    if ui.button("Generate a puzzle…").clicked() {
        actions.push(Action::Ask(Prompt::Generate));
    }
}
