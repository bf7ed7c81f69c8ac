//! How a log is to be read: its first lines settle the puzzle and the notation.

use super::line::{Line, Word};
use super::notation::{Notation, Said};
use crate::csp::Network;
use crate::files::Hints;
use crate::input::InputError;
use crate::problem::{Boxes, Clue, Grid, Problem, Puzzle, Sign, checked_size};
use std::cell::OnceCell;
use std::sync::Arc;

const NO_PUZZLE: &str = "no \"size N\", \"queens N\" or \"problem\" line comes before the first event, so the log does not say what puzzle it is on";

/// One way to read the log.
#[derive(Clone)]
pub struct LogReading {
    pub notation: Notation,
    pub problem: Arc<Problem>,
    network: OnceCell<Arc<Network>>,
}

impl LogReading {
    pub(super) fn new(notation: Notation, problem: impl Into<Arc<Problem>>) -> Self {
        Self { notation, problem: problem.into(), network: OnceCell::new() }
    }

    pub(super) fn said(&self, line: &Line) -> Option<Said> {
        match line.word {
            Word::Revise => self.notation.revision(line, self.network.get_or_init(|| self.problem.network())),
            _ => self.notation.said(line),
        }
    }
}

/// The number of the first event's line.
pub(super) fn first_event(head: &[Line], notation: Notation) -> usize {
    head.iter().find(|line| notation.said(line).is_some()).map_or(usize::MAX, |line| line.number)
}

/// The readings, and whether the puzzle is the one that was at hand.
pub(super) fn settle(head: &[Line], hints: &Hints) -> Result<(Vec<LogReading>, bool), InputError> {
    let mut before_events = head.iter().take_while(|line| !line.may_be_event());
    let stated = before_events.find_map(|line| Some((line.number, line.size()?)));
    let at_hand = if stated.is_none() { hints.at_hand.as_ref() } else { None };
    let supplied = hints.problem.as_ref().or(at_hand).and_then(Problem::board);
    let size = match (stated, supplied) {
        (Some((line, size)), Some(puzzle)) if size != puzzle.size() as i64 => {
            let cause = format!(
                "this log is of a puzzle of size {size}, but the puzzle that was set has size {}: run the solver on that one",
                puzzle.size()
            );
            return Err(InputError::at(line, cause));
        }
        (Some((line, size)), _) => checked_size(size).map_err(|cause| InputError::at(line, cause))?,
        (None, Some(puzzle)) if head.iter().any(|line| line.word == Word::Assign || line.may_be_event()) => {
            puzzle.size()
        }
        (None, _) => return Err(no_puzzle(head)),
    };
    let notations = Notation::settle(head, size, hints.options.base);
    check_assigns(head, notations[0])?;
    let attempts = notations.into_iter().map(|notation| {
        let puzzle = puzzle_of(head, notation, supplied)?;
        Ok(LogReading::new(notation, puzzle))
    });
    let attempts: Vec<Result<LogReading, InputError>> = attempts.collect();
    let readings: Vec<LogReading> = attempts.iter().flatten().cloned().collect();
    match attempts.into_iter().find_map(Result::err) {
        Some(error) if readings.is_empty() => Err(error),
        _ => Ok((readings, supplied.is_some() && hints.problem.is_none())),
    }
}

fn no_puzzle(head: &[Line]) -> InputError {
    match head.iter().find(|line| line.may_be_event() || line.word == Word::Assign) {
        Some(line) => {
            let mut error = InputError::at(line.number, NO_PUZZLE);
            error.lacks_puzzle = true;
            error
        }
        None => InputError::new("this is no trace or step log: no line reads like \"size 4\" or \"assign 0 3 2\""),
    }
}

/// Refuses a log most of whose assigns cannot be read, as skipping them would mark some other run than the student's.
pub(super) fn check_assigns(head: &[Line], notation: Notation) -> Result<(), InputError> {
    let assigns = || head.iter().filter(|line| line.word == Word::Assign && !line.is_cut);
    let unread: Vec<&Line> = assigns().filter(|line| notation.said(line).is_none()).collect();
    if 2 * unread.len() <= assigns().count() {
        return Ok(());
    }
    let first = unread[0];
    let text = String::from_utf8_lossy(&first.text);
    let size = notation.size;
    if notation.is_named() {
        let cause = format!("most assign lines name no variable and value of the problem, such as \"{text}\"");
        return Err(InputError::at(first.number, cause));
    }
    let cause = format!(
        "most assign lines name no cell and value of the {size}×{size} board, such as \"{text}\": write row, column \
         and value, as in \"assign 0 1 2\""
    );
    Err(InputError::at(first.number, cause))
}

/// Whether the givens make the sign mean just "not equal", as 1 < x does. A solver's table of such a pair shows no sign.
fn says_nothing_new(puzzle: &Puzzle, sign: Sign) -> bool {
    let most = puzzle.given(sign.less).map_or(puzzle.size(), |value| value.number());
    let least = puzzle.given(sign.greater).map_or(1, |value| value.number());
    most <= least && puzzle.shared_unit(sign.less, sign.greater).is_some()
}

fn puzzle_of(head: &[Line], notation: Notation, supplied: Option<&Puzzle>) -> Result<Puzzle, InputError> {
    let first_event = first_event(head, notation);
    let mut givens = Grid::filled(notation.size, None);
    let mut signs = Vec::new();
    let mut boxes = None;
    for line in head.iter().take_while(|line| line.number < first_event) {
        let fail = |cause: String| Err(InputError::at(line.number, cause));
        if let Some((height, width)) = line.boxes() {
            boxes = Some(Boxes::new(height, width, notation.size).map_err(|cause| InputError::at(line.number, cause))?);
        }
        match notation.clue(line) {
            Some(Clue::Given(cell, value)) if givens[cell].is_none_or(|earlier| earlier == value) => {
                givens[cell] = Some(value);
            }
            Some(Clue::Sign(sign)) if sign.less != sign.greater => signs.push(sign),
            _ if line.is_cut => {}
            Some(Clue::Given(cell, _)) => return fail(format!("{cell} is given twice")),
            Some(Clue::Sign(_)) => return fail("a sign cannot join a cell to itself".to_owned()),
            None => {}
        }
    }
    let states_clues = !signs.is_empty() || givens.iter().any(|(_, given)| given.is_some());
    if let Some(supplied) = supplied.filter(|supplied| states_clues && supplied.size() == notation.size) {
        signs.extend(supplied.signs().iter().filter(|&&sign| says_nothing_new(supplied, sign)));
    }
    // A Sudoku solver may well leave out its boxes.
    let stated = Puzzle::new(givens, signs).with_boxes(boxes.or(supplied.and_then(Puzzle::boxes)));
    match supplied {
        Some(supplied) if stated.clues().next().is_some() && !supplied.is_same_as(&stated) => {
            let cause = "the log's own givens and signs are not those of the puzzle it was given";
            let difference = match (supplied.clue_missing_from(&stated), stated.clue_missing_from(supplied)) {
                (Some(clue), _) => format!(": it lacks {clue}"),
                (_, Some(clue)) => format!(": it adds {clue}"),
                _ => String::new(),
            };
            Err(InputError::new(format!("{cause}{difference}")))
        }
        Some(supplied) => Ok(supplied.clone()),
        None => Ok(stated),
    }
}
