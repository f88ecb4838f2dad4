use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use itertools::Itertools;
use sudoku_chain::{Grid, Outlet, Puzzle, Shape, Solver, enumerate};

use crate::support::oracle::Case;

fn puzzles() -> Vec<Puzzle> {
    (0..600).map(|seed| Case::random(3, 3, 52, seed).puzzle()).collect()
}

fn send_each_solution(puzzle: Puzzle, parcel: &mut Outlet<Vec<Grid>>) {
    let _ = enumerate(puzzle).try_for_each(|grid| {
        parcel.push(grid);
        parcel.send()
    });
}

#[test]
fn output_is_in_input_order_at_any_thread_count() {
    let expected = puzzles().iter().flat_map(enumerate).collect_vec();
    for threads in [1, 2, 7] {
        let mut found = Vec::new();
        Solver::new().threads(threads).batch(
            puzzles().chunks(37).map(<[_]>::to_vec),
            send_each_solution,
            |parcel| {
                found.append(parcel);
                ControlFlow::Continue(())
            },
        );
        assert!(found == expected, "{threads} threads");
    }
}

#[test]
fn a_result_does_not_wait_for_a_later_job() {
    let mut jobs = vec![Puzzle::empty(Shape::new(2, 2).unwrap()); 1000];
    jobs.push(Puzzle::empty(Shape::CLASSIC));
    for threads in [1, 3] {
        let (seen, more) = (Mutex::new(0), Condvar::new());
        let work = |puzzle: Puzzle, parcel: &mut Outlet<Vec<()>>| {
            parcel.push(());
            if puzzle.shape() == Shape::CLASSIC {
                let patience = Duration::from_secs(60);
                let wait = more.wait_timeout_while(seen.lock().unwrap(), patience, |n| *n < 1000);
                assert!(!wait.unwrap().1.timed_out());
            }
        };
        Solver::new().threads(threads).batch_promptly(
            [jobs.clone()],
            work,
            Vec::append,
            |parcel| {
                *seen.lock().unwrap() += parcel.drain(..).count();
                more.notify_all();
                ControlFlow::Continue(())
            },
        );
        assert_eq!(seen.into_inner().unwrap(), 1001);
    }
}

#[test]
fn the_sink_stops_endless_jobs_and_endless_input() {
    for threads in [1, 3] {
        let mut seen = 0;
        let groups = std::iter::repeat(vec![Puzzle::empty(Shape::CLASSIC)]);
        Solver::new().threads(threads).batch(groups, send_each_solution, |parcel| {
            seen += parcel.drain(..).count();
            if seen < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(seen, 1000);
    }
}

#[test]
fn a_panic_in_a_job_reaches_the_caller() {
    let work = |puzzle: Puzzle, parcel: &mut Outlet<Vec<Grid>>| {
        assert!(puzzle.shape() == Shape::CLASSIC, "a deliberate panic");
        send_each_solution(puzzle, parcel);
    };
    let groups =
        [vec![Puzzle::empty(Shape::new(2, 2).unwrap())], vec![Puzzle::empty(Shape::CLASSIC)]];
    let batch = || Solver::new().threads(2).batch(groups, work, |_| ControlFlow::Continue(()));
    assert!(catch_unwind(AssertUnwindSafe(batch)).is_err());
}

#[test]
fn many_puzzles_are_solved_as_each_is() {
    let each = puzzles().iter().map(|puzzle| Solver::new().solve(puzzle).unwrap()).collect_vec();
    let many = Solver::new().threads(3).solve_many(puzzles());
    assert!(each.contains(&None) && many.into_iter().map(Result::unwrap).eq(each));
}
