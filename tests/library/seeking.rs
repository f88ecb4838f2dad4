use itertools::Itertools;
use proptest::prelude::*;
use sudoku_chain::{
    Bookmark, Budget, Count, Error, Grid, Order, Puzzle, Shape, Shard, Solver, Span, enumerate,
};

use crate::sequences::{cases, lex_solvers};
use crate::support::oracle::Case;
use crate::support::{TRICK, UNIQUE, WITH_847, seeded};

const ALL_GRIDS: u128 = 6_670_903_752_021_072_936_960;

fn empty() -> Puzzle {
    Puzzle::empty(Shape::CLASSIC)
}

fn shards(puzzle: &Puzzle, count: u32) -> Vec<Vec<Grid>> {
    let spans = (1..=count).map(|number| Span::new().shard(Shard::new(number, count).unwrap()));
    spans.map(|span| Solver::new().enumerate_span(puzzle, &span).unwrap().collect()).collect()
}

/// Puzzles with too many solutions to walk past, and their sequences.
fn long_sequences() -> impl Iterator<Item = (Puzzle, Vec<Grid>)> {
    let cases = [(3, 3, 61), (2, 4, 48)].into_iter().flat_map(|(rows, columns, blanks)| {
        let puzzles = (0..).map(move |seed| Case::random(rows, columns, blanks, seed).puzzle());
        let listed = puzzles.map(|puzzle| (enumerate(&puzzle).take(400_000).collect_vec(), puzzle));
        listed.filter(|(all, _)| (150_000..400_000).contains(&all.len())).take(2)
    });
    cases.map(|(all, puzzle)| (puzzle, all))
}

#[test]
fn counts_indices_and_jumps_agree_with_a_walk() {
    for (puzzle, all) in long_sequences() {
        let (solver, length) = (Solver::new(), all.len());
        for threads in [1, 3] {
            assert_eq!(
                solver.clone().threads(threads).count(&puzzle).unwrap(),
                Count::Exact(length as u128)
            );
        }
        assert_eq!(solver.count_up_to(&puzzle, 99_999).unwrap(), Count::Limited(99_999));
        for index in [0, length / 3, length - 1, length] {
            assert_eq!(
                solver.solution_at(&puzzle, index as u128).unwrap().as_ref(),
                all.get(index)
            );
        }
        for index in [0, length / 3, length - 1] {
            assert_eq!(solver.rank(&puzzle, &all[index]).unwrap(), index as u128);
        }
        assert!(
            enumerate(&puzzle).skip(5).step_by(140_000).eq(all
                .iter()
                .skip(5)
                .step_by(140_000)
                .cloned())
        );
        assert_eq!(enumerate(&puzzle).skip(777).count(), length - 777);
        assert_eq!(
            solver.clone().order(Order::Any).enumerate(&puzzle).unwrap().skip(7).count(),
            length - 7
        );

        let shards = shards(&puzzle, 3);
        let middle = Span::new().shard("2/3".parse().unwrap());
        assert_eq!(solver.enumerate_span(&puzzle, &middle).unwrap().count(), shards[1].len());
        assert!(shards.concat() == all);
    }
}

/// Bertram Felgenhauer and Frazer Jarvis published the total, and the figures for these bands.
#[test]
fn skipping_takes_no_more_steps_than_walking() {
    let (solver, puzzle) =
        (Solver::new().order(Order::Lex), Puzzle::empty(Shape::new(4, 4).unwrap()));
    let mut walk = solver.clone().keep_stats(true).enumerate(&puzzle).unwrap();
    let expected = std::iter::from_fn(|| walk.next()).nth(20_000);
    let budget = Budget::new().steps(walk.stats().unwrap().steps * 3 / 2);
    assert_eq!(solver.budget(budget).solution_at(&puzzle, 20_000).unwrap(), expected);
}

#[test]
fn far_jumps_without_band_counting_agree_with_a_walk() {
    let (solver, blank) = (Solver::new(), Puzzle::empty(Shape::new(2, 3).unwrap()));
    for puzzle in [blank.with_rules(["anti-king".parse().unwrap()]).unwrap(), blank] {
        let walked = enumerate(&puzzle).take(130_000).collect_vec();
        for index in [30_000, 77_777, 129_999] {
            assert_eq!(
                solver.solution_at(&puzzle, index as u128).unwrap().as_ref(),
                walked.get(index)
            );
        }
        assert_eq!(enumerate(&puzzle).skip(9).nth(100_000).as_ref(), walked.get(100_009));
    }
}

#[test]
fn published_counts() {
    assert_eq!(Solver::new().count(&empty()).unwrap(), Count::Exact(ALL_GRIDS));
    for (band, completions) in
        [("123456789456789123789123456", 108_374_976), ("123456789457189236689237145", 97_685_328)]
    {
        let puzzle = format!("{band:.<81}").parse().unwrap();
        assert_eq!(Solver::new().count(&puzzle).unwrap(), Count::Exact(72 * completions));
    }
    // Latin squares, after McKay and Wanless. At side 9 no short cut for boxes may step in.
    let latin = |side| Puzzle::empty(Shape::without_boxes(side).unwrap());
    assert_eq!(Solver::new().count(&latin(5)).unwrap(), Count::Exact(161_280));
    let estimate = Solver::new().estimate(&latin(9)).unwrap();
    assert!((estimate.log10() - 5.524_751_496e27f64.log10()).abs() < 0.05, "{estimate}");
    let six = Puzzle::empty(Shape::new(2, 3).unwrap());
    assert_eq!(Solver::new().count(&six).unwrap(), Count::Exact(28_200_960));
}

#[test]
fn the_empty_grid_s_sequence_is_its_own_mirror_image() {
    let (solver, index) = (Solver::new(), 1_234_567_890_123_456_789_012);
    let grid = solver.solution_at(&empty(), index).unwrap().unwrap();
    let mirror =
        grid.rows().map(|row| row.iter().map(|digit| 10 - digit).collect_vec()).collect_vec();
    assert_eq!(
        solver.rank(&empty(), &Grid::from_rows(&mirror).unwrap()).unwrap(),
        ALL_GRIDS - 1 - index
    );
}

#[test]
#[should_panic(expected = "past usize")]
fn the_iterator_s_count_does_not_wrap() {
    enumerate(empty()).count();
}

#[test]
fn a_partial_count_is_never_final() {
    let sparse =
        format!("{:.<81}", "1............4............7...2............5...8").parse().unwrap();
    for puzzle in [sparse, empty(), Puzzle::empty(Shape::with_side(12).unwrap())] {
        let solver = Solver::new().budget(Budget::new().steps(50_000));
        assert!(matches!(solver.count(&puzzle), Ok(Count::Interrupted(1..))));
        assert!(matches!(solver.solution_at(&puzzle, 1 << 50), Err(Error::OutOfBudget)));
    }
}

#[test]
fn a_shard_is_counted_as_it_is_enumerated_under_pencil_marks() {
    let solver = Solver::new();
    let puzzle = solver.candidates(&WITH_847.parse().unwrap()).unwrap().unwrap();
    assert!(puzzle.has_marks());
    for (number, grids) in (1..).zip(shards(&puzzle, 7)) {
        let shard = Span::new().shard(Shard::new(number, 7).unwrap());
        assert_eq!(grids.len(), 847 / 7);
        assert_eq!(solver.count_span(&puzzle, &shard).unwrap(), Count::Exact(121));
        let rest = shard.after(grids[20].clone());
        assert_eq!(solver.count_span(&puzzle, &rest).unwrap(), Count::Exact(100));
    }
}

#[test]
fn a_foreign_grid_is_refused() {
    let (puzzle, foreign) =
        (TRICK.parse().unwrap(), enumerate(UNIQUE.parse::<Puzzle>().unwrap()).next().unwrap());
    assert!(matches!(Solver::new().rank(&puzzle, &foreign), Err(Error::NotASolution)));
    assert!(Solver::new().enumerate_span(&puzzle, &Span::new().after(foreign)).is_err());
}

#[test]
fn a_bookmark_needs_the_lex_order_and_its_own_puzzle() {
    assert_eq!(Solver::new().order(Order::Any).enumerate(&empty()).unwrap().bookmark(), None);
    let mut solutions = enumerate(TRICK.parse::<Puzzle>().unwrap());
    solutions.next();
    let saved = solutions.bookmark().unwrap().to_string();
    assert!(saved.replacen("[[1,9,", "[[9,1,", 1).parse::<Bookmark>().is_err());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_bookmark_carries_on_from_anywhere(case in cases(), taken in 0..40usize, steps in 0..30u64) {
        let span = Span::new().shard(Shard::new(2, 3).unwrap());
        let solutions = || Solver::new().enumerate_span(&case.puzzle(), &span).unwrap();
        let mut first = solutions();
        let mut seen = first.by_ref().take(taken).collect_vec();
        seen.extend(first.next_within(&mut Budget::new().steps(steps)).unwrap().settled().ok().flatten());
        let bookmark: Bookmark = first.bookmark().unwrap().to_string().parse().unwrap();
        seen.extend(Solver::new().resume(&bookmark).unwrap());
        prop_assert_eq!(seen, solutions().collect_vec());
    }

    #[test]
    fn spans_cut_one_sequence(case in cases(), count in 1..6u32, at: prop::sample::Index, skip in 0..3usize) {
        let (puzzle, all) = (case.puzzle(), enumerate(case.puzzle()).collect_vec());
        let shards = shards(&puzzle, count);
        prop_assert_eq!(&shards.concat(), &all);
        if puzzle.shape() == Shape::CLASSIC {
            prop_assert!(shards.iter().all(|shard| shard.len().abs_diff(all.len() / count as usize) <= 1));
        }
        prop_assume!(!all.is_empty());
        let (last, part) = (at.get(&all), at.index(shards.len()));
        let span = Span::new().shard(Shard::new(part as u32 + 1, count).unwrap()).after(last.clone()).skip(skip as u128);
        let expected = shards[part].iter().filter(|&grid| grid > last).skip(skip).cloned().collect_vec();
        for solver in lex_solvers() {
            prop_assert_eq!(&solver.enumerate_span(&puzzle, &span).unwrap().collect_vec(), &expected);
        }
    }
}
