//! Every filling of a band whose columns' digit sets are known, in lexicographic order.
//!
//! A row takes one of the three digits of each column, and no digit twice: about fifty rows do.
//! A filling is two such rows that never take the same digit from a column; the third row is
//! what they leave.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x32, u32x16};

use super::{ALL_DIGITS, Mask, Partition, split};
use crate::model::Padded;
use crate::runtime::simd;

/// Which digits are taken: bit `3 * column + n` is the `n`th lowest digit of that column.
type Picks = u32;

const ALL_PICKS: Picks = (1 << 27) - 1;

/// The most rows that a band can have: 6³, when its three boxes split the digits alike.
const MAX_ROWS: usize = 216;

/// Room for the rows in whole groups of 64, the bits of one comparison mask.
const ROOM: usize = MAX_ROWS.next_multiple_of(64);

/// The three rows of a band, each with one number a byte, the leftmost lowest.
#[derive(Clone, Copy)]
pub(crate) struct Filling([u128; 3]);

impl Filling {
    pub fn numbers(self) -> impl Iterator<Item = u8> {
        self.0.into_iter().flat_map(|row| row.to_le_bytes().into_iter().take(9))
    }

    /// The grid that has this as its last band, and the first two bands of `head`.
    #[inline]
    pub fn beneath(self, head: &Padded) -> Padded {
        let ([top, middle, bottom], mut grid) = (self.0, *head);
        let (parts, _) = grid.as_chunks_mut();
        let end_of_head = u128::from_le_bytes(parts[3]) % (1 << 48);
        parts[3] = (end_of_head | top << 48 | middle << 120).to_le_bytes();
        parts[4] = (middle >> 8 | bottom << 64).to_le_bytes();
        parts[5] = (bottom >> 64).to_le_bytes();
        grid
    }
}

/// A band's fillings, as pairs of rows.
pub(crate) struct Fillings {
    rows: [u128; MAX_ROWS],
    /// The sum of the three rows of any filling.
    total: u128,
    /// Four places are spare, since pairs are noted four at a time.
    pairs: [[u8; 2]; Fillings::MAX + 4],
    count: usize,
}

impl Fillings {
    /// The most that a band can have, in the case of [`MAX_ROWS`].
    pub const MAX: usize = 1728;

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Filling> {
        self.pairs[..self.count].iter().map(|&[first, second]| {
            let (top, middle) = (self.rows[usize::from(first)], self.rows[usize::from(second)]);
            Filling([top, middle, self.total - top - middle])
        })
    }
}

/// The candidates of a band's cells. Each column's must lie within three digits, and the columns of
/// a box must share out the nine.
pub(crate) struct Band(pub [[Mask; 9]; 3]);

/// One box's part of a row.
#[derive(Clone, Copy, Default)]
struct Third {
    digits: Mask,
    picks: u16,
    numbers: u32,
}

impl Band {
    /// The band whose boxes have these column sets, without further limits.
    pub fn with_columns(boxes: [Partition; 3]) -> Self {
        let parts = boxes.map(Partition::parts);
        Self([std::array::from_fn(|column| parts[column / 3][column % 3]); 3])
    }

    /// The fillings that keep to the candidates.
    pub fn fillings(&self) -> Fillings {
        let mut fillings = Fillings { rows: [0; _], total: 0, pairs: [[0; 2]; _], count: 0 };
        let [top, middle, bottom] = &self.0;
        // Propagation may have left a column without a place for one of its digits.
        if (0..9).all(|c| (top[c] | middle[c] | bottom[c]).count_ones() == 3) {
            dispatch!(simd::level(), simd => self.fill(simd, &mut fillings));
        }
        fillings
    }

    #[cfg_attr(optimized, inline(always))]
    fn fill<S: Simd>(
        &self,
        simd: S,
        Fillings { rows, total, pairs, count: filled }: &mut Fillings,
    ) {
        let [top, middle, bottom] = &self.0;
        let columns: [[Mask; 3]; 9] =
            std::array::from_fn(|c| split(top[c] | middle[c] | bottom[c]));
        let [top, middle, bottom] = [top, middle, bottom].map(|row| barred(&columns, row));
        *total = columns.iter().rev().fold(0, |total: u128, digits| {
            total << 8 | u128::from(digits.iter().map(|&digit| number(digit)).sum::<u32>())
        });

        let mut picks = [ALL_PICKS; ROOM];
        let count = list_rows(simd, &columns, &mut picks, rows);
        // Pairs are noted four at a time whether there are so many or not, since a loop for each
        // would end with a mispredicted branch.
        let mut found = 0;
        for first in (0..count).filter(|&first| picks[first] & top == 0) {
            // The second row must avoid the first, and take whatever else the third may not.
            let (avoided, taken) = (picks[first] | middle, bottom & !picks[first]);
            for group in (0..count).step_by(64) {
                let mut fitting = 0;
                for part in (0..64).step_by(16) {
                    let rows = u32x16::from_slice(simd, &picks[group + part..][..16]);
                    fitting |= (rows & (avoided | taken)).simd_eq(taken).to_bitmask() << part;
                }
                let end =
                    found + if avoided & taken == 0 { fitting.count_ones() as usize } else { 0 };
                loop {
                    for pair in &mut pairs[found..][..4] {
                        *pair = [first as u8, (group + fitting.trailing_zeros() as usize) as u8];
                        fitting &= fitting.wrapping_sub(1);
                    }
                    found = end.min(found + 4);
                    if found == end {
                        break;
                    }
                }
            }
        }
        *filled = found;
    }
}

#[cfg_attr(optimized, inline(always))]
fn number(digit: Mask) -> u32 {
    digit.trailing_zeros() + 1
}

/// The picks that a row's candidates rule out.
#[cfg_attr(optimized, inline(always))]
fn barred(columns: &[[Mask; 3]; 9], candidates: &[Mask; 9]) -> Picks {
    let digits = columns.as_flattened().iter().enumerate();
    digits.map(|(pick, digit)| Picks::from(candidates[pick / 3] & digit == 0) << pick).sum()
}

/// The 27 ways to take one digit from each of a box's columns, in order.
#[cfg_attr(optimized, inline(always))]
fn thirds(columns: &[[Mask; 3]]) -> [Third; 27] {
    let mut thirds = [Third::default(); 27];
    for (way, third) in thirds.iter_mut().enumerate() {
        for (column, pick) in [way / 9, way / 3 % 3, way % 3].into_iter().enumerate() {
            third.digits |= columns[column][pick];
            third.picks |= 1 << (3 * column + pick);
            third.numbers |= number(columns[column][pick]) << (8 * column);
        }
    }
    thirds
}

/// Lists the possible rows in order, and returns how many there are.
#[cfg_attr(optimized, inline(always))]
fn list_rows<S: Simd>(
    simd: S,
    columns: &[[Mask; 3]; 9],
    picks: &mut [Picks],
    numbers: &mut [u128],
) -> usize {
    let [left, centre, right] =
        [thirds(&columns[..3]), thirds(&columns[3..6]), thirds(&columns[6..])];
    // For six digits, the right third that has the other three.
    let mut completing = [0u8; 1 << 9];
    let mut centres = [ALL_DIGITS; 32];
    for way in 0..27 {
        completing[usize::from(ALL_DIGITS & !right[way].digits)] = way as u8;
        centres[way] = centre[way].digits;
    }
    let centres = u16x32::load_array(simd, centres);
    let [a, b, c] = [6, 7, 8].map(|column| columns[column].iter().sum::<Mask>());

    // A left and a centre third make a row if they leave a digit for each column on the right.
    let mut count = 0;
    for pair in left.chunks(2) {
        let mut fitting = 0;
        for (half, left) in pair.iter().enumerate() {
            let (shared, rest) = (centres & left.digits, !(centres | left.digits));
            let starved = (rest & a).min(rest & b).min(rest & c).simd_eq(0);
            fitting |= (shared.simd_eq(0) & !starved).to_bitmask() << (32 * half);
        }
        while fitting != 0 {
            let way = fitting.trailing_zeros() as usize;
            let (left, centre) = (pair[way / 32], centre[way % 32]);
            let right = right[usize::from(completing[usize::from(left.digits | centre.digits)])];
            let parts = [right, centre, left];
            picks[count] = parts.iter().fold(0, |all, part| all << 9 | Picks::from(part.picks));
            numbers[count] = parts.iter().fold(0, |all, part| all << 24 | u128::from(part.numbers));
            (count, fitting) = (count + 1, fitting & (fitting - 1));
        }
    }
    count
}
