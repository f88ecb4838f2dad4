//! Symmetry under rules, against a list of every move.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{Classes, Count, Digit, Error, Puzzle, Shard, Solver, Span, enumerate};

use crate::rule_questions::blank;
use crate::support::rules::{random_rule, square_names};
use crate::symmetry::{cell_maps, least_image};

/// The side, the rules, and whether digits are renamed.
const CASES: [(usize, &[&str], bool); 7] = [
    (4, &["thermo r1c1 r1c2"], false),
    (4, &["cage 5 r1c1 r2c3"], false),
    (4, &["arrow r1c1 r1c2 r2c1"], false),
    (4, &["between r1c1 r2c3 r4c4"], false),
    (6, &["diagonal"], true),
    (6, &["anti-knight"], true),
    (6, &["anti-knight", "difference 1 r1c3 r1c4"], false),
];

/// The maps that take solutions to solutions, and cells that must differ to such cells. In these cases they are
/// the ones that keep the rules.
fn keeping_maps(blank: &Puzzle) -> Vec<Vec<usize>> {
    let grids = enumerate(blank).map(|grid| grid.as_slice().to_vec()).collect_vec();
    let cells = blank.shape().cells().collect_vec();
    let must_differ = |&(a, b): &(usize, usize)| {
        let mut pair = blank.clone();
        [a, b].into_iter().for_each(|index| pair.set(cells[index], Digit::new(1)));
        pair.clash().is_some() || pair.breach().is_some()
    };
    let differing = (0..cells.len()).tuple_combinations().filter(must_differ).collect_vec();
    let keeps = |map: &Vec<usize>| {
        differing.iter().all(|&(a, b)| must_differ(&(map[a], map[b])))
            && grids.iter().all(|grid| grids.binary_search(&image(grid, map, false)).is_ok())
    };
    cell_maps(blank.shape()).into_iter().filter(keeps).collect()
}

fn image(numbers: &[u8], map: &[usize], renames: bool) -> Vec<u8> {
    if renames {
        least_image(numbers, map)
    } else {
        map.iter().map(|&cell| numbers[cell]).collect()
    }
}

#[test]
fn distinct_solutions_are_the_least_under_the_moves_that_keep_the_rules() {
    let solver = Solver::new();
    let span = Span::new().distinct(true);
    for (side, rules, renames) in CASES {
        let puzzle = blank(side, rules);
        let maps = keeping_maps(&puzzle);
        assert_eq!(
            solver.canonical(&puzzle).unwrap().automorphism_count(),
            maps.len() as u128,
            "{rules:?}"
        );
        let least =
            |numbers: &[u8]| maps.iter().map(|map| image(numbers, map, renames)).min().unwrap();
        let forms =
            enumerate(&puzzle).map(|grid| least(grid.as_slice())).sorted().dedup().collect_vec();
        let within = |span: &Span| {
            solver.enumerate_span(&puzzle, span).unwrap().map(|grid| grid.as_slice().to_vec())
        };
        assert_eq!(within(&span).collect_vec(), forms, "{rules:?}");
        let shard = |number| within(&span.clone().shard(Shard::new(number, 3).unwrap()));
        assert_eq!((1..=3).flat_map(shard).collect_vec(), forms, "{rules:?}");
        assert_eq!(solver.count_span(&puzzle, &span).unwrap(), Count::Exact(forms.len() as u128));

        let mut draft = puzzle.clone();
        let grid = enumerate(&puzzle).last().unwrap();
        puzzle.shape().cells().step_by(5).for_each(|cell| draft.set(cell, Some(grid.digit(cell))));
        let canonical = solver.canonical(&draft).unwrap();
        assert_eq!(canonical.form().as_slice(), least(draft.as_slice()), "{rules:?}");
        assert_eq!(&canonical.reached_by().apply(&draft).unwrap(), canonical.form());
    }
}

/// The kinds whose symmetries are not sought.
const UNKNOWN: [&str; 6] = ["all-of", "any-of", "connected", "full-rank", "tied-rank", "no-ties"];

#[test]
fn a_shuffle_keeps_the_count_and_the_form_under_any_rule() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let solver = Solver::new();
    let mut moved = 0;
    for (name, _) in square_names().into_iter().cartesian_product(0..6) {
        let Ok(mut puzzle) = blank(4, &[]).with_rules([random_rule(name, 4, rng)]) else {
            continue;
        };
        let Some(grid) = enumerate(&puzzle).choose(rng) else { continue };
        for cell in puzzle.shape().cells().sample(rng, 3) {
            puzzle.set(cell, Some(grid.digit(cell)));
        }
        let disguised = match solver.shuffle(&puzzle, rng) {
            Err(Error::UnknownSymmetry) if UNKNOWN.contains(&name) => continue,
            outcome => outcome.unwrap(),
        };
        assert_eq!(solver.count(&disguised).unwrap(), solver.count(&puzzle).unwrap(), "{puzzle}");
        let [form, other] = [&puzzle, &disguised].map(|each| solver.canonical(each).unwrap());
        assert_eq!(form.form(), other.form());
        moved += usize::from(disguised != puzzle);
    }
    assert!(moved > 60, "only {moved} were changed");
}

#[test]
fn classes_tell_rules_apart_but_not_their_spellings() {
    let mut classes = Classes::new();
    let mut is_new = |rules| classes.insert(&Solver::new().canonical(&blank(9, rules)).unwrap());
    assert!(is_new(&[]));
    assert!(is_new(&["diagonal", "cage 9 r1c2 r1c3"]));
    assert!(is_new(&["diagonal", "cage 8 r1c2 r1c3"]));
    assert!(!is_new(&["cage 9 r1c3 r1c2", "anti-diagonal", "main-diagonal"]));
}
