//! A small problem of exact cover, as tables of bits: up to 64 cells, and 64 × `WORDS` *pieces* to cover
//! them with. A step of a search is then one vector operation.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use super::Cells;
use crate::model::ones;

/// A set of the matrix's cells, which are numbered from 0 in their order.
pub(super) type Columns = u64;

const COLUMNS: usize = Columns::BITS as usize;

/// Among so few pieces, looking for the cell with the fewest costs more than it saves.
const FEW: u64 = 8;

/// A set of pieces.
#[derive(Clone, Copy)]
pub(super) struct Pieces<const WORDS: usize>([u64; WORDS]);

pub(super) struct Matrix<const WORDS: usize> {
    pub all: Pieces<WORDS>,
    /// Each piece's cells, and the pieces that can stand beside it.
    pub columns: Vec<Columns>,
    pub apart: Vec<Pieces<WORDS>>,
    /// For each cell, the pieces that cover it; and the same by word and then cell.
    pub through: [Pieces<WORDS>; COLUMNS],
    by_word: [[u64; COLUMNS]; WORDS],
    numbers: [u8; Cells::BITS as usize],
}

impl<const WORDS: usize> Matrix<WORDS> {
    pub const MAX_PIECES: usize = 64 * WORDS;

    pub fn holds(open: Cells, pieces: &[Cells]) -> bool {
        open.count_ones() <= Columns::BITS && pieces.len() <= Self::MAX_PIECES
    }

    /// It must [hold](Self::holds) them. What a piece has beyond the open cells is ignored.
    #[inline(always)]
    pub fn new(open: Cells, pieces: &[Cells]) -> Self {
        let mut numbers = [0; _];
        ones(open).zip(0..).for_each(|(cell, number)| numbers[cell] = number);
        let mut all = Pieces::NONE;
        let mut by_word = [[0; COLUMNS]; WORDS];
        let mut columns = vec![0; pieces.len()];
        for (piece, cells) in pieces.iter().enumerate() {
            all.insert(piece);
            for column in ones(cells & open).map(|cell| usize::from(numbers[cell]) % COLUMNS) {
                by_word[piece / 64][column] |= 1 << (piece % 64);
                columns[piece] |= 1 << column;
            }
        }
        let through: [_; COLUMNS] =
            array::from_fn(|column| Pieces(array::from_fn(|word| by_word[word][column])));
        let mut apart = Vec::with_capacity(pieces.len());
        for &own in &columns {
            let mut others = all;
            for column in ones(own) {
                others = others - through[column];
            }
            apart.push(others);
        }
        Self { all, columns, apart, through, by_word, numbers }
    }

    #[inline]
    pub fn column_of(&self, cell: usize) -> usize {
        self.numbers[cell].into()
    }

    /// The columns of some of the open cells.
    pub fn columns_of(&self, cells: Cells) -> Columns {
        ones(cells).fold(0, |columns, cell| columns | 1 << self.column_of(cell))
    }

    /// Those of the `alive` pieces that cover the first open cell.
    #[inline(always)]
    pub fn through_first(&self, alive: Pieces<WORDS>, open: Columns) -> Pieces<WORDS> {
        alive & self.through[open.trailing_zeros() as usize % COLUMNS]
    }

    /// Pieces of which each cover has just one: as a rule, those of the open cell with the fewest.
    #[inline(always)]
    pub fn choices(&self, alive: Pieces<WORDS>, open: Columns) -> Pieces<WORDS> {
        if alive.len() <= FEW {
            return self.through_first(alive, open);
        }
        let mut counts = [0; COLUMNS];
        for word in 0..WORDS {
            for (count, through) in counts.iter_mut().zip(&self.by_word[word]) {
                *count += u64::from((alive.0[word] & through).count_ones());
            }
        }
        let mut least = u64::MAX;
        for (column, count) in counts.iter().enumerate() {
            let is_covered = !open >> column & 1;
            least = least.min(is_covered << 32 | count << 8 | column as u64);
        }
        alive & self.through[least as usize % COLUMNS]
    }
}

impl<const WORDS: usize> Pieces<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub fn insert(&mut self, piece: usize) {
        self.0[piece / 64] |= 1 << (piece % 64);
    }

    #[inline]
    pub fn remove(&mut self, piece: usize) {
        self.0[piece / 64] &= !(1 << (piece % 64));
    }

    #[inline]
    pub fn contains(&self, piece: usize) -> bool {
        self.0[piece / 64] >> (piece % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn len(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// It takes no branch for each word, since those would be mispredicted.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut words = self.0;
        let mut unfinished = 0u32;
        for (word, &bits) in words.iter().enumerate() {
            unfinished |= u32::from(bits != 0) << word;
        }
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if unfinished == 0 {
                    return None;
                }
                let word = unfinished.trailing_zeros() as usize % WORDS;
                let bit = words[word].trailing_zeros() as usize;
                words[word] &= words[word] - 1;
                unfinished ^= u32::from(words[word] == 0) << word;
                Some(64 * word + bit)
            },
        )
    }
}

macro_rules! set_operation {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $name for Pieces<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..WORDS {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    self.0[word] = $word;
                }
                self
            }
        }
    };
}

set_operation!(BitAnd, bitand, |a, b| a & b);
set_operation!(BitOr, bitor, |a, b| a | b);
set_operation!(Sub, sub, |a, b| a & !b);
