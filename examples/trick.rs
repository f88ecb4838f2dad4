//! Both solutions of the puzzle in Benoit Daloze's entry to TRICK 2015.

use sudoku_chain::{Puzzle, ReadError, enumerate};

fn main() -> Result<(), ReadError> {
    let puzzle: Puzzle = "
        19...8..5
        ..2.5..89
        8.674....
        .....4.92
        .23.7.81.
        56.8.....
        ....279.3
        93..8.1..
        2..5...48"
        .parse()?;
    for solution in enumerate(puzzle) {
        println!("{solution}");
    }
    Ok(())
}
