//! Between numbers in reading order and the board's lanes. Every shuffle stays within sixteen
//! bytes, which is all that AVX2 does in one instruction.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

use super::lanes::{Lanes, Vector, Vectors, bytes, three, without_lowest};
use crate::engine::bands::ALL_DIGITS;
use crate::model::{Index, Marks, Padded};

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
        return lanes_of(marks).load(simd);
    };
    let [gather, low, high] = three!(|i| u8x32::load_array(simd, [GATHER, LOW, HIGH][i]));
    three!(|r| three!(|c| {
        let [top, middle, bottom] = three!(|band| {
            let eight =
                givens[27 * band + 9 * r + c..].first_chunk().expect("the padding leaves eight");
            u64::from_ne_bytes(*eight)
        });
        let rows: u8x32<S> = u64x4::load_array(simd, [top, middle, bottom, top]).bitcast();
        let numbers = rows.swizzle_dyn_within_blocks(gather);
        let low: Vector<S> = low.swizzle_dyn_within_blocks(numbers).bitcast();
        let high: Vector<S> = high.swizzle_dyn_within_blocks(numbers).bitcast();
        low >> 8 | high << 8
    }))
}

fn lanes_of(marks: &Marks) -> Lanes {
    Lanes::from_cells(&std::array::from_fn(|cell| marks.get(cell as Index).bits() as u16))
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
