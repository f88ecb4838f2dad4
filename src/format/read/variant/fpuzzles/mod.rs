//! The JSON and links of f-puzzles: a grid of cells, and a key for each kind of rule.

mod drawings;
mod entries;
mod grid;
mod keys;
mod lz;
mod packed;
mod regions;

use serde_json::{Map, Value};

use self::grid::Grid;
use self::keys::Keys;
pub(super) use self::packed::start;
use self::regions::Regions;
use super::sketch::Sketch;
use super::values::number;
use crate::format::read::entry::{Entry, Hints, Reading};
use crate::format::read::error::{Cause, Place};
use crate::format::{Format, MAX_TEXT};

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
    let members: Map<String, Value> =
        serde_json::from_str(json).map_err(|error| invalid(error.to_string()))?;
    let side = members.get("size").and_then(number).ok_or_else(|| invalid("no size".into()))?;
    let mut sketch = Sketch::new(side, hints)?;

    let grid = members.get("grid").and_then(|rows| Grid::new(rows, sketch.shape()));
    let grid = grid.ok_or_else(|| invalid(format!("the grid is not {side} rows of {side}")))?;
    let regions = Regions::read(&grid, &mut sketch).map_err(|fault| in_part("grid", fault))?;
    let mut keys = Keys::new(&mut sketch, regions);
    for (cell, members) in grid.cells() {
        grid::read_cell(cell, members, &mut keys).map_err(|fault| in_part(cell, fault))?;
    }
    for (key, value) in &members {
        keys.read(key, value)?;
    }
    keys.finish().map_err(|fault| in_part("rules", fault))?;

    let entry = sketch.finish(Some(Format::FPuzzles), line, hints)?;
    // Another program's grid of objects may look the same, and mean its values as givens.
    let puzzle = &entry.puzzle;
    let is_blank = puzzle.givens().next().is_none() && !puzzle.has_marks() && !puzzle.has_rules();
    if is_blank && grid.has_bare_values() {
        let fault = "it has values but no givens; a given needs \"given\": true beside its value";
        return Err(in_part("grid", fault.into()));
    }
    Ok(entry)
}

fn in_part(part: impl std::fmt::Display, fault: String) -> Cause {
    Cause::Part { part: format!("f-puzzles' {part}"), fault }
}
