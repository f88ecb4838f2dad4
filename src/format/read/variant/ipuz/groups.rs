//! The cells of `zones` and `cages`, whose coordinates count from 0 or from 1.

use itertools::{Itertools, iproduct};
use serde_json::Value;

use super::{in_member, in_part};
use crate::format::read::error::Cause;
use crate::format::read::variant::values::{is_among, is_unset, number, unexpected};
use crate::model::{Cell, Rule};

/// No puzzle has groups of more cells in all, and a few bytes can name a rectangle of thousands.
const MAX_CELLS: usize = 100_000;

pub(super) struct Group<'a> {
    pub members: &'a Value,
    pub cells: Vec<Cell>,
}

/// A place as it is written.
#[derive(Clone, Copy)]
struct Point {
    column: u8,
    row: u8,
}

/// The zones and the cages.
pub(super) fn read(document: &Value, side: usize) -> Result<[Vec<Group<'_>>; 2], Cause> {
    let zones = listed(document, "zones", "cells rect style")?;
    let cages = listed(document, "cages", "cells rect style value operator")?;
    let points = zones.iter().chain(&cages).flat_map(|(_, points)| points);
    let numbers = points.flat_map(|point| [point.column, point.row]);

    // Programs disagree, and only a 0 tells that one counts from there.
    let first = if numbers.clone().contains(&0) { 0 } else { 1 };
    let last = side - 1 + usize::from(first);
    if let Some(number) = numbers.max().filter(|&number| usize::from(number) > last) {
        let fault = format!("found the coordinate {number}, expected {first} to {last}");
        return Err(in_part("zones and cages", fault));
    }
    let cell = |point: Point| Cell::new(point.row - first, point.column - first);
    let group = |(members, points): (_, Vec<_>)| Group {
        members,
        cells: points.into_iter().map(cell).collect(),
    };
    Ok([zones, cages].map(|list| list.into_iter().map(group).collect()))
}

/// The entries of a member, each with its points. `known` names the members that they may have.
fn listed<'a>(
    document: &'a Value,
    name: &str,
    known: &str,
) -> Result<Vec<(&'a Value, Vec<Point>)>, Cause> {
    let entries = match &document[name] {
        Value::Array(entries) if entries.len() > Rule::MAX_COUNT => {
            return Err(Cause::TooManyRules);
        }
        Value::Array(entries) => entries,
        other if is_unset(other) => return Ok(Vec::new()),
        other => return Err(in_member(name)(unexpected(other, "a list of entries"))),
    };
    let mut groups = Vec::new();
    let mut total = 0;
    for (entry, place) in entries.iter().zip(1..) {
        let refuse = |fault| in_part(format_args!("{name:?}, entry {place}"), fault);
        let points = points(entry, known).map_err(refuse)?;
        total += points.len();
        if total > MAX_CELLS {
            return Err(refuse(format!("they are past the limit of {MAX_CELLS} cells")));
        }
        groups.push((entry, points));
    }
    Ok(groups)
}

fn points(entry: &Value, known: &str) -> Result<Vec<Point>, String> {
    let members = entry.as_object().ok_or_else(|| unexpected(entry, "an object"))?;
    let is_unknown = |(name, value): &(&String, &Value)| !is_among(name, known) && !is_unset(value);
    if let Some((name, _)) = members.iter().find(is_unknown) {
        return Err(unexpected(&name.as_str().into(), "cells or a rect"));
    }
    match (&entry["cells"], &entry["rect"]) {
        (Value::Array(cells), Value::Null) => cells.iter().map(point).collect(),
        (Value::Null, corners @ Value::Array(_)) => rectangle(corners),
        _ => Err(unexpected(entry, "either cells or a rect")),
    }
}

fn point(value: &Value) -> Result<Point, String> {
    let [column, row] = numbers(value).ok_or_else(|| unexpected(value, "a column and a row"))?;
    Ok(Point { column, row })
}

fn rectangle(corners: &Value) -> Result<Vec<Point>, String> {
    let [left, top, right, bottom] = numbers(corners)
        .ok_or_else(|| unexpected(corners, "the column and the row of two corners"))?;
    let rows = top.min(bottom)..=top.max(bottom);
    let columns = left.min(right)..=left.max(right);
    Ok(iproduct!(rows, columns).map(|(row, column)| Point { column, row }).collect())
}

fn numbers<const COUNT: usize>(list: &Value) -> Option<[u8; COUNT]> {
    let numbers: Option<Vec<u8>> = list.as_array()?.iter().map(number).collect();
    numbers?.try_into().ok()
}
