//! The rating: take the first technique of the [`table`] that achieves anything, apply one instance, and
//! start again. The highest value that was used is the rating.
//!
//! A technique may assume that the puzzle has one solution. Under [variant] rules, further steps join the table.

mod aligned;
mod basic;
mod chains;
mod extras;
mod grave;
mod loops;
mod scale;
mod step;
mod table;
#[cfg(test)]
mod tests;
mod variant;
mod wings;

use std::fmt;
use std::iter::FusedIterator;

pub use self::scale::{Difficulty, Rating};
pub use self::step::RatingStep;
use self::table::TECHNIQUES;
pub(crate) use self::table::is_on_the_scale;
use self::variant::VariantSteps;
use super::sheet::Sheet;
use crate::engine::Problem;
use crate::model::{Cell, Grid, HasRules, Ruleless};
use crate::runtime::{Budget, Error};

/// A puzzle's rating. `Display` writes it as `4.2 XY-wing`, or as `9.5+ nested chains`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rated {
    /// The value of its hardest step.
    pub rating: Rating,
    /// The technique of that step, or else `nested chains` or `no blanks`.
    pub hardest: &'static str,
    /// If not, the puzzle needs nested chains, and `rating` is a lower bound.
    pub is_exact: bool,
}

impl Rated {
    /// The rating alone, with a `+` if it is a lower bound.
    pub fn brief(&self) -> String {
        format!("{}{}", self.rating, if self.is_exact { "" } else { "+" })
    }

    /// The word for it in JSON: `rated`, or `at least` for a lower bound.
    pub fn status(&self) -> &'static str {
        if self.is_exact { "rated" } else { "at least" }
    }
}

impl fmt::Display for Rated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.brief(), self.hardest)
    }
}

/// The steps that give a puzzle its rating, each found when it is asked for. After an error there are no more.
pub struct RatingSteps {
    sheet: Sheet,
    /// `None` for a classic puzzle.
    variant: Option<Box<VariantSteps>>,
    budget: Budget,
    /// The first of the hardest steps so far.
    hardest: Option<(Rating, &'static str)>,
    /// The steps end before one that is harder than this.
    ceiling: Rating,
    ending: Option<Result<(), OutOfBudget>>,
}

#[derive(Clone, Copy)]
struct OutOfBudget;

impl RatingSteps {
    /// The puzzle must have one solution.
    pub(crate) fn new(problem: &Problem, solution: Option<Grid>, budget: Budget) -> Self {
        let sheet = Sheet::new(&problem.to_puzzle());
        Self {
            variant: (!is_classic(problem)).then(|| VariantSteps::new(problem, solution).into()),
            sheet,
            budget,
            hardest: None,
            ceiling: Rating::MAX,
            ending: None,
        }
    }

    /// Takes the steps that are left, and gives the rating.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBudget`].
    pub fn rated(mut self) -> Result<Rated, Error> {
        self.by_ref().for_each(drop);
        if let Some(Err(OutOfBudget)) = self.ending {
            return Err(Error::OutOfBudget);
        }
        let (rating, hardest) = self.hardest.unwrap_or((Rating::default(), "no blanks"));
        Ok(match self.sheet.is_full() {
            true => Rated { rating, hardest, is_exact: true },
            false => Rated {
                rating: rating.max(Rating::BEYOND),
                hardest: "nested chains",
                is_exact: false,
            },
        })
    }

    /// How far the steps up to a `ceiling` get. Under rules or below [`Rating::FIRST_LOOP`], the puzzle may have
    /// several solutions.
    pub(crate) fn up_to(
        problem: &Problem,
        ceiling: Rating,
        budget: &mut Budget,
    ) -> Result<Reach, Error> {
        let mut steps = Self { ceiling, ..Self::new(problem, None, std::mem::take(budget)) };
        let highest =
            steps.try_fold(Rating::default(), |highest, step| Ok(highest.max(step?.rating)));
        *budget = steps.budget;
        let blanks: Vec<_> = steps.sheet.blanks().collect();
        let candidates = blanks.iter().map(|&cell| steps.sheet.marks(cell).len()).sum();
        highest.map(|highest| Reach { highest, blanks, candidates })
    }

    fn step(&mut self) -> Result<Option<RatingStep>, Error> {
        if self.sheet.is_full() {
            return Ok(None);
        }
        self.budget.pay(self.sheet.shape.side() as u64)?;
        let found = match &mut self.variant {
            Some(variant) => variant.next(&self.sheet, self.ceiling, &mut self.budget)?,
            None => self.classic_step()?,
        };
        let Some(step) = found.filter(|step| step.rating <= self.ceiling) else { return Ok(None) };
        self.sheet.apply(step.placed, &step.removed);
        if self.hardest.is_none_or(|(rating, _)| rating < step.rating) {
            self.hardest = Some((step.rating, step.technique));
        }
        Ok(Some(step))
    }

    fn classic_step(&mut self) -> Result<Option<RatingStep>, Error> {
        for technique in TECHNIQUES.iter().take_while(|technique| technique.least <= self.ceiling) {
            if let Some(step) = technique.find(&self.sheet, &mut self.budget)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }
}

/// Where the steps up to some value end.
pub(crate) struct Reach {
    pub highest: Rating,
    pub blanks: Vec<Cell>,
    /// Those that the blanks have left.
    pub candidates: usize,
}

/// Whether it has boxes and no rules, and so is rated as Sudoku Explainer rates it.
pub(crate) fn is_classic(subject: &impl HasRules) -> bool {
    Ruleless::prove(subject).is_some() && subject.rule_set().shape().has_boxes()
}

impl Iterator for RatingSteps {
    type Item = Result<RatingStep, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = if self.ending.is_some() { return None } else { self.step().transpose() };
        self.ending = match step {
            Some(Ok(_)) => None,
            Some(Err(_)) => Some(Err(OutOfBudget)),
            None => Some(Ok(())),
        };
        step
    }
}

impl FusedIterator for RatingSteps {}

impl fmt::Debug for RatingSteps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RatingSteps").finish_non_exhaustive()
    }
}
