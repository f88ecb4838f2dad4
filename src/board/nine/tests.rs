use fearless_simd::Level;

use super::NineBoard;
use crate::board::{Board, Search};
use crate::budget::{Budget, Step};
use crate::oracle::{Case, flat};

/// Every level that this CPU can run, the portable one first.
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels
}

/// How many solutions were known after each step of a search, and the solutions.
fn walk(level: Level, case: &Case) -> (Vec<usize>, Vec<Vec<u8>>) {
    let (mut steps, mut solutions) = (Vec::new(), Vec::new());
    let Some(board) = NineBoard::load_for(level, &case.puzzle()) else { return (steps, solutions) };
    let mut search = Search::new(board);
    loop {
        match search.advance(&mut Budget::new().steps(1)) {
            Step::Found(board) => solutions.push(flat(board.grid())),
            Step::NotYet => {}
            Step::Finished => return (steps, solutions),
        }
        steps.push(solutions.len());
    }
}

#[test]
fn every_level_branches_alike_and_agrees_with_the_oracle() {
    for seed in 0..150 {
        let case = Case::random(3, 3, 54, seed);
        let (steps, mut solutions) = walk(Level::fallback(), &case);
        for level in levels() {
            assert!(
                walk(level, &case) == (steps.clone(), solutions.clone()),
                "{level:?}, seed {seed}"
            );
        }
        solutions.sort();
        assert_eq!(solutions, case.solutions(), "seed {seed}");
    }
}
