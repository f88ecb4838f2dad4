//! Puzzles to order.

use std::ops::ControlFlow;

use numpy::IntoPyArray;
use pyo3::prelude::*;
use sudoku_chain::{self as sc, Drawn, Error, Grid, Rating, Recipe};

use crate::bulk::{Array, room_for};
use crate::errors::invalid;
use crate::puzzle::Puzzle;
use crate::solver::Solver;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    draft: Py<Puzzle>,
    /// Without a draft of the caller's, `draft` is this too, and settles only the shape and the rules.
    pattern: Option<Py<Puzzle>>,
    has_draft: bool,
    kinds: Vec<String>,
    clues: Option<(usize, usize)>,
    rating: Option<(String, String)>,
    difficulty: Option<String>,
    symmetry: String,
    solution_count: u32,
}

impl Request {
    fn recipe(&self, draft: &sc::Puzzle) -> Result<Recipe, sc::NameError> {
        let mut recipe = Recipe::completing(draft)
            .symmetry(self.symmetry.parse()?)
            .solution_count(self.solution_count);
        for kind in &self.kinds {
            recipe = recipe.kind(kind.parse()?);
        }
        if let Some(pattern) = &self.pattern {
            recipe = recipe.pattern(&pattern.get().puzzle);
        }
        if let Some((fewest, most)) = self.clues {
            recipe = recipe.clues(fewest..=most);
        }
        if let Some((low, high)) = &self.rating {
            recipe = recipe
                .rating(low.parse()?..=if high == "inf" { Rating::MAX } else { high.parse()? });
        }
        if let Some(name) = &self.difficulty {
            recipe = recipe.rating(name.parse::<sc::Difficulty>()?.ratings());
        }
        Ok(recipe)
    }

    /// Adds each puzzle and its solution to a store. They are those of the command for the same seed. Too few
    /// `distinct` ones may exist.
    fn fill<S: Send>(
        &self,
        py: Python,
        solver: &Solver,
        (count, distinct): (usize, bool),
        store: impl Fn() -> Result<S, Error> + Sync,
        add: impl Fn(&mut S, sc::Puzzle, Grid) + Sync,
    ) -> PyResult<S> {
        let Puzzle { puzzle, unread, .. } = self.draft.get();
        // A pattern's givens are not kept, so they do not make up for its unread rules.
        let draft = if self.has_draft { puzzle.clone() } else { puzzle.cleared() };
        let recipe = self.recipe(&draft).map_err(invalid)?;
        solver.check_unread(py, &draft, unread)?;
        solver.ask(py, |solver, _| {
            let generator = solver.generator(&recipe)?;
            let mut store = store()?;
            let mut fault = None;
            let keep = |results: Vec<Drawn<()>>| {
                for result in results {
                    let Ok((puzzle, solution, ())) = result else {
                        fault = result.err();
                        return ControlFlow::Break(());
                    };
                    add(&mut store, puzzle, solution);
                }
                ControlFlow::Continue(())
            };
            generator.draw_series(count, distinct, |_| (), keep);
            fault.map_or(Ok(store), Err)
        })
    }
}

#[pyfunction]
pub fn generate(
    py: Python,
    solver: &Solver,
    request: Request,
    count: usize,
    distinct: bool,
) -> PyResult<Vec<Puzzle>> {
    let draft = request.draft.get();
    let add = |all: &mut Vec<_>, puzzle, _| all.push(draft.like(puzzle));
    request.fill(py, solver, (count, distinct), || Ok(Vec::new()), add)
}

/// The numbers of the puzzles, and those of their solutions.
#[pyfunction]
pub fn generate_arrays<'py>(
    py: Python<'py>,
    solver: &Solver,
    request: Request,
    count: usize,
    distinct: bool,
) -> PyResult<(Array<'py, u8>, Array<'py, u8>)> {
    let shape = request.draft.get().puzzle.shape();
    let store = || Ok([room_for(count, shape)?, room_for(count, shape)?]);
    let add = |[puzzles, solutions]: &mut [Vec<u8>; 2], puzzle: sc::Puzzle, solution: Grid| {
        puzzles.extend_from_slice(puzzle.as_slice());
        solutions.extend_from_slice(solution.as_slice());
    };
    let [puzzles, solutions] = request.fill(py, solver, (count, distinct), store, add)?;
    Ok((puzzles.into_pyarray(py), solutions.into_pyarray(py)))
}
