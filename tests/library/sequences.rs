use itertools::Itertools;
use proptest::prelude::*;
use sudoku_chain::{
    Budget, Count, Engine, Error, Order, Puzzle, Shape, Solver, Span, Step, enumerate,
};

use crate::support::oracle::{Case, flat};
use crate::support::{HARD_MARKS, IMPOSSIBLE, TRICK, WITH_125, seeded, snapshot};

/// Every way to get the lexicographic sequence.
pub fn lex_solvers() -> [Solver; 4] {
    let lex = Solver::new().order(Order::Lex);
    [
        lex.clone().engine(Engine::Plain),
        lex.clone().engine(Engine::Relay),
        lex.clone().last_band_as_block(false),
        lex,
    ]
}

/// Random puzzles of several shapes, with few enough solutions to list.
pub fn cases() -> impl Strategy<Value = Case> {
    let kinds = prop_oneof![
        (Just((2, 2)), 0..=16usize),
        (Just((1, 5)), 8..=19usize),
        (Just((1, 9)), 20..=42usize),
        (Just((2, 3)), 15..=27usize),
        (Just((3, 2)), 15..=27usize),
        (Just((2, 4)), 25..=42usize),
        (Just((3, 3)), 0..=54usize),
        (Just((3, 3)), 48..=55usize),
    ];
    (kinds, any::<u64>())
        .prop_map(|(((rows, columns), blanks), seed)| Case::random(rows, columns, blanks, seed))
}

#[test]
fn every_engine_gives_the_recorded_sequences() {
    let sequences = [
        ("trick", TRICK.parse().unwrap(), 3),
        ("empty_9x9_start", Puzzle::empty(Shape::CLASSIC), 250),
        ("all_4x4", Puzzle::empty(Shape::new(2, 2).unwrap()), 289),
        ("a_6x6", "12345645612323....5.....3.....6.....".parse().unwrap(), 1000),
        ("with_125_solutions", WITH_125.parse().unwrap(), 126),
    ];
    for (name, puzzle, most) in sequences {
        let text = |solver: &Solver| solver.enumerate(&puzzle).unwrap().take(most).join("\n");
        snapshot(name, &lex_solvers().iter().map(text).all_equal_value().unwrap());
    }
}

#[test]
fn the_iterator_is_fused() {
    let mut solutions = enumerate(TRICK.parse::<Puzzle>().unwrap());
    assert_eq!(solutions.by_ref().count(), 2);
    assert_eq!((solutions.next(), solutions.next()), (None, None));
}

#[test]
fn a_clone_goes_on_from_the_same_place_in_any_order() {
    let puzzle: Puzzle = WITH_125.parse().unwrap();
    let solvers = [Order::Lex, Order::Any, Order::Random].map(|order| Solver::new().order(order));
    for (solver, taken) in solvers.iter().cartesian_product([0, 1, 60, 125, 126]) {
        let mut solutions = solver.enumerate(&puzzle).unwrap();
        solutions.by_ref().take(taken).for_each(drop);
        let copy = solutions.clone();
        assert_eq!(copy.clone().count(), 125usize.saturating_sub(taken));
        assert_eq!(copy.clone().collect_vec(), solutions.collect_vec());
    }
    let blank = Puzzle::empty(Shape::new(2, 3).unwrap());
    let mut distinct = Solver::new().enumerate_span(&blank, &Span::new().distinct(true)).unwrap();
    distinct.nth(9);
    assert!(matches!(distinct.try_bookmark(), Err(Error::NoBookmark)));
    assert_eq!(distinct.clone().collect_vec(), distinct.collect_vec());
}

#[test]
fn the_relay_refuses_large_grids() {
    let relay = Solver::new().engine(Engine::Relay);
    assert!(relay.enumerate(&Puzzle::empty(Shape::new(4, 4).unwrap())).is_err());
}

#[test]
fn awkward_puzzles_take_few_steps() {
    let sparse =
        ".....6....59.....82....8....45........3........6..3.54...325..6..................";
    for order in [Order::Lex, Order::Any] {
        let first = |line: &str| {
            let mut solutions =
                Solver::new().order(order).enumerate(&line.parse().unwrap()).unwrap();
            solutions.next_within(&mut Budget::new().steps(20_000)).unwrap()
        };
        assert_eq!(first(IMPOSSIBLE), Step::Finished);
        assert!(matches!(first(sparse), Step::Found(_)));
    }
}

#[test]
fn the_last_rows_as_a_block_give_the_sequence_of_links() {
    let shapes = [
        (1, 2),
        (1, 3),
        (2, 2),
        (3, 2),
        (2, 4),
        (1, 8),
        (3, 3),
        (2, 5),
        (1, 11),
        (4, 3),
        (3, 5),
        (4, 4),
    ];
    for ((rows, columns), seed) in shapes.into_iter().cartesian_product(0..6) {
        let side = rows * columns;
        let mut case = Case::planted(rows, columns, seed as usize % 4, seed);
        let start = side * side.saturating_sub(2 + seed as usize % 2);
        case.allowed[start..].fill((1..=side as u8).collect());
        if seed > 3 {
            case.allowed[side * side - 2].remove(seed as usize % side);
        }
        for order in [Order::Lex, Order::Any] {
            let [blocked, linked] = [true, false].map(|is_allowed| {
                let solver = Solver::new().order(order).last_band_as_block(is_allowed);
                solver.enumerate(&case.puzzle()).unwrap().take(400).map(flat).collect_vec()
            });
            assert!(blocked.iter().all(|grid| case.is_solved_by(grid)));
            assert!(seed > 3 || !blocked.is_empty());
            assert_eq!(blocked, linked, "{rows}×{columns}, seed {seed}");
        }
    }
}

#[test]
fn hard_pencil_marks_take_little_more_than_one_search() {
    let puzzle: Puzzle = HARD_MARKS.parse().unwrap();
    for order in [Order::Lex, Order::Any] {
        let mut solutions = Solver::new().order(order).enumerate(&puzzle).unwrap();
        let mut budget = Budget::new().steps(150_000);
        let [first, second] = [(); 2].map(|()| solutions.next_within(&mut budget).unwrap());
        assert!(matches!(first, Step::Found(grid) if puzzle.is_solved_by(&grid)));
        assert_eq!(second, Step::Finished);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_engine_agrees_with_the_oracle(case in cases()) {
        let (puzzle, expected) = (case.puzzle(), case.solutions());
        for solver in lex_solvers() {
            prop_assert_eq!(&solver.enumerate(&puzzle).unwrap().map(flat).collect_vec(), &expected);
            prop_assert_eq!(solver.count(&puzzle).unwrap(), Count::Exact(expected.len() as u128));
        }
        let any = Solver::new().order(Order::Any).enumerate(&puzzle).unwrap().collect_vec();
        prop_assert_eq!(&Solver::new().solve(&puzzle).unwrap(), &any.first().cloned());
        prop_assert_eq!(any.into_iter().map(flat).sorted().collect_vec(), expected);
    }

    #[test]
    fn a_block_keeps_to_the_marks_of_the_last_band(seed: u64, blanks in 0..30usize, marks in prop::collection::vec((54..81usize, 1..=9u8), 0..12)) {
        let mut case = Case::planted(3, 3, blanks, seed);
        case.allowed[54..].fill((1..=9).collect());
        for (cell, digit) in marks {
            case.allowed[cell].retain(|&allowed| allowed != digit);
        }
        let [.., linked, blocked] = lex_solvers().map(|solver| solver.enumerate(&case.puzzle()).unwrap().take(3000).collect_vec());
        prop_assert!(blocked.iter().all(|grid| case.is_solved_by(&flat(grid.clone()))));
        prop_assert_eq!(blocked, linked);
    }
}
