//! Grids above 9×9. Each run solves one planted puzzle.

#[path = "../tests/support/oracle.rs"]
mod oracle;

use divan::Bencher;
use sudoku_chain::{Puzzle, Solver};

use self::oracle::Case;

fn main() {
    divan::main();
}

/// One row and one column given, for boxes of this side.
#[divan::bench(args = [6, 7, 10], sample_count = 5, sample_size = 1)]
fn loose(bencher: Bencher, side: usize) {
    let puzzle = Case::cross(side, side).puzzle();
    bencher.bench(|| Solver::new().solve(&puzzle).unwrap());
}

/// Square boxes of `side`, with `percent` of the cells given, and a new seed for each run.
fn planted(side: usize, percent: usize) -> impl FnMut() -> Puzzle {
    let mut seeds = 0..;
    move || {
        Case::planted(side, side, side.pow(4) * (100 - percent) / 100, seeds.next().unwrap())
            .puzzle()
    }
}

#[divan::bench(sample_count = 30, sample_size = 1)]
fn tight_25x25(bencher: Bencher) {
    bencher
        .with_inputs(planted(5, 45))
        .bench_local_refs(|puzzle| Solver::new().solve(puzzle).unwrap());
}

#[divan::bench(sample_count = 100, sample_size = 1)]
fn uniqueness_16x16(bencher: Bencher) {
    let solver = Solver::new();
    bencher
        .with_inputs(planted(4, 50))
        .bench_local_refs(|puzzle| solver.count_up_to(puzzle, 2).unwrap());
}
