//! Lines that may be a row of a large grid or the whole of a small one, such as 16 cells.

use itertools::Itertools;

use super::row::{Row, Spacing};
use crate::format::Format;
use crate::format::read::draft::{Draft, is_blank_word, whole_side};
use crate::format::read::error::Cause;
use crate::format::read::record::{LONGER_THAN_A_ROW, wrong_length};
use crate::format::read::{Hints, Reading};
use crate::model::{GridError, Shape};

/// The side of the puzzle that this row could be on its own.
pub(super) fn side(row: &Row, hints: &Hints) -> Option<usize> {
    let side = whole_side(row.width()).filter(|_| hints.side != Some(row.width()))?;
    let is_sure = is_sure(row);
    let is_beyond = |text: &str| match (text.parse::<usize>(), &hints.symbols) {
        (Ok(number), None) => number > side,
        (_, Some(symbols)) => {
            text.chars().any(|c| symbols.characters().iter().skip(side).contains(&c))
        }
        _ => !is_blank_word(text) && ((side <= 9 && !is_sure) || text.chars().count() > 1),
    };
    // One stray symbol leaves a puzzle that repeats many others a puzzle, with an error.
    let strays = row.texts().filter(|text| is_beyond(text)).count();
    let fits = strays == 0
        || (strays <= side / 2 && symbols(row).duplicates().count() > 1)
        || hints.side == Some(side)
        || (row.width() > Shape::MAX_SIDE && is_sure);
    fits.then_some(side)
}

/// A row never repeats a symbol, and a whole puzzle nearly always does.
pub(super) fn is_sure(row: &Row) -> bool {
    !symbols(row).all_unique() || is_long_run(row)
}

/// Whether a line is a 4×4 or a 6×6 but for a cell or two.
pub(super) fn is_nearly_small(row: &Row) -> bool {
    let fits = |side: usize| {
        row.width().abs_diff(side * side) <= 2
            && symbols(row).all(|text| text.parse().is_ok_and(|number: usize| number <= side))
    };
    (fits(4) || fits(6)) && is_sure(row)
}

pub(super) fn is_long_run(row: &Row) -> bool {
    row.spacing == Spacing::Compact && row.width() >= LONGER_THAN_A_ROW
}

fn symbols(row: &Row) -> impl Iterator<Item = &str> {
    row.texts().filter(|&text| text != "0" && !is_blank_word(text))
}

pub(super) fn read(row: &Row, hints: &Hints) -> Reading {
    let width = row.width();
    match side(row, hints).or_else(|| whole_side(width).filter(|_| is_sure(row))) {
        Some(side) => {
            let (cells, is_separated) = (row.tokens().collect(), row.spacing != Spacing::Compact);
            Draft { cells, side, boxes: None, format: Format::Line, is_separated }.read(hints)
        }
        None if is_sure(row) => Err(wrong_length(width, row.place_of(0), hints)),
        None => Err(Cause::Grid(GridError::TooLarge(width)).on_line(row.line)),
    }
}
