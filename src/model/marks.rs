//! The digits that each cell is allowed before any rule is applied: its given, or its pencil marks.
//!
//! A hole is stored as 0, but is told as a given with the first digit. No rule binds it, so the engine
//! need not know of holes.

use std::sync::Arc;

use super::{Cell, Digit, DigitSet, Grid, Index, Numbers, Shape};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Marks {
    givens: Numbers,
    /// The digits that each cell may not take. Nothing is barred from a given, and no blank is
    /// down to one digit. `None` stands for nothing barred, so equal marks compare equal.
    barred: Option<Arc<[DigitSet]>>,
}

impl Marks {
    #[inline]
    pub const fn of_givens(givens: Numbers) -> Self {
        Self { givens, barred: None }
    }

    /// A cell with one digit becomes a given. Digits that the shape lacks are ignored.
    pub fn from_fn(shape: Shape, mut digits_of: impl FnMut(Index) -> DigitSet) -> Self {
        let mut givens = Numbers::blank(shape);
        let mut barred = vec![DigitSet::EMPTY; shape.area()];
        for cell in shape.indices().filter(|&cell| !shape.is_hole_at(cell)) {
            let digits = digits_of(cell) & shape.digits();
            match digits.only() {
                Some(digit) => givens.as_mut_slice()[usize::from(cell)] = digit.get(),
                None => barred[usize::from(cell)] = shape.digits() - digits,
            }
        }
        let is_any_barred = barred.iter().any(|digits| !digits.is_empty());
        Self { givens, barred: is_any_barred.then(|| barred.into()) }
    }

    /// The same marks in another shape, or a cell whose marks do not fit it.
    pub fn in_shape(&self, shape: Shape) -> Result<Self, Cell> {
        let old = self.shape();
        if shape == old || shape.is_standard() && old.is_standard() && shape.side() == old.side() {
            let givens = Numbers::collect(shape, self.givens.as_slice().iter().copied());
            return Ok(Self { givens, barred: self.barred.clone() });
        }
        let mut digits = vec![shape.digits(); shape.area()];
        for (cell, index) in old.cells().zip(0..).filter(|&(cell, _)| !old.is_hole(cell)) {
            let own = self.get(index);
            if own == old.digits() {
                continue;
            } else if !shape.contains(cell) || !(own - shape.digits()).is_empty() {
                return Err(cell);
            }
            digits[shape.index(cell)] = own;
        }
        Ok(Self::from_fn(shape, |cell| digits[usize::from(cell)]))
    }

    #[inline]
    pub const fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The givens, with 0 for a blank.
    #[inline]
    pub const fn numbers(&self) -> &Numbers {
        &self.givens
    }

    #[inline]
    pub fn given(&self, cell: Index) -> Option<Digit> {
        let in_hole = || self.shape().is_hole_at(cell).then_some(Digit::from_index(0));
        Digit::new(self.givens.as_slice()[usize::from(cell)]).or_else(in_hole)
    }

    #[inline]
    pub fn get(&self, cell: Index) -> DigitSet {
        match (self.given(cell), &self.barred) {
            (Some(digit), _) => digit.into(),
            (None, Some(barred)) => self.shape().digits() - barred[usize::from(cell)],
            (None, None) => self.shape().digits(),
        }
    }

    pub fn set(&mut self, cell: Index, digits: DigitSet) {
        let shape = self.shape();
        if shape.is_hole_at(cell) {
            return;
        }
        let given = digits.only();
        self.givens.as_mut_slice()[usize::from(cell)] = given.map_or(0, Digit::get);
        let barred = if given.is_some() { DigitSet::EMPTY } else { shape.digits() - digits };
        if self.barred.is_none() && barred.is_empty() {
            return;
        }
        let all = self.barred.get_or_insert_with(|| vec![DigitSet::EMPTY; shape.area()].into());
        Arc::make_mut(all)[usize::from(cell)] = barred;
        self.barred.take_if(|all| all.iter().all(|digits| digits.is_empty()));
    }

    pub fn blanks(&self) -> impl Iterator<Item = Index> + Clone {
        self.shape().indices().filter(|&cell| self.given(cell).is_none())
    }

    #[inline]
    pub fn has_pencil_marks(&self) -> bool {
        self.barred.is_some()
    }

    /// Whether every cell is allowed every digit.
    pub fn is_blank(&self) -> bool {
        !self.has_pencil_marks() && self.givens.as_slice().iter().all(|&number| number == 0)
    }

    /// The digits of all blanks together, as a measure of what is left to solve.
    pub fn open_candidates(&self) -> usize {
        self.blanks().map(|cell| self.get(cell).len()).sum()
    }

    /// The numbers before the first blank.
    pub fn leading_givens(&self) -> &[u8] {
        self.givens.as_slice().split(|&number| number == 0).next().unwrap_or_default()
    }

    /// Whether a grid of this shape keeps to them.
    pub fn allow(&self, grid: &Grid) -> bool {
        if !self.has_pencil_marks() {
            let pairs = self.givens.as_slice().iter().zip(grid.as_slice());
            // Without a branch for each cell, this compiles to a few vector operations.
            return pairs.fold(true, |kept, (&given, &own)| kept & ((given == 0) | (given == own)));
        }
        self.shape().indices().all(|cell| self.get(cell).contains(grid.digit_at(cell)))
    }
}
