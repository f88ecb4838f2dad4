//! The JSON of SudokuMaker: a list of cells, and constraints that go by the number of their type.

mod constraints;
mod dots;
mod lines;
mod places;

use itertools::Itertools;
use serde_json::Value;

use self::constraints::Constraints;
use self::places::list;
use super::sketch::Sketch;
use super::values::{add_prose, number, unexpected};
use crate::format::read::entry::{Entry, Hints, Reading};
use crate::format::read::error::{Cause, Place};
use crate::format::{Format, MAX_TEXT};

const LANGUAGE: &str = "SudokuMaker JSON";

/// The last whose rules are known. Later ones may mean something else by them.
const LAST_VERSION: [u32; 2] = [1, 6];

/// The type of the constraint that makes a custom grid's rows and columns hold.
const ROWS_AND_COLUMNS: u32 = 2003;

type Added = Result<(), String>;

pub(in crate::format::read) fn read(json: &str, start: Place, hints: &Hints) -> Reading {
    read_document(json, start.line, hints).map_err(|cause| cause.at(start))
}

fn read_document(json: &str, line: usize, hints: &Hints) -> Result<Entry, Cause> {
    if json.len() > MAX_TEXT {
        return Err(Cause::TextTooLong(LANGUAGE));
    }
    let invalid = |message| Cause::Syntax { language: LANGUAGE, message };
    let document: Value = serde_json::from_str(json).map_err(|error| invalid(error.to_string()))?;
    let version = version(&document["formatVersion"]).map_err(in_part("formatVersion"))?;
    let puzzle = document.get("puzzle").unwrap_or(&document["sudoku"]);
    let all = list(&puzzle["constraints"]).map_err(in_part("constraints"))?;
    let active = all.iter().zip(1..).filter(|(constraint, _)| constraint["disabled"] != true);
    let active = active.collect_vec();
    let has_lines = active.iter().any(|(own, _)| own["type"] == ROWS_AND_COLUMNS);

    let mut sketch = Sketch::new(side(puzzle, has_lines).map_err(in_part("grid"))?, hints)?;
    add_givens(&puzzle["cells"], &mut sketch).map_err(in_part("cells"))?;
    add_prose(&puzzle["comment"], &mut sketch.unread);
    sketch.credits = sketch.credits.with(puzzle["name"].as_str(), puzzle["author"].as_str());

    let mut constraints = Constraints::new(&mut sketch, version == [1, 0]);
    for (constraint, place) in active.into_iter().sorted_by_key(|(own, _)| constraints::turn(own)) {
        let part =
            format!("constraint {place}, of type {}", constraint["type"].as_u64().unwrap_or(0));
        constraints.add(constraint).map_err(in_part(&part))?;
    }
    constraints.finish().map_err(in_part("constraints"))?;
    sketch.finish(Some(Format::Json), line, hints)
}

fn version(value: &Value) -> Result<[u32; 2], String> {
    let numbers = value.as_str().unwrap_or_default().split('.').map_while(|part| part.parse().ok());
    let version = numbers.take(2).collect_array().filter(|version| *version <= LAST_VERSION);
    version.ok_or_else(|| unexpected(value, "a version up to 1.6"))
}

fn side(puzzle: &Value, has_lines: bool) -> Result<usize, String> {
    let member = |name: &str, usual| match &puzzle[name] {
        Value::Null => Ok(usual),
        value => number(value).ok_or_else(|| unexpected(value, &format!("a number as its {name}"))),
    };
    match puzzle["type"].as_str() {
        None | Some("sudoku") => member("size", 9),
        Some("custom") => {
            let side = member("width", 9)?;
            let rest = [member("height", 9)?, member("minDigit", 1)?, member("maxDigit", 9)?];
            let is_plain = has_lines && rest == [side, 1, side];
            let fault = "a custom one is read only if it is square, has the digits from 1 to its side, and keeps its rows and columns";
            is_plain.then_some(side).ok_or(fault.into())
        }
        Some(_) => Err(unexpected(&puzzle["type"], "a type of sudoku or custom")),
    }
}

fn add_givens(cells: &Value, sketch: &mut Sketch) -> Added {
    let shape = sketch.shape();
    let cells = list(cells)?;
    if cells.len() != shape.area() {
        return Err(format!("found {}, expected {}", cells.len(), shape.area()));
    }
    for (cell, members) in shape.cells().zip(cells) {
        let value = &members["value"];
        if members["given"] == true && !value.is_null() && *value != 0 {
            let digit = number(value).and_then(|number| sketch.digit(number));
            let digit = digit.ok_or_else(|| unexpected(value, &format!("a digit for {cell}")))?;
            sketch.restrict(cell, digit.into());
        }
    }
    Ok(())
}

fn in_part(part: &str) -> impl Fn(String) -> Cause {
    move |fault| Cause::Part { part: format!("SudokuMaker's {part}"), fault }
}
