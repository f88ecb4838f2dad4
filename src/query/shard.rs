//! Cutting a sequence into shards. Users resume shards across releases, so a cut depends on the solutions
//! alone, and these rules must not change.

use std::fmt;
use std::str::FromStr;

use super::inquiry::Inquiry;
use super::seek::{Origin, seek};
use crate::engine::board::Branching;
use crate::engine::{Branches, Guess, Problem};
use crate::model::{DigitSet, Grid, Ruleless};
use crate::runtime::{Error, number_of_count};
use crate::symmetry::Least;

/// Cutting by cells goes on until the solutions have at least so many prefixes for each shard.
const PREFIXES_A_SHARD: u128 = 16;

/// One of so many contiguous parts of a sequence, written as `2/8`. In order, the parts make up the
/// whole. The shards of a classic 9×9 differ in size by at most one, unless they are
/// [distinct](crate::Span::distinct). Others may be very unequal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// Part `number`, from 1, of `count`.
    pub fn new(number: u32, count: u32) -> Result<Self, Error> {
        (1..=count).contains(&number).then_some(Self { number, count }).ok_or(Error::NoSuchShard)
    }

    pub(super) fn is_whole(self) -> bool {
        self.count == 1
    }

    /// Where it starts and where it ends, unless the whole does too.
    pub(super) fn ends(self) -> [Option<Fraction>; 2] {
        [self.number - 1, self.number].map(|before| {
            let fraction = Fraction { before: before.into(), count: self.count.into() };
            (0 < before && before < self.count).then_some(fraction)
        })
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, count) = number_of_count(text).ok_or(Error::NoSuchShard)?;
        Self::new(number, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// The place after `before` of `count` shards.
#[derive(Clone, Copy)]
pub(super) struct Fraction {
    before: u128,
    count: u128,
}

impl Fraction {
    /// Which of so many equal parts it lies in.
    pub fn of(self, parts: u128) -> u128 {
        parts * self.before / self.count
    }

    /// Where it lies within that part.
    fn within(self, parts: u128) -> Self {
        Self { before: parts * self.before % self.count, ..self }
    }
}

/// What is shared equally among the shards.
pub(super) enum Cutting {
    /// So many solutions.
    Indices(u128),
    /// At each cell, the digits that some solution has there.
    Cells,
    /// Likewise, but of interchangeable digits only the least, as in a distinct solution.
    DistinctCells,
    /// These top bands, and then the cells below.
    Bands(Vec<Vec<Guess>>),
}

impl Cutting {
    /// For distinct solutions. Those of the empty grid all start alike, so it is cut by the top bands
    /// that are their own minlex form. `least` is exact for one whole band.
    pub fn distinct(
        inquiry: &mut Inquiry,
        problem: &Problem,
        least: &mut Least,
    ) -> Result<Self, Error> {
        let shape = problem.shape();
        if !problem.marks().is_blank() || Ruleless::prove(problem).is_none() {
            return Ok(Self::DistinctCells);
        }
        // The next row starts with the least digit that is left.
        let length = (shape.box_rows().max(2) * shape.column_count() + 1).min(shape.area());
        let mut branches = Branches::new(problem, Branching::ReadingOrder).expect("it is blank");
        let mut bands = Vec::new();
        loop {
            let candidates = branches.candidates();
            let prefix = candidates.leading_givens();
            match least.allows(&prefix[..prefix.len().min(length)]) {
                true if prefix.len() >= length => bands.push(branches.path().to_vec()),
                true => _ = branches.split(&mut inquiry.budget)?,
                false => {}
            }
            if !branches.advance() {
                return Ok(Self::Bands(bands));
            }
        }
    }

    /// The first solution after a place.
    pub fn cut(
        &self,
        inquiry: &mut Inquiry,
        problem: &Problem,
        place: Fraction,
    ) -> Result<Option<Grid>, Error> {
        match self {
            &Self::Indices(total) => {
                seek(inquiry, problem, Origin::Start { total: Some(total) }, place.of(total))
            }
            Self::Cells | Self::DistinctCells => self.cut_by_cells(inquiry, problem, 1, place),
            Self::Bands(bands) => {
                let count = bands.len() as u128;
                let band = problem.below(&bands[place.of(count) as usize]);
                self.cut_by_cells(inquiry, &band, count, place.within(count))
            }
        }
    }

    /// The problem is one of so many prefixes, and the place lies within it.
    fn cut_by_cells(
        &self,
        inquiry: &mut Inquiry,
        problem: &Problem,
        mut prefixes: u128,
        mut place: Fraction,
    ) -> Result<Option<Grid>, Error> {
        let Some(mut branches) = Branches::new(problem, Branching::ReadingOrder) else {
            return Ok(None);
        };
        while prefixes < PREFIXES_A_SHARD * place.count
            && let Some(mut untried) = branches.split(&mut inquiry.budget)?
        {
            let mut possible = DigitSet::EMPTY;
            while let Some(digit) = untried.first() {
                let alike = branches.alike(digit);
                if branches.enter(digit) && inquiry.is_solvable(&branches.problem())? {
                    possible |= if let Self::Cells = self { alike } else { digit.into() };
                }
                untried = untried - alike;
            }
            let ways = possible.len() as u128;
            let Some(digit) = possible.iter().nth(place.of(ways) as usize) else { return Ok(None) };
            branches.enter(digit);
            prefixes *= ways;
            place = place.within(ways);
        }
        inquiry.first_solution(&branches.problem())
    }
}
