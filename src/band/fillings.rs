//! Every filling of a band whose columns' digit sets are known, in lexicographic order.
//!
//! A row takes one of the three digits of each column, and no digit twice: about fifty rows do.
//! A filling is two such rows that never take the same digit from a column; the third row is
//! what they leave.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32, u32x16};

use super::{ALL_DIGITS, Mask, split};

/// Which digits are taken: bit `3 * column + n` is the `n`th lowest digit of that column.
type Picks = u32;

const ALL_PICKS: Picks = (1 << 27) - 1;

/// The most rows that a band can have: 6³, when its three boxes split the digits alike.
const MOST_ROWS: usize = 216;

/// Room for the rows in whole groups of 64, the bits of one comparison mask.
const ROOM: usize = MOST_ROWS.next_multiple_of(64);

/// The numbers of a band's 27 cells in reading order, among zeros: as the last band lies in the
/// second half of a [`Padded`](crate::grid::Padded) grid.
#[derive(Clone, Copy)]
pub(crate) struct Filling(pub [u8; 48]);

impl Filling {
    /// Each row has one number a byte, the leftmost lowest.
    #[cfg_attr(optimized, inline(always))]
    fn from_rows([top, middle, bottom]: [u128; 3]) -> Self {
        let mut bytes = [0; 48];
        bytes[..16].copy_from_slice(&(top << 48 | middle << 120).to_le_bytes());
        bytes[16..32].copy_from_slice(&(middle >> 8 | bottom << 64).to_le_bytes());
        bytes[32..].copy_from_slice(&(bottom >> 64).to_le_bytes());
        Self(bytes)
    }

    pub fn numbers(&self) -> &[u8] {
        &self.0[6..33]
    }
}

/// The candidates of a band's cells. Within each box, the columns must share out the nine digits,
/// three to each.
pub(crate) struct Band(pub [[Mask; 9]; 3]);

/// One box's part of a row.
#[derive(Clone, Copy, Default)]
struct Third {
    digits: Mask,
    picks: u16,
    numbers: u32,
}

impl Band {
    /// Appends the fillings that keep to the candidates.
    pub fn fill(&self, fillings: &mut Vec<Filling>) {
        dispatch!(Level::new(), simd => self.fill_with(simd, fillings));
    }

    #[cfg_attr(optimized, inline(always))]
    fn fill_with<S: Simd>(&self, simd: S, fillings: &mut Vec<Filling>) {
        let [top, middle, bottom] = &self.0;
        let columns: [[Mask; 3]; 9] =
            std::array::from_fn(|c| split(top[c] | middle[c] | bottom[c]));
        let [top, middle, bottom] = [top, middle, bottom].map(|row| barred(&columns, row));
        let total = columns.iter().rev().fold(0, |total: u128, digits| {
            total << 8 | u128::from(digits.iter().map(|&digit| number(digit)).sum::<u32>())
        });

        let (mut picks, mut numbers) = ([ALL_PICKS; ROOM], [0; MOST_ROWS]);
        let count = list_rows(simd, &columns, &mut picks, &mut numbers);
        for first in (0..count).filter(|&first| picks[first] & top == 0) {
            // The second row must avoid the first, and take whatever else the third may not.
            let (avoided, taken) = (picks[first] | middle, bottom & !picks[first]);
            for group in (0..count).step_by(64) {
                let mut fitting = 0;
                for part in (0..64).step_by(16) {
                    let rows = u32x16::from_slice(simd, &picks[group + part..][..16]);
                    fitting |= (rows & avoided | !rows & taken).simd_eq(0).to_bitmask() << part;
                }
                while fitting != 0 {
                    let (a, b) =
                        (numbers[first], numbers[group + fitting.trailing_zeros() as usize]);
                    fillings.push(Filling::from_rows([a, b, total - a - b]));
                    fitting &= fitting - 1;
                }
            }
        }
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
