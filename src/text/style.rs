//! Writing grids and puzzles. The reader takes back everything that is written here, but
//! for pictures.

use std::io::Write;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::Picture;
use crate::grid::{Cell, Digit, Grid, Numbers, Padded, Puzzle, Shape, Symbols};

/// A way to lay out a grid as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One character a cell, `.` for a blank, on one line.
    #[default]
    Line,
    /// One row a line, with one space between symbols.
    Rows,
    /// Rows within `+-------+` rules and `|` bars.
    Boxed,
    /// One row a line, in decimal numbers with commas, `0` for a blank. It holds no pencil marks.
    Csv,
    /// One object on one line, with `"box"`, `"grid"` and any `"marks"`.
    Json,
    /// A [`Picture`] on a sheet of its own. It does not read back.
    Svg,
}

impl Format {
    /// Whether a grid takes several lines, and so wants an empty line between it and the next.
    pub fn is_multiline(self) -> bool {
        matches!(self, Self::Rows | Self::Boxed | Self::Csv)
    }

    /// Whether this format holds all of a puzzle's pencil marks.
    pub fn keeps_marks_of(self, puzzle: &Puzzle) -> bool {
        match self {
            _ if !puzzle.has_marks() => true,
            Self::Line | Self::Json | Self::Svg => true,
            Self::Rows | Self::Boxed => puzzle.blanks().all(|cell| !puzzle.marks(cell).is_empty()),
            Self::Csv => false,
        }
    }
}

/// A format and an alphabet: all that is needed to write a grid.
///
/// ```
/// use sudoku_chain::{Format, Style, Symbols};
///
/// let mut text = Vec::new();
/// Style::new(Format::Rows, "ABCD".parse()?).write_puzzle(&"12..34..........".parse()?, &mut text);
/// assert!(text.starts_with(b"A B . .\nC D . .\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The layout.
    pub format: Format,
    /// The alphabet. `Csv` and `Json` write numbers whatever it is.
    pub symbols: Symbols,
}

impl Style {
    /// A style from its two parts.
    pub const fn new(format: Format, symbols: Symbols) -> Self {
        Self { format, symbols }
    }

    /// Appends a grid as UTF-8, ending in a newline.
    #[inline]
    pub fn write_grid(&self, grid: &Grid, out: &mut Vec<u8>) {
        match grid.numbers().as_classic() {
            Some(numbers) if self.format == Format::Line && self.symbols.starts_with_digits() => {
                const LINE: Padded = {
                    let mut zeros = [b'0'; _];
                    zeros[81] = b'\n';
                    zeros
                };
                let line: Padded = std::array::from_fn(|index| numbers[index] | LINE[index]);
                out.extend_from_slice(&line);
                out.truncate(out.len() - (LINE.len() - 82));
            }
            _ => self.write_numbers(grid.numbers(), out),
        }
    }

    /// Appends a puzzle as UTF-8, ending in a newline. Pencil marks are left out unless
    /// [`Format::keeps_marks_of`] says otherwise.
    pub fn write_puzzle(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        if puzzle.has_marks() && self.format.keeps_marks_of(puzzle) {
            self.write_marks(puzzle, out);
        } else {
            self.write_numbers(puzzle.numbers(), out);
        }
    }

    /// Appends what every cell is allowed as pencil marks, even if that is every digit.
    pub fn write_marks(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        let shape = puzzle.shape();
        let symbol = |digit: Digit| self.symbols.character(digit.get());
        let word = |cell| puzzle.marks(cell).iter().map(symbol).collect::<String>();
        match self.format {
            Format::Line => append(out, format_args!("{}\n", self.symbols.marks_line(puzzle))),
            Format::Rows => {
                write_rows(shape, b' ', out, |cell, out| out.extend(word(cell).bytes()))
            }
            Format::Boxed => {
                write_boxed(shape, &shape.cells().map(word).collect_vec(), Align::Left, out)
            }
            Format::Csv => self.write_numbers(puzzle.numbers(), out),
            Format::Svg => {
                out.extend(Picture::sheet(&[Picture::marks(puzzle, puzzle, &self.symbols)]).bytes())
            }
            Format::Json => {
                write_json_start(puzzle.numbers(), out);
                out.extend(br#","marks":"#);
                write_json_rows(shape, out, |cell, out| {
                    append(out, format_args!("[{}]", puzzle.marks(cell).iter().format(",")));
                });
                out.extend(b"}\n");
            }
        }
    }

    fn write_numbers(&self, numbers: &Numbers, out: &mut Vec<u8>) {
        let shape = numbers.shape();
        let name =
            |&number: &u8| Digit::new(number).map_or(".".into(), |digit| self.symbols.name(digit));
        match self.format {
            Format::Line => {
                numbers.as_slice().iter().for_each(|&number| self.write_character(number, out));
                out.push(b'\n');
            }
            Format::Rows if self.symbols.is_decimal() && shape.side() > 9 => {
                write_rows(shape, b' ', out, |cell, out| {
                    out.extend(name(numbers.at(cell)).bytes())
                });
            }
            Format::Rows => write_rows(shape, b' ', out, |cell, out| {
                self.write_character(*numbers.at(cell), out)
            }),
            Format::Boxed => write_boxed(
                shape,
                &numbers.as_slice().iter().map(name).collect_vec(),
                Align::Right,
                out,
            ),
            Format::Csv => {
                write_rows(shape, b',', out, |cell, out| write_decimal(*numbers.at(cell), out))
            }
            Format::Svg => {
                let picture = Picture::puzzle(&Puzzle::from_givens(numbers.clone()), &self.symbols);
                out.extend(Picture::sheet(&[picture]).bytes());
            }
            Format::Json => {
                write_json_start(numbers, out);
                out.extend(b"}\n");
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

fn append(out: &mut Vec<u8>, text: std::fmt::Arguments) {
    out.write_fmt(text).expect("a vector takes every write");
}

fn write_decimal(number: u8, out: &mut Vec<u8>) {
    if number >= 10 {
        write_decimal(number / 10, out);
    }
    out.push(b'0' + number % 10);
}

fn write_rows(shape: Shape, separator: u8, out: &mut Vec<u8>, write: impl Fn(Cell, &mut Vec<u8>)) {
    shape.cells().for_each(|cell| {
        write(cell, out);
        out.push(if usize::from(cell.column) + 1 == shape.side() { b'\n' } else { separator });
    });
}

fn write_json_start(numbers: &Numbers, out: &mut Vec<u8>) {
    let shape = numbers.shape();
    append(out, format_args!(r#"{{"box":[{},{}],"grid":"#, shape.box_rows(), shape.box_columns()));
    write_json_rows(shape, out, |cell, out| write_decimal(*numbers.at(cell), out));
}

fn write_json_rows(shape: Shape, out: &mut Vec<u8>, write: impl Fn(Cell, &mut Vec<u8>)) {
    shape.cells().for_each(|cell| {
        match (cell.row, cell.column) {
            (0, 0) => out.extend(b"[["),
            (_, 0) => out.extend(b"],["),
            _ => out.push(b','),
        }
        write(cell, out);
    });
    out.extend(b"]]");
}

#[derive(Clone, Copy)]
enum Align {
    /// Each column is as wide as it needs to be.
    Left,
    /// All columns are equally wide.
    Right,
}

fn write_boxed(shape: Shape, words: &[String], align: Align, out: &mut Vec<u8>) {
    let side = shape.side();
    let widest = |first, step| {
        words.iter().skip(first).step_by(step).map(|word: &String| word.width()).fold(1, usize::max)
    };
    let widths = match align {
        Align::Left => (0..side).map(|column| widest(column, side)).collect(),
        Align::Right => vec![widest(0, 1); side],
    };
    let dashes = |stack: &[usize]| "-".repeat(stack.iter().sum::<usize>() + stack.len() + 1);
    let rule = format!("+{}+\n", widths.chunks(shape.box_columns()).map(dashes).join("+"));
    for (row, words) in words.chunks(side).enumerate() {
        if row % shape.box_rows() == 0 {
            out.extend(rule.bytes());
        }
        for (column, (word, width)) in words.iter().zip(&widths).enumerate() {
            let bar = if column % shape.box_columns() == 0 { "| " } else { "" };
            let padding = width - word.width();
            match align {
                Align::Left => append(out, format_args!("{bar}{word}{:padding$} ", "")),
                Align::Right => append(out, format_args!("{bar}{:padding$}{word} ", "")),
            }
        }
        out.extend(b"|\n");
    }
    out.extend(rule.bytes());
}
