//! Each method alone, on problems so small that the chain would never ask it.

use itertools::Itertools;

use super::beliefs::Beliefs;
use super::clauses::Learner;
use super::formula::Formula;
use super::restarts::Restarts;
use super::survey::Survey;
use super::tabu::TabuRun;
use super::{Finding, Method, Question};
use crate::engine::board::{Board, NineBoard, PlainBoard, VariantBoard};
use crate::engine::{Guess, Problem, narrowed};
use crate::model::{Classic, Shape, UnitsOnly};
use crate::oracle::{Case, flat};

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
        let mut formula = Formula::new(UnitsOnly::prove(&root)?, 0);
        Some((root, move |question: &Problem| {
            std::iter::repeat_with(|| formula.turn(question.marks(), 8)).flatten().next()
        }))
    });
    assert!(findings.iter().all(|&count| count > 200), "{findings:?}");
}

#[test]
fn the_complete_methods_settle_the_same_questions() {
    let all = examine_method(1000, |root| Some(Learner::new(root)));
    assert!(all.iter().all(|&count| count > 20), "{all:?}");
    assert_eq!(examine_method(1000, |_| Some(Beliefs::default())), all);
    assert_eq!(
        examine_method(1000, |root| Some(Restarts::new(root, VariantBoard::load_small))),
        all
    );

    let nine = |root: &Problem| Classic::prove(root).and_then(NineBoard::load);
    let is_classic = |root: &Problem| root.shape() == Shape::CLASSIC;
    let classic = examine_method(1000, |root| is_classic(root).then(|| Learner::new(root)));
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
