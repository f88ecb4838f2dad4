//! The empty puzzle's solutions are an ordinary iterator, far too long to finish.

use sudoku_chain::{Grid, Puzzle, Shape, enumerate};

fn main() {
    let ends_in_order = |grid: &Grid| grid[8][4..].is_sorted();
    for grid in enumerate(Puzzle::empty(Shape::CLASSIC)).filter(ends_in_order).take(3) {
        println!("{grid}");
    }
}
