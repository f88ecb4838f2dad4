//! The text and links of Interactive Sudoku Solver: items such as `.Cage~5~R1C1~R1C2`, in any order.

mod arguments;
mod blocks;
mod grids;
mod items;
mod sections;
mod setup;

use itertools::Itertools;
use percent_encoding::percent_decode_str;

pub(super) use self::grids::is_jigsaw;
use self::sections::{Item, Refusal, sections};
use self::setup::{Frame, Setup};
use super::sketch::Sketch;
use crate::format::read::entry::{Hints, Reading};
use crate::format::read::error::{Cause, Locator, Place};
use crate::format::{Format, MAX_TEXT};
use crate::model::excerpt;

const DEFAULT_SIDE: usize = 9;
const MAX_SIDE: usize = 16;

const WITHOUT_ARGUMENTS: &str = "NoBoxes Windoku DisjointSets AntiKnight AntiKing AntiConsecutive \
    StrictKropki StrictXV GlobalEntropy GlobalMod AntiTaxicab DutchFlatmates YinYang ChaosConstruction";

/// The percent-encoded text in a link.
pub(super) fn query(link: &str) -> Option<&str> {
    let (page, query) = link.split_once('?')?;
    let text = query.split(['&', '#']).find_map(|parameter| parameter.strip_prefix("q="))?;
    (page.contains("Interactive-Sudoku-Solver") || text.starts_with('.') && is_text(text))
        .then_some(text)
}

/// Whether a word is items, rather than a border, prose or a grid of letters.
pub(super) fn is_text(word: &str) -> bool {
    let is_cell = |word: &str| arguments::coordinates(word).is_some();
    let is_item = |item: &str| match item.split_once('~') {
        Some(("Shape", _)) => true,
        Some((_, rest)) if rest.split(['~', '_']).take(8).any(is_cell) => true,
        Some(_) => word.starts_with('.') && item.starts_with(char::is_alphabetic),
        None => word.starts_with('.') && WITHOUT_ARGUMENTS.split(' ').contains(&item),
    };
    word.contains(['.', '~']) && word.split('.').any(is_item)
}

/// Whether a line is nothing but names, such as `.AntiTaxicab`, though none may be known.
pub(super) fn is_names(line: &str) -> bool {
    let is_name = |name: &str| {
        let mut humps = name.as_bytes().chunk_by(|_, next| next.is_ascii_lowercase());
        name.len() >= 6 && humps.all(|hump| hump[0].is_ascii_uppercase() && hump.len() > 1)
    };
    line.strip_prefix('.').is_some_and(|names| names.trim_end_matches('.').split('.').all(is_name))
}

/// Reads one puzzle: a link, or text of any number of lines.
pub(in crate::format::read) fn read(text: &str, start: Place, hints: &Hints) -> Reading {
    let Some(query) = link_query(text) else {
        let locator = Locator::new(text, start.line);
        return read_text(text, start, hints, |part| match locator.of(part) {
            Place { line, column } if line == start.line => {
                Place { line, column: start.column + column - 1 }
            }
            place => place,
        });
    };
    let query = query.replace('+', " ");
    read_text(&percent_decode_str(&query).decode_utf8_lossy(), start, hints, |_| start)
}

/// A link in a comment of a longer text is not the puzzle.
fn link_query(text: &str) -> Option<&str> {
    let text = text.trim();
    if text.contains('\n') { None } else { query(text) }
}

/// `locate` gives the place of a slice of the text.
fn read_text(text: &str, start: Place, hints: &Hints, locate: impl Fn(&str) -> Place) -> Reading {
    if text.len() > MAX_TEXT {
        return Err(Cause::TextTooLong("ISS text").at(start));
    }
    let refuse = |Refusal { source, item, fault }| {
        let part =
            item.map_or("the ISS text".into(), |item| format!("the ISS item {:?}", excerpt(&item)));
        Cause::Part { part, fault }.at(locate(source))
    };
    let items = sections(text).into_iter().map(|section| section.items());
    let items: Vec<Item> = items.flatten_ok().try_collect().map_err(refuse)?;
    let top = blocks::at_the_top(&items);
    let frame = Frame::of(&top).map_err(refuse)?;
    let mut sketch = Sketch::new(frame.side().max(2), hints).map_err(|cause| cause.at(start))?;
    let setup = Setup::read(&top, frame, &mut sketch).map_err(refuse)?;
    blocks::add_all(&items, &setup, &mut sketch).map_err(refuse)?;
    sketch.finish(Some(Format::Iss), start.line, hints).map_err(|cause| cause.at(start))
}
