//! The rating, for the puzzles that have one.

use super::clues::require_unique;
use crate::logic::{Difficulty, RatingSteps};
use crate::model::{Puzzle, Shape};
use crate::query::inquiry::Inquiry;
use crate::runtime::Error;

/// Forcing chains keep a trail for each candidate, which beyond this could take gigabytes.
const MAX_SIDE: usize = 36;

pub(in crate::query) fn steps(mut inquiry: Inquiry, puzzle: &Puzzle) -> Result<RatingSteps, Error> {
    check_size(puzzle.shape())?;
    let solution = require_unique(&mut inquiry, puzzle)?;
    Ok(RatingSteps::new(&inquiry.compile(puzzle), Some(solution), inquiry.budget))
}

pub(in crate::query) fn difficulty(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
) -> Result<Difficulty, Error> {
    check_size(puzzle.shape())?;
    require_unique(inquiry, puzzle)?;
    let ceiling = *Difficulty::Hard.ratings().end();
    let reach = RatingSteps::up_to(&inquiry.compile(puzzle), ceiling, &mut inquiry.budget)?;
    Ok(if reach.blanks.is_empty() { reach.highest.difficulty() } else { Difficulty::Expert })
}

pub(super) fn check_size(shape: Shape) -> Result<(), Error> {
    if shape.side().max(shape.digit_count()) > MAX_SIDE {
        return Err(Error::SideTooLarge { max_side: MAX_SIDE });
    }
    if shape.area() > MAX_SIDE * MAX_SIDE {
        return Err(Error::NoRating);
    }
    Ok(())
}
