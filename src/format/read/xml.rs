//! OpenSudoku's XML: each `<game>` has a puzzle in its `data` attribute.

use itertools::Itertools;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::entry::{Hints, Reading};
use super::error::{Cause, Locator, Place, ReadError};
use super::source::Source;
use super::text;

pub(super) fn starts(line: &str) -> bool {
    let is_html = || line.to_ascii_lowercase().contains("html");
    line.starts_with("<?xml")
        || line.starts_with("<opensudoku")
        || line.starts_with("<!DOCTYPE") && !is_html()
}

pub(super) async fn read(source: &mut Source<'_>, hints: &Hints) -> Result<usize, ReadError> {
    let mut length = 0;
    while let Some(end) = source.line_end(length).await? {
        if source.rest()[std::mem::replace(&mut length, end)..end].contains("</opensudoku>") {
            break;
        }
    }
    let (line, (text, out)) = (source.line, source.document(length));
    let (mut parser, locator, mut depth) =
        (quick_xml::Reader::from_str(text), Locator::new(text, line), 0);
    loop {
        let place = locator.of(text.get(parser.buffer_position() as usize..).unwrap_or_default());
        let event = parser.read_event();
        depth += i64::from(matches!(event, Ok(Event::Start(_))))
            - i64::from(matches!(event, Ok(Event::End(_))));
        match event {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().as_ref() == "game" => {
                out.push(game(&tag, place, hints)).await
            }
            Ok(Event::Eof) if depth > 0 => {
                break out.push(Err(invalid("the file is cut off", place))).await;
            }
            Ok(Event::Eof) => break,
            Ok(_) => {}
            Err(error) => break out.push(Err(invalid(error, place))).await,
        }
    }
    source.consume(length);
    Ok(0)
}

fn invalid(message: impl ToString, place: Place) -> ReadError {
    Cause::Syntax { language: "OpenSudoku XML", message: message.to_string() }.at(place)
}

fn game(tag: &BytesStart, place: Place, hints: &Hints) -> Reading {
    let data = tag.try_get_attribute("data").map_err(|error| invalid(error, place))?;
    let data = data.ok_or_else(|| invalid("this game has no data attribute", place))?;
    let data =
        data.normalized_value(XmlVersion::default()).map_err(|error| invalid(error, place))?;
    let run = match data.trim().strip_prefix("version:") {
        // An export has each cell's digit, the player's notes, and whether the player may change it.
        Some(export) => {
            let cells = export
                .trim_start()
                .trim_start_matches(|c: char| c.is_ascii_digit())
                .trim()
                .split('|');
            cells
                .tuples()
                .map(|(digit, _, is_editable)| if is_editable == "1" { "0" } else { digit })
                .collect()
        }
        None => data.trim().to_owned(),
    };
    text::read_run(&run, place, hints)
}
