//! Text in shapes that are not standard: a samurai, and one grid of a shape that is known beforehand.

use std::io::Read;

use itertools::Itertools;

use super::entries::Entries;
use super::entry::{Entry, Hints, Reading};
use super::error::Cause;
use crate::format::{Format, MAX_TEXT, Style};
use crate::model::{Puzzle, Shape};

const BLANKS: &str = "0.-_*xX?";

/// The samurai that so many cells make, with or without those of its holes.
pub(super) fn samurai(cells: &[&str], line: usize, hints: &Hints) -> Option<Entry> {
    const PLACES: usize = 21 * 21;
    const CELLS: usize = 5 * 81 - 4 * 9;
    let is_free = hints.side.is_none() && hints.boxes.is_none() && hints.symbols.is_none();
    if !is_free || ![CELLS, PLACES].contains(&cells.len()) {
        return None;
    }
    let number = |cell: &&str| match cell.as_bytes() {
        &[digit @ b'1'..=b'9'] => Some(digit - b'0'),
        [] | [_] if BLANKS.contains(cell) => Some(0),
        _ => None,
    };
    let blank = Puzzle::samurai();
    let shape = blank.shape();
    let mut numbers: Vec<u8> = cells.iter().map(number).collect::<Option<_>>()?;
    if cells.len() == CELLS {
        shape.holes().iter().for_each(|&hole| numbers.insert(shape.index(hole), 0));
    }
    let givens = Puzzle::from_slice(shape, &numbers)
        .ok()
        .filter(|givens| givens.givens().next().is_some())?;
    Some(Entry::new(
        blank.with_givens(givens.numbers().clone()),
        Style::new(Format::Rows, Default::default()),
        line,
    ))
}

/// The one grid of a source, as any format writes it.
pub(super) fn in_shape(source: impl Read, shape: Shape, hints: &Hints) -> Reading {
    let mut text = String::new();
    source
        .take(MAX_TEXT as u64)
        .read_to_string(&mut text)
        .map_err(|_| Cause::Encoding.anywhere())?;
    if text.contains(['{', '~']) {
        return Entries::new(
            text.as_bytes(),
            Hints { shape: None, side: None, is_latin: false, ..hints.clone() },
        )
        .only();
    }
    let symbols = hints.symbols.clone().unwrap_or_default().suiting(shape);
    let rows = text.lines().filter(|line| {
        shape.layer(line.trim().trim_end_matches(':')).is_none() || !line.ends_with(':')
    });
    let own = symbols.characters().iter().take(shape.digit_count()).collect_vec();
    let number = |symbol: char| match own.iter().position(|&&digit| digit == symbol) {
        Some(index) => Some(Ok(index as u8 + 1)),
        None if symbol == '.' => Some(Ok(0)),
        None if symbol.is_whitespace() || "|+-".contains(symbol) => None,
        None => Some(Err(Cause::symbol(&symbol.to_string(), "a symbol of the puzzle").anywhere())),
    };
    let numbers: Vec<u8> = rows.flat_map(str::chars).filter_map(number).try_collect()?;
    let puzzle =
        Puzzle::from_slice(shape, &numbers).map_err(|error| Cause::Grid(error).anywhere())?;
    Ok(Entry::new(puzzle, Style::new(Format::Line, symbols), 1))
}
