//! The steps of a variant: the basic techniques, [`direct`] steps by one premise, and then [`chains`] through
//! all of them. What a rule takes is the engine's knowledge, and only its value and its words are decided here.

mod chains;
mod direct;
mod phrases;

use std::sync::Arc;

use self::chains::Chains;
use self::phrases::Phrases;
use super::step::Instance;
use super::table::TECHNIQUES;
use super::{Rating, RatingStep};
use crate::engine::Problem;
use crate::engine::reasoner::{self, Reasoner};
use crate::logic::sheet::Sheet;
use crate::logic::words::Words;
use crate::model::{Cell, Grid};
use crate::runtime::{Budget, Error};

/// Of a naked single in a cell that has pencil marks already, where it is plain to see.
const LAST_MARK: Rating = Rating::from_tenths(11);

pub(super) struct VariantSteps {
    reasoner: Box<dyn Reasoner>,
    phrases: Arc<Phrases>,
    /// The cells that a rule has narrowed.
    pencilled: Vec<Cell>,
    chains: Chains,
    /// If it is known, it spares the search for chains that cannot exist. No step depends on it.
    solution: Option<Grid>,
}

impl VariantSteps {
    pub fn new(problem: &Problem, solution: Option<Grid>) -> Self {
        let reasoner = reasoner::of(problem);
        Self {
            phrases: Phrases::new(problem, reasoner.premises()).into(),
            reasoner,
            pencilled: Vec::new(),
            chains: Chains::default(),
            solution,
        }
    }

    /// The easiest step, unless all are harder than a ceiling.
    pub fn next(
        &mut self,
        sheet: &Sheet,
        ceiling: Rating,
        budget: &mut Budget,
    ) -> Result<Option<RatingStep>, Error> {
        if let Some(step) = self.last_mark(sheet) {
            return Ok(Some(step));
        }
        // Most steps are these, and need no look at the premises.
        let (easiest, others) =
            TECHNIQUES.split_at(TECHNIQUES.partition_point(|own| own.least <= direct::LEAST));
        for technique in easiest {
            if let Some(step) = technique.find(sheet, budget)? {
                return Ok(Some(step));
            }
        }
        for (cell, index) in sheet.shape.cells().zip(0..) {
            self.reasoner.narrow(index, sheet.candidates(cell));
        }
        let direct = self.easiest_direct(sheet);
        budget.pay(self.reasoner.take_steps())?;
        let bound = direct.as_ref().map_or(ceiling, |direct| direct.value.min(ceiling));
        let techniques = others.iter().take_while(|technique| technique.least <= bound);
        for technique in techniques.filter(|technique| technique.suits_variants_in(sheet.shape)) {
            // A short chain is easier than the largest sets.
            if direct.is_none()
                && let Some(step) = self.chain(sheet, technique.least, budget)?
            {
                return Ok(Some(step));
            }
            if let Some(step) = technique.find(sheet, budget)? {
                return Ok(Some(step));
            }
        }
        match direct {
            Some(direct) => Ok(Some(self.direct_step(sheet, direct))),
            None => self.chain(sheet, ceiling, budget),
        }
    }

    fn last_mark(&mut self, sheet: &Sheet) -> Option<RatingStep> {
        self.pencilled.retain(|&cell| !sheet.marks(cell).is_empty());
        let (cell, digit) =
            self.pencilled.iter().find_map(|&cell| Some((cell, sheet.marks(cell).only()?)))?;
        let instance = Instance::placing(cell, digit, |_| Words::NAKED_SINGLE.into());
        Some(instance.into_step("last pencil mark", LAST_MARK))
    }
}
