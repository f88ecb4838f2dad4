//! The limit on stacks. It holds for a whole process, so these tests have one to themselves.

use std::ops::ControlFlow;
use std::sync::Mutex;

use sudoku_chain::{Budget, Engine, Error, Outlet, Puzzle, Shape, Solutions, Solver, Step};

static ALONE: Mutex<()> = Mutex::new(());

/// The plain engine starts all 10,000 links of this grid at its first step.
fn started() -> (Solutions, Result<(), Error>) {
    let empty = Puzzle::empty(Shape::with_side(100).unwrap());
    let mut solutions = Solver::new().engine(Engine::Plain).enumerate(&empty).unwrap();
    let outcome = step(&mut solutions);
    (solutions, outcome)
}

fn step(solutions: &mut Solutions) -> Result<(), Error> {
    solutions.next_within(&mut Budget::new().steps(1)).map(|step| assert_eq!(step, Step::NotYet))
}

#[test]
fn an_iterator_past_the_limit_gets_an_error_and_can_carry_on() {
    let _alone = ALONE.lock();
    let limit = std::fs::read_to_string("/proc/sys/vm/max_map_count").unwrap_or_default();
    let is_tight = limit.trim().parse().is_ok_and(|limit: usize| limit < 80_000);
    let (mut chains, outcomes): (Vec<_>, Vec<_>) = (0..4).map(|_| started()).unzip();
    assert!(outcomes[0].is_ok());
    assert!(!is_tight || matches!(outcomes[3], Err(Error::NoStack(_))));
    chains.drain(..3);
    step(&mut chains[0]).unwrap();
}

#[test]
fn a_batch_waits_for_its_stacks() {
    let _alone = ALONE.lock();
    let jobs = vec![Puzzle::empty(Shape::with_side(100).unwrap()); 6];
    let mut outcomes = Vec::new();
    Solver::new().threads(6).batch(
        [jobs],
        |_, parcel: &mut Outlet<Vec<bool>>| parcel.push(started().1.is_ok()),
        |parcel| {
            outcomes.append(parcel);
            ControlFlow::Continue(())
        },
    );
    assert_eq!(outcomes, [true; 6]);
}
