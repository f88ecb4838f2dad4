//! Cutting a sequence into shards. Users resume shards across releases, so a cut depends on the solutions
//! alone, and these rules must not change.

use std::fmt;
use std::str::FromStr;

use super::inquiry::Inquiry;
use super::seek::{next_fork, seek, walk_past};
use crate::engine::narrowed;
use crate::model::{DigitSet, Grid, Puzzle};
use crate::runtime::Error;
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
        let parts =
            text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        parts.map_or(Err(Error::NoSuchShard), |(number, count)| Self::new(number, count))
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
    Bands(Vec<Puzzle>),
}

impl Cutting {
    /// For distinct solutions. Those of the empty grid all start alike, so it is cut by the top bands
    /// that are their own minlex form. `least` is exact for one whole band.
    pub fn distinct(
        inquiry: &mut Inquiry,
        puzzle: &Puzzle,
        least: &mut Least,
    ) -> Result<Self, Error> {
        let shape = puzzle.shape();
        if puzzle.givens().next().is_some() {
            return Ok(Self::DistinctCells);
        }
        // The next row starts with the least digit that is left.
        let length = (shape.box_rows().max(2) * shape.side() + 1).min(shape.area());
        let (mut bands, mut open) = (Vec::new(), vec![puzzle.clone()]);
        while let Some(next) = open.pop() {
            inquiry.budget.pay(shape.area() as u64)?;
            let Some(prefix) = narrowed(&next) else { continue };
            let known = prefix.leading_givens().len().min(length);
            if !least.allows(&prefix.as_slice()[..known]) {
                continue;
            } else if known == length {
                bands.push(prefix);
                continue;
            }
            let (cell, before) = (shape.cell(known), open.len());
            for digit in prefix.marks(cell) {
                open.insert(before, prefix.clone());
                open[before].set(cell, Some(digit));
            }
        }
        Ok(Self::Bands(bands))
    }

    /// The first solution after a place.
    pub fn cut(
        &self,
        inquiry: &mut Inquiry,
        puzzle: &Puzzle,
        mut place: Fraction,
    ) -> Result<Option<Grid>, Error> {
        let (mut prefix, mut prefixes) = (puzzle.clone(), 1);
        match self {
            &Self::Indices(total) => return seek(inquiry, puzzle, Some(total), place.of(total)),
            Self::Bands(bands) => {
                prefixes = bands.len() as u128;
                (prefix, place) =
                    (bands[place.of(prefixes) as usize].clone(), place.within(prefixes));
            }
            Self::Cells | Self::DistinctCells => {}
        }
        while prefixes < PREFIXES_A_SHARD * place.count
            && let Some(mut fork) = next_fork(inquiry, &prefix, None)?
        {
            let mut possible = DigitSet::EMPTY;
            while let Some(digit) = fork.digits.first() {
                if inquiry.is_solvable(&fork.branch(digit))? {
                    possible |=
                        if let Self::Cells = self { fork.alike(digit) } else { digit.into() };
                }
                fork.digits = fork.digits - fork.alike(digit);
            }
            let ways = possible.len() as u128;
            let Some(digit) = possible.iter().nth(place.of(ways) as usize) else { break };
            (prefix, prefixes, place) = (fork.branch(digit), prefixes * ways, place.within(ways));
        }
        walk_past(inquiry, &prefix, &mut 0)
    }
}
