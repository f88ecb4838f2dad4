//! The givens in `puzzle`, in the symbols of `charset`.

use itertools::Itertools;
use serde_json::Value;

use super::{in_member, in_part};
use crate::format::read::entry::{Entry, Hints, Reading};
use crate::format::read::error::{Cause, Place};
use crate::format::read::run::read_run;
use crate::format::read::variant::sketch::Sketch;
use crate::format::read::variant::values::{is_unset, number, unexpected};
use crate::model::{Digit, Shape, Symbols};

/// A string this long is a row, or the whole grid, and no cell.
const LEAST_ROW: usize = 4;

/// The puzzle without its rules.
pub(super) fn read(document: &Value, start: Place, hints: &Hints) -> Reading {
    let at_start = |cause: Cause| cause.at(start);
    let charset = charset(document).map_err(in_member("charset")).map_err(at_start)?;
    let hints = &Hints { symbols: charset.or(hints.symbols.clone()), ..hints.clone() };
    if let Some(run) = as_run(&document["puzzle"]) {
        return read_run(&run, start, hints);
    }

    let side = side(&document["puzzle"]).map_err(in_member("puzzle")).map_err(at_start)?;
    let mut texts = Vec::new();
    for (value, index) in values(&document["puzzle"]).zip(0..) {
        let cell = format_args!("r{}c{}", index / side + 1, index % side + 1);
        texts.push(given(value, document, hints).map_err(|fault| in_part(cell, fault).at(start))?);
    }
    let is_number = |text: &String| text.parse::<u8>().is_ok();
    if hints.symbols.is_some() || texts.iter().flatten().all(is_number) {
        return with_givens(&texts, side, start.line, hints).map_err(at_start);
    }
    // Letters without a charset are told as in any grid.
    if let Some(text) = texts.iter().flatten().find(|text| text.chars().count() > 1) {
        return Err(Cause::symbol(text, "one symbol, as in the other cells").at(start));
    }
    let run: String = texts.iter().map(|text| text.as_deref().unwrap_or(".")).collect();
    read_run(&run, start, &Hints { marks: Some(false), ..hints.clone() })
}

/// The cells of rows, or of a flat list.
pub(super) fn values(puzzle: &Value) -> impl Iterator<Item = &Value> {
    puzzle.as_array().into_iter().flatten().flat_map(|row| match row {
        Value::Array(cells) => cells,
        cell => std::slice::from_ref(cell),
    })
}

/// Whether the symbols stand for the digits that they show.
pub(super) fn has_digits(document: &Value) -> bool {
    charset(document) == Ok(None)
}

/// The symbols, unless they are the standard ones.
fn charset(document: &Value) -> Result<Option<Symbols>, String> {
    let value = &document["charset"];
    if is_unset(value) {
        return Ok(None);
    }
    let text = value.as_str().ok_or_else(|| unexpected(value, "a string of symbols"))?;
    if Symbols::standard().characters().starts_with(&text.chars().collect_vec()) {
        return Ok(None);
    }
    text.parse::<Symbols>().map(Some).map_err(|error| error.to_string())
}

/// A puzzle that is one string, or a string for each row.
fn as_run(puzzle: &Value) -> Option<String> {
    let rows = match puzzle {
        Value::Array(rows) => rows,
        line => std::slice::from_ref(line),
    };
    let rows = rows.iter().map(|row| row.as_str().filter(|row| row.len() >= LEAST_ROW));
    let run: String = rows.collect::<Option<_>>()?;
    Some(run.replace(char::is_whitespace, "")).filter(|run| !run.is_empty())
}

fn side(puzzle: &Value) -> Result<usize, String> {
    let list = puzzle.as_array().ok_or_else(|| unexpected(puzzle, "rows of cells"))?;
    if !list.iter().any(Value::is_array) {
        let side = list.len().isqrt();
        let is_square = side * side == list.len();
        return is_square.then_some(side).ok_or_else(|| unexpected(puzzle, "rows of cells"));
    }
    let side = list.len();
    match list.iter().find(|row| row.as_array().is_none_or(|cells| cells.len() != side)) {
        Some(row) => Err(unexpected(row, &format!("a row of {side} cells"))),
        None => Ok(side),
    }
}

/// The text of a cell's given, of which a blank has none.
fn given(cell: &Value, document: &Value, hints: &Hints) -> Result<Option<String>, String> {
    let value = match cell {
        Value::Object(members) if members.keys().all(|name| name == "given" || name == "style") => {
            match members.get("given") {
                None | Some(Value::Null) => return Ok(None),
                Some(value) => value,
            }
        }
        Value::Object(_) => return Err(unexpected(cell, "only a given and a style")),
        _ => cell,
    };
    let marker = |name, default: &str| text(&document[name]).unwrap_or(default.into());
    let text = match text(value) {
        Some(text) if text != marker("block", "#") => text,
        None if !value.is_null() => return Err(unexpected(value, "a symbol or a blank")),
        _ => return Err("found a hole, expected a full square of cells".into()),
    };
    let is_blank = text.is_empty() || text == "." || text == marker("empty", "0");
    if is_blank && hints.characters().iter().any(|symbol| symbol.to_string() == text) {
        return Err(format!("found {text:?}, which is both a symbol and the blank; set \"empty\""));
    }
    Ok((!is_blank).then_some(text))
}

/// In ipuz a number and its string are the same.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().into()),
        _ => number(value),
    }
}

fn with_givens(
    texts: &[Option<String>],
    side: usize,
    line: usize,
    hints: &Hints,
) -> Result<Entry, Cause> {
    if !hints.is_latin && hints.shape.is_none() {
        Shape::with_side(side).map_err(Cause::Grid)?;
    }
    let mut sketch = Sketch::new(side, hints)?;
    let symbols = hints.characters().iter().take(side).map(char::to_string).collect_vec();
    // Numbers are places in the alphabet, unless they could be its symbols.
    let are_places = texts.iter().flatten().all(|text| text.parse::<u8>().is_ok())
        && (symbols.first().is_none_or(|first| first == "1")
            || !symbols.iter().any(|symbol| symbol.parse::<u8>().is_ok()));
    for (cell, text) in sketch.shape().cells().zip(texts) {
        let Some(text) = text else { continue };
        let digit = match symbols.iter().position(|symbol| symbol == text) {
            Some(index) => Some(Digit::from_index(index)),
            None if are_places => text.parse().ok().and_then(|number| sketch.digit(number)),
            None => None,
        };
        let fault = || unexpected(&text.as_str().into(), "a symbol of the grid, or a blank");
        sketch.restrict(cell, digit.ok_or_else(|| in_part(cell, fault()))?.into());
    }
    let mut entry = sketch.finish(None, line, hints)?;
    if hints.symbols.is_none() && side > Shape::CLASSIC.side() {
        entry.style.symbols = Symbols::decimal();
    }
    Ok(entry)
}
