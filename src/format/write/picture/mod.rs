//! Puzzles and solutions as printable pictures.
//!
//! A [`drawing`] is a list of [figures](figure): the grid, the signs of its [`rules`], its digits and
//! a [`caption`]. A [`sheet`] places drawings on one long page, which [`svg`] writes, and a `booklet` on
//! many, which `pdf` writes.

#[cfg(feature = "pdf")]
mod booklet;
mod caption;
mod drawing;
mod figure;
#[cfg(feature = "pdf")]
mod pdf;
mod rules;
mod sheet;
mod svg;

#[cfg(feature = "pdf")]
pub use self::booklet::{Booklet, Paper};
use self::drawing::{Blanks, Drawing};
use self::figure::Colour;
use self::sheet::Sheet;
use crate::model::{Grid, Puzzle, Symbols};

/// One drawing for a [sheet](Self::sheet): a puzzle, a solution, or words in place of one.
///
/// A puzzle's [rules](Puzzle::rules) are drawn as setters draw them, and a legend under the grid names
/// each sign. A rule that has no sign, or whose sign could be misread where it falls, is given there in
/// words.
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

impl Picture {
    /// A puzzle, with its pencil marks if it has any. Among rules they are drawn as a setter's clues:
    /// only where they exclude a digit, and as a disc for the odd digits or a square for the even.
    pub fn puzzle(puzzle: &Puzzle, symbols: &Symbols) -> Self {
        if puzzle.has_marks() && !rules::is_variant(puzzle) {
            return Self::marks(puzzle, puzzle, symbols);
        }
        Self::drawing(puzzle, Blanks::Clues, symbols)
    }

    /// A solution, in which the puzzle's givens are bold and black, and the other digits blue.
    /// The rules are the puzzle's.
    pub fn solution(puzzle: &Puzzle, solution: &Grid, symbols: &Symbols) -> Self {
        Self::marks(puzzle, &solution.clone().into(), symbols)
    }

    /// A puzzle's givens and rules, and in its blanks whatever `marks` allows there, even if that is
    /// every digit.
    ///
    /// # Panics
    ///
    /// If the two differ in shape.
    pub fn marks(puzzle: &Puzzle, marks: &Puzzle, symbols: &Symbols) -> Self {
        assert_eq!(puzzle.shape(), marks.shape(), "a picture has one shape");
        Self::drawing(puzzle, Blanks::Marks(marks.clone()), symbols)
    }

    /// This picture for someone who does not know its variant: under the grid, each rule is stated in words.
    #[must_use]
    pub fn with_rules_in_words(mut self) -> Self {
        if let Subject::Grid(drawing) = &mut self.0 {
            drawing.is_in_words = true;
        }
        self
    }

    /// A few words, such as `no solution`.
    pub fn words(words: &str) -> Self {
        Self(Subject::Words(words.into()))
    }

    fn drawing(givens: &Puzzle, blanks: Blanks, symbols: &Symbols) -> Self {
        Self(Subject::Grid(Box::new(Drawing {
            givens: givens.clone(),
            blanks,
            is_in_words: false,
            symbols: symbols.suiting(givens.shape()),
        })))
    }

    /// Where the grid lies on a [sheet](Self::sheet) of this picture alone: its margin, which is the same at the left and the top, and its
    /// side, as shares of the sheet's width. Words have no grid.
    pub fn grid_frame(&self) -> Option<(f64, f64)> {
        let Sheet { width, scenes, .. } = Sheet::of(std::slice::from_ref(self));
        let (origin, scene) = scenes.first()?;
        let Subject::Grid(drawing) = &self.0 else { return None };
        let columns = drawing.givens.shape().column_count() as f64;
        Some(((origin.x + scene.margin * scene.pitch) / width, columns * scene.pitch / width))
    }

    /// One SVG document with the pictures in reading order. Symbols stay text in it.
    pub fn sheet(pictures: &[Self]) -> String {
        svg::document(&Sheet::of(pictures), Colour::WHITE)
    }

    /// The same for a dark screen. Black and white dots keep their colours.
    pub fn dark_sheet(pictures: &[Self]) -> String {
        svg::document(&Sheet::of(pictures).on_dark_paper(), Colour::WHITE.on_dark_paper())
    }
}
