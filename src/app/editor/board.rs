//! Editing a Futoshiki or a Sudoku on its grid.

use super::common::{self, UNSAVED};
use crate::app::action::{Action, Actions, Notice, Prompt};
use crate::app::platform;
use crate::app::widgets::{self, BoardInput, BoardWidget, choice, number_field};
use crate::csp::ConstraintId;
use crate::deadline::Deadline;
use crate::editing::diagnosis::{BoardFinding, Diagnosis};
use crate::editing::draft::Draft;
use crate::figure::{Area, BoardLook, Highlight};
use crate::files::PuzzleForm;
use crate::generate::puzzles::grade;
use crate::problem::{Boxes, Cell, Clue, MAX_SIZE, MIN_SIZE, Puzzle};
use crate::workspace::document::Document;
use egui::{Button, Checkbox, RichText, ScrollArea, TextEdit, Ui};

enum Examination {
    UnderWay(Box<Diagnosis>),
    /// The examination has ended, with this finding and a sentence about it.
    Done(BoardFinding, String),
}

pub struct BoardEditor {
    /// The puzzle that was last examined.
    examined: Option<(Puzzle, Examination)>,
    board: BoardWidget,
}

fn detail(finding: &BoardFinding, puzzle: &Puzzle) -> String {
    match finding {
        BoardFinding::One => match grade(puzzle) {
            Some(inference) => format!("{} with MRV solves it with no backtrack.", inference.name()),
            None => "Even GAC with MRV has to backtrack.".to_owned(),
        },
        _ => finding.detail(),
    }
}

fn is_typed_in_order(puzzle: &Puzzle) -> bool {
    puzzle.boxes().is_some() && puzzle.size() <= 9
}

impl BoardEditor {
    pub fn new() -> Self {
        Self { examined: None, board: BoardWidget::for_editing() }
    }

    /// Returns whether the diagnosis is still under way.
    pub fn work(&mut self, puzzle: &Puzzle, deadline: Deadline) -> bool {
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

    fn finding(&self, puzzle: &Puzzle) -> Option<(&BoardFinding, &str)> {
        match &self.examined {
            Some((examined, Examination::Done(finding, detail))) if examined == puzzle => Some((finding, detail)),
            _ => None,
        }
    }

    fn look(&self, puzzle: &Puzzle) -> BoardLook {
        let mut look = BoardLook::of_problem(&puzzle.clone().into());
        match self.finding(puzzle) {
            Some((BoardFinding::Several(cells), _)) => {
                for &cell in cells {
                    look.vars[cell.0].highlight = Highlight::Cause;
                }
            }
            Some((BoardFinding::None(clues), _)) => {
                for &clue in clues {
                    match clue {
                        Clue::Given(cell, _) => look.vars[cell.0].highlight = Highlight::Affected,
                        Clue::Sign(sign) => look.lit.extend(
                            puzzle.signs().iter().position(|&own| own == sign).map(|index| ConstraintId(index as u32)),
                        ),
                    }
                }
            }
            _ => {}
        }
        look
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Area,
        puzzle: &Puzzle,
        document: &mut Document,
        form: &mut PuzzleForm,
        actions: &mut Actions,
    ) {
        let [area, side] = common::split(area, (area.width - area.height).clamp(330.0, 440.0));
        let draft = &mut document.draft;
        self.board.typist.advances = is_typed_in_order(puzzle);
        let (stage, inputs) = self.board.interact(ui, area, draft.problem());
        self.board.paint(ui, &stage, draft.problem(), self.look(puzzle));
        for input in inputs {
            match input {
                BoardInput::Value(var, value) => draft.set_given(Cell(var), Some(value)),
                BoardInput::Clear(var) => draft.set_given(Cell(var), None),
                BoardInput::Gap(a, b) => draft.cycle_sign(a, b),
                BoardInput::Sign(sign) => draft.set_sign(sign),
                BoardInput::Var(_) | BoardInput::Moved(_) => {}
            }
        }
        let inner = widgets::card(ui, side, "");
        widgets::within(ui, inner.inset(4.0, 6.0), |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 9.0;
                self.verdict(ui, puzzle);
                changing(ui, puzzle, document, actions);
                Self::saving(ui, &document.draft, form, actions);
            })
        });
    }

    fn verdict(&self, ui: &mut Ui, puzzle: &Puzzle) {
        let palette = widgets::palette(ui);
        let (headline, detail, color) = match self.finding(puzzle) {
            Some((finding @ BoardFinding::One, detail)) => (finding.headline(), detail, palette.gain),
            Some((finding @ BoardFinding::None(_), detail)) => (finding.headline(), detail, palette.loss),
            Some((finding, detail)) => (finding.headline(), detail, palette.choice),
            None => ("Solving…", "You can go on editing.", palette.muted),
        };
        ui.label(widgets::bold(headline).size(26.0).color(widgets::color(color)));
        ui.allocate_ui(egui::vec2(ui.available_width(), 66.0), |ui| {
            ui.set_min_height(66.0);
            ui.label(RichText::new(detail).size(17.0));
        });
    }

    fn saving(ui: &mut Ui, draft: &Draft, form: &mut PuzzleForm, actions: &mut Actions) {
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 3.5;
            ui.label("As");
            choice(ui, PuzzleForm::ALL.map(|form| (form, form.name())), form);
        });
        ui.horizontal_wrapped(|ui| {
            if ui.button("Save the puzzle…").clicked() {
                actions.push(Action::Save(None));
            }
            let copy = ui.add_enabled(platform::has_clipboard(), Button::new("Copy as text"));
            if copy.on_disabled_hover_text("A page over plain http has no clipboard").clicked() {
                match form.write(std::slice::from_ref(draft.problem()), draft.heading()) {
                    Ok(text) => {
                        ui.ctx().copy_text(text);
                        actions.push(Action::Confirm("The puzzle is on the clipboard.".to_owned()));
                    }
                    Err(cause) => actions.push(Action::Tell(Notice::error(format!("Not copied: {cause}.")))),
                }
            }
        });
        if draft.heading().is_some() && !form.keeps_titles() {
            ui.label(RichText::new("Only drawn, ron and csp keep the title.").weak());
        }
        if draft.is_unsaved() {
            ui.label(RichText::new(UNSAVED).weak());
        }
    }
}

fn changing(ui: &mut Ui, puzzle: &Puzzle, document: &mut Document, actions: &mut Actions) {
    let draft = &mut document.draft;
    ui.horizontal_wrapped(|ui| common::replay_and_undo(ui, draft, actions));
    ui.horizontal(|ui| {
        let label = ui.label("Title");
        let mut heading = draft.heading().unwrap_or_default().to_owned();
        let field = TextEdit::singleline(&mut heading).char_limit(200).desired_width(f32::INFINITY);
        if ui.add(field).labelled_by(label.id).changed() {
            draft.set_heading(heading);
        }
    });
    ui.separator();
    ui.label(if is_typed_in_order(puzzle) {
        "Type the cells in reading order, with a dot for an empty one. Arrows or a click move about."
    } else {
        "Go to a cell by arrows or a click. Type its value, or < > ^ v for a sign; Delete clears it. \
         A click on a gap cycles its sign."
    });
    common::start_anew(ui, actions);
    let boxes = Boxes::for_size(puzzle.size());
    let mut is_sudoku = puzzle.boxes().is_some();
    let switch = ui.add_enabled(boxes.is_some(), Checkbox::new(&mut is_sudoku, "Sudoku: add boxes"));
    if switch.on_disabled_hover_text("No boxes fit a board of this size").changed() {
        draft.set_boxes(if is_sudoku { boxes } else { None });
    }
    ui.horizontal_wrapped(|ui| {
        let mut size = puzzle.size();
        if number_field(ui, "Size", &mut size, MIN_SIZE..=MAX_SIZE) {
            document.draft.resize(size);
        }
        common::take_open(ui, document, actions);
    });
    ui.horizontal_wrapped(|ui| {
        if ui.button("Generate a puzzle…").clicked() {
            actions.push(Action::Ask(Prompt::Generate));
        }
        common::start_typing(ui, actions);
    });
}
