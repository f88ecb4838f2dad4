//! Tables with a column for each cell, as a data frame of flat grids is saved.

use std::ops::Range;

use csv::ByteRecord;
use itertools::Itertools;

use super::DELIMITERS;
use super::head::{names, trimmed};
use crate::format::read::entry::{Hints, MIN_CELLS, whole_side};
use crate::model::Cell;

/// Whether a line that looks like a row of a grid may name a column for each cell.
pub(in crate::format::read) fn may_be_flat(line: &str) -> bool {
    let fields = line.as_bytes().split(|byte| DELIMITERS.contains(byte));
    fields.clone().count() >= MIN_CELLS && flat_columns(&fields.collect()).is_some()
}

/// The columns that are named for the cells in turn: `0` to `80`, `cell_1` on, or `r1c1` on.
pub(super) fn flat_columns(header: &ByteRecord) -> Option<Range<usize>> {
    let mut start = 0;
    for run in names(header).chunk_by(|name, next| follows(name, next)) {
        if whole_side(run.len()).is_some() {
            return Some(start..start + run.len());
        }
        start += run.len();
    }
    None
}

fn follows(name: &str, next: &str) -> bool {
    fn numbered(name: &str) -> Option<(&str, usize)> {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem, name[stem.len()..].parse::<u16>().ok()?.into()))
    }
    match (name.parse::<Cell>(), next.parse::<Cell>()) {
        (Ok(cell), Ok(next)) => cell < next,
        _ => {
            numbered(name).is_some_and(|(stem, number)| numbered(next) == Some((stem, number + 1)))
        }
    }
}

/// Whether these columns of a row are a whole puzzle. It repeats digits, as a row of a large grid does not.
pub(super) fn holds_puzzle(row: &ByteRecord, columns: &Range<usize>, hints: &Hints) -> bool {
    let side = columns.len().isqrt();
    let cells = row.iter().take(columns.end).skip(columns.start);
    let numbers = cells.filter_map(|cell| trimmed(cell).parse::<f64>().ok());
    let digits = numbers.map(|number| number as usize).filter(|&digit| digit > 0).collect_vec();
    match hints.side {
        Some(own) => own == side,
        None => digits.iter().all(|&digit| digit <= side) && !digits.iter().all_unique(),
    }
}
