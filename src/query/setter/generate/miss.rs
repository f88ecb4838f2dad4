//! How far a puzzle is from what a recipe asks for.

use std::ops::RangeInclusive;

use super::Recipe;
use crate::logic::{Ending, Rating, RatingSteps, Reach, Technique, deduce};
use crate::model::Puzzle;
use crate::query::inquiry::Inquiry;
use crate::runtime::Error;

/// The earlier members matter more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Miss {
    clues: usize,
    tenths: u8,
    has_other_technique: bool,
}

impl Miss {
    pub const NONE: Self = Self { clues: 0, tenths: 0, has_other_technique: false };

    pub fn of(puzzle: &Puzzle, recipe: &Recipe, inquiry: &mut Inquiry) -> Result<Self, Error> {
        let Recipe { clues, rating, technique, .. } = recipe;
        let clues =
            clues.as_ref().map_or(0, |clues| puzzle.givens().count().saturating_sub(*clues.end()));
        let tenths = match rating.as_ref().filter(|_| clues == 0) {
            Some(range) => Shortfall::of(puzzle, range, inquiry)?.tenths,
            None => 0,
        };
        let has_other_technique = technique.is_some_and(|wanted| !needs(puzzle, wanted));
        Ok(Self { clues, tenths, has_other_technique })
    }
}

/// How far a puzzle with one solution is from a range of ratings.
pub(super) struct Shortfall {
    /// One that is too hard, but has a step in the range, is only one tenth off.
    pub tenths: u8,
    /// Where the steps end, if it is too hard.
    pub stuck: Option<Reach>,
}

impl Shortfall {
    pub fn of(
        puzzle: &Puzzle,
        range: &RangeInclusive<Rating>,
        inquiry: &mut Inquiry,
    ) -> Result<Self, Error> {
        let least = range.start().tenths();
        // Of a range without an end, it is enough to know that the easier steps fail.
        let is_open = *range.end() == Rating::MAX;
        let ceiling =
            if is_open { Rating::from_tenths(least.saturating_sub(1)) } else { *range.end() };
        let reach = RatingSteps::up_to(&inquiry.compile(puzzle), ceiling, &mut inquiry.budget)?;
        let below = least.saturating_sub(reach.highest.tenths());
        Ok(match reach.blanks.is_empty() {
            true => Self { tenths: below, stuck: None },
            false if is_open => Self { tenths: 0, stuck: None },
            false => Self { tenths: below + 1, stuck: Some(reach) },
        })
    }
}

fn needs(puzzle: &Puzzle, wanted: Technique) -> bool {
    let mut steps = deduce(puzzle);
    steps.all(|step| step.technique <= wanted) && {
        let conclusion = steps.conclusion();
        conclusion.ending == Ending::Solved && conclusion.hardest == Some(wanted)
    }
}
