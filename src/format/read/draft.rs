//! A draft is a square of cell texts, from any form. Reading it settles the shape and the symbols.

use itertools::Itertools;

use super::alphabet::{Alphabet, Spacing, bare, is_blank};
use super::custom;
use super::entry::{Entry, Hints, Reading};
use super::error::{Cause, Place, ReadError};
use crate::format::{Format, Style};
use crate::model::{DigitSet, Numbers, Puzzle, Shape, Symbols};

/// One more than the cells of the largest puzzle: enough to tell that there are too many.
pub(super) const MAX_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE + 1;

/// The fast path: exactly 81 digits, with either dots or zeros.
#[inline]
pub(super) fn read_plain(bytes: &[u8], line: usize, hints: &Hints) -> Option<Entry> {
    let bytes: &[u8; 81] = bytes.try_into().ok()?;
    // Not `all`, whose early exit would keep the loop from being vectorised.
    let count =
        |low, high| bytes.iter().map(|byte| u8::from((low..=high).contains(byte))).sum::<u8>();
    let blanks = count(b'.', b'.').max(count(b'0', b'0'));
    let is_classic = hints.symbols.is_none()
        && hints.side.is_none_or(|side| side == 9)
        && hints.boxes.is_none_or(|boxes| boxes == [3, 3])
        && hints.shape.is_none_or(|shape| shape == Shape::CLASSIC);
    if count(b'1', b'9') + blanks != 81 || !is_classic || blanks == 0 && is_map(bytes) {
        return None;
    }
    let mut numbers = [0; _];
    numbers.iter_mut().zip(bytes).for_each(|(number, byte)| *number = byte.saturating_sub(b'0'));
    Some(Entry::new(Puzzle::from_givens(Numbers::classic(numbers)), Style::default(), line))
}

/// Whether the labels of a full grid mostly stand in patches, as no solution's digits do.
pub(super) fn is_map<T: PartialEq>(labels: &[T]) -> bool {
    let side = labels.len().isqrt();
    let alike = |step: usize| labels.iter().zip(&labels[step..]).filter(|(a, b)| a == b).count();
    side >= 4 && 6 * alike(1) >= labels.len() && 2 * (alike(1) + alike(side)) >= labels.len()
}

pub(super) struct Draft<'a> {
    pub cells: &'a [&'a str],
    /// The rows and columns of a box, as its borders draw it.
    pub boxes: Option<[usize; 2]>,
    pub format: Format,
    pub spacing: Spacing,
    /// The place of the cell with an index.
    pub locate: &'a dyn Fn(usize) -> Place,
}

impl Draft<'_> {
    pub fn read(&self, hints: &Hints) -> Reading {
        let line = (self.locate)(0).line;
        if let Some(entry) = custom::samurai(self.cells, line, hints) {
            return Ok(entry);
        }
        let shape = self.shape(hints)?;
        if let Some(mut entry) = self.read_plain(shape, line, hints) {
            entry.style.format = self.format;
            return Ok(entry);
        }
        let reading = self.read_as(shape, line, hints);
        match self.misreading(&reading, hints) {
            Some(cause) => Err(cause.on_line(line)),
            None => reading,
        }
    }

    fn read_plain(&self, shape: Shape, line: usize, hints: &Hints) -> Option<Entry> {
        let cells: &[&str; 81] = self.cells.try_into().ok().filter(|_| shape == Shape::CLASSIC)?;
        let bytes = cells.map(|cell| if let &[byte] = cell.as_bytes() { byte } else { 0 });
        read_plain(&bytes, line, hints)
    }

    /// What the cells more likely are than this puzzle. A record that states its boxes is believed.
    fn misreading(&self, reading: &Reading, hints: &Hints) -> Option<Cause> {
        let is_label = |cell: &&str| cell.len() <= 2 && !cell.chars().all(is_blank);
        match reading {
            _ if hints.boxes.is_some() => None,
            Ok(entry) if entry.has_blanks() => self.overlap(&entry.puzzle, hints),
            _ => (self.cells.iter().all(is_label) && is_map(self.cells)).then_some(Cause::Map),
        }
    }

    /// A large grid whose givens clash, and use none of its further symbols, is hardly one grid.
    fn overlap(&self, puzzle: &Puzzle, hints: &Hints) -> Option<Cause> {
        let side = puzzle.shape().side();
        let is_digit_or_blank =
            |cell: &&str| cell.len() <= 1 && !cell.starts_with(char::is_alphabetic);
        let is_doubtful = side > 9
            && hints.side.is_none()
            && self.cells.iter().all(is_digit_or_blank)
            && puzzle.clash().is_some()
            && puzzle.other_fitting_shapes().next().is_none();
        is_doubtful.then_some(Cause::Overlapping(side))
    }

    fn read_as(&self, shape: Shape, line: usize, hints: &Hints) -> Reading {
        let side = shape.side();
        let texts = self.cells.iter().map(|text| bare(text, side, hints)).collect_vec();
        let alphabet = Alphabet::choose(side, &texts, self.spacing, hints)
            .ok_or_else(|| Cause::ZeroAmongBlanks(side).on_line(line))?;
        let mut marks = self.digits(&texts, &alphabet, hints)?;
        if self.spacing != Spacing::Places {
            marks.iter_mut().filter(|set| set.is_empty()).for_each(|set| *set = shape.digits());
        }
        let puzzle = Puzzle::from_marks(shape, |cell| marks[shape.index(cell)]);
        let format = self.format_for(&puzzle, &alphabet.symbols);
        let symbols = hints.symbols.clone().unwrap_or(alphabet.symbols);
        symbols.check(shape).map_err(|error| Cause::Grid(error).on_line(line))?;
        let is_open = hints.shape.is_none() && hints.boxes.is_none() && self.boxes.is_none();
        let has_choice = (2..side).filter(|&rows| side.is_multiple_of(rows)).count() > 1;
        let entry = Entry::new(puzzle, Style::new(format, symbols), line);
        Ok(Entry { are_boxes_assumed: is_open && has_choice, ..entry })
    }

    /// The digits that are written in each cell.
    fn digits(
        &self,
        texts: &[&str],
        alphabet: &Alphabet,
        hints: &Hints,
    ) -> Result<Vec<DigitSet>, ReadError> {
        let mut sets = Vec::with_capacity(texts.len());
        for (index, text) in texts.iter().enumerate() {
            match alphabet.digits(text) {
                Some(set) if set.len() < 2 || hints.marks != Some(false) => sets.push(set),
                _ => return Err(Cause::symbol(text, alphabet.expected()).at((self.locate)(index))),
            }
        }
        // Among blanks, `12` is far more often a slip of the finger than two pencil marks.
        if self.spacing != Spacing::Places
            && hints.marks.is_none()
            && sets.contains(&DigitSet::EMPTY)
            && let Some(index) = sets.iter().position(|set| set.len() > 1)
        {
            return Err(Cause::MarksAmongBlanks(texts[index].into()).at((self.locate)(index)));
        }
        Ok(sets)
    }

    /// CSV is written in numbers from 1, and a line in single characters. What they lack, rows have.
    fn format_for(&self, puzzle: &Puzzle, symbols: &Symbols) -> Format {
        let is_numeric =
            symbols.starts_with_digits() && (symbols.is_decimal() || puzzle.shape().side() <= 9);
        match self.format {
            Format::Csv if !is_numeric || puzzle.has_marks() => Format::Rows,
            Format::Line if symbols.is_decimal() => Format::Rows,
            format => format,
        }
    }

    /// The user's shape, else the stated or the drawn one, else the squarest.
    fn shape(&self, hints: &Hints) -> Result<Shape, ReadError> {
        let start = (self.locate)(0);
        let found = self.cells.len();
        let side = found.isqrt();
        let is_square = match self.format {
            Format::Line if hints.shape.is_none() => hints.whole_side(found).is_some(),
            _ => side > 1 && side * side == found,
        };
        if !is_square {
            return Err(wrong_length(found, start, hints));
        }
        let shape = match (hints.side, hints.shape, hints.boxes.or(self.boxes)) {
            (Some(expected), ..) if expected != side => Err(Cause::Side { found: side, expected }),
            (_, Some(shape), _) => Ok(shape),
            (.., Some([rows, columns])) if rows.checked_mul(columns) != Some(side) => {
                Err(Cause::Boxes { rows, columns, side })
            }
            (.., Some([rows, columns])) => Shape::with_box(rows, columns).map_err(Cause::Grid),
            (.., None) if hints.is_latin => Shape::with_side_or_latin(side).map_err(Cause::Grid),
            (.., None) => Shape::with_side(side).map_err(Cause::Grid),
        };
        shape.map_err(|cause| cause.on_line(start.line))
    }
}

/// The error for a puzzle of `found` cells, which points where it should have ended.
fn wrong_length(found: usize, start: Place, hints: &Hints) -> ReadError {
    let areas = (4..=Shape::MAX_SIDE).flat_map(Shape::with_side).map(Shape::area);
    let expected = match hints.side {
        Some(side) => side.saturating_mul(side),
        None if (40..99).contains(&found) || found == 2 * 81 => 81,
        None => areas.min_by_key(|area| area.abs_diff(found)).unwrap_or(81),
    };
    let column = start.column + found.min(expected);
    Cause::PuzzleLength { found, expected }.at(Place { column, ..start })
}
