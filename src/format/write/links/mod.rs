//! A puzzle as a link to another program. A link has the same solutions as its puzzle, though a rule
//! may be spelt as others; where that cannot be, it is not written.

mod fpuzzles;
mod iss;
mod iss_items;
mod regions;
mod respell;
mod sudokupad;

use std::collections::BTreeSet;

pub(in crate::format) use self::sudokupad::{OWN_KEY, stated_rules};
use super::loss::Loss;
use crate::format::geometry::is_edge;
use crate::format::schema::{EditionRecord, write_json};
use crate::format::{Edition, Format, MAX_TEXT};
use crate::model::{Cell, Puzzle, two_by_two};

/// The digits of an ISS key, by value.
pub(in crate::format) const KEY_DIGITS: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The keys of f-puzzles whose entries are only drawn.
pub(in crate::format) const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The largest grid of these programs.
pub(super) const MAX_SIDE: usize = 16;

/// Appends the link, or else JSON, so that no rule is lost.
pub(super) fn write(format: Format, edition: &Edition, out: &mut Vec<u8>) {
    let Ok(text) = text(format, edition) else {
        return write_json(&EditionRecord::of(edition), out);
    };
    let link = match format {
        Format::Iss => iss::link(&text),
        Format::SudokuPad => sudokupad::link(&text),
        _ => fpuzzles::link(&text),
    };
    out.extend(link.bytes().chain([b'\n']));
}

/// What the link holds, within the limits of reading it back.
pub(super) fn text(format: Format, edition: &Edition) -> Result<String, Loss> {
    let puzzle = &edition.puzzle.with_tables_as_marks();
    let edition = &Edition { puzzle, ..*edition };
    let side = puzzle.shape().side();
    if side > MAX_SIDE {
        return Err(Loss::Side(side));
    }
    let shape = puzzle.shape();
    let is_held = shape.holes().is_empty()
        && shape.digit_count() <= MAX_SIDE
        && (shape.is_raw() || shape.digit_count() >= side);
    if !shape.is_standard() && (format != Format::Iss || !is_held) {
        return Err(Loss::of_shape(shape));
    }
    let text = match format {
        Format::Iss => iss::text(puzzle),
        Format::SudokuPad => sudokupad::json(edition),
        _ => fpuzzles::json(edition),
    }?;
    if text.len() > MAX_TEXT { Err(Loss::TooMany) } else { Ok(text) }
}

/// The items of ISS, if they can hold the puzzle.
pub(in crate::format) fn iss_text(puzzle: &Puzzle) -> Option<String> {
    iss::text(puzzle).ok()
}

/// The edges among cells that are listed two by two.
fn edges<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> BTreeSet<[Cell; 2]> {
    two_by_two(cells).filter(|pair| is_edge(pair)).collect()
}
