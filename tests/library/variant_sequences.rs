//! Under rules, sequences that are too long for a brute force: counts, parts, indices, blocks and samples.

use std::time::Duration;

use itertools::Itertools;
use sudoku_chain::{Budget, Count, Error, Part, Puzzle, Shape, Solver, enumerate};

use crate::rule_questions::blank;

const CLASSIC_GRIDS: u128 = 6_670_903_752_021_072_936_960;

fn count(puzzle: &Puzzle) -> u128 {
    Solver::new().count(puzzle).unwrap().exact().unwrap()
}

#[test]
fn local_rules_keep_their_share_of_the_classic_grids() {
    assert_eq!(count(&blank(9, &["cage 3 r1c1 r1c2"])), CLASSIC_GRIDS / 36);
    assert_eq!(count(&blank(9, &["thermo r9c1 r9c2 r9c3 r9c4"])), CLASSIC_GRIDS / 24);
    assert_eq!(count(&blank(9, &["palindrome r1c1 r5c5"])), CLASSIC_GRIDS / 9);
}

#[test]
fn differences_give_the_published_numbers() {
    assert_eq!(count(&blank(9, &["windoku", "diagonal"])), 936_494_576_640);
    assert_eq!(count(&Puzzle::empty(Shape::without_boxes(7).unwrap())), 61_479_419_904_000);
    let caged = blank(9, &["windoku", "diagonal", "cage 3 r1c1 r1c2"]);
    assert_eq!(count(&caged), 936_494_576_640 / 36);
}

#[test]
fn a_low_limit_pays_for_no_plan() {
    let hurried = Solver::new().budget(Budget::new().steps(100_000));
    for puzzle in [blank(10, &[]), blank(9, &["latin"]), blank(9, &["anti-king"])] {
        assert_eq!(hurried.count_up_to(&puzzle, 5000).unwrap(), Count::Limited(5000));
    }
}

#[test]
fn the_parts_of_any_method_add_up() {
    let puzzles = [
        blank(4, &["thermo r1c1 r2c2"]),
        blank(6, &[]),
        blank(6, &["non-consecutive"]),
        blank(6, &["whisper 2 r1c1 r2c2 r3c3 r4c4 r5c5 r6c6", "no-xv"]),
        blank(6, &["thermo r1c1 r2c2 r3c3", "arrow r6c6 r5c5 r4c4"]),
        blank(9, &["windoku", "diagonal"]),
        ".....6....59.....82....8....45........3........6..3.54...325..6.................."
            .parse()
            .unwrap(),
    ];
    for (puzzle, parts) in puzzles.iter().cartesian_product([2, 7]) {
        let part = |number| Solver::new().count_part(puzzle, Part::new(number, parts).unwrap());
        let sum: u128 = (1..=parts).map(|number| part(number).unwrap().exact().unwrap()).sum();
        assert_eq!(sum, count(puzzle), "{parts} parts of {puzzle}");
    }
    assert!(matches!("0/3".parse::<Part>(), Err(Error::NoSuchPart)));
}

#[test]
fn indices_agree_with_the_walk() {
    let solver = Solver::new();
    for rules in
        [&["arrow r3c3 r4c4 r5c5"][..], &["main-diagonal"], &["anti-king", "thermo r6c1 r6c2"]]
    {
        let puzzle = blank(6, rules);
        for (index, grid) in
            enumerate(&puzzle).take(150_000).enumerate().filter(|(index, _)| index % 36_011 == 0)
        {
            assert_eq!(solver.solution_at(&puzzle, index as u128).unwrap().as_ref(), Some(&grid));
            assert_eq!(solver.rank(&puzzle, &grid).unwrap(), index as u128);
        }
    }
}

/// Half of these solutions start with 12, as do the first classic ones.
#[test]
fn a_far_index_under_a_cage_is_the_classic_one() {
    let solver = Solver::new();
    let index = CLASSIC_GRIDS / 100;
    let grid = solver.solution_at(&blank(9, &["cage 3 r1c1 r1c2"]), index).unwrap().unwrap();
    assert_eq!(solver.rank(&blank(9, &[]), &grid).unwrap(), index);
}

#[test]
fn blocks_give_what_links_do() {
    let puzzles = [
        blank(9, &["diagonal"]),
        blank(9, &["anti-knight"]),
        blank(9, &["thermo r9c1 r9c2 r9c3", "palindrome r7c1 r8c5 r9c9"]),
        blank(9, &["whisper 3 r6c1 r7c2 r8c3 r9c4", "cage 12 r5c5 r6c5 r7c5"]),
        blank(8, &["anti-king", "ratio 2 r8c7 r8c8"]),
        blank(6, &["latin", "non-consecutive"]),
    ];
    for puzzle in puzzles {
        let first = |as_block| {
            Solver::new().last_band_as_block(as_block).enumerate(&puzzle).unwrap().take(3000)
        };
        assert!(first(true).eq(first(false)), "{puzzle}");
    }
}

#[test]
fn a_rule_that_few_classic_grids_obey_is_sampled_by_renaming() {
    let puzzle = blank(9, &["thermo r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8"]);
    let solver = Solver::new();
    let sampler = solver.sampler(&puzzle).unwrap().unwrap();
    let mut rng = solver.rng(1);
    let mut budget = Budget::new().steps(20_000);
    let last = (0..900).map(|_| sampler.draw_within(&mut rng, &mut budget).unwrap()[0][8]).counts();
    assert!(last.len() == 9 && last.values().all(|times| (60..140).contains(times)), "{last:?}");
}

#[test]
fn approximate_samples_are_varied_where_uniform_ones_are_out_of_reach() {
    let puzzle = blank(12, &["anti-king"]);
    let solver = Solver::new();
    assert!(matches!(solver.sampler(&puzzle), Err(Error::OutOfReach)));
    let sampler = solver.approximate_sampler(&puzzle).unwrap().unwrap();
    let mut rng = solver.rng(1);
    // No search is as short as this budget.
    let draw = |_| sampler.draw_within(&mut rng, &mut Budget::new().steps(20)).unwrap();
    let grids = (0..30).map(draw).collect_vec();
    assert!(grids.iter().all(|grid| puzzle.is_solved_by(grid)));
    assert!((0..12).all(|row| grids.iter().map(|grid| &grid[row]).all_unique()));
    assert!(solver.approximate_sampler(&blank(4, &["cage 2 r1c1 r1c2"])).unwrap().is_none());
}

#[test]
fn a_forecast_goes_by_the_pace_so_far() {
    let puzzle = blank(4, &["thermo r1c1 r1c2"]);
    let hurried = Solver::new().budget(Budget::new().steps(10));
    assert!(matches!(hurried.count(&puzzle), Ok(Count::Interrupted(..144))));
    let forecast = hurried.forecast(&puzzle, 48, Duration::from_secs(3600)).unwrap();
    assert!((forecast.estimate.log10() - 144f64.log10()).abs() < 0.02, "{forecast}");
    assert!(forecast.to_string().ends_with("would take about 3 hours"), "{forecast}");
}
