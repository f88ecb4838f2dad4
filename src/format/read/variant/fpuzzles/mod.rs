//! The JSON and links of f-puzzles: a grid of cells, and a key for each kind of rule.

mod drawings;
mod entries;
mod grid;
mod keys;

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::{Map, Value};

use self::grid::Grid;
use self::keys::Keys;
use super::regions::Regions;
use super::sketch::Sketch;
use super::values::number;
use crate::format::read::entry::{Entry, Hints, Reading};
use crate::format::read::error::{Cause, Place};
use crate::format::read::prose;
use crate::format::write::{OWN_KEY, stated_rules};
use crate::format::{Format, MAX_TEXT};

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
    let regions = grid.labels().and_then(|labels| Regions::add(labels, &mut sketch));
    let regions = regions.map_err(|fault| in_part("grid", fault))?;
    let mut keys = Keys::new(&mut sketch, regions);
    for (cell, members) in grid.cells() {
        grid::read_cell(cell, members, &mut keys).map_err(|fault| in_part(cell, fault))?;
    }
    // Our own sentences can be told only once the rules are known.
    let ruleset =
        members.get("ruleset").and_then(Value::as_str).filter(|_| members.contains_key(OWN_KEY));
    for (key, value) in members.iter().filter(|(key, _)| ruleset.is_none() || *key != "ruleset") {
        keys.read(key, value)?;
    }
    keys.finish().map_err(|fault| in_part("rules", fault))?;

    let mut entry = sketch.finish(Some(Format::FPuzzles), line, hints)?;
    if let Some(ruleset) = ruleset {
        let stated: HashSet<_> = stated_rules(&entry.puzzle).into_iter().collect();
        let others = ruleset.lines().filter(|&line| !stated.contains(line)).join("\n");
        prose::add(&others, &mut entry.unread);
    }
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
