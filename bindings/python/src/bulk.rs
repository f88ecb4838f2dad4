//! Many questions on all cores, with their answers in flat arrays.

use std::iter;
use std::ops::ControlFlow;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use sudoku_chain::{self as sc, Budget, Digit, Error, Job, Outlet, Shape};

use crate::errors::{samples_out_of_reach, unanswered};
use crate::puzzle::Puzzle;
use crate::questions::settled;
use crate::solver::Solver;

const GROUP: usize = 1024;

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Puzzles of one side.
#[derive(FromPyObject)]
pub enum Puzzles {
    /// The numbers of all, none past the side, and a blank puzzle with their rules.
    Numbers(PyBackedBytes, Py<Puzzle>),
    Listed(Vec<Py<Puzzle>>),
}

impl Puzzles {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers, blank) => numbers.len() / blank.get().puzzle.shape().area(),
            Self::Listed(puzzles) => puzzles.len(),
        }
    }

    /// A puzzle with the shape and rules of the one at `index`.
    fn like(&self, index: usize) -> &sc::Puzzle {
        match self {
            Self::Numbers(_, blank) => &blank.get().puzzle,
            Self::Listed(puzzles) => &puzzles[index].get().puzzle,
        }
    }

    fn get(&self, index: usize) -> sc::Puzzle {
        let blank = self.like(index);
        let Self::Numbers(numbers, _) = self else { return blank.clone() };
        let shape = blank.shape();
        let numbers = &numbers[index * shape.area()..][..shape.area()];
        if !blank.has_rules() {
            return sc::Puzzle::from_slice(shape, numbers).expect("the numbers were checked");
        }
        let mut puzzle = blank.clone();
        shape.cells().zip(numbers).for_each(|(cell, &number)| puzzle.set(cell, Digit::new(number)));
        puzzle
    }

    /// All that `question` gives for each puzzle, end to end. An error names its puzzle.
    fn ask<'py, T: numpy::Element, A: Send>(
        &self,
        py: Python<'py>,
        solver: &Solver,
        question: impl Fn(&sc::Solver, &sc::Puzzle) -> Result<A, Error> + Sync,
        append: impl Fn(&mut Vec<T>, A) + Sync,
    ) -> PyResult<Array<'py, T>> {
        let outcome = solver.ask(py, |solver, budget| {
            let (mut all, mut done) = (Vec::new(), 0);
            let ending = in_order(
                solver,
                budget,
                (0..self.len()).map(|index| Index(index, self.like(index))),
                |index| question(solver, &self.get(index)),
                |answer| {
                    append(&mut all, answer);
                    done += 1;
                },
            );
            match ending {
                Err(Error::OutOfBudget) => Err(Error::OutOfBudget),
                _ => Ok(ending.map(|()| all).map_err(|error| (done, error))),
            }
        })?;
        outcome.map(|all| all.into_pyarray(py)).map_err(|(index, error)| {
            let error = unanswered(error);
            PyErr::from_type(error.get_type(py), format!("puzzle {index}: {}", error.value(py)))
        })
    }
}

/// An index, and a puzzle of the shape that it needs stacks for.
struct Index<'a>(usize, &'a sc::Puzzle);

impl Job for Index<'_> {
    fn puzzle(&self) -> Option<&sc::Puzzle> {
        Some(self.1)
    }
}

/// Does `work` for each index, and hands on the results in order, up to the first error.
fn in_order<'a, T: Send>(
    solver: &sc::Solver,
    budget: &Budget,
    mut indices: impl Iterator<Item = Index<'a>>,
    work: impl Fn(usize) -> Result<T, Error> + Sync,
    mut sink: impl FnMut(T) + Send,
) -> Result<(), Error> {
    let groups = iter::repeat_with(|| Vec::from_iter(indices.by_ref().take(GROUP)))
        .take_while(|group| !group.is_empty());
    let work = |Index(index, _), results: &mut Outlet<Vec<_>>| {
        results.push(if budget.is_expired() { Err(Error::OutOfBudget) } else { work(index) });
    };
    let mut ending = Ok(());
    solver.batch(groups, work, |results| {
        results.drain(..).try_for_each(|result| match result {
            Ok(result) => {
                sink(result);
                ControlFlow::Continue(())
            }
            Err(error) => {
                ending = Err(error);
                ControlFlow::Break(())
            }
        })
    });
    ending
}

/// Room for so many grids, or an error in place of an abort.
pub fn room_for(count: usize, shape: Shape) -> Result<Vec<u8>, Error> {
    let mut numbers = Vec::new();
    numbers.try_reserve_exact(count.saturating_mul(shape.area())).map_err(|_| Error::NoMemory)?;
    Ok(numbers)
}

/// Zeros stand for no solution.
#[pyfunction]
pub fn solve_many<'py>(
    py: Python<'py>,
    solver: &Solver,
    puzzles: Puzzles,
) -> PyResult<Array<'py, u8>> {
    let solve = |solver: &sc::Solver, puzzle: &sc::Puzzle| {
        Ok(solver.solve(puzzle)?.ok_or(puzzle.shape().area()))
    };
    puzzles.ask(py, solver, solve, |all, solution| match solution {
        Ok(grid) => all.extend_from_slice(grid.as_slice()),
        Err(area) => all.resize(all.len() + area, 0),
    })
}

#[pyfunction]
pub fn count_many<'py>(
    py: Python<'py>,
    solver: &Solver,
    puzzles: Puzzles,
    limit: u64,
) -> PyResult<Array<'py, u64>> {
    let count = |solver: &sc::Solver, puzzle: &sc::Puzzle| {
        Ok(settled(solver.count_up_to(puzzle, limit.into())?)?.at_least() as u64)
    };
    puzzles.ask(py, solver, count, Vec::push)
}

/// NaN stands for a puzzle without exactly one solution, and infinity for a mere lower bound.
#[pyfunction]
pub fn rate_many<'py>(
    py: Python<'py>,
    solver: &Solver,
    puzzles: Puzzles,
) -> PyResult<Array<'py, f64>> {
    let rate = |solver: &sc::Solver, puzzle: &sc::Puzzle| match solver.rate(puzzle) {
        Err(Error::NoSolution | Error::NotUnique) => Ok(f64::NAN),
        Err(error) => Err(error),
        Ok(rated) if rated.is_exact => Ok(rated.rating.into()),
        Ok(_) => Ok(f64::INFINITY),
    };
    puzzles.ask(py, solver, rate, Vec::push)
}

#[pyfunction]
pub fn canonical_many<'py>(
    py: Python<'py>,
    solver: &Solver,
    puzzles: Puzzles,
) -> PyResult<Array<'py, u8>> {
    puzzles.ask(py, solver, sc::Solver::canonical, |all, canonical| {
        all.extend_from_slice(canonical.form().as_slice())
    })
}

/// `None` if there is no solution.
#[pyfunction]
pub fn sample<'py>(
    py: Python<'py>,
    solver: &Solver,
    own: &Puzzle,
    count: usize,
    approximate: bool,
) -> PyResult<Option<Array<'py, u8>>> {
    let numbers = solver.ask(py, |solver, budget| {
        let sampler = match approximate {
            true => solver.approximate_sampler(&own.puzzle),
            false => solver.sampler(&own.puzzle),
        };
        let sampler = match sampler {
            Ok(Some(sampler)) => sampler,
            Ok(None) => return Ok(Ok(None)),
            Err(Error::OutOfReach) => return Ok(Err(samples_out_of_reach())),
            Err(error) => return Err(error),
        };
        let mut numbers = room_for(count, own.puzzle.shape())?;
        let mut rng = solver.rng(1);
        let mut budget = budget.clone();
        for _ in 0..count {
            numbers.extend_from_slice(sampler.draw_within(&mut rng, &mut budget)?.as_slice());
        }
        Ok(Ok(Some(numbers)))
    })??;
    Ok(numbers.map(|numbers| numbers.into_pyarray(py)))
}
