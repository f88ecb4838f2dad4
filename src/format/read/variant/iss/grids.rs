//! The sections that are no items: a killer string, a grid, pencil marks or a map. Each is restated as items.

use itertools::Itertools;

use super::MAX_SIDE;
use crate::format::read::draft::is_map;
use crate::format::read::entry::Hints;
use crate::format::read::error::Place;
use crate::format::read::variant::killer;
use crate::format::write::iss_text;
use crate::model::{Digit, DigitSet, Puzzle, Shape};

/// Fewer cells than this are no grid.
const LEAST_CELLS: usize = 4;

/// `bare` is the section without whitespace. `None` if it is items already.
pub(super) fn as_items(section: &str, bare: &str) -> Result<Option<String>, String> {
    let has_names = bare.contains(|c: char| c.is_ascii_lowercase());
    let puzzle = if bare.contains('~') || bare.len() < LEAST_CELLS {
        return Ok(None);
    } else if killer::is_long(bare) || killer::is_short(bare) {
        let start = Place { line: 1, column: 1 };
        killer::read(bare, start, &Hints::default())
            .map_err(|_| "the killer string is damaged")?
            .puzzle
    } else if let Some(text) = jigsaw(bare).or_else(|| map(bare)) {
        return Ok(Some(text));
    } else if let Some(puzzle) =
        plain(bare.trim_start_matches('=')).or_else(|| spaced(section)).or_else(|| marks(bare))
    {
        puzzle
    } else if has_names {
        return Ok(None);
    } else {
        return Err("expected items such as .~R1C2_3, a grid, or a map".into());
    };
    Ok(iss_text(&puzzle))
}

/// Whether a line is a grid, and right after it a map whose regions are patches.
pub(in crate::format::read) fn is_jigsaw(line: &str) -> bool {
    let is_half = |side: usize| 2 * side * side == line.len();
    (LEAST_CELLS..=MAX_SIDE).any(is_half)
        && is_map(&line.as_bytes()[line.len() / 2..])
        && jigsaw(line).is_some()
}

fn jigsaw(text: &str) -> Option<String> {
    let (cells, labels) =
        text.split_at_checked(text.len() / 2).filter(|(a, b)| a.len() == b.len())?;
    Some(map(labels)? + &iss_text(&plain(cells)?)?)
}

fn map(text: &str) -> Option<String> {
    let side = shape_of(text.len(), 2)?.side();
    let is_even = text.bytes().counts().values().all(|&count| count == side);
    (is_even && text.bytes().all(|label| label.is_ascii_alphanumeric()))
        .then(|| format!(".Shape~{side}x{side}.NoBoxes.Jigsaw~{text}"))
}

/// Above nine digits, `A` is 1. Any one other character is the blank.
fn plain(text: &str) -> Option<Puzzle> {
    let shape = shape_of(text.len(), 2)?;
    let first = if shape.side() > 9 { b'A' } else { b'1' };
    let number =
        |symbol: u8| symbol.checked_sub(first).filter(|&index| usize::from(index) < shape.side());
    let has_one_blank = text.bytes().filter(|&symbol| number(symbol).is_none()).all_equal();
    let numbers = text.bytes().map(|symbol| number(symbol).map_or(0, |index| index + 1));
    Puzzle::from_slice(shape, &numbers.collect_vec()).ok().filter(|_| has_one_blank)
}

/// Numbers and dots, among spaces and borders.
fn spaced(text: &str) -> Option<Puzzle> {
    let text = text.replace('.', " 0 ");
    let words = text.split(|c: char| c.is_whitespace() || "|_-".contains(c));
    let numbers: Vec<u8> =
        words.filter(|word| !word.is_empty()).map(str::parse).try_collect().ok()?;
    Puzzle::from_slice(shape_of(numbers.len(), 2)?, &numbers).ok()
}

fn marks(text: &str) -> Option<Puzzle> {
    let shape = shape_of(text.len(), 3)?;
    let digit = |&symbol: &u8| {
        Digit::new(symbol.wrapping_sub(b'0'))
            .filter(|&own| symbol <= b'9' && shape.digits().contains(own))
    };
    let cell = |places: &[u8]| places.iter().filter(|&&place| place != b'.').map(digit).collect();
    let marks: Vec<DigitSet> =
        text.as_bytes().chunks(shape.side()).map(cell).collect::<Option<_>>()?;
    Some(Puzzle::from_marks(shape, |cell| marks[shape.index(cell)]))
}

/// The shape whose side has this power.
fn shape_of(length: usize, exponent: u32) -> Option<Shape> {
    Shape::with_side_or_latin((2..=MAX_SIDE).find(|side| side.pow(exponent) == length)?).ok()
}
