//! Variant 9×9 puzzles, which the project makes itself.

use divan::Bencher;
use divan::counter::ItemsCount;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{
    Cell, Count, Grid, Part, Puzzle, Recipe, Rule, RuleKind, Shape, Solver, Span, enumerate,
};

const PUZZLES: usize = 20;

fn main() {
    divan::main();
}

fn blank(rule: &str) -> Puzzle {
    Puzzle::empty(Shape::CLASSIC).with_rules([rule.parse().unwrap()]).unwrap()
}

fn prove_each_unique(bencher: Bencher, puzzles: &[Puzzle]) {
    let solver = Solver::new();
    bencher.counter(ItemsCount::new(puzzles.len())).bench_local(|| {
        puzzles.iter().map(|puzzle| solver.count_up_to(puzzle, 2)).for_each(divan::black_box_drop);
    });
}

#[divan::bench(args = ["diagonal", "anti-knight", "non-consecutive"], sample_count = 10)]
fn minimal_puzzles(bencher: Bencher, rule: &str) {
    let generator = Solver::new().generator(&Recipe::like(&blank(rule))).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    prove_each_unique(bencher, &[(); PUZZLES].map(|()| generator.draw(&mut rng).unwrap().0));
}

/// No givens, and each row cut into cages of two to four cells. Some have a second solution.
#[divan::bench(sample_count = 10)]
fn killers(bencher: Bencher) {
    let empty = Puzzle::empty(Shape::CLASSIC);
    let sampler = Solver::new().sampler(&empty).unwrap().unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let killer = |()| {
        let grid = sampler.draw(&mut rng).unwrap();
        let cages = (0..9).flat_map(|row| {
            [0..2, 2..5, 5..9].map(|columns| {
                let cells: Vec<_> = columns.map(|at| Cell::new(row, (at + row) % 9)).collect();
                let total = cells.iter().map(|&cell| u32::from(grid[cell])).sum();
                Rule::new(RuleKind::Cage(total), cells)
            })
        });
        empty.with_rules(cages).unwrap()
    };
    prove_each_unique(bencher, &[(); PUZZLES].map(killer));
}

/// One solution of a blank grid, under rules for which clauses are learnt.
#[divan::bench(args = ["yin-yang; anti-knight", "latin; chaos-construction", "connected 0 1 3 5 7 9"], sample_count = 5)]
fn solve_under_areas(rules: &str) -> Option<Grid> {
    let rules = rules.split(';').map(|words| words.parse().unwrap());
    Solver::new().solve(&Puzzle::empty(Shape::CLASSIC).with_rules(rules).unwrap()).unwrap()
}

#[divan::bench(sample_count = 10)]
fn minimal_samurais(bencher: Bencher) {
    let generator = Solver::new().generator(&Recipe::like(&Puzzle::samurai())).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    prove_each_unique(bencher, &[(); 3].map(|()| generator.draw(&mut rng).unwrap().0));
}

/// One item is one grid.
#[divan::bench(args = ["regex (.[13579])+. r1c1 r2c2 r3c3 r4c4 r5c5", "diagonal", "anti-knight", "cage 10 r1c1 r1c2 r2c1", "thermo r9c1 r9c2 r9c3"], sample_count = 10)]
fn stream(bencher: Bencher, rule: &str) {
    const GRIDS: usize = 20_000;
    let puzzle = blank(rule);
    bencher
        .counter(ItemsCount::new(GRIDS))
        .bench_local(|| enumerate(&puzzle).take(GRIDS).for_each(divan::black_box_drop));
}

/// By the classes of a local rule's fillings, and by covers.
#[divan::bench(args = ["cage 3 r1c1 r1c2", "arrow r3c3 r4c4 r5c5", "anti-knight", "windoku"], sample_count = 3)]
fn count(rule: &str) -> Count {
    Solver::new().threads(1).count(&blank(rule)).unwrap()
}

#[divan::bench(sample_count = 3)]
fn count_an_eighth() -> Count {
    Solver::new().threads(1).count_part(&blank("anti-knight"), Part::new(3, 8).unwrap()).unwrap()
}

/// By remainders: a few givens, and cages along a staircase.
#[divan::bench(sample_count = 3)]
fn count_a_draft(bencher: Bencher) {
    let solver = Solver::new().threads(1);
    let mut draft = Puzzle::empty(Shape::CLASSIC);
    let grid = solver.sampler(&draft).unwrap().unwrap().draw(&mut solver.rng(1)).unwrap();
    Shape::CLASSIC.cells().step_by(7).for_each(|cell| draft.set(cell, Some(grid.digit(cell))));
    let cages = (0..8).flat_map(|row| {
        [0, 4].map(|shift| {
            let cells = [0, 1].map(|down| Cell::new(row + down, (row + shift) % 9));
            Rule::new(RuleKind::Cage(cells.iter().map(|&cell| u32::from(grid[cell])).sum()), cells)
        })
    });
    let draft = draft.with_rules(cages).unwrap();
    bencher.bench_local(|| solver.count(&draft).unwrap());
}

#[divan::bench(args = ["cage 3 r1c1 r1c2", "anti-knight"], sample_count = 1)]
fn index(rule: &str) -> Option<Grid> {
    Solver::new().threads(1).solution_at(&blank(rule), 1_234_567_890_123).unwrap()
}

/// One item is one grid, once the sampler is made.
#[divan::bench(args = ["arrow r3c3 r4c4 r5c5", "anti-knight"], sample_count = 200)]
fn sample(bencher: Bencher, rule: &str) {
    let sampler = Solver::new().sampler(&blank(rule)).unwrap().unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    bencher.bench_local(|| sampler.draw(&mut rng).unwrap());
}

#[divan::bench(sample_count = 200)]
fn sample_approximately(bencher: Bencher) {
    let sampler = Solver::new().approximate_sampler(&blank("anti-king")).unwrap().unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    bencher.bench_local(|| sampler.draw(&mut rng).unwrap());
}

#[divan::bench(args = ["diagonal", "anti-knight"], sample_count = 50)]
fn canonical(bencher: Bencher, rule: &str) {
    let solver = Solver::new();
    let (puzzle, _) =
        solver.generator(&Recipe::like(&blank(rule))).unwrap().draw(&mut solver.rng(1)).unwrap();
    bencher.bench_local(|| solver.canonical(&puzzle).unwrap());
}

#[divan::bench(sample_count = 3)]
fn count_distinct() -> Count {
    Solver::new().threads(1).count_span(&blank("anti-knight"), &Span::new().distinct(true)).unwrap()
}
