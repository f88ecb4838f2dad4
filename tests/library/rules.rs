//! Whole sequences under rules, against a brute force that is filtered by each rule's plain meaning.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{Cell, Engine, Grid, Order, Puzzle, Rule, RuleKind, Shape, Solver};

use crate::support::oracle::Case;
use crate::support::rules::{fitting_rule, random_rule, square_names};

/// A puzzle without rules, and all of its solutions.
pub struct Base {
    pub puzzle: Puzzle,
    pub grids: Vec<Grid>,
}

impl Base {
    pub fn new(case: &Case) -> Self {
        let puzzle = case.puzzle();
        let grid = |numbers: &Vec<u8>| Grid::from_slice(puzzle.shape(), numbers).unwrap();
        Self { grids: case.solutions().iter().map(grid).collect(), puzzle }
    }

    /// The puzzle with rules and its solutions, or `None` if the rules make no sense on it.
    pub fn under(&self, rules: impl IntoIterator<Item = Rule>) -> Option<(Puzzle, Vec<Grid>)> {
        let puzzle = self.puzzle.with_rules(rules).ok()?;
        let is_kept = |grid: &&Grid| puzzle.broken_rules(grid).next().is_none();
        let grids = self.grids.iter().filter(is_kept).cloned().collect();
        Some((puzzle, grids))
    }
}

pub fn assert_sequences(puzzle: &Puzzle, expected: &[Grid]) {
    let rules = puzzle.rules().join(", ");
    for engine in [Engine::Auto, Engine::Plain, Engine::Relay] {
        let found = Solver::new().engine(engine).order(Order::Lex).enumerate(puzzle).unwrap();
        assert!(found.eq(expected.iter().cloned()), "{engine:?} under {rules}");
    }
    for order in [Order::Any, Order::Random] {
        let found = Solver::new().order(order).enumerate(puzzle).unwrap();
        assert!(found.sorted().eq(expected.iter().cloned()), "{order:?} under {rules}");
    }
}

/// Rules about the whole grid that few grids obey.
const RARE: [&str; 7] = [
    "non-consecutive",
    "no-ratio",
    "no-xv",
    "global-entropy",
    "global-mod",
    "anti-taxicab",
    "dutch-flatmates",
];

fn small_bases() -> Vec<Base> {
    [(2, 2, 16), (1, 4, 16), (1, 5, 20), (2, 3, 29), (3, 2, 29), (3, 3, 54)]
        .map(|(rows, columns, blanks)| Base::new(&Case::planted(rows, columns, blanks, 3)))
        .into()
}

#[test]
fn each_kind_of_rule_keeps_just_the_grids_that_obey_it() {
    let (bases, rng) = (small_bases(), &mut ChaCha8Rng::seed_from_u64(1));
    for name in square_names().into_iter().filter(|name| !RARE.contains(name)) {
        let mut telling = 0;
        for (base, round) in bases.iter().cartesian_product(0..6) {
            let fitting = fitting_rule(name, base.grids.choose(rng).unwrap(), rng);
            let rule = fitting.filter(|_| round > 0);
            let rule = rule.unwrap_or_else(|| random_rule(name, base.puzzle.shape().side(), rng));
            if let Some((puzzle, expected)) = base.under([rule]) {
                assert_sequences(&puzzle, &expected);
                telling += usize::from((1..base.grids.len()).contains(&expected.len()));
            }
        }
        assert!(telling > 0, "no {name} kept some grids and not others");
    }
}

#[test]
fn so_does_each_rule_that_few_grids_obey() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for name in RARE.iter().flat_map(|name| [name; 3]) {
        let (rule, blank) = (random_rule(name, 9, rng), Puzzle::empty(Shape::CLASSIC));
        let solver = Solver::new().order(Order::Random).seed(rng.random());
        let planted = solver.solve(&blank.with_rules([rule.clone()]).unwrap()).unwrap().unwrap();
        let mut puzzle = blank.filled(&planted);
        Shape::CLASSIC.cells().sample(rng, 52).into_iter().for_each(|cell| puzzle.set(cell, None));
        let base = Base::new(&Case::from_puzzle(&puzzle));
        let (puzzle, expected) = base.under([rule]).unwrap();
        assert!(expected.contains(&planted) && expected.len() < base.grids.len(), "{name}");
        assert_sequences(&puzzle, &expected);
    }
}

#[test]
fn rules_together_keep_just_the_grids_that_obey_all() {
    let (bases, rng) = (small_bases(), &mut ChaCha8Rng::seed_from_u64(2));
    let names = square_names();
    for (base, count) in bases.iter().cycle().zip((2..8).flat_map(|count| [count; 48])) {
        let planted = base.grids.choose(rng).unwrap();
        let rules = (0..count).filter_map(|_| fitting_rule(names.choose(rng)?, planted, rng));
        if let Some((puzzle, expected)) = base.under(rules) {
            assert!(expected.contains(planted));
            assert_sequences(&puzzle, &expected);
        }
    }
}

/// The cells in parts that touch, each with different digits in this grid.
fn cages(grid: &Grid, rng: &mut ChaCha8Rng) -> Vec<Vec<Cell>> {
    let mut parts: Vec<Vec<Cell>> = Vec::new();
    for cell in grid.shape().cells() {
        let touches =
            |other: &Cell| cell.row.abs_diff(other.row) + cell.column.abs_diff(other.column) == 1;
        let open = parts.iter_mut().filter(|part| {
            part.iter().any(touches) && part.iter().all(|&other| grid[other] != grid[cell])
        });
        match open.choose(rng).filter(|_| rng.random_bool(0.8)) {
            Some(part) => part.push(cell),
            None => parts.push(vec![cell]),
        }
    }
    parts
}

/// These are the puzzles from which innies, outies and leftovers are drawn.
#[test]
fn killers_and_jigsaws_keep_all_of_their_solutions() {
    let (bases, rng) = (small_bases(), &mut ChaCha8Rng::seed_from_u64(3));
    for base in bases.iter().cycle().take(120) {
        let (planted, side) = (base.grids.choose(rng).unwrap(), base.puzzle.shape().side());
        let total = |cells: &[_]| cells.iter().map(|&cell| u32::from(planted[cell])).sum();
        let mut parts = cages(planted, rng);
        parts.retain(|_| rng.random_bool(0.8));
        let killer =
            parts.iter().map(|cells| Rule::new(RuleKind::Cage(total(cells)), cells.clone()));
        let (puzzle, expected) = base.under(killer).unwrap();
        assert_sequences(&puzzle, &expected);

        // Rows that exchange some cells with equal digits stay regions of the planted grid.
        let mut regions = planted.shape().cells().collect_vec();
        for _ in 0..side {
            let a = rng.random_range(0..side * side - side);
            let is_equal = |&b: &usize| planted[regions[a]] == planted[regions[b]];
            let b = (a / side * side + side..).find(is_equal).unwrap();
            regions.swap(a, b);
        }
        let jigsaw = regions.chunks(side).map(|cells| Rule::new(RuleKind::Region, cells.to_vec()));
        let (puzzle, expected) = base.under(jigsaw).unwrap();
        assert!(expected.contains(planted));
        assert_sequences(&puzzle, &expected);
    }
}
