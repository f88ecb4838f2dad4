//! Lines that hold a whole puzzle as one run of characters, perhaps among other fields.

use itertools::Itertools;

use super::alphabet::{self, is_blank};
use super::draft::{Draft, Token, whole_side};
use super::error::{Cause, Place};
use super::{Entry, Hints, Reading};
use crate::format::{Format, Style};
use crate::model::{Digit, DigitSet, Numbers, Puzzle, Shape};

/// A run of cells this long is no row, since rows this wide are written with separators.
pub(super) const LONGER_THAN_A_ROW: usize = 62;

/// Beside other fields, a run of cells this long is a damaged puzzle, not a rating or a date.
const LONGER_THAN_A_FIELD: usize = 40;

/// The fast path: exactly 81 digits and dots.
#[inline]
pub(super) fn read_plain(bytes: &[u8], line: usize, hints: &Hints) -> Option<Entry> {
    let bytes: &[u8; 81] = bytes.try_into().ok()?;
    // Not `all`, whose early exit would keep the loop from being vectorised.
    let is_plain =
        bytes.iter().fold(true, |plain, &byte| plain & (byte.is_ascii_digit() | (byte == b'.')));
    if !is_plain || hints.symbols.is_some() || hints.side.is_some_and(|side| side != 9) {
        return None;
    }
    let mut numbers = [0; _];
    numbers.iter_mut().zip(bytes).for_each(|(number, byte)| *number = byte.saturating_sub(b'0'));
    Some(Entry {
        puzzle: Puzzle::from_givens(Numbers::classic(numbers)),
        style: Style::default(),
        line,
    })
}

/// The puzzle on a line, or `None` if nothing there is close to one. In a file of such lines,
/// `is_expected` makes a shorter run count as close.
pub(super) fn read(text: &str, line: usize, hints: &Hints, is_expected: bool) -> Option<Reading> {
    let symbols = hints.characters();
    let is_separator =
        |c: char| (c.is_whitespace() || ",;:|\"'=/?&#()[]<>".contains(c)) && !symbols.contains(&c);
    let fields = text.split(is_separator).filter(|field| !field.is_empty());
    let is_alone = fields.clone().nth(1).is_none();
    let shortest = match (is_alone, is_expected) {
        (true, false) => LONGER_THAN_A_ROW,
        (true, true) => 17,
        (false, _) => LONGER_THAN_A_FIELD,
    };
    // A lone run as long as the side that was asked for is a row.
    let is_row = |run: &str| is_alone && hints.side == Some(run.chars().count());
    let long = fields.clone().filter(|run| is_run(run, shortest, symbols) && !is_row(run));
    let small = fields.filter(|run| !is_alone && is_small_puzzle(run, symbols));
    let mut runs = long.chain(small);
    let first = runs.next()?;
    // Joining files without a last newline glues one line's solution to the next one's puzzle.
    let glued = runs.clone().find(|run| run.len() == 2 * first.len());
    let second = runs.take(usize::from(!is_partly_filled(first))).next();
    let run =
        second.filter(|run| run.len() == first.len() && is_partly_filled(run)).unwrap_or(first);

    let run = glued.unwrap_or(run);
    let offset = run.as_ptr().addr() - text.as_ptr().addr();
    Some(read_run(run, Place { line, column: text[..offset].chars().count() + 1 }, hints))
}

pub(super) fn holds_run(text: &str) -> bool {
    text.split([' ', '\t', ',', ';']).any(|field| is_run(field, LONGER_THAN_A_ROW, &[]))
}

fn is_run(field: &str, shortest: usize, symbols: &[char]) -> bool {
    if field.len() < shortest {
        return false;
    }
    let count = |test: &dyn Fn(char) -> bool| field.chars().filter(|&c| test(c)).count();
    if field.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        return field.contains(['.', '0']) || !field.bytes().all_unique();
    }
    let length = field.chars().count();
    let is_cell = |c: char| c.is_ascii_digit() || is_blank(c) || symbols.contains(&c);
    let is_hash = [32, 40, 64, 128].contains(&length)
        && count(&|c| c.is_ascii_hexdigit()) == length
        && count(&|c| c.is_ascii_alphabetic()) > 1;
    let is_rule = count(&|c| c.is_alphanumeric() || symbols.contains(&c)) == 0
        && count(&|c| c == '.') < length * 9 / 10;
    let is_lettered = || {
        let fits_side =
            whole_side(length).is_some_and(|side| field.chars().unique().count() <= side + 2);
        let is_sparse = count(&is_blank) >= length / 4;
        (fits_side || is_sparse || length >= 144)
            && count(&|c| is_cell(c) || c.is_alphanumeric()) >= length * 9 / 10
    };
    // The marks of one cell are all different; a puzzle repeats something.
    length >= shortest
        && !is_hash
        && !is_rule
        && !field.chars().all_unique()
        && (count(&is_cell) >= length * 85 / 100 || is_lettered())
}

/// A 4×4 or 6×6, which only its exact length and symbols tell from a name or a number.
fn is_small_puzzle(field: &str, symbols: &[char]) -> bool {
    let fits = |side: usize, c: char| {
        ".0_".contains(c)
            || symbols.contains(&c)
            || c.to_digit(10).is_some_and(|d| d as usize <= side)
    };
    field.len() >= 16
        && whole_side(field.chars().count())
            .is_some_and(|side| side <= 6 && field.chars().all(|c| fits(side, c)))
        && field.contains(|c| c != '_' && c != '.')
}

/// A table may have the solution, or a placeholder for it, before the puzzle.
fn is_partly_filled(run: &str) -> bool {
    !run.chars().map(|c| c == '0' || is_blank(c)).all_equal()
}

/// Reads a run that must be a whole puzzle: a character for each cell, or for each pencil mark.
pub(super) fn read_run(run: &str, start: Place, hints: &Hints) -> Reading {
    if let Some(entry) = read_plain(run.as_bytes(), start.line, hints) {
        return Ok(entry);
    }
    let length = run.chars().count();
    if let Some(reading) = read_marks(run, length, start, hints) {
        return reading;
    }
    let Some(side) = whole_side(length) else { return Err(wrong_length(length, start, hints)) };
    let cells = Token::characters(run, start).collect();
    Draft { cells, side, boxes: None, format: Format::Line, is_separated: false }.read(hints)
}

/// The error for a puzzle of `found` cells, which points where it should have ended.
pub(super) fn wrong_length(found: usize, start: Place, hints: &Hints) -> super::ReadError {
    let sides = (4..=Shape::MAX_SIDE).filter(|&side| Shape::with_side(side).is_ok());
    let nearest = sides.map(|side| side * side).min_by_key(|area| area.abs_diff(found));
    let expected = match hints.side {
        Some(side) => side.saturating_mul(side),
        None if (LONGER_THAN_A_FIELD..99).contains(&found) || found == 2 * 81 => 81,
        None => nearest.unwrap_or(81),
    };
    Cause::PuzzleLength { found, expected }
        .at(Place { column: start.column + found.min(expected), ..start })
}

/// Reads pencil marks, if nearly every symbol stands where its own mark would.
fn read_marks(run: &str, length: usize, start: Place, hints: &Hints) -> Option<Reading> {
    let side = (4..=Shape::MAX_SIDE)
        .find(|side| side.pow(3) == length)
        .filter(|_| hints.marks != Some(false))?;
    let alphabet = alphabet::choose(side, run.chars(), hints);
    let numbers = run.chars().map(|c| alphabet.number(c)).collect_vec();
    let is_in_place =
        |index: usize| numbers[index].is_some_and(|n| n == 0 || usize::from(n) == index % side + 1);
    let marked = numbers.iter().filter(|&&number| number != Some(0)).count();
    let misplaced = (0..length).filter(|&index| !is_in_place(index)).count();
    let is_asked_for =
        hints.marks == Some(true) || hints.side == Some(side) || whole_side(length).is_none();
    if !is_asked_for && (marked <= side * side / 2 || misplaced > marked / 20) {
        return None;
    }
    if let Some((index, found)) = run.chars().enumerate().find(|&(index, _)| !is_in_place(index)) {
        let expected =
            format!("{:?} or a blank", alphabet.symbols.character((index % side + 1) as u8));
        let place = Place { column: start.column + index, ..start };
        return Some(Err(Cause::Symbol { found: found.into(), expected }.at(place)));
    }
    Some(super::draft::shape_of(side, None, start.line, hints).and_then(|shape| {
        let marks = |cell| -> DigitSet {
            numbers[shape.index(cell) * side..][..side]
                .iter()
                .filter_map(|&number| Digit::new(number?))
                .collect()
        };
        super::draft::entry(
            Puzzle::from_marks(shape, marks),
            Style::new(Format::Line, alphabet.symbols),
            start.line,
            hints,
        )
    }))
}
