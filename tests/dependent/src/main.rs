//! A first program. `.ci/debug-build` runs it with and without optimisation.

use std::error::Error;

use sudoku_chain::rand::SeedableRng;
use sudoku_chain::rand::rngs::ChaCha8Rng;
use sudoku_chain::{Puzzle, Recipe, Shape, Solver, enumerate};

const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn main() -> Result<(), Box<dyn Error>> {
    match std::env::args().nth(1).as_deref() {
        Some("hard") => enumerate(HARD.parse::<Puzzle>()?).for_each(|grid| println!("{grid}")),
        Some("stream") => {
            let last = enumerate(Puzzle::empty(Shape::CLASSIC)).take(100_000).last();
            println!("{}", last.ok_or("the empty puzzle has no solution")?);
        }
        Some("generate") => {
            let generator = Solver::new().generator(&Recipe::new(Shape::CLASSIC))?;
            println!("{}", generator.draw(&mut ChaCha8Rng::seed_from_u64(1))?.0);
        }
        _ => return Err("expected hard, stream or generate".into()),
    }
    Ok(())
}
