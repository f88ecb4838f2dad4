//! Grids and puzzles in each [`Format`].

use std::fmt;
use std::io::Write;
use std::iter::repeat_n;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Picture, links};
use crate::format::schema::{EditionRecord, PuzzleRecord, write_json};
use crate::format::{Edition, Format, Style};
use crate::model::{Cell, Digit, Grid, Numbers, Padded, Puzzle, Shape, Symbols};

impl Style {
    /// Appends a grid as UTF-8, ending in a newline.
    #[inline]
    pub fn write_grid(&self, grid: &Grid, out: &mut Vec<u8>) {
        let is_plain_line = self.format == Format::Line
            && self.symbols.starts_with_digits()
            && grid.shape().is_standard();
        match grid.numbers().as_padded() {
            // A copy of fixed length is a few instructions.
            Some(numbers) if is_plain_line => {
                let end = out.len() + grid.shape().area();
                let line: Padded = std::array::from_fn(|index| numbers[index] | b'0');
                out.extend_from_slice(&line);
                out[end] = b'\n';
                out.truncate(end + 1);
            }
            None if is_plain_line && grid.shape().digit_count() <= 9 + 26 => {
                let symbol = |&number: &u8| number + if number > 9 { b'A' - 10 } else { b'0' };
                out.extend(grid.as_slice().iter().map(symbol));
                out.push(b'\n');
            }
            _ => self.write_numbers(grid.numbers(), || grid.clone().into(), out),
        }
    }

    /// As [`write_grid`](Self::write_grid), but with the puzzle's rules wherever the format holds them. A picture tells
    /// the givens apart.
    #[inline]
    pub fn write_solution(&self, puzzle: &Puzzle, solution: &Grid, out: &mut Vec<u8>) {
        match self.format {
            Format::Svg => out.extend(
                Picture::sheet(&[Picture::solution(puzzle, solution, &self.symbols)]).bytes(),
            ),
            Format::Json | Format::Iss | Format::FPuzzles | Format::SudokuPad => {
                self.write_puzzle(&puzzle.filled(solution), out)
            }
            _ => self.write_grid(solution, out),
        }
    }

    /// Appends a puzzle as UTF-8, ending in a newline. Pencil marks are left out unless
    /// [`Format::keeps_marks_of`] says otherwise, and so are rules, except in JSON, a picture or a
    /// link. What a link cannot hold is written as JSON; [`Format::check_rules_of`] tells beforehand.
    pub fn write_puzzle(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        if puzzle.has_marks() && self.format.keeps_marks_of(puzzle) {
            self.write_marks(puzzle, out);
        } else {
            self.write_numbers(puzzle.numbers(), || puzzle.without_marks(), out);
        }
    }

    /// As [`write_puzzle`](Self::write_puzzle), with as much beside it as the format holds. JSON and a link to
    /// SudokuPad hold all of it, and one to f-puzzles all but the solution.
    #[inline]
    pub fn write_edition(&self, edition: &Edition, out: &mut Vec<u8>) {
        match self.format {
            Format::Json => write_json(&EditionRecord::of(edition), out),
            Format::FPuzzles | Format::SudokuPad => links::write(self.format, edition, out),
            _ => self.write_puzzle(edition.puzzle, out),
        }
    }

    /// Appends what every cell is allowed as pencil marks, even if that is every digit.
    pub fn write_marks(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        let shape = puzzle.shape();
        if shape.shift() != 0 && self.symbols.starts_with_digits() {
            return Self::new(self.format, self.symbols.suiting(shape)).write_marks(puzzle, out);
        }
        let symbol = |digit: Digit| self.symbols.character(digit.get());
        let word = |cell| match shape.is_hole(cell) {
            true => ".".into(),
            false => puzzle.marks(cell).iter().map(symbol).collect::<String>(),
        };
        match self.format {
            Format::Line => append(out, format_args!("{}\n", self.symbols.marks_line(puzzle))),
            Format::Rows => {
                write_rows(shape, b' ', out, |cell, out| out.extend(word(cell).bytes()))
            }
            Format::Boxed => {
                let words = shape.cells().map(word).collect_vec();
                write_boxed(
                    shape,
                    &words.iter().map(String::as_str).collect_vec(),
                    Align::Left,
                    out,
                )
            }
            Format::Csv => self.write_numbers(puzzle.numbers(), || puzzle.without_marks(), out),
            Format::Svg => {
                out.extend(Picture::sheet(&[Picture::marks(puzzle, puzzle, &self.symbols)]).bytes())
            }
            Format::Json => write_json(&PuzzleRecord::with_all_marks(puzzle), out),
            Format::Iss | Format::FPuzzles | Format::SudokuPad => {
                links::write(self.format, &Edition::new(puzzle), out)
            }
        }
    }

    /// `plain` gives the numbers as a puzzle without marks, for the formats that can show its rules.
    fn write_numbers(&self, numbers: &Numbers, plain: impl Fn() -> Puzzle, out: &mut Vec<u8>) {
        let shape = numbers.shape();
        if shape.shift() != 0 && self.symbols.starts_with_digits() {
            return Self::new(self.format, self.symbols.suiting(shape))
                .write_numbers(numbers, plain, out);
        }
        let name =
            |&number: &u8| Digit::new(number).map_or(".".into(), |digit| self.symbols.name(digit));
        match self.format {
            Format::Line if self.symbols.starts_with_digits() && shape.digit_count() <= 9 => {
                let symbol = |&number: &u8| if number == 0 { b'.' } else { number | b'0' };
                out.extend(numbers.as_slice().iter().map(symbol));
                out.push(b'\n');
            }
            Format::Line => {
                numbers.as_slice().iter().for_each(|&number| self.write_character(number, out));
                out.push(b'\n');
            }
            Format::Rows if self.symbols.is_decimal() && shape.digit_count() > 9 => {
                write_rows(shape, b' ', out, |cell, out| {
                    out.extend(name(numbers.at(cell)).bytes())
                });
            }
            Format::Rows => write_rows(shape, b' ', out, |cell, out| {
                self.write_character(*numbers.at(cell), out)
            }),
            Format::Boxed => {
                let names = (0..=shape.digit_count() as u8).map(|number| name(&number));
                let names = names.collect_vec();
                let words = numbers.as_slice().iter().map(|&number| &*names[usize::from(number)]);
                write_boxed(shape, &words.collect_vec(), Align::Right, out)
            }
            Format::Csv => {
                write_rows(shape, b',', out, |cell, out| write_decimal(*numbers.at(cell), out))
            }
            Format::Svg => {
                let picture = Picture::puzzle(&plain(), &self.symbols);
                out.extend(Picture::sheet(&[picture]).bytes());
            }
            Format::Json => write_json(&PuzzleRecord::of(&plain()), out),
            Format::Iss | Format::FPuzzles | Format::SudokuPad => {
                links::write(self.format, &Edition::new(&plain()), out)
            }
        }
    }

    fn write_character(&self, number: u8, out: &mut Vec<u8>) {
        match self.symbols.character(number) {
            symbol if symbol.is_ascii() => out.push(symbol as u8),
            symbol => out.extend(symbol.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}

/// One symbol a cell on one line, or with `{:#}` in boxes. A hole is a dot.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return display_boxed(&self.clone().into(), f);
        }
        f.pad(&Symbols::standard().suiting(self.shape()).line(self.numbers()))
    }
}

/// One line, which does not hold unusual boxes, or JSON if it has rules. `{:#}` draws the boxes, and lists any rules below.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            display_boxed(self, f)?;
            return self.rules().try_for_each(|rule| write!(f, "\n{rule}"));
        }
        let symbols = Symbols::standard();
        f.pad(&if self.has_rules() {
            serde_json::to_string(&PuzzleRecord::of(self)).map_err(|_| fmt::Error)?
        } else if self.has_marks() {
            symbols.marks_line(self)
        } else {
            symbols.line(self.numbers())
        })
    }
}

fn display_boxed(puzzle: &Puzzle, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut text = Vec::new();
    Style::new(Format::Boxed, Symbols::standard()).write_puzzle(puzzle, &mut text);
    f.write_str(String::from_utf8_lossy(&text).trim_end())
}

fn append(out: &mut Vec<u8>, text: fmt::Arguments) {
    out.write_fmt(text).expect("a vector takes every write");
}

fn write_decimal(number: u8, out: &mut Vec<u8>) {
    if number >= 10 {
        write_decimal(number / 10, out);
    }
    out.push(b'0' + number % 10);
}

fn write_rows(shape: Shape, separator: u8, out: &mut Vec<u8>, write: impl Fn(Cell, &mut Vec<u8>)) {
    let mut cells = shape.cells();
    for row in shape.rows() {
        for cell in cells.by_ref().take(row.len()) {
            write(cell, out);
            out.push(separator);
        }
        *out.last_mut().expect("a row has a cell") = b'\n';
    }
}

#[derive(Clone, Copy)]
enum Align {
    /// Each column is as wide as it needs to be.
    Left,
    /// All columns are equally wide.
    Right,
}

fn write_boxed(shape: Shape, words: &[&str], align: Align, out: &mut Vec<u8>) {
    let (words, mut extra) = words.split_at(shape.main_area());
    let side = shape.column_count();
    let widest = |first, step| {
        words.iter().skip(first).step_by(step).map(|word: &&str| word.width()).fold(1, usize::max)
    };
    let widths = match align {
        Align::Left => (0..side).map(|column| widest(column, side)).collect(),
        Align::Right => vec![widest(0, 1); side],
    };
    let dashes = |stack: &[usize]| "-".repeat(stack.iter().sum::<usize>() + stack.len() + 1);
    let rule = format!("+{}+\n", widths.chunks(shape.box_columns()).map(dashes).join("+"));
    for (row, words) in words.chunks(side).enumerate() {
        if row % shape.band_height() == 0 {
            out.extend(rule.bytes());
        }
        for (column, (word, width)) in words.iter().zip(&widths).enumerate() {
            if column % shape.box_columns() == 0 {
                out.extend(b"| ");
            }
            let padding = repeat_n(b' ', width - word.width());
            match align {
                Align::Left => out.extend(word.bytes().chain(padding)),
                Align::Right => out.extend(padding.chain(word.bytes())),
            }
            out.push(b' ');
        }
        out.extend(b"|\n");
    }
    out.extend(rule.bytes());
    for layer in shape.layers() {
        append(out, format_args!("{}:\n", layer.name()));
        let own = extra.split_off(..layer.cells().len()).expect("each cell has a word");
        for row in own.chunks(layer.column_count()) {
            append(out, format_args!("  {}\n", row.join(" ")));
        }
    }
}
