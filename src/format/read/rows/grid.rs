//! Reading a square of rows, with the boxes that its borders draw.

use itertools::Itertools;

use super::row::{Member, Spacing};
use crate::format::Format;
use crate::format::read::draft::{Boxes, Draft};
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::{Hints, Reading};

pub(super) fn read(rows: &[Member], hints: &Hints) -> Reading {
    let side = rows.len();
    if let Some(error) = uneven_row(rows, side) {
        return Err(error);
    }
    let is_ruled = rows[1..].iter().any(|member| member.above.rule.is_some());
    let format = match rows[0].row.spacing {
        Spacing::Delimited => Format::Csv,
        _ if is_ruled || rows[0].row.has_bars() => Format::Boxed,
        _ => Format::Rows,
    };
    let cells = rows.iter().flat_map(|member| member.row.tokens()).collect();
    let is_separated = rows.iter().any(|member| member.row.spacing != Spacing::Compact);
    Draft { cells, side, boxes: drawn_boxes(rows), format, is_separated }.read(hints)
}

pub(super) fn uneven_row(rows: &[Member], side: usize) -> Option<ReadError> {
    let row = &rows.iter().find(|member| member.row.width() != side)?.row;
    Some(Cause::RowLength { found: row.width(), expected: side }.at(row.place_of(side)))
}

/// The boxes that the borders draw, if they draw any.
fn drawn_boxes(rows: &[Member]) -> Option<Boxes> {
    let side = rows.len();
    let bars = rows[0].row.cut.bars.iter().map(|bar| (bar.cells_before, bar.look.clone()));
    let rules = rows.iter().enumerate().filter_map(|(index, member)| {
        Some((index, member.above.rule.or(member.above.gap.then_some(' '))?))
    });
    match (period(rules.collect(), side), period(bars.collect(), side)) {
        (Some(rows), Some(columns)) => Some(Boxes { rows, columns }),
        (Some(rows), None) => Some(Boxes { rows, columns: side / rows }),
        (None, columns) => columns.map(|columns| Boxes { rows: side / columns, columns }),
    }
}

/// The distance between box borders. Where every cell has a border, theirs look different.
fn period<Look: PartialEq>(mut borders: Vec<(usize, Look)>, side: usize) -> Option<usize> {
    borders.retain(|&(at, _)| (1..side).contains(&at));
    let thin = borders.first().filter(|(at, _)| *at == 1).map(|(_, look)| look);
    let thick =
        borders.iter().filter(|(_, look)| Some(look) != thin).map(|&(at, _)| at).collect_vec();
    let period = *thick.first()?;
    (side.is_multiple_of(period) && thick.into_iter().eq((period..side).step_by(period)))
        .then_some(period)
}
