//! OpenSudoku's XML: each `<game>` has a puzzle in its `data` attribute.

use itertools::Itertools;
use quick_xml::events::{BytesStart, Event};

use super::entry::{Hints, Reading};
use super::error::{Cause, Locator, Place, ReadError};
use super::source::Source;
use super::text;

pub(super) fn starts(line: &str) -> bool {
    let has_doctype = line.starts_with("<!DOCTYPE") && !line.to_ascii_lowercase().contains("html");
    has_doctype || line.starts_with("<?xml") || line.starts_with("<opensudoku")
}

pub(super) async fn read(source: &mut Source<'_>, hints: &Hints) -> Result<usize, ReadError> {
    let mut length = 0;
    while let Some(end) = source.line_end(length).await? {
        if source.rest()[std::mem::replace(&mut length, end)..end].contains("</opensudoku>") {
            break;
        }
    }
    let (text, line, out) = source.first(length);
    let (mut parser, locator) = (quick_xml::Reader::from_str(text), Locator::new(text, line));
    let mut depth = 0;
    let fault = loop {
        let place = locator.of(text.get(parser.buffer_position() as usize..).unwrap_or_default());
        let event = parser.read_event();
        depth += i64::from(matches!(event, Ok(Event::Start(_))));
        match event {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().as_ref() == "game" => {
                out.push(game(&tag, place, hints)).await
            }
            Ok(Event::Eof) => break (depth > 0).then(|| invalid("the file is cut off", place)),
            Ok(event) => depth -= i64::from(matches!(event, Event::End(_))),
            Err(error) => break Some(invalid(error, place)),
        }
    };
    out.group.extend(fault.map(Err));
    source.consume(length);
    Ok(0)
}

fn invalid(message: impl ToString, place: Place) -> ReadError {
    Cause::Syntax { language: "OpenSudoku XML", message: message.to_string() }.at(place)
}

fn game(tag: &BytesStart, place: Place, hints: &Hints) -> Reading {
    let data = tag.try_get_attribute("data").map_err(|error| invalid(error, place))?;
    let data = data.ok_or_else(|| invalid("this game has no data attribute", place))?;
    let data = data.normalized_value(Default::default()).map_err(|error| invalid(error, place))?;
    let Some(export) = data.trim().strip_prefix("version:") else {
        return text::read_run(data.trim(), place, hints);
    };
    // An export has each cell's digit, the player's notes, and whether the player may change it.
    let cells = export.trim_start().trim_start_matches(char::is_numeric).trim().split('|').tuples();
    let givens = cells.map(|(digit, _, is_editable)| if is_editable == "1" { "0" } else { digit });
    text::read_run(&String::from_iter(givens), place, hints)
}
