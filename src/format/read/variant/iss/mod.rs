//! The text and links of Interactive Sudoku Solver: items such as `.Cage~5~R1C1~R1C2`, in any order.

mod arguments;
mod items;
mod sections;

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use self::arguments::Arguments;
use self::items::Items;
use self::sections::{Item, sections};
use super::sketch::Sketch;
use crate::format::read::entry::{Hints, Reading};
use crate::format::read::error::{Cause, Locator, Place};
use crate::format::{Format, MAX_TEXT};
use crate::model::excerpt;

const DEFAULT_SIDE: usize = 9;
const MAX_SIDE: usize = 16;

const WITHOUT_ARGUMENTS: &str = "NoBoxes Windoku DisjointSets AntiKnight AntiKing AntiConsecutive \
    StrictKropki StrictXV GlobalEntropy GlobalMod";

/// The percent-encoded text in a link.
pub(super) fn query(link: &str) -> Option<&str> {
    let (page, query) = link.split_once('?')?;
    let text = query.split(['&', '#']).find_map(|parameter| parameter.strip_prefix("q="))?;
    (page.contains("Interactive-Sudoku-Solver") || text.starts_with('.') && is_text(text))
        .then_some(text)
}

/// Whether a word is items, rather than a border, prose or a grid of letters.
pub(super) fn is_text(word: &str) -> bool {
    let is_cell = |word: &str| arguments::cell(word, MAX_SIDE).is_some();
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
    let refuse = |item: &Item, fault| {
        let part = format!("the ISS item {:?}", excerpt(&item.text));
        Cause::Part { part, fault }.at(locate(item.source))
    };
    let in_text = |fault| Cause::Part { part: "the ISS text".into(), fault };

    let mut all = Vec::new();
    for section in sections(text) {
        all.extend(section.items().map_err(|fault| in_text(fault).at(locate(section.0)))?);
    }
    let (shapes, others): (Vec<_>, Vec<_>) = all.iter().partition(|item| item.name() == "Shape");
    let mut stated = None;
    for item in shapes {
        stated = Some(side(&item.text, stated).map_err(|fault| refuse(item, fault))?);
    }

    let side = stated.unwrap_or(DEFAULT_SIDE);
    let mut items = Items::new(Sketch::new(side, hints).map_err(|cause| cause.at(start))?);
    for item in others {
        items.add(item).map_err(|fault| refuse(item, fault))?;
    }
    let sketch = items.finish().map_err(|fault| in_text(fault).at(start))?;
    sketch.finish(Some(Format::Iss), start.line, hints).map_err(|cause| cause.at(start))
}

fn side(item: &str, earlier: Option<usize>) -> Result<usize, String> {
    let mut arguments = Arguments::new(item, 0);
    let side = arguments.take("a square from 2x2 to 16x16", |size| {
        let (rows, columns) = size.split('x').collect_tuple()?;
        rows.parse().ok().filter(|side| rows == columns && (2..=MAX_SIDE).contains(side))
    })?;
    if !arguments.skip_if(str::is_empty) && arguments.peek().is_some() {
        arguments.take(&format!("the digits 1-{side}"), |digits| {
            (digits.strip_prefix("1-").unwrap_or(digits).parse() == Ok(side)).then_some(())
        })?;
    }
    arguments.skip_if(|grid_type| grid_type == "Sudoku");
    arguments.end()?;
    match earlier {
        Some(earlier) if earlier != side => Err(format!("an earlier one gave a side of {earlier}")),
        _ => Ok(side),
    }
}
