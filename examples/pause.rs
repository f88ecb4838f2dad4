//! A search in slices, as a user interface would run it between frames.

use sudoku_chain::{Budget, Puzzle, Step, enumerate};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
            .parse()?;
    let mut solutions = enumerate(puzzle);
    for frame in 1.. {
        match solutions.next_within(&mut Budget::new().steps(20))? {
            Step::Found(grid) => println!("frame {frame}: {grid}"),
            Step::NotYet => println!("frame {frame}: still searching"),
            Step::Finished => break,
        }
    }
    println!("there are no more solutions");
    Ok(())
}
