//! A move: what can be done to a puzzle without changing it in any way that matters.

use itertools::{Itertools, chain};
use rand::prelude::*;

use super::{CellMap, MAX_SIDE, Structure, can_transpose};
use crate::model::{
    Cell, Digit, DigitBlind, Grid, HasRules, Index, Numbers, Puzzle, Ruleless, Shape,
};
use crate::runtime::Error;

/// Permutes bands, stacks and the lines within them, perhaps transposes, and renames the digits.
///
/// Only a grid whose boxes are square, or that has none, is transposed.
///
/// ```
/// use sudoku_chain::rand::{SeedableRng, rngs::ChaCha8Rng};
/// use sudoku_chain::{Move, Puzzle};
///
/// let puzzle: Puzzle = "12..34..21..43..".parse()?;
/// let shuffle = Move::random(puzzle.shape(), &mut ChaCha8Rng::seed_from_u64(7));
/// let disguised = shuffle.apply(&puzzle)?;
/// assert_eq!(shuffle.inverse().apply(&disguised)?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// Its methods panic when given a puzzle, grid, cell, digit or move that does not fit its shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    shape: Shape,
    /// For each row of the image and then each column, the line that it comes from, numbered alike.
    sources: Vec<u8>,
    /// The new index of each digit.
    names: Vec<u8>,
}

impl Move {
    fn new(shape: Shape, sources: Vec<u8>, names: Vec<u8>) -> Self {
        Self { shape, sources, names }
    }

    pub(super) fn of_map(shape: Shape, map: &CellMap, names: Vec<u8>) -> Self {
        let side = shape.side();
        let lines = chain(&map.0[..side], &map.0[MAX_SIDE..][..side]);
        let sources = lines.map(|line| line / MAX_SIDE as u8 * side as u8 + line % MAX_SIDE as u8);
        Self::new(shape, sources.collect(), names)
    }

    pub(crate) fn half_turn(shape: Shape) -> Self {
        let mut turn = Self::identity(shape);
        turn.sources.chunks_mut(shape.side()).for_each(<[u8]>::reverse);
        turn
    }

    /// The move that changes nothing.
    pub fn identity(shape: Shape) -> Self {
        let in_order = |count| (0..count).map(|index| index as u8).collect();
        Self::new(shape, in_order(2 * shape.side()), in_order(shape.side()))
    }

    /// One of all moves, each as likely as any other. For a puzzle with rules, see
    /// [`Solver::shuffle`](crate::Solver::shuffle).
    pub fn random<R: Rng + ?Sized>(shape: Shape, rng: &mut R) -> Self {
        let Self { mut sources, mut names, .. } = Self::identity(shape);
        let (rows, columns) = sources.split_at_mut(shape.side());
        for (lines, size) in [(rows, shape.band_height()), (columns, shape.box_columns())] {
            let mut groups = lines.chunks(size).map(<[u8]>::to_vec).collect_vec();
            groups.shuffle(rng);
            groups.iter_mut().for_each(|group| group.shuffle(rng));
            lines.copy_from_slice(&groups.concat());
        }
        if can_transpose(shape) && rng.random() {
            sources.rotate_left(shape.side());
        }
        names.shuffle(rng);
        Self::new(shape, sources, names)
    }

    /// The shape of the grids that it applies to.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cell whose content comes to this one. Under the [inverse](Self::inverse), that is where its own goes.
    pub fn source(&self, cell: Cell) -> Cell {
        let (rows, columns) = self.sources.split_at(self.shape.side());
        let (a, b) = (rows[usize::from(cell.row)], columns[usize::from(cell.column)]);
        Cell::new(a.min(b), a.max(b) - rows.len() as u8)
    }

    /// What a digit becomes.
    pub fn rename(&self, digit: Digit) -> Digit {
        Digit::from_index(self.names[digit.index()].into())
    }

    /// The image of a puzzle, with its pencil marks.
    ///
    /// # Errors
    ///
    /// [`Error::HasRules`] if the move does not keep the puzzle's rules.
    pub fn apply(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        if !puzzle.shape().is_standard() {
            return Err(Error::UnknownSymmetry);
        }
        let givens = puzzle.with_givens(self.image(puzzle.numbers()));
        if Ruleless::prove(puzzle).is_none() && !self.keeps_rules(puzzle) {
            return Err(Error::HasRules);
        }
        if !puzzle.has_marks() {
            return Ok(givens);
        }
        let marks = |cell| puzzle.marks(self.source(cell)).iter();
        Ok(givens.with_marks(|cell| marks(cell).map(|digit| self.rename(digit)).collect()))
    }

    /// The image of a grid. That of a puzzle's solution solves the puzzle's image.
    pub fn apply_to_grid(&self, grid: &Grid) -> Grid {
        Grid::from_solved(self.image(grid.numbers()))
    }

    /// This move and then another, as one.
    #[must_use]
    pub fn then(&self, next: &Self) -> Self {
        assert_eq!(self.shape, next.shape, "the moves are for different shapes");
        let through = |first: &[u8], second: &[u8]| {
            first.iter().map(|&index| second[usize::from(index)]).collect()
        };
        let sources = through(&next.sources, &self.sources);
        Self::new(self.shape, sources, through(&self.names, &next.names))
    }

    /// The move that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let inverse = |order: &[u8]| {
            let places = (0..order.len()).sorted_by_key(|&place| order[place]);
            places.map(|place| place as u8).collect()
        };
        Self::new(self.shape, inverse(&self.sources), inverse(&self.names))
    }

    fn keeps_rules(&self, puzzle: &Puzzle) -> bool {
        let shape = self.shape;
        let source = |cell: Index| shape.index(self.source(shape.cell(cell.into()))) as Index;
        (self.names.is_sorted() || DigitBlind::prove(puzzle).is_some())
            && Structure::of(puzzle.rule_set()).is_kept_by(source)
    }

    fn image(&self, numbers: &Numbers) -> Numbers {
        assert_eq!(self.shape, numbers.shape(), "the move is for another shape");
        let renamed = chain([0], self.names.iter().map(|index| index + 1)).collect_vec();
        let number = |cell| renamed[usize::from(*numbers.at(self.source(cell)))];
        Numbers::collect(self.shape, self.shape.cells().map(number))
    }
}
