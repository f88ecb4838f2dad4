//! OpenSudoku's XML: each `<game>` has a one-line puzzle in its `data` attribute.

use quick_xml::events::Event;

use super::error::Cause;
use super::locator::Locator;
use super::{Hints, Reading, record};

pub(super) fn read(mut locator: Locator, hints: &Hints) -> Vec<Reading> {
    let mut parser = quick_xml::Reader::from_str(locator.text);
    let mut readings = Vec::new();
    let syntax = |message: String| Cause::Syntax { language: "OpenSudoku XML", message };
    loop {
        let start = parser.buffer_position() as usize;
        match parser.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().as_ref() == "game" => {
                let place = locator.at(start);
                readings.push(match tag.try_get_attribute("data") {
                    Ok(Some(data)) => {
                        let run = data.value.trim();
                        let offset = locator.text[start..].find(run).unwrap_or(0);
                        record::read_run(run, locator.at(start + offset), hints)
                    }
                    Ok(None) => Err(syntax("this game has no data attribute".into()).at(place)),
                    Err(error) => Err(syntax(error.to_string()).at(place)),
                });
            }
            Ok(Event::Eof) => return readings,
            Ok(_) => {}
            Err(error) => {
                readings.push(Err(syntax(error.to_string()).at(locator.at(start))));
                return readings;
            }
        }
    }
}
