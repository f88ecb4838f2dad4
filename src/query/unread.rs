//! Whether an answer can be given though some rules were not read.

use super::inquiry::Inquiry;
use crate::format::Unread;
use crate::model::Puzzle;
use crate::runtime::Error;

/// A further rule can only take solutions away, so a sole solution is the one that was meant.
pub(super) fn check(inquiry: &mut Inquiry, puzzle: &Puzzle, unread: &Unread) -> Result<(), Error> {
    let solutions = match inquiry.find(&inquiry.compile(puzzle))? {
        [Some(_), None] => return Ok(()),
        [Some(_), Some(_)] => "several solutions",
        [None, _] => "no solution",
    };
    let reason = format!(
        "{unread} may state a rule that was not read, and without it the puzzle has {solutions}"
    );
    Err(Error::Unread { reason })
}
