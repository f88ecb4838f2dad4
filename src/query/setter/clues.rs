//! The clues that a puzzle lacks, and those that it does not need.

use std::cmp::Reverse;

use itertools::Itertools;

use super::check::{Verdict, check};
use super::symmetry::{Symmetry, is_uniform};
use crate::model::{Cell, Classic, Grid, Puzzle};
use crate::query::inquiry::Inquiry;
use crate::query::options::Order;
use crate::runtime::Error;

/// A new clue is the one that rules out most of so many solutions.
const RIVALS: usize = 32;

pub(in crate::query) fn clues_for(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
    solution: &Grid,
    most: usize,
) -> Result<Option<Vec<Cell>>, Error> {
    if !puzzle.is_solved_by(solution) {
        return Err(Error::NotASolution);
    }
    // All but one of a set of interchangeable digits need a clue.
    if inquiry.compile(puzzle).interchangeable().sets().iter().any(|set| set.len() - 1 > most) {
        return Ok(None);
    }
    let mut fuller = puzzle.clone();
    let mut added = Vec::new();
    loop {
        let rivals: Vec<_> = inquiry
            .solutions(&inquiry.compile(&fuller), Order::Any, 0)?
            .take(RIVALS)
            .try_collect()?;
        let ruled_out =
            |cell: Cell| rivals.iter().filter(|rival| rival[cell] != solution[cell]).count();
        let best = fuller.blanks().min_by_key(|&cell| Reverse(ruled_out(cell)));
        let Some(cell) = best.filter(|&cell| ruled_out(cell) > 0) else { break };
        // Some of the early ones will turn out to be redundant.
        if added.len() / 2 >= most {
            return Ok(None);
        }
        fuller.set(cell, Some(solution.digit(cell)));
        added.push(cell);
    }
    let fewest =
        strip(fuller, added.chunks(1), puzzle, |a, b, cells| stays_unique(inquiry, a, b, cells))?;
    let needed =
        added.into_iter().filter(|&cell| fewest.given(cell).is_some()).sorted().collect_vec();
    Ok((needed.len() <= most).then_some(needed))
}

pub(in crate::query) fn redundant_clues(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
) -> Result<Vec<Cell>, Error> {
    require_unique(inquiry, puzzle)?;
    let mut redundant = Vec::new();
    for (cell, _) in puzzle.givens() {
        if stays_unique(inquiry, puzzle, &puzzle.without(&[cell]), &[cell])? {
            redundant.push(cell);
        }
    }
    Ok(redundant)
}

pub(in crate::query) fn minimize(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
    symmetry: Symmetry,
) -> Result<Puzzle, Error> {
    require_unique(inquiry, puzzle)?;
    let mut groups = symmetry.groups(puzzle.shape());
    // The givens that break the symmetry have the best chance to go if they are tried first.
    groups.sort_by_key(|group| is_uniform(puzzle, group));
    groups.iter_mut().for_each(|group| group.retain(|&cell| puzzle.given(cell).is_some()));
    let groups = groups.iter().map(Vec::as_slice).filter(|group| !group.is_empty());
    strip(puzzle.clone(), groups, &puzzle.cleared(), |a, b, cells| {
        stays_unique(inquiry, a, b, cells)
    })
}

pub(super) fn require_unique(inquiry: &mut Inquiry, puzzle: &Puzzle) -> Result<Grid, Error> {
    match check(inquiry, puzzle)? {
        Verdict::Unique(solution) => Ok(solution),
        Verdict::Multiple(..) => Err(Error::NotUnique),
        Verdict::None => Err(Error::NoSolution),
    }
}

/// Takes each group of givens from a puzzle, if `may_go` says so of the puzzle with and without them. Their
/// cells become as they are in `beneath`.
pub(super) fn strip<'a>(
    mut puzzle: Puzzle,
    groups: impl Iterator<Item = &'a [Cell]>,
    beneath: &Puzzle,
    mut may_go: impl FnMut(&Puzzle, &Puzzle, &[Cell]) -> Result<bool, Error>,
) -> Result<Puzzle, Error> {
    for group in groups {
        let smaller = blanked(&puzzle, group, beneath);
        if may_go(&puzzle, &smaller, group)? {
            puzzle = smaller;
        }
    }
    Ok(puzzle)
}

/// The puzzle with these cells as they are in `beneath`.
pub(super) fn blanked(puzzle: &Puzzle, cells: &[Cell], beneath: &Puzzle) -> Puzzle {
    let mut smaller = puzzle.clone();
    cells.iter().for_each(|&cell| smaller.set_marks(cell, beneath.marks(cell)));
    smaller
}

/// Whether `smaller`, which is `unique` without the givens in `cells`, has no other solution.
pub(super) fn stays_unique(
    inquiry: &mut Inquiry,
    unique: &Puzzle,
    smaller: &Puzzle,
    cells: &[Cell],
) -> Result<bool, Error> {
    // Its board loads givens far quicker than marks.
    if Classic::prove(smaller).is_some() {
        return Ok(matches!(check(inquiry, smaller)?, Verdict::Unique(_)));
    }
    // In a large grid, finding the known solution again could be the harder half.
    for &cell in cells {
        let mut other = smaller.clone();
        other.set_marks(cell, smaller.marks(cell) - unique.marks(cell));
        if inquiry.is_solvable(&inquiry.compile(&other))? {
            return Ok(false);
        }
    }
    Ok(true)
}
