//! The one cursor over a problem's search tree. Seeks, counts, shards and threads all drive it.
//!
//! It stands at a *branch*: the solutions that agree with a path of guesses, which its board holds. Its
//! user either takes that branch whole or [splits](Branches::split) it, and then [advances](Branches::advance).
//!
//! ```text
//!   root --split--> r1c1=1 --split--> r1c2=2 --advance--> r1c2=3 ... --advance--> r1c1=2
//! ```

use std::iter::zip;

use super::board::{Board, Branching};
use super::{Guess, Problem, load};
use crate::model::{Digit, DigitSet, Grid, Index, Marks};
use crate::runtime::{Budget, Error};
use crate::symmetry::Interchangeable;

pub(crate) struct Branches {
    root: Problem,
    board: Box<dyn Board>,
    branching: Branching,
    /// A guess for each fork, except for the last until one of its branches is entered.
    path: Vec<Guess>,
    forks: Vec<Fork>,
    root_size: Option<u128>,
    /// Solutions before whose branches, and after whose, none is entered.
    first: Option<Grid>,
    last: Option<Grid>,
}

/// A branch that is divided by the digit in one cell.
struct Fork {
    cell: Index,
    digits: DigitSet,
    untried: DigitSet,
    /// The branches of these digits have equally many solutions.
    interchangeable: Interchangeable,
    sizes: Vec<(DigitSet, u128)>,
    /// The digits without a size, and the solutions in all their branches if that is known.
    unsized_digits: DigitSet,
    unsized_total: Option<u128>,
}

impl Branches {
    /// A cursor at the root, or `None` if the board sees at once that there is no solution.
    pub fn new(problem: &Problem, branching: Branching) -> Option<Self> {
        Some(Self {
            root: problem.clone(),
            board: load(problem)?,
            branching,
            path: Vec::new(),
            forks: Vec::new(),
            root_size: None,
            first: None,
            last: None,
        })
    }

    /// A cursor in reading order that enters only the branches from one solution's to another's.
    pub fn between(problem: &Problem, first: Option<&Grid>, last: Option<&Grid>) -> Option<Self> {
        let whole = Self::new(problem, Branching::ReadingOrder)?;
        Some(Self { first: first.cloned(), last: last.cloned(), ..whole })
    }

    pub fn path(&self) -> &[Guess] {
        &self.path
    }

    /// The branch as a problem of its own.
    pub fn problem(&self) -> Problem {
        self.root.below(&self.path)
    }

    /// What propagation leaves of the branch.
    pub fn candidates(&self) -> Marks {
        self.board.marks()
    }

    pub fn digits(&self, cell: Index) -> DigitSet {
        self.board.candidates(cell)
    }

    /// Whether a solution of the root lies in the branch.
    pub fn contains(&self, solution: &Grid) -> bool {
        self.path.iter().all(|guess| solution.digit_at(guess.cell) == guess.digit)
    }

    /// The product of the numbers of digits at the forks above.
    pub fn fan_out(&self) -> f64 {
        self.forks.iter().map(|fork| fork.digits.len() as f64).product()
    }

    /// Divides the branch at the cell that a search would guess, and gives that cell's digits. `None` if
    /// the branch is one solution.
    pub fn split(&mut self, budget: &mut Budget) -> Result<Option<DigitSet>, Error> {
        budget.pay(self.root.shape().area() as u64 + self.board.take_steps())?;
        Ok(self.board.open_cell(self.branching).map(|cell| self.split_at(cell)))
    }

    /// Divides the branch at an open cell, and gives its digits.
    pub fn split_at(&mut self, cell: Index) -> DigitSet {
        let digits = self.board.candidates(cell);
        let bound = |grid: &Option<Grid>| {
            grid.as_ref().filter(|grid| self.contains(grid)).map(|grid| grid.digit_at(cell))
        };
        let (least, greatest) = (bound(&self.first), bound(&self.last));
        let is_due = |&digit: &Digit| {
            least.is_none_or(|least| least <= digit)
                && greatest.is_none_or(|greatest| digit <= greatest)
        };
        self.forks.push(Fork {
            cell,
            digits,
            untried: digits.iter().filter(is_due).collect(),
            interchangeable: self.interchangeable(),
            sizes: Vec::new(),
            unsized_digits: digits,
            unsized_total: self.size(),
        });
        digits
    }

    /// As `split_at`, but of digits that are [alike](Self::alike), only the least will be entered.
    pub fn split_unlike(&mut self, cell: Index) {
        self.split_at(cell);
        let fork = self.forks.last_mut().expect("it has been split");
        let is_least = |&digit: &Digit| fork.alike(digit).first() == Some(digit);
        fork.untried = fork.untried.iter().filter(is_least).collect();
    }

    /// The branches, this one among them, whose paths differ from its own by digits that are alike.
    pub fn branches_alike(&self) -> u128 {
        zip(&self.forks, &self.path)
            .map(|(fork, guess)| fork.alike(guess.digit).len() as u128)
            .product()
    }

    /// Moves to the next branch that propagation does not refute: the first of a new fork, or else the
    /// one after this. At the end it returns `false`, and stands at the root again.
    pub fn advance(&mut self) -> bool {
        while let Some(fork) = self.forks.last() {
            match fork.untried.first() {
                Some(digit) if self.enter(digit) => return true,
                Some(_) => {}
                None => {
                    self.leave();
                    self.forks.pop();
                }
            }
        }
        false
    }

    /// Moves to one branch of the latest fork, unless propagation refutes it.
    pub fn enter(&mut self, digit: Digit) -> bool {
        self.leave();
        let fork = self.forks.last_mut().expect("a branch has been split");
        fork.untried.remove(digit);
        let fits = self.board.place(fork.cell, digit);
        if fits {
            self.path.push(Guess { cell: fork.cell, digit });
        } else {
            fork.set_size(digit, 0);
        }
        fits
    }

    /// The digits at the latest fork that can take this one's place.
    pub fn alike(&self, digit: Digit) -> DigitSet {
        self.forks.last().map_or(digit.into(), |fork| fork.alike(digit))
    }

    /// The number of solutions in the branch, if it follows from the sizes that have been set.
    pub fn size(&self) -> Option<u128> {
        match self.forks.last().zip(self.path.last()) {
            Some((fork, guess)) => fork.size(guess.digit),
            None => self.root_size,
        }
    }

    pub fn set_size(&mut self, size: u128) {
        match self.forks.last_mut().zip(self.path.last()) {
            Some((fork, guess)) => fork.set_size(guess.digit, size),
            None => self.root_size = Some(size),
        }
    }

    /// Takes back the latest fork's guess, if it has one.
    fn leave(&mut self) {
        if self.path.len() == self.forks.len() {
            self.path.pop();
            self.board.undo();
        }
    }

    fn interchangeable(&self) -> Interchangeable {
        let Some((fork, guess)) = self.forks.last().zip(self.path.last()) else {
            return self.root.interchangeable();
        };
        let mut sets = fork.interchangeable.clone();
        sets.tell_apart(guess.digit.into());
        sets
    }
}

impl Fork {
    fn alike(&self, digit: Digit) -> DigitSet {
        self.interchangeable.with(digit) & self.digits
    }

    fn size(&self, digit: Digit) -> Option<u128> {
        if let Some(&(_, size)) = self.sizes.iter().find(|(digits, _)| digits.contains(digit)) {
            return Some(size);
        }
        let total = self.unsized_total.filter(|_| self.alike(digit) == self.unsized_digits)?;
        Some(total / self.unsized_digits.len() as u128)
    }

    fn set_size(&mut self, digit: Digit, size: u128) {
        let digits = self.alike(digit) & self.unsized_digits;
        self.sizes.push((digits, size));
        self.unsized_digits = self.unsized_digits - digits;
        self.unsized_total = self.unsized_total.map(|total| total - size * digits.len() as u128);
    }
}
