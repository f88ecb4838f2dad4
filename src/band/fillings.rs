//! Every filling of a band whose columns' digit sets are known, in lexicographic order.
//!
//! A row takes one of the three digits of each column, and no digit twice: about fifty rows do.
//! A filling is two such rows that never take the same digit from a column; the third row is
//! what they leave.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::{ALL_DIGITS, Mask, split};

/// Which digits are taken: bit `3 * column + n` is the `n`th lowest digit of that column.
type Picks = u32;

const ALL_PICKS: Picks = (1 << 27) - 1;

/// The most rows that a band can have: 6³, when its three boxes split the digits alike.
const MOST_ROWS: usize = 216;

/// Room for the rows in whole groups of 64, the bits of one comparison mask.
const ROOM: usize = MOST_ROWS.next_multiple_of(64);

/// The numbers of a band's 27 cells in reading order, padded for whole-register moves.
#[derive(Clone, Copy)]
pub(crate) struct Filling([u8; 32]);

impl Filling {
    /// Each row has one number a byte, the leftmost lowest.
    #[cfg_attr(optimized, inline(always))]
    fn from_rows([top, middle, bottom]: [u128; 3]) -> Self {
        let mut bytes = [0; 32];
        bytes[..16].copy_from_slice(&(top | middle << 72).to_le_bytes());
        bytes[16..].copy_from_slice(&(middle >> 56 | bottom << 16).to_le_bytes());
        Self(bytes)
    }

    #[inline]
    pub fn numbers(&self) -> &[u8] {
        &self.0[..27]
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
        let count = list_rows(&columns, &mut picks, &mut numbers);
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
fn list_rows(columns: &[[Mask; 3]; 9], picks: &mut [Picks], numbers: &mut [u128]) -> usize {
    let [left, centre, right] =
        [thirds(&columns[..3]), thirds(&columns[3..6]), thirds(&columns[6..])];
    // For six digits, the right third that has the other three, counted from 1.
    let mut completing = [0u8; 1 << 9];
    for (way, third) in right.iter().enumerate() {
        completing[usize::from(ALL_DIGITS & !third.digits)] = way as u8 + 1;
    }
    // Written without a branch, which would be mispredicted at every find.
    let (mut found, mut count) = ([[0u8; 4]; 256], 0u8);
    for (l, left) in left.iter().enumerate() {
        for (c, centre) in centre.iter().enumerate() {
            let r = completing[usize::from((left.digits | centre.digits) & ALL_DIGITS)];
            found[usize::from(count)] = [l as u8, c as u8, r, 0];
            count += u8::from(r != 0);
        }
    }
    for (row, ways) in found[..count.into()].iter().enumerate() {
        let [l, c, r, _] = ways.map(usize::from);
        let parts = [right[r - 1], centre[c], left[l]];
        picks[row] = parts.iter().fold(0, |all, part| all << 9 | Picks::from(part.picks));
        numbers[row] = parts.iter().fold(0, |all, part| all << 24 | u128::from(part.numbers));
    }
    count.into()
}
