//! Text in shapes that are not standard: a samurai, or a shape that the user has stated.

use std::io::Read;

use itertools::Itertools;

use super::entries::Entries;
use super::entry::{Entry, Hints, Reading};
use super::error::Cause;
use crate::format::{Format, MAX_TEXT, Style};
use crate::model::{Puzzle, Rule, RuleKind, Shape};

const BLANKS: &str = "0.-_*xX?";

/// A larger side must be stated too.
const MAX_TRIED_SIDE: usize = 16;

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

/// The one grid of a source.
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
    read_symbols(&text, shape, hints)
}

/// The shape that the user's rules make of each side, where that is not standard.
fn stated_shapes(hints: &Hints) -> impl Iterator<Item = Shape> {
    let is_shaping = |rule: &&Rule| rule.kind != RuleKind::Latin && rule.shapes_the_grid();
    let is_stated = hints.rules.iter().any(|rule| is_shaping(&rule));
    let sides =
        hints.side.map_or(2..=MAX_TRIED_SIDE, |side| side..=side).filter(move |_| is_stated);
    sides.filter_map(move |side| {
        let base = hints.shape.or(Shape::with_side_or_latin(side).ok())?;
        let rules = hints.rules.iter().filter(is_shaping).cloned();
        Some(Puzzle::empty(base).with_rules(rules).ok()?.shape()).filter(|own| !own.is_standard())
    })
}

/// The puzzle of a line that has a symbol for each cell of a stated shape.
pub(super) fn line(text: &str, number: usize, hints: &Hints) -> Option<Entry> {
    let shape = stated_shapes(hints).find(|shape| shape.area() == text.chars().count())?;
    Some(Entry { line: number, ..read_symbols(text, shape, hints).ok()? })
}

/// Whether a line is the heading that the rows of a stated layer follow.
pub(super) fn heads_layer(line: &str, hints: &Hints) -> bool {
    let name = line.trim().strip_suffix(':');
    name.is_some_and(|name| stated_shapes(hints).any(|shape| shape.layer(name).is_some()))
}

fn read_symbols(text: &str, shape: Shape, hints: &Hints) -> Reading {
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
