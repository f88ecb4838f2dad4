//! Choosing the cell to guess on the 9×9 board. Each cell gets a key, and the least key wins.

use fearless_simd::prelude::*;

use super::lanes::{
    Direction, Vector, Vectors, indices, minimum, three, transposed, union, without_lowest,
};
use crate::engine::board::Branching;
use crate::model::Index;

/// The key of a solved cell.
const SOLVED: u16 = u16::MAX;
/// The low bits of a key hold the cell's reading-order index.
const INDEX_BITS: u32 = 7;

/// What a cell's rank rises by with each candidate, and falls by with each candidate of a peer and with
/// each shared digit. They were fitted to the hardest puzzles, where shared digits save a fifth of the guesses and peers a
/// quarter. No rank passes the nine bits above the index.
const CANDIDATE: u16 = 40;
const SHARED_DIGIT: u16 = 12;
const BASE_RANK: u16 = 150;

/// The cell to guess. Some cell must be open.
#[cfg_attr(optimized, inline(always))]
pub(super) fn open_cell<S: Simd>(cells: Vectors<S>, branching: Branching) -> Index {
    let simd = cells[0][0].simd;
    let ranks = match branching {
        Branching::ReadingOrder => [[Vector::splat(simd, 0); 3]; 3],
        Branching::MostConstrained => ranks_by_reach(cells),
    };
    let keys = three!(|r| three!(|c| {
        let key = ranks[r][c] << INDEX_BITS | indices(simd, r, c);
        without_lowest(cells[r][c]).simd_eq(0).select(Vector::splat(simd, SOLVED), key)
    }));
    let least = minimum(three!(|r| minimum(keys[r]))).reduce_min();
    least % (1 << INDEX_BITS)
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn count_open<S: Simd>(cells: Vectors<S>) -> u16 {
    const REAL_LANES: [u16; 16] = [1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 0, 0];
    let real = Vector::load_array(cells[0][0].simd, REAL_LANES);
    sum(three!(|r| sum(three!(|c| without_lowest(cells[r][c]).min(real))))).reduce_sum()
}

/// Few candidates first, and among those the cell whose guess reaches furthest: its peers have many
/// candidates, and it shares many digits with a two-candidate cell further along a line.
#[cfg_attr(optimized, inline(always))]
fn ranks_by_reach<S: Simd>(cells: Vectors<S>) -> Vectors<S> {
    let none = Vector::splat(cells[0][0].simd, 0);
    let sizes = three!(|r| three!(|c| cells[r][c].count_ones()));
    let (rows, columns) = (three!(|r| sum(sizes[r])), three!(|c| sum(transposed(sizes)[c])));
    let in_box = sum(rows);
    let along_row = three!(|r| in_box + beyond_box(rows[r], Direction::Across));
    let along_column = three!(|c| beyond_box(columns[c], Direction::Down));

    let pairs = three!(|r| three!(|c| sizes[r][c].simd_eq(2).select(cells[r][c], none)));
    let across = three!(|r| digits_beyond_box(pairs[r], Direction::Across));
    let down = three!(|c| digits_beyond_box(transposed(pairs)[c], Direction::Down));
    three!(|r| three!(|c| {
        let shared = (cells[r][c] & across[r]).count_ones() + (cells[r][c] & down[c]).count_ones();
        let reach = along_row[r] + along_column[c] + shared * SHARED_DIGIT;
        (sizes[r][c] * CANDIDATE + BASE_RANK).saturating_sub(reach)
    }))
}

#[cfg_attr(optimized, inline(always))]
fn digits_beyond_box<S: Simd>(triad: [Vector<S>; 3], direction: Direction) -> Vector<S> {
    let [next, last] = direction.neighbours(union(triad));
    next | last
}

#[cfg_attr(optimized, inline(always))]
fn sum<S: Simd>([a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    a + b + c
}

#[cfg_attr(optimized, inline(always))]
fn beyond_box<S: Simd>(triad: Vector<S>, direction: Direction) -> Vector<S> {
    let [next, last] = direction.neighbours(triad);
    next + last
}
