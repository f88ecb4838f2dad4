//! One question that takes many searches, all on one budget.

use super::count::Counting;
use super::options::{Options, Order};
use super::sum::Memory;
use super::walk::Walk;
use crate::engine::board::{Board, NineBoard};
use crate::engine::{BoardKind, Compiler, Problem, Search, strategy};
use crate::model::{Classic, Grid, Puzzle};
use crate::runtime::{Budget, Error, Step};

/// The steps that a classic puzzle gets on a bare search, before a chain takes over. Setting up a chain takes
/// longer than solving most of them. Any other board costs more to load than a chain does.
const BARE_STEPS: u64 = 4096;

pub(super) struct Inquiry<'a> {
    pub options: Options,
    pub budget: Budget,
    memory: Option<Box<Memory>>,
    compiler: &'a Compiler,
}

/// How far a bare search has come.
pub(super) enum Bare {
    /// It has visited all solutions, or as many as were wanted.
    Settled(u128),
    /// It has given up after so many.
    Unsettled(u128),
}

impl<'a> Inquiry<'a> {
    #[inline]
    pub fn new(options: Options, budget: Budget, compiler: &'a Compiler) -> Self {
        Self { options, budget, memory: None, compiler }
    }

    #[inline]
    pub fn compile(&self, puzzle: &Puzzle) -> Problem {
        self.compiler.compile(puzzle)
    }

    /// None, one or two? The first solutions in the quickest order, as far as there are any.
    #[inline]
    pub fn find<const N: usize>(&mut self, problem: &Problem) -> Result<[Option<Grid>; N], Error> {
        let mut found = [const { None }; N];
        let bare = search_bare(problem, N as u128, &mut self.budget, |index, board| {
            found[index as usize] = Some(board.grid());
        });
        if let Bare::Unsettled(_) = bare {
            for (place, grid) in found.iter_mut().zip(self.solutions(problem, Order::Any, 0)?) {
                *place = Some(grid?);
            }
        }
        debug_assert!(found.iter().flatten().all(|grid| problem.is_solved_by(grid)));
        Ok(found)
    }

    /// The first solution in the quickest order.
    #[inline]
    pub fn solve(&mut self, problem: &Problem) -> Result<Option<Grid>, Error> {
        let [solution] = self.find(problem)?;
        Ok(solution)
    }

    /// The answer to a question, or `None` if it takes more than so many steps.
    pub fn within<T>(
        &mut self,
        steps: u64,
        question: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let answer = self.budget.lend(steps, |budget| {
            let mut inner = Self::new(self.options, std::mem::take(budget), self.compiler);
            let answer = question(&mut inner);
            *budget = inner.budget;
            answer
        });
        match answer {
            Err(Error::OutOfBudget) if !self.budget.is_expired() => {
                self.budget.pay(1).map(|()| None)
            }
            answer => answer.map(Some),
        }
    }

    pub fn counting(&mut self) -> (Counting<'_>, &mut Budget) {
        let memory = self.memory.get_or_insert_default();
        (Counting { options: self.options, memory }, &mut self.budget)
    }

    /// The solutions from a chain, each on the budget.
    pub fn solutions(
        &mut self,
        problem: &Problem,
        order: Order,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Grid, Error>> + use<'_>, Error> {
        self.budget.pay(problem.shape().area() as u64 / 4)?;
        let options = Options { order: Some(order), seed, ..Options::default() };
        let mut walk = Walk::new(options, problem.clone());
        let budget = &mut self.budget;
        Ok(std::iter::from_fn(move || walk.next(budget).transpose()))
    }

    /// The first solution in lexicographic order.
    pub fn first_solution(&mut self, problem: &Problem) -> Result<Option<Grid>, Error> {
        Walk::after(problem, None).next(&mut self.budget)
    }

    /// Some solution, varied by a seed.
    pub fn shuffled_solution(
        &mut self,
        problem: &Problem,
        seed: u64,
    ) -> Result<Option<Grid>, Error> {
        self.solutions(problem, Order::Random, seed)?.next().transpose()
    }

    pub fn is_solvable(&mut self, problem: &Problem) -> Result<bool, Error> {
        // Where a search may be long, a refutation need not try every order of interchangeable digits.
        let solution = match Classic::prove(problem) {
            Some(_) => self.solve(problem)?,
            None => self.solve(&problem.without_symmetry().0)?,
        };
        Ok(solution.is_some())
    }
}

/// Visits up to `limit` solutions without a chain, for as long as that pays.
#[inline]
pub(super) fn search_bare(
    problem: &Problem,
    limit: u128,
    budget: &mut Budget,
    mut visit: impl FnMut(u128, &NineBoard),
) -> Bare {
    let BoardKind::Nine(classic) = strategy(problem).board else { return Bare::Unsettled(0) };
    let Some(board) = NineBoard::load(classic) else { return Bare::Settled(0) };
    let mut search = Search::new(board);
    budget.lend(BARE_STEPS, |budget| {
        for count in 0..limit {
            match search.advance(budget) {
                Step::Found(board) => visit(count, board),
                Step::Finished => return Bare::Settled(count),
                Step::NotYet => return Bare::Unsettled(count),
            }
        }
        Bare::Settled(limit)
    })
}
