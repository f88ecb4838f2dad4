//! A set of minlex forms. They are kept whole, so no two are ever taken for one.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::{Canonical, Structure};
use crate::model::Shape;

/// Twelve decimal digits fit in five bytes.
const CELLS: usize = 12;
const BYTES: usize = 5;

const MAX_REPEATS: usize = 10_000;

/// The equivalence classes that have been met. It takes about 55 bytes for each 9×9.
///
/// ```
/// use sudoku_chain::{Classes, Solver};
///
/// let (solver, mut training) = (Solver::new(), Classes::new());
/// training.insert(&solver.canonical(&"12..34..21..43..".parse()?)?);
/// assert!(training.contains(&solver.canonical(&"..43..12..34..21".parse()?)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Classes {
    classic: BTreeSet<Packed>,
    others: HashSet<Unpacked>,
    /// The insertions since the last that was new.
    repeats: usize,
}

type Packed = [u8; Shape::CLASSIC.area().div_ceil(CELLS) * BYTES];

type Unpacked = (Shape, Option<Arc<Structure>>, Box<[u8]>);

impl Classes {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a puzzle's class, and says whether it is new.
    pub fn insert(&mut self, puzzle: &Canonical) -> bool {
        let is_new = match packed(puzzle) {
            Some(key) => self.classic.insert(key),
            None => self.others.insert(unpacked(puzzle)),
        };
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        is_new
    }

    /// Whether none of the last 10,000 insertions was new. Of puzzles drawn at random, there may then be no others.
    pub fn seem_complete(&self) -> bool {
        self.repeats >= MAX_REPEATS
    }

    /// Whether an equivalent puzzle has been added.
    pub fn contains(&self, puzzle: &Canonical) -> bool {
        match packed(puzzle) {
            Some(key) => self.classic.contains(&key),
            None => self.others.contains(&unpacked(puzzle)),
        }
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.classic.len() + self.others.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

fn packed(puzzle: &Canonical) -> Option<Packed> {
    let cells = puzzle.form().numbers().as_classic().filter(|_| puzzle.structure().is_none())?;
    let mut key = [0; _];
    for (bytes, cells) in key.chunks_mut(BYTES).zip(cells.chunks(CELLS)) {
        let number = cells.iter().fold(0, |number, &digit| 10 * number + u64::from(digit));
        bytes.copy_from_slice(&number.to_le_bytes()[..BYTES]);
    }
    Some(key)
}

fn unpacked(puzzle: &Canonical) -> Unpacked {
    (puzzle.form().shape(), puzzle.structure().cloned(), puzzle.form().as_slice().into())
}
