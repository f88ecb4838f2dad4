//! Puzzles and solutions as printable SVG. Lengths are in millimetres, on a sheet that fits A4 and
//! Letter paper across.

use std::fmt::{self, Write};

use quick_xml::escape::escape;

use crate::model::{Cell, Digit, Grid, Puzzle, Symbols};

const SHEET_WIDTH: f64 = 190.0;
const MARGIN: f64 = 4.0;

/// Grids up to this side stand two abreast, six to a page.
const MAX_SMALL_SIDE: usize = 12;
const SMALL_WIDTH: f64 = 88.0;

/// One drawing for a [sheet](Self::sheet): a puzzle, a solution, or words in place of one.
///
/// ```
/// use sudoku_chain::{Picture, Puzzle, Symbols, enumerate};
///
/// let (puzzle, symbols) = ("12..34..21..43..".parse::<Puzzle>()?, Symbols::standard());
/// let solutions = enumerate(&puzzle).map(|grid| Picture::solution(&puzzle, &grid, &symbols));
/// assert!(Picture::sheet(&solutions.collect::<Vec<_>>()).starts_with("<svg"));
/// # Ok::<(), sudoku_chain::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture(Subject);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Subject {
    Grid(Box<Drawing>),
    Words(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Drawing {
    givens: Puzzle,
    /// What is drawn in the other cells, if anything is: each one's digit or pencil marks.
    rest: Option<Puzzle>,
    symbols: Symbols,
}

impl Picture {
    /// A puzzle, with its pencil marks if it has any.
    pub fn puzzle(puzzle: &Puzzle, symbols: &Symbols) -> Self {
        Self::drawing(puzzle, puzzle.has_marks().then(|| puzzle.clone()), symbols)
    }

    /// A solution, in which the puzzle's givens are bold and black, and the other digits blue.
    pub fn solution(puzzle: &Puzzle, solution: &Grid, symbols: &Symbols) -> Self {
        Self::marks(puzzle, &solution.clone().into(), symbols)
    }

    /// A puzzle's givens, and in its blanks whatever `marks` allows there, even if that is every
    /// digit.
    ///
    /// # Panics
    ///
    /// If the two differ in shape.
    pub fn marks(puzzle: &Puzzle, marks: &Puzzle, symbols: &Symbols) -> Self {
        assert_eq!(puzzle.shape(), marks.shape(), "a picture has one shape");
        Self::drawing(puzzle, Some(marks.clone()), symbols)
    }

    /// A few words, such as `no solution`.
    pub fn words(words: &str) -> Self {
        Self(Subject::Words(words.into()))
    }

    fn drawing(givens: &Puzzle, rest: Option<Puzzle>, symbols: &Symbols) -> Self {
        Self(Subject::Grid(Box::new(Drawing {
            givens: givens.clone(),
            rest,
            symbols: symbols.clone(),
        })))
    }

    /// One SVG document with the pictures in reading order. Symbols stay text in it.
    pub fn sheet(pictures: &[Self]) -> String {
        let mut svg = String::new();
        write_sheet(pictures, &mut svg).expect("a string takes every write");
        svg
    }
}

fn write_sheet(pictures: &[Picture], svg: &mut String) -> fmt::Result {
    let is_large = |picture: &Picture| matches!(&picture.0, Subject::Grid(grid) if grid.givens.shape().side() > MAX_SMALL_SIDE);
    let (columns, frame) =
        if pictures.iter().any(is_large) { (1, SHEET_WIDTH) } else { (2, SMALL_WIDTH) };
    let (width, height) = (
        frame * columns.min(pictures.len().max(1)) as f64,
        frame * pictures.len().div_ceil(columns).max(1) as f64,
    );
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
    )?;
    writeln!(svg, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
    for (index, picture) in pictures.iter().enumerate() {
        let [x, y] = [index % columns, index / columns].map(|place| place as f64 * frame + MARGIN);
        let size = frame - 2.0 * MARGIN;
        writeln!(svg, r#"<g transform="translate({x} {y})">"#)?;
        match &picture.0 {
            Subject::Grid(drawing) => drawing.write(size, svg)?,
            Subject::Words(words) => {
                write_text(words, (size / 2.0, size / 2.0), 6.0, r#"fill="gray""#, svg)?
            }
        }
        writeln!(svg, "</g>")?;
    }
    writeln!(svg, "</svg>")
}

impl Drawing {
    fn write(&self, size: f64, svg: &mut String) -> fmt::Result {
        let shape = self.givens.shape();
        let pitch = size / shape.side() as f64;
        for ((rows, columns), colour, weight) in
            [((1, 1), "#888", 0.02), ((shape.band_height(), shape.box_columns()), "black", 0.07)]
        {
            write!(
                svg,
                r#"<path stroke="{colour}" stroke-width="{:.2}" stroke-linecap="square" d=""#,
                weight * pitch.clamp(3.0, 10.0)
            )?;
            (0..=shape.side())
                .step_by(rows)
                .try_for_each(|row| write!(svg, "M0 {:.2}h{size}", row as f64 * pitch))?;
            (0..=shape.side())
                .step_by(columns)
                .try_for_each(|column| write!(svg, "M{:.2} 0v{size}", column as f64 * pitch))?;
            writeln!(svg, r#""/>"#)?;
        }
        shape.cells().try_for_each(|cell| self.write_cell(cell, pitch, svg))
    }

    fn write_cell(&self, cell: Cell, pitch: f64, svg: &mut String) -> fmt::Result {
        let shape = self.givens.shape();
        let longest = self.symbols.name(Digit::from_index(shape.side() - 1)).chars().count();
        let font = pitch * [0.64, 0.52, 0.42][longest.clamp(1, 3) - 1];
        let at = |across: f64, down: f64| {
            ((f64::from(cell.column) + across) * pitch, (f64::from(cell.row) + down) * pitch)
        };
        let mut write = |digit, place, font, look| {
            write_text(&self.symbols.name(digit), place, font, look, svg)
        };
        let marks = self.rest.as_ref().map(|rest| rest.marks(cell)).unwrap_or_default();
        match (self.givens.given(cell), marks.only()) {
            (Some(given), _) => write(given, at(0.5, 0.5), font, r#"font-weight="bold""#),
            (None, Some(digit)) => write(digit, at(0.5, 0.5), font, r##"fill="#1755a0""##),
            // Each mark has its own place, in a pattern like a box.
            (None, None) => marks.iter().try_for_each(|digit| {
                let columns = if shape.has_boxes() {
                    shape.box_columns()
                } else {
                    (shape.side() - 1).isqrt() + 1
                };
                let rows = shape.side().div_ceil(columns);
                let share =
                    |place: usize, count: usize| 0.06 + 0.88 * (place as f64 + 0.5) / count as f64;
                let place = at(
                    share(digit.index() % columns, columns),
                    share(digit.index() / columns, rows),
                );
                write(digit, place, 1.2 * font / rows.max(columns) as f64, r##"fill="#555""##)
            }),
        }
    }
}

/// Not every renderer centres text vertically, so the baseline is lowered by half a digit's height.
fn write_text(
    text: &str,
    (x, y): (f64, f64),
    size: f64,
    look: &str,
    svg: &mut String,
) -> fmt::Result {
    writeln!(
        svg,
        r#"<text x="{x:.2}" y="{:.2}" font-size="{size:.2}" {look}>{}</text>"#,
        y + 0.36 * size,
        escape(text)
    )
}
