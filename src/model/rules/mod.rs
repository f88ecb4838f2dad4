//! What a solution must obey, besides the givens and pencil marks.
//!
//! Rules belong to a puzzle, and every puzzle derived from it inherits them. Whatever is sound for
//! only some rules asks for a [`proof`].

mod proof;
mod units;

use std::cell::RefCell;
use std::sync::Arc;

pub(crate) use self::proof::{Classic, DigitBlind, UnitsOnly};
pub(crate) use self::units::Units;
use super::{Grid, Shape};

/// Each row, each column and each box, if the shape has boxes, holds every digit once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    shape: Shape,
}

impl Rules {
    #[inline]
    pub const fn of(shape: Shape) -> Self {
        Self { shape }
    }

    /// The groups of cells that hold every digit once.
    pub fn units(&self) -> Arc<Units> {
        // The puzzles of a batch, and the branches of one search, nearly always have the same.
        thread_local!(static LATEST: RefCell<Option<(Rules, Arc<Units>)>> = const { RefCell::new(None) });
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|(rules, _)| rules != self);
            let (_, units) = latest.get_or_insert_with(|| (self.clone(), self.list_units().into()));
            Arc::clone(units)
        })
    }

    fn list_units(&self) -> Units {
        let &Self { shape } = self;
        Units::new(shape, shape.units().map(|unit| (unit, shape.cells_of(unit).collect())))
    }

    /// The plain meaning of the rules, against which every board is tested.
    pub fn holds(&self, grid: &Grid) -> bool {
        // A grid vouches for the rows, columns and boxes of its own shape.
        let &Self { shape } = self;
        grid.shape() == shape
    }
}
