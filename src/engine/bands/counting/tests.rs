//! Band counting on puzzles so small that the solver would walk them instead.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::Plan;
use crate::engine::Problem;
use crate::model::{Cell, Classic, Digit, Puzzle, Shape};
use crate::oracle::{Case, flat};
use crate::runtime::simd::on_every_level;
use crate::runtime::{Budget, Part};

fn plan(puzzle: &Puzzle) -> Plan {
    Plan::new(Classic::prove(&Problem::new(puzzle)).unwrap())
}

fn count(puzzle: &Puzzle, threads: usize) -> u128 {
    let mut count = 0;
    plan(puzzle).count(&mut count, Part::WHOLE, threads, &mut Budget::new()).unwrap();
    count
}

#[test]
fn the_sum_agrees_with_the_oracle() {
    for seed in 0..90 {
        let case = Case::random(3, 3, 46 + seed as usize % 9, seed);
        let count = on_every_level(|| count(&case.puzzle(), 1));
        assert_eq!(count, case.solutions().len() as u128, "seed {seed}");
    }
}

#[test]
fn draws_are_uniform_with_interchangeable_digits_and_pencil_marks() {
    for seed in [2, 5, 6, 9] {
        // No given is 1, 2 or 3, so those are interchangeable unless marks tell them apart.
        let mut case = Case::planted(3, 3, 16, seed);
        let given = |digits: &&mut Vec<u8>| digits.len() == 1 && digits[0] <= 3;
        case.allowed.iter_mut().filter(given).for_each(|digits| *digits = (1..=9).collect());
        if seed % 3 == 0 {
            let open = case.allowed.iter_mut().find(|digits| digits.len() > 1).unwrap();
            open.retain(|&digit| digit != 1);
        }
        let solutions = case.solutions();
        let weights = plan(&case.puzzle()).weights(1, &mut Budget::new()).unwrap().unwrap();
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let seen = (0..40 * solutions.len()).map(|_| flat(weights.draw(rng))).counts();
        assert!(seen.keys().sorted().eq(&solutions));
        let chi_squared: f64 = seen.values().map(|&n| (n as f64 - 40.0).powi(2) / 40.0).sum();
        let freedom = solutions.len() as f64 - 1.0;
        assert!((chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "seed {seed}");
    }
}

#[test]
fn the_sum_alone_gives_the_published_number_of_grids() {
    let mut puzzle = Puzzle::empty(Shape::CLASSIC);
    puzzle.set(Cell::new(4, 4), Digit::new(5));
    assert_eq!(count(&puzzle, 2), 6_670_903_752_021_072_936_960 / 9);
}
