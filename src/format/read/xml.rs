//! OpenSudoku's XML: each `<game>` has a puzzle in its `data` attribute.

use itertools::Itertools;
use quick_xml::events::{BytesStart, Event};

use super::entry::{Hints, Reading};
use super::error::{Cause, Locator, Place, ReadError};
use super::lines::Lines;
use super::out::Out;
use super::run::read_run;
use crate::model::{Shape, Symbols, excerpt};

pub(super) fn starts(line: &str) -> bool {
    let has_doctype = line.starts_with("<!DOCTYPE") && !line.to_ascii_lowercase().contains("html");
    has_doctype || line.starts_with("<?xml") || line.starts_with("<opensudoku")
}

pub(super) fn read(lines: &mut Lines, hints: &Hints, out: &mut Out) -> Result<(), ReadError> {
    let first_line = lines.position().line;
    let mut text = String::new();
    while let Some(line) = lines.next()? {
        let line = line.text();
        text.extend([&line, "\n"]);
        if line.contains("</opensudoku") {
            break;
        }
    }
    let mut parser = quick_xml::Reader::from_str(&text);
    let locator = Locator::new(&text, first_line);
    let mut depth = 0;
    let fault = loop {
        let place = locator.of(text.get(parser.buffer_position() as usize..).unwrap_or_default());
        let event = parser.read_event();
        depth += i64::from(matches!(event, Ok(Event::Start(_))));
        match event {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().as_ref() == "game" => {
                out.push(game(&tag, place, hints), hints);
            }
            Ok(Event::Text(words)) => out.title(place.line, &words),
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Eof) if depth <= 0 => return Ok(()),
            Ok(Event::Eof) => break invalid("the file is cut off", place),
            Ok(_) => {}
            Err(error) => break invalid(error, place),
        }
    };
    out.push(Err(fault), hints);
    Ok(())
}

fn invalid(message: impl ToString, place: Place) -> ReadError {
    Cause::Syntax { language: "OpenSudoku XML", message: message.to_string() }.at(place)
}

fn game(tag: &BytesStart, place: Place, hints: &Hints) -> Reading {
    let attribute = |name| tag.try_get_attribute(name).map_err(|error| invalid(error, place));
    let data = attribute("cells_data")?.or(attribute("data")?);
    let data = data.ok_or_else(|| invalid("this game has no data attribute", place))?;
    let data = data.normalized_value(Default::default()).map_err(|error| invalid(error, place))?;
    let Some(export) = data.trim().strip_prefix("version:") else {
        return read_run(data.trim(), place, hints);
    };
    let givens = exported_givens(export.trim_start()).map_err(|fault| invalid(fault, place))?;
    read_run(&givens, place, &Hints { marks: Some(false), ..hints.clone() })
}

/// An export has a version, and then fields for each cell: its digit, the player's marks and
/// colours, and whether the player may change it.
fn exported_givens(export: &str) -> Result<String, String> {
    let (version, cells) = export.split_once(char::is_whitespace).unwrap_or((export, ""));
    let fields_of_cell = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => return Err(format!("found cells of version {:?}, expected 1 to 5", excerpt(version))),
    };
    let mut fields = cells.split_terminator('|').map(str::trim).collect_vec();
    if version == "2" {
        // The bar after the marks may be doubled.
        fields.retain(|field| !field.is_empty());
    }
    if !fields.len().is_multiple_of(fields_of_cell) {
        return Err(format!("found {} fields, expected {fields_of_cell} a cell", fields.len()));
    }
    fields.chunks(fields_of_cell).map(|cell| given(cell[0], cell[fields_of_cell - 1])).collect()
}

/// The symbol of an exported cell, where a player's digit is a blank.
fn given(digit: &str, editable: &str) -> Result<char, String> {
    let number = digit.parse().ok().filter(|&number: &u8| usize::from(number) <= Shape::MAX_SIDE);
    let number = number.ok_or_else(|| format!("found {:?}, expected a digit", excerpt(digit)))?;
    match editable {
        "0" if number > 0 => Ok(Symbols::standard().character(number)),
        "0" | "1" => Ok('.'),
        _ => Err(format!(
            "found {:?} for whether a cell is editable, expected 0 or 1",
            excerpt(editable)
        )),
    }
}
