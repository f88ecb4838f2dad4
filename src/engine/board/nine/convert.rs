//! Between numbers in reading order and the board's lanes. Every shuffle stays within sixteen
//! bytes, which is all that AVX2 does in one instruction.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x8, u64x4};

use super::lanes::{CORNERS, Lanes, Vector, Vectors, bytes, three, without_lowest};
use crate::engine::bands::ALL_DIGITS;
use crate::model::{Marks, Padded, Shape, ones};

/// From eight cells of each band's row, the first of each stack into both bytes of its lane.
const GATHER: [u8; 32] = bytes!(|byte| byte % 16 / 8 * 8 + byte % 8 / 2 % 3 * 3);

/// The two bytes of the candidates of a cell with each number.
const LOW: [u8; 32] = bytes!(|byte| candidates(byte % 16) & 0xff);
const HIGH: [u8; 32] = bytes!(|byte| candidates(byte % 16) >> 8);

const fn candidates(number: usize) -> u16 {
    if number == 0 { ALL_DIGITS } else { 1 << (number - 1) }
}

/// The starting candidates of a 9×9.
#[cfg_attr(optimized, inline(always))]
pub(super) fn starting_candidates<S: Simd>(simd: S, marks: &Marks) -> Vectors<S> {
    let Some(givens) = marks.numbers().as_classic().filter(|_| !marks.has_pencil_marks()) else {
        return gather(simd, &masks_of(marks));
    };
    let [firsts, low, high] = three!(|i| u8x32::load_array(simd, [GATHER, LOW, HIGH][i]));
    three!(|r| three!(|c| {
        let [top, middle, bottom] = three!(|band| {
            let eight =
                givens[27 * band + 9 * r + c..].first_chunk().expect("the padding leaves eight");
            u64::from_ne_bytes(*eight)
        });
        let rows: u8x32<S> = u64x4::load_array(simd, [top, middle, bottom, top]).bitcast();
        let numbers = rows.swizzle_dyn_within_blocks(firsts);
        let low: Vector<S> = low.swizzle_dyn_within_blocks(numbers).bitcast();
        let high: Vector<S> = high.swizzle_dyn_within_blocks(numbers).bitcast();
        low >> 8 | high << 8
    }))
}

fn masks_of(marks: &Marks) -> [u16; 96] {
    let mut masks = [0; 96];
    for cell in Shape::CLASSIC.indices() {
        masks[usize::from(cell)] = marks.get(cell).bits() as u16;
    }
    masks
}

/// The lanes of candidates that stand in reading order.
#[cfg_attr(optimized, inline(always))]
pub(super) fn gather<S: Simd>(simd: S, cells: &[u16; 96]) -> Vectors<S> {
    // Of eight cells in a row, the first of each stack, twice over.
    const FIRSTS: [u8; 32] = bytes!(|byte| byte % 8 / 2 % 3 * 6 + byte % 2);
    const IS_LATER: [u8; 32] = bytes!(|byte| byte % 16 / 8);
    let firsts = u8x32::load_array(simd, FIRSTS);
    let is_later = u8x32::load_array(simd, IS_LATER).simd_eq(1);
    three!(|r| three!(|c| {
        let [top, middle, bottom] =
            three!(|band| u16x8::from_slice(simd, &cells[27 * band + 9 * r + c..][..8]));
        let earlier: u8x32<S> = top.combine(bottom).bitcast();
        let later: u8x32<S> = middle.combine(top).bitcast();
        is_later
            .select(
                later.swizzle_dyn_within_blocks(firsts),
                earlier.swizzle_dyn_within_blocks(firsts),
            )
            .bitcast()
    }))
}

/// Writes the lanes that have changed to their places in reading order. As a rule they are few.
#[cfg_attr(optimized, inline(always))]
pub(super) fn write_changes<S: Simd>(before: Vectors<S>, after: Vectors<S>, cells: &mut [u16; 96]) {
    const REAL_LANES: u64 = 0x777;
    const LANES: usize = 12;
    let mut changed = 0u128;
    for vector in 0..9 {
        let differs = before[vector / 3][vector % 3].simd_ne(after[vector / 3][vector % 3]);
        changed |= u128::from(differs.to_bitmask() & REAL_LANES) << (LANES * vector);
    }
    const CELLS: [u8; 9 * LANES] = {
        let mut cells = [0; _];
        let mut bit = 0;
        while bit < cells.len() {
            let vector = bit / LANES;
            cells[bit] = (CORNERS[bit % LANES] as usize + vector / 3 * 9 + vector % 3) as u8;
            bit += 1;
        }
        cells
    };
    let after = Lanes::store(after);
    for cell in ones(changed).map(|bit| usize::from(CELLS[bit])) {
        cells[cell] = after.get(cell);
    }
}

/// Each solved cell's number, in reading order. An open cell gets 0.
#[cfg_attr(optimized, inline(always))]
pub(super) fn numbers<S: Simd>(cells: Vectors<S>) -> Padded {
    let rows = three!(|r| rows_of(three!(|c| {
        let number = (cells[r][c] - 1).count_ones() + 1;
        without_lowest(cells[r][c]).simd_eq(0).select(number, Vector::splat(number.simd, 0))
    })));
    // Each store runs on into the next row, which is written after it.
    let mut numbers = [0; 96];
    for (row, [r, vector, half]) in ROW_SOURCES.into_iter().enumerate() {
        numbers[9 * row..][..16].copy_from_slice(&rows[r][vector][16 * half..][..16]);
    }
    numbers[81..].fill(0);
    numbers
}

/// Where [`rows_of`] leaves each row.
const ROW_SOURCES: [[usize; 3]; 9] = [
    [0, 0, 0],
    [1, 0, 0],
    [2, 0, 0],
    [0, 1, 0],
    [1, 1, 0],
    [2, 1, 0],
    [0, 0, 1],
    [1, 0, 1],
    [2, 0, 1],
];

/// One row of each band as nine bytes: those of bands 0 and 2, and then that of band 1.
#[cfg_attr(optimized, inline(always))]
fn rows_of<S: Simd>([left, middle, right]: [Vector<S>; 3]) -> [[u8; 32]; 2] {
    const SPREAD: [u8; 32] = bytes!(|byte| byte % 16 / 3 % 4 * 2 + byte % 16 % 3 % 2);
    const IS_RIGHT: [u8; 32] = bytes!(|byte| byte % 16 % 3 / 2);
    let simd = left.simd;
    let pairs: u8x32<S> =
        if cfg!(target_endian = "little") { left | middle << 8 } else { left << 8 | middle }
            .bitcast();
    let right: u8x32<S> = (right | right << 8).bitcast();
    let is_right = u8x32::load_array(simd, IS_RIGHT).simd_eq(1);
    let near = u8x32::load_array(simd, SPREAD);
    let far = near + 8;
    [
        is_right
            .select(right.swizzle_dyn_within_blocks(near), pairs.swizzle_dyn_within_blocks(near))
            .to_array(),
        is_right
            .select(right.swizzle_dyn_within_blocks(far), pairs.swizzle_dyn_within_blocks(far))
            .to_array(),
    ]
}
