//! A draft is a square of cell texts. Reading it settles the shape, the symbols and pencil marks.

use itertools::Itertools;

use super::alphabet::{self, is_blank};
use super::error::{Cause, Place, ReadError};
use super::{Entry, Hints, Reading};
use crate::format::{Format, Style};
use crate::model::{Digit, DigitSet, Numbers, Puzzle, Shape, Symbols};

/// The text of one cell; empty for a blank that is written as nothing.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl<'a> Token<'a> {
    pub fn characters(run: &'a str, start: Place) -> impl Iterator<Item = Self> {
        run.char_indices().zip(start.column..).map(move |((at, character), column)| Self {
            text: &run[at..at + character.len_utf8()],
            place: Place { column, ..start },
        })
    }

    /// The text without what spreadsheets and programs add to a cell; empty for a long blank.
    fn bare(self) -> &'a str {
        match self.text.split_once('.') {
            _ if self.text.len() < 2 => self.text,
            _ if is_blank_word(self.text) => "",
            Some((whole, zeros)) if is_number(whole) && zeros.bytes().all(|byte| byte == b'0') => {
                whole
            }
            _ => self.text,
        }
    }

    fn fault(self, expected: String) -> ReadError {
        Cause::Symbol { found: self.text.chars().take(20).collect(), expected }.at(self.place)
    }
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a cell's text marks a blank in a way that is not `0`.
pub(super) fn is_blank_word(text: &str) -> bool {
    (text.chars().all(is_blank) && text.chars().all_equal())
        || ["-1", "null", "None", "nan", "NaN", "NA"].contains(&text)
}

/// The side of the grid that has so many cells, if there is one.
pub(super) fn whole_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side * side == cells && Shape::with_side(side).is_ok())
}

/// A box as a picture or a document gives it.
#[derive(Clone, Copy)]
pub(super) struct Boxes {
    pub rows: usize,
    pub columns: usize,
}

pub(super) struct Draft<'a> {
    /// `side` × `side` of them.
    pub cells: Vec<Token<'a>>,
    pub side: usize,
    pub boxes: Option<Boxes>,
    pub format: Format,
    /// Whether cells are set apart, so that one may be a number of several digits.
    pub is_separated: bool,
}

impl Draft<'_> {
    pub fn read(&self, hints: &Hints) -> Reading {
        let line = self.cells.first().map_or(0, |first| first.place.line);
        let shape = shape_of(self.side, self.boxes, line, hints)?;
        let (puzzle, symbols) = if self.is_decimal(hints) {
            self.read_numbers(shape)?
        } else {
            self.read_symbols(shape, hints)?
        };
        // CSV is written in numbers from 1, so other symbols and pencil marks come back as rows.
        let suits_csv = symbols.starts_with_digits()
            && (symbols.is_decimal() || self.side <= 9)
            && !puzzle.has_marks();
        let format = match self.format {
            Format::Csv if !suits_csv => Format::Rows,
            Format::Line if symbols.is_decimal() => Format::Rows,
            format => format,
        };
        entry(puzzle, Style::new(format, symbols), line, hints)
    }

    /// Above 9×9, whether the cells are numbers rather than symbols or pencil marks.
    fn is_decimal(&self, hints: &Hints) -> bool {
        let texts = self.cells.iter().map(|cell| cell.bare());
        let long_numbers = texts.clone().filter(|text| text.len() > 1 && is_number(text)).count();
        let others = texts.clone().filter(|text| !is_number(text) && !is_blank_word(text)).count();
        let has_zero_blanks =
            || hints.symbols.is_none() && others == 0 && texts.clone().any(|text| text == "0");
        self.side > 9
            && self.is_separated
            && hints.marks != Some(true)
            && (long_numbers > others || has_zero_blanks())
    }

    fn read_numbers(&self, shape: Shape) -> Result<(Puzzle, Symbols), ReadError> {
        let values = self
            .cells
            .iter()
            .map(|cell| Some(cell.bare()).filter(|text| is_number(text))?.parse::<usize>().ok());
        let zeros = values.clone().filter(|&value| value == Some(0)).count();
        let has_blanks = values.clone().any(|value| value.is_none());
        let from_zero = self.format != Format::Json
            && has_blanks
            && zeros > 0
            && zeros <= self.side
            && !values.clone().contains(&Some(self.side));
        let number = |(cell, value): (&Token, Option<usize>)| match value {
            Some(value) if value <= self.side => Ok(value as u8 + u8::from(from_zero)),
            None if is_blank_word(cell.bare()) => Ok(0),
            _ => Err(cell.fault(format!("a number up to {}, or a blank", self.side))),
        };
        let numbers: Vec<u8> = self.cells.iter().zip(values.clone()).map(number).try_collect()?;
        let symbols = if from_zero { Symbols::decimal_from_zero() } else { Symbols::decimal() };
        Ok((Puzzle::from_givens(Numbers::collect(shape, numbers)), symbols))
    }

    fn read_symbols(&self, shape: Shape, hints: &Hints) -> Result<(Puzzle, Symbols), ReadError> {
        let texts = self.cells.iter().map(|cell| match cell.bare() {
            // Numbers may be padded with zeros, and .sdx marks a player's digit with `u`.
            text if self.side <= 9
                && text.len() == 2
                && is_number(&text.replacen('u', "", 1))
                && text.starts_with(['0', 'u']) =>
            {
                &text[1..]
            }
            text => text,
        });
        let alphabet = alphabet::choose(
            self.side,
            texts.clone().flat_map(|text| text.chars().chain(text.is_empty().then_some('.'))),
            hints,
        );
        let (mut marks, mut has_blank, mut first_marked) =
            (Vec::with_capacity(self.cells.len()), false, None);
        for (cell, text) in self.cells.iter().zip(texts) {
            let numbers = text.chars().map(|character| alphabet.number(character));
            let digits: DigitSet =
                numbers.clone().filter_map(|number| Digit::new(number?)).collect();
            marks.push(match numbers.clone().count() {
                0 | 1 if numbers.clone().all(|number| number == Some(0)) => {
                    has_blank = true;
                    shape.digits()
                }
                1 if !digits.is_empty() => digits,
                count if count == digits.len() && hints.marks != Some(false) => {
                    first_marked.get_or_insert(cell);
                    digits
                }
                _ => return Err(cell.fault(alphabet.expected())),
            });
        }
        // Among blanks, `12` is far more often a slip of the finger than two pencil marks.
        if let Some(cell) = first_marked.filter(|_| has_blank && hints.marks.is_none()) {
            return Err(Cause::MarksAmongBlanks(cell.text.into()).at(cell.place));
        }
        Ok((Puzzle::from_marks(shape, |cell| marks[shape.index(cell)]), alphabet.symbols))
    }
}

/// The user's shape, else the drawn one, else the squarest.
pub(super) fn shape_of(
    side: usize,
    boxes: Option<Boxes>,
    line: usize,
    hints: &Hints,
) -> Result<Shape, ReadError> {
    let shape = match (hints.side, hints.shape, boxes) {
        (Some(expected), ..) if expected != side => Err(Cause::Side { found: side, expected }),
        (_, Some(shape), _) => Ok(shape),
        (_, _, Some(Boxes { rows, columns })) if rows.checked_mul(columns) != Some(side) => {
            Err(Cause::Borders { rows, columns, side })
        }
        (_, _, Some(Boxes { rows, columns })) => {
            Shape::with_box(rows, columns).map_err(Cause::Grid)
        }
        (_, _, None) => Shape::with_side(side).map_err(Cause::Grid),
    };
    shape.map_err(|cause| cause.on_line(line))
}

/// The entry for a puzzle, to be answered in the user's symbols if there are any.
pub(super) fn entry(puzzle: Puzzle, mut style: Style, line: usize, hints: &Hints) -> Reading {
    if let Some(symbols) = &hints.symbols {
        symbols.check(puzzle.shape()).map_err(|error| Cause::Grid(error).on_line(line))?;
        style.symbols = symbols.clone();
    }
    Ok(Entry { puzzle, style, line })
}
