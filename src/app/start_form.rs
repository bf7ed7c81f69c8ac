//! Asks for the first assignment of min-conflicts.

use super::widgets::{DialogOutcome, buttons, text_field};
use crate::playback::run::Run;
use crate::problem::Problem;
use crate::replay::set_up_end;
use crate::solver::Steering;
use egui::{RichText, TextEdit, Ui};

pub struct StartForm {
    text: String,
}

impl StartForm {
    /// It offers the values on screen, or the run's own start if some have yet to be placed.
    pub fn new(run: &Run) -> Self {
        let trace = &run.trace;
        let board = trace.events.seek(run.step().max(set_up_end(trace)));
        let moved = board.vars().iter().filter(|&var| board.is_moved(var));
        let values = moved.filter_map(|var| Some((var, board.value(var)?)));
        Self { text: Steering::of_values(&trace.problem, values).into() }
    }

    pub fn steering(&self) -> Result<Steering, String> {
        self.text.parse()
    }

    pub fn show(&mut self, ui: &mut Ui, problem: &Problem) -> DialogOutcome {
        ui.heading("Choose the start");
        text_field(ui, &format!("A value for every {}", problem.noun()), TextEdit::singleline(&mut self.text));
        let obstacle = match self.steering() {
            Ok(steering) if steering.is_empty() => None,
            Ok(steering) => steering.as_start(problem).err(),
            Err(cause) => Some(cause),
        };
        let remark = match &obstacle {
            Some(cause) => format!("Not possible: {cause}."),
            None => "If you leave it empty, min-conflicts chooses.".to_owned(),
        };
        ui.label(RichText::new(remark).weak());
        buttons(ui, "Start there", obstacle.is_none(), &[])
    }
}
