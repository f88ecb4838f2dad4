use super::NineBoard;
use crate::engine::board::Board;
use crate::engine::{Problem, Search};
use crate::model::{Classic, Puzzle, Shape};
use crate::oracle::{Case, flat};
use crate::query::{Solver, enumerate};
use crate::runtime::simd::on_every_level;
use crate::runtime::{Budget, Step};

/// How many solutions were known after each step of a search, and the solutions.
fn walk(case: &Case) -> (Vec<usize>, Vec<Vec<u8>>) {
    let (mut steps, mut solutions) = (Vec::new(), Vec::new());
    let problem = Problem::new(&case.puzzle());
    let Some(board) = NineBoard::load(Classic::prove(&problem).unwrap()) else {
        return (steps, solutions);
    };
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
        let (_, mut solutions) = on_every_level(|| walk(&case));
        solutions.sort();
        assert_eq!(solutions, case.solutions(), "seed {seed}");
    }
}

#[test]
fn every_level_fills_the_last_band_as_links_do() {
    let empty = Puzzle::empty(Shape::CLASSIC);
    let blocks = on_every_level(|| enumerate(&empty).take(20_000).collect::<Vec<_>>());
    assert!(
        Solver::new().last_band_as_block(false).enumerate(&empty).unwrap().take(20_000).eq(blocks)
    );
}
