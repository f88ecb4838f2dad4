//! Whether a puzzle has one solution, and what is wrong if it has none.

use itertools::Itertools;

use crate::model::{Cell, Grid, Puzzle};
use crate::query::inquiry::Inquiry;
use crate::runtime::Error;

/// Whether a puzzle has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has this one.
    Unique(Grid),
    /// It has these two, and perhaps more. [`Solver::clues_for`](crate::Solver::clues_for) says how to mend it.
    Multiple(Grid, Grid),
    /// It has none. [`Solver::contradiction`](crate::Solver::contradiction) says why.
    None,
}

impl Verdict {
    /// `unique`, `multiple` or `none`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
            Self::None => "none",
        }
    }
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contradiction {
    /// Givens that have no solution together with the pencil marks, but do without any one of them.
    /// It is empty if the marks alone have none.
    pub givens: Vec<Cell>,
    /// Those of them without which the whole puzzle has a solution. If one digit was mistyped, it
    /// is among these.
    pub suspects: Vec<Cell>,
}

pub(in crate::query) fn check(inquiry: &mut Inquiry, puzzle: &Puzzle) -> Result<Verdict, Error> {
    let mut found = [None, None];
    inquiry.find(puzzle, &mut found)?;
    Ok(match found {
        [Some(first), Some(second)] => Verdict::Multiple(first, second),
        [Some(only), None] => Verdict::Unique(only),
        [None, _] => Verdict::None,
    })
}

pub(in crate::query) fn contradiction(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
) -> Result<Option<Contradiction>, Error> {
    if inquiry.is_solvable(puzzle)? {
        return Ok(None);
    }
    let mut givens = puzzle.givens().map(|(cell, _)| cell).collect_vec();
    let mut core = puzzle.clone();
    if let Some(clash) = puzzle.clash() {
        core =
            core.without(&givens.extract_if(.., |cell| !clash.cells.contains(cell)).collect_vec());
    }
    // Large runs of givens go first, since most have no part in the contradiction.
    for length in (0..=givens.len().max(1).ilog2()).rev().map(|power| 1 << power) {
        let mut needed = Vec::new();
        for run in givens.chunks(length) {
            let smaller = core.without(run);
            if inquiry.is_solvable(&smaller)? { needed.extend(run) } else { core = smaller }
        }
        givens = needed;
    }
    let mut suspects = Vec::new();
    for &cell in &givens {
        if inquiry.is_solvable(&puzzle.without(&[cell]))? {
            suspects.push(cell);
        }
    }
    Ok(Some(Contradiction { givens, suspects }))
}
