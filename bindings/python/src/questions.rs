//! The questions about one puzzle. An answer with many parts goes over as the library's JSON.

use std::time::Instant;

use pyo3::prelude::*;
use sudoku_chain::{self as sc, Answer, Count, Error, Part, Shard, Span};

use crate::errors::{invalid, out_of_time};
use crate::puzzle::Puzzle;
use crate::solver::Solver;

pub fn span(shard: Option<(u32, u32)>, is_distinct: bool) -> PyResult<Span> {
    let span = Span::new().distinct(is_distinct);
    let Some((number, count)) = shard else { return Ok(span) };
    Ok(span.shard(Shard::new(number, count).map_err(invalid)?))
}

/// A count that is exact, or that its limit stopped.
pub fn settled(count: Count) -> Result<Count, Error> {
    match count {
        Count::Interrupted(_) => Err(Error::OutOfBudget),
        Count::Limited(u128::MAX) => Err(Error::OutOfReach),
        Count::Exact(_) | Count::Limited(_) => Ok(count),
    }
}

#[pyfunction]
pub fn solve(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<Option<Vec<u8>>> {
    solver.ask(py, |solver, _| Ok(solver.solve(&own.puzzle)?.map(|grid| grid.as_slice().into())))
}

/// The number, and whether it is exact.
#[pyfunction]
pub fn count(
    py: Python,
    solver: &Solver,
    own: &Puzzle,
    limit: Option<u128>,
    shard: Option<(u32, u32)>,
    part: Option<(u32, u32)>,
    distinct: bool,
) -> PyResult<(u128, bool)> {
    let span = span(shard, distinct)?;
    let part = part.map(|(number, count)| Part::new(number, count)).transpose().map_err(invalid)?;
    let started = Instant::now();
    let count = solver.ask(py, |own_solver, _| {
        let count = match part {
            Some(part) => own_solver.count_part(&own.puzzle, part)?,
            None => own_solver.count_span_up_to(&own.puzzle, &span, limit.unwrap_or(u128::MAX))?,
        };
        match count {
            Count::Interrupted(_) if solver.check_time().is_err() => Ok(count),
            count => settled(count),
        }
    })?;
    if let Count::Interrupted(counted) = count {
        let is_whole = limit.is_none() && span == Span::new();
        let forecast = || solver.options.forecast(&own.puzzle, counted, started.elapsed());
        return Err(out_of_time(py.detach(|| is_whole.then(forecast).flatten())));
    }
    Ok((count.at_least(), count.exact().is_some()))
}

/// The logarithms of the estimate and of its interval's ends.
#[pyfunction]
pub fn estimate(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<(f64, f64, f64)> {
    let estimate = solver.ask(py, |solver, _| solver.estimate(&own.puzzle))?;
    let (low, high) = estimate.log10_interval().into_inner();
    Ok((estimate.log10(), low, high))
}

#[pyfunction]
pub fn rank(py: Python, solver: &Solver, own: &Puzzle, numbers: &[u8]) -> PyResult<u128> {
    let grid = own.grid(numbers)?;
    solver.ask(py, |solver, _| solver.rank(&own.puzzle, &grid))
}

/// The answer, and its sentence.
#[pyfunction]
pub fn check(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<(String, String)> {
    let explanation =
        solver.ask(py, |solver, _| solver.explain(&own.puzzle, &solver.check(&own.puzzle)?))?;
    let sentence = explanation.describe(own.symbols());
    Ok((Answer::from(explanation).to_string(), sentence))
}

#[pyfunction]
pub fn candidates(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<Option<Puzzle>> {
    solver.ask(py, |solver, _| Ok(solver.candidates(&own.puzzle)?.map(|marks| own.like(marks))))
}

/// Row, column, digit and count.
#[pyfunction]
pub fn candidate_counts(
    py: Python,
    solver: &Solver,
    own: &Puzzle,
) -> PyResult<Vec<(u8, u8, u8, u128)>> {
    let counts = solver.ask(py, |solver, _| solver.candidate_counts(&own.puzzle))?;
    Ok(counts
        .iter()
        .map(|one| (one.cell.row, one.cell.column, one.digit.get(), one.solutions))
        .collect())
}

#[pyfunction]
pub fn candidates_of(py: Python, solver: &Solver, own: &Puzzle, rule: &str) -> PyResult<Vec<i32>> {
    let rule = rule.parse().map_err(invalid)?;
    solver.ask(py, |solver, _| solver.candidates_of(&own.puzzle, &rule))
}

/// Number and count.
#[pyfunction]
pub fn candidate_counts_of(
    py: Python,
    solver: &Solver,
    own: &Puzzle,
    rule: &str,
) -> PyResult<Vec<(i32, u128)>> {
    let rule = rule.parse().map_err(invalid)?;
    let counts = solver.ask(py, |solver, _| solver.candidate_counts_of(&own.puzzle, &rule))?;
    Ok(counts.iter().map(|one| (one.number, one.solutions)).collect())
}

/// Rows and columns.
#[pyfunction]
pub fn redundant_clues(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<Vec<(u8, u8)>> {
    let cells = solver.ask(py, |solver, _| solver.redundant_clues(&own.puzzle))?;
    Ok(cells.iter().map(|cell| (cell.row, cell.column)).collect())
}

#[pyfunction]
pub fn redundant_rules(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<Vec<String>> {
    let rules = solver.ask(py, |solver, _| solver.redundant_rules(&own.puzzle))?;
    Ok(rules.iter().map(ToString::to_string).collect())
}

#[pyfunction]
pub fn minimize(py: Python, solver: &Solver, own: &Puzzle, symmetry: &str) -> PyResult<Puzzle> {
    let symmetry = symmetry.parse().map_err(invalid)?;
    solver.ask(py, |solver, _| Ok(own.like(solver.minimize_keeping(&own.puzzle, symmetry)?)))
}

#[pyfunction]
pub fn minimize_rules(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<Puzzle> {
    solver.ask(py, |solver, _| Ok(own.like(solver.minimize_rules(&own.puzzle)?)))
}

/// The form, and the number of automorphisms.
#[pyfunction]
pub fn canonical(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<(Puzzle, u128)> {
    let canonical = solver.ask(py, |solver, _| solver.canonical(&own.puzzle))?;
    Ok((canonical.form().clone().into(), canonical.automorphism_count()))
}

#[pyfunction]
pub fn shuffle(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<Puzzle> {
    let moved = solver.ask(py, |solver, _| solver.shuffle(&own.puzzle, &mut solver.rng(1)))?;
    // They speak of the cells and digits as they were.
    Ok(own.like(moved).without_unread())
}

#[pyfunction]
pub fn rate(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<String> {
    solver.ask(py, |solver, _| {
        let mut steps = solver.rating_steps(&own.puzzle)?;
        let kept = steps.by_ref().collect::<Result<Vec<_>, _>>()?;
        Ok(Answer::rated(steps.rated()?, &kept, own.symbols()).to_string())
    })
}

/// The answer, and the puzzle that was reached.
#[pyfunction]
pub fn deduce(py: Python, solver: &Solver, own: &Puzzle) -> PyResult<(String, Puzzle)> {
    solver.ask(py, |_, budget| {
        let mut deductions = sc::deduce(&own.puzzle);
        let in_time = |step| if budget.is_expired() { Err(Error::OutOfBudget) } else { Ok(step) };
        let steps = deductions.by_ref().map(in_time).collect::<Result<Vec<_>, _>>()?;
        let conclusion = deductions.conclusion();
        Ok((
            Answer::deduced(&steps, &conclusion, own.symbols()).to_string(),
            own.like(conclusion.reached),
        ))
    })
}
