//! Each method alone, on problems so small that the chain would never ask it.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::beliefs::Beliefs;
use super::clauses::Learner;
use super::formula::Formula;
use super::restarts::Restarts;
use super::survey::Survey;
use super::tabu::TabuRun;
use super::{Finding, Method, Question};
use crate::engine::board::{Board, NineBoard, PlainBoard, VariantBoard};
use crate::engine::{Guess, Problem, narrowed};
use crate::model::{Classic, Grid, Puzzle, Rule, Shape};
use crate::oracle::{Case, flat};
use crate::random_rules::{fitting_rule, square_names};

/// Boxes of one row are no boxes.
fn cases() -> impl Iterator<Item = Case> {
    let kinds =
        [(2, 2, 12), (2, 3, 26), (3, 2, 26), (3, 3, 52), (3, 4, 84), (1, 5, 17), (1, 7, 30)];
    let seeded = kinds.into_iter().cartesian_product(0..12);
    seeded.map(|((rows, columns, blanks), seed)| Case::random(rows, columns, blanks, seed))
}

/// No more than a formula needs, so that every refutation is its own.
fn without_singles(problem: Problem) -> Option<Problem> {
    let marks = PlainBoard::load(&problem)?.marks();
    if marks == *problem.marks() {
        Some(problem)
    } else {
        without_singles(problem.with_marks(marks))
    }
}

/// Asks about every candidate of some cells, and holds each finding against the oracle. `start` gives the
/// problem that is asked about, and a way to ask, which may give up. The result is the witnesses and
/// the refutations.
fn examine<A: FnMut(&Problem) -> Option<Finding>>(
    start: impl Fn(Problem) -> Option<(Problem, A)>,
) -> [usize; 2] {
    let (mut witnesses, mut refutations) = (0, 0);
    for case in cases() {
        let Some((root, mut ask)) = start(Problem::new(&case.puzzle())) else { continue };
        let solutions = case.solutions();
        for cell in root.marks().blanks().step_by(5) {
            for digit in root.marks().get(cell) {
                let question = root.below(&[Guess { cell, digit }]);
                let fits = |grid: &Vec<u8>| grid[usize::from(cell)] == digit.get();
                match ask(&question) {
                    Some(Finding::Witness(grid)) => {
                        let grid = flat(grid);
                        assert!(
                            fits(&grid) && solutions.contains(&grid),
                            "{:?}",
                            question.to_puzzle()
                        );
                        witnesses += 1;
                    }
                    Some(Finding::Unsatisfiable) => {
                        assert!(!solutions.iter().any(fits), "{:?}", question.to_puzzle());
                        refutations += 1;
                    }
                    None => {}
                }
            }
        }
    }
    [witnesses, refutations]
}

/// One method serves all questions about a problem, with up to so many turns for each.
fn examine_method<M: Method>(turns: usize, new: impl Fn(&Problem) -> Option<M>) -> [usize; 2] {
    examine(|problem| {
        let root = narrowed(&problem)?;
        let mut method = new(&root)?;
        let ask = move |problem: &Problem| {
            let question = Question { problem: problem.clone(), seed: 1, near: None };
            let finding =
                (0..turns).find_map(|_| method.cost_of_turn().and_then(|_| method.turn(&question)));
            method.end_question();
            finding
        };
        Some((root, ask))
    })
}

#[test]
fn a_formula_refutes_just_what_the_oracle_does() {
    let findings = examine(|problem| {
        let root = without_singles(problem)?;
        let mut formula = Formula::new(&root, 0);
        Some((root, move |question: &Problem| {
            std::iter::repeat_with(|| formula.turn(Some(question.marks()), 8).ok()?)
                .flatten()
                .next()
        }))
    });
    assert!(findings.iter().all(|&count| count > 200), "{findings:?}");
}

#[test]
fn the_complete_methods_settle_the_same_questions() {
    let all = examine_method(1000, |root| Some(Learner::new(root, 0)));
    assert!(all.iter().all(|&count| count > 20), "{all:?}");
    assert_eq!(examine_method(1000, |_| Some(Beliefs::default())), all);
    assert_eq!(
        examine_method(1000, |root| Some(Restarts::new(root, VariantBoard::load_small))),
        all
    );

    let nine = |root: &Problem| Classic::prove(root).and_then(NineBoard::load);
    let is_classic = |root: &Problem| root.shape() == Shape::CLASSIC;
    let classic = examine_method(1000, |root| is_classic(root).then(|| Learner::new(root, 0)));
    assert_eq!(
        examine_method(1000, |root| is_classic(root).then(|| Restarts::new(root, nine))),
        classic
    );
}

#[test]
fn the_methods_that_may_give_up_are_never_wrong() {
    let surveyed = examine_method(1000, |root| Some(Survey::new(root, VariantBoard::load_small)));
    assert!(surveyed.iter().all(|&count| count > 20), "{surveyed:?}");
    let [witnesses, _] = examine_method(4, |_| Some(TabuRun::default()));
    assert!(witnesses > 200, "{witnesses}");
}

/// The solutions that a formula gives, if each is ruled out once it is found.
fn solutions_of_formula(puzzle: &Puzzle) -> Vec<Grid> {
    let Some(root) = narrowed(&Problem::new(puzzle)) else { return Vec::new() };
    let mut formula = Formula::new(&root, 0);
    let mut grids = Vec::new();
    loop {
        match formula.turn(None, 1000).ok().expect("the rules are small") {
            Some(Finding::Witness(grid)) => {
                formula.exclude(&grid);
                grids.push(grid);
            }
            Some(Finding::Unsatisfiable) => return grids.into_iter().sorted().collect(),
            None => {}
        }
    }
}

#[test]
fn a_formula_has_just_the_grids_that_obey_each_kind_of_rule() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut telling = 0;
    for (rows, columns, blanks) in [(2, 2, 16), (2, 3, 27), (3, 3, 52)] {
        let case = Case::planted(rows, columns, blanks, 3);
        let grid = |numbers: &Vec<u8>| Grid::from_slice(case.puzzle().shape(), numbers).unwrap();
        let grids = case.solutions().iter().map(grid).collect_vec();
        for name in square_names().repeat(3) {
            let rule = fitting_rule(name, grids.choose(rng).unwrap(), rng);
            let Ok(puzzle) = case.puzzle().with_rules(rule) else { continue };
            let expected =
                grids.iter().filter(|grid| puzzle.is_solved_by(grid)).cloned().collect_vec();
            assert_eq!(solutions_of_formula(&puzzle), expected, "{puzzle}");
            telling += usize::from(expected.len() < grids.len());
        }
    }
    assert!(telling > 200, "{telling}");
}

#[test]
fn a_formula_has_the_solutions_of_layers_and_areas() {
    for rules in [
        "grid 2 4; digits 1 4; latin; chaos-construction; thermo r1c1 r1c2 r1c3 r1c4",
        "grid 3 3; latin; chaos-construction; chaos-count r2c2",
        "grid 3 3; latin; chaos-construction; chaos-arrow r1c1",
        "grid 3 3; latin; yin-yang; thermo r1c1 r1c2 r1c3",
        "grid 3 3; raw-grid; digits 1 2; connected 4 1; connected 0 2",
        "grid 4 4; digits 0 4; doppelganger; thermo r1c1 r1c2 r1c3 r1c4; sum 6 r1c1 r1c2 r1c3 r1c4",
    ] {
        let parsed = rules.split(';').map(|words| words.parse::<Rule>().unwrap());
        let puzzle = Puzzle::empty(Shape::CLASSIC).with_rules(parsed).unwrap();
        let expected = crate::enumerate(&puzzle).collect_vec();
        assert!(!expected.is_empty(), "{rules}");
        assert_eq!(solutions_of_formula(&puzzle), expected, "{rules}");
    }
}
