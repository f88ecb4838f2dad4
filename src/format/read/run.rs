//! A run is a whole puzzle without a space: a character for each cell, or for each pencil mark.

use itertools::Itertools;

use super::alphabet::{Spacing, is_blank};
use super::draft::{Draft, MAX_CELLS, read_plain};
use super::entry::{Hints, Reading};
use super::error::{Cause, Place};
use crate::format::Format;
use crate::model::Shape;

pub(super) fn read_run(run: &str, start: Place, hints: &Hints) -> Reading {
    if let Some(entry) = read_plain(run.as_bytes(), start.line, hints) {
        return Ok(entry);
    }
    let length = run.chars().count();
    let (step, spacing) = match side_of_marks(run, length, hints) {
        Some(side) => (side, Spacing::Places),
        None => (1, Spacing::Compact),
    };
    let starts = run.char_indices().map(|(at, _)| at).step_by(step).take(MAX_CELLS);
    let bounds = starts.chain([run.len()]).tuple_windows();
    let cells = &bounds.map(|(from, to)| &run[from..to]).collect_vec();
    let locate = &|index| Place { column: start.column + index * step, ..start };
    if step == 1 && is_code(run, length, hints) {
        return Err(Cause::symbol(run, "a puzzle, in which no letter is this common").at(start));
    }
    Draft { cells, boxes: None, format: Format::Line, spacing, locate }.read(hints)
}

/// Whether a text is one puzzle's digits and blanks, and so holds no name of a cell or a function.
pub(in crate::format) fn is_bare_puzzle(text: &str) -> bool {
    let cells: String = text.chars().filter(|c| !" \r\n|".contains(*c)).collect();
    cells.chars().all(|c| c.is_ascii_digit() || "-+*._".contains(c))
        && read_run(&cells, Place { line: 1, column: 1 }, &Hints::default()).is_ok()
}

/// The side, if the run has a place for every digit of every cell.
fn side_of_marks(run: &str, length: usize, hints: &Hints) -> Option<usize> {
    let is_side = |side: &usize| side.pow(3) == length && (*side >= 4 || hints.side == Some(*side));
    let side = (2..=Shape::MAX_SIDE).find(is_side)?;
    let are_marks = match (hints.marks, hints.side) {
        (Some(marks), _) => marks,
        (None, Some(own)) => own == side,
        (None, None) => hints.whole_side(length).is_none() || is_in_places(run, side, hints),
    };
    are_marks.then_some(side)
}

/// Whether each place of a cell mostly holds one symbol, more often than it could without a clash
/// in the larger grid of the same length.
fn is_in_places(run: &str, side: usize, hints: &Hints) -> bool {
    let is_mark = |c: &char| hints.characters().contains(c) || !is_blank(*c) && *c != '0';
    let marks = |place| run.chars().skip(place).step_by(side).filter(is_mark);
    let commonest = |place| marks(place).counts().into_values().max().unwrap_or(0);
    let in_place: usize = (0..side).map(commonest).sum();
    let all = (0..side).flat_map(marks).count();
    in_place > side * side / 2 && 4 * in_place >= 3 * all
}

/// Other programs pack puzzles into letters, which are then more common than a symbol can be.
fn is_code(run: &str, length: usize, hints: &Hints) -> bool {
    let letters = run.chars().filter(|&c| c.is_alphabetic() && !is_blank(c));
    !hints.owns(run) && letters.counts().values().any(|&count| count > 2 * length.isqrt())
}
