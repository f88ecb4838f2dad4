//! The JSON and links of f-puzzles: a grid of cells, and a key for each kind of rule.

mod entries;
mod keys;
mod packed;

use itertools::Itertools;
use serde_json::{Map, Value};

use self::entries::number;
pub(super) use self::packed::start;
use super::sketch::{Sketch, grouped};
use super::{Cause, Entry, Hints, Place, Reading};
use crate::format::read::prose;
use crate::format::{Format, MAX_TEXT, Unread};
use crate::model::{Cell, DigitSet, RuleKind, excerpt};

const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

pub(super) fn read_link(text: &str, start: Place, hints: &Hints) -> Reading {
    read_json(&packed::unpack(text).map_err(|cause| cause.at(start))?, start, hints)
}

pub(in crate::format::read) fn read_json(json: &str, start: Place, hints: &Hints) -> Reading {
    read(json, start.line, hints).map_err(|cause| cause.at(start))
}

fn read(json: &str, line: usize, hints: &Hints) -> Result<Entry, Cause> {
    if json.len() > MAX_TEXT {
        return Err(Cause::TextTooLong("f-puzzles JSON"));
    }
    let invalid = |message| Cause::Syntax { language: "f-puzzles JSON", message };
    let members: Map<_, _> = serde_json::from_str(json).map_err(|e| invalid(e.to_string()))?;
    let side = members.get("size").and_then(number).ok_or_else(|| invalid("no size".into()))?;
    let mut sketch = Sketch::new(side, hints)?;

    let rows = members.get("grid").and_then(|grid| list_of(side, grid));
    let rows: Option<Vec<_>> = rows.and_then(|all| all.iter().map(|r| list_of(side, r)).collect());
    let rows = rows.ok_or_else(|| invalid(format!("the grid is not {side} rows of {side}")))?;
    let cells = rows.into_iter().flatten().collect_vec();
    for (cell, value) in sketch.shape().cells().zip(&cells) {
        let digits = marks(value, &sketch).map_err(|fault| in_part(cell, fault))?;
        sketch.restrict(cell, digits);
    }
    regions(&cells, &mut sketch).map_err(|fault| in_part("grid", fault))?;
    keys::read(&members, &mut sketch)?;
    add_unread(&members, &mut sketch.unread);

    let mut entry = sketch.finish(Some(Format::FPuzzles), line, hints)?;
    // Another program's grid of objects may look the same, and mean its values as givens.
    let is_blank = entry.puzzle.givens().next().is_none() && !entry.puzzle.has_rules();
    if is_blank && cells.iter().any(|cell| number::<u8>(&cell["value"]) > Some(0)) {
        entry.notes.push("values without \"given\": true are a player's, and passed over".into());
    }
    Ok(entry)
}

fn in_part(part: impl std::fmt::Display, fault: String) -> Cause {
    Cause::Part { part: format!("f-puzzles' {part}"), fault }
}

fn unexpected(found: &Value, expected: &str) -> String {
    let found = if found.is_null() { "nothing".into() } else { excerpt(&found.to_string()) };
    format!("found {found}, expected {expected}")
}

fn list_of(length: usize, value: &Value) -> Option<&Vec<Value>> {
    value.as_array().filter(|list| list.len() == length)
}

/// What a cell's given and its given pencil marks leave.
fn marks(cell: &Value, sketch: &Sketch) -> Result<DigitSet, String> {
    let digit = |value: &Value| {
        let digit = number(value).and_then(|number| sketch.digit(number));
        digit.ok_or_else(|| unexpected(value, "a digit of the grid"))
    };
    let marks = match &cell["givenPencilMarks"] {
        _ if !cell.is_object() => return Err(unexpected(cell, "an object")),
        Value::Array(marks) if !marks.is_empty() => marks.iter().map(digit).try_collect()?,
        Value::Array(_) | Value::Null => sketch.shape().digits(),
        other => return Err(unexpected(other, "a list of pencil marks")),
    };
    match (&cell["given"], &cell["value"]) {
        (Value::Null | Value::Bool(false), _) | (_, Value::Null) => Ok(marks),
        (Value::Bool(true), value) => Ok(marks & digit(value)?.into()),
        (other, _) => Err(unexpected(other, "true or false for given")),
    }
}

/// If any cell has left its box, regions replace the boxes.
fn regions(cells: &[&Value], sketch: &mut Sketch) -> Result<(), String> {
    let shape = sketch.shape();
    let usual = |cell| Some(usize::from(shape.box_of(cell)));
    let region = |(cell, value): (Cell, &&Value)| match value.get("region") {
        None => Ok(usual(cell)),
        Some(Value::Null) => Ok(None),
        Some(own) => {
            number(own).map(Some).ok_or_else(|| unexpected(own, &format!("a region for {cell}")))
        }
    };
    let labels: Vec<_> = shape.cells().zip(cells).map(region).try_collect()?;
    if shape.cells().map(usual).eq(labels.iter().copied()) {
        return Ok(());
    }
    sketch.add(RuleKind::Latin, &[])?;
    let mut regions = grouped(shape, labels).into_iter().filter(|(label, _)| label.is_some());
    regions.try_for_each(|(_, cells)| sketch.add(RuleKind::Region, &cells))
}

/// Drawings and prose may stand for rules, which only a person can read from them.
fn add_unread(members: &Map<String, Value>, unread: &mut Unread) {
    for key in DRAWINGS {
        let entries = members.get(key).and_then(Value::as_array).into_iter().flatten();
        for entry in entries.filter(|entry| entry["fromConstraint"].is_null()) {
            unread.add_drawing(key, entry);
        }
    }
    if let Some(prose) = members.get("ruleset").and_then(Value::as_str) {
        prose::add(prose, unread);
    }
}
