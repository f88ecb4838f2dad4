use itertools::Itertools;
use sudoku_chain::{Puzzle, enumerate};

#[test]
fn my_puzzle_keeps_its_solutions() {
    let puzzle: Puzzle = "12..34..21..43..".parse().unwrap();
    insta::assert_snapshot!(enumerate(puzzle).join("\n"), @r"
    1234341221434321
    1234342121434312
    1243341221344321
    1243342121344312
    ");
}
