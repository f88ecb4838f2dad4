//! Rules on a few cells, taken apart from a *base* that has a sum. Once their cells are filled, only the base
//! is left. Fillings that differ by a renaming of its interchangeable digits have equally many completions,
//! so they make one *class*.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::board::Branching;
use super::{Branches, Guess, Problem};
use crate::model::{Digit, Grid, HasRules, Index, Puzzle, Rule, Rules};
use crate::runtime::{Budget, Error};
use crate::symmetry::{Interchangeable, renaming};

/// About two seconds' work, and enough for all the orders of nine digits.
const MAX_FORKS: u64 = 1 << 20;
const STEPS_A_FORK: u64 = 8;

/// The random descents that tell whether the fillings are too many.
const PROBES: usize = 8;

pub(crate) struct LocalRules {
    problem: Problem,
    /// The problem without them.
    pub base: Problem,
    cells: Vec<Index>,
}

/// The ways to fill the cells of local rules, but for some that are seen to have no completion.
pub(crate) struct Fillings {
    cells: Vec<Index>,
    /// Those of the base, and of the problem, which has the same or none.
    interchangeable: Interchangeable,
    own_interchangeable: Interchangeable,
    classes: Vec<Class>,
    /// Each class's place, by its least numbers.
    places: FxHashMap<Vec<u8>, usize>,
    /// The class in which the rules allow the greatest share.
    densest: usize,
}

struct Class {
    least: Vec<u8>,
    /// The renamings of those numbers, and how many of them the rules allow.
    size: u128,
    allowed: u128,
    /// Those, end to end. Each stands for all that the problem's own interchangeable digits make of it,
    /// and so for equally many.
    members: Vec<u8>,
}

impl LocalRules {
    /// The ways to take a problem's rules apart: all are local, or all but those that only say "different".
    pub fn of(problem: &Problem) -> Vec<Self> {
        let shape = problem.shape();
        if !shape.is_standard() {
            return Vec::new();
        }
        let rules = problem.rule_set();
        let (differences, others): (Vec<&Rule>, Vec<&Rule>) =
            rules.listed().iter().partition(|rule| rule.only_says_different());
        let mut ways = Vec::new();
        if !rules.listed().is_empty() {
            ways.push(Self::new(problem, Rules::of(shape), rules.listed().iter()));
        }
        if !differences.is_empty() && !others.is_empty() {
            let base =
                Rules::new(shape, differences.into_iter().cloned()).expect("they need no others");
            ways.push(Self::new(problem, base, others.into_iter()));
        }
        ways
    }

    fn new<'a>(problem: &Problem, base: Rules, local: impl Iterator<Item = &'a Rule>) -> Self {
        let layout = problem.rule_set().layout();
        let cells = local.flat_map(|rule| layout.groups(rule)).flatten();
        let cells =
            cells.map(|cell| problem.shape().index(cell) as Index).sorted_unstable().dedup();
        Self {
            problem: problem.clone(),
            base: Problem::new(&Puzzle::from_parts(problem.marks().clone(), base)),
            cells: cells.filter(|&cell| problem.marks().given(cell).is_none()).collect(),
        }
    }

    /// No rules, but some cells to fill all the same.
    pub fn without_rules(base: &Problem, cells: &[Index]) -> Self {
        Self { problem: base.clone(), base: base.clone(), cells: cells.to_vec() }
    }

    /// `None` if listing them would take more than about so many steps, or too long in any case.
    pub fn fillings(&self, steps: u64, budget: &mut Budget) -> Result<Option<Fillings>, Error> {
        let mut forks_left = MAX_FORKS.min(steps / STEPS_A_FORK);
        if self.probe(budget)? > 4.0 * forks_left as f64 {
            return Ok(None);
        }
        let mut fillings = Fillings {
            cells: self.cells.clone(),
            interchangeable: self.base.interchangeable(),
            own_interchangeable: self.problem.interchangeable(),
            classes: Vec::new(),
            places: FxHashMap::default(),
            densest: 0,
        };
        let Some(mut branches) = Branches::new(&self.problem, Branching::ReadingOrder) else {
            return Ok(Some(fillings));
        };
        loop {
            budget.pay(STEPS_A_FORK)?;
            let Some(left) = forks_left.checked_sub(1) else { return Ok(None) };
            forks_left = left;
            match self.open_cell(&branches) {
                Some(cell) => branches.split_unlike(cell),
                None => fillings.add(&branches),
            }
            if !branches.advance() {
                return Ok(Some(fillings));
            }
        }
    }

    fn open_cell(&self, branches: &Branches) -> Option<Index> {
        let sizes = self.cells.iter().map(|&cell| (branches.digits(cell).len(), cell));
        sizes.filter(|&(size, _)| size > 1).min().map(|(_, cell)| cell)
    }

    /// About the most branches at any depth, by Knuth's method.
    fn probe(&self, budget: &mut Budget) -> Result<f64, Error> {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut sum = 0.0;
        for _ in 0..PROBES {
            let Some(mut branches) = Branches::new(&self.problem, Branching::ReadingOrder) else {
                break;
            };
            while let Some(cell) = self.open_cell(&branches) {
                budget.pay(STEPS_A_FORK)?;
                let digit = branches.split_at(cell).choose(&mut rng).expect("the cell is open");
                if !branches.enter(digit) {
                    break;
                }
            }
            sum += branches.fan_out() / branches.branches_alike() as f64;
        }
        Ok(sum / PROBES as f64)
    }
}

impl Fillings {
    fn add(&mut self, branches: &Branches) {
        let digit = |&cell: &Index| branches.digits(cell).first().expect("the cell is fixed");
        let numbers = self.cells.iter().map(digit).map(Digit::get).collect_vec();
        let mut least = numbers.clone();
        self.interchangeable.rename_to_least(&mut least);
        let place = *self.places.entry(least).or_insert_with_key(|least| {
            let size = self.interchangeable.renamings(self.cells.iter().map(digit).collect());
            self.classes.push(Class {
                least: least.clone(),
                size,
                allowed: 0,
                members: Vec::new(),
            });
            self.classes.len() - 1
        });
        self.classes[place].allowed += branches.branches_alike();
        self.classes[place].members.extend(numbers);
        let [own, densest] = [place, self.densest].map(|place| &self.classes[place]);
        if own.allowed * densest.size > densest.allowed * own.size {
            self.densest = place;
        }
    }

    /// For each class, the guesses of one filling, and the number of fillings that the rules allow.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = (Vec<Guess>, u128)> {
        self.classes.iter().map(|class| {
            let guess = |(&cell, &number)| Guess {
                cell,
                digit: Digit::from_index(usize::from(number) - 1),
            };
            (self.cells.iter().zip(&class.least).map(guess).collect(), class.allowed)
        })
    }

    /// [`Self::adapt`] succeeds so many times as often as a solution of the base obeys the rules as it is.
    pub fn gain(&self) -> f64 {
        self.classes.get(self.densest).map_or(1.0, |class| class.size as f64 / class.allowed as f64)
    }

    /// Renames a uniform solution of the base so that it obeys the rules, or gives up. The chance to go on is
    /// in proportion to the share that the rules allow of its class, so the result is uniform too.
    pub fn adapt<R: Rng + ?Sized>(&self, grid: &Grid, rng: &mut R) -> Option<Grid> {
        let numbers = self.cells.iter().map(|&cell| grid.digit_at(cell).get()).collect_vec();
        let mut least = numbers.clone();
        self.interchangeable.rename_to_least(&mut least);
        let place = *self.places.get(&least)?;
        let [class, densest] = [place, self.densest].map(|place| &self.classes[place]);
        let goes_on =
            rng.random_range(0..class.size * densest.allowed) < class.allowed * densest.size;
        goes_on.then(|| self.rename(place, grid, rng))
    }

    /// Renames a grid whose filling is of the class at this place, to any that the rules allow.
    pub fn rename<R: Rng + ?Sized>(&self, place: usize, grid: &Grid, rng: &mut R) -> Grid {
        let members = self.classes[place].members.chunks(self.cells.len().max(1));
        let member = members.choose(rng).unwrap_or_default();
        let numbers = self.cells.iter().map(|&cell| grid.digit_at(cell).get());
        let names = renaming(grid.shape().digit_count(), numbers.zip(member.iter().copied()));
        self.own_interchangeable.shuffle(&grid.renamed(&names), rng)
    }
}
