//! The 9×9 board in nine vectors, and the few operations on them that the kernels use.
//!
//! A vector holds one position within a box, for all nine boxes at once. A lane is a set of
//! digits, bit 0 for digit 1.
//!
//! ```text
//!  vectors[r][c]          the sixteen lanes of one vector, by box
//!  +-----+-----+-----+    +---------+---------+---------+---------+
//!  | 0,0 | 0,1 | 0,2 |    | 0 1 2 0 | 3 4 5 3 | 6 7 8 6 | 0 1 2 0 |
//!  | 1,0 | 1,1 | 1,2 |    +---------+---------+---------+---------+
//!  | 2,0 | 2,1 | 2,2 |      band 0    band 1    band 2    band 0
//!  +-----+-----+-----+
//! ```
//!
//! Work within a box therefore needs no shuffle, and transposing the boxes only renames vectors.
//! The spare lanes repeat real ones, so no test or minimum has to mask them.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

pub(super) type Vector<S> = u16x16<S>;
pub(super) type Vectors<S> = [[Vector<S>; 3]; 3];

/// `[f(0), f(1), f(2)]`. Unlike a closure, it is sure to be compiled with the caller's CPU features.
macro_rules! three {
    (|$index:ident| $item:expr) => {
        [three!($index = 0, $item), three!($index = 1, $item), three!($index = 2, $item)]
    };
    ($index:ident = $value:literal, $item:expr) => {{
        let $index: usize = $value;
        $item
    }};
}
pub(super) use three;

/// A constant table of 32 bytes, from a formula for each.
macro_rules! bytes {
    (|$index:ident| $item:expr) => {{
        let (mut bytes, mut $index) = ([0; 32], 0);
        while $index < 32 {
            bytes[$index] = $item as u8;
            $index += 1;
        }
        bytes
    }};
}
pub(super) use bytes;

/// For each lane, the reading-order index of its box's top left cell.
pub(super) const CORNERS: [u16; 16] = {
    let mut corners = [0; 16];
    let mut lane = 0;
    while lane < 16 {
        corners[lane] = (lane / 4 % 3 * 27 + lane % 4 % 3 * 3) as u16;
        lane += 1;
    }
    corners
};

/// The reading-order index of the cell in each lane of `vectors[r][c]`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn indices<S: Simd>(simd: S, r: usize, c: usize) -> Vector<S> {
    Vector::load_array(simd, CORNERS) + (9 * r + c) as u16
}

/// The nine vectors in memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lanes(pub [[[u16; 16]; 3]; 3]);

impl Lanes {
    #[cfg_attr(optimized, inline(always))]
    pub fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        three!(|r| three!(|c| Vector::load_array_ref(simd, &self.0[r][c])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn store<S: Simd>(vectors: Vectors<S>) -> Self {
        Self(three!(|r| three!(|c| vectors[r][c].to_array())))
    }

    /// The cell at a reading-order index.
    #[inline]
    pub fn get(&self, index: usize) -> u16 {
        const PLACES: [u8; 81] = {
            let (mut places, mut index) = ([0; 81], 0);
            while index < 81 {
                let (row, column) = (index / 9, index % 9);
                places[index] = (row % 3 * 48 + column % 3 * 16 + row / 3 * 4 + column / 3) as u8;
                index += 1;
            }
            places
        };
        self.0.as_flattened().as_flattened()[usize::from(PLACES[index])]
    }
}

/// Which way the lines under review run.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Across,
    Down,
}

impl Direction {
    /// Gives each box the lanes of the next two boxes along the line, wrapping round.
    #[cfg_attr(optimized, inline(always))]
    pub fn neighbours<S: Simd>(self, vector: Vector<S>) -> [Vector<S>; 2] {
        let [next, last] = match self {
            Self::Across => const { [rotation(0, 1), rotation(0, 2)] },
            Self::Down => const { [rotation(1, 0), rotation(2, 0)] },
        };
        let simd = vector.simd;
        [
            vector.swizzle_dyn(u8x32::load_array(simd, next)),
            vector.swizzle_dyn(u8x32::load_array(simd, last)),
        ]
    }
}

/// The byte shuffle that fetches each lane from the box so many bands down and stacks right.
const fn rotation(bands: usize, stacks: usize) -> [u8; 32] {
    bytes!(|byte| {
        // An axis that does not move keeps its spare lane, which allows a cheaper shuffle.
        let band = if bands == 0 { byte / 8 } else { (byte / 8 + bands) % 3 };
        let stack = if stacks == 0 { byte / 2 % 4 } else { (byte / 2 % 4 + stacks) % 3 };
        band * 8 + stack * 2 + byte % 2
    })
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn transposed<S: Simd>(vectors: Vectors<S>) -> Vectors<S> {
    three!(|r| three!(|c| vectors[c][r]))
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn union<S: Simd>([a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    a | b | c
}

/// The union of the two items other than `index`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn others<S: Simd>(items: [Vector<S>; 3], index: usize) -> Vector<S> {
    items[(index + 1) % 3] | items[(index + 2) % 3]
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn minimum<S: Simd>([a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    a.min(b).min(c)
}

/// Each set without its lowest digit: empty where the set had at most one.
#[cfg_attr(optimized, inline(always))]
pub(super) fn without_lowest<S: Simd>(sets: Vector<S>) -> Vector<S> {
    sets & (sets - 1)
}
