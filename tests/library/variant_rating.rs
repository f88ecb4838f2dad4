//! Ratings under rules: every step keeps the solution, and says what it goes by.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{Difficulty, Puzzle, PuzzleKind, RatingStep, Recipe, Shape, Solver, Symbols};

use crate::support::rules::{fitting_rule, square_names};
use crate::support::snapshot;
use crate::variant_forms::{blank, rules};

/// The steps, once each is checked against the solution.
fn sound_steps(puzzle: &Puzzle) -> Vec<RatingStep> {
    let solver = Solver::new();
    let solution = solver.solve(puzzle).unwrap().unwrap();
    let steps: Vec<_> = solver.rating_steps(puzzle).unwrap().try_collect().unwrap();
    for step in &steps {
        let text = step.describe(&Symbols::standard());
        let keeps =
            |&(cell, lost): &(_, sudoku_chain::DigitSet)| !lost.contains(solution.digit(cell));
        assert!(step.removed.iter().all(keeps), "{text} in {puzzle}");
        assert!(
            step.placed.is_none_or(|(cell, digit)| solution.digit(cell) == digit),
            "{text} in {puzzle}"
        );
        assert!(step.rule.as_ref().is_none_or(|rule| puzzle.rules().contains(rule)), "{text}");
    }
    assert_eq!(
        steps.iter().filter_map(|step| step.placed).count(),
        puzzle.blanks().count(),
        "{puzzle}"
    );
    steps
}

fn made(recipe: &Recipe, seed: u64) -> Puzzle {
    Solver::new().generator(recipe).unwrap().draw(&mut ChaCha8Rng::seed_from_u64(seed)).unwrap().0
}

#[test]
fn steps_keep_the_solution_under_any_mix_of_rules() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let empty = Puzzle::empty(Shape::new(2, 3).unwrap());
    let sampler = Solver::new().sampler(&empty).unwrap().unwrap();
    let names = square_names();
    let mut by_rules = 0;
    for name in &names {
        let grid = sampler.draw(rng).unwrap();
        let mix = [name, name, name, names.choose(rng).unwrap(), names.choose(rng).unwrap()];
        let rules = mix.into_iter().filter_map(|name| fitting_rule(name, &grid, rng)).collect_vec();
        let Ok(under) = empty.with_rules(rules) else { continue };
        // A rule may have changed the shape.
        if under.shape() == grid.shape() {
            let puzzle = Solver::new().minimize(&under.filled(&grid)).unwrap();
            by_rules += sound_steps(&puzzle).iter().filter(|step| step.rule.is_some()).count();
        }
    }
    assert!(by_rules > 300, "{by_rules}");
}

#[test]
fn and_where_regions_overlap_or_cells_lie_beyond_the_grid() {
    let layered =
        "layer VS 1 2; thermo r1c1 r8c1 r2c2; any-of (sum 5 r8c2 r3c3) (renban r8c1 r8c2 r4c4)";
    for (like, seeds) in [
        (Puzzle::samurai(), 2),
        (blank(9, "windoku; diagonal"), 3),
        (blank(6, layered), 6),
        (blank(6, "digits 0 5; cage 5 r1c1 r2c1 r2c2; arrow r4c4 r4c5 r5c5"), 6),
        (blank(4, "grid 4 6; anti-king"), 6),
    ] {
        for seed in 0..seeds {
            let recipe = Recipe::like(&like).rating(Difficulty::Medium.ratings());
            sound_steps(&made(&if seed == 0 { recipe } else { Recipe::like(&like) }, seed));
        }
    }
}

#[test]
fn a_diagonal_or_a_samurais_row_is_not_called_a_box() {
    for like in [Puzzle::samurai(), blank(9, "diagonal")] {
        let steps = sound_steps(&made(&Recipe::like(&like), 1));
        let singles = steps.iter().filter(|step| step.technique == "hidden single in a box");
        let reasons = singles.map(|step| step.describe(&Symbols::standard())).collect_vec();
        assert!(!reasons.is_empty());
        assert_eq!(reasons.iter().find(|reason| !reason.contains(" box ")), None);
    }
}

#[test]
fn a_difficulty_is_that_of_the_rating() {
    let solver = Solver::new();
    for &difficulty in Difficulty::ALL {
        let puzzle = made(
            &Recipe::new(Shape::CLASSIC).kind(PuzzleKind::Jigsaw).rating(difficulty.ratings()),
            1,
        );
        assert_eq!(solver.difficulty(&puzzle).unwrap(), difficulty);
        assert_eq!(solver.rate(&puzzle).unwrap().rating.difficulty(), difficulty);
    }
}

#[test]
fn a_sentence_for_each_technique() {
    let expert = Recipe::new(Shape::CLASSIC).rating(Difficulty::Expert.ratings());
    let mut puzzles = [PuzzleKind::Killer, PuzzleKind::Jigsaw]
        .map(|kind| made(&expert.clone().kind(kind), 2))
        .to_vec();
    let knights = Puzzle::empty(Shape::CLASSIC).with_rules(rules("anti-knight")).unwrap();
    puzzles.push(made(&Recipe::like(&knights).kind(PuzzleKind::Thermo), 1));
    let steps = puzzles.iter().flat_map(sound_steps).unique_by(|step| step.technique);
    let mut lines = steps.map(|step| {
        format!("{} {} - {}", step.rating, step.technique, step.describe(&Symbols::standard()))
    });
    snapshot("variant_steps", &lines.join("\n"));
}
