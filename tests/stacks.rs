//! The limit on stacks. It holds for a whole process, so these tests have one to themselves.

use std::ops::ControlFlow;
use std::sync::{Barrier, Mutex};

use sudoku_chain::{
    Budget, Engine, Error, Outlet, Puzzle, Shape, Solutions, Solver, Step, limit_stacks,
};

static ALONE: Mutex<()> = Mutex::new(());

/// Room for two chains of 256 links, and not for three.
const LIMIT: usize = 600;

fn empty() -> Puzzle {
    Puzzle::empty(Shape::with_side(16).unwrap())
}

/// The plain engine starts all its links at its first step.
fn started() -> (Solutions, Result<(), Error>) {
    let mut solutions = Solver::new().engine(Engine::Plain).enumerate(&empty()).unwrap();
    let outcome = step(&mut solutions);
    (solutions, outcome)
}

fn step(solutions: &mut Solutions) -> Result<(), Error> {
    solutions.next_within(&mut Budget::new().steps(1)).map(|step| assert_eq!(step, Step::NotYet))
}

#[test]
fn an_iterator_past_the_limit_gets_an_error_and_can_carry_on() {
    let _alone = ALONE.lock();
    limit_stacks(LIMIT);
    let (mut chains, outcomes): (Vec<_>, Vec<_>) = (0..3).map(|_| started()).unzip();
    assert!(matches!(outcomes[..], [Ok(()), Ok(()), Err(Error::NoStack(_))]));
    chains.remove(0);
    step(&mut chains[1]).unwrap();
}

#[test]
fn a_batch_waits_for_its_stacks() {
    let _alone = ALONE.lock();
    limit_stacks(LIMIT);
    let (mut outcomes, pair) = (Vec::new(), Barrier::new(2));
    Solver::new().threads(6).batch(
        [vec![empty(); 60]],
        |_, parcel: &mut Outlet<Vec<bool>>| {
            // Each job holds its stacks until another has its own, and leaves time for a third to try.
            let (_chain, outcome) = started();
            pair.wait();
            std::thread::yield_now();
            parcel.push(outcome.is_ok());
        },
        |parcel| {
            outcomes.append(parcel);
            ControlFlow::Continue(())
        },
    );
    assert_eq!(outcomes, [true; 60]);
}
