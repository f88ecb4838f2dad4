//! A puzzle as a link to a setter's tool. A link has the same solutions as its puzzle, though a rule
//! may be spelt as others; where that cannot be, it is not written.

mod fpuzzles;
mod iss;
mod iss_items;
mod regions;
mod respell;

use std::collections::BTreeSet;

use super::loss::Loss;
use crate::format::geometry::is_edge;
use crate::format::schema::{PuzzleRecord, write_json};
use crate::format::{Format, MAX_TEXT, Unread};
use crate::model::{Cell, Puzzle, two_by_two};

/// The digits of an ISS key, by value.
pub(in crate::format) const KEY_DIGITS: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The keys of f-puzzles whose entries are only drawn.
pub(in crate::format) const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The largest grid of either tool.
pub(super) const MAX_SIDE: usize = 16;

/// Appends the link, or else JSON, so that no rule is lost.
pub(super) fn write(format: Format, puzzle: &Puzzle, unread: &Unread, out: &mut Vec<u8>) {
    let Ok(text) = text(format, puzzle, unread) else {
        return write_json(&PuzzleRecord::of(puzzle).with_unread(unread), out);
    };
    let link = if format == Format::Iss { iss::link(&text) } else { fpuzzles::link(&text) };
    out.extend(link.bytes().chain([b'\n']));
}

/// What the link holds, within the limits of reading it back.
pub(super) fn text(format: Format, puzzle: &Puzzle, unread: &Unread) -> Result<String, Loss> {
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
    let text =
        if format == Format::Iss { iss::text(puzzle) } else { fpuzzles::json(puzzle, unread) }?;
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
