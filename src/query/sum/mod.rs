//! The ways to count without visiting, and which of them is the cheapest for a problem.

mod classes;
mod memory;
#[cfg(test)]
mod tests;

use self::classes::Classes;
pub(super) use self::classes::Form;
pub(super) use self::memory::Memory;
use super::count::Counting;
use super::total::Count;
use crate::engine::bands::counting::{TopBand, TopWeights};
use crate::engine::{LocalRules, Plan, Problem, strategy};
use crate::model::{Classic, Digit, DigitBlind, Marks, Numbers};
use crate::runtime::{Budget, Error, Part, lock};

/// A top band that takes so few steps is counted at once: planning the sum would take about as long.
const QUICK_STEPS: u64 = 400_000;

pub(super) struct Sum {
    method: Method,
    steps: f64,
}

enum Method {
    Plan(Plan),
    /// Each of its solutions stands for so many.
    Top(Box<TopBand>, u128),
    /// The sum of the blank grid, which has so many times the solutions.
    Blank(Box<Sum>, u128),
    Classes(Classes),
}

impl Sum {
    /// The cheapest sum, if any applies. Little time is spent on those that could not beat a `rival` of so many steps.
    pub fn cheapest(
        counting: Counting,
        problem: &Problem,
        rival: f64,
        part: Part,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        if part.is_whole()
            && let Some(sum) = Self::of_blank(counting, problem, rival, budget)?
        {
            return Ok(Some(sum));
        }
        let top = Self::of_top_band(problem, counting.memory, part);
        if top.as_ref().is_some_and(|top| top.steps <= QUICK_STEPS as f64) {
            return Ok(top);
        }
        // What a solver has cached changes the steps of planning, and parts must choose alike.
        let plan = Plan::new(problem, if part.is_whole() { rival } else { f64::INFINITY }, budget)?;
        let plan = plan.map(|plan| Self { steps: plan.steps() as f64, method: Method::Plan(plan) });
        let mut cheapest = cheaper(top, plan);
        for local in LocalRules::of(problem) {
            let rival = cheapest.as_ref().map_or(rival, |sum| sum.steps.min(rival));
            if let Some(classes) = Classes::of(problem, &local, rival, budget)? {
                let steps = classes.steps(counting, rival, part, budget)?;
                cheapest =
                    cheaper(cheapest, Some(Self { method: Method::Classes(classes), steps }));
            }
        }
        Ok(cheapest)
    }

    pub fn steps(&self) -> f64 {
        self.steps
    }

    /// Whether it is quicker than walking all solutions, however few an estimate makes them.
    pub fn beats_any_walk(&self) -> bool {
        match &self.method {
            Method::Plan(plan) => plan.beats_any_walk(),
            Method::Blank(sum, _) => sum.beats_any_walk(),
            Method::Top(..) | Method::Classes(_) => false,
        }
    }

    pub fn count(
        self,
        counting: Counting,
        part: Part,
        budget: &mut Budget,
    ) -> Result<Count, Error> {
        let threads = counting.options.thread_count();
        let mut sum = 0;
        match self.method {
            Method::Plan(plan) => {
                let outcome = plan.count(&mut sum, part, threads, budget);
                Count::so_far(sum, outcome)
            }
            // It is too short to divide.
            Method::Top(..) if !part.is_first() => Ok(Count::Exact(0)),
            Method::Top(top, factor) => {
                let outcome = top.count(&mut sum, &mut lock(&counting.memory.top_weights), budget);
                Ok(Count::so_far(sum, outcome)?.times(factor))
            }
            Method::Blank(sum, ratio) => {
                Ok(sum.count(counting, part, budget)?.map(|all| all / ratio))
            }
            Method::Classes(classes) => classes.count(counting, part, budget),
        }
    }

    /// Givens in one row only name digits, and would hide the symmetry of the rules.
    fn of_blank(
        counting: Counting,
        problem: &Problem,
        rival: f64,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let applies =
            DigitBlind::prove(problem).is_some() && !strategy(problem).counter.always_sums();
        let Some(prefix) = prefix_in_first_row(problem).filter(|_| applies) else {
            return Ok(None);
        };
        let blank = problem.with_marks(Marks::of_givens(Numbers::blank(problem.shape())));
        let ratio = blank
            .interchangeable()
            .renamings(prefix.iter().filter_map(|&number| Digit::new(number)).collect());
        let sum = Self::cheapest(counting, &blank, rival, Part::WHOLE, budget)?;
        Ok(sum.map(|sum| Self { steps: sum.steps, method: Method::Blank(sum.into(), ratio) }))
    }

    fn of_top_band(problem: &Problem, memory: &Memory, part: Part) -> Option<Self> {
        let (fixed, factor) = Classic::prove(problem)?.without_symmetry();
        let top = Classic::prove(&fixed).and_then(TopBand::of)?;
        // All parts must choose alike, whatever each has learnt.
        let steps = if part.is_whole() {
            top.steps(&lock(&memory.top_weights))
        } else {
            top.steps(&TopWeights::default())
        };
        Some(Self { method: Method::Top(top.into(), factor), steps: steps as f64 })
    }
}

fn cheaper(a: Option<Sum>, b: Option<Sum>) -> Option<Sum> {
    a.into_iter().chain(b).min_by(|a, b| a.steps.total_cmp(&b.steps))
}

/// The givens, if there are some, and all that a problem's marks say is that its first cells hold them.
fn prefix_in_first_row(problem: &Problem) -> Option<&[u8]> {
    let marks = problem.marks();
    let prefix = marks.leading_givens();
    let is_all =
        !marks.has_pencil_marks() && prefix.len() + marks.blanks().count() == marks.shape().area();
    (is_all && (1..=marks.shape().column_count()).contains(&prefix.len())).then_some(prefix)
}
