//! Between numbers in reading order and the board's lanes.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::lanes::{ALL_DIGITS, CORNERS, Lanes, Vector, Vectors, three};
use crate::grid::{Puzzle, Shape};

/// The byte shuffle that puts the cell at each box's corner into the low byte of its lane.
const GATHER: [u8; 32] = {
    let mut bytes = [0; 32];
    let mut byte = 0;
    while byte < 32 {
        bytes[byte] = CORNERS[byte / 2] as u8;
        byte += 1;
    }
    bytes
};

/// The starting candidates of a 9×9 puzzle.
#[cfg_attr(optimized, inline(always))]
pub(super) fn starting_candidates<S: Simd>(simd: S, puzzle: &Puzzle) -> Vectors<S> {
    let Some(givens) = puzzle.numbers().as_classic().filter(|_| !puzzle.has_marks()) else {
        return marks_of(puzzle).load(simd);
    };
    let mut padded = [0; 96];
    padded[..81].copy_from_slice(givens);
    three!(|r| three!(|c| {
        let window = &padded[9 * r + c..];
        let low = u8x32::from_slice(simd, &window[..32]);
        let high = u8x32::from_slice(simd, &window[32..64]);
        let bytes = low.concat_swizzle_dyn(high, u8x32::load_array(simd, GATHER));
        let numbers = bytes.bitcast::<Vector<S>>() & 0xff;
        let given = (Vector::splat(simd, 1) << numbers) >> 1;
        numbers.simd_eq(0).select(Vector::splat(simd, ALL_DIGITS), given)
    }))
}

fn marks_of(puzzle: &Puzzle) -> Lanes {
    let marks = |index: usize| puzzle.marks(Shape::CLASSIC.cell(index)).bits() as u16;
    Lanes(three!(|r| three!(|c| CORNERS.map(|corner| marks(usize::from(corner) + 9 * r + c)))))
}

/// Each solved cell's number, in reading order. What an open cell gets is unspecified.
#[cfg_attr(optimized, inline(always))]
pub(super) fn numbers<S: Simd>(cells: Vectors<S>) -> [u8; 81] {
    let lanes = Lanes::store(three!(|r| three!(|c| (cells[r][c] - 1).count_ones() + 1)));
    let mut numbers = [0; 81];
    for (index, number) in numbers.iter_mut().enumerate() {
        *number = lanes.get(Shape::CLASSIC.cell(index)) as u8;
    }
    numbers
}
