//! How a grid is written: a format and an alphabet.

use crate::model::{Puzzle, Symbols, named};

/// A way to lay out a grid as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One character a cell, `.` for a blank, on one line.
    #[default]
    Line,
    /// One row a line, with one space between symbols.
    Rows,
    /// Rows within `+-------+` borders and `|` bars.
    Boxed,
    /// One row a line, in decimal numbers with commas, `0` for a blank. It holds no pencil marks.
    Csv,
    /// One object on one line, with `"box"`, `"grid"`, any `"marks"` and any `"rules"`.
    Json,
    /// A [`Picture`](crate::Picture) on a sheet of its own. It does not read back.
    Svg,
    /// A link to Interactive Sudoku Solver, which holds most rules, up to 16×16.
    Iss,
    /// A link to f-puzzles, which holds many rules, up to 16×16.
    FPuzzles,
    /// A link for solvers, in which each rule is drawn and stated in words. It takes square grids up to 16×16.
    SudokuPad,
}

named!(Format { Line = "line", Rows = "rows", Boxed = "boxed", Csv = "csv", Json = "json", Svg = "svg", Iss = "iss", FPuzzles = "fpuzzles", SudokuPad = "sudokupad" });

impl Format {
    /// Whether a grid takes several lines, and so wants an empty line between it and the next.
    pub fn is_multiline(self) -> bool {
        matches!(self, Self::Rows | Self::Boxed | Self::Csv)
    }

    /// Whether a puzzle is written as a link to another program.
    pub fn is_link(self) -> bool {
        matches!(self, Self::Iss | Self::FPuzzles | Self::SudokuPad)
    }

    /// Whether it holds a puzzle's [title and author](crate::Credits).
    pub fn keeps_credits(self) -> bool {
        matches!(self, Self::Json | Self::FPuzzles | Self::SudokuPad)
    }

    /// Whether it holds a [solution](crate::Edition::solution) beside its puzzle.
    pub fn keeps_solution(self) -> bool {
        matches!(self, Self::Json | Self::SudokuPad)
    }

    /// Whether a puzzle in this format is read back with its own boxes.
    pub fn keeps_boxes_of(self, puzzle: &Puzzle) -> bool {
        let shape = puzzle.shape();
        !matches!(self, Self::Line | Self::Rows | Self::Csv)
            || !shape.has_boxes()
            || !shape.is_standard()
            || shape.has_usual_boxes()
    }

    /// Whether this format holds all of a puzzle's pencil marks.
    pub fn keeps_marks_of(self, puzzle: &Puzzle) -> bool {
        match self {
            _ if !puzzle.has_marks() => true,
            Self::Line | Self::Json | Self::Svg | Self::Iss | Self::FPuzzles | Self::SudokuPad => {
                true
            }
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
}
