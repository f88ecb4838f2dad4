//! The everyday kinds of work on 9×9 puzzles, nearly all of which the project makes itself.

#[path = "../tests/support/mod.rs"]
mod support;

use std::sync::LazyLock;

use divan::counter::ItemsCount;
use divan::{Bencher, black_box_drop};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{
    Difficulty, Grid, Order, Puzzle, PuzzleKind, Reader, Recipe, Shape, Solver, Span, enumerate,
};

const PUZZLES: usize = 500;

static MINIMAL: LazyLock<Vec<(Puzzle, Grid)>> = LazyLock::new(|| {
    let generator = Solver::new().generator(&Recipe::new(Shape::CLASSIC)).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..PUZZLES).map(|_| generator.draw(&mut rng).unwrap()).collect()
});

fn main() {
    divan::main();
}

/// The minimal puzzles with so many clues more, or fewer.
fn puzzles(more_clues: isize) -> Vec<Puzzle> {
    let adjusted = MINIMAL.iter().map(|(minimal, solution)| {
        let (mut puzzle, count) = (minimal.clone(), more_clues.unsigned_abs());
        match more_clues > 0 {
            true => minimal
                .blanks()
                .step_by(4)
                .take(count)
                .for_each(|cell| puzzle.set(cell, Some(solution.digit(cell)))),
            false => minimal.givens().take(count).for_each(|(cell, _)| puzzle.set(cell, None)),
        }
        puzzle
    });
    adjusted.collect()
}

fn for_each_puzzle<T>(bencher: Bencher, more_clues: isize, work: impl Fn(&Solver, &Puzzle) -> T) {
    let (solver, puzzles) = (Solver::new().order(Order::Any), puzzles(more_clues));
    bencher.counter(ItemsCount::new(PUZZLES)).bench_local(|| {
        puzzles.iter().map(|puzzle| work(&solver, puzzle)).for_each(black_box_drop)
    });
}

#[divan::bench]
fn read_lines(bencher: Bencher) {
    let text: String = puzzles(0).iter().map(|puzzle| format!("{puzzle}\n")).collect();
    bencher.counter(ItemsCount::new(PUZZLES)).bench(|| Reader::new(text.as_bytes()).count());
}

#[divan::bench]
fn solve_easy(bencher: Bencher) {
    for_each_puzzle(bencher, 10, Solver::solve);
}

#[divan::bench]
fn prove_unique(bencher: Bencher) {
    for_each_puzzle(bencher, 0, |solver, puzzle| solver.count_up_to(puzzle, 2));
}

/// The same search as `prove_unique`, so the difference is what the coroutines cost.
#[divan::bench]
fn prove_unique_on_the_chain(bencher: Bencher) {
    for_each_puzzle(bencher, 0, |solver, puzzle| solver.enumerate(puzzle).unwrap().nth(1));
}

#[divan::bench]
fn find_two_solutions(bencher: Bencher) {
    for_each_puzzle(bencher, -1, |solver, puzzle| solver.count_up_to(puzzle, 2));
}

#[divan::bench(sample_count = 20)]
fn prove_hard_pencil_marks_unique(bencher: Bencher) {
    let puzzle: Puzzle = support::HARD_MARKS.parse().unwrap();
    bencher.bench(|| Solver::new().count_up_to(&puzzle, 2));
}

/// One item is one solution.
#[divan::bench(sample_count = 10)]
fn all_solutions_in_order(bencher: Bencher) {
    let puzzles = puzzles(-1);
    let all = || puzzles.iter().flat_map(enumerate);
    bencher.counter(ItemsCount::new(all().count())).bench(|| all().for_each(black_box_drop));
}

#[divan::bench(args = [1, 2], sample_count = 20)]
fn batch(bencher: Bencher, threads: usize) {
    let (solver, groups) = (Solver::new().threads(threads), vec![puzzles(0); 40]);
    let work = |puzzle, _: &mut sudoku_chain::Outlet<()>| black_box_drop(solver.solve(&puzzle));
    let bencher =
        bencher.counter(ItemsCount::new(groups.len() * PUZZLES)).with_inputs(|| groups.clone());
    bencher.bench_values(|groups| {
        solver.batch(groups, work, |()| std::ops::ControlFlow::Continue(()))
    });
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn count_the_empty_grid() {
    black_box_drop(Solver::new().threads(1).count(&Puzzle::empty(Shape::CLASSIC)));
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn count_the_empty_8x8() {
    black_box_drop(Solver::new().threads(1).count(&Puzzle::empty(Shape::new(2, 4).unwrap())));
}

#[divan::bench]
fn minlex(bencher: Bencher) {
    for_each_puzzle(bencher, 0, Solver::canonical);
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn essentially_different_grids(bencher: Bencher) {
    let (empty, span) = (Puzzle::empty(Shape::CLASSIC), Span::new().distinct(true));
    let grids = || Solver::new().enumerate_span(&empty, &span).unwrap();
    bencher.counter(ItemsCount::new(10_000usize)).bench(|| grids().take(10_000).last());
}

#[divan::bench(sample_size = 100)]
fn sample(bencher: Bencher) {
    let sampler = Solver::new().sampler(&Puzzle::empty(Shape::CLASSIC)).unwrap().unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    bencher.counter(ItemsCount::new(1usize)).bench_local(|| sampler.draw(&mut rng));
}

#[divan::bench]
fn generate(bencher: Bencher) {
    let generator = Solver::new().generator(&Recipe::new(Shape::CLASSIC)).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    bencher.counter(ItemsCount::new(1usize)).bench_local(|| generator.draw(&mut rng));
}

#[divan::bench(args = Difficulty::ALL, sample_count = 20)]
fn generate_to_a_difficulty(bencher: Bencher, difficulty: &Difficulty) {
    let recipe = Recipe::new(Shape::CLASSIC).rating(difficulty.ratings());
    let (generator, mut rng) =
        (Solver::new().generator(&recipe).unwrap(), ChaCha8Rng::seed_from_u64(1));
    bencher.counter(ItemsCount::new(1usize)).bench_local(|| generator.draw(&mut rng));
}

#[divan::bench(args = PuzzleKind::ALL, sample_count = 10)]
fn generate_a_variant(bencher: Bencher, kind: &PuzzleKind) {
    let generator = Solver::new().generator(&Recipe::new(Shape::CLASSIC).kind(*kind)).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    bencher.counter(ItemsCount::new(1usize)).bench_local(|| generator.draw(&mut rng));
}

#[divan::bench(args = [PuzzleKind::Killer, PuzzleKind::Jigsaw, PuzzleKind::Kropki], sample_count = 5)]
fn rate_an_expert_variant(bencher: Bencher, kind: PuzzleKind) {
    let solver = Solver::new();
    let recipe = Recipe::new(Shape::CLASSIC).kind(kind).rating(Difficulty::Expert.ratings());
    let (puzzle, _) = solver.generator(&recipe).unwrap().draw(&mut solver.rng(1)).unwrap();
    bencher.bench(|| solver.rate(&puzzle));
}

#[divan::bench(sample_count = 5)]
fn rate(bencher: Bencher) {
    for_each_puzzle(bencher, 0, Solver::rate);
}

/// QQWing's generator, as a whole process, where it is installed.
#[divan::bench(sample_count = 3, sample_size = 1)]
fn generate_with_qqwing(bencher: Bencher) {
    let qqwing = |arguments: &[&str]| std::process::Command::new("qqwing").args(arguments).output();
    if qqwing(&["--version"]).is_ok() {
        bencher
            .counter(ItemsCount::new(100usize))
            .bench(|| qqwing(&["--generate", "100"]).unwrap());
    }
}
