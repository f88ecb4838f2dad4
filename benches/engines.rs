//! The engines side by side.

use divan::Bencher;
use divan::counter::ItemsCount;
use sudoku_chain::{Engine, Event, Puzzle, Shape, Solver};

const ENGINES: [Engine; 3] = [Engine::Plain, Engine::Relay, Engine::Auto];

/// Well-known hard puzzles with one solution each.
const HARD: [&str; 3] = [
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
];

fn main() {
    divan::main();
}

/// One item is one grid.
#[divan::bench(args = ENGINES, sample_count = 10)]
fn empty_puzzle(bencher: Bencher, engine: Engine) {
    const GRIDS: usize = 200_000;
    let (solver, empty) = (Solver::new().engine(engine), Puzzle::empty(Shape::CLASSIC));
    bencher.counter(ItemsCount::new(GRIDS)).bench(|| {
        solver.enumerate(&empty).unwrap().take(GRIDS).for_each(divan::black_box_drop);
    });
}

/// One item is one puzzle, enumerated to its end.
#[divan::bench(args = ENGINES, sample_count = 10)]
fn hard_puzzles(bencher: Bencher, engine: Engine) {
    let (solver, puzzles) = (Solver::new().engine(engine), HARD.map(|line| line.parse().unwrap()));
    bencher.counter(ItemsCount::new(HARD.len())).bench(|| {
        puzzles
            .iter()
            .flat_map(|puzzle| solver.enumerate(puzzle).unwrap())
            .for_each(divan::black_box_drop);
    });
}

/// One item is one grid of the empty puzzle, with every guess in a link. Without an observer the
/// hook compiles to nothing, so only the other two pay for it.
#[divan::bench(args = ["nobody", "stats", "trace"], sample_count = 10)]
fn observed_by(bencher: Bencher, observer: &str) {
    const GRIDS: usize = 100_000;
    let solver = Solver::new().last_band_as_block(false).keep_stats(observer == "stats");
    let empty = Puzzle::empty(Shape::CLASSIC);
    bencher.counter(ItemsCount::new(GRIDS)).bench(|| match observer {
        "trace" => solver
            .trace(&empty)
            .unwrap()
            .filter(|event| matches!(event, Event::Solution(_)))
            .take(GRIDS)
            .count(),
        _ => solver.enumerate(&empty).unwrap().take(GRIDS).map(divan::black_box).count(),
    });
}
