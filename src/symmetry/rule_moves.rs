//! The moves that keep a puzzle's rules. They are few as a rule, so the least image is found by trying each.

use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use rand::prelude::*;

use super::{Canonical, CellMap, Group, MAX_SIDE, Move, Structure, renaming, rule_maps};
use crate::model::{Bond, DigitBlind, HasRules, Numbers, Puzzle, Shape};
use crate::runtime::{Budget, Error};

/// More than all maps of a 9×9.
const MAX_TRIED: u128 = 1 << 22;

pub(crate) struct RuleMoves {
    structure: Arc<Structure>,
    maps: Group,
    renames: bool,
}

/// The new number of each number, or 0 while it has none.
type Names = [u8; MAX_SIDE + 1];

impl RuleMoves {
    pub fn new(subject: &impl HasRules, budget: &mut Budget) -> Result<Self, Error> {
        let rules = subject.rule_set();
        if rules.shape().side() > MAX_SIDE {
            return Err(Error::SideTooLarge { max_side: MAX_SIDE });
        } else if !rules.shape().is_standard() || !rules.iter().all(Bond::suits) {
            return Err(Error::UnknownSymmetry);
        }
        let structure = Arc::new(Structure::of(rules));
        let maps = rule_maps::group(&structure, budget)?;
        Ok(Self { structure, maps, renames: DigitBlind::prove(subject).is_some() })
    }

    /// One of them, each as likely as any other.
    pub fn random<R: Rng + ?Sized>(&self, rng: &mut R) -> Move {
        let shape = self.structure.shape();
        let mut names: Vec<u8> = (0..shape.digit_count() as u8).collect();
        if self.renames {
            names.shuffle(rng);
        }
        Move::of_map(shape, &self.maps.random(rng), names)
    }

    /// For a puzzle with these rules.
    pub fn canonical(&self, puzzle: &Puzzle, budget: &mut Budget) -> Result<Canonical, Error> {
        if puzzle.has_marks() {
            return Err(Error::HasMarks);
        } else if self.maps.len() > MAX_TRIED {
            return Err(Error::RulesTooSymmetric);
        }
        let shape = puzzle.shape();
        let mut least = self.image(puzzle, &CellMap::identity()).collect::<Vec<_>>();
        let mut first = CellMap::identity();
        let mut automorphisms = Group::trivial();
        let flow = self.maps.each(&mut |map| {
            match self.image(puzzle, map).cmp(least.iter().copied()) {
                Ordering::Less => {
                    least = self.image(puzzle, map).collect();
                    first = *map;
                }
                Ordering::Equal => automorphisms.insert(map.then(&first.inverse())),
                Ordering::Greater => {}
            }
            if budget.spend(1) { Continue(()) } else { Break(()) }
        });
        if flow.is_break() {
            return Err(Error::OutOfBudget);
        }
        let form = puzzle.with_givens(Numbers::collect(shape, least));
        let reached_by = Move::of_map(shape, &first, self.names(puzzle, &first));
        Ok(Canonical::under_rules(form, reached_by, automorphisms, Arc::clone(&self.structure)))
    }

    /// The numbers of a puzzle's least image under a map.
    fn image(&self, puzzle: &Puzzle, map: &CellMap) -> impl Iterator<Item = u8> {
        let mut names: Names = [0; _];
        let mut named = 0;
        sources(puzzle, map).map(move |number| {
            let name = &mut names[usize::from(number)];
            if number != 0 && *name == 0 {
                named += 1;
                *name = if self.renames { named } else { number };
            }
            *name
        })
    }

    /// The new index of each digit in that image.
    fn names(&self, puzzle: &Puzzle, map: &CellMap) -> Vec<u8> {
        let pairs = sources(puzzle, map).zip(self.image(puzzle, map));
        let numbers = renaming(puzzle.shape().digit_count(), pairs);
        numbers[1..].iter().map(|number| number - 1).collect()
    }
}

/// The numbers that a map brings to each cell.
fn sources(puzzle: &Puzzle, map: &CellMap) -> impl Iterator<Item = u8> {
    let shape: Shape = puzzle.shape();
    let numbers = puzzle.as_slice();
    shape.cells().map(move |cell| numbers[map.source(shape, cell.row.into(), cell.column.into())])
}
