//! Symmetry, against a list of every move.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{
    Budget, Classes, Count, Error, Grid, Move, Puzzle, Shape, Shard, Solver, Span, enumerate,
};

use crate::support::oracle::{Case, flat};
use crate::support::{HARD_MARKS, TRICK};

/// A box of one row is no box.
const SMALL_BOXES: [(usize, usize); 5] = [(2, 2), (2, 3), (3, 2), (1, 3), (1, 4)];

fn empty(box_rows: usize, box_columns: usize) -> Puzzle {
    Case::planted(box_rows, box_columns, usize::MAX, 0).puzzle()
}

/// For each cell of an image, the cell that it comes from.
pub fn cell_maps(shape: Shape) -> Vec<Vec<usize>> {
    let side = shape.side();
    let orders = |size: usize| {
        let keeps_groups = |order: &Vec<usize>| {
            order.chunks(size).all(|group| group.iter().map(|line| line / size).all_equal())
        };
        (0..side).permutations(side).filter(keeps_groups).collect_vec()
    };
    let height = if shape.has_boxes() { shape.box_rows() } else { side };
    let turns = if height == shape.box_columns() { 2 } else { 1 };
    let map = |(rows, columns, turn): (Vec<usize>, Vec<usize>, usize)| {
        iproduct!(rows, columns)
            .map(|(row, column)| [row * side + column, column * side + row][turn])
            .collect()
    };
    iproduct!(orders(height), orders(shape.box_columns()), 0..turns).map(map).collect()
}

/// The digits are named as they first appear.
pub fn least_image(numbers: &[u8], map: &[usize]) -> Vec<u8> {
    let (mut names, mut count) = ([0; 17], 0);
    let name = |&cell: &usize| {
        let number = usize::from(numbers[cell]);
        if number != 0 && names[number] == 0 {
            count += 1;
            names[number] = count;
        }
        names[number]
    };
    map.iter().map(name).collect()
}

/// Any number of givens, which in some cases clash.
fn puzzles(box_rows: usize, box_columns: usize) -> impl Iterator<Item = Puzzle> {
    let area = (box_rows * box_columns).pow(2);
    (0..=area).map(move |blanks| {
        let mut puzzle = Case::planted(box_rows, box_columns, blanks, blanks as u64).puzzle();
        let first = puzzle.givens().next().map(|(_, digit)| digit);
        for cell in puzzle.shape().cells().step_by(2).take(if blanks % 4 == 1 { 4 } else { 0 }) {
            puzzle.set(cell, first);
        }
        puzzle
    })
}

fn distinct(puzzle: &Puzzle, span: Span) -> impl Iterator<Item = Grid> + use<> {
    Solver::new().enumerate_span(puzzle, &span.distinct(true)).unwrap()
}

fn count_distinct(puzzle: &Puzzle) -> Count {
    Solver::new().count_span(puzzle, &Span::new().distinct(true)).unwrap()
}

#[test]
fn the_form_is_the_least_image() {
    for (box_rows, box_columns) in SMALL_BOXES {
        let maps = cell_maps(empty(box_rows, box_columns).shape());
        for puzzle in puzzles(box_rows, box_columns) {
            let least = maps.iter().map(|map| least_image(puzzle.as_slice(), map)).min_set();
            let canonical = Solver::new().canonical(&puzzle).unwrap();
            assert_eq!(canonical.form().as_slice(), least[0], "{puzzle}");
            assert_eq!(canonical.automorphism_count(), least.len() as u128, "{puzzle}");
            assert_eq!(&canonical.reached_by().apply(&puzzle).unwrap(), canonical.form());
        }
    }
}

#[test]
fn large_puzzles_have_one_form_in_any_disguise() {
    let (solver, rng) = (Solver::new(), &mut ChaCha8Rng::seed_from_u64(1));
    for (box_rows, box_columns) in [(3, 3), (2, 5), (4, 3), (4, 4), (1, 8)] {
        for puzzle in puzzles(box_rows, box_columns).step_by(box_rows * box_columns + 5) {
            let disguised = Move::random(puzzle.shape(), rng).apply(&puzzle).unwrap();
            let [a, b] = [&puzzle, &disguised].map(|puzzle| solver.canonical(puzzle).unwrap());
            assert_eq!((a.form(), a.automorphism_count()), (b.form(), b.automorphism_count()));
            assert_eq!(
                a.reached_by().then(&b.reached_by().inverse()).apply(&puzzle).unwrap(),
                disguised
            );
        }
    }
}

#[test]
fn known_numbers_of_automorphisms() {
    let automorphisms =
        |puzzle: &Puzzle| Solver::new().canonical(puzzle).unwrap().automorphism_count();
    let most = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
    assert_eq!(automorphisms(&most.parse().unwrap()), 648);
    assert_eq!(automorphisms(&empty(3, 3)), 2 * 6u128.pow(8));
    assert_eq!(automorphisms(&empty(4, 4)), 2 * 24u128.pow(10));
}

#[test]
fn moves_compose_invert_and_keep_solutions() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for (box_rows, box_columns) in [(3, 3), (2, 3), (1, 5), (5, 5)] {
        let puzzle = Case::random(box_rows, box_columns, 20, 3).puzzle();
        for _ in 0..10 {
            let [a, b] = [(); 2].map(|()| Move::random(puzzle.shape(), rng));
            let image = a.apply(&puzzle).unwrap();
            assert_eq!(a.then(&b).apply(&puzzle).unwrap(), b.apply(&image).unwrap());
            assert_eq!(a.then(&a.inverse()), Move::identity(puzzle.shape()));
            let solutions = enumerate(&puzzle).map(|grid| a.apply_to_grid(&grid)).sorted();
            assert!(solutions.eq(enumerate(&image).sorted()));
        }
    }
}

#[test]
fn every_move_is_as_likely() {
    let (shape, rng) = (Shape::new(2, 2).unwrap(), &mut ChaCha8Rng::seed_from_u64(3));
    let (moves, each) = (cell_maps(shape).len() * 24, 30);
    let seen = (0..each * moves).map(|_| Move::random(shape, rng)).counts();
    let chi_squared: f64 =
        seen.values().map(|&n| n.abs_diff(each).pow(2) as f64 / each as f64).sum();
    assert_eq!(seen.len(), moves);
    assert!((0.9..1.1).contains(&(chi_squared / moves as f64)), "{chi_squared}");
}

#[test]
fn classes_tell_puzzles_apart_exactly() {
    let (solver, rng) = (Solver::new(), &mut ChaCha8Rng::seed_from_u64(4));
    let (mut classes, mut forms) = (Classes::new(), Vec::new());
    for puzzle in
        [(3, 3), (2, 3), (3, 2)].into_iter().flat_map(|(rows, columns)| puzzles(rows, columns))
    {
        let canonical = solver.canonical(&puzzle).unwrap();
        assert_eq!(classes.insert(&canonical), !forms.contains(canonical.form()));
        let disguised = Move::random(puzzle.shape(), rng).apply(&puzzle).unwrap();
        assert!(classes.contains(&solver.canonical(&disguised).unwrap()));
        forms.push(canonical.form().clone());
    }
    assert_eq!(classes.len(), forms.iter().unique().count());
}

/// Two solutions are alike if some map takes both the puzzle and one of them to the other, under one renaming.
fn least_of_each_class(puzzle: &Puzzle, maps: &[Vec<usize>]) -> Vec<Vec<u8>> {
    let (givens, area) = (puzzle.as_slice(), puzzle.shape().area());
    let own = least_image(givens, &maps[0]);
    let keeping = maps.iter().filter(|map| least_image(givens, map) == own);
    let twice = keeping
        .map(|map| map.iter().copied().chain(map.iter().map(|cell| area + cell)).collect_vec())
        .collect_vec();
    let mut firsts = HashMap::new();
    for grid in Case::from_puzzle(puzzle).solutions() {
        let both = [givens, &grid].concat();
        firsts.entry(twice.iter().map(|map| least_image(&both, map)).min()).or_insert(grid);
    }
    firsts.into_values().sorted().collect()
}

#[test]
fn distinct_solutions_are_the_least_of_their_classes() {
    let symmetric = [
        ((2, 3), "123456456123........................"),
        ((2, 3), "123...456......123...456............"),
        ((2, 3), "1......2......3......4......5......6"),
        ((2, 3), "12....34......12....34......12....34"),
        ((3, 2), "123456345612561234.................."),
        ((3, 2), "......123456............214365......"),
        ((3, 2), "12....34....56......21....43....65.."),
    ];
    let symmetric = symmetric.map(|((box_rows, box_columns), line)| {
        let numbers = line.bytes().map(|byte| byte.saturating_sub(b'0')).collect_vec();
        Puzzle::from_slice(Shape::new(box_rows, box_columns).unwrap(), &numbers).unwrap()
    });
    for puzzle in puzzles(2, 2).chain(puzzles(1, 3)).chain(puzzles(1, 4)).chain(symmetric) {
        let least = least_of_each_class(&puzzle, &cell_maps(puzzle.shape()));
        assert_eq!(distinct(&puzzle, Span::new()).map(flat).collect_vec(), least, "{puzzle}");
        assert_eq!(count_distinct(&puzzle), Count::Exact(least.len() as u128), "{puzzle}");
    }
}

#[test]
fn the_lemma_agrees_with_the_walk() {
    let lines = [
        format!("{:.<36}", "1"),
        format!("{:.<36}", "12.....3"),
        format!("{:.>36}", "1..2"),
        format!("{:.<64}", "12345678567812342143658765872143"),
        format!("{:.<81}", "123456789456789123789123456231564897564897231"),
    ];
    for puzzle in lines.map(|line| line.parse::<Puzzle>().unwrap()) {
        let walked = distinct(&puzzle, Span::new()).count() as u128;
        assert_eq!(count_distinct(&puzzle), Count::Exact(walked), "{puzzle}");
    }
}

#[test]
fn published_numbers_of_essentially_different_grids() {
    for ((box_rows, box_columns), count) in
        [((2, 2), 2), ((2, 3), 49), ((3, 2), 49), ((1, 5), 2), ((1, 6), 17)]
    {
        let empty = empty(box_rows, box_columns);
        assert_eq!(count_distinct(&empty), Count::Exact(count));
        assert_eq!(distinct(&empty, Span::new()).count() as u128, count);
    }
}

#[test]
fn essentially_different_grids_are_the_forms_of_all_grids() {
    let (solver, rng) = (Solver::new(), &mut ChaCha8Rng::seed_from_u64(5));
    let form = |grid: &Grid| solver.canonical(&grid.clone().into()).unwrap();
    for empty in [empty(2, 4), empty(4, 2), empty(3, 3)] {
        let sampler = solver.sampler(&empty).unwrap().unwrap();
        for grid in (0..3).map(|_| sampler.draw(rng).unwrap()) {
            let start = form(&grid).reached_by().apply_to_grid(&grid);
            let listed = distinct(&empty, Span::new().after(start.clone())).take(30).collect_vec();
            let all = solver.enumerate_span(&empty, &Span::new().after(start)).unwrap();
            let near = all.take(2000).collect_vec();
            let least = near.iter().filter(|grid| form(grid).form().as_slice() == grid.as_slice());
            assert!(least.take(30).eq(listed.iter().take_while(|&grid| Some(grid) <= near.last())));
            assert!(listed.iter().all(|grid| form(grid).form().as_slice() == grid.as_slice()));
        }
    }
}

#[test]
fn parts_of_the_distinct_solutions_join_up() {
    let one_clue = format!("{:.<36}", ".......2").parse().unwrap();
    for puzzle in [empty(2, 2), empty(2, 3), empty(3, 2), empty(1, 6), one_clue] {
        let all = distinct(&puzzle, Span::new()).collect_vec();
        for count in [2, 7] {
            let shards =
                (1..=count).map(|number| Span::new().shard(Shard::new(number, count).unwrap()));
            assert_eq!(shards.flat_map(|span| distinct(&puzzle, span)).collect_vec(), all);
        }
        assert_eq!(distinct(&puzzle, Span::new().skip(1)).collect_vec(), all[1..]);
        // Most of these are not among them.
        for grid in enumerate(&puzzle).step_by(13).take(8) {
            let later = all.iter().filter(|&other| *other > grid).cloned();
            assert!(distinct(&puzzle, Span::new().after(grid.clone())).eq(later));
        }
    }
}

#[test]
fn what_moves_would_not_keep_is_refused() {
    let (solver, span) = (Solver::new(), Span::new().distinct(true));
    let errors = |puzzle: &Puzzle| {
        [
            solver.canonical(puzzle).err(),
            solver.enumerate_span(puzzle, &span).err(),
            solver.count_span(puzzle, &span).err(),
        ]
    };
    let variant =
        TRICK.parse::<Puzzle>().unwrap().with_rules(["diagonal".parse().unwrap()]).unwrap();
    let any_move = Move::random(Shape::CLASSIC, &mut solver.rng(1));
    assert!(matches!(any_move.apply(&variant), Err(Error::HasRules)));
    let caged = empty(4, 4).with_rules(["cage 3 r1c1 r1c2".parse().unwrap()]).unwrap();
    assert!(errors(&caged).iter().all(|error| matches!(error, Some(Error::RulesTooSymmetric))));
    assert!(
        errors(&HARD_MARKS.parse().unwrap())
            .iter()
            .all(|error| matches!(error, Some(Error::HasMarks)))
    );
    assert!(
        errors(&empty(5, 5))
            .iter()
            .all(|error| matches!(error, Some(Error::SideTooLarge { max_side: 16, .. })))
    );
    assert!(matches!(
        errors(&empty(4, 4)),
        [None, Some(Error::TooSymmetric), Some(Error::TooSymmetric)]
    ));
}

#[test]
fn a_limit_spares_the_rest_of_the_lemma() {
    let solver = Solver::new().budget(Budget::new().steps(100_000_000));
    let count = solver.count_span_up_to(&empty(3, 3), &Span::new().distinct(true), 1_000_000);
    assert_eq!(count.unwrap(), Count::Limited(1_000_000));
}

#[test]
fn a_budget_ends_the_search_among_moves() {
    let hurried = Solver::new().budget(Budget::new().steps(100));
    assert!(matches!(
        hurried.canonical(&Case::planted(4, 4, 0, 1).puzzle()),
        Err(Error::OutOfBudget)
    ));
    let count = Solver::new()
        .budget(Budget::new().steps(100_000))
        .count_span(&empty(2, 4), &Span::new().distinct(true));
    assert!(matches!(count, Ok(Count::Interrupted(..1_673_187))), "{count:?}");
}
