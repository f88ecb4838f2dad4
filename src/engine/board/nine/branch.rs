//! Choosing the cell to guess on the 9×9 board. Each cell gets a key, and the least key wins.

use fearless_simd::prelude::*;

use super::lanes::{
    Direction, Vector, Vectors, indices, minimum, three, transposed, without_lowest,
};
use crate::engine::board::Branching;

/// The key of a solved cell.
const SOLVED: u16 = u16::MAX;
/// The low bits of a key hold the cell's reading-order index.
const INDEX_BITS: u32 = 7;
/// The next bits rank cells with equally many candidates.
const CROWD_BITS: u32 = 7;

/// The reading-order index of the cell to guess. Some cell must be open.
#[cfg_attr(optimized, inline(always))]
pub(super) fn open_cell<S: Simd>(cells: Vectors<S>, branching: Branching) -> usize {
    let simd = cells[0][0].simd;
    let ranks = match branching {
        Branching::ReadingOrder => [[Vector::splat(simd, 0); 3]; 3],
        Branching::MostConstrained => ranks_by_constraint(cells),
    };
    let keys = three!(|r| three!(|c| {
        let key = ranks[r][c] << INDEX_BITS | indices(simd, r, c);
        without_lowest(cells[r][c]).simd_eq(0).select(Vector::splat(simd, SOLVED), key)
    }));
    let least = minimum(three!(|r| minimum(keys[r]))).reduce_min();
    usize::from(least) % (1 << INDEX_BITS)
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn count_open<S: Simd>(cells: Vectors<S>) -> u16 {
    const REAL_LANES: [u16; 16] = [1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 0, 0];
    let real = Vector::load_array(cells[0][0].simd, REAL_LANES);
    sum(three!(|r| sum(three!(|c| without_lowest(cells[r][c]).min(real))))).reduce_sum()
}

/// Fewest candidates first. Among equals, the cell whose peers have the most candidates between
/// them, since a guess there reaches furthest: on hard puzzles that saves a quarter of the guesses.
#[cfg_attr(optimized, inline(always))]
fn ranks_by_constraint<S: Simd>(cells: Vectors<S>) -> Vectors<S> {
    let sizes = three!(|r| three!(|c| cells[r][c].count_ones()));
    let (rows, columns) = (three!(|r| sum(sizes[r])), three!(|c| sum(transposed(sizes)[c])));
    let in_box = sum(rows);
    let along_row = three!(|r| beyond_box(rows[r], Direction::Across));
    let along_column = three!(|c| beyond_box(columns[c], Direction::Down));
    let most = Vector::splat(in_box.simd, (1 << CROWD_BITS) - 1);
    three!(|r| three!(|c| {
        let crowd = in_box + along_row[r] + along_column[c];
        (sizes[r][c] - 2).min(3) << CROWD_BITS | most.saturating_sub(crowd)
    }))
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
