//! Every question about a puzzle with rules, against its filtered brute force.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{
    Budget, Cell, Count, Ending, Error, Event, Grid, Order, Puzzle, Recipe, Rule, Shape, Shard,
    Solver, Span, Step, Technique, Verdict, deduce,
};

use crate::rules::Base;
use crate::support::oracle::Case;
use crate::support::rules::{fitting_rule, random_rule, square_names};

pub fn blank(side: usize, rules: &[&str]) -> Puzzle {
    let rules = rules.iter().map(|words| words.parse().unwrap());
    Puzzle::empty(Shape::with_side(side).unwrap()).with_rules(rules).unwrap()
}

/// For each kind of rule, puzzles with some solutions. The blank ones have interchangeable digits.
fn cases() -> Vec<(Puzzle, Vec<Grid>)> {
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    let bases = [(2, 2, 16), (2, 3, 29), (3, 3, 54)];
    let bases =
        bases.map(|(rows, columns, blanks)| Base::new(&Case::planted(rows, columns, blanks, 3)));
    let cases = square_names()
        .into_iter()
        .cartesian_product(&bases)
        .filter_map(|(name, base)| base.under([fitting_rule(name, base.grids.choose(rng)?, rng)?]));
    cases.collect()
}

#[test]
fn counts_indices_and_shards_obey_the_rules() {
    let solver = Solver::new();
    for (puzzle, grids) in cases() {
        let (half, middle) = (grids.len() / 2, &grids[grids.len() / 2]);
        let within = |span: Span| solver.enumerate_span(&puzzle, &span).unwrap().collect_vec();
        assert_eq!(solver.count(&puzzle).unwrap(), Count::Exact(grids.len() as u128), "{puzzle}");
        assert_eq!(solver.rank(&puzzle, middle).unwrap(), half as u128, "{puzzle}");
        assert_eq!(within(Span::new().skip(half as u128)), grids[half..], "{puzzle}");
        assert_eq!(within(Span::new().after(middle.clone())), grids[half + 1..], "{puzzle}");
        let shards = (1..=3).map(|part| within(Span::new().shard(Shard::new(part, 3).unwrap())));
        assert_eq!(shards.concat(), grids, "{puzzle}");
    }
}

#[test]
fn candidates_and_traces_obey_the_rules() {
    let solver = Solver::new().order(Order::Lex);
    for (puzzle, grids) in cases() {
        let taken = |cell| grids.iter().map(|grid| grid.digit(cell)).collect();
        assert_eq!(solver.candidates(&puzzle).unwrap(), Some(puzzle.with_marks(taken)));
        for counted in solver.candidate_counts(&puzzle).unwrap() {
            let having = grids.iter().filter(|grid| grid.digit(counted.cell) == counted.digit);
            assert_eq!(counted.solutions, having.count() as u128, "{puzzle}");
        }
        let solution = |event| if let Event::Solution(grid) = event { Some(grid) } else { None };
        assert_eq!(solver.trace(&puzzle).unwrap().filter_map(solution).collect_vec(), grids);
    }
}

#[test]
fn a_far_index_and_a_large_count_obey_the_rules() {
    let (puzzle, solver) = (blank(6, &["diagonal", "sum 7 r1c2 r2c5"]), Solver::new());
    let diagonal = sudoku_chain::enumerate(blank(6, &["diagonal"])).collect_vec();
    assert_eq!(diagonal.len(), 8640);
    let kept = diagonal.iter().filter(|grid| grid[0][1] + grid[1][4] == 7).count();
    assert_eq!(solver.count(&puzzle).unwrap(), Count::Exact(kept as u128));

    let puzzle = blank(6, &["anti-king"]);
    let far = sudoku_chain::enumerate(&puzzle).nth(70_000).unwrap();
    assert_eq!(solver.count(&puzzle).unwrap(), Count::Exact(74_160));
    assert_eq!(solver.solution_at(&puzzle, 70_000).unwrap().as_ref(), Some(&far));
    assert_eq!(solver.rank(&puzzle, &far).unwrap(), 70_000);
    assert!(solver.estimate(&puzzle).unwrap().log10_interval().contains(&74_160f64.log10()));
}

#[test]
fn a_grid_that_breaks_a_rule_has_no_index() {
    let grid = sudoku_chain::enumerate(blank(4, &[])).next().unwrap();
    let ranked = Solver::new().rank(&blank(4, &["thermo r1c2 r1c1"]), &grid);
    assert!(matches!(ranked, Err(Error::NotASolution)));
}

/// Pearson's statistic over classes that should be equally likely, and how many classes came up.
fn chi_squared(classes: impl Iterator<Item = Vec<u8>>) -> (f64, usize) {
    let counts = classes.counts();
    let mean = counts.values().sum::<usize>() as f64 / counts.len() as f64;
    (counts.values().map(|&count| (count as f64 - mean).powi(2) / mean).sum(), counts.len())
}

#[test]
fn samples_are_uniform_among_the_solutions() {
    let rng = &mut ChaCha8Rng::seed_from_u64(6);
    for (rules, count) in [(["diagonal"], 48), (["thermo r1c1 r1c2 r1c3"], 48)] {
        let puzzle = blank(4, &rules);
        let sampler = Solver::new().sampler(&puzzle).unwrap().unwrap();
        let grids = (0..4800).map(|_| sampler.draw(rng).unwrap());
        let grids = grids.inspect(|grid| assert!(puzzle.is_solved_by(grid)));
        let (statistic, classes) = chi_squared(grids.map(|grid| grid.as_slice().to_vec()));
        assert!(classes == count && statistic < 85.0, "{statistic} over {classes}");
    }
    // These are far too many to walk.
    let sampler = Solver::new().sampler(&blank(9, &["thermo r1c1 r1c2"])).unwrap().unwrap();
    let starts = (0..3600).map(|_| sampler.draw(rng).unwrap().as_slice()[..2].to_vec());
    let (statistic, classes) = chi_squared(starts);
    assert!(classes == 36 && statistic < 70.0, "{statistic} over {classes}");
}

#[test]
fn generated_puzzles_are_minimal_and_unique_under_their_rules() {
    let (solver, rng) = (Solver::new(), &mut ChaCha8Rng::seed_from_u64(7));
    for blank in
        [blank(6, &["latin"]), blank(6, &["thermo r1c1 r2c2 r3c3"]), blank(9, &["anti-knight"])]
    {
        let (puzzle, solution) =
            solver.generator(&Recipe::like(&blank)).unwrap().draw(rng).unwrap();
        assert!(puzzle.rules().eq(blank.rules()));
        assert_eq!(solver.redundant_clues(&puzzle).unwrap(), []);
        let fewest = solver.minimize(&blank.filled(&solution)).unwrap();
        for puzzle in [puzzle, fewest] {
            assert_eq!(solver.check(&puzzle).unwrap(), Verdict::Unique(solution.clone()));
        }
    }
    let generator = solver.generator(&Recipe::like(&blank(4, &["cage 2 r1c1 r1c2"]))).unwrap();
    assert!(matches!(generator.draw(rng), Err(Error::NoSolution)));
}

#[test]
fn a_contradiction_is_minimal_in_rules_and_givens() {
    let (solver, rng) = (Solver::new(), &mut ChaCha8Rng::seed_from_u64(8));
    let names = square_names();
    let (base, mut with_both) = (Base::new(&Case::planted(2, 3, 29, 3)), 0);
    for _ in 0..60 {
        let rules = (0..4).map(|_| random_rule(names.choose(rng).unwrap(), 6, rng)).collect_vec();
        let Some((puzzle, grids)) = base.under(rules) else { continue };
        let found = solver.contradiction(&puzzle).unwrap();
        assert_eq!(found.is_none(), !grids.is_empty());
        let Some(found) = found else { continue };
        let is_solvable = |givens: Vec<&Cell>, rules: Vec<&Rule>| {
            let mut core = blank(6, &[]).with_rules(rules.into_iter().cloned()).unwrap();
            givens.into_iter().for_each(|&cell| core.set(cell, puzzle.given(cell)));
            solver.solve(&core).unwrap().is_some()
        };
        let (givens, rules) = (found.givens.iter(), found.rules.iter());
        assert!(!is_solvable(givens.clone().collect(), rules.clone().collect()));
        for fewer in givens.clone().combinations(givens.len().max(1) - 1).take(givens.len()) {
            assert!(is_solvable(fewer, rules.clone().collect()));
        }
        for fewer in rules.clone().combinations(rules.len() - 1) {
            assert!(is_solvable(givens.clone().collect(), fewer));
        }
        with_both += usize::from(givens.len() > 0);
    }
    assert!(with_both > 5, "{with_both}");
}

#[test]
fn check_names_the_rules_at_fault() {
    let reason =
        |puzzle: &Puzzle| Solver::new().explain(puzzle, &Verdict::None).unwrap().to_string();
    let mut puzzle = blank(4, &["anti-knight", "cage 3 r1c1 r1c2"]);
    puzzle.set(Cell::new(0, 3), sudoku_chain::Digit::new(1));
    assert_eq!(reason(&puzzle), r#"the rule "cage 3 r1c1 r1c2" contradicts the givens r1c4"#);
    assert_eq!(reason(&blank(4, &["sum 9 r1c1"])), r#"the rule "sum 9 r1c1" cannot be met"#);
    assert_eq!(
        reason(&blank(4, &["thermo r1c1 r1c2", "diagonal", "thermo r1c2 r1c1"])),
        r#"the rules "thermo r1c1 r1c2", "thermo r1c2 r1c1" contradict each other"#
    );
}

#[test]
fn logic_holds_in_every_solution_and_names_its_rules() {
    for (puzzle, grids) in cases() {
        for step in deduce(&puzzle) {
            assert_eq!(step.rule.is_some(), step.technique == Technique::Rule);
            for (grid, &(cell, lost)) in grids.iter().cartesian_product(&step.removed) {
                assert!(!lost.contains(grid.digit(cell)), "{step} in {puzzle}");
            }
        }
    }
    let first = deduce(blank(4, &["thermo r1c1 r1c2"])).next().unwrap();
    assert_eq!(first.to_string(), "r1c1 cannot be 4; r1c2 cannot be 1: thermo r1c1 r1c2");
}

#[test]
fn logic_calls_a_full_grid_solved_only_if_it_obeys_the_rules() {
    let rng = &mut ChaCha8Rng::seed_from_u64(9);
    for (name, side) in square_names().into_iter().cartesian_product([4usize, 4, 6, 6, 9, 9, 20]) {
        let full = Case::planted(side.isqrt(), side / side.isqrt(), 0, rng.random()).puzzle();
        let Ok(puzzle) = full.with_rules([random_rule(name, side, rng)]) else { continue };
        let grid = Grid::from_slice(puzzle.shape(), puzzle.as_slice()).unwrap();
        let is_solved = deduce(&puzzle).conclusion().ending == Ending::Solved;
        assert_eq!(is_solved, puzzle.is_solved_by(&grid), "{puzzle}");
    }
}

#[test]
fn a_closure_prunes_like_any_rule() {
    let (shape, cells) = (Shape::CLASSIC, [Cell::new(8, 6), Cell::new(8, 7), Cell::new(8, 8)]);
    let product = Rule::from_fn(shape, cells, |[a, b, c]| a * b * c == 504).unwrap();
    let stored: Rule = product.to_string().parse().unwrap();
    let puzzle = Puzzle::empty(shape).with_rules([stored]).unwrap();
    let mut solutions = sudoku_chain::enumerate(puzzle);
    let Step::Found(first) = solutions.next_within(&mut Budget::new().steps(200)).unwrap() else {
        panic!("the last cells were not narrowed early");
    };
    assert_eq!(cells.map(|cell| first[cell]).iter().sorted().collect_vec(), [&7, &8, &9]);
}

/// The rules bind cells that reading order comes to last.
#[test]
fn lex_order_does_not_stall_and_pauses_anywhere() {
    let late = ["cage 10 r9c1 r9c2 r9c3 r9c4", "cage 11 r8c1 r8c2 r7c5 r7c6", "anti-knight"];
    for puzzle in [blank(9, &late), blank(16, &["anti-king", "thermo r16c1 r15c2 r14c3 r13c4"])] {
        let start = || Solver::new().order(Order::Lex).enumerate(&puzzle).unwrap();
        let at_once = start().next_within(&mut Budget::new().steps(2_000_000)).unwrap();
        assert!(matches!(&at_once, Step::Found(grid) if puzzle.is_solved_by(grid)));
        let mut paused = start();
        let mut steps =
            std::iter::repeat_with(|| paused.next_within(&mut Budget::new().steps(7)).unwrap());
        assert_eq!(steps.find(|step| *step != Step::NotYet), Some(at_once));
    }
}
