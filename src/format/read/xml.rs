//! OpenSudoku's XML: each `<game>` has a puzzle in its `data` attribute.

use itertools::Itertools;
use quick_xml::events::{BytesStart, Event};

use super::entry::{Hints, Reading};
use super::error::{Cause, Locator, Place, ReadError};
use super::lines::Lines;
use super::out::Out;
use super::run::read_run;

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
    let data = tag.try_get_attribute("data").map_err(|error| invalid(error, place))?;
    let data = data.ok_or_else(|| invalid("this game has no data attribute", place))?;
    let data = data.normalized_value(Default::default()).map_err(|error| invalid(error, place))?;
    let Some(export) = data.trim().strip_prefix("version:") else {
        return read_run(data.trim(), place, hints);
    };
    // An export has each cell's digit, the player's notes, and whether the player may change it.
    let cells = export.trim_start().trim_start_matches(char::is_numeric).trim().split('|').tuples();
    let givens = cells.map(|(digit, _, is_editable)| if is_editable == "1" { "0" } else { digit });
    read_run(&String::from_iter(givens), place, hints)
}
