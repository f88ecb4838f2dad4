use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use sudoku_chain::{
    Budget, Count, Error, Grid, Order, Puzzle, Shape, Solutions, Solver, Step, enumerate,
};

use crate::sequences::{cases, lex_solvers};
use crate::support::{WITH_125, seeded};

/// Up to `most` solutions, with a pause after every `steps` steps.
pub fn with_pauses(mut solutions: Solutions, steps: u64, most: usize) -> Vec<Grid> {
    let mut found = Vec::new();
    while found.len() < most {
        match solutions.next_within(&mut Budget::new().steps(steps)).unwrap() {
            Step::Found(grid) => found.push(grid),
            Step::Finished => break,
            Step::NotYet => {}
        }
    }
    found
}

#[test]
fn a_cancel_flag_pauses_and_the_search_carries_on() {
    let flag = Arc::new(AtomicBool::new(true));
    let mut budget = Budget::new().cancel_on(Arc::clone(&flag));
    let puzzle = Puzzle::empty(Shape::CLASSIC);
    let mut solutions = enumerate(&puzzle);
    assert_eq!(solutions.next_within(&mut budget).unwrap(), Step::NotYet);
    flag.store(false, Ordering::Relaxed);
    assert_eq!(
        solutions.next_within(&mut budget).unwrap().settled().unwrap(),
        enumerate(&puzzle).next()
    );
}

#[test]
fn running_out_is_never_taken_for_no_solution() {
    let puzzle = WITH_125.parse().unwrap();
    for budget in [Budget::new().steps(1), Budget::new().time(Duration::ZERO)] {
        let solver = Solver::new().budget(budget);
        assert!(matches!(solver.solve(&puzzle), Err(Error::OutOfBudget)));
        assert_eq!(solver.count(&puzzle).unwrap(), Count::Interrupted(0));
    }
}

#[test]
fn one_budget_is_used_up_over_many_calls() {
    let (mut solutions, mut budget) =
        (enumerate(Puzzle::empty(Shape::CLASSIC)), Budget::new().steps(1000));
    let found =
        (0..).take_while(|_| solutions.next_within(&mut budget).unwrap() != Step::NotYet).count();
    assert!((500..1000).contains(&found), "{found}");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn pauses_do_not_change_the_sequence(case in cases(), steps in 1..40u64) {
        for solver in lex_solvers().into_iter().chain([Solver::new().order(Order::Any)]) {
            let solutions = || solver.enumerate(&case.puzzle()).unwrap();
            prop_assert_eq!(with_pauses(solutions(), steps, 500), solutions().take(500).collect_vec());
        }
    }
}
