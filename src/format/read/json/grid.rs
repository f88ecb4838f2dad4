//! The JSON lists that are one grid: its rows of cells, its rows as strings, or all its cells.

use itertools::Itertools;

use super::members::{elements, text};
use crate::format::Format;
use crate::format::read::alphabet::Spacing;
use crate::format::read::draft::{Draft, MAX_CELLS};
use crate::format::read::entry::{Hints, Reading, whole_side};
use crate::format::read::error::{Cause, Locator};
use crate::format::read::text::{LONGER_THAN_A_ROW, MIN_FIELD, read_field};
use crate::model::Shape;

/// A longer string or list is a whole puzzle, and no row.
const MAX_ROW: usize = LONGER_THAN_A_ROW - 1;

/// A string of a cell is at most this long, with its quotes.
const MAX_CELL: usize = 5;

/// The grid that a list is, if it is one. `items` are its elements.
pub(super) fn read(
    list: &str,
    items: &[&str],
    locator: &Locator,
    hints: &Hints,
) -> Option<Reading> {
    let start = locator.of(list);
    if let Some(cells) = cells(items) {
        return (cells.len() >= MIN_FIELD).then(|| draft(list, &cells, locator, hints));
    }
    if items.is_empty() || items.len() > 2 * Shape::MAX_SIDE {
        return None;
    }
    if items.len() <= MAX_ROW
        && items.iter().all(|row| row.starts_with('"') && row.len() <= MAX_ROW)
    {
        let rows = items.iter().map(|row| text(row)).join("\n");
        return read_field(&rows, start, hints).into_iter().exactly_one().ok();
    }
    let rows: Vec<_> = items.iter().map(|row| cells(&elements(row))).collect::<Option<_>>()?;
    if !are_rows(&rows, hints) {
        return None;
    }
    let side = rows.len();
    Some(match rows.iter().find(|row| row.len() != side) {
        None => draft(list, &rows.concat(), locator, hints),
        Some(row) if rows.iter().map(Vec::len).all_equal() => {
            Err(Cause::RowCount { found: side, side: row.len() }.at(start))
        }
        Some(row) => {
            Err(Cause::RowLength { found: row.len(), expected: side }.at(locator.of(row[0])))
        }
    })
}

/// Whether a value is one row, as a program prints each on a line of its own.
pub(super) fn is_row(value: &str) -> bool {
    cells(&elements(value)).is_some_and(|cells| cells.len() <= MAX_ROW && !is_whole(&cells))
}

/// The texts of a list of cells, of which one but the first may be faulty.
fn cells<'a>(items: &[&'a str]) -> Option<Vec<&'a str>> {
    let is_cell = |cell: &&str| match cell.as_bytes()[0] {
        b'[' | b'{' | b't' | b'f' => false,
        b'"' => cell.len() <= MAX_CELL || cell.chars().count() == 3,
        _ => true,
    };
    let items = &items[..items.len().min(MAX_CELLS)];
    let are_cells = is_cell(items.first()?) && items.iter().filter(|c| !is_cell(c)).count() <= 1;
    are_cells.then(|| items.iter().map(|cell| cell.trim_matches(['"', ' '])).collect())
}

/// A row has a digit above its own square root, or else a length that is no square.
fn is_whole(cells: &[&str]) -> bool {
    let greatest = || cells.iter().filter_map(|cell| cell.parse().ok()).max();
    whole_side(cells.len()).is_some_and(|side| side != 3 && greatest() <= Some(side))
}

/// Whether lists of cells are the rows of one grid, rather than a puzzle each or pairs of numbers.
fn are_rows(rows: &[Vec<&str>], hints: &Hints) -> bool {
    let height = rows.len();
    let width = rows[0].len();
    let repeats =
        |row: &[&str]| !row.iter().filter(|cell| cell.parse().unwrap_or(0) > 0).all_unique();
    let are_puzzles = || {
        rows.iter().any(|row| is_whole(row) && repeats(row))
            || width != height && rows.iter().all(|row| is_whole(row))
    };
    let is_large_enough = height.min(width) >= 4 || hints.is_latin && hints.side == Some(height);
    hints.boxes.is_some() || is_large_enough && !are_puzzles()
}

fn draft(list: &str, cells: &[&str], locator: &Locator, hints: &Hints) -> Reading {
    // A string that is one of the user's symbols is no number, even if it is a digit.
    let mut strings = list.split('"').skip(1).step_by(2);
    let has_symbols = strings.any(|cell| cell.starts_with(hints.characters()));
    let spacing = if has_symbols { Spacing::Spaced } else { Spacing::Numbers };
    let locate = &|index: usize| locator.of(cells[index]);
    Draft { cells, boxes: None, format: Format::Json, spacing, locate }.read(hints)
}
