//! A puzzle's solutions up to the moves that keep it: pruned for a walk, or counted by Burnside's lemma.

use super::count::{MAX_WALKED_AT_ONCE, count};
use super::inquiry::Inquiry;
use super::options::{Engine, Order};
use super::tally::tally_walk;
use super::total::Count;
use super::walk::Walk;
use crate::engine::cover::burnside;
use crate::engine::{Problem, strategy};
use crate::model::{DifferencesOnly, Puzzle, Ruleless};
use crate::runtime::Error;
use crate::symmetry::{Group, Least, renamed_digits};

pub(super) struct Distinct<'a> {
    problem: &'a Problem,
    /// The same, as the moves take it.
    puzzle: Puzzle,
    group: Group,
}

impl<'a> Distinct<'a> {
    pub fn of(inquiry: &mut Inquiry, problem: &'a Problem) -> Result<Self, Error> {
        let puzzle = problem.to_puzzle();
        let group = problem.canonical(&mut inquiry.budget)?.group();
        Ok(Self { problem, puzzle, group })
    }

    /// `None` if every solution is distinct.
    pub fn least(&self, inquiry: &mut Inquiry) -> Result<Option<Box<Least>>, Error> {
        // Givens that clash may have any number of symmetries, but no solution.
        if self.puzzle.clash().is_some() {
            return Ok(None);
        }
        Ok(Least::new(&self.puzzle, &self.group, &mut inquiry.budget)?.map(Box::new))
    }

    /// The lemma needs templates, the number of all solutions, and a group that can be listed. Without rules,
    /// only the shapes that always have a sum are sure of that.
    fn for_burnside(&self) -> Option<DifferencesOnly<'a, Problem>> {
        let applies = match Ruleless::prove(self.problem) {
            Some(_) => strategy(self.problem).counter.always_sums(),
            None => self.problem.shape().digit_count() <= 9,
        };
        DifferencesOnly::prove(self.problem).filter(|_| applies)
    }

    /// Counts up to `limit`, or past it where that costs no more.
    pub fn count(&self, inquiry: &mut Inquiry, limit: u128) -> Result<Count, Error> {
        let Self { problem, puzzle, group } = self;
        // Each renaming of absent digits changes every solution.
        let renamings: u128 = (1..=renamed_digits(puzzle).len() as u128).product();
        if group.len() == 1 {
            let all = count(inquiry, problem, limit.saturating_mul(renamings))?;
            return Ok(all.map(|all| all / renamings));
        }
        let Some(proof) = self.for_burnside().filter(|_| limit > MAX_WALKED_AT_ONCE) else {
            let options = inquiry.options.with_order(Order::Lex).with_engine(Engine::Auto);
            let mut walk = Walk::new(options, Problem::clone(problem));
            walk.least = self.least(inquiry)?;
            return tally_walk(walk, limit, &mut inquiry.budget);
        };
        let all = count(inquiry, problem, u128::MAX)?;
        let mut kept = all.at_least() / renamings;
        let threads = inquiry.options.thread_count();
        let outcome = match all.settled() {
            Ok(_) if kept == 0 || kept / group.len() >= limit => Ok(()),
            Ok(_) => burnside::add_kept(&mut kept, proof, group, threads, &mut inquiry.budget),
            Err(error) => Err(error),
        };
        Count::so_far(kept / group.len(), outcome)
    }
}
