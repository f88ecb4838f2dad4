//! Every technique, against the solutions that the oracle finds.

use itertools::Itertools;

use super::table::TECHNIQUES;
use super::{RatingStep, RatingSteps};
use crate::engine::Problem;
use crate::model::{Cell, Digit, Puzzle};
use crate::oracle::Case;
use crate::runtime::Budget;

/// Between them they take every technique, and each type of loop, grave and chain.
const EXAMPLES: [(&str, &str); 15] = [
    ("1.9 direct claiming", ".58....7..1.4...3..2.....65..8.....3.1.........5..7.........2.4."),
    (
        "4.7 unique loop",
        "....1.5......8..16....24......4...3.623..1.7...5.7..6.4.........8.647..3.9.....27",
    ),
    (
        "5.4 hidden quad",
        "..724..9....6...186.....4..47...1.2.8....6.3....52.9....3..5...19.83.....5.......",
    ),
    (
        "5.7 bivalue universal grave",
        ".7.8...4.6.....78...91..3.62.7...........62......2..57.14.5....73...4.6...5..8...",
    ),
    (
        "6.5 simple chain",
        ".2.897...5..2.........518..16...85..9.8.1.7..7.25....8..478..96......1.4.....425.",
    ),
    (
        "6.6 simple chain",
        "....9.......76.84....8.39...96....7123.........1..72...13..2..7.6.9........1..3.5",
    ),
    (
        "7.1 simple chain",
        "1......98...1.5..4..2.4..6..3..2.5....97...2..4.....1....9..4..4.5.82..192.....5.",
    ),
    (
        "7.1 simple chain",
        "9......8..3.4..7.......6.91.7.96524....2..8....41.7....4.53..7.7.36..1.8..6....3.",
    ),
    (
        "7.2 simple chain",
        ".....3..4...85..16...2...8..84..9..3.5.....7.7..5.18.......2....39.6..2.26.4....1",
    ),
    (
        "7.2 simple chain",
        "....81.....84..2...9..3..5..3......47.9....151......67.4.........3.45.9....162...",
    ),
    (
        "7.2 simple chain",
        "584......7..2.....6..537.8..914.32....3.5..9...79.1......6....9..6.2...1......67.",
    ),
    (
        "7.3 simple chain",
        "6....5......91.2.7...7...3..61..9..3.9..7..4.8..3..91..3...1.74..4.973...5.8..1..",
    ),
    (
        "8.3 multiple chains",
        "....67.85.69..12...7...........829..2..1.....45.3......3.2....65.......97.....51.",
    ),
    (
        "9.0 dynamic chains",
        "..319.6.7..7..2.3.65..7....3......5.9.8.....6.2...93..7....4.6..3.2..4..8...3....",
    ),
    // Arto Inkala's puzzle of 2012.
    (
        "10.0+ nested chains",
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    ),
];

fn steps(puzzle: &Puzzle) -> RatingSteps {
    RatingSteps::new(&Problem::new(puzzle), None, Budget::new())
}

fn sound_steps(puzzle: &Puzzle) -> Vec<RatingStep> {
    let [solution] = &Case::from_puzzle(puzzle).solutions_up_to(2)[..] else { panic!("{puzzle}") };
    let at = |cell: Cell| Digit::new(solution[puzzle.shape().index(cell)]).unwrap();
    let check = |step: &RatingStep| {
        assert_eq!(step.placed.is_some(), step.removed.is_empty(), "{step}");
        assert!(step.placed.is_none_or(|(cell, digit)| at(cell) == digit), "{step}");
        assert!(step.removed.iter().all(|&(cell, lost)| !lost.contains(at(cell))), "{step}");
    };
    steps(puzzle).map(Result::unwrap).inspect(check).collect()
}

#[test]
fn every_technique_agrees_with_the_solution() {
    let used =
        EXAMPLES.iter().flat_map(|(_, text)| sound_steps(&text.parse().unwrap())).collect_vec();
    for technique in &TECHNIQUES {
        assert!(used.iter().any(|step| step.technique == technique.name), "{}", technique.name);
    }
    let kind = |step: &RatingStep| {
        (step.technique, step.to_string().rsplit_once('(').map(|(_, kind)| kind.to_owned()))
    };
    let sentences =
        used.iter().sorted_by_key(|step| step.rating).unique_by(|step| kind(step)).join("\n");
    insta::with_settings!({ snapshot_path => "../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("rating_sentences", sentences);
    });
}

#[test]
fn the_rating_is_that_of_the_hardest_step() {
    for (expected, text) in EXAMPLES {
        assert_eq!(steps(&text.parse().unwrap()).rated().unwrap().to_string(), expected);
    }
}

#[test]
fn the_least_values_never_fall() {
    assert!(TECHNIQUES.is_sorted_by_key(|technique| technique.least));
}
