//! Asks which variables a search takes first.

use super::action::{Action, Actions, Prompt};
use super::widgets::{DialogOutcome, buttons, text_field};
use crate::solver::Steering;
use crate::trace::{Origin, Strategy, Trace};
use crate::words::join;
use crate::workspace::document::Document;
use egui::{Button, RichText, TextEdit, Ui};

pub struct OrderForm {
    text: String,
    /// It has the problem and the strategy that the names must suit, and no events.
    trace: Box<Trace>,
}

impl OrderForm {
    pub fn new(document: &Document) -> Self {
        let shown = &document.run.trace;
        Self {
            text: join(shown.listed_names(), ", "),
            trace: Trace::new(shown.problem.clone(), Origin::Solver(document.strategy)).into(),
        }
    }

    /// The entry of a strategy's menu that opens the form.
    pub fn menu_entry(ui: &mut Ui, strategy: Strategy, actions: &mut Actions) {
        let takes_an_order = !strategy.is_local() && !strategy.is_cutset();
        ui.separator();
        if ui.add_enabled(takes_an_order, Button::new("Take variables first…")).clicked() {
            actions.push(Action::Ask(Prompt::Order));
            ui.close();
        }
    }

    pub fn steering(&self) -> Steering {
        let names: Vec<String> = self.text.split(',').map(str::to_owned).collect();
        Steering::default().with_order(&names)
    }

    pub fn show(&mut self, ui: &mut Ui) -> DialogOutcome {
        ui.heading("Take variables first");
        text_field(ui, "Their names in order, with commas between them", TextEdit::singleline(&mut self.text));
        let obstacle = self.trace.vars_to_list(self.steering().order()).err();
        let remark = match &obstacle {
            Some(cause) => format!("Not possible: {cause}."),
            None => "They come first in every branch, and the strategy chooses the rest.".to_owned(),
        };
        ui.label(RichText::new(remark).weak());
        buttons(ui, "Use this order", obstacle.is_none(), &[])
    }
}
