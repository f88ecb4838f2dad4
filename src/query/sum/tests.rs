//! Each way to count and draw under rules, on seeded mixes of them, against a filtered brute force. The
//! puzzles are so small that the solver would walk them instead.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::{Classes, Memory};
use crate::engine::{Compiler, LocalRules, Plan, Problem};
use crate::model::{Grid, Puzzle, Rule, RuleKind, Shape};
use crate::oracle::Case;
use crate::query::by_class::ByClassPlan;
use crate::query::count::Counting;
use crate::query::inquiry::Inquiry;
use crate::query::options::Options;
use crate::query::tally::tally_parts;
use crate::query::total::Count;
use crate::random_rules::{fitting_rule, square_names};
use crate::runtime::simd::on_every_level;
use crate::runtime::{Budget, Part};

const DIFFERENCES: [&str; 7] = [
    "anti-knight",
    "anti-king",
    "diagonal",
    "main-diagonal",
    "disjoint-groups",
    "distinct",
    "region",
];

/// Puzzles with one to three rules of these kinds, and their solutions, of which there is one at least.
fn mixes(names: &[&str], seeds: u64) -> impl Iterator<Item = (Puzzle, Vec<Grid>)> {
    let shapes = [(2, 2, 16), (2, 2, 14), (1, 4, 16), (1, 5, 21), (2, 3, 31), (3, 3, 55)];
    (0..seeds).cartesian_product(shapes).filter_map(|(seed, (rows, columns, blanks))| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut case = Case::planted(rows, columns, blanks, seed);
        if seed % 3 == 0 {
            let open = case.allowed.iter_mut().filter(|digits| digits.len() > 1).choose(rng)?;
            open.truncate(2 + seed as usize % 2);
        }
        let base = case.puzzle();
        let numbers = Some(case.solutions_up_to(5000)).filter(|all| all.len() < 5000)?;
        let grids =
            numbers.iter().map(|grid| Grid::from_slice(base.shape(), grid).unwrap()).collect_vec();
        let fitting = |_| fitting_rule(names.choose(rng)?, grids.first()?, rng);
        let rules: Vec<Rule> = (0..=seed % 3).filter_map(fitting).collect();
        let puzzle = base.with_rules(rules).ok()?;
        let solutions = grids.into_iter().filter(|grid| puzzle.is_solved_by(grid)).collect_vec();
        (!solutions.is_empty()).then_some((puzzle, solutions))
    })
}

fn any_rules(seeds: u64) -> Vec<(Puzzle, Vec<Grid>)> {
    let names = square_names().into_iter();
    let cases = mixes(&names.chain(DIFFERENCES).collect_vec(), seeds).collect_vec();
    assert!(cases.len() as u64 > 3 * seeds);
    cases
}

fn assert_parts_add_up(puzzle: &Puzzle, expected: usize, count: impl Fn(Part) -> u128) {
    assert_eq!(count(Part::WHOLE), expected as u128, "{puzzle}");
    let parts = (1..=3).map(|number| count(Part::new(number, 3).unwrap()));
    assert_eq!(parts.sum::<u128>(), expected as u128, "in parts: {puzzle}");
}

fn assert_uniform(puzzle: &Puzzle, solutions: &[Grid], draw: impl FnMut() -> Grid) {
    let seen = std::iter::repeat_with(draw).take(30 * solutions.len()).counts();
    assert!(seen.keys().sorted().eq(solutions), "{puzzle}");
    let chi_squared: f64 = seen.values().map(|&n| (n as f64 - 30.0).powi(2) / 30.0).sum();
    let freedom = solutions.len() as f64 - 1.0;
    assert!(chi_squared <= freedom + 6.0 * (2.0 * freedom).sqrt(), "{chi_squared}: {puzzle}");
}

#[test]
fn remainders_count_what_any_rules_leave() {
    for (puzzle, solutions) in any_rules(30) {
        assert_parts_add_up(&puzzle, solutions.len(), |part| {
            let problem = Problem::new(&puzzle);
            let count =
                tally_parts(Options::default(), &problem, u128::MAX, part, &mut Budget::new());
            count.unwrap().exact().unwrap()
        });
    }
}

#[test]
fn classes_of_fillings_count_what_any_rules_leave() {
    for (puzzle, solutions) in any_rules(15) {
        let problem = Problem::new(&puzzle);
        for local in LocalRules::of(&problem) {
            let classes = Classes::of(&problem, &local, f64::INFINITY, &mut Budget::new()).unwrap();
            let classes = classes.expect("the fillings are few");
            assert_parts_add_up(&puzzle, solutions.len(), |part| {
                let counting = Counting { options: Options::default(), memory: &Memory::default() };
                classes.count(counting, part, &mut Budget::new()).map(Count::at_least).unwrap()
            });
        }
    }
}

#[test]
fn covers_count_what_differences_leave() {
    for (puzzle, solutions) in mixes(&DIFFERENCES, 12) {
        assert_parts_add_up(&puzzle, solutions.len(), |part| {
            on_every_level(|| {
                let budget = &mut Budget::new();
                let mut count = 0;
                let plan =
                    Plan::new(&Problem::new(&puzzle), f64::INFINITY, budget).unwrap().unwrap();
                plan.count(&mut count, part, 1, budget).unwrap();
                count
            })
        });
    }
}

#[test]
fn draws_from_covers_are_uniform() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    // Only in blank grids is there much symmetry to undo.
    let blanks = [RuleKind::Diagonal, RuleKind::AntiKnight].map(|kind| {
        let puzzle =
            Puzzle::empty(Shape::without_boxes(5).unwrap()).with_rules([kind.into()]).unwrap();
        (puzzle.clone(), crate::enumerate(puzzle).collect_vec())
    });
    for (puzzle, solutions) in
        mixes(&DIFFERENCES, 9).filter(|(_, all)| all.len() < 300).chain(blanks)
    {
        let plan =
            Plan::new(&Problem::new(&puzzle), f64::INFINITY, &mut Budget::new()).unwrap().unwrap();
        let weights = plan.weights(1, &mut Budget::new()).unwrap().unwrap();
        assert_uniform(&puzzle, &solutions, || weights.draw(rng));
    }
}

#[test]
fn renamed_draws_are_uniform() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (puzzle, solutions) in
        any_rules(15).into_iter().filter(|(puzzle, _)| puzzle.shape().side() == 4)
    {
        let problem = Problem::new(&puzzle);
        for local in LocalRules::of(&problem) {
            let fillings = local.fillings(u64::MAX, &mut Budget::new()).unwrap().unwrap();
            let base = crate::enumerate(local.base.to_puzzle()).collect_vec();
            assert_uniform(&puzzle, &solutions, || {
                loop {
                    if let Some(grid) = fillings.adapt(base.choose(rng).unwrap(), rng) {
                        break grid;
                    }
                }
            });
        }
    }
}

#[test]
fn draws_by_class_are_uniform() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let compiler = Compiler::default();
    let mut tested = 0;
    for (puzzle, solutions) in any_rules(15).into_iter().filter(|(_, all)| all.len() < 300) {
        let inquiry = &mut Inquiry::new(Options::default(), Budget::new(), &compiler);
        if let Some(plan) =
            ByClassPlan::new(inquiry, &Problem::new(&puzzle), f64::INFINITY).unwrap()
        {
            let sampler = plan.prepare(inquiry).unwrap().unwrap();
            assert_uniform(&puzzle, &solutions, || sampler.draw(rng).unwrap());
            tested += 1;
        }
    }
    assert!(tested > 20, "only {tested}");
}
