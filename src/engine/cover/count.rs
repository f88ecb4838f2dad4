//! Counting exact covers. Each step takes the cell with the fewest pieces, and sifts the list for each of
//! them, until a [matrix](super::matrix) holds the rest.

use fearless_simd::{Simd, dispatch};
use itertools::Itertools;

use super::Cells;
use super::matrix::{self, Columns};
use crate::model::ones;
use crate::runtime::{Budget, Error, simd};

const WORDS: usize = 8;

type Matrix = matrix::Matrix<WORDS>;
type Pieces = matrix::Pieces<WORDS>;

/// What counts as one step of a budget: so many pieces sifted, put into a matrix, or tried there.
const SIFTED_A_STEP: usize = 128;
const TABULATED_A_STEP: usize = 8;
const TRIED_A_STEP: u64 = 6;

/// The cells that tell a count of covers by templates how near it is to its end.
pub(super) struct Landmarks {
    pub first_row: Cells,
    pub added: Cells,
    /// Unless one of these is open, whatever one of the last two templates leaves is the other.
    pub irregular: Cells,
}

impl Landmarks {
    /// Adds `weight` to `sum` for each cover of `open` by pieces, which all lie within it. If the budget
    /// runs out, those counted so far are added.
    pub fn add_covers(
        &self,
        sum: &mut u128,
        weight: u128,
        open: Cells,
        pieces: &[Cells],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if Matrix::holds(open, pieces) {
            let (count, steps) = self.count_in_matrix(open, pieces);
            *sum += weight * u128::from(count);
            return budget.pay(steps);
        }
        for piece in choices(open, pieces) {
            budget.pay(steps_to_sift(pieces))?;
            self.add_covers(sum, weight, open ^ piece, &within(open ^ piece, pieces), budget)?;
        }
        Ok(())
    }

    /// About the steps that counting takes, by Knuth's method. `choose` picks one of so many at random.
    pub fn probe(
        &self,
        open: Cells,
        pieces: &[Cells],
        choose: &mut impl FnMut(usize) -> usize,
    ) -> f64 {
        if Matrix::holds(open, pieces) {
            return self.count_in_matrix(open, pieces).1 as f64;
        }
        let choices = choices(open, pieces);
        if choices.is_empty() {
            return 1.0;
        }
        let rest = open ^ choices[choose(choices.len())];
        let below = self.probe(rest, &within(rest, pieces), choose);
        choices.len() as f64 * (steps_to_sift(pieces) as f64 + below)
    }

    /// The covers, and the steps that they took.
    fn count_in_matrix(&self, open: Cells, pieces: &[Cells]) -> (u64, u64) {
        if pieces.iter().fold(0, |covered, piece| covered | piece) != open {
            return (0, 1);
        } else if open == 0 {
            return (1, 1);
        }
        dispatch!(simd::level(), simd => {
            let matrix = Matrix::new(open, pieces);
            let mut search = Search {
                matrix: &matrix,
                first_row: matrix.columns_of(self.first_row & open),
                added: matrix.columns_of(self.added & open),
                irregular: matrix.columns_of(self.irregular & open),
                tried: 0,
            };
            let count = search.count(simd, &matrix.all, matrix.columns_of(open));
            (count, 1 + (pieces.len() / TABULATED_A_STEP) as u64 + search.tried / TRIED_A_STEP)
        })
    }
}

/// For each cell, the number of pieces that cover it.
pub(super) fn coverage(pieces: &[Cells]) -> [u32; Cells::BITS as usize] {
    let mut counts = [0; _];
    pieces.iter().flat_map(|&piece| ones(piece)).for_each(|cell| counts[cell] += 1);
    counts
}

/// The pieces of the open cell that has the fewest.
pub(super) fn choices(open: Cells, pieces: &[Cells]) -> Vec<Cells> {
    let counts = coverage(pieces);
    let cell = ones(open).min_by_key(|&cell| counts[cell]).map_or(0, |cell| 1 << cell);
    pieces.iter().copied().filter(|piece| piece & cell != 0).collect_vec()
}

pub(super) fn within(open: Cells, pieces: &[Cells]) -> Vec<Cells> {
    let mut kept = vec![0; pieces.len()];
    let mut count = 0;
    // Whether a piece fits is too hard to predict to ask.
    for &piece in pieces {
        kept[count] = piece;
        count += usize::from(piece & !open == 0);
    }
    kept.truncate(count);
    kept
}

pub(super) fn steps_to_sift<T>(pieces: &[T]) -> u64 {
    1 + (pieces.len() / SIFTED_A_STEP) as u64
}

struct Search<'a> {
    matrix: &'a Matrix,
    /// As many of these are open as templates are lacking.
    first_row: Columns,
    added: Columns,
    irregular: Columns,
    tried: u64,
}

impl Search<'_> {
    fn count<S: Simd>(&mut self, simd: S, alive: &Pieces, open: Columns) -> u64 {
        simd.vectorize(
            #[inline(always)]
            || {
                let matrix = self.matrix;
                let mut count = 0;
                for piece in matrix.choices(*alive, open).iter() {
                    let others = *alive & matrix.apart[piece];
                    let rest = open ^ matrix.columns[piece];
                    let lacking = (rest & self.first_row).count_ones();
                    self.tried += 1;
                    count += match lacking {
                        3 if rest & self.irregular == 0 => self.triples(others, rest) / 2,
                        1 if rest & self.added == 0 => others.len(),
                        _ if rest == 0 => 1,
                        _ if others.len() < u64::from(lacking) => 0,
                        _ => self.count(simd, &others, rest),
                    };
                }
                count
            },
        )
    }

    /// The ways to take two of the last three templates, of which the first covers the first open cell.
    #[inline(always)]
    fn triples(&self, alive: Pieces, open: Columns) -> u64 {
        let mut count = 0;
        for piece in self.matrix.through_first(alive, open).iter() {
            count += (alive & self.matrix.apart[piece]).len();
        }
        count
    }
}
