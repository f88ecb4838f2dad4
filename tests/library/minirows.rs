//! Counts, indices and samples at 6×6 and 8×8, where they come from a sum.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{Count, Order, Puzzle, Shape, Shard, Solver, Span};

use crate::support::oracle::Case;

const BOXES: [(usize, usize); 4] = [(2, 3), (3, 2), (2, 4), (4, 2)];

#[test]
fn the_published_counts() {
    for (box_rows, box_columns) in BOXES {
        let shape = Shape::new(box_rows, box_columns).unwrap();
        let count = if shape.side() == 6 { 28_200_960 } else { 29_136_487_207_403_520 };
        assert_eq!(Solver::new().count(&Puzzle::empty(shape)).unwrap(), Count::Exact(count));
    }
}

/// Too many solutions for the oracle, and for a count to walk them.
fn loose_puzzles() -> impl Iterator<Item = Puzzle> {
    BOXES.into_iter().cartesian_product(0..3).map(|((box_rows, box_columns), seed)| {
        let blanks = if box_rows * box_columns == 6 { 33 } else { 52 };
        Case::random(box_rows, box_columns, blanks, seed).puzzle()
    })
}

#[test]
fn counts_and_indices_agree_with_a_walk() {
    let solver = Solver::new().order(Order::Lex);
    for puzzle in loose_puzzles() {
        let mut count = 0;
        for grid in solver.enumerate(&puzzle).unwrap() {
            if count % 200_003 == 30_000 {
                assert_eq!(solver.solution_at(&puzzle, count).unwrap().as_ref(), Some(&grid));
                assert_eq!(solver.rank(&puzzle, &grid).unwrap(), count);
            }
            count += 1;
        }
        assert_eq!(solver.count(&puzzle).unwrap(), Count::Exact(count), "{puzzle}");
    }
}

#[test]
fn samples_of_the_empty_grid_have_each_rectangle_as_often_as_they_should() {
    let solver = Solver::new();
    for (box_rows, box_columns) in BOXES {
        let shape = Shape::new(box_rows, box_columns).unwrap();
        let (side, empty) = (shape.side(), Puzzle::empty(shape));
        let sampler = solver.sampler(&empty).unwrap().unwrap();
        let grids = sampler.sample_iter(ChaCha8Rng::seed_from_u64(1)).take(1500).collect_vec();
        // Two digits that swap places in two rows of one band. No move makes or breaks that.
        let mut numbers = vec![0; side * side];
        (numbers[0], numbers[box_columns], numbers[side], numbers[side + box_columns]) =
            (1, 2, 2, 1);
        let count = |puzzle: &Puzzle| solver.count(puzzle).unwrap().at_least() as f64;
        let share = count(&Puzzle::from_slice(shape, &numbers).unwrap()) / count(&empty)
            * (side * (side - 1)) as f64;
        let apart =
            |size| (0..side).tuple_combinations().map(move |(a, b)| ((a, b), a / size != b / size));
        let places = apart(box_rows)
            .cartesian_product(apart(box_columns))
            .filter(|(rows, columns)| !rows.1 && columns.1);
        let swaps = places.cartesian_product(&grids).map(|((((r, s), _), ((c, d), _)), grid)| {
            grid[r][c] == grid[s][d] && grid[r][d] == grid[s][c]
        });
        let seen = swaps.counts();
        let ratio = seen[&true] as f64 / (seen[&true] + seen[&false]) as f64 / share;
        assert!((0.95..1.05).contains(&ratio), "{shape}: {ratio}");
    }
}

#[test]
fn the_counts_of_shards_add_up() {
    let solver = Solver::new();
    let variant =
        Puzzle::empty(Shape::new(2, 3).unwrap()).with_rules(["diagonal".parse().unwrap()]);
    let nine = [3, 4].map(|seed| Case::random(3, 3, 57, seed).puzzle());
    for puzzle in loose_puzzles().step_by(5).chain(variant).chain(nine) {
        let spans =
            (1..=5).map(|number| Span::new().shard(Shard::new(number, 5).unwrap())).collect_vec();
        let counts = spans
            .iter()
            .map(|span| solver.count_span(&puzzle, span).unwrap().at_least())
            .collect_vec();
        assert_eq!(Count::Exact(counts.iter().sum()), solver.count(&puzzle).unwrap(), "{puzzle}");
        assert_eq!(solver.enumerate_span(&puzzle, &spans[1]).unwrap().count() as u128, counts[1]);
    }
}
