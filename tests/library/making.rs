//! Ratings, and puzzles that are made to order.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{
    Budget, Difficulty, Error, Grid, Puzzle, Rating, Reader, Recipe, Shape, Solver, Symmetry,
};

use crate::support::oracle::{Case, flat};
use crate::support::{IMPOSSIBLE, TRICK, UNIQUE};

const PATTERN: &str =
    "#..#..#.. .#..#..#. ..#..#..# #..#..#.. .#.....#. ..#..#..# #..#..#.. .#..#..#. ..#..#..#";

fn classic() -> Recipe {
    Recipe::new(Shape::CLASSIC)
}

fn pattern(rows: &str) -> Puzzle {
    Reader::new(rows.replace(' ', "\n").as_bytes()).pattern().unwrap()
}

fn ratings(low: u8, high: u8) -> std::ops::RangeInclusive<Rating> {
    Rating::from_tenths(low)..=Rating::from_tenths(high)
}

fn under(rule: &str) -> Puzzle {
    Puzzle::empty(Shape::new(2, 3).unwrap()).with_rules([rule.parse().unwrap()]).unwrap()
}

/// Three puzzles, in each of which the oracle finds so many solutions.
fn made(recipe: &Recipe, solutions: usize) -> Vec<Puzzle> {
    let (generator, mut rng) =
        (Solver::new().generator(recipe).unwrap(), ChaCha8Rng::seed_from_u64(1));
    let draw = |_| {
        let (puzzle, solution) = generator.draw(&mut rng).unwrap();
        let limit = if puzzle.has_rules() { usize::MAX } else { solutions + 1 };
        let mut all = Case::from_puzzle(&puzzle).solutions_up_to(limit);
        all.retain(|grid| puzzle.is_solved_by(&Grid::from_slice(puzzle.shape(), grid).unwrap()));
        assert!(all.len() == solutions && all.contains(&flat(solution)), "{puzzle}");
        puzzle
    };
    (0..3).map(draw).collect()
}

#[test]
fn only_a_proper_puzzle_has_a_rating() {
    let rate = |puzzle: Puzzle| Solver::new().rate(&puzzle);
    assert!(matches!(rate(TRICK.parse().unwrap()), Err(Error::NotUnique)));
    assert!(matches!(rate(IMPOSSIBLE.parse().unwrap()), Err(Error::NoSolution)));
    assert!(matches!(rate(under("anti-knight")), Err(Error::NotUnique)));
    assert!(matches!(
        rate(Puzzle::empty(Shape::with_side(49).unwrap())),
        Err(Error::SideTooLarge { .. })
    ));
}

#[test]
fn a_spent_budget_ends_the_steps() {
    let solver = Solver::new().budget(Budget::new().steps(200));
    let steps = solver.rating_steps(&UNIQUE.parse().unwrap()).unwrap().collect_vec();
    assert!(matches!(steps[..], [Ok(_), .., Ok(_), Err(Error::OutOfBudget)]));
}

#[test]
fn a_number_of_clues() {
    for clues in [22..=22, 45..=50, 81..=81] {
        let puzzles = made(&classic().clues(clues.clone()), 1);
        assert!(puzzles.iter().all(|puzzle| clues.contains(&puzzle.givens().count())));
    }
}

#[test]
fn each_difficulty_with_a_symmetry_and_a_number_of_clues() {
    for &difficulty in Difficulty::ALL {
        let recipe =
            classic().rating(difficulty.ratings()).symmetry(Symmetry::Rotate180).clues(30..=30);
        for puzzle in made(&recipe, 1) {
            assert_eq!(Solver::new().rate(&puzzle).unwrap().rating.difficulty(), difficulty);
            assert!(Symmetry::Rotate180.holds(&puzzle) && puzzle.givens().count() == 30);
        }
    }
}

#[test]
fn a_pattern_with_a_rating() {
    let pattern = pattern(PATTERN);
    for puzzle in made(&classic().pattern(&pattern).rating(ratings(26, 34)), 1) {
        assert!(puzzle.blanks().eq(pattern.blanks()));
        assert!(ratings(26, 34).contains(&Solver::new().rate(&puzzle).unwrap().rating));
    }
}

#[test]
fn a_number_of_solutions_with_clues_or_rules() {
    assert!(
        made(&classic().solution_count(7).clues(30..=30), 7)
            .iter()
            .all(|puzzle| puzzle.givens().count() == 30)
    );
    assert!(
        made(&Recipe::like(&under("anti-king")).solution_count(3), 3).iter().all(Puzzle::has_rules)
    );
}

#[test]
fn what_is_known_to_be_impossible_is_refused() {
    for (recipe, reason) in [
        (classic().clues(16..=16), "from 17 to 81 clues"),
        (classic().clues(78..=78).rating(ratings(42, 42)), "from 17 to 77 clues"),
        (classic().clues(78..=81).solution_count(2), "to 77 clues"),
        (classic().clues(22..=23).symmetry(Symmetry::Rotate90), "with that symmetry"),
        (classic().rating(ratings(19, 19)), "no technique"),
        (classic().rating(ratings(63, 64)), "no technique"),
        (classic().rating(ratings(10, 20)).solution_count(2), "one solution"),
        (classic().solution_count(0), "from 1 to"),
        (classic().pattern(&pattern(PATTERN)).clues(30..=30), "has 26 clues"),
        (classic().pattern(&pattern(PATTERN)).symmetry(Symmetry::Mirror), "that symmetry"),
        (
            Recipe::new(Shape::new(2, 2).unwrap()).pattern(&pattern("#### #### .... ....")),
            "in pairs",
        ),
    ] {
        let message = Solver::new().generator(&recipe).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_hard_request_ends_with_its_budget() {
    let generator = Solver::new()
        .budget(Budget::new().steps(100_000))
        .generator(&classic().clues(17..=17))
        .unwrap();
    assert!(matches!(generator.draw(&mut ChaCha8Rng::seed_from_u64(1)), Err(Error::OutOfBudget)));
}

#[test]
fn minimizing_keeps_a_symmetry() {
    for puzzle in made(&classic().clues(50..=50).symmetry(Symmetry::Mirror), 1) {
        let smaller = Solver::new().minimize_keeping(&puzzle, Symmetry::Mirror).unwrap();
        assert!(Symmetry::Mirror.holds(&smaller) && smaller.givens().count() < 40);
        assert_eq!(
            Case::from_puzzle(&smaller).solutions_up_to(2),
            Case::from_puzzle(&puzzle).solutions()
        );
    }
}
