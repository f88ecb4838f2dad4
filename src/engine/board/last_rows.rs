//! The last two rows as one block, for sides up to 16 and no units but rows, columns and boxes.
//!
//! Once naked singles are placed, each open column lacks two digits, and each digit is lacked by two
//! columns. So the columns form cycles, and each cycle can lie in two ways, whatever the others do.
//!
//! ```text
//!  1 2 | 3 4 5        or swapped:  2 1 | 3 4 5     1 2 | 4 5 3     2 1 | 4 5 3
//!  2 1 | 4 5 3                     1 2 | 4 5 3     2 1 | 3 4 5     1 2 | 3 4 5
//! ```

use crate::model::{Grid, Numbers, Shape};

const MAX_SIDE: usize = 16;

/// One number a byte, the leftmost lowest.
type Row = u128;

pub(super) struct LastRows {
    shape: Shape,
    /// The open columns, as a set.
    open: u32,
    /// The digits that each lacks.
    pairs: [u16; MAX_SIDE],
    /// For each digit, the exclusive or of the two columns that lack it.
    columns: [u8; MAX_SIDE],
}

impl LastRows {
    #[inline]
    pub fn new(shape: Shape) -> Self {
        Self { shape, open: 0, pairs: [0; _], columns: [0; _] }
    }

    #[inline]
    fn start(&self) -> usize {
        self.shape.area() - 2 * self.shape.column_count()
    }

    /// Notes an open cell of the upper row, by its reading-order index, and its two candidates.
    #[inline(always)]
    pub fn open(&mut self, index: usize, pair: u16) {
        let column = (index - self.start()) % MAX_SIDE;
        (self.open, self.pairs[column]) = (self.open | 1 << column, pair);
        for digit in [pair.trailing_zeros(), pair.ilog2()] {
            self.columns[digit as usize % MAX_SIDE] ^= column as u8;
        }
    }

    /// Appends all grids, in lexicographic order. `numbers` has the solved cells, and then zeros.
    #[inline(always)]
    pub fn fill(mut self, numbers: &mut [u8], grids: &mut Vec<Grid>) {
        let (upper, lower) = (self.start(), self.start() + self.shape.column_count());
        // Swapping the cycles from each one on changes the digits of these columns.
        let (mut swaps, mut cycles) = ([0; MAX_SIDE / 2 + 1], 0);
        while self.open != 0 {
            let mut column = self.open.trailing_zeros() as usize;
            let mut above = self.pairs[column % MAX_SIDE].trailing_zeros();
            swaps[cycles] = self.open;
            while self.open & 1 << column != 0 {
                let below = (self.pairs[column % MAX_SIDE] ^ 1 << above).trailing_zeros();
                (numbers[upper + column], numbers[lower + column]) =
                    (above as u8 + 1, below as u8 + 1);
                self.open ^= 1 << column;
                (column, above) =
                    (column ^ usize::from(self.columns[below as usize % MAX_SIDE]), below);
            }
            cycles += 1;
        }
        let row = |start: usize| {
            Row::from_le_bytes(*numbers[start..].first_chunk().expect("zeros follow"))
        };
        let (mut above, mut below) = (row(upper), row(lower));
        let difference = above ^ below;
        grids.reserve(1 << cycles);
        // Counting in binary, with the first cycle as the highest bit.
        for next in 1..=1u32 << cycles {
            numbers[upper..][..MAX_SIDE].copy_from_slice(&above.to_le_bytes());
            numbers[lower..][..MAX_SIDE].copy_from_slice(&below.to_le_bytes());
            grids.push(Grid::from_solved(Numbers::padded(self.shape, numbers)));
            let columns = swaps[cycles.saturating_sub(1 + next.trailing_zeros() as usize)];
            let swap = difference
                & (Row::from(bytes_of(columns)) | Row::from(bytes_of(columns >> 8)) << 64);
            (above, below) = (above ^ swap, below ^ swap);
        }
    }
}

/// All ones in each byte whose number is among the first eight of a set.
#[inline(always)]
fn bytes_of(set: u32) -> u64 {
    const BYTES: [u64; 256] = {
        let (mut all, mut set) = ([0; 256], 1usize);
        while set < 256 {
            all[set] = all[set & (set - 1)] | 0xff << (8 * set.trailing_zeros());
            set += 1;
        }
        all
    };
    BYTES[set as usize % 256]
}
