//! A log's fault as two boards: the student's own, and a correct solver's. Only the cell that is wrong is marked.

use super::{BoardLook, Content, Role};
use crate::marking::{Fault, Mistake};
use crate::puzzle::{Cell, Domain, Grid};

fn with_domains(fault: &Fault, domains: &Grid<Domain>) -> BoardLook {
    let mut look = BoardLook::of_position(&fault.board);
    for cell in fault.board.open_cells() {
        look.cells[cell].content = Content::Open(domains[cell]);
        look.cells[cell].is_muted = Some(cell) != fault.cell;
    }
    look
}

/// What the cell has after the faulty line, by the student's solver.
fn left_in(fault: &Fault, cell: Cell) -> Domain {
    match fault.mistake {
        Mistake::UnjustifiedPrune { cell: pruned, values } if pruned == cell => fault.theirs[cell] - values,
        _ => fault.theirs[cell],
    }
}

/// The values of the wrong cell that the solver should not have kept, or tried.
fn illegal(fault: &Fault, cell: Cell) -> Domain {
    match fault.mistake {
        Mistake::MissedPrune { .. } | Mistake::MissedWipeout => fault.theirs[cell] - fault.legal[cell],
        Mistake::BadValue { value: Ok(value), .. } => Domain::only(value),
        _ => Domain::EMPTY,
    }
}

pub fn theirs(fault: &Fault) -> BoardLook {
    let mut look = with_domains(fault, &fault.theirs);
    if let Mistake::UnjustifiedPrune { cell, values } | Mistake::FalseReason { cell, values, .. } = fault.mistake {
        look.cells[cell].strike(values);
    }
    if let Mistake::FalseConflict { other, .. } = fault.mistake {
        look.cells[other].role = Role::Acting;
    }
    if let Some(cell) = fault.cell {
        let shown = &mut look.cells[cell];
        shown.role = Role::Suffering;
        shown.wrong = illegal(fault, cell);
        if let Mistake::SkippedValue { untried, .. } = fault.mistake {
            shown.missed = untried;
        }
    }
    look
}

pub fn correct(fault: &Fault) -> BoardLook {
    let mut look = with_domains(fault, &fault.legal);
    if let Some(cell) = fault.cell {
        let shown = &mut look.cells[cell];
        shown.role = Role::Acting;
        shown.struck = illegal(fault, cell) - fault.legal[cell];
        shown.returned = match fault.mistake {
            Mistake::SkippedValue { untried, .. } => untried & fault.legal[cell],
            _ => fault.legal[cell] - left_in(fault, cell),
        };
    }
    if let Mistake::WrongCell { cell, ref choices } = fault.mistake {
        for &other in choices.iter().chain([&cell]) {
            look.cells[other].size = Some((fault.legal[other].len(), other != cell));
            look.cells[other].role = if other == cell { Role::Plain } else { Role::Acting };
        }
    }
    look
}
