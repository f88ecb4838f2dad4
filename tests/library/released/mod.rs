//! What version 0.2.0 wrote, and users may have stored. These files are never written again.

use itertools::Itertools;
use sudoku_chain::{Bookmark, Cell, Digit, Puzzle, Solver, Span};

/// A 4×4 with pencil marks and two rules.
fn puzzle() -> Puzzle {
    let marks = |cell| {
        let step: u8 = if cell == Cell::new(3, 3) { 2 } else { 1 };
        (step..=4).step_by(step.into()).filter_map(Digit::new).collect()
    };
    let puzzle = Puzzle::from_marks("2x2".parse().unwrap(), marks);
    let rules = ["cage 5 r1c1 r2c3", "thermo r4c1 r4c2"];
    puzzle.with_rules(rules.map(|rule| rule.parse().unwrap())).unwrap()
}

/// Each line has a puzzle, whether its solutions are distinct, a shard, and that shard's first grid.
#[test]
fn shards_begin_where_they_did() {
    for line in include_str!("shards.tsv").lines() {
        let [puzzle, which, shard, first] = line.split('\t').collect_array().unwrap();
        let puzzle: Puzzle = serde_json::from_str(puzzle).unwrap();
        let span = Span::new().shard(shard.parse().unwrap()).distinct(which == "distinct");
        let found = Solver::new().enumerate_span(&puzzle, &span).unwrap().next();
        assert_eq!(found.map_or("-".into(), |grid| grid.to_string()), first, "{line}");
    }
}

#[test]
fn json_with_rules_opens() {
    let stored = include_str!("puzzle.json");
    assert_eq!(serde_json::from_str::<Puzzle>(stored).unwrap(), puzzle());
    assert_eq!(stored.parse::<Puzzle>().unwrap(), puzzle());
}

#[test]
fn the_binary_serde_form_with_rules_opens() {
    let stored = include_bytes!("puzzle.postcard");
    assert_eq!(postcard::from_bytes::<Puzzle>(stored).unwrap(), puzzle());
}

#[test]
fn a_bookmark_gives_the_rest_of_its_shard() {
    let bookmark: Bookmark = include_str!("bookmark.json").trim().parse().unwrap();
    let rest = Solver::new().resume(&bookmark).unwrap().map(|grid| grid.to_string());
    assert_eq!(rest.collect_vec(), ["3214412324311342"]);
}
